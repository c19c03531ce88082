// Building hulls: known solids, awkward clouds and bad input.
#include "base/memory.h"
#include "math/trig.h"
#include "support/convex_reference.h"
#include "support/geometry_checks.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CLOUD = 2000 };

static cairn_hull *build(const vec3 *points, uint32_t count) {
    return cairn_create_hull(points, (int)count, CAIRN_MAX_HULL_VERTICES);
}

static void check_counts(cairn_hull *hull, int vertex_count, int face_count) {
    if (check_hull(hull)) {
        CHECK_EQUAL(cairn_hull_get_vertex_count(hull), vertex_count);
        CHECK_EQUAL(cairn_hull_get_face_count(hull), face_count);
    }
    cairn_destroy_hull(hull);
}

static void check_refused(const cairn_hull *hull, const char *reason) {
    CHECK(!hull);
    CHECK_CONTAINS(cairn_last_error().message, reason);
    cairn_clear_error();
}

static void shuffle(test_random *random, vec3 *points, uint32_t count) {
    for (uint32_t i = count - 1; i > 0; i--) {
        uint32_t j = random_below(random, i + 1);
        vec3 swapped = points[i];
        points[i] = points[j];
        points[j] = swapped;
    }
}

TEST("a house given three times over in any order is one hull of 9 vertices and 9 faces") {
    vec3 points[27];
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        uint32_t corner = i % 9;
        points[i] =
            corner == 8 ? (vec3){0, 0, 2} : (vec3){corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -2};
    }
    cairn_hull *first = build(points, 9);
    test_random random = {1};
    for (int i = 0; i < 100; i++) {
        shuffle(&random, points, COUNT_OF(points));
        cairn_hull *hull = build(points, COUNT_OF(points));
        CHECK_NEAR(cairn_hull_get_volume(hull), 40.0 / 3.0, 1e-5);
        CHECK_VEC3_NEAR(cairn_hull_get_centroid(hull), ((vec3){0.0f, 0.0f, -0.325f}), 1e-6);
        CHECK(cn_assets_equal(&hull->header, &first->header));
        CHECK_EQUAL(cairn_hull_get_hash(hull), cairn_hull_get_hash(first));
        check_counts(hull, 9, 9);
    }
    cairn_destroy_hull(first);
}

TEST("points without volume are refused by name") {
    static const vec3 same[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
    static const vec3 line[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}};
    static const vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
    check_refused(build(NULL, 0), "at least 4 points");
    check_refused(build(line, 2), "at least 4 points");
    check_refused(build(same, 4), "coincide");
    check_refused(build(line, 4), "lie on a line");
    check_refused(build(square, 4), "lie in a plane");
}

TEST("lines and planes are refused however they are turned and rounded") {
    test_random random = {2};
    for (uint32_t i = 0; i < 400; i++) {
        frame placement = {random_xyz(&random, i % 4 < 2 ? 1.0f : 100.0f), QUAT_IDENTITY};
        placement.q = random_turn(&random);
        vec3 points[30];
        for (uint32_t j = 0; j < COUNT_OF(points); j++) {
            points[j] = frame_apply(placement, vec3_mul(random_xyz(&random, 1.0f), (vec3){1, (float)(i % 2), 0}));
        }
        test_context("cloud %u", i);
        check_refused(build(points, COUNT_OF(points)), i % 2 ? "lie in a plane" : "lie on a line");
    }
}

TEST("bad arguments are refused by name") {
    vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    check_refused(cairn_create_hull(NULL, 4, 4), "cairn_create_hull: points must not be null");
    check_refused(cairn_create_hull(points, -1, 4), "count must not be negative");
    check_refused(cairn_create_hull(points, CAIRN_MAX_HULL_POINTS + 1, 4), "at most 4194304 points");
    check_refused(cairn_create_hull(points, 4, 3), "max_vertex_count must be from 4 to 128, got 3");
    check_refused(cairn_create_hull(points, 4, -5), "got -5");
    check_refused(cairn_create_hull(points, 4, 129), "got 129");
    points[2].y = NAN;
    check_refused(build(points, 4), "points[2] must be finite");
    points[2].y = 2e6f;
    check_refused(build(points, 4), "points[2] must be finite and within 1e+06 m");
    check_refused(cairn_make_cube_hull(-1.0f), "half_extent must be greater than 0, got -1");
    check_refused(cairn_make_box_hull(1.0f, 0.0f, 1.0f), "half_extents.y must be greater than 0");
    check_refused(cairn_make_offset_box_hull(1.0f, 1.0f, 1.0f, (vec3){INFINITY, 0, 0}), "offset must be finite");
}

