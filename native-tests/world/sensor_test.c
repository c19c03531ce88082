// Sensors: what they see, when they say so, and what they leave alone.
#include "support/level.h"

typedef struct visits {
    int begin_count, end_count;
} visits;

#define CHECK_VISITS(actual, begins, ends) check_visits(TEST_SITE(#actual), actual, begins, ends)

static void check_visits(test_site site, visits actual, int begin_count, int end_count) {
    test_check_equal(site, actual.begin_count, begin_count);
    test_check_equal(site, actual.end_count, end_count);
}

static visits watch(cairn_world_id world, int step_count) {
    visits seen = {0};
    for (int step = 0; step < step_count; step++) {
        run(world, 1);
        seen.begin_count += cairn_world_sensor_begin_event_count(world);
        seen.end_count += cairn_world_sensor_end_event_count(world);
    }
    return seen;
}

static cairn_shape_def reporting(bool is_sensor) {
    cairn_shape_def def = cairn_default_shape_def();
    def.is_sensor = is_sensor;
    def.enable_sensor_events = true;
    return def;
}

static cairn_body_id add_sensor(cairn_world_id world, cairn_body_def def, cairn_geometry geometry) {
    cairn_shape_def shape_def = reporting(true);
    return add_shaped_body(world, def, &shape_def, geometry);
}

static cairn_body_id add_visitor(cairn_world_id world, cairn_body_def def, cairn_geometry geometry) {
    cairn_shape_def shape_def = reporting(false);
    return add_shaped_body(world, def, &shape_def, geometry);
}

static int overlap_count(cairn_body_id sensor) {
    return cairn_shape_get_sensor_overlaps(shape_of(sensor), NULL, 0);
}

static cairn_geometry sheet(void) {
    return cuboid_shape(CAIRN_SHAPE_BOX, xyz(0.01f, 1, 1));
}

TEST("a sensor on any type of body sees a visitor of any type come and go, at the right steps, and slows nothing") {
    for (int i = 1; i < 9; i++) {
        cairn_body_def defs[2] = {static_at(0, 0, 0), static_at(0, 0, 0)};
        defs[0].type = (cairn_body_type)(i / 3);
        defs[1].type = (cairn_body_type)(i % 3);
        test_context("sensor type %d, visitor type %d", defs[0].type, defs[1].type);
        int mover = defs[1].type != CAIRN_BODY_STATIC;
        defs[mover].position.x = -2.05;
        defs[mover].linear_velocity = xyz(6, 0, 0);
        cairn_world_id world = create_space();
        const cairn_body_id bodies[2] = {add_sensor(world, defs[0], solid_shape(CAIRN_SHAPE_BOX, 0.5f)),
                                         add_visitor(world, defs[1], sphere_shape(0.5f))};
        CHECK_VISITS(watch(world, 10), 0, 0);
        CHECK_VISITS(watch(world, 1), 1, 0);
        const cairn_sensor_event *event = cairn_world_sensor_begin_event(world, 0);
        CHECK(event && cairn_shape_id_equals(event->sensor_shape_id, shape_of(bodies[0])) &&
              cairn_body_id_equals(event->visitor_body_id, bodies[1]));
        CHECK_VISITS(watch(world, 19), 0, 0);
        CHECK_EQUAL(overlap_count(bodies[0]), 1);
        CHECK_VISITS(watch(world, 1), 0, 1);
        CHECK_EQUAL(overlap_count(bodies[0]), 0);
        CHECK_XYZ(cairn_body_get_linear_velocity(bodies[mover]), 6, 0, 0, 0);
        close_world(world);
    }
}

