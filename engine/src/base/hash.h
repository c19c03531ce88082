// A 64-bit hash that is the same on every target. It finds accidents, not attacks.
#pragma once

#include "base/core.h"

#define HASH_START UINT64_C(0x243f6a8885a308d3)

/// Folds one word into a hash. For a given hash this is one-to-one, so a change in a single word always shows.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
    hash *= UINT64_C(0xd6e8feb86659fd93);
    return hash ^ (hash >> 29);
}

/// Folds in `size` bytes, which hold no padding. Every supported target is little-endian.
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_word(hash, word);
    }
    if (size > 0) {
        word = 0;
        memcpy(&word, bytes, size);
        hash = hash_word(hash, word);
    }
    return hash;
}
