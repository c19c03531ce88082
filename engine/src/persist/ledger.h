// The assets that a file holds, which its geometry names by ordinal. A ledger has a reference to each.
#pragma once

#include "state/world.h"

typedef struct asset_ledger {
    asset_list assets;
    key_set index;
} asset_ledger;

/// The ordinal of an asset with the same content, or NONE.
uint32_t cn_find_in_ledger(const asset_ledger *ledger, const asset *a);

/// Makes room for one more. False when there is no memory.
bool cn_reserve_ledger(asset_ledger *ledger);

/// Gives an asset the next ordinal.
void cn_add_to_ledger(asset_ledger *ledger, const asset *a);

/// Adds an asset unless it is null or there already. False when there is no memory.
bool cn_enter_in_ledger(asset_ledger *ledger, const asset *a);

/// An asset of this type and content hash, or null.
const asset *cn_find_hash_in_ledger(const asset_ledger *ledger, uint32_t type, uint64_t hash);

/// Leaves it empty.
void cn_free_ledger(asset_ledger *ledger);

/// Gives up a list's references, and frees it.
void cn_free_asset_list(asset_list *assets);
