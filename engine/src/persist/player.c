#include "persist/player.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "persist/ledger.h"
#include "persist/load.h"
#include "persist/recorder.h"
#include "state/registry.h"

#include <limits.h>

/// Keeps the earliest difference. Keys are how calls find their objects, so they matter in any simulation version.
static void compare(cairn_player *player, cairn_divergence_kind kind, uint64_t recorded, uint64_t replayed) {
    cairn_divergence *first = &player->divergence;
    bool is_comparable = player->index.info.can_compare || kind == CAIRN_DIVERGENCE_KEY;
    bool is_earliest = first->kind == CAIRN_DIVERGENCE_NONE || player->position.cursor < first->offset;
    if (recorded != replayed && is_comparable && is_earliest) {
        *first = (cairn_divergence){kind, player->position.frame + 1, player->position.cursor, recorded, replayed};
    }
}

cairn_status cn_build_recorded_asset(cairn_player *player, record r) {
    if (r.end <= player->assets_end) {
        return CAIRN_OK;
    }
    cairn_status status = cn_read_asset(r, &player->assets);
    if (status == CAIRN_OK) {
        player->assets_end = r.end;
    }
    return status;
}

static cairn_status play_save(cairn_player *player, world *w, record r) {
    read_u64(&r.payload);
    if (r.payload.failed) {
        return cn_refuse_record(r.start, "is not a whole save");
    }
    cairn_load_report report;
    cairn_status status = cn_load_world(w, r.payload.next, r.payload.remaining, &player->assets, true, &report);
    if (status == CAIRN_OK) {
        // A world whose caches were rebuilt goes its own way, whatever the simulation version.
        player->index.info.can_compare &= report.continuation == CAIRN_CONTINUATION_USED;
        cn_record_new_state(w);
    }
    return status;
}

static cairn_status play_query(cairn_player *player, const world *w, record r) {
    field_store store;
    store.assets = &player->assets;
    recorded_query found;
    cairn_status status = cn_read_query(r, &store, &found);
    if (status != CAIRN_OK) {
        return status;
    }
    query *q = &found.question;
    q->body = found.body != 0 ? cn_find_body(w, found.body) : NONE;
    if (found.body != 0 && q->body == NONE) {
        return cn_refuse_record(r.start, "names a body that does not exist");
    }
    status = cn_validate_query(q);
    if (status != CAIRN_OK) {
        return status;
    }
    query_answer answer = {0};
    if (q->form != FORM_VISIT) {
        cn_run_query(w, q, &answer);
    }
    compare(player, CAIRN_DIVERGENCE_QUERY, found.answer_hash,
            cn_query_result(w, q, &answer, &player->position.digest));
    return CAIRN_OK;
}

/// Steps with the recorded answers in place of any callbacks.
static cairn_status run_step(const recorded_answers *answers, world *w, command *c) {
    answer_log *log = &w->answers;
    if (!array_reserve(log->entries, answers->count)) {
        return cn_refuse_out_of_memory();
    }
    if (answers->count > 0) {
        memcpy(log->entries.data, answers->entries, answers->count * sizeof(logged_answer));
    }
    log->entries.count = answers->count;
    log->callbacks = answers->callbacks;
    log->mode = ANSWERS_REPLAYED;
    cairn_status status = cn_run_command(w, c);
    log->mode = w->recording ? ANSWERS_RECORDED : ANSWERS_LIVE;
    return status == CAIRN_OK && w->state.core.sensors_are_stale ? cn_refuse_out_of_memory() : status;
}

static void check_result(cairn_player *player, const world *w, const recorded_command *found) {
    command_result result = cn_command_result(w, &found->call, &player->position.digest);
    if (found->call.number != WORLD_STEP) {
        compare(player, CAIRN_DIVERGENCE_KEY, found->result.value, result.value);
        return;
    }
    compare(player, CAIRN_DIVERGENCE_STATE, found->result.value, result.value);
    compare(player, CAIRN_DIVERGENCE_EVENTS, found->result.events, result.events);
    bool asked_the_same = !w->answers.has_failed && w->answers.cursor == w->answers.entries.count;
    compare(player, CAIRN_DIVERGENCE_CALLBACKS, true, asked_the_same);
}

/// A replay with other results may break other joints, and so give out other keys. A call is then no damage for naming
/// a joint that is gone or is of another kind.
static bool is_on_lost_joint(const cairn_player *player, const world *w, const command *c) {
    bool has_other_results = !player->index.info.can_compare || player->divergence.kind != CAIRN_DIVERGENCE_NONE;
    if (!has_other_results || TARGET_OF(c->number) != TARGET_JOINT) {
        return false;
    }
    return c->target == NONE ||
           (c->number >= JOINT_CONFIGURE && c->number != JOINT_CONFIGURE + joint_at(w, c->target)->type);
}

static cairn_status play_command(cairn_player *player, world *w, record r) {
    field_store store;
    store.assets = &player->assets;
    recorded_command found;
    cairn_status status = cn_read_command(r, &store, &found);
    if (status != CAIRN_OK) {
        return status;
    }
    command *c = &found.call;
    c->target = cn_find_target(w, c->number, found.target);
    if (is_on_lost_joint(player, w, c)) {
        compare(player, CAIRN_DIVERGENCE_KEY, found.target, 0);
        return CAIRN_OK;
    }
    if (c->target == NONE) {
        return cn_refuse_record(r.start, "names an object that does not exist");
    }
    status = cn_validate_command(c);
    if (status != CAIRN_OK) {
        return status;
    }
    status = c->number == WORLD_STEP ? run_step(&player->answers, w, c) : cn_run_command(w, c);
    if (!took_effect(c, status)) {
        return status;
    }
    check_result(player, w, &found);
    return CAIRN_OK;
}

