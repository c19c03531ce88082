// The shape interface: geometry, materials and filters.
#include "support/scene.h"

#include <string.h>

enum { KIND_COUNT = 4 };

/// A geometry that reaches 0.5 m above and below its origin.
static cairn_geometry geometry_of_kind(int kind, const cairn_hull *cube) {
    const cairn_geometry kinds[KIND_COUNT] = {
        {CAIRN_SHAPE_SPHERE, .sphere = {.radius = 0.5f}},
        {CAIRN_SHAPE_CAPSULE, .capsule = {{-0.4f, 0, 0}, {0.4f, 0, 0}, 0.5f}},
        {CAIRN_SHAPE_BOX, .box = cairn_make_box(0.5f, 0.5f, 0.5f)},
        {CAIRN_SHAPE_HULL, .hull = cube},
    };
    return kinds[kind];
}

static bool do_filters_collide(cairn_filter a, cairn_filter b) {
    cairn_world_id world = create_world();
    cairn_shape_set_filter(shape_of(add_ground(world)), a);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.6, 0));
    cairn_shape_set_filter(shape_of(cube), b);
    run(world, SECOND);
    bool is_held = height_of(cube) > 0;
    close_world(world);
    return is_held;
}

TEST("every kind of shape comes to rest on every other") {
    cairn_hull *cube = cairn_make_cube_hull(0.5f);
    cairn_shape_def shape_def = cairn_default_shape_def();
    for (int pair = 0; pair < KIND_COUNT * KIND_COUNT; pair++) {
        test_context("kind %d on kind %d", pair / KIND_COUNT, pair % KIND_COUNT);
        cairn_world_id world = create_world();
        cairn_body_def def = static_at(0, 0, 0);
        cairn_create_shape(cairn_create_body(world, &def), &shape_def, geometry_of_kind(pair % KIND_COUNT, cube));
        def = dynamic_at(0, 1.3, 0);
        cairn_body_id body = cairn_create_body(world, &def);
        cairn_shape_id shape = cairn_create_shape(body, &shape_def, geometry_of_kind(pair / KIND_COUNT, cube));
        CHECK_EQUAL(cairn_shape_get_type(shape), pair / KIND_COUNT);

        CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
        CHECK_NEAR(height_of(body), 1, 0.005);
        close_world(world);
    }
    cairn_destroy_hull(cube);
}

TEST("a shape keeps what its definition gave it, and what is set later") {
    cairn_world_id world = create_world();
    cairn_body_id body = add_cube(world, static_at(10, 0, 0));
    cairn_shape_def def = cairn_default_shape_def();
    def.base_material = (cairn_surface_material){
        .friction = 0.25f, .restitution = 0.5f, .user_material_id = UINT64_MAX, .custom_color = 0x123456};
    def.filter = (cairn_filter){UINT64_C(1) << 63, 5, -3};
    def.enable_hit_events = true;
    def.name = "mast";
    def.user_data = 7;
    cairn_shape_id shape = cairn_create_capsule_shape(body, &def, (cairn_capsule){{0, 1, 0}, {0, 3, 0}, 0.25f});

    char name[8];
    CHECK(cairn_shape_get_name(shape, name, sizeof name) == 4 && strcmp(name, "mast") == 0);
    CHECK(cairn_shape_get_friction(shape) == 0.25f && cairn_shape_get_restitution(shape) == 0.5f);
    CHECK_EQUAL(cairn_shape_get_surface_material(shape).user_material_id, UINT64_MAX);
    CHECK_EQUAL(cairn_shape_get_filter(shape).category_bits, UINT64_C(1) << 63);
    CHECK(cairn_shape_are_hit_events_enabled(shape) && !cairn_shape_are_contact_events_enabled(shape));
    CHECK_EQUAL(cairn_shape_get_user_data(shape), 7);
    CHECK(cairn_body_id_equals(cairn_shape_get_body(shape), body));
    CHECK_XYZ(cairn_shape_get_geometry(shape).capsule.center2, 0, 3, 0, 0);
    CHECK_XYZ(cairn_shape_get_aabb(shape).upper, 10.25, 3.25, 0.25, 1e-6);

    cairn_shape_set_name(shape, "sail");
    cairn_shape_set_user_data(shape, 8);
    cairn_shape_set_surface_material(shape, cairn_default_surface_material());
    CHECK(cairn_shape_get_name(shape, name, sizeof name) == 4 && strcmp(name, "sail") == 0);
    CHECK(cairn_shape_get_user_data(shape) == 8 && cairn_shape_get_friction(shape) == 0.6f);

    cairn_shape_id listed[2];
    CHECK_EQUAL(cairn_body_get_shapes(body, listed, 2), 2);
    CHECK(cairn_shape_id_equals(listed[1], shape));
    close_world(world);
}

