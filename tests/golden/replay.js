// Carries the golden scenes to a native build, as recordings that its `cairn` command replays.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { init } from 'cairn-physics';
import { REPLAY_STATUS } from '../support/cmake.js';
import { BUILD } from '../support/paths.js';
import { run } from '../support/programs.js';
import { GOLDEN_SCENES, runScene } from './run-scenes.js';
import { assertMatchesTrace } from './trace.js';

const RECORDINGS = join(BUILD, 'recordings');
const REPLAY_TIMEOUT_MS = 600_000;

const recordings = new Map();

/**
 * Records a scene in wasm, holding it to the trace, and returns the arguments that replay it. A recording does not hold
 * the choice of broad phase.
 */
async function record(name, stepLimit, file) {
  await init();
  let isOnGrid = false;
  const afterStep = (world) => (isOnGrid ||= world.getBroadPhase() === 'spatialHash');
  const scene = GOLDEN_SCENES.find((each) => each.name === name);
  const { lines, recording } = runScene(scene, { afterStep, stepLimit });
  assertMatchesTrace(lines, name, 'The run in wasm', stepLimit);
  await mkdir(RECORDINGS, { recursive: true });
  await writeFile(join(RECORDINGS, file), recording);
  return isOnGrid ? [file, '--grid'] : [file];
}

/** Has `command` replay a scene, or its first `stepLimit` steps, and returns the lines of the trace that it printed. */
export async function replay(command, name, { simd, workers, env, stepLimit }) {
  const file = stepLimit ? `${name}-${stepLimit}.cairn` : `${name}.cairn`;
  if (!recordings.has(file)) recordings.set(file, record(name, stepLimit, file));
  const args = ['replay', ...(await recordings.get(file)), '--trace', '--simd', simd, '--workers', `${workers}`];
  const options = { cwd: RECORDINGS, env, statuses: Object.values(REPLAY_STATUS), timeout: REPLAY_TIMEOUT_MS };
  const { status, stdout, stderr } = await run([...command, ...args], options);
  const steps = stdout.trim().split(/\r?\n/);
  return { status, stderr, stepLimit, lines: steps.map((step) => `${name} ${step}`) };
}

export function assertReplayMatches({ status, stderr, stepLimit, lines }, name) {
  assertMatchesTrace(lines, name, 'The native replay', stepLimit);
  assert.equal(status, REPLAY_STATUS.matched, `the recording of ${name} was not repeated: ${stderr}`);
}
