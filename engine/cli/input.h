// The files that the command is given.
#pragma once

#include "buffer.h"
#include "persist/player.h"
#include "report.h"

/// A recording has a player. A save has only its bytes.
typedef struct input {
    const char *path;
    buffer save;
    cairn_player *player;
    world *world; ///< the player's
    progress progress;
} input;

// Each of these says why it fails. The input must be closed in any case.
exit_code open_input(const options *o, const char *path, input *in);
exit_code open_recording(const options *o, const char *path, input *in);
void close_input(input *in);

/// The engine's latest refusal, without the name of the function.
const char *engine_message(void);

/// Reports the engine's latest refusal as a fault of this file.
exit_code refuse_input(const input *in);

/// Plays the records that start before `cursor`, showing progress. It stops early at the end of a frame that diverges.
exit_code play_to(input *in, size_t cursor);

static inline record record_of(const input *in, size_t start) {
    return cn_record_at(in->player->bytes, in->player->size, start);
}
