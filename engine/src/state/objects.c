#include "state/objects.h"

#define KIND(name, pool, type) \
    { name, offsetof(world, state.pool), sizeof(type), offsetof(type, generation) }

const object_kind cn_object_kinds[TARGET_KIND_END] = {
    [TARGET_WORLD] = {.name = "world"},
    [TARGET_BODY] = KIND("body", bodies, body),
    [TARGET_SHAPE] = KIND("shape", shapes, shape),
    [TARGET_JOINT] = KIND("joint", joints, joint),
    [TARGET_CHARACTER] = KIND("character", characters, character),
    [TARGET_VEHICLE] = KIND("vehicle", vehicles, vehicle),
    [TARGET_SOFT_BODY] = KIND("soft body", soft_bodies, soft_body),
};

enum { GENERATION, SERIAL };

/// A record as words, of which the first is its link.
static uint32_t *record_of(const world *w, target_kind kind, uint32_t index) {
    return (uint32_t *)((char *)pool_of_kind(w, kind)->records.data +
                        (size_t)index * cn_object_kinds[kind].record_size);
}

static uint32_t *identity_of(const world *w, target_kind kind, uint32_t index) {
    return record_of(w, kind, index) + cn_object_kinds[kind].generation / sizeof(uint32_t);
}

bool cn_is_live_index(const world *w, target_kind kind, uint32_t index) {
    return index < pool_of_kind(w, kind)->records.count && *record_of(w, kind, index) == LINK_IN_USE;
}

bool cn_has_object(const world *w, target_kind kind, object_id id) {
    if (!w || !cn_is_live_index(w, kind, id.index)) {
        return false;
    }
    const uint32_t *identity = identity_of(w, kind, id.index);
    return identity[GENERATION] == id.generation && identity[SERIAL] == id.serial;
}

cairn_key cn_object_key(const world *w, target_kind kind, uint32_t index) {
    return (cairn_key)identity_of(w, kind, index)[GENERATION] * CAIRN_MAX_OBJECTS + index;
}

uint32_t cn_find_object(const world *w, target_kind kind, cairn_key key) {
    uint32_t index = (uint32_t)(key % CAIRN_MAX_OBJECTS);
    return cn_is_live_index(w, kind, index) && cn_object_key(w, kind, index) == key ? index : NONE;
}

void cn_write_handle(const world *w, target_kind kind, uint32_t index, void *id) {
    object_id handle = {0};
    if (index != NONE) {
        const uint32_t *identity = identity_of(w, kind, index);
        handle = (object_id){index, identity[GENERATION], w->id, identity[SERIAL]};
    }
    memcpy(id, &handle, sizeof handle);
}

uint32_t cn_take_object(world *w, target_kind kind) {
    size_t record_size = cn_object_kinds[kind].record_size;
    uint32_t index = cn_pool_take(pool_of_kind(w, kind), record_size);
    uint32_t *identity = identity_of(w, kind, index);
    uint32_t generation = next_generation(identity[GENERATION]);
    memset(record_of(w, kind, index) + 1, 0, record_size - sizeof(uint32_t));
    identity[GENERATION] = generation;
    identity[SERIAL] = next_serial(w);
    return index;
}

void cn_set_generation(world *w, target_kind kind, uint32_t index, uint32_t generation) {
    identity_of(w, kind, table_stamp(pool_of_kind(w, kind), index))[GENERATION] = generation;
}
