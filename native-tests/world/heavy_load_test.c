// Chains, pendulums and heavy loads, at default settings.
#include "support/scene.h"

enum { LINK_COUNT = 20 };

#define LINK_LENGTH 0.5
#define LINK_RADIUS 0.05f

typedef struct chain {
    cairn_joint_id joints[LINK_COUNT + 1];
    double weight; ///< N, of it all
} chain;

static cairn_body_def sleepless(cairn_body_def def) {
    def.enable_sleep = false;
    return def;
}

static cairn_joint_id join_at(cairn_joint_type type, cairn_body_id a, cairn_body_id b, cairn_position anchor) {
    union {
        cairn_joint_def base;
        cairn_revolute_joint_def revolute;
        cairn_spherical_joint_def spherical;
    } def;
    cairn_init_joint_def(&def.base, type == CAIRN_JOINT_REVOLUTE ? sizeof def.revolute : sizeof def.spherical, type);
    def.base.body_id_a = a;
    def.base.body_id_b = b;
    def.base.local_frame_a = cairn_body_get_local_frame(a, (cairn_transform){anchor, cairn_quat_identity()});
    def.base.local_frame_b = cairn_body_get_local_frame(b, (cairn_transform){anchor, cairn_quat_identity()});
    return cairn_create_joint(cairn_body_get_world(a), &def.base);
}

/// Capsules end to end from (x, 0, 0), level or hanging, and then a ball as heavy as `weight` of them.
static chain add_chain(cairn_world_id world, cairn_joint_type type, double x, bool is_level, float weight) {
    chain made = {0};
    cairn_vec3 along = is_level ? xyz(1, 0, 0) : xyz(0, -1, 0);
    cairn_body_def fixed = static_at(x, 0, 0);
    cairn_body_id previous = cairn_create_body(world, &fixed);
    cairn_shape_def shape = cairn_default_shape_def();
    shape.filter.group_index = -1;
    float link_mass = 0;
    for (int i = 0; i <= LINK_COUNT; i++) {
        double start = i * LINK_LENGTH;
        double middle = start + 0.5 * LINK_LENGTH;
        cairn_body_def def = sleepless(dynamic_at(x + along.x * middle, along.y * middle, 0));
        cairn_body_id link = cairn_create_body(world, &def);
        if (i < LINK_COUNT) {
            cairn_vec3 half = xyz(along.x * 0.25f, along.y * 0.25f, 0);
            cairn_create_capsule_shape(link, &shape, (cairn_capsule){xyz(-half.x, -half.y, 0), half, LINK_RADIUS});
            link_mass = cairn_body_get_mass(link);
        } else {
            cairn_create_sphere_shape(link, &shape, (cairn_sphere){.radius = 0.25f});
            cairn_body_set_mass(link, weight * link_mass);
        }
        made.joints[i] = join_at(type, previous, link, at(x + along.x * start, along.y * start, 0));
        previous = link;
    }
    made.weight = GRAVITY * link_mass * (LINK_COUNT + (double)weight);
    return made;
}

static double worst_gap_in_swing(cairn_joint_type type, float weight) {
    cairn_world_id world = create_world();
    chain swinging = add_chain(world, type, 0, true, weight);
    double worst = 0;
    for (int step = 0; step < 10 * SECOND; step++) {
        run(world, 1);
        for (int i = 0; i <= LINK_COUNT; i++) {
            worst = fmax(worst, cairn_joint_get_linear_separation(swinging.joints[i]));
        }
    }
    close_world(world);
    return worst;
}

static double total_stretch(const chain *hanging) {
    double stretch = 0;
    for (int i = 0; i <= LINK_COUNT; i++) {
        stretch += cairn_joint_get_linear_separation(hanging->joints[i]);
    }
    return stretch;
}

static const cairn_joint_type chain_types[] = {CAIRN_JOINT_SPHERICAL, CAIRN_JOINT_REVOLUTE};

