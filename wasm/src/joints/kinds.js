// The kinds of joint, but for the one in six-dof.js. A method reads or sets the option that it is named for.
import * as c from '../../../dist/engine.js';
import { getsFlag, getsNumber, getsRotation, getsVector, jointWith } from './accessors.js';
import { setsEllipse, setsFlag, setsNumber, setsRange, setsRotation, setsVector } from './accessors.js';

/**
 * Keeps the frames' origins apart. It is a rigid rod unless its spring is enabled; then the limit and the motor act
 * too, so a spring of 0 Hz with a limit is a rope.
 */
export class DistanceJoint extends jointWith('distance', {
  /** Sets the length (m) of the rod, or of the spring at rest. */
  setLength: setsNumber(() => c.cairn_distance_joint_set_length, 'length'),
  /** The length (m) of the rod, or of the spring at rest. */
  getLength: getsNumber(() => c.cairn_distance_joint_get_length),
  /** Turns the spring on or off. */
  enableSpring: setsFlag(() => c.cairn_distance_joint_enable_spring),
  /** Whether the spring is on. */
  isSpringEnabled: getsFlag(() => c.cairn_distance_joint_is_spring_enabled),
  /** Sets the spring's frequency. */
  setSpringHertz: setsNumber(() => c.cairn_distance_joint_set_spring_hertz, 'hertz'),
  /** The spring's frequency. */
  getSpringHertz: getsNumber(() => c.cairn_distance_joint_get_spring_hertz),
  /** Sets the spring's damping ratio. */
  setSpringDampingRatio: setsNumber(() => c.cairn_distance_joint_set_spring_damping_ratio, 'ratio'),
  /** The spring's damping ratio. */
  getSpringDampingRatio: getsNumber(() => c.cairn_distance_joint_get_spring_damping_ratio),
  /** Sets the range of the spring's force (N), which is negative when it pulls. */
  setSpringForceRange: setsRange(() => c.cairn_distance_joint_set_spring_force_range),
  /** Minus the hardest (N) that the spring pulls. */
  getLowerSpringForce: getsNumber(() => c.cairn_distance_joint_get_lower_spring_force),
  /** The hardest (N) that the spring pushes. */
  getUpperSpringForce: getsNumber(() => c.cairn_distance_joint_get_upper_spring_force),
  /** Turns the limit on or off. */
  enableLimit: setsFlag(() => c.cairn_distance_joint_enable_limit),
  /** Whether the limit is on. */
  isLimitEnabled: getsFlag(() => c.cairn_distance_joint_is_limit_enabled),
  /** Sets the least and the greatest length (m) that the limit allows. */
  setLengthRange: setsRange(() => c.cairn_distance_joint_set_length_range),
  /** The least length (m) that the limit allows. */
  getMinLength: getsNumber(() => c.cairn_distance_joint_get_min_length),
  /** The greatest length (m) that the limit allows. */
  getMaxLength: getsNumber(() => c.cairn_distance_joint_get_max_length),
  /** Turns the motor on or off. */
  enableMotor: setsFlag(() => c.cairn_distance_joint_enable_motor),
  /** Whether the motor is on. */
  isMotorEnabled: getsFlag(() => c.cairn_distance_joint_is_motor_enabled),
  /** Sets the speed (m/s) that the motor aims for. */
  setMotorSpeed: setsNumber(() => c.cairn_distance_joint_set_motor_speed, 'speed'),
  /** The speed (m/s) that the motor aims for. */
  getMotorSpeed: getsNumber(() => c.cairn_distance_joint_get_motor_speed),
  /** Sets the most force (N) that the motor uses. */
  setMaxMotorForce: setsNumber(() => c.cairn_distance_joint_set_max_motor_force, 'force'),
  /** The most force (N) that the motor uses. */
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
  /** Sets the velocity (m/s) that its motor aims for, in frame A. */
  setLinearVelocity: setsVector(() => c.cairn_motor_joint_set_linear_velocity, 'velocity'),
  /** The velocity (m/s) that its motor aims for, in frame A. */
  getLinearVelocity: getsVector(() => c.cairn_motor_joint_get_linear_velocity),
  /** Sets the most force (N) that the motor uses. */
  setMaxVelocityForce: setsNumber(() => c.cairn_motor_joint_set_max_velocity_force, 'force'),
  /** The most force (N) that the motor uses. */
  getMaxVelocityForce: getsNumber(() => c.cairn_motor_joint_get_max_velocity_force),
  /** Sets the angular velocity (rad/s) that its motor aims for, in frame A. */
  setAngularVelocity: setsVector(() => c.cairn_motor_joint_set_angular_velocity, 'velocity'),
  /** The angular velocity (rad/s) that its motor aims for, in frame A. */
  getAngularVelocity: getsVector(() => c.cairn_motor_joint_get_angular_velocity),
  /** Sets the most torque (N m) that the motor uses. */
  setMaxVelocityTorque: setsNumber(() => c.cairn_motor_joint_set_max_velocity_torque, 'torque'),
  /** The most torque (N m) that the motor uses. */
  getMaxVelocityTorque: getsNumber(() => c.cairn_motor_joint_get_max_velocity_torque),
  /** Sets the linear spring's frequency. */
  setLinearHertz: setsNumber(() => c.cairn_motor_joint_set_linear_hertz, 'hertz'),
  /** The linear spring's frequency. */
  getLinearHertz: getsNumber(() => c.cairn_motor_joint_get_linear_hertz),
  /** Sets the linear spring's damping ratio. */
  setLinearDampingRatio: setsNumber(() => c.cairn_motor_joint_set_linear_damping_ratio, 'ratio'),
  /** The linear spring's damping ratio. */
  getLinearDampingRatio: getsNumber(() => c.cairn_motor_joint_get_linear_damping_ratio),
  /** Sets the most force (N) that the linear spring uses. */
  setMaxSpringForce: setsNumber(() => c.cairn_motor_joint_set_max_spring_force, 'force'),
  /** The most force (N) that the linear spring uses. */
  getMaxSpringForce: getsNumber(() => c.cairn_motor_joint_get_max_spring_force),
  /** Sets the angular spring's frequency. */
  setAngularHertz: setsNumber(() => c.cairn_motor_joint_set_angular_hertz, 'hertz'),
  /** The angular spring's frequency. */
  getAngularHertz: getsNumber(() => c.cairn_motor_joint_get_angular_hertz),
  /** Sets the angular spring's damping ratio. */
  setAngularDampingRatio: setsNumber(() => c.cairn_motor_joint_set_angular_damping_ratio, 'ratio'),
  /** The angular spring's damping ratio. */
  getAngularDampingRatio: getsNumber(() => c.cairn_motor_joint_get_angular_damping_ratio),
  /** Sets the most torque (N m) that the angular spring uses. */
  setMaxSpringTorque: setsNumber(() => c.cairn_motor_joint_set_max_spring_torque, 'torque'),
  /** The most torque (N m) that the angular spring uses. */
  getMaxSpringTorque: getsNumber(() => c.cairn_motor_joint_get_max_spring_torque),
}) {}

