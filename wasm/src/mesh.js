// Triangle meshes: immutable geometry that any number of shapes and worlds can share.
import * as c from '../../dist/engine.js';
import { limitList, limitMesh, numbers, points, readBuffer, writeSpan } from './bridge/arrays.js';
import { begin, enter, finish } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { hexDigits, integer, number, writeFlag, writeFloat } from './bridge/values.js';
import { readVec3, resultOf, vec3 } from './bridge/vectors.js';

/** @import { Points } from './bridge/arrays.js' */
/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */

/**
 * Triangles are anticlockwise from their front. Contacts and queries name each by its place here.
 * @typedef {object} MeshOptions
 * @property {Points} vertices A flat array, or a list of vectors.
 * @property {ArrayLike<number> | null} [indices] Three for each triangle. Without them, every three vertices are one.
 * @property {ArrayLike<number> | null} [materialIndices] One for each triangle, into its shape's `materials`; all 0.
 * @property {boolean} [doubleSided] Whether the backs of the triangles collide too; false.
 * @property {boolean} [weldVertices] So that triangles know their neighbours, and bodies slide over the seams; true.
 * @property {number} [weldTolerance] m, within which a vertex moves onto an earlier one; 0.0001.
 */

/** A triangle mesh. Shapes keep what they need of it, so it may be dropped or disposed of at any time. */
export class Mesh extends Resource {
  /**
   * Not for users: see createMesh().
   * @param {unknown} key
   * @param {number} address Of a mesh whose reference this takes over.
   * @internal
   */
  constructor(key, address) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    super(address, c.cairn_destroy_mesh);
  }

  /** How many triangles were left out because they had no area after welding. */
  get droppedTriangleCount() {
    return finish(c.cairn_mesh_get_dropped_triangle_count(this.#begin('droppedTriangleCount')));
  }

  /** After welding. */
  getVertexCount() {
    return finish(c.cairn_mesh_get_vertex_count(this.#begin('getVertexCount')));
  }

  /** Those that were kept. */
  getTriangleCount() {
    return finish(c.cairn_mesh_get_triangle_count(this.#begin('getTriangleCount')));
  }

  /** Whether the backs of its triangles collide too. */
  isDoubleSided() {
    return finish(c.cairn_mesh_is_double_sided(this.#begin('isDoubleSided'))) !== 0;
  }

  /** Every vertex, three numbers each. */
  getVertices() {
    return readMeshVertices(this.#begin('getVertices'));
  }

  /** Three for each triangle that was kept. */
  getIndices() {
    return readMeshIndices(this.#begin('getIndices'));
  }

  /** One for each triangle that was kept. */
  getMaterialIndices() {
    return new Uint8Array(readBuffer(c.cairn_mesh_get_material_indices, this.#begin('getMaterialIndices'), 1));
  }

  /**
   * The corners of the triangle that a contact or a query names.
   * @param {number} index
   */
  getTriangle(index) {
    return readTriangle(c.cairn_mesh_get_triangle, this.#begin('getTriangle'), index);
  }

  /** 16 hex digits, equal for equal meshes on every target. */
  getHash() {
    return hexDigits(finish(c.cairn_mesh_get_hash(this.#begin('getHash'))));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the mesh');
  }
}

/** @param {number} mesh */
export function readMeshVertices(mesh) {
  return new Float32Array(readBuffer(c.cairn_mesh_get_vertices, mesh, c.VEC3.sizeof));
}

/** @param {number} mesh */
export function readMeshIndices(mesh) {
  return new Uint32Array(readBuffer(c.cairn_mesh_get_indices, mesh, Uint32Array.BYTES_PER_ELEMENT));
}

/**
 * @param {(result: number, surface: number, index: number) => void} getTriangle
 * @param {number} surface A mesh or a height field.
 * @param {number} index
 * @returns {Vec3[]}
 */
export function readTriangle(getTriangle, surface, index) {
  const vertices = resultOf(c.TRIANGLE, getTriangle, surface, integer(index, 'index')) + c.TRIANGLE.vertices;
  return [0, 1, 2].map((corner) => readVec3(vertices + corner * c.VEC3.sizeof));
}

const MESH_OPTIONS = optionTable({
  vertices: null,
  indices: null,
  materialIndices: null,
  doubleSided: [c.MESH_DEF.doubleSided, writeFlag],
  weldVertices: [c.MESH_DEF.weldVertices, writeFlag],
  weldTolerance: [c.MESH_DEF.weldTolerance, writeFloat],
});

/**
 * Welds the vertices, and drops and counts the triangles that are left with no area.
 * @param {MeshOptions} options
 */
export function createMesh(options) {
  enter('createMesh');
  const def = scratch(c.MESH_DEF.sizeof);
  c.cairn_init_mesh_def(def, c.MESH_DEF.sizeof);
  writeOptions(def, MESH_OPTIONS, options);
  const { vertices, indices = null, materialIndices = null } = options;
  limitMesh(vertices, indices, c.CAIRN_MAX_MESH_TRIANGLES);
  limitList(materialIndices, c.CAIRN_MAX_MESH_TRIANGLES, 'materialIndices');

  return withTemporaries((temporaries) => {
    writeSpan(def + c.MESH_DEF.vertices, def + c.MESH_DEF.vertexCount, points(temporaries, vertices, 'vertices'));
    if (indices !== null) {
      const span = numbers(temporaries, Uint32Array, indices, 'indices');
      writeSpan(def + c.MESH_DEF.indices, def + c.MESH_DEF.indexCount, span);
    }
    if (materialIndices !== null) {
      const span = numbers(temporaries, Uint8Array, materialIndices, 'materialIndices');
      writeSpan(def + c.MESH_DEF.materialIndices, def + c.MESH_DEF.materialIndexCount, span);
    }
    return new Mesh(INTERNAL, finish(c.cairn_create_mesh(def)));
  });
}

/**
 * A flat grid of square cells about the origin, facing +Y.
 * @param {number} cellsX
 * @param {number} cellsZ
 * @param {number} cellSize
 * @param {number} [materialCount] Cell (x, z) has the material index (x + z) modulo this.
 */
export function createGridMesh(cellsX, cellsZ, cellSize, materialCount = 1) {
  enter('createGridMesh');
  const mesh = c.cairn_create_grid_mesh(
    integer(cellsX, 'cellsX'),
    integer(cellsZ, 'cellsZ'),
    number(cellSize, 'cellSize'),
    integer(materialCount, 'materialCount'),
  );
  return new Mesh(INTERNAL, finish(mesh));
}

/**
 * The same grid with the height amplitude sin(2 pi frequencyX x) sin(2 pi frequencyZ z).
 * @param {number} cellsX
 * @param {number} cellsZ
 * @param {number} cellSize
 * @param {number} amplitude
 * @param {number} frequencyX Cycles per metre.
 * @param {number} frequencyZ
 */
export function createWaveMesh(cellsX, cellsZ, cellSize, amplitude, frequencyX, frequencyZ) {
  enter('createWaveMesh');
  const mesh = c.cairn_create_wave_mesh(
    integer(cellsX, 'cellsX'),
    integer(cellsZ, 'cellsZ'),
    number(cellSize, 'cellSize'),
    number(amplitude, 'amplitude'),
    number(frequencyX, 'frequencyX'),
    number(frequencyZ, 'frequencyZ'),
  );
  return new Mesh(INTERNAL, finish(mesh));
}

/**
 * The twelve triangles of a box, facing outward.
 * @param {Vec3Like} center
 * @param {Vec3Like} halfExtents
 */
export function createBoxMesh(center, halfExtents) {
  enter('createBoxMesh');
  return new Mesh(INTERNAL, finish(c.cairn_create_box_mesh(vec3(center, 'center'), vec3(halfExtents, 'halfExtents'))));
}
