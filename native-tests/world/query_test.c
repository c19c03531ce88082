// The rules of queries: edge cases, visitors, threads and refusals.
#include "base/thread.h"
#include "support/allocator.h"
#include "support/query_reference.h"

#define EVERYTHING cairn_default_query_filter()

static const cairn_geometry ball = {.type = CAIRN_SHAPE_SPHERE, .sphere.radius = 0.25f};

static cairn_transform placed(double x, double y, double z) {
    return (cairn_transform){{x, y, z}, QUAT_IDENTITY};
}

/// Unit cubes at x = 2, 4, 6 and so on.
static cairn_world_id create_row(int count) {
    cairn_world_id world = create_space();
    for (int i = 1; i <= count; i++) {
        add_cube(world, static_at(2 * i, 0, 0));
    }
    return world;
}

TEST("a ray passes out of any solid that it starts inside, and one of no length hits nothing") {
    cairn_hull *hull = cairn_make_cube_hull(1);
    cairn_cylinder turned = {VEC3_ZERO, QUAT_IDENTITY, 1, 1};
    const cairn_geometry solids[] = {
        {.type = CAIRN_SHAPE_SPHERE, .sphere.radius = 1},
        {.type = CAIRN_SHAPE_CAPSULE, .capsule = {{0, -0.5f, 0}, {0, 0.5f, 0}, 0.5f}},
        {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(1, 1, 1)},
        {.type = CAIRN_SHAPE_HULL, .hull = hull},
        {.type = CAIRN_SHAPE_CYLINDER, .cylinder = turned},
        {.type = CAIRN_SHAPE_CONE, .cone = turned},
        {.type = CAIRN_SHAPE_PLANE, .plane = {{0, 1, 0}, 1}},
    };
    for (int i = 0; i < LENGTH_OF(solids); i++) {
        test_context("shape type %d", solids[i].type);
        cairn_world_id world = create_space();
        cairn_body_def body_def = static_at(0, 0, 0);
        cairn_shape_def def = cairn_default_shape_def();
        cairn_create_shape(cairn_create_body(world, &body_def), &def, solids[i]);
        CHECK_NEAR(cast_ray(world, at(0, 3, 0), xyz(0, -4, 0)).fraction, 0.5, 1e-5);
        CHECK(!cast_ray(world, at(0, 0, 0), xyz(0, 4, 0)).hit && !cast_ray(world, at(0, 0, 0), xyz(1, -4, 0)).hit);
        for (int y = 0; y < 3; y++) {
            CHECK(!cast_ray(world, at(0, y, 0), VEC3_ZERO).hit);
        }
        cairn_ray_result stuck = cairn_world_cast_shape_closest(world, ball, placed(0, 0, 0), VEC3_ZERO, EVERYTHING);
        CHECK(stuck.hit && stuck.fraction == 0 && vec3_is_zero(stuck.normal));
        cairn_point_result inside = cairn_world_closest_point(world, at(0, 0.1, 0), 0, EVERYTHING);
        CHECK(inside.hit && inside.distance == 0 && inside.point.y == 0.1);
        close_world(world);
    }
    cairn_destroy_hull(hull);
}

TEST("none of 981 vertical rays on a height field's grid lines misses") {
    enum { SIDE = 11, RAYS_PER_LINE = 109 };
    float heights[SIDE * SIDE];
    test_random random = {3};
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = random_between(&random, -1, 1);
    }
    cairn_height_field_def field_def = cairn_default_height_field_def();
    field_def.heights = heights;
    field_def.height_count = LENGTH_OF(heights);
    field_def.count_x = field_def.count_z = SIDE;
    cairn_height_field *field = cairn_create_height_field(&field_def);
    cairn_world_id world = create_space();
    cairn_body_def body_def = static_at(0, 0, 0);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_create_height_field_shape(cairn_create_body(world, &body_def), &def, field);
    cairn_destroy_height_field(field);

    for (int ray = 0; ray < 981; ray++) {
        int line = 1 + ray / RAYS_PER_LINE;
        int cell = ray % RAYS_PER_LINE / 12;
        double share = ray % RAYS_PER_LINE % 12 / 12.0;
        test_context("line %d, cell %d", line, cell);
        cairn_ray_result on_x = cast_ray(world, at(line, 5, cell + share), xyz(0, -10, 0));
        cairn_ray_result on_z = cast_ray(world, at(cell + share, 5, line), xyz(0, -10, 0));
        CHECK(on_x.hit && on_z.hit);
        const float *x_sample = &heights[cell * SIDE + line];
        const float *z_sample = &heights[line * SIDE + cell];
        CHECK_NEAR(on_x.point.y, x_sample[0] + share * (x_sample[SIDE] - x_sample[0]), 1e-3);
        CHECK_NEAR(on_z.point.y, z_sample[0] + share * (z_sample[1] - z_sample[0]), 1e-3);
    }
    close_world(world);
}

