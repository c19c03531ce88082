// Bodies on meshes, height fields and compounds: they slide without tripping, stop at walls, rest, and never pass
// through.
#include "geometry/convex.h"
#include "support/composite_cases.h"
#include "support/real_level.h"
#include "support/saves.h"

#include <stdio.h>
#include <stdlib.h>

enum { KIND_COUNT = SOLID_TYPE_COUNT + 1 };

static cairn_body_id add_shape(cairn_world_id world, cairn_body_def def, cairn_geometry geometry, float friction) {
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    shape_def.base_material.friction = friction;
    CHECK(cairn_shape_is_valid(cairn_create_shape(body, &shape_def, geometry)));
    release_geometry(&geometry);
    return body;
}

static void add_level(cairn_world_id world, cairn_geometry geometry) {
    add_shape(world, static_at(0, 0, 0), geometry, 0.6f);
}

/// Every solid kind of shape, the last being a compound.
static cairn_geometry random_solid(test_random *random, int kind, float size) {
    if (kind < SOLID_TYPE_COUNT) {
        return random_shape(random, (cairn_shape_type)kind, size);
    }
    cairn_compound_child children[3];
    for (int i = 0; i < LENGTH_OF(children); i++) {
        cairn_shape_type type = (cairn_shape_type)random_below(random, SOLID_TYPE_COUNT);
        children[i] = cairn_make_compound_child(random_shape(random, type, 0.6f * size));
        children[i].frame.p = random_xyz(random, 0.3f * size);
        children[i].frame.q = random_turn(random);
    }
    return compound_geometry(children, LENGTH_OF(children));
}

static cairn_geometry field_geometry(const float *heights, int count_x, int count_z, const uint8_t *materials) {
    cairn_height_field_def def = cairn_default_height_field_def();
    def.heights = heights;
    def.height_count = count_x * count_z;
    def.count_x = count_x;
    def.count_z = count_z;
    def.material_indices = materials;
    def.material_index_count = materials ? (count_x - 1) * (count_z - 1) : 0;
    return (cairn_geometry){.type = CAIRN_SHAPE_HEIGHT_FIELD,
                            .height_field = {FRAME_IDENTITY, {1, 1, 1}, cairn_create_height_field(&def)}};
}

/// The greatest vertical speed that a body has in some steps.
static double run_watching_bumps(cairn_world_id world, cairn_body_id body, int step_count) {
    double greatest = 0;
    for (int step = 0; step < step_count; step++) {
        run(world, 1);
        greatest = fmax(greatest, fabs((double)cairn_body_get_linear_velocity(body).y));
    }
    return greatest;
}

TEST("frictionless shapes at 10 m/s cross a flat mesh of 1 m cells with under 0.01 m/s of vertical speed") {
    static const float headings[] = {0, 30 * DEGREES, 45 * DEGREES};
    for (int trial = 0; trial < SOLID_TYPE_COUNT * LENGTH_OF(headings); trial++) {
        test_context("type %d, heading %d", trial % SOLID_TYPE_COUNT, trial / SOLID_TYPE_COUNT);
        cairn_world_id world = create_world();
        add_level(world, mesh_geometry(cairn_create_grid_mesh(40, 40, 1, 1)));
        cairn_body_id body = add_shape(world, dynamic_at(-15, 0.5, -15), unit_shape(trial % SOLID_TYPE_COUNT), 0);
        run(world, 20);
        float heading = headings[trial / SOLID_TYPE_COUNT];
        CHECK_OK(cairn_body_set_linear_velocity(body, xyz(10 * cosf(heading), 0, 10 * sinf(heading))));
        CHECK_AT_MOST(run_watching_bumps(world, body, 3 * SECOND), 0.01);
        CHECK_NEAR(length_of(cairn_body_get_linear_velocity(body)), 10, 0.01);
        close_world(world);
    }
}

