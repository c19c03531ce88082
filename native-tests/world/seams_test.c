// Floors made of separate pieces that meet flush, and the steps and walls that are real.
#include "support/level.h"

#define SPEED 10.0f // m/s

typedef struct crossing {
    tile_kind tiles[2]; ///< laid as on a chessboard
    float tile_size;
    int type;
    float half_size;
    float heading;
    double origin_x;
} crossing;

enum { DISTANCE = 10 };

static void lay_floor(cairn_world_id world, const crossing *c) {
    cairn_shape_def ice = with_friction(0);
    int margin = (int)ceilf(2 * c->half_size / c->tile_size) + 1;
    int last_x = (int)(DISTANCE * cosf(c->heading) / c->tile_size) + margin;
    int last_z = (int)(DISTANCE * sinf(c->heading) / c->tile_size) + margin;
    for (int x = -margin; x <= last_x; x++) {
        for (int z = -margin; z <= last_z; z++) {
            cairn_body_def def = static_at(c->origin_x + (double)x * c->tile_size, 0, (double)z * c->tile_size);
            add_tile(world, def, &ice, c->tiles[(x + z) & 1], c->tile_size);
        }
    }
}

/// Nothing acts along a flat floor without friction, so the body keeps its velocity and its height.
static void check_crossing(crossing c) {
    test_context("tiles %d and %d of %g m, shape %d of %g m, heading %.0f", c.tiles[0], c.tiles[1], c.tile_size, c.type,
                 2 * c.half_size, c.heading / DEGREES);
    cairn_world_id world = create_world();
    lay_floor(world, &c);
    cairn_geometry geometry = solid_shape(c.type, c.half_size);
    cairn_body_id body = add_shaped_body(world, dynamic_at(c.origin_x, c.half_size, 0), NULL, geometry);
    release_shape(&geometry);
    cairn_vec3 start = xyz(SPEED * cosf(c.heading), 0, SPEED * sinf(c.heading));
    cairn_body_set_linear_velocity(body, start);

    double vertical_speed = 0;
    for (int step = 0; step < SECOND; step++) {
        run(world, 1);
        vertical_speed = fmax(vertical_speed, fabsf(cairn_body_get_linear_velocity(body).y));
    }
    CHECK_AT_MOST(vertical_speed, 0.05);
    CHECK_VEC3_NEAR(cairn_body_get_linear_velocity(body), start, 0.01 * SPEED);
    CHECK_AT_MOST(distance_between(cairn_body_get_position(body), at(c.origin_x + start.x, c.half_size, start.z)),
                  0.01 * DISTANCE);
    close_world(world);
}

static void check_every_shape(tile_kind first, tile_kind second, float tile_size, float half_size) {
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        check_crossing((crossing){{first, second}, tile_size, type, half_size, 0, 0});
        check_crossing((crossing){{first, second}, tile_size, type, half_size, 30 * DEGREES, 0});
    }
}

TEST("frictionless shapes cross separate static cubes at 10 m/s, and keep their speed, height and distance") {
    check_every_shape(TILE_BOX, TILE_BOX, 1, 0.5f);
}

TEST("so do smaller and larger shapes, on smaller and larger tiles") {
    check_every_shape(TILE_BOX, TILE_BOX, 1, 0.05f);
    check_every_shape(TILE_BOX, TILE_HULL, 0.5f, 0.2f);
    check_every_shape(TILE_BOX, TILE_BOX, 1, 1.3f);
    check_every_shape(TILE_HULL, TILE_HULL, 3, 0.3f);
}

TEST("so they do between mesh tiles, height-field tiles and the children of compounds") {
    for (tile_kind kind = TILE_MESH; kind < TILE_KIND_COUNT; kind++) {
        check_every_shape(kind, kind, 2, 0.5f);
        check_every_shape(kind, kind, 2, 0.1f);
    }
}

