// Recordings that have been tampered with, and whose checksums do not show it.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Gives every record the checksum of its bytes as they now are, as far as the records can be followed.
void repair_checksums(uint8_t *bytes, size_t size);
