// The format of a recording, which the recorder and the player share. docs/formats.md gives the bytes.
//
//   file    = "CAIRNREC", u32 format version, u32 simulation version, asset record..., save record, record...
//   record  = u32 tag, u32 payload size, payload, u32 checksum of the file so far
//
// Nothing that has been written is ever changed, so a file can be streamed out, and any beginning of it can be played.
#pragma once

#include "command/command.h"
#include "persist/query_table.h"

#define RECORDING_MAGIC "CAIRNREC"

enum {
    MAGIC_SIZE = 8,
    FORMAT_VERSION = 1,
    SIMULATION_VERSION = 1, // raised by a release that changes results
    FILE_HEADER_SIZE = MAGIC_SIZE + 2 * sizeof(uint32_t),
    RECORD_HEADER_SIZE = 2 * sizeof(uint32_t),
    RECORD_OVERHEAD = RECORD_HEADER_SIZE + sizeof(uint32_t),
};

/// Any other tag is the number of a command.
enum record_tag {
    RECORD_END = 1,   // empty: the recording was stopped, and not cut short
    RECORD_ASSET = 2, // u32 type, then the asset's source
    RECORD_QUERY = 3,
    RECORD_ANSWERS = 4,  // of the next step's callbacks: u32 bits for those that the world had, then logged answers
    RECORD_SAVE = 5,     // u64 step count, then a save that leaves its geometry to the asset records before it
    RECORD_SNAPSHOT = 6, // u32 number, counting from 0
    RECORD_RESTORE = 7,  // u32 number of a snapshot
    RECORD_RELEASE = 8,  // u32 number of a snapshot that will not be restored again
};

/// What the recorder and the player both work out from a world, to be compared.
typedef struct run_digest {
    uint64_t running;
    uint64_t at_last_step;
} run_digest;

/// What a command's record carries to check a replay by. Only a step's has more than the value.
typedef struct command_result {
    uint64_t value;      ///< after a step the world's hash, or else the key of what the command made, or else 0
    uint64_t events;     ///< a hash of the touches begun and ended, and of the bodies put to sleep
    uint64_t step_count; ///< the world's
} command_result;

static inline size_t result_size(uint32_t number) {
    return number == WORLD_STEP ? sizeof(command_result) : sizeof(uint64_t);
}

/// Takes a command that has been applied. A step also goes into the digest.
command_result cn_command_result(const world *w, const command *c, run_digest *digest);

/// The key of a command's target: 0 for the world.
cairn_key cn_target_key(const world *w, const command *c);

/// The index of the target that has this key, or NONE.
uint32_t cn_find_target(const world *w, command_number number, cairn_key key);

/// The hash of the answer to a query that has been run, which also goes into the digest. What a visitor hears depends
/// on the order of the search, so for a visit it is the hash of the list of all that it could have heard.
uint64_t cn_query_result(const world *w, const query *q, const query_answer *answer, run_digest *digest);

/// Whether a command has changed its world. A step that meets the pair limit does so on every machine, and may have
/// widened fat boxes first.
static inline bool took_effect(const command *c, cairn_status status) {
    return status == CAIRN_OK || (c->number == WORLD_STEP && status == CAIRN_ERROR_LIMIT_EXCEEDED);
}
