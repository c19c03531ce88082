// Inertia tensors.
#pragma once

#include "math/vector.h"

/// An inertia tensor in the frame where it is diagonal: inertia = R diag(moments) R^T.
typedef struct principal_axes {
    vec3 moments;
    quat rotation;
} principal_axes;

/// Diagonalises a symmetric tensor of any scale. One that is already diagonal keeps its moments and the identity.
principal_axes cn_principal_axes(mat3 inertia);

/// The inertia of a point mass about a point `offset` away: the term that the parallel axis theorem adds.
mat3 cn_point_inertia(float mass, vec3 offset);
