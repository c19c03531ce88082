// Vectors, rotations, transforms and matrices on their way in and out.
//
// Components go straight between the user's object and memory within one function. Passed from one function to
// another they would be boxed, and a getter with `out` must make no garbage.
import * as c from '../../../dist/engine.js';
import { callInProgress, finish, mustBe, partOf, refusal, resumeAfterGetter } from './call.js';
import { f32, f64, scratch, scratchMark } from './memory.js';
import { writeFloat } from './values.js';

/**
 * A point or a direction.
 * @typedef {{ x: number, y: number, z: number }} Vec3
 */
/**
 * A rotation, as a unit quaternion.
 * @typedef {{ x: number, y: number, z: number, w: number }} Quat
 */
/**
 * A position and a rotation.
 * @typedef {{ position: Vec3, rotation: Quat }} Transform
 */
/**
 * An axis-aligned box, by opposite corners.
 * @typedef {{ lower: Vec3, upper: Vec3 }} Aabb
 */
/** @typedef {number[] | Float32Array | Float64Array} Numbers */
/** @typedef {Readonly<Vec3> | ArrayLike<number>} Vec3Like */
/** @typedef {Readonly<Quat> | ArrayLike<number>} QuatLike */
/**
 * A position and a rotation, each in any form.
 * @typedef {{ position: Vec3Like, rotation: QuatLike }} TransformLike
 */
/**
 * An axis-aligned box, by opposite corners in any form.
 * @typedef {{ lower: Vec3Like, upper: Vec3Like }} AabbLike
 */
/** @typedef {Vec3 | Numbers} Vec3Out */
/** @typedef {Quat | Numbers} QuatOut */
/**
 * A transform to be filled in.
 * @typedef {{ position: Vec3Out, rotation: QuatOut }} TransformOut
 */
/**
 * A box to be filled in.
 * @typedef {{ lower: Vec3Out, upper: Vec3Out }} AabbOut
 */

const MATRIX_LENGTH = 9;

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>}
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/**
 * Refuses a list that cannot take `length` fractional numbers.
 * @param {unknown} out
 * @param {number} length
 * @returns {asserts out is Numbers}
 */
export function requireRoom(out, length) {
  if (Array.isArray(out)) return requireWritable(out);
  if ((out instanceof Float32Array || out instanceof Float64Array) && out.length >= length) return;
  throw mustBe('out', `an array, or a Float32Array or Float64Array of at least ${length} numbers`, out);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string} allowed
 */
function requireObject(value, name, allowed) {
  if (typeof value !== 'object' || value === null) throw mustBe(name, allowed, value);
}

/** @param {unknown} out */
export function requireWritable(out) {
  if (!Object.isExtensible(out) && Object.isFrozen(out)) throw refusal('out must not be frozen');
}

/**
 * Finds what is wrong with a value that is not a vector of `length` components.
 * @param {any} value
 * @param {number} length
 * @param {string} name
 */
function vectorRefusal(value, length, name) {
  const axes = [...'xyzw'].slice(0, length);
  const listed = isList(value);
  if (length === 4 && value?.isEuler) return mustBe(name, "a quaternion, such as an object's `quaternion`", value);
  if (listed ? value.length === length : value?.x !== undefined) {
    const components = axes.map((axis, index) => value[listed ? index : axis]);
    const bad = components.findIndex((component) => typeof component !== 'number');
    if (bad >= 0) return mustBe(listed ? `${name}[${bad}]` : `${name}.${axes[bad]}`, 'a number', components[bad]);
  }
  return mustBe(name, `${length} numbers, as an array or { ${axes.join(', ')} }`, value);
}

/**
 * Returns `address`. `whole` names what the value is a part of, and is joined to its own name only for a refusal.
 * @typedef {(address: number, value: any, name: string, whole?: string) => number} StructWriter
 */

/**
 * @param {3 | 4} length
 * @param {boolean} isDouble
 * @returns {StructWriter}
 */
function vectorWriter(length, isDouble) {
  return (address, value, name, whole) => {
    const listed = isList(value);
    if (listed ? value.length !== length : typeof value !== 'object' || value === null) {
      throw vectorRefusal(value, length, whole ? `${whole}.${name}` : name);
    }
    const source = /** @type {any} */ (value);
    const call = callInProgress();
    const mark = scratchMark();
    const x = listed ? source[0] : source.x;
    const y = listed ? source[1] : source.y;
    const z = listed ? source[2] : source.z;
    const w = length === 3 ? 0 : listed ? source[3] : source.w;
    if (scratchMark() !== mark) resumeAfterGetter(call, mark, name);
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number' || typeof w !== 'number') {
      throw vectorRefusal(value, length, whole ? `${whole}.${name}` : name);
    }
    const view = isDouble ? f64 : f32;
    const index = address >> (isDouble ? 3 : 2);
    view[index] = x;
    view[index + 1] = y;
    view[index + 2] = z;
    if (length === 4) view[index + 3] = w;
    return address;
  };
}

export const writeVec3 = vectorWriter(3, false);
export const writePosition = vectorWriter(3, true);
export const writeQuat = vectorWriter(4, false);

/** @type {StructWriter} */
export function writeTransform(address, value, name) {
  requireObject(value, name, '{ position, rotation }');
  writePosition(address + c.TRANSFORM.p, partOf(value, 'position', name), 'position', name);
  writeQuat(address + c.TRANSFORM.q, partOf(value, 'rotation', name), 'rotation', name);
  return address;
}

/** @type {StructWriter} */
export function writeAabb(address, value, name) {
  requireObject(value, name, '{ lower, upper }');
  writePosition(address + c.AABB.lower, partOf(value, 'lower', name), 'lower', name);
  writePosition(address + c.AABB.upper, partOf(value, 'upper', name), 'upper', name);
  return address;
}

