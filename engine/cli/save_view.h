// Reading and comparing saves without loading them, so that geometry which they left out is not needed.
#pragma once

#include "difference.h"
#include "persist/save_format.h"

/// It points into the save's bytes.
typedef struct save_view {
    save_directory directory;
    saved_world world;
    ARRAY(asset) stand_ins; ///< for its geometry, with only a type and a hash
    asset_list assets;
    uint32_t omitted_count; ///< of those that the save left out
} save_view;

/// Checks the checksum and that every record can be read, or refuses. The view must be closed in any case.
cairn_status open_save_view(const uint8_t *data, size_t size, save_view *view);
void close_save_view(save_view *view);

/// As "bodies".
const char *section_name(section_id id);

/// The first difference in each section that has any, that of the bodies before the rest.
typedef struct state_differences {
    difference found[SECTION_COUNT];
    int count;
} state_differences;

/// The continuations are compared only if the descriptions agree. A world that was replayed knows nothing of the
/// callbacks and the names of layers, so those are then left out. `result` starts as zeros.
void compare_saves(const save_view views[2], bool was_replayed, state_differences *result);
