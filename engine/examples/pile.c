// Drops a thousand bodies on one worker and then on several, and shows that only the time differs.
// Given a file name, it also writes a recording there for `cairn replay`.
#include <cairn/cairn.h>

#include <inttypes.h>
#include <stdio.h>

enum { SIDE = 10, STEP_COUNT = 120, MOST_WORKERS = 8 };

static void add_pile(cairn_world_id world) {
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_def body_def = cairn_default_body_def();
    body_def.position.y = -0.5;
    cairn_create_box_shape(cairn_create_body(world, &body_def), &shape_def, cairn_make_box(100, 0.5f, 100));

    const cairn_vec3 corners[] = {{0, 0.5f, 0}, {-0.4f, -0.3f, -0.3f}, {0.4f, -0.3f, -0.3f}, {0, -0.3f, 0.5f}};
    cairn_hull *rock = cairn_create_hull(corners, 4, CAIRN_MAX_HULL_VERTICES);
    const cairn_geometry kinds[] = {
        {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(0.35f, 0.35f, 0.35f)},
        {.type = CAIRN_SHAPE_SPHERE, .sphere = {.radius = 0.45f}},
        {.type = CAIRN_SHAPE_HULL, .hull = rock},
    };

    body_def.type = CAIRN_BODY_DYNAMIC;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int layer = i / (SIDE * SIDE);
        int row = i / SIDE % SIDE;
        body_def.position = (cairn_position){1.2 * (i % SIDE) + 0.1 * layer, 1 + 1.2 * layer, 1.2 * row};
        body_def.rotation = cairn_quat_from_axis_angle((cairn_vec3){1, 2, 3}, (float)i);
        cairn_create_shape(cairn_create_body(world, &body_def), &shape_def, kinds[i % 3]);
    }
    cairn_destroy_hull(rock); // the world keeps it alive
}

/// Returns the final hash. `recording` may be null.
static uint64_t simulate(int worker_count, cairn_recording *recording) {
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = worker_count;
    cairn_world_id world = cairn_create_world(&def);
    if (recording) {
        cairn_start_recording(world, recording);
    }
    add_pile(world);

    double milliseconds = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        cairn_world_step(world, 1.0f / 60, 4);
        milliseconds += cairn_world_get_profile(world).step;
    }
    uint64_t hash = cairn_world_hash(world);
    printf("workers %d: %.2f ms a step, hash %016" PRIx64 "\n", worker_count, milliseconds / STEP_COUNT, hash);
    cairn_destroy_world(world);
    return hash;
}

static bool write_recording(const cairn_recording *recording, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    bool is_written = fwrite(cairn_recording_data(recording), cairn_recording_size(recording), 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

int main(int argument_count, char **arguments) {
    int processor_count = cairn_processor_count();
    cairn_recording *recording = cairn_create_recording();
    uint64_t alone = simulate(1, recording);
    uint64_t together = simulate(processor_count < MOST_WORKERS ? processor_count : MOST_WORKERS, NULL);

    bool is_saved = argument_count < 2 || write_recording(recording, arguments[1]);
    cairn_destroy_recording(recording);
    return alone == together && is_saved && cairn_last_error().code == CAIRN_OK ? 0 : 1;
}