TEST("so they do from a mesh to a box and back") {
    check_every_shape(TILE_MESH, TILE_BOX, 2, 0.5f);
    check_every_shape(TILE_BOX, TILE_MESH, 1, 0.5f);
    check_every_shape(TILE_BOX, TILE_MESH, 3, 0.15f);
    check_every_shape(TILE_HEIGHT_FIELD, TILE_COMPOUND, 2, 0.3f);
}

TEST("so they do 10,000 km from the origin") {
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        check_crossing((crossing){{TILE_BOX, TILE_MESH}, 1, type, 0.5f, 30 * DEGREES, 1e7});
    }
}

TEST("a ball rolls over seams at the speed that it had") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        for (int x = 0; x < 8; x++) {
            add_tile(world, static_at(x, 0, 0), NULL, kind, 1);
        }
        cairn_body_def def = moving_at(dynamic_at(0, 0.25, 0.1), 3, 0, 0);
        def.angular_velocity = xyz(0, 0, -3 / 0.25f);
        cairn_body_id ball = add_sphere(world, def, 0.25f);
        for (int step = 0; step < 2 * SECOND && !test_has_failed(); step++) {
            run(world, 1);
            CHECK_XYZ(cairn_body_get_linear_velocity(ball), 3, 0, 0, 0.03);
        }
        close_world(world);
    }
}

TEST("a step of no time, which finds the contacts at a seam, leaves none to trip on") {
    cairn_world_id world = create_world();
    cairn_shape_def ice = with_friction(0);
    add_tile(world, static_at(-1, 0, 0), &ice, TILE_BOX, 2);
    add_tile(world, static_at(1, 0, 0), &ice, TILE_BOX, 2);
    cairn_body_id cube = add_cube(world, moving_at(dynamic_at(-0.505, 0.499, 0), SPEED, 0, 0));
    CHECK_EQUAL(cairn_world_step(world, 0, 4), CAIRN_OK);
    run(world, 1);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), SPEED, 0, 0, 0.05);
    close_world(world);
}

TEST("a box with friction slides v^2 / 2 mu g over seams") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        for (int x = 0; x < 12; x++) {
            add_tile(world, static_at(x, 0, 0), NULL, kind, 1);
        }
        cairn_body_id box = add_box(world, moving_at(dynamic_at(0, 0.2, 0), SPEED, 0, 0), 0.4f, 0.2f, 0.4f);
        CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
        CHECK_XYZ(cairn_body_get_position(box), SPEED * SPEED / (2 * 0.6 * GRAVITY), 0.2, 0, 0.1);
        close_world(world);
    }
}

/// Slides an upright body at a box whose face is at x = 2, and returns where it ends.
static double slide_at_step(tile_kind floor, int type, float step_height, float speed) {
    test_context("floor %d, shape %d, a step of %g m at %g m/s", floor, type, step_height, speed);
    cairn_world_id world = create_world();
    cairn_shape_def ice = with_friction(0);
    add_tile(world, static_at(0, 0, 0), &ice, floor, 4);
    add_shaped_body(world, static_at(4, step_height - 1, 0), &ice, cuboid_shape(CAIRN_SHAPE_BOX, xyz(2, 1, 2)));
    cairn_body_def def = moving_at(dynamic_at(0, 0.5, 0), speed, 0, 0);
    def.motion_locks = (cairn_motion_locks){.angular_x = true, .angular_y = true, .angular_z = true};
    cairn_geometry geometry = solid_shape(type, 0.5f);
    cairn_body_id body = add_shaped_body(world, def, NULL, geometry);
    release_shape(&geometry);
    run(world, SECOND);
    double x = cairn_body_get_position(body).x;
    close_world(world);
    return x;
}

TEST("a real step of 2 cm stops a box, and a wall stops every shape") {
    const float speeds[] = {2, 10, 40};
    for (tile_kind floor = 0; floor < TILE_KIND_COUNT; floor++) {
        for (int i = 0; i < LENGTH_OF(speeds); i++) {
            CHECK_AT_MOST(slide_at_step(floor, CAIRN_SHAPE_BOX, 0.02f, speeds[i]), 1.51);
            for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
                CHECK_AT_MOST(slide_at_step(floor, type, 1.5f, speeds[i]), 1.51);
            }
        }
    }
}

