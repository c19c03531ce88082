// The life of a contact, and its moves between the homes of contact_records.h.
#pragma once

#include "state/world.h"

/// The budget of a pair that must be collided in the next step.
#define EXPIRED_BUDGET (-1.0f)

/// Orders pairs, and names them in the set of those that have contacts.
static inline uint64_t pair_key(uint32_t shape_a, uint32_t shape_b) {
    return (uint64_t)min_u32(shape_a, shape_b) << INDEX_BITS | max_u32(shape_a, shape_b);
}

/// The contact of the pair that a contact is, or is a piece of.
static inline uint32_t pair_of(const world *w, uint32_t index) {
    return is_piece(contact_at(w, index)) ? contact_at(w, index)->owner : index;
}

// These make room for more contacts, and for more of them to touch, in any home. False when there is no memory.
bool cn_reserve_contacts(world *w, uint32_t extra);
bool cn_reserve_touches(world *w, uint32_t extra);

/// A new contact is watched, even between sleeping bodies, until it has been collided once.
uint32_t cn_create_contact(world *w, uint32_t shape_a, uint32_t shape_b);

/// Destroys a pair's contact, given it or one of its pieces. If it was touching, this wakes its bodies and ends the
/// touch.
void cn_destroy_contact(world *w, uint32_t index);

// The caller gives a new piece its manifold, and keeps the owner's list.
uint32_t cn_create_piece(world *w, uint32_t owner);
void cn_destroy_piece(world *w, uint32_t index);

/// Gives a contact its first manifold, and links its bodies' islands, waking one if the other is awake.
void cn_add_manifold(world *w, manifold_record *record);

/// The same for a manifold from a save: it is not mixed, and wakes nothing. `bucket` is one that suits it, or NONE to
/// have it coloured or rested as usual.
void cn_restore_manifold(world *w, const manifold_record *record, uint32_t bucket);

/// Stores a newer manifold, mixing its materials again if it is flagged for that.
void cn_replace_manifold(world *w, manifold_record *record);

/// Takes a contact's manifold away, and goes back to watching it.
void cn_remove_manifold(world *w, const pair_watch *pair);

/// Stores a watched pair's new budget, and stops watching it if nothing is awake.
void cn_update_watch(world *w, const pair_watch *pair);

// A pair has begun, or stopped, touching.
void cn_report_begin(world *w, uint32_t index);
void cn_report_end(world *w, uint32_t index);

/// Moves a contact to the home that suits its bodies' being awake or not, and updates its copy of their slots.
void cn_rehome_contact(world *w, uint32_t index);

/// Moves a manifold from the solver to the resting pool, once its bodies have given up their slots.
void cn_rest_contact(world *w, uint32_t index);

/// Has a contact's pair, or each of a body's, collided again before it is next solved.
void cn_expire_contact(world *w, uint32_t index);
void cn_expire_contacts(world *w, uint32_t body_index);

/// Flags an awake manifold as a ghost or as vetoed, and takes away its impulses.
void cn_switch_off(world *w, const contact *c, uint32_t flag);
void cn_clear_impulses(manifold_record *record);

/// The manifold of a touching contact.
manifold_record cn_read_manifold(const world *w, const contact *c);
vec3 cn_manifold_normal(const world *w, const contact *c);

static inline vec3 vec3_from(const float values[3]) {
    return (vec3){values[0], values[1], values[2]};
}

static inline void store_vec3(float values[3], vec3 v) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

static inline float least_separation(const manifold_record *record) {
    const float *separations = record->separations;
    return min_f(min_f(separations[0], separations[1]), min_f(separations[2], separations[3]));
}
