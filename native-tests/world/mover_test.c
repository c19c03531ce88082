// A capsule moved by queries alone, and the solver of its planes.
#include "math/vector.h"
#include "support/scene.h"

#define RADIUS 0.3f

/// Its origin is at its feet.
static const cairn_capsule capsule = {{0, RADIUS, 0}, {0, 1.5f, 0}, RADIUS};

typedef struct walker {
    cairn_world_id world;
    cairn_position feet;
    vec3 velocity; ///< what was left after the last move
    int plane_count;
} walker;

static void move(walker *w, vec3 velocity) {
    cairn_query_filter filter = cairn_default_query_filter();
    cairn_collision_plane planes[8];
    w->plane_count = cairn_world_collide_mover(w->world, w->feet, capsule, filter, planes, LENGTH_OF(planes));
    REQUIRE(w->plane_count <= LENGTH_OF(planes));
    vec3 wanted = cairn_solve_planes(vec3_scale(velocity, TIME_STEP), planes, w->plane_count).translation;
    float fraction = cairn_world_cast_mover(w->world, w->feet, capsule, wanted, filter);
    w->feet = position_add(w->feet, vec3_scale(wanted, fraction));
    w->velocity = cairn_clip_vector(velocity, planes, w->plane_count);
}

static void walk(walker *w, vec3 velocity, int step_count) {
    for (int step = 0; step < step_count; step++) {
        move(w, velocity);
    }
}

static cairn_collision_plane limit(vec3 normal, float offset) {
    return (cairn_collision_plane){.plane = {normal, offset}, .push_limit = CAIRN_MAX_LENGTH, .clip_velocity = true};
}

TEST("a mover slides along a wall at its full speed that way, and stops in a corner") {
    for (int is_far = 0; is_far < 2; is_far++) {
        double x = is_far * 1e7;
        walker w = {.world = create_space(), .feet = {x, 0, 0}};
        add_box(w.world, static_at(x, -0.5, 0), 20, 0.5f, 20);
        add_box(w.world, static_at(x + 1.5, 1, 0), 0.5f, 1, 20);
        add_box(w.world, static_at(x, 1, 10.5), 20, 1, 0.5f);
        walk(&w, xyz(3, -1, 4), SECOND);
        double z = w.feet.z;
        walk(&w, xyz(3, -1, 4), SECOND);
        CHECK_XYZ(w.feet, x + 1 - RADIUS, 0, z + 4, 1e-3);
        CHECK_XYZ(w.velocity, 0, 0, 4, 1e-4);
        walk(&w, xyz(3, -1, 4), SECOND);
        CHECK_XYZ(w.feet, x + 1 - RADIUS, 0, 10 - RADIUS, 1e-3);
        CHECK_XYZ(w.velocity, 0, 0, 0, 1e-4);
        close_world(w.world);
    }
}

TEST("a mover lands on a slope, stands there, and walks up it") {
    const float angle = 30 * DEGREES;
    walker w = {.world = create_space(), .feet = {0, 3, 0}};
    cairn_body_def def = static_at(0, 0, 0);
    def.rotation = turn_about_z(angle);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_mesh *mesh = cairn_create_grid_mesh(20, 20, 1, 1);
    cairn_create_mesh_shape(cairn_create_body(w.world, &def), &shape_def, mesh, xyz(1, 1, 1));
    cairn_destroy_mesh(mesh);

    move(&w, xyz(0, -600, 0));
    walk(&w, VEC3_ZERO, 1);
    double lift = RADIUS / cos((double)angle) - RADIUS;
    CHECK_NEAR(w.feet.y, w.feet.x * tan((double)angle) + lift, 1e-4);
    cairn_position standing = w.feet;
    walk(&w, VEC3_ZERO, SECOND);
    CHECK_AT_MOST(distance_between(w.feet, standing), 1e-4);
    CHECK_EQUAL(w.plane_count, 1);

    walk(&w, xyz(4, 0, 0), SECOND);
    CHECK_NEAR(distance_between(w.feet, standing), 4 * cos((double)angle), 1e-3);
    CHECK_NEAR(w.feet.y, w.feet.x * tan((double)angle) + lift, 1e-4);
    close_world(w.world);
}

TEST("a mover crosses flush boxes with no bump and no loss of speed") {
    walker w = {.world = create_space(), .feet = {0, 0, 0.5}};
    for (int i = 0; i < 24; i++) {
        add_cube(w.world, static_at(i % 12, -0.5, i >= 12));
    }
    for (int step = 1; step <= 3 * SECOND; step++) {
        move(&w, xyz(3.1f, -1, 0));
        CHECK_XYZ(w.feet, 3.1 * step * TIME_STEP, 0, 0.5, 1e-3);
    }
    close_world(w.world);
}

