// The section of geometry: each asset that the world uses, or only its hash where the loader is to be given it.
#include "persist/save_sections.h"
#include "state/soft_access.h"

static const field geometry_fields[] = {
    SAVED(asset, type, BITS, ANY),
    SAVED(asset, hash, WIDE_BITS, ANY),
    SAVED(asset, source_size, BITS, ANY),
    {0},
};

static void write_asset(saver *s, const asset *a) {
    const asset_ledger *shared = s->options->shared;
    bool is_left_out =
        (s->options->omits_geometry && a->type != FABRIC_ASSET) || (shared && cn_find_in_ledger(shared, a) != NONE);
    size_t size = is_left_out ? 0 : cn_asset_source_size(a);
    uint32_t start = begin_sized(s->out);
    cn_write_fields(s->out, NULL, geometry_fields, &(save_record){.asset = {a->type, a->hash, (uint32_t)size}});
    uint8_t *source = append_bytes(s->out, size);
    if (source) {
        cn_write_asset_source(a, source);
    }
    end_sized(s->out, start);
}

static void write_new_asset(saver *s, uint32_t entry) {
    const asset *a = s->w->state.assets.data[entry];
    if (!s->out->failed && cn_find_in_ledger(&s->ledger, a) == NONE) {
        s->out->failed = !cn_enter_in_ledger(&s->ledger, a);
        write_asset(s, a);
    }
}

/// In the order in which the shapes and the soft bodies first use them, since the world's own order has a history.
static void write_geometry(saver *s) {
    const world_state *state = &s->w->state;
    for (uint32_t index = 0; index < state->shapes.count; index++) {
        if (pool_is_live(state->shapes, index) && shape_at(s->w, index)->asset != NONE) {
            write_new_asset(s, shape_at(s->w, index)->asset);
        }
    }
    FOR_EACH_SOFT_BODY (index, s->w) {
        write_new_asset(s, soft_body_at(s->w, index)->asset);
    }
}

static bool supply(asset_ledger *ledger, const asset_list *assets) {
    bool has_room = true;
    for (uint32_t i = 0; assets && i < assets->count && has_room; i++) {
        has_room = cn_enter_in_ledger(ledger, assets->data[i]);
    }
    return has_room;
}

static cairn_status find_supplied(loader *l, const saved_asset *wanted, const asset **result) {
    if (l->supplied.assets.count == 0 &&
        !(supply(&l->supplied, l->shared) && supply(&l->supplied, &l->target->state.assets))) {
        return cn_refuse_out_of_memory();
    }
    *result = cn_find_hash_in_ledger(&l->supplied, wanted->type, wanted->hash);
    if (*result) {
        cn_retain_asset(*result);
    } else if (wanted->type == FABRIC_ASSET) {
        return REFUSE_RECORD("a fabric is missing");
    } else {
        l->missing = *wanted;
    }
    return CAIRN_OK;
}

static cairn_status read_asset(loader *l, const save_record *record) {
    const saved_asset *saved = &record->asset;
    const uint8_t *source = take_bytes(&l->rest, saved->source_size);
    if (!is_asset_type(saved->type) || l->rest.failed) {
        return REFUSE_RECORD("this is not a whole hull, mesh, height field, compound or fabric");
    }
    if (has_asset(l->missing.type)) {
        return CAIRN_OK;
    }
    if (!array_reserve(l->assets, l->assets.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    const asset *a = NULL;
    cairn_status status = saved->source_size > 0 ? cn_build_asset(saved->type, source, saved->source_size, &a)
                                                 : find_supplied(l, saved, &a);
    if (a) {
        array_push(l->assets, a);
    }
    return status;
}

/// This is the caller's fault, and no damage to the save.
static cairn_status require_all_geometry(loader *l) {
    static const char *const kinds[] = {[CAIRN_SHAPE_HULL] = "hull",
                                        [CAIRN_SHAPE_MESH] = "mesh",
                                        [CAIRN_SHAPE_HEIGHT_FIELD] = "height field",
                                        [CAIRN_SHAPE_COMPOUND] = "compound"};
    if (!has_asset(l->missing.type)) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                     "shared_geometry must have the %s with the hash %08x%08x, which the save left out",
                     kinds[l->missing.type], (uint32_t)(l->missing.hash >> 32), (uint32_t)l->missing.hash);
}

const save_section cn_geometry_section = {
    .tag = "GEOM",
    .name = "save.geometry",
    .fields = geometry_fields,
    .write = write_geometry,
    .read = read_asset,
    .end = require_all_geometry,
};
