// Rays approach in doubles, so that one from far away hits a small shape as exactly as one from nearby.
#include "collision/ray.h"

#include "collision/placed.h"
#include "collision/support.h"
#include "geometry/box.h"
#include "geometry/double_vector.h"
#include "geometry/hull.h"

typedef struct ray {
    dvec3 origin, translation;
} ray;

static dvec3 ray_point(ray r, double fraction) {
    return dvec3_add_scaled(r.origin, r.translation, fraction);
}

/// Where a ray from outside enters a ball about the origin, or DBL_MAX if it never does.
FORCE_INLINE double enter_ball(ray r, double radius) {
    double approach = -dvec3_dot(r.origin, r.translation);
    if (approach <= 0.0) {
        return DBL_MAX;
    }
    // Measuring from the closest point, and not by the usual discriminant, avoids subtracting two huge squares.
    double length_squared = dvec3_length_squared(r.translation);
    double closest = approach / length_squared;
    double half_chord_squared = radius * radius - dvec3_length_squared(ray_point(r, closest));
    return half_chord_squared < 0.0 ? DBL_MAX : max_d(closest - sqrt(half_chord_squared / length_squared), 0.0);
}

/// From the closest point of a segment that starts at the origin to `point`.
static dvec3 offset_from_segment(dvec3 along, dvec3 point) {
    double fraction = dvec3_dot(point, along) / max_d(dvec3_length_squared(along), DBL_MIN);
    return dvec3_add_scaled(point, along, -clamp_d(fraction, 0.0, 1.0));
}

/// Where a ray from outside enters a capsule that starts at the origin, or DBL_MAX.
static double enter_capsule(ray r, dvec3 along, double radius) {
    double length_squared = dvec3_length_squared(along);
    if (length_squared == 0.0) {
        return enter_ball(r, radius);
    }

    // Seen along the axis, the endless cylinder is a ball. Where the ray is first within that tells which part it hits.
    double start = dvec3_dot(r.origin, along) / length_squared;
    double rate = dvec3_dot(r.translation, along) / length_squared;
    ray across = {dvec3_add_scaled(r.origin, along, -start), dvec3_add_scaled(r.translation, along, -rate)};
    double fraction = dvec3_length_squared(across.origin) < radius * radius ? 0.0 : enter_ball(across, radius);
    if (fraction > 1.0) {
        return DBL_MAX;
    }
    double place = start + fraction * rate;
    if (place < 0.0) {
        return enter_ball(r, radius);
    }
    return place > 1.0 ? enter_ball((ray){dvec3_sub(r.origin, along), r.translation}, radius) : fraction;
}

static bool cast_at_sphere(const cairn_sphere *sphere, ray r, ray_hit *hit) {
    double radius = (double)sphere->radius;
    r.origin = dvec3_sub(r.origin, dvec3_from(sphere->center));
    double fraction = dvec3_length_squared(r.origin) < radius * radius ? DBL_MAX : enter_ball(r, radius);
    if (fraction > 1.0) {
        return false;
    }
    *hit =
        (ray_hit){(float)fraction, vec3_normalize_or(dvec3_narrow(ray_point(r, fraction)), (vec3){0.0f, 1.0f, 0.0f})};
    return true;
}

/// The ray is inside from the last slab that it enters to the first that it leaves.
static bool cast_at_box(const cairn_box *box, ray r, ray_hit *hit) {
    oriented_box placed = orient_box(box);
    r.origin = dvec3_sub(r.origin, dvec3_from(box->center));
    if (is_box_turned(box)) {
        r = (ray){dvec3_unrotate(&placed.axes, r.origin), dvec3_unrotate(&placed.axes, r.translation)};
    }
    const double origin[3] = {r.origin.x, r.origin.y, r.origin.z};
    const double translation[3] = {r.translation.x, r.translation.y, r.translation.z};
    double entries[3];
    double leave = 1.0;
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        double half = (double)vec3_component(box->half_extents, axis);
        if (translation[axis] == 0.0) {
            entries[axis] = fabs(origin[axis]) > half ? DBL_MAX : -DBL_MAX;
            continue;
        }
        double ahead = copysign(half, translation[axis]);
        entries[axis] = (-ahead - origin[axis]) / translation[axis];
        leave = min_d(leave, (ahead - origin[axis]) / translation[axis]);
    }
    uint32_t axis = entries[1] > entries[0];
    axis = entries[2] > entries[axis] ? 2 : axis;
    if (entries[axis] < 0.0 || entries[axis] > leave) {
        return false;
    }
    const vec3 faces[3] = {placed.axes.x, placed.axes.y, placed.axes.z};
    vec3 normal = vec3_add_scaled(VEC3_ZERO, faces[axis], (float)-copysign(1.0, translation[axis]));
    *hit = (ray_hit){(float)fabs(entries[axis]), normal};
    return true;
}

