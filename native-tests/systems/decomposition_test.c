// Decomposition, against shapes whose insides and distances are known exactly.
#include "geometry/hull.h"
#include "math/trig.h"
#include "support/allocator.h"
#include "support/concave.h"

enum { MOST_BOXES = 4, TRIALS = 24 };

static soup mesh;
static test_random dice = {8};

static const float CUP[][2] = {{0, 0}, {0.4f, 0}, {0.5f, 1}, {0.45f, 1}, {0.36f, 0.08f}, {0, 0.08f}};

static soup *fresh_mesh(void) {
    mesh.count = 0;
    return &mesh;
}

static cairn_decomposition *decompose_mesh(void) {
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    return cairn_decompose(&def);
}

static void flip_triangle(int first) {
    vec3 corner = mesh.corners[first];
    mesh.corners[first] = mesh.corners[first + 1];
    mesh.corners[first + 1] = corner;
}

static void check_is_the_cube(cairn_decomposition *result) {
    if (CHECK_EQUAL(cairn_decomposition_get_hull_count(result), 1)) {
        CHECK_NEAR(cairn_hull_get_volume(cairn_decomposition_get_hull(result, 0)), 1, 1e-3);
        CHECK_NEAR(cairn_decomposition_get_mass_data(result, 1000).inertia.x.x, CUBE_INERTIA, 0.3);
    }
    cairn_destroy_decomposition(result);
}

TEST("a cube is one hull, also inside out, with no bottom, or with cracks between its triangles") {
    add_box_to_soup(fresh_mesh(), cairn_make_box(0.5f, 0.5f, 0.5f), NO_FACES);
    check_is_the_cube(decompose_mesh());
    for (int i = 0; i < mesh.count; i++) {
        mesh.corners[i] = vec3_add(mesh.corners[i], random_xyz(&dice, 1e-4f));
    }
    check_is_the_cube(decompose_mesh());
    for (int i = 0; i < mesh.count; i += 3) {
        flip_triangle(i);
    }
    check_is_the_cube(decompose_mesh());
    add_box_to_soup(fresh_mesh(), cairn_make_box(0.5f, 0.5f, 0.5f), BOTTOM_FACE);
    check_is_the_cube(decompose_mesh());
}

TEST("two blocks that overlap in an L are two hulls, and weigh as three cubes") {
    add_ell_to_soup(fresh_mesh());
    cairn_decomposition *result = decompose_mesh();
    CHECK_EQUAL(cairn_decomposition_get_hull_count(result), 2);
    CHECK_AT_MOST(cairn_decomposition_get_error(result), 1e-4);
    CHECK_NEAR(cairn_decomposition_get_tolerance(result), 0.02, 1e-6);
    cairn_mass_data data = cairn_decomposition_get_mass_data(result, 1);
    CHECK_NEAR(data.mass, 3, 1e-4);
    CHECK_XYZ(data.center, 5.0 / 6, 5.0 / 6, 0.5, 1e-4);
    CHECK_NEAR(data.inertia.z.z, 3.0 / 6 + 4.0 / 3, 1e-3);
    CHECK_NEAR(data.inertia.x.y, 1.0 / 3, 1e-3);
    cairn_destroy_decomposition(result);
}

TEST("a block that is turned through itself weighs as both its lobes, and its centre of mass is within it") {
    add_block_to_soup(fresh_mesh(), xyz(-1, 0, -1), xyz(1, 1, 1));
    for (int i = 0; i < mesh.count; i++) {
        mesh.corners[i].x *= mesh.corners[i].y > 0.5f ? -0.8f : 1;
    }
    const double lobes = 4 * (1 + 0.8 * 0.8) / (2 * 1.8), wrapped = 4 * 0.9; // m^3
    cairn_decomposition *result = decompose_mesh();
    cairn_mass_data data = cairn_decomposition_get_mass_data(result, 1);
    CHECK_BETWEEN(data.mass, 0.99 * lobes, wrapped);
    CHECK_BETWEEN(data.center.y, 0, 1);
    CHECK(data.inertia.x.x > 0 && data.inertia.y.y > 0 && data.inertia.z.z > 0);
    cairn_destroy_decomposition(result);
}

