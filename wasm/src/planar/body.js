// 2D bodies. A method that is not described here is as the main entry point's, in the world's own units.
import { Body as SolidBody } from '../body.js';
import { flag } from '../bridge/values.js';
import { faceOn, FACES, gets, HANDLE_METHODS, innerOf, listen, mapsVector, OBJECT, OBJECTS } from './facade.js';
import { relay, RESULT, RESULTS, sets } from './facade.js';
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
import { PLANES } from './mover.js';
import { askWithMover, askWithShape, CAST, MOVER, MOVER_CAST, OVERLAP, RAY } from './queries.js';
import { addShape } from './shape.js';
import { moveSprite } from './sprites.js';

/** @import { BodyEvents, BodyOptions as SolidOptions, ContactData, QueryOptions, RayHit } from '../api.js' */
/** @import { Flat } from './facade.js' */
/** @import { GeometryOptions } from './geometry.js' */
/** @import { AnyJoint } from './joints.js' */
/** @import { Measure, Pose, PoseLike, Vec2Like } from './measures.js' */
/** @import { CollisionPlane, Mover } from './mover.js' */
/** @import { Shape, ShapeOptions } from './shape.js' */
/** @import { World } from './world.js' */

/**
 * The axes along which a body cannot move, and whether it cannot turn.
 * @typedef {{ linearX: boolean, linearY: boolean, angular: boolean }} MotionLocks
 */
