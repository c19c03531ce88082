// The kinds of joint, but for the one in six-dof.js. A method reads or sets the option that it is named for.
import * as c from '../../../dist/engine.js';
import { getsFlag, getsNumber, getsRotation, getsVector, jointWith } from './accessors.js';
import { setsEllipse, setsFlag, setsNumber, setsRange, setsRotation, setsVector } from './accessors.js';

/**
 * Keeps the frames' origins apart. It is a rigid rod unless its spring is enabled; then the limit and the motor act
 * too, so a spring of 0 Hz with a limit is a rope.
 */
export class DistanceJoint extends jointWith('distance', {
  setLength: setsNumber(() => c.cairn_distance_joint_set_length, 'length'),
  getLength: getsNumber(() => c.cairn_distance_joint_get_length),
  enableSpring: setsFlag(() => c.cairn_distance_joint_enable_spring),
  isSpringEnabled: getsFlag(() => c.cairn_distance_joint_is_spring_enabled),
  setSpringHertz: setsNumber(() => c.cairn_distance_joint_set_spring_hertz, 'hertz'),
  getSpringHertz: getsNumber(() => c.cairn_distance_joint_get_spring_hertz),
  setSpringDampingRatio: setsNumber(() => c.cairn_distance_joint_set_spring_damping_ratio, 'ratio'),
  getSpringDampingRatio: getsNumber(() => c.cairn_distance_joint_get_spring_damping_ratio),
  setSpringForceRange: setsRange(() => c.cairn_distance_joint_set_spring_force_range),
  getLowerSpringForce: getsNumber(() => c.cairn_distance_joint_get_lower_spring_force),
  getUpperSpringForce: getsNumber(() => c.cairn_distance_joint_get_upper_spring_force),
  enableLimit: setsFlag(() => c.cairn_distance_joint_enable_limit),
  isLimitEnabled: getsFlag(() => c.cairn_distance_joint_is_limit_enabled),
  setLengthRange: setsRange(() => c.cairn_distance_joint_set_length_range),
  getMinLength: getsNumber(() => c.cairn_distance_joint_get_min_length),
  getMaxLength: getsNumber(() => c.cairn_distance_joint_get_max_length),
  enableMotor: setsFlag(() => c.cairn_distance_joint_enable_motor),
  isMotorEnabled: getsFlag(() => c.cairn_distance_joint_is_motor_enabled),
  setMotorSpeed: setsNumber(() => c.cairn_distance_joint_set_motor_speed, 'speed'),
  getMotorSpeed: getsNumber(() => c.cairn_distance_joint_get_motor_speed),
  setMaxMotorForce: setsNumber(() => c.cairn_distance_joint_set_max_motor_force, 'force'),
  getMaxMotorForce: getsNumber(() => c.cairn_distance_joint_get_max_motor_force),
  /** m */
  getCurrentLength: getsNumber(() => c.cairn_distance_joint_get_current_length),
  /** N, at the end of the last step. */
  getMotorForce: getsNumber(() => c.cairn_distance_joint_get_motor_force),
}) {}

/**
 * Drives frame B toward frame A with springs, and toward a velocity with motors, each within a budget. It locks
 * nothing.
 */
