// The custom filter and the pre-solve callback.
#include "support/level.h"

typedef struct referee {
    bool answer;
    int call_count;
} referee;

static bool filter_by_referee(cairn_shape_id a, cairn_shape_id b, void *context) {
    referee *r = context;
    CHECK(cairn_shape_is_valid(a) && cairn_shape_is_valid(b));
    r->call_count++;
    return r->answer;
}

static bool pre_solve_by_referee(cairn_shape_id a, cairn_shape_id b, cairn_position point, cairn_vec3 normal,
                                 void *context) {
    (void)point;
    CHECK_NEAR(length_of(normal), 1, 1e-4);
    return filter_by_referee(a, b, context);
}

/// Allows only what pushes the other shape up from the platform, which is the context.
static bool hold_from_above(cairn_shape_id a, cairn_shape_id b, cairn_position point, cairn_vec3 normal,
                            void *context) {
    (void)point;
    const cairn_body_id *platform = context;
    bool is_first = cairn_body_id_equals(cairn_shape_get_body(a), *platform);
    cairn_body_id other = cairn_shape_get_body(is_first ? b : a);
    return (is_first ? normal.y : -normal.y) > 0.7f && cairn_body_get_linear_velocity(other).y < 0.5f;
}

static cairn_shape_def asking(bool asks_filter, bool asks_pre_solve) {
    cairn_shape_def def = cairn_default_shape_def();
    def.enable_custom_filtering = asks_filter;
    def.enable_pre_solve_events = asks_pre_solve;
    return def;
}

TEST("either callback lets a body through a floor of any kind, slow or fast, down to the next") {
    for (int i = 0; i < 8 * TILE_KIND_COUNT; i++) {
        bool is_filter = i & 1;
        referee r = {.answer = i & 2};
        test_context("case %d", i);
        cairn_world_id world = create_world();
        cairn_world_set_custom_filter_callback(world, filter_by_referee, &r);
        cairn_world_set_pre_solve_callback(world, pre_solve_by_referee, &r);
        cairn_shape_def floor = asking(is_filter, !is_filter);
        add_tile(world, static_at(0, 2, 0), &floor, (tile_kind)(i / 8), 4);
        add_tile(world, static_at(0, 0, 0), NULL, TILE_MESH, 4);
        cairn_body_id ball = add_sphere(world, moving_at(dynamic_at(0.3, 3, 0.2), 0, i & 4 ? -300.0f : 0.0f, 0), 0.1f);
        run(world, 2 * SECOND);
        CHECK_NEAR(height_of(ball), r.answer ? 2.1 : 0.1, 0.005);
        CHECK_AT_LEAST(r.call_count, 1);
        close_world(world);
    }
}

TEST("shapes that did not ask, or that their filters part, cause no call") {
    referee r = {0};
    cairn_world_id world = create_world();
    cairn_world_set_custom_filter_callback(world, filter_by_referee, &r);
    cairn_world_set_pre_solve_callback(world, pre_solve_by_referee, &r);
    add_ground(world);
    cairn_body_id plain = add_cube(world, dynamic_at(0, 1, 0));
    cairn_shape_def masked = asking(true, true);
    masked.filter.mask_bits = 0;
    add_shaped_body(world, moving_at(dynamic_at(5, 1, 0), 0, -100, 0), &masked, sphere_shape(0.2f));
    run(world, SECOND);
    CHECK_EQUAL(r.call_count, 0);
    CHECK_NEAR(height_of(plain), 0.5, 0.005);
    close_world(world);
}

TEST("pre-solve is asked in every step, so a floor can give way, and the touch lasts through it") {
    referee r = {.answer = true};
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT);
    cairn_world_set_pre_solve_callback(world, pre_solve_by_referee, &r);
    cairn_shape_id ground = shape_of(add_ground(world));
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    run(world, 10);
    CHECK_OK(cairn_shape_enable_pre_solve_events(ground, true));
    run(world, 20);
    CHECK_EQUAL(r.call_count, 20);

    r.answer = false;
    for (int step = 0; step < 6; step++) {
        run(world, 1);
        CHECK_EQUAL(cairn_world_contact_end_event_count(world), 0);
    }
    CHECK_NEAR(cairn_body_get_linear_velocity(cube).y, -0.1 * GRAVITY, 0.005);
    cairn_world_set_pre_solve_callback(world, NULL, NULL);
    run(world, 2 * SECOND);
    CHECK_NEAR(height_of(cube), 0.5, 0.005);
    close_world(world);
}

