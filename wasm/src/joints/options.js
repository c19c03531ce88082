// What createJoint() takes for each kind of joint.
//
// A spring's frequency is that at which its two bodies would swing on it alone, whatever their masses. A cap on a
// force, and either end of a range, may be infinite. Angles are in radians.
import * as c from '../../../dist/engine.js';
import { optionTable } from '../bridge/options.js';
import { writeFlag, writeFloat, writeText, writeWideId } from '../bridge/values.js';
import { writeQuat, writeVec3 } from '../bridge/vectors.js';
import { writeFrame } from './frames.js';
import { writeAxes, writeRadialLimit } from './six-dof.js';

/** @import { Body } from '../body.js' */
/** @import { Field } from '../bridge/options.js' */
/** @import { Writer } from '../bridge/values.js' */
/** @import { QuatLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { Frame } from './frames.js' */

/**
 * Give the frames in the world, by `anchor` and `axis`, or on each body, by `localFrameA` and `localFrameB`. The first
 * way joins the bodies as they stand, and is the default.
 * @typedef {object} SharedJointOptions
 * @property {Body} bodyA The body that has frame A.
 * @property {Body} bodyB The body that has frame B.
 * @property {Vec3Like} [anchor] The origin of both frames; B's origin, or for a distance or gear joint each body's own.
 * @property {Vec3Like} [axis] The frames' x axis for a prismatic or wheel joint, and z for the others; the world's.
 * @property {Frame} [localFrameA] From A's origin, not its centre of mass.
 * @property {Frame} [localFrameB] Likewise on B.
 * @property {number} [constraintHertz] Of the stiff spring that holds what is locked or past a limit, capped at a
 *   quarter of the sub-step rate; 60.
 * @property {number} [constraintDampingRatio] 2
 * @property {number} [forceThreshold] N, above which a step sends a `jointThreshold` event; Infinity.
 * @property {number} [torqueThreshold] N m, likewise; Infinity.
 * @property {boolean} [isBreakable] The step that passes a threshold also destroys the joint; false.
 * @property {boolean} [collideConnected] The two bodies may collide; false.
 * @property {string | null} [name] Up to 1,024 bytes of UTF-8, which are saved and rolled back.
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData] Any value, which is neither saved nor rolled back.
 */

/**
 * In the world, for the kinds whose two frames lie apart.
 * @typedef {object} EachBodyOptions
 * @property {Vec3Like} [anchorA] A's origin.
 * @property {Vec3Like} [anchorB] B's origin.
 * @property {Vec3Like} [axisA] Frame A's z axis.
 * @property {Vec3Like} [axisB] Frame B's z axis, or the line along which a rack slides.
 */

/**
 * @typedef {object} DistanceOptions
 * @property {number} [length] m, of the rod or of the spring at rest; the present distance.
 * @property {boolean} [enableSpring] false
 * @property {number} [hertz] Of the spring; 0.
 * @property {number} [dampingRatio] Of the spring; 0.
 * @property {number} [lowerSpringForce] N, minus the hardest that the spring pulls; -Infinity.
 * @property {number} [upperSpringForce] N, the hardest that it pushes; Infinity.
 * @property {boolean} [enableLimit] false
 * @property {number} [minLength] m; 0.
 * @property {number} [maxLength] m; Infinity.
 * @property {boolean} [enableMotor] false
 * @property {number} [maxMotorForce] N; 0.
 * @property {number} [motorSpeed] m/s, of lengthening; 0.
 */

/**
 * @typedef {object} MotorOptions
 * @property {Vec3Like} [linearVelocity] m/s, in frame A; zero.
 * @property {number} [maxVelocityForce] N; 0.
 * @property {Vec3Like} [angularVelocity] rad/s, in frame A; zero.
 * @property {number} [maxVelocityTorque] N m; 0.
 * @property {number} [linearHertz] 0, for no spring.
 * @property {number} [linearDampingRatio] 0
 * @property {number} [maxSpringForce] N; Infinity.
 * @property {number} [angularHertz] 0, for no spring.
 * @property {number} [angularDampingRatio] 0
 * @property {number} [maxSpringTorque] N m; Infinity.
 */

/**
 * @typedef {object} ParallelOptions
 * @property {number} [hertz] 1
 * @property {number} [dampingRatio] 1
 * @property {number} [maxTorque] N m; Infinity.
 */

/**
 * @typedef {object} PrismaticOptions
 * @property {boolean} [enableSpring] false
 * @property {number} [hertz] Of the spring; 0.
 * @property {number} [dampingRatio] Of the spring; 0.
 * @property {number} [targetTranslation] m, of the spring; 0.
 * @property {boolean} [enableLimit] false
 * @property {number} [lowerTranslation] m; 0.
 * @property {number} [upperTranslation] m; 0.
 * @property {boolean} [enableMotor] false
 * @property {number} [maxMotorForce] N; 0.
 * @property {number} [motorSpeed] m/s; 0.
 */

