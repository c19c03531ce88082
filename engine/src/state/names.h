// Names, as chains of fixed-size fragments. A name is the index of its first fragment, and NONE is the empty one.
#pragma once

#include "state/world.h"

/// How many records of the pool of names `text` takes. It may be null.
uint32_t cn_name_fragment_count(const char *text);

/// Makes room for `text`, which may be null. False when there is no memory.
bool cn_reserve_name(world *w, const char *text);

/// Frees `old_name` and stores `text`, for which room has been reserved.
uint32_t cn_replace_name(world *w, uint32_t old_name, const char *text);

/// Writes as much as fits in `capacity` bytes, with a terminator. Returns the whole length.
uint32_t cn_read_name(const world *w, uint32_t name, char *buffer, uint32_t capacity);
