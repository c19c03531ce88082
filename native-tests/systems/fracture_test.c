// Breaking a body on demand: the pieces, and what they keep.
#include "geometry/double_vector.h"
#include "support/allocator.h"
#include "support/saves.h"

enum { MOST_PIECES = 200, MOST_SHAPES = 16, MOST_TRIANGLES = 2048, BODY_KIND_COUNT = 8 };

typedef struct totals {
    double mass;
    dvec3 momentum, angular_momentum;
} totals;

static int shatter(cairn_body_id body, cairn_position point, int count, uint32_t seed, cairn_body_id *pieces) {
    cairn_fracture_def def = cairn_default_fracture_def();
    def.point = point;
    def.pieces = count;
    def.seed = seed;
    return cairn_body_fracture(body, &def, pieces, pieces ? count : 0);
}

static totals add_up(const cairn_body_id *bodies, int count, cairn_position about) {
    totals sum = {0};
    for (int i = 0; i < count; i++) {
        cairn_mass_data data = cairn_body_get_mass_data(bodies[i]);
        quat q = cairn_body_get_rotation(bodies[i]);
        vec3 spin = quat_unrotate(q, cairn_body_get_angular_velocity(bodies[i]));
        dvec3 momentum = dvec3_scale(dvec3_from(cairn_body_get_linear_velocity(bodies[i])), data.mass);
        dvec3 arm = dvec3_from(position_sub(cairn_body_get_world_center(bodies[i]), about));
        dvec3 own = dvec3_from(quat_rotate(q, mat3_apply(data.inertia, spin)));
        sum.mass += data.mass;
        sum.momentum = dvec3_add(sum.momentum, momentum);
        sum.angular_momentum = dvec3_add(sum.angular_momentum, dvec3_add(own, dvec3_cross(arm, momentum)));
    }
    return sum;
}

static double relative_error(dvec3 actual, dvec3 expected) {
    return dvec3_length(dvec3_sub(actual, expected)) / dvec3_length(expected);
}

static cairn_geometry box_at(vec3 center, vec3 half) {
    return (cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = {half, center, QUAT_IDENTITY}};
}

static void add_shape(cairn_body_id body, cairn_geometry geometry, float density) {
    cairn_shape_def def = cairn_default_shape_def();
    def.density = density;
    cairn_create_shape(body, &def, geometry);
}

static void add_rock(cairn_body_id body, test_random *random, int count, vec3 center) {
    vec3 points[CAIRN_MAX_HULL_VERTICES];
    for (int i = 0; i < count; i++) {
        points[i] = vec3_add_scaled(center, vec3_direction(random_xyz(random, 1)), 0.7f);
    }
    cairn_hull *hull = cairn_create_hull(points, count, CAIRN_MAX_HULL_VERTICES);
    add_shape(body, (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = hull}, 2500);
    cairn_destroy_hull(hull);
}

/// A top on four legs, as one compound. The top alone has a material.
static void add_table(cairn_body_id body) {
    cairn_compound_child children[5] = {cairn_make_compound_child(box_at(xyz(0, 0.75f, 0), xyz(0.8f, 0.05f, 0.5f)))};
    children[0].has_material = true;
    children[0].material.user_material_id = 7;
    for (int i = 1; i < 5; i++) {
        children[i] = cairn_make_compound_child(box_at(VEC3_ZERO, xyz(0.05f, 0.35f, 0.05f)));
        children[i].frame.p = xyz(i % 2 ? 0.7f : -0.7f, 0.35f, i > 2 ? 0.4f : -0.4f);
    }
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = 5;
    cairn_compound *compound = cairn_create_compound(&def);
    add_shape(body, (cairn_geometry){.type = CAIRN_SHAPE_COMPOUND, .compound = {{VEC3_ZERO, QUAT_IDENTITY}, compound}},
              700);
    cairn_destroy_compound(compound);
}

