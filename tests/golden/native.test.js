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

async function checkReplays(t, command, { env, simd, workers }) {
  for (const { name } of GOLDEN_SCENES) {
    const replay = ['replay', `${name}.cairn`, '--trace', '--simd', simd, '--workers', `${workers}`];
    if (scenesOnGrid.has(name)) replay.push('--grid');
    const { status, stdout, stderr } = await run([...command, ...replay], {
      cwd: RECORDINGS,
      env,
      statuses: Object.values(REPLAY_STATUS),
      timeout: REPLAY_TIMEOUT_MS,
    });
    if (status === REPLAY_STATUS.unsupportedSimd) return skipOrFail(t, `needs a processor with ${simd}`);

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
