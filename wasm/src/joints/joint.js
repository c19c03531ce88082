// What all joints share. Positions, angles and speeds are those of frame B as seen from frame A.
import * as c from '../../../dist/engine.js';
import { finish, mustBe } from '../bridge/call.js';
import { flag, narrowId, number, readName, text, wideId } from '../bridge/values.js';
import { readFrame, readVec3, resultOf } from '../bridge/vectors.js';
import { Handle, handle, ownerOf } from '../handle.js';
import { readNumbers } from '../records.js';
import { frame } from './frames.js';

/** @import { Body } from '../body.js' */
/** @import { Transform, TransformOut, Vec3, Vec3Out } from '../bridge/vectors.js' */
/** @import { JointEvent } from '../events.js' */
/** @import { World } from '../world.js' */
/** @import { JointType } from './create.js' */
/** @import { Frame } from './frames.js' */

/**
 * Refuses a stale joint, in a call that would not otherwise reach the engine.
 * @param {Joint} joint
 * @param {string} call
 */
function requireLive(joint, call) {
  finish(c.cairn_joint_get_world(handle(joint, call)));
}

/** A joint of any kind, made by `world.createJoint()`. A setter that changes how it acts wakes its bodies. */
export class Joint extends Handle {
  /** False once it breaks, it or a body of it is destroyed, or a restore discards it, until a restore brings it back. */
  isValid() {
    return c.cairn_joint_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Removes it from its bodies. */
  destroy(wakeAttached = true) {
    const status = c.cairn_destroy_joint(handle(this, 'destroy'), flag(wakeAttached, 'wakeAttached'));
    if (status === c.CAIRN_OK) ownerOf(this).joints.remove(/** @type {any} */ (this));
    finish();
  }

  /** @returns {JointType} The same as the property `type`, by which TypeScript tells the kinds apart. */
  getType() {
    requireLive(this, 'getType');
    return /** @type {any} */ (this).type;
  }

  /**
   * The world that holds it.
   * @returns {World}
   */
  getWorld() {
    requireLive(this, 'getWorld');
    return ownerOf(this).world;
  }

  /**
   * The body that has frame A.
   * @returns {Body}
   */
  getBodyA() {
    return ownerOf(this).bodies.find(resultOf(c.BODY_ID, c.cairn_joint_get_body_a, handle(this, 'getBodyA')));
  }

  /**
   * The body that has frame B.
   * @returns {Body}
   */
  getBodyB() {
    return ownerOf(this).bodies.find(resultOf(c.BODY_ID, c.cairn_joint_get_body_b, handle(this, 'getBodyB')));
  }

  /** Wakes both of its bodies. */
  wakeBodies() {
    finish(c.cairn_joint_wake_bodies(handle(this, 'wakeBodies')));
  }

  /**
   * Listens for the steps in which this joint passes a threshold.
   * @param {'jointThreshold'} name
   * @param {(event: JointEvent) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(name, listener) {
    requireLive(this, 'on');
    if (name !== 'jointThreshold') throw mustBe('name', "'jointThreshold'", name);
    return ownerOf(this).listeners.add(this, name, listener);
  }

  // What it is doing.

  /**
   * The force (N) on B along the world's axes, as the mean over the last step in which the joint was awake.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getConstraintForce(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_joint_get_constraint_force, handle(this, 'getConstraintForce')), out);
  }

  /**
   * Likewise the torque (N m), about the origin of frame B.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getConstraintTorque(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_joint_get_constraint_torque, handle(this, 'getConstraintTorque')), out);
  }

  /** How far (m) B is from where the joint's locks and limits allow it to be. */
  getLinearSeparation() {
    return finish(c.cairn_joint_get_linear_separation(handle(this, 'getLinearSeparation')));
  }

  /** Likewise for its rotation (rad). */
  getAngularSeparation() {
    return finish(c.cairn_joint_get_angular_separation(handle(this, 'getAngularSeparation')));
  }

  // Settings, as SharedJointOptions describes them.

  /**
   * Sets its frame on body A, from that body's origin.
   * @param {Frame} localFrame
   */
  setLocalFrameA(localFrame) {
    finish(c.cairn_joint_set_local_frame_a(handle(this, 'setLocalFrameA'), frame(localFrame, 'localFrame')));
  }

  /**
   * Its frame on body A, from that body's origin.
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getLocalFrameA(out) {
    return readFrame(resultOf(c.FRAME, c.cairn_joint_get_local_frame_a, handle(this, 'getLocalFrameA')), out);
  }

  /**
   * Sets its frame on body B, from that body's origin.
   * @param {Frame} localFrame
   */
  setLocalFrameB(localFrame) {
    finish(c.cairn_joint_set_local_frame_b(handle(this, 'setLocalFrameB'), frame(localFrame, 'localFrame')));
  }

  /**
   * Its frame on body B, from that body's origin.
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getLocalFrameB(out) {
    return readFrame(resultOf(c.FRAME, c.cairn_joint_get_local_frame_b, handle(this, 'getLocalFrameB')), out);
  }

  /**
   * Sets the stiff spring that holds what is locked or past a limit.
   * @param {number} hertz
   * @param {number} dampingRatio
   */
  setConstraintTuning(hertz, dampingRatio) {
    const joint = handle(this, 'setConstraintTuning');
    finish(c.cairn_joint_set_constraint_tuning(joint, number(hertz, 'hertz'), number(dampingRatio, 'dampingRatio')));
  }

  /** The stiff spring that holds what is locked or past a limit. */
  getConstraintTuning() {
    const joint = handle(this, 'getConstraintTuning');
    const address = resultOf(c.CONSTRAINT_TUNING, c.cairn_joint_get_constraint_tuning, joint);
    return readNumbers(address, c.CONSTRAINT_TUNING, c.CONSTRAINT_TUNING_TYPES);
  }

  /**
   * Sets the force (N) above which a step sends a `jointThreshold` event.
   * @param {number} force N
   */
  setForceThreshold(force) {
    finish(c.cairn_joint_set_force_threshold(handle(this, 'setForceThreshold'), number(force, 'force')));
  }

  /** The force (N) above which a step sends a `jointThreshold` event. */
  getForceThreshold() {
    return finish(c.cairn_joint_get_force_threshold(handle(this, 'getForceThreshold')));
  }

  /**
   * Sets the torque (N m) above which a step sends a `jointThreshold` event.
   * @param {number} torque N m
   */
  setTorqueThreshold(torque) {
    finish(c.cairn_joint_set_torque_threshold(handle(this, 'setTorqueThreshold'), number(torque, 'torque')));
  }

  /** The torque (N m) above which a step sends a `jointThreshold` event. */
  getTorqueThreshold() {
    return finish(c.cairn_joint_get_torque_threshold(handle(this, 'getTorqueThreshold')));
  }

  /**
   * A breakable joint is destroyed by the step that passes one of its thresholds.
   * @param {boolean} isBreakable
   */
  setBreakable(isBreakable) {
    finish(c.cairn_joint_set_breakable(handle(this, 'setBreakable'), flag(isBreakable, 'isBreakable')));
  }

  /** Whether the step that passes one of its thresholds destroys it. */
  isBreakable() {
    return finish(c.cairn_joint_is_breakable(handle(this, 'isBreakable'))) !== 0;
  }

  /**
   * Sets whether its two bodies may collide.
   * @param {boolean} collide
   */
  setCollideConnected(collide) {
    finish(c.cairn_joint_set_collide_connected(handle(this, 'setCollideConnected'), flag(collide, 'collide')));
  }

  /** Whether its two bodies may collide. */
  getCollideConnected() {
    return finish(c.cairn_joint_get_collide_connected(handle(this, 'getCollideConnected'))) !== 0;
  }

  /**
   * Sets its integer id, which is saved and rolled back.
   * @param {number | bigint} userId
   */
  setUserId(userId) {
    finish(c.cairn_joint_set_user_data(handle(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_joint_get_user_data(handle(this, 'getUserId'))));
  }

  /**
   * Sets its name.
   * @param {string | null} name
   */
  setName(name) {
    finish(c.cairn_joint_set_name(handle(this, 'setName'), text(name, 'name')));
  }

  /** Its name. */
  getName() {
    return readName(c.cairn_joint_get_name, handle(this, 'getName'));
  }
}