TEST("a ball drops into a gap between tiles that is wider than itself, and rests in a narrower one") {
    const float gaps[] = {0.6f, 1.1f};
    for (int i = 0; i < LENGTH_OF(gaps); i++) {
        cairn_world_id world = create_world();
        add_tile(world, static_at(-1 - gaps[i] / 2, 0, 0), NULL, TILE_BOX, 2);
        add_tile(world, static_at(1 + gaps[i] / 2, 0, 0), NULL, TILE_BOX, 2);
        cairn_body_id ball = add_sphere(world, dynamic_at(0.03, 0.6, 0), 0.5f);
        run(world, 2 * SECOND);
        if (gaps[i] < 1) {
            CHECK_XYZ(cairn_body_get_position(ball), 0, sqrt(0.5 * 0.5 - 0.3 * 0.3), 0, 0.005);
        } else {
            CHECK_AT_MOST(height_of(ball), -5);
        }
        close_world(world);
    }
}

TEST("a body asleep across a seam stays up when the tile under its rim goes, and falls when the other does") {
    cairn_world_id world = create_world();
    cairn_body_id under_middle = add_tile(world, static_at(-1, 0, 0), NULL, TILE_BOX, 2);
    cairn_body_id under_rim = add_tile(world, static_at(1, 0, 0), NULL, TILE_BOX, 2);
    cairn_body_id cube = add_cube(world, dynamic_at(-0.495, 0.5, 0));
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    cairn_destroy_body(under_rim);
    run(world, SECOND);
    CHECK_NEAR(height_of(cube), 0.5, 0.005);
    cairn_destroy_body(under_middle);
    run(world, SECOND);
    CHECK_NEAR(height_of(cube), 0.5 - GRAVITY / 2, 0.05);
    close_world(world);
}

static cairn_world_id create_icy_tiles(tile_kind kind, float size, int count_x, int count_z) {
    cairn_world_id world = create_world();
    cairn_shape_def ice = with_friction(0);
    for (int x = -1; x < count_x; x++) {
        for (int z = -1; z < count_z; z++) {
            add_tile(world, static_at((double)size * x, 0, (double)size * z), &ice, kind, size);
        }
    }
    return world;
}

TEST("an upright capsule or box that lands on tiles at speed keeps that speed") {
    cairn_world_id world = create_icy_tiles(TILE_BOX, 1, 18, 2);
    const cairn_geometry capsule = {.type = CAIRN_SHAPE_CAPSULE, .capsule = {{0, -0.6f, 0}, {0, 0.6f, 0}, 0.3f}};
    const cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(0.3f, 0.9f, 0.3f)};
    for (int landing = 0; landing < 240; landing++) {
        test_context("landing %d", landing);
        int level = landing / 10 % 6;
        float speed = landing % 120 < 60 ? 10 : 20;
        cairn_body_def def = moving_at(dynamic_at(0.1 * (landing % 10), 1.1 + 0.15 * level, 0), speed, 0, 0);
        def.motion_locks = (cairn_motion_locks){.angular_x = true, .angular_y = true, .angular_z = true};
        cairn_body_id body = add_shaped_body(world, def, NULL, landing < 120 ? capsule : box);
        run(world, 40);
        CHECK_NEAR(cairn_body_get_linear_velocity(body).x, speed, 0.01 * speed);
        cairn_destroy_body(body);
    }
    close_world(world);
}

