// The arguments of the 2D queries, which a world and a body share.
import { begin, mustBe, refusal } from '../bridge/call.js';
import { requireOptions } from '../bridge/options.js';
import { Handle, ownerOf } from '../handle.js';
import { stateOf } from '../world/base.js';
import { innerOf, OBJECT, relay, RESULT } from './facade.js';
import { withSolid } from './geometry.js';
import { AS_IS, POSE, VECTOR } from './measures.js';

/** @import { RayHit } from '../api.js' */
/** @import { Facade, Flat } from './facade.js' */
/** @import { Measure } from './measures.js' */
/** @import { Shape } from './shape.js' */

/**
 * Told of one hit. It may read the world but not change it. It returns the fraction at which to clip the cast: the
 * hit's own to close in on the nearest, 1 or nothing to hear of every hit, 0 to stop, or -1 to ignore this one.
 * @typedef {(hit: Flat<RayHit>) => number | void} CastVisitor
 */
/**
 * Told of one shape. It may read the world but not change it. It returns false to stop, and true or nothing to go on.
 * @typedef {(shape: Shape) => boolean | void} OverlapVisitor
 */

export const RAY = { origin: VECTOR, translation: VECTOR };
export const OVERLAP = { geometry: AS_IS, pose: POSE };
export const CAST = { ...OVERLAP, translation: VECTOR };
export const MOVER = { origin: VECTOR, mover: AS_IS };
export const MOVER_CAST = { ...MOVER, translation: VECTOR };

/**
 * @param {Measure<any>} found What it is told of.
 * @returns {Measure<any>}
 */
function visitorOf(found) {
  return {
    ...AS_IS,
    take: (visitor, units) =>
      typeof visitor === 'function' ? (/** @type {unknown} */ value) => visitor(found.give(value, units)) : visitor,
  };
}

export const CAST_VISITOR = visitorOf(RESULT);
export const OVERLAP_VISITOR = visitorOf(OBJECT);

/**
 * relay(), for a query of which one parameter is 2D geometry.
 * @param {string} name Of that parameter.
 * @param {(given: any) => unknown} accept Refuses the kinds of geometry that it cannot be.
 * @returns {(subject: Facade, call: string, parameters: Record<string, Measure<any>>, values: any[], result?: Measure<any>) => any}
 */
function asksWith(name, accept) {
  return (subject, call, parameters, values, result) => {
    begin(call);
    const inner = innerOf(subject);
    const { id } = inner instanceof Handle ? ownerOf(inner) : stateOf(inner);
    const place = Object.keys(parameters).indexOf(name);
    return withSolid(id, accept(values[place]), name, (solid) => {
      values[place] = solid;
      return relay(subject, call, parameters, values, result);
    });
  };
}

export const askWithShape = asksWith('geometry', (geometry) => {
  if (geometry?.type === 'chain') throw refusal('the geometry of a query must be convex, which a chain is not');
  return geometry;
});

export const askWithMover = asksWith('mover', (mover) => {
  requireOptions(mover, 'mover');
  const { type = 'capsule' } = mover;
  if (type !== 'capsule') throw mustBe('type', "'capsule' for a mover", type);
  return { ...mover, type };
});
