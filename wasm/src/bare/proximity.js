// How near two shapes are, or a shape and a point, and what holds a shape.
import * as c from '../../../dist/engine.js';
import { points } from '../bridge/arrays.js';
import { enter, finish } from '../bridge/call.js';
import { f32, f64, i32, scratch, u8 } from '../bridge/memory.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { nameOf, number } from '../bridge/values.js';
import { position, readAabb, readPosition, readVec3, resultOf } from '../bridge/vectors.js';
import { readPart, withPair, withShape } from './posed.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { Aabb, Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { Pose } from '../query.js' */
/** @import { BareGeometry, Part } from './posed.js' */

/**
 * The nearest point and part of each shape, and the normal from A to B.
 * @typedef {{ pointA: Vec3, pointB: Vec3, normal: Vec3, partA: Part, partB: Part }} Witnesses
 */
/**
 * Shapes that intersect have a distance of 0, a zero normal, and one point that is in both. Disjoint ones have a
 * distance of Infinity.
 * @typedef {({ status: 'intersecting' | 'withinMargin', distance: number } & Witnesses)
 *   | ({ status: 'disjoint', distance: number } & Record<keyof Witnesses, null>)} ClosestPoints
 */
/** @typedef {{ depth: number } & Witnesses} Penetration Moving B by `depth` along the normal parts them. */
/**
 * The nearest point of the surface. The distance (m) is negative inside.
 * @typedef {{ point: Vec3, normal: Vec3, distance: number, isInside: boolean } & Part} Projection
 */
/**
 * @typedef {object} SimplexProjection
 * @property {Vec3} point The nearest.
 * @property {number} distance m
 * @property {'vertex' | 'edge' | 'face' | 'interior'} feature That the point lies in.
 * @property {number[]} indices Of the feature's vertices, ascending.
 * @property {number[]} weights Barycentric, one for each vertex given.
 */

const SIMPLEX_FEATURES = {
  vertex: c.CAIRN_SIMPLEX_VERTEX,
  edge: c.CAIRN_SIMPLEX_EDGE,
  face: c.CAIRN_SIMPLEX_FACE,
  interior: c.CAIRN_SIMPLEX_INTERIOR,
};

const NO_WITNESSES = { pointA: null, pointB: null, normal: null, partA: null, partB: null };

/**
 * @param {number} address
 * @returns {Witnesses}
 */
function readWitnesses(address) {
  return {
    pointA: readPosition(address + c.PROXIMITY.pointA),
    pointB: readPosition(address + c.PROXIMITY.pointB),
    normal: readVec3(address + c.PROXIMITY.normal),
    partA: readPart(address + c.PROXIMITY.partA),
    partB: readPart(address + c.PROXIMITY.partB),
  };
}

/**
 * The nearest points of two shapes, if they are at most `maxDistance` apart.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 * @param {number} [maxDistance] m
 * @returns {ClosestPoints}
 */
export function closestPoints(a, poseA, b, poseB, maxDistance = Infinity) {
  enter('closestPoints');
  const result = scratch(c.PROXIMITY.sizeof);
  const margin = number(maxDistance, 'maxDistance');
  withPair(a, poseA, b, poseB, (...pair) => finish(c.cairn_closest_points(result, ...pair, margin)));
  const status = i32[(result + c.PROXIMITY.status) >> 2];
  if (status === c.CAIRN_PROXIMITY_DISJOINT) return { status: 'disjoint', distance: Infinity, ...NO_WITNESSES };
  return {
    status: status === c.CAIRN_PROXIMITY_INTERSECTING ? 'intersecting' : 'withinMargin',
    distance: f32[(result + c.PROXIMITY.distance) >> 2],
    ...readWitnesses(result),
  };
}

/**
 * m, or 0 if they intersect.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 */
export function distance(a, poseA, b, poseB) {
  enter('distance');
  return withPair(a, poseA, b, poseB, (...pair) => finish(c.cairn_distance(...pair)));
}

