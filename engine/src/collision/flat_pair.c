// Two polygons touch along the side on which they are farthest apart, or overlap least, and the other's nearest side is
// clipped to it. A capsule is a polygon of two sides, whose ends are round.
#include "collision/flat_pair.h"

#include "collision/tolerances.h"

/// m. Lengths that differ by less are equal: A's side then wins over B's, and two points are one.
#define FLAT_TOLERANCE MAX_TOLERANCE

/// m. Cores that are nearer have no direction between them but rounding.
#define TOUCHING_CORES 1e-6f

typedef struct side_gap {
    uint32_t side;
    float gap; ///< between the cores, along the side's normal
} side_gap;

/// Where two cores come closest.
typedef struct approach {
    vec2 point_a, point_b;
    float distance_squared;
} approach;

/// The side of A from which B is farthest.
static side_gap best_side(const flat_convex *a, const flat_convex *b) {
    side_gap best = {0, -FLT_MAX};
    for (uint32_t side = 0; side < a->count; side++) {
        vec2 normal = a->normals[side];
        float least = vec2_dot(normal, b->corners[0]);
        for (uint32_t corner = 1; corner < b->count; corner++) {
            least = min_f(least, vec2_dot(normal, b->corners[corner]));
        }
        float gap = least - vec2_dot(normal, a->corners[side]);
        best.side = gap > best.gap ? side : best.side;
        best.gap = max_f(gap, best.gap);
    }
    return best;
}

static uint32_t facing_side_of(const flat_convex *shape, vec2 normal) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t side = 0; side < shape->count; side++) {
        float alignment = vec2_dot(shape->normals[side], normal);
        best = alignment < least ? side : best;
        least = min_f(alignment, least);
    }
    return best;
}

static vec2 nearest_on_side(const flat_convex *shape, uint32_t side, vec2 point) {
    vec2 start = shape->corners[side];
    vec2 along = vec2_left(shape->normals[side]);
    float length = vec2_dot(vec2_sub(shape->corners[corner_after(shape, side)], start), along);
    return vec2_add_scaled(start, along, clamp_f(vec2_dot(vec2_sub(point, start), along), 0.0f, length));
}

/// Between the sides of A and the corners of B.
static approach approach_sides(const flat_convex *a, const flat_convex *b) {
    approach best = {.distance_squared = FLT_MAX};
    for (uint32_t side = 0; side < (a->count == 2 ? 1 : a->count); side++) {
        for (uint32_t corner = 0; corner < b->count; corner++) {
            vec2 nearest = nearest_on_side(a, side, b->corners[corner]);
            vec2 offset = vec2_sub(b->corners[corner], nearest);
            if (vec2_dot(offset, offset) < best.distance_squared) {
                best = (approach){nearest, b->corners[corner], vec2_dot(offset, offset)};
            }
        }
    }
    return best;
}

/// One point, given the point of B's core and its distance from A's along the normal.
static void touch_once(vec2 normal, vec2 on_b, float distance, float radius_a, float radius_b, float margin,
                       manifold *result) {
    float separation = distance - (radius_a + radius_b);
    result->normal = lift(normal);
    result->distance = separation;
    result->point_count = separation <= margin;
    result->points[0] =
        (manifold_point){lift(vec2_add_scaled(on_b, normal, -radius_b - 0.5f * separation)), separation, 0};
}

static void touch_between(vec2 on_a, vec2 on_b, float radius_a, float radius_b, float margin, manifold *result) {
    vec2 offset = vec2_sub(on_b, on_a);
    float distance = vec2_length(offset);
    vec2 normal = distance > TOUCHING_CORES ? vec2_scale(offset, 1.0f / distance) : (vec2){0.0f, 1.0f};
    touch_once(normal, on_b, distance, radius_a, radius_b, margin, result);
}

static void collide_with_circle(const flat_convex *a, const flat_convex *circle, float margin, manifold *result) {
    vec2 center = circle->corners[0];
    side_gap best = best_side(a, circle);
    vec2 along = vec2_left(a->normals[best.side]);
    vec2 start = a->corners[best.side];
    vec2 end = a->corners[corner_after(a, best.side)];
    bool is_before = vec2_dot(vec2_sub(center, start), along) < 0.0f;
    bool is_after = vec2_dot(vec2_sub(center, end), along) > 0.0f;
    if ((is_before || is_after) && (best.gap > TOUCHING_CORES || a->count == 2)) {
        touch_between(is_before ? start : end, center, a->radius, circle->radius, margin, result);
    } else {
        touch_once(a->normals[best.side], center, best.gap, a->radius, circle->radius, margin, result);
    }
}

/// A feature names the corner of each shape that is at one end of the patch, whichever gave the normal.
static uint32_t feature_of(uint32_t corner_a, uint32_t corner_b) {
    return (corner_a + 1) << 8 | (corner_b + 1);
}

/// Turns a manifold from B to A into one from A to B, with its points in the same order along the patch.
static void turn_round(manifold *result) {
    result->normal = vec3_negate(result->normal);
    for (uint32_t i = 0; i < result->point_count; i++) {
        uint32_t feature = result->points[i].feature;
        result->points[i].feature = (feature & 0xff) << 8 | feature >> 8;
    }
    if (result->point_count == 2) {
        manifold_point first = result->points[0];
        result->points[0] = result->points[1];
        result->points[1] = first;
    }
}