/** Constrains nothing, and only keeps its two bodies from colliding. */
export class FilterJoint extends jointWith('filter') {}

/** Turns frame B's z axis toward frame A's with a spring, as for keeping a body upright. All else is free. */
export class ParallelJoint extends jointWith('parallel', {
  /** Sets the spring's frequency. */
  setSpringHertz: setsNumber(() => c.cairn_parallel_joint_set_spring_hertz, 'hertz'),
  /** The spring's frequency. */
  getSpringHertz: getsNumber(() => c.cairn_parallel_joint_get_spring_hertz),
  /** Sets the spring's damping ratio. */
  setSpringDampingRatio: setsNumber(() => c.cairn_parallel_joint_set_spring_damping_ratio, 'ratio'),
  /** The spring's damping ratio. */
  getSpringDampingRatio: getsNumber(() => c.cairn_parallel_joint_get_spring_damping_ratio),
  /** Sets the most torque (N m) that the spring uses. */
  setMaxTorque: setsNumber(() => c.cairn_parallel_joint_set_max_torque, 'torque'),
  /** The most torque (N m) that the spring uses. */
  getMaxTorque: getsNumber(() => c.cairn_parallel_joint_get_max_torque),
}) {}

/** Slides along frame A's x axis, without turning. */
export class PrismaticJoint extends jointWith('prismatic', {
  /** Turns the spring on or off. */
  enableSpring: setsFlag(() => c.cairn_prismatic_joint_enable_spring),
  /** Whether the spring is on. */
  isSpringEnabled: getsFlag(() => c.cairn_prismatic_joint_is_spring_enabled),
  /** Sets the spring's frequency. */
  setSpringHertz: setsNumber(() => c.cairn_prismatic_joint_set_spring_hertz, 'hertz'),
  /** The spring's frequency. */
  getSpringHertz: getsNumber(() => c.cairn_prismatic_joint_get_spring_hertz),
  /** Sets the spring's damping ratio. */
  setSpringDampingRatio: setsNumber(() => c.cairn_prismatic_joint_set_spring_damping_ratio, 'ratio'),
  /** The spring's damping ratio. */
  getSpringDampingRatio: getsNumber(() => c.cairn_prismatic_joint_get_spring_damping_ratio),
  /** Sets the translation (m) at which the spring rests. */
  setTargetTranslation: setsNumber(() => c.cairn_prismatic_joint_set_target_translation, 'translation'),
  /** The translation (m) at which the spring rests. */
  getTargetTranslation: getsNumber(() => c.cairn_prismatic_joint_get_target_translation),
  /** Turns the limit on or off. */
  enableLimit: setsFlag(() => c.cairn_prismatic_joint_enable_limit),
  /** Whether the limit is on. */
  isLimitEnabled: getsFlag(() => c.cairn_prismatic_joint_is_limit_enabled),
  /** Sets the range (m) that the limit allows. */
  setLimits: setsRange(() => c.cairn_prismatic_joint_set_limits),
  /** The lower end (m) of the limit. */
  getLowerLimit: getsNumber(() => c.cairn_prismatic_joint_get_lower_limit),
  /** The upper end (m) of the limit. */
  getUpperLimit: getsNumber(() => c.cairn_prismatic_joint_get_upper_limit),
  /** Turns the motor on or off. */
  enableMotor: setsFlag(() => c.cairn_prismatic_joint_enable_motor),
  /** Whether the motor is on. */
  isMotorEnabled: getsFlag(() => c.cairn_prismatic_joint_is_motor_enabled),
  /** Sets the speed (m/s) that the motor aims for. */
  setMotorSpeed: setsNumber(() => c.cairn_prismatic_joint_set_motor_speed, 'speed'),
  /** The speed (m/s) that the motor aims for. */
  getMotorSpeed: getsNumber(() => c.cairn_prismatic_joint_get_motor_speed),
  /** Sets the most force (N) that the motor uses. */
  setMaxMotorForce: setsNumber(() => c.cairn_prismatic_joint_set_max_motor_force, 'force'),
  /** The most force (N) that the motor uses. */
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
  /** Turns the spring on or off. */
  enableSpring: setsFlag(() => c.cairn_revolute_joint_enable_spring),
  /** Whether the spring is on. */
  isSpringEnabled: getsFlag(() => c.cairn_revolute_joint_is_spring_enabled),
  /** Sets the spring's frequency. */
  setSpringHertz: setsNumber(() => c.cairn_revolute_joint_set_spring_hertz, 'hertz'),
  /** The spring's frequency. */
  getSpringHertz: getsNumber(() => c.cairn_revolute_joint_get_spring_hertz),
  /** Sets the spring's damping ratio. */
  setSpringDampingRatio: setsNumber(() => c.cairn_revolute_joint_set_spring_damping_ratio, 'ratio'),
  /** The spring's damping ratio. */
  getSpringDampingRatio: getsNumber(() => c.cairn_revolute_joint_get_spring_damping_ratio),
  /** Sets the angle (rad) at which the spring rests. */
  setTargetAngle: setsNumber(() => c.cairn_revolute_joint_set_target_angle, 'angle'),
  /** The angle (rad) at which the spring rests. */
  getTargetAngle: getsNumber(() => c.cairn_revolute_joint_get_target_angle),
  /** Turns the limit on or off. */
  enableLimit: setsFlag(() => c.cairn_revolute_joint_enable_limit),
  /** Whether the limit is on. */
  isLimitEnabled: getsFlag(() => c.cairn_revolute_joint_is_limit_enabled),
  /** Sets the range (rad) that the limit allows. */
  setLimits: setsRange(() => c.cairn_revolute_joint_set_limits),
  /** The lower end (rad) of the limit. */
  getLowerLimit: getsNumber(() => c.cairn_revolute_joint_get_lower_limit),
  /** The upper end (rad) of the limit. */
  getUpperLimit: getsNumber(() => c.cairn_revolute_joint_get_upper_limit),
  /** Turns the motor on or off. */
  enableMotor: setsFlag(() => c.cairn_revolute_joint_enable_motor),
  /** Whether the motor is on. */
  isMotorEnabled: getsFlag(() => c.cairn_revolute_joint_is_motor_enabled),
  /** Sets the speed (rad/s) that the motor aims for. */
  setMotorSpeed: setsNumber(() => c.cairn_revolute_joint_set_motor_speed, 'speed'),
  /** The speed (rad/s) that the motor aims for. */
  getMotorSpeed: getsNumber(() => c.cairn_revolute_joint_get_motor_speed),
  /** Sets the most torque (N m) that the motor uses. */
  setMaxMotorTorque: setsNumber(() => c.cairn_revolute_joint_set_max_motor_torque, 'torque'),
  /** The most torque (N m) that the motor uses. */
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
  /** Turns the spring on or off. */
  enableSpring: setsFlag(() => c.cairn_spherical_joint_enable_spring),
  /** Whether the spring is on. */
  isSpringEnabled: getsFlag(() => c.cairn_spherical_joint_is_spring_enabled),
  /** Sets the spring's frequency. */
  setSpringHertz: setsNumber(() => c.cairn_spherical_joint_set_spring_hertz, 'hertz'),
  /** The spring's frequency. */
  getSpringHertz: getsNumber(() => c.cairn_spherical_joint_get_spring_hertz),
  /** Sets the spring's damping ratio. */
  setSpringDampingRatio: setsNumber(() => c.cairn_spherical_joint_set_spring_damping_ratio, 'ratio'),
  /** The spring's damping ratio. */
  getSpringDampingRatio: getsNumber(() => c.cairn_spherical_joint_get_spring_damping_ratio),
  /** Sets the rotation at which the spring rests. */
  setTargetRotation: setsRotation(() => c.cairn_spherical_joint_set_target_rotation),
  /** The rotation at which the spring rests. */
  getTargetRotation: getsRotation(() => c.cairn_spherical_joint_get_target_rotation),
  /** Turns the limit on the swing on or off. */
  enableConeLimit: setsFlag(() => c.cairn_spherical_joint_enable_cone_limit),
  /** Whether the limit on the swing is on. */
  isConeLimitEnabled: getsFlag(() => c.cairn_spherical_joint_is_cone_limit_enabled),
  /** Makes the cone round. */
  setConeLimit: setsNumber(() => c.cairn_spherical_joint_set_cone_limit, 'angle'),
  /** The angle (rad) from the cone's axis to its side; about x, if it is an ellipse. */
  getConeLimit: getsNumber(() => c.cairn_spherical_joint_get_cone_limit),
  /** Sets the swings (rad) that an elliptical cone allows about x and about y. */
  setConeEllipse: setsEllipse(() => c.cairn_spherical_joint_set_cone_ellipse),
  /** The swing (rad) that an elliptical cone allows about y. */
  getConeLimitY: getsNumber(() => c.cairn_spherical_joint_get_cone_limit_y),
  /** Sets the cone's axis, in frame A. */
  setConeAxis: setsVector(() => c.cairn_spherical_joint_set_cone_axis, 'axis'),
  /** The cone's axis, in frame A. */
  getConeAxis: getsVector(() => c.cairn_spherical_joint_get_cone_axis),
  /** Turns the limit on the twist on or off. */
  enableTwistLimit: setsFlag(() => c.cairn_spherical_joint_enable_twist_limit),
  /** Whether the limit on the twist is on. */
  isTwistLimitEnabled: getsFlag(() => c.cairn_spherical_joint_is_twist_limit_enabled),
  /** Sets the range (rad) of the twist. */
  setTwistLimits: setsRange(() => c.cairn_spherical_joint_set_twist_limits),
  /** The lower end (rad) of the twist. */
  getLowerTwistLimit: getsNumber(() => c.cairn_spherical_joint_get_lower_twist_limit),
  /** The upper end (rad) of the twist. */
  getUpperTwistLimit: getsNumber(() => c.cairn_spherical_joint_get_upper_twist_limit),
  /** Turns the motor on or off. */
  enableMotor: setsFlag(() => c.cairn_spherical_joint_enable_motor),
  /** Whether the motor is on. */
  isMotorEnabled: getsFlag(() => c.cairn_spherical_joint_is_motor_enabled),
  /** Sets the angular velocity (rad/s) that the motor aims for, in frame A. */
  setMotorVelocity: setsVector(() => c.cairn_spherical_joint_set_motor_velocity, 'velocity'),
  /** The angular velocity (rad/s) that the motor aims for, in frame A. */
  getMotorVelocity: getsVector(() => c.cairn_spherical_joint_get_motor_velocity),
  /** Sets the most torque (N m) that the motor uses. */
  setMaxMotorTorque: setsNumber(() => c.cairn_spherical_joint_set_max_motor_torque, 'torque'),
  /** The most torque (N m) that the motor uses. */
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
  /** Sets the linear spring's frequency. */
  setLinearHertz: setsNumber(() => c.cairn_weld_joint_set_linear_hertz, 'hertz'),
  /** The linear spring's frequency. */
  getLinearHertz: getsNumber(() => c.cairn_weld_joint_get_linear_hertz),
  /** Sets the linear spring's damping ratio. */
  setLinearDampingRatio: setsNumber(() => c.cairn_weld_joint_set_linear_damping_ratio, 'ratio'),
  /** The linear spring's damping ratio. */
  getLinearDampingRatio: getsNumber(() => c.cairn_weld_joint_get_linear_damping_ratio),
  /** Sets the angular spring's frequency. */
  setAngularHertz: setsNumber(() => c.cairn_weld_joint_set_angular_hertz, 'hertz'),
  /** The angular spring's frequency. */
  getAngularHertz: getsNumber(() => c.cairn_weld_joint_get_angular_hertz),
  /** Sets the angular spring's damping ratio. */
  setAngularDampingRatio: setsNumber(() => c.cairn_weld_joint_set_angular_damping_ratio, 'ratio'),
  /** The angular spring's damping ratio. */
  getAngularDampingRatio: getsNumber(() => c.cairn_weld_joint_get_angular_damping_ratio),
}) {}