/**
 * Whether they overlap or touch.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 */
export function intersects(a, poseA, b, poseB) {
  enter('intersects');
  return withPair(a, poseA, b, poseB, (...pair) => finish(c.cairn_intersects(...pair)) !== 0);
}

/**
 * The shortest way out of an overlap, or null if there is none. With a composite it is that of the deepest parts.
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 * @returns {Penetration | null}
 */
export function penetration(a, poseA, b, poseB) {
  enter('penetration');
  const result = scratch(c.PROXIMITY.sizeof);
  withPair(a, poseA, b, poseB, (...pair) => finish(c.cairn_penetration(result, ...pair)));
  if (i32[(result + c.PROXIMITY.status) >> 2] === c.CAIRN_PROXIMITY_DISJOINT) return null;
  return { depth: 0 - f32[(result + c.PROXIMITY.distance) >> 2], ...readWitnesses(result) };
}

/**
 * Whether a point is in or on a shape: for a mesh or a height field, within it if closed, or else under it.
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @param {Vec3Like} point
 */
export function containsPoint(geometry, pose, point) {
  enter('containsPoint');
  const address = position(point, 'point');
  return withShape(geometry, pose, (...shape) => finish(c.cairn_contains_point(...shape, address)) !== 0);
}

/**
 * The nearest point of a shape's surface. The distance is negative from inside.
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @param {Vec3Like} point
 * @returns {Projection}
 */
export function projectPoint(geometry, pose, point) {
  enter('projectPoint');
  const result = scratch(c.PROJECTION.sizeof);
  withShape(geometry, pose, (...shape) => finish(c.cairn_project_point(result, ...shape, position(point, 'point'))));
  return {
    point: readPosition(result + c.PROJECTION.point),
    normal: readVec3(result + c.PROJECTION.normal),
    distance: f32[(result + c.PROJECTION.distance) >> 2],
    isInside: u8[result + c.PROJECTION.isInside] !== 0,
    ...readPart(result + c.PROJECTION.part),
  };
}

/**
 * The nearest point of a point, a segment, a triangle or a solid tetrahedron.
 * @param {Points} vertices One to four.
 * @param {Vec3Like} point
 * @returns {SimplexProjection}
 */
export function projectOntoSimplex(vertices, point) {
  enter('projectOntoSimplex');
  return withTemporaries((temporaries) => {
    const { address, count } = points(temporaries, vertices, 'vertices', true);
    const result = scratch(c.SIMPLEX_PROJECTION.sizeof);
    finish(c.cairn_project_onto_simplex(result, address, count, position(point, 'point')));
    const weights = Array.from({ length: count }, (_, i) => f64[((result + c.SIMPLEX_PROJECTION.weights) >> 3) + i]);
    return {
      point: readPosition(result + c.SIMPLEX_PROJECTION.point),
      distance: f32[(result + c.SIMPLEX_PROJECTION.distance) >> 2],
      feature: nameOf(SIMPLEX_FEATURES, i32[(result + c.SIMPLEX_PROJECTION.feature) >> 2]),
      indices: [...weights.keys()].filter((index) => weights[index] > 0),
      weights,
    };
  });
}

/**
 * The least box that holds a shape.
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @returns {Aabb}
 */
export function boundingBox(geometry, pose) {
  enter('boundingBox');
  return withShape(geometry, pose, (...shape) => readAabb(resultOf(c.AABB, c.cairn_bounding_box, ...shape)));
}

/**
 * A sphere that holds a shape.
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @returns {{ center: Vec3, radius: number }}
 */
export function boundingSphere(geometry, pose) {
  enter('boundingSphere');
  const result = withShape(geometry, pose, (...shape) => resultOf(c.BALL, c.cairn_bounding_sphere, ...shape));
  return { center: readPosition(result + c.BALL.center), radius: f32[(result + c.BALL.radius) >> 2] };
}
