// What every kind of object has in common: a pool in the world's state, and a generation and a serial in its record.
// Handles, keys, commands and saves reach all kinds through these functions.
#pragma once

#include "state/world.h"

/// Recordings store these, as the high byte of a command's number.
typedef enum target_kind {
    TARGET_WORLD = 1,
    TARGET_BODY,
    TARGET_SHAPE,
    TARGET_JOINT,
    TARGET_CHARACTER,
    TARGET_VEHICLE,
    TARGET_SOFT_BODY,
    TARGET_KIND_END
} target_kind;

typedef struct object_kind {
    const char *name; ///< in messages; null for a number that is no kind
    uint16_t pool;    ///< its offset in the world
    uint16_t record_size;
    uint16_t generation; ///< its offset in a record, where the serial follows it
} object_kind;

extern const object_kind cn_object_kinds[TARGET_KIND_END];

/// Every kind of handle is laid out as a body's is.
typedef cairn_body_id object_id;

#define ANY_ID(id) ((object_id){(id).index, (id).generation, (id).world, (id).serial})

static inline raw_table *pool_of_kind(const world *w, target_kind kind) {
    return (raw_table *)((const char *)w + cn_object_kinds[kind].pool);
}

bool cn_is_live_index(const world *w, target_kind kind, uint32_t index);

/// Whether a handle names a live object. `w` may be null.
bool cn_has_object(const world *w, target_kind kind, object_id id);

/// The key of an index of the pool, or its last if it is free.
cairn_key cn_object_key(const world *w, target_kind kind, uint32_t index);

/// The index of the live object with this key, or NONE. No object has the key 0.
uint32_t cn_find_object(const world *w, target_kind kind, cairn_key key);

/// Writes a handle of any kind: the null one for an index of NONE, and then `w` may be null.
void cn_write_handle(const world *w, target_kind kind, uint32_t index, void *id);

/// Takes a record, for which room has been reserved. It is zero but for its link, its next generation and a new serial.
uint32_t cn_take_object(world *w, target_kind kind);

/// For a load, which gives each index the generation that it had.
void cn_set_generation(world *w, target_kind kind, uint32_t index, uint32_t generation);

static inline uint32_t cn_find_body(const world *w, cairn_key key) {
    return cn_find_object(w, TARGET_BODY, key);
}

static inline uint32_t cn_find_shape(const world *w, cairn_key key) {
    return cn_find_object(w, TARGET_SHAPE, key);
}

static inline uint32_t cn_find_joint(const world *w, cairn_key key) {
    return cn_find_object(w, TARGET_JOINT, key);
}
