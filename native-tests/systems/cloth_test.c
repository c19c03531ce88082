// Cloth, ropes and closed bodies against what physics says of them.
#include "support/soft_rig.h"

#include <stdlib.h>

static double gap_between(cairn_vec3 a, cairn_vec3 b) {
    return length_of(xyz(a.x - b.x, a.y - b.y, a.z - b.z));
}

static cairn_vec3 mean_velocity(cairn_soft_body_id soft) {
    static cairn_vec3 velocities[MOST_RIG_VERTICES];
    int count = cairn_soft_body_get_info(soft).vertex_count;
    CHECK_OK(cairn_soft_body_get_velocities(soft, velocities, count));
    double sum[3] = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        sum[0] += (double)velocities[i].x;
        sum[1] += (double)velocities[i].y;
        sum[2] += (double)velocities[i].z;
    }
    return xyz((float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count));
}

static void pin_corners(cairn_soft_body_id cloth, int side) {
    const int corners[] = {0, side - 1, side * (side - 1), side * side - 1};
    for (int i = 0; i < LENGTH_OF(corners); i++) {
        pin_in_place(cloth, corners[i]);
    }
}

TEST("a 64 x 64 cloth hung by two corners comes to rest with 99% of its edges stretched under 2%") {
    enum { SIDE = 64 };
    const double spacing = 0.05, width = spacing * (SIDE - 1);
    cairn_world_id world = create_world();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
    cairn_soft_body_id cloth = cairn_create_cloth(world, &def, SIDE, SIDE, (float)spacing);
    cairn_soft_body_pin(cloth, 0, at(0.05 * width, 0, 0));
    cairn_soft_body_pin(cloth, SIDE - 1, at(0.95 * width, 0, 0));
    int step_count = run_until_still(world, cloth, 20 * SECOND);
    CHECK_AT_MOST(step_count, 20 * SECOND);

    const cairn_vec3 *p = positions_from(cloth, at(0, 0, 0));
    int stretched_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        stretched_count += i % SIDE + 1 < SIDE && gap_between(p[i], p[i + 1]) >= 1.02 * spacing;
        stretched_count += i / SIDE + 1 < SIDE && gap_between(p[i], p[i + SIDE]) >= 1.02 * spacing;
    }
    test_note("asleep after %d steps, with %d of 8064 edges stretched 2%% or more", step_count, stretched_count);
    CHECK_AT_MOST(stretched_count, 0.01 * 2 * SIDE * (SIDE - 1));
    CHECK_NEAR(p[SIDE * SIDE - 1].y, -width, 0.05 * width);
    CHECK_XYZ(pin_force_of(cloth), 0, GRAVITY, 0, 0.1);
    close_world(world);
}

TEST("a rope hangs in its catenary, at the origin and 10,000 km from it") {
    // 5 m between points 4 m apart: 2 a sinh(2 / a) = 5.
    const double a = 1.6910094, sag = a * (cosh(2 / a) - 1);
    for (int is_far = 0; is_far < 2; is_far++) {
        const double x = is_far * 1e7;
        cairn_world_id world = create_world();
        cairn_soft_body_id rope = add_rope(world, soft_at(CAIRN_SOFT_ROPE, x - 2.5, x, 0), 41, xyz(5, 0, 0));
        cairn_soft_body_pin(rope, 0, at(x - 2, x, 0));
        cairn_soft_body_pin(rope, 40, at(x + 2, x, 0));
        CHECK_AT_MOST(run_until_still(world, rope, 30 * SECOND), 30 * SECOND);
        const cairn_vec3 *p = positions_from(rope, at(x, x, 0));
        double worst = 0;
        for (int i = 0; i <= 40; i++) {
            worst = fmax(worst, fabs((double)p[i].y - a * (cosh((double)p[i].x / a) - cosh(2 / a))));
        }
        test_note("within %.2f%% of its sag", 100 * worst / sag);
        CHECK_AT_MOST(worst, 0.02 * sag);
        close_world(world);
    }
}

