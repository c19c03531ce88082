#include "persist/recorder.h"

#include "base/error.h"
#include "geometry/hull.h"
#include "state/names.h"

/// Enough for any one command or query, with the end record after it.
enum { RECORD_ROOM = sizeof(command) + CAIRN_MAX_NAME_LENGTH + 4 * RECORD_OVERHEAD };

static _Thread_local char this_thread;

static void write_bytes(cairn_recording *recording, const void *data, size_t size) {
    REQUIRE(size <= recording->bytes.capacity - recording->bytes.count);
    memcpy(recording->bytes.data + recording->bytes.count, data, size);
    recording->bytes.count += (uint32_t)size;
}

static void write_u32(cairn_recording *recording, uint32_t value) {
    write_bytes(recording, &value, sizeof value);
}

static void write_u64(cairn_recording *recording, uint64_t value) {
    write_bytes(recording, &value, sizeof value);
}

/// Returns where the record starts.
static uint32_t open_record(cairn_recording *recording, uint32_t tag) {
    uint32_t start = recording->bytes.count;
    write_u32(recording, tag);
    write_u32(recording, 0);
    return start;
}

static void close_record(cairn_recording *recording, uint32_t start) {
    uint8_t *record = recording->bytes.data + start;
    uint32_t payload_size = recording->bytes.count - start - RECORD_HEADER_SIZE;
    memcpy(record + sizeof(uint32_t), &payload_size, sizeof payload_size);
    recording->checksum = hash_bytes(recording->checksum, record, RECORD_HEADER_SIZE + payload_size);
    write_u32(recording, (uint32_t)recording->checksum);
}

static bool reserve_bytes(cairn_recording *recording, uint64_t extra) {
    return array_reserve(recording->bytes, recording->bytes.count + extra + RECORD_ROOM);
}

static uint32_t find_hull(const cairn_recording *recording, const cairn_hull *hull) {
    uint32_t ordinal = key_set_find_index(&recording->hull_index, hull->hash);
    return ordinal != NONE && cn_hulls_equal(hull, recording->hulls.data[ordinal]) ? ordinal : NONE;
}

static bool reserve_hull(cairn_recording *recording, const cairn_hull *hull) {
    return find_hull(recording, hull) != NONE ||
           (recording->hulls.count < CAIRN_MAX_OBJECTS && array_reserve(recording->hulls, recording->hulls.count + 1) &&
            cn_key_set_reserve_more(&recording->hull_index, INDEX_BITS, 1) &&
            reserve_bytes(recording, hull->source_count * sizeof(vec3) + RECORD_OVERHEAD));
}

/// Writes the hull's record unless it has one already, and returns its ordinal.
static uint32_t write_hull(cairn_recording *recording, const cairn_hull *hull) {
    uint32_t ordinal = find_hull(recording, hull);
    if (ordinal != NONE) {
        return ordinal;
    }
    uint32_t start = open_record(recording, RECORD_HULL);
    write_u32(recording, hull->source_max_vertices);
    write_bytes(recording, hull->source_points, hull->source_count * sizeof(vec3));
    close_record(recording, start);

    cn_retain_hull(hull);
    cn_key_set_add(&recording->hull_index, INDEX_BITS, indexed_hash(hull->hash, recording->hulls.count));
    array_push(recording->hulls, hull);
    return recording->hulls.count - 1;
}

static void write_fields(cairn_recording *recording, const field *fields, const void *values, uint32_t hull_ordinal) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        const void *value = (const char *)values + f->offset;
        if (f->kind == FIELD_NAME) {
            const char *text = *(const char *const *)value ? *(const char *const *)value : "";
            write_u32(recording, (uint32_t)strlen(text) + 1);
            write_bytes(recording, text, strlen(text) + 1);
        } else if (f->kind == FIELD_GEOMETRY) {
            const cairn_geometry *geometry = value;
            write_u32(recording, geometry->type);
            write_bytes(recording, &geometry->box, cn_geometry_size(geometry->type));
            if (geometry->type == CAIRN_SHAPE_HULL) {
                write_u32(recording, hull_ordinal);
            }
        } else {
            write_bytes(recording, value, cn_field_size(f->kind));
        }
    }
}

