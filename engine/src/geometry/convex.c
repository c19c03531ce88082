#include "geometry/convex.h"

#include "geometry/hull.h"
#include "geometry/inertia.h"
#include "math/trig.h"

/// m. How far a plane's bounds reach.
#define PLANE_REACH (4.0f * (float)CAIRN_MAX_COORDINATE)

/// Unit vectors that differ by no more than this differ only by rounding.
#define SAME_DIRECTION 1e-6f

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

static vec3 round_axis(const cairn_cylinder *round) {
    return quat_rotate(round->rotation, (vec3){0.0f, 1.0f, 0.0f});
}

/// A solid of revolution, from the mean squares of its points' distances from the axis and along it.
static solid revolved_solid(const cairn_cylinder *round, float volume, float radial, float axial) {
    mat3 axes = mat3_from_quat(round->rotation);
    mat3 inertia = mat3_add(cn_point_inertia(0.5f * radial, axes.x), cn_point_inertia(0.5f * radial, axes.z));
    return (solid){volume, mat3_add(inertia, cn_point_inertia(axial, axes.y))};
}

static solid cylinder_solid(const cairn_cylinder *cylinder) {
    float radius_squared = cylinder->radius * cylinder->radius;
    float height = 2.0f * cylinder->half_height;
    return revolved_solid(cylinder, CAIRN_PI * radius_squared * height, 0.5f * radius_squared, height * height / 12.0f);
}

static solid cone_solid(const cairn_cone *cone) {
    float radius_squared = cone->radius * cone->radius;
    float height = 2.0f * cone->half_height;
    float volume = CAIRN_PI / 3.0f * radius_squared * height;
    return revolved_solid(cone, volume, 0.3f * radius_squared, 3.0f / 80.0f * height * height);
}

static solid convex_solid(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return sphere_solid(geometry->sphere.radius);
    case CAIRN_SHAPE_CAPSULE:
        return capsule_solid(&geometry->capsule);
    case CAIRN_SHAPE_BOX:
        return box_solid(&geometry->box);
    case CAIRN_SHAPE_HULL:
        return (solid){geometry->hull->volume, geometry->hull->unit_inertia};
    case CAIRN_SHAPE_CYLINDER:
        return cylinder_solid(&geometry->cylinder);
    case CAIRN_SHAPE_CONE:
        return cone_solid(&geometry->cone);
    default:
        return (solid){0};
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

static bounds round_bounds(const cairn_cylinder *round, bool is_cone, quat rotation) {
    mat3 axes = mat3_from_quat(quat_mul(rotation, round->rotation));
    vec3 squares = vec3_add(vec3_mul(axes.x, axes.x), vec3_mul(axes.z, axes.z));
    vec3 disc = vec3_scale((vec3){sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)}, round->radius);
    vec3 center = quat_rotate(rotation, round->center);
    return bounds_union(bounds_around(vec3_add_scaled(center, axes.y, -round->half_height), disc),
                        bounds_around(vec3_add_scaled(center, axes.y, round->half_height), is_cone ? VEC3_ZERO : disc));
}

/// A triangle or a proxy as a proxy.
static cairn_proxy proxy_of(const cairn_geometry *geometry) {
    return geometry->type == CAIRN_SHAPE_PROXY ? geometry->proxy : (cairn_proxy){0.0f, 3, geometry->triangle.vertices};
}

static bounds proxy_bounds(cairn_proxy proxy, quat rotation) {
    bounds all = EMPTY_BOUNDS;
    for (int i = 0; i < proxy.count; i++) {
        all = bounds_union(all, bounds_around(quat_rotate(rotation, proxy.points[i]), vec3_splat(proxy.radius)));
    }
    return all;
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
    case CAIRN_SHAPE_HULL:
        return hull_bounds(&geometry->hull->shape, rotation);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_bounds(&geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE, rotation);
    case CAIRN_SHAPE_PLANE:
        return bounds_around(VEC3_ZERO, vec3_splat(PLANE_REACH));
    default:
        return proxy_bounds(proxy_of(geometry), rotation);
    }
}

