// Whole-world operations, all driven by one list of the world's arrays.
#pragma once

#include "state/world.h"

/// Makes room in `target` for a copy of `source`. False when there is no memory.
bool cn_reserve_state(world_state *target, const world_state *source);

/// Makes `target` equal to `source`. They share a history, or `target` is empty. Returns the bytes copied.
size_t cn_copy_state(world_state *target, const world_state *source);

/// The same for a `source` of another history, which is then fit only to be freed. It allocates nothing, since the
/// target takes over each table that has more room than its own.
void cn_replace_state(world_state *target, world_state *source);

/// Empties the tables and keeps their memory.
void cn_clear_state(world_state *state);

/// Makes every later write distinguishable from what has been copied so far.
void cn_start_epoch(world_state *state);

// The tables one by one, for tests. The name is null past the last.
const char *cn_state_table_name(uint32_t index);
uint32_t cn_state_table_count(const world_state *state, uint32_t index);

size_t cn_state_byte_count(const world_state *state);
void cn_free_state(world_state *state);

/// Frees the state and every other array of a world.
void cn_free_world_arrays(world *w);

// These cover the world's record, its arrays and its geometry.
cairn_memory_stats cn_table_memory_stats(const world *w);
void cn_log_table_sizes(const world *w);
