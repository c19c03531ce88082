#include "dynamics/joint_rules.h"

/// A motor is a damper too stiff to give.
#define MOTOR_DAMPING 1e20f

/// radians. The narrowest that a cone is taken to be, and the width of one that no swing reaches.
#define NARROWEST_CONE 1e-4f
#define OPEN_CONE 100.0f

enum { X, Y, Z, SWING_X = ANGULAR_ROWS, SWING_Y };

static void lock(joint_rules *rules, uint32_t first_row, uint32_t count) {
    for (uint32_t row = first_row; row < first_row + count; row++) {
        rules->features |= (uint32_t)FEATURE_LOCK << row;
        rules->rows.is_locked[row] = 1.0f;
    }
}

static float bounded(float value) {
    return clamp_f(value, -UNBOUNDED, UNBOUNDED);
}

static void set_limit(joint_rules *rules, uint32_t index, cairn_joint_limit range) {
    rules->features |= (uint32_t)FEATURE_LIMIT << index;
    rules->limits[index] = (joint_limit){bounded(range.lower), bounded(range.upper), range.stiffness, range.damping};
}

static void limit_if(joint_rules *rules, bool is_enabled, uint32_t row, float lower, float upper) {
    if (is_enabled) {
        set_limit(rules, row, (cairn_joint_limit){.lower = lower, .upper = upper});
    }
}

/// A distance cannot go below zero anyway, and a bound there would keep the frames from passing through each other.
static float least_distance(float lower) {
    return lower > 0.0f ? lower : -UNBOUNDED;
}

static joint_drive spring(float hertz, float damping_ratio, float position, float max_force) {
    float omega = 2.0f * CAIRN_PI * hertz;
    return (joint_drive){.stiffness = omega * omega,
                         .damping = 2.0f * damping_ratio * omega,
                         .position = position,
                         .least_force = -bounded(max_force),
                         .most_force = bounded(max_force)};
}

static joint_drive motor(float speed, float max_force) {
    return (joint_drive){
        .damping = MOTOR_DAMPING, .speed = speed, .least_force = -bounded(max_force), .most_force = bounded(max_force)};
}

static void drive_if(joint_rules *rules, bool is_enabled, uint32_t index, joint_drive drive) {
    bool can_push = drive.stiffness + drive.damping > 0.0f && drive.most_force > drive.least_force;
    if (is_enabled && can_push) {
        rules->features |= (uint32_t)FEATURE_DRIVE << index;
        rules->features |= drive.is_coupled > 0.0f ? FEATURE_COUPLED : FEATURE_SEPARATE;
        rules->drives[index] = drive;
    }
}

/// Drives `count` rows as one vector.
static void drive_together_if(joint_rules *rules, bool is_enabled, uint32_t first, uint32_t count, joint_drive drive,
                              vec3 speeds) {
    drive.is_coupled = 1.0f;
    for (uint32_t i = 0; i < count; i++) {
        drive.speed = vec3_component(speeds, i);
        drive_if(rules, is_enabled, first + i, drive);
    }
}

/// Has the angular rows be two swings and a twist.
static void use_swing_and_twist(joint_rules *rules) {
    rules->rows.is_plain_turn = 0.0f;
    rules->features |= FEATURE_SWING_TWIST;
}

static void set_cone(joint_rules *rules, float angle_x, float angle_y, cairn_joint_limit excess) {
    const float angles[2] = {angle_x, angle_y};
    for (int i = 0; i < 2; i++) {
        bool is_open = min_f(angle_x, angle_y) >= CAIRN_PI;
        rules->rows.cone_angles[i] = is_open ? OPEN_CONE : max_f(angles[i], NARROWEST_CONE);
    }
    set_limit(rules, CONE_LIMIT, excess);
}

static void distance_rules(joint_rules *rules, const cairn_distance_joint_def *def) {
    rules->rows.is_line = 1.0f;
    if (!def->enable_spring) {
        rules->rows.line_length = def->length;
        lock(rules, X, 1);
        return;
    }
    joint_drive pull = spring(def->hertz, def->damping_ratio, def->length, def->upper_spring_force);
    pull.least_force = bounded(def->lower_spring_force);
    drive_if(rules, true, SPRINGS + X, pull);
    drive_if(rules, def->enable_motor, MOTORS + X, motor(def->motor_speed, def->max_motor_force));
    limit_if(rules, def->enable_limit, X, least_distance(def->min_length), def->max_length);
}

