// The names of a filter's bits. They are saved, but are not state: no restore takes one back.
#pragma once

#include "state/world.h"

/// Names a bit below CAIRN_MAX_LAYERS, or with null or "" clears it. The length is valid. Refuses another bit's name.
cairn_status cn_name_layer(world *w, uint32_t bit, const char *name);

/// Empty if it has none.
const char *cn_layer_name(const world *w, uint32_t bit);