TEST("a transformed hull is scaled, mirrored and then placed") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_hull *hull = cairn_make_offset_box_hull(0.5f, 0.5f, 0.5f, xyz(1, 0, 0));
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_frame frame = {{0, 0, 5}, turn_about_z(90 * DEGREES)};
    cairn_shape_id shape = cairn_create_transformed_hull_shape(body, &shape_def, hull, frame, xyz(-2, 3, 1));
    cairn_destroy_hull(hull);

    CHECK_NEAR(cairn_body_get_mass(body), 6 * CUBE_MASS, 0.1);
    CHECK_XYZ(cairn_shape_get_aabb(shape).lower, -1.5, -3, 4.5, 1e-4);
    CHECK_XYZ(cairn_shape_get_aabb(shape).upper, 1.5, -1, 5.5, 1e-4);
    CHECK_XYZ(cast_ray(world, at(0, 0, 5), xyz(0, -10, 0)).normal, 0, 1, 0, 1e-5);
    close_world(world);
}

TEST("equal hulls share one copy, which outlives its maker's reference") {
    cairn_world_id world = create_world();
    cairn_body_id body = add_ground(world);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_shape_id shapes[2];
    for (int i = 0; i < LENGTH_OF(shapes); i++) {
        cairn_hull *hull = cairn_make_box_hull(1, 2, 3);
        shapes[i] = cairn_create_hull_shape(body, &def, hull);
        cairn_destroy_hull(hull);
    }
    CHECK(cairn_shape_get_geometry(shapes[0]).hull == cairn_shape_get_geometry(shapes[1]).hull);
    cairn_destroy_shape(shapes[0], true);
    CHECK_NEAR(cairn_hull_get_volume(cairn_shape_get_geometry(shapes[1]).hull), 48, 1e-4);
    close_world(world);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a table of five overlapping shapes stands on its legs") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id table = add_box(world, dynamic_at(0, 1.2, 0), 1, 0.05f, 1);
    cairn_shape_def def = cairn_default_shape_def();
    for (int leg = 0; leg < 4; leg++) {
        float x = leg % 2 ? 0.9f : -0.9f;
        float z = leg / 2 ? 0.9f : -0.9f;
        cairn_create_capsule_shape(table, &def, (cairn_capsule){{x, 0, z}, {x, -0.95f, z}, 0.05f});
    }
    CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
    CHECK_XYZ(cairn_body_get_position(table), 0, 1, 0, 0.005);
    CHECK_EQUAL(cairn_body_get_contact_data(table, NULL, 0), 4);
    close_world(world);
}

TEST("shapes collide when each is in the other's mask, unless a shared group says otherwise") {
    const uint64_t high = UINT64_C(1) << 63;
    CHECK(do_filters_collide((cairn_filter){1, high, 0}, (cairn_filter){high, 1, 0}));
    CHECK(!do_filters_collide((cairn_filter){1, high, 0}, (cairn_filter){high, 2, 0}));
    CHECK(!do_filters_collide((cairn_filter){1, 2, 0}, (cairn_filter){high, 1, 0}));
    CHECK(do_filters_collide((cairn_filter){1, 0, 4}, (cairn_filter){1, 0, 4}));
    CHECK(!do_filters_collide((cairn_filter){1, 0, 4}, (cairn_filter){1, 0, 5}));
    CHECK(!do_filters_collide((cairn_filter){1, 1, -4}, (cairn_filter){1, 1, -4}));
    CHECK(do_filters_collide((cairn_filter){1, 1, -4}, (cairn_filter){1, 1, -5}));
}

TEST("a filter that comes to allow a pair makes overlapping shapes collide") {
    cairn_world_id world = create_space();
    cairn_shape_id ground = shape_of(add_ground(world));
    cairn_shape_set_filter(ground, (cairn_filter){1, 0, 0});
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.4, 0));
    run(world, 5);
    CHECK_NEAR(height_of(cube), 0.4, 0);
    cairn_shape_set_filter(ground, cairn_default_filter());
    run(world, SECOND);
    CHECK_AT_LEAST(height_of(cube), 0.495);
    close_world(world);
}

TEST("a change of friction reaches a sleeping contact") {
    cairn_world_id world = create_world();
    cairn_world_set_gravity(world, xyz(2, -10, 0));
    cairn_body_id ground = add_ground(world);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    CHECK_AT_MOST(run_until_asleep(world, 2 * SECOND), 2 * SECOND);
    cairn_shape_set_friction(shape_of(ground), 0);
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(cube).x, 2, 0.01);
    close_world(world);
}

