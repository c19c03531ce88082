// Loads a save, steps it at 60 Hz, and saves it again. Whichever targets the saves come from and go to, the bytes are
// the same as if the world had never left.
//
//     resume IN STEP_COUNT OUT
#include <cairn/cairn.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// The whole of a file, for free(). Null if it cannot be read.
static uint8_t *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *data = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    *size = data ? fread(data, 1, (size_t)length, file) : 0;
    (void)fclose(file);
    return data;
}

static bool write_file(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    bool is_whole = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

static int fail(const char *reason, const char *subject) {
    (void)fprintf(stderr, "resume: %s%s\n", reason, subject);
    return 1;
}

static int step_and_save(cairn_world_id world, long step_count, const char *path) {
    for (long step = 0; step < step_count; step++) {
        if (cairn_world_step(world, 1.0f / 60, 4) != CAIRN_OK) {
            return fail(cairn_last_error().message, "");
        }
    }
    printf("%016" PRIx64 "\n", cairn_world_hash(world));

    cairn_save *save = cairn_create_save();
    int status = 0;
    if (!save || cairn_world_save(world, NULL, save) != CAIRN_OK) {
        status = fail(cairn_last_error().message, "");
    } else if (!write_file(path, cairn_save_data(save), cairn_save_size(save))) {
        status = fail("cannot write ", path);
    }
    cairn_destroy_save(save);
    return status;
}

int main(int argument_count, char **arguments) {
    char *end = NULL;
    long step_count = argument_count == 4 ? strtol(arguments[2], &end, 10) : -1;
    if (step_count < 0 || end == arguments[2] || *end != '\0') {
        return fail("usage: resume IN STEP_COUNT OUT", "");
    }
    size_t size;
    uint8_t *data = read_file(arguments[1], &size);
    if (!data) {
        return fail("cannot read ", arguments[1]);
    }

    cairn_load_report report;
    cairn_world_id world = cairn_load_world(NULL, data, size, NULL, &report, sizeof report);
    free(data);
    if (!cairn_world_is_valid(world)) {
        return fail(cairn_last_error().message, "");
    }
    if (report.continuation != CAIRN_CONTINUATION_USED || report.callbacks != 0) {
        (void)fprintf(stderr, "resume: lacking its continuation or its callbacks, this world will go its own way\n");
    }
    int status = step_and_save(world, step_count, arguments[3]);
    cairn_destroy_world(world);
    return status;
}
