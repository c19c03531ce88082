// Visits, edge flags and measures of composite geometry, against the plain list of its parts.
#include "geometry/convex.h"
#include "geometry/measure.h"
#include "support/composite_reference.h"

#define EVERYTHING ((bounds){vec3_splat(-FLT_MAX), vec3_splat(FLT_MAX)})

typedef struct visit_log {
    uint32_t count, limit;
    part parts[MAX_LISTED_PARTS];
} visit_log;

static visit_log seen;

static bool log_part(void *context, const part *p) {
    visit_log *log = context;
    log->parts[log->count++] = *p;
    return log->count < log->limit;
}

static bool log_visit(const cairn_geometry *geometry, bounds box, vec3 translation, uint32_t limit) {
    seen.count = 0;
    seen.limit = limit;
    return vec3_is_zero(translation) ? cn_visit_parts(geometry, box, log_part, &seen)
                                     : cn_visit_parts_along(geometry, box, translation, log_part, &seen);
}

static uint32_t times_seen(part_id id) {
    uint32_t times = 0;
    for (uint32_t i = 0; i < seen.count; i++) {
        times += seen.parts[i].id.child == id.child && seen.parts[i].id.triangle == id.triangle;
    }
    return times;
}

/// The points of a part that are sure to be in it: a triangle's corners and middle, or a convex part's centroid.
static uint32_t sample_part(const listed_part *p, vec3 *points) {
    if (p->id.triangle < 0) {
        points[0] = frame_apply(p->placement, cn_convex_centroid(&p->convex));
        return 1;
    }
    for (int i = 0; i < 3; i++) {
        points[i] = dvec3_narrow(p->vertices[i]);
    }
    points[3] = vec3_lerp(vec3_lerp(points[0], points[1], 0.5f), points[2], 0.3f);
    return 4;
}

static bool sweep_holds(bounds box, vec3 translation, vec3 point) {
    double enter = 0, leave = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double least = (double)vec3_component(point, axis) - (double)vec3_component(box.upper, axis);
        double most = (double)vec3_component(point, axis) - (double)vec3_component(box.lower, axis);
        double travel = vec3_component(translation, axis);
        if (travel != 0) {
            enter = max_d(enter, min_d(least / travel, most / travel));
            leave = min_d(leave, max_d(least / travel, most / travel));
        } else if (least > 0 || most < 0) {
            return false;
        }
    }
    return enter <= leave;
}

static void check_part(const part *p, const listed_part *expected) {
    if (expected->id.triangle < 0) {
        CHECK_EQUAL(p->geometry.type, expected->convex.type);
        CHECK_VEC3_NEAR(frame_apply(p->placement, xyz(1, 2, 3)), frame_apply(expected->placement, xyz(1, 2, 3)), 1e-5);
        return;
    }
    CHECK_EQUAL(p->geometry.type, CAIRN_SHAPE_TRIANGLE);
    CHECK_EQUAL((p->triangle_flags & TRIANGLE_DOUBLE_SIDED) != 0, expected->is_double_sided);
    for (int i = 0; i < 3; i++) {
        CHECK_VEC3_NEAR(p->geometry.triangle.vertices[i], dvec3_narrow(expected->vertices[i]), 1e-4);
    }
}

