// Meshes to decompose, as loose triangles, and brute-force checks of the hulls.
#pragma once

#include "support/scene.h"

enum { MOST_SOUP_CORNERS = 6000 };

typedef struct soup {
    int count;
    cairn_vec3 corners[MOST_SOUP_CORNERS];
} soup;

/// The faces of a box, as bits.
enum { NO_FACES = 0, BOTTOM_FACE = 1 << 2, TOP_FACE = 1 << 3 };

void add_quad_to_soup(soup *s, cairn_vec3 a, cairn_vec3 b, cairn_vec3 c, cairn_vec3 d);
void add_box_to_soup(soup *s, cairn_box box, int missing_faces);
void add_block_to_soup(soup *s, cairn_vec3 lower, cairn_vec3 upper);

/// Spins a profile of radii and heights about Y. One that runs anticlockwise faces outward.
void add_lathe_to_soup(soup *s, const float (*profile)[2], int count, int sides);

/// Two blocks that overlap: 2 by 1 and 1 by 2 in X and Y from the origin, and 1 deep.
void add_ell_to_soup(soup *s);

cairn_decomposition_def decomposition_def_of(const soup *s);

/// How far a point is outside the planes of the hull that it is least outside. Negative within one.
float height_over_hulls(const cairn_decomposition *decomposition, cairn_vec3 point);

/// The greatest such height of the corners of the triangles, and of random points on them.
float uncovered_by(const cairn_decomposition *decomposition, const soup *s, test_random *random);
