#include "persist/player.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/asset.h"
#include "persist/reader.h"
#include "persist/recorder.h"
#include "state/registry.h"

/// Reads the result that ends a payload. False if the payload was not exactly what has been read.
static bool read_result(reader *in, uint64_t *result) {
    *result = read_u64(in);
    return !in->failed && in->remaining == 0;
}

static cairn_status refuse_record(const cairn_player *player, const char *fault) {
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "the record at byte %.0f %s", (double)player->cursor, fault);
}

static void compare(cairn_player *player, uint64_t recorded, uint64_t replayed) {
    player->has_diverged |= recorded != replayed;
}

static cairn_status play_asset(cairn_player *player, reader *in) {
    uint32_t type = read_u32(in);
    if (in->failed || !has_asset(type)) {
        return refuse_record(player, "is not a hull, a mesh, a height field or a compound");
    }
    if (!array_reserve(player->assets, player->assets.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    const asset *built;
    cairn_status status = cn_build_asset(type, in->next, in->remaining, &built);
    if (status == CAIRN_OK) {
        array_push(player->assets, built);
    }
    return status;
}

static cairn_status play_query(cairn_player *player, const world *w, reader *in) {
    uint32_t subject = read_u32(in);
    uint32_t form = read_u32(in);
    if (subject >= QUERY_SUBJECT_COUNT || form >= FORM_VISIT) {
        return refuse_record(player, "is a query that this release does not know");
    }
    query q = make_query((query_subject)subject, (query_form)form, (cairn_position){0}, (cairn_query_filter){0});
    field_store store;
    store.assets = &player->assets;

    cairn_key body_key = read_u64(in);
    read_bytes(in, &q.filter, sizeof q.filter);
    if (body_key != 0) {
        q.body = cn_find_body(w, body_key);
        cn_read_fields(in, &store, cn_body_query_fields, &q);
    }
    cn_read_fields(in, &store, cn_query_descriptions[subject].fields, &q);
    if (cn_query_descriptions[subject].geometry != GEOMETRY_UNUSED) {
        cn_read_geometry(in, &store, &q.geometry);
    }
    uint64_t recorded;
    if (!read_result(in, &recorded)) {
        return refuse_record(player, "is not a whole query");
    }
    if (body_key != 0 && q.body == NONE) {
        return refuse_record(player, "names a body that does not exist");
    }

    cairn_status status = cn_validate_query(&q);
    if (status == CAIRN_OK) {
        query_answer answer = {0};
        cn_run_query(w, &q, &answer);
        compare(player, recorded, cn_query_result(w, &q, &answer, &player->digest));
    }
    return status;
}

static cairn_status play_answers(cairn_player *player, reader *in) {
    player->callbacks = read_u32(in);
    if (in->failed || in->remaining % sizeof(uint32_t) != 0) {
        return refuse_record(player, "is not a whole list of answers");
    }
    player->answer_bytes = in->next;
    player->answer_count = (uint32_t)(in->remaining / sizeof(uint32_t));
    return CAIRN_OK;
}

/// Steps with the recorded answers in place of any callbacks. It must use them all, and need no more.
static cairn_status play_step(cairn_player *player, world *w, command *c) {
    if (!array_reserve(w->answers.words, player->answer_count)) {
        return cn_refuse_out_of_memory();
    }
    if (player->answer_count > 0) {
        memcpy(w->answers.words.data, player->answer_bytes, player->answer_count * sizeof(uint32_t));
    }
    w->answers.words.count = player->answer_count;
    w->answers.callbacks = player->callbacks;
    w->answers.cursor = 0;
    w->answers.has_failed = false;
    player->callbacks = 0;
    player->answer_count = 0;

    w->answers.mode = ANSWERS_REPLAYED;
    cairn_status status = cn_run_command(w, c);
    w->answers.mode = w->recording ? ANSWERS_RECORDED : ANSWERS_LIVE;
    if (status == CAIRN_OK && w->state.core.sensors_are_stale) {
        return cn_refuse_out_of_memory();
    }
    if (took_effect(c, status)) {
        player->has_diverged |= w->answers.has_failed || w->answers.cursor != w->answers.words.count;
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
    field_store store;
    store.assets = &player->assets;
    cn_read_fields(in, &store, description->fields, &c.arguments);
    uint64_t recorded;
    if (!read_result(in, &recorded)) {
        return refuse_record(player, "is not a whole command");
    }
    if (TARGET_OF(number) != TARGET_WORLD) {
        c.target = TARGET_OF(number) == TARGET_BODY    ? cn_find_body(w, target)
                   : TARGET_OF(number) == TARGET_SHAPE ? cn_find_shape(w, target)
                                                       : cn_find_joint(w, target);
    }
    if (c.target == NONE) {
        return refuse_record(player, "names a body or a shape that does not exist");
    }

    cairn_status status = cn_validate_command(&c);
    if (status != CAIRN_OK) {
        return status;
    }
    status = number == WORLD_STEP ? play_step(player, w, &c) : cn_run_command(w, &c);
    if (took_effect(&c, status)) {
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
    } else if (*tag == RECORD_ASSET) {
        status = play_asset(player, &payload);
    } else if (*tag == RECORD_QUERY) {
        status = play_query(player, w, &payload);
    } else if (*tag == RECORD_ANSWERS) {
        status = play_answers(player, &payload);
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
    cn_free_asset_list(&player->assets);
    cn_release(player->bytes, player->size);
    cn_release(player, sizeof *player);
}