TEST("round shapes roll over a flat mesh without a bump") {
    const cairn_geometry rollers[] = {sphere_shape(0.5f), capsule_shape(xyz(0, -0.4f, 0), xyz(0, 0.4f, 0), 0.5f),
                                      round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 0.4f)};
    for (int i = 0; i < LENGTH_OF(rollers); i++) {
        test_context("type %d", rollers[i].type);
        cairn_world_id world = create_world();
        add_level(world, mesh_geometry(cairn_create_grid_mesh(40, 8, 0.7f, 1)));
        cairn_body_def def = dynamic_at(-11, 0.5, 0.1);
        def.rotation = cairn_quat_from_axis_angle(xyz(1, 0, 0), 90 * DEGREES);
        def.linear_velocity = xyz(2, 0, 0);
        def.angular_velocity = xyz(0, 0, -4);
        cairn_body_id body = add_shape(world, def, rollers[i], 0.6f);
        run(world, 20);
        CHECK_AT_MOST(run_watching_bumps(world, body, 9 * SECOND), 0.01);
        CHECK_NEAR(cairn_body_get_linear_velocity(body).x, 2, 0.02);
        close_world(world);
    }
}

TEST("a step in a mesh stops a sliding box, and a wall stops every shape") {
    for (int type = 0; type <= SOLID_TYPE_COUNT; type++) {
        test_context("type %d", type);
        bool is_step = type == SOLID_TYPE_COUNT;
        float height = is_step ? 0.15f : 3;
        soup *s = start_soup();
        add_soup_sheet(s, xyz(-6, 0, -3), xyz(0, 0, 1), xyz(1, 0, 0), 6, 6);
        add_soup_sheet(s, xyz(0, 0, -3), xyz(0, 0, 1), xyz(0, height, 0), 6, 1);
        add_soup_sheet(s, xyz(0, height, -3), xyz(0, 0, 1), xyz(1, 0, 0), 6, 3);
        cairn_world_id world = create_world();
        add_level(world, soup_geometry(s));
        cairn_body_def def = dynamic_at(-2, 0.5, 0.2);
        def.linear_velocity = xyz(is_step ? 1.5f : 5, 0, 0);
        cairn_body_id body = add_shape(world, def, unit_shape(is_step ? CAIRN_SHAPE_BOX : type), 0);
        run(world, 2 * SECOND);
        CHECK_AT_MOST(cairn_body_compute_aabb(body).upper.x, 0.01);
        CHECK_BETWEEN(height_of(body), 0, 0.51);
        close_world(world);
    }
}

TEST("a thin slab, tilted 30 degrees and dropped on a floor of two triangles, sleeps on top") {
    for (int turn = 0; turn < 8; turn++) {
        test_context("turn %d", turn);
        cairn_world_id world = create_world();
        add_level(world, mesh_geometry(cairn_create_grid_mesh(1, 1, 20, 1)));
        cairn_body_def def = dynamic_at(0, 1.5, 0);
        float heading = (float)turn * 15 * DEGREES;
        def.rotation = cairn_quat_from_axis_angle(xyz(sinf(heading), 0, cosf(heading)), 30 * DEGREES);
        cairn_body_id slab = add_box(world, def, 1, 0.015f, 1);
        CHECK_AT_MOST(run_until_asleep(world, 4 * SECOND), 4 * SECOND);
        CHECK_NEAR(height_of(slab), 0.015, 0.002);
        close_world(world);
    }
}

TEST("spheres rest on the outermost cells of a 9 x 5 height field, and fall through its holes") {
    enum { COUNT_X = 9, COUNT_Z = 5, CELL_COUNT = (COUNT_X - 1) * (COUNT_Z - 1), HOLE = 11 };
    float heights[COUNT_X * COUNT_Z];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = 2;
    }
    uint8_t materials[CELL_COUNT] = {[HOLE] = CAIRN_HOLE_MATERIAL};
    cairn_world_id world = create_world();
    add_level(world, field_geometry(heights, COUNT_X, COUNT_Z, materials));
    cairn_body_id spheres[CELL_COUNT];
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        int row = cell / (COUNT_X - 1);
        spheres[cell] = add_sphere(world, dynamic_at(cell % (COUNT_X - 1) + 0.5, 3, row + 0.5), 0.3f);
    }
    run(world, 2 * SECOND);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        test_context("cell %d", cell);
        CHECK_EQUAL(cairn_body_is_awake(spheres[cell]), cell == HOLE);
        CHECK(cell == HOLE ? height_of(spheres[cell]) < -10 : fabs(height_of(spheres[cell]) - 2.3) < 0.002);
    }
    close_world(world);
}

