// The methods of `Body` for where it is and how it moves. A getter returns a fresh value, or fills `out` and allocates
// nothing.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { scratch } from '../bridge/memory.js';
import { flag, number } from '../bridge/values.js';
import { position, quat, readAabb, readPosition, readQuat, readTransform, readVec3 } from '../bridge/vectors.js';
import { resultOf, vec3, writePosition, writeTransform } from '../bridge/vectors.js';
import { getSubmersion } from '../fluids.js';
import { handle } from '../handle.js';
import { BodyMass } from './mass.js';

/** @import { Aabb, AabbOut, Quat, QuatLike, QuatOut, Transform, TransformLike } from '../bridge/vectors.js' */
/** @import { TransformOut, Vec3, Vec3Like, Vec3Out } from '../bridge/vectors.js' */

export class BodyMotion extends BodyMass {
  // Where it is.

  /**
   * Where its origin is, in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getPosition(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_position, handle(this, 'getPosition')), out);
  }

  /**
   * Its rotation, as a quaternion.
   * @template {QuatOut} [T=Quat]
   * @param {T} [out]
   */
  getRotation(out) {
    return readQuat(resultOf(c.QUAT, c.cairn_body_get_rotation, handle(this, 'getRotation')), out);
  }

  /**
   * Its position and its rotation together.
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getTransform(out) {
    return readTransform(resultOf(c.TRANSFORM, c.cairn_body_get_transform, handle(this, 'getTransform')), out);
  }

  /**
   * Where to draw it, as of the fraction that `world.advance()` last returned.
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getInterpolatedTransform(out) {
    const body = handle(this, 'getInterpolatedTransform');
    return readTransform(resultOf(c.TRANSFORM, c.cairn_body_get_interpolated_transform, body), out);
  }

  /**
   * Teleports the body, keeping its velocity. Wakes it, what it touched and what it comes to touch.
   * @param {Vec3Like} position
   * @param {QuatLike} [rotation] By default it keeps its rotation.
   */
  setTransform(position, rotation) {
    const body = handle(this, 'setTransform');
    const turn =
      rotation === undefined
        ? resultOf(c.QUAT, c.cairn_body_get_rotation, handle(this, 'setTransform'))
        : quat(rotation, 'rotation');
    finish(c.cairn_body_set_transform(body, writePosition(scratch(c.POSITION.sizeof), position, 'position'), turn));
  }

