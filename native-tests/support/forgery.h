// Saves and recordings that have been tampered with, and whose checksums do not show it.
#pragma once

#include "persist/save_format.h"
#include "support/test.h"

/// Gives every record of a recording the checksum of its bytes as they now are, as far as the records can be followed.
void repair_checksums(uint8_t *bytes, size_t size);

/// An awkward integer or float, or the same word changed a little.
uint32_t forge_word(uint32_t word, test_random *random);

/// Changes one field of one record of a save that has some: by forge_word(), or to what another record has there.
void forge_field(uint8_t *data, const save_directory *directory, test_random *random);
