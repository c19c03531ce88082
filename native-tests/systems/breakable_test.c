// Bodies that break by themselves, and the clearing of debris.
#include "math/vector.h"
#include "support/allocator.h"
#include "support/saves.h"

#include <string.h>

enum { WALL_PIECES = 40, MOST_BODIES = 256 };

static void make_breakable(cairn_body_id body, float threshold, int pieces, int generations) {
    cairn_breakable_def def = cairn_default_breakable_def();
    def.threshold = threshold;
    def.pieces = pieces;
    def.generations = generations;
    def.lifetime = 1.5f;
    CHECK_OK(cairn_body_set_breakable(body, &def));
}

/// 4 m by 3 m by 0.1 m, and static.
static cairn_body_id add_wall(cairn_world_id world, float threshold) {
    add_ground(world);
    cairn_body_id wall = add_box(world, static_at(0, 1.5, 0), 2, 1.5f, 0.05f);
    make_breakable(wall, threshold, WALL_PIECES, 1);
    return wall;
}

/// Of 200 kg.
static cairn_body_id throw_ball(cairn_world_id world, float speed) {
    cairn_body_def def = dynamic_at(0.3, 1.6, -1);
    def.linear_velocity.z = speed;
    def.gravity_scale = 0;
    def.mass = 200;
    return add_sphere(world, def, 0.2f);
}

static int body_count(cairn_world_id world) {
    return cairn_world_get_bodies(world, NULL, 0);
}

static void run_until_broken(cairn_world_id world, cairn_body_id body) {
    for (int step = 0; step < SECOND && cairn_body_is_valid(body); step++) {
        run(world, 1);
    }
    CHECK(!cairn_body_is_valid(body));
}

TEST("a wall stops a ball with less momentum than its threshold, and breaks for one with more") {
    for (int is_harder = 0; is_harder < 2; is_harder++) {
        cairn_world_id world = create_world();
        cairn_body_id wall = add_wall(world, 2000);
        cairn_body_id ball = throw_ball(world, is_harder ? 10.5f : 9.5f);
        run(world, 20);
        CHECK_EQUAL(cairn_body_is_valid(wall), !is_harder);
        CHECK_EQUAL(body_count(world), is_harder ? WALL_PIECES + 2 : 3);
        CHECK_AT_MOST(cairn_body_get_linear_velocity(ball).z, 0.5);
        close_world(world);
    }
}

TEST("a ball carries on through the wall that it breaks, at any speed") {
    static const float speeds[] = {10, 30, 200};
    for (int i = 0; i < LENGTH_OF(speeds); i++) {
        cairn_world_id world = create_world();
        cairn_body_id wall = add_wall(world, 400);
        cairn_body_id ball = throw_ball(world, speeds[i]);
        run_until_broken(world, wall);
        CHECK_EQUAL(cairn_world_fracture_event_count(world), WALL_PIECES);
        const cairn_fracture_event *event = cairn_world_fracture_event(world, 0);
        CHECK_XYZ(event->point, 0.3, 1.6, -0.05, 0.03);
        CHECK_NEAR(event->impulse / (200 * speeds[i]), 1, 0.05);
        run(world, 30);

        // The wall takes its threshold, and the ball shares the rest with pieces that weigh less than it does.
        double most = speeds[i] - 400.0 / 200;
        CHECK_BETWEEN(cairn_body_get_linear_velocity(ball).z, most / 2, most);
        CHECK_AT_LEAST(cairn_body_get_position(ball).z, 1);
        test_note("from %g m/s to %.1f", speeds[i], cairn_body_get_linear_velocity(ball).z);
        close_world(world);
    }
}

TEST("blows among free bodies keep their momentum, also where pieces break again") {
    cairn_world_id world = create_space();
    cairn_body_id cube = add_cube(world, dynamic_at(0.2, 1.5, 1));
    make_breakable(cube, 500, 12, 2);
    throw_ball(world, 20);
    run(world, 30);
    cairn_body_id bodies[MOST_BODIES];
    int count = cairn_world_get_bodies(world, bodies, MOST_BODIES);
    CHECK_AT_LEAST(count, 13);
    double momentum = 0;
    for (int i = 0; i < count; i++) {
        momentum += cairn_body_get_mass(bodies[i]) * cairn_body_get_linear_velocity(bodies[i]).z;
    }
    CHECK_NEAR(momentum, 4000, 4);
    close_world(world);
}