TEST("with one hull for the L, the error is the depth of its notch") {
    add_ell_to_soup(fresh_mesh());
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_hull_count = 1;
    cairn_decomposition *result = cairn_decompose(&def);
    CHECK_EQUAL(cairn_decomposition_get_hull_count(result), 1);
    CHECK_BETWEEN(cairn_decomposition_get_error(result), 0.5 - 0.02 / 8, 0.5001);
    CHECK_NEAR(cairn_decomposition_get_mass_data(result, 1).mass, 3, 1e-4);
    cairn_destroy_decomposition(result);
}

static float distance_to_boxes(const cairn_box *boxes, int count, vec3 point) {
    float least = FLT_MAX;
    for (const cairn_box *box = boxes; box < boxes + count; box++) {
        vec3 local = vec3_abs(frame_unapply((frame){box->center, box->rotation}, point));
        least = min_f(least, vec3_length(vec3_max(vec3_sub(local, box->half_extents), VEC3_ZERO)));
    }
    return least;
}

/// Samples the boxes for what the hulls miss, and the hulls for what they add.
static void check_against_boxes(const cairn_decomposition *result, const cairn_box *boxes, int count, float slop) {
    float missed = uncovered_by(result, &mesh, &dice);
    float added = 0;
    for (int i = 0; i < 1500; i++) {
        const cairn_box *box = &boxes[i % count];
        vec3 inside =
            frame_apply((frame){box->center, box->rotation}, vec3_mul(random_xyz(&dice, 1), box->half_extents));
        missed = max_f(missed, height_over_hulls(result, inside));

        const polytope *hull =
            &cairn_decomposition_get_hull(result, i % cairn_decomposition_get_hull_count(result))->shape;
        vec3 point = polytope_vertex(hull, random_below(&dice, hull->vertex_count));
        for (int k = 0; k < 2; k++) {
            vec3 vertex = polytope_vertex(hull, random_below(&dice, hull->vertex_count));
            point = vec3_lerp(point, vertex, random_between(&dice, 0, 1));
            added = max_f(added, distance_to_boxes(boxes, count, point));
        }
    }
    float tolerance = cairn_decomposition_get_tolerance(result);
    CHECK_AT_MOST(missed, slop);
    CHECK_AT_MOST(added, max_f(cairn_decomposition_get_error(result), tolerance / 2) + tolerance / 8 + slop);
}

TEST("heaps of boxes, wound at random and of any size and place, are covered and within the reported error") {
    const float scales[] = {1, 0.01f, 1000, 1, 30, 1};
    for (int trial = 0; trial < TRIALS && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        float scale = scales[trial % LENGTH_OF(scales)];
        vec3 offset = random_xyz(&dice, trial % 4 == 3 ? 500 * scale : 0);
        cairn_box boxes[MOST_BOXES];
        int count = 2 + trial % (MOST_BOXES - 1);
        fresh_mesh();
        for (int i = 0; i < count; i++) {
            boxes[i].half_extents = vec3_add(vec3_abs(random_xyz(&dice, 0.8f * scale)), vec3_splat(0.05f * scale));
            boxes[i].center = vec3_add(offset, random_xyz(&dice, 0.7f * scale));
            boxes[i].rotation = trial % 5 == 0 ? QUAT_IDENTITY : random_turn(&dice);
            add_box_to_soup(&mesh, boxes[i], NO_FACES);
        }
        for (int i = 0; i < mesh.count; i += 3) {
            if (random_below(&dice, 2)) {
                flip_triangle(i);
            }
        }
        cairn_decomposition_def def = decomposition_def_of(&mesh);
        def.max_hull_count = trial % 2 ? 32 : 1 + trial % 3;
        def.tolerance = 0.04f * scale;
        cairn_decomposition *result = cairn_decompose(&def);
        if (CHECK(result != NULL)) {
            int hull_count = cairn_decomposition_get_hull_count(result);
            CHECK_AT_MOST(hull_count, def.max_hull_count);
            CHECK(hull_count == def.max_hull_count ||
                  cairn_decomposition_get_error(result) <= cairn_decomposition_get_tolerance(result));
            check_against_boxes(result, boxes, count, 1e-3f * scale);
        }
        cairn_destroy_decomposition(result);
    }
}

