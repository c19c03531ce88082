// Native builds against the golden trace. Each replays recordings of the scenes, and prints hashes of its own.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { init } from 'cairn-physics';
import { buildCairnCommand, REPLAY_STATUS } from '../support/cmake.js';
import { BUILD } from '../support/paths.js';
import { describeMissing, run, skipOrFail } from '../support/programs.js';
import { NATIVE_TARGETS } from './native-targets.js';
import { GOLDEN_SCENES, runScene } from './run-scenes.js';
import { assertMatchesTrace } from './trace.js';

const GOLDEN_BUILD = join(BUILD, 'golden');
const RECORDINGS = join(GOLDEN_BUILD, 'recordings');
const REPLAY_TIMEOUT_MS = 600_000;

/** A recording does not hold the choice of broad phase, so a replay is told it. */
const scenesOnGrid = new Set();

before(async () => {
  await init();
  await mkdir(RECORDINGS, { recursive: true });
  for (const scene of GOLDEN_SCENES) {
    const afterStep = (world) => world.getBroadPhase() === 'spatialHash' && scenesOnGrid.add(scene.name);
    await writeFile(join(RECORDINGS, `${scene.name}.cairn`), runScene(scene, { afterStep }).recording);
  }
});

async function replayScene(command, name, { env, simd, workers }) {
  const replay = ['replay', `${name}.cairn`, '--trace', '--simd', simd, '--workers', `${workers}`];
  if (scenesOnGrid.has(name)) replay.push('--grid');
  const statuses = Object.values(REPLAY_STATUS);
  return {
    name,
    ...(await run([...command, ...replay], { cwd: RECORDINGS, env, statuses, timeout: REPLAY_TIMEOUT_MS })),
  };
}

/** All at once: that fills every core, and Wine's seconds of starting and stopping are paid once, not for each scene. */
async function checkReplays(t, command, options) {
  const replays = await Promise.all(GOLDEN_SCENES.map(({ name }) => replayScene(command, name, options)));
  for (const { name, status, stdout, stderr } of replays) {
    if (status === REPLAY_STATUS.unsupportedSimd) return skipOrFail(t, `needs a processor with ${options.simd}`);

    const steps = stdout.trim().split(/\r?\n/);
    const lines = steps.map((step) => `${name} ${step}`);
    assertMatchesTrace(lines, name);
    if (status !== REPLAY_STATUS.matched) throw new Error(`The wasm build's recording was not repeated: ${stderr}`);
  }
}

for (const { name, compiler, settings, emulator, env, runs } of NATIVE_TARGETS) {
  test(`the ${name} build matches the golden trace`, async (t) => {
    const launcher = emulator ? [emulator] : [];
    const missing = describeMissing([compiler, ...launcher]);
    if (missing) return skipOrFail(t, missing);

    const program = await buildCairnCommand(join(GOLDEN_BUILD, name), { CMAKE_C_COMPILER: compiler, ...settings });
    for (const { simd, workers } of runs) {
      await t.test(`${simd}, workers: ${workers}`, (t) =>
        checkReplays(t, [...launcher, program], { env, simd, workers }),
      );
    }
  });
}