static void motor_rules(joint_rules *rules, const cairn_motor_joint_def *def) {
    drive_together_if(rules, true, SPRINGS + LINEAR_ROWS, 3,
                      spring(def->linear_hertz, def->linear_damping_ratio, 0.0f, def->max_spring_force), VEC3_ZERO);
    drive_together_if(rules, true, SPRINGS + ANGULAR_ROWS, 3,
                      spring(def->angular_hertz, def->angular_damping_ratio, 0.0f, def->max_spring_torque), VEC3_ZERO);
    drive_together_if(rules, true, MOTORS + LINEAR_ROWS, 3, motor(0.0f, def->max_velocity_force), def->linear_velocity);
    drive_together_if(rules, true, MOTORS + ANGULAR_ROWS, 3, motor(0.0f, def->max_velocity_torque),
                      def->angular_velocity);
}

static void parallel_rules(joint_rules *rules, const cairn_parallel_joint_def *def) {
    use_swing_and_twist(rules);
    drive_together_if(rules, true, SPRINGS + SWING_X, 2, spring(def->hertz, def->damping_ratio, 0.0f, def->max_torque),
                      VEC3_ZERO);
}

static void prismatic_rules(joint_rules *rules, const cairn_prismatic_joint_def *def) {
    lock(rules, Y, 5);
    drive_if(rules, def->enable_spring, SPRINGS + X,
             spring(def->hertz, def->damping_ratio, def->target_translation, UNBOUNDED));
    drive_if(rules, def->enable_motor, MOTORS + X, motor(def->motor_speed, def->max_motor_force));
    limit_if(rules, def->enable_limit, X, def->lower_translation, def->upper_translation);
}

static void revolute_rules(joint_rules *rules, const cairn_revolute_joint_def *def) {
    use_swing_and_twist(rules);
    rules->rows.counts_turns = 1.0f;
    lock(rules, X, 5);
    drive_if(rules, def->enable_spring, SPRINGS + TWIST_ROW,
             spring(def->hertz, def->damping_ratio, def->target_angle, UNBOUNDED));
    drive_if(rules, def->enable_motor, MOTORS + TWIST_ROW, motor(def->motor_speed, def->max_motor_torque));
    limit_if(rules, def->enable_limit, TWIST_ROW, def->lower_angle, def->upper_angle);
}

/// Frame A is turned to the cone's axis, so that the twist is ill-defined only straight opposite the cone.
static void spherical_rules(joint_rules *rules, const cairn_spherical_joint_def *def) {
    quat to_cone = quat_between((vec3){0.0f, 0.0f, 1.0f}, def->cone_axis);
    rules->frames[0].q = quat_mul(rules->frames[0].q, to_cone);
    quat rest = quat_mul(quat_conjugate(to_cone), def->target_rotation);
    memcpy(rules->rows.rest_rotation, &rest, sizeof rest);

    lock(rules, X, 3);
    drive_together_if(rules, def->enable_spring, SPRINGS + ANGULAR_ROWS, 3,
                      spring(def->hertz, def->damping_ratio, 0.0f, UNBOUNDED), VEC3_ZERO);
    drive_together_if(rules, def->enable_motor, MOTORS + ANGULAR_ROWS, 3, motor(0.0f, def->max_motor_torque),
                      quat_unrotate(to_cone, def->motor_velocity));
    limit_if(rules, def->enable_twist_limit, TWIST_ROW, def->lower_twist_angle, def->upper_twist_angle);
    if (def->enable_cone_limit) {
        set_cone(rules, def->cone_angle, def->cone_angle_y > 0.0f ? def->cone_angle_y : def->cone_angle,
                 (cairn_joint_limit){.lower = -UNBOUNDED});
    }
    rules->features |= def->enable_twist_limit || def->enable_cone_limit ? FEATURE_SWING_TWIST : 0;
}

static void hold(joint_rules *rules, uint32_t first_row, float hertz, float damping_ratio) {
    lock(rules, first_row, hertz == 0.0f ? 3 : 0);
    drive_together_if(rules, true, SPRINGS + first_row, 3, spring(hertz, damping_ratio, 0.0f, UNBOUNDED), VEC3_ZERO);
}

