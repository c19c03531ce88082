#include "base/array.h"

#include "base/memory.h"

enum { SMALLEST_CAPACITY = 4 };

bool cn_array_grow(raw_array *array, size_t element_size, uint64_t capacity) {
    uint64_t geometric = (uint64_t)array->capacity + array->capacity / 2 + SMALLEST_CAPACITY;
    capacity = capacity > geometric ? capacity : geometric;
    if (capacity >= NONE || capacity > SIZE_MAX / element_size) {
        return false;
    }

    void *data = cn_allocate((size_t)capacity * element_size);
    if (!data) {
        return false;
    }
    if (array->count > 0) {
        memcpy(data, array->data, array->count * element_size);
    }
    cn_release(array->data, array->capacity * element_size);
    array->data = data;
    array->capacity = (uint32_t)capacity;
    return true;
}

void cn_array_free(raw_array *array, size_t element_size) {
    cn_release(array->data, array->capacity * element_size);
    *array = (raw_array){0};
}
