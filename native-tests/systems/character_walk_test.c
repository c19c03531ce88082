// Characters among things that do not move.
#include "support/walkers.h"

#define FOR_EACH_BLOCK_KIND(kind) \
    for (block_kind kind = 0; test_context("kind %d", kind), kind < BLOCK_KIND_COUNT; kind++)

static cairn_world_id create_yard(block_kind kind) {
    cairn_world_id world = create_world();
    add_slab(world, kind, at(0, 0, 0), 0);
    return world;
}

TEST("it walks at just the speed asked for, over the seams of every kind of floor") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("kind %d", kind);
        cairn_world_id world = create_world();
        for (int i = 0; i < 8; i++) {
            add_tile(world, static_at(i, 0, 0), NULL, kind, 1);
        }
        cairn_character_id walker = add_character(world, 0, 0, -0.1);
        for (int step = 1; step <= 2 * SECOND; step++) {
            CHECK_EQUAL(walk_for(world, walker, xyz(3, 7, 0.1f), 1), 0);
            CHECK_XYZ(feet_of(walker), 3.0 * step / SECOND, 0.002, -0.1 + 0.1 * step / SECOND, 1e-3);
        }
        CHECK_XYZ(cairn_character_get_velocity(walker), 3, 0, 0.1, 1e-2);
        close_world(world);
    }
}

TEST("it falls by g t^2 / 2, and lands without a bounce") {
    cairn_world_id world = create_yard(BLOCK_MESH);
    cairn_character_id walker = add_character(world, 0, 100, 0);
    CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, 2 * SECOND), 2 * SECOND);
    CHECK_NEAR(feet_of(walker).y, 100 - GRAVITY * 2, 1e-3);
    run(world, 150); // the fall takes 4.47 s
    CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, 10), 0);
    CHECK_XYZ(feet_of(walker), 0, 0, 0, NEARLY);
    close_world(world);
}

TEST("a jump rises v^2 / 2g and lasts 2v / g, and a second one in the air does nothing") {
    cairn_world_id world = create_yard(BLOCK_BOX);
    cairn_character_id walker = add_character(world, 0, 0, 0);
    CHECK_OK(cairn_character_jump(walker, 5));
    CHECK_EQUAL(walk_for(world, walker, xyz(2, 0, 0), 30), 30);
    CHECK_XYZ(feet_of(walker), 1, 1.25, 0, NEARLY);
    CHECK_OK(cairn_character_jump(walker, 5));
    CHECK_BETWEEN(walk_for(world, walker, xyz(2, 0, 0), 60), 29, 30);
    close_world(world);
}

TEST("a throw lasts until it lands, and loses what goes into a wall") {
    cairn_world_id world = create_yard(BLOCK_BOX);
    add_box(world, static_at(0, 2, 2), 10, 2, 1);
    cairn_character_id walker = add_character(world, 0, 0.002, 0);
    CHECK_OK(cairn_character_set_velocity(walker, xyz(3, 5, 4)));
    run(world, 30);
    CHECK_XYZ(cairn_character_get_velocity(walker), 3, 0, 0, 0.1);
    run(world, 2 * SECOND);
    CHECK_XYZ(feet_of(walker), 3, 0, 1 - RADIUS, 0.06);
    close_world(world);
}

TEST("it slides along a wall of many pieces at the part of its velocity that lies along it") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_yard(kind);
        for (int i = -8; i <= 8; i++) {
            add_block(world, static_at(i, 1, 1.5), kind, xyz(0.5f, 1, 0.5f));
        }
        cairn_character_id walker = add_character(world, -7, 0, 0.69);
        for (int degrees = 5; degrees < 90; degrees += 20) {
            float along = 5 * cosf((float)degrees * DEGREES);
            walk_for(world, walker, xyz(along, 0, 5 * sinf((float)degrees * DEGREES)), 3);
            for (int step = 0; step < 40; step++) {
                if (step == 10 && degrees == 45) {
                    cairn_character_jump(walker, 2); // nor does it stick in the air
                }
                run(world, 1);
                CHECK_NEAR(cairn_character_get_velocity(walker).x, along, 0.01);
                CHECK_NEAR(feet_of(walker).z, 1 - RADIUS, NEARLY);
            }
            CHECK(cairn_character_is_grounded(walker));
        }
        close_world(world);
    }
}

