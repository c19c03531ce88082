// 2D worlds through 2d.h. tests/api/2d*.test.js go through the features one by one; these are the C interface's own,
// and what needs the engine's insides.
#include "collision/flat_pair.h"
#include "geometry/hull.h"
#include "support/allocator.h"
#include "support/saves.h"
#include "support/scene.h"
#include "support/test.h"

#include <stdlib.h>

#define DT (1.0f / 60.0f)

static cairn_world_id new_plane(float units) {
    cairn_world_def_2d def = cairn_default_world_def_2d(units);
    return cairn_create_world_2d(&def);
}

static cairn_geometry_2d box_2d(float x, float y) {
    return (cairn_geometry_2d){.type = CAIRN_2D_BOX, .half_extents = {x, y}};
}

static cairn_geometry_2d circle_2d(float radius) {
    return (cairn_geometry_2d){.type = CAIRN_2D_CIRCLE, .radius = radius};
}

static cairn_body_id add_flat(cairn_world_id world, cairn_body_type type, double x, double y,
                              cairn_geometry_2d geometry) {
    cairn_body_def_2d def = cairn_default_body_def_2d();
    def.type = type;
    def.position = (cairn_position_2d){x, y};
    cairn_body_id body = cairn_create_body_2d(world, &def);
    cairn_shape_def_2d shape = cairn_default_shape_def_2d();
    CHECK(cairn_shape_is_valid(cairn_create_shape_2d(body, &shape, &geometry)));
    return body;
}

static void run_steps(cairn_world_id world, int count) {
    for (int i = 0; i < count; i++) {
        CHECK_EQUAL(cairn_world_step(world, DT, 4), CAIRN_OK);
    }
}

/// Any convex kind, about half a metre in reach.
static cairn_geometry_2d random_flat(test_random *random, vec2 points[8]) {
    cairn_geometry_2d geometry = {
        .type = (cairn_shape_type_2d)random_below(random, CAIRN_2D_CHAIN), .points = points, .count = 8};
    for (int i = 0; i < 8; i++) {
        points[i].x = random_between(random, -0.5f, 0.5f);
        points[i].y = random_between(random, -0.5f, 0.5f);
    }
    geometry.angle = random_between(random, -3.0f, 3.0f);
    geometry.radius = random_between(random, 0.1f, 0.3f);
    geometry.half_extents = (vec2){0.1f + fabsf(points[2].x), 0.1f + fabsf(points[2].y)};
    geometry.point1 = points[0];
    geometry.point2 = points[1];
    return geometry;
}

/// Every kind of shape and joint, in a bowl of chain, with bullets, bounces and rolling resistance.
static cairn_world_id new_jumble(int count) {
    static const vec2 bowl[] = {{6, 30}, {6, 1}, {3, 0}, {0, 0.2f}, {-3, 0}, {-6, 1}, {-6, 30}};
    static const cairn_joint_type types[] = {CAIRN_JOINT_DISTANCE, CAIRN_JOINT_REVOLUTE, CAIRN_JOINT_PRISMATIC,
                                             CAIRN_JOINT_WHEEL,    CAIRN_JOINT_WELD,     CAIRN_JOINT_MOTOR};
    cairn_world_id world = new_plane(1.0f);
    add_flat(world, CAIRN_BODY_STATIC, 0, 0, (cairn_geometry_2d){.type = CAIRN_2D_CHAIN, .points = bowl, .count = 7});
    test_random random = {5};
    cairn_body_id previous = {0};
    for (int i = 0; i < count; i++) {
        vec2 points[8];
        int row = i / 8;
        cairn_body_id body =
            add_flat(world, CAIRN_BODY_DYNAMIC, 1.3 * (i % 8) - 4.5, 2 + 1.3 * row, random_flat(&random, points));
        cairn_shape_id shape;
        cairn_body_get_shapes(body, &shape, 1);
        cairn_surface_material surface = cairn_default_surface_material();
        surface.restitution = i % 5 == 0 ? 0.5f : 0.0f;
        surface.rolling_resistance = i % 3 == 0 ? 0.1f : 0.0f;
        cairn_shape_set_surface_material(shape, surface);
        cairn_body_set_bullet(body, i % 7 == 0);
        cairn_body_set_linear_velocity_2d(body, (vec2){0.0f, i % 7 == 0 ? -30.0f : 0.0f});
        if (i % 8 == 3) {
            cairn_joint_def_2d joint = cairn_default_joint_def_2d(types[row % 6]);
            joint.body_id_a = previous;
            joint.body_id_b = body;
            joint.local_anchor_a.x = 1.3f;
            joint.local_angle_a = joint.local_angle_b = (float)row;
            CHECK(cairn_joint_is_valid(cairn_create_joint_2d(world, &joint)));
        }
        previous = body;
    }
    return world;
}

