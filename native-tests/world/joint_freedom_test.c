// Each way that each kind of joint can move: its limit, its spring, its motor and the forces that it reports.
#include "support/joint_rig.h"

enum { LIMIT = 1, SPRING = 2, MOTOR = 4, ALL = 7 };

/// m. A distance joint's position is measured from this length.
#define ROD_LENGTH 1.0f

#define LOWER (-0.3f)
#define UPPER 0.5f

typedef struct freedom {
    const char *name;
    cairn_joint_type type;
    cairn_axis axis;
    int parts;
    bool is_alone; ///< no other axis is free
} freedom;

static const freedom FREEDOMS[] = {
    {"distance", CAIRN_JOINT_DISTANCE, CAIRN_AXIS_LINEAR_X, ALL, false},
    {"motor, linear", CAIRN_JOINT_MOTOR, CAIRN_AXIS_LINEAR_Y, SPRING | MOTOR, false},
    {"motor, angular", CAIRN_JOINT_MOTOR, CAIRN_AXIS_ANGULAR_X, SPRING | MOTOR, false},
    {"parallel", CAIRN_JOINT_PARALLEL, CAIRN_AXIS_ANGULAR_Y, SPRING, false},
    {"prismatic", CAIRN_JOINT_PRISMATIC, CAIRN_AXIS_LINEAR_X, ALL, true},
    {"revolute", CAIRN_JOINT_REVOLUTE, CAIRN_AXIS_ANGULAR_Z, ALL, true},
    {"spherical, twist", CAIRN_JOINT_SPHERICAL, CAIRN_AXIS_ANGULAR_Z, ALL, false},
    {"spherical, swing", CAIRN_JOINT_SPHERICAL, CAIRN_AXIS_ANGULAR_Y, SPRING | MOTOR, false},
    {"weld, linear", CAIRN_JOINT_WELD, CAIRN_AXIS_LINEAR_Z, SPRING, false},
    {"weld, angular", CAIRN_JOINT_WELD, CAIRN_AXIS_ANGULAR_X, SPRING, false},
    {"wheel, suspension", CAIRN_JOINT_WHEEL, CAIRN_AXIS_LINEAR_X, LIMIT | SPRING, false},
    {"wheel, steering", CAIRN_JOINT_WHEEL, CAIRN_AXIS_ANGULAR_X, LIMIT | SPRING, false},
    {"wheel, spin", CAIRN_JOINT_WHEEL, CAIRN_AXIS_ANGULAR_Z, MOTOR, false},
    {"six-DOF, along x", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_LINEAR_X, ALL, true},
    {"six-DOF, along y", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_LINEAR_Y, ALL, true},
    {"six-DOF, along z", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_LINEAR_Z, ALL, true},
    {"six-DOF, about x", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_ANGULAR_X, ALL, true},
    {"six-DOF, about y", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_ANGULAR_Y, ALL, true},
    {"six-DOF, about z", CAIRN_JOINT_SIX_DOF, CAIRN_AXIS_ANGULAR_Z, ALL, true},
};

#define FOR_EACH_CASE(f, mounting, needed)                                         \
    for (const freedom *f = FREEDOMS; (f) < FREEDOMS + LENGTH_OF(FREEDOMS); (f)++) \
        if (((f)->parts & (needed)) == (needed))                                   \
            FOR_EACH_MOUNTING (mounting, (f)->name)

/// A spring of 0 Hz and a motor with no force are off.
typedef struct settings {
    bool is_limited;
    float hertz, damping_ratio;
    float speed, cap;
} settings;

static bool is_angular(const freedom *f) {
    return f->axis >= CAIRN_AXIS_ANGULAR_X;
}

static void set_up_distance(cairn_joint_id joint, settings s) {
    cairn_distance_joint_enable_spring(joint, true);
    cairn_distance_joint_set_spring_hertz(joint, s.hertz);
    cairn_distance_joint_set_spring_damping_ratio(joint, s.damping_ratio);
    cairn_distance_joint_enable_limit(joint, s.is_limited);
    cairn_distance_joint_set_length_range(joint, ROD_LENGTH + LOWER, ROD_LENGTH + UPPER);
    cairn_distance_joint_enable_motor(joint, true);
    cairn_distance_joint_set_motor_speed(joint, s.speed);
    cairn_distance_joint_set_max_motor_force(joint, s.cap);
}