static vec3 mean_point(cairn_proxy proxy) {
    vec3 sum = VEC3_ZERO;
    for (int i = 0; i < proxy.count; i++) {
        sum = vec3_add(sum, proxy.points[i]);
    }
    return vec3_scale(sum, 1.0f / (float)proxy.count);
}

vec3 cn_convex_centroid(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return geometry->sphere.center;
    case CAIRN_SHAPE_CAPSULE:
        return vec3_scale(vec3_add(geometry->capsule.center1, geometry->capsule.center2), 0.5f);
    case CAIRN_SHAPE_BOX:
        return geometry->box.center;
    case CAIRN_SHAPE_HULL:
        return geometry->hull->shape.centroid;
    case CAIRN_SHAPE_CYLINDER:
        return geometry->cylinder.center;
    case CAIRN_SHAPE_CONE:
        return vec3_add_scaled(geometry->cone.center, round_axis(&geometry->cone), -0.5f * geometry->cone.half_height);
    case CAIRN_SHAPE_PLANE:
        return vec3_scale(geometry->plane.normal, geometry->plane.offset);
    default:
        return mean_point(proxy_of(geometry));
    }
}

static float hypotenuse(float a, float b) {
    return sqrtf(a * a + b * b);
}

/// The centroid is a quarter of the height above the base, and three quarters below the apex.
static float cone_inner_radius(const cairn_cone *cone) {
    float height = 2.0f * cone->half_height;
    return height * min_f(0.25f, 0.75f * cone->radius / hypotenuse(cone->radius, height));
}

float cn_convex_inner_radius(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_BOX:
        return vec3_min_component(geometry->box.half_extents);
    case CAIRN_SHAPE_HULL:
        return geometry->hull->shape.inner_radius;
    case CAIRN_SHAPE_CYLINDER:
        return min_f(geometry->cylinder.radius, geometry->cylinder.half_height);
    case CAIRN_SHAPE_CONE:
        return cone_inner_radius(&geometry->cone);
    case CAIRN_SHAPE_PLANE:
    case CAIRN_SHAPE_TRIANGLE:
        return CAIRN_MAX_LENGTH;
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
    case CAIRN_SHAPE_PROXY:
        return geometry->proxy.radius;
    default:
        return 0.0f;
    }
}

static float round_reach(const cairn_cylinder *round, bool is_cone, vec3 point) {
    vec3 local = frame_unapply((frame){round->center, round->rotation}, point);
    float radial = hypotenuse(local.x, local.z);
    return max_f(hypotenuse(radial + round->radius, local.y + round->half_height),
                 hypotenuse(radial + (is_cone ? 0.0f : round->radius), local.y - round->half_height));
}

static float proxy_reach(cairn_proxy proxy, vec3 point) {
    float reach = 0.0f;
    for (int i = 0; i < proxy.count; i++) {
        reach = max_f(reach, vec3_length(vec3_sub(proxy.points[i], point)));
    }
    return reach;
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
    case CAIRN_SHAPE_HULL:
        return polytope_reach(&geometry->hull->shape, point);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_reach(&geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE, point);
    case CAIRN_SHAPE_PLANE:
        return 0.0f;
    default:
        return proxy_reach(proxy_of(geometry), point);
    }
}

static float hull_extent(const polytope *hull, vec3 direction) {
    wide extent = wide_splat(-FLT_MAX);
    for (uint32_t i = 0; i < group_count(hull->vertex_count, POLYTOPE_LANES); i++) {
        extent = wide_max(extent, wide3_dot(block_load(&hull->vertices[i]), wide3_splat(direction)));
    }
    return greatest_lane(extent);
}

static float round_extent(const cairn_cylinder *round, bool is_cone, vec3 direction) {
    vec3 local = quat_unrotate(round->rotation, direction);
    float rim = round->radius * hypotenuse(local.x, local.z);
    float rise = round->half_height * local.y;
    return vec3_dot(round->center, direction) + max_f(rim - rise, is_cone ? rise : rim + rise);
}

static float proxy_extent(cairn_proxy proxy, vec3 direction) {
    float extent = -FLT_MAX;
    for (int i = 0; i < proxy.count; i++) {
        extent = max_f(extent, vec3_dot(proxy.points[i], direction));
    }
    return extent + proxy.radius;
}