TEST("a spring stretches by its load over its stiffness, whatever the sub-steps") {
    for (int sub_steps = 1; sub_steps <= 16; sub_steps *= 4) {
        cairn_world_id world = create_world();
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_ROPE, 0, 0, 0);
        def.stretch_stiffness = 200;
        def.enable_tethers = def.enable_sleep = false;
        def.linear_damping = 10;
        def.sub_steps = sub_steps;
        cairn_soft_body_id rope = add_rope(world, def, 5, xyz(0, -1, 0));
        pin_in_place(rope, 0);
        run(world, 3 * SECOND);
        double stretch = (4 + 3 + 2 + 1) * 0.2 * GRAVITY / 200;
        CHECK_NEAR(vertex_at(rope, 4).y, -1 - stretch, 0.03 * stretch);
        close_world(world);
    }
}

TEST("a stiff rope droops as a cantilever does") {
    cairn_world_id world = create_world();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_ROPE, 0, 0, 0);
    def.mass = 0.11f;
    def.bend_stiffness = 2;
    def.linear_damping = 10;
    def.sub_steps = 32;
    def.enable_sleep = false;
    cairn_soft_body_id rope = add_rope(world, def, 11, xyz(1, 0, 0));
    pin_in_place(rope, 0);
    pin_in_place(rope, 1);
    run(world, 2 * SECOND);
    // The joint that is k links from the tip bears the moment m g l k (k + 1) / 2, and turns by that times l / EI.
    double droop = 0;
    for (int k = 1; k <= 9; k++) {
        droop += 0.01 * GRAVITY * 0.1 * k * (k + 1) / 2 * (0.1 / 2) * 0.1 * k;
    }
    CHECK_NEAR(vertex_at(rope, 10).y, -droop, 0.1 * droop);
    close_world(world);
}

/// A grid of 10 g particles, 10 cm apart, that comes to rest in four seconds.
static cairn_soft_body_id add_damped_grid(cairn_world_id world, cairn_soft_body_def def, int count_x, int count_z) {
    def.mass = 0.01f * (float)(count_x * count_z);
    def.linear_damping = 7;
    def.air_density = 0;
    def.enable_tethers = def.enable_sleep = false;
    return cairn_create_cloth(world, &def, count_x, count_z, 0.1f);
}

TEST("a grid droops as a row of cantilevers, along either axis and whatever the sub-steps") {
    for (int i = 0; i < 4; i++) {
        bool is_along_x = i % 2;
        cairn_world_id world = create_world();
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
        def.sub_steps = i < 2 ? 1 : 4;
        def.bend_stiffness = 0.1f * (float)def.sub_steps;
        def.gravity_scale = 0.1f * def.bend_stiffness;
        cairn_soft_body_id grid = add_damped_grid(world, def, is_along_x ? 7 : 4, is_along_x ? 4 : 7);
        for (int vertex = 0; vertex < 28; vertex++) {
            if ((is_along_x ? vertex % 7 : vertex / 4) < 2) {
                pin_in_place(grid, vertex);
            }
        }
        run(world, 4 * SECOND);
        // The joint that is k edges from the tip turns by the moment m g l k (k + 1) / 2 over the stiffness.
        double droop = 0;
        for (int k = 1; k <= 5; k++) {
            droop +=
                0.01 * (double)(def.gravity_scale / def.bend_stiffness) * GRAVITY * 0.1 * k * (k + 1) / 2 * 0.1 * k;
        }
        CHECK_NEAR(vertex_at(grid, is_along_x ? 6 : 24).y, -droop, 0.05 * droop);
        CHECK_NEAR(vertex_at(grid, 27).y, -droop, 0.05 * droop);
        close_world(world);
    }
}

