// Records are copied as they are, except for what each file numbers for itself: its assets and its snapshots.
#include "persist/join.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "geometry/asset.h"
#include "persist/recorder.h"
#include "persist/records.h"

typedef struct joiner {
    cairn_recording joined;
    writer payload; ///< of a record that is being rewritten

    // Of the part in hand.
    asset_list assets;
    uint32_t first_snapshot;
} joiner;

static cairn_status append_unchanged(joiner *j, record r) {
    bool has_room = cn_append_record(&j->joined, r.tag, r.payload.next, r.payload.remaining);
    return has_room ? CAIRN_OK : cn_refuse_out_of_memory();
}

static cairn_status append_rewritten(joiner *j, uint32_t tag) {
    reader payload = {j->payload.bytes.data, j->payload.bytes.count, false};
    j->payload.bytes.count = 0;
    return j->payload.failed ? cn_refuse_out_of_memory()
                             : append_unchanged(j, (record){.tag = tag, .payload = payload});
}

static cairn_status join_asset(joiner *j, record r) {
    cairn_status status = cn_read_asset(r, &j->assets);
    if (status == CAIRN_OK && !cn_append_asset(&j->joined, j->assets.data[j->assets.count - 1])) {
        return cn_refuse_out_of_memory();
    }
    return status;
}

static cairn_status join_command(joiner *j, record r) {
    field_store store;
    store.assets = &j->assets;
    recorded_command found;
    cairn_status status = cn_read_command(r, &store, &found);
    if (status != CAIRN_OK) {
        return status;
    }
    write_u64(&j->payload, found.target);
    cn_write_fields(&j->payload, &j->joined.ledger, cn_describe_command(r.tag)->fields, &found.call.arguments);
    write_bytes(&j->payload, &found.result, result_size(r.tag));
    return append_rewritten(j, r.tag);
}

static cairn_status join_query(joiner *j, record r) {
    field_store store;
    store.assets = &j->assets;
    recorded_query found;
    cairn_status status = cn_read_query(r, &store, &found);
    if (status != CAIRN_OK) {
        return status;
    }
    const asset *a = geometry_asset(&found.question.geometry);
    if (!a) {
        return append_unchanged(j, r);
    }
    // Such a query ends with its asset's ordinal and its answer.
    write_bytes(&j->payload, r.payload.next, r.payload.remaining - sizeof(uint32_t) - sizeof found.answer_hash);
    write_u32(&j->payload, cn_find_in_ledger(&j->joined.ledger, a));
    write_u64(&j->payload, found.answer_hash);
    return append_rewritten(j, r.tag);
}

static cairn_status join_record(joiner *j, record r) {
    switch (r.tag) {
    case RECORD_END:
        return CAIRN_OK;
    case RECORD_ASSET:
        return join_asset(j, r);
    case RECORD_QUERY:
        return join_query(j, r);
    case RECORD_ANSWERS:
    case RECORD_SAVE: // which names its geometry by content
        return append_unchanged(j, r);
    case RECORD_SNAPSHOT:
    case RECORD_RESTORE:
    case RECORD_RELEASE:
        j->joined.snapshot_count += r.tag == RECORD_SNAPSHOT;
        write_u32(&j->payload, j->first_snapshot + read_u32(&r.payload));
        return append_rewritten(j, r.tag);
    default:
        return join_command(j, r);
    }
}

static cairn_status check_part(const cairn_recording_part *part, const recording_index *index) {
    if (!index->info.can_compare) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "a recording of simulation version %u cannot be joined by version %d",
                         index->info.simulation_version, SIMULATION_VERSION);
    }
    if (part->frame_count == CAIRN_ALL_FRAMES) {
        return index->fault ? cn_refuse_ending(index) : CAIRN_OK;
    }
    if (part->frame_count < 0 || part->frame_count > index->info.frame_count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame_count must be from 0 to %d, got %d",
                         index->info.frame_count, part->frame_count);
    }
    return CAIRN_OK;
}

static cairn_status join_part(joiner *j, const cairn_recording_part *part, bool keeps_opening) {
    recording_index index = {0};
    cairn_status status = cn_index_recording(part->data, part->size, &index);
    array_free(index.snapshots);
    status = status == CAIRN_OK ? check_part(part, &index) : status;

    j->first_snapshot = j->joined.snapshot_count;
    int frame = 0;
    record r = {.end = FILE_HEADER_SIZE};
    while (status == CAIRN_OK && r.end < index.end && (r.end < index.opening_end || frame != part->frame_count)) {
        r = cn_record_at(part->data, part->size, r.end);
        if (keeps_opening || r.end != index.opening_end) {
            status = join_record(j, r);
        }
        frame += r.tag == WORLD_STEP;
    }
    cn_free_asset_list(&j->assets);
    j->assets = (asset_list){0};
    return status;
}

cairn_status cn_join_recordings(const cairn_recording_part *parts, int count, cairn_recording *joined) {
    joiner j = {0};
    cairn_status status = cn_begin_file(&j.joined) ? CAIRN_OK : cn_refuse_out_of_memory();
    float_mode host_mode = cn_enter_float_mode();
    for (int i = 0; i < count && status == CAIRN_OK; i++) {
        status = join_part(&j, &parts[i], i == 0 || !parts[i].is_continuous);
    }
    cn_leave_float_mode(host_mode);
    status = status == CAIRN_OK ? append_unchanged(&j, (record){.tag = RECORD_END}) : status;

    cn_free_ledger(&j.joined.ledger);
    array_free(j.payload.bytes);
    if (status == CAIRN_OK) {
        array_free(joined->out.bytes);
        *joined = j.joined;
    } else {
        array_free(j.joined.out.bytes);
    }
    return status;
}