TEST("a plane at the origin is measured exactly from 10,000 km away") {
    cairn_world_id world = create_space();
    cairn_body_def body_def = static_at(0, 0, 0);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_create_plane_shape(cairn_create_body(world, &body_def), &def, (cairn_plane){{0, 1, 0}, 0});
    cairn_ray_result hit =
        cairn_world_cast_shape_closest(world, ball, placed(1e7 + 0.3, 1.25, 0), xyz(0.2f, -2, 0), EVERYTHING);
    CHECK_XYZ(hit.point, 1e7 + 0.4, 0, 0, 1e-3);
    CHECK_XYZ(cairn_world_closest_point(world, at(1e7 + 0.3, 1, 0), 2, EVERYTHING).point, 1e7 + 0.3, 0, 0, 1e-5);
    close_world(world);
}

TEST("equal hits are listed by shape index") {
    cairn_world_id world = create_space();
    for (int i = 0; i < 40; i++) {
        add_cube(world, i % 2 ? static_at(2, 0, 0) : kinematic_at(2, 0, 0));
    }
    cairn_ray_result hits[25];
    CHECK_EQUAL(cairn_world_cast_ray_all(world, at(0, 0, 0), xyz(3, 0, 0), EVERYTHING, hits, LENGTH_OF(hits)), 40);
    for (int i = 0; i < LENGTH_OF(hits); i++) {
        CHECK_EQUAL(hits[i].shape_id.index, i);
    }
    CHECK_EQUAL(cairn_world_cast_shape_closest(world, ball, placed(0, 0, 0), xyz(3, 0, 0), EVERYTHING).shape_id.index,
                0);
    CHECK_EQUAL(cairn_world_closest_point(world, at(0, 0, 0), 9, EVERYTHING).shape_id.index, 0);
    CHECK_EQUAL(cairn_world_cast_ray_all(world, at(0, 0, 0), xyz(3, 0, 0), EVERYTHING, NULL, 0), 40);
    close_world(world);
}

TEST("a compound is cast and overlapped child by child") {
    cairn_compound_child children[2] = {cairn_make_compound_child(ball), cairn_make_compound_child(ball)};
    children[0].frame.p = xyz(0, 1, 0);
    children[1].frame.p = xyz(0, -1, 0);
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = 2;
    cairn_compound *pair = cairn_create_compound(&def);
    cairn_geometry geometry = {.type = CAIRN_SHAPE_COMPOUND, .compound = {{VEC3_ZERO, QUAT_IDENTITY}, pair}};
    cairn_world_id world = create_row(1);
    CHECK(!cairn_world_cast_shape_closest(world, geometry, placed(0, 0, 0), xyz(5, 0, 0), EVERYTHING).hit);
    CHECK_NEAR(cairn_world_cast_shape_closest(world, geometry, placed(0, 1, 0), xyz(5, 0, 0), EVERYTHING).fraction,
               0.25, 1e-4);
    CHECK_EQUAL(cairn_world_overlap_shape_all(world, geometry, placed(2, 0, 0), EVERYTHING, NULL, 0), 0);
    CHECK_EQUAL(cairn_world_overlap_shape_all(world, geometry, placed(2, -0.3, 0), EVERYTHING, NULL, 0), 1);
    cairn_destroy_compound(pair);
    close_world(world);
}

TEST("one body is queried at the transform that is given, even while it is disabled") {
    cairn_world_id world = create_row(3);
    cairn_body_id body = add_box(world, dynamic_at(0, 50, 0), 2, 0.5f, 0.5f);
    CHECK_OK(cairn_body_disable(body));
    cairn_transform upright = {{9, 0, 0}, turn_about_z(90 * DEGREES)};
    cairn_capsule mover = {VEC3_ZERO, {0, 1, 0}, 0.5f};
    CHECK_NEAR(cairn_body_cast_ray(body, upright, at(0, 0, 0), xyz(10, 0, 0), EVERYTHING).fraction, 0.85, 1e-5);
    CHECK_NEAR(cairn_body_cast_shape(body, upright, ball, placed(0, 0, 0), xyz(10, 0, 0), EVERYTHING).fraction, 0.825,
               1e-4);
    CHECK_NEAR(cairn_body_cast_mover(body, upright, at(0, 0, 0), mover, xyz(10, 0, 0), EVERYTHING), 0.8, 1e-3);
    CHECK(cairn_body_overlap_shape(body, upright, ball, placed(9, 2, 0), EVERYTHING));
    CHECK(!cairn_body_overlap_shape(body, upright, ball, placed(7, 0, 0), EVERYTHING));
    cairn_collision_plane found;
    CHECK_EQUAL(cairn_body_collide_mover(body, upright, at(8.1, 0, 0), mover, EVERYTHING, &found, 1), 1);
    CHECK_XYZ(found.plane.normal, -1, 0, 0, 1e-5);
    CHECK_NEAR(found.plane.offset, 0.1, 1e-5);
    close_world(world);
}

