// The limit on the bytes of a save, a recording or a baked decomposition.
#pragma once

#include "base/error.h"

/// True if `size` is within the limit. Otherwise refuses.
static inline bool require_file_size(size_t size) {
    if (size > CAIRN_MAX_FILE_SIZE) {
        cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a file has at most %d bytes, got %.0f", CAIRN_MAX_FILE_SIZE,
                  (double)size);
    }
    return size <= CAIRN_MAX_FILE_SIZE;
}
