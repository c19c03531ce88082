#include "persist/player.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/hull.h"
#include "persist/recorder.h"
#include "state/registry.h"

/// Reading past the end yields zeros and marks the reader as failed, so that callers need check only once.
typedef struct reader {
    const uint8_t *next;
    size_t remaining;
    bool failed;
} reader;

static const uint8_t *take_bytes(reader *in, size_t size) {
    in->failed |= size > in->remaining;
    if (in->failed) {
        return NULL;
    }
    in->next += size;
    in->remaining -= size;
    return in->next - size;
}

static void read_bytes(reader *in, void *target, size_t size) {
    const uint8_t *bytes = take_bytes(in, size);
    if (bytes) {
        memcpy(target, bytes, size);
    }
}

static uint32_t read_u32(reader *in) {
    uint32_t value = 0;
    read_bytes(in, &value, sizeof value);
    return value;
}

static uint64_t read_u64(reader *in) {
    uint64_t value = 0;
    read_bytes(in, &value, sizeof value);
    return value;
}

static const char *read_name(reader *in) {
    uint32_t size = read_u32(in);
    const uint8_t *text = take_bytes(in, size);
    in->failed |= !text || size == 0 || text[size - 1] != '\0';
    return in->failed ? NULL : (const char *)text;
}

static void read_geometry(const cairn_player *player, reader *in, cairn_geometry *geometry) {
    uint32_t type = read_u32(in);
    if (type == CAIRN_SHAPE_HULL) {
        uint32_t ordinal = read_u32(in);
        in->failed |= ordinal >= player->hulls.count;
        geometry->hull = in->failed ? NULL : player->hulls.data[ordinal];
    } else {
        in->failed |= cn_geometry_size(type) == 0;
        read_bytes(in, &geometry->box, cn_geometry_size(type));
    }
    geometry->type = in->failed ? CAIRN_SHAPE_SPHERE : (cairn_shape_type)type;
}

/// Reads the rest of a payload: fields, and the result after them. False if it is not exactly that.
static bool read_fields(const cairn_player *player, reader *in, const field *fields, void *values, uint64_t *result) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        void *value = (char *)values + f->offset;
        if (f->kind == FIELD_NAME) {
            *(const char **)value = read_name(in);
        } else if (f->kind == FIELD_GEOMETRY) {
            read_geometry(player, in, value);
        } else if (f->kind == FIELD_BOOL) {
            const uint8_t *byte = take_bytes(in, 1);
            *(bool *)value = byte && *byte != 0;
        } else {
            read_bytes(in, value, cn_field_size(f->kind));
        }
    }
    *result = read_u64(in);
    return !in->failed && in->remaining == 0;
}

static cairn_status refuse_record(const cairn_player *player, const char *fault) {
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "the record at byte %.0f %s", (double)player->cursor, fault);
}

static void compare(cairn_player *player, uint64_t recorded, uint64_t replayed) {
    player->has_diverged |= recorded != replayed;
}

static cairn_status play_hull(cairn_player *player, reader *in) {
    uint32_t max_vertices = read_u32(in);
    size_t size = in->remaining;
    if (in->failed || size == 0 || size % sizeof(vec3) != 0) {
        return refuse_record(player, "is not a whole hull");
    }
    vec3 *points = array_reserve(player->hulls, player->hulls.count + 1) ? cn_allocate(size) : NULL;
    if (!points) {
        return cn_refuse_out_of_memory();
    }
    read_bytes(in, points, size);
    cairn_hull *hull;
    cairn_status status = cn_build_hull(points, (uint32_t)(size / sizeof(vec3)), max_vertices, &hull);
    cn_release(points, size);
    if (status == CAIRN_OK) {
        array_push(player->hulls, hull);
    }
    return status;
}

static cairn_status play_ray(cairn_player *player, const world *w, reader *in) {
    ray_query query = {0};
    uint64_t recorded;
    if (!read_fields(player, in, cn_ray_fields, &query, &recorded)) {
        return refuse_record(player, "is not a whole ray");
    }
    cairn_status status = cn_validate_fields(cn_ray_fields, &query);
    if (status == CAIRN_OK) {
        cairn_ray_result answer = cn_cast_ray_closest(w, &query);
        compare(player, recorded, cn_ray_result(&answer, &player->digest));
    }
    return status;
}

