#include "persist/records.h"

#include "base/error.h"
#include "geometry/asset.h"

record cn_record_at(const uint8_t *bytes, size_t size, size_t start) {
    reader file = {bytes + start, size - start, false};
    uint32_t tag = read_u32(&file);
    uint32_t payload_size = read_u32(&file);
    const uint8_t *payload = take_bytes(&file, payload_size);
    take_bytes(&file, sizeof(uint32_t));
    return (record){tag, start, size - file.remaining, {payload, payload_size, file.failed}};
}

cairn_status cn_refuse_record(size_t start, const char *fault) {
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "the record at byte %.0f %s", (double)start, fault);
}

static bool is_spent(const reader *in) {
    return !in->failed && in->remaining == 0;
}

bool cn_is_recording(const uint8_t *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, RECORDING_MAGIC, MAGIC_SIZE) == 0;
}

static cairn_status read_header(const uint8_t *bytes, size_t size, cairn_recording_info *info) {
    if (!cn_is_recording(bytes, size)) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the data is not a Cairn recording");
    }
    reader header = {bytes + MAGIC_SIZE, size - MAGIC_SIZE, false};
    info->format_version = read_u32(&header);
    info->simulation_version = read_u32(&header);
    info->can_compare = info->simulation_version == SIMULATION_VERSION;
    if (header.failed) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the recording was cut short within its header");
    }
    if (info->format_version != FORMAT_VERSION) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the recording has format version %u, and this release reads version %d",
                         info->format_version, FORMAT_VERSION);
    }
    return CAIRN_OK;
}

/// Returns what is wrong with a record that names a snapshot, or null. There is room for another span.
static const char *follow_snapshot(recording_index *index, record r) {
    uint32_t number = read_u32(&r.payload);
    if (!is_spent(&r.payload)) {
        return "is not the number of a snapshot";
    }
    if (r.tag == RECORD_SNAPSHOT) {
        if (number != index->snapshots.count) {
            return "numbers a snapshot out of turn";
        }
        array_push(index->snapshots, (snapshot_span){.taken = r.start});
        return NULL;
    }
    if (number >= index->snapshots.count || index->snapshots.data[number].is_released) {
        return "names a snapshot that does not exist";
    }
    if (r.tag == RECORD_RESTORE) {
        index->snapshots.data[number].last_restore = r.start;
    } else {
        index->snapshots.data[number].is_released = true;
    }
    return NULL;
}

/// Returns what is wrong with a whole record, or null.
static const char *check_record(recording_index *index, record r, uint64_t *checksum) {
    *checksum = hash_bytes(*checksum, r.payload.next - RECORD_HEADER_SIZE, RECORD_HEADER_SIZE + r.payload.remaining);
    reader tail = {r.payload.next + r.payload.remaining, sizeof(uint32_t), false};
    if (read_u32(&tail) != (uint32_t)*checksum) {
        return "fails its checksum";
    }
    if (index->opening_end == 0 && r.tag != RECORD_ASSET && r.tag != RECORD_SAVE) {
        return "comes before the opening save";
    }
    bool names_snapshot = r.tag == RECORD_SNAPSHOT || r.tag == RECORD_RESTORE || r.tag == RECORD_RELEASE;
    return names_snapshot ? follow_snapshot(index, r) : NULL;
}

static void count_record(cairn_recording_info *info, uint32_t tag) {
    info->frame_count += tag == WORLD_STEP;
    info->command_count += tag > WORLD_STEP;
    info->query_count += tag == RECORD_QUERY;
    info->snapshot_count += tag == RECORD_SNAPSHOT;
    info->restore_count += tag == RECORD_RESTORE;
    info->save_count += tag == RECORD_SAVE;
    info->asset_count += tag == RECORD_ASSET;
}

static cairn_status end_early(recording_index *index, cairn_recording_ending ending, size_t start, const char *fault) {
    index->info.ending = ending;
    index->fault = fault;
    index->fault_start = start;
    return index->opening_end > 0 ? CAIRN_OK : cn_refuse_ending(index);
}

