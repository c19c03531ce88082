// Questions about what is where. They see every change at once, with no step between.
//
// Here are the queries from a ray, a point or a box, and what all queries share.
import * as c from '../../dist/engine.js';
import { begin, finish, partOf, withBlock } from './bridge/call.js';
import { f32, i32, rewindScratch, scratch, scratchMark, u8 } from './bridge/memory.js';
import { checkOptions, nestedWriter, optionTable, requireOptions, writeOptions } from './bridge/options.js';
import { number, readWideId, writeBits } from './bridge/values.js';
import { position, readPosition, readVec3, vec3, writeAabb, writeTransform } from './bridge/vectors.js';
import { handle, ownerOf } from './handle.js';
import { IDENTITY } from './kinds/placement.js';
import { requireNoBits } from './layers.js';
import { SHAPE_FIELDS } from './shape-options.js';

/** @import { Body } from './body.js' */
/** @import { Field } from './bridge/options.js' */
/** @import { AabbLike, QuatLike, Vec3, Vec3Like } from './bridge/vectors.js' */
/** @import { Handle } from './handle.js' */
/** @import { LayerNames } from './layers.js' */
/** @import { Shape } from './shape.js' */
/** @import { SoftBody } from './soft/soft-body.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * A query sees a shape when each one's category is in the other's mask. Both have all 64 bits by default.
 * @typedef {{ categoryBits?: number | bigint, maskBits?: number | bigint }} QueryFilter
 */
/**
 * The bits stand alone or, as on a shape, in `filter`. `layers` names the mask.
 * @typedef {QueryFilter & { filter?: QueryFilter, layers?: LayerNames }} QueryOptions
 */
/**
 * A position, and how it is turned.
 * @typedef {{ position: Vec3Like, rotation?: QuatLike }} Pose
 */

/**
 * @typedef {object} SurfacePoint
 * @property {Body} body That has the shape.
 * @property {Shape} shape That was found.
 * @property {Vec3} point In the world.
 * @property {Vec3} normal Of the surface, outward. Zero where a query begins inside the shape.
 * @property {number | bigint} userMaterialId Of the surface there.
 * @property {number} triangleIndex -1 for a convex shape.
 * @property {number} childIndex -1 for a shape with no children.
 */
/** @typedef {SurfacePoint & { fraction: number }} RayHit The fraction is of the translation, from 0 to 1. */
/**
 * A ray's hit on a soft body, with the vertex that is nearest. A rope's triangle is its segment.
 * @typedef {Omit<RayHit, 'body' | 'shape'> & { body: null, shape: null, softBody: SoftBody, vertexIndex: number }}
 *   SoftBodyHit
 */
/** @typedef {SurfacePoint & { distance: number }} ClosestPoint Inside a shape, the given point, at the distance 0. */

/** Scratch space for a list of answers. One that is longer is asked for again. */
const SHORT_LIST_SIZE = 4096; // bytes

/** So that one object can describe both a shape and a query, a query's geometry may have a shape's settings. */
export const IGNORED_SETTINGS = Object.fromEntries(Object.keys(SHAPE_FIELDS).map((name) => [name, null]));

/** @type {Record<string, Field>} */
const FILTER_FIELDS = {
  categoryBits: [c.QUERY_FILTER.categoryBits, writeBits],
  maskBits: [c.QUERY_FILTER.maskBits, writeBits],
};
const QUERY_OPTIONS = optionTable({
  ...FILTER_FIELDS,
  filter: [0, nestedWriter(optionTable(FILTER_FIELDS))],
  layers: null,
});

/**
 * @param {WorldState} owner
 * @param {QueryOptions} [options]
 */
export function queryFilter(owner, options) {
  const address = scratch(c.QUERY_FILTER.sizeof);
  c.cairn_default_query_filter(address);
  if (options === undefined) return address;
  writeOptions(address, QUERY_OPTIONS, options);
  if (options.layers !== undefined) {
    requireNoBits(options.maskBits ?? options.filter?.maskBits, 'maskBits', 'layers');
    writeBits(address + c.QUERY_FILTER.maskBits, owner.layers.find(options.layers, 'layers'), 'layers');
  }
  return address;
}