static cairn_status play_command(cairn_player *player, world *w, uint32_t number, reader *in) {
    const command_description *description = cn_describe_command(number);
    if (!description) {
        return refuse_record(player, "is of a kind that this release does not know");
    }
    command c = {.number = (command_number)number};
    cairn_key target = read_u64(in);
    uint64_t recorded;
    if (!read_fields(player, in, description->fields, &c.arguments, &recorded)) {
        return refuse_record(player, "is not a whole command");
    }
    if (TARGET_OF(number) != TARGET_WORLD) {
        c.target = TARGET_OF(number) == TARGET_BODY ? cn_find_body(w, target) : cn_find_shape(w, target);
    }
    if (c.target == NONE) {
        return refuse_record(player, "names a body or a shape that does not exist");
    }

    cairn_status status = cn_validate_command(&c);
    status = status == CAIRN_OK ? cn_run_command(w, &c) : status;
    if (status == CAIRN_OK || (number == WORLD_STEP && status == CAIRN_ERROR_LIMIT_EXCEEDED)) {
        compare(player, recorded, cn_command_result(w, &c, &player->digest));
        return CAIRN_OK;
    }
    return status;
}

static cairn_status play_record(cairn_player *player, world *w, uint32_t *tag) {
    const uint8_t *start = player->bytes + player->cursor;
    reader file = {start, player->size - player->cursor, false};
    *tag = read_u32(&file);
    uint32_t size = read_u32(&file);
    reader payload = {take_bytes(&file, size), size, false};
    uint32_t checksum = read_u32(&file);
    if (file.failed) {
        return refuse_record(player, "is missing or incomplete: the recording was cut short");
    }
    player->checksum = hash_bytes(player->checksum, start, (size_t)RECORD_HEADER_SIZE + size);
    if (checksum != (uint32_t)player->checksum) {
        return refuse_record(player, "is damaged");
    }

    cairn_status status;
    if (*tag == RECORD_END) {
        player->has_ended = true;
        status = file.remaining == 0 ? CAIRN_OK : refuse_record(player, "ends the recording, but more follows");
    } else if (*tag == RECORD_HULL) {
        status = play_hull(player, &payload);
    } else if (*tag == RECORD_RAY) {
        status = play_ray(player, w, &payload);
    } else {
        status = play_command(player, w, *tag, &payload);
    }
    player->cursor = player->size - file.remaining;
    return status == CAIRN_ERROR_INVALID_ARGUMENT ? CAIRN_ERROR_BAD_DATA : status;
}

bool cn_play_frame(cairn_player *player, world *w) {
    uint32_t tag = 0;
    while (player->status == CAIRN_OK && !player->has_ended && tag != WORLD_STEP) {
        player->status = play_record(player, w, &tag);
    }
    return player->status == CAIRN_OK && tag == WORLD_STEP;
}

cairn_player *cn_create_player(const uint8_t *data, size_t size) {
    reader header = {data, size, false};
    const uint8_t *magic = take_bytes(&header, MAGIC_SIZE);
    uint32_t format_version = read_u32(&header);
    read_u32(&header); // the simulation version, of which there has been only one
    if (header.failed || memcmp(magic, RECORDING_MAGIC, MAGIC_SIZE) != 0) {
        cn_refuse(CAIRN_ERROR_BAD_DATA, "the data is not a Cairn recording");
        return NULL;
    }
    if (format_version != FORMAT_VERSION) {
        cn_refuse(CAIRN_ERROR_BAD_DATA, "the recording has format version %u, and this release reads version %d",
                  format_version, FORMAT_VERSION);
        return NULL;
    }

    cairn_player *player = cn_allocate(sizeof *player);
    uint8_t *bytes = player ? cn_allocate(size) : NULL;
    if (!bytes) {
        cn_release(player, sizeof *player);
        cn_refuse_out_of_memory();
        return NULL;
    }
    *player = (cairn_player){.bytes = memcpy(bytes, data, size),
                             .size = size,
                             .cursor = FILE_HEADER_SIZE,
                             .checksum = hash_bytes(HASH_START, data, FILE_HEADER_SIZE),
                             .digest = {HASH_START, HASH_START}};
    return player;
}

void cn_destroy_player(cairn_player *player) {
    for (uint32_t i = 0; i < player->hulls.count; i++) {
        cn_release_hull(player->hulls.data[i]);
    }
    array_free(player->hulls);
    cn_release(player->bytes, player->size);
    cn_release(player, sizeof *player);
}