static void check_stairs(block_kind kind, float tread, float speed, float sideways) {
    enum { COUNT = 6 };
    test_context("kind %d, tread %g, speed %g", kind, tread, speed);
    cairn_world_id world = create_yard(kind);
    for (int i = 0; i < COUNT; i++) {
        add_block(world, static_at(5 + i * tread, 0.125 + 0.25 * i, 0), kind, xyz(5, 0.125f, 10));
    }
    cairn_character_id walker = add_character(world, -1, 0, 0);
    int step_count = (int)((2 + COUNT * tread) / speed * SECOND);
    CHECK_EQUAL(walk_for(world, walker, xyz(speed, 0, sideways), step_count), 0);
    CHECK_XYZ(feet_of(walker), -1 + speed * step_count / SECOND, 0.25 * COUNT, sideways * step_count / SECOND, 0.02);
    CHECK_EQUAL(walk_for(world, walker, xyz(-speed, 0, -sideways), step_count), 0);
    CHECK_XYZ(feet_of(walker), -1, 0, 0, 0.02);
    close_world(world);
}

TEST("it climbs and descends 0.25 m stairs without leaving the ground or losing speed") {
    FOR_EACH_BLOCK_KIND (kind) {
        check_stairs(kind, 0.3f, 3, 0);
        check_stairs(kind, 0.25f, 0.5f, 0.5f);
        check_stairs(kind, 0.6f, 8, 3);
        check_stairs(kind, 0.3f, 12, 0);
    }
}

TEST("it stays where it stops on the stairs") {
    cairn_world_id world = create_yard(BLOCK_BOX);
    add_box(world, static_at(5, 0.125, 0), 5, 0.125f, 5);
    cairn_character_id walker = add_character(world, -0.5, 0, 0);
    for (int i = 0; i < 10; i++) {
        CHECK_EQUAL(walk_for(world, walker, xyz(3, 0, 0), 1), 0);
        CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, 1), 0);
        CHECK_AT_MOST(wander_of(world, walker), 0);
    }
    close_world(world);
}

static bool climbs(block_kind kind, float step_height, float height, float speed) {
    cairn_world_id world = create_yard(kind);
    add_block(world, static_at(5, height / 2, 0), kind, xyz(5, height / 2, 5));
    cairn_character_id walker = add_character(world, -1, 0, 0);
    CHECK_OK(cairn_character_set_step_height(walker, step_height));
    CHECK_EQUAL(walk_for(world, walker, xyz(speed, 0, 0), (int)(3 / speed * SECOND)), 0);
    cairn_position end = feet_of(walker);
    CHECK_NEAR(end.y, end.x > 0 ? height : 0, NEARLY);
    close_world(world);
    return end.x > 0;
}

TEST("it takes a step of its step height, and is stopped by one 5 cm taller") {
    FOR_EACH_BLOCK_KIND (kind) {
        for (int speed = 1; speed <= 8; speed *= 2) {
            CHECK(climbs(kind, 0.3f, 0.3f, (float)speed) && !climbs(kind, 0.3f, 0.35f, (float)speed));
            CHECK(climbs(kind, 0.6f, 0.6f, (float)speed) && !climbs(kind, 0.6f, 0.65f, (float)speed));
            CHECK(climbs(kind, 0.15f, 0.15f, (float)speed) && !climbs(kind, 0.15f, 0.2f, (float)speed));
        }
    }
}

