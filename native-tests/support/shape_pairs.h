// Random pairs of convex shapes of every kind and proportion, placed at a chosen distance.
#pragma once

#include "support/convex_reference.h"

typedef struct shape_pair {
    cairn_geometry a, b;
    frame b_in_a;
    float size;   ///< of the larger shape
    double noise; ///< m, that rounding to floats may cause
} shape_pair;

/// Sizes run from a centimetre to 100 m. Some cylinders and cones are coins or needles, and some pairs are turned by
/// right angles, exactly or nearly, so that their faces and sides meet. Give it back with release_pair().
shape_pair random_pair(test_random *random, cairn_shape_type type_a, cairn_shape_type type_b);
void release_pair(const shape_pair *pair);

/// Slides B along the shortest way between the shapes until they are about `distance` apart.
void bring_pair_to(shape_pair *pair, float distance);
