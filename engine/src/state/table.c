#include "state/table.h"

bool cn_table_reserve(raw_table *table, size_t record_size, uint64_t capacity) {
    if (!raw_array_reserve(&table->records, record_size, capacity)) {
        return false;
    }
    uint32_t chunk_count = group_count(table->records.capacity, CHUNK_RECORDS);
    if (!array_reserve(table->stamps, chunk_count)) {
        return false;
    }
    while (table->stamps.count < chunk_count) {
        array_push(table->stamps, 0);
    }
    return true;
}

void cn_table_free(raw_table *table, size_t record_size) {
    cn_array_free(&table->records, record_size);
    array_free(table->stamps);
}

void cn_table_resize(raw_table *table, size_t record_size, uint32_t count) {
    ASSERT(count <= table->records.capacity);
    uint32_t old_count = table->records.count;
    if (count > old_count) {
        memset((char *)table->records.data + old_count * record_size, 0, (count - old_count) * record_size);
    }
    table->records.count = count;

    // A chunk that changes length counts as written, so that equal stamps also mean equal lengths.
    uint32_t end = group_count(max_u32(count, old_count), CHUNK_RECORDS);
    for (uint32_t chunk = min_u32(count, old_count) / CHUNK_RECORDS; chunk < end; chunk++) {
        table->stamps.data[chunk] = table->epoch;
    }
}

size_t cn_table_copy(raw_table *target, const raw_table *source, size_t record_size) {
    uint32_t count = source->records.count;
    ASSERT(count <= target->records.capacity);
    uint32_t chunk_count = group_count(count, CHUNK_RECORDS);
    uint32_t comparable_count = group_count(target->records.count, CHUNK_RECORDS);

    size_t copied = 0;
    for (uint32_t chunk = 0; chunk < chunk_count; chunk++) {
        if (chunk < comparable_count && target->stamps.data[chunk] == source->stamps.data[chunk]) {
            continue;
        }
        uint32_t first = chunk * CHUNK_RECORDS;
        size_t offset = first * record_size;
        size_t size = min_u32(CHUNK_RECORDS, count - first) * record_size;
        memcpy((char *)target->records.data + offset, (const char *)source->records.data + offset, size);
        target->stamps.data[chunk] = source->stamps.data[chunk];
        copied += size;
    }
    target->records.count = count;
    target->free_list = source->free_list;
    target->live_count = source->live_count;
    return copied;
}

static uint32_t *edit_link(raw_table *pool, size_t record_size, uint32_t index) {
    return (uint32_t *)((char *)pool->records.data + table_stamp(pool, index) * record_size);
}

uint32_t cn_pool_take(raw_table *pool, size_t record_size) {
    if (pool->free_list == 0) {
        cn_table_resize(pool, record_size, pool->records.count + 1);
        pool->free_list = pool->records.count;
    }
    uint32_t index = pool->free_list - 1;
    uint32_t *link = edit_link(pool, record_size, index);
    pool->free_list = *link;
    *link = LINK_IN_USE;
    pool->live_count++;
    return index;
}

void cn_pool_give(raw_table *pool, size_t record_size, uint32_t index) {
    uint32_t *link = edit_link(pool, record_size, index);
    ASSERT(*link == LINK_IN_USE);
    *link = pool->free_list;
    pool->free_list = index + 1;
    pool->live_count--;
}
