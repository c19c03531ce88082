#include "persist/format.h"

#include "geometry/asset.h"
#include "world/report.h"

uint64_t cn_command_result(const world *w, const command *c, run_digest *digest) {
    switch (c->number) {
    case WORLD_STEP:
        digest->running = digest->at_last_step = hash_word(digest->running, w->event_digest);
        return hash_word(cn_world_hash(w), w->event_digest);
    case WORLD_CREATE_BODY:
        return cairn_body_key(body_handle(w, c->created));
    case BODY_CREATE_SHAPE:
        return cairn_shape_key(shape_handle(w, c->created));
    default:
        return creates_joint(c->number) ? cairn_joint_key(joint_handle(w, c->created)) : 0;
    }
}

uint64_t cn_query_result(const world *w, const query *q, const query_answer *answer, run_digest *digest) {
    uint64_t hash = cn_hash_answer(w, q, answer);
    digest->running = hash_word(digest->running, hash);
    return hash;
}

void cn_free_asset_list(asset_list *assets) {
    for (uint32_t i = 0; i < assets->count; i++) {
        cn_release_asset(assets->data[i]);
    }
    array_free(*assets);
}
