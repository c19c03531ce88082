// Stacks at the default settings: how far they drift and sink, and how they sleep and wake.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { addBody, addGround, assertNear, createRandom, createWorld, SECOND, step, stepUntilAsleep } from './support.js';

await init();

const PLACING_ERROR = 0.01; // m

function addColumn(world, height) {
  const random = createRandom(4);
  const error = () => random(-PLACING_ERROR, PLACING_ERROR);
  addGround(world);
  return Array.from({ length: height }, (_, level) => addBody(world, { position: [error(), 0.5 + level, error()] }));
}

function addPyramid(world, x, base = 20) {
  const cubes = [];
  addGround(world, {}, x);
  for (let level = 0; level < base; level++) {
    for (let i = 0; i < base - level; i++) {
      cubes.push(addBody(world, { position: [x + i + 0.5 * (level - base), 0.5 + level, 0] }));
    }
  }
  return cubes;
}

/** The drift and the sink of the top cube, in mm, over 20 s awake. */
function settle(t, build) {
  const world = createWorld(t, { enableSleep: false });
  const top = build(world).at(-1);
  const start = top.getPosition();
  step(world, 20 * SECOND);
  const end = top.getPosition();
  const drift = 1000 * Math.hypot(end.x - start.x, end.z - start.z);
  const sink = 1000 * (start.y - end.y);
  t.diagnostic(`drift ${drift.toFixed(2)} mm, sink ${sink.toFixed(1)} mm`);
  return { drift, sink };
}

test('a column of 50 cubes stands', (t) => {
  const { drift, sink } = settle(t, (world) => addColumn(world, 50));
  assert.ok(drift <= 500, 'the top is still over the base');
  assert.ok(sink <= 1000, 'the top is less than one cube lower');
});

test('the top of a column of 10 drifts at most 3 mm and sinks at most 28 mm', (t) => {
  const { drift, sink } = settle(t, (world) => addColumn(world, 10));
  assert.ok(drift <= 3);
  assert.ok(sink <= 28);
});

for (const [place, x] of Object.entries({ 'at the origin': 0, '10,000 km away': 1e7 })) {
  test(`a pyramid of base 20 ${place} drifts at most 5 mm and sinks at most 30 mm`, (t) => {
    const { drift, sink } = settle(t, (world) => addPyramid(world, x));
    assert.ok(drift <= 5);
    assert.ok(sink <= 30);
  });

  test(`a pyramid of base 20 ${place} sleeps within 90 steps`, (t) => {
    const world = createWorld(t);
    addPyramid(world, x);
    const count = stepUntilAsleep(world);
    t.diagnostic(`${count} steps`);
    assert.ok(count <= 90);
  });
}

test('a dynamic tray that carries 500 small cubes, more than there are colours, comes to rest and sleeps', (t) => {
  const world = createWorld(t);
  addGround(world);
  addBody(world, { position: [0, 0.1, 0] }, { type: 'box', halfExtents: [4, 0.1, 4] });
  const cubes = Array.from({ length: 500 }, (_, i) => {
    const position = [0.3 * (i % 25) - 3.6, 0.35, 0.3 * Math.floor(i / 25) - 2.85];
    return addBody(world, { position }, { type: 'box', halfExtents: [0.1, 0.1, 0.1] });
  });

  step(world, 15);
  assert.ok(world.getCounters().overflowContactCount > 0);
  assert.ok(stepUntilAsleep(world, 5 * SECOND) < Infinity);
  for (const cube of cubes) assertNear(cube.getPosition().y, 0.3, 0.01);
});

const REMOVALS = {
  destroyed: (support) => support.destroy(),
  moved: (support) => support.setTransform([10, 0.5, 0], [0, 0, 0, 1]),
  disabled: (support) => support.disable(),
};

for (const [fate, remove] of Object.entries(REMOVALS)) {
  for (const type of ['static', 'kinematic', 'dynamic']) {
    test(`a sleeping cube whose ${type} support is ${fate} wakes on the next step and falls`, (t) => {
      const world = createWorld(t);
      addGround(world);
      const support = addBody(world, { type, position: [0, 0.5, 0] });
      const cube = addBody(world, { position: [0, 1.5, 0] });
      stepUntilAsleep(world);
      assert.equal(cube.isAwake(), false);

      remove(support);
      step(world, 1);
      assert.equal(cube.isAwake(), true);
      assert.ok(cube.getLinearVelocity().y < -0.1);
      step(world, 2 * SECOND);
      assertNear(cube.getPosition().y, 0.5, 0.01);
    });
  }
}