void cn_touch_flat_side(const flat_convex *a, uint32_t side, const flat_convex *b, float margin, manifold *result) {
    vec2 normal = a->normals[side];
    vec2 along = vec2_left(normal);
    vec2 start = a->corners[side];
    float length = vec2_dot(vec2_sub(a->corners[corner_after(a, side)], start), along);

    // B's side runs the other way. Its ends are taken as a place along A's side and a height over it.
    uint32_t far_corner = facing_side_of(b, normal);
    uint32_t near_corner = corner_after(b, far_corner);
    vec2 near_offset = vec2_sub(b->corners[near_corner], start);
    vec2 far_offset = vec2_sub(b->corners[far_corner], start);
    vec2 near_end = {vec2_dot(near_offset, along), vec2_dot(near_offset, normal)};
    vec2 far_end = {vec2_dot(far_offset, along), vec2_dot(far_offset, normal)};
    result->normal = lift(normal);
    result->point_count = 0;
    if (far_end.x < 0.0f || near_end.x > length) {
        return;
    }
    float run = far_end.x - near_end.x;
    float slope = run > TOUCHING_CORES ? (far_end.y - near_end.y) / run : 0.0f;
    const float places[2] = {max_f(near_end.x, 0.0f), min_f(far_end.x, length)};
    const float heights[2] = {near_end.y + slope * (places[0] - near_end.x),
                              far_end.y + slope * (places[1] - far_end.x)};
    const uint32_t features[2] = {feature_of(side, near_corner), feature_of(corner_after(a, side), far_corner)};
    uint32_t spare_end = places[1] - places[0] < FLAT_TOLERANCE ? heights[1] >= heights[0] : NONE;
    for (uint32_t end = 0; end < 2; end++) {
        float separation = heights[end] - (a->radius + b->radius);
        vec2 point = vec2_add_scaled(vec2_add_scaled(start, along, places[end]), normal, a->radius + 0.5f * separation);
        result->points[result->point_count] = (manifold_point){lift(point), separation, features[end]};
        result->point_count += separation <= margin && end != spare_end;
    }
}

/// A round end can be nearer to a corner than any point over a side is.
static void prefer_round_end(const flat_convex *a, const flat_convex *b, float margin, manifold *result) {
    approach nearest = approach_sides(a, b);
    approach other = approach_sides(b, a);
    if (other.distance_squared < nearest.distance_squared) {
        nearest = (approach){other.point_b, other.point_a, other.distance_squared};
    }
    float least = FLT_MAX;
    for (uint32_t i = 0; i < result->point_count; i++) {
        least = min_f(least, result->points[i].separation);
    }
    float distance = sqrtf(nearest.distance_squared);
    if (distance > TOUCHING_CORES && distance - (a->radius + b->radius) < least - FLAT_TOLERANCE) {
        touch_between(nearest.point_a, nearest.point_b, a->radius, b->radius, margin, result);
    }
}

/// Sharp corners that would slide past each other have no points until they overlap.
static void collide_polygons(const flat_convex *a, const flat_convex *b, float margin, manifold *result) {
    float rounding = a->radius + b->radius;
    side_gap of_a = best_side(a, b);
    side_gap of_b = of_a.gap - rounding > margin ? of_a : best_side(b, a);
    float gap = max_f(of_a.gap, of_b.gap);
    set_apart(result, max_f(gap - rounding, 0.0f));
    if (gap - rounding > margin) {
        return;
    }
    if (of_b.gap > of_a.gap + FLAT_TOLERANCE) {
        cn_touch_flat_side(b, of_b.side, a, margin, result);
        turn_round(result);
    } else {
        cn_touch_flat_side(a, of_a.side, b, margin, result);
    }
    if (rounding > 0.0f && gap > -FLAT_TOLERANCE) {
        prefer_round_end(a, b, margin, result);
    }
}

void cn_collide_flat(const flat_convex *a, const flat_convex *b, float margin, manifold *result) {
    result->clearance = FLT_MAX;
    if (a->count == 1 && b->count == 1) {
        touch_between(a->corners[0], b->corners[0], a->radius, b->radius, margin, result);
    } else if (b->count == 1) {
        collide_with_circle(a, b, margin, result);
    } else if (a->count == 1) {
        collide_with_circle(b, a, margin, result);
        turn_round(result);
    } else {
        collide_polygons(a, b, margin, result);
    }
}

void cn_collide_flat_with_floor(cairn_plane floor, const cairn_geometry *b, const frame *b_in_a, float margin,
                                manifold *result) {
    flat_convex shape;
    cn_flatten_convex(b, heading_of(b_in_a->q), flatten(b_in_a->p), &shape);
    vec2 normal = flatten(floor.normal);
    uint32_t side = shape.count > 1 ? facing_side_of(&shape, normal) : 0;
    const uint32_t corners[2] = {corner_after(&shape, side), side};
    *result = (manifold){.normal = lift(normal), .clearance = FLT_MAX};
    for (uint32_t end = 0; end < min_u32(shape.count, 2); end++) {
        vec2 corner = shape.corners[corners[end]];
        float separation = vec2_dot(corner, normal) - floor.offset - shape.radius;
        vec2 point = vec2_add_scaled(corner, normal, -shape.radius - 0.5f * separation);
        result->points[result->point_count] = (manifold_point){lift(point), separation, corners[end] + 1};
        result->point_count += separation <= margin;
    }
}