TEST("it steps over a pipe, and onto a kerb with a steep bevel, but not where its head would not fit") {
    cairn_world_id world = create_yard(BLOCK_BOX);
    add_shaped_body(world, static_at(-3, 0.2, 0), NULL, capsule_shape(xyz(0, 0, -2), xyz(0, 0, 2), 0.03f));
    const vec3 corners[] = {{0, 0, -2},     {0, 0, 2},     {0.14f, 0.25f, -2}, {0.14f, 0.25f, 2},
                            {1, 0.25f, -2}, {1, 0.25f, 2}, {1, 0, -2},         {1, 0, 2}};
    cairn_geometry kerb = {CAIRN_SHAPE_HULL, .hull = cairn_create_hull(corners, LENGTH_OF(corners), 8)};
    add_shaped_body(world, static_at(0, 0, 0), NULL, kerb);
    release_shape(&kerb);
    add_box(world, static_at(5, 0.125, 0), 1, 0.125f, 2);
    add_box(world, static_at(5, 2.4, 0), 3, 0.5f, 2);
    cairn_character_id walker = add_character(world, -4, 0, 0);
    walk_for(world, walker, xyz(2, 0, 0), 5 * SECOND);
    CHECK_BETWEEN(feet_of(walker).x, 4 - RADIUS, 3.8);
    CHECK_BETWEEN(feet_of(walker).y, 0, 0.1);
    CHECK_AT_MOST(wander_of(world, walker), 1e-3);
    close_world(world);
}

TEST("it is stopped by a 50 degree slope, even by jumping, and slides along its foot") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_yard(kind);
        add_slab(world, kind, at(0, 0, 0), 50 * DEGREES);
        cairn_character_id walker = add_character(world, -1, 0, 0);
        CHECK_EQUAL(walk_for(world, walker, xyz(5, 0, 1), 2 * SECOND), 0);
        CHECK_XYZ(feet_of(walker), -RADIUS * tan((double)(25 * DEGREES)), 0, 2, NEARLY);
        for (int step = 0; step < 4 * SECOND; step++) {
            cairn_character_jump(walker, 4);
            walk_for(world, walker, xyz(5, 0, 0), 1);
            CHECK_AT_MOST(feet_of(walker).y, 0.8 + NEARLY);
        }
        close_world(world);
    }
}

TEST("it slides down a 50 degree slope at g sin(angle)") {
    cairn_world_id world = create_world();
    add_slab(world, BLOCK_MESH, at(0, 0, 0), 50 * DEGREES);
    cairn_position start = at(0, (RADIUS + 0.002) / cos((double)(50 * DEGREES)) - RADIUS, 0);
    cairn_character_id walker = add_character(world, 0, start.y, 0);
    CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, SECOND), SECOND);
    CHECK_NEAR(distance_between(feet_of(walker), start), GRAVITY * sin((double)(50 * DEGREES)) / 2, 0.02);
    close_world(world);
}

TEST("it stands still on a 40 degree slope, and runs up and down it without leaving the ground") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_world();
        add_slab(world, kind, at(0, 0, 0), 40 * DEGREES);
        cairn_character_id walker = add_character(world, 0, 0.5, 0);
        run(world, SECOND);
        CHECK_XYZ(feet_of(walker), 0, RADIUS / cos((double)(40 * DEGREES)) - RADIUS, 0, NEARLY);
        CHECK_XYZ(cairn_character_get_ground_normal(walker), -sin((double)(40 * DEGREES)), cos((double)(40 * DEGREES)),
                  0, 1e-3);
        CHECK_AT_MOST(wander_of(world, walker), 0);
        CHECK_EQUAL(walk_for(world, walker, xyz(6, 0, 0), SECOND), 0);
        CHECK_EQUAL(walk_for(world, walker, xyz(-12, 0, 0), SECOND), 0);
        CHECK_NEAR(feet_of(walker).x, -6, NEARLY);
        close_world(world);
    }
}

