// Writing a recording. Room is reserved before a call is applied, so a recording never misses one that took effect.
// Where the room cannot be known in advance and is then not found, the recording is cut short and the log says so.
#pragma once

#include "persist/format.h"
#include "persist/snapshot.h"
#include "persist/writer.h"

#include <cairn/recording.h>

struct cairn_recording {
    writer out; ///< what the host has not yet taken
    uint64_t checksum;
    run_digest digest;

    // While running.
    world *world;
    const void *thread;               ///< whose queries are recorded
    asset_ledger ledger;              ///< the assets written so far
    ARRAY(snapshot_ticket *) tickets; ///< of the snapshots that it has not released
    uint32_t snapshot_count;
};

/// A refusal leaves the recording empty.
cairn_status cn_start_recording(world *w, cairn_recording *recording);
void cn_stop_recording(cairn_recording *recording);

// Each of these takes valid arguments and does its work, and records it if the world is being recorded.
cairn_status cn_run_command(world *w, command *c);
cairn_status cn_run_snapshot(world *w, cairn_snapshot *snapshot);
cairn_status cn_run_restore(world *w, const cairn_snapshot *snapshot);

/// At least the bytes of a valid command's record, its asset aside.
uint64_t cn_command_record_size(const command *c);

/// If the world is being recorded, makes room for records of this size in all, and for an asset, which may be null.
/// False when there is no memory.
bool cn_reserve_records(const world *w, uint64_t size, const asset *a);

/// Follows a change that no command describes, such as a load. A world that is being recorded gets a save embedded.
void cn_record_new_state(world *w);

/// Whether this thread's queries on a world go into a recording.
bool cn_records_queries(const world *w);

// For a valid query that does. The first comes before it runs, and is false when there is no memory.
bool cn_reserve_query(const world *w, const query *q);
void cn_record_query(const world *w, const query *q, const query_answer *answer);

// For making a recording out of others, with no world. Each is false when there is no memory.
bool cn_begin_file(cairn_recording *recording);
bool cn_append_record(cairn_recording *recording, uint32_t tag, const uint8_t *payload, size_t size);
bool cn_append_asset(cairn_recording *recording, const asset *a); ///< unless the file has it already
