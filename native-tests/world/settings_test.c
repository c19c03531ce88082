// A world's settings and mixing callbacks, each by its effect.
#include "support/scene.h"

#include <string.h>

typedef struct mixer {
    float answer;
    int call_count;
    uint64_t material_sum;
} mixer;

static float mix(float a, uint64_t material_a, float b, uint64_t material_b, void *context) {
    (void)a;
    (void)b;
    mixer *m = context;
    m->call_count++;
    m->material_sum = material_a + material_b;
    return m->answer;
}

/// Throws a ball of restitution 0.5 at the ground, and returns how fast it comes back.
static double rebound_speed(cairn_world_id world, float speed) {
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 0.6, 0);
    def.linear_velocity = xyz(0, -speed, 0);
    def.enable_sleep = false;
    cairn_body_id ball = add_sphere(world, def, 0.5f);
    cairn_shape_set_restitution(shape_of(ball), 0.5f);
    run(world, SECOND);
    double rebound = cairn_body_get_linear_velocity(ball).y;
    close_world(world);
    return rebound;
}

/// m, of the top of a column of five.
static double column_sink(cairn_world_id world) {
    cairn_body_id top = add_ground(world);
    for (int level = 0; level < 5; level++) {
        top = add_cube(world, dynamic_at(0, 0.5 + level, 0));
    }
    cairn_world_enable_sleeping(world, false);
    run(world, 4 * SECOND);
    double sink = 4.5 - height_of(top);
    close_world(world);
    return sink;
}

TEST("a world starts with the documented defaults") {
    cairn_world_id world = create_world();
    cairn_contact_tuning tuning = cairn_world_get_contact_tuning(world);
    CHECK_XYZ(cairn_world_get_gravity(world), 0, -10, 0, 0);
    CHECK(tuning.hertz == 30 && tuning.damping_ratio == 10 && tuning.speed == 3);
    CHECK(cairn_world_get_restitution_threshold(world) == 1 && cairn_world_get_hit_event_threshold(world) == 1);
    CHECK(cairn_world_get_maximum_linear_speed(world) == 400 && cairn_world_get_worker_count(world) == 1);
    CHECK(!cairn_world_get_friction_callback(world) && !cairn_world_get_restitution_callback(world));
    CHECK(cairn_world_get_user_data(world) == 0 && cairn_world_get_name(world, NULL, 0) == 0);
    close_world(world);
}

TEST("each switch has its default, and changes alone") {
    const struct {
        cairn_status (*set)(cairn_world_id, bool);
        bool (*get)(cairn_world_id);
        bool initial;
    } switches[] = {
        {cairn_world_enable_sleeping, cairn_world_is_sleeping_enabled, true},
        {cairn_world_enable_continuous, cairn_world_is_continuous_enabled, true},
        {cairn_world_enable_warm_starting, cairn_world_is_warm_starting_enabled, true},
        {cairn_world_enable_kinematic_static_softness, cairn_world_is_kinematic_static_softness_enabled, false},
        {cairn_world_enable_kinematic_speculation, cairn_world_is_kinematic_speculation_enabled, false},
        {cairn_world_enable_travel_speculation, cairn_world_is_travel_speculation_enabled, false},
    };
    cairn_world_id world = create_world();
    for (int flipped = 0; flipped < LENGTH_OF(switches); flipped++) {
        switches[flipped].set(world, !switches[flipped].initial);
        for (int i = 0; i < LENGTH_OF(switches); i++) {
            CHECK_EQUAL(switches[i].get(world), switches[i].initial != (i <= flipped));
        }
    }
    close_world(world);
}

TEST("a world keeps its name and user data") {
    cairn_world_def def = cairn_default_world_def();
    def.name = "arena";
    def.user_data = 5;
    cairn_world_id world = cairn_create_world(&def);
    char name[8];
    CHECK(cairn_world_get_name(world, name, sizeof name) == 5 && strcmp(name, "arena") == 0);
    CHECK_EQUAL(cairn_world_get_user_data(world), 5);
    cairn_world_set_name(world, "pit");
    cairn_world_set_user_data(world, UINT64_MAX);
    CHECK(cairn_world_get_name(world, name, sizeof name) == 3 && strcmp(name, "pit") == 0);
    CHECK_EQUAL(cairn_world_get_user_data(world), UINT64_MAX);
    close_world(world);
}

TEST("nothing bounces below the restitution threshold") {
    CHECK_NEAR(rebound_speed(create_space(), 0.8f), 0, 0.05);
    CHECK_NEAR(rebound_speed(create_space(), 2), 1, 0.02);
    cairn_world_id world = create_space();
    cairn_world_set_restitution_threshold(world, 3);
    CHECK_NEAR(rebound_speed(world, 2), 0, 0.05);
}

TEST("no body passes the maximum speed") {
    cairn_world_id world = create_world();
    cairn_world_set_maximum_linear_speed(world, 5);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0, 0));
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 0, -5, 0, 1e-4);
    close_world(world);
}

TEST("a contact spring of half the frequency sinks four times as far") {
    cairn_world_id stiff = create_world();
    cairn_world_id soft = create_world();
    cairn_world_set_contact_tuning(stiff, 20, 10, 3);
    cairn_world_set_contact_tuning(soft, 10, 10, 3);
    double stiff_sink = column_sink(stiff);
    CHECK_NEAR(column_sink(soft) / stiff_sink, 4, 0.4);
}

TEST("a column sinks further without warm starting") {
    cairn_world_id cold = create_world();
    cairn_world_enable_warm_starting(cold, false);
    double cold_sink = column_sink(cold);
    CHECK_AT_LEAST(cold_sink, 1.5 * column_sink(create_world()));
}

