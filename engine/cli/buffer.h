// Bytes that grow, for files and for lists of unknown length.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// All zeros is an empty one. Free `data` with free().
typedef struct buffer {
    void *data;
    size_t size;
    size_t capacity;
} buffer;

/// False when there is no memory.
bool append_to_buffer(buffer *target, const void *bytes, size_t size);

/// Appends a whole file, which may be a pipe. False, with the reason in `errno`, if it cannot be read.
bool append_file(buffer *target, const char *path);
