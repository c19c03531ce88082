// Convex polyhedra that planes cut down, with a tag on each face to say where it came from.
//
// A polyhedron is always closed: whatever rounding does, each edge is walked as often one way as the other. Its arrays
// only grow, so one that is reused soon stops allocating.
#pragma once

#include "base/array.h"
#include "geometry/double_vector.h"
#include "geometry/polytope.h"

/// The points with dot(normal, point) = offset. The normal has unit length.
typedef struct dplane {
    dvec3 normal;
    double offset;
} dplane;

static inline double dplane_distance(dplane p, dvec3 point) {
    return dvec3_dot(p.normal, point) - p.offset;
}

static inline dplane dplane_flip(dplane p) {
    return (dplane){dvec3_negate(p.normal), -p.offset};
}

typedef struct polyhedron_face {
    uint32_t first, count; ///< of its corners, at least three, anticlockwise from outside
    int32_t tag;
} polyhedron_face;

/// All zeros is an empty one.
typedef struct polyhedron {
    ARRAY(dvec3) vertices;   ///< each is a corner of some face
    ARRAY(uint32_t) corners; ///< vertex indices, face after face
    ARRAY(polyhedron_face) faces;
} polyhedron;

typedef struct clip_vertex {
    double distance;
    uint32_t kept_as;
} clip_vertex;

typedef struct clip_edge {
    uint32_t from, to;
} clip_edge;

/// Room to work in, which any number of polyhedra may share. All zeros is ready for use.
typedef struct clipper {
    polyhedron result;
    ARRAY(clip_vertex) vertices;
    ARRAY(clip_edge) crossed; ///< the edges that the plane crosses, each from its kept end
    ARRAY(clip_edge) rim;     ///< the edges of the new face
} clipper;

typedef enum clip_outcome {
    CLIP_MISSED,    ///< nothing is in front of the plane, and nothing has changed
    CLIP_CUT,       ///< it has lost a part and gained a face
    CLIP_EMPTIED,   ///< nothing was behind the plane, and it now has no vertices or faces
    CLIP_NO_MEMORY, ///< nothing has changed
} clip_outcome;

/// Keeps what is behind `cut`, and closes it with a last face that has `tag`. The other faces keep their tags and
/// order. A vertex within `tolerance` (m) of the plane counts as on it, and is not moved.
clip_outcome cn_clip_polyhedron(polyhedron *p, dplane cut, double tolerance, int32_t tag, clipper *work);

/// Makes `p` a polytope placed at `placement`. Each face's tag is its index. False when there is no memory.
bool cn_set_polyhedron(polyhedron *p, const polytope *source, frame placement);

/// False when there is no memory.
bool cn_copy_polyhedron(polyhedron *p, const polyhedron *source);

/// m^3. Writes the centre of the volume, or if there is none the first vertex or the origin.
double cn_polyhedron_volume(const polyhedron *p, dvec3 *centroid);

void cn_free_polyhedron(polyhedron *p);
void cn_free_clipper(clipper *work);
