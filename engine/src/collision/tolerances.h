// The distances by which collision judges what is near.
#pragma once

/// m. Differences smaller than this are not worth changing a contact's features for.
#define LINEAR_SLOP 0.005f

/// m. Shapes this close count as touching, so that the solver sees them before they overlap.
#define SPECULATIVE_DISTANCE (4.0f * LINEAR_SLOP)

/// How far apart two lengths may be and still count as equal, between shapes of which the thinner has this inner
/// radius.
static inline float contact_tolerance(float inner_radius) {
    float relative = 0.01f * inner_radius;
    return relative < 0.1f * LINEAR_SLOP ? relative : 0.1f * LINEAR_SLOP;
}

/// The cosine of 8 degrees. A face or an edge this nearly square to the normal may touch at more than one point.
#define NEARLY_ALIGNED 0.99f
