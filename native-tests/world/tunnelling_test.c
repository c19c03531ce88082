// Fast bodies against a level's geometry, and against each other.
#include "support/level.h"

enum { SHOT_COUNT = 200, COLUMNS = 20 };

typedef struct volley {
    int first_type, type_count;
    float spin;    ///< rad/s, the most about each axis
    float slant;   ///< the most sideways speed, as a share of the forward speed
    float heading; ///< +1 flies up, and -1 down
} volley;

static const volley spheres_and_boxes = {0, 0, 10, 0, -1};

/// Fires shapes of 0.1 m at 50 to 400 m/s at whatever lies along y = 0. Returns how many get through.
static int count_passes(cairn_world_id world, volley v) {
    test_random random = {5};
    cairn_body_id shots[SHOT_COUNT];
    for (int i = 0; i < SHOT_COUNT; i++) {
        int row = i / COLUMNS;
        cairn_body_def def = dynamic_at(3 * row, -v.heading * random_between(&random, 5, 10), 3 * (i % COLUMNS));
        float speed = random_between(&random, 50, 400);
        def.linear_velocity = random_xyz(&random, v.slant * speed);
        def.linear_velocity.y = v.heading * speed;
        def.angular_velocity = random_xyz(&random, v.spin);
        def.rotation = random_turn(&random);
        int type = v.type_count > 0 ? v.first_type + i % v.type_count : i % 2 * CAIRN_SHAPE_BOX;
        cairn_geometry geometry = solid_shape(type, 0.05f);
        shots[i] = add_shaped_body(world, def, NULL, geometry);
        release_shape(&geometry);
    }
    run(world, SECOND / 2);

    int passed_count = 0;
    for (int i = 0; i < SHOT_COUNT; i++) {
        passed_count += v.heading * height_of(shots[i]) > 0;
    }
    close_world(world);
    return passed_count;
}

typedef enum barrier { THIN_WALL, SQUARE, TWO_SIDED_SQUARE, GRID, FIELD, PLANE, BARRIER_COUNT } barrier;

static cairn_world_id create_barrier(barrier kind) {
    test_context("barrier %d", kind);
    cairn_world_id world = create_space();
    cairn_body_def def = static_at(0, 0, 0);
    if (kind == THIN_WALL) {
        add_box(world, def, 300, 0.025f, 300);
    } else if (kind == GRID) {
        add_mesh_body(world, def, NULL, cairn_create_grid_mesh(100, 100, 6, 1));
    } else if (kind == FIELD) {
        add_tile(world, def, NULL, TILE_HEIGHT_FIELD, 600);
    } else if (kind == PLANE) {
        add_shaped_body(world, def, NULL, plane_shape(xyz(0, 1, 0), 0));
    } else {
        add_mesh_body(world, def, NULL, create_square_mesh(300, kind == TWO_SIDED_SQUARE));
    }
    return world;
}

TEST("of 200 spheres and boxes at 50 to 400 m/s, none passes a 5 cm wall, a mesh, a height field or a plane") {
    for (barrier kind = 0; kind < BARRIER_COUNT; kind++) {
        CHECK_EQUAL(count_passes(create_barrier(kind), spheres_and_boxes), 0);
    }
}

TEST("none passes the back of a double-sided mesh, and all pass the back of a one-sided one") {
    volley upward = spheres_and_boxes;
    upward.heading = 1;
    CHECK_EQUAL(count_passes(create_barrier(TWO_SIDED_SQUARE), upward), 0);
    CHECK_EQUAL(count_passes(create_barrier(SQUARE), upward), SHOT_COUNT);
}

TEST("nor does any solid kind pass that spins fast and comes at a slant") {
    for (barrier kind = 0; kind < BARRIER_COUNT; kind++) {
        CHECK_EQUAL(count_passes(create_barrier(kind), (volley){0, SOLID_TYPE_COUNT, 100, 0.7f, -1}), 0);
    }
}

/// A rod, a plank, a disc or a dumbbell, 2 m across and thin.
static cairn_body_id add_long_body(cairn_world_id world, cairn_body_def def, int which) {
    const cairn_geometry kinds[] = {capsule_shape(xyz(-1, 0, 0), xyz(1, 0, 0), 0.04f),
                                    cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 0.03f, 0.15f)),
                                    round_shape(CAIRN_SHAPE_CYLINDER, 1, 0.04f)};
    const cairn_compound_child ends[] = {box_child(xyz(-1, 0, 0), xyz(0.1f, 0.1f, 0.1f)),
                                         box_child(xyz(1, 0, 0), xyz(0.1f, 0.1f, 0.1f))};
    return which < LENGTH_OF(kinds) ? add_shaped_body(world, def, NULL, kinds[which])
                                    : add_compound_body(world, def, NULL, ends, LENGTH_OF(ends));
}

