// The kept vertices are hashed by the cell that each lies in. They are over a tolerance apart, so no cell holds many.
#include "geometry/weld.h"

#include "base/hash.h"
#include "base/memory.h"
#include "geometry/double_vector.h"

/// In tolerances. A search then looks in two cells on average, and eight at most.
#define CELL_SIZE 8.0

/// m: less than the gap between any two floats.
#define LEAST_CELL_SIZE 1e-46

/// In cells. It keeps round coordinates off the cells' borders.
#define CELL_SHIFT 0.371

typedef struct weld_grid {
    const vec3 *kept;
    uint32_t *buckets; ///< the latest kept vertex of each, or NONE
    uint32_t *earlier; ///< for each kept vertex, the one before it in its bucket
    uint32_t bucket_mask;
    double tolerance, cells_per_length;
} weld_grid;

/// A whole number, which may be too large for any integer type.
static uint64_t cell_along(const weld_grid *grid, double coordinate) {
    double cell = floor(coordinate * grid->cells_per_length + CELL_SHIFT);
    uint64_t bits;
    memcpy(&bits, &cell, sizeof bits);
    return bits;
}

static uint32_t *bucket_of(const weld_grid *grid, uint64_t x, uint64_t y, uint64_t z) {
    return &grid->buckets[hash_word(hash_word(hash_word(HASH_START, x), y), z) & grid->bucket_mask];
}

/// The earliest kept vertex within the tolerance, or NONE. Taking the earliest sends equal vertices to one place.
static uint32_t find_partner(const weld_grid *grid, dvec3 point) {
    const double coordinates[3] = {point.x, point.y, point.z};
    uint64_t cells[3][2];
    uint32_t straddled_axes = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        cells[axis][0] = cell_along(grid, coordinates[axis] - grid->tolerance);
        cells[axis][1] = cell_along(grid, coordinates[axis] + grid->tolerance);
        straddled_axes |= (uint32_t)(cells[axis][0] != cells[axis][1]) << axis;
    }

    uint32_t partner = NONE;
    for (uint32_t corner = straddled_axes;; corner = (corner - 1) & straddled_axes) {
        uint32_t other = *bucket_of(grid, cells[0][corner & 1], cells[1][corner >> 1 & 1], cells[2][corner >> 2]);
        for (; other != NONE; other = grid->earlier[other]) {
            double distance_squared = dvec3_length_squared(dvec3_sub(dvec3_from(grid->kept[other]), point));
            if (distance_squared <= grid->tolerance * grid->tolerance) {
                partner = min_u32(partner, other);
            }
        }
        if (corner == 0) {
            return partner;
        }
    }
}

/// The kept vertex in a bucket that equals `vertex`, or NONE. No other can be its partner, as it would not have been
/// kept.
static uint32_t find_equal(const weld_grid *grid, uint32_t bucket, vec3 vertex) {
    uint32_t other = bucket;
    while (other != NONE && !vec3_is_zero(vec3_sub(grid->kept[other], vertex))) {
        other = grid->earlier[other];
    }
    return other;
}

uint32_t cn_weld_vertices(const vec3 *vertices, uint32_t count, float tolerance, vec3 *kept, uint32_t *places) {
    uint32_t bucket_count = 1;
    while (bucket_count < count) {
        bucket_count *= 2;
    }
    size_t size = ((size_t)bucket_count + count) * sizeof(uint32_t);
    uint32_t *buckets = cn_allocate(size);
    if (!buckets) {
        return 0;
    }
    memset(buckets, UINT8_MAX, bucket_count * sizeof *buckets);
    double cell_size = max_d(CELL_SIZE * (double)tolerance, LEAST_CELL_SIZE);
    weld_grid grid = {kept, buckets, buckets + bucket_count, bucket_count - 1, (double)tolerance, 1.0 / cell_size};

    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 point = dvec3_from(vertices[i]);
        uint32_t *bucket =
            bucket_of(&grid, cell_along(&grid, point.x), cell_along(&grid, point.y), cell_along(&grid, point.z));
        uint32_t equal = find_equal(&grid, *bucket, vertices[i]);
        places[i] = equal != NONE ? equal : find_partner(&grid, point);
        if (places[i] == NONE) {
            grid.earlier[kept_count] = *bucket;
            *bucket = kept_count;
            kept[kept_count] = vertices[i];
            places[i] = kept_count++;
        }
    }
    cn_release(buckets, size);
    return kept_count;
}
