// Meshes and compounds made for a test, and the manifolds that a shape has with them.
#pragma once

#include "collision/composite.h"
#include "support/convex_reference.h"

enum { MAX_SOUP_TRIANGLES = 2048, MAX_LISTED_MANIFOLDS = 256 };

/// Loose triangles, three vertices each.
typedef struct soup {
    int vertex_count;
    vec3 vertices[3 * MAX_SOUP_TRIANGLES];
} soup;

/// The one soup that there is, emptied.
soup *start_soup(void);

// Each is anticlockwise from its front.
void add_soup_triangle(soup *s, vec3 a, vec3 b, vec3 c);
void add_soup_quad(soup *s, vec3 a, vec3 b, vec3 c, vec3 d);

/// Adds a flat sheet of cells from a corner. Its front is along cross(cell_u, cell_v).
void add_soup_sheet(soup *s, vec3 corner, vec3 cell_u, vec3 cell_v, int count_u, int count_v);

/// Adds the sides of a pyramid that stands on y = 0 about the origin. A negative height makes a pit.
void add_soup_pyramid(soup *s, int side_count, float radius, float height);

cairn_mesh_def soup_def(const soup *s);

// Each of these takes over the caller's reference. Give it back with release_geometry().
cairn_geometry mesh_geometry(const cairn_mesh *mesh);
cairn_geometry soup_geometry(const soup *s);
cairn_geometry compound_geometry(const cairn_compound_child *children, int count);
void release_geometry(const cairn_geometry *geometry);

/// A solid convex shape that reaches 0.5 m along x and y. A capsule lies along z.
cairn_geometry unit_shape(int type);

typedef struct manifold_list {
    int count;
    float gap;     ///< what cn_collide_composite() returned
    float deepest; ///< the least separation, or FLT_MAX
    part_manifold items[MAX_LISTED_MANIFOLDS];
} manifold_list;

/// Collides at the speculative distance, and checks that each manifold is well formed. The list lasts until the next.
const manifold_list *list_manifolds(const cairn_geometry *a, const cairn_geometry *b, frame b_in_a);