static const cairn_hull *hull_argument(const command *c) {
    const cairn_geometry *geometry = &c->arguments.new_shape.geometry;
    return c->number == BODY_CREATE_SHAPE && geometry->type == CAIRN_SHAPE_HULL ? geometry->hull : NULL;
}

static void write_command(cairn_recording *recording, const command *c, cairn_key target) {
    uint32_t hull_ordinal = hull_argument(c) ? write_hull(recording, hull_argument(c)) : NONE;
    uint32_t start = open_record(recording, c->number);
    write_u64(recording, target);
    write_fields(recording, cn_describe_command(c->number)->fields, &c->arguments, hull_ordinal);
    write_u64(recording, cn_command_result(recording->world, c, &recording->digest));
    close_record(recording, start);
}

static cairn_key target_key(const world *w, const command *c) {
    switch (TARGET_OF(c->number)) {
    case TARGET_BODY:
        return cairn_body_key(body_handle(w, c->target));
    case TARGET_SHAPE:
        return cairn_shape_key(shape_handle(w, c->target));
    default:
        return 0;
    }
}

cairn_status cn_run_command(world *w, command *c) {
    cairn_recording *recording = w->recording;
    if (!recording) {
        return cn_apply_command(w, c);
    }
    if (!reserve_bytes(recording, 0) || (hull_argument(c) && !reserve_hull(recording, hull_argument(c)))) {
        return cn_refuse_out_of_memory();
    }
    cairn_key target = target_key(w, c);
    cairn_status status = cn_apply_command(w, c);

    // A step that meets the pair limit does so on every machine, and may have widened fat boxes first.
    bool took_effect = status == CAIRN_OK || (c->number == WORLD_STEP && status == CAIRN_ERROR_LIMIT_EXCEEDED);
    if (took_effect && w->recording) {
        write_command(recording, c, target);
    }
    return status;
}

cairn_status cn_record_ray(const world *w, const ray_query *query, const cairn_ray_result *answer) {
    cairn_recording *recording = w->recording;
    if (!recording || recording->thread != &this_thread || w->locked) {
        return CAIRN_OK;
    }
    if (!reserve_bytes(recording, 0)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t start = open_record(recording, RECORD_RAY);
    write_fields(recording, cn_ray_fields, query, NONE);
    write_u64(recording, cn_ray_result(answer, &recording->digest));
    close_record(recording, start);
    return CAIRN_OK;
}

cairn_status cn_start_recording(world *w, cairn_recording *recording) {
    if (!array_reserve(recording->bytes, FILE_HEADER_SIZE + RECORD_ROOM)) {
        return cn_refuse_out_of_memory();
    }
    recording->bytes.count = 0;
    recording->digest = (run_digest){HASH_START, HASH_START};
    recording->world = w;
    recording->thread = &this_thread;
    w->recording = recording;

    write_bytes(recording, RECORDING_MAGIC, MAGIC_SIZE);
    write_u32(recording, FORMAT_VERSION);
    write_u32(recording, SIMULATION_VERSION);
    recording->checksum = hash_bytes(HASH_START, recording->bytes.data, FILE_HEADER_SIZE);

    char name[CAIRN_MAX_NAME_LENGTH + 1];
    cn_read_name(w, w->state.core.name, name, sizeof name);
    command settings = {.number = WORLD_CONFIGURE, .arguments.world_def = cn_world_settings(w)};
    settings.arguments.world_def.name = name;
    write_command(recording, &settings, 0);
    return CAIRN_OK;
}

void cn_stop_recording(cairn_recording *recording) {
    close_record(recording, open_record(recording, RECORD_END));
    recording->world->recording = NULL;
    recording->world = NULL;

    for (uint32_t i = 0; i < recording->hulls.count; i++) {
        cn_release_hull(recording->hulls.data[i]);
    }
    array_free(recording->hulls);
    cn_table_free(&recording->hull_index.raw, sizeof *recording->hull_index.data);
    recording->hull_index = (key_set){0};
}
