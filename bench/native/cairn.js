// Native Cairn: the wasm build records a scene, and the `cairn` command replays it. cairn/main.c measures the rest.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildCairnCommand, buildProgram, REPLAY_STATUS } from '../../tests/support/cmake.js';
import { run } from '../../tests/support/programs.js';
import { record } from '../adapters/cairn.js';
import { MEASUREMENT_TIMEOUT_MS } from '../hosts.js';
import { RAY_COST, summarize } from '../measure.js';
import { BENCH_BUILD } from '../peers.js';
import { findScene } from '../scenes.js';

export const RECORDINGS = join(BENCH_BUILD, 'recordings');
const BUILD_FOLDER = join(BENCH_BUILD, 'cairn');

/** @type {Map<string, string>} */
const recordingsByScene = new Map();
/** @type {Promise<string> | undefined} */
let commandBuild;
/** @type {Promise<string> | undefined} */
let driverBuild;

/**
 * Records a scene the first time that it is asked for, and returns the file's path.
 * @param {string} scene
 */
export async function recordScene(scene) {
  const path = join(RECORDINGS, `${scene}.cairn`);
  if (!recordingsByScene.has(scene)) {
    await mkdir(RECORDINGS, { recursive: true });
    await writeFile(path, await record(findScene(scene).full()));
    recordingsByScene.set(scene, path);
  }
  return path;
}

export async function removeRecordings() {
  for (const path of recordingsByScene.values()) await rm(path);
  recordingsByScene.clear();
}

/**
 * Runs cairn/main.c, and returns what it measured.
 * @param {string[]} args
 * @returns {Promise<Record<string, number>>}
 */
export async function runDriver(...args) {
  driverBuild ??= buildProgram({ folder: BUILD_FOLDER, target: 'cairn_bench', name: 'cairn_bench' });
  const { stdout } = await run([await driverBuild, ...args], { timeout: MEASUREMENT_TIMEOUT_MS });
  return JSON.parse(stdout);
}

/**
 * @param {string} recording
 * @param {Float32Array} rays
 */
async function measureRays(recording, rays) {
  const file = `${recording}.rays`;
  await writeFile(file, rays);
  try {
    const { time, missed } = await runDriver('rays', recording, file);
    return { costs: { [RAY_COST]: time }, missedRays: missed };
  } finally {
    await rm(file);
  }
}

/**
 * @param {number} workers
 * @param {string} [simd]
 * @returns {Promise<import('../engines.js').Runner>}
 */
export async function prepareNativeCairn(workers, simd) {
  commandBuild ??= buildCairnCommand(BUILD_FOLDER);
  const program = await commandBuild;
  const options = ['--json', '--workers', `${workers}`, ...(simd ? ['--simd', simd] : [])];

  return async (sceneName) => {
    const recording = await recordScene(sceneName);
    const { status, stdout } = await run([program, 'replay', recording, ...options], {
      statuses: Object.values(REPLAY_STATUS),
      timeout: MEASUREMENT_TIMEOUT_MS,
    });
    if (status === REPLAY_STATUS.unsupportedSimd) throw new Error(`this processor has no ${simd}`);

    const { stepTimes, transforms, profile, diverged } = JSON.parse(stdout);
    const scene = findScene(sceneName).full();
    const rayOutcome = scene.rays && (await measureRays(recording, scene.rays));
    return summarize(scene, { stepTimes, poses: transforms, profile, diverged, ...rayOutcome });
  };
}
