// A small save cannot make a load allocate much.
#include "persist/save_format.h"
#include "support/allocator.h"
#include "support/saves.h"
#include "support/soft_rig.h"

#include <stdlib.h>

enum { COUNT = 1000 };

/// Each of these makes the `i`th of many things that take much memory for the bytes that they save as.
typedef void filler(cairn_world_id world, int i);

static void add_joint(cairn_world_id world, int i) {
    cairn_body_id bodies[2];
    while (cairn_world_get_bodies(world, bodies, 2) < 2) {
        add_cube(world, dynamic_at(0, 0, 0));
    }
    cairn_filter_joint_def def = cairn_default_filter_joint_def();
    def.base.body_id_a = bodies[i % 2];
    def.base.body_id_b = bodies[1 - i % 2];
    cairn_create_joint(world, &def.base);
}

static void add_destroyed_joint(cairn_world_id world, int i) {
    add_joint(world, i);
    for (cairn_joint_id joint; i == COUNT - 1 && cairn_world_get_joints(world, &joint, 1) > 0;) {
        cairn_destroy_joint(joint, false);
    }
}

static void add_bare_body(cairn_world_id world, int i) {
    cairn_body_def def = dynamic_at(i, 0, 0);
    cairn_create_body(world, &def);
}

static void add_touching_ball(cairn_world_id world, int i) {
    if (i % 8 == 0) {
        add_sphere(world, dynamic_at(i / 8.0, 0, 0), 2);
    }
    run(world, i == COUNT - 1);
}

static void add_tetrahedron(cairn_world_id world, int i) {
    const cairn_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1 + (float)i / COUNT}};
    cairn_hull *hull = cairn_create_hull(points, LENGTH_OF(points), CAIRN_MAX_HULL_VERTICES);
    cairn_body_def def = static_at(3 * i, 0, 0);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_create_shape(cairn_create_body(world, &def), &shape_def, (cairn_geometry){CAIRN_SHAPE_HULL, .hull = hull});
    cairn_destroy_hull(hull);
}

static void add_short_rope(cairn_world_id world, int i) {
    add_rope(world, soft_at(CAIRN_SOFT_ROPE, i, 0, 0), 2, xyz(0, 1 + (float)i / COUNT, 0));
}

static void add_wide_cloth(cairn_world_id world, int i) {
    if (i == 0) {
        add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 0, 0), 40, 4);
    }
}

/// The most bytes that a load holds at once, for each of the save's.
static double load_ratio(const uint8_t *data, size_t size, cairn_status expected) {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_world();
    CHECK_EQUAL(cairn_world_load(world, data, size, NULL, NULL, 0), expected);
    cairn_destroy_world(world);
    stop_watching_allocations();
    return (double)watch->peak_byte_count / (double)size;
}

TEST("the worlds that save most tightly load within the allowance for each byte, with no help from its base") {
    filler *const fillers[] = {add_destroyed_joint, add_joint,      add_bare_body, add_touching_ball,
                               add_tetrahedron,     add_short_rope, add_wide_cloth};
    for (int kind = 0; kind < LENGTH_OF(fillers); kind++) {
        cairn_world_id world = create_world();
        for (int i = 0; i < COUNT; i++) {
            fillers[kind](world, i);
        }
        cairn_save *save = description_of(world);
        size_t size = cairn_save_size(save);
        uint8_t *data = copy_of(save, 0);
        cairn_destroy_save(save);
        close_world(world);

        double ratio = load_ratio(data, size, CAIRN_OK);
        test_note("world %d takes %.0f bytes for each of %d", kind, ratio, (int)size);
        CHECK_AT_MOST(ratio, CAIRN_LOAD_MEMORY_PER_BYTE);
        free(data);
    }
}

TEST("a forged save that asks for more than that is refused before the memory is taken") {
    // The shortest record that can be counted stands for the largest, a joint's.
    enum { FORGED_COUNT = 10000, RECORD_SIZE = 2 * sizeof(uint32_t), SECTION_SIZE = FORGED_COUNT * RECORD_SIZE };
    cairn_world_id world = create_world();
    cairn_save *save = description_of(world);
    size_t extra = TAG_SIZE + sizeof(uint32_t) + SECTION_SIZE;
    size_t size = cairn_save_size(save) + extra;
    uint8_t *data = copy_of(save, extra);
    uint8_t *next = data + cairn_save_size(save) - sizeof(uint64_t);
    cairn_destroy_save(save);
    close_world(world);

    memcpy(next, (const uint8_t[TAG_SIZE]){'X', 'J', 'O', 'I'}, TAG_SIZE);
    memcpy(next + TAG_SIZE, &(uint32_t){SECTION_SIZE}, sizeof(uint32_t));
    next += TAG_SIZE + sizeof(uint32_t);
    for (uint32_t index = 0; index < FORGED_COUNT; index++, next += RECORD_SIZE) {
        memcpy(next, (const uint32_t[]){sizeof(uint32_t), CAIRN_MAX_OBJECTS + index}, RECORD_SIZE);
    }
    reseal(data, size);
    CHECK_AT_MOST(load_ratio(data, size, CAIRN_ERROR_BAD_DATA), 1);
    CHECK_CONTAINS(cairn_last_error().message, "asks for more than 128 of memory for each");
    cairn_clear_error();
    free(data);
}
