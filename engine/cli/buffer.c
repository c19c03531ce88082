#include "buffer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 1 << 16 };

bool append_to_buffer(buffer *target, const void *bytes, size_t size) {
    if (!target->data || size > target->capacity - target->size) {
        size_t capacity = 2 * target->size + size + 1;
        void *data = capacity > target->capacity ? realloc(target->data, capacity) : NULL;
        if (!data) {
            errno = ENOMEM;
            return false;
        }
        target->data = data;
        target->capacity = capacity;
    }
    memcpy((char *)target->data + target->size, bytes, size);
    target->size += size;
    return true;
}

bool append_file(buffer *target, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    bool succeeded = true;
    while (succeeded && !feof(file)) {
        char piece[READ_SIZE];
        size_t size = fread(piece, 1, sizeof piece, file);
        succeeded = !ferror(file) && append_to_buffer(target, piece, size);
    }
    int reason = errno;
    (void)fclose(file);
    errno = reason;
    return succeeded;
}
