// Short ways to save, load and compare worlds, and to forge a save that passes its checksum.
#pragma once

#include "state/objects.h"
#include "support/scene.h"

/// One more than the highest number that a command can have.
enum { COMMAND_NUMBER_END = TARGET_KIND_END << 8 };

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

/// Marks, by section_id, the sections in which a sound save has records.
void note_sections(const uint8_t *data, size_t size, bool *is_held);

/// Marks the tags of a sound recording's records, in an array of COMMAND_NUMBER_END.
void note_tags(const uint8_t *data, size_t size, bool *is_held);

/// Checks that every kind of record and every command has been marked. `advice` comes before a tag that has not.
void check_every_tag(const bool *is_held, const char *advice);

/// The way to find a body in a loaded world. The null handle if none of the first 64 has this short name.
cairn_body_id body_named(cairn_world_id world, const char *name);
