// The format of a recording, which the recorder and the player share. All numbers are little-endian.
//
//   file    = "CAIRNREC", u32 format version, u32 simulation version, record...
//   record  = u32 tag, u32 payload size, payload, u32 checksum of the file so far
//
// The payload of a command, whose tag is its number, is its target's key (u64, 0 for the world), its fields in the
// order of its description, and a u64 result: a step's hash of the state and of its events, or else the key of what the
// command made, or else 0. A name is a u32 size and that many bytes, the terminator included. Geometry is a u32 type
// and then its floats, or for a hull the ordinal of an earlier hull record.
#pragma once

#include "command/command.h"
#include "query/ray.h"

#define RECORDING_MAGIC "CAIRNREC"

enum {
    MAGIC_SIZE = 8,
    FORMAT_VERSION = 1,
    SIMULATION_VERSION = 1, // raised by a release that changes results
    FILE_HEADER_SIZE = MAGIC_SIZE + 2 * sizeof(uint32_t),
    RECORD_HEADER_SIZE = 2 * sizeof(uint32_t),
    RECORD_OVERHEAD = RECORD_HEADER_SIZE + sizeof(uint32_t),
};

enum record_tag {
    RECORD_END = 1,  // empty: the recording was stopped, and not cut short
    RECORD_HULL = 2, // u32 vertex budget, then the raw points
    RECORD_RAY = 3,  // the query's fields, then a u64 hash of the answer
};

extern const field cn_ray_fields[];

/// What the recorder and the player both work out from a world, to be compared.
typedef struct run_digest {
    uint64_t running;
    uint64_t at_last_step;
} run_digest;

/// The result that a command's record carries, once it has been applied. A step also goes into the digest.
uint64_t cn_command_result(const world *w, const command *c, run_digest *digest);

/// The hash of a ray's answer, which also goes into the digest.
uint64_t cn_ray_result(const cairn_ray_result *answer, run_digest *digest);

/// The bytes of geometry after its type, for any kind but a hull. 0 if the type is unknown.
size_t cn_geometry_size(uint32_t type);
