// Recordings: a save, and then every call that changed the world, every query and a hash per step, as bytes that replay
// on any target. docs/replay.md is the guide, and docs/formats.md gives the layout.
#ifndef CAIRN_RECORDING_H
#define CAIRN_RECORDING_H

#include "ids.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_recording cairn_recording;

/// An empty recording, to be freed by cairn_destroy_recording(). Null if refused.
CAIRN_API cairn_recording *cairn_create_recording(void);

/// Stops the recording if it is running, and frees it. Null is ignored.
CAIRN_API void cairn_destroy_recording(cairn_recording *recording);

/// Starts recording over whatever `recording` held, from the world as it is now.
///
/// Snapshots and restores are recorded like any other call. Restoring a snapshot from before the recording began, or
/// loading a save, embeds a save. The answers of a step's callbacks are recorded, so a replay needs none. Queries are
/// recorded only from the calling thread, and not from within a callback or a visitor; one that has a visitor is run a
/// second time, to hash all that it could have heard. If there is no memory to embed a save, or for a step with
/// callbacks or sensors, the recording may end there, cut short, and the log says so.
CAIRN_API cairn_status cairn_start_recording(cairn_world_id world, cairn_recording *recording);

/// Ends the world's recording, whose bytes are then complete.
CAIRN_API cairn_status cairn_stop_recording(cairn_world_id world);

/// The bytes so far, less those discarded. They are valid until the recording next grows or is destroyed.
CAIRN_API const uint8_t *cairn_recording_data(const cairn_recording *recording);
/// How many of those bytes there are.
CAIRN_API size_t cairn_recording_size(const cairn_recording *recording);

/// Writes those bytes to a file, in place of any that is there. `path` is as fopen() takes it. One that cannot be
/// written is refused as an invalid argument, and the file may then be left incomplete.
CAIRN_API cairn_status cairn_save_recording_to_file(const cairn_recording *recording, const char *path);

/// Lets go of the bytes so far, and keeps their memory for the next. A host that appends them to a file first, after
/// every step, records in constant memory, and a crash leaves a file that plays up to its last whole step.
CAIRN_API cairn_status cairn_recording_discard_data(cairn_recording *recording);

/// A hash of the touches begun and ended, the bodies put to sleep and the answers to queries, up to the end of the
/// latest recorded step. Together with cairn_world_hash() it shows that two runs agree.
CAIRN_API uint64_t cairn_recording_digest(const cairn_recording *recording);

#define CAIRN_ALL_FRAMES (-1)

typedef struct cairn_recording_part {
    const uint8_t *data; ///< a recording
    size_t size;         ///< bytes

    /// How many of its steps to take. CAIRN_ALL_FRAMES takes the calls after the last too, and needs a complete part.
    int frame_count;

    /// Whether it was started on the world just as the part before left it. Its opening save is then left out.
    bool is_continuous;
} cairn_recording_part;

/// Fills `joined`, which must not be running, with one recording that plays the parts in turn. It simulates nothing.
/// The parts need not be trusted, but must be of this simulation version. A refusal leaves `joined` as it was. Its
/// digest is 0.
CAIRN_API cairn_status cairn_join_recordings(const cairn_recording_part *parts, int count, cairn_recording *joined);

/// Replays a recording into a world of its own.
///
/// A frame is a recorded step: frame 0 is the world as the recording found it, and frame N the world just after the Nth
/// step. Steps that were rolled back and run again count each time, so this need not be the world's own step count.
typedef struct cairn_player cairn_player;

/// Copies the bytes, which need not be trusted, and goes to frame 0. Refuses, with null, what is not a recording, and
/// one that is broken before the end of its opening save.
CAIRN_API cairn_player *cairn_create_player(const uint8_t *data, size_t size, int worker_count);

/// The same in a world made by the caller, who thus chooses its scheduler and its debug shapes. All that was in the
/// world is replaced. Unless this is refused, the world then belongs to the player.
CAIRN_API cairn_player *cairn_create_player_in_world(cairn_world_id world, const uint8_t *data, size_t size);

/// Destroys the player and its world. Null is ignored.
CAIRN_API void cairn_destroy_player(cairn_player *player);

/// The world being replayed into. Change only how it runs, such as its workers or its instruction set. A seek may make
/// handles into it stale, so keep keys instead.
CAIRN_API cairn_world_id cairn_player_world(const cairn_player *player);

typedef enum cairn_recording_ending {
    CAIRN_RECORDING_COMPLETE = 0,  ///< it was stopped
    CAIRN_RECORDING_CUT_SHORT = 1, ///< its bytes run out, as after a crash
    CAIRN_RECORDING_DAMAGED = 2,   ///< a record fails its checksum, or is out of place
} cairn_recording_ending;

