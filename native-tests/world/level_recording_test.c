// Recordings of queries, heavy geometry, lists of materials and the answers of callbacks.
#include "persist/format.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/query_reference.h"

#include <stdlib.h>

typedef struct take {
    cairn_recording *recording;
    cairn_world_id world;
    uint64_t hash;
} take;

static take start_take(void) {
    take t = {.recording = cairn_create_recording()};
    t.world = create_world();
    CHECK_OK(cairn_start_recording(t.world, t.recording));
    return t;
}

static void stop_take(take *t) {
    t->hash = cairn_world_hash(t->world);
    CHECK_OK(cairn_stop_recording(t->world));
    close_world(t->world);
}

static cairn_player *create_player(const take *t) {
    return cairn_create_player(cairn_recording_data(t->recording), cairn_recording_size(t->recording), 2);
}

static int play_to_end(cairn_player *player) {
    int step_count = 0;
    while (cairn_player_step_frame(player)) {
        step_count++;
    }
    return step_count;
}

/// Also destroys the recording.
static void check_replay(const take *t) {
    cairn_player *player = create_player(t);
    play_to_end(player);
    CHECK_OK(cairn_player_status(player));
    CHECK(!cairn_player_has_diverged(player));
    CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), t->hash);
    CHECK_EQUAL(cairn_player_digest(player), cairn_recording_digest(t->recording));
    cairn_destroy_player(player);
    cairn_destroy_recording(t->recording);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

enum { QUESTION_COUNT = 22 };

static bool stop_at_shape(cairn_shape_id shape, void *context) {
    (void)shape, (void)context;
    return false;
}

static float clip_at_hit(cairn_shape_id shape, cairn_position point, vec3 normal, float fraction, uint64_t material,
                         int triangle, int child, void *context) {
    (void)shape, (void)point, (void)normal, (void)material, (void)triangle, (void)child, (void)context;
    return fraction;
}

/// Each of the queries that are recorded. All of them find a unit cube at the origin, which is `body`.
static void ask(cairn_world_id world, cairn_body_id body, int question) {
    const cairn_query_filter all = cairn_default_query_filter();
    const cairn_transform above = {{0, 2, 0}, QUAT_IDENTITY};
    const cairn_transform middle = {{0, 0.1, 0}, turn_about_z(0.3f)};
    const vec3 down = {0, -4, 0};
    const vec3 points[] = {{0, 0, 0}, {0.2f, 0, 0}, {0, 0.2f, 0}};
    const cairn_capsule mover = {{0, 0, 0}, {0, 1, 0}, 0.3f};
    const cairn_geometry cloud = cairn_shape_proxy(points, LENGTH_OF(points), 0.1f);
    const cairn_aabb box = {{-1, -1, -1}, {1, 1, 1}};
    cairn_hull *hull = cairn_create_rock(0.3f, 5);
    const cairn_geometry rock = {.type = CAIRN_SHAPE_HULL, .hull = hull};
    cairn_ray_result hit;
    int left = question;
#define QUESTION(call) (left-- == 0 ? (void)(call) : (void)0)
    QUESTION(cairn_world_cast_ray_closest(world, above.p, down, all));
    QUESTION(cairn_world_cast_ray_any(world, above.p, down, all));
    QUESTION(cairn_world_cast_ray_all(world, above.p, down, all, &hit, 1));
    QUESTION(cairn_world_cast_rays(world, &above.p, &down, 1, all, &hit));
    QUESTION(cairn_world_cast_shape_closest(world, cloud, above, down, all));
    QUESTION(cairn_world_cast_shape_all(world, rock, above, down, all, &hit, 1));
    QUESTION(cairn_world_overlap_point_all(world, middle.p, all, NULL, 0));
    QUESTION(cairn_world_overlap_aabb_all(world, box, all, NULL, 0));
    QUESTION(cairn_world_overlap_shape_all(world, rock, middle, all, NULL, 0));
    QUESTION(cairn_world_closest_point(world, above.p, 5, all));
    QUESTION(cairn_world_cast_mover(world, above.p, mover, down, all));
    QUESTION(cairn_world_collide_mover(world, middle.p, mover, all, NULL, 0));
    QUESTION(cairn_body_cast_ray(body, middle, above.p, down, all));
    QUESTION(cairn_body_cast_shape(body, middle, rock, above, down, all));
    QUESTION(cairn_body_overlap_shape(body, middle, cloud, middle, all));
    QUESTION(cairn_body_cast_mover(body, middle, above.p, mover, down, all));
    QUESTION(cairn_body_collide_mover(body, middle, middle.p, mover, all, NULL, 0));
    QUESTION(cairn_world_cast_ray(world, above.p, down, all, clip_at_hit, NULL));
    QUESTION(cairn_world_cast_shape(world, rock, above, down, all, clip_at_hit, NULL));
    QUESTION(cairn_world_overlap_point(world, middle.p, all, stop_at_shape, NULL));
    QUESTION(cairn_world_overlap_aabb(world, box, all, stop_at_shape, NULL));
    QUESTION(cairn_world_overlap_shape(world, cloud, middle, all, stop_at_shape, NULL));
#undef QUESTION
    CHECK_EQUAL(question - left, QUESTION_COUNT);
    cairn_destroy_hull(hull);
}

