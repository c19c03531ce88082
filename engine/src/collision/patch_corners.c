#include "collision/patch_corners.h"

#include "collision/four_lanes.h"

enum { MAX_CORNER_BLOCKS = MAX_PATCH_CORNERS / POLYTOPE_LANES };

/// The spare lanes repeat the first corner, which wins any tie with them.
typedef struct corner_blocks {
    uint32_t count;
    wide4 corners[MAX_CORNER_BLOCKS];
    wide scores[MAX_CORNER_BLOCKS];
} corner_blocks;

/// The first corner whose score, times `advantage`, is as great as any. NONE if that leaves none, or none is positive.
static uint32_t pick_best(const corner_blocks *blocks, float advantage) {
    wide best = wide_splat(FLT_MIN);
    for (uint32_t i = 0; i < blocks->count; i++) {
        best = wide_max(best, blocks->scores[i]);
    }
    best = greatest_in_all(best);
    uint32_t winner = NONE;
    for (uint32_t i = 0; i < blocks->count; i++) {
        uint32_t lanes = mask_bits(wide_less_equal(best, wide_mul(blocks->scores[i], wide_splat(advantage))));
        uint32_t none_if_empty = 0u - (lanes == 0);
        winner = min_u32(winner, (i * POLYTOPE_LANES + lowest_bit(lanes | 1u << POLYTOPE_LANES)) | none_if_empty);
    }
    return winner;
}

/// Of the corners that are deep enough, the farthest in a fixed direction.
FORCE_INLINE uint32_t pick_anchor(corner_blocks *blocks, float deep) {
    wide least = wide_splat(FLT_MAX);
    for (uint32_t i = 0; i < blocks->count; i++) {
        blocks->scores[i] = wide3_dot(wide4_xyz(blocks->corners[i]), wide3_splat(OBLIQUE_DIRECTION));
        least = wide_min(least, blocks->scores[i]);
    }
    least = least_in_all(least);
    for (uint32_t i = 0; i < blocks->count; i++) {
        wide lead = wide_max(wide_sub(blocks->scores[i], least), wide_splat(FLT_MIN));
        blocks->scores[i] = wide_select(wide_less_equal(blocks->corners[i].w, wide_splat(deep)), lead, wide_zero());
    }
    return pick_best(blocks, 1.0f);
}

FORCE_INLINE uint32_t pick_farthest(corner_blocks *blocks, vec3 from) {
    for (uint32_t i = 0; i < blocks->count; i++) {
        wide3 offsets = wide3_sub(wide4_xyz(blocks->corners[i]), wide3_splat(from));
        blocks->scores[i] = wide3_dot(offsets, offsets);
    }
    return pick_best(blocks, INCUMBENT_ADVANTAGE);
}

/// Adds to a clockwise polygon of two or three picks the corner that adds most area, and returns whether there was one.
static bool add_widest(corner_blocks *blocks, const manifold_point *corners, vec3 normal, uint32_t count,
                       uint32_t picks[MAX_MANIFOLD_POINTS]) {
    // The sides are the lanes here, and the last repeats the first.
    wide3 starts = wide4_xyz(
        gather_floats(&corners[picks[0]], &corners[picks[1]], &corners[picks[2 % count]], &corners[picks[0]]));
    wide3 ends = wide4_xyz(
        gather_floats(&corners[picks[1]], &corners[picks[2 % count]], &corners[picks[3 % count]], &corners[picks[1]]));
    wide3 outward = wide3_cross(wide3_splat(normal), wide3_sub(ends, starts));
    for (uint32_t i = 0; i < blocks->count; i++) {
        wide areas = wide_zero();
        for (uint32_t side = 0; side < count; side++) {
            wide3 offsets = wide3_sub(wide4_xyz(blocks->corners[i]), wide3_splat(vector_in_lane(&starts, side)));
            areas = wide_max(areas, wide3_dot(offsets, wide3_splat(vector_in_lane(&outward, side))));
        }
        blocks->scores[i] = areas;
    }
    uint32_t widest = pick_best(blocks, INCUMBENT_ADVANTAGE);
    // Rounding can give a little area to a corner that has been picked already.
    if (widest == NONE || widest == picks[0] || widest == picks[1] || widest == picks[count - 1]) {
        return false;
    }

    wide areas = wide3_dot(wide3_sub(wide3_splat(corners[widest].point), starts), outward);
    uint32_t place = lowest_bit(mask_bits(wide_less_equal(greatest_in_all(areas), areas)) | 1u << (count - 1)) + 1;
    uint32_t earlier[MAX_MANIFOLD_POINTS];
    memcpy(earlier, picks, sizeof earlier);
    for (uint32_t i = 0; i <= count; i++) {
        picks[i] = earlier[i - (i >= place)];
    }
    picks[place] = widest;
    return true;
}

uint32_t cn_pick_corners(manifold_point corners[MAX_PATCH_CORNERS], uint32_t count, vec3 normal, float deep) {
    corner_blocks blocks;
    blocks.count = group_count(count, POLYTOPE_LANES);
    for (uint32_t i = 0; i < POLYTOPE_LANES - 1; i++) {
        corners[count + i] = corners[0];
    }
    for (size_t i = 0; i < blocks.count; i++) {
        const manifold_point *first = &corners[i * POLYTOPE_LANES];
        blocks.corners[i] = gather_floats(first, first + 1, first + 2, first + 3);
    }

    uint32_t picks[MAX_MANIFOLD_POINTS] = {min_u32(pick_anchor(&blocks, deep), count - 1)};
    picks[1] = pick_farthest(&blocks, corners[picks[0]].point);
    uint32_t pick_count = picks[1] == NONE ? 1 : 2;
    while (pick_count > 1 && pick_count < MAX_MANIFOLD_POINTS &&
           add_widest(&blocks, corners, normal, pick_count, picks)) {
        pick_count++;
    }

    manifold_point picked[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        picked[i] = corners[picks[min_u32(i, pick_count - 1)]];
    }
    memcpy(corners, picked, sizeof picked);
    return pick_count;
}
