// Many rays in one call, in 2D.
import { begin, mustBe } from '../bridge/call.js';
import { OBJECT, relay, scaleOf } from './facade.js';
import { toCoordinates } from './measures.js';

/** @import { QueryOptions } from '../query.js' */
/** @import { RayHits as SolidHits } from '../ray-batch.js' */
/** @import { Facade } from './facade.js' */
/** @import { Points } from './geometry.js' */
/** @import { Shape } from './shape.js' */

/**
 * The nearest hit of each ray. A miss has no shape, the fraction Infinity, the index -1, and zeros elsewhere.
 * @typedef {object} RayHits
 * @property {number} hitCount How many rays hit.
 * @property {(Shape | null)[]} shapes The one that each ray hit.
 * @property {Float32Array} fractions Of each translation.
 * @property {Float64Array} points Two numbers a ray.
 * @property {Float32Array} normals Two numbers a ray.
 * @property {(number | bigint)[]} userMaterialIds Of each surface.
 * @property {Int32Array} linkIndices Of a chain, or -1.
 */

/** @type {WeakMap<RayHits, SolidHits>} What each result was read from, which is written over with it. */
const sources = new WeakMap();

/**
 * Three numbers a point, in metres.
 * @param {Points} points
 * @param {number} units
 * @param {string} name
 */
function inSpace(points, units, name) {
  const coordinates = toCoordinates(points, name);
  const solid = new Float64Array((3 * coordinates.length) / 2);
  coordinates.forEach((coordinate, i) => (solid[i + (i >> 1)] = coordinate / units));
  return solid;
}

/**
 * @param {SolidHits} solid
 * @returns {RayHits}
 */
function createHits(solid) {
  const count = solid.fractions.length;
  const hits = {
    hitCount: 0,
    shapes: new Array(count).fill(null),
    fractions: solid.fractions,
    points: new Float64Array(2 * count),
    normals: new Float32Array(2 * count),
    userMaterialIds: solid.userMaterialIds,
    linkIndices: solid.triangleIndices,
  };
  sources.set(hits, solid);
  return hits;
}

/**
 * @param {Facade} world
 * @param {Points} origins
 * @param {Points} translations
 * @param {QueryOptions} [options]
 * @param {RayHits} [reuse]
 */
export function castRays(world, origins, translations, options, reuse) {
  begin('castRays');
  const { units } = scaleOf(world);
  const rays = [inSpace(origins, units, 'origins'), inSpace(translations, units, 'translations')];
  if (reuse !== undefined && !sources.has(reuse)) throw mustBe('reuse', 'what castRays() gave', reuse);
  /** @type {SolidHits} */
  const solid = relay(world, 'castRays', {}, [...rays, options, reuse && sources.get(reuse)]);
  const hits = reuse ?? createHits(solid);
  hits.hitCount = solid.hitCount;
  solid.shapes.forEach((shape, i) => {
    hits.shapes[i] = OBJECT.give(shape, units);
    for (let axis = 0; axis < 2; axis++) {
      hits.points[2 * i + axis] = solid.points[3 * i + axis] * units;
      hits.normals[2 * i + axis] = solid.normals[3 * i + axis];
    }
  });
  return hits;
}
