#include "persist/format.h"

#include "geometry/asset.h"
#include "state/registry.h"
#include "world/report.h"

command_result cn_command_result(const world *w, const command *c, run_digest *digest) {
    if (c->number != WORLD_STEP) {
        return (command_result){.value = c->created != NONE ? cn_object_key(w, c->created_kind, c->created) : 0};
    }
    digest->running = digest->at_last_step = hash_word(digest->running, w->event_digest);
    return (command_result){cn_world_hash(w), w->event_digest, w->state.core.step_count};
}

cairn_key cn_target_key(const world *w, const command *c) {
    return TARGET_OF(c->number) == TARGET_WORLD ? 0 : cn_object_key(w, TARGET_OF(c->number), c->target);
}

uint32_t cn_find_target(const world *w, command_number number, cairn_key key) {
    return TARGET_OF(number) == TARGET_WORLD ? 0 : cn_find_object(w, TARGET_OF(number), key);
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
