// The public functions of recording.h that play a recording.
#include "persist/player.h"
#include "api/access.h"
#include "api/defaults.h"
#include "api/file_size.h"

static cairn_player *create_player(world *w, const uint8_t *data, size_t size) {
    cairn_player *player =
        w && cn_require_pointer(data, "data") && require_file_size(size) ? cn_create_player(data, size) : NULL;
    if (!player) {
        return NULL;
    }
    player->world = (cairn_world_id){w->id};
    if (cn_rewind_player(player, w) != CAIRN_OK) {
        cn_destroy_player(player);
        return NULL;
    }
    return player;
}

cairn_player *cairn_create_player(const uint8_t *data, size_t size, int worker_count) {
    cn_begin_call(__func__);
    if (cn_validate_number(worker_count, RANGE_WORKERS, "worker_count") != CAIRN_OK) {
        return NULL;
    }
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = worker_count;
    cairn_world_id world_id = cairn_create_world(&def);
    if (world_id.value == 0) {
        return NULL;
    }
    cairn_player *player = create_player(cn_change_world(__func__, world_id), data, size);
    if (!player) {
        cairn_destroy_world(world_id);
    }
    return player;
}

cairn_player *cairn_create_player_in_world(cairn_world_id world_id, const uint8_t *data, size_t size) {
    return create_player(cn_change_world(__func__, world_id), data, size);
}

void cairn_destroy_player(cairn_player *player) {
    if (player && (!cairn_world_is_valid(player->world) || cairn_destroy_world(player->world) == CAIRN_OK)) {
        cn_destroy_player(player);
    }
}

static bool check_player(const char *call, const cairn_player *player) {
    cn_begin_call(call);
    return cn_require_pointer(player, "player");
}

/// The player, or after a refusal one that has no world.
static const cairn_player *read_player(const char *call, const cairn_player *player) {
    static const cairn_player nothing = {.status = CAIRN_ERROR_INVALID_ARGUMENT};
    return check_player(call, player) ? player : &nothing;
}

/// The world to play into. Refuses with null.
static world *change_player(const char *call, cairn_player *player) {
    if (!check_player(call, player)) {
        return NULL;
    }
    world *w = cn_change_world(call, player->world);
    if (!w && !cairn_world_is_valid(player->world)) {
        player->status = refusal();
    }
    return w;
}

cairn_world_id cairn_player_world(const cairn_player *player) {
    return read_player(__func__, player)->world;
}

cairn_status cairn_player_read_info(const cairn_player *player, cairn_recording_info *info, size_t size) {
    const cairn_recording_info *found = &read_player(__func__, player)->index.info;
    if (!cn_require_pointer(info, "info")) {
        return refusal();
    }
    cn_copy_out(info, size, found, sizeof *found);
    return player ? CAIRN_OK : refusal();
}

bool cairn_player_step_frame(cairn_player *player) {
    world *w = change_player(__func__, player);
    return w && cn_play_frame(player, w);
}

cairn_status cairn_player_seek_frame(cairn_player *player, int frame) {
    world *w = change_player(__func__, player);
    if (!w) {
        return refusal();
    }
    int frame_count = player->index.info.frame_count;
    if (frame < 0 || frame > frame_count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame must be from 0 to %d, got %d", frame_count, frame);
    }
    return cn_seek_frame(player, w, frame);
}

int cairn_player_get_frame(const cairn_player *player) {
    return read_player(__func__, player)->position.frame;
}

cairn_status cairn_player_status(const cairn_player *player) {
    return read_player(__func__, player)->status;
}

cairn_divergence cairn_player_get_divergence(const cairn_player *player) {
    return read_player(__func__, player)->divergence;
}

bool cairn_player_has_diverged(const cairn_player *player) {
    return read_player(__func__, player)->divergence.kind != CAIRN_DIVERGENCE_NONE;
}

uint64_t cairn_player_digest(const cairn_player *player) {
    return read_player(__func__, player)->position.digest.at_last_step;
}

cairn_status cairn_player_set_keyframe_budget(cairn_player *player, size_t byte_count) {
    if (!change_player(__func__, player)) {
        return refusal();
    }
    allowance *outer_allowance = cn_apply_allowance(&player->memory); // so that what is freed is credited
    cn_set_keyframe_budget(&player->keyframes, byte_count, player->position.cursor);
    cn_apply_allowance(outer_allowance);
    return CAIRN_OK;
}

size_t cairn_player_get_keyframe_budget(const cairn_player *player) {
    return read_player(__func__, player)->keyframes.budget;
}

size_t cairn_player_get_keyframe_byte_count(const cairn_player *player) {
    return read_player(__func__, player)->keyframes.byte_count;
}

cairn_status cairn_player_set_memory_limit(cairn_player *player, size_t byte_count) {
    if (!change_player(__func__, player)) {
        return refusal();
    }
    player->memory_limit = byte_count;
    return CAIRN_OK;
}

size_t cairn_player_get_memory_limit(const cairn_player *player) {
    return read_player(__func__, player)->memory_limit;
}
