// The triangles that an object shows, as plain arrays.
//
// Vertices are read through Three.js, which undoes interleaving and quantisation, and applies morphs and skins.
import { BackSide, DoubleSide, Matrix4, Triangle, Vector3 } from 'three';
import { refusal } from '../bridge/call.js';
import { describe } from '../bridge/errors.js';

/** @import { InstancedMesh, Mesh, Object3D } from 'three' */

/**
 * Anticlockwise from the side that shows, with no vertex that is not in a triangle.
 * @typedef {{ vertices: number[], indices: number[], doubleSided: boolean }} Triangles
 */
/** @typedef {{ triangles: Triangles[], matrix: Matrix4 }} Part One mesh or instance, and where it is. */

/** m^2. Less is only rounding. */
const LEAST_AREA = 1e-12;

const point = new Vector3();
const triangle = new Triangle();

/** @param {Object3D} object */
export function labelOf(object) {
  return object.name ? describe(object.name) : `an unnamed ${object.type}`;
}

/**
 * In the mesh's own frame, a set for each material.
 * @param {Mesh} mesh
 * @returns {Triangles[]}
 */
export function readTriangles(mesh) {
  const { geometry, material } = mesh;
  const { index, drawRange, attributes } = geometry;
  if ('isBatchedMesh' in mesh) throw refusal(`${labelOf(mesh)} is a BatchedMesh; give its geometries as meshes`);
  // Three.js's wide lines are meshes, of one template that a shader places.
  if (!attributes.position || 'isLineSegmentsGeometry' in geometry) return [];
  if ('isInstancedBufferGeometry' in geometry) {
    throw refusal(`${labelOf(mesh)} has instances that only its shader can place; leave it out with \`include\``);
  }

  const cornerCount = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity }];
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const side = (Array.isArray(material) ? material[materialIndex] : material)?.side;
    const first = Math.max(start, drawRange.start);
    const end = Math.min(start + count, cornerCount);
    if (side === undefined || end - first < 3) return [];
    const triangles = readRange(mesh, first, end - ((end - first) % 3));
    if (side === BackSide) flip(triangles.indices);
    return { ...triangles, doubleSided: side === DoubleSide };
  });
}

/**
 * @param {Mesh} mesh
 * @param {number} first
 * @param {number} end
 */
function readRange(mesh, first, end) {
  const { index, attributes } = mesh.geometry;
  const vertexCount = attributes.position.count;
  const numbers = new Int32Array(vertexCount).fill(-1);
  const vertices = [];
  const indices = [];
  for (let corner = first; corner < end; corner++) {
    const vertex = index ? index.getX(corner) : corner;
    if (!(vertex < vertexCount)) throw refusal(`${labelOf(mesh)} has index ${vertex}, but ${vertexCount} vertices`);
    if (numbers[vertex] < 0) {
      const { x, y, z } = mesh.getVertexPosition(vertex, point);
      if (!Number.isFinite(x + y + z)) throw refusal(`vertex ${vertex} of ${labelOf(mesh)} is not finite`);
      numbers[vertex] = vertices.push(x, y, z) / 3 - 1;
    }
    indices.push(numbers[vertex]);
  }
  return { vertices, indices };
}

/**
 * Whether any of them could be seen.
 * @param {Triangles} triangles
 */
export function hasArea({ vertices, indices }) {
  for (let i = 0; i < indices.length; i += 3) {
    triangle.a.fromArray(vertices, 3 * indices[i]);
    triangle.b.fromArray(vertices, 3 * indices[i + 1]);
    triangle.c.fromArray(vertices, 3 * indices[i + 2]);
    if (triangle.getArea() > LEAST_AREA) return true;
  }
  return false;
}

/**
 * Turns every triangle over.
 * @param {number[]} indices
 */
export function flip(indices) {
  for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]];
  return indices;
}

/**
 * Every mesh and instance at or under an object, in that object's own frame.
 * @param {Object3D} root With its descendants' matrices up to date.
 * @param {(object: Object3D) => unknown} include Asked of each descendant. One that is left out takes its own with it.
 */
export function collectParts(root, include) {
  /** @type {Part[]} */
  const parts = [];
  /** @type {(object: Object3D, matrix: Matrix4) => void} */
  const visit = (object, matrix) => {
    const mesh = /** @type {InstancedMesh} */ (object);
    const triangles = mesh.isMesh ? readTriangles(mesh) : [];
    if (triangles.length > 0) {
      const matrices = mesh.isInstancedMesh ? instancesOf(mesh).map((each) => each.premultiply(matrix)) : [matrix];
      for (const each of matrices) if (each.getMaxScaleOnAxis() !== 0) parts.push({ triangles, matrix: each });
    }
    for (const child of object.children) if (include(child)) visit(child, matrix.clone().multiply(child.matrix));
  };
  visit(root, new Matrix4());
  return parts;
}

/** @param {InstancedMesh} mesh */
export function instancesOf(mesh) {
  return Array.from({ length: mesh.count }, (_, index) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index),
  );
}

/**
 * Joins parts into one list of triangles, which keep their outsides under a mirror.
 * @param {Part[]} parts
 * @param {Matrix4} transform Applied after each part's own.
 * @param {boolean} [doubleSided] To take only those that are, or are not.
 * @returns {Triangles} Double-sided if all of them are.
 */
export function merge(parts, transform, doubleSided) {
  /** @type {Triangles} */
  const merged = { vertices: [], indices: [], doubleSided: true };
  for (const part of parts) {
    const matrix = transform.clone().multiply(part.matrix);
    for (const { vertices, indices, doubleSided: hasBack } of part.triangles) {
      if (hasBack !== (doubleSided ?? hasBack)) continue;
      const first = merged.vertices.length / 3;
      for (let i = 0; i < vertices.length; i += 3) {
        const { x, y, z } = point.fromArray(vertices, i).applyMatrix4(matrix);
        merged.vertices.push(x, y, z);
      }
      for (const index of matrix.determinant() < 0 ? flip([...indices]) : indices) merged.indices.push(first + index);
      merged.doubleSided &&= hasBack;
    }
  }
  return merged;
}
