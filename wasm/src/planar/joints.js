// 2D joints. Their methods are the main entry point's, in the world's own units.
import { Joint as SolidJoint } from '../joints/joint.js';
import * as solid from '../joints/kinds.js';
import { faceOn, FACES, gets, HANDLE_METHODS, innerOf, listen, OBJECT, relay, sets, setsLengths } from './facade.js';
import { AREA, FRAME, LENGTH, SPIN, TORQUE, VECTOR } from './measures.js';

/** @import { JointEvent } from '../api.js' */
/** @import { Body } from './body.js' */
/** @import { Flat } from './facade.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {{ distance: DistanceJoint, revolute: RevoluteJoint, prismatic: PrismaticJoint, weld: WeldJoint,
 *   wheel: WheelJoint, motor: MotorJoint, filter: FilterJoint }} JointClasses
 */
/** @typedef {JointClasses[keyof JointClasses]} AnyJoint */

/** Ties a frame on one 2D body to a frame on another. Made by `world.createJoint()`. */
export class Joint extends faceOn(
  SolidJoint,
  [
    ...HANDLE_METHODS,
    'getType',
    'wakeBodies',
    'getAngularSeparation',
    'setConstraintTuning',
    'getConstraintTuning',
    'setBreakable',
    'isBreakable',
    'setCollideConnected',
    'getCollideConnected',
  ],
  {
    /** The force that it put on B, as the mean over the last step. */
    getConstraintForce: gets(VECTOR),
    /** The torque that it put on B, as the mean over the last step. */
    getConstraintTorque: gets(TORQUE),
    /** How far B is from where the joint allows it to be. */
    getLinearSeparation: gets(LENGTH),
    /** Sets its frame on body A, from that body's origin. */
    setLocalFrameA: sets(FRAME, 'localFrame'),
    /** Its frame on body A, from that body's origin. */
    getLocalFrameA: gets(FRAME),
    /** Sets its frame on body B, from that body's origin. */
    setLocalFrameB: sets(FRAME, 'localFrame'),
    /** Its frame on body B, from that body's origin. */
    getLocalFrameB: gets(FRAME),
    /** Sets the force above which a step sends a `jointThreshold` event. */
    setForceThreshold: sets(LENGTH, 'force'),
    /** The force above which a step sends a `jointThreshold` event. */
    getForceThreshold: gets(LENGTH),
    /** Sets the torque above which a step sends a `jointThreshold` event. */
    setTorqueThreshold: sets(AREA, 'torque'),
    /** The torque above which a step sends a `jointThreshold` event. */
    getTorqueThreshold: gets(AREA),
  },
) {
  /** @type {number} The same on every machine that runs the same simulation. */
  get id() {
    return innerOf(this).id;
  }

  /**
   * Its kind.
   * @type {keyof JointClasses}
   */
  get type() {
    return innerOf(this).type;
  }

  /**
   * The world that holds it.
   * @returns {World}
   */
  getWorld() {
    return relay(this, 'getWorld', {}, [], OBJECT);
  }

  /**
   * The body that has frame A.
   * @returns {Body}
   */
  getBodyA() {
    return relay(this, 'getBodyA', {}, [], OBJECT);
  }

  /**
   * The body that has frame B.
   * @returns {Body}
   */
  getBodyB() {
    return relay(this, 'getBodyB', {}, [], OBJECT);
  }

  /**
   * Listens for an event, and returns a function that unsubscribes.
   * @param {'jointThreshold'} name
   * @param {(event: Flat<JointEvent>) => void} listener
   */
  on(name, listener) {
    return listen(this, name, listener);
  }
}

const SWITCHES = /** @type {const} */ ([
  'enableSpring',
  'isSpringEnabled',
  'setSpringHertz',
  'getSpringHertz',
  'setSpringDampingRatio',
  'getSpringDampingRatio',
  'enableLimit',
  'isLimitEnabled',
  'enableMotor',
  'isMotorEnabled',
]);

const TWO_SPRINGS = /** @type {const} */ ([
  'setLinearHertz',
  'getLinearHertz',
  'setLinearDampingRatio',
  'getLinearDampingRatio',
  'setAngularHertz',
  'getAngularHertz',
  'setAngularDampingRatio',
  'getAngularDampingRatio',
]);

const LINEAR_MOTOR = {
  /** Sets the speed that the motor aims for. */
  setMotorSpeed: sets(LENGTH, 'speed'),
  /** The speed that the motor aims for. */
  getMotorSpeed: gets(LENGTH),
  /** Sets the most force that the motor uses. */
  setMaxMotorForce: sets(LENGTH, 'force'),
  /** The most force that the motor uses. */
  getMaxMotorForce: gets(LENGTH),
  /** What the motor used at the end of the last step. */
  getMotorForce: gets(LENGTH),
};

/** Keeps the frames' origins apart: a rod, a spring or a rope. */
export class DistanceJoint extends faceOn(
  solid.DistanceJoint,
  [...SWITCHES],
  {
    ...LINEAR_MOTOR,
    /** Sets the length of the rod, or of the spring at rest. */
    setLength: sets(LENGTH, 'length'),
    /** The length of the rod, or of the spring at rest. */
    getLength: gets(LENGTH),
    /** Sets the range of the spring's force, which is negative when it pulls. */
    setSpringForceRange: setsLengths,
    /** Minus the hardest that the spring pulls. */
    getLowerSpringForce: gets(LENGTH),
    /** The hardest that the spring pushes. */
    getUpperSpringForce: gets(LENGTH),
    /** Sets the least and the greatest length that the limit allows. */
    setLengthRange: setsLengths,
    /** The least length that the limit allows. */
    getMinLength: gets(LENGTH),
    /** The greatest length that the limit allows. */
    getMaxLength: gets(LENGTH),
    /** The distance between the frames' origins. */
    getCurrentLength: gets(LENGTH),
  },
  Joint,
) {}

