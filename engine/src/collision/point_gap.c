#include "collision/point_gap.h"

#include "collision/segment.h"
#include "geometry/hull.h"

#define UP ((vec3){0.0f, 1.0f, 0.0f})

/// m. A shorter offset has no direction.
#define LEAST_OFFSET 1e-12f

static point_gap gap_along(vec3 offset, float rounding, vec3 fallback) {
    float length = vec3_length(offset);
    return (point_gap){length > LEAST_OFFSET ? vec3_scale(offset, 1.0f / length) : fallback, length - rounding};
}

static vec3 offset_from_segment(vec3 start, vec3 end, vec3 point) {
    segment s = segment_between(start, end);
    return vec3_sub(point, segment_point(s, closest_fraction(s, point)));
}

static point_gap box_gap(vec3 half_extents, vec3 point) {
    vec3 beyond = vec3_sub(vec3_abs(point), half_extents);
    vec3 signs = {point.x < 0.0f ? -1.0f : 1.0f, point.y < 0.0f ? -1.0f : 1.0f, point.z < 0.0f ? -1.0f : 1.0f};
    float most = vec3_max_component(beyond);
    vec3 axis = beyond.y == most ? UP : beyond.x == most ? (vec3){1.0f, 0.0f, 0.0f} : (vec3){0.0f, 0.0f, 1.0f};
    point_gap gap = most > 0.0f ? gap_along(vec3_max(beyond, VEC3_ZERO), 0.0f, axis) : (point_gap){axis, most};
    return (point_gap){vec3_mul(gap.normal, signs), gap.distance};
}

/// A cone's section, with its base along X.
static point_gap wedge_gap(float radius, float half_height, vec3 point) {
    vec3 rim = {radius, -half_height, 0.0f};
    vec3 slope = vec3_normalize_or((vec3){2.0f * half_height, radius, 0.0f}, UP);
    point_gap side = {slope, vec3_dot(slope, vec3_sub(point, rim))};
    point_gap base = {vec3_negate(UP), -half_height - point.y};
    if ((side.distance <= 0.0f && base.distance <= 0.0f) || (base.distance > 0.0f && point.x <= radius)) {
        return side.distance > base.distance ? side : base;
    }
    vec3 offset = offset_from_segment(rim, (vec3){0.0f, half_height, 0.0f}, point);
    return vec3_length(offset) > 1.001f * side.distance + 1e-5f ? gap_along(offset, 0.0f, slope) : side;
}

/// Solved in the half plane that holds the axis and the point.
static point_gap round_gap(const cairn_geometry *geometry, vec3 point) {
    const cairn_cylinder *round = &geometry->cylinder;
    point_gap radial = gap_along((vec3){point.x, 0.0f, point.z}, 0.0f, (vec3){1.0f, 0.0f, 0.0f});
    vec3 flat = {radial.distance, point.y, 0.0f};
    point_gap gap = geometry->type == CAIRN_SHAPE_CONE
                        ? wedge_gap(round->radius, round->half_height, flat)
                        : box_gap((vec3){round->radius, round->half_height, FLT_MAX}, flat);
    gap.normal = vec3_add_scaled((vec3){0.0f, gap.normal.y, 0.0f}, radial.normal, gap.normal.x);
    return gap;
}

static point_gap hull_gap(const polytope *hull, vec3 point) {
    float most = -FLT_MAX;
    uint32_t farthest = 0;
    for (uint32_t first = 0; first < hull->face_count; first += POLYTOPE_LANES) {
        wide distances = block_distances(&hull->planes[first / POLYTOPE_LANES], wide3_splat(point));
        _Alignas(16) float lanes[POLYTOPE_LANES];
        wide_store(lanes, distances);
        FOR_EACH_BIT (lane, mask_bits(wide_greater(distances, wide_splat(most)))) {
            farthest = lanes[lane] > most ? first + lane : farthest;
            most = max_f(lanes[lane], most);
        }
    }
    return (point_gap){polytope_plane(hull, farthest).normal, most};
}

static point_gap turn_gap(point_gap gap, quat rotation) {
    return (point_gap){quat_rotate(rotation, gap.normal), gap.distance};
}

point_gap cn_convex_point_gap(const cairn_geometry *geometry, vec3 point) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return gap_along(vec3_sub(point, geometry->sphere.center), geometry->sphere.radius, UP);
    case CAIRN_SHAPE_CAPSULE: {
        const cairn_capsule *capsule = &geometry->capsule;
        return gap_along(offset_from_segment(capsule->center1, capsule->center2, point), capsule->radius, UP);
    }
    case CAIRN_SHAPE_BOX: {
        const cairn_box *box = &geometry->box;
        return turn_gap(box_gap(box->half_extents, frame_unapply((frame){box->center, box->rotation}, point)),
                        box->rotation);
    }
    case CAIRN_SHAPE_HULL:
        return hull_gap(&geometry->hull->shape, point);
    case CAIRN_SHAPE_PLANE:
        return (point_gap){geometry->plane.normal, vec3_dot(geometry->plane.normal, point) - geometry->plane.offset};
    default: {
        frame own = {geometry->cylinder.center, geometry->cylinder.rotation};
        return turn_gap(round_gap(geometry, frame_unapply(own, point)), own.q);
    }
    }
}

point_gap cn_triangle_point_gap(const cairn_triangle *triangle, vec3 face, vec3 point) {
    const vec3 *corners = triangle->vertices;
    point_gap nearest = {face, FLT_MAX};
    for (int i = 0; i < 3; i++) {
        vec3 start = corners[i], end = corners[(i + 1) % 3];
        if (vec3_dot(vec3_cross(vec3_sub(end, start), face), vec3_sub(point, start)) > 0.0f) {
            point_gap gap = gap_along(offset_from_segment(start, end, point), 0.0f, face);
            nearest = gap.distance < nearest.distance ? gap : nearest;
        }
    }
    return nearest.distance < FLT_MAX ? nearest : (point_gap){face, vec3_dot(face, vec3_sub(point, corners[0]))};
}