TEST("a chain that is let go level holds together, with a light or a heavy end") {
    for (int i = 0; i < LENGTH_OF(chain_types); i++) {
        test_context("type %d", chain_types[i]);
        CHECK_NEAR(worst_gap_in_swing(chain_types[i], 1), 0, 0.050);
        CHECK_NEAR(worst_gap_in_swing(chain_types[i], 100), 0, 0.055);
    }
}

TEST("a chain hardly stretches under a weight of many links, and its top bears it all") {
    const float weights[] = {20, 60, 100, 250};
    for (int i = 0; i < 2 * LENGTH_OF(weights); i++) {
        test_context("type %d, weight %g", chain_types[i % 2], weights[i / 2]);
        cairn_world_id world = create_world();
        chain hanging = add_chain(world, chain_types[i % 2], 0, false, weights[i / 2]);
        run(world, 5 * SECOND);
        CHECK_NEAR(total_stretch(&hanging), 0, 0.050);
        CHECK_NEAR(cairn_joint_get_constraint_force(hanging.joints[0]).y, hanging.weight, 0.01 * hanging.weight);
        close_world(world);
    }
}

static cairn_body_id add_loaded_cube(cairn_world_id world, double x, float ratio, double drop) {
    add_cube(world, dynamic_at(x, 0.5, 0));
    cairn_body_id load = add_cube(world, dynamic_at(x, 1.5 + drop, 0));
    cairn_shape_set_density(shape_of(load), 1000 * ratio, true);
    return load;
}

TEST("a cube bears one that is 100 or 1,000 times as dense, falls asleep, and does not sink on waking") {
    for (int i = 0; i < 2; i++) {
        test_context("case %d", i);
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_id load = add_loaded_cube(world, 0, i == 0 ? 100 : 1000, 0);
        run(world, 5 * SECOND);
        CHECK_XYZ(cairn_body_get_position(load), 0, 1.5, 0, i == 0 ? 0.010 : 0.025);
        CHECK(!cairn_body_is_awake(load));

        cairn_body_set_awake(load, true);
        double rested = height_of(load);
        run(world, 5);
        CHECK_NEAR(height_of(load), rested, 0.001);
        close_world(world);
    }
}

TEST("a much heavier cube that is dropped on a cube ends on top of it") {
    const float ratios[] = {20, 50, 100, 300, 1000};
    for (int i = 0; i < 3 * LENGTH_OF(ratios); i++) {
        test_context("ratio %g, from %d m", ratios[i / 3], 1 + i % 3);
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_id load = add_loaded_cube(world, 0, ratios[i / 3], 1 + i % 3);
        run(world, 5 * SECOND);
        CHECK_NEAR(height_of(load), 1.5, 0.025);
        CHECK(!cairn_body_is_awake(load));
        close_world(world);
    }
}

TEST("a load that grows layer by layer holds too") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id top = {0};
    for (int layer = 0; layer < 5; layer++) {
        top = add_cube(world, dynamic_at(0, 0.5 + layer, 0));
        cairn_body_set_mass(top, powf(5, (float)layer));
    }
    run(world, 5 * SECOND);
    CHECK_XYZ(cairn_body_get_position(top), 0, 4.5, 0, 0.025);
    close_world(world);
}

TEST("a load passes down a stack of light cubes") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id top = {0};
    for (int layer = 0; layer < 4; layer++) {
        top = add_cube(world, dynamic_at(0, 0.5 + layer, 0));
    }
    cairn_body_set_mass(top, 100 * CUBE_MASS);
    run(world, 5 * SECOND);
    CHECK_NEAR(height_of(top), 3.5, 3 * 0.010); // what one cube may give, for each of three
    close_world(world);
}

TEST("a heavy blow beside a tall stack does not throw it upward") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    add_ground(world);
    cairn_body_id top = {0};
    for (int layer = 0; layer < 30; layer++) {
        top = add_cube(world, dynamic_at(0, 0.5 + layer, 0));
    }
    add_cube(world, dynamic_at(1.01, 0.5, 0));
    run(world, 5 * SECOND);
    double rested = height_of(top);
    cairn_body_set_mass(add_cube(world, dynamic_at(1.1, 1.7, 0)), 1000 * CUBE_MASS);
    double highest = rested;
    for (int step = 0; step < 2 * SECOND; step++) {
        run(world, 1);
        highest = fmax(highest, height_of(top));
    }
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 32);
    CHECK_NEAR(highest, rested, 0.05);
    close_world(world);
}

