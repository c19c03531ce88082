// What surfaces are made of: rolling resistance, conveyors, combine rules, materials by part, and named ones.
#include "support/level.h"

/// The coefficient of friction that a body sliding along X meets over the next tenth of a second.
static double measure_friction(cairn_world_id world, cairn_body_id body) {
    run(world, 3);
    double before = cairn_body_get_linear_velocity(body).x;
    run(world, SECOND / 10);
    return (before - cairn_body_get_linear_velocity(body).x) / (0.1 * GRAVITY);
}

static cairn_body_id add_puck(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def) {
    return add_shaped_body(world, def, shape_def, cuboid_shape(CAIRN_SHAPE_BOX, xyz(0.4f, 0.1f, 0.4f)));
}

TEST("rolling resistance r slows a sphere at 5/7 r g and a cylinder at 2/3 r g, until they sleep") {
    cairn_geometry wheel = round_shape(CAIRN_SHAPE_CYLINDER, 0.4f, 0.3f);
    wheel.cylinder.rotation = (cairn_quat){sqrtf(0.5f), 0, 0, sqrtf(0.5f)};
    const cairn_geometry rollers[] = {sphere_shape(0.4f), wheel};
    const double shares[] = {5.0 / 7, 2.0 / 3};
    for (int i = 0; i < 4; i++) {
        test_context("roller %d, on %s", i % 2, i < 2 ? "a box that resists" : "a mesh");
        cairn_world_id world = create_world();
        cairn_shape_def rough = cairn_default_shape_def();
        rough.base_material.rolling_resistance = 0.1f;
        add_tile(world, static_at(0, 0, 0), i < 2 ? &rough : NULL, i < 2 ? TILE_BOX : TILE_MESH, 40);
        cairn_body_def def = moving_at(dynamic_at(-1, 0.4, 0), 2, 0, 0);
        def.angular_velocity = xyz(0, 0, -2 / 0.4f);
        cairn_body_id roller = add_shaped_body(world, def, i < 2 ? NULL : &rough, rollers[i % 2]);
        double slowing = shares[i % 2] * 0.1 * GRAVITY;
        run(world, SECOND);
        CHECK_NEAR(cairn_body_get_linear_velocity(roller).x, 2 - slowing, 0.02);
        CHECK_AT_MOST(run_until_asleep(world, 4 * SECOND), 4 * SECOND);
        CHECK_NEAR(cairn_body_get_position(roller).x, -1 + 2 * 2 / (2 * slowing), 0.06);
        close_world(world);
    }
}

TEST("it holds a ball on a slope whose tangent is less") {
    const float slopes[] = {0.15f, 0.25f};
    for (int i = 0; i < LENGTH_OF(slopes); i++) {
        cairn_world_id world = create_world();
        cairn_world_set_gravity(world, xyz(10 * slopes[i], -10, 0));
        add_ground(world);
        cairn_shape_def rough = cairn_default_shape_def();
        rough.base_material.rolling_resistance = 0.2f;
        cairn_body_id ball = add_shaped_body(world, dynamic_at(0, 0.5, 0), &rough, sphere_shape(0.5f));
        run(world, 2 * SECOND);
        CHECK_NEAR(cairn_body_get_linear_velocity(ball).x, 2 * 5.0 / 7 * GRAVITY * fmax(slopes[i] - 0.2, 0), 0.02);
        close_world(world);
    }
}

TEST("a conveyor of any kind speeds a box up at mu g to its own speed, which turns with its body") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        cairn_shape_def belt = cairn_default_shape_def();
        belt.base_material.tangent_velocity = xyz(3, 0, 0);
        cairn_body_def turned = static_at(0, 0, 0);
        turned.rotation = (cairn_quat){0, sqrtf(0.5f), 0, sqrtf(0.5f)};
        add_tile(world, turned, &belt, kind, 40);
        cairn_body_id box = add_puck(world, dynamic_at(5, 0.1, 3), NULL);
        run(world, SECOND / 4);
        CHECK_XYZ(cairn_body_get_linear_velocity(box), 0, 0, -0.6 * GRAVITY / 4, 0.05);
        run(world, 2 * SECOND);
        CHECK_XYZ(cairn_body_get_linear_velocity(box), 0, 0, -3, 0.01);
        close_world(world);
    }
}

