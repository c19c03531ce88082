#include "support/files.h"

#include "base/core.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

uint8_t *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    *size = length > 0 ? (size_t)length : 0;
    uint8_t *data = calloc(*size + 1, 1);
    REQUIRE(data);
    if (!CHECK(length >= 0 && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, *size, file) == *size)) {
        test_note("%s cannot be read", path);
        *size = 0;
    }
    if (file) {
        (void)fclose(file);
    }
    return data;
}

void write_file(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(data, 1, size, file) == size;
    if (!CHECK(file && fclose(file) == 0 && is_written)) {
        test_note("%s cannot be written", path);
    }
}
