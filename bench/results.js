// What a run of the benchmark finds. It is kept as JSON, so that a report can be made again without measuring.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BENCH_BUILD } from './peers.js';

/**
 * @typedef {{ engine: string, scene: string, round: number, measurement: import('./measure.js').Measurement }} Run
 *
 * @typedef {object} Results
 * @property {string} origin the command, the hardware and the versions, in words
 * @property {Run[]} runs
 * @property {{ host: import('./engines.js').Host, values: Record<string, number> }[]} probes
 * @property {import('./native/scale.js').ScaleRun[]} scale
 * @property {string[]} notes what did not run, and why
 */

export const RESULTS_FILE = join(BENCH_BUILD, 'results.json');

/** @param {Results} results */
export async function saveResults(results) {
  await mkdir(dirname(RESULTS_FILE), { recursive: true });
  await writeFile(RESULTS_FILE, JSON.stringify(results));
}

/**
 * @param {string} path
 * @returns {Promise<Results>}
 */
export async function loadResults(path) {
  const results = JSON.parse(await readFile(path, 'utf8'));
  const lists = [results?.runs, results?.probes, results?.scale, results?.notes];
  if (!lists.every(Array.isArray)) throw new Error(`${path} does not hold the benchmark's results`);
  return results;
}
