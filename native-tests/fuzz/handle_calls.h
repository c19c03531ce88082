// Calls through handles that were kept while the world changed, or that never were handles.
#pragma once

#include "fuzz/input.h"
#include "state/objects.h"

typedef struct kept_handles {
    object_id ids[TARGET_KIND_END];
} kept_handles;

/// Keeps the handle of some live object of each kind, in place of the last.
void keep_handles(cairn_world_id world, kept_handles *kept, input *in);

/// Makes a call through a kept handle, perhaps damaged. Checks that it is refused as stale just if it is not valid.
void call_through_handle(const kept_handles *kept, input *in);
