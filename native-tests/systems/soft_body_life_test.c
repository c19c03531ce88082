// Soft bodies as parts of a world: sleep, filters, rays, refusals, and the same bits however they are run.
#include "support/allocator.h"
#include "support/saves.h"
#include "support/soft_rig.h"

TEST("a sleeping cloth wakes when a body nears it, and when its support goes") {
    cairn_world_id world = create_world();
    cairn_body_id table = add_box(world, static_at(0, 0, 0), 2, 0.1f, 2);
    cairn_soft_body_id cloth = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 0.1, 0), 6, 1);
    CHECK_AT_MOST(run_until_still(world, cloth, SECOND), SECOND);
    CHECK_NEAR(vertex_at(cloth, 0).y, 0.11, 1e-3); // it began in the table, and came out with no speed

    add_sphere(world, dynamic_at(10, 0, 0), 0.1f);
    run(world, 1);
    CHECK(!cairn_soft_body_is_awake(cloth));
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.3, 0), 0.1f);
    run(world, 10);
    CHECK(cairn_soft_body_is_awake(cloth));
    cairn_destroy_body(ball);
    CHECK_AT_MOST(run_until_still(world, cloth, 3 * SECOND), 3 * SECOND);

    cairn_destroy_body(table);
    run(world, SECOND);
    CHECK_AT_MOST(vertex_at(cloth, 0).y, -1);
    close_world(world);
}

TEST("a body that sleeps on a cloth falls once the cloth can no longer hold it") {
    enum { CLOTH_FILTER, SHAPE_FILTER, THICKNESS, NO_SHAPE, CHANGE_COUNT };
    const cairn_filter apart = {.category_bits = 2, .mask_bits = 2};
    for (int change = 0; change < CHANGE_COUNT; change++) {
        test_context("change %d", change);
        cairn_world_id world = create_world();
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
        def.thickness = 0.4f;
        cairn_soft_body_id cloth = add_sheet(world, def, 6, 1);
        for (int i = 0; i < 6; i++) {
            pin_in_place(cloth, i);
            pin_in_place(cloth, 30 + i);
        }
        cairn_body_def light = dynamic_at(0, 0.5, 0);
        light.mass = 0.2f;
        cairn_body_id slab = add_box(world, light, 0.3f, 0.1f, 0.3f);
        CHECK_AT_MOST(run_until_still(world, cloth, 20 * SECOND), 20 * SECOND);
        CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
        double height = height_of(slab);

        if (change == SHAPE_FILTER) {
            CHECK_OK(cairn_shape_set_filter(shape_of(slab), apart));
        } else if (change == NO_SHAPE) {
            CHECK_OK(cairn_destroy_shape(shape_of(slab), false));
        } else {
            def.filter = change == CLOTH_FILTER ? apart : def.filter;
            def.thickness = change == THICKNESS ? 0.01f : def.thickness;
            CHECK_OK(cairn_soft_body_set_def(cloth, &def));
        }
        run(world, SECOND / 5);
        CHECK_NEAR(height - height_of(slab), 0.5 * GRAVITY * 0.2 * 0.2, 0.01);
        close_world(world);
    }
}

TEST("a filter lets cloth through a shape, and hides it from a ray") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0.2, 0);
    def.filter = (cairn_filter){.category_bits = 2, .mask_bits = 2};
    cairn_soft_body_id cloth = add_sheet(world, def, 4, 1);
    CHECK(!cairn_world_cast_ray_any(world, at(0, 1, 0), xyz(0, -0.9f, 0), (cairn_query_filter){2, 1}));
    CHECK(cairn_world_cast_ray_any(world, at(0, 1, 0), xyz(0, -0.9f, 0), (cairn_query_filter){2, 2}));
    run(world, SECOND);
    CHECK_AT_MOST(vertex_at(cloth, 0).y, -1);
    close_world(world);
}

