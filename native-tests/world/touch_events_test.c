// Events of pairs that touch in several places, persist events, and the impulses and materials that events carry.
#include "support/level.h"

typedef struct tally {
    int begin_count, end_count, hit_count, persist_count;
    cairn_contact_event begin, hit, persist; ///< the latest
    double impulse;                          ///< N s, of all the begin and persist events
} tally;

static tally watch(cairn_world_id world, int step_count) {
    tally t = {0};
    for (int step = 0; step < step_count; step++) {
        run(world, 1);
        t.end_count += cairn_world_contact_end_event_count(world);
        for (int i = 0; i < cairn_world_contact_begin_event_count(world); i++, t.begin_count++) {
            t.begin = *cairn_world_contact_begin_event(world, i);
            t.impulse += t.begin.normal_impulse;
        }
        for (int i = 0; i < cairn_world_contact_persist_event_count(world); i++, t.persist_count++) {
            t.persist = *cairn_world_contact_persist_event(world, i);
            t.impulse += t.persist.normal_impulse;
        }
        for (int i = 0; i < cairn_world_contact_hit_event_count(world); i++, t.hit_count++) {
            t.hit = *cairn_world_contact_hit_event(world, i);
        }
    }
    return t;
}

static cairn_shape_def reporting(uint64_t user_material_id) {
    cairn_shape_def def = cairn_default_shape_def();
    def.enable_contact_events = def.enable_hit_events = def.enable_persist_events = true;
    def.base_material.user_material_id = user_material_id;
    return def;
}

/// Four feet of 8 kg, whose soles are 0.1 m below the origin.
static cairn_body_id add_four_feet(cairn_world_id world, cairn_body_def def) {
    cairn_compound_child feet[4];
    for (int i = 0; i < LENGTH_OF(feet); i++) {
        feet[i] = box_child(xyz(i & 1 ? 0.5f : -0.5f, 0, i & 2 ? 0.5f : -0.5f), xyz(0.1f, 0.1f, 0.1f));
    }
    cairn_shape_def shape_def = reporting(2);
    return add_compound_body(world, def, &shape_def, feet, LENGTH_OF(feet));
}

TEST("a touch persists in every step after its first, with the body's weight, until it sleeps") {
    cairn_world_id world = create_world();
    cairn_shape_def def = reporting(7);
    add_tile(world, static_at(0, 0, 0), &def, TILE_BOX, 4);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    tally first = watch(world, 1);
    CHECK(first.begin_count == 1 && first.persist_count == 0);
    tally next = watch(world, 20);
    CHECK(next.begin_count == 0 && next.persist_count == 20);
    CHECK_NEAR(next.persist.normal_impulse, CUBE_MASS * GRAVITY * TIME_STEP, 0.5);
    CHECK_XYZ(next.persist.normal, 0, 1, 0, 1e-5);
    CHECK_XYZ(next.persist.point, 0, 0, 0, 0.005);
    CHECK(next.persist.user_material_id_a == 7 && cairn_body_id_equals(next.persist.body_id_b, cube));

    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    CHECK_EQUAL(watch(world, 5).persist_count, 0);
    cairn_body_set_awake(cube, true);
    CHECK_EQUAL(watch(world, 5).persist_count, 5);
    close_world(world);
}