export class MotorJoint extends jointWith('motor', {
  setLinearVelocity: setsVector(() => c.cairn_motor_joint_set_linear_velocity, 'velocity'),
  getLinearVelocity: getsVector(() => c.cairn_motor_joint_get_linear_velocity),
  setMaxVelocityForce: setsNumber(() => c.cairn_motor_joint_set_max_velocity_force, 'force'),
  getMaxVelocityForce: getsNumber(() => c.cairn_motor_joint_get_max_velocity_force),
  setAngularVelocity: setsVector(() => c.cairn_motor_joint_set_angular_velocity, 'velocity'),
  getAngularVelocity: getsVector(() => c.cairn_motor_joint_get_angular_velocity),
  setMaxVelocityTorque: setsNumber(() => c.cairn_motor_joint_set_max_velocity_torque, 'torque'),
  getMaxVelocityTorque: getsNumber(() => c.cairn_motor_joint_get_max_velocity_torque),
  setLinearHertz: setsNumber(() => c.cairn_motor_joint_set_linear_hertz, 'hertz'),
  getLinearHertz: getsNumber(() => c.cairn_motor_joint_get_linear_hertz),
  setLinearDampingRatio: setsNumber(() => c.cairn_motor_joint_set_linear_damping_ratio, 'ratio'),
  getLinearDampingRatio: getsNumber(() => c.cairn_motor_joint_get_linear_damping_ratio),
  setMaxSpringForce: setsNumber(() => c.cairn_motor_joint_set_max_spring_force, 'force'),
  getMaxSpringForce: getsNumber(() => c.cairn_motor_joint_get_max_spring_force),
  setAngularHertz: setsNumber(() => c.cairn_motor_joint_set_angular_hertz, 'hertz'),
  getAngularHertz: getsNumber(() => c.cairn_motor_joint_get_angular_hertz),
  setAngularDampingRatio: setsNumber(() => c.cairn_motor_joint_set_angular_damping_ratio, 'ratio'),
  getAngularDampingRatio: getsNumber(() => c.cairn_motor_joint_get_angular_damping_ratio),
  setMaxSpringTorque: setsNumber(() => c.cairn_motor_joint_set_max_spring_torque, 'torque'),
  getMaxSpringTorque: getsNumber(() => c.cairn_motor_joint_get_max_spring_torque),
}) {}

/** Constrains nothing, and only keeps its two bodies from colliding. */
export class FilterJoint extends jointWith('filter') {}

/** Turns frame B's z axis toward frame A's with a spring, as for keeping a body upright. All else is free. */
export class ParallelJoint extends jointWith('parallel', {
  setSpringHertz: setsNumber(() => c.cairn_parallel_joint_set_spring_hertz, 'hertz'),
  getSpringHertz: getsNumber(() => c.cairn_parallel_joint_get_spring_hertz),
  setSpringDampingRatio: setsNumber(() => c.cairn_parallel_joint_set_spring_damping_ratio, 'ratio'),
  getSpringDampingRatio: getsNumber(() => c.cairn_parallel_joint_get_spring_damping_ratio),
  setMaxTorque: setsNumber(() => c.cairn_parallel_joint_set_max_torque, 'torque'),
  getMaxTorque: getsNumber(() => c.cairn_parallel_joint_get_max_torque),
}) {}

/** Slides along frame A's x axis, without turning. */
export class PrismaticJoint extends jointWith('prismatic', {
  enableSpring: setsFlag(() => c.cairn_prismatic_joint_enable_spring),
  isSpringEnabled: getsFlag(() => c.cairn_prismatic_joint_is_spring_enabled),
  setSpringHertz: setsNumber(() => c.cairn_prismatic_joint_set_spring_hertz, 'hertz'),
  getSpringHertz: getsNumber(() => c.cairn_prismatic_joint_get_spring_hertz),
  setSpringDampingRatio: setsNumber(() => c.cairn_prismatic_joint_set_spring_damping_ratio, 'ratio'),
  getSpringDampingRatio: getsNumber(() => c.cairn_prismatic_joint_get_spring_damping_ratio),
  setTargetTranslation: setsNumber(() => c.cairn_prismatic_joint_set_target_translation, 'translation'),
  getTargetTranslation: getsNumber(() => c.cairn_prismatic_joint_get_target_translation),
  enableLimit: setsFlag(() => c.cairn_prismatic_joint_enable_limit),
  isLimitEnabled: getsFlag(() => c.cairn_prismatic_joint_is_limit_enabled),
  setLimits: setsRange(() => c.cairn_prismatic_joint_set_limits),
  getLowerLimit: getsNumber(() => c.cairn_prismatic_joint_get_lower_limit),
  getUpperLimit: getsNumber(() => c.cairn_prismatic_joint_get_upper_limit),
  enableMotor: setsFlag(() => c.cairn_prismatic_joint_enable_motor),
  isMotorEnabled: getsFlag(() => c.cairn_prismatic_joint_is_motor_enabled),
  setMotorSpeed: setsNumber(() => c.cairn_prismatic_joint_set_motor_speed, 'speed'),
  getMotorSpeed: getsNumber(() => c.cairn_prismatic_joint_get_motor_speed),
  setMaxMotorForce: setsNumber(() => c.cairn_prismatic_joint_set_max_motor_force, 'force'),
  getMaxMotorForce: getsNumber(() => c.cairn_prismatic_joint_get_max_motor_force),
  /** m */
  getTranslation: getsNumber(() => c.cairn_prismatic_joint_get_translation),
  /** m/s */
  getSpeed: getsNumber(() => c.cairn_prismatic_joint_get_speed),
  /** N, at the end of the last step. */
  getMotorForce: getsNumber(() => c.cairn_prismatic_joint_get_motor_force),
}) {}

