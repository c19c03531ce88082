// Bad input gets an error that names what is wrong, and changes nothing.
#include "support/allocator.h"
#include "support/scene.h"

#include <string.h>

/// Checks a refusal, and that the fixture's world is as it was.
#define CHECK_UNHARMED(call, code, words) (CHECK_REFUSED(call, code, words), CHECK_EQUAL(fingerprint(), fixture.before))
#define CHECK_INVALID(call, words) CHECK_UNHARMED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)
#define CHECK_STALE(call, words) CHECK_UNHARMED(call, CAIRN_ERROR_STALE_HANDLE, words)

static const float NOT_FINITE[] = {NAN, INFINITY, -INFINITY};

static struct {
    cairn_world_id world;
    cairn_body_id body;
    cairn_shape_id shape;
    uint64_t before;
} fixture;

static uint64_t fingerprint(void) {
    cairn_counters counters = cairn_world_get_counters(fixture.world);
    return cairn_world_hash(fixture.world) + (uint64_t)counters.shape_count + counters.step_count;
}

static void set_up(void) {
    fixture.world = create_world();
    add_ground(fixture.world);
    fixture.body = add_cube(fixture.world, dynamic_at(0, 0.5, 0));
    fixture.shape = shape_of(fixture.body);
    run(fixture.world, 5);
    fixture.before = fingerprint();
}

/// Shows that no hidden state changed either, by stepping on beside a world that was left alone.
static void tear_down(void) {
    cairn_world_id tested = fixture.world;
    set_up();
    run(tested, 5);
    run(fixture.world, 5);
    CHECK_EQUAL(cairn_world_hash(tested), cairn_world_hash(fixture.world));
    close_world(tested);
    close_world(fixture.world);
}

static void check_bad_motion(cairn_body_id body, float bad) {
    cairn_vec3 vector = {0, 0, bad};
    cairn_position point = {0, bad, 0};
    cairn_quat identity = cairn_quat_identity();
    CHECK_INVALID(cairn_body_set_transform(body, point, identity), "cairn_body_set_transform: position");
    CHECK_INVALID(cairn_body_set_transform(body, at(0, 9, 0), (cairn_quat){bad, 0, 0, 1}), "rotation");
    CHECK_INVALID(cairn_body_set_linear_velocity(body, vector), "velocity");
    CHECK_INVALID(cairn_body_set_angular_velocity(body, vector), "velocity");
    CHECK_INVALID(cairn_body_set_target_transform(body, (cairn_transform){point, identity}, 1, true), "target");
    CHECK_INVALID(cairn_body_set_target_transform(body, (cairn_transform){.q = identity}, bad, true), "time_step");
    CHECK_INVALID(cairn_body_apply_force(body, vector, at(0, 0, 0), true), "force");
    CHECK_INVALID(cairn_body_apply_force(body, xyz(1, 0, 0), point, true), "point");
    CHECK_INVALID(cairn_body_apply_force_to_center(body, vector, true), "force");
    CHECK_INVALID(cairn_body_apply_torque(body, vector, true), "torque");
    CHECK_INVALID(cairn_body_apply_linear_impulse(body, vector, at(0, 0, 0), true), "impulse");
    CHECK_INVALID(cairn_body_apply_linear_impulse(body, xyz(1, 0, 0), point, true), "point");
    CHECK_INVALID(cairn_body_apply_linear_impulse_to_center(body, vector, true), "impulse");
    CHECK_INVALID(cairn_body_apply_angular_impulse(body, vector, true), "impulse");
    CHECK_INVALID(cairn_body_set_gravity_scale(body, bad), "scale");
    CHECK_INVALID(cairn_world_set_gravity(fixture.world, vector), "gravity");
    CHECK_INVALID(cast_ray(fixture.world, point, xyz(1, 0, 0)), "origin");
    CHECK_INVALID(cast_ray(fixture.world, at(0, 0, 0), vector), "translation");
}

