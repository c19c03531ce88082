// A decomposition as portable bytes. docs/formats.md gives the layout.
#pragma once

#include "systems/decomposition.h"

size_t cn_baked_decomposition_size(const cairn_decomposition *decomposition);
void cn_bake_decomposition(const cairn_decomposition *decomposition, uint8_t *bytes);

/// Builds it again, or refuses. The bytes are untrusted, and may be unaligned.
cairn_status cn_load_decomposition(const uint8_t *bytes, size_t size, cairn_decomposition **result);
