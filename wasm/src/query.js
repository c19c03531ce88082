// Questions about what is where. They see every change at once, with no step between.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { f32, i32, scratch, u8 } from './bridge/memory.js';
import { nestedWriter, optionTable, writeOptions } from './bridge/options.js';
import { readWideId, writeBits } from './bridge/values.js';
import { position, readPosition, readVec3, vec3 } from './bridge/vectors.js';

/** @import { Body } from './body.js' */
/** @import { Field } from './bridge/options.js' */
/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * A query sees a shape when each one's category is in the other's mask. Both have all 64 bits by default.
 * @typedef {{ categoryBits?: number | bigint, maskBits?: number | bigint }} QueryFilter
 */
/** @typedef {QueryFilter & { filter?: QueryFilter }} QueryOptions The bits stand alone or, as on a shape, in `filter`. */

/**
 * @typedef {object} RayHit
 * @property {Body} body
 * @property {Shape} shape
 * @property {Vec3} point
 * @property {Vec3} normal Of the surface, outward.
 * @property {number} fraction Of the translation, 0 to 1.
 * @property {number | bigint} userMaterialId
 * @property {number} triangleIndex -1 for a convex shape.
 * @property {number} childIndex -1 for a shape with no children.
 */

/** @type {Record<string, Field>} */
const FILTER_FIELDS = {
  categoryBits: [c.QUERY_FILTER.categoryBits, writeBits],
  maskBits: [c.QUERY_FILTER.maskBits, writeBits],
};
const QUERY_OPTIONS = optionTable({ ...FILTER_FIELDS, filter: [0, nestedWriter(optionTable(FILTER_FIELDS))] });

/** @param {QueryOptions} [options] */
function queryFilter(options) {
  const address = scratch(c.QUERY_FILTER.sizeof);
  c.cairn_default_query_filter(address);
  return options === undefined ? address : writeOptions(address, QUERY_OPTIONS, options);
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {RayHit}
 */
function readRayHit(owner, address) {
  return {
    body: owner.bodies.find(address + c.RAY_RESULT.bodyId),
    shape: owner.shapes.find(address + c.RAY_RESULT.shapeId),
    point: readPosition(address + c.RAY_RESULT.point),
    normal: readVec3(address + c.RAY_RESULT.normal),
    fraction: f32[(address + c.RAY_RESULT.fraction) >> 2],
    userMaterialId: readWideId(address + c.RAY_RESULT.userMaterialId),
    triangleIndex: i32[(address + c.RAY_RESULT.triangleIndex) >> 2],
    childIndex: i32[(address + c.RAY_RESULT.childIndex) >> 2],
  };
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 */
export function castRay(owner, origin, translation, options) {
  begin('castRay');
  const result = scratch(c.RAY_RESULT.sizeof);
  const from = position(origin, 'origin');
  const along = vec3(translation, 'translation');
  finish(c.cairn_world_cast_ray_closest(result, owner.id, from, along, queryFilter(options)));
  return u8[result + c.RAY_RESULT.hit] === 0 ? null : readRayHit(owner, result);
}