TEST("the rim of a hole carries a box and a sphere that are too wide for it") {
    static const float heights[6 * 4];
    uint8_t materials[5 * 3] = {[6] = CAIRN_HOLE_MATERIAL, [8] = CAIRN_HOLE_MATERIAL};
    cairn_world_id world = create_world();
    add_level(world, field_geometry(heights, 6, 4, materials));
    cairn_body_id box = add_box(world, dynamic_at(1.5, 1, 1.5), 0.7f, 0.2f, 0.3f);
    cairn_body_id sphere = add_sphere(world, dynamic_at(3.5, 1, 1.5), 0.625f);
    CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
    CHECK_NEAR(height_of(box), 0.2, 0.002);
    CHECK_NEAR(height_of(sphere), sqrt(0.625 * 0.625 - 0.5 * 0.5), 0.003);
    close_world(world);
}

TEST("a closed mesh keeps its outside however it is mirrored") {
    for (int signs = 0; signs < 8; signs++) {
        cairn_world_id world = create_world();
        cairn_geometry block = mesh_geometry(cairn_create_box_mesh(xyz(0, 0.25f, 0), xyz(4, 1, 4)));
        block.mesh.scale = xyz(signs & 1 ? -2 : 2, signs & 2 ? -1 : 1, signs & 4 ? -1 : 1);
        add_level(world, block);
        double top = signs & 2 ? 0.75 : 1.25;
        cairn_body_id bodies[SOLID_TYPE_COUNT];
        for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
            bodies[type] = add_shape(world, dynamic_at(2 * type - 5, top + 1, 0), unit_shape(type), 0.6f);
        }
        CHECK_AT_MOST(run_until_asleep(world, 2 * SECOND), 2 * SECOND);
        for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
            test_context("signs %d, type %d", signs, type);
            CHECK_NEAR(height_of(bodies[type]), top + 0.5, 0.002);
        }
        close_world(world);
    }
}

static cairn_geometry wavy_mesh(void) {
    return mesh_geometry(cairn_create_wave_mesh(40, 40, 0.4f, 0.15f, 0.3f, 0.25f));
}

/// Uneven ground about the origin, 16 m across.
static cairn_geometry uneven_ground(test_random *random, cairn_shape_type type) {
    enum { SIDE = 17 };
    if (type == CAIRN_SHAPE_MESH) {
        return wavy_mesh();
    }
    if (type == CAIRN_SHAPE_HEIGHT_FIELD) {
        float heights[SIDE * SIDE];
        for (int i = 0; i < LENGTH_OF(heights); i++) {
            heights[i] = random_between(random, -0.12f, 0.12f);
        }
        cairn_geometry field = field_geometry(heights, SIDE, SIDE, NULL);
        field.height_field.frame.p = xyz(-8, 0, -8);
        return field;
    }
    cairn_compound_child children[26];
    children[0] = cairn_make_compound_child(wavy_mesh());
    for (int i = 1; i < LENGTH_OF(children); i++) {
        int row = (i - 1) / 5;
        children[i] = cairn_make_compound_child(random_shape(random, (cairn_shape_type)(i % SOLID_TYPE_COUNT), 0.6f));
        children[i].frame.p = xyz((float)(i % 5) - 2, -0.1f, (float)row - 2);
    }
    return compound_geometry(children, LENGTH_OF(children));
}

/// With a little rolling resistance, as nothing else would stop a round body from rolling to and fro in a hollow.
static cairn_body_id drop_at_random(cairn_world_id world, test_random *random, int kind) {
    vec3 offset = random_xyz(random, 2);
    cairn_body_def def = dynamic_at(offset.x, 1.5, offset.z);
    def.rotation = random_turn(random);
    def.enable_sleep = false;
    cairn_body_id body = add_shape(world, def, random_solid(random, kind, 0.8f), 0.6f);
    cairn_surface_material material = cairn_default_surface_material();
    material.rolling_resistance = 0.03f;
    CHECK_OK(cairn_shape_set_surface_material(shape_of(body), material));
    return body;
}

