// Which bodies and joints make up a figure.
//
// The world itself remembers that, so rollback, saves and recordings need know nothing of figures. A figure's root is
// a disabled body called ROOT_NAME, whose user data is the bone count. A filter joint, idle as the root is disabled,
// links it to the body of each part. The link's user data holds the part's role and the key of the part's own joint.
// For a bone, the link's frame A holds its offset from its parent and its joint's axes, which outlast that joint.
//
// A user or a forged save can change any of this, so reading a roster trusts none of it.
#pragma once

#include "state/world.h"

#include <cairn/human.h>

#define ROOT_NAME "cairn ragdoll"

/// Saves hold these numbers.
enum part_role {
    BONE_PARTS = 0, // by bone, as are the anchors
    ANCHOR_PARTS = 32,
    UPRIGHT_PART = 64,
    PART_ROLE_COUNT,
};

/// Indices, each of which is NONE where the thing is missing.
typedef struct figure_part {
    uint32_t body;
    uint32_t joint; ///< whose B is the bone
    uint32_t link;
} figure_part;

typedef struct roster {
    uint32_t root;
    int bone_count;
    figure_part parts[PART_ROLE_COUNT];
} roster;

enum { ROLE_SHIFT = 56 };

/// A link's user data. A part with no joint has a key of 0.
static inline uint64_t link_label(int role, cairn_key joint_key) {
    return (uint64_t)role << ROLE_SHIFT | joint_key;
}

bool cn_is_root(const world *w, uint32_t body_index);

/// The root of the figure that a body belongs to, or NONE.
uint32_t cn_find_root(const world *w, uint32_t body_index);

/// A roster with no parts.
void cn_clear_roster(roster *r);
void cn_read_roster(const world *w, uint32_t root, roster *r);