/// For a record that the index has found to name a snapshot.
static const snapshot_span *span_of(const cairn_player *player, record r) {
    return &player->index.snapshots.data[read_u32(&r.payload)];
}

static cairn_status play_record(cairn_player *player, world *w, record r) {
    switch (r.tag) {
    case RECORD_END:
    case RECORD_RELEASE: // the index tells sooner when a snapshot has served its turn
        return CAIRN_OK;
    case RECORD_ASSET:
        return cn_build_recorded_asset(player, r);
    case RECORD_QUERY:
        return play_query(player, w, r);
    case RECORD_ANSWERS:
        return cn_read_answers(r, &player->answers);
    case RECORD_SAVE:
        return play_save(player, w, r);
    case RECORD_SNAPSHOT:
        return cn_keep_snapshot(&player->keyframes, w, span_of(player, r));
    case RECORD_RESTORE:
        return cn_run_restore(w, cn_kept_snapshot(&player->keyframes, span_of(player, r)));
    default:
        return play_command(player, w, r);
    }
}

static void stand_at(cairn_player *player, play_position position) {
    player->position = position;
    player->frame_end = position.cursor;
    player->answers = (recorded_answers){0};
}

static cairn_status play_next(cairn_player *player, world *w) {
    record r = cn_record_at(player->bytes, player->size, player->position.cursor);
    cairn_status status = play_record(player, w, r);
    if (status != CAIRN_OK) {
        // Only what took effect is recorded, so whatever else the engine refuses is damage.
        return status == CAIRN_ERROR_OUT_OF_MEMORY ? status : CAIRN_ERROR_BAD_DATA;
    }
    player->position.cursor = r.end;
    if (r.tag == WORLD_STEP) {
        player->position.frame++;
        stand_at(player, player->position);
        cn_offer_keyframe(&player->keyframes, w, player->position);
    }
    return CAIRN_OK;
}

/// Small enough that two of them add up safely.
static int64_t clamp_size(uint64_t size) {
    return size < INT64_MAX / 4 ? (int64_t)size : INT64_MAX / 4;
}

cairn_status cn_play_until(cairn_player *player, world *w, size_t cursor, int frame) {
    if (player->status != CAIRN_OK) {
        return cn_refuse(player->status, "the player could not go on after frame %d; only a seek starts it again",
                         player->position.frame);
    }
    player->memory.limit = clamp_size(player->memory_limit) + clamp_size(player->keyframes.budget);
    allowance *outer_allowance = cn_apply_allowance(&player->memory);
    float_mode host_mode = cn_enter_float_mode();
    while (player->status == CAIRN_OK && player->position.cursor < cursor && player->position.frame < frame) {
        player->status = play_next(player, w);
    }
    cn_leave_float_mode(host_mode);
    cn_apply_allowance(outer_allowance);
    return player->status;
}

bool cn_play_frame(cairn_player *player, world *w) {
    int frame = player->position.frame + 1;
    if (cn_play_until(player, w, player->index.end, frame) != CAIRN_OK) {
        return false;
    }
    if (player->position.frame < frame && player->index.fault) {
        player->status = cn_refuse_ending(&player->index);
    }
    return player->position.frame == frame;
}

cairn_status cn_rewind_player(cairn_player *player, world *w) {
    player->status = CAIRN_OK;
    stand_at(player, (play_position){FILE_HEADER_SIZE, 0, {HASH_START, HASH_START}});
    player->frame_end = player->index.opening_end;
    return cn_play_until(player, w, player->index.opening_end, INT_MAX);
}

static cairn_status jump_to(cairn_player *player, world *w, const keyframe *k) {
    stand_at(player, k->position);
    player->status = cn_run_restore(w, &k->snapshot);
    return player->status;
}

cairn_status cn_seek_frame(cairn_player *player, world *w, int frame) {
    // The keyframe is an earlier one, so that the frame's own step always runs and leaves its events.
    const keyframe *k = cn_keyframe_before(&player->keyframes, frame);
    const play_position *now = &player->position;
    bool is_there = now->frame == frame && now->cursor == player->frame_end;
    bool is_on_the_way = now->frame < frame && (!k || k->position.frame <= now->frame);
    bool can_play_on = player->status == CAIRN_OK && (is_there || is_on_the_way);
    if (!can_play_on && (k ? jump_to(player, w, k) : cn_rewind_player(player, w)) != CAIRN_OK) {
        return player->status;
    }
    return cn_play_until(player, w, player->index.end, frame);
}

cairn_player *cn_create_player(const uint8_t *data, size_t size) {
    recording_index index = {0};
    if (cn_index_recording(data, size, &index) != CAIRN_OK) {
        array_free(index.snapshots);
        return NULL;
    }
    cairn_player *player = cn_allocate(sizeof *player);
    uint8_t *bytes = player ? cn_allocate(size) : NULL;
    if (!bytes) {
        array_free(index.snapshots);
        cn_release(player, sizeof *player);
        cn_refuse_out_of_memory();
        return NULL;
    }
    uint64_t limit = CAIRN_PLAYER_BASE_MEMORY + (uint64_t)CAIRN_PLAYER_MEMORY_PER_BYTE * size;
    *player = (cairn_player){.bytes = memcpy(bytes, data, size),
                             .size = size,
                             .index = index,
                             .keyframes.budget = CAIRN_DEFAULT_KEYFRAME_BUDGET,
                             .memory_limit = limit < SIZE_MAX ? (size_t)limit : SIZE_MAX};
    return player;
}

void cn_destroy_player(cairn_player *player) {
    cn_free_keyframes(&player->keyframes);
    cn_free_asset_list(&player->assets);
    array_free(player->index.snapshots);
    cn_release(player->bytes, player->size);
    cn_release(player, sizeof *player);
}