/**
 * A hinge about frame A's z axis. Its angle counts whole turns, so its range and its spring's target may lie anywhere.
 * Where a limit is enabled or moved, whole turns are dropped or added if that brings the angle into the range.
 */
export class RevoluteJoint extends jointWith('revolute', {
  enableSpring: setsFlag(() => c.cairn_revolute_joint_enable_spring),
  isSpringEnabled: getsFlag(() => c.cairn_revolute_joint_is_spring_enabled),
  setSpringHertz: setsNumber(() => c.cairn_revolute_joint_set_spring_hertz, 'hertz'),
  getSpringHertz: getsNumber(() => c.cairn_revolute_joint_get_spring_hertz),
  setSpringDampingRatio: setsNumber(() => c.cairn_revolute_joint_set_spring_damping_ratio, 'ratio'),
  getSpringDampingRatio: getsNumber(() => c.cairn_revolute_joint_get_spring_damping_ratio),
  setTargetAngle: setsNumber(() => c.cairn_revolute_joint_set_target_angle, 'angle'),
  getTargetAngle: getsNumber(() => c.cairn_revolute_joint_get_target_angle),
  enableLimit: setsFlag(() => c.cairn_revolute_joint_enable_limit),
  isLimitEnabled: getsFlag(() => c.cairn_revolute_joint_is_limit_enabled),
  setLimits: setsRange(() => c.cairn_revolute_joint_set_limits),
  getLowerLimit: getsNumber(() => c.cairn_revolute_joint_get_lower_limit),
  getUpperLimit: getsNumber(() => c.cairn_revolute_joint_get_upper_limit),
  enableMotor: setsFlag(() => c.cairn_revolute_joint_enable_motor),
  isMotorEnabled: getsFlag(() => c.cairn_revolute_joint_is_motor_enabled),
  setMotorSpeed: setsNumber(() => c.cairn_revolute_joint_set_motor_speed, 'speed'),
  getMotorSpeed: getsNumber(() => c.cairn_revolute_joint_get_motor_speed),
  setMaxMotorTorque: setsNumber(() => c.cairn_revolute_joint_set_max_motor_torque, 'torque'),
  getMaxMotorTorque: getsNumber(() => c.cairn_revolute_joint_get_max_motor_torque),
  /** rad */
  getAngle: getsNumber(() => c.cairn_revolute_joint_get_angle),
  /** rad/s */
  getSpeed: getsNumber(() => c.cairn_revolute_joint_get_speed),
  /** N m, at the end of the last step. */
  getMotorTorque: getsNumber(() => c.cairn_revolute_joint_get_motor_torque),
}) {}

