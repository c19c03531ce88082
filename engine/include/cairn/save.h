// Saves: a world as portable, versioned, checksummed bytes, for files and the network.
//
// A save has a description, which every later release loads whole, and a continuation: the caches with which the next
// steps repeat bit for bit. The same world gives the same bytes on every target. docs/formats.md gives the layout.
#ifndef CAIRN_SAVE_H
#define CAIRN_SAVE_H

#include "geometry.h"
#include "world.h"

CAIRN_BEGIN_DECLS

/// Holds the bytes of a save.
typedef struct cairn_save cairn_save;

/// An empty save, to be filled by cairn_world_save() and freed by cairn_destroy_save(). Null if refused.
CAIRN_API cairn_save *cairn_create_save(void);

/// Null is ignored.
CAIRN_API void cairn_destroy_save(cairn_save *save);

/// The bytes, valid until the save is next filled or destroyed.
CAIRN_API const uint8_t *cairn_save_data(const cairn_save *save);
/// How many of those bytes there are.
CAIRN_API size_t cairn_save_size(const cairn_save *save);

typedef struct cairn_save_def {
    cairn_def_header header; ///< filled in by the defaults

    /// Leaves out the caches. The save is smaller, and a world loaded from it goes its own way; false.
    bool omit_continuation;

    /// Leaves out every hull, mesh, height field and compound but for its content hash; false.
    bool omit_geometry;

    /// Leaves out only these, such as a level that the reader already has. Only their hull, mesh, height field or
    /// compound counts, and not their placement. Null.
    const cairn_geometry *shared_geometry;
    int shared_geometry_count; ///< of those
} cairn_save_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_save_def() instead.
CAIRN_API void cairn_init_save_def(cairn_save_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_save_def cairn_default_save_def(void) {
    cairn_save_def def;
    cairn_init_save_def(&def, sizeof def);
    return def;
}

/// Writes the world over whatever `save` held, which a refusal leaves empty. A null `def` means the defaults. It only
/// reads the world, but is refused within a callback, when a step may be half done.
CAIRN_API cairn_status cairn_world_save(cairn_world_id world, const cairn_save_def *def, cairn_save *save);

/// Fills `save` with a copy of the save in `data`, less its continuation. `data` may be `save`'s own.
CAIRN_API cairn_status cairn_strip_save(const uint8_t *data, size_t size, cairn_save *save);

#define CAIRN_LOAD_BASE_MEMORY (1 << 20) ///< bytes that any save may make a load allocate...
#define CAIRN_LOAD_MEMORY_PER_BYTE 128   ///< ...and how many more each of its own bytes allows

/// The callbacks that a world can have.
typedef enum cairn_callback_bits {
    CAIRN_CALLBACK_FRICTION = 1 << 0,
    CAIRN_CALLBACK_RESTITUTION = 1 << 1,
    CAIRN_CALLBACK_CUSTOM_FILTER = 1 << 2,
    CAIRN_CALLBACK_PRE_SOLVE = 1 << 3,
} cairn_callback_bits;

/// What became of a save's continuation. Unless it was used, the caches were rebuilt from the description.
typedef enum cairn_continuation {
    CAIRN_CONTINUATION_USED = 0,     ///< the world goes on bit for bit as the saved one did
    CAIRN_CONTINUATION_ABSENT = 1,   ///< the save had none
    CAIRN_CONTINUATION_OUTDATED = 2, ///< it was from another simulation version
} cairn_continuation;

typedef struct cairn_load_report {
    uint32_t format_version;         ///< of its layout
    uint32_t simulation_version;     ///< of the release that made the save
    cairn_continuation continuation; ///< whether the world goes on bit for bit
    uint32_t callbacks; ///< the cairn_callback_bits that the saved world had. Set them again for it to go on as it did.
} cairn_load_report;

typedef struct cairn_load_def {
    cairn_def_header header; ///< filled in by the defaults

    /// Where to look, by content hash, for geometry that the save left out. It may hold more than is needed. Null.
    const cairn_geometry *shared_geometry;
    int shared_geometry_count; ///< of those
} cairn_load_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_load_def() instead.
CAIRN_API void cairn_init_load_def(cairn_load_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_load_def cairn_default_load_def(void) {
    cairn_load_def def;
    cairn_init_load_def(&def, sizeof def);
    return def;
}

/// Replaces all that is in a world, and its settings, with a save. The bytes need not be trusted: damage is refused
/// with CAIRN_ERROR_BAD_DATA, and geometry that was left out and is neither in `def` nor in this world with
/// CAIRN_ERROR_INVALID_ARGUMENT. A refusal leaves the world as it was. A null `def` means the defaults.
///
/// A save of a 2D world makes a 3D world that has never had a body 2D. Any other change of dimension is refused.
///
/// Keys are the saved world's, and every handle to a body, a shape or a joint from before is stale. Callbacks, workers
/// and forced events stay as they are, the last step's events are cleared, and the world's older snapshots can still be
/// restored. `report` may be null, and otherwise has `report_size` bytes: pass its `sizeof`.
CAIRN_API cairn_status cairn_world_load(cairn_world_id world, const uint8_t *data, size_t size,
                                        const cairn_load_def *def, cairn_load_report *report, size_t report_size);

/// The same into a new world. `world_def` says only how it runs, such as its workers and its callbacks, and may be
/// null.
CAIRN_API cairn_world_id cairn_load_world(const cairn_world_def *world_def, const uint8_t *data, size_t size,
                                          const cairn_load_def *def, cairn_load_report *report, size_t report_size);

CAIRN_END_DECLS

#endif
