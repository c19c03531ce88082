// Handles and keys.
//
// A handle names an object within this process, and is refused once the object is destroyed or a restore discards it.
// All zeros is the null handle. A key names an object among those of its kind in its world, and is the same on every
// machine that runs the same simulation, so it is what a network or a file should carry.
#ifndef CAIRN_IDS_H
#define CAIRN_IDS_H

#include "base.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_world_id {
    uint32_t value; ///< 0 for the null handle
} cairn_world_id;

typedef struct cairn_body_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_body_id;

typedef struct cairn_shape_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_shape_id;

typedef struct cairn_joint_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_joint_id;

typedef struct cairn_soft_body_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_soft_body_id;

/// Generation times CAIRN_MAX_OBJECTS, plus index. Below 2^53, and 0 only for the null handle.
typedef uint64_t cairn_key;

/// What names it on every machine.
static inline cairn_key cairn_body_key(cairn_body_id body) {
    return (cairn_key)body.generation * CAIRN_MAX_OBJECTS + body.index;
}

/// What names it on every machine.
static inline cairn_key cairn_shape_key(cairn_shape_id shape) {
    return (cairn_key)shape.generation * CAIRN_MAX_OBJECTS + shape.index;
}

/// What names it on every machine.
static inline cairn_key cairn_joint_key(cairn_joint_id joint) {
    return (cairn_key)joint.generation * CAIRN_MAX_OBJECTS + joint.index;
}

/// Whether two handles name the same body.
static inline bool cairn_body_id_equals(cairn_body_id a, cairn_body_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

/// Whether two handles name the same shape.
static inline bool cairn_shape_id_equals(cairn_shape_id a, cairn_shape_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

/// Whether two handles name the same joint.
static inline bool cairn_joint_id_equals(cairn_joint_id a, cairn_joint_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

// Whether a handle names a live object. These leave no error behind.
CAIRN_API bool cairn_world_is_valid(cairn_world_id world);
CAIRN_API bool cairn_body_is_valid(cairn_body_id body);
CAIRN_API bool cairn_shape_is_valid(cairn_shape_id shape);
CAIRN_API bool cairn_joint_is_valid(cairn_joint_id joint);

// The handle of the live object with this key. Where there is none they give the null handle and leave no error.
CAIRN_API cairn_body_id cairn_world_get_body(cairn_world_id world, cairn_key key);
CAIRN_API cairn_shape_id cairn_world_get_shape(cairn_world_id world, cairn_key key);
CAIRN_API cairn_joint_id cairn_world_get_joint(cairn_world_id world, cairn_key key);

CAIRN_END_DECLS

#endif
