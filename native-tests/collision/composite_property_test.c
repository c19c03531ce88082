// Random shapes against meshes and compounds, checked against every triangle or child in turn.
#include "geometry/convex.h"
#include "support/composite_cases.h"

/// m. How far a contact's depth may be from the truth: a normal may be 5 degrees off, and near ties are let stand.
#define DEPTH_ERROR 0.0025

typedef struct placed_shape {
    cairn_geometry geometry;
    frame placement;
} placed_shape;

static placed_shape random_placed_shape(test_random *random, int trial) {
    test_context("trial %d, type %d", trial, trial % SOLID_TYPE_COUNT);
    placed_shape b = {.geometry = random_shape(random, (cairn_shape_type)(trial % SOLID_TYPE_COUNT), 0.8f)};
    b.placement.p = random_xyz(random, 0.7f);
    b.placement.q = random_turn(random);
    return b;
}

/// Moves a shape along a unit normal until its lowest point is at a height above the origin.
static void set_height(placed_shape *b, vec3 normal, float height) {
    float reach = cn_convex_extent(&b->geometry, quat_unrotate(b->placement.q, vec3_negate(normal)));
    b->placement.p = vec3_add_scaled(b->placement.p, normal, height + reach - vec3_dot(b->placement.p, normal));
}

/// The least distance from a shape to the triangles of a soup. Those that are plainly farther are passed over.
static double distance_to_soup(const soup *s, const placed_shape *b) {
    reference_shape shape = place_reference(&b->geometry, b->placement);
    bounds box = cn_convex_bounds(&b->geometry, b->placement.q);
    double least = 0.3;
    for (int i = 0; i < s->vertex_count; i += 3) {
        const vec3 *v = &s->vertices[i];
        vec3 lower = vec3_sub(vec3_min(vec3_min(v[0], v[1]), v[2]), b->placement.p);
        vec3 upper = vec3_sub(vec3_max(vec3_max(v[0], v[1]), v[2]), b->placement.p);
        if (vec3_max_component(vec3_max(vec3_sub(lower, box.upper), vec3_sub(box.lower, upper))) < least) {
            cairn_geometry triangle = {.type = CAIRN_SHAPE_TRIANGLE, .triangle = {{v[0], v[1], v[2]}}};
            reference_shape obstacle = place_reference(&triangle, FRAME_IDENTITY);
            // The reference's search can fall short on a curved shape. The gap along any direction is as sound a bound.
            collision_cache cache = {{0}};
            manifold hint;
            cn_collide(&triangle, &b->geometry, &b->placement, 1.0f, &cache, &hint);
            double along_hint = reference_gap(&obstacle, &shape, dvec3_from(hint.normal));
            least = min_d(least, max_d(reference_distance(&obstacle, &shape, NULL), along_hint));
        }
    }
    return least;
}

/// Lowers a shape from above until it is about `gap` from a soup, and returns how far it is.
static double lower_onto(const soup *s, placed_shape *b, double gap) {
    set_height(b, xyz(0, 1, 0), 0.5f);
    double distance = distance_to_soup(s, b);
    for (int i = 0; i < 12 && distance > gap + 0.001; i++) {
        b->placement.p.y -= (float)(distance - gap);
        distance = distance_to_soup(s, b);
    }
    return distance;
}

static const soup *rough_ground(test_random *random, float roughness) {
    enum { SIDE = 9 };
    vec3 points[SIDE][SIDE];
    for (int i = 0; i < SIDE; i++) {
        for (int j = 0; j < SIDE; j++) {
            points[i][j] = xyz(0.5f * (float)i - 2, random_between(random, -roughness, roughness), 0.5f * (float)j - 2);
        }
    }
    soup *s = start_soup();
    for (int i = 0; i + 1 < SIDE; i++) {
        for (int j = 0; j + 1 < SIDE; j++) {
            add_soup_quad(s, points[i][j], points[i][j + 1], points[i + 1][j + 1], points[i + 1][j]);
        }
    }
    return s;
}