cairn_status cn_index_recording(const uint8_t *bytes, size_t size, recording_index *index) {
    cairn_status status = read_header(bytes, size, &index->info);
    if (status != CAIRN_OK) {
        return status;
    }
    cairn_recording_info counts = index->info;
    uint64_t checksum = hash_bytes(HASH_START, bytes, FILE_HEADER_SIZE);
    for (record r = {.end = FILE_HEADER_SIZE}; r.tag != RECORD_END;) {
        r = cn_record_at(bytes, size, r.end);
        if (r.payload.failed) {
            return end_early(index, CAIRN_RECORDING_CUT_SHORT, r.start, "is missing or incomplete");
        }
        if (r.tag == RECORD_SNAPSHOT && !array_reserve(index->snapshots, index->snapshots.count + 1)) {
            return cn_refuse_out_of_memory();
        }
        const char *fault = check_record(index, r, &checksum);
        if (fault) {
            return end_early(index, CAIRN_RECORDING_DAMAGED, r.start, fault);
        }
        count_record(&counts, r.tag);

        // Whatever follows the last whole step of a broken file is left out.
        bool opens = r.tag == RECORD_SAVE && index->opening_end == 0;
        if (opens || r.tag == WORLD_STEP || r.tag == RECORD_END) {
            index->opening_end = opens ? r.end : index->opening_end;
            index->end = r.end;
            index->info = counts;
        }
    }
    return index->end == size
               ? CAIRN_OK
               : end_early(index, CAIRN_RECORDING_DAMAGED, index->end, "follows the end of the recording");
}

cairn_status cn_refuse_ending(const recording_index *index) {
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "the recording %s after %d whole steps: the record at byte %.0f %s",
                     index->info.ending == CAIRN_RECORDING_CUT_SHORT ? "was cut short" : "is damaged",
                     index->info.frame_count, (double)index->fault_start, index->fault);
}

cairn_status cn_read_asset(record r, asset_list *assets) {
    uint32_t type = read_u32(&r.payload);
    if (r.payload.failed || !is_asset_type(type)) {
        return cn_refuse_record(r.start, "is not a hull, a mesh, a height field, a compound or a fabric");
    }
    if (!array_reserve(*assets, assets->count + 1)) {
        return cn_refuse_out_of_memory();
    }
    const asset *built;
    cairn_status status = cn_build_asset(type, r.payload.next, r.payload.remaining, &built);
    if (status == CAIRN_OK) {
        array_push(*assets, built);
    }
    return status;
}

cairn_status cn_read_command(record r, field_store *store, recorded_command *found) {
    const command_description *description = cn_describe_command(r.tag);
    if (!description) {
        return cn_refuse_record(r.start, "is of a kind that this release does not know");
    }
    *found = (recorded_command){.call.number = (command_number)r.tag, .target = read_u64(&r.payload)};
    cn_read_fields(&r.payload, store, description->fields, &found->call.arguments);
    read_bytes(&r.payload, &found->result, result_size(r.tag));
    return is_spent(&r.payload) ? CAIRN_OK : cn_refuse_record(r.start, "is not a whole command");
}

cairn_status cn_read_query(record r, field_store *store, recorded_query *found) {
    reader *in = &r.payload;
    uint32_t subject = read_u32(in);
    uint32_t form = read_u32(in);
    if (subject >= QUERY_SUBJECT_COUNT || form > FORM_VISIT) {
        return cn_refuse_record(r.start, "is a query that this release does not know");
    }
    query *q = &found->question;
    *q = make_query((query_subject)subject, (query_form)form, (cairn_position){0}, (cairn_query_filter){0});
    found->body = read_u64(in);
    q->sees_soft_bodies = found->body == 0 && form != FORM_VISIT;
    read_bytes(in, &q->filter, sizeof q->filter);
    if (found->body != 0) {
        cn_read_fields(in, store, cn_body_query_fields, q);
    }
    cn_read_fields(in, store, cn_query_descriptions[subject].fields, q);
    if (cn_query_descriptions[subject].geometry != GEOMETRY_UNUSED) {
        cn_read_geometry(in, store, &q->geometry);
    }
    found->answer_hash = read_u64(in);
    return is_spent(in) ? CAIRN_OK : cn_refuse_record(r.start, "is not a whole query");
}

cairn_status cn_read_answers(record r, recorded_answers *found) {
    uint32_t callbacks = read_u32(&r.payload);
    if (r.payload.failed || r.payload.remaining % sizeof(logged_answer) != 0) {
        return cn_refuse_record(r.start, "is not a whole list of answers");
    }
    *found = (recorded_answers){callbacks, (uint32_t)(r.payload.remaining / sizeof(logged_answer)), r.payload.next};
    return CAIRN_OK;
}