TEST("a grid of any width shears by its load over the stiffness of its diagonals") {
    for (int width = 4; width <= 10; width++) {
        cairn_world_id world = create_world();
        CHECK_OK(cairn_world_set_gravity(world, xyz(0.1f, 0, 0)));
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
        def.shear_stiffness = 2;
        def.bend_stiffness = 0;
        def.sub_steps = 4;
        int row_count = 3 + width % 2;
        cairn_soft_body_id grid = add_damped_grid(world, def, width, row_count);
        for (int vertex = 0; vertex < width; vertex++) {
            pin_in_place(grid, vertex);
        }
        run(world, 4 * SECOND);
        // A cell's two diagonals are together a spring of their stiffness, and a row of cells bears all beyond it.
        double shift = 0;
        for (int beyond = 1; beyond < row_count; beyond++) {
            shift += beyond * width * 0.01 * 0.1 / (2.0 * (width - 1));
        }
        CHECK_NEAR(vertex_at(grid, (row_count - 1) * width).x, shift, 0.05 * shift);
        close_world(world);
    }
}

TEST("a level sheet falls at the speed at which its drag is its weight, and lift pushes a tilted one sideways") {
    cairn_world_id world = create_world();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
    def.linear_damping = 0;
    const cairn_vec3 corners[] = {{0, 0, 0}, {0, 0, 2}, {1, 0, 0}};
    cairn_soft_body_id sheet =
        cairn_create_mesh_cloth(world, &def, &(cairn_soft_mesh){.vertices = corners, .vertex_count = 3});
    def.gravity_scale = 0;
    def.rotation = turn_about_z(45 * DEGREES);
    def.wind = xyz(2, 0, 0);
    cairn_soft_body_id kite = add_sheet(world, def, 2, 1);
    run(world, 1);
    double push = 0.5 * 1.2 * 2 * 2 * 0.5 * (double)TIME_STEP;
    CHECK_XYZ(mean_velocity(kite), push, -push, 0, 0.03 * push);
    run(world, 3 * SECOND);
    CHECK_NEAR(mean_velocity(sheet).y, -sqrt(2 * GRAVITY / 1.2), 0.1);
    close_world(world);
}

TEST("a cloth held by four corners carries a ball, and its pins bear the weight of both") {
    cairn_world_id world = create_world();
    cairn_soft_body_id cloth = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 2, 0), 24, 2);
    pin_corners(cloth, 24);
    cairn_body_def def = dynamic_at(0, 2.3, 0);
    def.mass = 4;
    def.linear_damping = def.angular_damping = 1;
    cairn_body_id ball = add_sphere(world, def, 0.25f);
    CHECK_AT_MOST(run_until_still(world, cloth, 20 * SECOND), 20 * SECOND);
    test_note("the pins bear %.2f N of 50", (double)pin_force_of(cloth).y);
    CHECK_XYZ(pin_force_of(cloth), 0, 5 * GRAVITY, 0, 0.05 * 5 * GRAVITY);
    CHECK_BETWEEN(height_of(ball), 1.7, 2.25);
    CHECK(!cairn_body_is_awake(ball));

    cairn_soft_body_unpin(cloth, CAIRN_ALL_VERTICES);
    run(world, SECOND);
    CHECK_AT_MOST(height_of(ball), 0);
    close_world(world);
}

TEST("a light rope swings a heavy body without stretching or gaining energy") {
    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(2, 0, 0);
    def.mass = 200;
    cairn_body_id bob = add_sphere(world, def, 0.2f);
    cairn_soft_body_id rope = add_rope(world, soft_at(CAIRN_SOFT_ROPE, 0, 0, 0), 12, xyz(1.75f, 0, 0));
    pin_in_place(rope, 0);
    cairn_soft_body_pin_to_body(rope, 11, bob, xyz(-0.25f, 0, 0));
    double tension = 0;
    for (int step = 0; step < 3 * SECOND; step++) {
        run(world, 1);
        double speed = length_of(cairn_body_get_linear_velocity(bob));
        CHECK_AT_MOST(distance_between(cairn_body_get_position(bob), at(0, 0, 0)), 2.01);
        CHECK_BETWEEN(0.5 * speed * speed + GRAVITY * height_of(bob), -3, 0.1);
        if (step < SECOND) { // by when it has passed the bottom once
            tension = fmax(tension, (double)cairn_soft_body_get_pin(rope, 0).force.y);
        }
    }
    CHECK_NEAR(tension, 3 * 200 * GRAVITY, 0.1 * 3 * 200 * GRAVITY);

    cairn_destroy_body(bob);
    CHECK(!cairn_soft_body_get_pin(rope, 11).is_pinned);
    run(world, 1);
    CHECK_EQUAL(cairn_soft_body_get_info(rope).pin_count, 1);
    close_world(world);
}

