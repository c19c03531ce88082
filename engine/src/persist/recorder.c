#include "persist/recorder.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "geometry/asset.h"
#include "persist/save.h"

enum {
    /// Enough for the fields of fixed size and the proxy of any one command or query, with the end record after it.
    RECORD_ROOM = sizeof(command) + sizeof(query) + CAIRN_MAX_PROXY_POINTS * sizeof(vec3) + 4 * RECORD_OVERHEAD,
    NUMBERED_RECORD_SIZE = RECORD_OVERHEAD + sizeof(uint32_t),
};

static _Thread_local char this_thread;

/// Returns where the record starts.
static uint32_t open_record(cairn_recording *recording, uint32_t tag) {
    uint32_t start = recording->out.bytes.count;
    write_u32(&recording->out, tag);
    begin_sized(&recording->out);
    return start;
}

static void close_record(cairn_recording *recording, uint32_t start) {
    writer *out = &recording->out;
    end_sized(out, start + sizeof(uint32_t));
    recording->checksum = hash_bytes(recording->checksum, out->bytes.data + start, out->bytes.count - start);
    write_u32(out, (uint32_t)recording->checksum);
    REQUIRE(!out->failed);
}

static bool reserve_bytes(cairn_recording *recording, uint64_t extra) {
    return array_reserve(recording->out.bytes, recording->out.bytes.count + extra + RECORD_ROOM);
}

static bool is_new_asset(const cairn_recording *recording, const asset *a) {
    return a && cn_find_in_ledger(&recording->ledger, a) == NONE;
}

/// Makes room for a record with `extra` bytes of names and materials, and for its asset, which may be null.
static bool reserve_record(cairn_recording *recording, uint64_t extra, const asset *a) {
    if (!is_new_asset(recording, a)) {
        return reserve_bytes(recording, extra);
    }
    return cn_reserve_ledger(&recording->ledger) &&
           reserve_bytes(recording, extra + cn_asset_source_size(a) + NUMBERED_RECORD_SIZE);
}

/// Writes the record of an asset, unless it is null or has one already.
static void write_asset(cairn_recording *recording, const asset *a) {
    if (!is_new_asset(recording, a)) {
        return;
    }
    uint32_t start = open_record(recording, RECORD_ASSET);
    write_u32(&recording->out, a->type);
    cn_write_asset_source(a, append_bytes(&recording->out, cn_asset_source_size(a)));
    close_record(recording, start);
    cn_add_to_ledger(&recording->ledger, a);
}

static void detach(cairn_recording *recording) {
    recording->world->answers.mode = ANSWERS_LIVE;
    recording->world->recording = NULL;
    recording->world = NULL;
    cn_free_ledger(&recording->ledger);
    for (uint32_t i = 0; i < recording->tickets.count; i++) {
        recording->tickets.data[i]->number = NONE;
        cn_drop_ticket(recording->tickets.data[i]);
    }
    array_free(recording->tickets);
}

static void cut_short(cairn_recording *recording, const char *reason) {
    detach(recording);
    cn_log("the recording was cut short: %s", reason);
}

// Commands.

/// What a command's record needs beyond RECORD_ROOM. A command has at most one geometry.
typedef struct command_needs {
    uint64_t extra_bytes;
    const asset *asset;
} command_needs;

static command_needs needs_of(const command *c) {
    command_needs needs = {0};
    for (const field *f = cn_describe_command(c->number)->fields; f->kind != FIELD_END; f++) {
        const void *value = (const char *)&c->arguments + f->offset;
        if (f->kind == FIELD_NAME) {
            const char *text = *(const char *const *)value;
            needs.extra_bytes += text ? strlen(text) : 0;
        } else if (f->kind == FIELD_MATERIALS) {
            needs.extra_bytes += (uint64_t)load_material_span(value).count * sizeof(cairn_surface_material);
        } else if (f->kind == FIELD_FABRIC) {
            needs.asset = *(const asset *const *)value;
        } else if (f->kind == FIELD_GEOMETRY) {
            needs.asset = geometry_asset(value);
        }
    }
    return needs;
}

uint64_t cn_command_record_size(const command *c) {
    return sizeof *c + 4 * (uint64_t)RECORD_OVERHEAD + needs_of(c).extra_bytes;
}

bool cn_reserve_records(const world *w, uint64_t size, const asset *a) {
    return !w->recording || reserve_record(w->recording, size, a);
}

static void write_command(cairn_recording *recording, const command *c, cairn_key target) {
    command_result result = cn_command_result(recording->world, c, &recording->digest);
    uint32_t start = open_record(recording, c->number);
    write_u64(&recording->out, target);
    cn_write_fields(&recording->out, &recording->ledger, cn_describe_command(c->number)->fields, &c->arguments);
    write_bytes(&recording->out, &result, result_size(c->number));
    close_record(recording, start);
}

