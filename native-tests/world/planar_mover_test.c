// Movers in 2D worlds.
#include "support/allocator.h"
#include "support/pixels.h"

#define ALL cairn_default_query_filter()

enum { MOST_PLANES = 8 };

/// 180 tall and 60 wide, with its origin at its feet.
static const cairn_geometry_2d walker = {.type = CAIRN_2D_CAPSULE, .point1 = {0, 30}, .point2 = {0, 150}, .radius = 30};

static cairn_body_id add_static(cairn_world_id world, double x, double y, cairn_geometry_2d geometry) {
    return add_outline(world, CAIRN_BODY_STATIC, pixel(x, y), geometry, 5);
}

static cairn_geometry_2d chain_of(const cairn_vec2 *points, int count) {
    return (cairn_geometry_2d){.type = CAIRN_2D_CHAIN, .points = points, .count = count};
}

/// One frame of the loop that mover.h describes. Returns the velocity that is left.
static cairn_vec2 move(cairn_world_id world, cairn_position_2d *feet, cairn_vec2 velocity) {
    cairn_collision_plane_2d planes[MOST_PLANES];
    int count = cairn_world_collide_mover_2d(world, *feet, &walker, ALL, planes, MOST_PLANES);
    cairn_vec2 target = xy(velocity.x * TIME_STEP, velocity.y * TIME_STEP);
    cairn_vec2 translation = cairn_world_solve_planes_2d(world, target, planes, count).translation;
    float fraction = cairn_world_cast_mover_2d(world, *feet, &walker, translation, ALL);
    feet->x += (double)(fraction * translation.x);
    feet->y += (double)(fraction * translation.y);
    return cairn_world_clip_vector_2d(world, velocity, planes, count);
}

TEST("a 2D mover's planes are listed deepest first, in the world's units") {
    cairn_world_id world = create_pixel_world();
    cairn_body_id floor = add_static(world, 0, -100, rectangle(1000, 100));
    add_static(world, 77, 0, rectangle(50, 500));
    add_static(world, 0, 231.5, rectangle(20, 50));
    cairn_collision_plane_2d planes[3];
    CHECK_EQUAL(cairn_world_collide_mover_2d(world, pixel(0, 0.25), &walker, ALL, planes, 3), 3);
    CHECK_XY(planes[0].normal, -1, 0, 1e-6);
    CHECK_NEAR(planes[0].offset, 3, 1e-3);
    CHECK_NEAR(planes[1].offset, -0.25, 1e-3);
    CHECK_NEAR(planes[2].offset, -1.25, 1e-3);
    CHECK_XY(planes[1].point, 0, 0, 1e-3);
    CHECK(cairn_body_id_equals(planes[1].body_id, floor) && planes[1].user_material_id == 5 && planes[1].clip_velocity);
    CHECK_EQUAL(cairn_world_collide_mover_2d(world, pixel(0, 0.25), &walker, ALL, planes, 2), 3);
    CHECK_NEAR(planes[1].offset, -0.25, 1e-3);
    close_world(world);
}

TEST("however deep a 2D mover is in any shape, its plane lies in the plane and leads just out") {
    test_random random = {1};
    for (int round = 0; round < 400; round++) {
        test_context("round %d", round);
        cairn_world_id world = create_pixel_world();
        cairn_vec2 points[5];
        for (int i = 0; i < LENGTH_OF(points); i++) {
            float angle = 1.2f * (float)i + random_between(&random, 0, 0.8f);
            points[i] = xy(90 * cairn_cos(angle), 60 * cairn_sin(angle));
        }
        cairn_geometry_2d shape = {.type = (cairn_shape_type_2d)(round % CAIRN_2D_CHAIN),
                                   .radius = 40,
                                   .half_extents = {80, 20},
                                   .point1 = points[0],
                                   .point2 = points[2],
                                   .points = points,
                                   .count = LENGTH_OF(points)};
        shape.angle = random_between(&random, -3, 3);
        add_static(world, 0, 0, shape);
        cairn_transform_2d place = {0};
        place.p.x = random_between(&random, -60, 60);
        place.p.y = random_between(&random, -200, 20);

        cairn_collision_plane_2d plane = {0};
        int count = cairn_world_collide_mover_2d(world, place.p, &walker, ALL, &plane, 1);
        CHECK_EQUAL(
            count, cairn_world_closest_points_2d(world, &shape, (cairn_transform_2d){0}, &walker, place).distance <= 2);
        if (count == 1) {
            CHECK_NEAR(hypotf(plane.normal.x, plane.normal.y), 1, 1e-5);
            place.p.x += (double)((plane.offset + 1) * plane.normal.x);
            place.p.y += (double)((plane.offset + 1) * plane.normal.y);
            CHECK_NEAR(cairn_world_closest_points_2d(world, &shape, (cairn_transform_2d){0}, &walker, place).distance,
                       1, 0.1);
        }
        close_world(world);
    }
}

TEST("a 2D mover crosses tiles and the joins of a chain at full speed, and stops at a wall") {
    for (int is_chain = 0; is_chain < 2; is_chain++) {
        cairn_world_id world = create_pixel_world();
        cairn_vec2 points[21];
        for (int i = 0; i < LENGTH_OF(points); i++) {
            points[i] = xy(500 - 32 * (float)i, 0);
            if (!is_chain) {
                add_static(world, points[i].x, -16, rectangle(16, 16));
            }
        }
        if (is_chain) {
            add_static(world, 0, 0, chain_of(points, LENGTH_OF(points)));
        }
        add_static(world, 450, 0, rectangle(10, 300));
        cairn_position_2d feet = {0, 0};
        cairn_vec2 left = {0};
        for (int frame = 1; frame <= 2 * SECOND; frame++) {
            left = move(world, &feet, xy(300, -100));
            if (frame <= SECOND) {
                CHECK_XY(feet, 5 * frame, 0, 0.01);
                CHECK_XY(left, 300, 0, 0.01);
            }
        }
        CHECK_XY(feet, 410, 0, 0.01);
        CHECK_XY(left, 0, 0, 0.01);
        close_world(world);
    }
}

