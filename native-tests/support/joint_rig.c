#include "support/joint_rig.h"

#include <string.h>

const char *const JOINT_NAMES[JOINT_TYPE_COUNT] = {"distance",  "motor", "filter", "parallel", "prismatic", "revolute",
                                                   "spherical", "weld",  "wheel",  "six-DOF",  "gear"};

rig add_rig(cairn_world_id world, rig_mounting mounting, cairn_position place, uint64_t seed) {
    static const cairn_mass_data masses[2] = {
        {3, {0.2f, -0.1f, 0.15f}, {{0.5f, 0.05f, 0}, {0.05f, 0.7f, 0}, {0, 0, 0.9f}}},
        {2, {-0.1f, 0.2f, 0.1f}, {{0.5f, 0, 0}, {0, 0.3f, -0.04f}, {0, -0.04f, 0.4f}}}};
    test_random random = {seed};
    rig r = {.world = world, .mounting = mounting};
    cairn_transform anchor = {place, random_turn(&random)};
    for (int side = 0; side < 2; side++) {
        cairn_body_def def = (int)mounting == side ? static_at(0, 0, 0) : dynamic_at(0, 0, 0);
        def.position = position_add(place, random_xyz(&random, 0.4f));
        def.rotation = random_turn(&random);
        def.enable_sleep = false;
        r.bodies[side] = add_sphere(world, def, 0.1f);
        CHECK_OK(cairn_body_set_mass_data(r.bodies[side], masses[side]));
        r.frames[side] = cairn_body_get_local_frame(r.bodies[side], anchor);
    }
    return r;
}

rig create_rig(rig_mounting mounting) {
    return add_rig(create_space(), mounting, at(1, 2, 3), 7 + mounting);
}

any_joint_def default_joint_def(cairn_joint_type type) {
    static const size_t sizes[JOINT_TYPE_COUNT] = {
        sizeof(cairn_distance_joint_def),  sizeof(cairn_motor_joint_def),     sizeof(cairn_filter_joint_def),
        sizeof(cairn_parallel_joint_def),  sizeof(cairn_prismatic_joint_def), sizeof(cairn_revolute_joint_def),
        sizeof(cairn_spherical_joint_def), sizeof(cairn_weld_joint_def),      sizeof(cairn_wheel_joint_def),
        sizeof(cairn_six_dof_joint_def),   sizeof(cairn_gear_joint_def)};
    any_joint_def def;
    memset(&def, 0, sizeof def);
    cairn_init_joint_def(&def.base, sizes[type], type);
    return def;
}

static bool coin(test_random *random) {
    return random_below(random, 2) == 0;
}

static float some(test_random *random, float most) {
    return random_between(random, 0.2f * most, most);
}

static float some_or_none(test_random *random, float most) {
    return coin(random) ? some(random, most) : 0;
}

static void vary_distance(cairn_distance_joint_def *def, test_random *random) {
    def->length = some(random, 0.5f);
    def->enable_spring = coin(random);
    def->hertz = some_or_none(random, 3);
    def->enable_limit = coin(random);
    def->max_length = 0.6f;
    def->enable_motor = coin(random);
    def->max_motor_force = some(random, 10);
    def->motor_speed = some(random, 1);
}

static void vary_motor(cairn_motor_joint_def *def, test_random *random) {
    def->linear_velocity = random_xyz(random, 1);
    def->max_velocity_force = some_or_none(random, 10);
    def->angular_velocity = random_xyz(random, 1);
    def->max_velocity_torque = some_or_none(random, 3);
    def->linear_hertz = some_or_none(random, 3);
    def->angular_hertz = some_or_none(random, 3);
}

static void vary_prismatic(cairn_prismatic_joint_def *def, test_random *random) {
    def->enable_spring = coin(random);
    def->hertz = some(random, 2);
    def->enable_limit = coin(random);
    def->lower_translation = -some(random, 0.3f);
    def->upper_translation = some(random, 0.3f);
    def->enable_motor = coin(random);
    def->max_motor_force = some(random, 10);
    def->motor_speed = some(random, 1);
}

