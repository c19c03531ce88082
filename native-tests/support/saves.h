// Short ways to save, load and compare worlds, and to forge a save that passes its checksum.
#pragma once

#include "support/scene.h"

// The caller destroys what each of these gives.
cairn_save *save_of(cairn_world_id world);
cairn_save *description_of(cairn_world_id world);
cairn_world_id load_new(const cairn_save *save);

cairn_status load_into(cairn_world_id world, const cairn_save *save);

bool saves_are_equal(const cairn_save *a, const cairn_save *b);

/// Whether two worlds save as the same bytes.
bool worlds_are_equal(cairn_world_id a, cairn_world_id b);

/// A copy of a save's bytes with `extra` to spare, for free().
uint8_t *copy_of(const cairn_save *save, size_t extra);

/// Makes the stated size and the checksum of a save fit its bytes.
void reseal(uint8_t *data, size_t size);

/// Where a section's tag is, or 0. It finds those of the continuation too.
size_t find_section(const uint8_t *data, size_t size, const char *tag);