TEST("a resting load breaks nothing, and a fall does, generation after generation") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id bearer = add_cube(world, dynamic_at(20, 0.5, 0));
    add_cube(world, dynamic_at(20, 1.5, 0));
    cairn_body_id faller = add_cube(world, dynamic_at(0, 3, 0));
    make_breakable(bearer, 1, 4, 1);
    make_breakable(faller, 1, 4, 2);
    run_until_broken(world, faller);
    cairn_breakable_def def = cairn_default_breakable_def();
    CHECK(cairn_body_get_breakable(cairn_world_fracture_event(world, 0)->piece_id, &def));
    CHECK(def.generations == 1 && def.pieces == 4);
    run(world, 30);
    CHECK_BETWEEN(cairn_world_get_debris_count(world), 7, 16);
    CHECK(cairn_body_is_valid(bearer));
    close_world(world);
}

static int warning_count;

static void count_warning(const char *message) {
    warning_count += strstr(message, "no longer breakable") != NULL;
}

TEST("a breakable body that has gained a sphere says so when it is hit, and stays") {
    cairn_world_id world = create_world();
    cairn_body_id wall = add_wall(world, 10);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_create_sphere_shape(wall, &def, (cairn_sphere){{0, 2, 0}, 0.1f});
    throw_ball(world, 10);
    cairn_log_fn *usual = cairn_get_log_fn();
    cairn_set_log_fn(count_warning);
    run(world, 20);
    cairn_set_log_fn(usual);
    CHECK_EQUAL(warning_count, 1);
    CHECK(!cairn_body_get_breakable(wall, NULL));
    close_world(world);
}

TEST("debris goes when its time is up or it is the oldest beyond the limit, and each removal is reported") {
    cairn_world_id world = create_space();
    cairn_fracture_def def = cairn_default_fracture_def();
    def.pieces = 6;
    cairn_body_id lasting[6], brief[6];
    cairn_body_fracture(add_cube(world, dynamic_at(0, 0, 0)), &def, lasting, 6);
    run(world, 10);
    def.lifetime = 0.5f;
    cairn_body_fracture(add_cube(world, dynamic_at(5, 0, 0)), &def, brief, 6);
    CHECK_OK(cairn_body_keep_debris(brief[2]));
    CHECK_OK(cairn_world_set_debris_limit(world, 9));
    run(world, 1);
    CHECK_EQUAL(cairn_world_debris_event_count(world), 2);
    for (int i = 0; i < 2; i++) {
        const cairn_debris_event *event = cairn_world_debris_event(world, i);
        CHECK(cairn_body_key(event->body_id) == cairn_body_key(lasting[i]) && !event->has_expired);
    }
    run(world, 14);
    CHECK_NEAR(cairn_body_get_debris_lifetime(brief[0]), 0.25, 1e-6);
    run(world, 15);
    CHECK_EQUAL(cairn_world_get_debris_count(world), 9);
    run(world, 1);
    CHECK_EQUAL(cairn_world_debris_event_count(world), 5);
    CHECK(cairn_world_debris_event(world, 4)->has_expired);
    CHECK(cairn_body_is_valid(brief[2]) && !cairn_body_is_debris(brief[2]));
    CHECK_EQUAL(body_count(world), 5);
    close_world(world);
}

TEST("a restore or a load from any step around the break gives the same pieces") {
    enum { STEP_COUNT = 12 };
    cairn_world_id world = create_world();
    add_wall(world, 400);
    throw_ball(world, 10);
    cairn_snapshot *snapshots[STEP_COUNT];
    cairn_save *saves[STEP_COUNT];
    for (int step = 0; step < STEP_COUNT; step++) {
        snapshots[step] = cairn_create_snapshot();
        CHECK_OK(cairn_world_snapshot(world, snapshots[step]));
        saves[step] = save_of(world);
        run(world, 1);
    }
    CHECK_EQUAL(cairn_world_get_debris_count(world), WALL_PIECES);
    cairn_save *end = save_of(world);
    for (int i = 0; i < 2 * STEP_COUNT; i++) {
        int step = i % STEP_COUNT;
        CHECK_OK(i < STEP_COUNT ? cairn_world_restore(world, snapshots[step]) : load_into(world, saves[step]));
        run(world, STEP_COUNT - step);
        cairn_save *again = save_of(world);
        CHECK(saves_are_equal(again, end));
        cairn_destroy_save(again);
    }
    for (int step = 0; step < STEP_COUNT; step++) {
        cairn_destroy_snapshot(snapshots[step]);
        cairn_destroy_save(saves[step]);
    }
    cairn_destroy_save(end);
    close_world(world);
}