TEST("bodies stay exactly in the plane and in their bowl, and contacts have at most two points") {
    cairn_world_id world = new_jumble(96);
    run_steps(world, 240);
    cairn_body_id bodies[97];
    CHECK_EQUAL(cairn_world_get_bodies(world, bodies, 97), 97);
    for (int i = 1; i < 97; i++) {
        test_context("body %d", i);
        cairn_transform at = cairn_body_get_transform(bodies[i]);
        vec3 spin = cairn_body_get_angular_velocity(bodies[i]);
        CHECK(at.p.z == 0.0 && at.q.x == 0.0f && at.q.y == 0.0f && spin.x == 0.0f && spin.y == 0.0f);
        CHECK(cairn_body_get_linear_velocity(bodies[i]).z == 0.0f);
        CHECK_AT_LEAST(at.p.y, -0.6);
        cairn_contact_data contacts[16];
        int count = cairn_body_get_contact_data(bodies[i], contacts, 16);
        for (int k = 0; k < count && k < 16; k++) {
            CHECK(contacts[k].point_count <= 2 && contacts[k].normal.z == 0.0f && contacts[k].points[0].point.z == 0.0);
        }
    }
    cairn_world_validate(world);
    cairn_destroy_world(world);
}

TEST("every lane width and worker count gives the same bits, and so does a save") {
    cairn_world_id first = new_jumble(160);
    run_steps(first, 50);
    cairn_save *save = save_of(first);
    run_steps(first, 40);
    for (cairn_simd simd = CAIRN_SIMD_PLAIN; simd <= CAIRN_SIMD_WASM128; simd++) {
        if (cairn_is_simd_supported(simd)) {
            cairn_world_id other = load_new(save);
            cairn_world_set_simd(other, simd);
            cairn_world_set_worker_count(other, simd == CAIRN_SIMD_PLAIN ? 1 : 3);
            run_steps(other, 40);
            CHECK_EQUAL(cairn_world_get_dimension(other), 2);
            CHECK(worlds_are_equal(first, other));
            cairn_destroy_world(other);
        }
    }
    cairn_destroy_save(save);
    cairn_destroy_world(first);
}

static float reach_of(const flat_convex *shape, vec2 direction) {
    float reach = -FLT_MAX;
    for (uint32_t i = 0; i < shape->count; i++) {
        reach = max_f(reach, vec2_dot(shape->corners[i], direction));
    }
    return reach + shape->radius;
}

static float gap_along(const flat_convex *a, const flat_convex *b, vec2 direction) {
    return -reach_of(b, vec2_negate(direction)) - reach_of(a, direction);
}

