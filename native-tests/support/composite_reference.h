// Random meshes, height fields and compounds, and their parts as a plain list made through the public getters.
#pragma once

#include "geometry/asset.h"
#include "geometry/parts.h"
#include "support/convex_reference.h"

enum { MAX_LISTED_PARTS = 4096, COMPOSITE_TYPE_COUNT = 3 };

typedef struct listed_part {
    part_id id;
    cairn_geometry convex; ///< with its placement, unless the part is a triangle
    frame placement;
    dvec3 vertices[3]; ///< in the body's frame, anticlockwise from the front
    bool is_double_sided;
} listed_part;

typedef struct part_list {
    uint32_t count;
    listed_part parts[MAX_LISTED_PARTS];
} part_list;

cairn_geometry placed_mesh(const cairn_mesh *mesh, frame placement, vec3 scale);
cairn_geometry placed_field(const cairn_height_field *field, frame placement, vec3 scale);
cairn_geometry baked_compound(const cairn_compound_child *children, int count);

/// Every three vertices are a triangle.
cairn_mesh_def unindexed_def(const vec3 *vertices, int count);
cairn_height_field_def field_def(const float *heights, int count_x, int count_z);

frame random_placement(test_random *random, float reach);

/// Each factor is from a third to three, of either sign.
vec3 random_scale(test_random *random);

/// A mesh, a height field with holes or a compound, by `kind` modulo three, some metres across. It is scaled and placed
/// at random. Give it back with release_composite().
cairn_geometry random_composite(test_random *random, uint32_t kind);
void release_composite(const cairn_geometry *geometry);

/// The list lasts until the next call.
const part_list *list_parts(const cairn_geometry *geometry);

/// Null if there is none.
const listed_part *find_part(const part_list *list, part_id id);

/// A triangle's, of unit length.
dvec3 listed_normal(const listed_part *p);

/// A point of a random part.
vec3 random_part_point(test_random *random, const part_list *list);
