#include "state/asset_table.h"

bool cn_reserve_assets(world *w, uint32_t extra) {
    world_state *state = &w->state;
    return extra == 0 ||
           (pool_reserve_more(state->asset_uses, extra) && array_reserve(state->assets, state->assets.count + extra) &&
            cn_key_set_reserve_more(&state->asset_index, INDEX_BITS, extra));
}

uint32_t cn_use_asset(world_state *state, const asset *a) {
    uint32_t entry = key_set_find_index(&state->asset_index, a->hash);
    if (entry == NONE || !cn_assets_equal(a, state->assets.data[entry])) {
        entry = pool_take(state->asset_uses);
        state->assets.count = state->asset_uses.count;
        state->assets.data[entry] = a;
        cn_retain_asset(a);
        cn_key_set_add(&state->asset_index, INDEX_BITS, indexed_hash(a->hash, entry));
    }
    table_edit(state->asset_uses, entry)->user_count++;
    return entry;
}

void cn_stop_using_asset(world_state *state, uint32_t entry) {
    if (--table_edit(state->asset_uses, entry)->user_count > 0) {
        return;
    }
    const asset *a = state->assets.data[entry];
    cn_key_set_remove(&state->asset_index, INDEX_BITS, indexed_hash(a->hash, entry));
    cn_release_asset(a);
    state->assets.data[entry] = NULL;
    pool_give(state->asset_uses, entry);
}

void cn_store_geometry(world *w, shape *s, const cairn_geometry *geometry) {
    // The new asset is taken first, as it may be borrowed from the old entry.
    uint32_t old_entry = s->asset;
    s->asset = geometry && has_asset(geometry->type) ? cn_use_asset(&w->state, geometry_asset(geometry)) : NONE;
    if (old_entry != NONE) {
        cn_stop_using_asset(&w->state, old_entry);
    }
    if (geometry) {
        s->type = geometry->type;
        s->geometry_serial = next_serial(w);
        memset(&s->values, 0, sizeof s->values);
        memcpy(&s->values, &geometry->box, cn_geometry_value_size(geometry->type));
    }
}
