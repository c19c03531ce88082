// A body's mass: from its shapes, or set in whole or in part.
#include "support/scene.h"

static cairn_vec3 moments_of(cairn_body_id body) {
    cairn_mat3 inertia = cairn_body_get_local_rotational_inertia(body);
    return xyz(inertia.x.x, inertia.y.y, inertia.z.z);
}

static cairn_shape_id attach_cube(cairn_body_id body, cairn_vec3 center, float density) {
    cairn_shape_def def = cairn_default_shape_def();
    def.density = density;
    return cairn_create_box_shape(body, &def, (cairn_box){{0.5f, 0.5f, 0.5f}, center, cairn_quat_identity()});
}

TEST("several shapes add up by the parallel-axis theorem, and the body spins about their centre") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(10, 0, 0));
    cairn_shape_id heavy = attach_cube(body, xyz(4, 0, 0), 3000);
    double across = 4 * CUBE_INERTIA + 1000 * 3 * 3 + 3000 * 1 * 1;
    CHECK_NEAR(cairn_body_get_mass(body), 4000, 0.01);
    CHECK_XYZ(cairn_body_get_local_center(body), 3, 0, 0, 1e-6);
    CHECK_XYZ(moments_of(body), 4 * CUBE_INERTIA, across, across, 0.01);
    CHECK_NEAR(cairn_shape_compute_mass_data(heavy).mass, 3000, 0.01);

    cairn_body_set_angular_velocity(body, xyz(0, 0, CAIRN_PI));
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_world_center(body), 13, 0, 0, 1e-4);
    CHECK_XYZ(cairn_body_get_position(body), 16, 0, 0, 0.005);
    close_world(world);
}

TEST("a change of shapes reaches the mass at once, or later when asked") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_shape_set_density(shape_of(body), 2000, false);
    CHECK_NEAR(cairn_shape_get_density(shape_of(body)), 2000, 0);
    cairn_shape_def def = cairn_default_shape_def();
    def.update_body_mass = false;
    cairn_shape_id extra = cairn_create_box_shape(body, &def, cairn_make_box(0.5f, 0.5f, 0.5f));
    CHECK_NEAR(cairn_body_get_mass(body), 1000, 0.01);

    cairn_body_apply_mass_from_shapes(body);
    CHECK_NEAR(cairn_body_get_mass(body), 3000, 0.01);
    cairn_destroy_shape(extra, true);
    CHECK_NEAR(cairn_body_get_mass(body), 2000, 0.01);
    close_world(world);
}

TEST("a tall box of no density, given 0.5 kg, has that box's inertia and topples") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 5.05, 0);
    def.rotation = turn_about_z(5 * DEGREES);
    def.mass = 0.5f;
    cairn_body_id board = cairn_create_body(world, &def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    shape_def.density = 0;
    cairn_create_box_shape(board, &shape_def, cairn_make_box(0.2f, 5, 1.5f));

    CHECK_NEAR(cairn_body_get_mass(board), 0.5, 0);
    CHECK_XYZ(moments_of(board), 4.5417, 0.3817, 4.1733, 1e-4);
    run(world, 8 * SECOND);
    CHECK_NEAR(height_of(board), 0.2, 0.01);
    close_world(world);
}

TEST("a mass that was set scales the inertia, and outlasts changes of shape and type") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_set_mass(body, 6);
    CHECK_XYZ(moments_of(body), 1, 1, 1, 1e-5);

    attach_cube(body, xyz(1, 0, 0), 1000);
    cairn_body_set_type(body, CAIRN_BODY_STATIC);
    cairn_body_set_type(body, CAIRN_BODY_DYNAMIC);
    CHECK_NEAR(cairn_body_get_mass(body), 6, 0);
    CHECK_XYZ(moments_of(body), 1, 2.5, 2.5, 1e-5);
    cairn_body_apply_mass_from_shapes(body);
    CHECK_NEAR(cairn_body_get_mass(body), 2000, 0.01);
    close_world(world);
}

TEST("a new mass scales the inertia of mass data, but not one that was set alone") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    const cairn_mat3 inertia = {{2, 0, 0}, {0, 3, 0}, {0, 0, 4}};
    cairn_body_set_local_rotational_inertia(body, inertia);
    cairn_body_set_mass(body, 10);
    CHECK_XYZ(moments_of(body), 2, 3, 4, 0);

    cairn_body_set_mass_data(body, (cairn_mass_data){0.5f, {1, 0, 0}, inertia});
    CHECK_OK(cairn_body_set_mass(body, 2));
    CHECK_XYZ(moments_of(body), 8, 12, 16, 0);
    CHECK_XYZ(cairn_body_get_local_center(body), 1, 0, 0, 0);
    CHECK_REFUSED(cairn_body_set_mass(body, CAIRN_MAX_MAGNITUDE), CAIRN_ERROR_INVALID_ARGUMENT, "scaled to this mass");
    CHECK_NEAR(cairn_body_get_mass(body), 2, 0);
    close_world(world);
}

TEST("an inertia set alone leaves the mass, and a zero moment stops turning about its axis") {
    cairn_world_id world = create_space();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_set_local_rotational_inertia(body, (cairn_mat3){{2, 0, 0}, {0, 0, 0}, {0, 0, 4}});
    CHECK_NEAR(cairn_body_get_mass(body), CUBE_MASS, 0.01);
    cairn_body_apply_angular_impulse(body, xyz(1, 1, 1), true);
    CHECK_XYZ(cairn_body_get_angular_velocity(body), 0.5, 0, 0.25, 1e-6);
    close_world(world);
}

TEST("mass data with products of inertia rules how a turned body answers an impulse") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.rotation = turn_about_z(90 * DEGREES);
    cairn_body_id body = add_cube(world, def);
    cairn_body_set_mass_data(body, (cairn_mass_data){5, {1, 0, 0}, {{2, 1, 0}, {1, 2, 0}, {0, 0, 3}}});
    CHECK_XYZ(cairn_body_get_mass_data(body).inertia.x, 2, 1, 0, 1e-5);
    CHECK_XYZ(cairn_body_get_world_center(body), 0, 1, 0, 1e-6);

    // The impulse is (3, 0, 0) in the body, where the inverse inertia makes it (2, -1, 0).
    cairn_body_apply_angular_impulse(body, xyz(0, 3, 0), true);
    cairn_body_apply_linear_impulse(body, xyz(10, 0, 0), at(0, 1, 0), true);
    CHECK_XYZ(cairn_body_get_angular_velocity(body), 1, 2, 0, 1e-4);
    CHECK_XYZ(cairn_body_get_linear_velocity(body), 2, 0, 0, 1e-6);
    close_world(world);
}

TEST("a dynamic body with no mass moves as 1 kg, and rests on the ground") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 1, 0);
    cairn_body_id body = cairn_create_body(world, &def);
    attach_cube(body, xyz(0, 0, 0), 0);
    cairn_body_apply_linear_impulse_to_center(body, xyz(0, 2, 0), true);
    CHECK_XYZ(cairn_body_get_linear_velocity(body), 0, 2, 0, 1e-6);
    run(world, 2 * SECOND);
    CHECK_NEAR(height_of(body), 0.5, 0.005);
    close_world(world);
}