/// Steps until a body has kept within 1 mm for two seconds, and returns whether it did.
static bool comes_to_rest(cairn_world_id world, cairn_body_id body) {
    static const vec3 marks[] = {{0.4f, 0, 0}, {0, 0.4f, 0}, {0, 0, 0.4f}};
    cairn_transform rest = cairn_body_get_transform(body);
    int still_steps = 0;
    for (int step = 0; step < 60 * SECOND && still_steps < 2 * SECOND; step++) {
        run(world, 1);
        double drift = 0;
        for (int i = 0; i < LENGTH_OF(marks); i++) {
            cairn_position now = cairn_body_get_world_point(body, marks[i]);
            drift = fmax(drift, distance_between(now, transform_apply(&rest, marks[i])));
        }
        still_steps = drift > 0.001 ? 0 : still_steps + 1;
        rest = drift > 0.001 ? cairn_body_get_transform(body) : rest;
    }
    return still_steps == 2 * SECOND;
}

TEST("every solid kind, dropped at random on a mesh, a height field or a compound, rests without jitter") {
    for (int trial = 0; trial < 3 * KIND_COUNT * 6 * ROUNDS; trial++) {
        test_random random = {(uint64_t)trial};
        int kind = trial % KIND_COUNT;
        cairn_shape_type ground_type = (cairn_shape_type)(CAIRN_SHAPE_MESH + trial / KIND_COUNT % 3);
        test_context("trial %d: kind %d on type %d", trial, kind, ground_type);
        cairn_world_id world = create_world();
        cairn_geometry ground = uneven_ground(&random, ground_type);
        add_level(world, ground);
        cairn_body_id body = drop_at_random(world, &random, kind);
        CHECK(comes_to_rest(world, body));

        frame pose = {position_sub(cairn_body_get_position(body), at(0, 0, 0)), cairn_body_get_rotation(body)};
        cairn_geometry solid = cairn_shape_get_geometry(shape_of(body));
        CHECK_BETWEEN(list_manifolds(&ground, &solid, pose)->deepest, -LINEAR_SLOP, 0.002);
        close_world(world);
    }
}

TEST("a sphere, a capsule or a cylinder that rolls to and fro in a shallow valley gains no energy") {
    static const float slopes[] = {0.01f, 0.035f, 0.08f, 0.2f};
    for (int trial = 0; trial < 3 * LENGTH_OF(slopes); trial++) {
        float slope = slopes[trial / 3];
        int type = trial % 3 == 2 ? CAIRN_SHAPE_CYLINDER : trial % 3;
        test_context("type %d, slope %g", type, slope);
        soup *s = start_soup();
        add_soup_sheet(s, xyz(-4, 4 * slope, -4), xyz(0, 0, 8), xyz(4, -4 * slope, 0), 1, 1);
        add_soup_sheet(s, xyz(0, 0, -4), xyz(0, 0, 8), xyz(4, 4 * slope, 0), 1, 1);
        cairn_world_id world = create_world();
        add_level(world, soup_geometry(s));
        cairn_body_def def = dynamic_at(0.2, 0.2 * slope + 0.5 * hypot(1, slope), 0);
        def.enable_sleep = false;
        def.rotation = cairn_quat_from_axis_angle(xyz(1, 0, 0), type == CAIRN_SHAPE_CYLINDER ? 90 * DEGREES : 0);
        cairn_body_id body = add_shape(world, def, unit_shape(type), 0.6f);
        run(world, 60 * SECOND);
        double amplitude = 0;
        for (int step = 0; step < 10 * SECOND; step++) {
            run(world, 1);
            amplitude = fmax(amplitude, fabs(cairn_body_get_position(body).x));
        }
        CHECK_AT_MOST(amplitude, 0.2);
        close_world(world);
    }
}

enum { LEVEL_BODY_COUNT = 1000 };

/// Adds bodies in layers over the middle of a level.
static void rain_on(cairn_world_id world, const level *l, cairn_body_id *bodies) {
    enum { SIDE = 20 };
    bounds box = EMPTY_BOUNDS;
    for (int i = 0; i < l->vertex_count; i++) {
        box = bounds_union(box, (bounds){l->vertices[i], l->vertices[i]});
    }
    test_random random = {5};
    vec3 size = vec3_sub(box.upper, box.lower);
    for (int i = 0; i < LEVEL_BODY_COUNT; i++) {
        int row = i / SIDE % SIDE;
        int layer = i / (SIDE * SIDE);
        vec3 jitter = random_xyz(&random, 0.5f);
        cairn_body_def def =
            dynamic_at(box.lower.x + size.x * (0.1 + 0.04 * (i % SIDE)) + jitter.x, box.upper.y + 2.0 + 2.0 * layer,
                       box.lower.z + size.z * (0.1 + 0.04 * row) + jitter.z);
        def.rotation = random_turn(&random);
        bodies[i] = add_shape(world, def, random_solid(&random, i % KIND_COUNT, 0.8f), 0.6f);
    }
}