  /**
   * A point of the body's frame, in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} localPoint
   * @param {T} [out]
   */
  getWorldPoint(localPoint, out) {
    const body = handle(this, 'getWorldPoint');
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_world_point, body, vec3(localPoint, 'localPoint')), out);
  }

  /**
   * A point of the world, in the body's frame.
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldPoint
   * @param {T} [out]
   */
  getLocalPoint(worldPoint, out) {
    const body = handle(this, 'getLocalPoint');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_point, body, position(worldPoint, 'worldPoint')), out);
  }

  /**
   * A direction of the body's frame, in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} localVector
   * @param {T} [out]
   */
  getWorldVector(localVector, out) {
    const body = handle(this, 'getWorldVector');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_world_vector, body, vec3(localVector, 'localVector')), out);
  }

  /**
   * A direction of the world, in the body's frame.
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldVector
   * @param {T} [out]
   */
  getLocalVector(worldVector, out) {
    const body = handle(this, 'getLocalVector');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_vector, body, vec3(worldVector, 'worldVector')), out);
  }

  /**
   * The centre of mass, in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getWorldCenter(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_world_center, handle(this, 'getWorldCenter')), out);
  }

  /** How much of it is under the world's water. */
  getSubmersion() {
    return getSubmersion(handle(this, 'getSubmersion'));
  }

  /**
   * The centre of mass, in the body's frame.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getLocalCenter(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_center, handle(this, 'getLocalCenter')), out);
  }

  /**
   * The bounds of the body's shapes, or its origin if it has none.
   * @template {AabbOut} [T=Aabb]
   * @param {T} [out]
   */
  computeAabb(out) {
    return readAabb(resultOf(c.AABB, c.cairn_body_compute_aabb, handle(this, 'computeAabb')), out);
  }

  // How it moves. The setters have no effect on a static body, and wake any other unless the velocity is zero.

  /**
   * Sets the velocity (m/s) of its centre of mass.
   * @param {Vec3Like} velocity m/s, of the centre of mass.
   */
  setLinearVelocity(velocity) {
    finish(c.cairn_body_set_linear_velocity(handle(this, 'setLinearVelocity'), vec3(velocity, 'velocity')));
  }

  /**
   * The velocity (m/s) of its centre of mass.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getLinearVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_linear_velocity, handle(this, 'getLinearVelocity')), out);
  }

  /**
   * Sets its angular velocity (rad/s).
   * @param {Vec3Like} velocity rad/s, about world axes.
   */
  setAngularVelocity(velocity) {
    finish(c.cairn_body_set_angular_velocity(handle(this, 'setAngularVelocity'), vec3(velocity, 'velocity')));
  }

  /**
   * Its angular velocity (rad/s).
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getAngularVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_angular_velocity, handle(this, 'getAngularVelocity')), out);
  }

  /**
   * The velocity (m/s) of the body's material at a point in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldPoint
   * @param {T} [out]
   */
  getWorldPointVelocity(worldPoint, out) {
    const body = handle(this, 'getWorldPointVelocity');
    return readVec3(
      resultOf(c.VEC3, c.cairn_body_get_world_point_velocity, body, position(worldPoint, 'worldPoint')),
      out,
    );
  }

  /**
   * Sets the velocities that reach `target` in `dt` seconds, within the world's speed caps.
   * @param {TransformLike} target
   * @param {number} dt
   */
  setTargetTransform(target, dt, wake = true) {
    const body = handle(this, 'setTargetTransform');
    const transform = writeTransform(scratch(c.TRANSFORM.sizeof), target, 'target');
    finish(c.cairn_body_set_target_transform(body, transform, number(dt, 'dt'), flag(wake, 'wake')));
  }

  // Pushing it. A force or a torque acts throughout the next step, and an impulse changes the velocity at once.
  // None has any effect on a static, kinematic or disabled body, or on a sleeping one if `wake` is false.

  /**
   * Pushes at a point throughout the next step. Only a dynamic body feels it.
   * @param {Vec3Like} force N
   * @param {Vec3Like} point In the world.
   */
  applyForce(force, point, wake = true) {
    const body = handle(this, 'applyForce');
    finish(c.cairn_body_apply_force(body, vec3(force, 'force'), position(point, 'point'), flag(wake, 'wake')));
  }

  /**
   * Pushes at the centre of mass throughout the next step. Only a dynamic body feels it.
   * @param {Vec3Like} force N
   */
  applyForceToCenter(force, wake = true) {
    const body = handle(this, 'applyForceToCenter');
    finish(c.cairn_body_apply_force_to_center(body, vec3(force, 'force'), flag(wake, 'wake')));
  }

  /**
   * Twists throughout the next step. Only a dynamic body feels it.
   * @param {Vec3Like} torque N m
   */
  applyTorque(torque, wake = true) {
    const body = handle(this, 'applyTorque');
    finish(c.cairn_body_apply_torque(body, vec3(torque, 'torque'), flag(wake, 'wake')));
  }

  /**
   * Strikes at a point, changing a dynamic body's velocities at once.
   * @param {Vec3Like} impulse N s
   * @param {Vec3Like} point In the world.
   */
  applyLinearImpulse(impulse, point, wake = true) {
    const body = handle(this, 'applyLinearImpulse');
    finish(
      c.cairn_body_apply_linear_impulse(body, vec3(impulse, 'impulse'), position(point, 'point'), flag(wake, 'wake')),
    );
  }

  /**
   * Strikes at the centre of mass, changing a dynamic body's velocity at once.
   * @param {Vec3Like} impulse N s
   */
  applyLinearImpulseToCenter(impulse, wake = true) {
    const body = handle(this, 'applyLinearImpulseToCenter');
    finish(c.cairn_body_apply_linear_impulse_to_center(body, vec3(impulse, 'impulse'), flag(wake, 'wake')));
  }

  /**
   * Changes a dynamic body's spin at once.
   * @param {Vec3Like} impulse N m s
   */
  applyAngularImpulse(impulse, wake = true) {
    const body = handle(this, 'applyAngularImpulse');
    finish(c.cairn_body_apply_angular_impulse(body, vec3(impulse, 'impulse'), flag(wake, 'wake')));
  }
}