/// `bad` may also be negative.
static void check_bad_amount(float bad) {
    CHECK_INVALID(cairn_world_step(fixture.world, bad, 4), "cairn_world_step: time_step");
    CHECK_INVALID(cairn_world_set_restitution_threshold(fixture.world, bad), "must be");
    CHECK_INVALID(cairn_world_set_hit_event_threshold(fixture.world, bad), "must be");
    CHECK_INVALID(cairn_world_set_maximum_linear_speed(fixture.world, bad), "speed");
    CHECK_INVALID(cairn_world_set_contact_tuning(fixture.world, bad, 1, 1), "hertz");
    CHECK_INVALID(cairn_world_set_contact_tuning(fixture.world, 1, bad, 1), "damping");
    CHECK_INVALID(cairn_world_set_contact_tuning(fixture.world, 1, 1, bad), "speed");
    CHECK_INVALID(cairn_body_set_mass(fixture.body, bad), "mass");
    CHECK_INVALID(cairn_body_set_mass_data(fixture.body, (cairn_mass_data){.mass = bad}), "mass");
    CHECK_INVALID(cairn_body_set_local_rotational_inertia(fixture.body, (cairn_mat3){.x.x = bad}), "inertia");
    CHECK_INVALID(cairn_body_set_linear_damping(fixture.body, bad), "damping");
    CHECK_INVALID(cairn_body_set_angular_damping(fixture.body, bad), "damping");
    CHECK_INVALID(cairn_body_set_sleep_threshold(fixture.body, bad), "must be");
    CHECK_INVALID(cairn_shape_set_density(fixture.shape, bad, true), "density");
    CHECK_INVALID(cairn_shape_set_friction(fixture.shape, bad), "friction");
    CHECK_INVALID(cairn_shape_set_restitution(fixture.shape, bad), "restitution");

    cairn_shape_def def = cairn_default_shape_def();
    CHECK_INVALID(cairn_create_sphere_shape(fixture.body, &def, (cairn_sphere){.radius = bad}), "radius");
    CHECK_INVALID(cairn_create_capsule_shape(fixture.body, &def, (cairn_capsule){.radius = bad}), "radius");
    CHECK_INVALID(cairn_create_box_shape(fixture.body, &def, cairn_make_box(1, bad, 1)), "half");
    def.density = bad;
    CHECK_INVALID(cairn_create_box_shape(fixture.body, &def, cairn_make_box(1, 1, 1)), "density");
}

TEST("values that are not finite, and negative amounts, are refused") {
    set_up();
    for (int i = 0; i < LENGTH_OF(NOT_FINITE); i++) {
        test_context("%f", NOT_FINITE[i]);
        check_bad_motion(fixture.body, NOT_FINITE[i]);
        check_bad_amount(NOT_FINITE[i]);
        cairn_body_def def = dynamic_at(NOT_FINITE[i], 0, 0);
        CHECK_INVALID(cairn_create_body(fixture.world, &def), "position");
    }
    test_context("-1");
    check_bad_amount(-1);
    tear_down();
}

TEST("geometry with no size, and a zero quaternion, are refused") {
    set_up();
    cairn_shape_def def = cairn_default_shape_def();
    CHECK_INVALID(cairn_create_box_shape(fixture.body, &def, cairn_make_box(1, 0, 1)), "half");
    CHECK_INVALID(cairn_create_box_shape(fixture.body, &def, (cairn_box){.half_extents = {1, 1, 1}}), "rotation");
    CHECK_INVALID(cairn_body_set_transform(fixture.body, at(0, 9, 0), (cairn_quat){0, 0, 0, 0}), "rotation");
    const cairn_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    CHECK_INVALID(cairn_create_hull(square, 4, 4), "plane");
    CHECK_INVALID(cairn_create_hull_shape(fixture.body, &def, NULL), "hull");

    cairn_hull *hull = cairn_make_cube_hull(1);
    cairn_frame frame = {.q = cairn_quat_identity()};
    CHECK_INVALID(cairn_create_transformed_hull_shape(fixture.body, &def, hull, frame, xyz(1, 0, 1)), "scale");
    cairn_destroy_hull(hull);
    tear_down();
}