TEST("a pair that lands in four places sends one begin, one hit and one end, and impulses that add up") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        cairn_shape_def floor = cairn_default_shape_def();
        floor.base_material.user_material_id = 1;
        add_tile(world, static_at(0, 0, 0), &floor, kind, 4);
        cairn_body_id table = add_four_feet(world, moving_at(dynamic_at(0, 0.11, 0), 0, -3, 0));
        tally landing = watch(world, 1);
        CHECK(landing.begin_count == 1 && landing.hit_count == 1);
        CHECK_EQUAL(cairn_body_get_contact_data(table, NULL, 0), 4);
        double speed_change = cairn_body_get_linear_velocity(table).y + 3 + GRAVITY * TIME_STEP;
        CHECK_NEAR(landing.begin.normal_impulse, 32 * speed_change, 0.1);
        CHECK_NEAR(landing.hit.normal_impulse, 32 * speed_change, 0.1);
        CHECK_NEAR(landing.hit.approach_speed, 3, 0.01);
        CHECK(landing.begin.user_material_id_a == 1 && landing.hit.user_material_id_b == 2);

        tally settling = watch(world, 19);
        CHECK(settling.begin_count == 0 && settling.hit_count == 0 && settling.end_count == 0);
        CHECK_EQUAL(settling.persist_count, 19);
        CHECK_NEAR(landing.impulse + settling.impulse, 32 * (3 + GRAVITY * 20 * TIME_STEP), 1);
        CHECK_NEAR(settling.persist.normal_impulse, 32 * GRAVITY * TIME_STEP, 0.05);

        cairn_body_set_linear_velocity(table, xyz(0, 5, 0));
        tally leaving = watch(world, 20);
        CHECK(leaving.begin_count == 0 && leaving.hit_count == 0 && leaving.end_count == 1);
        close_world(world);
    }
}

TEST("such a touch ends once, awake or asleep, whatever ends it") {
    for (int i = 0; i < 12; i++) {
        test_context("case %d", i);
        cairn_world_id world = create_world();
        cairn_body_id floor = add_tile(world, static_at(0, 0, 0), NULL, TILE_MESH, 4);
        cairn_body_id table = add_four_feet(world, dynamic_at(0, 0.1, 0));
        tally resting = watch(world, i % 2 ? SECOND : 3);
        CHECK(resting.begin_count == 1 && resting.end_count == 0);
        const int way = i / 2;
        if (way < 2) {
            cairn_destroy_body(way ? floor : table);
        } else if (way == 2) {
            cairn_body_disable(table);
        } else if (way == 3) {
            cairn_body_set_transform(floor, at(0, -50, 0), QUAT_IDENTITY);
        } else if (way == 4) {
            cairn_shape_set_filter(shape_of(floor), (cairn_filter){1, 0, 0});
        } else {
            cairn_shape_set_sphere(shape_of(floor), (cairn_sphere){{9, 0, 0}, 1});
        }
        CHECK_EQUAL(watch(world, 1).end_count, 1);
        tally after = watch(world, 10);
        CHECK_EQUAL(after.begin_count + after.end_count + after.persist_count, 0);
        close_world(world);
    }
}

TEST("a box that slides over a mesh of many materials keeps one touch, and each event names the one beneath") {
    cairn_world_id world = create_world();
    const cairn_surface_material materials[] = {
        {.user_material_id = 10}, {.user_material_id = 11}, {.user_material_id = 12}};
    cairn_shape_def floor = reporting(0);
    floor.materials = materials;
    floor.material_count = LENGTH_OF(materials);
    add_mesh_body(world, static_at(5, 0, 0), &floor, cairn_create_grid_mesh(10, 1, 1, LENGTH_OF(materials)));
    add_box(world, moving_at(dynamic_at(0.5, 0.1, 0), 6, 0, 0), 0.1f, 0.1f, 0.1f);
    for (int cell = 1; cell < 9; cell++) {
        tally t = watch(world, 10);
        CHECK(t.begin_count == (cell == 1) && t.end_count == 0 && t.hit_count == 0);
        CHECK_EQUAL(t.persist.user_material_id_a, 10 + cell % 3);
    }
    close_world(world);
}

TEST("a body that a sweep stops sends one hit, with the speed that it came at") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_space();
        cairn_shape_def def = reporting(3);
        add_tile(world, static_at(0, 0, 0), &def, kind, 4);
        cairn_body_id ball = add_sphere(world, moving_at(dynamic_at(0.7, 5, 0.4), 0, -200, 0), 0.1f);
        tally t = watch(world, 10);
        CHECK(t.begin_count == 1 && t.hit_count == 1);
        CHECK_NEAR(t.hit.approach_speed, 200, 0.01);
        CHECK_NEAR(t.hit.normal_impulse / cairn_body_get_mass(ball), 200, 2);
        CHECK_XYZ(t.hit.point, 0.7, 0, 0.4, 0.005);
        close_world(world);
    }
}