TEST("a one-way platform lets a body up at any speed, and catches it on the way down") {
    const float speeds[] = {9, 30, 200};
    for (int i = 0; i < 3 * 2 * LENGTH_OF(speeds); i++) {
        float speed = speeds[i / 6];
        int kind = i / 2 % 3;
        test_context("platform %d, shape %d, at %g m/s", kind, i % 2, speed);
        cairn_world_id world = create_world();
        cairn_shape_def def = asking(false, true);
        cairn_body_def place = kind == 1 ? kinematic_at(0, 2, 0) : static_at(0, 2, 0);
        cairn_body_id platform =
            kind == 2 ? add_mesh_body(world, place, &def, create_square_mesh(3, true))
                      : add_shaped_body(
                            world, place, &def,
                            (cairn_geometry){CAIRN_SHAPE_BOX, .box = {{3, 0.05f, 3}, {0, -0.05f, 0}, QUAT_IDENTITY}});
        cairn_world_set_pre_solve_callback(world, hold_from_above, &platform);
        cairn_body_def jump = moving_at(dynamic_at(1, 0, 0.3), 0, speed, 0);
        jump.motion_locks = (cairn_motion_locks){.angular_x = true, .angular_y = true, .angular_z = true};
        jump.is_bullet = kind == 1;
        cairn_body_id body = add_shaped_body(world, jump, NULL, solid_shape(i % 2 * CAIRN_SHAPE_BOX, 0.2f));
        run(world, SECOND / 2);
        CHECK_NEAR(height_of(body), speed / 2 - GRAVITY / 8, 0.02);
        cairn_body_set_linear_velocity(body, xyz(0, -speed, 0));
        run(world, 2 * SECOND);
        CHECK_NEAR(height_of(body), 2.2, 0.005);
        close_world(world);
    }
}

static bool meddle(cairn_shape_id a, cairn_shape_id b, void *context) {
    cairn_body_id body = cairn_shape_get_body(b);
    cairn_world_id world = cairn_body_get_world(body);
    cairn_explosion_def blast = cairn_default_explosion_def();
    CHECK_BETWEEN(height_of(body), -1, 3);
    CHECK_REFUSED(cairn_destroy_body(body), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_body_set_linear_velocity(body, xyz(1, 0, 0)), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_shape_set_geometry(a, sphere_shape(1)), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_shape_apply_material(a, "ice"), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_world_explode(world, &blast), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_world_set_pre_solve_callback(world, NULL, NULL), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_world_set_custom_filter_callback(world, NULL, NULL), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_world_set_broad_phase(world, CAIRN_BROAD_PHASE_SPATIAL_HASH), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_world_step(world, TIME_STEP, 1), CAIRN_ERROR_WORLD_LOCKED, "");
    CHECK_REFUSED(cairn_destroy_world(world), CAIRN_ERROR_WORLD_LOCKED, "");
    ++*(int *)context;
    return true;
}

static bool meddle_before_solving(cairn_shape_id a, cairn_shape_id b, cairn_position point, cairn_vec3 normal,
                                  void *context) {
    (void)point, (void)normal;
    return meddle(a, b, context);
}

TEST("a change of the world inside either callback is refused, and has no effect") {
    uint64_t hashes[2];
    int call_counts[2] = {0};
    for (int meddles = 0; meddles < 2; meddles++) {
        cairn_world_id world = create_world();
        cairn_world_set_custom_filter_callback(world, meddles ? meddle : NULL, &call_counts[0]);
        cairn_world_set_pre_solve_callback(world, meddles ? meddle_before_solving : NULL, &call_counts[1]);
        add_ground(world);
        cairn_shape_def def = asking(true, true);
        add_shaped_body(world, moving_at(dynamic_at(0, 2, 0), 0, -200, 0), &def, sphere_shape(0.2f));
        run(world, 5);
        hashes[meddles] = cairn_world_hash(world);
        close_world(world);
    }
    CHECK_EQUAL(hashes[1], hashes[0]);
    CHECK(call_counts[0] > 0 && call_counts[1] > 0);
}

static bool forbid(cairn_shape_id a, cairn_shape_id b, void *context) {
    (void)a, (void)b, (void)context;
    return false;
}

TEST("callbacks are read back, and the filter is asked about a shape that is flagged after it was made") {
    cairn_world_id world = create_world();
    CHECK(!cairn_world_get_custom_filter_callback(world) && !cairn_world_get_pre_solve_callback(world));
    cairn_world_set_custom_filter_callback(world, forbid, NULL);
    cairn_world_set_pre_solve_callback(world, hold_from_above, NULL);
    CHECK(cairn_world_get_custom_filter_callback(world) == forbid);
    CHECK(cairn_world_get_pre_solve_callback(world) == hold_from_above);

    add_ground(world);
    cairn_body_id held = add_cube(world, dynamic_at(0, 0.5, 0));
    cairn_body_id dropped = add_cube(world, dynamic_at(3, 0.5, 0));
    CHECK_OK(cairn_shape_enable_custom_filtering(shape_of(dropped), true));
    run(world, SECOND);
    CHECK_NEAR(height_of(held), 0.5, 0.005);
    CHECK_NEAR(height_of(dropped), 0.5 - GRAVITY / 2, 0.03);
    close_world(world);
}
