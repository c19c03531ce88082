// The methods of `Body` that set its behaviour, as BodyOptions describes it.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { choice, flag, nameOf, narrowId, number, readName, text, wideId } from '../bridge/values.js';
import { resultOf } from '../bridge/vectors.js';
import { Handle, handle } from '../handle.js';
import { motionLocks, readMotionLocks } from '../records.js';
import { BODY_TYPES } from './options.js';

/** @import { MotionLocks } from '../records.js' */
/** @import { BodyType } from './options.js' */

export class BodySettings extends Handle {
  /**
   * Ends the body's contacts, and wakes it and what it touched.
   * @param {BodyType} type
   */
  setType(type) {
    finish(c.cairn_body_set_type(handle(this, 'setType'), choice(BODY_TYPES, type, 'type')));
  }

  /** Static, kinematic or dynamic. */
  getType() {
    return nameOf(BODY_TYPES, finish(c.cairn_body_get_type(handle(this, 'getType'))));
  }

  /**
   * Sets the rate (1/s) at which its velocity decays.
   * @param {number} damping 1/s
   */
  setLinearDamping(damping) {
    finish(c.cairn_body_set_linear_damping(handle(this, 'setLinearDamping'), number(damping, 'damping')));
  }

  /** The rate (1/s) at which its velocity decays. */
  getLinearDamping() {
    return finish(c.cairn_body_get_linear_damping(handle(this, 'getLinearDamping')));
  }

  /**
   * Sets the rate (1/s) at which its spin decays.
   * @param {number} damping 1/s
   */
  setAngularDamping(damping) {
    finish(c.cairn_body_set_angular_damping(handle(this, 'setAngularDamping'), number(damping, 'damping')));
  }

  /** The rate (1/s) at which its spin decays. */
  getAngularDamping() {
    return finish(c.cairn_body_get_angular_damping(handle(this, 'getAngularDamping')));
  }

  /**
   * Sets what the world's gravity is multiplied by for it.
   * @param {number} scale
   */
  setGravityScale(scale) {
    finish(c.cairn_body_set_gravity_scale(handle(this, 'setGravityScale'), number(scale, 'scale')));
  }

  /** What the world's gravity is multiplied by for it. */
  getGravityScale() {
    return finish(c.cairn_body_get_gravity_scale(handle(this, 'getGravityScale')));
  }

  /**
   * Sets the world axes along or about which it cannot move.
   * @param {Partial<MotionLocks>} locks An axis that is left out is free.
   */
  setMotionLocks(locks) {
    finish(c.cairn_body_set_motion_locks(handle(this, 'setMotionLocks'), motionLocks(locks)));
  }

  /** The world axes along or about which it cannot move. */
  getMotionLocks() {
    return readMotionLocks(resultOf(c.MOTION_LOCKS, c.cairn_body_get_motion_locks, handle(this, 'getMotionLocks')));
  }

  /**
   * A bullet is swept against moving bodies as well as static ones.
   * @param {boolean} isBullet
   */
  setBullet(isBullet) {
    finish(c.cairn_body_set_bullet(handle(this, 'setBullet'), flag(isBullet, 'isBullet')));
  }

  /** Whether it is swept against moving bodies as well as static ones. */
  isBullet() {
    return finish(c.cairn_body_is_bullet(handle(this, 'isBullet'))) !== 0;
  }

  /**
   * Lifts or restores a dynamic body's cap of 45 degrees a step, as a wheel needs.
   * @param {boolean} allowed
   */
  allowFastRotation(allowed) {
    finish(c.cairn_body_allow_fast_rotation(handle(this, 'allowFastRotation'), flag(allowed, 'allowed')));
  }

  /** Whether it may turn by more than 45 degrees in a step. */
  isFastRotationAllowed() {
    return finish(c.cairn_body_is_fast_rotation_allowed(handle(this, 'isFastRotationAllowed'))) !== 0;
  }

  /** Takes the body out of the simulation and of queries. It keeps its pose and velocity. */
  disable() {
    finish(c.cairn_body_disable(handle(this, 'disable')));
  }

  /** Puts a disabled body back, awake. */
  enable() {
    finish(c.cairn_body_enable(handle(this, 'enable')));
  }

  /** Whether it is in the simulation and in queries. */
  isEnabled() {
    return finish(c.cairn_body_is_enabled(handle(this, 'isEnabled'))) !== 0;
  }

  /**
   * Wakes the body's island, or stops it and puts it to sleep at once.
   * @param {boolean} awake
   */
  setAwake(awake) {
    finish(c.cairn_body_set_awake(handle(this, 'setAwake'), flag(awake, 'awake')));
  }

  /** Whether steps move it. */
  isAwake() {
    return finish(c.cairn_body_is_awake(handle(this, 'isAwake'))) !== 0;
  }

  /**
   * Turns its falling asleep on or off.
   * @param {boolean} enabled
   */
  enableSleep(enabled) {
    finish(c.cairn_body_enable_sleep(handle(this, 'enableSleep'), flag(enabled, 'enabled')));
  }

  /** Whether its falling asleep is on. */
  isSleepEnabled() {
    return finish(c.cairn_body_is_sleep_enabled(handle(this, 'isSleepEnabled'))) !== 0;
  }

  /**
   * Sets the speed (m/s) of its farthest point below which it counts as resting.
   * @param {number} speed m/s
   */
  setSleepThreshold(speed) {
    finish(c.cairn_body_set_sleep_threshold(handle(this, 'setSleepThreshold'), number(speed, 'speed')));
  }

  /** The speed (m/s) of its farthest point below which it counts as resting. */
  getSleepThreshold() {
    return finish(c.cairn_body_get_sleep_threshold(handle(this, 'getSleepThreshold')));
  }

  /**
   * Sets its integer id, which is saved and rolled back.
   * @param {number | bigint} userId
   */
  setUserId(userId) {
    finish(c.cairn_body_set_user_data(handle(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_body_get_user_data(handle(this, 'getUserId'))));
  }

  /**
   * Sets its name.
   * @param {string | null} name
   */
  setName(name) {
    finish(c.cairn_body_set_name(handle(this, 'setName'), text(name, 'name')));
  }

  /** Its name. */
  getName() {
    return readName(c.cairn_body_get_name, handle(this, 'getName'));
  }
}
