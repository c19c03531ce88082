#include "support/saves.h"

#include "persist/records.h"
#include "persist/save_format.h"

#include <stdlib.h>

static cairn_save *save_with(cairn_world_id world, const cairn_save_def *def) {
    cairn_save *save = cairn_create_save();
    CHECK_OK(cairn_world_save(world, def, save));
    return save;
}

cairn_save *save_of(cairn_world_id world) {
    return save_with(world, NULL);
}

cairn_save *description_of(cairn_world_id world) {
    cairn_save_def def = cairn_default_save_def();
    def.omit_continuation = true;
    return save_with(world, &def);
}

cairn_world_id load_new(const cairn_save *save) {
    cairn_world_id world = cairn_load_world(NULL, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0);
    if (!CHECK(cairn_world_is_valid(world))) {
        test_note("%s", cairn_last_error().message);
    }
    return world;
}

cairn_status load_into(cairn_world_id world, const cairn_save *save) {
    cairn_status status = cairn_world_load(world, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0);
    if (status != CAIRN_OK) {
        test_note("%s", cairn_last_error().message);
    }
    return status;
}

bool saves_are_equal(const cairn_save *a, const cairn_save *b) {
    return cairn_save_size(a) == cairn_save_size(b) &&
           memcmp(cairn_save_data(a), cairn_save_data(b), cairn_save_size(a)) == 0;
}

bool worlds_are_equal(cairn_world_id a, cairn_world_id b) {
    cairn_save *save_a = save_of(a);
    cairn_save *save_b = save_of(b);
    bool are_equal = saves_are_equal(save_a, save_b);
    cairn_destroy_save(save_a);
    cairn_destroy_save(save_b);
    return are_equal;
}

uint8_t *copy_of(const cairn_save *save, size_t extra) {
    uint8_t *copy = calloc(cairn_save_size(save) + extra, 1);
    REQUIRE(copy);
    return memcpy(copy, cairn_save_data(save), cairn_save_size(save));
}

void reseal(uint8_t *data, size_t size) {
    uint64_t stated_size = size;
    memcpy(data + SAVE_SIZE_OFFSET, &stated_size, sizeof stated_size);
    uint64_t checksum = hash_bytes(HASH_START, data, size - sizeof checksum);
    memcpy(data + size - sizeof checksum, &checksum, sizeof checksum);
}

size_t find_section(const uint8_t *data, size_t size, const char *tag) {
    for (size_t place = SAVE_HEADER_SIZE; place + sizeof(uint64_t) < size;) {
        if (memcmp(data + place, tag, TAG_SIZE) == 0) {
            return place;
        }
        uint32_t section_size;
        memcpy(&section_size, data + place + TAG_SIZE, sizeof section_size);
        bool is_continuation = memcmp(data + place, CONTINUATION_TAG, TAG_SIZE) == 0;
        place += TAG_SIZE + sizeof section_size + (is_continuation ? sizeof(uint64_t) : section_size);
    }
    return 0;
}

void note_sections(const uint8_t *data, size_t size, bool *is_held) {
    save_directory directory;
    CHECK_OK(cn_open_save(data, size, &directory));
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        is_held[id] |= directory.sections[id].count > 0;
    }
}

void note_tags(const uint8_t *data, size_t size, bool *is_held) {
    for (record r = {.end = FILE_HEADER_SIZE}; r.end < size;) {
        r = cn_record_at(data, size, r.end);
        REQUIRE(!r.payload.failed && r.tag < COMMAND_NUMBER_END);
        is_held[r.tag] = true;
    }
}

void check_every_tag(const bool *is_held, const char *advice) {
    for (uint32_t tag = RECORD_END; tag < COMMAND_NUMBER_END; tag++) {
        test_context("%s the tag 0x%x", advice, tag);
        CHECK(is_held[tag] || (tag > RECORD_RELEASE && !cn_describe_command(tag)));
    }
    test_context("");
}

cairn_body_id body_named(cairn_world_id world, const char *name) {
    enum { MOST_BODIES = 64 };
    cairn_body_id bodies[MOST_BODIES];
    int count = cairn_world_get_bodies(world, bodies, MOST_BODIES);
    for (int i = 0; i < count && i < MOST_BODIES; i++) {
        char text[16];
        cairn_body_get_name(bodies[i], text, sizeof text);
        if (strcmp(text, name) == 0) {
            return bodies[i];
        }
    }
    return (cairn_body_id){0};
}