TEST("it snaps down a drop within its snap distance, and falls from a taller one") {
    for (int i = 0; i < 4; i++) {
        float drop = i % 2 ? 0.8f : 0.3f;
        cairn_world_id world = create_yard(BLOCK_BOX);
        add_box(world, static_at(-2, drop / 2, 0), 2, drop / 2, 2);
        cairn_character_id walker = add_character(world, -1, drop, 0);
        CHECK_OK(cairn_character_set_snap_distance(walker, i < 2 ? 0.3f : 0.8f));
        CHECK_EQUAL(walk_for(world, walker, xyz(3, 0, 0), SECOND) > 0, i == 1);
        CHECK_XYZ(feet_of(walker), 2, 0, 0, 0.02);
        close_world(world);
    }
}

TEST("it does not jitter in an acute corner, and walks straight out") {
    FOR_EACH_BLOCK_KIND (kind) {
        for (int degrees = 3; degrees < 45; degrees += 12) {
            double angle = degrees * DEGREES;
            cairn_world_id world = create_yard(kind);
            for (int side = -1; side <= 1; side += 2) {
                cairn_body_def def = static_at(0.5 * sin(angle), 1, 0.5 * side * cos(angle));
                def.rotation = cairn_quat_from_axis_angle(xyz(0, 1, 0), (float)(side * angle));
                add_block(world, def, kind, xyz(10, 1, 0.5f));
            }
            cairn_character_id walker = add_character(world, -8, 0, 0);
            CHECK_EQUAL(walk_for(world, walker, xyz(5, 0, 0.1f), 2 * SECOND), 0);
            CHECK_NEAR(feet_of(walker).x, -(RADIUS + 0.002) / sin(angle), 0.02);
            CHECK_AT_MOST(wander_of(world, walker), 1e-3);
            walk_for(world, walker, xyz(-3, 0, 0), 1);
            CHECK_NEAR(cairn_character_get_velocity(walker).x, -3, 0.01);
            close_world(world);
        }
    }
}

TEST("it does not jitter under a sloping ceiling, or where a ramp meets a flat one") {
    FOR_EACH_BLOCK_KIND (kind) {
        for (int degrees = 10; degrees < 80; degrees += 20) {
            double angle = degrees * DEGREES;
            cairn_world_id world = create_yard(kind);
            add_slab(world, kind, at(0, 1.8, 0), (float)(CAIRN_PI - angle));
            cairn_character_id walker = add_character(world, -3, 0, 0);
            CHECK_EQUAL(walk_for(world, walker, xyz(4, 0, 0), SECOND), 0);
            CHECK_XYZ(feet_of(walker), -(RADIUS + 0.002 - (RADIUS - 0.002) * cos(angle)) / sin(angle), 0, 0, NEARLY);
            CHECK_AT_MOST(wander_of(world, walker), 1e-3);
            walk_for(world, walker, xyz(4, 0, 1), SECOND);
            CHECK_NEAR(feet_of(walker).z, 1, NEARLY);
            close_world(world);
        }
        cairn_world_id world = create_world();
        add_slab(world, kind, at(0, 0, 0), 20 * DEGREES);
        add_slab(world, kind, at(0, 1.8, 0), CAIRN_PI);
        cairn_character_id walker = add_character(world, -3, -1, 0);
        walk_for(world, walker, xyz(4, 0, 1), 2 * SECOND);
        CHECK_NEAR(feet_of(walker).y, 0, NEARLY);
        CHECK_NEAR(feet_of(walker).z, 2, NEARLY);
        walk_for(world, walker, xyz(4, 0, 0), 1);
        CHECK_AT_MOST(wander_of(world, walker), 1e-3);
        close_world(world);
    }
}

