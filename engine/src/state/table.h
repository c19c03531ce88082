// The arrays that hold a world's state.
//
// A hot table is rewritten by every step and copied whole by a snapshot. A cold one is read through a const pointer and
// written through table_edit(), which stamps the record's chunk with the table's epoch. Each snapshot starts a new
// epoch and nothing rewinds it, so two copies of a chunk with equal stamps are equal. Workers never write cold tables.
//
// Capacity never shrinks, and no result depends on it.
#pragma once

#include "base/array.h"

enum { CHUNK_RECORDS = 32 };

/// Any cold table, without its record type.
typedef struct raw_table {
    raw_array records;
    ARRAY(uint64_t) stamps; ///< one for each chunk of the capacity
    uint64_t epoch;
    uint32_t free_list;  ///< of a pool: one more than the first free index, or 0
    uint32_t live_count; ///< of a pool
} raw_table;

#define HOT_TABLE(type) ARRAY(type)

#define COLD_TABLE(type)      \
    union {                   \
        raw_table raw;        \
        type *writable;       \
        struct {              \
            const type *data; \
            uint32_t count;   \
        };                    \
    }

bool cn_table_reserve(raw_table *table, size_t record_size, uint64_t capacity);
void cn_table_free(raw_table *table, size_t record_size);

/// Changes the count, within the capacity. Added records are zero.
void cn_table_resize(raw_table *table, size_t record_size, uint32_t count);

/// Makes `target`, which has the room, equal to `source`. Returns the bytes that had to be copied.
size_t cn_table_copy(raw_table *target, const raw_table *source, size_t record_size);

static inline uint32_t table_stamp(raw_table *table, uint32_t index) {
    ASSERT(index < table->records.count);
    table->stamps.data[index / CHUNK_RECORDS] = table->epoch;
    return index;
}

/// A pointer for writing to one record, valid until the next snapshot, restore or reservation.
#define table_edit(table, index) (&(table).writable[table_stamp(&(table).raw, index)])
#define table_reserve(table, total) cn_table_reserve(&(table).raw, sizeof *(table).data, total)
#define table_resize(table, total) cn_table_resize(&(table).raw, sizeof *(table).data, total)

// A pool is a cold table whose indices are stable. Its records start with a `uint32_t link`, which is LINK_IN_USE in a
// live one and threads the free list through the others. Freeing leaves the rest of a record as it was.

#define LINK_IN_USE NONE

uint32_t cn_pool_take(raw_table *pool, size_t record_size);
void cn_pool_give(raw_table *pool, size_t record_size, uint32_t index);

#define pool_live_count(pool) ((pool).raw.live_count)
#define pool_is_live(pool, index) ((index) < (pool).count && (pool).data[index].link == LINK_IN_USE)
#define pool_reserve_more(pool, extra) table_reserve(pool, (uint64_t)pool_live_count(pool) + (extra))
/// The index of a record, for which room has been reserved.
#define pool_take(pool) cn_pool_take(&(pool).raw, sizeof *(pool).data)
#define pool_give(pool, index) cn_pool_give(&(pool).raw, sizeof *(pool).data, index)