/** @type {StructWriter} */
export function writeMatrix(address, value, name) {
  if (!isList(value) || value.length !== MATRIX_LENGTH) throw mustBe(name, `${MATRIX_LENGTH} numbers`, value);
  for (let i = 0; i < MATRIX_LENGTH; i++) writeFloat(address + 4 * i, partOf(value, i, name), `${name}[${i}]`);
  return address;
}

// Each of these puts an argument in scratch space and returns its address.

/** @type {(value: Vec3Like, name: string) => number} */
export const vec3 = (value, name) => writeVec3(scratch(c.VEC3.sizeof), value, name);
/** @type {(value: Vec3Like, name: string) => number} */
export const position = (value, name) => writePosition(scratch(c.POSITION.sizeof), value, name);
/** @type {(value: QuatLike, name: string) => number} */
export const quat = (value, name) => writeQuat(scratch(c.QUAT.sizeof), value, name);

/**
 * @param {Float32Array | Float64Array} view
 * @param {number} index
 * @param {number} length
 * @param {any} out
 * @returns {any}
 */
function fillList(view, index, length, out) {
  requireRoom(out, length);
  for (let i = 0; i < length; i++) out[i] = view[index + i];
  return out;
}

/**
 * @param {Float32Array | Float64Array} view
 * @param {number} index
 * @param {any} out
 */
function fillTriple(view, index, out) {
  if (isList(out)) return fillList(view, index, 3, out);
  requireObject(out, 'out', 'an object or an array');
  try {
    out.x = view[index];
    out.y = view[index + 1];
    out.z = view[index + 2];
  } catch (error) {
    requireWritable(out);
    throw error;
  }
  return out;
}

/**
 * Apart from fillTriple(), since V8 boxes `w` in a function that also sees objects without one.
 * @param {number} index
 * @param {any} out
 */
function fillQuat(index, out) {
  if (isList(out)) return fillList(f32, index, 4, out);
  requireObject(out, 'out', 'an object or an array');
  // A Three.js object's `rotation` has x, y and z too, and would take them for angles.
  if (out.isEuler) throw refusal("out must take a quaternion, not Euler angles; give an object's `quaternion`");
  try {
    out.x = f32[index];
    out.y = f32[index + 1];
    out.z = f32[index + 2];
    out.w = f32[index + 3];
  } catch (error) {
    requireWritable(out);
    throw error;
  }
  return out;
}

/**
 * @template {Vec3Out} [T=Vec3]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readVec3(address, out) {
  const index = address >> 2;
  if (out !== undefined) return fillTriple(f32, index, out);
  return /** @type {T} */ ({ x: f32[index], y: f32[index + 1], z: f32[index + 2] });
}

/**
 * @template {Vec3Out} [T=Vec3]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readPosition(address, out) {
  const index = address >> 3;
  if (out !== undefined) return fillTriple(f64, index, out);
  return /** @type {T} */ ({ x: f64[index], y: f64[index + 1], z: f64[index + 2] });
}

/**
 * @template {QuatOut} [T=Quat]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readQuat(address, out) {
  const index = address >> 2;
  if (out !== undefined) return fillQuat(index, out);
  return /** @type {T} */ ({ x: f32[index], y: f32[index + 1], z: f32[index + 2], w: f32[index + 3] });
}

/**
 * The object that a getter of a record fills: `out`, or a fresh one.
 * @param {unknown} out
 * @returns {any}
 */
export function recordToFill(out) {
  if (out === undefined) return {};
  requireObject(out, 'out', 'an object');
  requireWritable(out);
  return out;
}

/**
 * recordToFill(), for an object that may be frozen if it has its parts already.
 * @param {any} out
 */
function holderOfParts(out) {
  return out?.position && out.rotation ? out : recordToFill(out);
}

/**
 * A part that exists is never assigned to, since on a Three.js object it is read-only.
 * @param {any} transform
 * @param {unknown} point
 * @param {unknown} rotation
 */
function withParts(transform, point, rotation) {
  transform.position ??= point;
  transform.rotation ??= rotation;
  return transform;
}

/**
 * @template {TransformOut} [T=Transform]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readTransform(address, out) {
  const transform = holderOfParts(out);
  const rotation = readQuat(address + c.TRANSFORM.q, transform.rotation);
  return withParts(transform, readPosition(address + c.TRANSFORM.p, transform.position), rotation);
}

/**
 * A transform whose position is in single precision.
 * @template {TransformOut} [T=Transform]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readFrame(address, out) {
  const frame = holderOfParts(out);
  const rotation = readQuat(address + c.FRAME.q, frame.rotation);
  return withParts(frame, readVec3(address + c.FRAME.p, frame.position), rotation);
}

/**
 * @template {AabbOut} [T=Aabb]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readAabb(address, out) {
  const box = recordToFill(out);
  box.lower = readPosition(address + c.AABB.lower, box.lower);
  box.upper = readPosition(address + c.AABB.upper, box.upper);
  return box;
}

/**
 * @template {Numbers} [T=number[]]
 * @param {number} address
 * @param {T} [out]
 * @returns {T}
 */
export function readMatrix(address, out = /** @type {T} */ (/** @type {Numbers} */ ([]))) {
  return fillList(f32, address >> 2, MATRIX_LENGTH, out);
}

/**
 * Calls a C function that returns a struct, and gives the struct's address.
 * @param {{ sizeof: number }} struct
 * @param {(result: number, first: number, second: number) => void} getter
 * @param {number} first
 * @param {number} [second]
 */
export function resultOf(struct, getter, first, second = 0) {
  const result = scratch(struct.sizeof);
  finish(getter(result, first, second));
  return result;
}