TEST("a ball that strikes a cloth in space shares its momentum with it") {
    cairn_world_id world = create_space();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
    def.linear_damping = def.air_density = 0;
    cairn_soft_body_id cloth = add_sheet(world, def, 16, 1);
    cairn_body_def ball_def = dynamic_at(0.05, 0.5, 0);
    ball_def.mass = 2;
    ball_def.linear_velocity = xyz(0, -6, 0);
    cairn_body_id ball = add_sphere(world, ball_def, 0.2f);
    run(world, SECOND);
    CHECK_NEAR(2 * cairn_body_get_linear_velocity(ball).y + mean_velocity(cloth).y, -12, 0.02);
    CHECK_AT_MOST(mean_velocity(cloth).y, -3);
    close_world(world);
}

/// The least distance from a vertex to any shape, which is zero if one is inside.
static double clearance_of(cairn_world_id world, cairn_soft_body_id cloth, cairn_position origin) {
    const cairn_vec3 *p = positions_from(cloth, origin);
    double least = 1;
    for (int i = cairn_soft_body_get_info(cloth).vertex_count; i-- > 0;) {
        cairn_position point = at(origin.x + (double)p[i].x, origin.y + (double)p[i].y, origin.z + (double)p[i].z);
        cairn_point_result nearest = cairn_world_closest_point(world, point, 0.02f, cairn_default_query_filter());
        least = nearest.hit ? fmin(least, (double)nearest.distance) : least;
    }
    return least;
}

/// Drops a cloth on a shape, which must catch it and keep at least half its thickness from it in every step.
static void check_drape(const char *name, cairn_geometry geometry, cairn_body_def def) {
    test_context("on a %s", name);
    cairn_world_id world = create_world();
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_create_shape(body, &shape_def, geometry);
    cairn_position origin = def.position;
    cairn_soft_body_id cloth = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, origin.x, origin.y + 1, origin.z), 21, 1.6f);
    double least = 1;
    for (int step = 0; step < 75; step++) {
        run(world, 1);
        least = fmin(least, clearance_of(world, cloth, origin));
    }
    CHECK_BETWEEN(least, 0.005, 0.0101);
    CHECK_BETWEEN(cairn_soft_body_get_info(cloth).bounds.upper.y - height_of(body), 0, 0.9);
    close_world(world);
}