/// Counts the times that a body's centre goes in through the front of a triangle. A compound's centre may be outside
/// its children, so it is followed by that of its first.
static int count_crossings(const level *l) {
    cairn_world_id world = create_world();
    cairn_body_id ground = add_shape(world, static_at(0, 0, 0), mesh_geometry(create_level_mesh(l)), 0.6f);
    static cairn_body_id bodies[LEVEL_BODY_COUNT];
    static cairn_position before[LEVEL_BODY_COUNT];
    rain_on(world, l, bodies);

    int crossing_count = 0;
    for (int step = 0; step < 6 * SECOND; step++) {
        for (int i = 0; i < LEVEL_BODY_COUNT; i++) {
            cairn_geometry solid = cairn_shape_get_geometry(shape_of(bodies[i]));
            part first = cn_get_part(&solid, solid.type == CAIRN_SHAPE_COMPOUND ? (part_id){0, -1, 0} : WHOLE_SHAPE);
            vec3 center = frame_apply(first.placement, cn_convex_centroid(&first.geometry));
            cairn_position now = cairn_body_get_world_point(bodies[i], center);
            if (step > 0 && cairn_body_cast_ray(ground, cairn_body_get_transform(ground), before[i],
                                                position_sub(now, before[i]), cairn_default_query_filter())
                                .hit) {
                test_note("body %d of type %d crossed in step %d", i, solid.type, step);
                crossing_count++;
            }
            before[i] = now;
        }
        run(world, 1);
    }
    CHECK_AT_LEAST(cairn_world_get_counters(world).contact_count, LEVEL_BODY_COUNT / 2.0);
    close_world(world);
    return crossing_count;
}

TEST("of 1,000 mixed bodies dropped on each real level, none passes through a surface") {
    static const char *const paths[] = {TEST_DATA_DIR "levels/nav_test.obj", TEST_DATA_DIR "levels/undulating.obj"};
    static level l;
    for (int i = 0; i < LENGTH_OF(paths); i++) {
        if (!read_level(paths[i], &l)) {
            SKIP("the levels are not beside the repository");
        }
        test_context("%s", paths[i]);
        CHECK_EQUAL(count_crossings(&l), 0);
    }
}

static void check_triangle_beneath(const soup *s, cairn_body_id ball) {
    cairn_contact_data contact;
    if (!CHECK_EQUAL(cairn_body_get_contact_data(ball, &contact, 1), 1)) {
        return;
    }
    const vec3 *corners = &s->vertices[3 * (size_t)contact.triangle_index];
    cairn_geometry triangle = {.type = CAIRN_SHAPE_TRIANGLE, .triangle = {{corners[0], corners[1], corners[2]}}};
    reference_shape named = place_reference(&triangle, FRAME_IDENTITY);
    cairn_position center = cairn_body_get_position(ball);
    // The contact is from before the step, and may be kept for as far again.
    CHECK_AT_MOST(reference_point_distance(&named, (dvec3){center.x, 0, center.z}), 0.07);
}

TEST("a rolling ball's contact names the triangle beneath it, and so does a save's") {
    soup *s = start_soup();
    add_soup_sheet(s, xyz(-1, 0, -1), xyz(0, 0, 0.25f), xyz(0.25f, 0, 0), 24, 24);
    cairn_world_id world = create_world();
    add_level(world, soup_geometry(s));
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.5, 0), 0.5f);
    CHECK_OK(cairn_body_set_linear_velocity(ball, xyz(1.5f, 0, 1)));
    for (int step = 0; step < 2 * SECOND && !test_has_failed(); step++) {
        run(world, 1);
        check_triangle_beneath(s, ball);
    }
    cairn_save *save = description_of(world);
    cairn_world_id loaded = load_new(save);
    check_triangle_beneath(s, cairn_world_get_body(loaded, cairn_body_key(ball)));
    cairn_destroy_save(save);
    close_world(loaded);
    close_world(world);
}