TEST("null pointers, home-made definitions and values out of range are refused") {
    set_up();
    cairn_world_id world = fixture.world;
    CHECK_INVALID(cairn_create_world(NULL), "def");
    CHECK_INVALID(cairn_create_world(&(cairn_world_def){0}), "cairn_default_world_def");
    CHECK_INVALID(cairn_create_body(world, NULL), "def");
    CHECK_INVALID(cairn_create_body(world, &(cairn_body_def){0}), "cairn_default_body_def");
    CHECK_INVALID(cairn_create_box_shape(fixture.body, &(cairn_shape_def){0}, cairn_make_box(1, 1, 1)), "default");
    CHECK_INVALID(cairn_world_draw(world, &(cairn_debug_draw){0}, 1), "default");
    CHECK_INVALID(cairn_world_get_bodies(world, NULL, 1), "null");
    CHECK_INVALID(cairn_world_snapshot(world, NULL), "snapshot");

    CHECK_INVALID(cairn_world_step(world, TIME_STEP, 0), "sub_step_count");
    CHECK_INVALID(cairn_world_set_worker_count(world, 0), "count");
    CHECK_INVALID(cairn_world_set_simd(world, CAIRN_SIMD_WASM128), "simd");
    CHECK_INVALID(cairn_set_simd_width(5), "width");
    CHECK_INVALID(cairn_body_set_type(fixture.body, (cairn_body_type)7), "type");
    CHECK_INVALID(cairn_shape_set_restitution(fixture.shape, 1.5f), "restitution");
    cairn_mat3 lopsided = {{1, 0.5f, 0}, {0, 1, 0}, {0, 0, 1}};
    CHECK_INVALID(cairn_body_set_local_rotational_inertia(fixture.body, lopsided), "symmetric");

    char name[CAIRN_MAX_NAME_LENGTH + 2] = "";
    memset(name, 'x', sizeof name - 1);
    CHECK(cairn_body_set_name(fixture.body, name) != CAIRN_OK);
    CHECK(cairn_body_set_transform(fixture.body, at(2 * CAIRN_MAX_COORDINATE, 0, 0), cairn_quat_identity()) !=
          CAIRN_OK);
    CHECK(cairn_world_step(world, TIME_STEP, CAIRN_MAX_SUB_STEPS + 1) != CAIRN_OK);
    cairn_clear_error();
    tear_down();
}

TEST("destroyed bodies, shapes and worlds are refused, even once their places are taken") {
    cairn_world_id old_world = create_world();
    cairn_body_id foreigner = add_ground(old_world);
    close_world(old_world);

    set_up();
    cairn_body_id gone = add_cube(fixture.world, dynamic_at(5, 5, 5));
    cairn_shape_id gone_shape = shape_of(gone);
    cairn_destroy_body(gone);
    add_cube(fixture.world, dynamic_at(5, 5, 5));
    fixture.before = fingerprint();

    const cairn_body_id stale[] = {gone, foreigner, {0}, {UINT32_MAX, 1, fixture.world.value, 1}};
    cairn_shape_def def = cairn_default_shape_def();
    for (int i = 0; i < LENGTH_OF(stale); i++) {
        CHECK_STALE(cairn_destroy_body(stale[i]), "cairn_destroy_body");
        CHECK_STALE(cairn_body_set_linear_velocity(stale[i], xyz(1, 0, 0)), "cairn_body_set_linear_velocity");
        CHECK_STALE(CHECK_NEAR(height_of(stale[i]), 0, 0), "cairn_body_get_position");
        CHECK_STALE(cairn_create_box_shape(stale[i], &def, cairn_make_box(1, 1, 1)), "cairn_create_box_shape");
    }
    CHECK_STALE(cairn_destroy_shape(gone_shape, true), "shape");
    CHECK_STALE(cairn_shape_get_friction(gone_shape), "shape");
    CHECK_STALE(cairn_world_step(old_world, TIME_STEP, 4), "world");
    CHECK_STALE(cairn_destroy_world(old_world), "world");
    CHECK_STALE(cairn_world_hash((cairn_world_id){0}), "world");
    close_world(fixture.world);
}

TEST("a body from another world, with the same key, names only its own") {
    set_up();
    cairn_body_id twin = fixture.body;
    set_up();
    CHECK_EQUAL(cairn_body_key(twin), cairn_body_key(fixture.body));
    CHECK(!cairn_body_id_equals(twin, fixture.body));
    cairn_body_set_linear_velocity(twin, xyz(1, 0, 0));
    close_world(cairn_body_get_world(twin));
    CHECK_STALE(cairn_destroy_body(twin), "destroyed");
    tear_down();
}

static int meddling_count;

static void meddle(void) {
    meddling_count++;
    cairn_body_def def = dynamic_at(0, 0, 0);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_REFUSED(cairn_create_body(fixture.world, &def), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_destroy_body(fixture.body), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_shape_set_friction(fixture.shape, 0), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_world_step(fixture.world, TIME_STEP, 4), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_world_set_worker_count(fixture.world, 2), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_world_snapshot(fixture.world, snapshot), CAIRN_ERROR_WORLD_LOCKED, "callback");
    CHECK_REFUSED(cairn_destroy_world(fixture.world), CAIRN_ERROR_WORLD_LOCKED, "callback");
    cairn_destroy_snapshot(snapshot);
    CHECK_NEAR(cast_ray(fixture.world, at(0, 5, 0), xyz(0, -10, 0)).point.y, 1, 0.01);
}

