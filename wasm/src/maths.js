// Trigonometry and rotations that give the same bits everywhere, in single precision.
//
// `Math.sin` and its kin may differ between browsers, so game code that must stay in step uses these.
import * as c from '../../dist/engine.js';
import { enter } from './bridge/call.js';
import { number } from './bridge/values.js';
import { quat, readQuat, readVec3, resultOf, vec3 } from './bridge/vectors.js';

/** @import { Quat, QuatLike, QuatOut, Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */

/**
 * The sine, with the same bits on every machine.
 * @param {number} angle rad
 */
export function sin(angle) {
  enter('sin');
  return c.cairn_sin(number(angle, 'angle'));
}

/**
 * The cosine, with the same bits on every machine.
 * @param {number} angle rad
 */
export function cos(angle) {
  enter('cos');
  return c.cairn_cos(number(angle, 'angle'));
}

/**
 * The angle of (x, y), with the same bits on every machine.
 * @param {number} y
 * @param {number} x
 */
export function atan2(y, x) {
  enter('atan2');
  return c.cairn_atan2(number(y, 'y'), number(x, 'x'));
}

/**
 * The inverse cosine, with the same bits on every machine. Its argument is clamped to [-1, 1].
 * @param {number} cosine Clamped to [-1, 1].
 */
export function acos(cosine) {
  enter('acos');
  return c.cairn_acos(number(cosine, 'cosine'));
}

/**
 * The rotation by an angle about an axis, which may have any length but zero.
 * @template {QuatOut} [T=Quat]
 * @param {Vec3Like} axis Of any length but zero.
 * @param {number} angle rad
 * @param {T} [out]
 */
export function quatFromAxisAngle(axis, angle, out) {
  enter('quatFromAxisAngle');
  return readQuat(resultOf(c.QUAT, c.cairn_quat_from_axis_angle, vec3(axis, 'axis'), number(angle, 'angle')), out);
}

/**
 * The shortest rotation that takes one direction to another. Each may have any length but zero.
 * @template {QuatOut} [T=Quat]
 * @param {Vec3Like} from
 * @param {Vec3Like} to
 * @param {T} [out]
 */
export function quatBetween(from, to, out) {
  enter('quatBetween');
  return readQuat(resultOf(c.QUAT, c.cairn_quat_between, vec3(from, 'from'), vec3(to, 'to')), out);
}

/**
 * The rotation `b` followed by `a`.
 * @template {QuatOut} [T=Quat]
 * @param {QuatLike} a
 * @param {QuatLike} b
 * @param {T} [out]
 */
export function quatMultiply(a, b, out) {
  enter('quatMultiply');
  return readQuat(resultOf(c.QUAT, c.cairn_quat_multiply, quat(a, 'a'), quat(b, 'b')), out);
}

/**
 * A vector turned by a unit quaternion.
 * @template {Vec3Out} [T=Vec3]
 * @param {QuatLike} rotation Of unit length.
 * @param {Vec3Like} vector
 * @param {T} [out]
 */
export function rotateVector(rotation, vector, out) {
  enter('rotateVector');
  return readVec3(resultOf(c.VEC3, c.cairn_rotate_vector, quat(rotation, 'rotation'), vec3(vector, 'vector')), out);
}