/// Throws a shape onto the tiles, upright or tumbling. They push only upwards, so it keeps its velocity along them.
static void check_random_landing(cairn_world_id world, int type, bool is_tumbling, test_random *random) {
    float half_size = random_between(random, 0.1f, 0.6f);
    float speed = random_between(random, 3, 30);
    float heading = random_between(random, 0, 1) < 0.3f ? 0 : random_between(random, 0, 15 * DEGREES);
    float fall = random_between(random, 0, 1) < 0.5f ? 0 : random_between(random, 0, 10);
    cairn_body_def def = dynamic_at(0, half_size + random_between(random, 0.03f, 0.5f), 0);
    def.position.x = random_between(random, 0, 1);
    def.position.z = random_between(random, 0, 1);
    def.linear_velocity = xyz(speed * cosf(heading), -fall, speed * sinf(heading));
    if (is_tumbling) {
        def.position.y += half_size;
        def.rotation = random_turn(random);
        def.angular_velocity = random_xyz(random, 3);
    } else {
        def.motion_locks = (cairn_motion_locks){.angular_x = true, .angular_y = true, .angular_z = true};
    }
    cairn_geometry geometry = solid_shape(type, half_size);
    cairn_body_id body = add_shaped_body(world, def, NULL, geometry);
    release_shape(&geometry);
    cairn_vec3 start = cairn_body_get_linear_velocity(body);
    run(world, SECOND / 2);
    CHECK_NEAR(cairn_body_get_linear_velocity(body).x, start.x, 0.01 * speed);
    CHECK_NEAR(cairn_body_get_linear_velocity(body).z, start.z, 0.01 * speed);
    cairn_destroy_body(body);
}

TEST("so does every shape, upright or tumbling, on every kind of tile, with or without travel speculation") {
    test_random random = {1};
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        cairn_world_id world = create_icy_tiles(kind, 1, 18, 7);
        for (int landing = 0; landing < 40 * SOLID_TYPE_COUNT; landing++) {
            test_context("tile %d, landing %d", kind, landing);
            cairn_world_enable_travel_speculation(world, landing / SOLID_TYPE_COUNT % 2);
            check_random_landing(world, landing % SOLID_TYPE_COUNT, landing >= 20 * SOLID_TYPE_COUNT, &random);
        }
        close_world(world);
    }
}

TEST("a body of two shapes slides from one mesh or height-field tile to the next") {
    for (int crossing_index = 0; crossing_index < 80; crossing_index++) {
        test_context("crossing %d", crossing_index);
        cairn_world_id world = create_icy_tiles(crossing_index % 2 ? TILE_MESH : TILE_HEIGHT_FIELD, 2, 7, 4);
        cairn_body_def def = dynamic_at(0.2 + 0.0185 * crossing_index, 0.15, 0.3);
        cairn_body_id body = cairn_create_body(world, &def);
        cairn_shape_def ice = with_friction(0);
        for (int side = -1; side <= 1; side += 2) {
            cairn_box half = cairn_make_box(0.075f, 0.15f, 0.15f);
            half.center.x = 0.15f * (float)side;
            cairn_create_box_shape(body, &ice, half);
        }
        run(world, 10);
        cairn_body_set_linear_velocity(body, xyz(9.2f, 0, 3.92f));
        run(world, SECOND);
        CHECK_XYZ(cairn_body_get_linear_velocity(body), 9.2, 0, 3.92, 0.05);
        close_world(world);
    }
}

TEST("a clamp that grips the rim of a thin floor across a seam stays on it") {
    cairn_world_id world = create_world();
    for (int side = -1; side <= 1; side += 2) {
        add_box(world, static_at(-1, 0, side), 1, 0.02f, 1);
    }
    // Its weight is beyond the rim and above the floor, and its lower jaw is beneath.
    const cairn_compound_child parts[] = {box_child(xyz(0, 0.07f, 0), xyz(0.3f, 0.05f, 0.2f)),
                                          box_child(xyz(-0.2f, -0.07f, 0), xyz(0.1f, 0.05f, 0.2f)),
                                          box_child(xyz(0.2f, 0.25f, 0), xyz(0.1f, 0.13f, 0.2f))};
    cairn_body_id clamp = add_compound_body(world, dynamic_at(0, 0, 0.05), NULL, parts, LENGTH_OF(parts));
    run(world, 2 * SECOND);
    CHECK_XYZ(cairn_body_get_position(clamp), 0, 0, 0.05, 0.005);
    close_world(world);
}