TEST("a ceiling ends a jump, and it falls at once") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_yard(kind);
        add_slab(world, kind, at(0, 2.3, 0), CAIRN_PI);
        cairn_character_id walker = add_character(world, 0, 0, 0);
        cairn_character_jump(walker, 10);
        run(world, 4);
        CHECK_NEAR(feet_of(walker).y, 0.5, NEARLY);
        CHECK_NEAR(walk_for(world, walker, VEC3_ZERO, SECOND), sqrt(2 * 0.5 / GRAVITY) * SECOND, 2);
        close_world(world);
    }
}

TEST("caught between two steep slopes, it can stand, walk along and jump") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_world();
        add_slab(world, kind, at(0, 0, 0), 60 * DEGREES);
        add_slab(world, kind, at(0, 0, 0), -60 * DEGREES);
        cairn_character_id walker = add_character(world, 0.3, 2, 0);
        run(world, SECOND);
        CHECK_EQUAL(walk_for(world, walker, xyz(0, 0, 2), SECOND), 0);
        CHECK_XYZ(feet_of(walker), 0, RADIUS, 2, 0.01);
        CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, SECOND), 0);
        cairn_character_jump(walker, 5);
        run(world, 30);
        CHECK_NEAR(feet_of(walker).y, RADIUS + 1.25, 0.01);
        close_world(world);
    }
}

TEST("it stands still in a sloping gully, and walks down it at the speed asked for") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_world();
        add_slab(world, kind, at(0, 0, 0), 60 * DEGREES);
        add_slab(world, kind, at(0, 0, 0), -60 * DEGREES);
        vec3 up = xyz(0, cosf(20 * DEGREES), sinf(20 * DEGREES));
        vec3 downhill = xyz(0, up.z, -up.y);
        cairn_character_id walker = add_character(world, 0, 0.5, 0);
        CHECK_OK(cairn_character_set_up(walker, up));
        run(world, SECOND);
        CHECK_AT_MOST(wander_of(world, walker), 1e-3);
        cairn_position start = feet_of(walker);
        CHECK_EQUAL(walk_for(world, walker, vec3_scale(downhill, 2), SECOND), 0);
        CHECK_NEAR(vec3_dot(position_sub(feet_of(walker), start), downhill), 2, NEARLY);
        close_world(world);
    }
}

TEST("it gets out of a floor or a wall that it is put in, by the shortest way, and gains no speed") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_yard(kind);
        add_block(world, static_at(5, 2, 0), kind, xyz(1, 2, 5));
        cairn_character_id walker = add_character(world, 0, -0.6, 0);
        CHECK_EQUAL(walk_for(world, walker, VEC3_ZERO, 10), 0);
        CHECK_XYZ(feet_of(walker), 0, 0, 0, NEARLY);
        CHECK_OK(cairn_character_set_position(walker, at(kind == BLOCK_MESH ? 3.9 : 4.4, 0, 0)));
        run(world, 10);
        CHECK_XYZ(feet_of(walker), 4 - RADIUS, 0, 0, NEARLY);
        close_world(world);
    }
}

TEST("at 300 m/s it does not pass through a sheet, from either side") {
    for (int side = -1; side <= 1; side += 2) {
        cairn_world_id world = create_yard(BLOCK_BOX);
        cairn_body_def def = static_at(0, 0, 0);
        def.rotation = turn_about_z(90 * DEGREES);
        add_mesh_body(world, def, NULL, create_square_mesh(10, false));
        cairn_character_id walker = add_character(world, 8 * side, 0, 0);
        walk_for(world, walker, xyz((float)side * -300, 0, 0), 5);
        CHECK_XYZ(feet_of(walker), side * RADIUS, 0, 0, NEARLY);
        close_world(world);
    }
}

