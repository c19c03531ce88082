#include "persist/ledger.h"

uint32_t cn_find_in_ledger(const asset_ledger *ledger, const asset *a) {
    uint32_t ordinal = key_set_find_index(&ledger->index, a->hash);
    if (ordinal == NONE || cn_assets_equal(a, ledger->assets.data[ordinal])) {
        return ordinal;
    }
    // The index holds only the top of each hash, which two assets can share.
    for (ordinal = 0; ordinal < ledger->assets.count; ordinal++) {
        if (cn_assets_equal(a, ledger->assets.data[ordinal])) {
            return ordinal;
        }
    }
    return NONE;
}

bool cn_reserve_ledger(asset_ledger *ledger) {
    return ledger->assets.count < CAIRN_MAX_OBJECTS && array_reserve(ledger->assets, ledger->assets.count + 1) &&
           cn_key_set_reserve_more(&ledger->index, INDEX_BITS, 1);
}

void cn_add_to_ledger(asset_ledger *ledger, const asset *a) {
    cn_retain_asset(a);
    if (key_set_find_index(&ledger->index, a->hash) == NONE) {
        cn_key_set_add(&ledger->index, INDEX_BITS, indexed_hash(a->hash, ledger->assets.count));
    }
    array_push(ledger->assets, a);
}

bool cn_enter_in_ledger(asset_ledger *ledger, const asset *a) {
    if (!a || cn_find_in_ledger(ledger, a) != NONE) {
        return true;
    }
    if (!cn_reserve_ledger(ledger)) {
        return false;
    }
    cn_add_to_ledger(ledger, a);
    return true;
}

const asset *cn_find_hash_in_ledger(const asset_ledger *ledger, uint32_t type, uint64_t hash) {
    // The index gives the first to have the top of this hash, which is nearly always the one.
    for (uint32_t ordinal = key_set_find_index(&ledger->index, hash); ordinal < ledger->assets.count; ordinal++) {
        const asset *a = ledger->assets.data[ordinal];
        if (a->hash == hash && (uint32_t)a->type == type) {
            return a;
        }
    }
    return NULL;
}

void cn_free_ledger(asset_ledger *ledger) {
    cn_free_asset_list(&ledger->assets);
    cn_table_free(&ledger->index.raw, sizeof *ledger->index.data);
    *ledger = (asset_ledger){0};
}

void cn_free_asset_list(asset_list *assets) {
    for (uint32_t i = 0; i < assets->count; i++) {
        cn_release_asset(assets->data[i]);
    }
    array_free(*assets);
}