TEST("a manifold's normal and depth are those of the best of two thousand directions") {
    enum { DIRECTIONS = 2000 };
    static vec2 directions[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        float angle = 2.0f * CAIRN_PI * (float)i / DIRECTIONS;
        directions[i] = (vec2){cairn_cos(angle), cairn_sin(angle)};
    }
    cairn_world_id world = new_plane(1.0f);
    test_random random = {11};
    int touch_count = 0;
    for (int trial = 0; trial < 4000 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        flat_convex shapes[2];
        for (int side = 0; side < 2; side++) {
            vec2 points[8];
            cairn_body_id body = add_flat(world, CAIRN_BODY_STATIC, 0, 0, random_flat(&random, points));
            cairn_shape_id shape;
            cairn_body_get_shapes(body, &shape, 1);
            cairn_geometry solid = cairn_shape_get_geometry(shape);
            vec2 offset = {(float)side * random_between(&random, 0.3f, 0.9f), 0.0f};
            cn_flatten_convex(&solid, (vec2){1.0f, 0.0f}, offset, &shapes[side]);
            cairn_destroy_body(body);
        }
        float gap = -FLT_MAX;
        for (int i = 0; i < DIRECTIONS; i++) {
            gap = max_f(gap, gap_along(&shapes[0], &shapes[1], directions[i]));
        }
        manifold found;
        cn_collide_flat(&shapes[0], &shapes[1], 0.02f, &found);
        if (found.point_count == 0) {
            CHECK_AT_LEAST(gap, -0.003f);
            CHECK_AT_MOST(found.distance, max_f(gap, 0.0f) + 0.003f);
        } else if (gap < 0.0f && gap > -0.05f) {
            float least = min_f(found.points[0].separation, found.points[found.point_count - 1].separation);
            CHECK_NEAR(least, gap, 0.003f + 0.2f * fabsf(gap));
            CHECK_NEAR(gap_along(&shapes[0], &shapes[1], flatten(found.normal)), gap, 0.03f);
            touch_count++;
        }
    }
    CHECK_AT_LEAST(touch_count, 200);
    cairn_destroy_world(world);
}

TEST("a polygon holds all its points, at any size and however nearly they line up") {
    test_random random = {3};
    for (int trial = 0; trial < 400 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        float size = trial % 3 == 0 ? 0.05f : trial % 3 == 1 ? 1.0f : 300.0f;
        float squash = trial % 5 == 0 ? 0.02f : 1.0f;
        vec2 points[64];
        uint32_t count = 8 + random_below(&random, 57);
        for (uint32_t i = 0; i < count; i++) {
            float angle = i < 4 ? 1.57f * (float)i : random_between(&random, 0.0f, trial % 2 ? 6.28f : 0.2f);
            points[i] = (vec2){size * (3.0f + cairn_cos(angle)), size * squash * cairn_sin(angle)};
        }
        cairn_hull *hull;
        if (!CHECK_EQUAL(cn_build_polygon(points, count, &hull), CAIRN_OK)) {
            break;
        }
        cairn_geometry solid = {.type = CAIRN_SHAPE_HULL, .hull = hull};
        CHECK_EQUAL(cn_check_flat_geometry(&solid), CAIRN_OK);
        flat_convex polygon;
        cn_flatten_convex(&solid, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &polygon);
        for (uint32_t i = 0; i < count * polygon.count; i++) {
            vec2 offset = vec2_sub(points[i % count], polygon.corners[i / count]);
            CHECK_AT_MOST(vec2_dot(offset, polygon.normals[i / count]), 1e-3f * size);
        }
        cairn_destroy_hull(hull);
    }
}

static bool only_from_above(cairn_shape_id a, cairn_shape_id b, cairn_position_2d point, vec2 normal, void *context) {
    (void)a;
    (void)b;
    *(cairn_position_2d *)context = point;
    return normal.y > 0.9f;
}

static void measure_circle(cairn_position_2d center, float radius, uint32_t color, void *context) {
    (void)color;
    *(double *)context = center.y - (double)radius;
}