static void set_up_motor(cairn_joint_id joint, const freedom *f, settings s) {
    if (is_angular(f)) {
        cairn_motor_joint_set_angular_hertz(joint, s.hertz);
        cairn_motor_joint_set_angular_damping_ratio(joint, s.damping_ratio);
        cairn_motor_joint_set_angular_velocity(joint, along(f->axis, s.speed));
        cairn_motor_joint_set_max_velocity_torque(joint, s.cap);
    } else {
        cairn_motor_joint_set_linear_hertz(joint, s.hertz);
        cairn_motor_joint_set_linear_damping_ratio(joint, s.damping_ratio);
        cairn_motor_joint_set_linear_velocity(joint, along(f->axis, s.speed));
        cairn_motor_joint_set_max_velocity_force(joint, s.cap);
    }
}

static void set_up_prismatic(cairn_joint_id joint, settings s) {
    cairn_prismatic_joint_enable_spring(joint, true);
    cairn_prismatic_joint_set_spring_hertz(joint, s.hertz);
    cairn_prismatic_joint_set_spring_damping_ratio(joint, s.damping_ratio);
    cairn_prismatic_joint_enable_limit(joint, s.is_limited);
    cairn_prismatic_joint_set_limits(joint, LOWER, UPPER);
    cairn_prismatic_joint_enable_motor(joint, true);
    cairn_prismatic_joint_set_motor_speed(joint, s.speed);
    cairn_prismatic_joint_set_max_motor_force(joint, s.cap);
}

static void set_up_revolute(cairn_joint_id joint, settings s) {
    cairn_revolute_joint_enable_spring(joint, true);
    cairn_revolute_joint_set_spring_hertz(joint, s.hertz);
    cairn_revolute_joint_set_spring_damping_ratio(joint, s.damping_ratio);
    cairn_revolute_joint_enable_limit(joint, s.is_limited);
    cairn_revolute_joint_set_limits(joint, LOWER, UPPER);
    cairn_revolute_joint_enable_motor(joint, true);
    cairn_revolute_joint_set_motor_speed(joint, s.speed);
    cairn_revolute_joint_set_max_motor_torque(joint, s.cap);
}

static void set_up_spherical(cairn_joint_id joint, const freedom *f, settings s) {
    cairn_spherical_joint_enable_spring(joint, true);
    cairn_spherical_joint_set_spring_hertz(joint, s.hertz);
    cairn_spherical_joint_set_spring_damping_ratio(joint, s.damping_ratio);
    cairn_spherical_joint_enable_cone_limit(joint, s.is_limited);
    cairn_spherical_joint_set_cone_limit(joint, 0.01f);
    cairn_spherical_joint_enable_twist_limit(joint, s.is_limited);
    cairn_spherical_joint_set_twist_limits(joint, LOWER, UPPER);
    cairn_spherical_joint_enable_motor(joint, true);
    cairn_spherical_joint_set_motor_velocity(joint, along(f->axis, s.speed));
    cairn_spherical_joint_set_max_motor_torque(joint, s.cap);
}

static void set_up_wheel(cairn_joint_id joint, const freedom *f, settings s) {
    bool steers = f->axis == CAIRN_AXIS_ANGULAR_X;
    cairn_wheel_joint_set_suspension_hertz(joint, is_angular(f) ? 0 : s.hertz);
    cairn_wheel_joint_set_suspension_damping_ratio(joint, s.damping_ratio);
    cairn_wheel_joint_enable_suspension_limit(joint, s.is_limited);
    cairn_wheel_joint_set_suspension_limits(joint, LOWER, UPPER);
    cairn_wheel_joint_enable_steering(joint, steers);
    cairn_wheel_joint_set_steering_hertz(joint, s.hertz);
    cairn_wheel_joint_set_steering_damping_ratio(joint, s.damping_ratio);
    cairn_wheel_joint_enable_steering_limit(joint, s.is_limited);
    cairn_wheel_joint_set_steering_limits(joint, LOWER, UPPER);
    cairn_wheel_joint_enable_spin_motor(joint, true);
    cairn_wheel_joint_set_spin_motor_speed(joint, s.speed);
    cairn_wheel_joint_set_max_spin_torque(joint, s.cap);
}