TEST("a body that falls asleep in a sensor sends no exit, and one when it goes in any way") {
    for (int way = 0; way < 9; way++) {
        test_context("way %d", way);
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_id sensor = add_sensor(world, static_at(0, 1, 0), sphere_shape(2));
        cairn_body_id body = add_visitor(world, dynamic_at(0, 0.6, 0), solid_shape(CAIRN_SHAPE_BOX, 0.5f));
        CHECK_VISITS(watch(world, 2 * SECOND), 1, 0);
        CHECK(!cairn_body_is_awake(body));
        CHECK_EQUAL(overlap_count(sensor), 1);

        cairn_body_id goer = way % 2 ? sensor : body;
        if (way < 2) {
            cairn_body_set_transform(goer, at(10, 0.5, 0), QUAT_IDENTITY);
            cairn_body_set_awake(body, false);
        } else if (way < 4) {
            cairn_destroy_body(goer);
        } else if (way < 6) {
            cairn_body_disable(goer);
        } else if (way < 8) {
            cairn_shape_set_filter(shape_of(goer), (cairn_filter){1, 0, 0});
        } else {
            cairn_shape_set_sphere(shape_of(sensor), (cairn_sphere){{0, 5, 0}, 1});
        }
        CHECK_VISITS(watch(world, 1), 0, 1);
        CHECK_VISITS(watch(world, SECOND), 0, 0);
        close_world(world);
    }
}

TEST("a sensor that is put around a sleeping body sees it, and lets it sleep") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id body = add_visitor(world, dynamic_at(0, 0.5, 0), sphere_shape(0.5f));
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    add_sensor(world, static_at(0, 1, 0), sphere_shape(2));
    CHECK_VISITS(watch(world, 1), 1, 0);
    CHECK(!cairn_body_is_awake(body));
    close_world(world);
}

TEST("a fast body that passes right through begins in that step and ends in the next") {
    for (int i = 0; i < 4; i++) {
        test_context("case %d", i);
        cairn_world_id world = create_space();
        cairn_body_def fast = moving_at(i & 1 ? kinematic_at(-7, 0, 0) : dynamic_at(-7, 0, 0), 300, 0, 0);
        cairn_body_id sensor =
            i & 2 ? add_sensor(world, fast, sphere_shape(0.05f)) : add_sensor(world, static_at(0, 0, 0), sheet());
        add_visitor(world, i & 2 ? static_at(0, 0, 0) : fast, i & 2 ? sheet() : sphere_shape(0.05f));
        CHECK_VISITS(watch(world, 1), 0, 0);
        CHECK_VISITS(watch(world, 1), 1, 0);
        CHECK_EQUAL(overlap_count(sensor), 0);
        CHECK_VISITS(watch(world, 1), 0, 1);
        CHECK_VISITS(watch(world, 3), 0, 0);
        close_world(world);
    }
}

TEST("so does a fast body that is made or put inside, and has left by the end of the step") {
    cairn_world_id world = create_space();
    add_sensor(world, static_at(0, 0, 0), solid_shape(CAIRN_SHAPE_BOX, 0.5f));
    cairn_body_id shot =
        add_visitor(world, moving_at(dynamic_at(0, 0, 0), 200, 0, 0), solid_shape(CAIRN_SHAPE_SPHERE, 0.1f));
    for (int round = 0; round < 2; round++) {
        CHECK_VISITS(watch(world, 1), 1, 0);
        CHECK_VISITS(watch(world, 1), 0, 1);
        cairn_body_set_transform(shot, at(0, 0, 0), cairn_quat_identity());
    }
    close_world(world);
}

TEST("a fast body that a wall stops short of a sensor, or that flies by it, is not seen") {
    cairn_world_id world = create_space();
    add_sensor(world, static_at(0, 0, 0), sheet());
    add_box(world, static_at(-0.1, 0, 0), 0.025f, 0.5f, 0.5f);
    add_visitor(world, moving_at(dynamic_at(-7, 0, 0), 300, 0, 0), sphere_shape(0.05f));
    add_visitor(world, moving_at(dynamic_at(-7, 1.06, 0), 300, 0, 0), sphere_shape(0.05f));
    CHECK_VISITS(watch(world, 10), 0, 0);
    close_world(world);
}