static cairn_body_id add_subject(cairn_world_id world, int kind, test_random *random) {
    cairn_body_def def = dynamic_at(kind % 2 ? 1e7 : 0, 3, -2);
    def.rotation = random_turn(random);
    def.linear_velocity = random_xyz(random, 10);
    def.angular_velocity = random_xyz(random, 5);
    cairn_body_id body = cairn_create_body(world, &def);
    if (kind == 0) {
        add_shape(body, box_at(VEC3_ZERO, xyz(2, 1.5f, 0.01f)), 2500);
    } else if (kind <= 2) {
        add_rock(body, random, kind == 1 ? 12 : CAIRN_MAX_HULL_VERTICES, xyz(1, 0, 0));
    } else if (kind == 3) {
        add_table(body);
    } else { // a hammer whose parts overlap, with a weightless grip
        add_shape(body, box_at(VEC3_ZERO, xyz(0.1f, 1, 0.1f)), 600);
        add_shape(body, box_at(xyz(0, -1.3f, 0), xyz(0.15f, 0.3f, 0.15f)), 0);
        add_rock(body, random, 20, xyz(0, 1.2f, 0));
    }
    cairn_mass_data data = cairn_body_get_mass_data(body);
    data.center.y -= 0.3f;
    data.inertia = mat3_diagonal(xyz(900, 500, 700));
    if (kind >= 5) {
        CHECK_OK(kind == 5   ? cairn_body_set_mass(body, 12)
                 : kind == 6 ? cairn_body_set_local_rotational_inertia(body, data.inertia)
                             : cairn_body_set_mass_data(body, data));
    }
    return body;
}

/// The deepest that any two bodies of a world are in each other.
static double deepest_overlap(cairn_world_id world, const cairn_body_id *bodies, int count) {
    static cairn_contact_data contacts[1024];
    CHECK_OK(cairn_world_step(world, 0, 1));
    double deepest = 0;
    int total = 0;
    for (int i = 0; i < count; i++) {
        int contact_count = cairn_body_get_contact_data(bodies[i], contacts, LENGTH_OF(contacts));
        for (int k = 0; k < contact_count; k++) {
            for (int p = 0; p < contacts[k].point_count; p++) {
                deepest = max_d(deepest, -contacts[k].points[p].separation);
            }
        }
        total += contact_count;
    }
    CHECK_AT_LEAST(total, count);
    return deepest;
}

TEST("the pieces are as many as asked for, do not overlap, and keep mass, momentum and angular momentum") {
    static const int counts[] = {2, 3, 7, 20, 60};
    test_random random = {1};
    double worst = 0;
    double deepest = 0;
    for (int round = 0; round < 3 * BODY_KIND_COUNT * LENGTH_OF(counts) && !test_has_failed(); round++) {
        int count = counts[round % LENGTH_OF(counts)];
        test_context("round %d: kind %d in %d pieces", round, round % BODY_KIND_COUNT, count);
        cairn_world_id world = create_space();
        cairn_body_id body = add_subject(world, round % BODY_KIND_COUNT, &random);
        cairn_position center = cairn_body_get_world_center(body);
        totals before = add_up(&body, 1, center);
        cairn_body_id pieces[MOST_PIECES];
        CHECK_EQUAL(shatter(body, position_add(center, random_xyz(&random, 1)), count, (uint32_t)round, pieces), count);
        CHECK(!cairn_body_is_valid(body));
        CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), count);

        totals after = add_up(pieces, count, center);
        worst = max_d(worst, fabs(after.mass / before.mass - 1));
        worst = max_d(worst, relative_error(after.momentum, before.momentum));
        worst = max_d(worst, relative_error(after.angular_momentum, before.angular_momentum));
        deepest = max_d(deepest, deepest_overlap(world, pieces, count));
        CHECK_AT_MOST(worst, 1e-3);
        CHECK_AT_MOST(deepest, 2e-4);
        close_world(world);
    }
    test_note("worst error %.5f%%, deepest overlap %.4f mm", 100 * worst, 1000 * deepest);
}

TEST("a body with a centre that was set keeps it, so breaking in flight gives it no spin") {
    for (uint32_t seed = 0; seed < 12; seed++) {
        test_context("seed %u", seed);
        cairn_world_id world = create_space();
        cairn_body_def def = dynamic_at(0, 0, 0);
        def.linear_velocity = xyz(30, 0, 0);
        cairn_body_id body = add_box(world, def, 0.5f, 0.5f, seed % 2 ? 0.5f : 0.01f);
        cairn_mass_data data = cairn_body_get_mass_data(body);
        data.center.y = -0.15f;
        CHECK_OK(cairn_body_set_mass_data(body, data));
        cairn_body_id pieces[MOST_PIECES];
        int count = shatter(body, at(0.5, 0, 0), seed < 6 ? 16 : 60, seed, pieces);
        vec3 center = VEC3_ZERO;
        for (int i = 0; i < count; i++) {
            vec3 own = position_sub(cairn_body_get_world_center(pieces[i]), at(0, 0, 0));
            center = vec3_add_scaled(center, own, cairn_body_get_mass(pieces[i]) / data.mass);
            CHECK_XYZ(cairn_body_get_linear_velocity(pieces[i]), 30, 0, 0, 0.03);
        }
        CHECK_XYZ(center, 0, -0.15, 0, 1e-3);
        close_world(world);
    }
}