TEST("it crouches under a beam, and stands up only once there is room") {
    FOR_EACH_BLOCK_KIND (kind) {
        cairn_world_id world = create_yard(kind);
        add_block(world, static_at(2, 1.25, 0), kind, xyz(1, 0.05f, 2));
        cairn_character_id walker = add_character(world, 0, 0, 0);
        walk_for(world, walker, xyz(2, 0, 0), SECOND);
        CHECK_NEAR(feet_of(walker).x, 1 - RADIUS, NEARLY);
        CHECK_OK(cairn_character_set_height(walker, 1));
        run(world, 30);
        CHECK_OK(cairn_character_set_height(walker, 1.8f));
        for (int step = 0; step < SECOND; step++) {
            run(world, 1);
            CHECK_EQUAL(cairn_character_get_height(walker) == 1.8f, feet_of(walker).x > 3 + RADIUS + 0.001);
        }
        CHECK_NEAR(cast_ray(world, at(feet_of(walker).x, 5, 0), xyz(0, -5, 0)).point.y, 1.8, NEARLY);
        close_world(world);
    }
}

TEST("with any up, and far from the origin, it climbs and jumps just the same") {
    test_random random = {3};
    for (int i = 0; i < 8; i++) {
        cairn_transform site = {at(i * 1e6, 0, -i * 1e6), random_turn(&random)};
        cairn_world_id world = create_world();
        CHECK_OK(cairn_world_set_gravity(world, quat_rotate(site.q, xyz(0, -10, 0))));
        cairn_body_def def = static_at(0, 0, 0);
        def.rotation = site.q;
        def.position = transform_apply(&site, xyz(0, -0.5f, 0));
        add_block(world, def, (block_kind)(i % BLOCK_KIND_COUNT), xyz(10, 0.5f, 10));
        def.position = transform_apply(&site, xyz(4, 0, 0));
        add_block(world, def, (block_kind)(i % BLOCK_KIND_COUNT), xyz(3, 0.25f, 3));
        cairn_character_id walker = add_character(world, site.p.x, site.p.y, site.p.z);
        CHECK_EQUAL(walk_for(world, walker, quat_rotate(site.q, xyz(2, 0, 0)), SECOND), 0);
        cairn_character_jump(walker, 5);
        run(world, 30);
        CHECK_XYZ(transform_unapply(&site, feet_of(walker)), 3, 1.5, 0, NEARLY);
        close_world(world);
    }
}

TEST("with its up turned in each step, it walks right round a planet") {
    cairn_world_id world = create_world();
    add_sphere(world, static_at(0, 0, 0), 5);
    cairn_character_id walker = add_character(world, 0, 5, 0);
    for (int step = 0; step < 400; step++) { // its lower centre goes 2 pi 5.3 m at 5 m/s
        vec3 up = vec3_direction(
            vec3_add_scaled(position_sub(feet_of(walker), at(0, 0, 0)), cairn_character_get_up(walker), RADIUS));
        CHECK_OK(cairn_character_set_up(walker, up));
        CHECK_EQUAL(walk_for(world, walker, xyz(5 * up.y, -5 * up.x, 0), 1), 0);
    }
    CHECK_XYZ(feet_of(walker), 0, 5, 0, 0.05);
    close_world(world);
}

TEST("it walks on a plane, and on a mesh too fine to be held at once") {
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_world();
        if (i == 0) {
            add_shaped_body(world, static_at(1e7, 0, 0), NULL, plane_shape(xyz(0, 1, 0), 0));
        } else {
            add_mesh_body(world, static_at(0, 0, 0), NULL, cairn_create_grid_mesh(100, 100, 0.03f, 1));
        }
        add_shaped_body(world, static_at(1.2, 1, 0), NULL, round_shape(CAIRN_SHAPE_CYLINDER, 0.2f, 1));
        cairn_character_id walker = add_character(world, -1, 0, 0);
        CHECK_EQUAL(walk_for(world, walker, xyz(3, 0, 0), 40), 0);
        CHECK_XYZ(feet_of(walker), 1 - RADIUS, 0, 0, NEARLY);
        close_world(world);
    }
}