/** Slides along frame A's x axis, without turning. */
export class PrismaticJoint extends faceOn(
  solid.PrismaticJoint,
  [...SWITCHES],
  {
    ...LINEAR_MOTOR,
    /** Sets the translation at which the spring rests. */
    setTargetTranslation: sets(LENGTH, 'translation'),
    /** The translation at which the spring rests. */
    getTargetTranslation: gets(LENGTH),
    /** Sets the range that the limit allows. */
    setLimits: setsLengths,
    /** The lower end of the limit. */
    getLowerLimit: gets(LENGTH),
    /** The upper end of the limit. */
    getUpperLimit: gets(LENGTH),
    /** How far B has slid along frame A's x axis. */
    getTranslation: gets(LENGTH),
    /** How fast B slides along frame A's x axis. */
    getSpeed: gets(LENGTH),
  },
  Joint,
) {}

/** A hinge. */
export class RevoluteJoint extends faceOn(
  solid.RevoluteJoint,
  [
    ...SWITCHES,
    'setTargetAngle',
    'getTargetAngle',
    'setLimits',
    'getLowerLimit',
    'getUpperLimit',
    'setMotorSpeed',
    'getMotorSpeed',
    'getAngle',
    'getSpeed',
  ],
  {
    /** Sets the most torque that the motor uses. */
    setMaxMotorTorque: sets(AREA, 'torque'),
    /** The most torque that the motor uses. */
    getMaxMotorTorque: gets(AREA),
    /** What the motor used at the end of the last step. */
    getMotorTorque: gets(AREA),
  },
  Joint,
) {}

/** Holds frame B on frame A, rigidly or with springs. */
export class WeldJoint extends faceOn(solid.WeldJoint, [...TWO_SPRINGS], undefined, Joint) {}

/** A wheel, B, that spins freely and slides on a suspension along frame A's x axis. */
export class WheelJoint extends faceOn(
  solid.WheelJoint,
  [
    'enableSuspension',
    'isSuspensionEnabled',
    'setSuspensionHertz',
    'getSuspensionHertz',
    'setSuspensionDampingRatio',
    'getSuspensionDampingRatio',
    'enableSuspensionLimit',
    'isSuspensionLimitEnabled',
    'enableSpinMotor',
    'isSpinMotorEnabled',
    'setSpinMotorSpeed',
    'getSpinMotorSpeed',
    'getSpinSpeed',
  ],
  {
    /** Sets the range of the suspension's travel. */
    setSuspensionLimits: setsLengths,
    /** The lower end of the suspension's travel. */
    getLowerSuspensionLimit: gets(LENGTH),
    /** The upper end of the suspension's travel. */
    getUpperSuspensionLimit: gets(LENGTH),
    /** Sets the most torque with which the motor spins the wheel. */
    setMaxSpinTorque: sets(AREA, 'torque'),
    /** The most torque with which the motor spins the wheel. */
    getMaxSpinTorque: gets(AREA),
    /** How far B has slid along frame A's x axis. */
    getTranslation: gets(LENGTH),
    /** What the motor used at the end of the last step. */
    getSpinTorque: gets(AREA),
  },
  Joint,
) {}

/** Drives frame B toward frame A with springs, and toward a velocity with motors. */
export class MotorJoint extends faceOn(
  solid.MotorJoint,
  [...TWO_SPRINGS],
  {
    /** Sets the velocity that its motor aims for, in frame A. */
    setLinearVelocity: sets(VECTOR, 'velocity'),
    /** The velocity that its motor aims for, in frame A. */
    getLinearVelocity: gets(VECTOR),
    /** Sets the angular velocity (rad/s) that its motor aims for, in frame A. */
    setAngularVelocity: sets(SPIN, 'velocity'),
    /** The angular velocity (rad/s) that its motor aims for, in frame A. */
    getAngularVelocity: gets(SPIN),
    /** Sets the most force that the motor uses. */
    setMaxVelocityForce: sets(LENGTH, 'force'),
    /** The most force that the motor uses. */
    getMaxVelocityForce: gets(LENGTH),
    /** Sets the most torque that the motor uses. */
    setMaxVelocityTorque: sets(AREA, 'torque'),
    /** The most torque that the motor uses. */
    getMaxVelocityTorque: gets(AREA),
    /** Sets the most force that the linear spring uses. */
    setMaxSpringForce: sets(LENGTH, 'force'),
    /** The most force that the linear spring uses. */
    getMaxSpringForce: gets(LENGTH),
    /** Sets the most torque that the angular spring uses. */
    setMaxSpringTorque: sets(AREA, 'torque'),
    /** The most torque that the angular spring uses. */
    getMaxSpringTorque: gets(AREA),
  },
  Joint,
) {}

/** Constrains nothing, and only keeps its two bodies from colliding. */
export class FilterJoint extends Joint {}

FACES.set(SolidJoint, Joint)
  .set(solid.DistanceJoint, DistanceJoint)
  .set(solid.PrismaticJoint, PrismaticJoint)
  .set(solid.RevoluteJoint, RevoluteJoint)
  .set(solid.WeldJoint, WeldJoint)
  .set(solid.WheelJoint, WheelJoint)
  .set(solid.MotorJoint, MotorJoint)
  .set(solid.FilterJoint, FilterJoint);