static void set_up(cairn_joint_id joint, const freedom *f, settings s) {
    switch (f->type) {
    case CAIRN_JOINT_DISTANCE:
        set_up_distance(joint, s);
        break;
    case CAIRN_JOINT_MOTOR:
        set_up_motor(joint, f, s);
        break;
    case CAIRN_JOINT_PARALLEL:
        cairn_parallel_joint_set_spring_hertz(joint, s.hertz);
        cairn_parallel_joint_set_spring_damping_ratio(joint, s.damping_ratio);
        break;
    case CAIRN_JOINT_PRISMATIC:
        set_up_prismatic(joint, s);
        break;
    case CAIRN_JOINT_REVOLUTE:
        set_up_revolute(joint, s);
        break;
    case CAIRN_JOINT_SPHERICAL:
        set_up_spherical(joint, f, s);
        break;
    case CAIRN_JOINT_WELD:
        (is_angular(f) ? cairn_weld_joint_set_angular_hertz : cairn_weld_joint_set_linear_hertz)(joint, s.hertz);
        cairn_weld_joint_set_linear_damping_ratio(joint, s.damping_ratio);
        cairn_weld_joint_set_angular_damping_ratio(joint, s.damping_ratio);
        break;
    case CAIRN_JOINT_WHEEL:
        set_up_wheel(joint, f, s);
        break;
    default:
        cairn_six_dof_joint_set_axis(joint, f->axis,
                                     (cairn_joint_axis){.mode = s.is_limited ? CAIRN_AXIS_LIMITED : CAIRN_AXIS_FREE,
                                                        .limit = {.lower = LOWER, .upper = UPPER},
                                                        .hertz = s.hertz,
                                                        .damping_ratio = s.damping_ratio,
                                                        .drive = {.max_force = s.cap, .target_speed = s.speed}});
    }
}

static rig start_at(const freedom *f, rig_mounting mounting, settings s, float position) {
    rig r = create_rig(mounting);
    float offset = f->type == CAIRN_JOINT_DISTANCE ? ROD_LENGTH + position : is_angular(f) ? 0 : position;
    set_relative_frame(&r, (cairn_frame){along(f->axis, offset), turn_about(f->axis, is_angular(f) ? position : 0)});
    set_up(join_rig(&r, default_joint_def(f->type)), f, s);
    return r;
}

/// From the bodies' poses, not from the joint.
static double position_of(const rig *r, const freedom *f) {
    cairn_frame relative = relative_frame(r);
    cairn_quat q = relative.q;
    if (f->type == CAIRN_JOINT_DISTANCE) {
        return length_of(relative.p) - ROD_LENGTH;
    }
    if (!is_angular(f)) {
        return vec3_component(relative.p, f->axis);
    }
    if (f->type == CAIRN_JOINT_PARALLEL || (f->type == CAIRN_JOINT_WHEEL && f->axis == CAIRN_AXIS_ANGULAR_X)) {
        cairn_vec3 axle = quat_rotate(q, xyz(0, 0, 1));
        return atan2f(f->axis == CAIRN_AXIS_ANGULAR_X ? -axle.y : axle.x, axle.z);
    }
    return 2 * atanf(vec3_component(quat_vector(q), f->axis % 3) / q.w);
}

/// In frame A.
static cairn_vec3 direction_of(const rig *r, const freedom *f) {
    return f->type == CAIRN_JOINT_DISTANCE ? vec3_direction(relative_frame(r).p) : along(f->axis, 1);
}

static double reaction_along(const rig *r, const freedom *f) {
    return vec3_dot(is_angular(f) ? torque_in_frame(r) : force_in_frame(r), direction_of(r, f));
}

