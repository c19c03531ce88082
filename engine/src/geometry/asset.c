#include "geometry/asset.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/asset_kind.h"

static_assert(offsetof(cairn_mesh_instance, mesh) == GEOMETRY_VALUE_SIZE && sizeof(cairn_box) == GEOMETRY_VALUE_SIZE,
              "the largest values have no padding");

static const asset_kind *const kinds[] = {
    [CAIRN_SHAPE_HULL] = &cn_hull_kind,
    [CAIRN_SHAPE_MESH] = &cn_mesh_kind,
    [CAIRN_SHAPE_HEIGHT_FIELD] = &cn_height_field_kind,
    [CAIRN_SHAPE_COMPOUND] = &cn_compound_kind,
    [FABRIC_ASSET] = &cn_fabric_kind,
};

void cn_retain_asset(const asset *a) {
    atomic_fetch_add_explicit(&((asset *)a)->reference_count, 1, memory_order_relaxed);
}

void cn_release_asset(const asset *a) {
    asset *owned = (asset *)a;
    if (owned && atomic_fetch_sub_explicit(&owned->reference_count, 1, memory_order_acq_rel) == 1) {
        kinds[owned->type]->destroy(owned);
    }
}

bool cn_assets_equal(const asset *a, const asset *b) {
    return a == b || (a->type == b->type && a->hash == b->hash && kinds[a->type]->equal(a, b));
}

size_t cn_asset_source_size(const asset *a) {
    source_writer writer = {0};
    kinds[a->type]->write(a, &writer);
    return writer.size;
}

void cn_write_asset_source(const asset *a, uint8_t *bytes) {
    source_writer writer = {0};
    writer.bytes = bytes;
    kinds[a->type]->write(a, &writer);
}

cairn_status cn_refuse_source(void) {
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "stored geometry is damaged");
}

cairn_status cn_build_asset(uint32_t type, const uint8_t *bytes, size_t size, const asset **result) {
    *result = NULL;
    if (!is_asset_type(type) || size == 0) {
        return cn_refuse_source();
    }
    uint8_t *aligned = cn_allocate(size);
    if (!aligned) {
        return cn_refuse_out_of_memory();
    }
    source_reader reader = {memcpy(aligned, bytes, size), size, false};
    cairn_status status = kinds[type]->read(&reader, result);
    cn_release(aligned, size);

    // A source is written only from what was once accepted, so any other refusal means damage.
    bool is_final = status == CAIRN_OK || status == CAIRN_ERROR_OUT_OF_MEMORY || status == CAIRN_ERROR_BAD_DATA;
    return is_final ? status : cn_refuse_source();
}

size_t cn_geometry_value_size(uint32_t type) {
    static const uint8_t sizes[] = {
        [CAIRN_SHAPE_SPHERE] = sizeof(cairn_sphere),
        [CAIRN_SHAPE_CAPSULE] = sizeof(cairn_capsule),
        [CAIRN_SHAPE_BOX] = sizeof(cairn_box),
        [CAIRN_SHAPE_CYLINDER] = sizeof(cairn_cylinder),
        [CAIRN_SHAPE_CONE] = sizeof(cairn_cone),
        [CAIRN_SHAPE_PLANE] = sizeof(cairn_plane),
        [CAIRN_SHAPE_MESH] = sizeof(frame) + sizeof(vec3),
        [CAIRN_SHAPE_HEIGHT_FIELD] = sizeof(frame) + sizeof(vec3),
        [CAIRN_SHAPE_COMPOUND] = sizeof(frame),
    };
    return type < COUNT_OF(sizes) ? sizes[type] : 0;
}