TEST("a visit of everything gives each part once, as cn_get_part() does, within the geometry's bounds and reach") {
    test_random random = {1};
    for (uint32_t i = 0; i < 60 * ROUNDS && !test_has_failed(); i++) {
        test_context("geometry %u", i);
        cairn_geometry geometry = random_composite(&random, i);
        const part_list *list = list_parts(&geometry);
        CHECK(log_visit(&geometry, EVERYTHING, VEC3_ZERO, MAX_LISTED_PARTS));
        CHECK_EQUAL(seen.count, list->count);
        quat turn = random_turn(&random);
        bounds box = cn_geometry_bounds(&geometry, turn);
        uint32_t material_count = 0;
        for (const part *p = seen.parts; p < seen.parts + seen.count; p++) {
            const listed_part *expected = find_part(list, p->id);
            if (!CHECK(expected && times_seen(p->id) == 1) || !expected) {
                break;
            }
            part again = cn_get_part(&geometry, p->id);
            check_part(p, expected);
            check_part(&again, expected);
            CHECK_EQUAL(again.triangle_flags, p->triangle_flags);
            material_count = p->id.triangle < 0 ? material_count : max_u32(material_count, p->id.material + 1);

            vec3 points[4];
            sample_part(expected, points);
            vec3 turned = quat_rotate(turn, points[0]);
            CHECK_VEC3_NEAR(vec3_min(vec3_max(turned, box.lower), box.upper), turned, 1e-4);
            CHECK_AT_MOST(vec3_length(vec3_sub(points[0], xyz(1, 2, 3))),
                          cn_geometry_core_reach(&geometry, xyz(1, 2, 3)) + 1e-4);
        }
        CHECK_EQUAL(cn_used_material_count(&geometry), material_count);
        CHECK_EQUAL(cn_is_solid(&geometry), material_count == 0);
        CHECK(!log_visit(&geometry, EVERYTHING, xyz((float)(i % 2), 0, 0), 1) && seen.count == 1);
        release_composite(&geometry);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("still and moving boxes, down to points, visit every part that they reach and few others") {
    test_random random = {2};
    uint32_t visit_count = 0, part_count = 0;
    for (uint32_t i = 0; i < 90 * ROUNDS && !test_has_failed(); i++) {
        cairn_geometry geometry = random_composite(&random, i);
        const part_list *list = list_parts(&geometry);
        for (uint32_t trial = 0; trial < 40; trial++) {
            test_context("geometry %u, box %u", i, trial);
            vec3 points[4];
            sample_part(&list->parts[random_below(&random, list->count)], points);
            vec3 translation = trial % 2 ? random_xyz(&random, 15) : VEC3_ZERO;
            translation.x = trial % 3 ? translation.x : 0;
            vec3 center = vec3_add_scaled(points[0], translation, -0.5f);
            vec3 half = trial % 5 ? vec3_abs(random_xyz(&random, 1)) : VEC3_ZERO;
            bounds box = {vec3_sub(center, half), vec3_add(center, half)};
            log_visit(&geometry, box, translation, MAX_LISTED_PARTS);
            CHECK(seen.count > 0);
            for (const listed_part *p = list->parts; p < list->parts + list->count; p++) {
                for (uint32_t sample = sample_part(p, points); sample > 0; sample--) {
                    CHECK(!sweep_holds(box, translation, points[sample - 1]) || times_seen(p->id) == 1);
                }
            }
            visit_count += seen.count;
            part_count += list->count;
        }
        release_composite(&geometry);
    }
    CHECK_AT_MOST(visit_count, 0.25 * part_count);
}

/// Checks an edge's flags against the angle to the triangle that has the same two vertices the other way round.
static void check_edge(const part *p, uint32_t edge, bool is_even) {
    bool is_flat = p->triangle_flags & (TRIANGLE_FLAT_EDGE << edge);
    bool is_concave = p->triangle_flags & (TRIANGLE_CONCAVE_EDGE << edge);
    const vec3 *v = p->geometry.triangle.vertices;
    vec3 normal = vec3_normalize_or(vec3_cross(vec3_sub(v[1], v[0]), vec3_sub(v[2], v[0])), VEC3_ZERO);
    for (const part *other = seen.parts; other < seen.parts + seen.count; other++) {
        for (uint32_t i = 0; i < 3; i++) {
            if (other->vertex_ids[i] != p->vertex_ids[(edge + 1) % 3] ||
                other->vertex_ids[(i + 1) % 3] != p->vertex_ids[edge]) {
                continue;
            }
            const vec3 *w = other->geometry.triangle.vertices;
            CHECK_VEC3_NEAR(w[(i + 1) % 3], v[edge], 0);
            vec3 other_normal = vec3_normalize_or(vec3_cross(vec3_sub(w[1], w[0]), vec3_sub(w[2], w[0])), VEC3_ZERO);
            double angle =
                atan2((double)vec3_length(vec3_cross(normal, other_normal)), vec3_dot(normal, other_normal)) / DEGREES;
            bool rises = vec3_dot(normal, vec3_sub(w[(i + 2) % 3], v[edge])) > 0;
            CHECK(is_flat ? angle < 5.3 && !is_concave : is_concave == rises);
            CHECK(is_flat || angle > (is_even ? 4.9 : 0.02));
            return;
        }
    }
    CHECK(!is_flat && !is_concave);
}

TEST("edges are flat or concave as their faces are, under any scale, and open at borders and holes") {
    test_random random = {3};
    for (uint32_t i = 0; i < 60 * ROUNDS && !test_has_failed(); i++) {
        test_context("geometry %u", i);
        float heights[7 * 6];
        uint8_t materials[6 * 5];
        float roughness = i % 3 == 0 ? 1.0f : 0.05f;
        for (int j = 0; j < LENGTH_OF(heights); j++) {
            heights[j] = j < 14 ? 0 : random_between(&random, -roughness, roughness);
            materials[j % LENGTH_OF(materials)] = random_below(&random, 8) == 0 ? CAIRN_HOLE_MATERIAL : 0;
        }
        cairn_height_field_def def = field_def(heights, 7, 6);
        def.material_indices = materials;
        def.material_index_count = LENGTH_OF(materials);
        frame placement = random_placement(&random, 2);
        vec3 scale = random_scale(&random);
        cairn_geometry geometry =
            i % 2 ? placed_field(cairn_create_height_field(&def), placement, scale)
                  : placed_mesh(cairn_create_wave_mesh(6, 5, 1, roughness, 0.23f, 0.17f), placement, scale);
        log_visit(&geometry, EVERYTHING, VEC3_ZERO, MAX_LISTED_PARTS);
        for (uint32_t edge = 0; edge < 3 * seen.count; edge++) {
            check_edge(&seen.parts[edge / 3], edge % 3, fabsf(scale.x) == 1);
        }
        release_composite(&geometry);
    }
}

/// The flags of the first triangle, whose edge 0 is along Z from the origin, beside one or two others on that edge.
static uint32_t flags_beside(vec3 second, vec3 third, bool is_reversed, bool is_double_sided) {
    vec3 start = VEC3_ZERO, end = {0, 0, 1};
    const vec3 vertices[] = {start, end,   {1, 0, 0}, is_reversed ? start : end, is_reversed ? end : start, second,
                             end,   start, third};
    cairn_mesh_def def = unindexed_def(vertices, LENGTH_OF(vertices));
    def.double_sided = is_double_sided;
    cairn_geometry geometry = placed_mesh(cairn_create_mesh(&def), FRAME_IDENTITY, vec3_splat(1));
    uint32_t flags = cn_get_part(&geometry, (part_id){-1, 0, 0}).triangle_flags;
    release_composite(&geometry);
    return flags & ~(uint32_t)TRIANGLE_DOUBLE_SIDED;
}

TEST("a floor stays flat past a wall or its own back, and past a flipped neighbour only if double-sided") {
    vec3 onward = {-1, 0, 0}, wall = {0, 1, 0}, back = {1, 0, 0}, none = VEC3_ZERO;
    CHECK_EQUAL(flags_beside(wall, onward, false, false), TRIANGLE_FLAT_EDGE);
    CHECK_EQUAL(flags_beside(onward, back, false, false), TRIANGLE_FLAT_EDGE);
    CHECK_EQUAL(flags_beside(wall, none, false, false), TRIANGLE_CONCAVE_EDGE);
    CHECK_EQUAL(flags_beside(back, none, false, false), 0);
    CHECK_EQUAL(flags_beside(onward, none, true, false), 0);
    CHECK_EQUAL(flags_beside(onward, none, true, true), TRIANGLE_FLAT_EDGE);
}

TEST("a convex shape is one part whatever the box, and a plane's bounds stop at it only along an axis") {
    cairn_geometry ball = sphere_shape(1);
    log_visit(&ball, (bounds){vec3_splat(5), vec3_splat(6)}, VEC3_ZERO, 2);
    CHECK(seen.count == 1 && seen.parts[0].id.child == -1 && seen.parts[0].geometry.sphere.radius == 1);

    cairn_geometry ceiling = plane_shape(xyz(0, -1, 0), -3);
    bounds box = cn_geometry_bounds(&ceiling, QUAT_IDENTITY);
    CHECK_XYZ(box.lower, -4e9, 3, -4e9, 0);
    CHECK_XYZ(box.upper, 4e9, 4e9, 4e9, 0);
    CHECK_NEAR(cn_geometry_bounds(&ceiling, turn_about_z(0.01f)).lower.y, -4e9, 0);
    CHECK(!cn_is_solid(&ceiling) && cn_geometry_mass(&ceiling, 1).mass == 0);
}