/// Runs for a time with a force or a torque along the freedom.
static void run_loaded(const rig *r, const freedom *f, float load, int step_count) {
    for (int step = 0; step < step_count; step++) {
        cairn_vec3 push = vec3_scale(direction_of(r, f), load);
        load_rig(r, is_angular(f) ? VEC3_ZERO : push, is_angular(f) ? push : VEC3_ZERO);
        run(r->world, 1);
    }
}

static void damp(const rig *r) {
    for (int side = 0; side < 2; side++) {
        cairn_body_set_linear_damping(r->bodies[side], 5);
        cairn_body_set_angular_damping(r->bodies[side], 5);
    }
}

typedef struct reported {
    double position, motor_force;
} reported;

/// What the kind's own getters say. NaN where it has none.
static reported report_of(const rig *r, const freedom *f) {
    cairn_joint_id joint = r->joint;
    switch (f->type) {
    case CAIRN_JOINT_DISTANCE:
        return (reported){cairn_distance_joint_get_current_length(joint) - ROD_LENGTH,
                          cairn_distance_joint_get_motor_force(joint)};
    case CAIRN_JOINT_PRISMATIC:
        return (reported){cairn_prismatic_joint_get_translation(joint), cairn_prismatic_joint_get_motor_force(joint)};
    case CAIRN_JOINT_REVOLUTE:
        return (reported){cairn_revolute_joint_get_angle(joint), cairn_revolute_joint_get_motor_torque(joint)};
    case CAIRN_JOINT_SPHERICAL:
        return (reported){f->axis == CAIRN_AXIS_ANGULAR_Z ? cairn_spherical_joint_get_twist_angle(joint)
                                                          : cairn_spherical_joint_get_cone_angle(joint),
                          vec3_dot(cairn_spherical_joint_get_motor_torque(joint),
                                   quat_rotate(frame_in_world(r, 0).q, along(f->axis, 1)))};
    case CAIRN_JOINT_WHEEL:
        return (reported){f->axis == CAIRN_AXIS_ANGULAR_Z ? NAN
                          : is_angular(f)                 ? cairn_wheel_joint_get_steering_angle(joint)
                                                          : cairn_wheel_joint_get_translation(joint),
                          cairn_wheel_joint_get_spin_torque(joint)};
    case CAIRN_JOINT_SIX_DOF:
        return (reported){cairn_six_dof_joint_get_position(joint, f->axis),
                          cairn_six_dof_joint_get_drive_force(joint, f->axis)};
    default:
        return (reported){NAN, NAN};
    }
}

TEST("a joint reports where it is") {
    FOR_EACH_CASE (f, mounting, 0) {
        rig r = start_at(f, mounting, (settings){0}, 0.4f);
        CHECK_NEAR(position_of(&r, f), 0.4, 1e-5);
        if (!isnan(report_of(&r, f).position)) {
            CHECK_NEAR(report_of(&r, f).position, 0.4, 1e-5);
        }
        close_world(r.world);
    }
}

TEST("each end of a limit holds a load, and reports it") {
    FOR_EACH_CASE (f, mounting, LIMIT) {
        rig r = start_at(f, mounting, (settings){.is_limited = true}, 0);
        damp(&r);
        run_loaded(&r, f, 10, 3 * SECOND);
        CHECK_NEAR(position_of(&r, f), UPPER, 1e-3);
        CHECK_NEAR(reaction_along(&r, f), -10, 0.05);
        run_loaded(&r, f, -10, 3 * SECOND);
        CHECK_NEAR(position_of(&r, f), LOWER, 1e-3);
        CHECK_NEAR(reaction_along(&r, f), 10, 0.05);
        close_world(r.world);
    }
}

TEST("a spring swings at its frequency") {
    double worst = 0;
    FOR_EACH_CASE (f, mounting, SPRING) {
        rig r = start_at(f, mounting, (settings){.hertz = 1.5f}, 0.01f);
        double crossings[5] = {0};
        int count = 0;
        for (int step = 0; step < 3 * SECOND && count < LENGTH_OF(crossings); step++) {
            double before = position_of(&r, f);
            run(r.world, 1);
            double after = position_of(&r, f);
            if ((before > 0) != (after > 0)) {
                crossings[count++] = (step + before / (before - after)) / SECOND;
            }
        }
        double hertz = 2 / (crossings[4] - crossings[0]);
        CHECK_NEAR(hertz, 1.5, 0.005);
        worst = fmax(worst, fabs(hertz / 1.5 - 1));
        close_world(r.world);
    }
    test_note("worst error %.3f%%", 100 * worst);
}

