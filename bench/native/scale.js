// How native Cairn copes with a very large level.
import { runDriver } from './cairn.js';

/** The fewest cells along a side that make a million triangles. */
const MESH_SIDE = 708;
const STATIC_SIDE = 1000;

/**
 * @typedef {object} ScaleRun times are in ms
 * @property {Record<string, number>} mesh the `time` to build it, and its `count` of triangles
 * @property {{ count: number, times: Record<string, number> }[]} statics `creation`, `firstStep` and the mean `step`
 */

/** @returns {Promise<ScaleRun>} */
export async function measureScale() {
  const mesh = await runDriver('mesh', `${MESH_SIDE}`);
  const statics = [];
  for (const side of [0, STATIC_SIDE])
    statics.push({ count: side * side, times: await runDriver('statics', `${side}`) });
  return { mesh, statics };
}