TEST("a world in pixels takes and gives pixels") {
    cairn_world_id world = new_plane(100.0f);
    CHECK_NEAR(cairn_world_get_units_per_meter(world), 100, 0);
    CHECK_NEAR(cairn_world_get_gravity_2d(world).y, -1000, 1e-3);
    cairn_body_id ground = add_flat(world, CAIRN_BODY_STATIC, 0, 0, box_2d(500, 50));
    cairn_body_id ball = add_flat(world, CAIRN_BODY_DYNAMIC, 200, 300, circle_2d(50));
    cairn_shape_id shape;
    cairn_body_get_shapes(ground, &shape, 1);
    cairn_shape_enable_pre_solve_events(shape, true);
    cairn_position_2d asked = {0};
    cairn_world_set_pre_solve_callback_2d(world, only_from_above, &asked);
    CHECK(cairn_world_get_pre_solve_callback_2d(world) == only_from_above);
    cairn_world_set_forced_events(world, CAIRN_EVENTS_HIT);
    cairn_contact_event_2d hit = {0};
    for (int i = 0; i < 60; i++) {
        run_steps(world, 1);
        cairn_world_get_contact_events_2d(world, CAIRN_TOUCH_HIT, &hit, 1);
    }
    CHECK_NEAR(hit.approach_speed, sqrt(2 * 1000 * 200), 20);
    CHECK_NEAR(asked.x, 200, 0.01);
    CHECK_NEAR(cairn_body_get_transform_2d(ball).p.y, 100, 0.2);
    cairn_body_event_2d moved;
    CHECK_EQUAL(cairn_world_get_body_events_2d(world, &moved, 1), 1);
    CHECK_NEAR(moved.transform.p.x, 200, 0.01);
    cairn_mass_data_2d mass = cairn_body_get_mass_data_2d(ball);
    CHECK_NEAR(mass.mass, CAIRN_PI / 4, 1e-5);
    CHECK_NEAR(mass.inertia, mass.mass * 50 * 50 / 2, 0.01);
    cairn_contact_data_2d contact;
    CHECK_EQUAL(cairn_body_get_contact_data_2d(ball, &contact, 1), 1);
    CHECK_NEAR(contact.points[0].normal_impulse, mass.mass * 1000 * DT, 0.1);
    CHECK_NEAR(cairn_shape_get_aabb_2d(shape).upper.x, 500, 1e-3);

    cairn_query_filter all = cairn_default_query_filter();
    cairn_ray_result_2d hits[2];
    CHECK_EQUAL(cairn_world_cast_ray_all_2d(world, (cairn_position_2d){200, 400}, (vec2){0, -500}, all, hits, 2), 2);
    CHECK_NEAR(hits[1].point.y, 50, 1e-3);
    cairn_geometry_2d probe = box_2d(10, 10);
    cairn_transform_2d start = {{0, 100}, 0};
    CHECK_EQUAL(cairn_world_cast_shape_all_2d(world, &probe, start, (vec2){280, 0}, all, hits, 1), 1);
    CHECK_NEAR(hits[0].fraction, 0.5, 1e-3);
    CHECK_EQUAL(cairn_world_overlap_shape_all_2d(world, &probe, (cairn_transform_2d){{0, 62}, 0.7f}, all, NULL, 0), 1);
    CHECK_EQUAL(cairn_world_overlap_point_all_2d(world, (cairn_position_2d){230, 130}, all, NULL, 0), 1);
    CHECK_EQUAL(cairn_world_overlap_aabb_all_2d(world, (cairn_aabb_2d){{0, 0}, {160, 60}}, all, NULL, 0), 2);

    double lowest = 0;
    cairn_debug_draw_2d draw = cairn_default_debug_draw_2d();
    draw.draw_circle = measure_circle;
    draw.context = &lowest;
    cairn_world_draw_2d(world, &draw, UINT64_MAX);
    CHECK_NEAR(lowest, 50, 0.2);

    cairn_world_set_gravity_2d(world, (vec2){0, 0});
    cairn_body_set_transform_2d(ball, (cairn_transform_2d){{0, 1000}, 2});
    CHECK_NEAR(cairn_body_get_transform_2d(ball).angle, 2, 1e-6);
    cairn_body_set_mass_data_2d(ball, (cairn_mass_data_2d){2, {0, 0}, 500});
    cairn_body_set_angular_velocity_2d(ball, 1);
    cairn_body_apply_linear_impulse_2d(ball, (vec2){0, 10}, &(cairn_position_2d){50, 1000}, true);
    cairn_body_apply_angular_impulse_2d(ball, 500, true);
    cairn_body_apply_force_2d(ball, (vec2){120, 0}, NULL, true);
    cairn_body_apply_torque_2d(ball, 30000, true);
    run_steps(world, 1);
    CHECK_NEAR(cairn_body_get_linear_velocity_2d(ball).x, 1, 1e-3);
    CHECK_NEAR(cairn_body_get_linear_velocity_2d(ball).y, 5, 0.05);
    CHECK_NEAR(cairn_body_get_angular_velocity_2d(ball), 4, 1e-3);
    cairn_body_set_target_transform_2d(ball, (cairn_transform_2d){{30, 1000}, 2}, DT, true);
    run_steps(world, 1);
    CHECK_NEAR(cairn_body_get_transform_2d(ball).p.x, 30, 1e-3);
    cairn_destroy_world(world);
}