/** A ball joint. The cone bounds the swing of frame B's z axis, and the twist is B's turn about that axis. */
export class SphericalJoint extends jointWith('spherical', {
  enableSpring: setsFlag(() => c.cairn_spherical_joint_enable_spring),
  isSpringEnabled: getsFlag(() => c.cairn_spherical_joint_is_spring_enabled),
  setSpringHertz: setsNumber(() => c.cairn_spherical_joint_set_spring_hertz, 'hertz'),
  getSpringHertz: getsNumber(() => c.cairn_spherical_joint_get_spring_hertz),
  setSpringDampingRatio: setsNumber(() => c.cairn_spherical_joint_set_spring_damping_ratio, 'ratio'),
  getSpringDampingRatio: getsNumber(() => c.cairn_spherical_joint_get_spring_damping_ratio),
  setTargetRotation: setsRotation(() => c.cairn_spherical_joint_set_target_rotation),
  getTargetRotation: getsRotation(() => c.cairn_spherical_joint_get_target_rotation),
  enableConeLimit: setsFlag(() => c.cairn_spherical_joint_enable_cone_limit),
  isConeLimitEnabled: getsFlag(() => c.cairn_spherical_joint_is_cone_limit_enabled),
  /** Makes the cone round. */
  setConeLimit: setsNumber(() => c.cairn_spherical_joint_set_cone_limit, 'angle'),
  getConeLimit: getsNumber(() => c.cairn_spherical_joint_get_cone_limit),
  setConeEllipse: setsEllipse(() => c.cairn_spherical_joint_set_cone_ellipse),
  getConeLimitY: getsNumber(() => c.cairn_spherical_joint_get_cone_limit_y),
  setConeAxis: setsVector(() => c.cairn_spherical_joint_set_cone_axis, 'axis'),
  getConeAxis: getsVector(() => c.cairn_spherical_joint_get_cone_axis),
  enableTwistLimit: setsFlag(() => c.cairn_spherical_joint_enable_twist_limit),
  isTwistLimitEnabled: getsFlag(() => c.cairn_spherical_joint_is_twist_limit_enabled),
  setTwistLimits: setsRange(() => c.cairn_spherical_joint_set_twist_limits),
  getLowerTwistLimit: getsNumber(() => c.cairn_spherical_joint_get_lower_twist_limit),
  getUpperTwistLimit: getsNumber(() => c.cairn_spherical_joint_get_upper_twist_limit),
  enableMotor: setsFlag(() => c.cairn_spherical_joint_enable_motor),
  isMotorEnabled: getsFlag(() => c.cairn_spherical_joint_is_motor_enabled),
  setMotorVelocity: setsVector(() => c.cairn_spherical_joint_set_motor_velocity, 'velocity'),
  getMotorVelocity: getsVector(() => c.cairn_spherical_joint_get_motor_velocity),
  setMaxMotorTorque: setsNumber(() => c.cairn_spherical_joint_set_max_motor_torque, 'torque'),
  getMaxMotorTorque: getsNumber(() => c.cairn_spherical_joint_get_max_motor_torque),
  /** rad, from the cone's axis to frame B's z. */
  getConeAngle: getsNumber(() => c.cairn_spherical_joint_get_cone_angle),
  /** rad */
  getTwistAngle: getsNumber(() => c.cairn_spherical_joint_get_twist_angle),
  /** N m, along the world's axes, at the end of the last step. */
  getMotorTorque: getsVector(() => c.cairn_spherical_joint_get_motor_torque),
}) {}

/** Holds frame B on frame A, rigidly or with springs. */
export class WeldJoint extends jointWith('weld', {
  setLinearHertz: setsNumber(() => c.cairn_weld_joint_set_linear_hertz, 'hertz'),
  getLinearHertz: getsNumber(() => c.cairn_weld_joint_get_linear_hertz),
  setLinearDampingRatio: setsNumber(() => c.cairn_weld_joint_set_linear_damping_ratio, 'ratio'),
  getLinearDampingRatio: getsNumber(() => c.cairn_weld_joint_get_linear_damping_ratio),
  setAngularHertz: setsNumber(() => c.cairn_weld_joint_set_angular_hertz, 'hertz'),
  getAngularHertz: getsNumber(() => c.cairn_weld_joint_get_angular_hertz),
  setAngularDampingRatio: setsNumber(() => c.cairn_weld_joint_set_angular_damping_ratio, 'ratio'),
  getAngularDampingRatio: getsNumber(() => c.cairn_weld_joint_get_angular_damping_ratio),
}) {}