static bool cast_at_capsule(vec3 center1, vec3 center2, double radius, ray r, ray_hit *hit) {
    dvec3 along = dvec3_sub(dvec3_from(center2), dvec3_from(center1));
    r.origin = dvec3_sub(r.origin, dvec3_from(center1));
    if (dvec3_length_squared(offset_from_segment(along, r.origin)) < radius * radius) {
        return false;
    }
    double fraction = enter_capsule(r, along, radius);
    if (fraction > 1.0) {
        return false;
    }
    vec3 outward = dvec3_narrow(offset_from_segment(along, ray_point(r, fraction)));
    *hit = (ray_hit){(float)fraction, vec3_normalize_or(outward, (vec3){0.0f, 1.0f, 0.0f})};
    return true;
}

/// The fractions at which a ray enters each of four planes. Lowers `leave` to where it leaves them.
FORCE_INLINE wide cross_planes(const plane_block *planes, wide3 origin, wide3 reversed, wide *leave) {
    wide height = block_distances(planes, origin);
    wide descent = wide3_dot(block_load(&planes->normal), reversed);
    wide_mask is_entering = wide_greater(descent, wide_zero());
    wide_mask is_leaving = wide_less(descent, wide_zero());
    wide fraction = wide_div(height, wide_select(mask_or(is_entering, is_leaving), descent, wide_splat(1.0f)));

    // A ray that runs along a plane is on one side of it for ever.
    wide if_parallel = wide_select(wide_greater(height, wide_zero()), wide_splat(-FLT_MAX), *leave);
    *leave = wide_min(*leave, wide_select(is_leaving, fraction, wide_select(is_entering, *leave, if_parallel)));
    return wide_select(is_entering, fraction, wide_splat(-FLT_MAX));
}

/// The ray is inside from the last plane that it enters to the first that it leaves. `outer_radius` is about the
/// centroid.
static bool cast_at_polytope(const polytope *shape, float outer_radius, ray r, ray_hit *hit) {
    // Floats will do once the ray has been brought near.
    double skipped = 0.0;
    double reach = 2.0 * (double)outer_radius;
    ray from_centroid = {dvec3_sub(r.origin, dvec3_from(shape->centroid)), r.translation};
    if (dvec3_length_squared(from_centroid.origin) > reach * reach) {
        skipped = enter_ball(from_centroid, reach);
    }
    if (skipped > 1.0) {
        return false;
    }
    wide3 origin = wide3_splat(dvec3_narrow(ray_point(r, skipped)));
    wide3 reversed = wide3_splat(vec3_negate(dvec3_narrow(r.translation)));
    wide leave = wide_splat((float)(1.0 - skipped));
    lane_search enter = start_search(cross_planes(shape->planes, origin, reversed, &leave));
    for (uint32_t i = 1; i < group_count(shape->face_count, POLYTOPE_LANES); i++) {
        continue_search(&enter, cross_planes(&shape->planes[i], origin, reversed, &leave));
    }

    float last_entry = greatest_lane(enter.greatest);
    float first_exit = -greatest_lane(wide_negate(leave));
    if (last_entry < 0.0f || last_entry > first_exit) {
        return false;
    }
    float fraction = min_f((float)(skipped + (double)last_entry), 1.0f);
    *hit = (ray_hit){fraction, polytope_plane(shape, finish_search(&enter)).normal};
    return true;
}

