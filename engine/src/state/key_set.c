#include "state/key_set.h"

enum { SMALLEST_SLOT_COUNT = 16 };

bool cn_key_set_reserve_more(key_set *set, uint32_t payload_bits, uint32_t extra) {
    uint32_t entry_count = set->raw.live_count;
    uint64_t needed = 2 * ((uint64_t)entry_count + extra);
    if (needed <= set->count) {
        return true;
    }
    uint64_t slot_count = SMALLEST_SLOT_COUNT;
    while (slot_count < needed) {
        slot_count *= 2;
    }

    // The entries wait beyond the new end, so that growing again after a restore allocates nothing.
    if (!table_reserve(*set, slot_count + entry_count)) {
        return false;
    }
    uint64_t *waiting = set->writable + slot_count;
    for (uint32_t slot = 0, count = 0; slot < set->count; slot++) {
        if (set->data[slot] != 0) {
            waiting[count++] = set->data[slot];
        }
    }
    table_resize(*set, 0);
    table_resize(*set, (uint32_t)slot_count);
    set->raw.live_count = 0;
    for (uint32_t i = 0; i < entry_count; i++) {
        cn_key_set_add(set, payload_bits, waiting[i]);
    }
    return true;
}

/// The first slot from an entry's home that holds `wanted`.
static uint32_t probe(const key_set *set, uint64_t key, uint64_t wanted) {
    uint32_t slot = key_set_home(set, key);
    while (set->data[slot] != wanted) {
        slot = (slot + 1) & (set->count - 1);
    }
    return slot;
}

void cn_key_set_add(key_set *set, uint32_t payload_bits, uint64_t entry) {
    ASSERT(entry != 0 && 2 * set->raw.live_count < set->count);
    uint32_t slot = probe(set, entry >> payload_bits, 0);
    *table_edit(*set, slot) = entry;
    set->raw.live_count++;
}

void cn_key_set_remove(key_set *set, uint32_t payload_bits, uint64_t entry) {
    uint32_t mask = set->count - 1;
    uint32_t hole = probe(set, entry >> payload_bits, entry);

    // Later entries of the run move back, unless that would put them before their home.
    for (uint32_t slot = (hole + 1) & mask; set->data[slot] != 0; slot = (slot + 1) & mask) {
        uint32_t home = key_set_home(set, set->data[slot] >> payload_bits);
        if (((slot - home) & mask) >= ((slot - hole) & mask)) {
            *table_edit(*set, hole) = set->data[slot];
            hole = slot;
        }
    }
    *table_edit(*set, hole) = 0;
    set->raw.live_count--;
}
