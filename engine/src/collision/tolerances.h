// The distances by which collision judges what is near.
#pragma once

/// m. Differences smaller than this are not worth changing a contact's features for.
#define LINEAR_SLOP 0.005f

/// m. Shapes this close count as touching, so that the solver sees them before they overlap.
#define SPECULATIVE_DISTANCE (4.0f * LINEAR_SLOP)

#define RELATIVE_TOLERANCE 0.01f           // of an inner radius
#define MAX_TOLERANCE (0.1f * LINEAR_SLOP) // m

/// How far apart two lengths may be and still count as equal, between shapes of which the thinner has this inner
/// radius.
static inline float contact_tolerance(float inner_radius) {
    float relative = RELATIVE_TOLERANCE * inner_radius;
    return relative < MAX_TOLERANCE ? relative : MAX_TOLERANCE;
}

/// The cosine of 8 degrees. A face or an edge this nearly square to the normal may touch at more than one point.
#define NEARLY_ALIGNED 0.99f

/// How much better a later corner must be to displace an earlier one, so that near ties do not flicker.
#define INCUMBENT_ADVANTAGE 1.05f

/// The cosine of 25 degrees: the steepest that a neighbouring face can be for its corners to join a patch.
#define SHALLOW_COSINE 0.9f

/// In tolerances: how much shallower than their axis the points may be.
#define DEPTH_ALLOWANCE 2.0f

/// In tolerances: the deepest overlap in which last step's axis is kept without looking for a shorter way out.
#define TRUSTED_DEPTH 40.0f

/// A direction that the edges of regular shapes are not square to.
#define OBLIQUE_DIRECTION ((vec3){0.8136f, 0.4971f, 0.3015f})