TEST("boxes build at every size, proportion and offset") {
    check_counts(cairn_make_cube_hull(0.005f), 8, 6);
    check_counts(cairn_make_cube_hull(CAIRN_MIN_LENGTH), 8, 6);
    check_counts(cairn_make_cube_hull(CAIRN_MAX_LENGTH), 8, 6);
    check_counts(cairn_make_box_hull(1000.0f, 0.001f, 1000.0f), 8, 6);
    check_counts(cairn_make_box_hull(0.001f, 1000.0f, 0.001f), 8, 6);
    check_counts(cairn_make_offset_box_hull(0.5f, 0.5f, 0.5f, vec3_splat(9e5f)), 8, 6);
}

TEST("a turned lattice is a box, even on a budget of 8") {
    test_random random = {3};
    for (uint32_t i = 0; i < 300 * ROUNDS && !test_has_failed(); i++) {
        frame placement = {random_xyz(&random, i % 3 == 0 ? 100.0f : 1.0f), QUAT_IDENTITY};
        placement.q = i % 5 == 0 ? QUAT_IDENTITY : random_turn(&random);
        vec3 spacing = vec3_add(vec3_splat(0.3f), random_xyz(&random, 0.25f));
        vec3 points[6 * 6 * 6];
        for (uint32_t j = 0; j < COUNT_OF(points); j++) {
            uint32_t cell[3] = {j % 6, j / 6 % 6, j / 36};
            points[j] =
                frame_apply(placement, vec3_mul((vec3){(float)cell[0], (float)cell[1], (float)cell[2]}, spacing));
        }
        test_context("lattice %u", i);
        check_counts(cairn_create_hull(points, COUNT_OF(points), i % 2 ? 8 : 128), 8, 6);
    }
}

TEST("a prism keeps its flat sides and ends when it is turned, scaled or mirrored") {
    test_random random = {4};
    for (int sides = 3; sides <= 64 && !test_has_failed(); sides++) {
        test_context("%d sides", sides);
        cairn_geometry prism = prism_shape((uint32_t)sides, 0.5f, 1.0f);
        frame placement = {random_xyz(&random, 2.0f), QUAT_IDENTITY};
        placement.q = random_turn(&random);
        vec3 scale = {sides % 2 ? -2.0f : 2.0f, 0.5f, 1.5f};
        cairn_hull *moved;
        CHECK_EQUAL(cn_transform_hull(prism.hull, placement, scale, &moved), CAIRN_OK);
        CHECK_NEAR(moved->volume, 1.5f * prism.hull->volume, 1e-5);
        CHECK_VEC3_NEAR(moved->shape.centroid, placement.p, 1e-5);

        cairn_hull *again =
            cairn_create_hull(moved->source_points, (int)moved->source_count, (int)moved->source_max_vertices);
        CHECK(cn_assets_equal(&again->header, &moved->header) && !cn_assets_equal(&again->header, &prism.hull->header));
        check_counts(again, 2 * sides, sides + 2);
        cairn_destroy_hull(moved);
        release_shape(&prism);
    }
}

TEST("a bad transform is refused by name") {
    cairn_hull *cube = cairn_make_cube_hull(1.0f);
    cairn_hull *moved;
    cn_transform_hull(cube, FRAME_IDENTITY, (vec3){1, 0, 1}, &moved);
    check_refused(moved, "scale.y must be finite and not 0");
    cn_transform_hull(cube, FRAME_IDENTITY, vec3_splat(3e38f), &moved);
    check_refused(moved, "must keep the hull within");
    cn_transform_hull(cube, (frame){0}, vec3_splat(1.0f), &moved);
    check_refused(moved, "frame.q must not be a zero quaternion");
    cairn_destroy_hull(cube);
}

