// Height fields: immutable terrain that any number of shapes and worlds can share.
import * as c from '../../dist/engine.js';
import { limitList, numbers, readBuffer, writeSpan } from './bridge/arrays.js';
import { begin, enter, finish } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { hexDigits, writeFloat, writeInteger } from './bridge/values.js';
import { readVec3, resultOf, writeVec3 } from './bridge/vectors.js';
import { readTriangle } from './mesh.js';

/** @import { Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */

/**
 * Sample (x, z) is at (x scale.x, height scale.y, z scale.z), so the origin is at a corner.
 * @typedef {object} HeightFieldOptions
 * @property {ArrayLike<number>} heights Sample (x, z) is at z countX + x.
 * @property {number} countX Samples along X, at least 2.
 * @property {number} countZ Likewise along Z.
 * @property {Vec3Like} [scale] A cell's size along X, the multiplier of heights, and a cell's size along Z; all 1.
 * @property {ArrayLike<number> | null} [materialIndices] One for each cell, into its shape's `materials`, or
 *   HOLE_MATERIAL; all 0.
 * @property {number} [minHeight] With `maxHeight`, the range that heights are rounded within, to 16 bits. Fields with
 *   one range meet exactly. By default, the range of the heights.
 * @property {number} [maxHeight] The top of that range.
 */

/** The material index of a cell that is not there. */
export const HOLE_MATERIAL = c.CAIRN_HOLE_MATERIAL;

/** A grid of heights. Shapes keep what they need of it, so it may be dropped or disposed of at any time. */
export class HeightField extends Resource {
  /**
   * Not for users: see createHeightField().
   * @param {unknown} key
   * @param {number} address Of a height field whose reference this takes over.
   * @internal
   */
  constructor(key, address) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    super(address, c.cairn_destroy_height_field);
  }

  /** The number of samples along X. */
  getCountX() {
    return finish(c.cairn_height_field_get_count_x(this.#begin('getCountX')));
  }

  /** The number of samples along Z. */
  getCountZ() {
    return finish(c.cairn_height_field_get_count_z(this.#begin('getCountZ')));
  }

  /**
   * A cell's size along X, the multiplier of heights, and a cell's size along Z.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getScale(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_height_field_get_scale, this.#begin('getScale')), out);
  }

  /** As they are kept: rounded, and not yet scaled. */
  getHeights() {
    return readHeights(this.#begin('getHeights'));
  }

  /** One for each cell. */
  getMaterialIndices() {
    return readCellMaterials(this.#begin('getMaterialIndices'));
  }

  /**
   * The corners of the triangle that a contact or a query names, scaled.
   * @param {number} index
   */
  getTriangle(index) {
    return readTriangle(c.cairn_height_field_get_triangle, this.#begin('getTriangle'), index);
  }

  /** 16 hex digits, equal for equal fields on every target. */
  getHash() {
    return hexDigits(finish(c.cairn_height_field_get_hash(this.#begin('getHash'))));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the height field');
  }
}

/** @param {number} field */
function readHeights(field) {
  return new Float32Array(readBuffer(c.cairn_height_field_get_heights, field, Float32Array.BYTES_PER_ELEMENT));
}

/** @param {number} field */
function readCellMaterials(field) {
  return new Uint8Array(readBuffer(c.cairn_height_field_get_material_indices, field, 1));
}

/**
 * The field as a mesh, without its holes.
 * @param {number} field
 */
export function triangulate(field) {
  const countX = c.cairn_height_field_get_count_x(field);
  const scale = readVec3(resultOf(c.VEC3, c.cairn_height_field_get_scale, field));
  const heights = readHeights(field);
  const vertices = new Float32Array(3 * heights.length);
  heights.forEach((height, sample) => {
    vertices[3 * sample] = (sample % countX) * scale.x;
    vertices[3 * sample + 1] = height * scale.y;
    vertices[3 * sample + 2] = Math.floor(sample / countX) * scale.z;
  });

  const materials = readCellMaterials(field);
  const indices = new Uint32Array(6 * materials.length);
  let length = 0;
  materials.forEach((material, cell) => {
    if (material === HOLE_MATERIAL) return;
    const near = cell + Math.floor(cell / (countX - 1));
    const far = near + countX;
    indices.set([near, far, near + 1, near + 1, far, far + 1], length);
    length += 6;
  });
  return { vertices, indices: indices.slice(0, length) };
}

const HEIGHT_FIELD_OPTIONS = optionTable({
  heights: null,
  countX: null,
  countZ: null,
  scale: [c.HEIGHT_FIELD_DEF.scale, writeVec3],
  materialIndices: null,
  minHeight: [c.HEIGHT_FIELD_DEF.minHeight, writeFloat],
  maxHeight: [c.HEIGHT_FIELD_DEF.maxHeight, writeFloat],
});

/**
 * Makes terrain from a grid of heights, for any number of shapes to share.
 * @param {HeightFieldOptions} options
 */
export function createHeightField(options) {
  enter('createHeightField');
  const def = scratch(c.HEIGHT_FIELD_DEF.sizeof);
  c.cairn_init_height_field_def(def, c.HEIGHT_FIELD_DEF.sizeof);
  writeOptions(def, HEIGHT_FIELD_OPTIONS, options);
  const { heights, countX, countZ, materialIndices = null } = options;
  writeInteger(def + c.HEIGHT_FIELD_DEF.countX, countX, 'countX');
  writeInteger(def + c.HEIGHT_FIELD_DEF.countZ, countZ, 'countZ');
  limitList(heights, c.CAIRN_MAX_HEIGHT_FIELD_SAMPLES, 'heights', 'samples');
  limitList(materialIndices, c.CAIRN_MAX_HEIGHT_FIELD_SAMPLES, 'materialIndices');

  return withTemporaries((temporaries) => {
    const samples = numbers(temporaries, Float32Array, heights, 'heights');
    writeSpan(def + c.HEIGHT_FIELD_DEF.heights, def + c.HEIGHT_FIELD_DEF.heightCount, samples);
    if (materialIndices !== null) {
      const cells = numbers(temporaries, Uint8Array, materialIndices, 'materialIndices');
      writeSpan(def + c.HEIGHT_FIELD_DEF.materialIndices, def + c.HEIGHT_FIELD_DEF.materialIndexCount, cells);
    }
    return new HeightField(INTERNAL, finish(c.cairn_create_height_field(def)));
  });
}
