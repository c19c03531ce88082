// Moving lanes to and from blocks, and to and from the records of awake bodies.
//
// A block has eight lanes on every target. Code runs over it in parts of LANE_WIDTH, each starting at lane `at`.
#pragma once

#include "math/wide_vector.h"
#include "state/body_records.h"

typedef float block_row[BLOCK_LANES];

#define FOR_EACH_PART(at) for (uint32_t at = 0; (at) < BLOCK_LANES; (at) += LANE_WIDTH)

enum { PART_LANES = (1 << LANE_WIDTH) - 1 }; // a bit for each lane of a part

FORCE_INLINE wide load_row(const block_row row, uint32_t at) {
    return wide_load(row + at);
}

FORCE_INLINE void store_row(block_row row, uint32_t at, wide value) {
    wide_store(row + at, value);
}

FORCE_INLINE wide3 load_vector(const block_row rows[3], uint32_t at) {
    return (wide3){load_row(rows[0], at), load_row(rows[1], at), load_row(rows[2], at)};
}

FORCE_INLINE void store_vector(block_row rows[3], uint32_t at, wide3 v) {
    store_row(rows[0], at, v.x);
    store_row(rows[1], at, v.y);
    store_row(rows[2], at, v.z);
}

FORCE_INLINE wide4 load_quat(const block_row rows[4], uint32_t at) {
    return wide4_from(load_vector(rows, at), load_row(rows[3], at));
}

FORCE_INLINE void store_quat(block_row rows[4], uint32_t at, wide4 q) {
    store_vector(rows, at, wide4_xyz(q));
    store_row(rows[3], at, q.w);
}

FORCE_INLINE wide_symmetric load_symmetric(const block_row rows[6], uint32_t at) {
    wide3 diagonal = load_vector(rows, at);
    wide3 others = load_vector(rows + 3, at);
    return (wide_symmetric){diagonal.x, diagonal.y, diagonal.z, others.x, others.y, others.z};
}

typedef struct wide_twist {
    wide3 linear, angular;
} wide_twist;

/// The row of four floats that starts `offset` floats into each lane's record.
FORCE_INLINE wide4 gather_row(const float *const records[LANE_WIDTH], uint32_t offset) {
    const float *rows[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rows[lane] = records[lane] + offset;
    }
    return wide_gather(rows);
}

FORCE_INLINE void scatter_row(float *const records[LANE_WIDTH], uint32_t offset, wide4 values) {
    float *rows[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rows[lane] = records[lane] + offset;
    }
    wide_scatter(rows, values);
}

FORCE_INLINE wide_twist gather_twist_records(const float *const records[LANE_WIDTH]) {
    return (wide_twist){wide4_xyz(gather_row(records, 0)), wide4_xyz(gather_row(records, 4))};
}

FORCE_INLINE void scatter_twist_records(float *const records[LANE_WIDTH], wide_twist value) {
    scatter_row(records, 0, wide4_from(value.linear, wide_zero()));
    scatter_row(records, 4, wide4_from(value.angular, wide_zero()));
}

FORCE_INLINE wide_twist gather_twists(const twist *twists, const uint32_t slots[LANE_WIDTH]) {
    const float *records[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records[lane] = (const float *)&twists[slots[lane]];
    }
    return gather_twist_records(records);
}

/// Writes only the lanes whose bits are set, with no branch for each.
FORCE_INLINE void scatter_twists(twist *twists, const uint32_t slots[LANE_WIDTH], uint32_t lanes, wide_twist value) {
    twist discarded;
    float *records[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records[lane] = (float *)&twists[slots[lane]];
    }
    if ((lanes & PART_LANES) != PART_LANES) {
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            records[lane] = lanes >> lane & 1 ? records[lane] : (float *)&discarded;
        }
    }
    scatter_twist_records(records, value);
}

/// Consecutive twists, one to a lane.
FORCE_INLINE wide_twist load_twists(const twist *first) {
    const float *records[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records[lane] = (const float *)&first[lane];
    }
    return gather_twist_records(records);
}

FORCE_INLINE void store_twists(twist *first, wide_twist value) {
    float *records[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records[lane] = (float *)&first[lane];
    }
    scatter_twist_records(records, value);
}
