// Convex decomposition: hulls that stand in for a concave mesh, and the bodies that are made of them.
import * as c from '../../dist/engine.js';
import { BODY_OPTIONS } from './body/options.js';
import { byteSpan, limitMesh, numbers, points, readBuffer, writeSpan } from './bridge/arrays.js';
import { begin, enter, finish, guarded, mustBe } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { functionPointer, i32, scratch } from './bridge/memory.js';
import { checkOptions, optionTable, requireOptions, writeOptions } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { number, optionalFunction, writeFlag, writeFloat, writeInteger } from './bridge/values.js';
import { resultOf } from './bridge/vectors.js';
import { Hull } from './hull.js';
import { readMassData } from './records.js';
import { SHAPE_FIELDS, supplyDamping, writeShapeDef } from './shape-options.js';

/** @import { BodyOptions } from './body/options.js' */
/** @import { Points } from './bridge/arrays.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * It may be unwelded, open, flat, inside out, or made of parts that overlap.
 * @typedef {object} ConcaveMesh
 * @property {Points} vertices A flat array, or a list of vectors.
 * @property {ArrayLike<number> | null} [indices] Three for each triangle. Without them, every three vertices are one.
 */

/**
 * @typedef {object} DecomposeOptions
 * @property {number} [tolerance] m. How far from the mesh a point of a hull may be, if `maxHulls` allows. By default,
 *   and for 0, a hundredth of the mesh's longest side.
 * @property {number} [maxHulls] 1 to 256; 32.
 * @property {number} [maxVertices] Of each hull, 16 to 128; 128.
 * @property {boolean} [doubleSided] Whether every open surface is a thin sheet, and none a solid with faces missing;
 *   false.
 * @property {((fraction: number) => unknown) | null} [onProgress] Told how much is done, from 0 to 1. If it returns
 *   false, the call throws a `cancelled` error.
 */

/**
 * @typedef {object} ConcaveParts
 * @property {Parameters<typeof writeShapeDef>[2]} [shape] As addShape() takes them, but for the geometry.
 * @property {DecomposeOptions} [decompose] For a mesh.
 */
/** @typedef {Omit<BodyOptions, 'type'> & ConcaveParts} ConcaveBodyOptions */

/** @type {(decomposition: Decomposition) => number} */
let addressOfDecomposition;

/**
 * An array of hulls, the largest first, that knows how well it fits and what it weighs. It cannot be changed.
 * @extends {Array<Hull>}
 */
export class Decomposition extends Array {
  #resource;

