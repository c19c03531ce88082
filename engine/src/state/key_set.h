// A hash set of 64-bit entries, held in a cold table.
//
// An entry is not zero. Its lowest `payload_bits`, a constant for each set, ride along and take no part in look-ups.
#pragma once

#include "base/hash.h"
#include "state/table.h"

/// Open addressing with linear probing. The count is a power of two, and at most half the slots are used.
typedef COLD_TABLE(uint64_t) key_set;

/// Makes room for `extra` more entries. False, with nothing changed, when there is no memory.
bool cn_key_set_reserve_more(key_set *set, uint32_t payload_bits, uint32_t extra);
void cn_key_set_add(key_set *set, uint32_t payload_bits, uint64_t entry);
/// Removes an entry that is present, payload and all.
void cn_key_set_remove(key_set *set, uint32_t payload_bits, uint64_t entry);

static inline uint32_t key_set_home(const key_set *set, uint64_t key) {
    return (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 34) & (set->count - 1);
}

/// An entry that equals `entry` apart from its payload, or 0.
static inline uint64_t key_set_find(const key_set *set, uint32_t payload_bits, uint64_t entry) {
    if (set->count == 0) {
        return 0;
    }
    uint64_t key = entry >> payload_bits;
    uint32_t slot = key_set_home(set, key);
    while (set->data[slot] != 0 && set->data[slot] >> payload_bits != key) {
        slot = (slot + 1) & (set->count - 1);
    }
    return set->data[slot];
}

// A set can also map the top of a hash to an index, which the caller then checks by comparing the real thing.

enum { INDEX_BITS = 24 };

static_assert(CAIRN_MAX_OBJECTS == 1 << INDEX_BITS, "an index fits the payload");

static inline uint64_t indexed_hash(uint64_t hash, uint32_t index) {
    return (hash >> INDEX_BITS | 1) << INDEX_BITS | index;
}

/// The index stored with this hash, or NONE.
static inline uint32_t key_set_find_index(const key_set *set, uint64_t hash) {
    uint64_t entry = key_set_find(set, INDEX_BITS, indexed_hash(hash, 0));
    return entry != 0 ? (uint32_t)(entry % CAIRN_MAX_OBJECTS) : NONE;
}