/** A wheel, B, on a chassis, A. It slides along frame A's x axis, steers about that axis, and spins about frame B's z. */
export class WheelJoint extends jointWith('wheel', {
  /** Turns the suspension's spring on or off. */
  enableSuspension: setsFlag(() => c.cairn_wheel_joint_enable_suspension),
  /** Whether the suspension's spring is on. */
  isSuspensionEnabled: getsFlag(() => c.cairn_wheel_joint_is_suspension_enabled),
  /** Sets the frequency at which the wheel would bounce if it hung free. */
  setSuspensionHertz: setsNumber(() => c.cairn_wheel_joint_set_suspension_hertz, 'hertz'),
  /** The frequency at which the wheel would bounce if it hung free. */
  getSuspensionHertz: getsNumber(() => c.cairn_wheel_joint_get_suspension_hertz),
  /** Sets the suspension's damping ratio. */
  setSuspensionDampingRatio: setsNumber(() => c.cairn_wheel_joint_set_suspension_damping_ratio, 'ratio'),
  /** The suspension's damping ratio. */
  getSuspensionDampingRatio: getsNumber(() => c.cairn_wheel_joint_get_suspension_damping_ratio),
  /** Turns the limit on the suspension's travel on or off. */
  enableSuspensionLimit: setsFlag(() => c.cairn_wheel_joint_enable_suspension_limit),
  /** Whether the limit on the suspension's travel is on. */
  isSuspensionLimitEnabled: getsFlag(() => c.cairn_wheel_joint_is_suspension_limit_enabled),
  /** Sets the range (m) of the suspension's travel. */
  setSuspensionLimits: setsRange(() => c.cairn_wheel_joint_set_suspension_limits),
  /** The lower end (m) of the suspension's travel. */
  getLowerSuspensionLimit: getsNumber(() => c.cairn_wheel_joint_get_lower_suspension_limit),
  /** The upper end (m) of the suspension's travel. */
  getUpperSuspensionLimit: getsNumber(() => c.cairn_wheel_joint_get_upper_suspension_limit),
  /** Turns the motor that spins the wheel on or off. */
  enableSpinMotor: setsFlag(() => c.cairn_wheel_joint_enable_spin_motor),
  /** Whether the motor that spins the wheel is on. */
  isSpinMotorEnabled: getsFlag(() => c.cairn_wheel_joint_is_spin_motor_enabled),
  /** Sets the speed (rad/s) at which the motor tries to spin the wheel. */
  setSpinMotorSpeed: setsNumber(() => c.cairn_wheel_joint_set_spin_motor_speed, 'speed'),
  /** The speed (rad/s) at which the motor tries to spin the wheel. */
  getSpinMotorSpeed: getsNumber(() => c.cairn_wheel_joint_get_spin_motor_speed),
  /** Sets the most torque (N m) with which the motor spins the wheel. */
  setMaxSpinTorque: setsNumber(() => c.cairn_wheel_joint_set_max_spin_torque, 'torque'),
  /** The most torque (N m) with which the motor spins the wheel. */
  getMaxSpinTorque: getsNumber(() => c.cairn_wheel_joint_get_max_spin_torque),
  /** Turns the steering on or off. */
  enableSteering: setsFlag(() => c.cairn_wheel_joint_enable_steering),
  /** Whether the steering is on. */
  isSteeringEnabled: getsFlag(() => c.cairn_wheel_joint_is_steering_enabled),
  /** Sets the steering spring's frequency. */
  setSteeringHertz: setsNumber(() => c.cairn_wheel_joint_set_steering_hertz, 'hertz'),
  /** The steering spring's frequency. */
  getSteeringHertz: getsNumber(() => c.cairn_wheel_joint_get_steering_hertz),
  /** Sets the steering spring's damping ratio. */
  setSteeringDampingRatio: setsNumber(() => c.cairn_wheel_joint_set_steering_damping_ratio, 'ratio'),
  /** The steering spring's damping ratio. */
  getSteeringDampingRatio: getsNumber(() => c.cairn_wheel_joint_get_steering_damping_ratio),
  /** Sets the angle (rad) that the steering aims for. */
  setTargetSteeringAngle: setsNumber(() => c.cairn_wheel_joint_set_target_steering_angle, 'angle'),
  /** The angle (rad) that the steering aims for. */
  getTargetSteeringAngle: getsNumber(() => c.cairn_wheel_joint_get_target_steering_angle),
  /** Sets the most torque (N m) that the steering uses. */
  setMaxSteeringTorque: setsNumber(() => c.cairn_wheel_joint_set_max_steering_torque, 'torque'),
  /** The most torque (N m) that the steering uses. */
  getMaxSteeringTorque: getsNumber(() => c.cairn_wheel_joint_get_max_steering_torque),
  /** Turns the limit on the steering on or off. */
  enableSteeringLimit: setsFlag(() => c.cairn_wheel_joint_enable_steering_limit),
  /** Whether the limit on the steering is on. */
  isSteeringLimitEnabled: getsFlag(() => c.cairn_wheel_joint_is_steering_limit_enabled),
  /** Sets the range (rad) of the steering. */
  setSteeringLimits: setsRange(() => c.cairn_wheel_joint_set_steering_limits),
  /** The lower end (rad) of the steering. */
  getLowerSteeringLimit: getsNumber(() => c.cairn_wheel_joint_get_lower_steering_limit),
  /** The upper end (rad) of the steering. */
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
  /** Sets the ratio of B's teeth to A's, which is negative for a belt. */
  setRatio: setsNumber(() => c.cairn_gear_joint_set_ratio, 'ratio'),
  /** The ratio of B's teeth to A's, which is negative for a belt. */
  getRatio: getsNumber(() => c.cairn_gear_joint_get_ratio),
  /** In a rack, B slides along its frame's x axis, and the ratio is in radians for each metre. */
  setRack: setsFlag(() => c.cairn_gear_joint_set_rack, 'isRack'),
  /** Whether B slides rather than turns. */
  isRack: getsFlag(() => c.cairn_gear_joint_is_rack),
}) {}
