// Joints as their world changes around them: making, sleeping, breaking, colliding, drawing and bad input.
#include "support/joint_rig.h"

typedef struct hanger {
    cairn_world_id world;
    cairn_body_id hook, cube;
    cairn_joint_id joint;
} hanger;

/// A cube at the origin, 2 m below a hook.
static hanger hang_cube(cairn_body_def hook, any_joint_def def) {
    hanger h = {.world = create_world()};
    h.hook = add_sphere(h.world, hook, 0.1f);
    h.cube = add_cube(h.world, dynamic_at(0, 0, 0));
    h.joint = join_at(h.hook, h.cube, at(0, 2, 0), QUAT_IDENTITY, def);
    return h;
}

TEST("a joint made in any pose moves nothing, 10,000 km out too") {
    FOR_EACH_KIND (type) {
        for (int seed = 0; seed < 12; seed++) {
            test_context("%s, seed %d", JOINT_NAMES[type], seed);
            rig r = add_rig(create_space(), (rig_mounting)(seed % 3), at(seed % 2 * 1e7, 0, 0), seed);
            set_relative_frame(&r, (cairn_frame){xyz(type == CAIRN_JOINT_DISTANCE, 0, 0), QUAT_IDENTITY});
            cairn_transform start = cairn_body_get_transform(r.bodies[moving_side(&r)]);
            join_rig(&r, default_joint_def(type));
            run(r.world, SECOND / 2);
            CHECK_AT_MOST(distance_between(cairn_body_get_position(r.bodies[moving_side(&r)]), start.p), 1e-4);
            CHECK_AT_MOST(angle_between(cairn_body_get_rotation(r.bodies[moving_side(&r)]), start.q), 1e-4);
            close_world(r.world);
        }
    }
}

TEST("changing mass, centre or shapes leaves a joint in place") {
    hanger h = hang_cube(static_at(0, 2, 0), default_joint_def(CAIRN_JOINT_WELD));
    run(h.world, 10);
    cairn_mass_data mass = {1, {0.5f, 0, 0}, mat3_diagonal(xyz(1, 1, 1))};
    cairn_body_set_mass_data(h.cube, mass);
    run(h.world, 10);
    CHECK_XYZ(cairn_body_get_position(h.cube), 0, 0, 0, 2e-3);
    CHECK_XYZ(cairn_joint_get_constraint_force(h.joint), 0, GRAVITY, 0, 0.01);
    CHECK_XYZ(cairn_joint_get_constraint_torque(h.joint), 0, 0, 0.5 * GRAVITY, 0.02);
    cairn_body_apply_mass_from_shapes(h.cube);
    run(h.world, 10);
    CHECK_XYZ(cairn_body_get_position(h.cube), 0, 0, 0, 2e-3);
    close_world(h.world);
}

TEST("a sleeping body wakes when its kinematic hook moves, however slowly") {
    hanger h = hang_cube(kinematic_at(0, 2, 0), default_joint_def(CAIRN_JOINT_SPHERICAL));
    CHECK_AT_MOST(run_until_asleep(h.world, SECOND), SECOND);
    double start = height_of(h.cube);
    cairn_body_set_linear_velocity(h.hook, xyz(0, 1e-4f, 0));
    run(h.world, 10 * SECOND);
    CHECK_NEAR(height_of(h.cube) - start, 1e-3, 1e-5);
    close_world(h.world);
}

TEST("a slow or a weak motor keeps its body awake, until it stalls at a limit") {
    const float speeds[] = {0.01f, 10};
    const float torques[] = {1e6f, 0.01f * (float)CUBE_INERTIA};
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_space();
        any_joint_def def = default_joint_def(CAIRN_JOINT_REVOLUTE);
        def.revolute.enable_motor = def.revolute.enable_limit = true;
        def.revolute.upper_angle = 0.03f;
        def.revolute.motor_speed = speeds[i];
        def.revolute.max_motor_torque = torques[i];
        cairn_joint_id joint = join_at(add_cube(world, static_at(0, 0, 0)), add_cube(world, dynamic_at(0, 0, 0)),
                                       at(0, 0, 0), QUAT_IDENTITY, def);
        CHECK_AT_MOST(run_until_asleep(world, 5 * SECOND), 5 * SECOND);
        CHECK_NEAR(cairn_revolute_joint_get_angle(joint), 0.03, 1e-4);
        close_world(world);
    }
}