TEST("rays hit cloth from both sides, a rope at its radius, and a closed body from outside") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_soft_body_id cloth = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 1, 0), 3, 2);
    add_rope(world, soft_at(CAIRN_SOFT_ROPE, -1, 2, 0), 3, xyz(2, 0, 0));
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOSED, 0, 4, 0);
    cairn_soft_mesh mesh = closed_mesh(2, 0.5f, false);
    cairn_create_soft_body(world, &def, &mesh);

    cairn_ray_result hits[5];
    CHECK_EQUAL(cairn_world_cast_ray_all(world, at(0, 10, 0), xyz(0, -20, 0), cairn_default_query_filter(), hits, 5),
                4);
    const double heights[] = {4.5, 2.01, 1, 0};
    for (int i = 0; i < 4; i++) {
        CHECK_XYZ(hits[i].point, 0, heights[i], 0, 1e-4);
        CHECK_XYZ(hits[i].normal, 0, 1, 0, 1e-3);
        CHECK_EQUAL(cairn_soft_body_is_valid(hits[i].soft_body_id), !cairn_body_is_valid(hits[i].body_id));
    }
    cairn_ray_result from_below = cast_ray(world, at(0.9, 0.5, 0.2), xyz(0, 1, 0));
    CHECK_EQUAL(cairn_soft_body_key(from_below.soft_body_id), cairn_soft_body_key(cloth));
    CHECK_EQUAL(from_below.vertex_index, 5);
    CHECK_XYZ(from_below.normal, 0, -1, 0, 1e-6);
    CHECK(!cast_ray(world, at(0, 4, 0), xyz(0, 1, 0)).hit);
    close_world(world);
}

TEST("a fan of triangles about one vertex is taken up to its limit, and refused past it") {
    enum { MOST = CAIRN_MAX_SOFT_FAN };
    static cairn_vec3 vertices[MOST + 3];
    static uint32_t indices[3 * (MOST + 1)];
    for (uint32_t i = 0; i <= MOST + 1; i++) {
        vertices[i + 1] = xyz(0.01f * (float)i, 0, 5);
    }
    for (uint32_t i = 0; i <= MOST; i++) {
        indices[3 * i + 1] = i + 1;
        indices[3 * i + 2] = i + 2;
    }
    cairn_world_id world = create_world();
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    cairn_soft_mesh mesh = {vertices, MOST + 3, indices, 3 * (MOST + 1), 0};
    CHECK_REFUSED(cairn_create_mesh_cloth(world, &def, &mesh), CAIRN_ERROR_LIMIT_EXCEEDED,
                  "vertices[0] must be in at most 1024 triangles, got 1025");
    mesh = (cairn_soft_mesh){vertices, MOST + 2, indices, 3 * MOST, 0};
    CHECK(cairn_soft_body_is_valid(cairn_create_mesh_cloth(world, &def, &mesh)));
    close_world(world);
}

TEST("bad meshes and arguments are refused by name, and change nothing") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_world();
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOSED);
    cairn_soft_body_id cloth = add_sheet(world, def, 3, 1);
    uint64_t hash = cairn_world_hash(world);

    cairn_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 0}};
    const uint32_t inside_out[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    cairn_soft_mesh mesh = {vertices, 4, inside_out, 12, 0};
    CHECK_REFUSED(cairn_create_soft_body(world, &def, &mesh), code, "anticlockwise from outside");
    mesh.index_count = 9;
    CHECK_REFUSED(cairn_create_soft_body(world, &def, &mesh), code, "must be closed");
    mesh.index_count = 8;
    CHECK_REFUSED(cairn_create_mesh_cloth(world, &def, &mesh), code, "index_count must be a multiple of 3");
    mesh = (cairn_soft_mesh){vertices, 3, inside_out, 6, 0};
    CHECK_REFUSED(cairn_create_mesh_cloth(world, &def, &mesh), code, "indices[4] must be below");
    mesh.vertex_count = 5;
    CHECK_REFUSED(cairn_create_mesh_cloth(world, &def, &mesh), code, "vertices[4] must be in some triangle");
    mesh.indices = (const uint32_t[]){0, 2, 3, 0, 1, 4};
    CHECK_REFUSED(cairn_create_mesh_cloth(world, &def, &mesh), code, "triangle 1 must have some area");
    vertices[1] = vertices[0];
    CHECK_REFUSED(cairn_create_rope(world, &def, vertices, 3), code, "points[1] must differ");
    vertices[1].y = NAN;
    CHECK_REFUSED(cairn_create_rope(world, &def, vertices, 3), code, "points[1]");
    CHECK_REFUSED(cairn_create_cloth(world, &def, 1, 4, 0.1f), code, "count_x");
    CHECK_REFUSED(cairn_create_cloth(world, &def, 4000, 4000, 0.1f), CAIRN_ERROR_LIMIT_EXCEEDED, "count_z");
    CHECK_REFUSED(cairn_create_cloth(world, &def, 4, 4, 0), code, "spacing");
    CHECK_REFUSED(cairn_create_cloth(world, &(cairn_soft_body_def){0}, 4, 4, 1), code, "cairn_default_soft_body_def");

    def.pressure = 1;
    CHECK_REFUSED(cairn_soft_body_set_def(cloth, &def), code, "pressure must be 0");
    CHECK_REFUSED(cairn_soft_body_pin(cloth, 9, at(0, 0, 0)), code, "vertex");
    CHECK_REFUSED(cairn_soft_body_pin(cloth, 0, at(0, NAN, 0)), code, "point.y");
    CHECK_REFUSED(cairn_soft_body_get_normals(cloth, vertices, 5), code, "capacity must be at least 9");
    CHECK_EQUAL(cairn_world_hash(world), hash);
    cairn_destroy_soft_body(cloth);
    CHECK_REFUSED(cairn_soft_body_unpin(cloth, 0), CAIRN_ERROR_STALE_HANDLE, "soft body");
    close_world(world);
}