TEST("long thin bodies that tumble fast end wholly on their own side of a thin barrier") {
    for (barrier kind = THIN_WALL; kind <= GRID; kind++) {
        cairn_world_id world = create_barrier(kind);
        cairn_world_set_gravity(world, xyz(0, -10, 0));
        test_random random = {9};
        cairn_body_id bodies[48];
        for (int i = 0; i < LENGTH_OF(bodies); i++) {
            int row = i / 8;
            cairn_body_def def = dynamic_at(20 * row - 50, 3, 20 * (i % 8) - 70);
            def.linear_velocity = xyz(0, -random_between(&random, 5, 150), 0);
            def.angular_velocity = random_xyz(&random, 25);
            def.rotation = random_turn(&random);
            bodies[i] = add_long_body(world, def, i % 4);
            cairn_shape_set_filter(shape_of(bodies[i]), (cairn_filter){1, 1, -1});
        }
        run(world, SECOND);
        for (int i = 0; i < LENGTH_OF(bodies); i++) {
            test_context("barrier %d, body %d", kind, i);
            CHECK_AT_LEAST(height_of(bodies[i]), 0);
        }
        close_world(world);
    }
}

TEST("a blade that only spins is stopped by a thin post that it would turn past in a step") {
    cairn_world_id world = create_space();
    add_box(world, static_at(1.8 * cos(20.0 * DEGREES), 1.8 * sin(20.0 * DEGREES), 0), 0.02f, 0.02f, 1);
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.angular_velocity = xyz(0, 0, 40);
    def.motion_locks = (cairn_motion_locks){.linear_x = true, .linear_y = true, .linear_z = true};
    cairn_body_id blade = add_box(world, def, 2, 0.02f, 0.1f);
    for (int step = 0; step < 5; step++) {
        run(world, 1);
        CHECK_AT_MOST(cairn_body_get_world_vector(blade, xyz(1, 0, 0)).y, sin(20.0 * DEGREES));
    }
    CHECK_AT_MOST(cairn_body_get_angular_velocity(blade).z, 0.1);
    close_world(world);
}

static cairn_body_id add_bullet(cairn_world_id world, cairn_position from, float speed) {
    cairn_body_def def = moving_at(dynamic_at(from.x, from.y, from.z), speed, 0, 0);
    def.is_bullet = true;
    return add_sphere(world, def, 0.1f);
}

TEST("two bullets that meet head-on at 100 m/s each stop dead") {
    for (int i = 0; i < 20; i++) {
        double half_gap = 3 + 0.09 * i;
        test_context("%g m apart", 2 * half_gap);
        cairn_world_id world = create_space();
        cairn_body_id left = add_bullet(world, at(-half_gap, 0, 0), 100);
        cairn_body_id right = add_bullet(world, at(half_gap, 0, 0), -100);
        run(world, 10);
        CHECK_AT_MOST(cairn_body_get_position(left).x, -0.09);
        CHECK_AT_LEAST(cairn_body_get_position(right).x, 0.09);
        CHECK_XYZ(cairn_body_get_linear_velocity(left), 0, 0, 0, 1);
        CHECK_XYZ(cairn_body_get_linear_velocity(right), 0, 0, 0, 1);
        close_world(world);
    }
}

TEST("bullets whose paths cross at different times, or that fly in file, miss each other") {
    cairn_world_id world = create_space();
    cairn_body_id leader = add_bullet(world, at(-0.4, 0, 0), 120);
    cairn_body_id follower = add_bullet(world, at(-0.9, 0, 0), 120);
    cairn_body_id crosser = add_bullet(world, at(0, -1.7, 0), 0);
    cairn_body_set_linear_velocity(crosser, xyz(0, 120, 0));
    run(world, 5);
    CHECK_XYZ(cairn_body_get_position(leader), 9.6, 0, 0, 1e-3);
    CHECK_XYZ(cairn_body_get_position(follower), 9.1, 0, 0, 1e-3);
    CHECK_XYZ(cairn_body_get_position(crosser), 0, 8.3, 0, 1e-3);
    close_world(world);
}