/// Writes what the callbacks answered in the step just taken. False when there is no memory.
static bool write_answers(cairn_recording *recording) {
    const answer_log *log = &recording->world->answers;
    if (log->callbacks == 0) {
        return true;
    }
    size_t size = log->entries.count * sizeof(logged_answer);
    if (log->has_failed || !reserve_bytes(recording, size + NUMBERED_RECORD_SIZE)) {
        return false;
    }
    uint32_t start = open_record(recording, RECORD_ANSWERS);
    write_u32(&recording->out, log->callbacks);
    write_bytes(&recording->out, log->entries.data, size);
    close_record(recording, start);
    return true;
}

/// False if, for want of memory, a replay could not repeat the step.
static bool write_step_answers(cairn_recording *recording, const command *c, cairn_status status) {
    const world *w = recording->world;
    if (!took_effect(c, status)) {
        // It is left out, but the pairs that the custom filter allowed in it remain, and are not asked about again.
        return w->answers.entries.count == 0 && !w->answers.has_failed;
    }
    bool sensors_fell_behind = status == CAIRN_OK && w->state.core.sensors_are_stale;
    return !sensors_fell_behind && write_answers(recording);
}

cairn_status cn_run_command(world *w, command *c) {
    cairn_recording *recording = w->recording;
    if (!recording) {
        return cn_apply_command(w, c);
    }
    command_needs needs = needs_of(c);
    if (!reserve_record(recording, needs.extra_bytes, needs.asset)) {
        return cn_refuse_out_of_memory();
    }
    cairn_key target = cn_target_key(w, c);
    cairn_status status = cn_apply_command(w, c);
    if (!w->recording) {
        return status;
    }
    if (c->number == WORLD_STEP && !write_step_answers(recording, c, status)) {
        cut_short(recording, "a step ran out of memory, and a replay could not repeat it");
    } else if (took_effect(c, status)) {
        write_asset(recording, needs.asset);
        write_command(recording, c, target);
    }
    return status;
}

// Queries.

bool cn_records_queries(const world *w) {
    return w->recording && w->recording->thread == &this_thread;
}

bool cn_reserve_query(const world *w, const query *q) {
    return reserve_record(w->recording, 0, geometry_asset(&q->geometry));
}

void cn_record_query(const world *w, const query *q, const query_answer *answer) {
    cairn_recording *recording = w->recording;
    writer *out = &recording->out;
    const query_description *description = &cn_query_descriptions[q->subject];
    write_asset(recording, geometry_asset(&q->geometry));
    uint32_t start = open_record(recording, RECORD_QUERY);
    write_u32(out, q->subject);
    write_u32(out, q->form);
    write_u64(out, q->body != NONE ? cairn_body_key(body_handle(w, q->body)) : 0);
    write_bytes(out, &q->filter, sizeof q->filter);
    if (q->body != NONE) {
        cn_write_fields(out, NULL, cn_body_query_fields, q);
    }
    cn_write_fields(out, NULL, description->fields, q);
    if (description->geometry != GEOMETRY_UNUSED) {
        cn_write_geometry(out, &recording->ledger, &q->geometry);
    }
    write_u64(out, cn_query_result(w, q, answer, &recording->digest));
    close_record(recording, start);
}

// Saves.

/// The world's geometry goes into asset records, so that it is stored once however many saves and commands use it.
static cairn_status write_save(cairn_recording *recording) {
    const world *w = recording->world;
    for (uint32_t i = 0; i < w->state.assets.count; i++) {
        if (!reserve_record(recording, 0, w->state.assets.data[i])) {
            return cn_refuse_out_of_memory();
        }
        write_asset(recording, w->state.assets.data[i]);
    }
    if (!reserve_bytes(recording, 0)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t start = open_record(recording, RECORD_SAVE);
    write_u64(&recording->out, w->state.core.step_count);

    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = cn_save_world(w, &(save_options){.shared = &recording->ledger}, &recording->out);
    cn_leave_float_mode(host_mode);
    if (status == CAIRN_OK && !reserve_bytes(recording, 0)) {
        status = cn_refuse_out_of_memory();
    }
    if (status == CAIRN_OK) {
        close_record(recording, start);
    } else {
        recording->out.bytes.count = start;
    }
    return status;
}

void cn_record_new_state(world *w) {
    if (w->recording && write_save(w->recording) != CAIRN_OK) {
        cut_short(w->recording, "there was no memory to embed a save");
    }
}

// Snapshots.

static void write_numbered(cairn_recording *recording, uint32_t tag, uint32_t number) {
    uint32_t start = open_record(recording, tag);
    write_u32(&recording->out, number);
    close_record(recording, start);
}

/// Whether the world's recording holds the taking of a snapshot.
static bool is_recorded(const world *w, const cairn_snapshot *snapshot) {
    return snapshot->world_id == w->id && snapshot->ticket && snapshot->ticket->number != NONE;
}

/// A snapshot may be destroyed at any time and on any thread, so the recording finds out only when it looks.
static void release_lost_snapshots(cairn_recording *recording) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < recording->tickets.count; i++) {
        snapshot_ticket *ticket = recording->tickets.data[i];
        if (atomic_load(&ticket->holder_count) > 1) {
            recording->tickets.data[kept_count++] = ticket;
        } else {
            write_numbered(recording, RECORD_RELEASE, ticket->number);
            cn_drop_ticket(ticket);
        }
    }
    recording->tickets.count = kept_count;
}

