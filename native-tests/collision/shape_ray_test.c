// Rays against meshes, height fields and compounds, checked by testing every part.
#include "collision/shape_ray.h"
#include "support/composite_reference.h"

#define MISS 2.0

/// Where a ray crosses a part. A triangle is first grown by `margin`, in metres, which may be negative.
static double cross_part(const listed_part *p, vec3 origin, vec3 translation, double margin) {
    if (p->id.triangle < 0) {
        ray_hit hit;
        vec3 local = quat_unrotate(p->placement.q, translation);
        return cn_cast_ray(&p->convex, frame_unapply(p->placement, origin), local, &hit) ? hit.fraction : MISS;
    }
    dvec3 normal = listed_normal(p);
    double descent = -dvec3_dot(normal, dvec3_from(translation));
    double fraction = dvec3_dot(normal, dvec3_sub(dvec3_from(origin), p->vertices[0])) / descent;
    if (!(fraction >= 0 && fraction <= 1) || (descent < 0 && !p->is_double_sided)) {
        return MISS;
    }
    dvec3 point = dvec3_add_scaled(dvec3_from(origin), dvec3_from(translation), fraction);
    double slant = length_of(translation) / fabs(descent);
    for (int i = 0; i < 3; i++) {
        dvec3 inward = dvec3_normalize(dvec3_cross(normal, dvec3_sub(p->vertices[(i + 1) % 3], p->vertices[i])));
        if (dvec3_dot(inward, dvec3_sub(point, p->vertices[i])) < -margin * slant) {
            return MISS;
        }
    }
    return fraction;
}

/// Returns whether it hit.
static bool check_ray(const cairn_geometry *geometry, const part_list *list, vec3 origin, vec3 translation) {
    double length = length_of(translation);
    double margin = 1e-4 + 2e-6 * length;
    const listed_part *surest = NULL;
    double nearest = MISS;
    for (const listed_part *p = list->parts; p < list->parts + list->count; p++) {
        double fraction = cross_part(p, origin, translation, -margin);
        surest = fraction < nearest ? p : surest;
        nearest = min_d(nearest, fraction);
    }
    part_hit found;
    if (!cn_cast_ray_at_geometry(geometry, origin, translation, 1, &found)) {
        CHECK(!surest);
        return false;
    }
    const listed_part *p = find_part(list, found.id);
    if (!CHECK(p) || !p) {
        return false;
    }
    double tolerance = margin / fabs((double)vec3_dot(found.hit.normal, translation));
    CHECK_NEAR(found.hit.fraction, cross_part(p, origin, translation, margin), tolerance);
    if (surest && surest->id.triangle >= 0) {
        tolerance += margin / fabs(dvec3_dot(listed_normal(surest), dvec3_from(translation)));
    }
    CHECK_AT_MOST(found.hit.fraction, nearest + tolerance);
    CHECK_AT_MOST(vec3_dot(found.hit.normal, translation), 0);
    if (p->id.triangle >= 0) {
        CHECK_NEAR(fabs(dvec3_dot(listed_normal(p), dvec3_from(found.hit.normal))), 1, 1e-4);
    }

    // The limit is inclusive, and changes nothing else.
    part_hit limited = {0};
    CHECK(cn_cast_ray_at_geometry(geometry, origin, translation, found.hit.fraction, &limited));
    CHECK(memcmp(&limited, &found, sizeof found) == 0);
    CHECK(!cn_cast_ray_at_geometry(geometry, origin, translation, nextafterf(found.hit.fraction, -1), &limited));
    return true;
}

TEST("rays from near and far find the first part of scaled, mirrored, holed and compound geometry") {
    static const float ranges[] = {0.5f, 4, 30, 1000};
    static const vec3 axes[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}};
    test_random random = {1};
    uint32_t hit_count = 0, ray_count = 0;
    for (uint32_t i = 0; i < 90 * ROUNDS && !test_has_failed(); i++) {
        cairn_geometry geometry = random_composite(&random, i);
        const part_list *list = list_parts(&geometry);
        for (uint32_t trial = 0; trial < 100; trial++, ray_count++) {
            test_context("geometry %u, ray %u", i, trial);
            vec3 target = trial % 3 ? random_part_point(&random, list) : random_xyz(&random, 6);
            vec3 direction = trial % 7 ? random_direction(&random) : axes[trial % COUNT_OF(axes)];
            float range = ranges[trial % COUNT_OF(ranges)];
            vec3 translation = vec3_scale(direction, range * random_between(&random, 0.7f, 2));
            hit_count += check_ray(&geometry, list, vec3_add_scaled(target, direction, -range), translation);
        }
        release_composite(&geometry);
    }
    CHECK_BETWEEN(hit_count, 0.3 * ray_count, 0.8 * ray_count);
}