/// The mean mass of the third of the pieces that are farthest from the impact, over that of the nearest third.
static double size_ratio(vec3 half, float focus, int count, uint32_t seed) {
    cairn_world_id world = create_space();
    cairn_fracture_def def = cairn_default_fracture_def();
    def.point = at(0.4 * half.x, 0.2 * half.y, half.z);
    def.pieces = count;
    def.seed = seed;
    def.focus = focus;
    cairn_body_id pieces[MOST_PIECES];
    cairn_body_fracture(add_box(world, static_at(0, 0, 0), half.x, half.y, half.z), &def, pieces, count);
    double masses[3] = {0};
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int k = 0; k < count; k++) {
            rank += distance_between(cairn_body_get_position(pieces[k]), def.point) <
                    distance_between(cairn_body_get_position(pieces[i]), def.point);
        }
        masses[3 * rank / count] += cairn_body_get_mass(pieces[i]);
    }
    CHECK_NEAR((masses[0] + masses[1] + masses[2]) / (8000.0 * half.x * half.y * half.z), 1, 1e-5);
    close_world(world);
    return masses[2] / masses[0];
}

TEST("pieces are smaller near the impact, unless the focus is zero") {
    double least = TEST_HUGE;
    for (uint32_t seed = 0; seed < 8; seed++) {
        vec3 half = seed % 2 ? xyz(2, 1.5f, 0.1f) : xyz(1, 1, 1);
        least = min_d(least, min_d(size_ratio(half, 0.9f, 12, seed), size_ratio(half, 0.9f, 60, seed)));
        CHECK_BETWEEN(size_ratio(half, 0, 60, seed), 0.6, 1.6);
    }
    CHECK_AT_LEAST(least, 3);
    test_note("the far third is at least %.1f times the near third", least);
}

static double old_surface_of(cairn_world_id world) {
    static cairn_fracture_triangle triangles[MOST_TRIANGLES];
    cairn_body_id bodies[MOST_PIECES];
    double area = 0;
    for (int i = cairn_world_get_bodies(world, bodies, MOST_PIECES); i-- > 0;) {
        double volume = 0;
        int count = cairn_body_get_fracture_mesh(bodies[i], triangles, MOST_TRIANGLES);
        for (const cairn_fracture_triangle *t = triangles; t < triangles + count; t++) {
            vec3 twice = vec3_cross(vec3_sub(t->corners[1], t->corners[0]), vec3_sub(t->corners[2], t->corners[0]));
            area += t->is_cut ? 0 : vec3_dot(twice, t->normal) / 2;
            volume += vec3_dot(twice, t->corners[0]) / 6;
        }
        CHECK_NEAR(1000 * volume / cairn_body_get_mass(bodies[i]), 1, 1e-3);
    }
    return area;
}

TEST("the faces that are not cut add up to the old surface, also after a second break and a load") {
    cairn_world_id world = create_space();
    cairn_body_id pieces[30];
    shatter(add_box(world, dynamic_at(0, 0, 0), 1, 0.5f, 0.75f), at(1, 0, 0), 30, 3, pieces);
    const double surface = 2 * (2 * 1 + 2 * 1.5 + 1 * 1.5);
    CHECK_NEAR(old_surface_of(world), surface, 1e-3);
    CHECK_EQUAL(shatter(pieces[29], at(0, 0, 0), 9, 4, NULL), 9);
    CHECK_NEAR(old_surface_of(world), surface, 1e-3);
    cairn_save *save = description_of(world);
    cairn_world_id loaded = load_new(save);
    CHECK_NEAR(old_surface_of(loaded), surface, 1e-3);
    cairn_destroy_save(save);
    close_world(loaded);
    close_world(world);
}