typedef struct clipper {
    float reply; ///< NaN to give the hit's own fraction
    int count;
    float last_fraction;
} clipper;

static float clip(cairn_shape_id shape, cairn_position point, cairn_vec3 normal, float fraction, uint64_t material,
                  int triangle, int child, void *context) {
    (void)shape, (void)point, (void)normal, (void)material, (void)triangle, (void)child;
    clipper *c = context;
    c->count++;
    c->last_fraction = fraction;
    return isnan(c->reply) ? fraction : c->reply;
}

TEST("a cast's visitor clips it, ignores a hit or stops it") {
    cairn_world_id world = create_row(9);
    clipper clippers[] = {{.reply = 1}, {.reply = -1}, {.reply = 0}, {.reply = NAN}};
    for (int i = 0; i < LENGTH_OF(clippers); i++) {
        CHECK_OK(cairn_world_cast_ray(world, at(0, 0, 0), xyz(20, 0, 0), EVERYTHING, clip, &clippers[i]));
    }
    CHECK(clippers[0].count == 9 && clippers[1].count == 9 && clippers[2].count == 1 && clippers[3].count < 9);
    CHECK_NEAR(clippers[3].last_fraction, 1.5 / 20, 1e-6);
    close_world(world);
}

typedef struct meddler {
    cairn_world_id own, other;
    int count;
} meddler;

static bool meddle_with_outer_world(cairn_shape_id shape, void *context) {
    (void)shape;
    CHECK_REFUSED(cairn_world_step(((meddler *)context)->own, TIME_STEP, 1), CAIRN_ERROR_WORLD_LOCKED, "after");
    return true;
}

static bool meddle(cairn_shape_id shape, void *context) {
    meddler *m = context;
    m->count++;
    CHECK_OK(cairn_world_overlap_point(m->other, at(2, 0, 0), EVERYTHING, meddle_with_outer_world, m));
    CHECK_OK(cairn_world_overlap_point(m->own, at(2, 0, 0), EVERYTHING, meddle_with_outer_world, m));
    CHECK_REFUSED(cairn_destroy_shape(shape, true), CAIRN_ERROR_WORLD_LOCKED, "after");
    CHECK_REFUSED(cairn_destroy_world(m->own), CAIRN_ERROR_WORLD_LOCKED, "after");
    CHECK_OK(cairn_world_step(m->other, TIME_STEP, 1));
    return false;
}

TEST("a visitor may query its world and change another, but not change its own") {
    meddler m = {.own = create_row(3)};
    m.other = create_row(1);
    cairn_aabb box = {{-9, -9, -9}, {9, 9, 9}};
    CHECK_OK(cairn_world_overlap_aabb(m.own, box, EVERYTHING, meddle, &m));
    CHECK_EQUAL(m.count, 1);
    run(m.own, 1);
    close_world(m.own);
    close_world(m.other);
}

typedef struct release_watch {
    cairn_hull *hull;
    int count;
} release_watch;

static bool release_hull(cairn_shape_id shape, void *context) {
    (void)shape;
    release_watch *watch = context;
    size_t byte_count = cairn_get_byte_count();
    cairn_destroy_hull(watch->hull);
    CHECK_EQUAL(cairn_get_byte_count(), byte_count);
    *watch = (release_watch){NULL, watch->count + 1};
    return true;
}

TEST("a visitor may release the hull of its query, which lasts until the query ends") {
    cairn_world_id world = create_row(5);
    size_t byte_count = cairn_get_byte_count();
    release_watch watch = {cairn_make_cube_hull(100), 0};
    cairn_geometry cube = {.type = CAIRN_SHAPE_HULL, .hull = watch.hull};
    CHECK_OK(
        cairn_world_overlap_shape(world, cube, placed(0, 0, 0), cairn_default_query_filter(), release_hull, &watch));
    CHECK_EQUAL(watch.count, 5);
    CHECK_EQUAL(cairn_get_byte_count(), byte_count);
    close_world(world);
}

static bool add_index(cairn_shape_id shape, void *context) {
    *(double *)context += shape.index;
    return true;
}

typedef struct asker {
    cairn_world_id world;
    double sum;
    atomic_bool is_done;
} asker;

