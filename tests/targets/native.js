// Native targets. Each replays the wasm build's recordings of the scenes, and prints hashes of its own.
import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { init, World } from 'cairn-physics';
import { inParallel } from '../../wasm/scripts/run.js';
import { level } from '../../web/scenes/level.js';
import { startScene, TIME_STEP } from '../../web/scenes/scene.js';
import { assertReplayMatches, replay } from '../golden/replay.js';
import { assertMatchesTrace } from '../golden/trace.js';
import { REPLAY_STATUS } from '../support/cmake.js';
import { run, skipOrFail } from '../support/programs.js';
import { assertSameBytes, RESUME, resumeBy } from '../support/resume.js';
import { BUILDS, programOf, toolsOf } from './builds.js';

/** Fastest first. */
const HOST_SIMD_SETS = { x64: ['avx2', 'sse2', 'plain'], arm64: ['neon', 'plain'] }[process.arch] ?? ['plain'];

const [FASTEST_SET] = HOST_SIMD_SETS;

/** Plain C is several times slower than these, so it is left out where it would show nothing that they do not. */
const VECTOR_SETS = HOST_SIMD_SETS.length > 1 ? HOST_SIMD_SETS.slice(0, -1) : HOST_SIMD_SETS;

/** The scene whose velocities pass through the denormals. */
const DENORMAL_SCENE = 'syrup';

/**
 * Of each scene, where qemu stands in for an old processor at a sixtieth of the speed. `native` runs the same program
 * on SSE2 to the end, and `scan-avx` looks for AVX in what these steps do not reach.
 */
const STEPS_WITHOUT_AVX = 40;

const WINE_ENV = {
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=', // or Wine offers to download them
  WINEPREFIX: join(homedir(), '.cache', 'cairn-wine'), // outside the checkout, since it links to the whole disk
};

/** A subtest for each run: a choice of instruction set and workers, and perhaps a limit on the steps. */
async function checkRuns(t, command, scenes, runs, env) {
  for (const { simd, workers, stepLimit } of runs) {
    await t.test(`${simd}, workers: ${workers}`, async (t) => {
      let isSupported = true;
      await inParallel(scenes, async (name) => {
        const outcome = await replay(command, name, { simd, workers, env, stepLimit });
        isSupported &&= outcome.status !== REPLAY_STATUS.unsupportedSimd;
        if (isSupported) assertReplayMatches(outcome, name);
      });
      if (!isSupported) skipOrFail(t, `needs a processor with ${simd}`);
    });
  }
}

/** Each instruction set once. The fastest gets the most workers, since more workers than cores only slow a run. */
function onePairingEach(simdSets) {
  const workerCounts = [5, 2, 1];
  return simdSets.map((simd, i) => ({ simd, workers: workerCounts[i] }));
}

/** Each vector set at each worker count, and plain C once. It has four lanes, so its work is shared out as theirs is. */
function everyPairing() {
  const pairings = VECTOR_SETS.flatMap((simd) => [1, 2, 5].map((workers) => ({ simd, workers })));
  return VECTOR_SETS.includes('plain') ? pairings : [...pairings, { simd: 'plain', workers: 1 }];
}

/** The build loads a save from wasm, of the scene with the most kinds of geometry, steps it and saves it again. */
async function checkSave(command, env) {
  const stepCount = 30;
  await init();
  const world = new World();
  const stepScene = startScene(level, world);
  for (let step = 0; step < level.goldenSteps / 2; step++) stepScene();
  const halfway = world.save();
  for (let step = 0; step < stepCount; step++) world.step(TIME_STEP);
  const end = world.save();
  world.destroy();
  assertSameBytes(await resumeBy(command, halfway, stepCount, env), end);
}

function target(name, about, build, runs, { emulator, setUp, env, arch } = {}) {
  const launcher = emulator ?? [];
  async function check(t, scenes) {
    if (setUp) await run(setUp, { env });
    await checkRuns(t, [...launcher, await programOf(build)], scenes, runs, env);
    const resume = await programOf(build, RESUME.target, RESUME.name);
    await t.test('its saves have the same bytes as those of wasm', () => checkSave([...launcher, resume], env));
  }
  return { name, about, arch, needs: [...toolsOf(build), ...launcher.slice(0, 1)], check };
}

async function checkWithoutAvx2(t, scenes) {
  const command = ['qemu-x86_64', '-cpu', 'Nehalem', await programOf(BUILDS.release)];
  await t.test('avx2 is refused', async () => {
    const { status } = await replay(command, scenes[0], { simd: 'avx2', workers: 1, stepLimit: 1 });
    assert.equal(status, REPLAY_STATUS.unsupportedSimd);
  });
  await checkRuns(t, command, scenes, [{ simd: 'auto', workers: 1, stepLimit: STEPS_WITHOUT_AVX }]);
}

async function checkFlushingHost(t, scenes) {
  await checkRuns(t, [await programOf(BUILDS.release, 'cairn_flushing')], scenes, onePairingEach(VECTOR_SETS));
  await t.test(`without the engine's guard, this host leaves the trace in ${DENORMAL_SCENE}`, async () => {
    const program = await programOf(BUILDS.release, 'cairn_flushing_unguarded');
    const { status, lines } = await replay([program], DENORMAL_SCENE, { simd: 'auto', workers: 1 });
    assert.equal(status, REPLAY_STATUS.diverged);
    assert.throws(() => assertMatchesTrace(lines, DENORMAL_SCENE), /actual: syrup \d+ /);
  });
}

export const NATIVE_TARGETS = [
  target('native', "this machine's compiler, optimised", BUILDS.release, everyPairing()),
  target('clang', 'Clang, optimised', BUILDS.clang, onePairingEach(HOST_SIMD_SETS)),
  // Unoptimised code is many times slower, so the two compilers share the vector sets between them.
  target('gcc-O0', 'GCC, unoptimised, with assertions', BUILDS.gccUnoptimised, [
    { simd: VECTOR_SETS.at(-1), workers: 1 },
  ]),
  target('clang-O0', 'Clang, unoptimised, with assertions', BUILDS.clangUnoptimised, [
    { simd: FASTEST_SET, workers: 2 },
  ]),
  target('plain-c', 'a build with no SIMD', BUILDS.plain, [{ simd: 'plain', workers: 2 }]),
  target('arm', 'Arm with NEON, under qemu', BUILDS.arm, [{ simd: 'neon', workers: 2 }], {
    emulator: ['qemu-aarch64', '-cpu', 'cortex-a72'], // quicker than the default, whose SVE makes each register longer
  }),
  {
    name: 'no-avx2',
    about: 'the native build on an x86 with no AVX, under qemu',
    needs: ['cmake', 'qemu-x86_64'],
    arch: 'x64',
    check: checkWithoutAvx2,
  },
  target('windows', 'Windows by MinGW, under Wine', BUILDS.windows, onePairingEach(['avx2', 'sse2']), {
    emulator: ['wine'],
    setUp: ['wine', 'wineboot', '--init'], // two programs that both find no prefix race to make it, and one may fail
    env: WINE_ENV,
    arch: 'x64',
  }),
  {
    name: 'flush-to-zero',
    about: 'the native build in a host that flushes denormals',
    needs: ['cmake', 'cc'],
    check: checkFlushingHost,
  },
];
