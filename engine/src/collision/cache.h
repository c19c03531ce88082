// The words of a collision cache. Whoever reads an index from one checks it against the shape in hand.
#pragma once

#include "collision/manifold.h"

enum {
    CACHE_AXIS,      ///< the separating axis on which two polytopes last touched
    CACHE_SIMPLEX_A, ///< a byte for each vertex of A in the last simplex, and their count in the top byte
    CACHE_SIMPLEX_B, ///< a byte for each of B's
};
