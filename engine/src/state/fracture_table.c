#include "state/fracture_table.h"

#include "geometry/double_vector.h"

static uint64_t entry_for(uint32_t body_index, uint32_t index) {
    return (uint64_t)(body_index + 1) << INDEX_BITS | index;
}

static uint32_t index_for(const world *w, uint32_t body_index) {
    uint64_t entry = key_set_find(&w->state.fracture_index, INDEX_BITS, entry_for(body_index, 0));
    return entry != 0 ? (uint32_t)(entry % CAIRN_MAX_OBJECTS) : NONE;
}

const fracture_record *cn_find_fracture(const world *w, uint32_t body_index) {
    uint32_t index = index_for(w, body_index);
    return index != NONE ? &w->state.fractures.data[index] : NULL;
}

bool cn_reserve_fractures(world *w, uint32_t extra) {
    return pool_reserve_more(w->state.fractures, extra) &&
           cn_key_set_reserve_more(&w->state.fracture_index, INDEX_BITS, extra);
}

static fracture_record *edit_record(world *w, uint32_t index) {
    return table_edit(w->state.fractures, index);
}

static uint32_t open_record(world *w, uint32_t body_index) {
    uint32_t index = index_for(w, body_index);
    if (index == NONE) {
        index = pool_take(w->state.fractures);
        *edit_record(w, index) = (fracture_record){.link = LINK_IN_USE, .body = body_index, .expiry = NOT_DEBRIS};
        cn_key_set_add(&w->state.fracture_index, INDEX_BITS, entry_for(body_index, index));
    }
    return index;
}

static void close_if_idle(world *w, uint32_t index) {
    const fracture_record *record = &w->state.fractures.data[index];
    if (!is_breakable(record) && !is_debris(record)) {
        cn_key_set_remove(&w->state.fracture_index, INDEX_BITS, entry_for(record->body, index));
        pool_give(w->state.fractures, index);
    }
}

void cn_set_break_rule(world *w, uint32_t body_index, const break_rule *rule) {
    uint32_t index = rule ? open_record(w, body_index) : index_for(w, body_index);
    if (index == NONE) {
        return;
    }
    fracture_core *core = &w->state.core.fracture;
    fracture_record *record = edit_record(w, index);
    core->breakable_count += (uint32_t)(rule != NULL) - (uint32_t)is_breakable(record);
    core->struck_count -= record->blow > 0.0f;
    record->rule = rule ? *rule : (break_rule){0};
    record->blow = 0.0f;
    record->blow_point = VEC3_ZERO;
    close_if_idle(w, index);
}

void cn_strike(world *w, uint32_t body_index, float impulse, vec3 local_point) {
    fracture_record *record = edit_record(w, index_for(w, body_index));
    record->blow = impulse;
    record->blow_point = local_point;
    w->state.core.fracture.struck_count++;
}

void cn_add_debris(world *w, uint32_t body_index, double expiry) {
    fracture_core *core = &w->state.core.fracture;
    uint32_t index = open_record(w, body_index);
    fracture_record *record = edit_record(w, index);
    record->expiry = expiry;
    record->older = core->newest;
    record->newer = NONE;
    *(core->newest != NONE ? &edit_record(w, core->newest)->newer : &core->oldest) = index;
    core->newest = index;
    core->next_expiry = min_d(core->next_expiry, expiry);
    core->debris_count++;
}

void cn_keep_debris(world *w, uint32_t body_index) {
    if (!is_debris(cn_find_fracture(w, body_index))) {
        return;
    }
    fracture_core *core = &w->state.core.fracture;
    uint32_t index = index_for(w, body_index);
    fracture_record *record = edit_record(w, index);
    *(record->older != NONE ? &edit_record(w, record->older)->newer : &core->oldest) = record->newer;
    *(record->newer != NONE ? &edit_record(w, record->newer)->older : &core->newest) = record->older;
    record->expiry = NOT_DEBRIS;
    if (--core->debris_count == 0) {
        core->clock = 0.0;
    }
    close_if_idle(w, index);
}

void cn_forget_fracture(world *w, uint32_t body_index) {
    cn_keep_debris(w, body_index);
    cn_set_break_rule(w, body_index, NULL);
}

uint64_t cn_hash_fractures(const world *w, uint64_t hash) {
    const fracture_core *core = &w->state.core.fracture;
    for (uint32_t body_index = 0; body_index < w->state.bodies.count && core->breakable_count > 0; body_index++) {
        const fracture_record *record = cn_find_fracture(w, body_index);
        if (is_breakable(record)) {
            hash = hash_bytes(hash, &record->body, offsetof(fracture_record, expiry) - offsetof(fracture_record, body));
        }
    }
    FOR_EACH_DEBRIS (index, w) {
        const fracture_record *record = &w->state.fractures.data[index];
        double time_left = record->expiry - core->clock;
        hash = hash_bytes(hash_word(hash, record->body), &time_left, sizeof time_left);
    }
    return hash;
}

void cn_validate_fractures(const world *w) {
    const fracture_core *core = &w->state.core.fracture;
    fracture_core counted = NO_FRACTURES;
    for (uint32_t index = 0; index < w->state.fractures.count; index++) {
        const fracture_record *record = &w->state.fractures.data[index];
        if (pool_is_live(w->state.fractures, index)) {
            REQUIRE(pool_is_live(w->state.bodies, record->body) && index_for(w, record->body) == index);
            REQUIRE(is_breakable(record) || (is_debris(record) && record->blow == 0.0f));
            counted.breakable_count += is_breakable(record);
            counted.struck_count += record->blow > 0.0f;
            counted.debris_count += is_debris(record);
        }
    }
    REQUIRE(counted.breakable_count == core->breakable_count && counted.struck_count == core->struck_count);
    REQUIRE(counted.debris_count == core->debris_count);
    FOR_EACH_DEBRIS (index, w) {
        const fracture_record *record = &w->state.fractures.data[index];
        REQUIRE(record->older == counted.newest && record->expiry >= core->next_expiry);
        counted.newest = index;
        counted.debris_count--;
    }
    REQUIRE(counted.newest == core->newest && counted.debris_count == 0);
}
