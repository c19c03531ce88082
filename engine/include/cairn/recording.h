// Recordings: every call that changed a world, every query and a hash per step, as bytes that replay on any target.
#ifndef CAIRN_RECORDING_H
#define CAIRN_RECORDING_H

#include "ids.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_recording cairn_recording;

/// An empty recording, to be freed by cairn_destroy_recording(). Null if refused.
CAIRN_API cairn_recording *cairn_create_recording(void);

/// Stops the recording if it is running, and frees it. Null is ignored.
CAIRN_API void cairn_destroy_recording(cairn_recording *recording);

/// Starts recording over whatever `recording` held. The world must never have had a body or a step. Queries are
/// recorded only from the calling thread, and not in their visitor forms or from within a callback. The answers of a
/// step's callbacks are recorded, so a replay needs none. If a step with such answers or with sensors runs out of
/// memory, the recording may end there, cut short, and the log says so.
CAIRN_API cairn_status cairn_start_recording(cairn_world_id world, cairn_recording *recording);

CAIRN_API cairn_status cairn_stop_recording(cairn_world_id world);

/// The bytes so far, valid until the recording next grows or is destroyed.
CAIRN_API const uint8_t *cairn_recording_data(const cairn_recording *recording);
CAIRN_API size_t cairn_recording_size(const cairn_recording *recording);

/// A hash of the touches begun and ended, the bodies put to sleep and the answers to queries, up to the end of the
/// latest recorded step. Together with cairn_world_hash() it shows that two runs agree.
CAIRN_API uint64_t cairn_recording_digest(const cairn_recording *recording);

/// Replays a recording into a world of its own.
typedef struct cairn_player cairn_player;

/// Copies the bytes, which need not be trusted. Refuses, with null, what is not a recording.
CAIRN_API cairn_player *cairn_create_player(const uint8_t *data, size_t size, int worker_count);

/// Destroys the player and its world. Null is ignored.
CAIRN_API void cairn_destroy_player(cairn_player *player);

/// The world being replayed into. Change only how it runs, such as its workers or its instruction set.
CAIRN_API cairn_world_id cairn_player_world(const cairn_player *player);

/// Replays up to the end of the next step. False at the end of the recording, and when it cannot go on.
CAIRN_API bool cairn_player_step_frame(cairn_player *player);

/// CAIRN_OK, or why the player could not go on: CAIRN_ERROR_BAD_DATA for a recording that is damaged or cut short.
CAIRN_API cairn_status cairn_player_status(const cairn_player *player);

/// Whether any hash, key or query answer so far has differed from the recorded one.
CAIRN_API bool cairn_player_has_diverged(const cairn_player *player);

/// cairn_recording_digest(), computed from the replay's own results.
CAIRN_API uint64_t cairn_player_digest(const cairn_player *player);

CAIRN_END_DECLS

#endif
