// Many rays in one call into the engine, from and into typed arrays.
import * as c from '../../dist/engine.js';
import { points } from './bridge/arrays.js';
import { begin, finish, mustBe, refusal } from './bridge/call.js';
import { f32, f64, i32, u8 } from './bridge/memory.js';
import { withTemporaries } from './bridge/temporaries.js';
import { readWideId } from './bridge/values.js';
import { queryFilter } from './query.js';

/** @import { Points } from './bridge/arrays.js' */
/** @import { QueryOptions } from './query.js' */
/** @import { Shape } from './shape.js' */
/** @import { SoftBody } from './soft/soft-body.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * The nearest hit of each ray. A miss has no shape, the fraction Infinity, the indices -1, and zeros elsewhere.
 * @typedef {object} RayHits
 * @property {number} hitCount How many of the rays hit.
 * @property {(Shape | null)[]} shapes What each ray hit, or null.
 * @property {(SoftBody | null)[]} softBodies Where a ray hit one of those, and so no shape.
 * @property {Float32Array} fractions Of each ray's translation.
 * @property {Float64Array} points Three numbers a ray.
 * @property {Float32Array} normals Three numbers a ray.
 * @property {(number | bigint)[]} userMaterialIds Of the surface that each ray hit.
 * @property {Int32Array} triangleIndices Of the triangle that each ray hit, if it was one.
 * @property {Int32Array} childIndices Of the compound's child that each ray hit, if it was one.
 */

const RESULT = c.RAY_RESULT;

/** @type {WeakSet<RayHits>} */
const made = new WeakSet();

/**
 * @param {number} count
 * @returns {RayHits}
 */
function createHits(count) {
  const hits = {
    hitCount: 0,
    shapes: new Array(count).fill(null),
    softBodies: new Array(count).fill(null),
    fractions: new Float32Array(count),
    points: new Float64Array(3 * count),
    normals: new Float32Array(3 * count),
    userMaterialIds: new Array(count).fill(0),
    triangleIndices: new Int32Array(count),
    childIndices: new Int32Array(count),
  };
  made.add(hits);
  return hits;
}

/**
 * @param {WorldState} owner
 * @param {Points} origins
 * @param {Points} translations
 * @param {QueryOptions} [options]
 * @param {RayHits} [reuse]
 */
export function castRays(owner, origins, translations, options, reuse) {
  begin('castRays');
  return withTemporaries((temporaries) => {
    const from = points(temporaries, origins, 'origins', true);
    const { address: along, count } = points(temporaries, translations, 'translations');
    if (from.count !== count) {
      throw refusal(`origins and translations must be as many, got ${from.count} and ${count}`);
    }
    if (reuse !== undefined && !(made.has(reuse) && reuse.fractions.length === count)) {
      throw mustBe('reuse', `what castRays() gave for ${count} rays`, reuse);
    }
    const results = temporaries.block(count * RESULT.sizeof);
    finish(c.cairn_world_cast_rays(owner.id, from.address, along, count, queryFilter(owner, options), results));
    return readHits(owner, results, count, reuse ?? createHits(count));
  });
}

/**
 * @param {WorldState} owner
 * @param {number} results
 * @param {number} count
 * @param {RayHits} hits
 */
function readHits(owner, results, count, hits) {
  hits.hitCount = 0;
  for (let i = 0; i < count; i++) {
    const result = results + i * RESULT.sizeof;
    const isHit = u8[result + RESULT.hit] !== 0;
    if (isHit) hits.hitCount++;
    const isSoft = i32[(result + RESULT.softBodyId + c.SOFT_BODY_ID.world) >> 2] !== 0;
    hits.shapes[i] = isHit && !isSoft ? owner.shapes.find(result + RESULT.shapeId) : null;
    hits.softBodies[i] = isSoft ? owner.softBodies.find(result + RESULT.softBodyId) : null;
    hits.fractions[i] = isHit ? f32[(result + RESULT.fraction) >> 2] : Infinity;
    hits.userMaterialIds[i] = readWideId(result + RESULT.userMaterialId);
    hits.triangleIndices[i] = isHit ? i32[(result + RESULT.triangleIndex) >> 2] : -1;
    hits.childIndices[i] = isHit ? i32[(result + RESULT.childIndex) >> 2] : -1;
    for (let axis = 0; axis < 3; axis++) {
      hits.points[3 * i + axis] = f64[((result + RESULT.point) >> 3) + axis];
      hits.normals[3 * i + axis] = f32[((result + RESULT.normal) >> 2) + axis];
    }
  }
  return hits;
}
