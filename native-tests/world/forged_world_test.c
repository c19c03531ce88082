// Saves with one field forged, each of which once gave a world that broke.
#include "persist/save_format.h"
#include "support/saves.h"
#include "support/soft_rig.h"

#include <stdlib.h>

/// Loads a world's description with one field of a section's first record overwritten, and destroys the world.
/// The fields before it must be of fixed size.
static cairn_world_id load_forged(cairn_world_id world, section_id id, const char *name, const void *value) {
    cairn_save *save = description_of(world);
    size_t size = cairn_save_size(save);
    uint8_t *data = copy_of(save, 0);
    size_t place = find_section(data, size, cn_save_section(id)->tag) + TAG_SIZE + 2 * sizeof(uint32_t);
    const field *f = cn_save_section(id)->fields;
    for (; strcmp(f->name, name) != 0; f++) {
        place += cn_field_size(f->kind);
    }
    memcpy(data + place, value, cn_field_size(f->kind));
    reseal(data, size);
    cairn_destroy_save(save);
    close_world(world);
    cairn_world_id loaded = cairn_load_world(NULL, data, size, NULL, NULL, 0);
    free(data);
    return loaded;
}

TEST("a burden on a body that is not simulated is refused") {
    for (int is_static = 0; is_static < 2; is_static++) {
        cairn_world_id world = create_world();
        cairn_body_def def = is_static ? static_at(0, 0, 0) : dynamic_at(0, 0, 0);
        def.is_enabled = is_static;
        add_cube(world, def);
        CHECK_REFUSED(load_forged(world, SECTION_BODIES, "burden", &(uint32_t){1}), CAIRN_ERROR_BAD_DATA, "no burden");
    }
}

TEST("a particle so fast that its reach has no end finds only the shapes that there are") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 1, 0), 2, 1);
    world = load_forged(world, SECTION_PARTICLES, "velocity", &(cairn_vec3){1e23f, 0, 0});
    run(world, 2);
    close_world(world);
}

TEST("a world in which an unused impulse has overflowed still gives a save that loads") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_sphere(world, dynamic_at(0, 0.5, 0), 0.5f); // whose one point resists no twist
    run(world, 2);
    world = load_forged(world, SECTION_PLACES, "twist_impulse", &(float){FLT_MAX});
    CHECK_OK(cairn_world_step(world, TIME_STEP, 1)); // a longer sub-step scales it up
    cairn_save *save = save_of(world);
    cairn_world_id loaded = load_new(save);
    run(world, 2);
    run(loaded, 2);
    CHECK_EQUAL(cairn_world_hash(loaded), cairn_world_hash(world));
    cairn_destroy_save(save);
    close_world(loaded);
    close_world(world);
}
