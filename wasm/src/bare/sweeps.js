// When a ray, or a shape that moves, first touches another.
import * as c from '../../../dist/engine.js';
import { enter, finish, refusal, within } from '../bridge/call.js';
import { f32, i32, scratch } from '../bridge/memory.js';
import { checkOptions, optionTable } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { nameOf, number } from '../bridge/values.js';
import { position, readPosition, readTransform, readVec3, resultOf, vec3, writeVec3 } from '../bridge/vectors.js';
import { ORIGIN } from '../kinds/placement.js';
import { bareGeometry, namedPose, readPart, withPair, withShape, writePose } from './posed.js';

/** @import { Transform, Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { Pose } from '../query.js' */
/** @import { BareGeometry, Part } from './posed.js' */

/**
 * A steady motion: one point of the shape moves along a line, while the shape turns about an axis through it.
 * @typedef {object} Sweep
 * @property {Pose} start The pose at fraction 0.
 * @property {Pose} [end] Reached by the shortest turn. It stands in for the next two.
 * @property {Vec3Like} [translation] m, of that point.
 * @property {Vec3Like} [turn] The axis in the world times the angle, which may be many revolutions.
 * @property {Vec3Like} [localCenter] That point, in the shape's frame; its origin by default.
 */
/**
 * @typedef {object} SweepHit
 * @property {'hit' | 'overlapping' | 'unresolved'} status Overlapping from the start, the fraction and the normal are
 *   zero. Unresolved, they are apart up to the fraction, and the search gave up there.
 * @property {number} fraction Of the motion, from 0 to 1.
 * @property {Vec3} point On A, at that moment.
 * @property {Vec3} normal From A to B.
 * @property {Part} partA Which part of A.
 * @property {Part} partB Which part of B.
 */

const STATUSES = {
  hit: c.CAIRN_SWEEP_HIT,
  overlapping: c.CAIRN_SWEEP_OVERLAPPING,
  unresolved: c.CAIRN_SWEEP_UNRESOLVED,
};
const SWEEP_OPTIONS = optionTable({ start: null, end: null, translation: null, turn: null, localCenter: null });

/**
 * @param {Sweep} value
 * @param {string} name
 */
function sweepOf(value, name) {
  checkOptions(SWEEP_OPTIONS, value, name);
  const { start, end, translation = ORIGIN, turn = ORIGIN, localCenter = ORIGIN } = value;
  const address = scratch(c.SWEEP.sizeof);
  within(name, () => {
    if (end === undefined) {
      writePose(address + c.SWEEP.start, start, 'start');
      writeVec3(address + c.SWEEP.translation, translation, 'translation');
      writeVec3(address + c.SWEEP.turn, turn, 'turn');
      writeVec3(address + c.SWEEP.localCenter, localCenter, 'localCenter');
    } else if (translation === ORIGIN && turn === ORIGIN) {
      const center = vec3(localCenter, 'localCenter');
      finish(c.cairn_make_sweep(address, namedPose(start, 'start'), namedPose(end, 'end'), center));
    } else {
      throw refusal('give end, or translation and turn, but not both');
    }
  });
  return address;
}

/**
 * @param {number} address
 * @returns {SweepHit | null}
 */
function readSweepHit(address) {
  const status = i32[(address + c.SWEEP_RESULT.status) >> 2];
  if (status === c.CAIRN_SWEEP_SEPARATED) return null;
  return {
    status: nameOf(STATUSES, status),
    fraction: f32[(address + c.SWEEP_RESULT.fraction) >> 2],
    point: readPosition(address + c.SWEEP_RESULT.point),
    normal: readVec3(address + c.SWEEP_RESULT.normal),
    partA: readPart(address + c.SWEEP_RESULT.partA),
    partB: readPart(address + c.SWEEP_RESULT.partB),
  };
}

/**
 * Where a ray first enters a shape, or null.
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @returns {({ fraction: number, point: Vec3, normal: Vec3 } & Part) | null}
 */
export function castRay(geometry, pose, origin, translation) {
  enter('castRay');
  const result = scratch(c.SWEEP_RESULT.sizeof);
  withShape(geometry, pose, (...shape) =>
    finish(c.cairn_cast_ray(result, ...shape, position(origin, 'origin'), vec3(translation, 'translation'))),
  );
  const hit = readSweepHit(result);
  return hit && { fraction: hit.fraction, point: hit.point, normal: hit.normal, ...hit.partA };
}

/**
 * When B, moving by `translation`, first touches A, or null. A B that only slides along A or leaves it misses.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 * @param {Vec3Like} translation
 */
export function castShape(a, poseA, b, poseB, translation) {
  enter('castShape');
  const result = scratch(c.SWEEP_RESULT.sizeof);
  const along = vec3(translation, 'translation');
  withPair(a, poseA, b, poseB, (...pair) => finish(c.cairn_cast_shape(result, ...pair, along)));
  return readSweepHit(result);
}

/**
 * When two shapes that move and turn first touch, or null.
 * @param {BareGeometry} a
 * @param {Sweep} sweepA
 * @param {BareGeometry} b
 * @param {Sweep} sweepB
 * @param {number} [maxFraction]
 */
export function timeOfImpact(a, sweepA, b, sweepB, maxFraction = 1) {
  enter('timeOfImpact');
  return withTemporaries((held) => {
    const [first, second] = [bareGeometry(held, a, 'a'), bareGeometry(held, b, 'b')];
    const [pathA, pathB] = [sweepOf(sweepA, 'sweepA'), sweepOf(sweepB, 'sweepB')];
    const result = scratch(c.SWEEP_RESULT.sizeof);
    finish(c.cairn_time_of_impact(result, first, pathA, second, pathB, number(maxFraction, 'maxFraction')));
    return readSweepHit(result);
  });
}

/**
 * Where a sweep is at a fraction from 0 to 1.
 * @param {Sweep} sweep
 * @param {number} fraction
 * @returns {Transform}
 */
export function getSweepPose(sweep, fraction) {
  enter('getSweepPose');
  const address = sweepOf(sweep, 'sweep');
  return readTransform(resultOf(c.TRANSFORM, c.cairn_sweep_get_pose, address, number(fraction, 'fraction')));
}
