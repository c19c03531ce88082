// Each hull is stored as the points that built it, so loading trusts no face or plane, and gives the same bits.
#include "persist/baked_decomposition.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/inertia.h"
#include "geometry/validate.h"
#include "persist/reader.h"

#define BAKED_MAGIC "CAIRNDEC"

enum { BAKED_VERSION = 1, CHECKSUM_SIZE = sizeof(uint64_t) };

/// m, more than any two points of a body are apart.
#define WIDEST_SPAN (4.0f * CAIRN_MAX_LENGTH)
/// How negative rounding can make a principal moment, as a share of the largest.
#define MOMENT_ROUNDING 1e-5f

typedef struct baked_header {
    char magic[MAGIC_SIZE];
    uint32_t version, hull_count;
    float error, tolerance, volume;
    vec3 centroid;
    vec3 moments;  ///< xx, yy, zz
    vec3 products; ///< yz, zx, xy
} baked_header;

static_assert(sizeof(baked_header) == 64, "it is stored as it lies in memory");

size_t cn_baked_decomposition_size(const cairn_decomposition *decomposition) {
    size_t size = sizeof(baked_header) + CHECKSUM_SIZE;
    for (uint32_t i = 0; i < decomposition->hull_count; i++) {
        size += sizeof(uint32_t) + decomposition->hulls[i]->source_count * sizeof(vec3);
    }
    return size;
}

static uint8_t *put(uint8_t *place, const void *data, size_t size) {
    return (uint8_t *)memcpy(place, data, size) + size;
}

void cn_bake_decomposition(const cairn_decomposition *decomposition, uint8_t *bytes) {
    const mat3 *inertia = &decomposition->unit_inertia;
    baked_header header = {
        .version = BAKED_VERSION,
        .hull_count = decomposition->hull_count,
        .error = decomposition->error,
        .tolerance = decomposition->tolerance,
        .volume = decomposition->volume,
        .centroid = decomposition->centroid,
        .moments = {inertia->x.x, inertia->y.y, inertia->z.z},
        .products = {inertia->y.z, inertia->z.x, inertia->x.y},
    };
    put((uint8_t *)header.magic, BAKED_MAGIC, MAGIC_SIZE);
    uint8_t *end = put(bytes, &header, sizeof header);
    for (uint32_t i = 0; i < decomposition->hull_count; i++) {
        const cairn_hull *hull = decomposition->hulls[i];
        end = put(end, &hull->source_count, sizeof hull->source_count);
        end = put(end, hull->source_points, hull->source_count * sizeof(vec3));
    }
    uint64_t checksum = hash_bytes(HASH_START, bytes, (size_t)(end - bytes));
    put(end, &checksum, sizeof checksum);
}

static cairn_status open_bytes(reader *in, baked_header *header) {
    const uint8_t *start = in->next;
    size_t size = in->remaining;
    read_bytes(in, header, sizeof *header);
    if (in->failed || in->remaining < CHECKSUM_SIZE || memcmp(header->magic, BAKED_MAGIC, MAGIC_SIZE) != 0) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the bytes are not a baked decomposition");
    }
    if (header->version != BAKED_VERSION) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the bytes are of format version %u, and this release reads up to %d",
                         header->version, BAKED_VERSION);
    }
    in->remaining -= CHECKSUM_SIZE;
    uint64_t checksum = hash_bytes(HASH_START, start, size - CHECKSUM_SIZE);
    if (memcmp(&checksum, start + size - CHECKSUM_SIZE, CHECKSUM_SIZE) != 0) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the checksum is wrong, so the bytes are damaged or cut short");
    }
    return CAIRN_OK;
}

static bool is_inertia(const baked_header *header, mat3 inertia) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(fabsf(vec3_component(header->moments, axis)) + fabsf(vec3_component(header->products, axis)) <=
              WIDEST_SPAN * WIDEST_SPAN)) {
            return false;
        }
    }
    vec3 moments = cn_principal_axes(inertia).moments;
    return vec3_min_component(moments) > -MOMENT_ROUNDING * vec3_max_component(moments);
}

static cairn_status read_measures(const baked_header *header, cairn_decomposition *result) {
    vec3 moments = header->moments;
    vec3 products = header->products;
    result->error = header->error;
    result->tolerance = header->tolerance;
    result->volume = header->volume;
    result->centroid = header->centroid;
    result->unit_inertia = (mat3){
        {moments.x, products.z, products.y}, {products.z, moments.y, products.x}, {products.y, products.x, moments.z}};
    if (cn_validate_count((int)header->hull_count, 1, CAIRN_MAX_DECOMPOSITION_HULLS, "the hull count") != CAIRN_OK ||
        cn_validate_range(header->error, 0.0f, WIDEST_SPAN, "the error") != CAIRN_OK ||
        cn_validate_range(header->tolerance, CAIRN_MIN_LENGTH, WIDEST_SPAN, "the tolerance") != CAIRN_OK ||
        cn_validate_range(header->volume, FLT_MIN, WIDEST_SPAN * WIDEST_SPAN * WIDEST_SPAN, "the volume") != CAIRN_OK ||
        cn_validate_offset(header->centroid, "the centroid") != CAIRN_OK) {
        return CAIRN_ERROR_BAD_DATA;
    }
    return is_inertia(header, result->unit_inertia) ? CAIRN_OK
                                                    : cn_refuse(CAIRN_ERROR_BAD_DATA, "no solid has that inertia");
}

static cairn_status read_hull(reader *in, cairn_hull **hull) {
    vec3 points[CAIRN_MAX_HULL_VERTICES];
    uint32_t count = read_u32(in);
    in->failed |= count > CAIRN_MAX_HULL_VERTICES;
    read_bytes(in, points, count * sizeof(vec3));
    return in->failed ? cn_refuse(CAIRN_ERROR_BAD_DATA, "it has more points than a hull or the bytes can hold")
                      : cn_build_hull(points, count, CAIRN_MAX_HULL_VERTICES, hull);
}

cairn_status cn_load_decomposition(const uint8_t *bytes, size_t size, cairn_decomposition **result) {
    *result = NULL;
    reader in = {bytes, size, false};
    baked_header header = {0};
    if (open_bytes(&in, &header) != CAIRN_OK) {
        return CAIRN_ERROR_BAD_DATA;
    }
    cairn_decomposition *loaded = cn_allocate_zeroed(sizeof *loaded);
    if (!loaded) {
        return cn_refuse_out_of_memory();
    }
    cn_blame_data(true);
    cairn_status status = read_measures(&header, loaded);
    while (status == CAIRN_OK && loaded->hull_count < header.hull_count) {
        cn_name_item("hulls", loaded->hull_count);
        status = read_hull(&in, &loaded->hulls[loaded->hull_count++]);
    }
    cn_name_item(NULL, 0);
    cn_blame_data(false);
    if (status == CAIRN_OK && in.remaining > 0) {
        status = cn_refuse(CAIRN_ERROR_BAD_DATA, "there are bytes after the last hull");
    }
    if (status == CAIRN_OK) {
        *result = loaded;
    } else {
        cn_free_decomposition(loaded);
    }
    return status;
}