TEST("a thin ellipsoid spends each budget in full, and more vertices hold more of its volume") {
    static const struct {
        int budget;
        double share; // a little under that of a well-spread polyhedron in a ball, which stretching does not change
    } cases[] = {{16, 0.58}, {44, 0.82}, {64, 0.87}, {128, 0.93}};
    static vec3 points[MAX_CLOUD];
    test_random random = {5};
    for (uint32_t i = 0; i < MAX_CLOUD; i++) {
        points[i] = vec3_mul(random_direction(&random), (vec3){0.5f, 0.3f, 0.02f});
    }
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        cairn_hull *hull = cairn_create_hull(points, MAX_CLOUD, cases[i].budget);
        check_hull(hull);
        CHECK_EQUAL(cairn_hull_get_vertex_count(hull), cases[i].budget);
        CHECK_BETWEEN(hull->volume / (4.0f / 3.0f * CAIRN_PI * 0.5f * 0.3f * 0.02f), cases[i].share, 1.0);
        cairn_destroy_hull(hull);
    }
}

/// A point of a cloud that is full of ties: on a ball, a cube's faces, a coarse lattice, a cone or a drum.
static vec3 awkward_point(test_random *random, uint32_t kind) {
    vec3 p = random_direction(random);
    float angle = 2.0f * CAIRN_PI * (float)random_below(random, 24) / 24.0f;
    switch (kind) {
    case 0:
        return p;
    case 1:
        return vec3_scale(p, 1.0f / vec3_max_component(vec3_abs(p)));
    case 2:
        return (vec3){floorf(3.0f * p.x), floorf(3.0f * p.y), floorf(3.0f * p.z)};
    case 3:
        return vec3_scale((vec3){cn_cos(angle), 1.0f, cn_sin(angle)}, fabsf(p.x));
    default:
        return (vec3){cn_cos(angle), clamp_f(2.0f * p.y, -1.0f, 1.0f), cn_sin(angle)};
    }
}

TEST("awkward clouds give valid hulls at any scale, squash and noise, in any order") {
    static const float scales[] = {1e-3f, 1.0f, 1.0f, 1e5f};
    static const float squashes[] = {1.0f, 1.0f, 0.03f, 1e-3f};
    static const float noises[] = {0.0f, 1e-7f, 1e-6f, 1e-5f, 3e-5f, 1e-4f, 1e-3f};
    test_random random = {6};
    for (uint32_t i = 0; i < 600 * ROUNDS && !test_has_failed(); i++) {
        test_context("cloud %u", i);
        float scale = scales[random_below(&random, COUNT_OF(scales))];
        vec3 stretch = {scale, scale, scale * squashes[random_below(&random, COUNT_OF(squashes))]};
        float noise = noises[random_below(&random, COUNT_OF(noises))];
        frame placement = {random_xyz(&random, 3.0f * scale), QUAT_IDENTITY};
        placement.q = i % 3 == 0 ? QUAT_IDENTITY : random_turn(&random);
        vec3 points[300];
        uint32_t count = 20 + random_below(&random, COUNT_OF(points) - 20);
        for (uint32_t j = 0; j < count; j++) {
            vec3 point = awkward_point(&random, i % 5);
            points[j] = frame_apply(placement, vec3_mul(vec3_add(point, random_xyz(&random, noise)), stretch));
        }
        cairn_hull *hull = build(points, count);
        shuffle(&random, points, count);
        cairn_hull *shuffled = build(points, count);
        CHECK(check_hull(hull) && cn_assets_equal(&hull->header, &shuffled->header));
        cairn_destroy_hull(hull);
        cairn_destroy_hull(shuffled);
    }
}

/// The least width of a cloud across any plane through three of its points, as a share of its largest coordinate.
static double relative_thickness(const vec3 *points, uint32_t count) {
    reference_shape cloud = {.vertex_count = count};
    double magnitude = DBL_MIN;
    for (uint32_t i = 0; i < count; i++) {
        cloud.vertices[i] = dvec3_from(points[i]);
        magnitude = max_d(magnitude, (double)vec3_max_component(vec3_abs(points[i])));
    }
    double thickness = DBL_MAX;
    for (uint32_t i = 0; i < count * count * count; i++) {
        dvec3 origin = cloud.vertices[i / count / count];
        dvec3 normal = dvec3_cross(dvec3_sub(cloud.vertices[i % count], origin),
                                   dvec3_sub(cloud.vertices[i / count % count], origin));
        if (dvec3_length_squared(normal) > 0.0) {
            thickness = min_d(thickness, -reference_gap(&cloud, &cloud, dvec3_normalize(normal)));
        }
    }
    return thickness == DBL_MAX ? 0.0 : thickness / magnitude;
}

