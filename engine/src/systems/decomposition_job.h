// What the stages of a decomposition share.
//
// Planes cut the mesh into more pieces than are wanted, and pieces are then merged for as long as their hull stays near
// the mesh. A piece keeps its exact part of every triangle, so hulls touch the true surface, and a grid only guides
// the choices. Lengths are in the job's own units, in which the mesh is about the origin and from 1 to 2 long.
//
// A failure is kept in the job's status, after which every stage falls through.
#pragma once

#include "base/error.h"
#include "geometry/clip.h"
#include "geometry/mesh.h"
#include "systems/decomposition.h"

/// A cell's vertex that is this near a plane is on it.
#define CLIP_TOLERANCE 1e-6

/// A corner of the polygon that is left of a triangle; the corners of one polygon are in a row. With a triangle of
/// NONE it is a point inside the solid, on an edge of the piece's cell.
typedef struct piece_point {
    vec3 position;
    uint32_t triangle;
} piece_point;

typedef ARRAY(piece_point) point_list;

/// A hull, and how badly it fits.
typedef struct wrapping {
    cairn_hull *hull;
    cairn_mass_data matter; ///< of the hull at unit density, before it was grown to save vertices
    bounds box;
    float waste; ///< the integral over the hull of the distance from the solid
    float error; ///< the greatest such distance that was found...
    vec3 worst;  ///< ...and where
} wrapping;

/// The part of the solid that is in a convex cell, or after merging in several.
typedef struct piece {
    point_list points;
    polyhedron cell;
    wrapping wrap; ///< with no hull once the piece has been merged into another
    bool is_final; ///< no plane was found that cuts it
} piece;

/// Which side of a triangle the solid is on.
enum { SIDE_UNKNOWN, SOLID_BEHIND, SOLID_IN_FRONT, SOLID_AROUND, SOLID_NOWHERE };

typedef struct triangle_facts {
    uint32_t neighbors[3]; ///< the edge, as 3 * triangle + corner, that is paired with each of its own, or NONE
    uint8_t side;
    bool is_sheet; ///< it encloses nothing
    bool is_reached;
} triangle_facts;

/// The distance from the solid at the centres of cubic cells, with x running fastest.
typedef struct clearance_grid {
    ARRAY(float) values;
    vec3 origin; ///< the first centre
    float spacing;
    uint32_t counts[3];
} clearance_grid;

typedef struct decomposer {
    const cairn_decomposition_def *def;
    cairn_status status;
    float progress;

    dvec3 origin; ///< m
    double unit;  ///< m, a power of two
    bounds box;
    float tolerance;
    float precision; ///< to which errors are measured
    float target;    ///< the tolerance less that, so an error measured within it is truly within the tolerance
    float thickness; ///< that a sheet is given
    float thinnest;  ///< that a solid plate may stay
    float noise;     ///< a point this near to a plane is on it

    cairn_mesh *mesh;
    bool is_closed; ///< every part of it encloses a volume
    ARRAY(triangle_facts) facts;
    clearance_grid grid;
    ARRAY(piece) pieces;

    // Room to work in.
    point_list halves[2];
    ARRAY(vec3) cloud;
    ARRAY(uint32_t) slots;
    ARRAY(uint64_t) keys;
    polyhedron scrap;
    clipper clipper;
} decomposer;

static inline bool is_going(const decomposer *job) {
    return job->status == CAIRN_OK;
}

/// Takes the outcome of an allocation. Returns whether the job goes on.
static inline bool got_memory(decomposer *job, bool succeeded) {
    if (!succeeded && is_going(job)) {
        job->status = cn_refuse_out_of_memory();
    }
    return is_going(job);
}

#define make_room(job, array, total) got_memory(job, array_reserve(array, total))

/// Tells the caller, who may cancel. Returns whether the job goes on.
static inline bool report_progress(decomposer *job, float fraction) {
    const cairn_decomposition_def *def = job->def;
    job->progress = max_f(job->progress, fraction);
    if (is_going(job) && def->progress && !def->progress(job->progress, def->progress_context)) {
        job->status = cn_refuse(CAIRN_ERROR_CANCELLED, "it was cancelled");
    }
    return is_going(job);
}

#define MOST_PIECES(max_hull_count) (2 * (max_hull_count) + 24)

// The progress at which each stage ends.
#define GRID_DONE 0.15f
#define CUTTING_DONE 0.7f
#define MERGING_DONE 0.95f

static inline vec3 triangle_corner(const decomposer *job, uint32_t triangle, uint32_t corner) {
    return job->mesh->vertices[job->mesh->indices[3 * triangle + corner % 3]];
}

/// Along the normal, and as long as the area is large.
static inline vec3 triangle_area(const decomposer *job, uint32_t triangle) {
    dvec3 a = dvec3_from(triangle_corner(job, triangle, 0));
    dvec3 b = dvec3_from(triangle_corner(job, triangle, 1));
    dvec3 c = dvec3_from(triangle_corner(job, triangle, 2));
    return dvec3_narrow(dvec3_scale(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)), 0.5));
}

static inline void release_hull(cairn_hull **hull) {
    cn_release_asset((const asset *)*hull);
    *hull = NULL;
}

static inline float depth_in_hull(const cairn_hull *hull, vec3 point) {
    wide height = wide_splat(-FLT_MAX);
    for (uint32_t i = 0; i < group_count(hull->shape.face_count, POLYTOPE_LANES); i++) {
        height = wide_max(height, block_distances(&hull->shape.planes[i], wide3_splat(point)));
    }
    return -greatest_lane(height);
}

// decomposition_repair.c

/// Pairs the edges, winds each connected part outward, and finds the parts that are sheets.
void cn_repair_surface(decomposer *job);

// decomposition_solid.c

bool cn_is_in_solid(const decomposer *job, vec3 point);
bool cn_sees_sky(const decomposer *job, vec3 point);
uint32_t cn_solid_side(decomposer *job, uint32_t triangle);
float cn_distance_squared_to(const decomposer *job, uint32_t triangle, vec3 point);

/// The distance to the nearest triangle, which `triangle` gets. On entry that is a guess, or NONE.
float cn_surface_distance(const decomposer *job, vec3 point, uint32_t *triangle);

// decomposition_fit.c

void cn_fill_clearance_grid(decomposer *job);

/// Sets a wrapping's box and waste, and its error as far as the grid shows it.
void cn_estimate_fit(const decomposer *job, wrapping *wrap);

typedef struct error_question {
    float floor;                ///< an error below this need not be found
    float ceiling;              ///< one above this ends the search
    const cairn_hull *known[2]; ///< null, or hulls that have no error above the floor
} error_question;

/// Searches the hull's surface, and raises the wrapping's error to within the job's precision of the greatest there.
void cn_measure_error(decomposer *job, wrapping *wrap, error_question question);

// decomposition_wrap.c

/// Wraps the points of one list or two, and estimates the fit. A rough hull is quicker, and may leave points out.
wrapping cn_wrap_points(decomposer *job, const point_list *first, const point_list *second, bool is_rough);

/// A rough wrapping of two hulls.
wrapping cn_wrap_hulls(decomposer *job, const cairn_hull *first, const cairn_hull *second);

/// Makes `p` a box.
void cn_make_box_cell(decomposer *job, polyhedron *p, bounds box);

// decomposition_cut.c

/// Makes the pieces, cutting the worst until all are within the tolerance or there are well over the budget.
void cn_cut_pieces(decomposer *job);

// decomposition_merge.c

/// Merges pieces while that keeps within the tolerance, and then until they are within the budget.
void cn_merge_pieces(decomposer *job);
