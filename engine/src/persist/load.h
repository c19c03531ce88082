// Loading a save, whose bytes are not trusted. It is built aside and then copied in, so a refusal changes nothing.
#pragma once

#include "state/world.h"

#include <cairn/save.h>

/// Replaces a world's state with a save's, or refuses. Geometry that the save left out is looked for in `shared`, which
/// may be null, and then in the world. The caller has entered the engine's floating-point mode, and sees to any
/// recording. A save of another dimension than the world has is refused, unless that may change.
cairn_status cn_load_world(world *w, const uint8_t *data, size_t size, const asset_list *shared,
                           bool may_change_dimension, cairn_load_report *report);

/// Whether the bytes start as a save does.
bool cn_is_save(const uint8_t *data, size_t size);
