#include "state/names.h"

enum { FRAGMENT_LENGTH = sizeof((name_fragment *)0)->text };

static uint32_t length_of(const char *text) {
    return text ? (uint32_t)strlen(text) : 0;
}

uint32_t cn_name_fragment_count(const char *text) {
    return group_count(length_of(text), FRAGMENT_LENGTH);
}

bool cn_reserve_name(world *w, const char *text) {
    return pool_reserve_more(w->state.names, cn_name_fragment_count(text));
}

uint32_t cn_replace_name(world *w, uint32_t old_name, const char *text) {
    for (uint32_t index = old_name; index != NONE; index = w->state.names.data[index].next) {
        pool_give(w->state.names, index);
    }

    uint32_t length = length_of(text);
    uint32_t name = NONE;
    for (uint32_t remaining = group_count(length, FRAGMENT_LENGTH); remaining > 0; remaining--) {
        uint32_t start = (remaining - 1) * FRAGMENT_LENGTH;
        uint32_t index = pool_take(w->state.names);
        name_fragment *fragment = table_edit(w->state.names, index);
        *fragment = (name_fragment){.link = LINK_IN_USE, .next = name};
        memcpy(fragment->text, text + start, min_u32(FRAGMENT_LENGTH, length - start));
        name = index;
    }
    return name;
}

uint32_t cn_read_name(const world *w, uint32_t name, char *buffer, uint32_t capacity) {
    uint32_t length = 0;
    for (uint32_t index = name; index != NONE; index = w->state.names.data[index].next) {
        const char *text = w->state.names.data[index].text;
        for (uint32_t i = 0; i < FRAGMENT_LENGTH && text[i] != '\0'; i++, length++) {
            if (length < capacity) {
                buffer[length] = text[i];
            }
        }
    }
    if (capacity > 0) {
        buffer[min_u32(length, capacity - 1)] = '\0';
    }
    return length;
}