TEST("pieces inherit the settings of the body and of its shapes, and its joints go") {
    cairn_world_id world = create_world();
    cairn_body_def def = kinematic_at(0, 5, 0);
    def.angular_velocity = xyz(0, 0, 2);
    def.gravity_scale = 0.5f;
    def.name = "a vase with a name of several fragments";
    def.user_data = 41;
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    shape_def.base_material.friction = 0.25f;
    shape_def.filter = (cairn_filter){4, 5, 6};
    shape_def.density = 300;
    shape_def.enable_hit_events = true;
    cairn_create_shape(body, &shape_def, box_at(xyz(1, 0, 0), xyz(0.5f, 0.5f, 0.5f)));
    shape_def.is_sensor = true;
    cairn_create_sphere_shape(body, &shape_def, (cairn_sphere){VEC3_ZERO, 3});
    cairn_weld_joint_def weld = cairn_default_weld_joint_def();
    weld.base.body_id_a = body;
    weld.base.body_id_b = add_cube(world, dynamic_at(0, 9, 0));
    cairn_joint_id link = cairn_create_weld_joint(world, &weld);

    cairn_body_id pieces[5];
    shatter(body, at(1, 5, 0), 5, 0, pieces);
    CHECK(!cairn_joint_is_valid(link));
    CHECK_EQUAL(cairn_world_fracture_event_count(world), 5);
    CHECK_NEAR(add_up(pieces, 5, at(0, 0, 0)).mass, 300, 1e-2);
    for (int i = 0; i < 5; i++) {
        const cairn_fracture_event *event = cairn_world_fracture_event(world, i);
        CHECK(cairn_body_key(event->piece_id) == cairn_body_key(pieces[i]) && event->index == i);
        vec3 arm = event->local_position;
        CHECK_XYZ(cairn_body_get_world_center(pieces[i]), arm.x, 5 + arm.y, arm.z, 1e-5);
        CHECK_XYZ(cairn_body_get_linear_velocity(pieces[i]), -2 * arm.y, 2 * arm.x, 0, 1e-5);
        char name[64];
        cairn_body_get_name(pieces[i], name, sizeof name);
        CHECK_CONTAINS(name, def.name);
        CHECK(cairn_body_get_type(pieces[i]) == CAIRN_BODY_DYNAMIC && cairn_body_get_user_data(pieces[i]) == 41);
        CHECK(cairn_body_get_gravity_scale(pieces[i]) == 0.5f && cairn_body_get_shapes(pieces[i], NULL, 0) == 1);
        cairn_shape_id own = shape_of(pieces[i]);
        CHECK(cairn_shape_get_friction(own) == 0.25f && cairn_shape_get_density(own) == 300);
        CHECK(cairn_shape_get_filter(own).group_index == 6 && cairn_shape_are_hit_events_enabled(own));
    }
    close_world(world);
}

TEST("a force that was applied before the break still acts") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_apply_force(body, xyz(6000, 0, 0), at(0, 0.5, 0), true);
    cairn_body_id pieces[6];
    shatter(body, at(0, 0, 0), 6, 0, pieces);
    run(world, 1);
    totals after = add_up(pieces, 6, at(0, 0, 0));
    CHECK_XYZ(after.momentum, 100, 0, 0, 0.1);
    CHECK_XYZ(after.angular_momentum, 0, 0, -50, 0.1);
    close_world(world);
}

TEST("no piece of a table is two legs without the top, and each keeps its child's material") {
    for (uint32_t seed = 0; seed < 30; seed++) {
        cairn_world_id world = create_space();
        cairn_body_def def = static_at(0, 0, 0);
        cairn_body_id body = cairn_create_body(world, &def);
        add_table(body);
        cairn_body_id pieces[8];
        shatter(body, at(0.7, 0, 0.4), 8, seed, pieces);
        for (int i = 0; i < 8; i++) {
            cairn_shape_id shapes[MOST_SHAPES];
            bool has_top = false;
            int legs = 0;
            for (int k = cairn_body_get_shapes(pieces[i], shapes, MOST_SHAPES); k-- > 0;) {
                cairn_aabb box = cairn_shape_get_aabb(shapes[k]);
                bool is_top = box.upper.y > 0.7001;
                CHECK_EQUAL(cairn_shape_get_surface_material(shapes[k]).user_material_id, is_top ? 7 : 0);
                has_top |= is_top;
                legs |= is_top ? 0 : 1 << (2 * (box.lower.x > 0) + (box.lower.z > 0));
            }
            CHECK(has_top || (legs & (legs - 1)) == 0);
        }
        close_world(world);
    }
}

