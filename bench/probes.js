// Measurements of Cairn against itself, which the targets need beside the scenes: how it scales with workers and bodies.
import { availableParallelism } from 'node:os';
import { measureDownload } from '../wasm/scripts/download.js';
import { nativeCairn, wasmCairn } from './engines.js';
import { runScript } from './hosts.js';
import { recordScene, runDriver } from './native/cairn.js';

/** @typedef {Record<string, number>} Values step times in ms, unless a name says otherwise */

export const WORKERS_PER_CORE = 4;
const MAX_WORKERS = 64;
/** The fewest bodies along a side that make 100,000. */
const SLEEPING_SIDE = 317;

const CORES = Math.min(availableParallelism(), MAX_WORKERS / WORKERS_PER_CORE);
const CROWD = WORKERS_PER_CORE * CORES;

/**
 * @param {(workers: number) => import('./engines.js').Engine} createEngine
 * @returns {Promise<Values>}
 */
async function probeScaling(createEngine) {
  /** @type {(scene: string, workers: number) => Promise<import('./measure.js').Measurement>} */
  const measure = async (scene, workers) => (await createEngine(workers).prepare())(scene);
  const oneBin = await measure('one_bin', 1);
  const tenBins = await measure('ten_bins', 1);
  return {
    oneBin: oneBin.meanStep,
    tenBins: tenBins.meanStep,
    ...(oneBin.bytes && tenBins.bytes && { oneBinBytes: oneBin.bytes, tenBinsBytes: tenBins.bytes }),
    smallAlone: (await measure('small_pile', 1)).meanStep,
    smallPaired: (await measure('small_pile', 2)).meanStep,
    uncrowded: (await measure('mixed_pile', CORES)).meanStep,
    // A machine with more cores than this can crowd has no figure.
    ...(CORES === availableParallelism() && { crowded: (await measure('mixed_pile', CROWD)).meanStep }),
  };
}

/** @returns {Promise<Values>} */
export async function probeWasm() {
  return {
    ...(await probeScaling(wasmCairn)),
    ...(await runScript('probe-process.js', `${CROWD}`)),
    downloadBytes: (await measureDownload()).total,
  };
}

/** @returns {Promise<Values>} */
export async function probeNative() {
  return {
    ...(await probeScaling(nativeCairn)),
    ...(await runDriver('idle', await recordScene('one_bin'), `${CROWD}`)),
    awakeAlone: (await runDriver('sleepers', '0')).step,
    besideSleepers: (await runDriver('sleepers', `${SLEEPING_SIDE}`)).step,
  };
}
