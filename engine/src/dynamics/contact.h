// The life of a contact, and its moves between the homes of contact_records.h.
#pragma once

#include "state/world.h"

#include <cairn/body.h>

/// The budget of a pair that must be collided in the next step.
#define EXPIRED_BUDGET (-1.0f)

/// Orders pairs, and names them in the set of those that have contacts.
static inline uint64_t pair_key(uint32_t shape_a, uint32_t shape_b) {
    return (uint64_t)min_u32(shape_a, shape_b) << INDEX_BITS | max_u32(shape_a, shape_b);
}

// These make room for more contacts, and for more of them to touch, in any home. False when there is no memory.
bool cn_reserve_contacts(world *w, uint32_t extra);
bool cn_reserve_touches(world *w, uint32_t extra);

/// A new contact is watched, even between sleeping bodies, until it has been collided once.
void cn_create_contact(world *w, uint32_t shape_a, uint32_t shape_b);

/// If it was touching, this wakes its bodies and ends the touch.
void cn_destroy_contact(world *w, uint32_t index);

/// Links the islands of a watched pair, waking one if the other is awake, and reports the touch.
void cn_begin_touch(world *w, manifold_record *record);

/// Goes back to watching an awake contact.
void cn_end_touch(world *w, const pair_watch *pair);

/// Stores an awake contact's new manifold, with its materials mixed again.
void cn_remix_contact(world *w, manifold_record *record);

/// Moves a contact to the home that suits its bodies' being awake or not, and updates its copy of their slots.
void cn_rehome_contact(world *w, uint32_t index);

/// Moves a manifold from the solver to the resting pool, once its bodies have given up their slots.
void cn_rest_contact(world *w, uint32_t index);

/// Has each of a body's contacts collided again before it is next solved.
void cn_expire_contacts(world *w, uint32_t body_index);

/// The manifold of a touching contact.
manifold_record cn_read_manifold(const world *w, const contact *c);

cairn_contact_data cn_contact_data(const world *w, const contact *c);

/// The offset of one of a manifold's points from its centre.
vec3 cn_point_offset(const manifold_record *record, uint32_t point);

static inline vec3 vec3_from(const float values[3]) {
    return (vec3){values[0], values[1], values[2]};
}
