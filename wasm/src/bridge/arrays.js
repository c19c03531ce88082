// Long lists of numbers on their way in and out. Each is copied, so the engine keeps nothing of the user's.
import * as c from '../../../dist/engine.js';
import { finish, mustBe, partOf, refusal, withBlock } from './call.js';
import { copyBytes, i32, u8 } from './memory.js';
import { isList, writePosition, writeVec3 } from './vectors.js';

/** @import { Temporaries } from './temporaries.js' */
/** @import { Vec3Like } from './vectors.js' */

/** @typedef {ArrayLike<number> | readonly Vec3Like[]} Points Three numbers a point, or a list of vectors. */
/** @typedef {{ address: number, count: number }} Span */
/** @typedef {typeof Float32Array | typeof Float64Array | typeof Uint32Array | typeof Uint8Array} ArrayType */

/**
 * Refuses input that is past a limit, before any of it is read or copied.
 * @param {number} count
 * @param {number} limit
 * @param {string} name
 * @param {string} items
 */
export function requireAtMost(count, limit, name, items) {
  if (count > limit) throw refusal(`${name} must have at most ${limit} ${items}, got ${count}`, 'limit-exceeded');
}

/**
 * The same for a list, whose type is left for its reader to check.
 * @param {unknown} values
 * @param {number} limit
 * @param {string} name
 * @param {string} [items]
 */
export function limitList(values, limit, name, items = 'items') {
  if (isList(values)) requireAtMost(values.length, limit, name, items);
}

/**
 * @param {unknown} values Points.
 * @param {number} limit
 * @param {string} name
 */
export function limitPoints(values, limit, name) {
  if (!isList(values)) return;
  requireAtMost(typeof values[0] === 'object' ? values.length : Math.floor(values.length / 3), limit, name, 'points');
}

/**
 * @param {unknown} vertices Points.
 * @param {unknown} indices If null, every three vertices are a triangle.
 * @param {number} triangleLimit
 * @param {number} [vertexLimit]
 */
export function limitMesh(vertices, indices, triangleLimit, vertexLimit = c.CAIRN_MAX_MESH_VERTICES) {
  if (isList(indices)) requireAtMost(Math.floor(indices.length / 3), triangleLimit, 'indices', 'triangles');
  limitPoints(vertices, isList(indices) ? vertexLimit : Math.min(vertexLimit, 3 * triangleLimit), 'vertices');
}

/**
 * Refuses all but an array, and one so long that even walking it would stall: no call takes more of anything.
 * @param {unknown} value
 * @param {string} name
 * @param {string} [allowed]
 * @returns {asserts value is any[]}
 */
export function requireArray(value, name, allowed = 'an array') {
  if (!Array.isArray(value)) throw mustBe(name, allowed, value);
  requireAtMost(value.length, c.CAIRN_MAX_OBJECTS, name, 'items');
}

/**
 * @param {Temporaries} temporaries
 * @param {unknown} value
 * @param {string} name
 * @returns {Span}
 */
export function byteSpan(temporaries, value, name) {
  if (!(value instanceof Uint8Array)) throw mustBe(name, 'a Uint8Array', value);
  requireAtMost(value.length, c.CAIRN_MAX_FILE_SIZE, 'a file', 'bytes');
  return numbers(temporaries, Uint8Array, value, name);
}

/**
 * @param {Temporaries} temporaries
 * @param {ArrayType} Type
 * @param {unknown} values
 * @param {string} name
 * @returns {Span}
 */
export function numbers(temporaries, Type, values, name) {
  if (!isList(values)) throw mustBe(name, 'an array of numbers', values);
  if (!(values instanceof Type)) requireItemsFit(Type, values, name);
  const count = values.length;
  const address = temporaries.block(count * Type.BYTES_PER_ELEMENT);
  // An array whose buffer was transferred has no items, and set() throws at it.
  if (count > 0) new Type(/** @type {ArrayBuffer} */ (u8.buffer), address, count).set(values);
  return { address, count };
}

/**
 * Refuses an item that a typed array would coerce or wrap.
 * @param {ArrayType} Type
 * @param {ArrayLike<any>} values
 * @param {string} name
 */
function requireItemsFit(Type, values, name) {
  const isWhole = Type === Uint32Array || Type === Uint8Array;
  const largest = 256 ** Type.BYTES_PER_ELEMENT - 1;
  for (let i = 0; i < values.length; i++) {
    const item = partOf(values, i, name);
    if (typeof item !== 'number') throw mustBe(`${name}[${i}]`, 'a number', item);
    if (isWhole && !(Number.isInteger(item) && item >= 0 && item <= largest)) {
      throw mustBe(`${name}[${i}]`, `an integer from 0 to ${largest}`, item);
    }
  }
}

/**
 * @param {Temporaries} temporaries
 * @param {unknown} values Points.
 * @param {string} name
 * @param {boolean} [areInWorld] Whether they are kept as doubles.
 * @returns {Span}
 */
export function points(temporaries, values, name, areInWorld = false) {
  if (!isList(values)) throw mustBe(name, 'a flat array or a list of vectors', values);
  if (typeof values[0] !== 'object') {
    if (values.length % 3 !== 0) throw mustBe(name, 'three numbers for each point', values);
    const { address, count } = numbers(temporaries, areInWorld ? Float64Array : Float32Array, values, name);
    return { address, count: count / 3 };
  }
  const { sizeof } = areInWorld ? c.POSITION : c.VEC3;
  const write = areInWorld ? writePosition : writeVec3;
  const count = values.length;
  const address = temporaries.block(count * sizeof);
  for (let i = 0; i < count; i++) write(address + i * sizeof, partOf(values, i, name), `${name}[${i}]`);
  return { address, count };
}

/**
 * Reads all of a list from a C function that writes up to a capacity and returns the whole count.
 * @param {(asset: number, address: number, capacity: number) => number} fill
 * @param {number} asset
 * @param {number} itemSize
 * @returns {ArrayBuffer}
 */
export function readBuffer(fill, asset, itemSize) {
  const count = finish(fill(asset, 0, 0));
  return withBlock(count * itemSize, (address) => {
    finish(fill(asset, address, count));
    return copyBytes(address, count * itemSize).buffer;
  });
}

/**
 * Points a struct at a list.
 * @param {number} pointerField
 * @param {number} countField
 * @param {Span} span
 */
export function writeSpan(pointerField, countField, { address, count }) {
  i32[pointerField >> 2] = address;
  i32[countField >> 2] = count;
}
