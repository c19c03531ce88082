// Moving lanes to and from blocks, and to and from the records of awake bodies.
//
// A block has eight lanes on every target. Code runs over it in parts of LANE_WIDTH, each starting at lane `at`.
#pragma once

#include "math/wide_vector.h"
#include "state/body_records.h"

typedef float block_row[BLOCK_LANES];

#define FOR_EACH_USED_PART(at, lane_count) for (uint32_t at = 0; (at) < (lane_count); (at) += LANE_WIDTH)
#define FOR_EACH_PART(at) FOR_EACH_USED_PART (at, BLOCK_LANES)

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

/// Where each lane's record lies. Records are read and written in rows of four floats, 16-byte aligned.
typedef struct lane_records {
    float *of[LANE_WIDTH];
} lane_records;

FORCE_INLINE lane_records find_records(const void *array, size_t size, const uint32_t indices[LANE_WIDTH]) {
    lane_records records;
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records.of[lane] = (float *)((const char *)array + size * indices[lane]);
    }
    return records;
}

FORCE_INLINE lane_records find_consecutive_records(const void *first, size_t size) {
    lane_records records;
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records.of[lane] = (float *)((const char *)first + size * lane);
    }
    return records;
}

#define RECORDS_AT(array, indices) find_records(array, sizeof *(array), indices)
#define RECORDS_FROM(first) find_consecutive_records(first, sizeof *(first))

/// The row that starts `offset` bytes into each lane's record, as it lies.
FORCE_INLINE wide4 load_record_rows(lane_records records, size_t offset) {
    const float *rows[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rows[lane] = records.of[lane] + offset / sizeof(float);
    }
    return wide_load_rows(rows);
}

FORCE_INLINE void store_record_rows(lane_records records, size_t offset, wide4 values) {
    float *rows[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rows[lane] = records.of[lane] + offset / sizeof(float);
    }
    wide_store_rows(rows, values);
}

/// The same row, as its four columns.
FORCE_INLINE wide4 gather_row(lane_records records, size_t offset) {
    return wide_transpose(load_record_rows(records, offset));
}

FORCE_INLINE void scatter_row(lane_records records, size_t offset, wide4 columns) {
    store_record_rows(records, offset, wide_transpose(columns));
}

typedef struct wide_twist {
    wide3 linear, angular;
} wide_twist;

enum { LINEAR_ROW = offsetof(twist, linear), ANGULAR_ROW = offsetof(twist, angular) };

FORCE_INLINE wide_twist gather_twists(lane_records twists) {
    return (wide_twist){wide4_xyz(gather_row(twists, LINEAR_ROW)), wide4_xyz(gather_row(twists, ANGULAR_ROW))};
}

FORCE_INLINE void scatter_twists(lane_records twists, wide_twist value) {
    scatter_row(twists, LINEAR_ROW, wide4_from(value.linear, wide_zero()));
    scatter_row(twists, ANGULAR_ROW, wide4_from(value.angular, wide_zero()));
}

/// Consecutive twists, one to a lane.
FORCE_INLINE wide_twist load_twists(const twist *first) {
    return gather_twists(RECORDS_FROM(first));
}

FORCE_INLINE void store_twists(twist *first, wide_twist value) {
    scatter_twists(RECORDS_FROM(first), value);
}
