// Writing a recording. Room is reserved before a call is applied, so a recording never misses one that took effect.
#pragma once

#include "persist/format.h"

#include <cairn/recording.h>

struct cairn_recording {
    ARRAY(uint8_t) bytes;
    uint64_t checksum;
    run_digest digest;
    world *world;       ///< while running
    const void *thread; ///< whose queries are recorded
    asset_list assets;  ///< those written so far, by ordinal
    key_set asset_index;
};

cairn_status cn_start_recording(world *w, cairn_recording *recording);
void cn_stop_recording(cairn_recording *recording);

/// Applies a valid command, and records it if the world is being recorded.
cairn_status cn_run_command(world *w, command *c);

/// Runs a valid query on a world that is being recorded, and records it if this is the thread that started that.
cairn_status cn_run_recorded_query(const world *w, const query *q, query_answer *answer);
