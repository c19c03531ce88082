// Manifolds against meshes whose answers are plain from the geometry.
#include "geometry/convex.h"
#include "support/composite_cases.h"

#define UP ((vec3){0.0f, 1.0f, 0.0f})

/// m, about as far as a resting body sinks
#define SINK 0.001f

static frame placed_at(float x, float y, float z) {
    return (frame){{x, y, z}, QUAT_IDENTITY};
}

/// The least separation in the manifolds that push along a normal, within 8 degrees, or FLT_MAX.
static float depth_along(const manifold_list *found, vec3 normal) {
    float least = FLT_MAX;
    for (int i = 0; i < found->count; i++) {
        const manifold *contact = &found->items[i].contact;
        for (uint32_t j = 0; j < contact->point_count && vec3_dot(contact->normal, normal) > NEARLY_ALIGNED; j++) {
            least = min_f(least, contact->points[j].separation);
        }
    }
    return least;
}

/// A floor, and from x = 0 on a step, all in cells of about `cell`.
static cairn_geometry step_mesh(float height, float cell) {
    int count = (int)(1.5f / cell);
    vec3 across = xyz(0, 0, cell);
    float side = -cell * (float)count / 2;
    soup *s = start_soup();
    add_soup_sheet(s, xyz(-cell * (float)count, 0, side), across, xyz(cell, 0, 0), count, count);
    add_soup_sheet(s, xyz(0, 0, side), across, xyz(0, height / 2, 0), count, 2);
    add_soup_sheet(s, xyz(0, height, side), across, xyz(cell, 0, 0), count, count);
    return soup_geometry(s);
}

TEST("a box on ten thousand triangles stands on its four corners") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(120, 120, 0.014f, 1));
    for (int type = CAIRN_SHAPE_BOX; type <= CAIRN_SHAPE_HULL; type++) {
        cairn_geometry box = unit_shape(type);
        frame pose = {{0.01f, 0.5f - SINK, 0.02f}, cairn_quat_from_axis_angle(UP, 0.3f * (float)type)};
        const manifold_list *found = list_manifolds(&ground, &box, pose);
        CHECK_EQUAL(found->count, 1);
        CHECK_EQUAL(found->items[0].contact.point_count, 4);
        for (int i = 0; i < 4; i++) {
            vec3 corner = vec3_abs(frame_unapply(pose, found->items[0].contact.points[i].point));
            CHECK_XYZ(corner, 0.5, 0.5 - SINK / 2, 0.5, 0.002);
        }
        release_shape(&box);
    }
    release_geometry(&ground);
}

TEST("a box that slides over triangles keeps the features of its corners") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(20, 20, 0.4f, 1));
    cairn_geometry box = unit_shape(CAIRN_SHAPE_BOX);
    manifold first = list_manifolds(&ground, &box, placed_at(0.03f, 0.5f - SINK, 0.02f))->items[0].contact;
    int kept_count = 0;
    for (int step = 1; step <= 100; step++) {
        frame pose = placed_at(0.03f + 0.0173f * (float)step, 0.5f - SINK, 0.02f + 0.0071f * (float)step);
        const manifold *contact = &list_manifolds(&ground, &box, pose)->items[0].contact;
        for (uint32_t i = 0; i < 16; i++) {
            kept_count += contact->points[i / 4].feature == first.points[i % 4].feature;
        }
    }
    // Within a millimetre of an edge, a corner may give way to the crossing beside it.
    CHECK_AT_LEAST(kept_count, 395);
    release_geometry(&ground);
}

TEST("each material under a box has a manifold, named by one of its triangles") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(8, 8, 0.4f, 3));
    cairn_geometry box = unit_shape(CAIRN_SHAPE_BOX);
    const manifold_list *found = list_manifolds(&ground, &box, placed_at(0, 0.5f, 0));
    uint32_t materials = 0;
    for (int i = 0; i < found->count; i++) {
        part_id id = found->items[i].parts[0];
        CHECK_EQUAL(id.material, (id.triangle / 2 % 8 + id.triangle / 16) % 3);
        materials |= 1u << id.material;
    }
    CHECK_EQUAL(found->count, 3);
    CHECK_EQUAL(materials, 7);
    release_geometry(&ground);
}

TEST("more materials than there is room to cluster are all reported") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(10, 10, 0.09f, 19));
    cairn_geometry box = unit_shape(CAIRN_SHAPE_BOX);
    const manifold_list *found = list_manifolds(&ground, &box, placed_at(0, 0.5f, 0));
    uint32_t materials = 0;
    for (int i = 0; i < found->count; i++) {
        materials |= 1u << found->items[i].parts[0].material;
    }
    CHECK_EQUAL(materials, (1u << 19) - 1);
    release_geometry(&ground);
}

