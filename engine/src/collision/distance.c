#include "collision/distance.h"

#include "collision/gjk.h"
#include "collision/separation.h"
#include "geometry/box.h"
#include "geometry/convex.h"
#include "geometry/hull.h"

/// m, to which the distance from a curved surface is found.
#define CURVED_PRECISION 1e-8

typedef union core_room {
    box_blocks box;
    vector_block vertices[CAIRN_MAX_PROXY_POINTS / POLYTOPE_LANES];
} core_room;

static convex_core points_core(const vec3 *points, uint32_t count, vector_block *blocks) {
    for (uint32_t i = 0; i < group_count(count, POLYTOPE_LANES) * POLYTOPE_LANES; i++) {
        uint32_t lane = i % POLYTOPE_LANES;
        block_set(&blocks[i / POLYTOPE_LANES], lane, points[i < count ? i : i - lane]);
    }
    return (convex_core){blocks, count, points[0]};
}

/// A core that lives as long as `room`.
static convex_core core_of(const cairn_geometry *geometry, core_room *room) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return segment_core(geometry->sphere.center, geometry->sphere.center, room->vertices);
    case CAIRN_SHAPE_CAPSULE:
        return segment_core(geometry->capsule.center1, geometry->capsule.center2, room->vertices);
    case CAIRN_SHAPE_BOX: {
        oriented_box box = orient_box(&geometry->box);
        polytope shape = cn_box_polytope(&box, &room->box);
        return polytope_core(&shape);
    }
    case CAIRN_SHAPE_TRIANGLE:
        return points_core(geometry->triangle.vertices, 3, room->vertices);
    case CAIRN_SHAPE_PROXY:
        return points_core(geometry->proxy.points, (uint32_t)geometry->proxy.count, room->vertices);
    default:
        return polytope_core(&geometry->hull->shape);
    }
}

static bool has_vertices(const cairn_geometry *geometry) {
    return !is_round(geometry) && geometry->type != CAIRN_SHAPE_PLANE;
}

static core_gap gap_of_any(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a) {
    placed_convex placed_a = cn_place_convex(a, NULL);
    placed_convex placed_b = cn_place_convex(b, b_in_a);
    separation found = cn_separate_cores(&placed_a, &placed_b, (separation_goal){0.0, DBL_MAX, CURVED_PRECISION});
    if (found.distance <= 0.0) {
        vec3 shared = dvec3_narrow(found.point_a);
        return (core_gap){.point_a = shared, .point_b = shared};
    }
    return (core_gap){(float)found.distance, dvec3_narrow(found.normal), dvec3_narrow(found.point_a),
                      dvec3_narrow(found.point_b)};
}

static core_gap gap_of_vertices(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a,
                                collision_cache *cache) {
    core_room room_a, room_b;
    convex_core core_a = core_of(a, &room_a);
    convex_core core_b = core_of(b, &room_b);
    rigid_map map = map_from_frame(b_in_a);
    return cn_core_gap(&core_a, &core_b, &map, (gap_range){0.0f, FLT_MAX}, cache);
}

closest_points cn_closest_points(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a,
                                 collision_cache *cache) {
    core_gap gap = has_vertices(a) && has_vertices(b) ? gap_of_vertices(a, b, b_in_a, cache) : gap_of_any(a, b, b_in_a);
    float radius_a = cn_convex_rounding(a);
    float radius_b = cn_convex_rounding(b);
    return (closest_points){
        .distance = gap.distance - (radius_a + radius_b),
        .normal = gap.normal,
        .point_a = vec3_add_scaled(gap.point_a, gap.normal, radius_a),
        .point_b = vec3_add_scaled(gap.point_b, gap.normal, -radius_b),
    };
}
