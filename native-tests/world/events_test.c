// Contact, hit and move events.
#include "support/scene.h"

typedef struct landing {
    cairn_world_id world;
    cairn_body_id ground, cube;
    int begin_count, end_count;
} landing;

static void run_counting(landing *l, int step_count) {
    for (int step = 0; step < step_count; step++) {
        run(l->world, 1);
        l->begin_count += cairn_world_contact_begin_event_count(l->world);
        l->end_count += cairn_world_contact_end_event_count(l->world);
    }
}

/// A cube that reports its contacts, and has landed and fallen asleep.
static landing land(void) {
    landing l = {.world = create_world()};
    l.ground = add_ground(l.world);
    l.cube = add_cube(l.world, dynamic_at(3, 0.6, 0));
    cairn_shape_enable_contact_events(shape_of(l.cube), true);
    run_counting(&l, 2 * SECOND);
    CHECK(!cairn_body_is_awake(l.cube));
    CHECK(l.begin_count == 1 && l.end_count == 0);
    return l;
}

static void check_ends_once(landing l) {
    run_counting(&l, 1);
    if (CHECK_EQUAL(l.end_count, 1)) {
        const cairn_contact_end_event *event = cairn_world_contact_end_event(l.world, 0);
        CHECK(cairn_body_id_equals(event->body_id_a, l.cube) || cairn_body_id_equals(event->body_id_b, l.cube));
    }
    run_counting(&l, 10);
    CHECK(l.begin_count == 1 && l.end_count == 1);
    close_world(l.world);
}

/// Throws a ball at the ground, and returns the sum of the approach speeds of its hits.
static double hit_speeds(cairn_world_id world, float speed, bool reports_hits) {
    add_ground(world);
    cairn_body_def def = dynamic_at(2, 0.8, 0);
    def.linear_velocity = xyz(0, -speed, 0);
    cairn_body_id ball = add_sphere(world, def, 0.5f);
    cairn_shape_enable_hit_events(shape_of(ball), reports_hits);
    double sum = 0;
    for (int step = 0; step < SECOND; step++) {
        run(world, 1);
        for (int i = 0; i < cairn_world_contact_hit_event_count(world); i++) {
            const cairn_contact_hit_event *hit = cairn_world_contact_hit_event(world, i);
            CHECK_XYZ(hit->point, 2, 0, 0, 0.05);
            CHECK_XYZ(hit->normal, 0, cairn_body_id_equals(hit->body_id_b, ball) ? 1 : -1, 0, 1e-4);
            sum += hit->approach_speed;
        }
    }
    close_world(world);
    return sum;
}

TEST("a begin event says what touched, and where, and outlasts the bodies") {
    cairn_world_id world = create_world();
    cairn_shape_enable_contact_events(shape_of(add_ground(world)), true);
    cairn_body_id cube = add_cube(world, dynamic_at(3, 0.5, 4));
    cairn_shape_id shape = shape_of(cube);
    add_cube(world, dynamic_at(3, 1.5, 4));
    run(world, 1);
    cairn_destroy_body(cube);

    cairn_event_array events = cairn_world_get_contact_begin_events(world);
    if (CHECK_EQUAL(events.count, 1)) {
        const cairn_contact_begin_event *event = events.data;
        bool is_cube_b = cairn_body_id_equals(event->body_id_b, cube);
        CHECK(cairn_shape_id_equals(is_cube_b ? event->shape_id_b : event->shape_id_a, shape));
        CHECK_XYZ(event->point, 3, 0, 4, 0.01);
        CHECK_XYZ(event->normal, 0, is_cube_b ? 1 : -1, 0, 1e-4);
        CHECK_EQUAL(events.stride, sizeof *event);
    }
    CHECK_REFUSED(cairn_world_contact_begin_event(world, 1), CAIRN_ERROR_INVALID_ARGUMENT, "index");
    close_world(world);
}

TEST("sleeping and waking end nothing") {
    landing l = land();
    cairn_body_set_awake(l.cube, true);
    cairn_shape_set_filter(shape_of(l.cube), (cairn_filter){3, 1, 0});
    run_counting(&l, SECOND);
    CHECK(l.begin_count == 1 && l.end_count == 0);
    close_world(l.world);
}

TEST("a touch ends exactly once, whatever ends it") {
    landing l = land();
    cairn_destroy_body(l.cube);
    check_ends_once(l);

    l = land();
    cairn_destroy_shape(shape_of(l.ground), true);
    check_ends_once(l);

    l = land();
    cairn_body_disable(l.cube);
    check_ends_once(l);

    l = land();
    cairn_body_set_type(l.cube, CAIRN_BODY_STATIC);
    check_ends_once(l);

    l = land();
    cairn_shape_set_filter(shape_of(l.cube), (cairn_filter){1, 0, 0});
    check_ends_once(l);

    l = land();
    cairn_shape_enable_contact_events(shape_of(l.cube), false);
    cairn_body_set_transform(l.cube, at(0, 9, 0), cairn_quat_identity());
    check_ends_once(l);
}

TEST("a touch that began unreported ends unreported") {
    landing l = {.world = create_world()};
    add_ground(l.world);
    l.cube = add_cube(l.world, dynamic_at(0, 0.5, 0));
    run_counting(&l, 5);
    cairn_shape_enable_contact_events(shape_of(l.cube), true);
    cairn_body_set_linear_velocity(l.cube, xyz(0, 3, 0));
    run_counting(&l, 2 * SECOND);
    CHECK(l.begin_count == 1 && l.end_count == 0);
    close_world(l.world);
}