/** A wheel, B, on a chassis, A. It slides along frame A's x axis, steers about that axis, and spins about frame B's z. */
export class WheelJoint extends jointWith('wheel', {
  enableSuspension: setsFlag(() => c.cairn_wheel_joint_enable_suspension),
  isSuspensionEnabled: getsFlag(() => c.cairn_wheel_joint_is_suspension_enabled),
  setSuspensionHertz: setsNumber(() => c.cairn_wheel_joint_set_suspension_hertz, 'hertz'),
  getSuspensionHertz: getsNumber(() => c.cairn_wheel_joint_get_suspension_hertz),
  setSuspensionDampingRatio: setsNumber(() => c.cairn_wheel_joint_set_suspension_damping_ratio, 'ratio'),
  getSuspensionDampingRatio: getsNumber(() => c.cairn_wheel_joint_get_suspension_damping_ratio),
  enableSuspensionLimit: setsFlag(() => c.cairn_wheel_joint_enable_suspension_limit),
  isSuspensionLimitEnabled: getsFlag(() => c.cairn_wheel_joint_is_suspension_limit_enabled),
  setSuspensionLimits: setsRange(() => c.cairn_wheel_joint_set_suspension_limits),
  getLowerSuspensionLimit: getsNumber(() => c.cairn_wheel_joint_get_lower_suspension_limit),
  getUpperSuspensionLimit: getsNumber(() => c.cairn_wheel_joint_get_upper_suspension_limit),
  enableSpinMotor: setsFlag(() => c.cairn_wheel_joint_enable_spin_motor),
  isSpinMotorEnabled: getsFlag(() => c.cairn_wheel_joint_is_spin_motor_enabled),
  setSpinMotorSpeed: setsNumber(() => c.cairn_wheel_joint_set_spin_motor_speed, 'speed'),
  getSpinMotorSpeed: getsNumber(() => c.cairn_wheel_joint_get_spin_motor_speed),
  setMaxSpinTorque: setsNumber(() => c.cairn_wheel_joint_set_max_spin_torque, 'torque'),
  getMaxSpinTorque: getsNumber(() => c.cairn_wheel_joint_get_max_spin_torque),
  enableSteering: setsFlag(() => c.cairn_wheel_joint_enable_steering),
  isSteeringEnabled: getsFlag(() => c.cairn_wheel_joint_is_steering_enabled),
  setSteeringHertz: setsNumber(() => c.cairn_wheel_joint_set_steering_hertz, 'hertz'),
  getSteeringHertz: getsNumber(() => c.cairn_wheel_joint_get_steering_hertz),
  setSteeringDampingRatio: setsNumber(() => c.cairn_wheel_joint_set_steering_damping_ratio, 'ratio'),
  getSteeringDampingRatio: getsNumber(() => c.cairn_wheel_joint_get_steering_damping_ratio),
  setTargetSteeringAngle: setsNumber(() => c.cairn_wheel_joint_set_target_steering_angle, 'angle'),
  getTargetSteeringAngle: getsNumber(() => c.cairn_wheel_joint_get_target_steering_angle),
  setMaxSteeringTorque: setsNumber(() => c.cairn_wheel_joint_set_max_steering_torque, 'torque'),
  getMaxSteeringTorque: getsNumber(() => c.cairn_wheel_joint_get_max_steering_torque),
  enableSteeringLimit: setsFlag(() => c.cairn_wheel_joint_enable_steering_limit),
  isSteeringLimitEnabled: getsFlag(() => c.cairn_wheel_joint_is_steering_limit_enabled),
  setSteeringLimits: setsRange(() => c.cairn_wheel_joint_set_steering_limits),
  getLowerSteeringLimit: getsNumber(() => c.cairn_wheel_joint_get_lower_steering_limit),
  getUpperSteeringLimit: getsNumber(() => c.cairn_wheel_joint_get_upper_steering_limit),
  /** m */
  getTranslation: getsNumber(() => c.cairn_wheel_joint_get_translation),
  /** rad/s */
  getSpinSpeed: getsNumber(() => c.cairn_wheel_joint_get_spin_speed),
  /** N m, at the end of the last step. */
  getSpinTorque: getsNumber(() => c.cairn_wheel_joint_get_spin_torque),
  /** rad */
  getSteeringAngle: getsNumber(() => c.cairn_wheel_joint_get_steering_angle),
  /** N m, at the end of the last step. */
  getSteeringTorque: getsNumber(() => c.cairn_wheel_joint_get_steering_torque),
}) {}

/**
 * Keeps A's angle plus `ratio` times B's as it is. Each turns about its own frame's z axis, which must lie along its
 * axle; other joints hold them there. The angles are measured from the line between the two origins, so the gears may
 * ride on a moving body or circle each other. Gears on one axle are measured against the world.
 */
export class GearJoint extends jointWith('gear', {
  setRatio: setsNumber(() => c.cairn_gear_joint_set_ratio, 'ratio'),
  getRatio: getsNumber(() => c.cairn_gear_joint_get_ratio),
  setRack: setsFlag(() => c.cairn_gear_joint_set_rack, 'isRack'),
  isRack: getsFlag(() => c.cairn_gear_joint_is_rack),
}) {}