TEST("a step that has no memory for a break changes nothing, and can be repeated to the same bits") {
    const allocator_watch *watch = watch_allocations();
    uint64_t expected = 0;
    for (uint64_t allowed = 300; allowed-- > 0 && !test_has_failed(); allowed -= allowed % 3) {
        cairn_world_id world = create_world();
        add_wall(world, 400);
        throw_ball(world, 30);
        fail_allocations_after(allowed, expected != 0);
        for (int step = 0; step < 5;) {
            uint64_t before = cairn_world_hash(world);
            bool has_stepped = cairn_world_step(world, TIME_STEP, SUB_STEP_COUNT) == CAIRN_OK;
            CHECK(has_stepped || cairn_world_hash(world) == before);
            step += has_stepped;
        }
        stop_failing_allocations();
        cairn_clear_error();
        expected = expected != 0 ? expected : cairn_world_hash(world);
        CHECK_EQUAL(cairn_world_hash(world), expected);
        CHECK_EQUAL(cairn_world_get_debris_count(world), WALL_PIECES);
        close_world(world);
    }
    CHECK_AT_LEAST(watch->failure_count, 40);
    stop_watching_allocations();
}

TEST("whole lists of events name the pieces that are made and the debris that goes") {
    cairn_world_id world = create_space();
    CHECK_EQUAL(cairn_world_get_debris_limit(world), CAIRN_MAX_OBJECTS);
    CHECK_OK(cairn_world_set_debris_limit(world, 3));
    CHECK_EQUAL(cairn_world_get_debris_limit(world), 3);
    cairn_fracture_def def = cairn_default_fracture_def();
    def.pieces = 5;
    cairn_body_id pieces[5];
    CHECK_EQUAL(cairn_body_fracture(add_cube(world, dynamic_at(0, 0, 0)), &def, pieces, 5), 5);

    cairn_event_array made = cairn_world_get_fracture_events(world);
    CHECK(made.count == 5 && made.stride == sizeof(cairn_fracture_event));
    for (int i = 0; i < made.count; i++) {
        CHECK(cairn_body_id_equals(((const cairn_fracture_event *)made.data)[i].piece_id, pieces[i]));
    }
    run(world, 1);
    cairn_event_array gone = cairn_world_get_debris_events(world);
    CHECK(gone.count == 2 && gone.stride == sizeof(cairn_debris_event));
    for (int i = 0; i < gone.count; i++) {
        CHECK(cairn_body_id_equals(((const cairn_debris_event *)gone.data)[i].body_id, pieces[i]));
    }
    close_world(world);
}

TEST("the mesh of a piece's shape encloses the volume that its mass implies") {
    cairn_world_id world = create_space();
    cairn_fracture_def def = cairn_default_fracture_def();
    def.pieces = 2;
    cairn_body_id piece;
    CHECK_EQUAL(cairn_body_fracture(add_cube(world, dynamic_at(0, 0, 0)), &def, &piece, 1), 2);
    cairn_fracture_triangle triangles[32];
    int count = cairn_shape_get_fracture_mesh(shape_of(piece), triangles, LENGTH_OF(triangles));
    double volume = 0;
    for (int i = 0; i < count && i < LENGTH_OF(triangles); i++) {
        const cairn_vec3 *corners = triangles[i].corners;
        volume += vec3_dot(corners[0], vec3_cross(corners[1], corners[2])) / 6;
    }
    CHECK_NEAR(volume, cairn_body_get_mass(piece) / CUBE_MASS, 1e-5);
    close_world(world);
}