TEST("loose triangles, slivers among them, are covered") {
    for (int trial = 0; trial < TRIALS / 3 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        mesh.count = 3 * (1 + 2 * (trial % 8));
        for (int i = 0; i < mesh.count; i++) {
            vec3 point = random_xyz(&dice, i % 6 == 5 ? 1e-3f : 1);
            mesh.corners[i] = i % 6 == 5 ? vec3_add(mesh.corners[i - 1], point) : point;
        }
        cairn_decomposition_def def = decomposition_def_of(&mesh);
        def.max_hull_count = 8;
        def.tolerance = 0.05f;
        cairn_decomposition *result = cairn_decompose(&def);
        CHECK(result && uncovered_by(result, &mesh, &dice) < 5e-4f);
        cairn_destroy_decomposition(result);
    }
}

TEST("a flat floor is thickened downward, so that its top stays") {
    add_quad_to_soup(fresh_mesh(), xyz(0, 3, 0), xyz(0, 3, 2), xyz(2, 3, 2), xyz(2, 3, 0));
    cairn_decomposition *result = decompose_mesh();
    CHECK_EQUAL(cairn_decomposition_get_hull_count(result), 1);
    CHECK_NEAR(height_over_hulls(result, xyz(1, 4, 1)), 1, 1e-6);
    CHECK_BETWEEN(height_over_hulls(result, xyz(1, 2, 1)), 0.98, 0.999);
    cairn_destroy_decomposition(result);
}

TEST("a closed pane, an angle iron and a rod keep their thickness and their mass") {
    const vec3 sizes[] = {{2, 0.003f, 1}, {2, 0.002f, 0.5f}, {2, 0.003f, 0.003f}};
    for (int i = 0; i < LENGTH_OF(sizes); i++) {
        test_context("case %d", i);
        vec3 size = sizes[i];
        double volume = size.x * size.y * size.z;
        add_block_to_soup(fresh_mesh(), VEC3_ZERO, size);
        if (i == 1) {
            add_block_to_soup(&mesh, xyz(0, -0.5f, 0.001f), xyz(2, 0.001f, 0.003f));
            volume *= 2;
        }
        cairn_decomposition *result = decompose_mesh();
        CHECK_NEAR(height_over_hulls(result, xyz(1, size.y + 0.01f, size.z / 2)), 0.01, 1e-4);
        CHECK_NEAR(height_over_hulls(result, xyz(1, -0.01f, size.z / 2)), 0.01, 1e-4);
        CHECK_NEAR(cairn_decomposition_get_mass_data(result, 1).mass / volume, 1, 0.01);
        cairn_destroy_decomposition(result);
    }
}

TEST("a bowl with a thin wall weighs what the wall does, though its hulls bridge the curve") {
    enum { RINGS = 7, SIDES = 24 };
    float profile[2 * RINGS][2];
    for (int i = 0; i < LENGTH_OF(profile); i++) {
        float angle = CAIRN_PI / 2 * (float)(i < RINGS ? i : 2 * RINGS - 1 - i) / (RINGS - 1);
        float radius = i < RINGS ? 1 : 0.99f;
        profile[i][0] = radius * cn_sin(angle);
        profile[i][1] = -radius * cn_cos(angle);
    }
    add_lathe_to_soup(fresh_mesh(), (const float(*)[2])profile, LENGTH_OF(profile), SIDES);
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_hull_count = 4;
    def.tolerance = 0.1f;
    cairn_decomposition *result = cairn_decompose(&def);
    cairn_mass_data data = cairn_decomposition_get_mass_data(result, 1);
    // Those of a hemispherical shell, less about 3% for the facets.
    CHECK_BETWEEN(data.mass / (2 * CAIRN_PI * 0.01), 0.95, 1);
    CHECK_XYZ(data.center, 0, -0.5, 0, 0.015);
    CHECK_BETWEEN(data.inertia.y.y / data.mass / (2.0 / 3), 0.95, 1);
    cairn_destroy_decomposition(result);
}