TEST("a conveyor that starts wakes its load, and one on a dynamic body drives it") {
    cairn_world_id world = create_world();
    cairn_shape_id ground = shape_of(add_ground(world));
    cairn_body_id box = add_puck(world, dynamic_at(0, 0.1, 0), NULL);
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    cairn_surface_material belt = cairn_default_surface_material();
    belt.tangent_velocity = xyz(1, 0, 0);
    CHECK_OK(cairn_shape_set_surface_material(ground, belt));
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(box), 1, 0, 0, 0.01);

    belt.tangent_velocity = xyz(0, 0, 2);
    CHECK_OK(cairn_shape_set_surface_material(shape_of(box), belt));
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(box), 1, 0, -2, 0.02);
    close_world(world);
}

TEST("each combine rule gives its friction and restitution, and of two the default loses and the earlier wins") {
    const double frictions[] = {0.4, 0.5, 0.2, 0.8, 0.16};
    const double restitutions[] = {0.8, 0.65, 0.5, 0.8, 0.4};
    for (int i = 0; i < LENGTH_OF(frictions) * LENGTH_OF(frictions); i++) {
        const int rules[2] = {i / LENGTH_OF(frictions), i % LENGTH_OF(frictions)};
        test_context("rules %d and %d", rules[0], rules[1]);
        cairn_shape_def defs[2] = {with_friction(0.2f), with_friction(0.8f)};
        for (int side = 0; side < 2; side++) {
            defs[side].base_material.restitution = side ? 0.5f : 0.8f;
            defs[side].base_material.friction_combine = (cairn_combine_rule)rules[side];
            defs[side].base_material.restitution_combine = (cairn_combine_rule)rules[side];
        }
        cairn_world_id world = create_world();
        add_tile(world, static_at(0, 0, 0), &defs[0], TILE_BOX, 40);
        cairn_body_id puck = add_puck(world, moving_at(dynamic_at(0, 0.1, 0), 5, 0, 0), &defs[1]);
        cairn_body_def falling = moving_at(dynamic_at(0, 0.6, 5), 0, -4, 0);
        falling.gravity_scale = 0;
        cairn_body_id ball = add_shaped_body(world, falling, &defs[1], sphere_shape(0.5f));
        int earlier = rules[0] < rules[1] ? rules[0] : rules[1];
        int rule = earlier == CAIRN_COMBINE_DEFAULT ? rules[0] + rules[1] : earlier;
        CHECK_NEAR(measure_friction(world, puck), frictions[rule], 0.005);
        CHECK_NEAR(cairn_body_get_linear_velocity(ball).y, 4 * restitutions[rule], 0.04);
        cairn_contact_data contact = {0};
        CHECK_EQUAL(cairn_body_get_contact_data(puck, &contact, 1), 1);
        CHECK_NEAR(contact.friction, frictions[rule], 1e-6);
        CHECK_NEAR(contact.restitution, restitutions[rule], 1e-6);
        close_world(world);
    }
}

static uint64_t material_under(cairn_body_id body) {
    cairn_contact_data contact = {0};
    CHECK_EQUAL(cairn_body_get_contact_data(body, &contact, 1), 1);
    return contact.user_material_id_a;
}

