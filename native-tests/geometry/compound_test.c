// Building compounds: their mass, their materials, what they keep alive, and bad input.
#include "geometry/measure.h"
#include "support/composite_reference.h"

#define INVALID CAIRN_ERROR_INVALID_ARGUMENT

static cairn_compound_child children[CAIRN_MAX_COMPOUND_CHILDREN];

TEST("65,536 turned bricks have the mass of the box that they fill") {
    cairn_geometry brick = cuboid_shape(CAIRN_SHAPE_HULL, xyz(0.1f, 0.05f, 0.2f));
    for (int i = 0; i < LENGTH_OF(children); i++) {
        int x = i % 64, y = i / 64 % 32, z = i / 2048;
        children[i] = cairn_make_compound_child(brick);
        children[i].frame = (frame){xyz(0.1f * (float)x, 0.2f * (float)y, 0.4f * (float)z), turn_about_z(90 * DEGREES)};
    }
    cairn_geometry wall = baked_compound(children, LENGTH_OF(children));
    release_composite(&brick);
    test_random random = {1};
    wall.compound.frame = (frame){xyz(1, 2, 3), random_turn(&random)};

    vec3 center = frame_apply(wall.compound.frame, xyz(3.15f, 3.1f, 6.2f));
    cairn_geometry whole = {CAIRN_SHAPE_BOX, .box = {{3.2f, 3.2f, 6.4f}, center, wall.compound.frame.q}};
    cairn_mass_data actual = cn_geometry_mass(&wall, 2);
    cairn_mass_data expected = cn_geometry_mass(&whole, 2);
    CHECK_NEAR(actual.mass, 2 * 6.4 * 6.4 * 12.8, 1e-3);
    CHECK_VEC3_NEAR(actual.center, center, 1e-5);
    CHECK_VEC3_NEAR(actual.inertia.x, expected.inertia.x, 0.05);
    CHECK_VEC3_NEAR(actual.inertia.y, expected.inertia.y, 0.05);
    CHECK_VEC3_NEAR(actual.inertia.z, expected.inertia.z, 0.05);
    CHECK_NEAR(cn_geometry_inner_radius(&wall), 0.05, 1e-6);
    CHECK(cairn_compound_is_solid(wall.compound.compound));
    release_composite(&wall);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a child's own inertia turns with it") {
    test_random random = {2};
    frame placement = {xyz(1, 2, 3), random_turn(&random)};
    children[0] = cairn_make_compound_child(cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 2, 3)));
    children[0].frame = placement;
    cairn_geometry one = baked_compound(children, 1);
    cairn_geometry box = {CAIRN_SHAPE_BOX, .box = {{1, 2, 3}, placement.p, placement.q}};
    CHECK_VEC3_NEAR(cn_geometry_mass(&one, 1).inertia.x, cn_geometry_mass(&box, 1).inertia.x, 1e-3);
    CHECK_VEC3_NEAR(cn_geometry_mass(&one, 1).inertia.y, cn_geometry_mass(&box, 1).inertia.y, 1e-3);
    release_composite(&one);
}

TEST("children keep their materials, equal meshes are held once, and a mesh takes the mass away") {
    children[0] = cairn_make_compound_child(sphere_shape(1));
    children[0].has_material = true;
    children[0].material.friction = 0.25f;
    for (int i = 1; i < 3; i++) {
        children[i] =
            cairn_make_compound_child(placed_mesh(cairn_create_grid_mesh(3, 3, 1, 4), FRAME_IDENTITY, vec3_splat(1)));
    }
    cairn_geometry mixed = baked_compound(children, 3);
    release_composite(&children[1].geometry);
    release_composite(&children[2].geometry);

    const cairn_compound *compound = mixed.compound.compound;
    const cairn_mesh *held = cairn_compound_get_child(compound, 2).geometry.mesh.mesh;
    CHECK(held == cairn_compound_get_child(compound, 1).geometry.mesh.mesh);
    CHECK_EQUAL(cairn_mesh_get_triangle_count(held), 18);
    CHECK_NEAR(cn_child_material(&mixed, 0)->friction, 0.25, 0);
    CHECK(!cn_child_material(&mixed, 1));
    CHECK_EQUAL(cn_used_material_count(&mixed), 4);
    CHECK(!cairn_compound_is_solid(compound) && cn_geometry_mass(&mixed, 1).mass == 0);
    CHECK_REFUSED(cairn_compound_get_child(compound, 3), INVALID, "from 0 to 2");
    release_composite(&mixed);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a bad child is refused by its index") {
    children[0] = cairn_make_compound_child(sphere_shape(1));
    children[1] = cairn_make_compound_child(sphere_shape(-1));
    CHECK_REFUSED(baked_compound(children, 2), INVALID, "cairn_create_compound: children[1]: radius must be");
    children[1] = cairn_make_compound_child(plane_shape(xyz(0, 1, 0), 0));
    CHECK_REFUSED(baked_compound(children, 2), INVALID, "children[1]: type must be a sphere");
    children[0].has_material = true;
    children[0].material.restitution = 2;
    CHECK_REFUSED(baked_compound(children, 2), INVALID, "children[0]: material.restitution");
    children[0].frame.q.w = 0;
    CHECK_REFUSED(baked_compound(children, 2), INVALID, "children[0]: frame.q");
    CHECK_REFUSED(baked_compound(children, 0), INVALID, "cairn_create_compound: child_count");
    CHECK_REFUSED(baked_compound(NULL, 1), INVALID, "children must not be null");
    CHECK_REFUSED(baked_compound(children, CAIRN_MAX_COMPOUND_CHILDREN + 1), CAIRN_ERROR_LIMIT_EXCEEDED, "65536");
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}
