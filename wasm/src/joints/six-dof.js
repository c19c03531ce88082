// The six-degree-of-freedom joint. Lengths and forces here are angles and torques on an angular axis.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { f32, i32, u8 } from '../bridge/memory.js';
import { nestedWriter, optionTable } from '../bridge/options.js';
import { choice, choiceWriter, nameOf, writeFlag, writeFloat } from '../bridge/values.js';
import { resultOf } from '../bridge/vectors.js';
import { handle } from '../handle.js';
import { readNumbers } from '../records.js';
import { jointWith } from './accessors.js';

/** @typedef {'linearX' | 'linearY' | 'linearZ' | 'angularX' | 'angularY' | 'angularZ'} AxisName */
/** @typedef {'locked' | 'limited' | 'free'} AxisMode */

/**
 * A range. With no stiffness it is a hard stop, and otherwise a spring that pushes back from outside it.
 * @typedef {object} JointLimit
 * @property {number} lower m, or -Infinity; 0.
 * @property {number} upper m, or Infinity; 0.
 * @property {number} stiffness N/m; 0.
 * @property {number} damping N s/m; 0.
 */
/**
 * Pushes with stiffness times the error in position, plus damping times the error in speed. With neither it is a motor,
 * which holds the target speed as far as its force allows.
 * @typedef {object} JointDrive
 * @property {number} maxForce N; 0, which turns the drive off.
 * @property {number} targetPosition m; 0.
 * @property {number} targetSpeed m/s; 0.
 * @property {number} stiffness N/m; 0.
 * @property {number} damping N s/m; 0.
 * @property {boolean} isAcceleration The last two are for each kilogram that the axis moves; false.
 */
/**
 * @typedef {object} JointAxis
 * @property {AxisMode} mode 'locked', in which its spring and drive do nothing.
 * @property {JointLimit} limit Read if the axis is limited.
 * @property {number} hertz Of a spring; 0 for none.
 * @property {number} dampingRatio Of the spring; 0.
 * @property {number} restPosition m, of the spring; 0.
 * @property {JointDrive} drive What pushes it toward a position or a speed.
 */
/** @typedef {{ limit: JointLimit, x: boolean, y: boolean, z: boolean }} RadialLimit On the chosen axes together. */
/** @template T @typedef {{ [Name in keyof T]?: T[Name] extends object ? Partial<T[Name]> : T[Name] }} Changes */
/**
 * @typedef {object} SixDofOptions
 * @property {Partial<Record<AxisName, Changes<JointAxis>>>} [axes] One that is left out is locked.
 * @property {Changes<RadialLimit>} [distanceLimit] Two linear axes bound the distance from the line along the third,
 *   and three the distance from frame A's origin.
 * @property {Changes<RadialLimit>} [coneLimit] Two angular axes bound the swing of the third.
 */

/** @type {Record<AxisName, number>} */
const AXES = {
  linearX: c.CAIRN_AXIS_LINEAR_X,
  linearY: c.CAIRN_AXIS_LINEAR_Y,
  linearZ: c.CAIRN_AXIS_LINEAR_Z,
  angularX: c.CAIRN_AXIS_ANGULAR_X,
  angularY: c.CAIRN_AXIS_ANGULAR_Y,
  angularZ: c.CAIRN_AXIS_ANGULAR_Z,
};

/** @type {Record<AxisMode, number>} */
const MODES = { locked: c.CAIRN_AXIS_LOCKED, limited: c.CAIRN_AXIS_LIMITED, free: c.CAIRN_AXIS_FREE };

const writeLimit = nestedWriter(
  optionTable({
    lower: [c.JOINT_LIMIT.lower, writeFloat],
    upper: [c.JOINT_LIMIT.upper, writeFloat],
    stiffness: [c.JOINT_LIMIT.stiffness, writeFloat],
    damping: [c.JOINT_LIMIT.damping, writeFloat],
  }),
);

const writeDrive = nestedWriter(
  optionTable({
    maxForce: [c.JOINT_DRIVE.maxForce, writeFloat],
    targetPosition: [c.JOINT_DRIVE.targetPosition, writeFloat],
    targetSpeed: [c.JOINT_DRIVE.targetSpeed, writeFloat],
    stiffness: [c.JOINT_DRIVE.stiffness, writeFloat],
    damping: [c.JOINT_DRIVE.damping, writeFloat],
    isAcceleration: [c.JOINT_DRIVE.isAcceleration, writeFlag],
  }),
);

const writeAxis = nestedWriter(
  optionTable({
    mode: [c.JOINT_AXIS.mode, choiceWriter(MODES)],
    limit: [c.JOINT_AXIS.limit, writeLimit],
    hertz: [c.JOINT_AXIS.hertz, writeFloat],
    dampingRatio: [c.JOINT_AXIS.dampingRatio, writeFloat],
    restPosition: [c.JOINT_AXIS.restPosition, writeFloat],
    drive: [c.JOINT_AXIS.drive, writeDrive],
  }),
);

export const writeAxes = nestedWriter(
  new Map(Object.entries(AXES).map(([name, index]) => [name, [index * c.JOINT_AXIS.sizeof, writeAxis]])),
);