/// A floor 20 m long of two halves: its first listed material for x < 0, and then its second.
static cairn_body_id add_two_part_floor(cairn_world_id world, tile_kind kind, const cairn_shape_def *def) {
    if (kind == TILE_MESH) {
        return add_mesh_body(world, static_at(0, 0, 0), def, cairn_create_grid_mesh(2, 1, 10, 2));
    }
    if (kind == TILE_COMPOUND) {
        cairn_compound_child children[] = {box_child(xyz(-5, -1, 0), xyz(5, 1, 5)),
                                           box_child(xyz(5, -1, 0), xyz(5, 1, 5))};
        children[1].has_material = true;
        children[1].material = def->materials[1];
        cairn_shape_def unlisted = cairn_default_shape_def();
        unlisted.base_material = def->materials[0];
        return add_compound_body(world, static_at(0, 0, 0), &unlisted, children, LENGTH_OF(children));
    }
    cairn_height_field_def field_def = cairn_default_height_field_def();
    field_def.heights = (const float[6]){0};
    field_def.height_count = 6;
    field_def.count_x = 3;
    field_def.count_z = 2;
    field_def.scale = xyz(10, 1, 10);
    field_def.material_indices = (const uint8_t[]){0, 1};
    field_def.material_index_count = 2;
    cairn_height_field *field = cairn_create_height_field(&field_def);
    cairn_body_def corner = static_at(-10, 0, -5);
    cairn_body_id body = cairn_create_body(world, &corner);
    cairn_create_height_field_shape(body, def, field);
    cairn_destroy_height_field(field);
    return body;
}

static const cairn_surface_material ice_and_sand[] = {{.friction = 0, .user_material_id = 11},
                                                      {.friction = 0.25f, .user_material_id = UINT64_MAX}};

static cairn_shape_def with_ice_and_sand(void) {
    cairn_shape_def def = cairn_default_shape_def();
    def.materials = ice_and_sand;
    def.material_count = LENGTH_OF(ice_and_sand);
    return def;
}

TEST("a sliding box meets the material of each triangle, cell and child") {
    for (tile_kind kind = TILE_MESH; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        cairn_shape_def floor = with_ice_and_sand();
        add_two_part_floor(world, kind, &floor);
        cairn_shape_def rough = with_friction(1);
        cairn_body_id puck = add_puck(world, moving_at(dynamic_at(-4, 0.1, 0), 8, 0, 0), &rough);
        CHECK_NEAR(measure_friction(world, puck), 0, 0.005);
        CHECK_EQUAL(material_under(puck), 11);
        run(world, SECOND / 2);
        CHECK_NEAR(measure_friction(world, puck), 0.5, 0.005);
        CHECK_EQUAL(material_under(puck), UINT64_MAX);
        close_world(world);
    }
}

TEST("a listed material can change under a sleeping body, and the list must cover the mesh") {
    cairn_world_id world = create_world();
    cairn_shape_def def = with_ice_and_sand();
    cairn_shape_id floor = shape_of(add_two_part_floor(world, TILE_MESH, &def));
    cairn_body_id puck = add_puck(world, dynamic_at(5, 0.1, 0), NULL);
    CHECK_AT_MOST(run_until_asleep(world, SECOND), SECOND);
    cairn_surface_material belt = {.friction = 1, .user_material_id = 5, .tangent_velocity = {0, 0, 1}};
    CHECK_OK(cairn_shape_set_mesh_material(floor, 1, belt));
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(puck), 0, 0, 1, 0.01);
    CHECK_EQUAL(material_under(puck), 5);
    CHECK_EQUAL(cairn_shape_get_material_count(floor), 2);
    CHECK_EQUAL(cairn_shape_get_mesh_material(floor, 0).user_material_id, 11);

    CHECK_REFUSED(cairn_shape_set_mesh_material(floor, 2, belt), CAIRN_ERROR_INVALID_ARGUMENT, "index");
    cairn_mesh *mesh = cairn_create_grid_mesh(3, 1, 1, 3);
    CHECK_REFUSED(cairn_create_mesh_shape(cairn_shape_get_body(floor), &def, mesh, xyz(1, 1, 1)),
                  CAIRN_ERROR_INVALID_ARGUMENT, "3 entries");
    CHECK_REFUSED(cairn_shape_set_mesh(floor, mesh, xyz(1, 1, 1)), CAIRN_ERROR_INVALID_ARGUMENT, "3 entries");
    cairn_destroy_mesh(mesh);
    close_world(world);
}

