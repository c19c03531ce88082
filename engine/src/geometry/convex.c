#include "geometry/convex.h"

#include "geometry/hull.h"
#include "geometry/inertia.h"

/// A shape's volume, and its inertia about the centroid for each kilogram.
typedef struct solid {
    float volume;
    mat3 unit_inertia;
} solid;

static float ball_volume(float radius) {
    return 4.0f / 3.0f * CAIRN_PI * radius * radius * radius;
}

static solid sphere_solid(float radius) {
    return (solid){ball_volume(radius), mat3_diagonal(vec3_splat(0.4f * radius * radius))};
}

static solid capsule_solid(const cairn_capsule *capsule) {
    vec3 axis = vec3_sub(capsule->center2, capsule->center1);
    float length = vec3_length(axis);
    float radius = capsule->radius;
    float cylinder_volume = CAIRN_PI * radius * radius * length;
    float volume = cylinder_volume + ball_volume(radius);
    float cylinder_share = cylinder_volume / volume;
    float caps_share = ball_volume(radius) / volume;

    // Across the axis, the moment exceeds that about it. Each cap's centroid is 3/8 of the radius past the cylinder.
    float axial = (0.5f * cylinder_share + 0.4f * caps_share) * radius * radius;
    float excess = cylinder_share * (length * length / 12.0f - 0.25f * radius * radius) +
                   caps_share * length * (0.25f * length + 0.375f * radius);
    mat3 across = cn_point_inertia(excess, vec3_normalize_or(axis, VEC3_ZERO));
    return (solid){volume, mat3_add(mat3_diagonal(vec3_splat(axial)), across)};
}

static solid box_solid(const cairn_box *box) {
    // Along each axis, the mean square of the position is a third of the half extent's.
    vec3 half = box->half_extents;
    mat3 axes = mat3_from_quat(box->rotation);
    mat3 inertia = cn_point_inertia(half.x * half.x / 3.0f, axes.x);
    inertia = mat3_add(inertia, cn_point_inertia(half.y * half.y / 3.0f, axes.y));
    inertia = mat3_add(inertia, cn_point_inertia(half.z * half.z / 3.0f, axes.z));
    return (solid){8.0f * half.x * half.y * half.z, inertia};
}

static solid convex_solid(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return sphere_solid(geometry->sphere.radius);
    case CAIRN_SHAPE_CAPSULE:
        return capsule_solid(&geometry->capsule);
    case CAIRN_SHAPE_BOX:
        return box_solid(&geometry->box);
    default:
        return (solid){geometry->hull->volume, geometry->hull->unit_inertia};
    }
}

cairn_mass_data cn_convex_mass(const cairn_geometry *geometry, float density) {
    solid shape = convex_solid(geometry);
    float mass = density * shape.volume;
    return (cairn_mass_data){mass, cn_convex_centroid(geometry), mat3_scale(shape.unit_inertia, mass)};
}

static bounds bounds_around(vec3 center, vec3 half_extents) {
    return (bounds){vec3_sub(center, half_extents), vec3_add(center, half_extents)};
}

static bounds box_bounds(const cairn_box *box, quat rotation) {
    mat3 sizes = mat3_abs(mat3_from_quat(quat_mul(rotation, box->rotation)));
    return bounds_around(quat_rotate(rotation, box->center), mat3_apply(sizes, box->half_extents));
}

/// The greatest lane of each component.
FORCE_INLINE vec3 greatest_lanes(wide3 v) {
    _Alignas(16) float greatest[POLYTOPE_LANES];
    wide_store(greatest, greatest_of_each(wide4_from(v, v.z)));
    return (vec3){greatest[0], greatest[1], greatest[2]};
}

static bounds hull_bounds(const polytope *hull, quat rotation) {
    mat3 axes = mat3_from_quat(rotation);
    wide3 lower = wide3_splat(vec3_splat(FLT_MAX));
    wide3 upper = wide3_splat(vec3_splat(-FLT_MAX));
    for (uint32_t i = 0; i < group_count(hull->vertex_count, POLYTOPE_LANES); i++) {
        wide3 v = rotate_lanes(&axes, block_load(&hull->vertices[i]));
        lower = (wide3){wide_min(lower.x, v.x), wide_min(lower.y, v.y), wide_min(lower.z, v.z)};
        upper = (wide3){wide_max(upper.x, v.x), wide_max(upper.y, v.y), wide_max(upper.z, v.z)};
    }
    return (bounds){vec3_negate(greatest_lanes(wide3_scale(lower, wide_splat(-1.0f)))), greatest_lanes(upper)};
}

bounds cn_convex_bounds(const cairn_geometry *geometry, quat rotation) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return bounds_around(quat_rotate(rotation, geometry->sphere.center), vec3_splat(geometry->sphere.radius));
    case CAIRN_SHAPE_CAPSULE: {
        vec3 radius = vec3_splat(geometry->capsule.radius);
        return bounds_union(bounds_around(quat_rotate(rotation, geometry->capsule.center1), radius),
                            bounds_around(quat_rotate(rotation, geometry->capsule.center2), radius));
    }
    case CAIRN_SHAPE_BOX:
        return box_bounds(&geometry->box, rotation);
    default:
        return hull_bounds(&geometry->hull->shape, rotation);
    }
}

vec3 cn_convex_centroid(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return geometry->sphere.center;
    case CAIRN_SHAPE_CAPSULE:
        return vec3_scale(vec3_add(geometry->capsule.center1, geometry->capsule.center2), 0.5f);
    case CAIRN_SHAPE_BOX:
        return geometry->box.center;
    default:
        return geometry->hull->shape.centroid;
    }
}

float cn_convex_inner_radius(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_BOX:
        return vec3_min_component(geometry->box.half_extents);
    case CAIRN_SHAPE_HULL:
        return geometry->hull->shape.inner_radius;
    default:
        return cn_convex_rounding(geometry);
    }
}

float cn_convex_rounding(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return geometry->sphere.radius;
    case CAIRN_SHAPE_CAPSULE:
        return geometry->capsule.radius;
    default:
        return 0.0f;
    }
}

float cn_convex_core_reach(const cairn_geometry *geometry, vec3 point) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return vec3_length(vec3_sub(geometry->sphere.center, point));
    case CAIRN_SHAPE_CAPSULE:
        return max_f(vec3_length(vec3_sub(geometry->capsule.center1, point)),
                     vec3_length(vec3_sub(geometry->capsule.center2, point)));
    case CAIRN_SHAPE_BOX: {
        vec3 local = frame_unapply((frame){geometry->box.center, geometry->box.rotation}, point);
        return vec3_length(vec3_add(vec3_abs(local), geometry->box.half_extents));
    }
    default:
        return polytope_reach(&geometry->hull->shape, point);
    }
}