TEST("a critically damped spring closes as (1 + w t) exp(-w t)") {
    FOR_EACH_CASE (f, mounting, SPRING) {
        rig r = start_at(f, mounting, (settings){.hertz = 1, .damping_ratio = 1}, 0.02f);
        run(r.world, SECOND / 3);
        double phase = 2 * CAIRN_PI / 3;
        CHECK_NEAR(position_of(&r, f) / 0.02, (1 + phase) * exp(-phase), 0.005);
        close_world(r.world);
    }
}

TEST("a motor keeps its speed against a load, and reports the force that takes") {
    double worst = 0;
    FOR_EACH_CASE (f, mounting, MOTOR) {
        rig r = start_at(f, mounting, (settings){.speed = 0.05f, .cap = 100}, 0);
        run_loaded(&r, f, -4, SECOND / 2);
        double start = position_of(&r, f);
        run_loaded(&r, f, -4, SECOND / 2);
        double speed = 2 * (position_of(&r, f) - start);
        CHECK_NEAR(speed, 0.05, 1e-4);
        worst = fmax(worst, fabs(speed / 0.05 - 1));
        CHECK_NEAR(reaction_along(&r, f), 4, 0.02);
        if (!isnan(report_of(&r, f).motor_force)) {
            CHECK_NEAR(report_of(&r, f).motor_force, 4, 0.02);
        }
        close_world(r.world);
    }
    test_note("worst error %.3f%%", 100 * worst);
}

TEST("a motor gives no more than its cap, as its body's momentum shows") {
    FOR_EACH_CASE (f, mounting, MOTOR) {
        rig r = start_at(f, mounting, (settings){.speed = -50, .cap = 0.5f}, 0);
        cairn_transform start = frame_in_world(&r, 0);
        run(r.world, SECOND / 10);
        cairn_body_id body = r.bodies[moving_side(&r)];
        cairn_vec3 gained = is_angular(f) ? angular_momentum_of(body, start.p) : momentum_of(body);
        gained = vec3_scale(quat_unrotate(start.q, gained), moving_side(&r) == 1 ? 1.0f : -1.0f);
        cairn_vec3 reaction = is_angular(f) ? torque_in_frame(&r) : force_in_frame(&r);
        if (f->type == CAIRN_JOINT_MOTOR || f->type == CAIRN_JOINT_SPHERICAL) {
            // Its cap is on a vector, which also has to keep the motion straight.
            CHECK_NEAR(length_of(gained), 0.05, 2e-4);
            CHECK_NEAR(length_of(reaction), 0.5, 2e-3);
            CHECK_AT_MOST(reaction_along(&r, f), -0.45);
        } else {
            CHECK_NEAR(vec3_component(gained, f->axis % 3), -0.05, 2e-4);
            CHECK_NEAR(reaction_along(&r, f), -0.5, 2e-3);
        }
        close_world(r.world);
    }
}

TEST("a motor with no speed is friction, which holds up to its cap") {
    FOR_EACH_CASE (f, mounting, MOTOR) {
        rig r = start_at(f, mounting, (settings){.cap = 5}, 0);
        run_loaded(&r, f, 4.9f, SECOND);
        CHECK_NEAR(position_of(&r, f), 0, 1e-4);
        run_loaded(&r, f, 6, SECOND / 4);
        CHECK_AT_LEAST(position_of(&r, f), 5e-3);
        close_world(r.world);
    }
}