TEST("a bullet does not pass a thin wall that comes to meet it, or one that flees") {
    const float wall_speeds[] = {-30, -10, -1, 10};
    for (int i = 0; i < 40 * LENGTH_OF(wall_speeds); i++) {
        int place = i / LENGTH_OF(wall_speeds);
        float wall_speed = wall_speeds[i % LENGTH_OF(wall_speeds)];
        test_context("wall at %g m/s, start %d", wall_speed, place);
        cairn_world_id world = create_space();
        cairn_body_id wall = add_box(world, moving_at(kinematic_at(0, 0, 0), wall_speed, 0, 0), 0.025f, 2, 2);
        cairn_body_id bullet = add_bullet(world, at(-3 - 0.055 * place, 0, 0), 100);
        run(world, 10);
        CHECK_AT_MOST(cairn_body_get_position(bullet).x, cairn_body_get_position(wall).x);
        close_world(world);
    }
}

TEST("cubes of 0.1 m that hit a thin disc at 20 m/s, from its centre to its rim, all stay on top") {
    const cairn_geometry discs[] = {round_shape(CAIRN_SHAPE_CYLINDER, 10, 0.05f), prism_shape(64, 10, 0.05f)};
    for (int which = 0; which < LENGTH_OF(discs); which++) {
        cairn_world_id world = create_world();
        add_shaped_body(world, static_at(0, -0.05, 0), NULL, discs[which]);
        release_shape(&discs[which]);
        cairn_body_id cubes[100];
        for (int i = 0; i < LENGTH_OF(cubes); i++) {
            cairn_body_def def = dynamic_at(0.1 * i * cos(2.4 * i), 2 + 0.01 * i, 0.1 * i * sin(2.4 * i));
            cubes[i] = add_box(world, moving_at(def, 0, -20, 0), 0.05f, 0.05f, 0.05f);
        }
        run(world, 2 * SECOND);
        for (int i = 0; i < LENGTH_OF(cubes); i++) {
            test_context("disc %d, cube %d", which, i);
            CHECK_NEAR(height_of(cubes[i]), 0.05, 0.005);
        }
        close_world(world);
    }
}

enum { STACK_HEIGHT = 6, SCENE_BODY_COUNT = STACK_HEIGHT + 2 };

/// A stack on a mesh, a bullet that is fired into the mesh, and one that is fired at a loose cube on it.
static void play_scene_at(double x, cairn_position ends[SCENE_BODY_COUNT + 1]) {
    cairn_world_id world = create_world();
    add_mesh_body(world, static_at(x, 0, 0), NULL, cairn_create_grid_mesh(40, 40, 1, 1));
    cairn_body_id bodies[SCENE_BODY_COUNT + 1];
    for (int i = 0; i < STACK_HEIGHT; i++) {
        bodies[i] = add_cube(world, dynamic_at(x + 0.25, 0.5 + i, 0.25));
    }
    bodies[STACK_HEIGHT] = add_bullet(world, at(x + 5, 8, 5), 0);
    cairn_body_set_linear_velocity(bodies[STACK_HEIGHT], xyz(0, -300, 0));
    bodies[STACK_HEIGHT + 1] = add_bullet(world, at(x - 12, 0.5, -5), 300);
    bodies[SCENE_BODY_COUNT] = add_cube(world, dynamic_at(x, 0.5, -5));
    run(world, 2 * SECOND);
    CHECK(!cairn_body_is_awake(bodies[0]));
    for (int i = 0; i <= SCENE_BODY_COUNT; i++) {
        ends[i] = cairn_body_get_position(bodies[i]);
        ends[i].x -= x;
    }
    close_world(world);
}

TEST("a bullet and a stack on a mesh behave 10,000 km out as they do at the origin") {
    cairn_position home[SCENE_BODY_COUNT + 1];
    cairn_position away[SCENE_BODY_COUNT + 1];
    play_scene_at(0, home);
    play_scene_at(1e7, away);
    CHECK_XYZ(home[STACK_HEIGHT - 1], 0.25, STACK_HEIGHT - 0.5, 0.25, 0.02);
    CHECK_XYZ(home[STACK_HEIGHT], 5, 0.1, 5, 0.005);

    // The cube takes the bullet's momentum, and slides v^2 / 2 mu g.
    double bullet_mass = 1000 * 4.0 / 3 * CAIRN_PI * 0.1 * 0.1 * 0.1;
    double speed = 300 * bullet_mass / (CUBE_MASS + bullet_mass);
    CHECK_NEAR(home[SCENE_BODY_COUNT].x, speed * speed / (2 * 0.6 * GRAVITY), 0.015);
    for (int i = 0; i <= SCENE_BODY_COUNT; i++) {
        test_context("body %d", i);
        CHECK_AT_MOST(distance_between(home[i], away[i]), 1e-3);
    }
}