/// What a recording holds. One that is not complete counts, and plays, up to its last whole step.
typedef struct cairn_recording_info {
    uint32_t format_version;     ///< of its layout
    uint32_t simulation_version; ///< of the release that made it

    /// False if that is not this release's, or a save in it has an outdated continuation. Its calls then replay, but
    /// only keys are checked.
    bool can_compare;

    cairn_recording_ending ending; ///< how its bytes end
    int frame_count;               ///< steps
    int command_count;             ///< calls that changed the world, other than steps
    int query_count;               ///< queries whose answers are checked
    int snapshot_count;            ///< that were taken
    int restore_count;             ///< of its own snapshots
    int save_count;                ///< the opening one included
    int asset_count;               ///< hulls, meshes, height fields and compounds
} cairn_recording_info;

/// Fills the first `size` bytes of `info`. Call cairn_player_get_info() instead.
CAIRN_API cairn_status cairn_player_read_info(const cairn_player *player, cairn_recording_info *info, size_t size);

/// What its recording holds.
static inline cairn_recording_info cairn_player_get_info(const cairn_player *player) {
    cairn_recording_info info;
    cairn_player_read_info(player, &info, sizeof info);
    return info;
}

/// Replays up to the end of the next step. After the last it replays what calls remain and returns false, as it does
/// when it cannot go on.
CAIRN_API bool cairn_player_step_frame(cairn_player *player);

/// Goes to a frame, from 0 to the count, by way of the nearest keyframe before it. The world then has the events of
/// that frame's step. It also starts a player again that could not go on.
CAIRN_API cairn_status cairn_player_seek_frame(cairn_player *player, int frame);

/// The frame that its world is at.
CAIRN_API int cairn_player_get_frame(const cairn_player *player);

/// CAIRN_OK, or why the player could not go on: CAIRN_ERROR_BAD_DATA on meeting damage or the place where the
/// recording was cut short, or CAIRN_ERROR_OUT_OF_MEMORY.
CAIRN_API cairn_status cairn_player_status(const cairn_player *player);

typedef enum cairn_divergence_kind {
    CAIRN_DIVERGENCE_NONE = 0,
    CAIRN_DIVERGENCE_STATE = 1,     ///< cairn_world_hash() after a step
    CAIRN_DIVERGENCE_EVENTS = 2,    ///< the hash of a step's touches and sleeps
    CAIRN_DIVERGENCE_KEY = 3,       ///< the key of a new object, or 0 for a call passed over as its joint had broken
    CAIRN_DIVERGENCE_QUERY = 4,     ///< the hash of a query's answer
    CAIRN_DIVERGENCE_CALLBACKS = 5, ///< a step asked its callbacks about other pairs; the values are 1 and 0
} cairn_divergence_kind;

typedef struct cairn_divergence {
    cairn_divergence_kind kind; ///< what differed
    int frame;       ///< the first that is not as recorded; one past the count for a call after the last step
    uint64_t offset; ///< bytes, of the record in the file
    uint64_t recorded, replayed; ///< the two values
} cairn_divergence;

/// The earliest place so far at which the replay has differed from the recording. It plays on regardless.
CAIRN_API cairn_divergence cairn_player_get_divergence(const cairn_player *player);
/// Whether there is such a place.
CAIRN_API bool cairn_player_has_diverged(const cairn_player *player);

/// cairn_recording_digest(), computed from the replay's own results.
CAIRN_API uint64_t cairn_player_digest(const cairn_player *player);

#define CAIRN_DEFAULT_KEYFRAME_BUDGET (64 << 20) ///< bytes

/// The bytes that keyframes may take. They are made while playing, every 16 frames at first, and half as often each
/// time that they would pass the budget. With 0 there are none, and a seek backwards plays from the start.
CAIRN_API cairn_status cairn_player_set_keyframe_budget(cairn_player *player, size_t byte_count);
/// Bytes; CAIRN_DEFAULT_KEYFRAME_BUDGET at first.
CAIRN_API size_t cairn_player_get_keyframe_budget(const cairn_player *player);
/// The bytes that keyframes take now.
CAIRN_API size_t cairn_player_get_keyframe_byte_count(const cairn_player *player);

#define CAIRN_PLAYER_BASE_MEMORY (64 << 20) ///< bytes that any recording may make a player allocate...
#define CAIRN_PLAYER_MEMORY_PER_BYTE 256    ///< ...and how many more each of its own bytes allows

/// The bytes that playing may allocate, on top of the keyframe budget, so that a small file cannot take much memory.
/// Past it the player stops with CAIRN_ERROR_OUT_OF_MEMORY.
CAIRN_API cairn_status cairn_player_set_memory_limit(cairn_player *player, size_t byte_count);
/// Bytes, as last set or else from the size of the recording.
CAIRN_API size_t cairn_player_get_memory_limit(const cairn_player *player);

CAIRN_END_DECLS

#endif
