// The public functions of recording.h.
#include "api/access.h"
#include "base/memory.h"
#include "persist/player.h"
#include "persist/recorder.h"

cairn_recording *cairn_create_recording(void) {
    cn_begin_call(__func__);
    cairn_recording *recording = cn_allocate_zeroed(sizeof *recording);
    if (!recording) {
        cn_refuse_out_of_memory();
    }
    return recording;
}

void cairn_destroy_recording(cairn_recording *recording) {
    if (!recording) {
        return;
    }
    if (recording->world) {
        cn_stop_recording(recording);
    }
    array_free(recording->bytes);
    cn_release(recording, sizeof *recording);
}

cairn_status cairn_start_recording(cairn_world_id world_id, cairn_recording *recording) {
    world *w = cn_change_world(__func__, world_id);
    if (!w || !cn_require_pointer(recording, "recording")) {
        return refusal();
    }
    if (w->recording || recording->world) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a recording is running already; stop it first");
    }
    if (w->state.bodies.count > 0 || w->state.core.step_count > 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a recording must start before the world's first body and first step");
    }
    return cn_start_recording(w, recording);
}

cairn_status cairn_stop_recording(cairn_world_id world_id) {
    world *w = cn_change_world(__func__, world_id);
    if (!w) {
        return refusal();
    }
    if (!w->recording) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the world is not being recorded");
    }
    cn_stop_recording(w->recording);
    return CAIRN_OK;
}

/// The recording, or after a refusal an empty one.
static const cairn_recording *read_recording(const char *call, const cairn_recording *recording) {
    static const cairn_recording nothing;
    cn_begin_call(call);
    return cn_require_pointer(recording, "recording") ? recording : &nothing;
}

const uint8_t *cairn_recording_data(const cairn_recording *recording) {
    return read_recording(__func__, recording)->bytes.data;
}

size_t cairn_recording_size(const cairn_recording *recording) {
    return read_recording(__func__, recording)->bytes.count;
}

uint64_t cairn_recording_digest(const cairn_recording *recording) {
    return read_recording(__func__, recording)->digest.at_last_step;
}

cairn_player *cairn_create_player(const uint8_t *data, size_t size, int worker_count) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(data, "data") ||
        cn_validate_number(worker_count, RANGE_WORKERS, "worker_count") != CAIRN_OK) {
        return NULL;
    }
    cairn_player *player = cn_create_player(data, size);
    if (!player) {
        return NULL;
    }
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = worker_count;
    player->world = cairn_create_world(&def);
    if (player->world.value == 0) {
        cn_destroy_player(player);
        return NULL;
    }
    return player;
}

void cairn_destroy_player(cairn_player *player) {
    if (player && (!cairn_world_is_valid(player->world) || cairn_destroy_world(player->world) == CAIRN_OK)) {
        cn_destroy_player(player);
    }
}

/// The player, or after a refusal one that has no world.
static const cairn_player *read_player(const char *call, const cairn_player *player) {
    static const cairn_player nothing = {.status = CAIRN_ERROR_INVALID_ARGUMENT};
    cn_begin_call(call);
    return cn_require_pointer(player, "player") ? player : &nothing;
}

cairn_world_id cairn_player_world(const cairn_player *player) {
    return read_player(__func__, player)->world;
}

bool cairn_player_step_frame(cairn_player *player) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(player, "player")) {
        return false;
    }
    world *w = cn_change_world(__func__, player->world);
    if (!w) {
        player->status = cairn_world_is_valid(player->world) ? player->status : refusal();
        return false;
    }
    float_mode host_mode = cn_enter_float_mode();
    bool has_stepped = cn_play_frame(player, w);
    cn_leave_float_mode(host_mode);
    return has_stepped;
}

cairn_status cairn_player_status(const cairn_player *player) {
    return read_player(__func__, player)->status;
}

bool cairn_player_has_diverged(const cairn_player *player) {
    return read_player(__func__, player)->has_diverged;
}

uint64_t cairn_player_digest(const cairn_player *player) {
    return read_player(__func__, player)->digest.at_last_step;
}
