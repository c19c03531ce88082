// Rows for the four-lane instruction sets, on which a row is exactly one `wide`. Included at the end of each one's
// header.
#pragma once

FORCE_INLINE wide4 wide_load_rows(const float *const rows[LANE_WIDTH]) {
    return (wide4){wide_load(rows[0]), wide_load(rows[1]), wide_load(rows[2]), wide_load(rows[3])};
}

FORCE_INLINE void wide_store_rows(float *const rows[LANE_WIDTH], wide4 values) {
    wide_store(rows[0], values.x);
    wide_store(rows[1], values.y);
    wide_store(rows[2], values.z);
    wide_store(rows[3], values.w);
}
