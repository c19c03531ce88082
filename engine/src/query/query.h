// A query against a world or one body: a subject, which says what counts as a hit, and a form, which says what is kept.
//
// Running one allocates nothing and writes only to its answer. Apart from the order in which a visitor hears of hits,
// no answer depends on the shape of the trees.
#pragma once

#include "geometry/parts.h"
#include "state/world.h"

#include <cairn/mover.h>

// Recordings store both of these, so a number never changes its meaning.

typedef enum query_subject {
    QUERY_RAY,
    QUERY_SHAPE_CAST,
    QUERY_POINT_OVERLAP,
    QUERY_BOX_OVERLAP,
    QUERY_SHAPE_OVERLAP,
    QUERY_CLOSEST_POINT,
    QUERY_MOVER_CAST,
    QUERY_MOVER_PLANES,
    QUERY_SUBJECT_COUNT,
} query_subject;

typedef enum query_form { FORM_FIRST, FORM_ANY, FORM_LIST, FORM_VISIT } query_form;

/// A subject reads only the fields that it needs.
typedef struct query {
    query_subject subject;
    query_form form;
    cairn_query_filter filter;
    cairn_transform transform; ///< of the geometry. Its position is also a ray's origin, and a box's lower corner.
    cairn_position upper;      ///< a box's other corner
    vec3 translation;
    float max_distance;
    cairn_geometry geometry;
    uint32_t body;         ///< NONE for the whole world
    bool sees_soft_bodies; ///< only a ray can, and only a user's at the whole world, in any form but a visit, does
    cairn_transform body_transform;
} query;

/// A query of the whole world, whose geometry is the point `origin`.
static inline query make_query(query_subject subject, query_form form, cairn_position origin,
                               cairn_query_filter filter) {
    return (query){
        .subject = subject, .form = form, .filter = filter, .transform = {origin, QUAT_IDENTITY}, .body = NONE};
}

/// In place of a shape's index, a hit may have this plus a soft body's. Its material is then its vertex.
enum { SOFT_BODY_HIT = CAIRN_MAX_OBJECTS };

/// What puts hits in order, most significant first.
typedef struct hit_rank {
    float measure; ///< a fraction, a distance or a separation; zero for an overlap
    uint32_t shape_index;
    int32_t child, triangle;
} hit_rank;

static inline bool ranks_before(hit_rank a, hit_rank b) {
    if (a.measure != b.measure) {
        return a.measure < b.measure;
    }
    if (a.shape_index != b.shape_index) {
        return a.shape_index < b.shape_index;
    }
    return a.child != b.child ? a.child < b.child : a.triangle < b.triangle;
}

typedef struct query_hit {
    hit_rank rank;
    uint32_t material;
    vec3 normal;
    cairn_position point;
} query_hit;

/// How a list holds hits.
typedef struct list_layout {
    size_t item_size;
    void (*write)(void *item, const world *w, const query_hit *hit);
    hit_rank (*rank)(const void *item);
} list_layout;

extern const list_layout cn_ray_result_list, cn_shape_id_list, cn_collision_plane_list, cn_hit_list;

/// Starts as zeros, but for the list or the one visitor that its form needs.
typedef struct query_answer {
    uint32_t count;  ///< of all the hits for a list, and otherwise zero only if there were none
    query_hit first; ///< for FORM_FIRST

    const list_layout *layout;
    void *items;
    uint32_t capacity;
    uint64_t hash_sum; ///< over all of a list's hits, whether they fitted or not

    cairn_cast_fn *visit_hit;
    cairn_overlap_fn *visit_shape;
    void *context;
} query_answer;

/// Takes a valid query.
void cn_run_query(const world *w, const query *q, query_answer *answer);

/// A hash of the whole answer to any form but a visit, whatever the capacity of its list.
uint64_t cn_hash_answer(const world *w, const query *q, const query_answer *answer);

// An answer of FORM_FIRST, as the public functions give it.
cairn_ray_result cn_ray_result(const world *w, const query_answer *answer);
cairn_point_result cn_point_result(const world *w, const query_answer *answer);
float cn_mover_fraction(const query *q, const query_answer *answer);