const POSE_OPTIONS = optionTable({ position: null, rotation: null });

/**
 * A pose may be part of a larger object, but one with no rotation may only have a position: anything else is likely to
 * be the rotation under another name.
 * @param {Pose} value
 * @param {string} name
 */
export function completePose(value, name) {
  requireOptions(value, name);
  const position = partOf(value, 'position', name);
  const rotation = partOf(value, 'rotation', name);
  if (rotation === undefined) checkOptions(POSE_OPTIONS, value, name);
  return { position, rotation: rotation === undefined ? IDENTITY : rotation };
}

/**
 * Puts a pose in scratch space.
 * @param {Pose} value
 * @param {string} name
 */
export function pose(value, name) {
  return writeTransform(scratch(c.TRANSFORM.sizeof), completePose(value, name), name);
}

/**
 * Reads a query's whole list of answers, which seldom takes asking twice.
 * @template T
 * @param {WorldState} owner
 * @param {{ sizeof: number }} struct
 * @param {(owner: WorldState, address: number) => T} read
 * @param {(address: number, capacity: number) => number} ask Writes up to a capacity, and returns the whole count.
 * @returns {T[]}
 */
export function readAnswers(owner, { sizeof }, read, ask) {
  const mark = scratchMark();
  const shortList = scratch(SHORT_LIST_SIZE);
  const capacity = Math.floor(SHORT_LIST_SIZE / sizeof);
  const count = finish(ask(shortList, capacity));
  /** @param {number} address */
  const readAll = (address) => Array.from({ length: count }, (_, index) => read(owner, address + index * sizeof));
  const answers = count <= capacity ? readAll(shortList) : null;
  rewindScratch(mark);
  return (
    answers ??
    withBlock(count * sizeof, (address) => {
      finish(ask(address, count));
      return readAll(address);
    })
  );
}

/**
 * @param {WorldState} owner
 * @param {(address: number, capacity: number) => number} ask
 * @returns {Shape[]}
 */