/// One cloth that is large enough to be shared, and small bodies that run side by side.
static cairn_world_id create_wardrobe(cairn_world_def world_def) {
    cairn_world_id world = cairn_create_world(&world_def);
    add_ground(world);
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0.5, 0);
    def.enable_self_collision = true;
    def.wind = xyz(3, 1, 0);
    def.sub_steps = 2;
    cairn_soft_body_id cloth = add_sheet(world, def, 50, 3);
    pin_in_place(cloth, 0);
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.75, 0), 0.2f);
    cairn_soft_body_pin_to_body(cloth, 25 * 50 + 29, ball, xyz(0.25f, -0.2f, 0));
    cairn_soft_mesh mesh = closed_mesh(4, 0.3f, true);
    for (int i = 0; i < 4; i++) {
        def = soft_at(CAIRN_SOFT_CLOSED, 5 + i, 0.4, 0);
        def.linear_velocity = xyz(1, -3, 0);
        cairn_create_soft_body(world, &def, &mesh);
    }
    return world;
}

static uint64_t trace(cairn_world_def def) {
    cairn_world_id world = create_wardrobe(def);
    run(world, 20);
    uint64_t hash = cairn_world_hash(world);
    CHECK_EQUAL(cairn_world_get_counters(world).task_count > 0, def.worker_count > 1);
    close_world(world);
    return hash;
}

TEST("any count of workers and any lane width give the same bits") {
    cairn_world_def def = cairn_default_world_def();
    uint64_t expected = trace(def);
    def.worker_count = 3;
    CHECK_EQUAL(trace(def), expected);
    def.worker_count = 1;
    for (def.simd = CAIRN_SIMD_PLAIN; def.simd <= CAIRN_SIMD_WASM128; def.simd++) {
        if (cairn_is_simd_supported(def.simd)) {
            CHECK_EQUAL(trace(def), expected);
        }
    }
}

TEST("a loaded world goes on bit for bit, and a warm step allocates nothing") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_wardrobe(cairn_default_world_def());
    run(world, 25);
    cairn_save *save = save_of(world);
    cairn_world_id copy = load_new(save);
    run(copy, 3);
    uint64_t allocation_count = watch->allocation_count;
    run(world, 3);
    CHECK_EQUAL(watch->allocation_count, allocation_count);
    CHECK(worlds_are_equal(world, copy));
    cairn_destroy_save(save);
    close_world(copy);
    close_world(world);
    stop_watching_allocations();
}