TEST("each query replays, and diverges when its answer changes") {
    for (int question = 0; question < QUESTION_COUNT; question++) {
        test_context("question %d", question);
        take t = start_take();
        cairn_body_id cube = add_cube(t.world, static_at(0, 0, 0));
        cairn_key key = cairn_shape_key(shape_of(cube));
        run(t.world, 1);
        ask(t.world, cube, question);
        stop_take(&t);

        // No step follows the change, so only the query can notice it.
        cairn_player *player = create_player(&t);
        CHECK(cairn_player_step_frame(player) && !cairn_player_has_diverged(player));
        CHECK_OK(cairn_destroy_shape(cairn_world_get_shape(cairn_player_world(player), key), true));
        CHECK(!cairn_player_step_frame(player) && cairn_player_has_diverged(player));
        cairn_destroy_player(player);
        check_replay(&t);
    }
}

static bool ask_from_visitor(cairn_shape_id shape, void *context) {
    ask(*(cairn_world_id *)context, cairn_shape_get_body(shape), 0);
    return true;
}

TEST("a visit is recorded, and what its visitor asks is not") {
    take t = start_take();
    add_cube(t.world, static_at(0, 0, 0));
    CHECK_OK(cairn_world_overlap_point(t.world, at(0, 0, 0), cairn_default_query_filter(), ask_from_visitor, &t.world));
    stop_take(&t);
    cairn_player *player = create_player(&t);
    CHECK_EQUAL(cairn_player_get_info(player).query_count, 1);
    cairn_destroy_player(player);
    check_replay(&t);
}

static take record_level(int step_count) {
    static query_level level;
    take t = start_take();
    test_random random = {2};
    build_query_level(&level, t.world, at(0, 0, 0), &random);
    cairn_mesh *mesh = cairn_create_grid_mesh(3, 3, 1, 1);
    CHECK_OK(cairn_shape_set_mesh(level.shapes[0], mesh, xyz(1, 1, -2)));
    cairn_destroy_mesh(mesh);
    for (int step = 0; step < step_count; step++) {
        ask(t.world, cairn_shape_get_body(level.shapes[level.shape_count - 1]), (4 + step) % QUESTION_COUNT);
        run(t.world, 1);
    }
    stop_take(&t);
    return t;
}

TEST("a level of every kind of shape replays, with its lists of materials") {
    take t = record_level(SECOND);
    cairn_player *player = create_player(&t);
    cairn_player_step_frame(player);
    cairn_shape_id shapes[MOST_LEVEL_SHAPES];
    cairn_aabb everywhere = {{-99, -99, -99}, {99, 99, 99}};
    int count = cairn_world_overlap_aabb_all(cairn_player_world(player), everywhere, cairn_default_query_filter(),
                                             shapes, LENGTH_OF(shapes));
    CHECK_EQUAL(cairn_shape_get_mesh_material(shapes[count - 1], 2).user_material_id, 100 * (count - 1) + 2);
    cairn_destroy_player(player);
    check_replay(&t);
}

