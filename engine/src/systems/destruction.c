#include "systems/destruction.h"

#include "base/error.h"
#include "base/sort.h"
#include "dynamics/body.h"
#include "dynamics/island.h"
#include "dynamics/touch.h"
#include "systems/fracture.h"
#include "systems/shatter.h"

static cairn_status break_struck_body(world *w, uint32_t body_index) {
    fracture_record record = *cn_find_fracture(w, body_index);
    cairn_key key = cairn_body_key(body_handle(w, body_index));
    record.rule.seed = (uint32_t)hash_word(record.rule.seed, key);
    cairn_position point = transform_apply(body_transform(w, body_at(w, body_index)), record.blow_point);
    fracture_fault fault = cn_fracture(w, body_index, &record.rule, point, record.blow);
    if (fault.code == CAIRN_ERROR_OUT_OF_MEMORY) {
        return cn_refuse_out_of_memory();
    }
    if (fault.code != CAIRN_OK) {
        cn_log("cairn_world_step: body %.0f is no longer breakable: %s", (double)key, fault.reason);
        cn_set_break_rule(w, body_index, NULL);
    }
    w->event_digest = hash_word(w->event_digest, key);
    return CAIRN_OK;
}

static cairn_status break_struck_bodies(world *w) {
    if (!reserve_sort_keys(w, w->state.core.fracture.struck_count)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t count = 0;
    for (uint32_t index = 0; index < w->state.fractures.count; index++) {
        if (pool_is_live(w->state.fractures, index) && w->state.fractures.data[index].blow > 0.0f) {
            w->scratch.keys.data[count++] = w->state.fractures.data[index].body;
        }
    }
    cn_sort_keys(w->scratch.keys.data, w->scratch.spare_keys.data, count);
    cairn_status status = CAIRN_OK;
    for (uint32_t i = 0; i < count && status == CAIRN_OK; i++) {
        status = break_struck_body(w, (uint32_t)w->scratch.keys.data[i]);
    }
    return status;
}

static void remove_debris(world *w, uint32_t body_index, bool has_expired) {
    cairn_body_id id = body_handle(w, body_index);
    array_push(w->debris_events, (cairn_debris_event){id, body_at(w, body_index)->user_data, has_expired});
    w->event_digest = hash_word(w->event_digest, ~cairn_body_key(id));
    cn_destroy_body(w, body_index);
}

static void remove_expired_debris(world *w) {
    fracture_core *core = &w->state.core.fracture;
    core->next_expiry = (double)INFINITY;
    for (uint32_t index = core->oldest; index != NONE;) {
        fracture_record record = w->state.fractures.data[index];
        if (record.expiry <= core->clock) {
            remove_debris(w, record.body, true);
        } else if (record.expiry < core->next_expiry) {
            core->next_expiry = record.expiry;
        }
        index = record.newer;
    }
}

cairn_status cn_break_and_clear(world *w) {
    const fracture_core *core = &w->state.core.fracture;
    cairn_status status = core->struck_count > 0 ? break_struck_bodies(w) : CAIRN_OK;
    if (status != CAIRN_OK || !array_reserve(w->debris_events, core->debris_count)) {
        return status != CAIRN_OK ? status : cn_refuse_out_of_memory();
    }
    if (core->next_expiry <= core->clock) {
        remove_expired_debris(w);
    }
    while (core->debris_count > (uint32_t)core->debris_limit) {
        remove_debris(w, w->state.fractures.data[core->oldest].body, false);
    }
    return CAIRN_OK;
}

bool cn_reserve_blows(world *w) {
    // Both sides of a manifold may be breakable.
    uint64_t lane_count = (uint64_t)w->state.manifold_blocks.capacity * BLOCK_LANES;
    return w->state.core.fracture.breakable_count == 0 || reserve_sort_keys(w, 2 * lane_count);
}

/// Lists the hits on breakable bodies in `keys`, as the body and then the contact. Returns how many there are.
static uint32_t list_hits(world *w) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < w->state.manifold_blocks.count; index++) {
        const contact_work *work = &w->scratch.contact_works.data[index];
        for (uint32_t lanes = work->hit_lanes; lanes != 0; lanes &= lanes - 1) {
            uint32_t contact_index = w->state.manifold_blocks.data[work->block].contact[lowest_bit(lanes)];
            for (int side = 0; side < 2; side++) {
                uint32_t body_index = contact_at(w, contact_index)->bodies[side];
                if (is_breakable(cn_find_fracture(w, body_index))) {
                    w->scratch.keys.data[count++] = (uint64_t)body_index << 32 | contact_index;
                }
            }
        }
    }
    cn_sort_keys(w->scratch.keys.data, w->scratch.spare_keys.data, count);
    return count;
}

/// Adds up the hits on one body, and marks it if they are too much. Returns the share of them that it did not bear.
static float weigh_hits(world *w, uint32_t body_index, const uint64_t *hits, uint32_t count) {
    cairn_contact_event hardest = {0};
    float impulse = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        cairn_contact_event hit = cn_describe_manifold(w, contact_at(w, (uint32_t)hits[i]));
        impulse += hit.normal_impulse;
        hardest = hit.normal_impulse > hardest.normal_impulse ? hit : hardest;
    }
    float threshold = cn_find_fracture(w, body_index)->rule.threshold;
    if (!(impulse > threshold && impulse <= FLT_MAX)) {
        return 0.0f;
    }
    cn_strike(w, body_index, impulse, transform_unapply(body_transform(w, body_at(w, body_index)), hardest.point));
    return 1.0f - threshold / impulse;
}

/// Takes an island a share of the way back to the velocities that it began the step with. A blow spreads through all
/// that touches or is joined, so only undoing it in all of them keeps momentum.
static void give_back(world *w, uint32_t island_index, float share) {
    FOR_EACH_ISLAND_BODY (index, w, island_index) {
        const body *b = body_at(w, index);
        twist start = w->scratch.start_velocities.data[b->slot];
        twist now = *body_velocity(w, b);
        if (b->type == CAIRN_BODY_DYNAMIC) {
            cn_store_velocity(w, index, vec3_lerp(now.linear, start.linear, share),
                              vec3_lerp(now.angular, start.angular, share));
        }
    }
}

void cn_find_blows(world *w) {
    if (w->state.core.fracture.breakable_count == 0) {
        return;
    }
    uint32_t hit_count = list_hits(w);
    uint64_t *hits = w->scratch.keys.data;
    uint64_t *refunds = w->scratch.spare_keys.data; // an island, and then the bits of its share
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < hit_count; first = end) {
        while (end < hit_count && hits[end] >> 32 == hits[first] >> 32) {
            end++;
        }
        float share = weigh_hits(w, (uint32_t)(hits[first] >> 32), hits + first, end - first);
        for (uint32_t i = first; i < end && share > 0.0f; i++) {
            uint64_t island_index = body_at(w, contact_at(w, (uint32_t)hits[i])->bodies[1])->island; // B is dynamic
            refunds[count++] = island_index << 32 | ranked(share, 0) >> 32;
        }
    }

    // An island that had a part in several blows gets the greatest of its shares, once.
    cn_sort_keys(refunds, hits, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 == count || refunds[i + 1] >> 32 != refunds[i] >> 32) {
            uint32_t bits = (uint32_t)refunds[i];
            float share;
            memcpy(&share, &bits, sizeof share);
            give_back(w, (uint32_t)(refunds[i] >> 32), share);
        }
    }
}
