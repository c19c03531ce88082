// The engine's geometry for some triangles: a primitive that encloses them, their hull, themselves, or many hulls.
import { Box3, Vector3 } from 'three';
import { CairnError } from '../bridge/errors.js';
import { createCompound } from '../compound.js';
import { decompose } from '../decomposition.js';
import { createHull } from '../hull.js';
import { createMesh } from '../mesh.js';
import { hasArea, merge } from './triangles.js';

/** @import { Matrix4, Quaternion } from 'three' */
/** @import { DecomposeOptions, Decomposition } from '../decomposition.js' */
/** @import { GeometryOptions } from '../geometry.js' */
/** @import { Part } from './triangles.js' */

/** @typedef {'box' | 'sphere' | 'capsule' | 'hull' | 'mesh' | 'decomposition'} ColliderType */
/**
 * @typedef {object} Collider
 * @property {GeometryOptions} geometry
 * @property {Decomposition} [hulls] That the geometry is a compound of.
 * @property {boolean} [isThickened] Whether it stands for something flat.
 */
/** @typedef {(parts: Part[], stretch: Matrix4, options?: DecomposeOptions) => Collider[]} Fit */

/** m, of a box round something flat. */
export const LEAST_HALF_EXTENT = 0.001;

const point = new Vector3();

/** @param {number[]} vertices */
function boundsOf(vertices) {
  const box = new Box3().setFromArray(vertices);
  return { center: box.getCenter(new Vector3()), halfExtents: box.getSize(new Vector3()).multiplyScalar(0.5) };
}

/**
 * @param {number[]} vertices
 * @param {Vector3} center
 * @param {(offset: Vector3) => number} measure
 */
function greatest(vertices, center, measure) {
  let most = -Infinity;
  for (let i = 0; i < vertices.length; i += 3) most = Math.max(most, measure(point.fromArray(vertices, i).sub(center)));
  return most;
}

/**
 * @param {number[]} vertices
 * @returns {Collider}
 */
function fitBox(vertices) {
  const { center, halfExtents } = boundsOf(vertices);
  return {
    geometry: { type: 'box', position: center, halfExtents: halfExtents.clampScalar(LEAST_HALF_EXTENT, Infinity) },
  };
}

/**
 * @param {number[]} vertices
 * @returns {Collider}
 */
function fitSphere(vertices) {
  const { center } = boundsOf(vertices);
  return {
    geometry: { type: 'sphere', position: center, radius: greatest(vertices, center, (offset) => offset.length()) },
  };
}

/**
 * The thinnest along the longest side of the bounds, and then the shortest.
 * @param {number[]} vertices
 * @returns {Collider}
 */
function fitCapsule(vertices) {
  const { center, halfExtents } = boundsOf(vertices);
  const { x, y, z } = halfExtents;
  const axis = new Vector3().setComponent(y >= x && y >= z ? 1 : x >= z ? 0 : 2, 1);
  const acrossSquared = (/** @type {Vector3} */ offset) => offset.lengthSq() - offset.dot(axis) * offset.dot(axis);
  const radiusSquared = greatest(vertices, center, acrossSquared);
  const [below, above] = [-1, 1].map((sign) =>
    greatest(vertices, center, (offset) => sign * offset.dot(axis) - Math.sqrt(radiusSquared - acrossSquared(offset))),
  );
  const radius = Math.sqrt(radiusSquared);
  const center1 = center.clone().addScaledVector(axis, -below);
  const center2 = center.clone().addScaledVector(axis, above);
  if (above + below < LEAST_HALF_EXTENT)
    return { geometry: { type: 'sphere', position: center1.lerp(center2, 0.5), radius } };
  return { geometry: { type: 'capsule', center1, center2, radius } };
}

/** @type {Fit} */
function fitHull(parts, stretch) {
  const { vertices, indices } = merge(parts, stretch);
  try {
    return [{ geometry: { type: 'hull', hull: createHull(vertices) } }];
  } catch (error) {
    if (!(error instanceof CairnError) || error.code !== 'invalid-argument') throw error;
    // Flat points have no hull, but a decomposition gives a sheet some thickness.
    const [hull] = decompose({ vertices, indices }, { maxHulls: 1 });
    return [{ geometry: { type: 'hull', hull }, isThickened: true }];
  }
}

/** @type {Fit} */
function fitMeshes(parts, stretch) {
  const seen = [false, true].map((doubleSided) => merge(parts, stretch, doubleSided)).filter(hasArea);
  return seen.map((triangles) => ({ geometry: { type: 'mesh', mesh: createMesh(triangles) } }));
}

/** @type {Fit} */
function fitHulls(parts, stretch, options) {
  const { vertices, indices, doubleSided } = merge(parts, stretch);
  const hulls = decompose({ vertices, indices }, { doubleSided, ...options });
  const compound = createCompound(hulls.map((hull) => ({ type: 'hull', hull })));
  return [{ geometry: { type: 'compound', compound }, hulls }];
}

/** @type {Record<ColliderType, Fit>} */
export const FITS = {
  box: (parts, stretch) => [fitBox(merge(parts, stretch).vertices)],
  sphere: (parts, stretch) => [fitSphere(merge(parts, stretch).vertices)],
  capsule: (parts, stretch) => [fitCapsule(merge(parts, stretch).vertices)],
  hull: fitHull,
  mesh: fitMeshes,
  decomposition: fitHulls,
};

/**
 * The same geometry, turned and then moved.
 * @param {GeometryOptions} geometry Whose own position and rotation, if it has them, are Three.js's.
 * @param {{ position: Vector3, rotation: Quaternion }} frame
 * @returns {GeometryOptions}
 */
export function moved(geometry, { position, rotation }) {
  const own = /** @type {{ position?: Vector3, rotation?: Quaternion }} */ (geometry);
  return {
    ...geometry,
    position: own.position?.clone().applyQuaternion(rotation).add(position) ?? position,
    rotation: own.rotation?.clone().premultiply(rotation) ?? rotation,
  };
}