TEST("a box with no lid stays hollow, and one with no bottom does if it is double-sided") {
    for (int is_upturned = 0; is_upturned < 2; is_upturned++) {
        add_box_to_soup(fresh_mesh(), cairn_make_box(1, 1, 1), is_upturned ? BOTTOM_FACE : TOP_FACE);
        cairn_decomposition_def def = decomposition_def_of(&mesh);
        def.double_sided = is_upturned;
        cairn_decomposition *result = cairn_decompose(&def);
        CHECK_BETWEEN(cairn_decomposition_get_hull_count(result), 5, 8);
        CHECK_AT_LEAST(height_over_hulls(result, VEC3_ZERO), 0.97);
        CHECK_AT_MOST(uncovered_by(result, &mesh, &dice), 1e-4);
        cairn_destroy_decomposition(result);
    }
}

TEST("a limit on vertices makes a round hull larger, never smaller") {
    float profile[11][2];
    for (int i = 0; i < LENGTH_OF(profile); i++) {
        profile[i][0] = cn_sin(CAIRN_PI * (float)i / 10);
        profile[i][1] = -cn_cos(CAIRN_PI * (float)i / 10);
    }
    add_lathe_to_soup(fresh_mesh(), (const float(*)[2])profile, LENGTH_OF(profile), 20);
    for (int limit = 16; limit <= CAIRN_MAX_HULL_VERTICES; limit *= 8) {
        cairn_decomposition_def def = decomposition_def_of(&mesh);
        def.max_vertex_count = limit;
        def.tolerance = 0.8f;
        cairn_decomposition *result = cairn_decompose(&def);
        CHECK_EQUAL(cairn_decomposition_get_hull_count(result), 1);
        CHECK_AT_MOST(cairn_hull_get_vertex_count(cairn_decomposition_get_hull(result, 0)), limit);
        CHECK_AT_MOST(uncovered_by(result, &mesh, &dice), 2e-4);
        cairn_destroy_decomposition(result);
    }
}

TEST("a ball dropped into a cup stays in it, whether or not the cup has a thickness") {
    for (int is_thick = 0; is_thick < 2; is_thick++) {
        add_lathe_to_soup(fresh_mesh(), CUP, is_thick ? LENGTH_OF(CUP) : 3, 16);
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_decomposition_def def = decomposition_def_of(&mesh);
        cairn_body_def body_def = cairn_default_body_def();
        cairn_shape_def shape_def = cairn_default_shape_def();
        cairn_body_id cup = cairn_create_concave_body(world, &body_def, &shape_def, &def);
        CHECK_EQUAL(cairn_body_get_type(cup), CAIRN_BODY_DYNAMIC);
        cairn_body_def thrown = dynamic_at(0, 1.3, 0);
        thrown.linear_velocity.x = 1;
        cairn_body_id ball = add_sphere(world, thrown, 0.08f);
        run(world, 3 * SECOND);
        cairn_vec3 place = cairn_body_get_local_point(cup, cairn_body_get_position(ball));
        CHECK_NEAR(place.y, is_thick ? 0.16 : 0.08, 0.015);
        CHECK_AT_MOST(length_of(xyz(place.x, 0, place.z)), 0.34);
        close_world(world);
    }
}

TEST("a body weighs what its mesh does, or the mass that it is given, and a refusal makes none") {
    add_ell_to_soup(fresh_mesh());
    cairn_decomposition *result = decompose_mesh();
    cairn_world_id world = create_world();
    cairn_body_def def = cairn_default_body_def();
    cairn_shape_def shape_def = cairn_default_shape_def();
    CHECK_NEAR(cairn_body_get_mass(cairn_create_decomposed_body(world, &def, &shape_def, result)), 3000, 0.1);
    def.mass = 6;
    cairn_mass_data data = cairn_body_get_mass_data(cairn_create_decomposed_body(world, &def, &shape_def, result));
    CHECK_NEAR(data.mass, 6, 0);
    CHECK_NEAR(data.inertia.z.z, 2 * (3.0 / 6 + 4.0 / 3), 1e-3);

    uint64_t hash = cairn_world_hash(world);
    shape_def.density = -1;
    CHECK_REFUSED(cairn_create_decomposed_body(world, &def, &shape_def, result), CAIRN_ERROR_INVALID_ARGUMENT,
                  "density");
    CHECK_REFUSED(cairn_create_decomposed_body(world, &def, &shape_def, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "null");
    CHECK_EQUAL(cairn_world_hash(world), hash);
    CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), 2);
    cairn_destroy_decomposition(result);
    close_world(world);
}

