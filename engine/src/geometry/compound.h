// Compounds: children that are convex or meshes, under one tree.
#pragma once

#include "geometry/surface.h"

#include <cairn/compound.h>

struct cairn_compound {
    asset header;
    baked_tree tree; ///< of the children
    uint32_t child_count;
    cairn_compound_child *children;

    /// The children's hulls and meshes, in order of first use, with equal ones merged. Each holds one reference.
    const asset **assets;
    uint32_t asset_count;
    uint32_t *asset_numbers; ///< for each child, or NONE

    uint32_t used_material_count; ///< 0 if it is solid
    float inner_radius;           ///< m, the least of its children's
    float volume;                 ///< m^3; it and what follows are zero unless it is solid
    vec3 centroid;
    mat3 unit_inertia; ///< m^2: the inertia about the centroid for each kilogram
};

/// Builds a compound with one reference, or refuses.
cairn_status cn_build_compound(const cairn_compound_def *def, cairn_compound **result);

/// Sets all that follows from the children but the tree, for which it lists their boxes.
void cn_measure_compound(cairn_compound *compound, baked_item *items);

/// Where a child's geometry is in the body's frame.
static inline frame child_placement(const cairn_compound_instance *instance, uint32_t child) {
    return frame_mul(instance->frame, instance->compound->children[child].frame);
}

/// A child that is a mesh, in the body's frame.
static inline surface child_surface(const cairn_compound_instance *instance, uint32_t child) {
    surface s = geometry_surface(&instance->compound->children[child].geometry);
    s.placement = frame_mul(child_placement(instance, child), s.placement);
    return s;
}
