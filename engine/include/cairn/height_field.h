// Height fields, for terrain. geometry.h says how they are shared.
//
// Sample (x, z) is at (x scale.x, height scale.y, z scale.z), so the origin is at a corner. The surface faces up, and
// is one-sided. Cell (x, z) has the number c = z (count_x - 1) + x, and is cut from (x + 1, z) to (x, z + 1) into
// the triangles 2 c, which has the corner (x, z), and 2 c + 1.
#ifndef CAIRN_HEIGHT_FIELD_H
#define CAIRN_HEIGHT_FIELD_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_HEIGHT_FIELD_SIDE (1 << 16)
#define CAIRN_MAX_HEIGHT_FIELD_SAMPLES (1 << 27)
#define CAIRN_HOLE_MATERIAL 0xFF ///< the material index of a cell that is not there

typedef struct cairn_height_field_def {
    cairn_def_header header; ///< filled in by the defaults
    const float *heights;    ///< sample (x, z) is at z count_x + x
    int height_count;        ///< count_x count_z
    int count_x, count_z;    ///< samples along each axis, from 2 to CAIRN_MAX_HEIGHT_FIELD_SIDE
    cairn_vec3 scale; ///< a cell's size along X, the multiplier of heights, a cell's size along Z; all positive; 1

    /// One for each cell, into its shape's materials, or CAIRN_HOLE_MATERIAL. Null by default, for all 0.
    const uint8_t *material_indices;
    int material_index_count; ///< of those

    /// Heights are kept in 16 bits, as multiples of the least power of two that spans this range, so none moves by more
    /// than 1/65,000 of it. Fields with one range meet exactly, and a height outside it is refused. Both are 0 by
    /// default, which takes the range of the heights.
    float min_height, max_height;
} cairn_height_field_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_height_field_def() instead.
CAIRN_API void cairn_init_height_field_def(cairn_height_field_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_height_field_def cairn_default_height_field_def(void) {
    cairn_height_field_def def;
    cairn_init_height_field_def(&def, sizeof def);
    return def;
}

/// Null if refused. Free it with cairn_destroy_height_field().
CAIRN_API cairn_height_field *cairn_create_height_field(const cairn_height_field_def *def);

/// Gives up the caller's reference. Null is ignored.
CAIRN_API void cairn_destroy_height_field(cairn_height_field *field);

/// Takes one more reference, to be given up with cairn_destroy_height_field(). Returns its argument.
CAIRN_API cairn_height_field *cairn_retain_height_field(const cairn_height_field *field);

// As in its definition.
CAIRN_API int cairn_height_field_get_count_x(const cairn_height_field *field);
CAIRN_API int cairn_height_field_get_count_z(const cairn_height_field *field);
CAIRN_API cairn_vec3 cairn_height_field_get_scale(const cairn_height_field *field);

// Each writes up to `capacity` items and returns how many there are.
/// As they are kept: rounded, and not yet scaled.
CAIRN_API int cairn_height_field_get_heights(const cairn_height_field *field, float *heights, int capacity);
CAIRN_API int cairn_height_field_get_material_indices(const cairn_height_field *field, uint8_t *material_indices,
                                                      int capacity);

/// The triangle that an event or a query names, scaled. Refuses one in a hole.
CAIRN_API cairn_triangle cairn_height_field_get_triangle(const cairn_height_field *field, int index);

/// A hash of the field's content, the same on every target. Equal fields have equal hashes.
CAIRN_API uint64_t cairn_height_field_get_hash(const cairn_height_field *field);

CAIRN_END_DECLS

#endif
