// Replaying a recording. Its bytes are not trusted: every size is checked, and every command validated.
#pragma once

#include "persist/format.h"

#include <cairn/recording.h>

struct cairn_player {
    uint8_t *bytes;
    size_t size;
    size_t cursor;
    uint64_t checksum;
    bool has_ended;
    bool has_diverged;
    cairn_status status;
    cairn_world_id world;
    run_digest digest;
    asset_list assets;

    // The answers for the next step, within `bytes`.
    uint32_t callbacks;
    const uint8_t *answer_bytes;
    uint32_t answer_count;
};

/// Checks the file's header and copies the bytes. The caller gives the player its world. Refuses with null.
cairn_player *cn_create_player(const uint8_t *data, size_t size);
void cn_destroy_player(cairn_player *player);

/// Replays into `w` up to the end of the next step. False if it found none.
bool cn_play_frame(cairn_player *player, world *w);