TEST("a slider in pixels is driven to its limit, and gives its definition back") {
    cairn_world_id world = new_plane(100.0f);
    cairn_joint_def_2d def = cairn_default_joint_def_2d(CAIRN_JOINT_PRISMATIC);
    def.body_id_a = add_flat(world, CAIRN_BODY_STATIC, 0, 0, circle_2d(5));
    def.body_id_b = add_flat(world, CAIRN_BODY_DYNAMIC, 0, 0, box_2d(50, 50));
    def.local_angle_a = def.local_angle_b = CAIRN_PI / 2;
    def.enable_motor = def.enable_limit = true;
    def.motor_speed = 200;
    def.max_motor_force = 5000;
    def.upper = 150;
    cairn_joint_id joint = cairn_create_joint_2d(world, &def);
    run_steps(world, 30);
    CHECK_NEAR(cairn_joint_get_state_2d(joint).speed, 200, 1);
    CHECK_NEAR(cairn_joint_get_state_2d(joint).force.y, 1000, 10);
    cairn_joint_def_2d read = cairn_default_joint_def_2d(CAIRN_JOINT_WELD);
    CHECK_EQUAL(cairn_joint_get_def_2d(joint, &read), CAIRN_OK);
    CHECK_NEAR(read.upper, 150, 1e-4);
    read.upper = 120;
    CHECK_EQUAL(cairn_joint_set_def_2d(joint, &read), CAIRN_OK);
    run_steps(world, 30);
    CHECK_NEAR(cairn_joint_get_state_2d(joint).position, 120, 0.3);
    CHECK_NEAR(cairn_body_get_transform_2d(def.body_id_b).p.y, 120, 0.3);
    cairn_destroy_world(world);
}

#define CHECK_DENIED(has_failed, text) (CHECK(has_failed), CHECK_CONTAINS(cairn_last_error().message, text))

TEST("a 2D world refuses what would leave its plane, and a 3D world refuses 2D calls") {
    cairn_world_id world = new_plane(1.0f);
    cairn_body_id body = add_flat(world, CAIRN_BODY_DYNAMIC, 0, 0, circle_2d(1));
    cairn_save *before = save_of(world);
    CHECK_DENIED(cairn_body_set_linear_velocity(body, (vec3){0, 0, 1}), "velocity must keep to the plane");
    CHECK_DENIED(cairn_body_set_angular_velocity(body, (vec3){1, 0, 0}), "velocity must keep to the plane");
    CHECK_DENIED(cairn_body_apply_torque(body, (vec3){0, 1, 0}, true), "torque must keep");
    CHECK_DENIED(cairn_body_apply_force(body, (vec3){0, 1, 0}, (cairn_position){0, 0, 1}, true), "point must keep");
    CHECK_DENIED(cairn_body_set_transform(body, (cairn_position){0}, (quat){1, 0, 0, 0}), "rotation must keep");
    CHECK_DENIED(cairn_world_set_gravity(world, (vec3){0, 0, -10}), "gravity must keep");
    cairn_shape_def shape = cairn_default_shape_def();
    cairn_hull *rock = cairn_create_rock(1.0f, 0);
    CHECK_DENIED(!cairn_create_hull_shape(body, &shape, rock).world, "a 2D world takes only");
    cairn_destroy_hull(rock);
    cairn_human_def human = cairn_default_human_def();
    CHECK_DENIED(!cairn_create_human(world, &human).world, "cairn_create_human: this is only for 3D");
    cairn_explosion_def blast = cairn_default_explosion_def();
    blast.position.z = 1;
    CHECK_DENIED(cairn_world_explode(world, &blast), "cairn_world_explode: position must keep to the plane");
    CHECK_DENIED(cairn_body_set_angular_velocity_2d(body, NAN), "_2d: velocity must be finite");

    cairn_world_def def = cairn_default_world_def();
    cairn_world_id space = cairn_create_world(&def);
    cairn_body_def_2d flat = cairn_default_body_def_2d();
    CHECK_DENIED(!cairn_create_body_2d(space, &flat).world, "cairn_create_body_2d: this is only for 2D");
    cairn_body_def solid = cairn_default_body_def();
    cairn_create_body(space, &solid);
    cairn_save *of_space = save_of(space);
    CHECK_DENIED(load_into(space, before), "the save is of a 2D world");
    CHECK_DENIED(load_into(world, of_space), "the save is of a 3D world");
    cairn_save *after = save_of(world);
    CHECK(saves_are_equal(before, after));
    cairn_destroy_save(after);
    cairn_destroy_save(before);
    cairn_destroy_save(of_space);
    cairn_destroy_world(space);
    cairn_destroy_world(world);
}