TEST("a sleeping joint breaks once its threshold is under its load") {
    hanger h = hang_cube(static_at(0, 2, 0), default_joint_def(CAIRN_JOINT_REVOLUTE));
    cairn_joint_set_breakable(h.joint, true);
    cairn_joint_set_force_threshold(h.joint, 1.2f * CUBE_MASS * GRAVITY);
    CHECK_AT_MOST(run_until_asleep(h.world, SECOND), SECOND);
    cairn_joint_set_force_threshold(h.joint, 0.9f * CUBE_MASS * GRAVITY);
    run(h.world, 1);
    if (CHECK_EQUAL(cairn_world_joint_event_count(h.world), 1)) {
        CHECK(cairn_world_joint_event(h.world, 0)->has_broken);
        CHECK_XYZ(cairn_world_joint_event(h.world, 0)->force, 0, CUBE_MASS * GRAVITY, 0, 10);
    }
    CHECK(!cairn_joint_is_valid(h.joint));
    close_world(h.world);
}

TEST("a joint rests while a body is disabled, follows a teleport or a change of type, and goes with its body") {
    hanger h = hang_cube(static_at(0, 2, 0), default_joint_def(CAIRN_JOINT_SPHERICAL));
    run_until_asleep(h.world, SECOND);
    cairn_body_disable(h.hook);
    run(h.world, SECOND / 2);
    CHECK_NEAR(height_of(h.cube), -1.25, 0.02);
    cairn_body_enable(h.hook);
    CHECK_AT_MOST(run_until_asleep(h.world, 3 * SECOND), 3 * SECOND);
    cairn_body_set_transform(h.hook, at(0, 5, 0), QUAT_IDENTITY);
    run(h.world, SECOND);
    CHECK_NEAR(height_of(h.cube), 3, 1e-3);
    cairn_body_set_type(h.hook, CAIRN_BODY_DYNAMIC);
    run(h.world, SECOND);
    CHECK_NEAR(height_of(h.hook), 0, 0.03);
    cairn_destroy_body(h.hook);
    CHECK(!cairn_joint_is_valid(h.joint));
    close_world(h.world);
}

TEST("a filter joint lets even a bullet through, unless its bodies may collide") {
    for (int collides = 0; collides < 2; collides++) {
        cairn_world_id world = create_space();
        cairn_body_def shot = dynamic_at(-3, 0, 0);
        shot.linear_velocity = xyz(300, 0, 0);
        shot.is_bullet = true;
        cairn_body_id bullet = add_sphere(world, shot, 0.05f);
        cairn_joint_id joint = join_at(add_cube(world, static_at(0, 0, 0)), bullet, at(0, 0, 0), QUAT_IDENTITY,
                                       default_joint_def(CAIRN_JOINT_FILTER));
        cairn_joint_set_collide_connected(joint, collides);
        run(world, 2);
        CHECK_NEAR(cairn_body_get_position(bullet).x, collides ? -0.55 : 7, 0.02);
        close_world(world);
    }
}

TEST("sleeping bodies that overlap part when their filter joint goes") {
    cairn_world_id world = create_space();
    cairn_body_id cube = add_cube(world, dynamic_at(0.8, 0, 0));
    cairn_joint_id joint = join_at(add_cube(world, static_at(0, 0, 0)), cube, at(0, 0, 0), QUAT_IDENTITY,
                                   default_joint_def(CAIRN_JOINT_FILTER));
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    cairn_destroy_joint(joint, true);
    run(world, SECOND);
    CHECK_AT_LEAST(cairn_body_get_position(cube).x, 0.99);
    close_world(world);
}

TEST("a joint holds a body that has motion locks or no inertia") {
    for (int i = 0; i < 3; i++) {
        hanger h = hang_cube(static_at(0, 2, 0), default_joint_def(CAIRN_JOINT_REVOLUTE));
        cairn_body_set_motion_locks(
            h.cube,
            (cairn_motion_locks){.linear_z = i < 2, .angular_x = i < 2, .angular_y = i < 2, .angular_z = i == 1});
        if (i == 2) {
            cairn_body_set_local_rotational_inertia(h.cube, mat3_diagonal(VEC3_ZERO));
        }
        cairn_body_set_linear_velocity(h.cube, xyz(1, 0, 0));
        run(h.world, SECOND / 2);
        CHECK_AT_MOST(cairn_joint_get_linear_separation(h.joint), 1e-3);
        CHECK((cairn_body_get_position(h.cube).x > 0.2) == (i == 0));
        close_world(h.world);
    }
}

