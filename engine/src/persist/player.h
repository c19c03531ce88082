// Replaying a recording. Its bytes are not trusted: every size is checked, every command validated, and all that it
// makes the engine allocate counts against a limit.
#pragma once

#include "base/memory.h"
#include "persist/keyframes.h"

struct cairn_player {
    uint8_t *bytes;
    size_t size;
    recording_index index;
    asset_list assets;
    size_t assets_end; ///< every asset record before this has been built

    cairn_world_id world;
    play_position position;
    size_t frame_end;         ///< the cursor as it was just after the last step
    recorded_answers answers; ///< for the next step
    cairn_status status;
    cairn_divergence divergence;

    keyframe_store keyframes;
    size_t memory_limit;
    allowance memory;
};

/// Indexes and copies the bytes. The caller gives the player its world, and rewinds it. Refuses with null.
cairn_player *cn_create_player(const uint8_t *data, size_t size);
void cn_destroy_player(cairn_player *player);

/// Loads the opening save into `w`.
cairn_status cn_rewind_player(cairn_player *player, world *w);

/// Replays into `w` up to the end of the next step. False if it found none.
bool cn_play_frame(cairn_player *player, world *w);

/// Takes a frame that the recording has.
cairn_status cn_seek_frame(cairn_player *player, world *w, int frame);

/// Replays the records that start before `cursor`, unless a step ends `frame` first.
cairn_status cn_play_until(cairn_player *player, world *w, size_t cursor, int frame);

/// Builds the asset of a record ahead of playing it, for those who only read. It takes them in order.
cairn_status cn_build_recorded_asset(cairn_player *player, record r);
