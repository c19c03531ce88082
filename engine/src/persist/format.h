// The format of a recording, which the recorder and the player share. All numbers are little-endian.
//
//   file    = "CAIRNREC", u32 format version, u32 simulation version, record...
//   record  = u32 tag, u32 payload size, payload, u32 checksum of the file so far
//
// The payload of a command, whose tag is its number, is its target's key (u64, 0 for the world), its fields in the
// order of its description, and a u64 result: a step's hash of the state and of its events, or else the key of what the
// command made, or else 0.
//
// The payload of a query is its u32 subject and u32 form, its body's key (u64, 0 for the world), its filter (two u64),
// the body's transform if it has one, its fields, its geometry if it has any, and a u64 hash of the answer.
//
// A name is a u32 size and that many bytes, the terminator included. A list of materials is a u32 count and the fields
// of each. Geometry is a u32 type, its plain bytes, and the u32 ordinal of an earlier asset record if it has an asset.
// A proxy has its radius, a u32 count and its points instead.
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

enum record_tag {
    RECORD_END = 1,   // empty: the recording was stopped, and not cut short
    RECORD_ASSET = 2, // u32 type, then the asset's source
    RECORD_QUERY = 3,
    RECORD_ANSWERS = 4, // of the next step's callbacks: u32 bits for those that the world had, then u32 words
};

/// The two members that a field of FIELD_MATERIALS points at.
typedef struct material_span {
    const cairn_surface_material *materials;
    int count;
} material_span;

enum { MATERIAL_SPAN_SIZE = offsetof(material_span, count) + sizeof(int) }; // without any padding

static inline material_span load_material_span(const void *value) {
    material_span span;
    memcpy(&span, value, MATERIAL_SPAN_SIZE);
    return span;
}

/// What the recorder and the player both work out from a world, to be compared.
typedef struct run_digest {
    uint64_t running;
    uint64_t at_last_step;
} run_digest;

/// The result that a command's record carries, once it has been applied. A step also goes into the digest.
uint64_t cn_command_result(const world *w, const command *c, run_digest *digest);

/// The hash of a query's answer, which also goes into the digest.
uint64_t cn_query_result(const world *w, const query *q, const query_answer *answer, run_digest *digest);

/// Whether a command has changed its world. A step that meets the pair limit does so on every machine, and may have
/// widened fat boxes first.
static inline bool took_effect(const command *c, cairn_status status) {
    return status == CAIRN_OK || (c->number == WORLD_STEP && status == CAIRN_ERROR_LIMIT_EXCEEDED);
}

/// Gives up a list's references, and frees it.
void cn_free_asset_list(asset_list *assets);