  /**
   * Not for users: see decompose().
   * @param {unknown} key
   * @param {number} address Of a decomposition that this takes over.
   * @internal
   */
  constructor(key, address) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    super();
    this.#resource = new Resource(address, c.cairn_destroy_decomposition);
    for (let i = 0; i < c.cairn_decomposition_get_hull_count(address); i++) {
      this.push(new Hull(INTERNAL, c.cairn_retain_hull(c.cairn_decomposition_get_hull(address, i))));
    }
    Object.freeze(this);
  }

  /**
   * So that map() and filter() give plain arrays.
   * @override
   */
  static get [Symbol.species]() {
    return Array;
  }

  /** m. How far from the mesh the farthest point found in a hull is. */
  get error() {
    return finish(c.cairn_decomposition_get_error(this.#begin('error')));
  }

  /** m. The tolerance that applied. An `error` above it means that the hulls ran out. */
  get tolerance() {
    return finish(c.cairn_decomposition_get_tolerance(this.#begin('tolerance')));
  }

  /**
   * Of the mesh filled at a density, with overlaps counted once.
   * @param {number} [density] kg/m^3
   */
  getMassData(density = 1000) {
    const address = this.#begin('getMassData');
    return readMassData(
      resultOf(c.MASS_DATA, c.cairn_decomposition_get_mass_data, address, number(density, 'density')),
    );
  }

  /** Portable bytes, for loadDecomposition(). */
  bake() {
    return new Uint8Array(readBuffer(c.cairn_bake_decomposition, this.#begin('bake'), 1));
  }

  /** Releases it and its hulls now, rather than when they are collected. Shapes keep what they need. */
  dispose() {
    this.#resource.dispose();
    for (const hull of this) hull.dispose();
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOfDecomposition(this);
  }

  static {
    addressOfDecomposition = (decomposition) => addressOf(decomposition.#resource, 'the decomposition');
  }
}

const MESH_FIELDS = optionTable({ vertices: null, indices: null });
const DECOMPOSE_OPTIONS = optionTable({
  tolerance: [c.DECOMPOSITION_DEF.tolerance, writeFloat],
  maxHulls: [c.DECOMPOSITION_DEF.maxHullCount, writeInteger],
  maxVertices: [c.DECOMPOSITION_DEF.maxVertexCount, writeInteger],
  doubleSided: [c.DECOMPOSITION_DEF.doubleSided, writeFlag],
  onProgress: null,
});

/** @type {(Function | null)[]} Of the calls that are running, since one may start another. */
const progressCallbacks = [];
const relayProgress = guarded((fraction, depth) => Number(progressCallbacks[depth]?.(fraction) !== false), 0);

/**
 * Returns the address of a new decomposition.
 * @param {ConcaveMesh} mesh
 * @param {DecomposeOptions} options
 * @param {string} name Of the options.
 */
function runDecomposition(mesh, options, name) {
  const def = scratch(c.DECOMPOSITION_DEF.sizeof);
  c.cairn_init_decomposition_def(def, c.DECOMPOSITION_DEF.sizeof);
  checkOptions(MESH_FIELDS, mesh, 'mesh');
  writeOptions(def, DECOMPOSE_OPTIONS, options, name);
  const { vertices, indices = null } = mesh;
  const onProgress = optionalFunction(options.onProgress ?? null, 'onProgress');
  const relay = onProgress ? functionPointer('ifi', relayProgress) : 0;
  i32[(def + c.DECOMPOSITION_DEF.progress) >> 2] = relay;
  i32[(def + c.DECOMPOSITION_DEF.progressContext) >> 2] = progressCallbacks.length;
  limitMesh(vertices, indices, c.CAIRN_MAX_DECOMPOSITION_TRIANGLES);

  return withTemporaries((temporaries) => {
    const corners = points(temporaries, vertices, 'vertices');
    writeSpan(def + c.DECOMPOSITION_DEF.vertices, def + c.DECOMPOSITION_DEF.vertexCount, corners);
    if (indices !== null) {
      const span = numbers(temporaries, Uint32Array, indices, 'indices');
      writeSpan(def + c.DECOMPOSITION_DEF.indices, def + c.DECOMPOSITION_DEF.indexCount, span);
    }
    progressCallbacks.push(onProgress);
    const address = c.cairn_decompose(def);
    progressCallbacks.pop();
    return finish(address);
  });
}

/**
 * Hulls that cover a mesh, in its frame: few, and within the tolerance, or else as close as `maxHulls` allows.
 * @param {ConcaveMesh} mesh
 * @param {DecomposeOptions} [options]
 */
export function decompose(mesh, options = {}) {
  enter('decompose');
  return new Decomposition(INTERNAL, runDecomposition(mesh, options, 'options'));
}

/**
 * Makes a decomposition again from what its bake() gave. Bytes that are damaged throw a `bad-data` error.
 * @param {Uint8Array} bytes
 */
export function loadDecomposition(bytes) {
  enter('loadDecomposition');
  return withTemporaries((temporaries) => {
    const { address, count } = byteSpan(temporaries, bytes, 'bytes');
    return new Decomposition(INTERNAL, finish(c.cairn_load_decomposition(address, count)));
  });
}

const SHAPE_OPTIONS = optionTable(SHAPE_FIELDS);
const CONCAVE_BODY_OPTIONS = new Map([...BODY_OPTIONS, ['shape', null], ['decompose', null]]);
CONCAVE_BODY_OPTIONS.delete('type');

/**
 * @param {WorldState} owner
 * @param {number} decomposition
 * @param {ConcaveBodyOptions} options
 */
function createDecomposedBody(owner, decomposition, options) {
  const { shape: settings = {} } = options;
  requireOptions(settings, 'shape');
  return withTemporaries((temporaries) => {
    const def = scratch(c.BODY_DEF.sizeof);
    c.cairn_init_body_def(def, c.BODY_DEF.sizeof);
    writeOptions(def, CONCAVE_BODY_OPTIONS, options);
    const { address, material } = writeShapeDef(owner, SHAPE_OPTIONS, settings, temporaries);
    const bodyId = scratch(c.BODY_ID.sizeof);
    finish(c.cairn_create_decomposed_body(bodyId, owner.id, def, address, decomposition));
    const body = owner.bodies.add(bodyId);
    body.userData = options.userData;
    body.getShapes()[0].userData = settings.userData;
    if (material) supplyDamping(body, material);
    return body;
  });
}

/**
 * @param {WorldState} owner
 * @param {ConcaveMesh | Decomposition} source
 * @param {ConcaveBodyOptions} options
 */
export function createConcaveBody(owner, source, options) {
  begin('createConcaveBody');
  requireOptions(options, 'options');
  const { decompose: settings } = options;
  const create = (/** @type {number} */ address) =>
    owner.layers.attempt(() => createDecomposedBody(owner, address, options));
  if (source instanceof Decomposition) {
    if (settings !== undefined) throw mustBe('decompose', 'left out for what is already decomposed', settings);
    return create(addressOfDecomposition(source));
  }
  const address = runDecomposition(source, settings ?? {}, 'decompose');
  try {
    return create(address);
  } finally {
    c.cairn_destroy_decomposition(address);
  }
}
