// Where geometry lies on its body.
//
// Placement is worked into geometry with IEEE arithmetic and square roots alone, so every JavaScript engine gives the
// same bits.
import * as c from '../../../dist/engine.js';
import { refusal } from '../bridge/call.js';
import { f32 } from '../bridge/memory.js';
import { quat, readQuat, readVec3, vec3, writeQuat, writeVec3 } from '../bridge/vectors.js';

/** @import { Quat, QuatLike, Transform, Vec3, Vec3Like } from '../bridge/vectors.js' */

/**
 * Geometry is scaled along its own axes, then turned, then moved.
 * @typedef {object} Placement
 * @property {Vec3Like} [position] In the body's frame; its origin.
 * @property {QuatLike} [rotation] In the body's frame; none.
 * @property {Vec3Like} [scale] It may mirror, but not deform a round section.
 */
/** @typedef {Transform & { scale: Vec3 }} FullPlacement Checked, with a rotation of unit length. */

export const PLACEMENT_OPTIONS = ['position', 'rotation', 'scale'];

export const ORIGIN = { x: 0, y: 0, z: 0 };
export const IDENTITY = { x: 0, y: 0, z: 0, w: 1 };
export const UNIT_SCALE = { x: 1, y: 1, z: 1 };
export const SCALE_TOLERANCE = 1e-6; // relative: a scale taken from a matrix is uniform only to rounding

/** @param {Placement} options */
export function isPlaced({ position, rotation, scale }) {
  return position !== undefined || rotation !== undefined || scale !== undefined;
}

/**
 * @param {Placement} options
 * @returns {FullPlacement}
 */
export function placementOf(options) {
  const { position, rotation } = options;
  return {
    position: position === undefined ? ORIGIN : boundedVector(position, 'position'),
    rotation: rotation === undefined ? IDENTITY : unitRotation(rotation),
    scale: scaleOf(options),
  };
}

/**
 * Checks a vector that reaches the engine changed or under another name, so that a refusal names the user's option.
 * @param {Vec3Like} value
 * @param {string} name
 */
export function boundedVector(value, name) {
  const { x, y, z } = readVec3(vec3(value, name));
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= c.CAIRN_MAX_LENGTH) return { x, y, z };
  throw refusal(`${name} must be finite and within ${c.CAIRN_MAX_LENGTH} on each axis, got (${x}, ${y}, ${z})`);
}

/** @param {Placement} options */
export function scaleOf({ scale }) {
  if (scale === undefined) return UNIT_SCALE;
  const { x, y, z } = boundedVector(scale, 'scale');
  if (x * y * z === 0) throw refusal(`scale must not be 0 on any axis, got (${x}, ${y}, ${z})`);
  return { x, y, z };
}

/** @param {Vec3} scale */
export function isUnitScale({ x, y, z }) {
  return x === 1 && y === 1 && z === 1;
}

/** @param {QuatLike} rotation */
export function unitRotation(rotation) {
  const { x, y, z, w } = readQuat(quat(rotation, 'rotation'));
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(length > 0 && length < Infinity)) {
    throw refusal(`rotation must be finite and not zero, got (${x}, ${y}, ${z}, ${w})`);
  }
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

/**
 * The usual centres and ends, which need none of the checks of a user's vector.
 * @param {number} address
 * @param {number} y
 */
export function writeAlongY(address, y) {
  const index = address >> 2;
  f32[index] = 0;
  f32[index + 1] = y;
  f32[index + 2] = 0;
}

/**
 * @param {number} address
 * @param {Placement & { center?: Vec3Like }} options
 */
export function writeCenter(address, { center, position }) {
  if (position === undefined && center === undefined) writeAlongY(address, 0);
  else if (position === undefined) writeVec3(address, center, 'center');
  else if (center === undefined) writeVec3(address, boundedVector(position, 'position'), 'position');
  else throw refusal('center and position mean the same; give one of them');
}

/**
 * Checks the rotation but leaves it to the engine to normalise, so that C and JavaScript get the same bits.
 * @param {number} address
 * @param {Placement} options
 */
