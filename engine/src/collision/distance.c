#include "collision/distance.h"

#include "collision/gjk.h"
#include "geometry/box.h"
#include "geometry/convex.h"
#include "geometry/hull.h"

/// A core that lives as long as `room`.
static convex_core core_of(const cairn_geometry *geometry, box_blocks *room) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return segment_core(geometry->sphere.center, geometry->sphere.center, room->vertices);
    case CAIRN_SHAPE_CAPSULE:
        return segment_core(geometry->capsule.center1, geometry->capsule.center2, room->vertices);
    case CAIRN_SHAPE_BOX: {
        oriented_box box = orient_box(&geometry->box);
        polytope shape = cn_box_polytope(&box, room);
        return polytope_core(&shape);
    }
    default:
        return polytope_core(&geometry->hull->shape);
    }
}

closest_points cn_closest_points(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a,
                                 collision_cache *cache) {
    box_blocks room_a, room_b;
    convex_core core_a = core_of(a, &room_a);
    convex_core core_b = core_of(b, &room_b);
    rigid_map map = map_from_frame(b_in_a);
    core_gap gap = cn_core_gap(&core_a, &core_b, &map, (gap_range){0.0f, FLT_MAX}, cache);

    float radius_a = cn_convex_rounding(a);
    float radius_b = cn_convex_rounding(b);
    return (closest_points){
        .distance = gap.distance - (radius_a + radius_b),
        .normal = gap.normal,
        .point_a = vec3_add_scaled(gap.point_a, gap.normal, radius_a),
        .point_b = vec3_add_scaled(gap.point_b, gap.normal, -radius_b),
    };
}