TEST("an impact above the threshold sends one hit, with its speed") {
    CHECK_NEAR(hit_speeds(create_space(), 3, true), 3, 0.01);
    CHECK_NEAR(hit_speeds(create_space(), 3, false), 0, 0);
    CHECK_NEAR(hit_speeds(create_space(), 0.8f, true), 0, 0);
    cairn_world_id world = create_space();
    cairn_world_set_hit_event_threshold(world, 0.5f);
    CHECK_NEAR(hit_speeds(world, 0.8f, true), 0.8, 0.01);
}

TEST("forced events are sent for every shape, and change no result") {
    cairn_world_id worlds[2] = {create_world(), create_world()};
    cairn_world_set_forced_events(worlds[1], CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT);
    CHECK_EQUAL(cairn_world_get_forced_events(worlds[1]), CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT);
    for (int is_forced = 0; is_forced < 2; is_forced++) {
        landing l = {.world = worlds[is_forced]};
        add_mixed_pile(l.world, 100);
        run_counting(&l, SECOND);
        CHECK_EQUAL(l.begin_count - l.end_count, is_forced ? cairn_world_get_counters(l.world).contact_count : 0);
    }
    CHECK_EQUAL(cairn_world_hash(worlds[0]), cairn_world_hash(worlds[1]));
    close_world(worlds[0]);
    close_world(worlds[1]);

    cairn_world_id space = create_space();
    cairn_world_set_forced_events(space, CAIRN_EVENTS_HIT);
    CHECK_NEAR(hit_speeds(space, 3, false), 3, 0.01);
}

TEST("an awake body sends its transform every step, and says when it falls asleep") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 1, 0));
    cairn_body_set_user_data(cube, 99);
    for (int step = 0; step < 3 * SECOND && cairn_body_is_awake(cube); step++) {
        run(world, 1);
        if (CHECK_EQUAL(cairn_world_get_body_events(world).count, 1)) {
            const cairn_body_event *event = cairn_world_body_event(world, 0);
            CHECK(cairn_body_id_equals(event->body_id, cube) && event->user_data == 99);
            CHECK_NEAR(event->transform.p.y, height_of(cube), 0);
            CHECK_EQUAL(event->fell_asleep, !cairn_body_is_awake(cube));
        }
    }
    run(world, 1);
    CHECK_EQUAL(cairn_world_body_event_count(world), 0);
    close_world(world);
}

TEST("the whole list of each kind holds the events of a fall through a sensor") {
    const struct {
        cairn_event_array (*list)(cairn_world_id);
        size_t stride;
        bool is_of_sensor;
    } kinds[] = {
        {cairn_world_get_sensor_begin_events, sizeof(cairn_sensor_event), true},
        {cairn_world_get_sensor_end_events, sizeof(cairn_sensor_event), true},
        {cairn_world_get_contact_hit_events, sizeof(cairn_contact_hit_event), false},
        {cairn_world_get_contact_persist_events, sizeof(cairn_contact_persist_event), false},
        {cairn_world_get_contact_end_events, sizeof(cairn_contact_end_event), false},
    };
    cairn_world_id world = create_world();
    cairn_shape_id ground = shape_of(add_ground(world));
    cairn_shape_def def = cairn_default_shape_def();
    def.is_sensor = def.enable_sensor_events = true;
    cairn_shape_id sensor =
        cairn_create_sphere_shape(cairn_shape_get_body(ground), &def, (cairn_sphere){{0, 2, 0}, 0.1f});
    cairn_body_id body = add_sphere(world, dynamic_at(0, 2, 0), 0.1f);
    cairn_shape_id ball = shape_of(body);
    cairn_shape_enable_sensor_events(ball, true);
    cairn_shape_enable_hit_events(ball, true);
    cairn_shape_enable_contact_events(ball, true);
    CHECK_OK(cairn_shape_enable_persist_events(ball, true));

    // It falls through the sensor, lands, rests, and is taken away: so the kinds first come in the order above.
    int seen_count = 0;
    for (int step = 0; step < SECOND; step++) {
        if (step == SECOND - 2) {
            cairn_body_set_transform(body, at(9, 9, 0), cairn_quat_identity());
        }
        run(world, 1);
        for (int kind = 0; kind < LENGTH_OF(kinds); kind++) {
            cairn_event_array events = kinds[kind].list(world);
            if (events.count == 0) {
                continue;
            }
            test_context("kind %d, step %d", kind, step);
            const cairn_shape_id *pair = events.data;
            int other = cairn_shape_id_equals(pair[0], ball);
            CHECK(events.count == 1 && events.stride == (int)kinds[kind].stride && kind <= seen_count);
            CHECK(cairn_shape_id_equals(pair[1 - other], ball));
            CHECK(cairn_shape_id_equals(pair[other], kinds[kind].is_of_sensor ? sensor : ground));
            CHECK(kind != 1 || cairn_shape_id_equals(cairn_world_sensor_end_event(world, 0)->visitor_shape_id, ball));
            seen_count += kind == seen_count;
        }
    }
    CHECK_EQUAL(seen_count, LENGTH_OF(kinds));
    close_world(world);
}
