// Joints under abuse: they make no energy, keep momentum, and come back together.
#include "command/command.h"
#include "support/joint_rig.h"

static double energy_of(const rig *r) {
    return kinetic_energy_of(r->bodies[0]) + kinetic_energy_of(r->bodies[1]);
}

static void stir(const rig *r, test_random *random, float speed, float spin) {
    for (int side = 0; side < 2; side++) {
        cairn_body_set_linear_velocity(r->bodies[side], random_xyz(random, speed));
        cairn_body_set_angular_velocity(r->bodies[side], random_xyz(random, spin));
    }
}

static cairn_vec3 total_momentum(const rig *r) {
    return vec3_add(momentum_of(r->bodies[0]), momentum_of(r->bodies[1]));
}

static cairn_vec3 total_angular_momentum(const rig *r) {
    return vec3_add(angular_momentum_of(r->bodies[0], at(0, 0, 0)), angular_momentum_of(r->bodies[1], at(0, 0, 0)));
}

TEST("two bodies on any joint keep their momentum and their angular momentum") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 10; seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_space(), BOTH_ARE_DYNAMIC, at(0, 0, 0), seed);
            set_relative_frame(&r, (cairn_frame){xyz(type == CAIRN_JOINT_GEAR ? 1 : 0, 0, 0), QUAT_IDENTITY});
            join_rig(&r, random_joint_def(type, &random));
            run(r.world, 10);
            stir(&r, &random, 1, 2);
            cairn_vec3 linear = total_momentum(&r);
            cairn_vec3 angular = total_angular_momentum(&r);
            run(r.world, SECOND);
            CHECK_VECTOR(total_momentum(&r), linear, 1e-3);
            CHECK_VECTOR(total_angular_momentum(&r), angular, 0.05);
            close_world(r.world);
        }
    }
}

TEST("the reported force and torque are what changes B's momentum") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 10; seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_space(), seed % 2 ? A_IS_STATIC : BOTH_ARE_DYNAMIC, at(0, 0, 0), seed);
            set_relative_frame(&r, (cairn_frame){xyz(type == CAIRN_JOINT_GEAR ? 1 : 0, 0, 0), QUAT_IDENTITY});
            join_rig(&r, random_joint_def(type, &random));
            run(r.world, 10);
            stir(&r, &random, 0.3f, 0.5f);
            cairn_position origin = frame_in_world(&r, 1).p;
            cairn_vec3 linear = momentum_of(r.bodies[1]);
            cairn_vec3 angular = angular_momentum_of(r.bodies[1], origin);
            run(r.world, 1);
            linear = vec3_scale(vec3_sub(momentum_of(r.bodies[1]), linear), SECOND);
            angular = vec3_scale(vec3_sub(angular_momentum_of(r.bodies[1], origin), angular), SECOND);
            double tolerance = 1e-3 + 0.01 * (length_of(linear) + length_of(angular));
            CHECK_VECTOR(cairn_joint_get_constraint_force(r.joint), linear, tolerance);
            CHECK_VECTOR(cairn_joint_get_constraint_torque(r.joint), angular, tolerance);
            close_world(r.world);
        }
    }
}

/// The rig's own bodies, thin rods, or small balls that are far from the joint.
static void reshape(const rig *r, int build) {
    static const cairn_vec3 moments[] = {{0.2f, 0.004f, 0.2f}, {0.002f, 0.002f, 0.002f}};
    for (int side = 0; side < 2 && build > 0; side++) {
        cairn_body_set_local_rotational_inertia(r->bodies[side], mat3_diagonal(moments[build - 1]));
    }
}

TEST("whatever its settings, a joint that is torn far apart leaves speeds near their caps") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 36; seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_space(), (rig_mounting)(seed % 3), at(0, 0, 0), seed);
            reshape(&r, seed / 3 % 3);
            join_rig(&r, random_joint_def(type, &random));
            cairn_vec3 offset = random_xyz(&random, 20);
            set_relative_frame(&r, (cairn_frame){offset, random_turn(&random)});
            double cap = cairn_world_get_maximum_linear_speed(r.world);
            for (int step = 0; step < SECOND; step++) {
                run(r.world, 1);
                CHECK_AT_MOST(length_of(cairn_body_get_linear_velocity(r.bodies[moving_side(&r)])), 2 * cap);
            }
            close_world(r.world);
        }
    }
}