TEST("a fast sensor does not see what flies just ahead of it, and does see what comes the other way") {
    for (int i = 0; i < 10; i++) {
        test_context("start %d", i);
        cairn_world_id world = create_space();
        add_sensor(world, moving_at(kinematic_at(0, 0, 0), 120, 0, 0), sphere_shape(0.2f));
        add_visitor(world, moving_at(dynamic_at(0.5 + 0.1 * i, 0, 0), 120, 0, 0), sphere_shape(0.2f));
        CHECK_VISITS(watch(world, 5), 0, 0);
        add_visitor(world, moving_at(kinematic_at(20 + 0.4 * i, 0.3, 0), -120, 0, 0), sphere_shape(0.12f));
        CHECK_VISITS(watch(world, 8), 1, 1);
        close_world(world);
    }
}

TEST("a sensor of any kind sees a falling body once, slow or fast") {
    for (int i = 0; i < 2 * (TILE_KIND_COUNT + SOLID_TYPE_COUNT + 1); i++) {
        int kind = i / 2;
        test_context("kind %d, %s", kind, i % 2 ? "fast" : "slow");
        cairn_world_id world = create_space();
        cairn_shape_def def = reporting(true);
        bool is_plane = kind == TILE_KIND_COUNT + SOLID_TYPE_COUNT;
        if (kind < TILE_KIND_COUNT) {
            add_tile(world, static_at(0, 0, 0), &def, (tile_kind)kind, 2);
        } else {
            cairn_geometry geometry =
                is_plane ? plane_shape(xyz(0, 1, 0), 0) : solid_shape(kind - TILE_KIND_COUNT, 0.5f);
            add_sensor(world, static_at(0, 0, 0), geometry);
            release_shape(&geometry);
        }
        const cairn_compound_child pair[] = {box_child(xyz(-0.1f, 0, 0), xyz(0.1f, 0.2f, 0.1f)),
                                             box_child(xyz(0.1f, 0, 0), xyz(0.1f, 0.2f, 0.1f))};
        def = reporting(false);
        add_compound_body(world, moving_at(dynamic_at(0, 2, 0), 0, i % 2 ? -300.0f : -2.5f, 0), &def, pair, 2);
        CHECK_VISITS(watch(world, 2 * SECOND), 1, is_plane ? 0 : 1);
        close_world(world);
    }
}

TEST("a moving sensor sees a mesh, a height field, a compound and a plane only where they are") {
    for (tile_kind kind = 0; kind <= TILE_KIND_COUNT; kind++) {
        test_context("kind %d", kind);
        cairn_world_id world = create_space();
        cairn_shape_def def = reporting(false);
        cairn_body_def tilted = static_at(0, 0, 0);
        tilted.rotation = turn_about_z(45 * DEGREES);
        if (kind < TILE_KIND_COUNT) {
            add_tile(world, tilted, &def, kind, 8);
        } else {
            add_visitor(world, tilted, plane_shape(xyz(0, 1, 0), 0));
        }
        add_sensor(world, moving_at(kinematic_at(0, 1.5, 0), 0, -1, 0), sphere_shape(sqrtf(0.5f)));
        CHECK_VISITS(watch(world, SECOND / 2 - 1), 0, 0);
        CHECK_VISITS(watch(world, 2), 1, 0);
        close_world(world);
    }
}

TEST("a fast mesh is seen by a small sensor that it passes over, and sees as a sensor itself") {
    for (int i = 0; i < 4; i++) {
        test_context("case %d", i);
        cairn_world_id world = create_space();
        const cairn_shape_def defs[2] = {reporting(i & 1), reporting(!(i & 1))};
        add_mesh_body(world, moving_at(kinematic_at(0, -2.5, 0), 0, 60, 0), &defs[0],
                      cairn_create_grid_mesh(20, 20, 1, 1));
        add_shaped_body(world, static_at(i & 2 ? 10.2 : 3.3, 0, 1), &defs[1], sphere_shape(0.1f));
        CHECK_VISITS(watch(world, 6), i & 2 ? 0 : 1, i & 2 ? 0 : 1);
        close_world(world);
    }
}