float cn_convex_extent(const cairn_geometry *geometry, vec3 direction) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return vec3_dot(geometry->sphere.center, direction) + geometry->sphere.radius;
    case CAIRN_SHAPE_CAPSULE: {
        const cairn_capsule *capsule = &geometry->capsule;
        return max_f(vec3_dot(capsule->center1, direction), vec3_dot(capsule->center2, direction)) + capsule->radius;
    }
    case CAIRN_SHAPE_BOX: {
        vec3 local = quat_unrotate(geometry->box.rotation, direction);
        return vec3_dot(geometry->box.center, direction) + vec3_dot(vec3_abs(local), geometry->box.half_extents);
    }
    case CAIRN_SHAPE_HULL:
        return hull_extent(&geometry->hull->shape, direction);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_extent(&geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE, direction);
    case CAIRN_SHAPE_PLANE:
        return vec3_length(vec3_sub(direction, geometry->plane.normal)) <= SAME_DIRECTION ? geometry->plane.offset
                                                                                          : FLT_MAX;
    default:
        return proxy_extent(proxy_of(geometry), direction);
    }
}

static float triangle_shadow(vec3 a, vec3 b, vec3 c, vec3 direction) {
    return 0.5f * fabsf(vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), direction));
}

/// The faces cover the shadow twice. Each half-edge makes a triangle with the first vertex of its face.
static float hull_shadow(const polytope *hull, vec3 direction) {
    float area = 0.0f;
    for (uint32_t edge = 0; edge < hull->half_edge_count; edge++) {
        vec3 first = polytope_tail(hull, hull->face_edges[hull->half_edges[edge].face]);
        area += triangle_shadow(first, polytope_tail(hull, edge), polytope_head(hull, edge), direction);
    }
    return 0.5f * area;
}

/// An end's shadow is an ellipse. A cylinder adds a rectangle, and a cone the two tangents from its apex.
static float round_shadow(const cairn_cylinder *round, bool is_cone, vec3 direction) {
    vec3 local = quat_unrotate(round->rotation, direction);
    float minor_radius = round->radius * fabsf(local.y);
    float length = 2.0f * round->half_height * hypotenuse(local.x, local.z);
    if (!is_cone) {
        return round->radius * (CAIRN_PI * minor_radius + 2.0f * length);
    }
    if (length <= minor_radius) {
        return round->radius * CAIRN_PI * minor_radius;
    }
    float arc = CAIRN_PI - cn_acos(minor_radius / length);
    return round->radius * (arc * minor_radius + sqrtf(length * length - minor_radius * minor_radius));
}

float cn_convex_projected_area(const cairn_geometry *geometry, vec3 direction) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return CAIRN_PI * geometry->sphere.radius * geometry->sphere.radius;
    case CAIRN_SHAPE_CAPSULE: {
        const cairn_capsule *capsule = &geometry->capsule;
        float length = vec3_length(vec3_cross(vec3_sub(capsule->center2, capsule->center1), direction));
        return capsule->radius * (CAIRN_PI * capsule->radius + 2.0f * length);
    }
    case CAIRN_SHAPE_BOX: {
        vec3 half = geometry->box.half_extents;
        vec3 quarter_faces = {half.y * half.z, half.z * half.x, half.x * half.y};
        return 4.0f * vec3_dot(quarter_faces, vec3_abs(quat_unrotate(geometry->box.rotation, direction)));
    }
    case CAIRN_SHAPE_HULL:
        return hull_shadow(&geometry->hull->shape, direction);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_shadow(&geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE, direction);
    case CAIRN_SHAPE_TRIANGLE: {
        const vec3 *vertices = geometry->triangle.vertices;
        return triangle_shadow(vertices[0], vertices[1], vertices[2], direction);
    }
    default:
        return 0.0f;
    }
}

float cn_convex_rolling_radius(const cairn_geometry *geometry) {
    return is_round(geometry) ? geometry->cylinder.radius : cn_convex_rounding(geometry);
}