/// Gives some of a definition's numbers the most extreme values that are accepted.
static void exaggerate(rig *r, cairn_joint_type type, test_random *random) {
    static const float extremes[] = {0, 1e-30f, 1e6f, -1e6f, 1e18f, INFINITY, -INFINITY, CAIRN_PI};
    any_joint_def def = random_joint_def(type, random);
    for (const field *f = cn_describe_command(WORLD_CREATE_JOINT + type)->fields; f->kind != FIELD_END; f++) {
        if (f->kind == FIELD_FLOAT && random_below(random, 2) == 0) {
            any_joint_def changed = def;
            memcpy((char *)&changed + f->offset, &extremes[random_below(random, LENGTH_OF(extremes))], sizeof(float));
            cairn_joint_id trial = join_at(r->bodies[0], r->bodies[1], at(0, 0, 0), QUAT_IDENTITY, changed);
            def = cairn_destroy_joint(trial, false) == CAIRN_OK ? changed : def;
        }
    }
    cairn_clear_error();
    join_rig(r, def);
}

TEST("extreme settings leave every number finite") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 30; seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_world(), (rig_mounting)(seed % 3), at(0, 0, 0), seed);
            cairn_body_set_mass(r.bodies[1], seed % 5 == 0 ? 1e12f : seed % 5 == 1 ? 1e-6f : 2);
            exaggerate(&r, type, &random);
            run(r.world, 20);
            CHECK(isfinite(energy_of(&r) + length_of(relative_frame(&r).p)));
            CHECK(isfinite(length_of(cairn_joint_get_constraint_force(r.joint))));
            CHECK(isfinite(cairn_joint_get_angular_separation(r.joint)));
            close_world(r.world);
        }
    }
}

/// A definition that has no motor, and that keeps its bodies together.
static any_joint_def passive_def(cairn_joint_type type, bool is_limited) {
    any_joint_def def = default_joint_def(type);
    switch (type) {
    case CAIRN_JOINT_DISTANCE:
        def.distance.length = def.distance.max_length = 0.1f;
        def.distance.enable_spring = def.distance.enable_limit = is_limited;
        break;
    case CAIRN_JOINT_MOTOR:
        def.motor.linear_hertz = 20;
        def.motor.angular_hertz = is_limited ? 5 : 0;
        break;
    case CAIRN_JOINT_PRISMATIC:
        def.prismatic.enable_limit = true;
        def.prismatic.upper_translation = is_limited ? 0 : 0.2f;
        break;
    case CAIRN_JOINT_REVOLUTE:
        def.revolute.enable_limit = is_limited;
        def.revolute.upper_angle = 1;
        break;
    case CAIRN_JOINT_SPHERICAL:
        def.spherical.enable_cone_limit = def.spherical.enable_twist_limit = is_limited;
        def.spherical.cone_angle = def.spherical.upper_twist_angle = 0.5f;
        def.spherical.cone_angle_y = 1;
        break;
    case CAIRN_JOINT_WELD:
        def.weld.angular_hertz = is_limited ? 0 : 3;
        break;
    case CAIRN_JOINT_WHEEL:
        def.wheel.enable_suspension_limit = true;
        def.wheel.upper_suspension_limit = 0.1f;
        def.wheel.enable_steering = def.wheel.enable_steering_limit = !is_limited;
        def.wheel.upper_steering_limit = 0.5f;
        break;
    case CAIRN_JOINT_SIX_DOF:
        for (int axis = 0; axis < 6; axis++) {
            def.six_dof.axes[axis].mode = axis < 3 || is_limited ? CAIRN_AXIS_LIMITED : CAIRN_AXIS_FREE;
            def.six_dof.axes[axis].limit.upper = axis < 3 ? 0.05f : 0.5f;
        }
        break;
    default:
        break;
    }
    return def;
}

static bool holds_together(cairn_joint_type type) {
    return type != CAIRN_JOINT_FILTER && type != CAIRN_JOINT_PARALLEL && type != CAIRN_JOINT_GEAR;
}