static void weld_rules(joint_rules *rules, const cairn_weld_joint_def *def) {
    hold(rules, LINEAR_ROWS, def->linear_hertz, def->linear_damping_ratio);
    hold(rules, ANGULAR_ROWS, def->angular_hertz, def->angular_damping_ratio);
}

static void wheel_rules(joint_rules *rules, const cairn_wheel_joint_def *def) {
    use_swing_and_twist(rules);
    lock(rules, Y, 2);
    drive_if(rules, def->enable_suspension_spring, SPRINGS + X,
             spring(def->suspension_hertz, def->suspension_damping_ratio, 0.0f, UNBOUNDED));
    limit_if(rules, def->enable_suspension_limit, X, def->lower_suspension_limit, def->upper_suspension_limit);
    drive_if(rules, def->enable_spin_motor, MOTORS + TWIST_ROW, motor(def->spin_speed, def->max_spin_torque));

    lock(rules, SWING_Y, 1);
    lock(rules, SWING_X, !def->enable_steering);
    drive_if(
        rules, def->enable_steering, SPRINGS + SWING_X,
        spring(def->steering_hertz, def->steering_damping_ratio, def->target_steering_angle, def->max_steering_torque));
    limit_if(rules, def->enable_steering && def->enable_steering_limit, SWING_X, def->lower_steering_limit,
             def->upper_steering_limit);
}

static void gear_rules(joint_rules *rules, const cairn_gear_joint_def *def) {
    lock(rules, X, 1);
    rules->features |= FEATURE_GEAR;
    rules->rows.is_gear = 1.0f;
    rules->rows.is_rack = def->is_rack;
    rules->rows.gear_ratio = def->ratio;
}

/// Files often give a lock as a hard limit from zero to zero.
static bool is_held_at_zero(const cairn_joint_axis *axis) {
    bool has_no_room = axis->limit.lower == 0.0f && axis->limit.upper == 0.0f && axis->limit.stiffness == 0.0f;
    return axis->mode == CAIRN_AXIS_LOCKED || (axis->mode == CAIRN_AXIS_LIMITED && has_no_room);
}

static void axis_rules(joint_rules *rules, uint32_t row, const cairn_joint_axis *axis) {
    if (is_held_at_zero(axis)) {
        lock(rules, row, 1);
        return;
    }
    if (axis->mode == CAIRN_AXIS_LIMITED) {
        set_limit(rules, row, axis->limit);
    }
    drive_if(rules, true, SPRINGS + row, spring(axis->hertz, axis->damping_ratio, axis->rest_position, UNBOUNDED));

    joint_drive drive = motor(axis->drive.target_speed, axis->drive.max_force);
    if (axis->drive.stiffness + axis->drive.damping > 0.0f) {
        drive.stiffness = axis->drive.stiffness;
        drive.damping = axis->drive.damping;
        drive.position = axis->drive.target_position;
        drive.is_absolute = !axis->drive.is_acceleration;
    }
    drive_if(rules, true, MOTORS + row, drive);
}

static uint32_t axis_bits(const cairn_joint_radial_limit *limit) {
    return (uint32_t)limit->x | (uint32_t)limit->y << 1 | (uint32_t)limit->z << 2;
}

static uint32_t twist_axis_of(const cairn_six_dof_joint_def *def) {
    uint32_t swing_axes = axis_bits(&def->cone_limit);
    for (uint32_t axis = 0; axis < 3 && axis_bits(&def->cone_limit) == 0; axis++) {
        swing_axes |= (uint32_t)is_held_at_zero(&def->axes[ANGULAR_ROWS + axis]) << axis;
    }
    return swing_axes == 6 ? X : swing_axes == 5 ? Y : Z;
}