static void check_against_distance(const manifold_list *found, const placed_shape *b, double distance) {
    if (found->count == 0) {
        CHECK_AT_LEAST(distance, -0.0005);
        CHECK_AT_MOST(found->gap, distance + 0.0005);
        return;
    }
    CHECK_AT_LEAST(found->deepest, distance - DEPTH_ERROR);
    if (distance < 0) {
        CHECK_AT_MOST(found->deepest, distance + DEPTH_ERROR);
    }
    reference_shape shape = place_reference(&b->geometry, b->placement);
    for (int i = 0; i < found->count; i++) {
        const manifold *contact = &found->items[i].contact;
        for (uint32_t j = 0; j < contact->point_count; j++) {
            vec3 on_b = vec3_add_scaled(contact->points[j].point, contact->normal, contact->points[j].separation / 2);
            // A point under the middle of a sloping capsule is on the ball about its core there, which is inside.
            double least = b->geometry.type == CAIRN_SHAPE_CAPSULE ? -b->geometry.capsule.radius : -2 * DEPTH_ERROR;
            CHECK_BETWEEN(reference_point_distance(&shape, dvec3_from(on_b)), least, 2 * DEPTH_ERROR);
        }
    }
}

TEST("on rough ground the deepest point is as deep as the nearest triangle, and the gap is never overstated") {
    static const float roughness[] = {0.005f, 0.02f, 0.08f, 0.3f};
    test_random random = {1};
    int touching_count = 0;
    for (int trial = 0; trial < 240 * ROUNDS && !test_has_failed(); trial++) {
        const soup *s = rough_ground(&random, roughness[random_below(&random, COUNT_OF(roughness))]);
        cairn_geometry ground = soup_geometry(s);
        placed_shape b = random_placed_shape(&random, trial);
        double distance = lower_onto(s, &b, random_between(&random, -0.004f, trial % 5 == 0 ? 0.05f : 0.001f));
        const manifold_list *found = list_manifolds(&ground, &b.geometry, b.placement);
        check_against_distance(found, &b, distance);
        touching_count += found->count > 0;
        release_shape(&b.geometry);
        release_geometry(&ground);
    }
    CHECK_AT_LEAST(touching_count, 180 * ROUNDS);
}

TEST("a lone double-sided triangle is met on its face, its edges and its corners") {
    test_random random = {2};
    for (int trial = 0; trial < 600 * ROUNDS && !test_has_failed(); trial++) {
        cairn_geometry triangle = random_shape(&random, CAIRN_SHAPE_TRIANGLE, 1.5f);
        soup *s = start_soup();
        add_soup_triangle(s, triangle.triangle.vertices[0], triangle.triangle.vertices[1],
                          triangle.triangle.vertices[2]);
        cairn_mesh_def def = soup_def(s);
        def.double_sided = true;
        cairn_geometry mesh = mesh_geometry(cairn_create_mesh(&def));

        placed_shape b = random_placed_shape(&random, trial);
        b.placement.p = vec3_scale(random_direction(&random), 3);
        reference_shape obstacle = place_reference(&triangle, FRAME_IDENTITY);
        reference_shape shape = place_reference(&b.geometry, b.placement);
        dvec3 away;
        double excess = reference_distance(&obstacle, &shape, &away) - random_between(&random, -0.004f, 0.004f);
        b.placement.p = vec3_add_scaled(b.placement.p, dvec3_narrow(away), (float)-excess);
        check_against_distance(list_manifolds(&mesh, &b.geometry, b.placement), &b, distance_to_soup(s, &b));
        release_shape(&b.geometry);
        release_geometry(&mesh);
    }
}

/// Half the shapes lie square to the ground and on its grid lines, where ties are most likely.
static void check_flat_ground(const cairn_geometry *ground, frame tilt, float deepest, uint64_t seed) {
    test_random random = {seed};
    vec3 normal = quat_rotate(tilt.q, xyz(0, 1, 0));
    for (int trial = 0; trial < 1200 * ROUNDS && !test_has_failed(); trial++) {
        placed_shape b = random_placed_shape(&random, trial);
        if (random_below(&random, 2)) {
            b.placement.q = turn_about_z((float)random_below(&random, 2) * CAIRN_PI / 2);
            b.placement.p.x = random_between(&random, -0.01f, 0.01f) * (float)random_below(&random, 2);
        }
        float height = random_between(&random, -deepest, 0.005f);
        set_height(&b, xyz(0, 1, 0), height);
        const manifold_list *found = list_manifolds(ground, &b.geometry, frame_mul(tilt, b.placement));
        if (CHECK_EQUAL(found->count, 1)) {
            CHECK_VEC3_NEAR(found->items[0].contact.normal, normal, 5e-4);
            CHECK_NEAR(found->deepest, height, 0.001);
        }
        release_shape(&b.geometry);
    }
}

TEST("on a flat mesh every shape has one manifold, with the mesh's normal") {
    static const float cell_sizes[] = {2.0f, 0.5f, 0.11f};
    for (uint32_t i = 0; i < COUNT_OF(cell_sizes); i++) {
        cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(40, 40, cell_sizes[i], 1));
        check_flat_ground(&ground, FRAME_IDENTITY, 0.004f, 3 + i);
        release_geometry(&ground);
    }
}