/// Where a ray from outside enters the endless side of a cylinder or a cone along Y, or DBL_MAX. The side's radius is
/// `radius` at the ray's origin, and grows by `growth` over its length.
static double enter_side(ray r, double radius, double growth) {
    dvec3 from = {r.origin.x, 0.0, r.origin.z};
    dvec3 along = {r.translation.x, 0.0, r.translation.z};
    // This form of the discriminant subtracts no huge squares. A ray that is steeper than the side cannot miss it.
    double swept = from.x * along.z - from.z * along.x;
    dvec3 spread = dvec3_add_scaled(dvec3_scale(along, radius), from, -growth);
    double discriminant = dvec3_length_squared(spread) - swept * swept;
    if (discriminant < 0.0 && dvec3_length_squared(along) > growth * growth) {
        return DBL_MAX;
    }
    double approach = radius * growth - dvec3_dot(from, along) + sqrt(max_d(discriminant, 0.0));
    return approach > 0.0 ? (dvec3_length_squared(from) - radius * radius) / approach : DBL_MAX;
}

static bool cast_at_round(const cairn_geometry *geometry, ray r, ray_hit *hit) {
    placed_convex shape = cn_place_convex(geometry, NULL);
    round_profile profile = profile_of(geometry);
    r = (ray){point_to_own(&shape, r.origin), vector_to_own(&shape, r.translation)};

    // The part of the ray that is between the planes of the two ends.
    double near_end = r.translation.y > 0.0 ? -profile.half_height : profile.half_height;
    bool is_level = r.translation.y == 0.0;
    double enter = is_level ? -1.0 : (near_end - r.origin.y) / r.translation.y;
    double leave = is_level ? 1.0 : min_d((-near_end - r.origin.y) / r.translation.y, 1.0);
    double fraction = max_d(enter, 0.0);
    if (fraction > leave || (is_level && fabs(r.origin.y) > profile.half_height)) {
        return false;
    }

    ray rest = {ray_point(r, fraction), r.translation};
    double taper = (profile.radii[0] - profile.radii[1]) / (2.0 * profile.half_height);
    double radius = profile.radii[1] + taper * (profile.half_height - rest.origin.y);
    dvec3 normal = {0.0, near_end, 0.0};
    double excess = rest.origin.x * rest.origin.x + rest.origin.z * rest.origin.z - radius * radius;
    if (excess > 0.0 || (excess == 0.0 && enter < 0.0)) {
        fraction += enter_side(rest, radius, -taper * r.translation.y);
        if (fraction > leave) {
            return false;
        }
        normal = radial_direction(ray_point(r, fraction));
        normal.y = taper;
    } else if (enter < 0.0) {
        return false;
    }
    *hit = (ray_hit){(float)fraction, dvec3_narrow(vector_from_own(&shape, dvec3_normalize(normal)))};
    return true;
}

static bool cast_at_plane(const cairn_plane *surface, ray r, ray_hit *hit) {
    dvec3 normal = dvec3_from(surface->normal);
    double height = dvec3_dot(normal, r.origin) - (double)surface->offset;
    double descent = -dvec3_dot(normal, r.translation);
    if (height < 0.0 || descent <= 0.0 || height > descent) {
        return false;
    }
    *hit = (ray_hit){(float)(height / descent), surface->normal};
    return true;
}

bool cn_cast_ray(const cairn_geometry *geometry, vec3 origin, vec3 translation, ray_hit *hit) {
    ray r = {dvec3_from(origin), dvec3_from(translation)};
    if (vec3_is_zero(translation)) {
        return false;
    }
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return cast_at_sphere(&geometry->sphere, r, hit);
    case CAIRN_SHAPE_CAPSULE: {
        const cairn_capsule *capsule = &geometry->capsule;
        return cast_at_capsule(capsule->center1, capsule->center2, (double)capsule->radius, r, hit);
    }
    case CAIRN_SHAPE_BOX:
        return cast_at_box(&geometry->box, r, hit);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return cast_at_round(geometry, r, hit);
    case CAIRN_SHAPE_PLANE:
        return cast_at_plane(&geometry->plane, r, hit);
    default:
        return cast_at_polytope(&geometry->hull->shape, geometry->hull->outer_radius, r, hit);
    }
}