TEST("no ray aimed at a vertex or an edge escapes a closed mesh") {
    test_random random = {2};
    for (uint32_t i = 0; i < 60 * ROUNDS && !test_has_failed(); i++) {
        test_context("mesh %u", i);
        cairn_hull *rock = cairn_create_rock(i % 2 ? 0.1f : 300, i);
        vec3 vertices[3 * MAX_POLYTOPE_FACES];
        int count = 0;
        for (int face = 0; face < cairn_hull_get_face_count(rock); face++) {
            int corners[CAIRN_MAX_HULL_VERTICES];
            for (int fan = cairn_hull_get_face(rock, face, corners, LENGTH_OF(corners)) - 1; fan > 1; fan--) {
                vertices[count++] = cairn_hull_get_vertex(rock, corners[0]);
                vertices[count++] = cairn_hull_get_vertex(rock, corners[fan]);
                vertices[count++] = cairn_hull_get_vertex(rock, corners[fan - 1]);
            }
        }
        cairn_mesh_def def = unindexed_def(vertices, count);
        frame placement = random_placement(&random, 5);
        vec3 scale = random_scale(&random);
        cairn_geometry room = placed_mesh(cairn_create_mesh(&def), placement, scale);
        const part_list *list = list_parts(&room);
        for (uint32_t trial = 0; trial < 12 * list->count; trial++) {
            const dvec3 *v = list->parts[trial / 12].vertices;
            float share = trial % 4 ? random_between(&random, 0, 1) : 0;
            vec3 target = vec3_lerp(dvec3_narrow(v[trial % 3]), dvec3_narrow(v[(trial + 1) % 3]), share);
            part_hit found = {0};
            CHECK(cn_cast_ray_at_geometry(&room, placement.p, vec3_scale(vec3_sub(target, placement.p), 2), 1, &found));
            CHECK_NEAR(found.hit.fraction, 0.5, 1e-3);
        }
        release_composite(&room);
        cairn_destroy_hull(rock);
    }
}

TEST("vertical rays on a height field's grid lines, vertices and border all hit, and those just past it miss") {
    enum { COUNT_X = 10, COUNT_Z = 7 };
    static const double cell_sizes[] = {1, 0.1, 0.37, 3.3};
    test_random random = {3};
    float heights[COUNT_X * COUNT_Z];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = random_between(&random, -1, 1);
    }
    for (uint32_t i = 0; i < 2 * COUNT_OF(cell_sizes); i++) {
        double cell = cell_sizes[i / 2];
        double corner = i % 2 ? -100.3 : 0;
        cairn_height_field_def def = field_def(heights, COUNT_X, COUNT_Z);
        def.scale = xyz((float)cell, 1, (float)cell);
        frame placement = {xyz((float)corner, 0, (float)corner), QUAT_IDENTITY};
        cairn_geometry field = placed_field(cairn_create_height_field(&def), placement, vec3_splat(1));
        for (int x = 0; x <= 2 * (COUNT_X - 1); x++) {
            for (int z = 0; z <= 2 * (COUNT_Z - 1); z++) {
                test_context("field %u, half cells (%d, %d)", i, x, z);
                vec3 origin = {(float)(corner + x * cell / 2), 5, (float)(corner + z * cell / 2)};
                float height = (heights[z / 2 * COUNT_X + (x + 1) / 2] + heights[(z + 1) / 2 * COUNT_X + x / 2]) / 2;
                part_hit found = {0};
                CHECK(cn_cast_ray_at_geometry(&field, origin, xyz(0, -10, 0), 1, &found));
                CHECK_NEAR(5 - 10 * found.hit.fraction, height, 2e-3);
            }
        }
        part_hit found;
        CHECK(
            !cn_cast_ray_at_geometry(&field, vec3_add(placement.p, xyz(-1e-3f, 5, 0.05f)), xyz(0, -10, 0), 1, &found));
        release_composite(&field);
    }
}

TEST("a tie goes to the lowest child and triangle, and a ray hits a floor that it starts or ends on but not one it "
     "runs along") {
    cairn_geometry floor = placed_mesh(cairn_create_grid_mesh(8, 8, 1, 1), FRAME_IDENTITY, vec3_splat(1));
    cairn_compound_child children[9];
    for (int i = 0; i < LENGTH_OF(children); i++) {
        children[i] = cairn_make_compound_child(floor);
    }
    cairn_geometry floors = baked_compound(children, LENGTH_OF(children));
    part_hit found = {0};
    CHECK(cn_cast_ray_at_geometry(&floors, xyz(0, 1, 0), xyz(0, -2, 0), 1, &found));
    CHECK_EQUAL(found.id.child, 0);
    CHECK_EQUAL(found.id.triangle, 2 * (3 * 8 + 3) + 1);

    CHECK(cn_cast_ray_at_geometry(&floor, xyz(0.3f, 0, 0.1f), xyz(3, -1, 0.7f), 1, &found));
    CHECK_NEAR(found.hit.fraction, 0, 1e-12);
    CHECK(cn_cast_ray_at_geometry(&floor, xyz(0.3f, 1, 0.1f), xyz(3, -1, 0.7f), 1, &found) && found.hit.fraction == 1);
    CHECK(!cn_cast_ray_at_geometry(&floor, xyz(-9, 0, 0.3f), xyz(20, 0, 1), 1, &found));
    CHECK(!cn_cast_ray_at_geometry(&floor, xyz(0, -1, 0), xyz(0, 2, 0), 1, &found));
    CHECK(!cn_cast_ray_at_geometry(&floor, VEC3_ZERO, VEC3_ZERO, 1, &found));
    release_composite(&floors);
    release_composite(&floor);
}
