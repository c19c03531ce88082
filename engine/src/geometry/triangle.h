// Triangles as meshes and height fields keep them, before they are scaled and placed.
#pragma once

#include "geometry/double_vector.h"

#include <cairn/geometry.h>

/// How sharply a surface turns at an edge: the sine of the angle between its faces, in hundredths of the sine of 5
/// degrees, positive where it is convex. An angle is kept, and not a flag, because an uneven scale changes what is
/// flat.
typedef int8_t edge_bend;

enum {
    FLAT_BEND = 100,
    SHARP_BEND = INT8_MAX, ///< or more; also an edge with no neighbour
};

#define FLAT_SINE 0.08715574274765817

/// Faces that are folded together to within this sine are back to back, and their edge is convex.
#define FOLDED_SINE 1e-3

typedef struct stored_triangle {
    vec3 vertices[3];
    uint32_t vertex_ids[3];
    edge_bend bends[3];
    uint8_t material;
} stored_triangle;

static inline cairn_triangle plain_triangle(const stored_triangle *t) {
    return (cairn_triangle){{t->vertices[0], t->vertices[1], t->vertices[2]}};
}

/// The bend from the triangle (start, end, own) to its neighbour (end, start, other). Both have some area.
static inline edge_bend measure_bend(vec3 start, vec3 end, vec3 own, vec3 other) {
    dvec3 edge = dvec3_sub(dvec3_from(end), dvec3_from(start));
    dvec3 to_other = dvec3_sub(dvec3_from(other), dvec3_from(start));
    dvec3 normal = dvec3_cross(edge, dvec3_sub(dvec3_from(own), dvec3_from(start)));
    dvec3 other_normal = dvec3_cross(to_other, edge);
    double squares = dvec3_length_squared(normal) * dvec3_length_squared(other_normal);
    double sine = -dvec3_dot(normal, to_other) * sqrt(dvec3_length_squared(edge) / squares);
    if (dvec3_dot(normal, other_normal) <= 0.0) {
        return sine < -FOLDED_SINE ? -SHARP_BEND : SHARP_BEND;
    }
    double size = min_d(fabs(sine) * (FLAT_BEND / FLAT_SINE) + 0.5, SHARP_BEND);
    return (edge_bend)(sine < 0.0 ? -size : size);
}

/// In a list of three corners for each triangle, the place of the next corner of the same one.
static inline uint32_t following_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}
