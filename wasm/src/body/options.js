// Making a body from its options.
import * as c from '../../../dist/engine.js';
import { begin } from '../bridge/call.js';
import { scratch } from '../bridge/memory.js';
import { optionTable, writeOptions } from '../bridge/options.js';
import { choiceWriter, writeFlag, writeFloat, writeText, writeWideId } from '../bridge/values.js';
import { resultOf, writePosition, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { writeMotionLocks } from '../records.js';

/** @import { Body } from '../body.js' */
/** @import { QuatLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { MotionLocks } from '../records.js' */
/** @import { WorldState } from '../world-state.js' */

/** @typedef {'static' | 'kinematic' | 'dynamic'} BodyType */

/**
 * @typedef {object} BodyOptions
 * @property {BodyType} [type] 'static'
 * @property {Vec3Like} [position] Of the body's origin.
 * @property {QuatLike} [rotation] None by default.
 * @property {Vec3Like} [linearVelocity] m/s, of the centre of mass.
 * @property {Vec3Like} [angularVelocity] rad/s
 * @property {number} [linearDamping] 1/s; 0.
 * @property {number} [angularDamping] 1/s; 0.
 * @property {number} [gravityScale] 1
 * @property {number} [sleepThreshold] m/s, the speed of its farthest point below which it rests; 0.05.
 * @property {number} [mass] kg, as by setMass(); by default the mass comes from the shapes.
 * @property {Partial<MotionLocks>} [motionLocks] The world axes along or about which it cannot move; none.
 * @property {boolean} [enableSleep] true
 * @property {boolean} [isAwake] true
 * @property {boolean} [isBullet] Swept against moving bodies as well as static ones; false.
 * @property {boolean} [isEnabled] true
 * @property {boolean} [allowFastRotation] Lifts the cap of 45 degrees a step, for wheels; false.
 * @property {string | null} [name] Up to 1,024 bytes of UTF-8, which are saved and rolled back.
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData] Any value, which is neither saved nor rolled back.
 */

/** @type {Record<BodyType, number>} */
export const BODY_TYPES = {
  static: c.CAIRN_BODY_STATIC,
  kinematic: c.CAIRN_BODY_KINEMATIC,
  dynamic: c.CAIRN_BODY_DYNAMIC,
};

export const BODY_OPTIONS = optionTable({
  type: [c.BODY_DEF.type, choiceWriter(BODY_TYPES)],
  position: [c.BODY_DEF.position, writePosition],
  rotation: [c.BODY_DEF.rotation, writeQuat],
  linearVelocity: [c.BODY_DEF.linearVelocity, writeVec3],
  angularVelocity: [c.BODY_DEF.angularVelocity, writeVec3],
  linearDamping: [c.BODY_DEF.linearDamping, writeFloat],
  angularDamping: [c.BODY_DEF.angularDamping, writeFloat],
  gravityScale: [c.BODY_DEF.gravityScale, writeFloat],
  sleepThreshold: [c.BODY_DEF.sleepThreshold, writeFloat],
  mass: [c.BODY_DEF.mass, writeFloat],
  motionLocks: [c.BODY_DEF.motionLocks, writeMotionLocks],
  enableSleep: [c.BODY_DEF.enableSleep, writeFlag],
  isAwake: [c.BODY_DEF.isAwake, writeFlag],
  isBullet: [c.BODY_DEF.isBullet, writeFlag],
  isEnabled: [c.BODY_DEF.isEnabled, writeFlag],
  allowFastRotation: [c.BODY_DEF.allowFastRotation, writeFlag],
  name: [c.BODY_DEF.name, writeText],
  userId: [c.BODY_DEF.userData, writeWideId],
  userData: null,
});

/**
 * @param {WorldState} owner
 * @param {BodyOptions} options
 * @returns {Body}
 */
export function createBody(owner, options) {
  begin('createBody');
  const def = scratch(c.BODY_DEF.sizeof);
  c.cairn_init_body_def(def, c.BODY_DEF.sizeof);
  writeOptions(def, BODY_OPTIONS, options);
  const body = owner.bodies.add(resultOf(c.BODY_ID, c.cairn_create_body, owner.id, def));
  body.userData = options.userData;
  return body;
}
