// The first two stages of building a hull: a convex mesh of triangles, and the polygons that they merge into.
#pragma once

#include "geometry/hull_grid.h"
#include "geometry/polytope.h"

typedef struct hull_triangle {
    grid_plane plane;
    uint8_t corners[3]; ///< anticlockwise from outside
    bool is_alive;
} hull_triangle;

/// A closed mesh that is exactly convex on the grid.
typedef struct hull_mesh {
    double tolerance; ///< in cells: a point no farther than this from a plane counts as lying in it
    uint32_t vertex_count;
    uint32_t triangle_count;              ///< dead ones included
    vec3 vertices[MAX_POLYTOPE_VERTICES]; ///< as they were given
    grid_point grid_vertices[MAX_POLYTOPE_VERTICES];
    hull_triangle triangles[MAX_POLYTOPE_FACES];
    /// The triangle in which an edge runs from one vertex to another. Only entries for edges of the mesh are set.
    uint8_t edge_triangles[MAX_POLYTOPE_VERTICES][MAX_POLYTOPE_VERTICES];
} hull_mesh;

/// The convex polygons that cover a mesh. Face `i` has the corners from starts[i] up to starts[i + 1].
typedef struct hull_faces {
    uint32_t vertex_count;
    uint32_t count;
    vec3 vertices[MAX_POLYTOPE_VERTICES];
    dvec3 normals[MAX_POLYTOPE_FACES];
    uint16_t starts[MAX_POLYTOPE_FACES + 1];
    uint8_t corners[2 * MAX_POLYTOPE_EDGES];
} hull_faces;

/// Wraps at least four valid points, or refuses if they enclose no volume or there is no memory.
cairn_status cn_build_hull_mesh(const vec3 *points, uint32_t count, uint32_t max_vertices, hull_mesh *mesh);

/// Joins the triangles that lie in one plane. Every vertex stays a corner of at least three faces.
void cn_merge_hull_faces(const hull_mesh *mesh, hull_faces *faces);