TEST("cloth drapes over every kind of shape with no particle inside") {
    const cairn_quat unturned = {0, 0, 0, 1};
    const cairn_frame frame = {{0, 0, 0}, unturned};
    const cairn_body_def still = static_at(0, 0, 0);
    cairn_geometry sphere = {.type = CAIRN_SHAPE_SPHERE, .sphere.radius = 0.4f};
    check_drape("sphere", sphere, still);
    check_drape("distant sphere", sphere, static_at(1e7, -1e7, 1e7));

    cairn_body_def on_corner = still;
    on_corner.rotation = (cairn_quat){-0.3251f, 0, 0.3251f, 0.8881f};
    cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = {{0.3f, 0.3f, 0.3f}, {0, 0, 0}, unturned}};
    check_drape("box's corner", box, on_corner);

    cairn_body_def moving = kinematic_at(0, 0, 0);
    moving.linear_velocity = xyz(0.2f, 1.5f, 0);
    moving.angular_velocity = xyz(0, 3, 0);
    check_drape("moving capsule",
                (cairn_geometry){.type = CAIRN_SHAPE_CAPSULE, .capsule = {{-0.4f, 0, 0}, {0.4f, 0, 0}, 0.2f}}, moving);

    cairn_cylinder round = {{0, 0, 0}, unturned, 0.5f, 0.2f};
    check_drape("cylinder", (cairn_geometry){.type = CAIRN_SHAPE_CYLINDER, .cylinder = round}, still);
    check_drape("cone", (cairn_geometry){.type = CAIRN_SHAPE_CONE, .cone = round}, still);
    check_drape("plane", (cairn_geometry){.type = CAIRN_SHAPE_PLANE, .plane = {{0, 1, 0}, 0}}, still);

    cairn_soft_mesh ball = closed_mesh(2, 0.4f, true);
    cairn_hull *hull = cairn_create_hull(ball.vertices, ball.vertex_count, 32);
    check_drape("hull", (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = hull}, still);
    cairn_destroy_hull(hull);

    cairn_mesh *meshes[] = {cairn_create_wave_mesh(16, 16, 0.2f, 0.2f, 0.7f, 0.7f),
                            cairn_create_box_mesh(xyz(0, 0, 0), xyz(0.3f, 0.3f, 0.3f))};
    for (int i = 0; i < LENGTH_OF(meshes); i++) {
        check_drape("mesh", (cairn_geometry){.type = CAIRN_SHAPE_MESH, .mesh = {frame, {1, 1, 1}, meshes[i]}}, still);
        cairn_destroy_mesh(meshes[i]);
    }
}

TEST("a cloth holds on a slope that its friction allows, and slides down a steeper one by Coulomb's law") {
    for (int degrees = 25; degrees <= 45; degrees += 20) {
        cairn_world_id world = create_world();
        cairn_body_def slope = static_at(0, 0, 0);
        slope.rotation = turn_about_z((float)degrees * DEGREES);
        add_box(world, slope, 20, 1e-3f, 20);
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0.011 / cos(degrees * (double)DEGREES), 0);
        def.rotation = slope.rotation;
        def.linear_damping = def.air_density = 0;
        cairn_soft_body_id cloth = cairn_create_cloth(world, &def, 4, 4, 0.1f);
        run(world, SECOND);
        double angle = degrees * (double)DEGREES;
        CHECK_NEAR(length_of(mean_velocity(cloth)), fmax(0, GRAVITY * (sin(angle) - 0.6 * cos(angle))), 0.03);
        close_world(world);
    }
}

/// Positive if `d` is on the front of the triangle of the other three.
static double side_of(cairn_vec3 a, cairn_vec3 b, cairn_vec3 c, cairn_vec3 d) {
    cairn_vec3 u = xyz(b.x - a.x, b.y - a.y, b.z - a.z), v = xyz(c.x - a.x, c.y - a.y, c.z - a.z);
    return (double)((u.y * v.z - u.z * v.y) * (d.x - a.x) + (u.z * v.x - u.x * v.z) * (d.y - a.y) +
                    (u.x * v.y - u.y * v.x) * (d.z - a.z));
}

static bool pierces(cairn_vec3 from, cairn_vec3 to, cairn_vec3 a, cairn_vec3 b, cairn_vec3 c) {
    double turn = side_of(from, to, a, b);
    return side_of(a, b, c, from) * side_of(a, b, c, to) < 0 && turn * side_of(from, to, b, c) > 0 &&
           turn * side_of(from, to, c, a) > 0;
}

enum { STRIP_LENGTH = 40, STRIP_WIDTH = 6, STRIP_COUNT = STRIP_LENGTH * STRIP_WIDTH };

typedef struct fold_findings {
    double least_gap; ///< between particles that are four or more apart along the strip
    int piercing_count;
} fold_findings;

