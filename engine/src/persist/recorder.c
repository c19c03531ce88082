#include "persist/recorder.h"

#include "base/error.h"
#include "geometry/asset.h"
#include "state/names.h"

/// Enough for the fields of fixed size and the proxy of any one command or query, with the end record after it.
enum { RECORD_ROOM = sizeof(command) + sizeof(query) + CAIRN_MAX_PROXY_POINTS * sizeof(vec3) + 4 * RECORD_OVERHEAD };

static _Thread_local char this_thread;

static uint8_t *append_bytes(cairn_recording *recording, size_t size) {
    REQUIRE(size <= recording->bytes.capacity - recording->bytes.count);
    recording->bytes.count += (uint32_t)size;
    return recording->bytes.data + recording->bytes.count - size;
}

static void write_bytes(cairn_recording *recording, const void *data, size_t size) {
    if (size > 0) {
        memcpy(append_bytes(recording, size), data, size);
    }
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

static uint32_t find_asset(const cairn_recording *recording, const asset *a) {
    uint32_t ordinal = key_set_find_index(&recording->asset_index, a->hash);
    const asset *known = ordinal != NONE ? recording->assets.data[ordinal] : NULL;
    return known && (known == a || cn_assets_equal(a, known)) ? ordinal : NONE;
}

/// Makes room for a record with `extra` bytes of names and materials, and for its asset, which may be null.
static bool reserve_record(cairn_recording *recording, uint64_t extra, const asset *a) {
    if (!a || find_asset(recording, a) != NONE) {
        return reserve_bytes(recording, extra);
    }
    return recording->assets.count < CAIRN_MAX_OBJECTS &&
           array_reserve(recording->assets, recording->assets.count + 1) &&
           cn_key_set_reserve_more(&recording->asset_index, INDEX_BITS, 1) &&
           reserve_bytes(recording, extra + cn_asset_source_size(a) + sizeof(uint32_t) + RECORD_OVERHEAD);
}

/// Writes the asset's record unless it has one already, and returns its ordinal: NONE for null.
static uint32_t write_asset(cairn_recording *recording, const asset *a) {
    uint32_t ordinal = a ? find_asset(recording, a) : NONE;
    if (!a || ordinal != NONE) {
        return ordinal;
    }
    uint32_t start = open_record(recording, RECORD_ASSET);
    write_u32(recording, a->type);
    cn_write_asset_source(a, append_bytes(recording, cn_asset_source_size(a)));
    close_record(recording, start);

    cn_retain_asset(a);
    cn_key_set_add(&recording->asset_index, INDEX_BITS, indexed_hash(a->hash, recording->assets.count));
    array_push(recording->assets, a);
    return recording->assets.count - 1;
}

static void write_geometry(cairn_recording *recording, const cairn_geometry *geometry, uint32_t asset_ordinal) {
    write_u32(recording, geometry->type);
    if (geometry->type == CAIRN_SHAPE_PROXY) {
        write_bytes(recording, &geometry->proxy.radius, sizeof(float));
        write_u32(recording, (uint32_t)geometry->proxy.count);
        write_bytes(recording, geometry->proxy.points, (size_t)geometry->proxy.count * sizeof(vec3));
        return;
    }
    write_bytes(recording, &geometry->box, cn_geometry_value_size(geometry->type));
    if (has_asset(geometry->type)) {
        write_u32(recording, asset_ordinal);
    }
}

static const void *field_value(const field *f, const void *values) {
    return (const char *)values + f->offset;
}

/// For fields that are all of fixed size.
static void write_plain_fields(cairn_recording *recording, const field *fields, const void *values) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        write_bytes(recording, field_value(f, values), cn_field_size(f->kind));
    }
}

static const char *name_text(const void *value) {
    const char *text = *(const char *const *)value;
    return text ? text : "";
}