export function readShapes(owner, ask) {
  return readAnswers(owner, c.SHAPE_ID, ({ shapes }, address) => shapes.find(address), ask);
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {RayHit} Or a SoftBodyHit, where the query can give one.
 */
export function readRayHit(owner, address) {
  const isSoft = i32[(address + c.RAY_RESULT.softBodyId + c.SOFT_BODY_ID.world) >> 2] !== 0;
  /** @type {any} */
  const hit = {
    body: isSoft ? null : owner.bodies.find(address + c.RAY_RESULT.bodyId),
    shape: isSoft ? null : owner.shapes.find(address + c.RAY_RESULT.shapeId),
    point: readPosition(address + c.RAY_RESULT.point),
    normal: readVec3(address + c.RAY_RESULT.normal),
    fraction: f32[(address + c.RAY_RESULT.fraction) >> 2],
    userMaterialId: readWideId(address + c.RAY_RESULT.userMaterialId),
    triangleIndex: i32[(address + c.RAY_RESULT.triangleIndex) >> 2],
    childIndex: i32[(address + c.RAY_RESULT.childIndex) >> 2],
  };
  if (isSoft) {
    hit.softBody = owner.softBodies.find(address + c.RAY_RESULT.softBodyId);
    hit.vertexIndex = i32[(address + c.RAY_RESULT.vertexIndex) >> 2];
  }
  return hit;
}

/**
 * @param {WorldState} owner
 * @param {number} address
 */
export function readNearestHit(owner, address) {
  return u8[address + c.RAY_RESULT.hit] === 0 ? null : readRayHit(owner, address);
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 * @returns {RayHit | SoftBodyHit | null}
 */
export function castRay(owner, origin, translation, options) {
  begin('castRay');
  const result = scratch(c.RAY_RESULT.sizeof);
  const from = position(origin, 'origin');
  const along = vec3(translation, 'translation');
  finish(c.cairn_world_cast_ray_closest(result, owner.id, from, along, queryFilter(owner, options)));
  return readNearestHit(owner, result);
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 */
export function castRayAny(owner, origin, translation, options) {
  begin('castRayAny');
  const from = position(origin, 'origin');
  const along = vec3(translation, 'translation');
  return finish(c.cairn_world_cast_ray_any(owner.id, from, along, queryFilter(owner, options))) !== 0;
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 * @returns {(RayHit | SoftBodyHit)[]}
 */
export function castRayAll(owner, origin, translation, options) {
  begin('castRayAll');
  const from = position(origin, 'origin');
  const along = vec3(translation, 'translation');
  const filter = queryFilter(owner, options);
  return readAnswers(owner, c.RAY_RESULT, readRayHit, (...list) =>
    c.cairn_world_cast_ray_all(owner.id, from, along, filter, ...list),
  );
}

/**
 * @param {Handle} body
 * @param {Pose} bodyPose
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 */
export function castRayAtBody(body, bodyPose, origin, translation, options) {
  const result = scratch(c.RAY_RESULT.sizeof);
  c.cairn_body_cast_ray(
    result,
    handle(body, 'castRay'),
    pose(bodyPose, 'bodyPose'),
    position(origin, 'origin'),
    vec3(translation, 'translation'),
    queryFilter(ownerOf(body), options),
  );
  finish();
  return readNearestHit(ownerOf(body), result);
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} point
 * @param {QueryOptions} [options]
 */
export function overlapPoint(owner, point, options) {
  begin('overlapPoint');
  const at = position(point, 'point');
  const filter = queryFilter(owner, options);
  return readShapes(owner, (...list) => c.cairn_world_overlap_point_all(owner.id, at, filter, ...list));
}

/**
 * @param {WorldState} owner
 * @param {AabbLike} box
 * @param {QueryOptions} [options]
 */
export function overlapAabb(owner, box, options) {
  begin('overlapAabb');
  const bounds = writeAabb(scratch(c.AABB.sizeof), box, 'box');
  const filter = queryFilter(owner, options);
  return readShapes(owner, (...list) => c.cairn_world_overlap_aabb_all(owner.id, bounds, filter, ...list));
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} point
 * @param {number} maxDistance
 * @param {QueryOptions} [options]
 * @returns {ClosestPoint | null}
 */
export function closestPoint(owner, point, maxDistance, options) {
  begin('closestPoint');
  const result = scratch(c.POINT_RESULT.sizeof);
  const at = position(point, 'point');
  const reach = maxDistance === Infinity ? c.CAIRN_MAX_LENGTH : number(maxDistance, 'maxDistance');
  finish(c.cairn_world_closest_point(result, owner.id, at, reach, queryFilter(owner, options)));
  if (u8[result + c.POINT_RESULT.hit] === 0) return null;
  return {
    ...readSurfacePoint(owner, result, c.POINT_RESULT, c.POINT_RESULT.normal),
    distance: f32[(result + c.POINT_RESULT.distance) >> 2],
  };
}

/**
 * Rays have a reader of their own, which is quicker for knowing its struct.
 * @param {WorldState} owner
 * @param {number} address
 * @param {typeof c.POINT_RESULT | typeof c.COLLISION_PLANE} struct
 * @param {number} normal Its offset.
 * @returns {SurfacePoint}
 */
export function readSurfacePoint(owner, address, struct, normal) {
  return {
    body: owner.bodies.find(address + struct.bodyId),
    shape: owner.shapes.find(address + struct.shapeId),
    point: readPosition(address + struct.point),
    normal: readVec3(address + normal),
    userMaterialId: readWideId(address + struct.userMaterialId),
    triangleIndex: i32[(address + struct.triangleIndex) >> 2],
    childIndex: i32[(address + struct.childIndex) >> 2],
  };
}
