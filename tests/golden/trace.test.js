// The golden trace's power to catch the smallest change. tests/targets compares every build with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { pile } from '../../web/scenes/pile.js';
import { GOLDEN_SCENES, runScene } from './run-scenes.js';
import { assertMatchesTrace, readTrace } from './trace.js';

await init({ workers: 1 });

/** The next float away from zero. */
function addUlp(value) {
  const floats = Float32Array.of(value);
  new Uint32Array(floats.buffer)[0]++;
  return floats[0];
}

const NUDGED_STEP = 10;

/** Runs the pile, changing one body's speed of fall just before NUDGED_STEP. */
function runNudged(change) {
  function afterStep(world, step) {
    if (step !== NUDGED_STEP - 1) return;
    const body = world.getBodies().at(-1);
    const { x, y, z } = body.getLinearVelocity();
    body.setLinearVelocity([x, change(y), z]);
  }
  return runScene(pile, { afterStep }).lines;
}

test('the trace holds every step of every golden scene, and nothing else', () => {
  const steps = GOLDEN_SCENES.flatMap(({ name, goldenSteps }) =>
    Array.from({ length: goldenSteps }, (_, i) => `${name} ${i + 1}`),
  );
  assert.deepEqual(
    readTrace().map((line) => line.split(' ', 2).join(' ')),
    steps,
  );
});

test("one ulp of one body's velocity is caught at the next step", () => {
  const unchanged = runNudged((speed) => speed);
  assertMatchesTrace(unchanged, 'pile');
  assert.throws(() => assertMatchesTrace(runNudged(addUlp), 'pile'), new RegExp(`actual: pile ${NUDGED_STEP} `));
});

test('a run that stops early or runs on does not match', () => {
  const lines = readTrace('pile');
  assert.throws(() => assertMatchesTrace(lines.slice(0, -1), 'pile'), /actual: \(ended\)/);
  assert.throws(() => assertMatchesTrace([...lines, lines[0]], 'pile'), /golden: \(ended\)/);
});