export function writeRotation(address, { rotation }) {
  if (rotation === undefined) {
    writeAlongY(address, 0);
    f32[(address + c.QUAT.w) >> 2] = 1;
  } else {
    unitRotation(rotation);
    writeQuat(address, rotation, 'rotation');
  }
}

/**
 * @param {number} address
 * @param {Placement} options
 */
export function writeFrame(address, options) {
  writeCenter(address + c.FRAME.p, options);
  writeRotation(address + c.FRAME.q, options);
  return address;
}

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const stretch = (a, b) => ({ x: a.x * b.x, y: a.y * b.y, z: a.z * b.z });
/** @type {(v: Vec3, factor: number) => Vec3} */
export const times = (v, factor) => ({ x: v.x * factor, y: v.y * factor, z: v.z * factor });
/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
/** @type {(a: Vec3, b: Vec3) => Vec3} */
const cross = (a, b) => ({ x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x });

/**
 * @param {Quat} rotation
 * @param {Vec3} vector
 */
export function rotate(rotation, vector) {
  const swing = times(cross(rotation, vector), 2);
  return add(add(vector, times(swing, rotation.w)), cross(rotation, swing));
}

/**
 * The rotation `inner` followed by `outer`.
 * @param {Quat} outer
 * @param {Quat} inner
 * @returns {Quat}
 */
export function turn(outer, inner) {
  const { x, y, z } = add(add(times(inner, outer.w), times(outer, inner.w)), cross(outer, inner));
  return { x, y, z, w: outer.w * inner.w - dot(outer, inner) };
}

/**
 * A frame that is given within another, as seen from outside both.
 * @param {Transform} outer
 * @param {Transform} inner
 * @returns {Transform}
 */
export function compose(outer, inner) {
  return {
    position: add(rotate(outer.rotation, inner.position), outer.position),
    rotation: turn(outer.rotation, inner.rotation),
  };
}

/**
 * Takes a point of the geometry into its body's frame.
 * @param {Vec3} point
 * @param {FullPlacement} placement
 */
export function place(point, { position, rotation, scale }) {
  return add(rotate(rotation, stretch(point, scale)), position);
}

const AXES = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
];

/**
 * The placement that does what `placement` followed by `outer` does. Refuses where that would take a shear.
 * @param {FullPlacement} placement
 * @param {Vec3} outer A scale.
 * @returns {FullPlacement}
 */
export function rescale({ position, rotation, scale }, outer) {
  const signs = { x: Math.sign(outer.x), y: Math.sign(outer.y), z: Math.sign(outer.z) };
  const sizes = stretch(outer, signs);

  // There is no shear if each of the geometry's own axes keeps its direction.
  const [x, y, z] = AXES.map((unturned) => {
    const axis = rotate(rotation, unturned);
    const stretched = stretch(axis, sizes);
    const factor = dot(stretched, axis);
    const drift = cross(stretched, axis);
    if (Math.sqrt(dot(drift, drift)) <= SCALE_TOLERANCE * Math.max(sizes.x, sizes.y, sizes.z)) return factor;
    throw refusal(`scale must not shear a child that is turned, got (${outer.x}, ${outer.y}, ${outer.z})`);
  });

  // A mirror reflects the axis of a rotation and reverses its sense.
  const axis = times(stretch(rotation, signs), signs.x * signs.y * signs.z);
  return {
    position: stretch(position, outer),
    rotation: { x: axis.x, y: axis.y, z: axis.z, w: rotation.w },
    scale: stretch(scale, stretch({ x, y, z }, signs)),
  };
}

const FNV_PRIME = 0x100000001b3n;

/**
 * An asset's hash, made to differ for each placement of it.
 * @param {bigint} hash
 * @param {Transform & { scale?: Vec3 }} placement
 */
export function placedHash(hash, { position, rotation, scale = UNIT_SCALE }) {
  const values = Float32Array.from([position, rotation, scale].flatMap(Object.values));
  return new Uint8Array(values.buffer).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * FNV_PRIME),
    hash,
  );
}
