// Heavy geometry: hulls, meshes, height fields and compounds. Each is immutable, reference counted, and starts with an
// `asset`, through which worlds, snapshots and recordings handle all four alike.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

#include <stdatomic.h>

typedef struct asset {
    cairn_shape_type type;
    uint64_t hash;     ///< of the content, the same on every target
    size_t byte_count; ///< of all that it holds
    atomic_size_t reference_count;
} asset;

void cn_retain_asset(const asset *a);

/// Frees it with its last reference. Null is ignored.
void cn_release_asset(const asset *a);

/// Whether two assets have the same content, bit for bit.
bool cn_assets_equal(const asset *a, const asset *b);

// An asset's source is an input that builds it, as portable bytes. It holds no tree, nor anything else that is derived.
size_t cn_asset_source_size(const asset *a);
void cn_write_asset_source(const asset *a, uint8_t *bytes);

/// Builds the same asset again, with one reference, or refuses. The bytes are untrusted, and may be unaligned.
cairn_status cn_build_asset(uint32_t type, const uint8_t *bytes, size_t size, const asset **result);

/// Any geometry that can be a shape is at most this many plain bytes, from the start of its union, and at most one
/// asset.
enum { GEOMETRY_VALUE_SIZE = 40 };

/// The plain bytes of a type of geometry. 0 for a hull, and for a type that cannot be a shape.
size_t cn_geometry_value_size(uint32_t type);

static inline bool has_asset(uint32_t type) {
    return type == CAIRN_SHAPE_HULL || (type >= CAIRN_SHAPE_MESH && type <= CAIRN_SHAPE_COMPOUND);
}

/// The type of a soft body's fabric, which is an asset but no shape. Files store it.
#define FABRIC_ASSET ((cairn_shape_type)15)

static inline bool is_asset_type(uint32_t type) {
    return has_asset(type) || type == FABRIC_ASSET;
}

/// Null if it has none.
static inline const asset *geometry_asset(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_HULL:
        return (const asset *)geometry->hull;
    case CAIRN_SHAPE_MESH:
        return (const asset *)geometry->mesh.mesh;
    case CAIRN_SHAPE_HEIGHT_FIELD:
        return (const asset *)geometry->height_field.height_field;
    case CAIRN_SHAPE_COMPOUND:
        return (const asset *)geometry->compound.compound;
    default:
        return NULL;
    }
}

/// The asset is of the geometry's type.
static inline void set_geometry_asset(cairn_geometry *geometry, const asset *a) {
    if (geometry->type == CAIRN_SHAPE_HULL) {
        geometry->hull = (const cairn_hull *)a;
    } else if (geometry->type == CAIRN_SHAPE_MESH) {
        geometry->mesh.mesh = (const cairn_mesh *)a;
    } else if (geometry->type == CAIRN_SHAPE_HEIGHT_FIELD) {
        geometry->height_field.height_field = (const cairn_height_field *)a;
    } else {
        geometry->compound.compound = (const cairn_compound *)a;
    }
}