TEST("each flag of a shape starts off, and changes alone") {
    const struct {
        cairn_status (*set)(cairn_shape_id, bool);
        bool (*get)(cairn_shape_id);
    } flags[] = {
        {cairn_shape_enable_contact_events, cairn_shape_are_contact_events_enabled},
        {cairn_shape_enable_hit_events, cairn_shape_are_hit_events_enabled},
        {cairn_shape_enable_persist_events, cairn_shape_are_persist_events_enabled},
        {cairn_shape_enable_sensor_events, cairn_shape_are_sensor_events_enabled},
        {cairn_shape_enable_pre_solve_events, cairn_shape_are_pre_solve_events_enabled},
        {cairn_shape_enable_custom_filtering, cairn_shape_is_custom_filtering_enabled},
    };
    cairn_world_id world = create_world();
    cairn_shape_id shape = shape_of(add_ground(world));
    for (int raised = 0; raised < LENGTH_OF(flags); raised++) {
        CHECK_OK(flags[raised].set(shape, true));
        for (int i = 0; i < LENGTH_OF(flags); i++) {
            CHECK_EQUAL(flags[i].get(shape), i == raised);
        }
        CHECK_OK(flags[raised].set(shape, false));
    }
    close_world(world);
}

/// Checks a shape at the origin by its kind, its mass, and where a ray from above meets it.
static void check_solid(cairn_shape_id shape, cairn_shape_type type, double volume, double top) {
    cairn_body_id body = cairn_shape_get_body(shape);
    CHECK_EQUAL(cairn_shape_get_type(shape), type);
    CHECK_NEAR(cairn_body_get_mass(body) / CUBE_MASS, volume, 1e-4);
    CHECK_NEAR(cast_ray(cairn_body_get_world(body), at(0.5, 10, 0), xyz(0, -10, 0)).point.y, top, 1e-4);
}

TEST("the calls for one kind of geometry give a shape that kind's volume and surface") {
    cairn_world_id world = create_space();
    cairn_body_def body_def = dynamic_at(0, 0, 0);
    cairn_body_id body = cairn_create_body(world, &body_def);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_cylinder round = {.rotation = cairn_quat_identity(), .radius = 1, .half_height = 2};
    cairn_shape_id shape = cairn_create_cylinder_shape(body, &def, round);
    check_solid(shape, CAIRN_SHAPE_CYLINDER, 4 * CAIRN_PI, 2);
    cairn_destroy_shape(shape, true);
    round.radius = 2;
    shape = cairn_create_cone_shape(body, &def, round);
    check_solid(shape, CAIRN_SHAPE_CONE, 16 * CAIRN_PI / 3, 1);
    cairn_destroy_shape(shape, true);

    cairn_compound_child child =
        cairn_make_compound_child((cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(1, 1, 1)});
    child.frame.p.y = 3;
    cairn_compound_def parts = cairn_default_compound_def();
    parts.children = &child;
    parts.child_count = 1;
    cairn_compound *compound = cairn_create_compound(&parts);
    shape = cairn_create_compound_shape(body, &def, compound);
    cairn_destroy_compound(compound);
    check_solid(shape, CAIRN_SHAPE_COMPOUND, 8, 4);

    CHECK_OK(cairn_shape_set_capsule(shape, (cairn_capsule){{-1, 0, 0}, {1, 0, 0}, 1}));
    check_solid(shape, CAIRN_SHAPE_CAPSULE, (2 + 4.0 / 3) * CAIRN_PI, 1);
    cairn_hull *hull = cairn_make_box_hull(1, 3, 0.5f);
    CHECK_OK(cairn_shape_set_hull(shape, hull));
    cairn_destroy_hull(hull);
    check_solid(shape, CAIRN_SHAPE_HULL, 12, 3);
    close_world(world);
}

TEST("a shape lists its own contacts, and not those of the rest of its body") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 0.5, 0), 0.5f);
    cairn_shape_id lower = shape_of(ball);
    cairn_shape_def def = cairn_default_shape_def();
    cairn_shape_id upper = cairn_create_sphere_shape(ball, &def, (cairn_sphere){{0, 0.5f, 0}, 0.1f});
    run(world, SECOND / 3);
    cairn_contact_data contact;
    CHECK_EQUAL(cairn_shape_get_contact_data(upper, &contact, 1), 0);
    CHECK_EQUAL(cairn_shape_get_contact_data(lower, &contact, 1), 1);
    CHECK_NEAR(contact.points[0].normal_impulse, cairn_body_get_mass(ball) * GRAVITY * TIME_STEP, 0.5);
    close_world(world);
}