static void look_at_folds(const cairn_vec3 *p, fold_findings *found) {
    for (int i = 0; i < STRIP_COUNT; i++) {
        for (int j = 0; j < STRIP_COUNT; j++) {
            double gap = abs(i % STRIP_LENGTH - j % STRIP_LENGTH) >= 4 ? gap_between(p[i], p[j]) : 1;
            found->least_gap = fmin(found->least_gap, gap);
            int far = j + STRIP_LENGTH;
            if (gap < 0.15 && (i + 1) % STRIP_LENGTH != 0 && (j + 1) % STRIP_LENGTH != 0 && far < STRIP_COUNT) {
                found->piercing_count += pierces(p[i], p[i + 1], p[j], p[far], p[j + 1]) ||
                                         pierces(p[i], p[i + 1], p[j + 1], p[far], p[far + 1]);
            }
        }
    }
}

/// Drops a long strip end first, so that it falls in a heap.
static fold_findings drop_in_folds(bool collides_with_self) {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0.2, 0);
    def.rotation = turn_about_z(89 * DEGREES);
    def.enable_self_collision = collides_with_self;
    cairn_soft_body_id cloth = cairn_create_cloth(world, &def, STRIP_LENGTH, STRIP_WIDTH, 0.05f);
    fold_findings found = {1, 0};
    for (int look = 0; look < 40; look++) {
        run(world, 3);
        look_at_folds(positions_from(cloth, at(0, 0, 0)), &found);
    }
    close_world(world);
    return found;
}

TEST("with self-collision, a cloth dropped in folds keeps its layers apart") {
    fold_findings found = drop_in_folds(true);
    test_note("layers stayed %.1f mm apart", 1000 * found.least_gap);
    CHECK_EQUAL(found.piercing_count, 0);
    CHECK_BETWEEN(found.least_gap, 0.02, 0.06); // at least the cloth's two thicknesses, and they did meet
    CHECK(drop_in_folds(false).piercing_count > 0);
}

TEST("a soft ball dropped from 5 m is squashed, and returns to its volume and its shape") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOSED, 0, 5.5, 0);
    cairn_soft_mesh mesh = closed_mesh(5, 0.5f, true);
    cairn_soft_body_id ball = cairn_create_soft_body(world, &def, &mesh);
    double least_height = 1;
    for (int step = 0; step < 8 * SECOND; step++) {
        run(world, 1);
        cairn_aabb box = cairn_soft_body_get_info(ball).bounds;
        least_height = fmin(least_height, box.upper.y - box.lower.y);
    }
    cairn_soft_body_info info = cairn_soft_body_get_info(ball);
    double share = (double)(cairn_soft_body_get_volume(ball) / info.rest_volume);
    test_note("squashed to %.2f m, and back to %.2f%% of its volume", least_height, 100 * share);
    CHECK_EQUAL(info.particle_count, 6 * 5 * 5 + 2);
    CHECK_AT_MOST(least_height, 0.8);
    CHECK_NEAR(share, 1, 0.03);
    CHECK_NEAR(info.bounds.upper.y, 0.95, 0.1);
    close_world(world);
}

TEST("gas swells a ball until its skin's energy rises as fast as the gas's falls") {
    cairn_world_id world = create_space();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOSED, 0, 0, 0);
    def.shape_hertz = def.bend_stiffness = def.shear_stiffness = 0;
    def.internal_damping = 20;
    def.pressure = 200;
    const cairn_vec3 corners[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const uint32_t faces[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    cairn_soft_mesh mesh = {corners, LENGTH_OF(corners), faces, LENGTH_OF(faces), 0};
    cairn_soft_body_id ball = cairn_create_soft_body(world, &def, &mesh);
    run(world, 2 * SECOND);
    // At the scale s, twelve edges of root 2 hold 12 k (s - 1)^2, and the gas -3 p V ln s with V = 4 / 3.
    double scale = 0.5 + sqrt(0.25 + 4.0 * 200 / (24 * 100));
    CHECK_NEAR(vertex_at(ball, 0).x, scale, 0.005);
    close_world(world);
}

TEST("a jelly rests on a crate of a tenth or a twentieth of its mass, and neither sinks nor stirs") {
    for (int ratio = 10; ratio <= 20; ratio += 10) {
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_def crate_def = dynamic_at(0, 0.25, 0);
        crate_def.mass = 20.0f / (float)ratio;
        cairn_body_id crate = add_box(world, crate_def, 0.6f, 0.25f, 0.6f);
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOSED, 0, 1, 0);
        def.mass = 20;
        cairn_soft_mesh mesh = closed_mesh(3, 0.3f, false);
        cairn_soft_body_id jelly = cairn_create_soft_body(world, &def, &mesh);
        CHECK_AT_MOST(run_until_still(world, jelly, 10 * SECOND), 10 * SECOND);
        CHECK_XYZ(cairn_body_get_position(crate), 0, 0.25, 0, 0.01);
        CHECK_NEAR(cairn_soft_body_get_info(jelly).bounds.lower.y, 0.5, 0.01);
        close_world(world);
    }
}