TEST("overlaps list every solid visitor in order, and events need the flag on both") {
    cairn_world_id world = create_space();
    cairn_body_id sensor = add_sensor(world, kinematic_at(0, 0, 0), sphere_shape(5));
    cairn_body_id loud = add_visitor(world, dynamic_at(2, 0, 0), sphere_shape(0.5f));
    cairn_body_id quiet = add_cube(world, dynamic_at(-2, 0, 0));
    add_sensor(world, dynamic_at(0, 4, 0), sphere_shape(0.5f));
    cairn_shape_def own = reporting(false);
    cairn_create_sphere_shape(sensor, &own, (cairn_sphere){.radius = 0.2f});
    CHECK_VISITS(watch(world, 2), 1, 0);
    cairn_shape_id visitors[3];
    CHECK_EQUAL(cairn_shape_get_sensor_overlaps(shape_of(sensor), visitors, LENGTH_OF(visitors)), 2);
    CHECK(cairn_shape_id_equals(visitors[0], shape_of(loud)) && cairn_shape_id_equals(visitors[1], shape_of(quiet)));

    // A visit that began reported ends so, and one that did not does not.
    cairn_shape_enable_sensor_events(shape_of(loud), false);
    cairn_shape_enable_sensor_events(shape_of(quiet), true);
    cairn_destroy_body(quiet);
    CHECK_EQUAL(overlap_count(sensor), 1);
    CHECK_VISITS(watch(world, 1), 0, 0);
    cairn_destroy_body(loud);
    add_visitor(world, dynamic_at(2, 0, 0), sphere_shape(0.5f));
    CHECK_VISITS(watch(world, 1), 1, 1);
    close_world(world);
}

TEST("a restore brings back the overlaps, and the same events follow") {
    cairn_world_id world = create_space();
    cairn_body_id sensor = add_sensor(world, static_at(0, 0, 0), sphere_shape(1));
    add_visitor(world, moving_at(dynamic_at(0, 0, 0), 3, 0, 0), sphere_shape(0.5f));
    cairn_snapshot *outside = cairn_create_snapshot();
    cairn_snapshot *inside = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, outside));
    CHECK_VISITS(watch(world, 5), 1, 0);
    CHECK_OK(cairn_world_snapshot(world, inside));
    for (int round = 0; round < 2; round++) {
        CHECK_VISITS(watch(world, SECOND), 0, 1);
        CHECK_OK(cairn_world_restore(world, inside));
        CHECK_EQUAL(overlap_count(sensor), 1);
    }
    CHECK_OK(cairn_world_restore(world, outside));
    CHECK_EQUAL(overlap_count(sensor), 0);
    CHECK_VISITS(watch(world, SECOND), 1, 1);
    cairn_destroy_snapshot(outside);
    cairn_destroy_snapshot(inside);
    close_world(world);
}

TEST("a fast shape is noticed even if it has the index of one that was destroyed inside the sensor") {
    cairn_world_id world = create_space();
    cairn_world_set_forced_events(world, CAIRN_EVENTS_SENSOR);
    cairn_shape_def sensing = cairn_default_shape_def();
    sensing.is_sensor = true;
    add_shaped_body(world, static_at(0, 0, 0), &sensing,
                    (cairn_geometry){.type = CAIRN_SHAPE_SPHERE, .sphere.radius = 0.5f});
    cairn_body_id first = add_sphere(world, dynamic_at(0, 0, 0), 0.1f);
    run(world, 1);
    cairn_destroy_body(first);
    add_sphere(world, moving_at(dynamic_at(-1.5, 0, 0), 200, 0, 0), 0.1f);
    run(world, 1);
    CHECK_EQUAL(cairn_world_sensor_begin_event_count(world), 1);
    CHECK_EQUAL(cairn_world_sensor_end_event_count(world), 1);
    close_world(world);
}