TEST("a hub with more joints than there are colours bears them all") {
    hanger h = hang_cube(static_at(0, 2, 0), default_joint_def(CAIRN_JOINT_WELD));
    double mass = CUBE_MASS;
    for (int i = 0; i < 2 * JOINT_COLOR_COUNT; i++) {
        cairn_body_id bead = add_sphere(h.world, dynamic_at(sin(i), -0.02 * i, cos(i)), 0.05f);
        join_at(h.cube, bead, at(sin(i), 0.1 - 0.02 * i, cos(i)), QUAT_IDENTITY,
                default_joint_def(i % 2 ? CAIRN_JOINT_SPHERICAL : CAIRN_JOINT_REVOLUTE));
        mass += cairn_body_get_mass(bead);
    }
    CHECK_AT_MOST(run_until_asleep(h.world, 2 * SECOND), 2 * SECOND);
    CHECK_NEAR(cairn_joint_get_constraint_force(h.joint).y, mass * GRAVITY, 5);
    close_world(h.world);
}

TEST("bad joints and settings are refused by name, and change nothing") {
    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    any_joint_def def = default_joint_def(CAIRN_JOINT_REVOLUTE);
    hanger h = hang_cube(static_at(0, 2, 0), def);
    hanger other = hang_cube(static_at(0, 2, 0), def);
    uint64_t hash = cairn_world_hash(h.world);
    CHECK_REFUSED(join_at(h.cube, h.cube, at(0, 0, 0), QUAT_IDENTITY, def), invalid, "itself");
    CHECK_REFUSED(join_at(h.cube, other.cube, at(0, 0, 0), QUAT_IDENTITY, def), CAIRN_ERROR_STALE_HANDLE,
                  "another world");
    CHECK_REFUSED(cairn_revolute_joint_set_motor_speed(h.joint, NAN), invalid, "motor_speed");
    CHECK_REFUSED(cairn_revolute_joint_set_limits(h.joint, 1, -1), invalid, "upper_angle");
    CHECK_REFUSED(cairn_joint_set_local_frame_a(h.joint, (cairn_frame){0}), invalid, "local_frame_a");
    CHECK_REFUSED(cairn_wheel_joint_get_spin_speed(h.joint), invalid, "got a revolute joint");
    CHECK_OK(cairn_destroy_joint(other.joint, true));
    CHECK_REFUSED(cairn_destroy_joint(other.joint, true), CAIRN_ERROR_STALE_HANDLE, "joint");
    CHECK_EQUAL(cairn_world_hash(h.world), hash);
    close_world(h.world);
    close_world(other.world);
}

/// The range of angles about z, and the count, of the points that are drawn 1 m from the hook.
typedef struct sketch {
    double least, most;
    int count;
} sketch;

static void sketch_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)from;
    (void)color;
    sketch *s = context;
    if (fabs(distance_between(to, at(0, 2, 0)) - 1) < 5e-3) {
        double angle = atan2(2 - to.y, -to.x) + CAIRN_PI;
        *s = (sketch){fmin(s->least, angle), fmax(s->most, angle), s->count + 1};
    }
}

TEST("a hinge's range is drawn as an arc, if it is within the drawing bounds") {
    any_joint_def def = default_joint_def(CAIRN_JOINT_REVOLUTE);
    def.revolute.enable_limit = true;
    def.revolute.lower_angle = 1;
    def.revolute.upper_angle = 5;
    hanger h = hang_cube(static_at(0, 2, 0), def);
    run(h.world, 2 * SECOND);
    sketch s = {.least = 10};
    cairn_debug_draw draw = cairn_default_debug_draw();
    draw.draw_segment = sketch_segment;
    draw.context = &s;
    draw.draw_joints = true;
    draw.joint_scale = 1;
    CHECK_OK(cairn_world_draw(h.world, &draw, 0));
    CHECK_NEAR(s.least, 1, 0.02);
    CHECK_NEAR(s.most, 5, 0.02);
    s.count = 0;
    draw.drawing_bounds.lower.x = 10;
    CHECK_OK(cairn_world_draw(h.world, &draw, 0));
    CHECK_EQUAL(s.count, 0);
    close_world(h.world);
}

static void enclose_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)color;
    bounds *box = context;
    const cairn_vec3 ends[2] = {position_sub(from, at(0, 0, 0)), position_sub(to, at(0, 0, 0))};
    *box = bounds_union(*box, (bounds){vec3_min(ends[0], ends[1]), vec3_max(ends[0], ends[1])});
}