TEST("equal geometry is stored once") {
    take t = start_take();
    cairn_body_id body = add_ground(t.world);
    cairn_shape_def def = cairn_default_shape_def();
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        cairn_mesh *mesh = cairn_create_grid_mesh(40, 40, 1, 1);
        cairn_create_mesh_shape(body, &def, mesh, xyz(1, 1, 1));
        cairn_destroy_mesh(mesh);
        sizes[i] = cairn_recording_size(t.recording);
    }
    CHECK_AT_MOST(sizes[1] - sizes[0], 500);
    stop_take(&t);
    check_replay(&t);
}

TEST("a damaged level with sound checksums is refused or plays, and leaves a sound world") {
    take t = record_level(3);
    size_t size = cairn_recording_size(t.recording);
    uint8_t *bytes = malloc(size);
    test_random random = {3};
    int refusal_count = 0;
    for (int i = 0; i < 300; i++) {
        size_t place = FILE_HEADER_SIZE + random_below(&random, (uint32_t)size - FILE_HEADER_SIZE);
        test_context("byte %zu of %zu", place, size);
        memcpy(bytes, cairn_recording_data(t.recording), size);
        bytes[place] ^= (uint8_t)(1 + random_below(&random, UINT8_MAX));
        repair_checksums(bytes, size);
        cairn_player *player = cairn_create_player(bytes, size, 1);
        if (!player) {
            refusal_count++;
            continue;
        }
        play_to_end(player);
        refusal_count += cairn_player_status(player) != CAIRN_OK;
        CHECK_OK(cairn_world_validate(cairn_player_world(player)));
        cairn_destroy_player(player);
    }
    CHECK_BETWEEN(refusal_count, 10, 290);
    free(bytes);
    cairn_clear_error();
    cairn_destroy_recording(t.recording);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

// These answer at random, so that nothing but the recording could repeat them.

static float mix_at_random(float a, uint64_t material_a, float b, uint64_t material_b, void *context) {
    (void)a, (void)material_a, (void)b, (void)material_b;
    return random_between(context, 0, 0.8f);
}

static bool filter_at_random(cairn_shape_id a, cairn_shape_id b, void *context) {
    (void)a, (void)b;
    return random_below(context, 4) > 0;
}

static bool pre_solve_at_random(cairn_shape_id a, cairn_shape_id b, cairn_position point, vec3 normal, void *context) {
    (void)point, (void)normal;
    return filter_at_random(a, b, context);
}

static void add_asking_balls(cairn_world_id world, int count) {
    add_ground(world);
    for (int i = 0; i < count; i++) {
        cairn_shape_id shape = shape_of(add_sphere(world, dynamic_at(0.4 * (i % 3), 0.6 + 0.8 * i, 0), 0.35f));
        CHECK_OK(cairn_shape_enable_custom_filtering(shape, true));
        CHECK_OK(cairn_shape_enable_pre_solve_events(shape, true));
    }
}

TEST("callbacks replay from their answers, as they are set and removed") {
    test_random random = {4};
    take t = {.recording = cairn_create_recording()};
    t.world = create_world();
    CHECK_OK(cairn_world_set_friction_callback(t.world, mix_at_random, &random));
    CHECK_OK(cairn_start_recording(t.world, t.recording));
    add_asking_balls(t.world, 20);
    run(t.world, 30);
    CHECK_OK(cairn_world_set_restitution_callback(t.world, mix_at_random, &random));
    CHECK_OK(cairn_world_set_custom_filter_callback(t.world, filter_at_random, &random));
    CHECK_OK(cairn_world_set_pre_solve_callback(t.world, pre_solve_at_random, &random));
    run(t.world, SECOND);
    CHECK_OK(cairn_world_step(t.world, 0, 1));
    CHECK_OK(cairn_world_set_friction_callback(t.world, NULL, NULL));
    CHECK_OK(cairn_world_set_restitution_callback(t.world, NULL, NULL));
    run(t.world, 20);
    CHECK_OK(cairn_world_set_custom_filter_callback(t.world, NULL, NULL));
    CHECK_OK(cairn_world_set_pre_solve_callback(t.world, NULL, NULL));
    run(t.world, 20);
    CHECK(random.state != 4);
    stop_take(&t);
    check_replay(&t);
}

static bool let_last_fall(cairn_shape_id a, cairn_shape_id b, cairn_position point, vec3 normal, void *context) {
    (void)point, (void)normal, (void)context;
    return a.index != 2 && b.index != 2;
}

TEST("a replay that has gone its own way still gives each pair its own answer") {
    take t = start_take();
    add_ground(t.world);
    cairn_key balls[2];
    for (int i = 0; i < 2; i++) {
        cairn_body_id ball = add_sphere(t.world, dynamic_at(5 * i, 0.5, 0), 0.5f);
        CHECK_OK(cairn_shape_enable_pre_solve_events(shape_of(ball), true));
        balls[i] = cairn_body_key(ball);
    }
    CHECK_OK(cairn_world_set_pre_solve_callback(t.world, let_last_fall, NULL));
    run(t.world, 10);
    double height = height_of(cairn_world_get_body(t.world, balls[1]));
    CHECK_NEAR(height, 0.5 - GRAVITY / 2 / 36, 0.01);
    stop_take(&t);

    cairn_player *player = create_player(&t);
    cairn_world_id world = cairn_player_world(player);
    cairn_player_step_frame(player);
    CHECK_OK(cairn_destroy_body(cairn_world_get_body(world, balls[0])));
    play_to_end(player);
    CHECK_NEAR(height_of(cairn_world_get_body(world, balls[1])), height, 0);
    cairn_destroy_player(player);
    check_replay(&t);
}

TEST("materials that were registered before the recording began are in it") {
    take t = {.recording = cairn_create_recording()};
    t.world = create_world();
    cairn_material cork = cairn_default_material();
    cork.density = 240;
    CHECK_OK(cairn_world_register_material(t.world, "cork", cork));
    CHECK_OK(cairn_start_recording(t.world, t.recording));
    CHECK_OK(cairn_shape_apply_material(shape_of(add_cube(t.world, dynamic_at(0, 0, 0))), "cork"));
    run(t.world, 1);
    stop_take(&t);
    check_replay(&t);
}

static int cut_count;

static void count_cuts(const char *message) {
    cut_count += strstr(message, "cut short") != NULL;
}

TEST("with no memory for a step's answers, the recording ends there and says so") {
    watch_allocations();
    cairn_set_log_fn(count_cuts);
    test_random random = {5};
    cairn_recording *recording = cairn_create_recording();
    take t = {recording, create_world(), 0};
    CHECK_OK(cairn_start_recording(t.world, recording));
    add_asking_balls(t.world, 1);
    cairn_world_enable_sleeping(t.world, false);
    run(t.world, SECOND);

    // The world is warm, so the first thing that needs memory is the list of answers.
    CHECK_OK(cairn_world_set_pre_solve_callback(t.world, pre_solve_at_random, &random));
    fail_allocations_after(0, 1);
    run(t.world, 2);
    stop_failing_allocations();
    CHECK_EQUAL(cut_count, 1);
    CHECK_REFUSED(cairn_stop_recording(t.world), CAIRN_ERROR_INVALID_ARGUMENT, "not being recorded");
    close_world(t.world);

    cairn_player *player = create_player(&t);
    CHECK_EQUAL(play_to_end(player), SECOND);
    CHECK(cairn_player_status(player) == CAIRN_ERROR_BAD_DATA && !cairn_player_has_diverged(player));
    cairn_clear_error();
    cairn_destroy_player(player);
    cairn_destroy_recording(recording);
    cairn_set_log_fn(NULL);
    stop_watching_allocations();
}