TEST("a body that is teleported from its joint comes back") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 18 && holds_together(type); seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_space(), (rig_mounting)(seed % 3), at(0, 0, 0), seed);
            reshape(&r, seed / 3 % 3);
            join_rig(&r, passive_def(type, seed % 2));
            cairn_vec3 offset = random_xyz(&random, 2);
            set_relative_frame(&r, (cairn_frame){offset, random_turn(&random)});
            settle_under_load(&r, VEC3_ZERO, VEC3_ZERO);
            CHECK_AT_MOST(cairn_joint_get_linear_separation(r.joint), 1e-3);
            CHECK_AT_MOST(cairn_joint_get_angular_separation(r.joint), 1e-2);
            close_world(r.world);
        }
    }
}

TEST("a pair that spins fast stays together, and gains no energy") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 12 && holds_together(type); seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            test_random random = {seed};
            rig r = add_rig(create_space(), (rig_mounting)(seed % 3), at(0, 0, 0), seed);
            set_relative_frame(&r, (cairn_frame){xyz(type == CAIRN_JOINT_DISTANCE ? 0.1f : 0, 0, 0), QUAT_IDENTITY});
            join_rig(&r, passive_def(type, seed % 2));
            stir(&r, &random, 10, 25);
            double start = energy_of(&r);
            for (int step = 0; step < 4 * SECOND; step++) {
                run(r.world, 1);
                CHECK_AT_MOST(cairn_joint_get_linear_separation(r.joint), 0.1);
            }
            CHECK_AT_MOST(energy_of(&r), start);
            close_world(r.world);
        }
    }
}

enum { LINK_COUNT = 30 };

typedef struct chain {
    cairn_world_id world;
    cairn_body_id links[LINK_COUNT];
    cairn_joint_id joints[LINK_COUNT + 1];
} chain;

/// Thin links of 0.5 m, level along x, that do not collide. A bridge is held at both ends.
static chain create_chain(any_joint_def def, bool is_bridge) {
    chain c = {.world = create_world()};
    cairn_body_def post_def = static_at(0, 0, 0);
    cairn_body_id post = cairn_create_body(c.world, &post_def);
    for (int i = 0; i < LINK_COUNT; i++) {
        c.links[i] = add_box(c.world, dynamic_at(0.5 * i + 0.25, 0, 0), 0.25f, 0.05f, 0.05f);
        cairn_filter filter = cairn_shape_get_filter(shape_of(c.links[i]));
        filter.mask_bits = 0;
        cairn_shape_set_filter(shape_of(c.links[i]), filter);
    }
    for (int i = 0; i < LINK_COUNT + is_bridge; i++) {
        c.joints[i] = join_at(i > 0 ? c.links[i - 1] : post, i < LINK_COUNT ? c.links[i] : post, at(0.5 * i, 0, 0),
                              QUAT_IDENTITY, def);
    }
    return c;
}

static double chain_energy(const chain *c) {
    double energy = 0;
    for (int i = 0; i < LINK_COUNT; i++) {
        energy += kinetic_energy_of(c->links[i]) + cairn_body_get_mass(c->links[i]) * GRAVITY * height_of(c->links[i]);
    }
    return energy;
}

TEST("chains and bridges of each kind come through a violent shaking") {
    FOR_EACH_KIND (type) {
        for (int variant = 0; variant < 4 && holds_together(type); variant++) {
            test_context("%s, variant %d", JOINT_NAMES[type], variant);
            test_random random = {variant};
            chain c = create_chain(passive_def(type, variant % 2), variant / 2);
            run(c.world, 10);
            for (int i = 0; i < LINK_COUNT; i++) {
                cairn_body_set_linear_velocity(c.links[i], random_xyz(&random, 20));
                cairn_body_set_angular_velocity(c.links[i], random_xyz(&random, 25));
            }
            double start = chain_energy(&c);
            for (int step = 0; step < 3 * SECOND; step++) {
                run(c.world, 1);
                CHECK_AT_MOST(chain_energy(&c), start);
                for (int i = 0; i < LINK_COUNT; i++) {
                    CHECK_AT_MOST(cairn_joint_get_linear_separation(c.joints[i]), 0.5);
                }
            }
            close_world(c.world);
        }
    }
}
