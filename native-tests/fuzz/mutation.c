#include "fuzz/mutation.h"

#include "persist/records.h"
#include "support/forgery.h"
#include "support/saves.h"

enum { SIZE_WORD = sizeof(uint32_t), MOST_MOVED_BYTES = 4096 };

/// A stretch of a mutant.
typedef struct span {
    size_t start, size;
} span;

void repair_save(uint8_t *data, size_t size) {
    if (size >= SAVE_HEADER_SIZE + sizeof(uint64_t)) {
        reseal(data, size);
    }
}

/// The save within a record of a recording, or nothing.
static span save_within(record r) {
    bool has_save = r.tag == RECORD_SAVE && r.payload.remaining > sizeof(uint64_t);
    return has_save ? (span){r.start + RECORD_HEADER_SIZE + sizeof(uint64_t), r.payload.remaining - sizeof(uint64_t)}
                    : (span){0};
}

void repair_recording(uint8_t *data, size_t size) {
    if (size < FILE_HEADER_SIZE) {
        return;
    }
    for (record r = cn_record_at(data, size, FILE_HEADER_SIZE); !r.payload.failed;
         r = cn_record_at(data, size, r.end)) {
        repair_save(data + save_within(r).start, save_within(r).size);
    }
    repair_checksums(data, size);
}

/// Puts `size` bytes, which are not the mutant's own, in place of a span. False if there is no room.
static bool splice(mutant *m, span old, const uint8_t *bytes, size_t size) {
    if (m->size - old.size + size > m->capacity) {
        return false;
    }
    memmove(m->data + old.start + size, m->data + old.start + old.size, m->size - old.start - old.size);
    memcpy(m->data + old.start, bytes, size);
    m->size += size - old.size;
    return true;
}

static void add_to_word(uint8_t *place, size_t change) {
    uint32_t word;
    memcpy(&word, place, sizeof word);
    word += (uint32_t)change;
    memcpy(place, &word, sizeof word);
}

/// Drops a record, copies it to `place`, or scrambles its payload. Its size is the last word of its `head` bytes.
static bool rework_record(mutant *m, span whole, size_t head, size_t tail, size_t place) {
    uint8_t copy[MOST_MOVED_BYTES];
    if (whole.size > sizeof copy / 2) {
        return false;
    }
    memcpy(copy, m->data + whole.start, whole.size);
    uint32_t way = random_below(&m->random, 4);
    if (way < 2) {
        return way == 0 ? splice(m, whole, copy, 0) : splice(m, (span){place, 0}, copy, whole.size);
    }
    size_t old_size = whole.size - head - tail;
    size_t new_size = m->scramble(copy + head, old_size, old_size + (way == 2 && old_size > 0 ? 0 : 16));
    add_to_word(copy + head - SIZE_WORD, new_size - old_size);
    return splice(m, whole, copy, head + new_size + tail);
}

static span pick_save_record(mutant *m, reader records, uint32_t count) {
    span picked = {0};
    for (uint32_t left = 1 + random_below(&m->random, count); left > 0; left--) {
        picked.start = (size_t)(records.next - m->data);
        picked.size = SIZE_WORD + (size_t)read_u32(&records);
        take_bytes(&records, picked.size - SIZE_WORD);
    }
    return picked;
}

static bool rework_section(mutant *m, const save_directory *directory) {
    section_id id;
    do {
        id = (section_id)random_below(&m->random, SECTION_COUNT);
    } while (directory->sections[id].count == 0);
    reader records = directory->sections[id].records;
    span whole = pick_save_record(m, records, directory->sections[id].count);
    size_t place = pick_save_record(m, records, directory->sections[id].count).start;
    size_t old_size = m->size;
    if (!rework_record(m, whole, SIZE_WORD, 0, place)) {
        return false;
    }
    add_to_word(m->data + (records.next - m->data) - SIZE_WORD, m->size - old_size);
    if (cn_save_section(id)->is_continuation) {
        add_to_word(m->data + directory->description_size + TAG_SIZE, m->size - old_size);
    }
    return true;
}

static bool open_save(uint8_t *data, size_t size, save_directory *directory) {
    repair_save(data, size);
    return cn_open_save(data, size, directory) == CAIRN_OK && directory->sections[SECTION_WORLD].count > 0;
}

bool mutate_save(mutant *m) {
    save_directory directory;
    if (!open_save(m->data, m->size, &directory)) {
        return false;
    }
    if (random_below(&m->random, 3) == 0) {
        return rework_section(m, &directory);
    }
    forge_field(m->data, &directory, &m->random);
    return true;
}

/// Any whole record, or one marked as failed if there is none.
static record pick_record(mutant *m) {
    record picked = {.payload.failed = true};
    record r = {.end = FILE_HEADER_SIZE};
    for (uint32_t count = 1; !(r = cn_record_at(m->data, m->size, r.end)).payload.failed; count++) {
        picked = random_below(&m->random, count) == 0 ? r : picked;
    }
    return picked;
}

bool mutate_recording(mutant *m) {
    if (m->size < FILE_HEADER_SIZE) {
        return false;
    }
    record r = pick_record(m);
    if (r.payload.failed) {
        return false;
    }
    span save = save_within(r);
    save_directory directory;
    if (save.size > 0 && open_save(m->data + save.start, save.size, &directory)) {
        forge_field(m->data + save.start, &directory, &m->random);
        return true;
    }
    if (r.payload.remaining < SIZE_WORD || random_below(&m->random, 2) == 0) {
        span whole = {r.start, r.end - r.start};
        return rework_record(m, whole, RECORD_HEADER_SIZE, RECORD_OVERHEAD - RECORD_HEADER_SIZE, pick_record(m).start);
    }
    // Fields lie on words, counted from one end or the other, wherever no bool or name comes between.
    size_t offset = (size_t)SIZE_WORD * random_below(&m->random, (uint32_t)r.payload.remaining / SIZE_WORD);
    offset += random_below(&m->random, 4) == 0 ? r.payload.remaining % SIZE_WORD : 0;
    uint8_t *place = m->data + r.start + RECORD_HEADER_SIZE + offset;
    uint32_t word;
    memcpy(&word, place, sizeof word);
    word = forge_word(word, &m->random);
    memcpy(place, &word, sizeof word);
    return true;
}
