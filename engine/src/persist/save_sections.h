// What the sections of a save share. Each section's fields, writer and reader lie together, in a file by subject.
//
// A reader trusts nothing: it checks what a record names, and has the engine's own functions make the links. Whatever
// records it accepts, the world that comes of them passes cn_validate_world().
#pragma once

#include "base/error.h"
#include "persist/save.h"
#include "persist/save_format.h"

#define SAVED_AS(name, member, kind, range) \
    { name, offsetof(save_record, member), FIELD_##kind, RANGE_##range }
#define SAVED(owner, member, kind, range) SAVED_AS(#member, owner.member, kind, range)

/// The fields of a record that is only a key, or only an index.
extern const field cn_saved_key_fields[], cn_saved_index_fields[];

typedef ARRAY(uint32_t) index_list;

struct saver {
    const world *w;
    const save_options *options;
    writer *out;
    const save_section *section; ///< being written
    asset_ledger ledger;
    index_list places;   ///< the contacts that have manifolds, by ordinal
    index_list touch_of; ///< by a pair's contact: the ordinal of its touch, or NONE
    index_list place_of; ///< by contact: the ordinal of its place, or NONE
    char name[CAIRN_MAX_NAME_LENGTH + 1];
};

void cn_put_record(saver *s, const save_record *record);

/// The text of a name, valid until the next is asked for.
const char *cn_saved_name(saver *s, uint32_t name);

/// Makes `list` hold `count` of NONE. When there is no memory, it fails the writer and returns false.
bool cn_fill_index_list(saver *s, index_list *list, uint32_t count);

#define FOR_EACH_FREE(index, pool) \
    for (uint32_t index = (pool).raw.free_list - 1; (index) != NONE; (index) = (pool).data[index].link - 1)

typedef struct loaded_touch {
    uint32_t shapes[2];
    bool is_reported;
    uint32_t last_place; ///< NONE until it has one
    uint32_t contact;    ///< NONE until it is made
} loaded_touch;

typedef struct loaded_place {
    uint32_t touch;
    part_id parts[2];
    manifold_record manifold; ///< whose contact is NONE until it is made
} loaded_place;

struct loader {
    world *w; ///< being built, and known to nothing else
    const world *target;
    const asset_list *shared;
    const save_section *section; ///< being read
    save_directory directory;
    uint32_t ordinal; ///< of the record being read
    reader rest;      ///< what follows its fields
    field_store store;
    asset_list assets;
    asset_ledger supplied;   ///< filled once some geometry turns out to be left out
    saved_asset missing;     ///< the first that was not supplied, if its type is that of an asset
    uint32_t last_index;     ///< that the record before named, in a section that makes a list
    uint32_t particle_count; ///< that the soft bodies so far have
    ARRAY(loaded_touch) touches;
    ARRAY(loaded_place) places;
};

static inline uint32_t record_count(const loader *l, section_id id) {
    return l->directory.sections[id].count;
}

/// Refuses a record. The message gains the names of the call, the section and the record.
#define REFUSE_RECORD(...) cn_refuse(CAIRN_ERROR_BAD_DATA, __VA_ARGS__)

static inline cairn_status unless_out_of_memory(bool has_room) {
    return has_room ? CAIRN_OK : cn_refuse_out_of_memory();
}

// A pool is loaded by opening it at the size of its live and free records together, and placing each index once.

cairn_status cn_open_pool(raw_table *pool, size_t record_size, uint64_t count);
/// Has the pool's next taking give `index`. Refuses one that is out of range or placed already.
cairn_status cn_aim_pool(raw_table *pool, size_t record_size, uint32_t index);
/// Puts `index` at the end of the free list, once the live records are in. Refuses likewise.
cairn_status cn_place_free_index(loader *l, raw_table *pool, size_t record_size, uint32_t index);

#define open_pool(l, pool, live_section, free_section) \
    cn_open_pool(&(pool).raw, sizeof *(pool).data,     \
                 (uint64_t)record_count(l, live_section) + record_count(l, free_section))
#define aim_pool(pool, index) cn_aim_pool(&(pool).raw, sizeof *(pool).data, index)
#define place_free_index(l, pool, index) cn_place_free_index(l, &(pool).raw, sizeof *(pool).data, index)

static inline uint32_t key_index(cairn_key key) {
    return (uint32_t)(key % CAIRN_MAX_OBJECTS);
}

static inline uint32_t key_generation(cairn_key key) {
    return (uint32_t)(key / CAIRN_MAX_OBJECTS);
}

/// Refuses a key that no object can have.
cairn_status cn_check_saved_key(cairn_key key);

/// Has the next object of a kind that is made get this key. Refuses one that is impossible, or placed already.
cairn_status cn_aim_at_key(loader *l, target_kind kind, cairn_key key);

void cn_write_free_keys(saver *s);
cairn_status cn_read_free_key(loader *l, const save_record *record);

/// The section of the last keys of a kind's destroyed objects. It is loaded right after that of the living.
#define FREE_KEY_SECTION(letters, title, object_kind)                                            \
    {                                                                                            \
        .tag = (letters), .name = (title), .fields = cn_saved_key_fields, .kind = (object_kind), \
        .write = cn_write_free_keys, .read = cn_read_free_key                                    \
    }

// save_settings.c
extern const save_section cn_world_section, cn_layer_section, cn_material_section;
// save_geometry.c
extern const save_section cn_geometry_section;
// save_fluids.c
extern const save_section cn_water_section, cn_wind_section;
// save_bodies.c
extern const save_section cn_body_section, cn_free_body_section, cn_awake_body_section;
// save_shapes.c
extern const save_section cn_shape_section, cn_free_shape_section;
// save_characters.c
extern const save_section cn_character_section, cn_free_character_section;
// save_fracture.c
extern const save_section cn_cut_section, cn_breakable_section, cn_debris_section, cn_clearing_section;
// save_joints.c
extern const save_section cn_joint_section, cn_free_joint_section, cn_joint_state_section, cn_joint_color_section;
// save_vehicles.c
extern const save_section cn_vehicle_section, cn_free_vehicle_section, cn_wheel_section;
// save_soft_bodies.c
extern const save_section cn_soft_body_section, cn_free_soft_body_section, cn_particle_section, cn_pin_section;
// save_touches.c
extern const save_section cn_touch_section, cn_place_section;
// save_events.c
extern const save_section cn_end_section, cn_visit_section;
// save_islands.c
extern const save_section cn_island_section, cn_island_member_section, cn_free_island_section;
// save_contacts.c
extern const save_section cn_contact_section, cn_free_contact_section, cn_piece_section;
// save_manifolds.c
extern const save_section cn_manifold_section, cn_block_section;
// save_bounds.c
extern const save_section cn_box_section, cn_moved_shape_section, cn_extent_section, cn_progress_section;
