#include "persist/format.h"

#include "geometry/asset.h"
#include "state/registry.h"
#include "world/report.h"

static cairn_key created_key(const world *w, const command *c) {
    switch (c->number) {
    case WORLD_CREATE_BODY:
        return cairn_body_key(body_handle(w, c->created));
    case BODY_CREATE_SHAPE:
        return cairn_shape_key(shape_handle(w, c->created));
    default:
        return creates_joint(c->number) ? cairn_joint_key(joint_handle(w, c->created)) : 0;
    }
}

command_result cn_command_result(const world *w, const command *c, run_digest *digest) {
    if (c->number != WORLD_STEP) {
        return (command_result){.value = created_key(w, c)};
    }
    digest->running = digest->at_last_step = hash_word(digest->running, w->event_digest);
    return (command_result){cn_world_hash(w), w->event_digest, w->state.core.step_count};
}

cairn_key cn_target_key(const world *w, const command *c) {
    switch (TARGET_OF(c->number)) {
    case TARGET_BODY:
        return cairn_body_key(body_handle(w, c->target));
    case TARGET_SHAPE:
        return cairn_shape_key(shape_handle(w, c->target));
    case TARGET_JOINT:
        return cairn_joint_key(joint_handle(w, c->target));
    default:
        return 0;
    }
}

uint32_t cn_find_target(const world *w, command_number number, cairn_key key) {
    switch (TARGET_OF(number)) {
    case TARGET_BODY:
        return cn_find_body(w, key);
    case TARGET_SHAPE:
        return cn_find_shape(w, key);
    case TARGET_JOINT:
        return cn_find_joint(w, key);
    default:
        return 0;
    }
}

static uint64_t hash_all_hits(const world *w, query q) {
    query_answer list = {.layout = &cn_hit_list};
    q.form = FORM_LIST;
    cn_run_query(w, &q, &list);
    return cn_hash_answer(w, &q, &list);
}

uint64_t cn_query_result(const world *w, const query *q, const query_answer *answer, run_digest *digest) {
    uint64_t hash = q->form == FORM_VISIT ? hash_all_hits(w, *q) : cn_hash_answer(w, q, answer);
    digest->running = hash_word(digest->running, hash);
    return hash;
}

void cn_free_asset_list(asset_list *assets) {
    for (uint32_t i = 0; i < assets->count; i++) {
        cn_release_asset(assets->data[i]);
    }
    array_free(*assets);
}
