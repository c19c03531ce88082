// Contact manifolds as plain objects, and following their points from one frame to the next.
import * as c from '../../../dist/engine.js';
import { requireArray } from '../bridge/arrays.js';
import { enter, finish, mustBe, withBlock, within } from '../bridge/call.js';
import { f32, i32, scratch, u32, u8 } from '../bridge/memory.js';
import { requireOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { number, writeInteger } from '../bridge/values.js';
import { readPosition, readTransform, readVec3, writePosition, writeTransform, writeVec3 } from '../bridge/vectors.js';
import { namedPose, readPart, withPair } from './posed.js';

/** @import { Temporaries } from '../bridge/temporaries.js' */
/** @import { Transform, Vec3 } from '../bridge/vectors.js' */
/** @import { Pose } from '../query.js' */
/** @import { BareGeometry, Part } from './posed.js' */

/**
 * @typedef {object} ManifoldPoint
 * @property {Vec3} point In the world, midway between the surfaces.
 * @property {Vec3} localPointA On A, in its frame.
 * @property {Vec3} localPointB Likewise on B.
 * @property {number} separation m, along the normal; negative in overlap.
 * @property {number} featureId Names the features of both shapes that made it.
 * @property {any} userData Any value. Matching carries it over.
 * @property {boolean} isMatched Whether the last matching found it an earlier point.
 */
/**
 * @typedef {object} Manifold
 * @property {Vec3} normal In the world, from A to B.
 * @property {Vec3} localNormal The same in A's frame.
 * @property {Transform} foundAt B's pose in A's frame when the points were found.
 * @property {Part} partA Which part of A.
 * @property {Part} partB Which part of B.
 * @property {ManifoldPoint[]} points One to four.
 */

/** Few pairs have more, and those are asked twice. */
const USUAL_COUNT = 8;

/** @type {(manifold: number, index: number) => number} */
const pointAt = (manifold, index) => manifold + c.TRACKED_MANIFOLD.points + index * c.TRACKED_POINT.sizeof;

/**
 * @param {number} address
 * @returns {ManifoldPoint}
 */
function readPoint(address) {
  return {
    point: readPosition(address + c.TRACKED_POINT.point),
    localPointA: readPosition(address + c.TRACKED_POINT.localPointA),
    localPointB: readPosition(address + c.TRACKED_POINT.localPointB),
    separation: f32[(address + c.TRACKED_POINT.separation) >> 2],
    featureId: u32[(address + c.TRACKED_POINT.featureId) >> 2],
    userData: undefined,
    isMatched: false,
  };
}

/**
 * @param {number} address
 * @returns {Manifold}
 */
function readManifold(address) {
  const length = i32[(address + c.TRACKED_MANIFOLD.pointCount) >> 2];
  return {
    normal: readVec3(address + c.TRACKED_MANIFOLD.normal),
    localNormal: readVec3(address + c.TRACKED_MANIFOLD.localNormal),
    foundAt: readTransform(address + c.TRACKED_MANIFOLD.foundAt),
    partA: readPart(address + c.TRACKED_MANIFOLD.partA),
    partB: readPart(address + c.TRACKED_MANIFOLD.partB),
    points: Array.from({ length }, (_, index) => readPoint(pointAt(address, index))),
  };
}

/**
 * @param {number} address
 * @param {Part} part
 * @param {string} name
 */
function writePart(address, part, name) {
  requireOptions(part, name);
  writeInteger(address + c.PART_INDEX.childIndex, part.childIndex, 'childIndex');
  writeInteger(address + c.PART_INDEX.triangleIndex, part.triangleIndex, 'triangleIndex');
}

/**
 * Writes what the engine reads. A point's user data there is its number, counting four to a manifold.
 * @param {number} address
 * @param {Manifold} manifold
 * @param {number} place In its list.
 */
function writeManifold(address, manifold, place) {
  const points = manifold?.points;
  if (!Array.isArray(points) || points.length < 1 || points.length > c.CAIRN_MAX_TRACKED_POINTS) {
    throw mustBe('points', `an array of 1 to ${c.CAIRN_MAX_TRACKED_POINTS} points`, points);
  }
  writeVec3(address + c.TRACKED_MANIFOLD.localNormal, manifold.localNormal, 'localNormal');
  writeTransform(address + c.TRACKED_MANIFOLD.foundAt, manifold.foundAt, 'foundAt');
  writePart(address + c.TRACKED_MANIFOLD.partA, manifold.partA, 'partA');
  writePart(address + c.TRACKED_MANIFOLD.partB, manifold.partB, 'partB');
  i32[(address + c.TRACKED_MANIFOLD.pointCount) >> 2] = points.length;
  for (const [index, point] of points.entries()) {
    const at = pointAt(address, index);
    requireOptions(point, 'each point');
    writePosition(at + c.TRACKED_POINT.localPointA, point.localPointA, 'localPointA');
    writePosition(at + c.TRACKED_POINT.localPointB, point.localPointB, 'localPointB');
    u32[(at + c.TRACKED_POINT.featureId) >> 2] = number(point.featureId, 'featureId');
    u32[(at + c.TRACKED_POINT.userData) >> 2] = place * c.CAIRN_MAX_TRACKED_POINTS + index;
  }
}

/**
 * @param {Temporaries} temporaries
 * @param {readonly Manifold[]} manifolds
 * @param {string} name
 * @returns {[address: number, count: number]}
 */
function manifoldList(temporaries, manifolds, name) {
  requireArray(manifolds, name, 'an array from contactManifolds()');
  const count = manifolds.length;
  const address = temporaries.block(count * c.TRACKED_MANIFOLD.sizeof);
  u8.fill(0, address, address + count * c.TRACKED_MANIFOLD.sizeof);
  for (let i = 0; i < count; i++) {
    within(`${name}[${i}]`, () => writeManifold(address + i * c.TRACKED_MANIFOLD.sizeof, manifolds[i], i));
  }
  return [address, count];
}

/**
 * Where two shapes are within `margin` of each other: at most one manifold for each pair of parts.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 * @param {number} [margin] m
 * @returns {Manifold[]}
 */
export function contactManifolds(a, poseA, b, poseB, margin = 0) {
  enter('contactManifolds');
  return withPair(a, poseA, b, poseB, (...pair) => {
    /** @type {(address: number, capacity: number) => number} */
    const find = (...list) => finish(c.cairn_contact_manifolds(...pair, number(margin, 'margin'), ...list));
    const usual = scratch(USUAL_COUNT * c.TRACKED_MANIFOLD.sizeof);
    const length = find(usual, USUAL_COUNT);
    /** @param {number} list */
    const readAll = (list) => Array.from({ length }, (_, i) => readManifold(list + i * c.TRACKED_MANIFOLD.sizeof));
    if (length <= USUAL_COUNT) return readAll(usual);
    return withBlock(length * c.TRACKED_MANIFOLD.sizeof, (list) => {
      find(list, length);
      return readAll(list);
    });
  });
}

/**
 * @param {readonly Manifold[]} manifolds
 * @param {readonly Manifold[]} previous
 * @param {(list: number, count: number, previous: number, previousCount: number) => number} pairUp
 */
function match(manifolds, previous, pairUp) {
  return withTemporaries((temporaries) => {
    const [list, count] = manifoldList(temporaries, manifolds, 'manifolds');
    const matchCount = finish(pairUp(list, count, ...manifoldList(temporaries, previous, 'previous')));
    manifolds.forEach(({ points }, place) =>
      points.forEach((point, index) => {
        const at = pointAt(list + place * c.TRACKED_MANIFOLD.sizeof, index);
        point.isMatched = u8[at + c.TRACKED_POINT.isMatched] !== 0;
        if (!point.isMatched) return;
        const source = u32[(at + c.TRACKED_POINT.userData) >> 2];
        const earlier = previous[Math.floor(source / c.CAIRN_MAX_TRACKED_POINTS)];
        point.userData = earlier.points[source % c.CAIRN_MAX_TRACKED_POINTS].userData;
      }),
    );
    return matchCount;
  });
}

/**
 * Gives each point the `userData` of the previous one that the same features made. Returns how many were matched.
 * @param {readonly Manifold[]} manifolds
 * @param {readonly Manifold[]} previous
 */
export function matchManifoldsByFeature(manifolds, previous) {
  enter('matchManifoldsByFeature');
  return match(manifolds, previous, c.cairn_match_manifolds_by_feature);
}

/**
 * The same for points that are each other's nearest, and within `maxDistance` on the surfaces of both shapes.
 * @param {readonly Manifold[]} manifolds
 * @param {readonly Manifold[]} previous
 * @param {number} maxDistance m
 */
export function matchManifoldsByPosition(manifolds, previous, maxDistance) {
  enter('matchManifoldsByPosition');
  const reach = number(maxDistance, 'maxDistance');
  return match(manifolds, previous, (...lists) => c.cairn_match_manifolds_by_position(...lists, reach));
}

/**
 * Carries manifolds to new poses, in place, if B has barely moved as seen from A since they were found. Otherwise, or
 * if there are none, it changes nothing and returns false.
 * @param {readonly Manifold[]} manifolds
 * @param {Pose} poseA
 * @param {Pose} poseB
 * @param {number} [maxDistance] m, that any point may have moved.
 * @param {number} [maxAngle] rad, that B may have turned.
 */
export function updateManifolds(manifolds, poseA, poseB, maxDistance = 0.005, maxAngle = 0.02) {
  enter('updateManifolds');
  return withTemporaries((temporaries) => {
    const [list, count] = manifoldList(temporaries, manifolds, 'manifolds');
    const [first, second] = [namedPose(poseA, 'poseA'), namedPose(poseB, 'poseB')];
    const [reach, angle] = [number(maxDistance, 'maxDistance'), number(maxAngle, 'maxAngle')];
    if (finish(c.cairn_update_manifolds(list, count, first, second, reach, angle)) === 0) return false;
    manifolds.forEach((manifold, place) => {
      const address = list + place * c.TRACKED_MANIFOLD.sizeof;
      manifold.normal = readVec3(address + c.TRACKED_MANIFOLD.normal);
      manifold.points.forEach((point, index) => {
        point.point = readPosition(pointAt(address, index) + c.TRACKED_POINT.point);
        point.separation = f32[(pointAt(address, index) + c.TRACKED_POINT.separation) >> 2];
      });
    });
    return true;
  });
}
