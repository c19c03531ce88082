// A ragdoll's poses, and its other lists with an entry for each bone, on their way in and out.
import * as c from '../../../dist/engine.js';
import { mustBe, partOf, within } from '../bridge/call.js';
import { f32, f64, scratch } from '../bridge/memory.js';
import { checkOptions, optionTable } from '../bridge/options.js';
import { choice, integer, number, writeFloat } from '../bridge/values.js';
import { isList, requireRoom, writeQuat, writeTransform } from '../bridge/vectors.js';
import { boneIndices } from './shape.js';

/** @import { Writer } from '../bridge/values.js' */
/** @import { Numbers, TransformLike } from '../bridge/vectors.js' */
/** @import { Bone, BoneName } from './shape.js' */

/** @typedef {ArrayLike<number> | readonly TransformLike[]} RagdollPose Seven numbers or a transform for each bone. */
/** @template T @typedef {ArrayLike<T> | Partial<Record<BoneName, T>>} ByBone In a pose's order, or by name. */

const POSE_LENGTH = c.CAIRN_JS_POSE_LENGTH;
const NO_ROTATION = [0, 0, 0, 1];

/** @param {Bone} bone */
export function boneIndex(bone) {
  return typeof bone === 'number' ? integer(bone, 'bone') : choice(boneIndices(), bone, 'bone');
}

/** @param {number} count */
export function roomForPose(count) {
  return scratch(count * c.TRANSFORM.sizeof);
}

/**
 * Puts a pose in scratch space.
 * @param {any} pose
 * @param {number} count
 * @param {string} name
 */
export function writePose(pose, count, name) {
  const isFlat = isList(pose) && pose.length === count * POSE_LENGTH;
  if (!isFlat && !(Array.isArray(pose) && pose.length === count)) {
    throw mustBe(name, `${count * POSE_LENGTH} numbers, or ${count} of { position, rotation }`, pose);
  }
  const address = roomForPose(count);
  if (isFlat) writeFlatPose(address, pose, name);
  else for (let i = 0; i < count; i++) writeTransform(address + i * c.TRANSFORM.sizeof, pose[i], `${name}[${i}]`);
  return address;
}

/**
 * @param {number} address
 * @param {ArrayLike<number>} pose
 * @param {string} name
 */
function writeFlatPose(address, pose, name) {
  for (let i = 0; i < pose.length; i++) {
    const value = partOf(pose, i, name);
    if (typeof value !== 'number') throw mustBe(`${name}[${i}]`, 'a number', value);
    const transform = address + Math.floor(i / POSE_LENGTH) * c.TRANSFORM.sizeof;
    const part = i % POSE_LENGTH;
    if (part < 3) f64[((transform + c.TRANSFORM.p) >> 3) + part] = value;
    else f32[((transform + c.TRANSFORM.q) >> 2) + part - 3] = value;
  }
}

/**
 * @param {number} address
 * @param {number} stride
 * @param {ArrayLike<unknown>} values
 * @param {Writer} write
 * @param {string} name
 * @param {string} itemName
 */
function writeEach(address, stride, values, write, name, itemName) {
  for (let i = 0; i < values.length; i++) {
    within(`${name}[${i}]`, () => write(address + i * stride, values[i], itemName));
  }
}

/**
 * @template {Numbers} T
 * @param {number} address
 * @param {number} count
 * @param {T} [out]
 */
export function readPose(address, count, out = /** @type {T} */ (new Float64Array(count * POSE_LENGTH))) {
  requireRoom(out, count * POSE_LENGTH);
  for (let bone = 0, next = 0; bone < count; bone++, address += c.TRANSFORM.sizeof) {
    for (let i = 0; i < 3; i++) out[next++] = f64[((address + c.TRANSFORM.p) >> 3) + i];
    for (let i = 0; i < 4; i++) out[next++] = f32[((address + c.TRANSFORM.q) >> 2) + i];
  }
  return out;
}

/**
 * Puts a value for each bone in scratch space.
 * @param {any} values
 * @param {number} count
 * @param {{ size: number, write: Writer, missing: unknown, name: string, itemName: string }} kind
 */
function writeByBone(values, count, { size, write, missing, name, itemName }) {
  const address = scratch(count * size);
  if (isList(values)) {
    if (values.length !== count) throw mustBe(name, `a list of ${count}, or an object by bone name`, values);
    writeEach(address, size, values, write, name, itemName);
    return address;
  }
  const bones = Object.keys(boneIndices()).slice(0, count);
  checkOptions(optionTable(Object.fromEntries(bones.map((bone) => [bone, null]))), values, name);
  bones.forEach((bone, index) => {
    write(address + index * size, values[bone] === undefined ? missing : values[bone], `${name}.${bone}`);
  });
  return address;
}

const ROTATIONS = {
  size: c.QUAT.sizeof,
  write: writeQuat,
  missing: NO_ROTATION,
  name: 'rotations',
  itemName: 'rotation',
};
const WEIGHTS = {
  size: Float32Array.BYTES_PER_ELEMENT,
  write: writeFloat,
  missing: 0,
  name: 'weights',
  itemName: 'weight',
};

/**
 * @param {unknown} rotations
 * @param {number} count
 */
export function writeRotations(rotations, count) {
  return writeByBone(rotations, count, ROTATIONS);
}

/**
 * @param {unknown} weights
 * @param {number} count
 */
export function writeWeights(weights, count) {
  if (typeof weights === 'object') return writeByBone(weights, count, WEIGHTS);
  const address = scratch(count * WEIGHTS.size);
  f32.fill(number(weights, 'weights'), address >> 2, (address >> 2) + count);
  return address;
}