TEST("a mover that runs about on rough ground is never caught, and never sinks") {
    walker w = {.world = create_space(), .feet = {0, 1, 0}};
    cairn_body_def def = static_at(0, 0, 0);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_mesh *mesh = cairn_create_wave_mesh(80, 80, 0.5f, 0.4f, 0.13f, 0.09f);
    cairn_create_mesh_shape(cairn_create_body(w.world, &def), &shape_def, mesh, xyz(1, 1, 1));
    cairn_destroy_mesh(mesh);
    walk(&w, xyz(0, -2, 0), SECOND);

    test_random random = {1};
    for (int leg = 0; leg < 60 && !test_has_failed(); leg++) {
        test_context("leg %d", leg);
        cairn_position start = w.feet;
        vec3 heading = position_sub(position_add(at(0, 0, 0), random_xyz(&random, 10)), start);
        heading = vec3_normalize_or(xyz(heading.x, 0, heading.z), xyz(1, 0, 0));
        for (int step = 0; step < 30; step++) {
            move(&w, vec3_add_scaled(xyz(0, -1, 0), heading, 6));
            cairn_position centre = position_add(w.feet, capsule.center1);
            CHECK_AT_LEAST(cairn_world_closest_point(w.world, centre, 9, cairn_default_query_filter()).distance,
                           RADIUS - 0.0101);
        }
        CHECK_AT_LEAST(vec3_dot(position_sub(w.feet, start), heading), 2);
    }
    close_world(w.world);
}

TEST("casts alone never push a mover through a wall") {
    cairn_world_id world = create_space();
    add_box(world, static_at(1, 1, 0), 0.01f, 2, 2);
    cairn_position feet = {0, 0, 0};
    for (int i = 0; i < 500; i++) {
        feet.x += 0.1f * cairn_world_cast_mover(world, feet, capsule, xyz(0.1f, 0, 0), cairn_default_query_filter());
    }
    CHECK_BETWEEN(feet.x, 0.99 - RADIUS, 0.99 - RADIUS + 0.005);
    close_world(world);
}

TEST("a mover that starts deep in a floor is put on top of it") {
    walker w = {.world = create_space(), .feet = {0, -0.6, 0}};
    add_box(w.world, static_at(0, -5, 0), 20, 5, 20);
    move(&w, VEC3_ZERO);
    CHECK_XYZ(w.feet, 0, 0, 0, 1e-4);
    close_world(w.world);
}

TEST("a mover among a hundred pebbles is given the plane of each") {
    cairn_world_id world = create_space();
    for (int i = 0; i < 100; i++) {
        float angle = (float)i * 3.6f * DEGREES;
        add_sphere(world, static_at(2.1 * cos((double)angle), 0, 2.1 * sin((double)angle)), 0.1f);
    }
    cairn_capsule wide = {{0, -1, 0}, {0, 1, 0}, 2};
    CHECK_EQUAL(cairn_world_collide_mover(world, at(0, 0, 0), wide, cairn_default_query_filter(), NULL, 0), 100);
    close_world(world);
}

TEST("planes give the nearest translation that they allow") {
    const float side = sqrtf(0.5f);
    cairn_collision_plane planes[] = {limit(xyz(side, side, 0), 0), limit(xyz(0, 1, 0), 0.1f)};
    CHECK_XYZ(cairn_solve_planes(xyz(0.5f, -1, 2), planes, 2).translation, 0.5, 0.1, 2, 1e-4);
    CHECK(planes[0].push == 0);
    CHECK_NEAR(planes[1].push, 1.1, 1e-4);
    CHECK_XYZ(cairn_clip_vector(xyz(-3, -1, 0), planes, 2), -3, 0, 0, 1e-6);

    CHECK_XYZ(cairn_solve_planes(xyz(-1, -2, 0), planes, 2).translation, -0.1, 0.1, 0, 1e-4);
    CHECK_XYZ(cairn_solve_planes(xyz(1, 2, 3), NULL, 0).translation, 1, 2, 3, 0);
}

TEST("a soft plane pushes no more than its limit, and clips only if it is asked to") {
    cairn_collision_plane soft = limit(xyz(1, 0, 0), 0.5f);
    soft.push_limit = 0.02f;
    soft.clip_velocity = false;
    CHECK_XYZ(cairn_solve_planes(VEC3_ZERO, &soft, 1).translation, 0.02, 0, 0, 1e-7);
    CHECK_XYZ(cairn_clip_vector(xyz(-1, 0, 0), &soft, 1), -1, 0, 0, 0);
}