static float meddle_in_mixing(float a, uint64_t material_a, float b, uint64_t material_b, void *context) {
    (void)material_a, (void)material_b, (void)context;
    meddle();
    return sqrtf(a * b);
}

static void meddle_in_drawing(const cairn_transform *transform, cairn_vec3 size, uint32_t color, void *context) {
    (void)transform, (void)size, (void)color, (void)context;
    meddle();
}

TEST("a callback may read its world, and is refused any change") {
    set_up();
    cairn_debug_draw draw = cairn_default_debug_draw();
    draw.draw_box = meddle_in_drawing;
    CHECK_OK(cairn_world_draw(fixture.world, &draw, UINT64_MAX));
    CHECK_EQUAL(meddling_count, 2);
    tear_down();

    set_up();
    cairn_world_set_friction_callback(fixture.world, meddle_in_mixing, NULL);
    add_cube(fixture.world, dynamic_at(5, 0.5, 0));
    run(fixture.world, 1);
    CHECK_AT_LEAST(meddling_count, 3);
    close_world(fixture.world);
}

TEST("the largest values allowed put no NaN in the world") {
    set_up();
    cairn_body_id feather = add_box(fixture.world, dynamic_at(0, 1, 0), CAIRN_MIN_LENGTH, 1, CAIRN_MIN_LENGTH);
    const cairn_body_id bodies[] = {fixture.body, feather};
    cairn_vec3 huge = {CAIRN_MAX_MAGNITUDE, -CAIRN_MAX_MAGNITUDE, CAIRN_MAX_MAGNITUDE};
    const float time_steps[] = {TIME_STEP, CAIRN_MIN_TIME_STEP, CAIRN_MAX_TIME_STEP, TIME_STEP};
    for (int step = 0; step < LENGTH_OF(time_steps); step++) {
        for (int i = 0; i < LENGTH_OF(bodies); i++) {
            CHECK_OK(cairn_body_apply_linear_impulse(bodies[i], huge, at(1000, 0, 0), true));
            CHECK_OK(cairn_body_apply_force(bodies[i], huge, at(0, 0, -1000), true));
        }
        CHECK_OK(cairn_world_step(fixture.world, time_steps[step], 1));
        for (int i = 0; i < LENGTH_OF(bodies); i++) {
            CHECK(isfinite(length_of(cairn_body_get_local_point(bodies[i], at(0, 0, 0)))));
            CHECK(isfinite(length_of(cairn_body_get_world_point_velocity(bodies[i], at(0, 0, 0)))));
        }
    }
    close_world(fixture.world);
}

TEST("2,000 cubes at one point pass the pair limit, within 1 GB, and the world stays usable") {
    const allocator_watch *watch = watch_allocations();
    set_up();
    static cairn_body_id cubes[2000];
    for (int i = 0; i < LENGTH_OF(cubes); i++) {
        cubes[i] = add_cube(fixture.world, dynamic_at(20, 5, 0));
    }
    uint64_t hash = cairn_world_hash(fixture.world);
    for (int attempt = 0; attempt < 2; attempt++) {
        CHECK_REFUSED(cairn_world_step(fixture.world, TIME_STEP, 4), CAIRN_ERROR_LIMIT_EXCEEDED, "pairs");
        CHECK_EQUAL(cairn_world_hash(fixture.world), hash);
    }
    test_note("%.1f MB at the peak", (double)watch->peak_byte_count / 1e6);
    CHECK_AT_MOST(watch->peak_byte_count, 1e9);

    for (int i = 1; i < LENGTH_OF(cubes); i++) {
        CHECK_OK(cairn_destroy_body(cubes[i]));
    }
    run(fixture.world, 2 * SECOND);
    CHECK_NEAR(height_of(cubes[0]), 0.5, 0.01);
    close_world(fixture.world);
    stop_watching_allocations();
}

TEST("one world more than the limit is refused") {
    static cairn_world_id worlds[CAIRN_MAX_WORLDS];
    for (int i = 0; i < CAIRN_MAX_WORLDS; i++) {
        worlds[i] = create_world();
    }
    CHECK_REFUSED(create_world(), CAIRN_ERROR_LIMIT_EXCEEDED, "worlds");
    for (int i = 0; i < CAIRN_MAX_WORLDS; i++) {
        CHECK_OK(cairn_destroy_world(worlds[i]));
    }
}