static void vary_revolute(cairn_revolute_joint_def *def, test_random *random) {
    def->enable_spring = coin(random);
    def->hertz = some(random, 2);
    def->enable_limit = coin(random);
    def->lower_angle = -some(random, 1);
    def->upper_angle = some(random, 1);
    def->enable_motor = coin(random);
    def->max_motor_torque = some(random, 3);
    def->motor_speed = some(random, 2);
}

static void vary_spherical(cairn_spherical_joint_def *def, test_random *random) {
    def->enable_spring = coin(random);
    def->hertz = some(random, 1);
    def->enable_cone_limit = coin(random);
    def->cone_angle = some(random, 1);
    def->cone_angle_y = some_or_none(random, 1);
    def->enable_twist_limit = def->enable_cone_limit && coin(random);
    def->lower_twist_angle = -some(random, 1);
    def->upper_twist_angle = some(random, 1);
    def->enable_motor = coin(random);
    def->max_motor_torque = some(random, 3);
    def->motor_velocity = random_xyz(random, 1);
}

static void vary_wheel(cairn_wheel_joint_def *def, test_random *random) {
    def->enable_suspension_spring = coin(random);
    def->enable_suspension_limit = coin(random);
    def->upper_suspension_limit = some(random, 0.3f);
    def->enable_spin_motor = coin(random);
    def->max_spin_torque = some(random, 3);
    def->spin_speed = some(random, 5);
    def->enable_steering = coin(random);
    def->target_steering_angle = some(random, 0.5f);
    def->enable_steering_limit = coin(random);
    def->upper_steering_limit = some(random, 0.5f);
}

static void vary_six_dof(cairn_six_dof_joint_def *def, test_random *random) {
    for (int i = 0; i < 6; i++) {
        cairn_joint_axis *axis = &def->axes[i];
        axis->mode = (cairn_axis_mode)random_below(random, 3);
        axis->limit.lower = -some(random, 0.3f);
        axis->limit.upper = some(random, 0.3f);
        axis->limit.stiffness = some_or_none(random, 500);
        axis->hertz = some_or_none(random, 2);
        axis->drive.max_force = some_or_none(random, 3);
        axis->drive.target_speed = some(random, 1);
        axis->drive.damping = some_or_none(random, 5);
        axis->drive.is_acceleration = coin(random);
    }
    def->distance_limit.x = coin(random);
    def->distance_limit.y = def->distance_limit.z = coin(random);
    def->distance_limit.limit.upper = some(random, 0.3f);
    def->cone_limit.y = def->cone_limit.z = coin(random);
    def->cone_limit.limit.upper = some(random, 1);
}

any_joint_def random_joint_def(cairn_joint_type type, test_random *random) {
    any_joint_def def = default_joint_def(type);
    switch (type) {
    case CAIRN_JOINT_DISTANCE:
        vary_distance(&def.distance, random);
        break;
    case CAIRN_JOINT_MOTOR:
        vary_motor(&def.motor, random);
        break;
    case CAIRN_JOINT_FILTER:
        break;
    case CAIRN_JOINT_PARALLEL:
        def.parallel.max_torque = some(random, 10);
        break;
    case CAIRN_JOINT_PRISMATIC:
        vary_prismatic(&def.prismatic, random);
        break;
    case CAIRN_JOINT_REVOLUTE:
        vary_revolute(&def.revolute, random);
        break;
    case CAIRN_JOINT_SPHERICAL:
        vary_spherical(&def.spherical, random);
        break;
    case CAIRN_JOINT_WELD:
        def.weld.linear_hertz = some_or_none(random, 3);
        def.weld.angular_hertz = some_or_none(random, 3);
        break;
    case CAIRN_JOINT_WHEEL:
        vary_wheel(&def.wheel, random);
        break;
    case CAIRN_JOINT_SIX_DOF:
        vary_six_dof(&def.six_dof, random);
        break;
    case CAIRN_JOINT_GEAR:
        def.gear.ratio = some(random, 3);
        def.gear.is_rack = coin(random);
        break;
    }
    return def;
}

static cairn_joint_id join(const cairn_body_id bodies[2], const cairn_frame frames[2], any_joint_def def) {
    def.base.body_id_a = bodies[0];
    def.base.body_id_b = bodies[1];
    def.base.local_frame_a = frames[0];
    def.base.local_frame_b = frames[1];
    return cairn_create_joint(cairn_body_get_world(bodies[0]), &def.base);
}