/**
 * @typedef {object} RevoluteOptions
 * @property {boolean} [enableSpring] false
 * @property {number} [hertz] Of the spring; 0.
 * @property {number} [dampingRatio] Of the spring; 0.
 * @property {number} [targetAngle] Of the spring; 0.
 * @property {boolean} [enableLimit] false
 * @property {number} [lowerAngle] 0
 * @property {number} [upperAngle] 0
 * @property {boolean} [enableMotor] false
 * @property {number} [maxMotorTorque] N m; 0.
 * @property {number} [motorSpeed] rad/s; 0.
 */

/**
 * @typedef {object} SphericalOptions
 * @property {boolean} [enableSpring] false
 * @property {number} [hertz] Of the spring; 0.
 * @property {number} [dampingRatio] Of the spring; 0.
 * @property {QuatLike} [targetRotation] Of the spring; the identity.
 * @property {boolean} [enableConeLimit] false
 * @property {number} [coneAngle] From the cone's axis to its side; 0.
 * @property {number} [coneAngleY] If not 0, the cone is an ellipse that allows this about y, and `coneAngle` about x; 0.
 * @property {Vec3Like} [coneAxis] In frame A, which the shortest turn from z takes the cone to; (0, 0, 1).
 * @property {boolean} [enableTwistLimit] false
 * @property {number} [lowerTwistAngle] 0
 * @property {number} [upperTwistAngle] 0
 * @property {boolean} [enableMotor] false
 * @property {number} [maxMotorTorque] N m; 0.
 * @property {Vec3Like} [motorVelocity] rad/s, in frame A; zero.
 */

/**
 * @typedef {object} WeldOptions
 * @property {number} [linearHertz] 0, for rigid.
 * @property {number} [linearDampingRatio] 0
 * @property {number} [angularHertz] 0, for rigid.
 * @property {number} [angularDampingRatio] 0
 */

/**
 * @typedef {object} WheelOptions
 * @property {Vec3Like} [spinAxis] In the world, at right angles to `axis`; where the shortest turn from x to `axis`
 *   takes z.
 * @property {boolean} [enableSuspensionSpring] true
 * @property {number} [suspensionHertz] As the wheel would bounce if it hung free; 1.
 * @property {number} [suspensionDampingRatio] 0.7
 * @property {boolean} [enableSuspensionLimit] false
 * @property {number} [lowerSuspensionLimit] m; 0.
 * @property {number} [upperSuspensionLimit] m; 0.
 * @property {boolean} [enableSpinMotor] false
 * @property {number} [maxSpinTorque] N m; 0.
 * @property {number} [spinSpeed] rad/s; 0.
 * @property {boolean} [enableSteering] false, which holds the wheel straight.
 * @property {number} [steeringHertz] 1
 * @property {number} [steeringDampingRatio] 0.7
 * @property {number} [targetSteeringAngle] 0
 * @property {number} [maxSteeringTorque] N m; Infinity.
 * @property {boolean} [enableSteeringLimit] false
 * @property {number} [lowerSteeringLimit] 0
 * @property {number} [upperSteeringLimit] 0
 */

/**
 * @typedef {object} GearOptions
 * @property {number} [ratio] B's teeth over A's, or negative for a belt; 1.
 * @property {boolean} [isRack] B slides along its frame's x instead, and `ratio` is in radians for each metre; false.
 */

/** @type {Record<string, Field | null>} */
const SHARED_FIELDS = {
  type: null,
  bodyA: null,
  bodyB: null,
  anchor: null,
  axis: null,
  localFrameA: [c.JOINT_DEF.localFrameA, writeFrame],
  localFrameB: [c.JOINT_DEF.localFrameB, writeFrame],
  constraintHertz: [c.JOINT_DEF.constraintHertz, writeFloat],
  constraintDampingRatio: [c.JOINT_DEF.constraintDampingRatio, writeFloat],
  forceThreshold: [c.JOINT_DEF.forceThreshold, writeFloat],
  torqueThreshold: [c.JOINT_DEF.torqueThreshold, writeFloat],
  isBreakable: [c.JOINT_DEF.isBreakable, writeFlag],
  collideConnected: [c.JOINT_DEF.collideConnected, writeFlag],
  name: [c.JOINT_DEF.name, writeText],
  userId: [c.JOINT_DEF.userData, writeWideId],
  userData: null,
};

const ON_EACH_BODY = { anchorA: null, anchorB: null, axisA: null, axisB: null };

/**
 * @param {Record<string, number>} struct A kind's definition, which starts with the shared one.
 * @param {Record<string, Writer | null>} writers By field. Null marks an option that places the frames.
 */
