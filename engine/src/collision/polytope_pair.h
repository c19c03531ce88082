// Contacts between two polytopes: a search for the axis that separates them most, and then the points on that axis.
#pragma once

#include "collision/pair_group.h"
#include "collision/support.h"
#include "geometry/box.h"

/// Work on a face is done in the frame of the polytope that has it, so each array here is indexed by that side.
enum { SIDE_A, SIDE_B };

typedef struct polytope_pair {
    const polytope *shapes[2];
    rigid_map from_other[2]; ///< into each side's frame
    float tolerance;         ///< m, from contact_tolerance()
    float margin;            ///< m
} polytope_pair;

/// The first two are the sides of the faces.
typedef enum axis_kind { AXIS_FACE_A, AXIS_FACE_B, AXIS_EDGES, AXIS_KIND_COUNT } axis_kind;

typedef struct separating_axis {
    float separation; ///< the true gap between the shapes along it, or -FLT_MAX for no axis
    /// For each side: a face and the other side's deepest vertex, or two half-edges.
    uint32_t features[2];
    uint32_t incident_face; ///< of a face only: the other side's face that meets it, or NONE if not yet known
    vec3 normal;            ///< of edges only: from A to B, in A's frame
} separating_axis;

/// The best axis of each kind. A kind that is more than the tolerance worse than the best may be left unsearched.
typedef struct axis_choice {
    separating_axis of_kind[AXIS_KIND_COUNT];
} axis_choice;

// A triangle as a polytope, whose first face is its front.
static const half_edge triangle_half_edges[] = {{2, 0, 0}, {5, 1, 1}, {4, 1, 0}, {1, 2, 1}, {0, 2, 0}, {3, 0, 1}};
static const uint16_t triangle_face_edges[] = {0, 1};
static const uint16_t triangle_vertex_edges[] = {0, 2, 4};

/// Edges at an angle whose squared sine is below this are parallel, and the faces beside them stand for their axis.
#define PARALLEL_SINE_SQUARED 1e-7f

static inline float best_separation(const axis_choice *choice) {
    const separating_axis *axes = choice->of_kind;
    return max_f(max_f(axes[AXIS_FACE_A].separation, axes[AXIS_FACE_B].separation), axes[AXIS_EDGES].separation);
}

// In separating_axis.c.

separating_axis cn_face_axis(const polytope_pair *pair, uint32_t side, uint32_t face);
separating_axis cn_edge_axis(const polytope_pair *pair, uint32_t edge_a, uint32_t edge_b);

/// Finds the best axes of any two polytopes. `probes` has a point of the other shape in each side's frame. Any will do,
/// but the closer they are to the contact, the less there is to search.
void cn_search_axes(const polytope_pair *pair, const vec3 probes[2], axis_choice *choice);

// In box_axes.c.

void cn_collide_box_group(const pair_group *group, manifold results[GROUP_LANES]);

// In face_patch.c.

/// Fills in the points, in A's frame, at which the other side's `incident` face lies over a face of `side` and within
/// the margin. `alignment` is the cosine between that face's normal and the manifold's. Returns the least separation
/// over the face, within the margin or not, or FLT_MAX if nothing lies over it.
float cn_clip_faces(const polytope_pair *pair, uint32_t side, uint32_t face, uint32_t incident, float alignment,
                    manifold *result);

// In polytope_pair.c.

void cn_collide_polytopes(const polytope *a, const polytope *b, const rigid_map *b_in_a, float margin,
                          collision_cache *cache, manifold *result);

/// Makes the manifold on the first kind of axis that is about as good as the best and is borne out.
void cn_touch_on_best_axis(const polytope_pair *pair, const axis_choice *choice, collision_cache *cache,
                           manifold *result);

// A point's feature has half of its bits for each side. It names a vertex of one side or an edge of each, whichever
// face was clipped to which, so it outlasts a change of axis.

static inline uint32_t vertex_feature(uint32_t side, uint32_t vertex) {
    return (0x4000u | vertex) << 16 * side;
}

static inline uint32_t edge_feature(uint32_t side, uint32_t edge) {
    return (0x8000u | edge / 2) << 16 * side;
}

static inline bool is_feature_of(uint32_t feature, uint32_t side) {
    return (feature >> 16 * side & 0xffffu) != 0;
}
