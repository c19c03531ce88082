// Many pieces of geometry baked into one shape, under a tree of their own. geometry.h says how they are shared.
#ifndef CAIRN_COMPOUND_H
#define CAIRN_COMPOUND_H

#include "geometry.h"
#include "material.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_COMPOUND_CHILDREN 65536

typedef struct cairn_compound_child {
    cairn_geometry geometry;         ///< a sphere, capsule, box, hull, cylinder, cone or mesh
    cairn_frame frame;               ///< of the geometry, within the compound
    bool has_material;               ///< if not, the child takes its shape's materials
    cairn_surface_material material; ///< of the whole child
} cairn_compound_child;

/// A child at the compound's origin, with no material of its own.
static inline cairn_compound_child cairn_make_compound_child(cairn_geometry geometry) {
    cairn_frame identity = {{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}};
    cairn_compound_child child;
    child.geometry = geometry;
    child.frame = identity;
    child.has_material = false;
    child.material = cairn_default_surface_material();
    return child;
}

/// Events and queries name each child by its place in this definition.
typedef struct cairn_compound_def {
    cairn_def_header header;              ///< filled in by the defaults
    const cairn_compound_child *children; ///< copied
    int child_count;                      ///< from 1 to CAIRN_MAX_COMPOUND_CHILDREN
} cairn_compound_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_compound_def() instead.
CAIRN_API void cairn_init_compound_def(cairn_compound_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_compound_def cairn_default_compound_def(void) {
    cairn_compound_def def;
    cairn_init_compound_def(&def, sizeof def);
    return def;
}

/// Keeps its children's hulls and meshes alive. Its mass is the sum of theirs, so where they overlap it counts twice.
/// Null if refused. Free it with cairn_destroy_compound().
CAIRN_API cairn_compound *cairn_create_compound(const cairn_compound_def *def);

/// Gives up the caller's reference. Null is ignored.
CAIRN_API void cairn_destroy_compound(cairn_compound *compound);

/// Takes one more reference, to be given up with cairn_destroy_compound(). Returns its argument.
CAIRN_API cairn_compound *cairn_retain_compound(const cairn_compound *compound);

/// As many as it was given.
CAIRN_API int cairn_compound_get_child_count(const cairn_compound *compound);

/// Its hull or mesh is the compound's, and lives as long. A child with no material has zeros there.
CAIRN_API cairn_compound_child cairn_compound_get_child(const cairn_compound *compound, int index);

/// Whether no child is a mesh, so that a dynamic body can take it.
CAIRN_API bool cairn_compound_is_solid(const cairn_compound *compound);

/// A hash of the compound's content, the same on every target. Equal compounds have equal hashes.
CAIRN_API uint64_t cairn_compound_get_hash(const cairn_compound *compound);

CAIRN_END_DECLS

#endif
