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
    getConstraintForce: gets(VECTOR),
    getConstraintTorque: gets(TORQUE),
    getLinearSeparation: gets(LENGTH),
    setLocalFrameA: sets(FRAME, 'localFrame'),
    getLocalFrameA: gets(FRAME),
    setLocalFrameB: sets(FRAME, 'localFrame'),
    getLocalFrameB: gets(FRAME),
    setForceThreshold: sets(LENGTH, 'force'),
    getForceThreshold: gets(LENGTH),
    setTorqueThreshold: sets(AREA, 'torque'),
    getTorqueThreshold: gets(AREA),
  },
) {
  /** @type {number} The same on every machine that runs the same simulation. */
  get id() {
    return innerOf(this).id;
  }

  /** @type {keyof JointClasses} */
  get type() {
    return innerOf(this).type;
  }

  /** @returns {World} */
  getWorld() {
    return relay(this, 'getWorld', {}, [], OBJECT);
  }

  /** @returns {Body} */
  getBodyA() {
    return relay(this, 'getBodyA', {}, [], OBJECT);
  }

  /** @returns {Body} */
  getBodyB() {
    return relay(this, 'getBodyB', {}, [], OBJECT);
  }

  /**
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
  setMotorSpeed: sets(LENGTH, 'speed'),
  getMotorSpeed: gets(LENGTH),
  setMaxMotorForce: sets(LENGTH, 'force'),
  getMaxMotorForce: gets(LENGTH),
  getMotorForce: gets(LENGTH),
};

export class DistanceJoint extends faceOn(
  solid.DistanceJoint,
  [...SWITCHES],
  {
    ...LINEAR_MOTOR,
    setLength: sets(LENGTH, 'length'),
    getLength: gets(LENGTH),
    setSpringForceRange: setsLengths,
    getLowerSpringForce: gets(LENGTH),
    getUpperSpringForce: gets(LENGTH),
    setLengthRange: setsLengths,
    getMinLength: gets(LENGTH),
    getMaxLength: gets(LENGTH),
    getCurrentLength: gets(LENGTH),
  },
  Joint,
) {}

export class PrismaticJoint extends faceOn(
  solid.PrismaticJoint,
  [...SWITCHES],
  {
    ...LINEAR_MOTOR,
    setTargetTranslation: sets(LENGTH, 'translation'),
    getTargetTranslation: gets(LENGTH),
    setLimits: setsLengths,
    getLowerLimit: gets(LENGTH),
    getUpperLimit: gets(LENGTH),
    getTranslation: gets(LENGTH),
    getSpeed: gets(LENGTH),
  },
  Joint,
) {}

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
  { setMaxMotorTorque: sets(AREA, 'torque'), getMaxMotorTorque: gets(AREA), getMotorTorque: gets(AREA) },
  Joint,
) {}

export class WeldJoint extends faceOn(solid.WeldJoint, [...TWO_SPRINGS], undefined, Joint) {}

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
    setSuspensionLimits: setsLengths,
    getLowerSuspensionLimit: gets(LENGTH),
    getUpperSuspensionLimit: gets(LENGTH),
    setMaxSpinTorque: sets(AREA, 'torque'),
    getMaxSpinTorque: gets(AREA),
    getTranslation: gets(LENGTH),
    getSpinTorque: gets(AREA),
  },
  Joint,
) {}

export class MotorJoint extends faceOn(
  solid.MotorJoint,
  [...TWO_SPRINGS],
  {
    setLinearVelocity: sets(VECTOR, 'velocity'),
    getLinearVelocity: gets(VECTOR),
    setAngularVelocity: sets(SPIN, 'velocity'),
    getAngularVelocity: gets(SPIN),
    setMaxVelocityForce: sets(LENGTH, 'force'),
    getMaxVelocityForce: gets(LENGTH),
    setMaxVelocityTorque: sets(AREA, 'torque'),
    getMaxVelocityTorque: gets(AREA),
    setMaxSpringForce: sets(LENGTH, 'force'),
    getMaxSpringForce: gets(LENGTH),
    setMaxSpringTorque: sets(AREA, 'torque'),
    getMaxSpringTorque: gets(AREA),
  },
  Joint,
) {}

export class FilterJoint extends Joint {}

FACES.set(SolidJoint, Joint)
  .set(solid.DistanceJoint, DistanceJoint)
  .set(solid.PrismaticJoint, PrismaticJoint)
  .set(solid.RevoluteJoint, RevoluteJoint)
  .set(solid.WeldJoint, WeldJoint)
  .set(solid.WheelJoint, WheelJoint)
  .set(solid.MotorJoint, MotorJoint)
  .set(solid.FilterJoint, FilterJoint);