TEST("a forged 2D save is refused, or gives a world that keeps to its plane") {
    cairn_world_id world = new_jumble(12);
    run_steps(world, 50);
    cairn_save *save = save_of(world);
    size_t size = cairn_save_size(save);
    test_random random = {8};
    int loaded_count = 0;
    for (int trial = 0; trial < 1500 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        uint8_t *bytes = copy_of(save, 0);
        memcpy(bytes + 24 + random_below(&random, (uint32_t)size - 40), &(float){0.5f}, sizeof(float));
        reseal(bytes, size);
        if (cairn_world_load(world, bytes, size, NULL, NULL, 0) == CAIRN_OK) {
            loaded_count++;
            cairn_world_step(world, DT, 4);
            cairn_world_step(world, DT, 4);
            cairn_world_validate(world);
            cairn_body_id bodies[13];
            for (int i = cairn_world_get_bodies(world, bodies, 13); i-- > 0;) {
                cairn_transform at = cairn_body_get_transform(bodies[i]);
                CHECK(at.p.z == 0.0 && at.q.x == 0.0f && at.q.y == 0.0f);
            }
        }
        free(bytes);
    }
    CHECK_AT_LEAST(loaded_count, 100);
    cairn_destroy_save(save);
    cairn_destroy_world(world);
}

TEST("a polygon or a chain that finds no memory changes nothing and leaks nothing") {
    static const vec2 points[] = {{0, 0}, {1, 0}, {1, 1}, {0, 2}};
    watch_allocations();
    cairn_world_id world = new_plane(1.0f);
    cairn_body_def_2d def = cairn_default_body_def_2d();
    cairn_body_id body = cairn_create_body_2d(world, &def);
    cairn_shape_def_2d shape = cairn_default_shape_def_2d();
    for (int made = 0; made < 2; made++) {
        cairn_geometry_2d geometry = {.type = made ? CAIRN_2D_CHAIN : CAIRN_2D_POLYGON, .points = points, .count = 4};
        for (uint64_t allowed = 0; cairn_body_get_shapes(body, NULL, 0) == made && allowed < 100; allowed++) {
            fail_allocations_after(allowed, 1);
            CHECK(cairn_create_shape_2d(body, &shape, &geometry).world ||
                  cairn_last_error().code == CAIRN_ERROR_OUT_OF_MEMORY);
            stop_failing_allocations();
        }
    }
    CHECK_EQUAL(cairn_body_get_shapes(body, NULL, 0), 2);
    cairn_destroy_world(world);
    stop_watching_allocations();
}