/// For a snapshot that is new to the recording.
static cairn_status take_with_ticket(cairn_recording *recording, cairn_snapshot *snapshot) {
    uint64_t count = recording->tickets.count;
    bool has_room =
        array_reserve(recording->tickets, count + 1) && reserve_bytes(recording, count * NUMBERED_RECORD_SIZE);
    snapshot_ticket *ticket = has_room ? cn_allocate(sizeof *ticket) : NULL;
    if (!ticket) {
        return cn_refuse_out_of_memory();
    }
    cairn_status status = cn_take_snapshot(recording->world, snapshot);
    if (status != CAIRN_OK) {
        cn_release(ticket, sizeof *ticket);
        return status;
    }
    atomic_init(&ticket->holder_count, 2);
    cn_drop_ticket(snapshot->ticket);
    snapshot->ticket = ticket;
    release_lost_snapshots(recording);
    array_push(recording->tickets, ticket);
    return CAIRN_OK;
}

static cairn_status take_again(cairn_recording *recording, cairn_snapshot *snapshot) {
    cairn_status status =
        reserve_bytes(recording, 0) ? cn_take_snapshot(recording->world, snapshot) : cn_refuse_out_of_memory();
    if (status == CAIRN_OK) {
        write_numbered(recording, RECORD_RELEASE, snapshot->ticket->number);
    }
    return status;
}

cairn_status cn_run_snapshot(world *w, cairn_snapshot *snapshot) {
    cairn_recording *recording = w->recording;
    if (!recording) {
        return cn_take_snapshot(w, snapshot);
    }
    cairn_status status =
        is_recorded(w, snapshot) ? take_again(recording, snapshot) : take_with_ticket(recording, snapshot);
    if (status == CAIRN_OK) {
        snapshot->ticket->number = recording->snapshot_count++;
        write_numbered(recording, RECORD_SNAPSHOT, snapshot->ticket->number);
    }
    return status;
}

cairn_status cn_run_restore(world *w, const cairn_snapshot *snapshot) {
    if (!is_recorded(w, snapshot)) {
        cn_restore_snapshot(w, snapshot);
        cn_record_new_state(w);
        return CAIRN_OK;
    }
    if (!reserve_bytes(w->recording, 0)) {
        return cn_refuse_out_of_memory();
    }
    write_numbered(w->recording, RECORD_RESTORE, snapshot->ticket->number);
    cn_restore_snapshot(w, snapshot);
    return CAIRN_OK;
}

// Starting and stopping.

bool cn_begin_file(cairn_recording *recording) {
    writer *out = &recording->out;
    out->bytes.count = 0;
    if (!reserve_bytes(recording, FILE_HEADER_SIZE)) {
        return false;
    }
    write_bytes(out, RECORDING_MAGIC, MAGIC_SIZE);
    write_u32(out, FORMAT_VERSION);
    write_u32(out, SIMULATION_VERSION);
    recording->checksum = hash_bytes(HASH_START, out->bytes.data, FILE_HEADER_SIZE);
    return true;
}

cairn_status cn_start_recording(world *w, cairn_recording *recording) {
    if (!cn_begin_file(recording)) {
        return cn_refuse_out_of_memory();
    }
    recording->digest = (run_digest){HASH_START, HASH_START};
    recording->snapshot_count = 0;
    recording->world = w;
    recording->thread = &this_thread;
    w->recording = recording;
    w->answers.mode = ANSWERS_RECORDED;

    cairn_status status = write_save(recording);
    if (status != CAIRN_OK) {
        detach(recording);
        recording->out.bytes.count = 0;
    }
    return status;
}

void cn_stop_recording(cairn_recording *recording) {
    close_record(recording, open_record(recording, RECORD_END));
    detach(recording);
}

// Writing with no world.

bool cn_append_record(cairn_recording *recording, uint32_t tag, const uint8_t *payload, size_t size) {
    if (!reserve_bytes(recording, size)) {
        return false;
    }
    uint32_t start = open_record(recording, tag);
    write_bytes(&recording->out, payload, size);
    close_record(recording, start);
    return true;
}

bool cn_append_asset(cairn_recording *recording, const asset *a) {
    if (!reserve_record(recording, 0, a)) {
        return false;
    }
    write_asset(recording, a);
    return true;
}
