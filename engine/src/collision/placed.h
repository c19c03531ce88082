// Any convex geometry in place, in doubles, known by how far it reaches in each direction.
#pragma once

#include "geometry/convex.h"
#include "geometry/double_vector.h"

/// Its *own* frame is at the centre of a box, a cylinder or a cone and along its axes. A plane's is on it, with Y as
/// its normal. Any other kind has its body's.
typedef struct placed_convex {
    const cairn_geometry *geometry;
    dvec3 origin;
    dvec3 axes[3];
    double rounding; ///< m, about the core
} placed_convex;

/// A cylinder or a cone as the line that sweeps out its side.
typedef struct round_profile {
    double radii[2]; ///< at the bottom and the top
    double half_height;
} round_profile;

/// `placement` is that of its body, or null to stay in the body's frame.
placed_convex cn_place_convex(const cairn_geometry *geometry, const frame *placement);

/// A frame alone, with no geometry.
placed_convex cn_place_body(dvec3 origin, quat rotation);

/// A point of the core that is farthest along a direction of any length. Not for a plane.
dvec3 cn_support_point(const placed_convex *shape, dvec3 direction);

static inline dvec3 vector_to_own(const placed_convex *shape, dvec3 v) {
    return (dvec3){dvec3_dot(shape->axes[0], v), dvec3_dot(shape->axes[1], v), dvec3_dot(shape->axes[2], v)};
}

static inline dvec3 vector_from_own(const placed_convex *shape, dvec3 v) {
    dvec3 sum = dvec3_add_scaled(dvec3_scale(shape->axes[0], v.x), shape->axes[1], v.y);
    return dvec3_add_scaled(sum, shape->axes[2], v.z);
}

static inline dvec3 point_to_own(const placed_convex *shape, dvec3 point) {
    return vector_to_own(shape, dvec3_sub(point, shape->origin));
}

static inline dvec3 point_from_own(const placed_convex *shape, dvec3 point) {
    return dvec3_add(shape->origin, vector_from_own(shape, point));
}

/// Takes a shape that is placed within a body's frame out into the frame that the body is in.
FORCE_INLINE void carry_convex(placed_convex *shape, const placed_convex *body) {
    shape->origin = point_from_own(body, shape->origin);
    for (uint32_t i = 0; i < 3; i++) {
        shape->axes[i] = vector_from_own(body, shape->axes[i]);
    }
}

/// The greatest dot(direction, point) over the shape, rounding included, for a unit direction.
static inline double reach_along(const placed_convex *shape, dvec3 direction) {
    return dvec3_dot(cn_support_point(shape, direction), direction) + shape->rounding;
}

static inline round_profile profile_of(const cairn_geometry *geometry) {
    double radius = (double)geometry->cylinder.radius;
    double top_radius = geometry->type == CAIRN_SHAPE_CONE ? 0.0 : radius;
    return (round_profile){{radius, top_radius}, (double)geometry->cylinder.half_height};
}

/// The unit vector that points from the Y axis to `v`, or X if `v` is on the axis.
static inline dvec3 radial_direction(dvec3 v) {
    return dvec3_normalize_or((dvec3){v.x, 0.0, v.z}, (dvec3){1.0, 0.0, 0.0});
}

/// The point of the bottom (0) or top (1) rim in a radial direction, in the shape's own frame.
static inline dvec3 rim_point(const round_profile *profile, uint32_t end, dvec3 radial) {
    double radius = profile->radii[end];
    return (dvec3){radius * radial.x, end ? profile->half_height : -profile->half_height, radius * radial.z};
}