TEST("a sphere in a funnel of 60 sides touches every one") {
    soup *s = start_soup();
    add_soup_pyramid(s, 60, 2, -2);
    cairn_geometry funnel = soup_geometry(s);
    cairn_geometry ball = sphere_shape(0.5f);
    const manifold_list *found = list_manifolds(&funnel, &ball, placed_at(0, 0.5f * sqrtf(2) - 2, 0));
    CHECK_EQUAL(found->count, 60);
    CHECK_NEAR(found->deepest, 0, 0.001);
    release_geometry(&funnel);
}

TEST("the back of a mesh is passed through unless it is double-sided") {
    soup *s = start_soup();
    add_soup_sheet(s, xyz(-2, 0, -2), xyz(0, 0, 1), xyz(1, 0, 0), 4, 4);
    cairn_mesh_def def = soup_def(s);
    cairn_geometry one_sided = mesh_geometry(cairn_create_mesh(&def));
    def.double_sided = true;
    cairn_geometry double_sided = mesh_geometry(cairn_create_mesh(&def));
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        test_context("type %d", type);
        cairn_geometry shape = unit_shape(type);
        frame below = placed_at(0.1f, SINK - 0.5f, 0.3f);
        CHECK_EQUAL(list_manifolds(&one_sided, &shape, below)->count, 0);
        const manifold_list *found = list_manifolds(&double_sided, &shape, below);
        CHECK_EQUAL(found->count, 1);
        CHECK_NEAR(depth_along(found, vec3_negate(UP)), -SINK, 1e-4);
        release_shape(&shape);
    }
    release_geometry(&one_sided);
    release_geometry(&double_sided);
}

TEST("a shape that is a little too far to touch learns how far") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(4, 4, 1, 1));
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        test_context("type %d", type);
        cairn_geometry shape = unit_shape(type);
        CHECK_NEAR(list_manifolds(&ground, &shape, placed_at(0.1f, 0.53f, 0))->gap, 0.03, 1e-4);
        CHECK_BETWEEN(list_manifolds(&ground, &shape, placed_at(0.1f, 2, 0))->gap, 0.035, 1.5);
        release_shape(&shape);
    }
    release_geometry(&ground);
}

TEST("a wall stops a shape that stands at its foot, and limits its clearance until then") {
    cairn_geometry room = step_mesh(2, 0.5f);
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        test_context("type %d", type);
        cairn_geometry shape = unit_shape(type);
        const manifold_list *found = list_manifolds(&room, &shape, placed_at(-0.497f, 0.5f - SINK, 0.05f));
        CHECK_EQUAL(found->count, 2);
        CHECK_NEAR(depth_along(found, UP), -SINK, 5e-4);
        CHECK_NEAR(depth_along(found, xyz(-1, 0, 0)), -0.003, 5e-4);

        found = list_manifolds(&room, &shape, placed_at(-0.525f, 0.5f - SINK, 0.05f));
        CHECK_EQUAL(found->count, 1);
        CHECK_AT_MOST(found->items[0].contact.clearance, 0.025);
        release_shape(&shape);
    }
    release_geometry(&room);
}

TEST("a low step stops a box at any heading, and its top does not throw the box up") {
    test_random random = {1};
    for (int trial = 0; trial < 400 * ROUNDS && !test_has_failed(); trial++) {
        float height = random_between(&random, 0.03f, 0.4f);
        cairn_geometry step = step_mesh(height, trial % 4 < 2 ? 0.5f : 0.12f);
        cairn_geometry box = unit_shape(CAIRN_SHAPE_BOX + trial % 2);
        test_context("trial %d", trial);
        float overlap = random_between(&random, 0.0005f, 0.01f);
        quat heading = cairn_quat_from_axis_angle(UP, trial % 3 ? random_between(&random, 0, 2) : 0);
        float reach = cn_convex_extent(&box, quat_unrotate(heading, xyz(1, 0, 0)));
        frame pose = {{overlap - reach, 0.5f - SINK, random_between(&random, -0.2f, 0.2f)}, heading};
        const manifold_list *found = list_manifolds(&step, &box, pose);
        CHECK_NEAR(depth_along(found, xyz(-1, 0, 0)), -overlap, 0.001);
        CHECK_NEAR(depth_along(found, UP), -SINK, 5e-4);
        release_shape(&box);
        release_geometry(&step);
    }
}

TEST("a ridge or a spike carries a shape on the middle of its underside, however many sides it has") {
    static const int side_counts[] = {0, 3, 8, 200};
    for (uint32_t i = 0; i < COUNT_OF(side_counts); i++) {
        soup *s = start_soup();
        add_soup_pyramid(s, side_counts[i], 0.3f, 1);
        if (side_counts[i] == 0) {
            add_soup_quad(s, xyz(-0.3f, 0, -2), xyz(-0.3f, 0, 2), xyz(0, 1, 2), xyz(0, 1, -2));
            add_soup_quad(s, xyz(0, 1, -2), xyz(0, 1, 2), xyz(0.3f, 0, 2), xyz(0.3f, 0, -2));
        }
        cairn_geometry spike = soup_geometry(s);
        for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
            cairn_geometry shape = unit_shape(type);
            test_context("type %d on %d sides", type, side_counts[i]);
            const manifold_list *found = list_manifolds(&spike, &shape, placed_at(0, 1.5f - SINK, 0));
            CHECK_EQUAL(found->count, 1);
            CHECK_NEAR(depth_along(found, UP), -SINK, 1e-4);
            release_shape(&shape);
        }
        release_geometry(&spike);
    }
}

