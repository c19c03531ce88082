#include "dynamics/sleep.h"

#include "dynamics/awake.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"

/// An island that is partly at rest is searched for separate pieces at most once in this many steps.
enum { SPLIT_INTERVAL = 16 };

enum island_marks { HAS_SLEEPY_BODY = 1 << 0, HAS_RESTLESS_BODY = 1 << 1, IS_LISTED = 1 << 2 };

void cn_wake_body(world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    if (is_awake(b) || b->island == NONE) {
        return;
    }
    FOR_EACH_ISLAND_BODY (index, w, b->island) {
        cn_take_slot(w, index);
    }
    FOR_EACH_ISLAND_BODY (index, w, b->island) {
        cn_rehome_contacts(w, index);
    }
}

void cn_rouse_body(world *w, uint32_t body_index) {
    cn_wake_body(w, body_index);
    uint32_t slot = body_at(w, body_index)->slot;
    block_of_slot(w, slot)->rest_time[slot % BLOCK_LANES] = 0.0f;
}

void cn_wake_all(world *w) {
    for (uint32_t index = 0; index < w->state.islands.count; index++) {
        if (pool_is_live(w->state.islands, index)) {
            cn_wake_body(w, island_at(w, index)->first_body);
        }
    }
}

static void put_to_sleep(world *w, uint32_t island_index) {
    // Releasing a slot rehomes other bodies' contacts, and would take a resting manifold with an awake body for one
    // that must wake. So the slots go first, and the manifolds follow.
    FOR_EACH_ISLAND_BODY (index, w, island_index) {
        w->state.velocities.data[body_at(w, index)->slot] = (twist){0};
        cn_release_slot(w, index);
    }
    FOR_EACH_ISLAND_BODY (index, w, island_index) {
        FOR_EACH_EDGE (edge, w, body_at(w, index)) {
            if (contact_at(w, edge / 2)->home == HOME_SOLVER) {
                cn_rest_contact(w, edge / 2);
            }
        }
    }
}

void cn_force_sleep(world *w, uint32_t body_index) {
    put_to_sleep(w, cn_peel_island(w, body_index));
}

/// Parts an island into its pieces, if it may have several, and puts them to sleep if asked.
static void settle_island(world *w, uint32_t index, bool should_sleep) {
    const island *group = island_at(w, index);
    if (!group->lost_links) {
        if (should_sleep) {
            put_to_sleep(w, index);
        }
        return;
    }
    if (!should_sleep && (uint32_t)w->state.core.step_count - group->born_step < SPLIT_INTERVAL) {
        return;
    }
    while (group->body_count > 0) {
        uint32_t piece = cn_peel_island(w, group->first_body);
        if (should_sleep) {
            put_to_sleep(w, piece);
        }
    }
}

static uint32_t island_of_slot(const world *w, uint32_t slot) {
    return body_at(w, w->state.poses.data[slot].body)->island;
}

void cn_sleep_resting_islands(world *w) {
    uint8_t *marks = w->scratch.island_marks.data;
    uint32_t slot_count = w->state.core.slot_count;
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        marks[island_of_slot(w, slot)] = 0;
    }
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        marks[island_of_slot(w, slot)] |=
            w->scratch.outcomes.data[slot] & OUTCOME_SLEEPY ? HAS_SLEEPY_BODY : HAS_RESTLESS_BODY;
    }

    // Sleeping shuffles the slots, so first list the islands, and mark the events, which are in slot order.
    uint64_t *listed = w->scratch.keys.data;
    uint32_t listed_count = 0;
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        uint32_t index = island_of_slot(w, slot);
        if (!(marks[index] & HAS_RESTLESS_BODY)) {
            w->body_events.data[slot - 1].fell_asleep = true;
            w->event_digest = hash_word(w->event_digest, w->state.poses.data[slot].body);
        }
        if ((marks[index] & (HAS_SLEEPY_BODY | IS_LISTED)) == HAS_SLEEPY_BODY) {
            marks[index] |= IS_LISTED;
            listed[listed_count++] = index;
        }
    }
    for (uint32_t i = 0; i < listed_count; i++) {
        settle_island(w, (uint32_t)listed[i], !(marks[listed[i]] & HAS_RESTLESS_BODY));
    }
}
