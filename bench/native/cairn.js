// Native Cairn: the wasm build records a scene, and the `cairn` command replays it.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildCairnCommand, REPLAY_STATUS } from '../../tests/support/cmake.js';
import { run } from '../../tests/support/programs.js';
import { record } from '../adapters/cairn.js';
import { MEASUREMENT_TIMEOUT_MS } from '../hosts.js';
import { summarize } from '../measure.js';
import { BENCH_BUILD } from '../peers.js';
import { SCENES } from '../scenes.js';

export const RECORDINGS = join(BENCH_BUILD, 'recordings');

/** @type {Map<string, string>} */
const recordingsByScene = new Map();
/** @type {Promise<string> | undefined} */
let commandBuild;

/**
 * Records a scene the first time that it is asked for, and returns the file's path.
 * @param {string} scene
 */
export async function recordScene(scene) {
  const path = join(RECORDINGS, `${scene}.cairn`);
  if (!recordingsByScene.has(scene)) {
    await mkdir(RECORDINGS, { recursive: true });
    await writeFile(path, await record(SCENES[scene].full()));
    recordingsByScene.set(scene, path);
  }
  return path;
}

export async function removeRecordings() {
  for (const path of recordingsByScene.values()) await rm(path);
  recordingsByScene.clear();
}

/**
 * @param {number} workers
 * @param {string} [simd]
 * @returns {Promise<import('../engines.js').Runner>}
 */
export async function prepareNativeCairn(workers, simd) {
  commandBuild ??= buildCairnCommand(join(BENCH_BUILD, 'cairn'));
  const program = await commandBuild;
  const options = ['--json', '--workers', `${workers}`, ...(simd ? ['--simd', simd] : [])];

  return async (scene) => {
    const { status, stdout } = await run([program, 'replay', await recordScene(scene), ...options], {
      statuses: Object.values(REPLAY_STATUS),
      timeout: MEASUREMENT_TIMEOUT_MS,
    });
    if (status === REPLAY_STATUS.unsupportedSimd) throw new Error(`this processor has no ${simd}`);

    const { stepTimes, transforms, profile, diverged } = JSON.parse(stdout);
    return summarize(SCENES[scene].full(), { stepTimes, poses: transforms, profile, diverged });
  };
}