TEST("the default count of sub-steps does not fall as a cloth grows") {
    cairn_position tips[2];
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_world();
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
        def.sub_steps = 4 * i; // which the small cloths of 5 cm squares choose
        cairn_soft_body_id cloth = cairn_create_cloth(world, &def, 100, 100, 0.05f);
        cairn_soft_body_pin(cloth, 0, at(0, 0, 0));
        run(world, 3);
        tips[i] = cairn_soft_body_get_info(cloth).bounds.lower;
        close_world(world);
    }
    CHECK_EQUAL(distance_between(tips[0], tips[1]), 0);
}

TEST("a cloth meets a fast ball, wherever in its step the ball arrives") {
    for (int height = 3; height < 12; height++) {
        cairn_world_id world = create_space();
        cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
        def.mass = 1000;
        cairn_soft_body_set_awake(add_sheet(world, def, 11, 1), height % 2);
        cairn_body_def ball_def = dynamic_at(0, height + 0.3, 0);
        ball_def.mass = 0.5f;
        ball_def.linear_velocity = xyz(0, -150, 0);
        cairn_body_id ball = add_sphere(world, ball_def, 0.2f);
        run(world, 6);
        CHECK_AT_MOST(-cairn_body_get_linear_velocity(ball).y, 150 / 2.0);
        close_world(world);
    }
}

TEST("a very short step among ordinary ones does not throw a cloth") {
    cairn_world_id world = create_world();
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0);
    def.linear_damping = 5;
    def.enable_sleep = false;
    cairn_soft_body_id cloth = cairn_create_cloth(world, &def, 10, 10, 0.1f);
    cairn_soft_body_pin(cloth, 0, at(0, 0, 0));
    cairn_soft_body_pin(cloth, 9, at(0.8, 0, 0));
    run(world, 5 * SECOND);
    const cairn_position tip = vertex_at(cloth, 99);
    for (int i = 0, divisor = 1; i < 3; i++, divisor *= 10) {
        CHECK_OK(cairn_world_step(world, 1e-4f / (float)divisor, 4));
        run(world, 6);
        CHECK_AT_MOST(distance_between(vertex_at(cloth, 99), tip), 0.01);
    }
    close_world(world);
}

TEST("a winch that is slower than the sleep threshold lifts its load steadily") {
    cairn_world_id world = create_world();
    cairn_body_def winch_def = kinematic_at(0, 2, 0);
    winch_def.linear_velocity = xyz(0, 0.03f, 0);
    cairn_body_id load = add_sphere(world, dynamic_at(0, -0.15, 0), 0.1f);
    cairn_soft_body_id rope = add_rope(world, soft_at(CAIRN_SOFT_ROPE, 0, 0, 0), 10, xyz(0, 2, 0));
    cairn_soft_body_pin_to_body(rope, 0, load, xyz(0, 0.15f, 0));
    cairn_soft_body_pin_to_body(rope, 9, cairn_create_body(world, &winch_def), xyz(0, 0, 0));
    for (int second = 1; second <= 4; second++) {
        run(world, SECOND);
        CHECK_NEAR(height_of(load), -0.15 + 0.03 * second, 0.005);
    }
    close_world(world);
}