/// A third of a turn about the diagonal takes each axis to the next, and so can bring any of them to z.
static void six_dof_rules(joint_rules *rules, const cairn_six_dof_joint_def *def) {
    rules->first_axis = (twist_axis_of(def) + 1) % 3;
    for (uint32_t i = 0; i < 2 * rules->first_axis; i++) {
        rules->frames[i % 2].q = quat_mul(rules->frames[i % 2].q, (quat){0.5f, 0.5f, 0.5f, 0.5f});
    }
    use_swing_and_twist(rules);
    for (uint32_t axis = 0; axis < ROW_COUNT; axis++) {
        axis_rules(rules, row_of_axis(rules, axis), &def->axes[axis]);
    }
    const float *is_locked = rules->rows.is_locked;
    rules->rows.counts_turns = is_locked[SWING_X] * is_locked[SWING_Y] * (1.0f - is_locked[TWIST_ROW]);

    FOR_EACH_BIT (axis, axis_bits(&def->distance_limit)) {
        uint32_t row = row_of_axis(rules, axis);
        cairn_joint_limit range = def->distance_limit.limit;
        range.lower = least_distance(range.lower);
        if (is_locked[row] == 0.0f) {
            rules->rows.distance_axes[row] = 1.0f;
            set_limit(rules, DISTANCE_LIMIT, range);
        }
    }
    if (axis_bits(&def->cone_limit) != 0) {
        cairn_joint_limit excess = def->cone_limit.limit;
        set_cone(rules, excess.upper, excess.upper, excess);
        rules->limits[CONE_LIMIT].lower = least_distance(excess.lower) - rules->rows.cone_angles[0];
        rules->limits[CONE_LIMIT].upper = 0.0f;
    }
}

static void kind_rules(cairn_joint_type type, const any_joint_def *def, joint_rules *rules) {
    switch (type) {
    case CAIRN_JOINT_DISTANCE:
        distance_rules(rules, &def->distance);
        break;
    case CAIRN_JOINT_MOTOR:
        motor_rules(rules, &def->motor);
        break;
    case CAIRN_JOINT_FILTER:
        break;
    case CAIRN_JOINT_PARALLEL:
        parallel_rules(rules, &def->parallel);
        break;
    case CAIRN_JOINT_PRISMATIC:
        prismatic_rules(rules, &def->prismatic);
        break;
    case CAIRN_JOINT_REVOLUTE:
        revolute_rules(rules, &def->revolute);
        break;
    case CAIRN_JOINT_SPHERICAL:
        spherical_rules(rules, &def->spherical);
        break;
    case CAIRN_JOINT_WELD:
        weld_rules(rules, &def->weld);
        break;
    case CAIRN_JOINT_WHEEL:
        wheel_rules(rules, &def->wheel);
        break;
    case CAIRN_JOINT_SIX_DOF:
        six_dof_rules(rules, &def->six_dof);
        break;
    case CAIRN_JOINT_GEAR:
        gear_rules(rules, &def->gear);
        break;
    }
}

/// A twist that does not count turns must jump by one somewhere. This puts that as far as can be from where it acts.
static float twist_center_of(const joint_rules *rules) {
    const joint_limit *range = &rules->limits[TWIST_ROW];
    const joint_drive *drive = &rules->drives[MOTORS + TWIST_ROW];
    float center = drive->stiffness > 0.0f ? drive->position : rules->drives[SPRINGS + TWIST_ROW].position;
    if (range->upper - range->lower < 2.0f * CAIRN_PI) {
        center = 0.5f * (range->lower + range->upper);
    }
    return clamp_f(center, -2.0f * CAIRN_PI, 2.0f * CAIRN_PI);
}

void cn_make_joint_rules(cairn_joint_type type, const any_joint_def *def, joint_rules *rules) {
    *rules = (joint_rules){.frames = {def->base.local_frame_a, def->base.local_frame_b},
                           .hertz = def->base.constraint_hertz,
                           .damping_ratio = def->base.constraint_damping_ratio,
                           .rows = {.is_plain_turn = 1.0f, .cone_angles = {1.0f, 1.0f}, .rest_rotation[3] = 1.0f}};
    for (uint32_t i = 0; i < LIMIT_COUNT; i++) {
        rules->limits[i] = (joint_limit){.lower = -UNBOUNDED, .upper = UNBOUNDED};
    }
    kind_rules(type, def, rules);

    const uint32_t turn_is_measured = FEATURES_OF_ANGULAR_LOCKS | THREE_ROWS * FEATURE_DRIVE
                                                                      << (SPRINGS + ANGULAR_ROWS);
    if (rules->rows.is_plain_turn > 0.0f && (rules->features & turn_is_measured)) {
        rules->features |= FEATURE_PLAIN_TURN;
    }
    rules->rows.twist_center = twist_center_of(rules);
    rules->rows.is_pinned = (rules->features & FEATURES_OF_LINEAR_LOCKS) == FEATURES_OF_LINEAR_LOCKS;
}