TEST("a 2D mover slides down a slope of chain, and passes through its back") {
    cairn_world_id world = create_pixel_world();
    const cairn_vec2 slope[] = {{1000, 1000}, {50, 50}, {-1000, -1000}};
    add_static(world, 0, 0, chain_of(slope, LENGTH_OF(slope)));
    double rest = 30 * (sqrt(2) - 1);
    cairn_position_2d feet = {100, 100 + rest};
    cairn_collision_plane_2d plane;
    CHECK_EQUAL(cairn_world_collide_mover_2d(world, feet, &walker, ALL, &plane, 1), 1);
    CHECK_EQUAL(plane.link_index, 0);
    for (int frame = 0; frame < SECOND; frame++) {
        cairn_vec2 left = move(world, &feet, xy(0, -200));
        CHECK_XY(left, -100, -100, 0.01);
    }
    CHECK_XY(feet, 0, rest, 0.05);
    CHECK_NEAR(cairn_world_cast_mover_2d(world, pixel(0, -400), &walker, xy(0, 800), ALL), 1, 0);
    CHECK_EQUAL(cairn_world_collide_mover_2d(world, pixel(0, -150), &walker, ALL, NULL, 0), 0);
    close_world(world);
}

TEST("a 2D mover meets one body as if it were elsewhere") {
    cairn_world_id world = create_pixel_world();
    cairn_body_id door = add_static(world, 5000, 0, rectangle(200, 10));
    add_static(world, 100, 0, rectangle(10, 500));
    cairn_transform_2d upright = {{240, 0}, 90 * DEGREES};
    float fraction = cairn_body_cast_mover_2d(door, upright, pixel(0, 0), &walker, xy(400, 0), ALL);
    CHECK_BETWEEN(400 * fraction, 200, 200.5); // it may sink by 5 mm
    cairn_collision_plane_2d plane;
    CHECK_EQUAL(cairn_body_collide_mover_2d(door, upright, pixel(204, 0), &walker, ALL, &plane, 1), 1);
    CHECK_XY(plane.normal, -1, 0, 1e-6);
    CHECK_NEAR(plane.offset, 4, 1e-3);
    close_world(world);
}

TEST("2D planes push no more than their limit, however many there are") {
    watch_allocations();
    cairn_world_id world = create_pixel_world();
    cairn_collision_plane_2d planes[40];
    for (int i = 0; i < LENGTH_OF(planes); i++) {
        planes[i] = (cairn_collision_plane_2d){.normal = {0, 1}, .offset = 500, .push_limit = 3};
    }
    CHECK_XY(cairn_world_solve_planes_2d(world, xy(7, 0), planes, 2).translation, 7, 2 * 3, 1e-4);
    CHECK_XY(cairn_world_solve_planes_2d(world, xy(7, 0), planes, 40).translation, 7, 40 * 3, 1e-3);
    CHECK_NEAR(planes[39].push, 3, 1e-5);
    CHECK_XY(cairn_world_clip_vector_2d(world, xy(7, -9), planes, 40), 7, -9, 1e-5);
    planes[39].clip_velocity = true;
    CHECK_XY(cairn_world_clip_vector_2d(world, xy(7, -9), planes, 40), 7, 0, 1e-5);

    fail_allocations_after(0, 1);
    CHECK_REFUSED(cairn_world_solve_planes_2d(world, xy(0, 0), planes, 40), CAIRN_ERROR_OUT_OF_MEMORY, "out of memory");
    close_world(world);
    stop_watching_allocations();
}

TEST("bad 2D movers and planes are refused") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_pixel_world();
    cairn_geometry_2d mover = rectangle(1, 1);
    CHECK_REFUSED(cairn_world_cast_mover_2d(world, pixel(0, 0), &mover, xy(1, 0), ALL), code, "must be a capsule");
    CHECK_REFUSED(cairn_world_cast_mover_2d(world, pixel(0, 0), NULL, xy(1, 0), ALL), code, "mover must not be null");
    CHECK_REFUSED(cairn_world_cast_mover_2d(world, pixel(0, 0), &walker, xy(NAN, 0), ALL), code, "translation.x");
    CHECK_REFUSED(cairn_world_collide_mover_2d(world, pixel(0, 0), &walker, ALL, NULL, 1), code, "must not be null");
    mover = (cairn_geometry_2d){.type = CAIRN_2D_CAPSULE, .radius = -3};
    CHECK_REFUSED(cairn_world_collide_mover_2d(world, pixel(0, 0), &mover, ALL, NULL, 0), code, "got -3");

    cairn_collision_plane_2d planes[2] = {{.normal = {0, 1}, .push = 9}, {.normal = {0, 2}}};
    CHECK_REFUSED(cairn_world_solve_planes_2d(world, xy(0, 0), planes, 2), code, "planes[1]: normal must be of unit");
    CHECK_NEAR(planes[0].push, 9, 0);
    planes[0].push_limit = -3;
    CHECK_REFUSED(cairn_world_clip_vector_2d(world, xy(0, 0), planes, 1), code, "got -3");
    CHECK_REFUSED(cairn_world_clip_vector_2d(world, xy(0, 0), planes, -1), code, "count must not be negative");
    close_world(world);

    world = create_world();
    CHECK_REFUSED(cairn_world_cast_mover_2d(world, pixel(0, 0), &walker, xy(1, 0), ALL), code, "only for 2D worlds");
    close_world(world);
}
