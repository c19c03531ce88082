#include "dynamics/sleep.h"

#include "dynamics/awake.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"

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
        cn_rehome_constraints(w, index);
    }
}

void cn_rouse_body(world *w, uint32_t body_index) {
    cn_wake_body(w, body_index);
    uint32_t slot = body_at(w, body_index)->slot;
    block_of_slot(w, slot)->rest_time[slot % BLOCK_LANES] = 0.0f;
}

static bool is_unpaired_sleeper(const world *w, uint32_t shape_index, uint32_t other) {
    return w->state.proxies.data[other].move_index != NONE && !is_awake(body_at(w, shape_at(w, other)->body)) &&
           cn_may_collide(w, shape_at(w, shape_index), shape_at(w, other));
}

typedef struct neighbor_search {
    const world *w;
    uint32_t shape_index;
    bool has_found;
} neighbor_search;

static bool consider_neighbor(void *context, uint32_t other) {
    neighbor_search *search = context;
    search->has_found = is_unpaired_sleeper(search->w, search->shape_index, other);
    return !search->has_found;
}

void cn_wake_unpaired_neighbors(world *w, uint32_t shape_index) {
    const world_state *state = &w->state;
    bounds fat = state->proxies.data[shape_index].fat;
    neighbor_search search = {w, shape_index, false};
    if (state->moved_shapes.count > 0 && state->core.slot_count <= state->core.movable_count) {
        tree_query(state, TREE_MOVING, fat, consider_neighbor, &search);
    }
    // The tree says quickly whether there are any, but the order of waking must not follow its shape.
    for (uint32_t i = 0; i < state->moved_shapes.count && search.has_found; i++) {
        uint32_t other = state->moved_shapes.data[i].shape;
        if (bounds_overlap(fat, state->proxies.data[other].fat) && is_unpaired_sleeper(w, shape_index, other)) {
            cn_wake_body(w, shape_at(w, other)->body);
        }
    }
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
    uint32_t piece = cn_peel_island(w, body_index);
    FOR_EACH_ISLAND_BODY (index, w, piece) {
        const twist *velocity = body_velocity(w, body_at(w, index));
        bool is_moving = !vec3_is_zero(velocity->linear) || !vec3_is_zero(velocity->angular);
        if (index != body_index && body_at(w, index)->type == CAIRN_BODY_KINEMATIC && is_moving) {
            return;
        }
    }
    put_to_sleep(w, piece);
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
    return body_in_slot(w, slot)->island;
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