static void ask_many_things(void *context) {
    asker *a = context;
    test_random random = {5};
    cairn_capsule mover = {VEC3_ZERO, {0, 1, 0}, 0.5f};
    for (int i = 0; i < 300; i++) {
        cairn_position from = position_add(at(0, 0, 0), random_xyz(&random, 6));
        vec3 way = random_xyz(&random, 6);
        cairn_ray_result hits[4];
        cairn_collision_plane planes[4];
        a->sum += cast_ray(a->world, from, way).fraction;
        a->sum += cairn_world_cast_shape_all(a->world, ball, placed(from.x, from.y, from.z), way, EVERYTHING, hits, 4);
        a->sum += cairn_world_closest_point(a->world, from, 3, EVERYTHING).distance;
        a->sum += cairn_world_collide_mover(a->world, from, mover, EVERYTHING, planes, 4);
        cairn_world_overlap_point(a->world, from, EVERYTHING, add_index, &a->sum);
    }
    a->is_done = true;
}

TEST("four threads get the answers that one does, and nothing is allocated") {
    static query_level level;
    const allocator_watch *watch = watch_allocations();
    build_query_level(&level, create_space(), at(0, 0, 0), &(test_random){4});
    uint64_t allocation_count = watch->allocation_count;
    asker alone = {.world = level.world};
    ask_many_things(&alone);
    CHECK_EQUAL(watch->allocation_count, allocation_count);

    asker askers[4];
    thread threads[4];
    for (int i = 0; i < 4; i++) {
        askers[i] = (asker){.world = level.world};
        threads[i] = (thread){.run = ask_many_things, .context = &askers[i]};
        REQUIRE(cn_start_thread(&threads[i]));
    }
    for (int i = 0; i < 4; i++) {
        cn_join_thread(&threads[i]);
        CHECK(askers[i].is_done && askers[i].sum == alone.sum);
    }
    close_world(level.world);
    stop_watching_allocations();
}

TEST("bad queries are refused by name") {
    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_row(1);
    cairn_position origins[2] = {{0, 0, 0}, {0, NAN, 0}};
    const vec3 ways[2] = {{5, 0, 0}, {5, 0, 0}};
    cairn_ray_result hits[2] = {0};
    CHECK_REFUSED(cairn_world_cast_rays(world, origins, ways, 2, EVERYTHING, hits), invalid, "origins[1].y");
    CHECK(!hits[0].hit);
    CHECK_REFUSED(cairn_world_cast_rays(world, origins, NULL, 1, EVERYTHING, hits), invalid, "translations");
    CHECK_REFUSED(cairn_world_cast_rays(world, origins, ways, -1, EVERYTHING, hits), invalid, "count");
    CHECK_REFUSED(cairn_world_cast_ray_all(world, origins[0], ways[0], EVERYTHING, NULL, 1), invalid, "output");
    CHECK_REFUSED(cairn_world_cast_ray(world, origins[0], ways[0], EVERYTHING, NULL, NULL), invalid, "visit");
    CHECK_REFUSED(cairn_world_closest_point(world, origins[0], -1, EVERYTHING), invalid, "max_distance");
    cairn_aabb inside_out = {{1, 0, 0}, {0, 1, 1}};
    CHECK_REFUSED(cairn_world_overlap_aabb_all(world, inside_out, EVERYTHING, NULL, 0), invalid, "lower");
    CHECK_REFUSED(cairn_world_overlap_shape_all(world, ball, (cairn_transform){0}, EVERYTHING, NULL, 0), invalid,
                  "transform.q");

    const struct {
        cairn_geometry geometry;
        const char *words;
    } cases[] = {
        {cairn_shape_proxy(ways, 0, 1), "count"},   {cairn_shape_proxy(NULL, 1, 1), "points"},
        {cairn_shape_proxy(ways, 1, -1), "radius"}, {{.type = CAIRN_SHAPE_PLANE, .plane = {{0, 1, 0}, 0}}, "convex"},
        {{.type = CAIRN_SHAPE_HULL}, "hull"},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        CHECK_REFUSED(cairn_world_cast_shape_closest(world, cases[i].geometry, placed(0, 0, 0), ways[0], EVERYTHING),
                      invalid, cases[i].words);
    }
    CHECK_REFUSED(cairn_world_cast_mover(world, origins[0], (cairn_capsule){0}, ways[0], EVERYTHING), invalid,
                  "radius");
    CHECK_REFUSED(cairn_solve_planes(ways[0], &(cairn_collision_plane){0}, 1), invalid, "planes[0]");
    CHECK_REFUSED(cairn_clip_vector(xyz(NAN, 0, 0), NULL, 0), invalid, "vector.x");
    CHECK_REFUSED(cairn_body_cast_ray((cairn_body_id){0}, placed(0, 0, 0), origins[0], ways[0], EVERYTHING),
                  CAIRN_ERROR_STALE_HANDLE, "null");
    close_world(world);
}
