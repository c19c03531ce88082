#include "collision/placed.h"

#include "collision/support.h"
#include "geometry/hull.h"

/// Divides by the quaternion's squared length, so the axes are square and of unit length to double precision.
static void set_frame(placed_convex *shape, vec3 origin, quat q) {
    double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    double twice = 2.0 / (x * x + y * y + z * z + w * w);
    shape->origin = dvec3_from(origin);
    shape->axes[0] = (dvec3){1.0 - twice * (y * y + z * z), twice * (x * y + w * z), twice * (x * z - w * y)};
    shape->axes[1] = (dvec3){twice * (x * y - w * z), 1.0 - twice * (x * x + z * z), twice * (y * z + w * x)};
    shape->axes[2] = (dvec3){twice * (x * z + w * y), twice * (y * z - w * x), 1.0 - twice * (x * x + y * y)};
}

static void set_plane_frame(placed_convex *shape, const cairn_plane *surface) {
    dvec3 normal = dvec3_from(surface->normal);
    shape->origin = dvec3_scale(normal, (double)surface->offset / dvec3_length_squared(normal));
    shape->axes[1] = dvec3_normalize(normal);
    shape->axes[0] = dvec3_perpendicular(shape->axes[1]);
    shape->axes[2] = dvec3_cross(shape->axes[0], shape->axes[1]);
}

placed_convex cn_place_convex(const cairn_geometry *geometry, const frame *placement) {
    placed_convex shape = {.geometry = geometry,
                           .axes = {{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}},
                           .rounding = (double)cn_convex_rounding(geometry)};
    if (is_round(geometry)) {
        set_frame(&shape, geometry->cylinder.center, geometry->cylinder.rotation);
    } else if (geometry->type == CAIRN_SHAPE_BOX) {
        set_frame(&shape, geometry->box.center, geometry->box.rotation);
    } else if (geometry->type == CAIRN_SHAPE_PLANE) {
        set_plane_frame(&shape, &geometry->plane);
    }
    if (placement) {
        placed_convex body;
        set_frame(&body, placement->p, placement->q);
        carry_convex(&shape, &body);
    }
    return shape;
}

placed_convex cn_place_body(dvec3 origin, quat rotation) {
    placed_convex body = {0};
    set_frame(&body, VEC3_ZERO, rotation);
    body.origin = origin;
    return body;
}

static dvec3 farthest_point(const vec3 *points, int count, dvec3 direction) {
    int farthest = 0;
    double greatest = -DBL_MAX;
    for (int i = 0; i < count; i++) {
        double reach = dvec3_dot(dvec3_from(points[i]), direction);
        farthest = reach > greatest ? i : farthest;
        greatest = max_d(reach, greatest);
    }
    return dvec3_from(points[farthest]);
}

static dvec3 round_support(round_profile profile, dvec3 direction) {
    dvec3 radial = radial_direction(direction);
    double top_lead =
        2.0 * profile.half_height * direction.y + (profile.radii[1] - profile.radii[0]) * dvec3_dot(radial, direction);
    return rim_point(&profile, top_lead > 0.0, radial);
}

static dvec3 own_support(const cairn_geometry *geometry, dvec3 direction) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return dvec3_from(geometry->sphere.center);
    case CAIRN_SHAPE_CAPSULE: {
        vec3 ends[2] = {geometry->capsule.center1, geometry->capsule.center2};
        return farthest_point(ends, 2, direction);
    }
    case CAIRN_SHAPE_BOX: {
        dvec3 half = dvec3_from(geometry->box.half_extents);
        return (dvec3){direction.x < 0.0 ? -half.x : half.x, direction.y < 0.0 ? -half.y : half.y,
                       direction.z < 0.0 ? -half.z : half.z};
    }
    case CAIRN_SHAPE_HULL: {
        const polytope *hull = &geometry->hull->shape;
        return dvec3_from(polytope_vertex(hull, polytope_support(hull, dvec3_narrow(direction))));
    }
    case CAIRN_SHAPE_TRIANGLE:
        return farthest_point(geometry->triangle.vertices, 3, direction);
    case CAIRN_SHAPE_PROXY:
        return farthest_point(geometry->proxy.points, geometry->proxy.count, direction);
    default:
        return round_support(profile_of(geometry), direction);
    }
}

dvec3 cn_support_point(const placed_convex *shape, dvec3 direction) {
    return point_from_own(shape, own_support(shape->geometry, vector_to_own(shape, direction)));
}