/// The box round a joint at the origin, drawn at a scale of 1 m.
static bounds drawn_bounds(any_joint_def def) {
    cairn_world_id world = create_space();
    join_at(add_cube(world, static_at(0, 0, 0)), add_cube(world, dynamic_at(0, 0, 0)), at(0, 0, 0), QUAT_IDENTITY, def);
    bounds box = EMPTY_BOUNDS;
    cairn_debug_draw draw = cairn_default_debug_draw();
    draw.draw_segment = enclose_segment;
    draw.context = &box;
    draw.draw_joints = true;
    draw.joint_scale = 1;
    CHECK_OK(cairn_world_draw(world, &draw, 0));
    close_world(world);
    return box;
}

TEST("cones, slides and ropes are drawn as far as they reach") {
    any_joint_def def = default_joint_def(CAIRN_JOINT_SPHERICAL);
    def.spherical.enable_cone_limit = true;
    def.spherical.cone_angle = 0.4f;
    def.spherical.cone_angle_y = 0.9f;
    CHECK_XYZ(drawn_bounds(def).lower, -sin(0.9), -sin(0.4), 0, 1e-3);
    def.spherical.cone_axis = xyz(-sinf(0.3f), 0, cosf(0.3f));
    CHECK_NEAR(drawn_bounds(def).lower.x, -sin(0.9 + 0.3), 1e-3);

    def = default_joint_def(CAIRN_JOINT_PRISMATIC);
    def.prismatic.enable_limit = true;
    def.prismatic.lower_translation = -2;
    def.prismatic.upper_translation = 3;
    CHECK_NEAR(drawn_bounds(def).lower.x, -2, 1e-5);
    CHECK_NEAR(drawn_bounds(def).upper.x, 3, 1e-5);

    def = default_joint_def(CAIRN_JOINT_DISTANCE);
    def.distance.enable_spring = def.distance.enable_limit = true;
    def.distance.max_length = 7;
    CHECK_NEAR(drawn_bounds(def).upper.x, 7, 1e-5);
}

enum { CROWD = 8 * JOINT_TYPE_COUNT };

static cairn_body_id add_random_rig(cairn_world_id world, int index) {
    test_random random = {1000 + index};
    rig r = add_rig(world, (rig_mounting)(index % 3), at(100 * index, 0, 0), index);
    join_rig(&r, random_joint_def((cairn_joint_type)(index % JOINT_TYPE_COUNT), &random));
    cairn_body_set_angular_velocity(r.bodies[moving_side(&r)], random_xyz(&random, 20));
    return r.bodies[moving_side(&r)];
}

TEST("a joint gives the same bits beside a slider, whose block cannot be solved as pinned") {
    for (int i = 0; i < CROWD; i++) {
        cairn_position ends[2];
        for (int has_slider = 0; has_slider < 2; has_slider++) {
            cairn_world_id world = create_world();
            cairn_body_id body = add_random_rig(world, i);
            if (has_slider) {
                add_random_rig(world, CROWD + CAIRN_JOINT_PRISMATIC);
            }
            run(world, SECOND);
            ends[has_slider] = cairn_body_get_position(body);
            close_world(world);
        }
        test_context("%s %d", JOINT_NAMES[i % JOINT_TYPE_COUNT], i);
        CHECK_VECTOR(ends[1], ends[0], 0);
    }
}

TEST("a joint gives the same bits alone or in a crowd, on any lanes and workers") {
    cairn_position alone[CROWD];
    for (int i = 0; i < CROWD; i++) {
        cairn_world_id world = create_world();
        cairn_body_id body = add_random_rig(world, i);
        run(world, SECOND);
        alone[i] = cairn_body_get_position(body);
        close_world(world);
    }
    cairn_world_def def = cairn_default_world_def();
    for (def.simd = CAIRN_SIMD_PLAIN; def.simd <= CAIRN_SIMD_WASM128; def.simd++) {
        if (!cairn_is_simd_supported(def.simd)) {
            continue;
        }
        def.worker_count = 1 + (int)def.simd % 3;
        cairn_world_id world = cairn_create_world(&def);
        cairn_body_id bodies[CROWD];
        for (int i = 0; i < CROWD; i++) {
            bodies[i] = add_random_rig(world, i);
        }
        run(world, SECOND);
        for (int i = 0; i < CROWD; i++) {
            test_context("%s %d, instruction set %d", JOINT_NAMES[i % JOINT_TYPE_COUNT], i, def.simd);
            CHECK_VECTOR(cairn_body_get_position(bodies[i]), alone[i], 0);
        }
        close_world(world);
    }
}