TEST("a creation that runs out of memory changes nothing and leaks nothing") {
    watch_allocations();
    cairn_world_id world = create_world();
    uint64_t hash = cairn_world_hash(world);
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOSED);
    cairn_soft_mesh mesh = closed_mesh(2, 0.5f, true);
    for (uint64_t allowed = 0; cairn_world_get_soft_bodies(world, NULL, 0) == 0 && !test_has_failed(); allowed++) {
        CHECK_EQUAL(cairn_world_hash(world), hash);
        fail_allocations_after(allowed, 1);
        if (!cairn_soft_body_is_valid(cairn_create_soft_body(world, &def, &mesh))) {
            CHECK_EQUAL(cairn_last_error().code, CAIRN_ERROR_OUT_OF_MEMORY);
        }
        stop_failing_allocations();
        cairn_clear_error();
    }
    close_world(world);
    stop_watching_allocations();
}

TEST("a cloth gives its grid's positions, normals and triangles, and a rope its points and tangents") {
    cairn_world_id world = create_space();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 5, 0);
    cairn_soft_body_id cloth = cairn_create_cloth(world, &def, 3, 2, 0.5f);
    cairn_vec3 points[6];
    cairn_vec3 normals[6];
    uint32_t indices[12];
    CHECK_OK(cairn_soft_body_get_positions(cloth, at(0, 1, 0), points, 6));
    CHECK_OK(cairn_soft_body_get_normals(cloth, normals, 6));
    CHECK_OK(cairn_soft_body_get_indices(cloth, indices, 12));
    for (int i = 0; i < 6; i++) {
        CHECK_XYZ(points[i], 0.5 * (i % 3), 4, i < 3 ? 0 : 0.5, 1e-6);
        CHECK_XYZ(normals[i], 0, 1, 0, 1e-6);
    }
    for (int i = 0; i < 12; i += 3) {
        cairn_vec3 a = points[indices[i]];
        cairn_vec3 twice_area = vec3_cross(vec3_sub(points[indices[i + 1]], a), vec3_sub(points[indices[i + 2]], a));
        CHECK_XYZ(twice_area, 0, 0.5 * 0.5, 0, 1e-6);
    }

    def = soft_at(CAIRN_SOFT_ROPE, 9, 0, 0);
    cairn_soft_body_id rope = cairn_create_rope(world, &def, (cairn_vec3[]){{0, 0, 0}, {0, 3, 4}}, 2);
    CHECK_XYZ(vertex_at(rope, 1), 9, 3, 4, 1e-6);
    CHECK_OK(cairn_soft_body_get_normals(rope, normals, 2));
    CHECK_XYZ(normals[0], 0, 0.6, 0.8, 1e-6);

    cairn_soft_body_id found = cairn_world_get_soft_body(world, cairn_soft_body_key(rope));
    CHECK(cairn_soft_body_id_equals(found, rope) && !cairn_soft_body_id_equals(found, cloth));
    CHECK_OK(cairn_destroy_soft_body(cloth));
    CHECK_EQUAL(cairn_world_get_soft_body(world, cairn_soft_body_key(cloth)).world, 0);
    CHECK(cairn_world_get_soft_bodies(world, &found, 1) == 1 && cairn_soft_body_id_equals(found, rope));
    close_world(world);
}

TEST("a soft body takes a new mass and gravity scale, and an impulse wakes it and gives it J / m") {
    cairn_world_id world = create_world();
    cairn_soft_body_id cloth = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0), 2, 1);
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOSED);
    CHECK_OK(cairn_soft_body_get_def(cloth, &def));
    CHECK(def.mass == 1 && def.shear_stiffness == 2 && def.shape_hertz == 0 && def.enable_tethers);
    def.mass = 4;
    def.gravity_scale = 0.5f;
    def.linear_damping = def.air_density = 0;
    CHECK_OK(cairn_soft_body_set_def(cloth, &def));

    CHECK_OK(cairn_soft_body_set_awake(cloth, false));
    CHECK(!cairn_soft_body_is_awake(cloth));
    CHECK_OK(cairn_soft_body_apply_impulse(cloth, CAIRN_ALL_VERTICES, xyz(8, 0, 0)));
    run(world, SECOND / 2);
    cairn_vec3 velocities[4];
    CHECK_OK(cairn_soft_body_get_velocities(cloth, velocities, 4));
    CHECK_XYZ(velocities[3], 8.0 / 4, -0.5 * GRAVITY / 2, 0, 0.01);
    close_world(world);
}