// `limit` comes first here and below: an object that began { x, y, z } would make V8 box the numbers of quaternions.
export const writeRadialLimit = nestedWriter(
  optionTable({
    limit: [c.JOINT_RADIAL_LIMIT.limit, writeLimit],
    x: [c.JOINT_RADIAL_LIMIT.x, writeFlag],
    y: [c.JOINT_RADIAL_LIMIT.y, writeFlag],
    z: [c.JOINT_RADIAL_LIMIT.z, writeFlag],
  }),
);

/** @type {(address: number) => JointLimit} */
const readLimit = (address) => readNumbers(address, c.JOINT_LIMIT, c.JOINT_LIMIT_TYPES);

/** @type {(address: number) => JointDrive} */
const readDrive = (address) => ({
  maxForce: f32[(address + c.JOINT_DRIVE.maxForce) >> 2],
  targetPosition: f32[(address + c.JOINT_DRIVE.targetPosition) >> 2],
  targetSpeed: f32[(address + c.JOINT_DRIVE.targetSpeed) >> 2],
  stiffness: f32[(address + c.JOINT_DRIVE.stiffness) >> 2],
  damping: f32[(address + c.JOINT_DRIVE.damping) >> 2],
  isAcceleration: u8[address + c.JOINT_DRIVE.isAcceleration] !== 0,
});

/** @type {(address: number) => JointAxis} */
const readAxis = (address) => ({
  mode: nameOf(MODES, i32[(address + c.JOINT_AXIS.mode) >> 2]),
  limit: readLimit(address + c.JOINT_AXIS.limit),
  hertz: f32[(address + c.JOINT_AXIS.hertz) >> 2],
  dampingRatio: f32[(address + c.JOINT_AXIS.dampingRatio) >> 2],
  restPosition: f32[(address + c.JOINT_AXIS.restPosition) >> 2],
  drive: readDrive(address + c.JOINT_AXIS.drive),
});

/** @type {(address: number) => RadialLimit} */
const readRadialLimit = (address) => ({
  limit: readLimit(address + c.JOINT_RADIAL_LIMIT.limit),
  x: u8[address + c.JOINT_RADIAL_LIMIT.x] !== 0,
  y: u8[address + c.JOINT_RADIAL_LIMIT.y] !== 0,
  z: u8[address + c.JOINT_RADIAL_LIMIT.z] !== 0,
});

/** Each axis is free, locked or limited, with a spring and a drive. What a setter is not given stays as it is. */
export class SixDofJoint extends jointWith('sixDof') {
  /**
   * Sets the mode, limit, spring and drive of one axis.
   * @param {AxisName} axis
   * @param {Changes<JointAxis>} settings
   */
  setAxis(axis, settings) {
    const joint = handle(this, 'setAxis');
    const index = choice(AXES, axis, 'axis');
    const present = resultOf(c.JOINT_AXIS, c.cairn_six_dof_joint_get_axis, joint, index);
    finish(c.cairn_six_dof_joint_set_axis(joint, index, writeAxis(present, settings, 'settings')));
  }

  /**
   * The mode, limit, spring and drive of one axis.
   * @param {AxisName} axis
   */
  getAxis(axis) {
    const joint = handle(this, 'getAxis');
    return readAxis(resultOf(c.JOINT_AXIS, c.cairn_six_dof_joint_get_axis, joint, choice(AXES, axis, 'axis')));
  }

  /**
   * Sets the limit on several linear axes together.
   * @param {Changes<RadialLimit>} settings
   */
  setDistanceLimit(settings) {
    const joint = handle(this, 'setDistanceLimit');
    const present = resultOf(c.JOINT_RADIAL_LIMIT, c.cairn_six_dof_joint_get_distance_limit, joint);
    finish(c.cairn_six_dof_joint_set_distance_limit(joint, writeRadialLimit(present, settings, 'settings')));
  }

  /** The limit on several linear axes together. */
  getDistanceLimit() {
    const joint = handle(this, 'getDistanceLimit');
    return readRadialLimit(resultOf(c.JOINT_RADIAL_LIMIT, c.cairn_six_dof_joint_get_distance_limit, joint));
  }

  /**
   * Sets the limit on two angular axes together.
   * @param {Changes<RadialLimit>} settings
   */
  setConeLimit(settings) {
    const joint = handle(this, 'setConeLimit');
    const present = resultOf(c.JOINT_RADIAL_LIMIT, c.cairn_six_dof_joint_get_cone_limit, joint);
    finish(c.cairn_six_dof_joint_set_cone_limit(joint, writeRadialLimit(present, settings, 'settings')));
  }

  /** The limit on two angular axes together. */
  getConeLimit() {
    const joint = handle(this, 'getConeLimit');
    return readRadialLimit(resultOf(c.JOINT_RADIAL_LIMIT, c.cairn_six_dof_joint_get_cone_limit, joint));
  }

  /**
   * Where an axis is (m).
   * @param {AxisName} axis
   */
  getPosition(axis) {
    return finish(c.cairn_six_dof_joint_get_position(handle(this, 'getPosition'), choice(AXES, axis, 'axis')));
  }

  /**
   * What an axis's drive put on B at the end of the last step (N).
   * @param {AxisName} axis
   */
  getDriveForce(axis) {
    return finish(c.cairn_six_dof_joint_get_drive_force(handle(this, 'getDriveForce'), choice(AXES, axis, 'axis')));
  }
}