function optionsOf(struct, writers) {
  const table = optionTable(SHARED_FIELDS);
  for (const [name, write] of Object.entries(writers)) table.set(name, write && [struct[name], write]);
  return { size: struct.sizeof, table };
}

export const DISTANCE_OPTIONS = optionsOf(c.DISTANCE_JOINT_DEF, {
  length: writeFloat,
  enableSpring: writeFlag,
  hertz: writeFloat,
  dampingRatio: writeFloat,
  lowerSpringForce: writeFloat,
  upperSpringForce: writeFloat,
  enableLimit: writeFlag,
  minLength: writeFloat,
  maxLength: writeFloat,
  enableMotor: writeFlag,
  maxMotorForce: writeFloat,
  motorSpeed: writeFloat,
  ...ON_EACH_BODY,
});

export const MOTOR_OPTIONS = optionsOf(c.MOTOR_JOINT_DEF, {
  linearVelocity: writeVec3,
  maxVelocityForce: writeFloat,
  angularVelocity: writeVec3,
  maxVelocityTorque: writeFloat,
  linearHertz: writeFloat,
  linearDampingRatio: writeFloat,
  maxSpringForce: writeFloat,
  angularHertz: writeFloat,
  angularDampingRatio: writeFloat,
  maxSpringTorque: writeFloat,
});

export const FILTER_OPTIONS = optionsOf(c.FILTER_JOINT_DEF, {});

export const PARALLEL_OPTIONS = optionsOf(c.PARALLEL_JOINT_DEF, {
  hertz: writeFloat,
  dampingRatio: writeFloat,
  maxTorque: writeFloat,
});

export const PRISMATIC_OPTIONS = optionsOf(c.PRISMATIC_JOINT_DEF, {
  enableSpring: writeFlag,
  hertz: writeFloat,
  dampingRatio: writeFloat,
  targetTranslation: writeFloat,
  enableLimit: writeFlag,
  lowerTranslation: writeFloat,
  upperTranslation: writeFloat,
  enableMotor: writeFlag,
  maxMotorForce: writeFloat,
  motorSpeed: writeFloat,
});

export const REVOLUTE_OPTIONS = optionsOf(c.REVOLUTE_JOINT_DEF, {
  enableSpring: writeFlag,
  hertz: writeFloat,
  dampingRatio: writeFloat,
  targetAngle: writeFloat,
  enableLimit: writeFlag,
  lowerAngle: writeFloat,
  upperAngle: writeFloat,
  enableMotor: writeFlag,
  maxMotorTorque: writeFloat,
  motorSpeed: writeFloat,
});

export const SPHERICAL_OPTIONS = optionsOf(c.SPHERICAL_JOINT_DEF, {
  enableSpring: writeFlag,
  hertz: writeFloat,
  dampingRatio: writeFloat,
  targetRotation: writeQuat,
  enableConeLimit: writeFlag,
  coneAngle: writeFloat,
  coneAngleY: writeFloat,
  coneAxis: writeVec3,
  enableTwistLimit: writeFlag,
  lowerTwistAngle: writeFloat,
  upperTwistAngle: writeFloat,
  enableMotor: writeFlag,
  maxMotorTorque: writeFloat,
  motorVelocity: writeVec3,
});

export const WELD_OPTIONS = optionsOf(c.WELD_JOINT_DEF, {
  linearHertz: writeFloat,
  linearDampingRatio: writeFloat,
  angularHertz: writeFloat,
  angularDampingRatio: writeFloat,
});

export const WHEEL_OPTIONS = optionsOf(c.WHEEL_JOINT_DEF, {
  enableSuspensionSpring: writeFlag,
  suspensionHertz: writeFloat,
  suspensionDampingRatio: writeFloat,
  enableSuspensionLimit: writeFlag,
  lowerSuspensionLimit: writeFloat,
  upperSuspensionLimit: writeFloat,
  enableSpinMotor: writeFlag,
  maxSpinTorque: writeFloat,
  spinSpeed: writeFloat,
  enableSteering: writeFlag,
  steeringHertz: writeFloat,
  steeringDampingRatio: writeFloat,
  targetSteeringAngle: writeFloat,
  maxSteeringTorque: writeFloat,
  enableSteeringLimit: writeFlag,
  lowerSteeringLimit: writeFloat,
  upperSteeringLimit: writeFloat,
  spinAxis: null,
});

export const GEAR_OPTIONS = optionsOf(c.GEAR_JOINT_DEF, {
  ratio: writeFloat,
  isRack: writeFlag,
  ...ON_EACH_BODY,
});

export const SIX_DOF_OPTIONS = optionsOf(c.SIX_DOF_JOINT_DEF, {
  axes: writeAxes,
  distanceLimit: writeRadialLimit,
  coneLimit: writeRadialLimit,
});