static void write_field(cairn_recording *recording, const field *f, const void *value, uint32_t asset_ordinal) {
    if (f->kind == FIELD_NAME) {
        size_t size = strlen(name_text(value)) + 1;
        write_u32(recording, (uint32_t)size);
        write_bytes(recording, name_text(value), size);
    } else if (f->kind == FIELD_MATERIALS) {
        material_span span = load_material_span(value);
        write_u32(recording, (uint32_t)span.count);
        for (int i = 0; i < span.count; i++) {
            write_plain_fields(recording, cn_material_fields, &span.materials[i]);
        }
    } else if (f->kind == FIELD_GEOMETRY) {
        write_geometry(recording, value, asset_ordinal);
    } else {
        write_bytes(recording, value, cn_field_size(f->kind));
    }
}

/// What a command's record needs beyond RECORD_ROOM. A command has at most one geometry.
typedef struct command_needs {
    uint64_t extra_bytes;
    const asset *asset;
} command_needs;

static command_needs needs_of(const command *c) {
    command_needs needs = {0};
    for (const field *f = cn_describe_command(c->number)->fields; f->kind != FIELD_END; f++) {
        const void *value = field_value(f, &c->arguments);
        if (f->kind == FIELD_NAME) {
            needs.extra_bytes += strlen(name_text(value)) + 1;
        } else if (f->kind == FIELD_MATERIALS) {
            needs.extra_bytes += (uint64_t)load_material_span(value).count * sizeof(cairn_surface_material);
        } else if (f->kind == FIELD_GEOMETRY) {
            needs.asset = geometry_asset(value);
        }
    }
    return needs;
}

static void write_command(cairn_recording *recording, const command *c, cairn_key target, const asset *a) {
    uint32_t asset_ordinal = write_asset(recording, a);
    uint32_t start = open_record(recording, c->number);
    write_u64(recording, target);
    for (const field *f = cn_describe_command(c->number)->fields; f->kind != FIELD_END; f++) {
        write_field(recording, f, field_value(f, &c->arguments), asset_ordinal);
    }
    write_u64(recording, cn_command_result(recording->world, c, &recording->digest));
    close_record(recording, start);
}

/// Writes what the callbacks answered in the step just taken. False when there is no memory.
static bool write_answers(cairn_recording *recording) {
    const world *w = recording->world;
    if (w->answers.callbacks == 0) {
        return true;
    }
    size_t size = w->answers.words.count * sizeof(uint32_t);
    if (w->answers.has_failed || !reserve_bytes(recording, size + sizeof(uint32_t) + RECORD_OVERHEAD)) {
        return false;
    }
    uint32_t start = open_record(recording, RECORD_ANSWERS);
    write_u32(recording, w->answers.callbacks);
    write_bytes(recording, w->answers.words.data, size);
    close_record(recording, start);
    return true;
}

/// False if, for want of memory, a replay could not repeat the step.
static bool write_step_answers(cairn_recording *recording, const command *c, cairn_status status) {
    const world *w = recording->world;
    if (!took_effect(c, status)) {
        // It is left out, but the pairs that the custom filter allowed in it remain, and are not asked about again.
        return w->answers.words.count == 0 && !w->answers.has_failed;
    }
    bool sensors_fell_behind = status == CAIRN_OK && w->state.core.sensors_are_stale;
    return !sensors_fell_behind && write_answers(recording);
}

static void detach(cairn_recording *recording) {
    recording->world->answers.mode = ANSWERS_LIVE;
    recording->world->recording = NULL;
    recording->world = NULL;
    cn_free_asset_list(&recording->assets);
    cn_table_free(&recording->asset_index.raw, sizeof *recording->asset_index.data);
    recording->asset_index = (key_set){0};
}

