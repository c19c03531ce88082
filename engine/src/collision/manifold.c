// Sends each pair of shapes to its routine.
//
// Spheres, capsules and boxes have closed forms, which work on a group of pairs at once. A hull meets a box as another
// polytope, and a sphere or a capsule as a rounded core. A pair with a cylinder, a cone or a plane is collided by the
// outlines that its shapes show each other.
#include "collision/manifold.h"

#include "collision/outline.h"
#include "collision/polytope_pair.h"
#include "collision/rounded.h"
#include "geometry/hull.h"

FORCE_INLINE bool is_rounded(const cairn_geometry *geometry) {
    return geometry->type == CAIRN_SHAPE_SPHERE || geometry->type == CAIRN_SHAPE_CAPSULE;
}

FORCE_INLINE rounded rounded_of(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_SPHERE) {
        return (rounded){{geometry->sphere.center, VEC3_ZERO}, geometry->sphere.radius};
    }
    return (rounded){segment_between(geometry->capsule.center1, geometry->capsule.center2), geometry->capsule.radius};
}

FORCE_INLINE rounded place_rounded(const cairn_geometry *geometry, const frame *placement) {
    rounded shape = rounded_of(geometry);
    shape.core.start = frame_apply(*placement, shape.core.start);
    if (geometry->type == CAIRN_SHAPE_CAPSULE) {
        shape.core.along = quat_rotate(placement->q, shape.core.along);
    }
    return shape;
}

static void collide_hull_and_rounded(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a,
                                     float margin, collision_cache *cache, manifold *result) {
    rounded shape_b = place_rounded(b, b_in_a);
    cn_collide_polytope_and_rounded(&a->hull->shape, &shape_b, margin, cache, result);
}

static void collide_polytope_pair(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                                  collision_cache *cache, manifold *result) {
    rigid_map map = map_from_frame(b_in_a);
    if (a->type == CAIRN_SHAPE_HULL && b->type == CAIRN_SHAPE_HULL) {
        cn_collide_polytopes(&a->hull->shape, &b->hull->shape, &map, margin, cache, result);
        return;
    }
    oriented_box box = orient_box(a->type == CAIRN_SHAPE_BOX ? &a->box : &b->box);
    box_blocks room;
    polytope box_shape = cn_box_polytope(&box, &room);
    const polytope *shape_a = a->type == CAIRN_SHAPE_BOX ? &box_shape : &a->hull->shape;
    const polytope *shape_b = b->type == CAIRN_SHAPE_BOX ? &box_shape : &b->hull->shape;
    cn_collide_polytopes(shape_a, shape_b, &map, margin, cache, result);
}

/// Turns a manifold from B to A, in B's frame, into one from A to B in A's.
static void reverse(const frame *b_in_a, manifold *result) {
    if (result->point_count > 0) {
        result->normal = vec3_negate(quat_rotate(b_in_a->q, result->normal));
    }
    for (uint32_t i = 0; i < result->point_count; i++) {
        result->points[i].point = frame_apply(*b_in_a, result->points[i].point);
    }
}

void cn_collide_group(const pair_group *group, manifold results[GROUP_LANES]) {
    uint32_t box_count = (uint32_t)(group->types[0] == CAIRN_SHAPE_BOX) + (group->types[1] == CAIRN_SHAPE_BOX);
    if (box_count == 2) {
        cn_collide_box_group(group, results);
    } else if (box_count == 1) {
        cn_collide_box_and_rounded_group(group, results);
    } else {
        cn_collide_rounded_group(group, results);
    }
}

static void collide_as_group(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                             manifold *result) {
    pair_group group = {
        .b_in_a = {wide3_splat(b_in_a->p), wide4_from(wide3_splat(quat_vector(b_in_a->q)), wide_splat(b_in_a->q.w))},
        .margins = {margin, margin, margin, margin},
        .values = {{&a->box, &a->box, &a->box, &a->box}, {&b->box, &b->box, &b->box, &b->box}},
        .types = {a->type, b->type},
        .used_lanes = 1,
    };
    manifold results[GROUP_LANES];
    cn_collide_group(&group, results);
    if (results->point_count > 0) {
        *result = *results;
    } else {
        set_apart(result, results->distance);
    }
}

void cn_collide(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                collision_cache *cache, manifold *result) {
    result->clearance = FLT_MAX;
    if (a->type > CAIRN_SHAPE_HULL || b->type > CAIRN_SHAPE_HULL) {
        cn_collide_outlines(a, b, b_in_a, margin, cache, result);
    } else if (can_be_grouped(a->type, b->type)) {
        collide_as_group(a, b, b_in_a, margin, result);
    } else if (is_rounded(b)) {
        collide_hull_and_rounded(a, b, b_in_a, margin, cache, result);
    } else if (is_rounded(a)) {
        frame a_in_b = frame_inverse(*b_in_a);
        collide_hull_and_rounded(b, a, &a_in_b, margin, cache, result);
        reverse(b_in_a, result);
    } else {
        collide_polytope_pair(a, b, b_in_a, margin, cache, result);
    }
}
