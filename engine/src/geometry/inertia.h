// Inertia tensors.
#pragma once

#include "math/vector.h"

// Anything lighter counts as nothing, which keeps inverses and their products within the range of a float.
#define SMALLEST_MASS 1e-15f   // kg
#define SMALLEST_MOMENT 1e-22f // kg m^2

/// An inertia tensor in the frame where it is diagonal: inertia = R diag(moments) R^T.
typedef struct principal_axes {
    vec3 moments;
    quat rotation;
} principal_axes;

/// Diagonalises a symmetric tensor of any scale. One that is already diagonal keeps its moments and the identity.
principal_axes cn_principal_axes(mat3 inertia);

/// The inertia of a point mass about a point `offset` away: the term that the parallel axis theorem adds.
mat3 cn_point_inertia(float mass, vec3 offset);

/// Principal moments, with those that are only rounding error made zero.
vec3 cn_usable_moments(vec3 moments);

static inline float inverse_or_zero(float value) {
    return value > 0.0f ? 1.0f / value : 0.0f;
}