TEST("a ridge too slight to be an edge still holds a shape up") {
    soup *s = start_soup();
    add_soup_quad(s, xyz(-2, -0.07f, -2), xyz(-2, -0.07f, 2), xyz(0, 0, 2), xyz(0, 0, -2));
    add_soup_quad(s, xyz(0, 0, -2), xyz(0, 0, 2), xyz(2, -0.07f, 2), xyz(2, -0.07f, -2));
    cairn_geometry roof = soup_geometry(s);
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        test_context("type %d", type);
        cairn_geometry shape = unit_shape(type);
        const manifold_list *found = list_manifolds(&roof, &shape, placed_at(0, 0.5f - SINK, 0.1f));
        CHECK_EQUAL(found->count, type == CAIRN_SHAPE_CAPSULE ? 2 : 1); // it could roll down either side
        CHECK_NEAR(depth_along(found, UP), -SINK, 5e-4);
        release_shape(&shape);
    }
    release_geometry(&roof);
}

TEST("a needle that is deep in a floor is pushed up, even at a vertex") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(4, 4, 1, 1));
    vec3 points[] = {{0, 0, 0}, {0.05f, 1, 0.05f}, {-0.05f, 1, 0.05f}, {0, 1, -0.05f}};
    cairn_geometry needle = {.type = CAIRN_SHAPE_HULL, .hull = cairn_create_hull(points, 4, 4)};
    for (int i = 0; i < 2; i++) {
        const manifold_list *found = list_manifolds(&ground, &needle, placed_at(0.3f * (float)i, -0.05f, 0));
        CHECK_EQUAL(found->count, 1);
        CHECK_NEAR(depth_along(found, UP), -0.05, 1e-4);
    }
    release_shape(&needle);
    release_geometry(&ground);
}

TEST("closed meshes that meet flush in a compound make one floor") {
    cairn_compound_child tiles[2];
    for (int i = 0; i < 2; i++) {
        tiles[i] = cairn_make_compound_child(mesh_geometry(cairn_create_box_mesh(VEC3_ZERO, vec3_splat(2))));
        tiles[i].frame = placed_at(4 * (float)i - 2, -2, 0);
    }
    cairn_geometry ground = compound_geometry(tiles, 2);
    for (int type = 0; type < SOLID_TYPE_COUNT; type++) {
        cairn_geometry shape = unit_shape(type);
        for (int step = 0; step < 300; step++) {
            test_context("type %d, step %d", type, step);
            frame pose = placed_at(0.0037f * (float)step - 0.55f, 0.5f - SINK, 0);
            const manifold_list *found = list_manifolds(&ground, &shape, pose);
            CHECK_AT_LEAST(found->count, 1);
            for (int i = 0; i < found->count; i++) {
                CHECK_VEC3_NEAR(found->items[i].contact.normal, UP, 5e-4);
            }
        }
        release_shape(&shape);
    }
    release_geometry(&ground);
}

TEST("each child of a compound that touches a mesh or a plane has its own manifold") {
    cairn_compound_child children[SOLID_TYPE_COUNT + 1];
    for (int i = 0; i <= SOLID_TYPE_COUNT; i++) {
        children[i] = cairn_make_compound_child(unit_shape(i % SOLID_TYPE_COUNT));
        children[i].frame = placed_at(1.5f * (float)i, i == SOLID_TYPE_COUNT ? 1 : 0, 0);
    }
    cairn_geometry row = compound_geometry(children, LENGTH_OF(children));
    cairn_geometry grounds[] = {mesh_geometry(cairn_create_grid_mesh(30, 30, 1, 1)), plane_shape(UP, 0)};
    for (int i = 0; i < LENGTH_OF(grounds); i++) {
        const manifold_list *found = list_manifolds(&grounds[i], &row, placed_at(-4, 0.5f - SINK, 0.2f));
        uint32_t touching = 0;
        for (int j = 0; j < found->count; j++) {
            touching |= 1u << found->items[j].parts[1].child;
            CHECK_NEAR(found->items[j].contact.points[0].point.x, 1.5 * found->items[j].parts[1].child - 4, 0.501);
        }
        CHECK_EQUAL(found->count, SOLID_TYPE_COUNT);
        CHECK_EQUAL(touching, (1u << SOLID_TYPE_COUNT) - 1);
        release_geometry(&grounds[i]);
    }
    release_geometry(&row);
}