TEST("every cloud from a real game gives a valid hull, unless it is flat to within rounding") {
    FILE *file = fopen(TEST_DATA_DIR "hulls/point_clouds.bin", "rb");
    if (!file) {
        SKIP("the point clouds are not beside the repository");
    }
    uint32_t count, cloud = 0, refusals = 0;
    vec3 points[MAX_POLYTOPE_VERTICES];
    while (fread(&count, sizeof count, 1, file) == 1 && CHECK_AT_MOST(count, MAX_POLYTOPE_VERTICES) &&
           CHECK_EQUAL(fread(points, sizeof *points, count, file), count) && !test_has_failed()) {
        test_context("cloud %u", cloud++);
        cairn_hull *hull = build(points, count);
        if (hull) {
            check_hull(hull);
        } else {
            CHECK_AT_MOST(relative_thickness(points, count), 4.0 * (double)FLT_EPSILON);
            refusals++;
        }
        cairn_destroy_hull(hull);
    }
    (void)fclose(file);
    CHECK_EQUAL(cloud, 3378);
    test_note("%u of %u clouds are flat", refusals, cloud);
}

TEST("a hull's faces run anticlockwise, and its getters check their arguments") {
    cairn_hull *hull = cairn_make_offset_box_hull(1.0f, 2.0f, 3.0f, (vec3){5, 0, 0});
    int indices[4];
    float volume = 0.0f;
    for (int face = 0; face < cairn_hull_get_face_count(hull); face++) {
        CHECK_EQUAL(cairn_hull_get_face(hull, face, indices, 4), 4);
        vec3 across = vec3_cross(cairn_hull_get_vertex(hull, indices[1]), cairn_hull_get_vertex(hull, indices[2]));
        volume += vec3_dot(cairn_hull_get_vertex(hull, indices[0]), across) / 3.0f;
    }
    CHECK_NEAR(volume, 48.0, 1e-4);

    indices[2] = -1;
    CHECK(cairn_hull_get_face(hull, 0, indices, 2) == 4 && indices[2] == -1);
    CHECK_EQUAL(cairn_hull_get_face(hull, 0, NULL, 0), 4);
    CHECK_EQUAL(cairn_hull_get_face(hull, 6, indices, 4), 0);
    CHECK_CONTAINS(cairn_last_error().message, "face must be from 0 to 5, got 6");
    CHECK(vec3_is_zero(cairn_hull_get_vertex(hull, -1)));
    CHECK_CONTAINS(cairn_last_error().message, "index must be from 0 to 7, got -1");
    CHECK_EQUAL(cairn_hull_get_vertex_count(NULL), 0);
    CHECK_CONTAINS(cairn_last_error().message, "cairn_hull_get_vertex_count: hull must not be null");
    cairn_destroy_hull(hull);
}

TEST("a hull lives until its last reference goes") {
    cairn_hull *hull = cairn_make_cube_hull(1.0f);
    CHECK(cairn_retain_hull(hull) == hull);
    cairn_destroy_hull(hull);
    CHECK_EQUAL(cairn_get_byte_count(), hull->header.byte_count);
    cairn_destroy_hull(hull);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

static _Alignas(CACHE_LINE) char arena[1 << 18];
static size_t arena_used;
static int allocations_left;

static void *allocate_from_arena(size_t size, size_t alignment) {
    size_t start = (arena_used + alignment - 1) / alignment * alignment;
    arena_used = start + size;
    return allocations_left-- > 0 && arena_used <= sizeof arena ? arena + start : NULL;
}

static void release_to_arena(void *block, size_t size) {
    memset(block, 0xdd, size);
}

TEST("running out of memory at any point is refused and leaks nothing") {
    CHECK_EQUAL(cairn_set_allocator(allocate_from_arena, release_to_arena), CAIRN_OK);
    cairn_hull *hull = NULL;
    for (int allowed = 0; !hull && allowed < 10; allowed++) {
        arena_used = 0;
        allocations_left = allowed;
        hull = cairn_make_cube_hull(1.0f);
        if (!hull) {
            CHECK_EQUAL(cairn_last_error().code, CAIRN_ERROR_OUT_OF_MEMORY);
            CHECK_EQUAL(cairn_get_byte_count(), 0);
        }
    }
    check_counts(hull, 8, 6);
    CHECK_EQUAL(cairn_set_allocator(NULL, NULL), CAIRN_OK);
}