TEST("an explosion pushes each shape by the width that it shows, in the world's units") {
    cairn_world_id world = new_plane(100.0f);
    cairn_body_id ball = add_flat(world, CAIRN_BODY_DYNAMIC, 200, 0, circle_2d(50));
    cairn_body_id plank = add_flat(world, CAIRN_BODY_DYNAMIC, 0, -410, box_2d(100, 10));
    cairn_explosion_def_2d blast = cairn_default_explosion_def_2d();
    blast.radius = 300;
    blast.falloff = 200;
    blast.impulse_per_length = 2;
    CHECK_OK(cairn_world_explode_2d(world, &blast));
    CHECK_NEAR(cairn_body_get_linear_velocity_2d(ball).x * cairn_body_get_mass(ball), 2 * 100, 0.01);
    CHECK_NEAR(cairn_body_get_linear_velocity_2d(plank).y * cairn_body_get_mass(plank), -0.5 * 2 * 200, 0.01);
    CHECK_NEAR(cairn_body_get_linear_velocity(plank).z, 0, 0);
    blast.impulse_per_length = NAN;
    CHECK_REFUSED(cairn_world_explode_2d(world, &blast), CAIRN_ERROR_INVALID_ARGUMENT, "impulse_per_length");
    cairn_destroy_world(world);
}

TEST("points pass between a body and the world, and the nearest surface is found, in the world's units") {
    cairn_world_id world = new_plane(100.0f);
    cairn_geometry_2d disc = circle_2d(10);
    disc.position.x = 50;
    cairn_body_id body = add_flat(world, CAIRN_BODY_DYNAMIC, 0, 0, disc);
    cairn_body_set_transform_2d(body, (cairn_transform_2d){{100, 200}, CAIRN_PI / 2});
    cairn_body_set_angular_velocity_2d(body, 2);
    CHECK_NEAR(cairn_body_get_world_center_2d(body).y, 250, 1e-3);
    CHECK_NEAR(cairn_body_get_world_point_2d(body, (cairn_vec2){0, 30}).x, 70, 1e-3);
    CHECK_NEAR(cairn_body_get_local_point_2d(body, (cairn_position_2d){70, 200}).y, 30, 1e-3);
    CHECK_NEAR(cairn_body_get_world_point_velocity_2d(body, (cairn_position_2d){100, 200}).x, 2 * 50, 1e-3);
    CHECK_NEAR(cairn_body_get_interpolated_transform_2d(body).p.y, 200, 1e-3);

    const cairn_position_2d probe = {140, 250};
    cairn_point_result_2d nearest = cairn_world_closest_point_2d(world, probe, 31, cairn_default_query_filter());
    CHECK(nearest.hit && cairn_body_id_equals(nearest.body_id, body));
    CHECK_NEAR(nearest.distance, 30, 1e-3);
    CHECK_NEAR(nearest.point.x, 110, 1e-3);
    CHECK(!cairn_world_closest_point_2d(world, probe, 29, cairn_default_query_filter()).hit);

    CHECK_OK(cairn_body_set_motion_locks_2d(body, (cairn_motion_locks_2d){.linear_y = true, .angular = true}));
    cairn_motion_locks_2d locks = cairn_body_get_motion_locks_2d(body);
    CHECK(!locks.linear_x && locks.linear_y && locks.angular);
    run_steps(world, 10);
    CHECK_NEAR(cairn_body_get_world_center_2d(body).y, 250, 1e-3);
    cairn_destroy_world(world);
}

TEST("no material of a shape, listed or not, may carry things out of the plane") {
    cairn_world_id world = new_plane(1);
    cairn_body_id body = add_flat(world, CAIRN_BODY_STATIC, 0, 0, box_2d(1, 1));
    cairn_geometry geometry = cairn_shape_get_geometry(shape_of(body));
    cairn_surface_material materials[2] = {{.tangent_velocity = {1, 0, 0}}, {.tangent_velocity = {0, 0, 1}}};
    cairn_shape_def def = cairn_default_shape_def();
    def.materials = materials;
    def.material_count = 2;
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    CHECK_REFUSED(cairn_create_shape(body, &def, geometry), code, "materials must keep to the plane");
    CHECK_REFUSED(cairn_shape_set_surface_material(shape_of(body), materials[1]), code, "tangent_velocity must keep");
    def.material_count = 1;
    cairn_shape_id listed = cairn_create_shape(body, &def, geometry);
    CHECK_REFUSED(cairn_shape_set_mesh_material(listed, 0, materials[1]), code, "tangent_velocity must keep");
    close_world(world);
}
