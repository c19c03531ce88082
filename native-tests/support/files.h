// Whole files. A failure is a failed check.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// For free(). After a failure the size is 0.
uint8_t *read_file(const char *path, size_t *size);

void write_file(const char *path, const uint8_t *data, size_t size);
