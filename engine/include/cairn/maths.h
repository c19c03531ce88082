// Vectors, rotations and transforms, and trigonometry that gives the same bits on every target.
#ifndef CAIRN_MATHS_H
#define CAIRN_MATHS_H

#include "base.h"

CAIRN_BEGIN_DECLS

#define CAIRN_PI 3.14159265358979323846f

/// A direction, a velocity, or a point relative to a body.
typedef struct cairn_vec3 {
    float x, y, z; ///< along each axis
} cairn_vec3;

/// The same in a 2D world.
typedef struct cairn_vec2 {
    float x, y; ///< along each axis
} cairn_vec2;

/// A point in the world.
typedef struct cairn_position {
    double x, y, z; ///< m
} cairn_position;

/// A rotation. The engine refuses one of zero length and normalises any other that is not already of unit length.
typedef struct cairn_quat {
    float x, y, z, w; ///< the axis times the sine of half the angle, and its cosine
} cairn_quat;

/// A 3x3 matrix, by columns.
typedef struct cairn_mat3 {
    cairn_vec3 x, y, z; ///< the columns
} cairn_mat3;

/// A position and a rotation in the world.
typedef struct cairn_transform {
    cairn_position p; ///< position
    cairn_quat q;     ///< rotation
} cairn_transform;

/// A position and a rotation relative to a body.
typedef struct cairn_frame {
    cairn_vec3 p; ///< position
    cairn_quat q; ///< rotation
} cairn_frame;

/// An axis-aligned box in the world.
typedef struct cairn_aabb {
    cairn_position lower, upper; ///< opposite corners
} cairn_aabb;

/// No rotation.
static inline cairn_quat cairn_quat_identity(void) {
    cairn_quat identity = {0.0f, 0.0f, 0.0f, 1.0f};
    return identity;
}

/// The rotation by `angle` about `axis`, which may have any length but zero. A refusal gives the zero quaternion.
CAIRN_API cairn_quat cairn_quat_from_axis_angle(cairn_vec3 axis, float angle);

/// The shortest rotation that takes one direction to another. Each may have any length but zero. A refusal gives the
/// zero quaternion.
CAIRN_API cairn_quat cairn_quat_between(cairn_vec3 from, cairn_vec3 to);

/// The rotation `b` followed by `a`.
CAIRN_API cairn_quat cairn_quat_multiply(cairn_quat a, cairn_quat b);

/// `v` turned by the unit quaternion `q`.
CAIRN_API cairn_vec3 cairn_rotate_vector(cairn_quat q, cairn_vec3 v);

// The C library's trigonometry differs between targets, so game code that must stay in step uses these. They are
// within 2 ulp, sine and cosine for angles up to a million radians. An argument that is not finite gives NaN.
CAIRN_API float cairn_sin(float angle);
CAIRN_API float cairn_cos(float angle);
CAIRN_API float cairn_atan2(float y, float x);
/// `cosine` is clamped to [-1, 1].
CAIRN_API float cairn_acos(float cosine);

CAIRN_END_DECLS

#endif