TEST("the same holds where the mesh is mirrored, stretched and tilted") {
    cairn_geometry ground = mesh_geometry(cairn_create_grid_mesh(20, 20, 0.5f, 1));
    ground.mesh.scale = xyz(-2, 1, 0.5f);
    ground.mesh.frame = (frame){{3, -2, 1}, cairn_quat_from_axis_angle(xyz(1, 2, 3), 1)};
    check_flat_ground(&ground, ground.mesh.frame, 0.004f, 6);
    release_geometry(&ground);
}

TEST("the same holds across T-junctions, which no flag marks") {
    soup *s = start_soup();
    add_soup_sheet(s, xyz(-3, 0, -3), xyz(0, 0, 0.75f), xyz(1, 0, 0), 8, 3);
    add_soup_sheet(s, xyz(0, 0, -3.1f), xyz(0, 0, 0.46f), xyz(0.6f, 0, 0), 14, 5);
    cairn_geometry ground = soup_geometry(s);
    check_flat_ground(&ground, FRAME_IDENTITY, 0.0005f, 7);
    release_geometry(&ground);
}

static cairn_geometry random_compound(test_random *random, int count, float spread) {
    cairn_compound_child children[40];
    for (int i = 0; i < count; i++) {
        cairn_shape_type type = (cairn_shape_type)random_below(random, SHAPE_TYPE_COUNT);
        children[i] = cairn_make_compound_child(random_shape(random, type, 0.6f));
        children[i].frame.p = random_xyz(random, spread);
        children[i].frame.q = random_turn(random);
    }
    cairn_geometry compound = compound_geometry(children, count);
    compound.compound.frame.p = random_xyz(random, 0.5f);
    compound.compound.frame.q = random_turn(random);
    return compound;
}

static reference_shape place_child(const cairn_geometry *geometry, int index, frame placement) {
    if (geometry->type != CAIRN_SHAPE_COMPOUND) {
        return place_reference(geometry, placement);
    }
    cairn_compound_child child = cairn_compound_get_child(geometry->compound.compound, index);
    return place_reference(&child.geometry, frame_mul(frame_mul(placement, geometry->compound.frame), child.frame));
}

/// Returns whether the two parts have a manifold.
static bool check_pair(const manifold_list *found, int child_a, int child_b, const reference_shape *a,
                       const reference_shape *b) {
    double distance = reference_distance(a, b, NULL);
    int count = 0;
    for (int i = 0; i < found->count; i++) {
        const part_manifold *item = &found->items[i];
        if (item->parts[0].child == child_a && item->parts[1].child == child_b) {
            count++;
            CHECK_NEAR(reference_gap(a, b, dvec3_from(item->contact.normal)), distance, 0.01);
            CHECK_AT_MOST(reference_point_distance(b, dvec3_from(item->contact.points[0].point)),
                          fabs(distance) + SPECULATIVE_DISTANCE);
        }
    }
    CHECK_BETWEEN(count, distance < -0.001, distance < SPECULATIVE_DISTANCE + 0.01);
    if (found->count == 0) {
        CHECK_AT_MOST(found->gap, distance + 0.0005);
    }
    return count > 0;
}

TEST("compounds have one manifold for each pair of parts that touch, on either side or both") {
    test_random random = {8};
    int pair_count = 0;
    for (int trial = 0; trial < 30 * ROUNDS && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        int count_a = trial % 3 == 0 ? 1 : 24;
        int count_b = trial % 3 == 1 ? 1 : 6;
        cairn_geometry a = count_a > 1 ? random_compound(&random, count_a, 1.5f) : sphere_shape(0.6f);
        cairn_geometry b = count_b > 1 ? random_compound(&random, count_b, 0.8f) : prism_shape(5, 0.5f, 0.4f);
        frame b_in_a = {.p = random_xyz(&random, 1)};
        b_in_a.q = random_turn(&random);
        const manifold_list *found = list_manifolds(&a, &b, b_in_a);
        for (int i = 0; i < count_a; i++) {
            reference_shape part_a = place_child(&a, i, FRAME_IDENTITY);
            for (int j = 0; j < count_b; j++) {
                reference_shape part_b = place_child(&b, j, b_in_a);
                pair_count += check_pair(found, count_a > 1 ? i : -1, count_b > 1 ? j : -1, &part_a, &part_b);
            }
        }
        release_geometry(&a);
        release_geometry(&b);
    }
    CHECK_AT_LEAST(pair_count, 30 * ROUNDS);
}
