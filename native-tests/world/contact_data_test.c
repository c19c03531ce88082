// What contact data says of a contact's bodies and surfaces, in 3D and in 2D.
#include "support/pixels.h"

static float add_up(float a, uint64_t id_a, float b, uint64_t id_b, void *context) {
    (void)id_a;
    (void)id_b;
    (void)context;
    return a + b;
}

static void set_surface(cairn_body_id body, float friction, float restitution) {
    cairn_shape_set_friction(shape_of(body), friction);
    cairn_shape_set_restitution(shape_of(body), restitution);
}

static cairn_contact_data only_contact(cairn_body_id body) {
    cairn_contact_data contact = {0};
    CHECK_EQUAL(cairn_body_get_contact_data(body, &contact, 1), 1);
    return contact;
}

TEST("a contact has the friction and the restitution that were mixed for it, awake or asleep") {
    cairn_world_id world = create_world();
    set_surface(add_ground(world), 0.2f, 0.1f);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    set_surface(cube, 0.8f, 0.3f);
    run(world, 1);
    CHECK_NEAR(only_contact(cube).friction, sqrt(0.2 * 0.8), 1e-6);
    CHECK_NEAR(only_contact(cube).restitution, 0.3, 1e-6);

    cairn_world_set_friction_callback(world, add_up, NULL);
    cairn_world_set_restitution_callback(world, add_up, NULL);
    set_surface(cube, 0.5f, 0.4f);
    run_until_asleep(world, 2 * SECOND);
    CHECK(!cairn_body_is_awake(cube));
    CHECK_NEAR(only_contact(cube).friction, 0.2 + 0.5, 1e-6);
    CHECK_NEAR(only_contact(cube).restitution, 0.1 + 0.4, 1e-6);
    close_world(world);
}

TEST("a contact names its bodies, and its anchors run from their centres of mass along the world's axes") {
    cairn_world_id world = create_world();
    cairn_body_id floor = add_box(world, static_at(1e6, -1, 0), 10, 1, 10);
    cairn_body_def def = dynamic_at(1e6 + 3, 0.5, 2);
    def.rotation = turn_about_z(90 * DEGREES);
    cairn_body_id ball = add_sphere(world, def, 0.5f);
    cairn_mass_data mass = cairn_body_get_mass_data(ball);
    mass.center = xyz(-0.2f, 0, 0); // which is downward
    cairn_body_set_mass_data(ball, mass);
    run(world, 5);
    cairn_contact_data contact = only_contact(ball);
    CHECK(cairn_body_id_equals(contact.body_id_a, floor) && cairn_body_id_equals(contact.body_id_b, ball));
    CHECK_XYZ(contact.points[0].anchor_a, 3, 1, 2, 2e-3);
    CHECK_XYZ(contact.points[0].anchor_b, 0, -0.3, 0, 2e-3);
    close_world(world);
}

TEST("a 2D contact has the same, in the world's units, for a body or for one of its shapes") {
    cairn_world_id world = create_pixel_world();
    cairn_body_id floor = add_outline(world, CAIRN_BODY_STATIC, pixel(0, -100), rectangle(1000, 100), 7);
    cairn_body_id crate = add_outline(world, CAIRN_BODY_DYNAMIC, pixel(300, 50), rectangle(20, 50), 8);
    set_surface(floor, 0.2f, 0.1f);
    set_surface(crate, 0.8f, 0.3f);
    cairn_shape_def_2d def = cairn_default_shape_def_2d();
    def.density = 0;
    cairn_geometry_2d wheel = {.type = CAIRN_2D_CIRCLE, .position = {100, -40}, .radius = 10};
    cairn_shape_id outrigger = cairn_create_shape_2d(crate, &def, &wheel);
    run(world, 5);

    cairn_contact_data_2d contact = {0};
    CHECK_EQUAL(cairn_body_get_contact_data_2d(crate, NULL, 0), 2);
    CHECK_EQUAL(cairn_shape_get_contact_data_2d(outrigger, &contact, 1), 1);
    CHECK_XY(contact.points[0].anchor_b, 100, -50, 0.2);
    CHECK_EQUAL(cairn_shape_get_contact_data_2d(shape_of(crate), &contact, 1), 1);
    CHECK(cairn_body_id_equals(contact.body_id_a, floor) && cairn_body_id_equals(contact.body_id_b, crate));
    CHECK_NEAR(contact.friction, sqrt(0.2 * 0.8), 1e-6);
    CHECK_NEAR(contact.restitution, 0.3, 1e-6);
    CHECK(contact.user_material_id_a == 7 && contact.user_material_id_b == 8);
    CHECK_EQUAL(contact.point_count, 2);
    for (int i = 0; i < contact.point_count; i++) {
        double side = contact.points[i].point.x > 300 ? 20 : -20;
        CHECK_XY(contact.points[i].anchor_a, 300 + side, 100, 0.2);
        CHECK_XY(contact.points[i].anchor_b, side, -50, 0.2);
    }
    close_world(world);
}
