// What each kind of convex shape must find out about one triangle. Everything is in the shape's own frame, and normals
// point from the triangle to the shape.
#pragma once

#include "collision/cluster.h"
#include "collision/facet_lanes.h"
#include "collision/rounded.h"

typedef struct convex_part {
    const cairn_geometry *geometry;
    float margin; ///< m
    point_scale scale;
    rounded capsule;
    bounds box;            ///< of a hull, a cylinder or a cone
    const polytope *faces; ///< of a hull, or of a box, which is about the origin and along the axes
} convex_part;

/// Which feature of a triangle is nearest.
typedef enum touch_kind {
    TOUCH_FACE,   ///< the axis agrees with the triangle's normal
    TOUCH_SHARP,  ///< an edge that is convex or a border, or a vertex of one
    TOUCH_TIP,    ///< a vertex between flat edges: nearly always part of a smooth surface, but so is the tip of a cone
    TOUCH_SMOOTH, ///< any other
} touch_kind;

typedef struct touch {
    facet triangle;
    vec3 axis;             ///< along which the two are farthest apart, or overlap least
    float separation;      ///< along the axis; beyond the margin, only a lower bound
    float face_separation; ///< along the triangle's normal
    touch_kind kind;
    uint32_t witness; ///< the vertices of the nearest feature
    manifold *memo;   ///< room for a routine that finds points along with the axis
} touch;

/// What a touch holds of its axis, for four triangles.
typedef struct axis_lanes {
    vector_block axes;
    float separations[BATCH_LANES];
    float face_separations[BATCH_LANES];
} axis_lanes;

typedef struct triangle_routines {
    /// Finds the separations and, where they are within the margin, the axes and the face separations. Returns the
    /// lanes that it leaves for `finish_axis`, in which a separation need only be a lower bound.
    uint32_t (*find_axes)(const convex_part *shape, const facet_lanes *facets, axis_lanes *found);

    /// May give an axis of zero, which says that the two will slide past each other.
    void (*finish_axis)(const convex_part *shape, touch *t);

    /// Adds the points of the shape that lie over the triangle, measured along its normal.
    void (*touch_face)(const convex_part *shape, const touch *t, point_set *found);

    /// Adds the points around the nearest edge or vertex, measured along the axis.
    void (*touch_rim)(const convex_part *shape, const touch *t, point_set *found);
} triangle_routines;

extern const triangle_routines cn_capsule_triangle_routines;
extern const triangle_routines cn_box_triangle_routines;
extern const triangle_routines cn_hull_triangle_routines;
extern const triangle_routines cn_round_triangle_routines; ///< for cylinders and cones

/// A start for any shape. It rules out what is beyond the margin of the shape's bounds.
uint32_t cn_bound_axes(const convex_part *shape, const facet_lanes *facets, axis_lanes *found);

// In triangle_patch.c, for boxes and hulls alike.
void cn_touch_face_with_polytope(const convex_part *shape, const touch *t, point_set *found);
void cn_touch_rim_with_polytope(const convex_part *shape, const touch *t, point_set *found);

/// Takes the triangle's normal as the axis to beat.
FORCE_INLINE void start_with_face(touch *t, float separation) {
    t->axis = t->triangle.surface.normal;
    t->separation = separation;
    t->face_separation = separation;
}

FORCE_INLINE void offer_axis(touch *t, vec3 axis, float separation) {
    if (separation > t->separation) {
        t->axis = axis;
        t->separation = separation;
    }
}

/// Where a segment and the border of a triangle come closest.
typedef struct border_approach {
    uint32_t edge;
    segment_fractions at; ///< on the edge, and on the segment
    vec3 offset;          ///< from the edge to the segment
} border_approach;

static inline border_approach approach_border(const facet *f, segment s) {
    border_approach nearest = {0};
    float least = FLT_MAX;
    for (uint32_t i = 0; i < 3; i++) {
        segment edge = facet_edge(f, i);
        segment_fractions at = closest_fractions(edge, s);
        vec3 offset = vec3_sub(segment_point(s, at.b), segment_point(edge, at.a));
        if (vec3_length_squared(offset) < least) {
            least = vec3_length_squared(offset);
            nearest = (border_approach){i, at, offset};
        }
    }
    return nearest;
}