TEST("however strong a motor is, it stops at a limit") {
    FOR_EACH_CASE (f, mounting, LIMIT | MOTOR) {
        settings s = {.is_limited = true, .speed = 2, .cap = INFINITY};
        rig r = start_at(f, mounting, s, 0);
        run(r.world, SECOND);
        CHECK_NEAR(position_of(&r, f), UPPER, 3e-3);
        s.speed = -2;
        set_up(r.joint, f, s);
        run(r.world, SECOND);
        CHECK_NEAR(position_of(&r, f), LOWER, 3e-3);
        close_world(r.world);
    }
}

TEST("nor does a brake hold a joint outside its limit") {
    FOR_EACH_CASE (f, mounting, LIMIT | MOTOR) {
        rig r = start_at(f, mounting, (settings){.is_limited = true, .cap = INFINITY}, UPPER + 0.05f);
        run(r.world, SECOND);
        CHECK_NEAR(position_of(&r, f), UPPER, 3e-3);
        close_world(r.world);
    }
}

TEST("a load across a joint moves nothing, and is reported whole") {
    FOR_EACH_CASE (f, mounting, 0) {
        if (!f->is_alone) {
            continue;
        }
        rig r = start_at(f, mounting, (settings){0}, 0.2f);
        cairn_frame start = relative_frame(&r);
        cairn_vec3 mask = vec3_sub(xyz(1, 1, 1), along(f->axis, 1));
        cairn_vec3 force = vec3_mul(xyz(10, -20, 15), is_angular(f) ? xyz(1, 1, 1) : mask);
        cairn_vec3 torque = vec3_mul(xyz(-3, 2, 4), is_angular(f) ? mask : xyz(1, 1, 1));
        settle_under_load(&r, force, torque);
        CHECK_VECTOR(vec3_negate(force_in_frame(&r)), force, 0.02);
        CHECK_VECTOR(vec3_negate(torque_in_frame(&r)), torque, 0.02);
        CHECK_VECTOR(relative_frame(&r).p, start.p, 3e-3);
        CHECK_AT_MOST(angle_between(relative_frame(&r).q, start.q), 3e-3);
        close_world(r.world);
    }
}

static void cap_spring(cairn_joint_id joint, const freedom *f, float cap) {
    if (f->type == CAIRN_JOINT_DISTANCE) {
        cairn_distance_joint_set_spring_force_range(joint, -cap, INFINITY);
    } else if (f->type == CAIRN_JOINT_MOTOR) {
        (is_angular(f) ? cairn_motor_joint_set_max_spring_torque : cairn_motor_joint_set_max_spring_force)(joint, cap);
    } else if (f->type == CAIRN_JOINT_PARALLEL) {
        cairn_parallel_joint_set_max_torque(joint, cap);
    } else {
        cairn_wheel_joint_set_max_steering_torque(joint, cap);
    }
}

TEST("a spring that has a cap gives no more") {
    FOR_EACH_CASE (f, mounting, SPRING) {
        bool steers = f->type == CAIRN_JOINT_WHEEL && is_angular(f);
        if (steers || f->type == CAIRN_JOINT_DISTANCE || f->type == CAIRN_JOINT_MOTOR ||
            f->type == CAIRN_JOINT_PARALLEL) {
            rig r = start_at(f, mounting, (settings){.hertz = 5}, 0.05f);
            cap_spring(r.joint, f, 0.5f);
            run(r.world, 2);
            double reaction = steers ? -cairn_wheel_joint_get_steering_torque(r.joint)
                                     : length_of(is_angular(f) ? torque_in_frame(&r) : force_in_frame(&r));
            CHECK_NEAR(reaction, 0.5, 2e-3);
            CHECK_AT_MOST(reaction_along(&r, f), -0.4);
            close_world(r.world);
        }
    }
}

TEST("a rod keeps its length under a load, and reports it") {
    const freedom *f = &FREEDOMS[0];
    FOR_EACH_MOUNTING (mounting, f->name) {
        rig r = start_at(f, mounting, (settings){0}, 0);
        cairn_distance_joint_enable_spring(r.joint, false);
        run_loaded(&r, f, 30, SECOND);
        CHECK_NEAR(position_of(&r, f), 0, 1e-3);
        CHECK_NEAR(reaction_along(&r, f), -30, 0.01);
        close_world(r.world);
    }
}