cairn_joint_id join_rig(rig *r, any_joint_def def) {
    r->joint = join(r->bodies, r->frames, def);
    CHECK(cairn_joint_is_valid(r->joint));
    return r->joint;
}

cairn_joint_id join_at(cairn_body_id a, cairn_body_id b, cairn_position place, cairn_quat rotation, any_joint_def def) {
    cairn_transform anchor = {place, rotation};
    return join((cairn_body_id[]){a, b},
                (cairn_frame[]){cairn_body_get_local_frame(a, anchor), cairn_body_get_local_frame(b, anchor)}, def);
}

static cairn_transform placed(cairn_transform outer, cairn_frame inner) {
    return (cairn_transform){transform_apply(&outer, inner.p), quat_mul(outer.q, inner.q)};
}

cairn_transform frame_in_world(const rig *r, int side) {
    return placed(cairn_body_get_transform(r->bodies[side]), r->frames[side]);
}

cairn_frame relative_frame(const rig *r) {
    const cairn_transform frames[2] = {frame_in_world(r, 0), frame_in_world(r, 1)};
    return transform_relative(&frames[0], &frames[1]);
}

void set_relative_frame(const rig *r, cairn_frame relative) {
    int side = moving_side(r);
    cairn_transform wanted = placed(frame_in_world(r, 1 - side), side == 1 ? relative : frame_inverse(relative));
    cairn_transform pose = placed(wanted, frame_inverse(r->frames[side]));
    CHECK_OK(cairn_body_set_transform(r->bodies[side], pose.p, pose.q));
}

void load_rig(const rig *r, cairn_vec3 force, cairn_vec3 torque) {
    cairn_quat axes = frame_in_world(r, 0).q;
    for (int side = 0; side < 2; side++) {
        float sign = side == 1 ? 1.0f : -1.0f;
        cairn_body_apply_force(r->bodies[side], quat_rotate(axes, vec3_scale(force, sign)), frame_in_world(r, 1).p,
                               true);
        cairn_body_apply_torque(r->bodies[side], quat_rotate(axes, vec3_scale(torque, sign)), true);
    }
}

void settle_under_load(const rig *r, cairn_vec3 force, cairn_vec3 torque) {
    for (int side = 0; side < 2; side++) {
        cairn_body_set_linear_damping(r->bodies[side], 5);
        cairn_body_set_angular_damping(r->bodies[side], 5);
    }
    for (int step = 0; step < 5 * SECOND; step++) {
        load_rig(r, force, torque);
        run(r->world, 1);
    }
}

cairn_vec3 force_in_frame(const rig *r) {
    return quat_unrotate(frame_in_world(r, 0).q, cairn_joint_get_constraint_force(r->joint));
}

cairn_vec3 torque_in_frame(const rig *r) {
    return quat_unrotate(frame_in_world(r, 0).q, cairn_joint_get_constraint_torque(r->joint));
}

cairn_vec3 momentum_of(cairn_body_id body) {
    return vec3_scale(cairn_body_get_linear_velocity(body), cairn_body_get_mass(body));
}

static cairn_vec3 spin_momentum_of(cairn_body_id body) {
    cairn_vec3 spin = cairn_body_get_local_vector(body, cairn_body_get_angular_velocity(body));
    return cairn_body_get_world_vector(body, mat3_apply(cairn_body_get_local_rotational_inertia(body), spin));
}

cairn_vec3 angular_momentum_of(cairn_body_id body, cairn_position about) {
    cairn_vec3 arm = position_sub(cairn_body_get_world_center(body), about);
    return vec3_add(spin_momentum_of(body), vec3_cross(arm, momentum_of(body)));
}

double kinetic_energy_of(cairn_body_id body) {
    return 0.5 * (vec3_dot(momentum_of(body), cairn_body_get_linear_velocity(body)) +
                  vec3_dot(spin_momentum_of(body), cairn_body_get_angular_velocity(body)));
}

double angle_between(cairn_quat a, cairn_quat b) {
    cairn_quat turn = quat_mul(quat_conjugate(a), b);
    return 2 * atan2(length_of(quat_vector(turn)), fabsf(turn.w));
}
