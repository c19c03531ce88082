// The queries that take geometry: overlaps and casts, against a world or one body.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { scratch } from './bridge/memory.js';
import { vec3 } from './bridge/vectors.js';
import { COMPOUND_KIND } from './compound.js';
import { withGeometry } from './geometry.js';
import { handle, ownerOf } from './handle.js';
import { HULL_KIND, PROXY_KIND } from './kinds/assets.js';
import { kindTable } from './kinds/kind.js';
import { CONVEX_KINDS } from './kinds/primitives.js';
import { IGNORED_SETTINGS, pose, queryFilter, readAnswers, readNearestHit, readRayHit, readShapes } from './query.js';

/** @import { Vec3Like } from './bridge/vectors.js' */
/** @import { CompoundOptions } from './compound.js' */
/** @import { Handle } from './handle.js' */
/** @import { HullOptions, ProxyOptions } from './kinds/assets.js' */
/** @import { Placement } from './kinds/placement.js' */
/** @import { ConvexOptions } from './kinds/primitives.js' */
/** @import { Pose, QueryOptions } from './query.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {(ConvexOptions | HullOptions | CompoundOptions | ProxyOptions) & Placement} QueryGeometry */

const QUERY_KINDS = { ...CONVEX_KINDS, hull: HULL_KIND, compound: COMPOUND_KIND, proxy: PROXY_KIND };
const QUERY_TABLE = kindTable(QUERY_KINDS, IGNORED_SETTINGS);

/** @typedef {[geometry: QueryGeometry, at: Pose, options?: QueryOptions]} Overlap */

/**
 * Lends `use` the arguments that every overlap has.
 * @template T
 * @param {WorldState} owner
 * @param {Overlap} overlap
 * @param {(geometry: number, transform: number, filter: number) => T} use
 */
export function withOverlap(owner, [geometry, at, options], use) {
  return withGeometry(QUERY_TABLE, geometry, (address) => use(address, pose(at, 'pose'), queryFilter(owner, options)));
}

/**
 * @param {WorldState} owner
 * @param {Overlap} overlap
 */
export function overlapShape(owner, ...overlap) {
  begin('overlapShape');
  return withOverlap(owner, overlap, (...question) =>
    readShapes(owner, (...list) => c.cairn_world_overlap_shape_all(owner.id, ...question, ...list)),
  );
}

/**
 * Lends `use` the arguments that every cast has.
 * @template T
 * @param {WorldState} owner
 * @param {Cast} cast
 * @param {(geometry: number, transform: number, translation: number, filter: number) => T} use
 */
export function withCast(owner, [geometry, from, translation, options], use) {
  return withGeometry(QUERY_TABLE, geometry, (address) =>
    use(address, pose(from, 'pose'), vec3(translation, 'translation'), queryFilter(owner, options)),
  );
}

/** @typedef {[geometry: QueryGeometry, from: Pose, translation: Vec3Like, options?: QueryOptions]} Cast */

/**
 * @param {WorldState} owner
 * @param {Cast} cast
 */
export function castShape(owner, ...cast) {
  begin('castShape');
  return withCast(owner, cast, (...question) => {
    const result = scratch(c.RAY_RESULT.sizeof);
    finish(c.cairn_world_cast_shape_closest(result, owner.id, ...question));
    return readNearestHit(owner, result);
  });
}

/**
 * @param {WorldState} owner
 * @param {Cast} cast
 */
export function castShapeAll(owner, ...cast) {
  begin('castShapeAll');
  return withCast(owner, cast, (...question) =>
    readAnswers(owner, c.RAY_RESULT, readRayHit, (...list) =>
      c.cairn_world_cast_shape_all(owner.id, ...question, ...list),
    ),
  );
}

/**
 * @param {Handle} body
 * @param {Pose} bodyPose
 * @param {Cast} cast
 */
export function castShapeAtBody(body, bodyPose, ...cast) {
  const bodyId = handle(body, 'castShape');
  return withCast(ownerOf(body), cast, (...question) => {
    const result = scratch(c.RAY_RESULT.sizeof);
    finish(c.cairn_body_cast_shape(result, bodyId, pose(bodyPose, 'bodyPose'), ...question));
    return readNearestHit(ownerOf(body), result);
  });
}

/**
 * @param {Handle} body
 * @param {Pose} bodyPose
 * @param {Overlap} overlap
 */
export function overlapShapeWithBody(body, bodyPose, ...overlap) {
  const bodyId = handle(body, 'overlapShape');
  return withOverlap(
    ownerOf(body),
    overlap,
    (...question) => finish(c.cairn_body_overlap_shape(bodyId, pose(bodyPose, 'bodyPose'), ...question)) !== 0,
  );
}
