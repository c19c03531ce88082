// Flips the edges of a cap towards the Delaunay triangulation.
#include "geometry/split_cap.h"
#include "geometry/triangle.h"

/// An edge is flipped if the cotangents of the angles that face it add up to less than minus this. The margin keeps
/// rounding from flipping the chords of a circle.
#define FLIP_MARGIN 1e-2

/// Bounds the work on a rim that is made to need a flip for every pair of its points.
enum { FLIPS_PER_TRIANGLE = 256 };

static flat_point start_of(const capper *c, uint32_t side) {
    return c->nodes[c->corners[side]].point;
}

/// A triangle that is back to front is flipped whenever that makes it less so.
static bool wants_flipping(const capper *c, uint32_t side) {
    uint32_t twin = c->twins[side];
    flat_point from = start_of(c, side);
    flat_point to = start_of(c, twin);
    flat_point left = start_of(c, following_corner(following_corner(side)));
    flat_point right = start_of(c, following_corner(following_corner(twin)));
    if (are_same(left, right)) {
        return false;
    }
    double left_area = flat_turn(from, to, left);
    double right_area = flat_turn(to, from, right);
    double cotangents = dot_from(left, from, to) * right_area + dot_from(right, from, to) * left_area;
    double least_after = min_d(flat_turn(left, from, right), flat_turn(right, to, left));
    if (min_d(left_area, right_area) < 0.0) {
        return least_after > min_d(left_area, right_area);
    }
    return least_after > 0.0 && cotangents < -FLIP_MARGIN * left_area * right_area;
}

void cn_flip_to_delaunay(capper *c) {
    uint32_t count = 0;
    for (; count < c->corner_count; count++) {
        c->pending[count] = count;
        c->is_pending[count] = true;
    }
    for (uint64_t budget = (uint64_t)c->corner_count / 3 * FLIPS_PER_TRIANGLE; count > 0 && budget > 0;) {
        uint32_t side = c->pending[--count];
        uint32_t twin = c->twins[side];
        c->is_pending[side] = false;
        if (twin == NONE || !wants_flipping(c, side)) {
            continue;
        }
        budget--;
        uint32_t side_before = following_corner(following_corner(side));
        uint32_t twin_before = following_corner(following_corner(twin));
        c->corners[side] = c->corners[twin_before];
        c->corners[twin] = c->corners[side_before];
        pair_sides(c, side, c->twins[twin_before]);
        pair_sides(c, twin, c->twins[side_before]);
        pair_sides(c, side_before, twin_before);

        const uint32_t outer_sides[4] = {side, following_corner(side), twin, following_corner(twin)};
        for (uint32_t i = 0; i < 4; i++) {
            if (!c->is_pending[outer_sides[i]]) {
                c->is_pending[outer_sides[i]] = true;
                c->pending[count++] = outer_sides[i];
            }
        }
    }
}