static cairn_key target_key(const world *w, const command *c) {
    switch (TARGET_OF(c->number)) {
    case TARGET_BODY:
        return cairn_body_key(body_handle(w, c->target));
    case TARGET_SHAPE:
        return cairn_shape_key(shape_handle(w, c->target));
    case TARGET_JOINT:
        return cairn_joint_key(joint_handle(w, c->target));
    default:
        return 0;
    }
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
    cairn_key target = target_key(w, c);
    cairn_status status = cn_apply_command(w, c);
    if (!w->recording) {
        return status;
    }
    if (c->number == WORLD_STEP && !write_step_answers(recording, c, status)) {
        detach(recording);
        cn_log("the recording was cut short: a step ran out of memory, and a replay could not repeat it");
        return status;
    }
    if (took_effect(c, status)) {
        write_command(recording, c, target, needs.asset);
    }
    return status;
}

static void write_query(cairn_recording *recording, const query *q, const query_answer *answer) {
    const world *w = recording->world;
    const query_description *description = &cn_query_descriptions[q->subject];
    uint32_t asset_ordinal = write_asset(recording, geometry_asset(&q->geometry));
    uint32_t start = open_record(recording, RECORD_QUERY);
    write_u32(recording, q->subject);
    write_u32(recording, q->form);
    write_u64(recording, q->body != NONE ? cairn_body_key(body_handle(w, q->body)) : 0);
    write_bytes(recording, &q->filter, sizeof q->filter);
    if (q->body != NONE) {
        write_plain_fields(recording, cn_body_query_fields, q);
    }
    write_plain_fields(recording, description->fields, q);
    if (description->geometry != GEOMETRY_UNUSED) {
        write_geometry(recording, &q->geometry, asset_ordinal);
    }
    write_u64(recording, cn_query_result(w, q, answer, &recording->digest));
    close_record(recording, start);
}

cairn_status cn_run_recorded_query(const world *w, const query *q, query_answer *answer) {
    bool is_recorded = w->recording->thread == &this_thread;
    if (is_recorded && !reserve_record(w->recording, 0, geometry_asset(&q->geometry))) {
        return cn_refuse_out_of_memory();
    }
    cn_run_query(w, q, answer);
    if (is_recorded) {
        write_query(w->recording, q, answer);
    }
    return CAIRN_OK;
}

/// Writes the commands that would make a new world like this one, which has no bodies yet.
static void write_setup(cairn_recording *recording, const world *w) {
    char name[CAIRN_MAX_NAME_LENGTH + 1];
    cn_read_name(w, w->state.core.name, name, sizeof name);
    command settings = {.number = WORLD_CONFIGURE, .arguments.world_def = cn_world_settings(w)};
    settings.arguments.world_def.name = name;
    write_command(recording, &settings, 0, NULL);

    for (uint32_t i = 0; i < w->state.named_materials.count; i++) {
        const named_material *entry = &w->state.named_materials.data[i];
        cn_read_name(w, entry->name, name, sizeof name);
        cairn_material material = {entry->surface, entry->density, entry->linear_damping, entry->angular_damping};
        command naming = {.number = WORLD_REGISTER_MATERIAL, .arguments.named = {name, material}};
        write_command(recording, &naming, 0, NULL);
    }
}

cairn_status cn_start_recording(world *w, cairn_recording *recording) {
    uint64_t setup_size = (w->state.named_materials.count + UINT64_C(1)) * (CAIRN_MAX_NAME_LENGTH + 1 + RECORD_ROOM);
    if (!array_reserve(recording->bytes, FILE_HEADER_SIZE + setup_size)) {
        return cn_refuse_out_of_memory();
    }
    recording->bytes.count = 0;
    recording->digest = (run_digest){HASH_START, HASH_START};
    recording->world = w;
    recording->thread = &this_thread;
    w->recording = recording;
    w->answers.mode = ANSWERS_RECORDED;

    write_bytes(recording, RECORDING_MAGIC, MAGIC_SIZE);
    write_u32(recording, FORMAT_VERSION);
    write_u32(recording, SIMULATION_VERSION);
    recording->checksum = hash_bytes(HASH_START, recording->bytes.data, FILE_HEADER_SIZE);
    write_setup(recording, w);
    return CAIRN_OK;
}

void cn_stop_recording(cairn_recording *recording) {
    close_record(recording, open_record(recording, RECORD_END));
    detach(recording);
}
