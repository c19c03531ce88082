// Geometry that changes on a live shape, and the bodies that each kind may be on.
#include "support/level.h"

TEST("a sleeping body takes on each solid kind, with its mass, and rests on it") {
    const double volumes[] = {4 * CAIRN_PI / 3, 10 * CAIRN_PI / 3, 8, 8, 2 * CAIRN_PI, 2 * CAIRN_PI / 3}; // of size 1
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        cairn_world_id world = create_world();
        add_tile(world, static_at(0, 0, 0), NULL, kind, 20);
        cairn_body_id body = add_cube(world, dynamic_at(3, 0.5, 4));
        for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
            test_context("tile %d, shape %d", kind, type);
            float size = type % 2 ? 0.4f : 0.5f;
            cairn_geometry geometry = solid_shape(type, size);
            CHECK_OK(cairn_shape_set_geometry(shape_of(body), geometry));
            release_shape(&geometry);
            CHECK_EQUAL(cairn_shape_get_type(shape_of(body)), type);
            CHECK_NEAR(cairn_body_get_mass(body), 1000 * volumes[type] * size * size * size, 0.1);
            CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
            CHECK_NEAR(height_of(body), size, 0.005);
        }
        close_world(world);
    }
}

TEST("a ball that grows keeps its touch, and a ray sees its new size at once") {
    cairn_world_id world = create_world();
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT);
    add_ground(world);
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.5, 0), 0.5f);
    run(world, SECOND);
    CHECK_OK(cairn_shape_set_sphere(shape_of(ball), (cairn_sphere){.radius = 0.7f}));
    CHECK_NEAR(cast_ray(world, at(0, 5, 0), xyz(0, -10, 0)).point.y, 1.2, 0.005);
    for (int step = 0; step < 2 * SECOND; step++) {
        run(world, 1);
        CHECK_EQUAL(cairn_world_contact_begin_event_count(world) + cairn_world_contact_end_event_count(world), 0);
    }
    CHECK_NEAR(height_of(ball), 0.7, 0.005);
    close_world(world);
}

TEST("a sleeper follows a floor whose mesh is changed, and a restore brings the old mesh back") {
    cairn_world_id world = create_world();
    cairn_shape_id floor = shape_of(add_tile(world, static_at(0, 0, 0), NULL, TILE_MESH, 4));
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    cairn_snapshot *before = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, before));
    cairn_mesh *lower = cairn_create_box_mesh(xyz(0, -1, 0), xyz(2, 0.5f, 2));
    CHECK_OK(cairn_shape_set_mesh(floor, lower, xyz(-1, 2, 1)));
    cairn_destroy_mesh(lower);
    run(world, 2 * SECOND);
    CHECK_NEAR(height_of(cube), -0.5, 0.005);

    CHECK_OK(cairn_world_restore(world, before));
    cairn_destroy_snapshot(before);
    cairn_body_set_awake(cube, true);
    run(world, SECOND);
    CHECK_NEAR(height_of(cube), 0.5, 0.005);
    CHECK_EQUAL(cairn_mesh_get_triangle_count(cairn_shape_get_geometry(floor).mesh.mesh), 8);
    close_world(world);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a kinematic floor of any kind lifts and carries its load") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        add_tile(world, moving_at(kinematic_at(0, 0, 0), 2, 1, 0), NULL, kind, 4);
        cairn_body_id cube = add_cube(world, moving_at(dynamic_at(0.2, 0.5, 0.1), 2, 1, 0));
        run(world, 2 * SECOND);
        CHECK_XYZ(cairn_body_get_position(cube), 4.2, 2.5, 0.1, 0.01);
        close_world(world);
    }
}

/// Tries every way to get a static body's geometry onto a body of another type.
static void check_kept_off(cairn_body_id holder, cairn_body_def def, const char *advice) {
    cairn_world_id world = cairn_body_get_world(holder);
    cairn_geometry geometry = cairn_shape_get_geometry(shape_of(holder));
    test_context("geometry %d, body type %d", geometry.type, def.type);
    cairn_body_id body = add_cube(world, def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    uint64_t hash = cairn_world_hash(world);
    CHECK_REFUSED(cairn_create_shape(body, &shape_def, geometry), CAIRN_ERROR_INVALID_ARGUMENT, advice);
    CHECK_REFUSED(cairn_shape_set_geometry(shape_of(body), geometry), CAIRN_ERROR_INVALID_ARGUMENT, advice);
    CHECK_REFUSED(cairn_body_set_type(holder, def.type), CAIRN_ERROR_INVALID_ARGUMENT, advice);
    CHECK_EQUAL(cairn_body_get_type(holder), CAIRN_BODY_STATIC);
    CHECK_EQUAL(cairn_shape_get_type(shape_of(body)), CAIRN_SHAPE_BOX);
    CHECK_EQUAL(cairn_world_hash(world), hash);
}

TEST("meshes, height fields and planes are kept off dynamic bodies, with advice on what to use") {
    cairn_world_id world = create_world();
    const cairn_body_def fixed = static_at(0, 0, 0);
    cairn_body_id mesh = add_tile(world, fixed, NULL, TILE_MESH, 2);
    cairn_compound_child child = cairn_make_compound_child(cairn_shape_get_geometry(shape_of(mesh)));
    const cairn_body_id surfaces[] = {mesh, add_tile(world, fixed, NULL, TILE_HEIGHT_FIELD, 2),
                                      add_compound_body(world, fixed, NULL, &child, 1)};
    for (int i = 0; i < LENGTH_OF(surfaces); i++) {
        check_kept_off(surfaces[i], dynamic_at(0, 0, 0), "use a hull or a compound of convex shapes");
        CHECK_OK(cairn_body_set_type(surfaces[i], CAIRN_BODY_KINEMATIC));
    }
    cairn_body_id plane = add_shaped_body(world, fixed, NULL, plane_shape(xyz(0, 1, 0), 0));
    check_kept_off(plane, dynamic_at(0, 0, 0), "use a large box");
    check_kept_off(plane, kinematic_at(0, 0, 0), "use a large box");
    close_world(world);
}

TEST("a query's proxy and a lone triangle cannot be shapes") {
    cairn_world_id world = create_world();
    cairn_shape_id shape = shape_of(add_ground(world));
    cairn_geometry triangle = {CAIRN_SHAPE_TRIANGLE, .triangle = {{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}}};
    CHECK_REFUSED(cairn_shape_set_geometry(shape, triangle), CAIRN_ERROR_INVALID_ARGUMENT, "");
    CHECK_REFUSED(cairn_shape_set_geometry(shape, cairn_shape_proxy(triangle.triangle.vertices, 3, 0.1f)),
                  CAIRN_ERROR_INVALID_ARGUMENT, "hull");
    close_world(world);
}
