#include "support/forgery.h"

enum { MOST_RECORDS = 4096 };

void repair_checksums(uint8_t *bytes, size_t size) {
    uint64_t checksum = hash_bytes(HASH_START, bytes, FILE_HEADER_SIZE);
    for (size_t start = FILE_HEADER_SIZE; start + RECORD_OVERHEAD <= size;) {
        uint32_t payload_size;
        memcpy(&payload_size, bytes + start + sizeof(uint32_t), sizeof payload_size);
        if (payload_size > size - start - RECORD_OVERHEAD) {
            return;
        }
        checksum = hash_bytes(checksum, bytes + start, RECORD_HEADER_SIZE + payload_size);
        memcpy(bytes + start + RECORD_HEADER_SIZE + payload_size, &checksum, sizeof(uint32_t));
        start += RECORD_OVERHEAD + payload_size;
    }
}

/// Where a section's records lie, each with its size before it.
typedef struct record_map {
    size_t starts[MOST_RECORDS + 1];
    uint32_t count;
} record_map;

static void map_records(const uint8_t *data, reader records, record_map *map) {
    for (map->count = 0; records.remaining > 0 && map->count < MOST_RECORDS; map->count++) {
        map->starts[map->count] = (size_t)(records.next - data);
        take_bytes(&records, read_u32(&records));
    }
    map->starts[map->count] = (size_t)(records.next - data);
}

/// Where some field starts in a record, as far as its fields are of fixed size.
static size_t pick_field(const field *fields, size_t size, test_random *random) {
    size_t picked = 0;
    size_t offset = 0;
    for (uint32_t count = 1; fields->kind != FIELD_END && cn_field_size(fields->kind) > 0; fields++, count++) {
        size_t word_count = (cn_field_size(fields->kind) + 3) / 4;
        picked =
            random_below(random, count) == 0 ? offset + (size_t)4 * random_below(random, (uint32_t)word_count) : picked;
        offset += cn_field_size(fields->kind);
    }
    return offset < size && random_below(random, 2) ? offset + random_below(random, (uint32_t)(size - offset)) : picked;
}

uint32_t forge_word(uint32_t word, test_random *random) {
    static const uint32_t awkward[] = {0,          1,          2,          7,          128,        UINT32_MAX,
                                       0x7fc00000, 0x7f800000, 0x7f7fffff, 0xff7fffff, 0x67000000, 0xdd000000,
                                       0x49000000, 0xbf800000, 0x00800000, 0x1e000000, 0x38d1b717, 0x41cd0000};
    uint32_t way = random_below(random, 3);
    return way == 0   ? awkward[random_below(random, COUNT_OF(awkward))]
           : way == 1 ? word ^ 1u << random_below(random, 32)
                      : word + random_below(random, 7) - 3;
}

void forge_field(uint8_t *data, const save_directory *directory, test_random *random) {
    section_id id;
    do {
        id = (section_id)random_below(random, SECTION_COUNT);
    } while (directory->sections[id].count == 0);
    static record_map map;
    map_records(data, directory->sections[id].records, &map);
    uint32_t own = random_below(random, map.count);
    uint32_t other = random_below(random, map.count);
    size_t size = map.starts[own + 1] - map.starts[own] - sizeof(uint32_t);
    size_t offset = pick_field(cn_save_section(id)->fields, size, random);
    size_t width = size - offset < sizeof(uint32_t) ? size - offset : sizeof(uint32_t);
    uint8_t *place = data + map.starts[own] + sizeof(uint32_t) + offset;
    uint8_t *other_place = data + map.starts[other] + sizeof(uint32_t) + offset;
    bool other_has_it = other_place + width <= data + map.starts[other + 1];

    uint32_t word = 0;
    memcpy(&word, place, width);
    uint32_t way = random_below(random, 5);
    if (way < 2 && other_has_it) {
        memmove(place, other_place, width);
        memcpy(other_place, &word, way == 0 ? width : 0); // which makes it a swap
        return;
    }
    word = forge_word(word, random);
    memcpy(place, &word, width);
}