typedef struct watcher {
    int calls, patience;
    float fraction;
} watcher;

static bool watch_progress(float fraction, void *context) {
    watcher *w = context;
    CHECK_BETWEEN(fraction, w->fraction, 1);
    w->fraction = fraction;
    return ++w->calls != w->patience;
}

TEST("progress rises to 1, and cancelling at any report ends the call there and leaks nothing") {
    watch_allocations();
    add_ell_to_soup(fresh_mesh());
    add_block_to_soup(&mesh, xyz(0, 0, 0), xyz(1, 1, 2));
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_hull_count = 2;
    def.tolerance = 0.2f;
    def.progress = watch_progress;
    watcher whole = {0};
    def.progress_context = &whole;
    cairn_destroy_decomposition(cairn_decompose(&def));
    CHECK(whole.fraction == 1 && whole.calls > 5);
    for (int patience = 1; patience <= whole.calls; patience++) {
        watcher impatient = {.patience = patience};
        def.progress_context = &impatient;
        CHECK_REFUSED(CHECK(!cairn_decompose(&def)), CAIRN_ERROR_CANCELLED, "cairn_decompose: it was cancelled");
        CHECK_EQUAL(impatient.calls, patience);
    }
    stop_watching_allocations();
}

TEST("a failure of any allocation is reported, makes no body and leaks nothing") {
    const allocator_watch *watch = watch_allocations();
    add_ell_to_soup(fresh_mesh());
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_hull_count = 1;
    def.tolerance = 0.3f;
    cairn_body_def body_def = cairn_default_body_def();
    cairn_shape_def shape_def = cairn_default_shape_def();
    for (uint64_t count = 0, has_failed = true; has_failed && !test_has_failed(); count++) {
        test_context("allocation %d", (int)count);
        cairn_world_id world = create_world();
        uint64_t failures = watch->failure_count;
        fail_allocations_after(count, 1);
        cairn_create_concave_body(world, &body_def, &shape_def, &def);
        stop_failing_allocations();
        has_failed = watch->failure_count > failures;
        CHECK_EQUAL(cairn_last_error().code, has_failed ? CAIRN_ERROR_OUT_OF_MEMORY : CAIRN_OK);
        CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), !has_failed);
        cairn_clear_error();
        close_world(world);
    }
    stop_watching_allocations();
}

TEST("bad definitions are refused, by name") {
    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    add_ell_to_soup(fresh_mesh());
    CHECK_REFUSED(cairn_decompose(NULL), invalid, "null");
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_vertex_count = 4;
    CHECK_REFUSED(cairn_decompose(&def), invalid, "max_vertex_count");
    def.max_hull_count = 0;
    CHECK_REFUSED(cairn_decompose(&def), invalid, "max_hull_count");
    def.tolerance = NAN;
    CHECK_REFUSED(cairn_decompose(&def), invalid, "tolerance");
    def.indices = (const uint32_t[]){0, 1, 72};
    def.index_count = 3;
    CHECK_REFUSED(cairn_decompose(&def), invalid, "indices[2]");
    mesh.corners[4].y = INFINITY;
    CHECK_REFUSED(decompose_mesh(), invalid, "vertices[4]");
    add_quad_to_soup(fresh_mesh(), xyz(0, 0, 0), xyz(1, 0, 0), xyz(2, 0, 0), xyz(3, 0, 0));
    CHECK_REFUSED(decompose_mesh(), invalid, "degenerate");
    add_block_to_soup(fresh_mesh(), xyz(9e5f, 0, 0), xyz(9e5f + 1, 1, 1));
    CHECK_REFUSED(decompose_mesh(), invalid, "long where it is");
}