TEST("a settled pile of mixed sizes is no heavy load") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    add_ground(world);
    test_random random = {1};
    for (int i = 0; i < 150; i++) {
        int column = i % 3, row = i / 3 % 3, layer = i / 9;
        cairn_body_def def = dynamic_at(1.1 * column, 0.6 + 1.1 * layer, 1.1 * row);
        float half = 0.31f + random_xyz(&random, 0.19f).x;
        add_box(world, def, half, half, half);
    }
    run(world, 10 * SECOND);
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 0);
    close_world(world);
}

TEST("only the island with the load takes finer sub-steps, and the others move as they would without it") {
    cairn_world_id worlds[2];
    cairn_body_id tops[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = create_world();
        cairn_world_enable_sleeping(worlds[i], false);
        add_ground(worlds[i]);
        for (int layer = 0; layer < 30; layer++) {
            tops[i] = add_cube(worlds[i], dynamic_at(0, 0.5 + layer, 0));
        }
        add_sphere(worlds[i], dynamic_at(-10, 0.1, 0), 0.1f);
    }
    add_loaded_cube(worlds[1], 10, 100, 0);
    add_loaded_cube(worlds[1], 20, 1000, 0);
    for (int i = 0; i < 2; i++) {
        run(worlds[i], SECOND);
        CHECK_EQUAL(cairn_world_get_counters(worlds[i]).refined_body_count, 4 * i);
    }
    CHECK_NEAR(height_of(tops[1]), height_of(tops[0]), 0);
    close_world(worlds[0]);
    close_world(worlds[1]);
}

TEST("finer sub-steps end some time after the load has gone, and can be turned off") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    add_ground(world);
    cairn_body_id load = add_loaded_cube(world, 0, 100, 0);
    run(world, SECOND);
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 2);

    CHECK_OK(cairn_world_set_heavy_load_refinement(world, 1));
    run(world, 1);
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 0);
    CHECK_REFUSED(cairn_world_set_heavy_load_refinement(world, 0), CAIRN_ERROR_INVALID_ARGUMENT, "from 1 to 32");

    CHECK_OK(cairn_world_set_heavy_load_refinement(world, 8));
    cairn_destroy_body(load);
    run(world, 2 * SECOND);
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 0);
    close_world(world);
}

TEST("a hinged pendulum keeps the exact period and its amplitude") {
    const double start = 10 * DEGREES;
    const double radius = 0.1;
    cairn_world_id world = create_world();
    cairn_body_def fixed = static_at(0, 0, 0);
    cairn_body_id bob = add_sphere(world, sleepless(dynamic_at(sin(start), -cos(start), 0)), (float)radius);
    join_at(CAIRN_JOINT_REVOLUTE, cairn_create_body(world, &fixed), bob, at(0, 0, 0));

    double first_crossing = 0, last_crossing = 0, amplitude = 0, x = sin(start);
    int period_count = -1;
    for (int step = 0; step < 30 * SECOND; step++) {
        run(world, 1);
        cairn_position now = cairn_body_get_position(bob);
        if (x > 0 && now.x <= 0) {
            last_crossing = (step + x / (x - now.x)) / SECOND;
            first_crossing = ++period_count == 0 ? last_crossing : first_crossing;
        }
        x = now.x;
        amplitude = step < 28 * SECOND ? 0 : fmax(amplitude, fabs(atan2(now.x, -now.y)));
    }
    double small_swing = 2 * 3.14159265358979 * sqrt((1 + 0.4 * radius * radius) / GRAVITY);
    double exact = small_swing * (1 + start * start / 16 + 11 * pow(start, 4) / 3072);
    CHECK_NEAR((last_crossing - first_crossing) / period_count / exact, 1, 0.0002);
    CHECK_NEAR(amplitude / start, 1, 0.005);
    close_world(world);
}