TEST("a dynamic compound slides on the material of the child that is down") {
    cairn_compound_child sides[] = {box_child(xyz(0, -0.05f, 0), xyz(0.5f, 0.05f, 0.5f)),
                                    box_child(xyz(0, 0.05f, 0), xyz(0.5f, 0.05f, 0.5f))};
    sides[1].has_material = true;
    sides[1].material.friction = 0.15f;
    for (int down = 0; down < 2; down++) {
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_def def = moving_at(dynamic_at(0, 0.1, 0), 5, 0, 0);
        def.rotation = turn_about_z(down ? CAIRN_PI : 0);
        cairn_body_id toast = add_compound_body(world, def, NULL, sides, LENGTH_OF(sides));
        CHECK_NEAR(measure_friction(world, toast), down ? 0.3 : 0.6, 0.005);
        close_world(world);
    }
}

TEST("every preset can be applied, and gives its surface and density") {
    cairn_world_id world = create_world();
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0, 0));
    int count = 0;
    for (; cairn_get_material_preset_name(count); count++) {
        const char *name = cairn_get_material_preset_name(count);
        cairn_material material;
        CHECK_OK(cairn_world_get_material(world, name, &material));
        CHECK_OK(cairn_shape_apply_material(shape_of(cube), name));
        CHECK_NEAR(cairn_body_get_mass(cube), material.density, 0.01);
        CHECK_NEAR(cairn_shape_get_friction(shape_of(cube)), material.surface.friction, 0);
        CHECK_NEAR(cairn_shape_get_restitution(shape_of(cube)), material.surface.restitution, 0);
    }
    CHECK_AT_LEAST(count, 6);
    CHECK(cairn_get_material_preset_name(-1) == NULL);
    CHECK_OK(cairn_shape_apply_material(shape_of(cube), "ice"));
    CHECK_NEAR(cairn_body_get_mass(cube), 917, 0.01);
    close_world(world);
}

TEST("a named material brings its damping, hides a preset in its own world only, and is rolled back") {
    cairn_world_id world = create_space();
    cairn_world_id other = create_space();
    cairn_snapshot *before = cairn_create_snapshot();
    cairn_body_id cube = add_cube(world, moving_at(dynamic_at(0, 0, 0), 1, 0, 0));
    CHECK_OK(cairn_world_snapshot(world, before));
    cairn_material material = cairn_default_material();
    material.density = 50;
    material.linear_damping = 1;
    CHECK_OK(cairn_world_register_material(world, "ice", material));
    CHECK_OK(cairn_world_register_material(world, "foam", material));
    CHECK_OK(cairn_shape_apply_material(shape_of(cube), "ice"));
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_mass(cube), 50, 1e-3);
    CHECK_NEAR(cairn_body_get_linear_velocity(cube).x, exp(-1), 0.005);

    CHECK_OK(cairn_world_get_material(other, "ice", &material));
    CHECK_NEAR(material.density, 917, 0);
    CHECK_OK(cairn_world_restore(world, before));
    CHECK_REFUSED(cairn_shape_apply_material(shape_of(cube), "foam"), CAIRN_ERROR_INVALID_ARGUMENT, "\"foam\"");
    cairn_destroy_snapshot(before);
    close_world(world);
    close_world(other);
}

TEST("materials that make no sense are refused") {
    cairn_world_id world = create_world();
    cairn_shape_id shape = shape_of(add_ground(world));
    const cairn_surface_material bad[] = {{.rolling_resistance = -1},
                                          {.tangent_velocity = {NAN, 0, 0}},
                                          {.friction_combine = (cairn_combine_rule)5},
                                          {.restitution_combine = (cairn_combine_rule)7}};
    const char *const fields[] = {"rolling_resistance", "tangent_velocity", "friction_combine", "restitution_combine"};
    for (int i = 0; i < LENGTH_OF(bad); i++) {
        CHECK_REFUSED(cairn_shape_set_surface_material(shape, bad[i]), CAIRN_ERROR_INVALID_ARGUMENT, fields[i]);
        CHECK_REFUSED(cairn_world_register_material(world, "bad", (cairn_material){.surface = bad[i]}),
                      CAIRN_ERROR_INVALID_ARGUMENT, fields[i]);
    }
    CHECK_REFUSED(cairn_world_register_material(world, NULL, cairn_default_material()), CAIRN_ERROR_INVALID_ARGUMENT,
                  "name");
    CHECK_REFUSED(cairn_shape_apply_material(shape, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "name");
    close_world(world);
}
