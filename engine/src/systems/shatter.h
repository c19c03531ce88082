// Cutting convex solids into the Voronoi cells of some sites. This knows no world: all is in one body's frame.
//
// A *fragment* is what one cell holds of one solid, and a *piece* is the fragments that stay together.
#pragma once

#include "base/array.h"
#include "geometry/box.h"
#include "geometry/hull.h"
#include "geometry/parts.h"
#include "state/body_records.h"

typedef struct solid {
    part source; ///< a box or a hull
    face_set cut_faces;
    uint32_t shape;
    float density;
} solid;

typedef ARRAY(solid) solid_list;

typedef struct site {
    vec3 point;
    uint32_t solid; ///< that it is in
} site;

typedef struct fragment {
    cairn_hull *hull;
    face_set cut_faces;
    vec3 origin; ///< of the hull; in the end, that of its piece
    uint32_t solid;
    uint32_t cell;
    uint32_t piece;
} fragment;

typedef ARRAY(fragment) fragment_list;

typedef struct shatter_pattern {
    vec3 impact;
    uint32_t piece_count;
    uint64_t seed;
    float focus;
} shatter_pattern;

/// In the solid's own frame. It lives as long as `blocks`.
static inline polytope solid_polytope(const solid *s, box_blocks *blocks) {
    if (s->source.geometry.type == CAIRN_SHAPE_HULL) {
        return s->source.geometry.hull->shape;
    }
    oriented_box box = orient_box(&s->source.geometry.box);
    return cn_box_polytope(&box, blocks);
}

/// A key that sorts by a value that is not negative, and then by an index, which is its low half.
static inline uint64_t ranked(float value, uint32_t index) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint64_t)bits << 32 | index;
}

/// Chooses a site for each piece, in order of distance from the impact. False when there is no memory.
bool cn_scatter_sites(const solid_list *solids, const shatter_pattern *pattern, site *sites);

typedef enum shatter_outcome { SHATTERED, SHATTER_TOO_FINE, SHATTER_NO_MEMORY } shatter_outcome;

/// Lists the fragments, piece after piece; every piece has some. Whatever the outcome, the caller frees the list.
shatter_outcome cn_shatter(const solid_list *solids, const shatter_pattern *pattern, fragment_list *fragments);
void cn_free_fragments(fragment_list *fragments);
