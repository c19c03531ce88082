// Growable arrays. Only reserving can fail, so a change reserves all that it needs before it touches anything.
#pragma once

#include "base/core.h"

/// Any array, without its element type.
typedef struct raw_array {
    void *data;
    uint32_t count;
    uint32_t capacity;
} raw_array;

/// An array of `type`. All zeros is an empty one.
#define ARRAY(type)            \
    union {                    \
        raw_array raw;         \
        struct {               \
            type *data;        \
            uint32_t count;    \
            uint32_t capacity; \
        };                     \
    }

bool cn_array_grow(raw_array *array, size_t element_size, uint64_t capacity);
void cn_array_free(raw_array *array, size_t element_size);

static inline bool raw_array_reserve(raw_array *array, size_t element_size, uint64_t capacity) {
    return capacity <= array->capacity || cn_array_grow(array, element_size, capacity);
}

/// Makes room for `total` elements, keeping the first `count`. False, with nothing changed, when there is no memory.
#define array_reserve(array, total) raw_array_reserve(&(array).raw, sizeof *(array).data, total)

/// Appends an element, for which room has been reserved.
#define array_push(array, ...) (ASSERT((array).count < (array).capacity), (array).data[(array).count++] = (__VA_ARGS__))

#define array_free(array) cn_array_free(&(array).raw, sizeof *(array).data)
