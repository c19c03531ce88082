// The planes of 2D movers, on their way to and from the main entry point's.
import { requireArray } from '../bridge/arrays.js';
import { partOf, within } from '../bridge/call.js';
import { requireOptions } from '../bridge/options.js';
import * as solid from '../mover.js';
import { OBJECT } from './facade.js';
import { AS_IS, DIRECTION, LENGTH, listOf, plain, record, VECTOR } from './measures.js';
import { flattened } from './refusals.js';

/** @import { SurfacePoint } from '../query.js' */
/** @import { Flat } from './facade.js' */
/** @import { Vec2Like } from './measures.js' */

/**
 * A capsule, as addShape() takes one, placed relative to the mover's origin.
 * @typedef {{ type?: 'capsule', radius: number, halfHeight?: number, center1?: Vec2Like, center2?: Vec2Like,
 *   position?: Vec2Like, angle?: number }} Mover
 */
/**
 * A limit on a mover's translation, whose dot product with `normal` must be at least `offset`.
 * @typedef {object} PlaneLimit
 * @property {Vec2Like} normal Of unit length, facing the mover.
 * @property {number} offset The depth, which is negative for a gap.
 * @property {number} [pushLimit] The most that it may push; no limit, and less makes it soft.
 * @property {number} [push] How far solvePlanes() had it push.
 * @property {boolean} [clipVelocity] Whether clipVector() heeds it; true.
 */
/** @typedef {Flat<SurfacePoint> & Required<Omit<PlaneLimit, 'normal'>>} CollisionPlane A limit, and what sets it. */

export const PLANES = listOf(
  record({
    body: OBJECT,
    shape: OBJECT,
    point: VECTOR,
    normal: DIRECTION,
    linkIndex: ['triangleIndex', AS_IS],
    offset: LENGTH,
    pushLimit: LENGTH,
    push: LENGTH,
    ...plain(['userMaterialId', 'clipVelocity']),
  }),
);

/**
 * @param {PlaneLimit} plane
 * @param {number} units
 * @returns {solid.PlaneLimit}
 */
function takePlane(plane, units) {
  requireOptions(plane, 'a plane');
  const { normal, offset, pushLimit = Infinity, push = 0, clipVelocity } = plane;
  return {
    normal: DIRECTION.take(normal, units, 'normal'),
    offset: LENGTH.take(offset, units, 'offset'),
    pushLimit: LENGTH.take(pushLimit, units, 'pushLimit'),
    push: LENGTH.take(push, units, 'push'),
    clipVelocity,
  };
}

/**
 * Lends `use` some planes in metres, and puts what it refuses in the world's units.
 * @template T
 * @param {string} call
 * @param {number} units
 * @param {readonly PlaneLimit[]} planes
 * @param {(planes: solid.PlaneLimit[]) => T} use
 */
function withPlanes(call, units, planes, use) {
  requireArray(planes, 'planes');
  /** @type {solid.PlaneLimit[]} */
  const taken = [];
  for (let i = 0; i < planes.length; i++) {
    within(`planes[${i}]`, () => taken.push(takePlane(partOf(planes, i, 'planes'), units)));
  }
  try {
    return use(taken);
  } catch (error) {
    throw flattened(error, call, units);
  }
}

/**
 * @param {number} units
 * @param {Vec2Like} target
 * @param {readonly PlaneLimit[]} planes
 */
export function solvePlanes(units, target, planes) {
  const wanted = VECTOR.take(target, units, 'target');
  return withPlanes('solvePlanes', units, planes, (taken) => {
    const { translation, iterationCount } = solid.solvePlanes(wanted, taken);
    taken.forEach(({ push }, i) => (planes[i].push = LENGTH.give(push, units)));
    return { translation: VECTOR.give(translation, units), iterationCount };
  });
}

/**
 * @param {number} units
 * @param {Vec2Like} vector
 * @param {readonly PlaneLimit[]} planes
 * @param {unknown} out
 * @returns {any}
 */
export function clipVector(units, vector, planes, out) {
  const given = VECTOR.take(vector, units, 'vector');
  const clipped = withPlanes('clipVector', units, planes, (taken) => solid.clipVector(given, taken));
  return VECTOR.give(clipped, units, out);
}