TEST("what cannot break is refused, and stays as it was") {
    cairn_world_id world = create_world();
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_id ball = add_sphere(world, dynamic_at(3, 0, 0), 1);
    cairn_body_id speck = add_box(world, dynamic_at(6, 0, 0), 1e-4f, 1e-4f, 1e-4f);
    cairn_body_def def = dynamic_at(9, 0, 0);
    cairn_body_id bare = cairn_create_body(world, &def);
    cairn_human_def human = cairn_default_human_def();
    cairn_body_id bone = cairn_human_get_bone(cairn_create_human(world, &human), CAIRN_BONE_PELVIS);
    cairn_character_def character = cairn_default_character_def();
    cairn_body_id walker = cairn_character_get_body(cairn_create_character(world, &character));
    cairn_vehicle_def car = cairn_default_vehicle_def(CAIRN_PRESET_CAR);
    cairn_body_id chassis = cairn_vehicle_get_chassis(cairn_create_vehicle(world, &car));
    cairn_save *before = save_of(world);

    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    CHECK_REFUSED(shatter(cube, at(0, 0, 0), 0, 0, NULL), invalid, "pieces must be from 1 to 1024, got 0");
    CHECK_REFUSED(shatter(cube, at(NAN, 0, 0), 4, 0, NULL), invalid, "point");
    CHECK_REFUSED(shatter(ball, at(0, 0, 0), 4, 0, NULL), invalid, "boxes, hulls or compounds");
    CHECK_REFUSED(shatter(speck, at(6, 0, 0), 50, 0, NULL), invalid, "too small");
    CHECK_REFUSED(shatter(bare, at(0, 0, 0), 4, 0, NULL), invalid, "must have a box or a hull");
    CHECK_REFUSED(shatter(bone, at(0, 0, 0), 4, 0, NULL), invalid, "ragdoll");
    CHECK_REFUSED(shatter(walker, at(0, 0, 0), 4, 0, NULL), invalid, "character");
    CHECK_REFUSED(shatter(chassis, at(0, 0, 0), 4, 0, NULL), invalid, "vehicle");
    CHECK_REFUSED(cairn_body_fracture(cube, &(cairn_fracture_def){0}, NULL, 0), invalid, "cairn_default_fracture_def");
    cairn_breakable_def rule = cairn_default_breakable_def();
    CHECK_REFUSED(cairn_body_set_breakable(ball, &rule), invalid, "boxes, hulls or compounds");
    rule.threshold = -1;
    CHECK_REFUSED(cairn_body_set_breakable(cube, &rule), invalid, "threshold");
    CHECK_REFUSED(cairn_world_set_debris_limit(world, -1), invalid, "limit");

    cairn_save *after = save_of(world);
    CHECK(saves_are_equal(after, before));
    cairn_destroy_save(before);
    cairn_destroy_save(after);
    close_world(world);
}

TEST("whichever allocation fails, the body stays whole and nothing leaks") {
    const allocator_watch *watch = watch_allocations();
    bool has_failed = true;
    for (uint64_t allowed = 0; has_failed && !test_has_failed(); allowed++) {
        cairn_world_id world = create_world();
        cairn_body_def def = dynamic_at(0, 0, 0);
        def.name = "a table with a name of several fragments";
        cairn_body_id body = cairn_create_body(world, &def);
        add_table(body);
        cairn_save *before = save_of(world);
        uint64_t failure_count = watch->failure_count;
        fail_allocations_after(allowed, 1);
        int count = shatter(body, at(0, 0.8, 0), 18, 1, NULL);
        stop_failing_allocations();
        has_failed = watch->failure_count > failure_count;
        cairn_save *after = save_of(world);
        CHECK_EQUAL(count, has_failed ? 0 : 18);
        CHECK_EQUAL(saves_are_equal(after, before), has_failed);
        CHECK_EQUAL(cairn_last_error().code, has_failed ? CAIRN_ERROR_OUT_OF_MEMORY : CAIRN_OK);
        cairn_clear_error();
        cairn_destroy_save(before);
        cairn_destroy_save(after);
        close_world(world);
    }
    stop_watching_allocations();
}
