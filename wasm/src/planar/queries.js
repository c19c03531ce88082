// The arguments of the 2D queries, which a world and a body share.
import { begin, refusal } from '../bridge/call.js';
import { Handle, ownerOf } from '../handle.js';
import { stateOf } from '../world/base.js';
import { innerOf, relay } from './facade.js';
import { withSolid } from './geometry.js';
import { AS_IS, POSE, VECTOR } from './measures.js';

/** @import { Facade } from './facade.js' */
/** @import { Measure } from './measures.js' */

export const RAY = { origin: VECTOR, translation: VECTOR };
export const OVERLAP = { geometry: AS_IS, pose: POSE };
export const CAST = { ...OVERLAP, translation: VECTOR };

/**
 * relay(), for a query that has a parameter named `geometry`.
 * @param {Facade} subject A world or a body.
 * @param {string} call
 * @param {Record<string, Measure<any>>} parameters
 * @param {any[]} values
 * @param {Measure<any>} [result]
 */
export function askWithShape(subject, call, parameters, values, result) {
  begin(call);
  const inner = innerOf(subject);
  const { id } = inner instanceof Handle ? ownerOf(inner) : stateOf(inner);
  const place = Object.keys(parameters).indexOf('geometry');
  if (values[place]?.type === 'chain') throw refusal('the geometry of a query must be convex, which a chain is not');
  return withSolid(id, values[place], 'geometry', (solid) => {
    values[place] = solid;
    return relay(subject, call, parameters, values, result);
  });
}
