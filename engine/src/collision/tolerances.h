// The distances by which collision judges what is near.
#pragma once

/// m. Differences smaller than this are not worth changing a contact's features for.
#define LINEAR_SLOP 0.005f

/// m. Shapes this close count as touching, so that the solver sees them before they overlap.
#define SPECULATIVE_DISTANCE (4.0f * LINEAR_SLOP)