TEST("an overlap is pushed apart at the contact speed, and gains no velocity from it") {
    cairn_world_id world = create_space();
    cairn_world_set_contact_tuning(world, 30, 10, 0.25f);
    add_ground(world);
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.1, 0), 0.5f);
    run(world, SECOND);
    CHECK_NEAR(height_of(ball), 0.35, 0.02);
    CHECK_XYZ(cairn_body_get_linear_velocity(ball), 0, 0, 0, 0.01);
    close_world(world);
}

TEST("a step of zero finds contacts and moves nothing") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 0.4, 0);
    def.linear_velocity = xyz(1, 0, 0);
    cairn_body_id cube = add_cube(world, def);
    CHECK_OK(cairn_world_step(world, 0, SUB_STEP_COUNT));
    CHECK_EQUAL(cairn_body_get_contact_data(cube, NULL, 0), 1);
    CHECK_XYZ(cairn_body_get_position(cube), 0, 0.4, 0, 0);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 1, 0, 0, 0);
    close_world(world);
}

TEST("the friction callback is asked once a touch, and a bad answer counts as the default") {
    const float answers[] = {0.1f, -1, NAN, INFINITY};
    for (int i = 0; i < LENGTH_OF(answers); i++) {
        mixer m = {.answer = answers[i]};
        cairn_world_id world = create_world();
        cairn_world_set_friction_callback(world, mix, &m);
        CHECK(cairn_world_get_friction_callback(world) == mix);
        cairn_shape_set_surface_material(shape_of(add_ground(world)),
                                         (cairn_surface_material){.friction = 0.6f, .user_material_id = 42});
        cairn_body_def def = dynamic_at(0, 0.1, 0);
        def.linear_velocity = xyz(10, 0, 0);
        cairn_body_id slab = add_box(world, def, 1, 0.1f, 1);
        run(world, SECOND);
        CHECK_NEAR(cairn_body_get_linear_velocity(slab).x, i == 0 ? 9 : 4, 0.05);
        CHECK(m.call_count == 1 && m.material_sum == 42);
        close_world(world);
    }
}

TEST("the restitution callback sets the bounce") {
    mixer m = {.answer = 0.75f};
    cairn_world_def def = cairn_default_world_def();
    def.gravity = xyz(0, 0, 0);
    def.restitution_callback = mix;
    def.mix_context = &m;
    CHECK_NEAR(rebound_speed(cairn_create_world(&def), 4), 3, 0.02);
}

TEST("the instruction set follows the width, the fallback and the choice") {
    cairn_world_id world = create_world();
    cairn_simd fastest = cairn_world_get_simd(world);
    CHECK(fastest != CAIRN_SIMD_AUTO && cairn_is_simd_supported(fastest));
    CHECK_EQUAL(fastest == CAIRN_SIMD_AVX2, cairn_is_simd_supported(CAIRN_SIMD_AVX2));
    cairn_simd narrow = fastest == CAIRN_SIMD_AVX2 ? CAIRN_SIMD_SSE2 : fastest;

    cairn_world_enable_sse2_fallback(world, true);
    CHECK_EQUAL(cairn_world_get_simd(world), narrow);
    cairn_world_set_simd(world, CAIRN_SIMD_PLAIN);
    CHECK_EQUAL(cairn_world_get_simd(world), CAIRN_SIMD_PLAIN);
    cairn_world_enable_sse2_fallback(world, false);
    CHECK_EQUAL(cairn_world_get_simd(world), fastest);

    cairn_set_simd_width(4);
    CHECK_EQUAL(cairn_get_simd_width(), 4);
    cairn_world_set_simd(world, CAIRN_SIMD_AUTO);
    CHECK_EQUAL(cairn_world_get_simd(world), narrow);
    cairn_set_simd_width(8);
    close_world(world);
}

TEST("each number of a world changes alone, and is read back") {
    const struct {
        cairn_status (*set)(cairn_world_id, float);
        float (*get)(cairn_world_id);
        float initial;
    } numbers[] = {
        {cairn_world_set_restitution_threshold, cairn_world_get_restitution_threshold, 1},
        {cairn_world_set_hit_event_threshold, cairn_world_get_hit_event_threshold, 1},
        {cairn_world_set_maximum_linear_speed, cairn_world_get_maximum_linear_speed, 400},
        {cairn_world_set_cell_size, cairn_world_get_cell_size, 2},
    };
    cairn_world_id world = create_world();
    for (int tripled = 0; tripled < LENGTH_OF(numbers); tripled++) {
        CHECK_OK(numbers[tripled].set(world, 3 * numbers[tripled].initial));
        for (int i = 0; i < LENGTH_OF(numbers); i++) {
            CHECK_NEAR(numbers[i].get(world), numbers[i].initial * (i <= tripled ? 3 : 1), 0);
        }
    }
    CHECK_EQUAL(cairn_world_get_broad_phase(world), CAIRN_BROAD_PHASE_TREE);
    CHECK_OK(cairn_world_set_broad_phase(world, CAIRN_BROAD_PHASE_SPATIAL_HASH));
    CHECK_EQUAL(cairn_world_get_broad_phase(world), CAIRN_BROAD_PHASE_SPATIAL_HASH);
    CHECK_OK(cairn_world_set_heavy_load_refinement(world, 4));
    CHECK_EQUAL(cairn_world_get_heavy_load_refinement(world), 4);
    close_world(world);
}

TEST("a restitution callback may be given to a world that exists") {
    mixer m = {.answer = 0.25f};
    cairn_world_id world = create_space();
    CHECK_OK(cairn_world_set_restitution_callback(world, mix, &m));
    CHECK(cairn_world_get_restitution_callback(world) == mix && !cairn_world_get_friction_callback(world));
    CHECK_NEAR(rebound_speed(world, 4), 1, 0.02);
}