/**
 * As in 3D, with vectors of the plane in the world's units, and angles in radians.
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

/** A rigid body of a 2D world, made by `world.createBody()`. */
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
    /** Where its origin is, in the world. */
    getPosition: gets(VECTOR),
    /** Its angle, from -pi to pi. */
    getAngle: gets(ANGLE, 'getRotation'),
    /** Its position and its rotation together. */
    getTransform: gets(POSE),
    /** Where to draw it, as of the fraction that `world.advance()` last returned. */
    getInterpolatedTransform: gets(POSE),
    /** A point of the body's frame, in the world. */
    getWorldPoint: mapsVector('localPoint'),
    /** A point of the world, in the body's frame. */
    getLocalPoint: mapsVector('worldPoint'),
    /** A direction of the body's frame, in the world. */
    getWorldVector: mapsVector('localVector'),
    /** A direction of the world, in the body's frame. */
    getLocalVector: mapsVector('worldVector'),
    /** The centre of mass, in the world. */
    getWorldCenter: gets(VECTOR),
    /** The centre of mass, in the body's frame. */
    getLocalCenter: gets(VECTOR),
    /** The bounds of its shapes, or its origin if it has none. */
    computeAabb: gets(AABB),
    /** Sets the velocity of its centre of mass. */
    setLinearVelocity: sets(VECTOR, 'velocity'),
    /** The velocity of its centre of mass. */
    getLinearVelocity: gets(VECTOR),
    /** Sets its angular velocity (rad/s). */
    setAngularVelocity: sets(SPIN, 'velocity'),
    /** Its angular velocity (rad/s). */
    getAngularVelocity: gets(SPIN),
    /** The velocity of the body's material at a point in the world. */
    getWorldPointVelocity: mapsVector('worldPoint'),
    /** Sets its inertia about the centre of mass. */
    setLocalRotationalInertia: sets(INERTIA, 'inertia'),
    /** Its inertia about the centre of mass. */
    getLocalRotationalInertia: gets(INERTIA),
    /** Sets its mass, centre of mass and inertia. */
    setMassData: sets(MASS_DATA, 'massData'),
    /** Its mass, centre of mass and inertia. */
    getMassData: gets(MASS_DATA),
    /** Sets the world axes along or about which it cannot move. */
    setMotionLocks: sets(LOCKS, 'locks'),
    /** The world axes along or about which it cannot move. */
    getMotionLocks: gets(LOCKS),
    /** Sets the speed of its farthest point below which it counts as resting. */
    setSleepThreshold: sets(LENGTH, 'speed'),
    /** The speed of its farthest point below which it counts as resting. */
    getSleepThreshold: gets(LENGTH),
  },
) {
  /** @type {number} The same on every machine that runs the same simulation. */
  get id() {
    return innerOf(this).id;
  }

  /**
   * The world that holds it.
   * @returns {World}
   */
  getWorld() {
    return relay(this, 'getWorld', {}, [], OBJECT);
  }

  /**
   * Adds a shape. Queries see it at once, and it collides from the next step.
   * @param {ShapeOptions} options
   * @returns {Shape}
   */
  addShape(options) {
    return addShape(this, options);
  }

  /**
   * Its shapes, oldest first.
   * @returns {Shape[]}
   */
  getShapes() {
    return relay(this, 'getShapes', {}, [], OBJECTS);
  }

  /**
   * Its joints, newest first.
   * @returns {AnyJoint[]}
   */
  getJoints() {
    return relay(this, 'getJoints', {}, [], OBJECTS);
  }

  /**
   * Each place in which it now touches another.
   * @returns {Flat<ContactData>[]}
   */
  getContactData() {
    return relay(this, 'getContactData', {}, [], RESULTS);
  }

  /**
   * Listens for an event, and returns a function that unsubscribes.
   * @template {keyof BodyEvents} Name
   * @param {Name} name
   * @param {(event: Flat<BodyEvents[Name]>) => void} listener
   */
  on(name, listener) {
    return listen(this, name, listener);
  }

  /**
   * A frame of the world, in the body's own coordinates.
   * @param {PoseLike} worldFrame
   * @param {Pose} [out]
   * @returns {Pose}
   */
  getLocalFrame(worldFrame, out) {
    return relay(this, 'getLocalFrame', { worldFrame: POSE }, [worldFrame], POSE, out);
  }

  /**
   * The world's castRay() against this body alone, as if it were at `bodyPose`.
   * @param {PoseLike} bodyPose
   * @param {Vec2Like} origin
   * @param {Vec2Like} translation
   * @param {QueryOptions} [options]
   * @returns {Flat<RayHit> | null}
   */
  castRay(bodyPose, origin, translation, options) {
    return relay(this, 'castRay', { bodyPose: POSE, ...RAY }, [bodyPose, origin, translation, options], RESULT);
  }

  /**
   * The world's castShape() against this body alone, as if it were at `bodyPose`.
   * @param {PoseLike} bodyPose
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {Vec2Like} translation
   * @param {QueryOptions} [options]
   * @returns {Flat<RayHit> | null}
   */
  castShape(bodyPose, geometry, pose, translation, options) {
    const values = [bodyPose, geometry, pose, translation, options];
    return askWithShape(this, 'castShape', { bodyPose: POSE, ...CAST }, values, RESULT);
  }

  /**
   * Whether geometry overlaps this body, as if it were at `bodyPose`.
   * @param {PoseLike} bodyPose
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {QueryOptions} [options]
   * @returns {boolean}
   */
  overlapShape(bodyPose, geometry, pose, options) {
    return askWithShape(this, 'overlapShape', { bodyPose: POSE, ...OVERLAP }, [bodyPose, geometry, pose, options]);
  }

  /**
   * The world's collideMover() against this body alone, as if it were at `bodyPose`.
   * @param {PoseLike} bodyPose
   * @param {Vec2Like} origin
   * @param {Mover} mover
   * @param {QueryOptions} [options]
   * @returns {CollisionPlane[]}
   */
  collideMover(bodyPose, origin, mover, options) {
    return askWithMover(this, 'collideMover', { bodyPose: POSE, ...MOVER }, [bodyPose, origin, mover, options], PLANES);
  }

  /**
   * The world's castMover() against this body alone, as if it were at `bodyPose`.
   * @param {PoseLike} bodyPose
   * @param {Vec2Like} origin
   * @param {Mover} mover
   * @param {Vec2Like} translation
   * @param {QueryOptions} [options]
   * @returns {number}
   */
  castMover(bodyPose, origin, mover, translation, options) {
    const values = [bodyPose, origin, mover, translation, options];
    return askWithMover(this, 'castMover', { bodyPose: POSE, ...MOVER_CAST }, values);
  }

  /**
   * Teleports the body, keeping its velocity.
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
   * Sets the velocities that reach `target` in `dt` seconds.
   * @param {PoseLike} target
   * @param {number} dt
   */
  setTargetTransform(target, dt, wake = true) {
    relay(this, 'setTargetTransform', { target: POSE }, [target, dt, wake]);
  }

  /**
   * Pushes at a point throughout the next step. Only a dynamic body feels it.
   * @param {Vec2Like} force
   * @param {Vec2Like} point
   */
  applyForce(force, point, wake = true) {
    relay(this, 'applyForce', { force: VECTOR, point: VECTOR }, [force, point, wake]);
  }

  /**
   * Pushes at the centre of mass throughout the next step. Only a dynamic body feels it.
   * @param {Vec2Like} force
   */
  applyForceToCenter(force, wake = true) {
    relay(this, 'applyForceToCenter', { force: VECTOR }, [force, wake]);
  }

  /**
   * Twists throughout the next step. Only a dynamic body feels it.
   * @param {number} torque
   */
  applyTorque(torque, wake = true) {
    relay(this, 'applyTorque', { torque: TORQUE }, [torque, wake]);
  }

  /**
   * Strikes at a point, changing a dynamic body's velocities at once.
   * @param {Vec2Like} impulse
   * @param {Vec2Like} point
   */
  applyLinearImpulse(impulse, point, wake = true) {
    relay(this, 'applyLinearImpulse', { impulse: VECTOR, point: VECTOR }, [impulse, point, wake]);
  }

  /**
   * Strikes at the centre of mass, changing a dynamic body's velocity at once.
   * @param {Vec2Like} impulse
   */
  applyLinearImpulseToCenter(impulse, wake = true) {
    relay(this, 'applyLinearImpulseToCenter', { impulse: VECTOR }, [impulse, wake]);
  }

  /**
   * Changes a dynamic body's spin at once.
   * @param {number} impulse
   */
  applyAngularImpulse(impulse, wake = true) {
    relay(this, 'applyAngularImpulse', { impulse: TORQUE }, [impulse, wake]);
  }
}

FACES.set(SolidBody, Body);
