// Finding and decoding the records of a recording, whose bytes are not trusted. Nothing here needs a world.
#pragma once

#include "persist/reader.h"

#include <cairn/recording.h>

typedef struct record {
    uint32_t tag;
    size_t start, end; ///< in the file
    reader payload;    ///< marked as failed if the file ends within the record
} record;

record cn_record_at(const uint8_t *bytes, size_t size, size_t start);

/// The stretch of a file over which a snapshot is needed. `last_restore` is 0 for one that never is.
typedef struct snapshot_span {
    size_t taken, last_restore;
    bool is_released;
} snapshot_span;

static inline bool span_holds(const snapshot_span *span, size_t cursor) {
    return span->taken < cursor && cursor <= span->last_restore;
}

/// What one pass over a file finds, with no simulation. Before `end`, every record is whole and has a sound checksum,
/// and every snapshot that is restored or released has been taken.
typedef struct recording_index {
    cairn_recording_info info;
    size_t opening_end; ///< of the save that it starts with
    size_t end;
    ARRAY(snapshot_span) snapshots; ///< by number

    // Why it ends there, unless it is complete.
    const char *fault;
    size_t fault_start;
} recording_index;

bool cn_is_recording(const uint8_t *bytes, size_t size);

/// Refuses a file that lacks a header or an opening save. The caller frees `snapshots` in any case.
cairn_status cn_index_recording(const uint8_t *bytes, size_t size, recording_index *index);

/// Refuses as bad data, saying why a recording that is not complete ends where it does.
cairn_status cn_refuse_ending(const recording_index *index);

/// Refuses as bad data. `fault` follows "the record at byte N".
cairn_status cn_refuse_record(size_t start, const char *fault);

/// Builds the asset of a record, and adds it to the list.
cairn_status cn_read_asset(record r, asset_list *assets);

// These three refuse a record whose layout is wrong. What they read must still be validated.

typedef struct recorded_command {
    command call; ///< without its target
    cairn_key target;
    command_result result;
} recorded_command;

cairn_status cn_read_command(record r, field_store *store, recorded_command *found);

typedef struct recorded_query {
    query question; ///< without its body
    cairn_key body; ///< 0 for the whole world
    uint64_t answer_hash;
} recorded_query;

cairn_status cn_read_query(record r, field_store *store, recorded_query *found);

typedef struct recorded_answers {
    uint32_t callbacks;
    uint32_t count;
    const uint8_t *entries; ///< logged answers, which may be unaligned
} recorded_answers;

cairn_status cn_read_answers(record r, recorded_answers *found);
