// 2D bodies. A method that is not described here is as the main entry point's, in the world's own units.
import { Body as SolidBody } from '../body.js';
import { flag } from '../bridge/values.js';
import { faceOn, FACES, gets, HANDLE_METHODS, innerOf, listen, mapsVector, OBJECT, OBJECTS } from './facade.js';
import { relay, RESULTS, sets } from './facade.js';
import {
  AABB,
  ANGLE,
  AS_IS,
  INERTIA,
  LENGTH,
  MASS_DATA,
  plain,
  POSE,
  record,
  SPIN,
  TORQUE,
  VECTOR,
} from './measures.js';
import { addShape } from './shape.js';
import { moveSprite } from './sprites.js';

/** @import { BodyEvents, BodyOptions as SolidOptions, ContactData } from '../api.js' */
/** @import { Flat } from './facade.js' */
/** @import { AnyJoint } from './joints.js' */
/** @import { Measure, Pose, PoseLike, Vec2Like } from './measures.js' */
/** @import { Shape, ShapeOptions } from './shape.js' */
/** @import { World } from './world.js' */

/** @typedef {{ linearX: boolean, linearY: boolean, angular: boolean }} MotionLocks */
/**
 * @typedef {Omit<SolidOptions, 'position' | 'rotation' | 'linearVelocity' | 'angularVelocity' | 'motionLocks'> & {
 *   position?: Vec2Like, angle?: number, linearVelocity?: Vec2Like, angularVelocity?: number,
 *   motionLocks?: Partial<MotionLocks> }} BodyOptions
 */

/** @type {Measure<Partial<MotionLocks>, MotionLocks>} */
const LOCKS = record({ linearX: AS_IS, linearY: AS_IS, angular: ['angularZ', { ...AS_IS, take: takeFlag }] });

/** @type {Measure<boolean>['take']} So that a refusal has the name that the game used. */
function takeFlag(value, _, name) {
  return flag(value, name) !== 0;
}

export const BODY_OPTIONS = record({
  position: VECTOR,
  angle: ['rotation', ANGLE],
  linearVelocity: VECTOR,
  angularVelocity: SPIN,
  sleepThreshold: LENGTH,
  motionLocks: LOCKS,
  ...plain(['type', 'linearDamping', 'angularDamping', 'gravityScale', 'mass', 'enableSleep', 'isAwake', 'isBullet']),
  ...plain(['isEnabled', 'allowFastRotation', 'name', 'userId', 'userData']),
});

export class Body extends faceOn(
  SolidBody,
  [
    ...HANDLE_METHODS,
    'setMass',
    'getMass',
    'applyMassFromShapes',
    'setType',
    'getType',
    'setLinearDamping',
    'getLinearDamping',
    'setAngularDamping',
    'getAngularDamping',
    'setGravityScale',
    'getGravityScale',
    'setBullet',
    'isBullet',
    'allowFastRotation',
    'isFastRotationAllowed',
    'disable',
    'enable',
    'isEnabled',
    'setAwake',
    'isAwake',
    'enableSleep',
    'isSleepEnabled',
  ],
  {
    getPosition: gets(VECTOR),
    getAngle: gets(ANGLE, 'getRotation'),
    getTransform: gets(POSE),
    getInterpolatedTransform: gets(POSE),
    getWorldPoint: mapsVector('localPoint'),
    getLocalPoint: mapsVector('worldPoint'),
    getWorldVector: mapsVector('localVector'),
    getLocalVector: mapsVector('worldVector'),
    getWorldCenter: gets(VECTOR),
    getLocalCenter: gets(VECTOR),
    computeAabb: gets(AABB),
    setLinearVelocity: sets(VECTOR, 'velocity'),
    getLinearVelocity: gets(VECTOR),
    setAngularVelocity: sets(SPIN, 'velocity'),
    getAngularVelocity: gets(SPIN),
    getWorldPointVelocity: mapsVector('worldPoint'),
    setLocalRotationalInertia: sets(INERTIA, 'inertia'),
    getLocalRotationalInertia: gets(INERTIA),
    setMassData: sets(MASS_DATA, 'massData'),
    getMassData: gets(MASS_DATA),
    setMotionLocks: sets(LOCKS, 'locks'),
    getMotionLocks: gets(LOCKS),
    setSleepThreshold: sets(LENGTH, 'speed'),
    getSleepThreshold: gets(LENGTH),
  },
) {
  /** @type {number} The same on every machine that runs the same simulation. */
  get id() {
    return innerOf(this).id;
  }

  /** @returns {World} */
  getWorld() {
    return relay(this, 'getWorld', {}, [], OBJECT);
  }

  /**
   * @param {ShapeOptions} options
   * @returns {Shape}
   */
  addShape(options) {
    return addShape(this, options);
  }

  /** @returns {Shape[]} */
  getShapes() {
    return relay(this, 'getShapes', {}, [], OBJECTS);
  }

  /** @returns {AnyJoint[]} */
  getJoints() {
    return relay(this, 'getJoints', {}, [], OBJECTS);
  }

  /** @returns {Flat<ContactData>[]} */
  getContactData() {
    return relay(this, 'getContactData', {}, [], RESULTS);
  }

  /**
   * @template {keyof BodyEvents} Name
   * @param {Name} name
   * @param {(event: Flat<BodyEvents[Name]>) => void} listener
   */
  on(name, listener) {
    return listen(this, name, listener);
  }

  /**
   * @param {PoseLike} worldFrame
   * @returns {Pose}
   */
  getLocalFrame(worldFrame) {
    return relay(this, 'getLocalFrame', { worldFrame: POSE }, [worldFrame], POSE);
  }

  /**
   * @param {Vec2Like} position
   * @param {number} [angle] as it is, by default
   */
  setTransform(position, angle) {
    relay(this, 'setTransform', angle === undefined ? { position: VECTOR } : { position: VECTOR, angle: ANGLE }, [
      position,
      angle,
    ]);
    moveSprite(this); // no step reports a static or a disabled body as moved
  }

  /**
   * @param {PoseLike} target
   * @param {number} dt
   */
  setTargetTransform(target, dt, wake = true) {
    relay(this, 'setTargetTransform', { target: POSE }, [target, dt, wake]);
  }

  /**
   * @param {Vec2Like} force
   * @param {Vec2Like} point
   */
  applyForce(force, point, wake = true) {
    relay(this, 'applyForce', { force: VECTOR, point: VECTOR }, [force, point, wake]);
  }

  /** @param {Vec2Like} force */
  applyForceToCenter(force, wake = true) {
    relay(this, 'applyForceToCenter', { force: VECTOR }, [force, wake]);
  }

  /** @param {number} torque */
  applyTorque(torque, wake = true) {
    relay(this, 'applyTorque', { torque: TORQUE }, [torque, wake]);
  }

  /**
   * @param {Vec2Like} impulse
   * @param {Vec2Like} point
   */
  applyLinearImpulse(impulse, point, wake = true) {
    relay(this, 'applyLinearImpulse', { impulse: VECTOR, point: VECTOR }, [impulse, point, wake]);
  }

  /** @param {Vec2Like} impulse */
  applyLinearImpulseToCenter(impulse, wake = true) {
    relay(this, 'applyLinearImpulseToCenter', { impulse: VECTOR }, [impulse, wake]);
  }

  /** @param {number} impulse */
  applyAngularImpulse(impulse, wake = true) {
    relay(this, 'applyAngularImpulse', { impulse: TORQUE }, [impulse, wake]);
  }
}

FACES.set(SolidBody, Body);
