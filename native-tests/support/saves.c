#include "support/saves.h"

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
