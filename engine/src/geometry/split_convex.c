#include "geometry/split_convex.h"

#include "base/error.h"
#include "geometry/box.h"
#include "geometry/hull.h"
#include "geometry/split_mesh.h"

// A half of a hull is at least this deep, in metres and in least tolerances, or it could be refused as flat.
#define LEAST_HALF_DEPTH (2.0 * (double)CAIRN_MIN_LENGTH)
#define LEAST_HALF_TOLERANCES 4.0

enum { MAX_HALF_VERTICES = MAX_POLYTOPE_VERTICES + MAX_POLYTOPE_EDGES, CUT_FACE = -1 };

typedef struct convex_cutter {
    polyhedron whole, half;
    clipper work;
    dplane cut;
    double least_tolerance;
    vec3 points[MAX_HALF_VERTICES]; ///< the half's
} convex_cutter;

static bool begin_cut(convex_cutter *c, const cairn_geometry *geometry, cairn_plane cut) {
    box_blocks blocks;
    polytope shape = geometry->type == CAIRN_SHAPE_BOX ? centered_box_polytope(geometry->box.half_extents, &blocks)
                                                       : geometry->hull->shape;
    frame placement =
        geometry->type == CAIRN_SHAPE_BOX ? (frame){geometry->box.center, geometry->box.rotation} : FRAME_IDENTITY;
    c->cut = (dplane){dvec3_from(cut.normal), (double)cut.offset};
    c->least_tolerance = LEAST_TOLERANCE_SHARE * (double)(vec3_length(placement.p) + polytope_reach(&shape, VEC3_ZERO));
    return cn_set_polyhedron(&c->whole, &shape, placement);
}

static void end_cut(convex_cutter *c) {
    cn_free_polyhedron(&c->whole);
    cn_free_polyhedron(&c->half);
    cn_free_clipper(&c->work);
}

static clip_outcome keep_behind(convex_cutter *c, dplane cut, double tolerance) {
    if (!cn_copy_polyhedron(&c->half, &c->whole)) {
        return CLIP_NO_MEMORY;
    }
    clip_outcome outcome = cn_clip_polyhedron(&c->half, cut, tolerance, CUT_FACE, &c->work);
    for (uint32_t i = 0; i < c->half.vertices.count; i++) {
        c->points[i] = dvec3_narrow(c->half.vertices.data[i]);
    }
    return outcome;
}

/// The least depth only decides whether to cut. As a tolerance, it would give both halves a vertex that is off the
/// plane.
static cairn_status build_halves(convex_cutter *c, double tolerance, cairn_convex_split *result) {
    double least_depth = max_d(tolerance, max_d(LEAST_HALF_DEPTH, LEAST_HALF_TOLERANCES * c->least_tolerance));
    for (int side = 0; side < 2; side++) {
        dplane cut = side ? dplane_flip(c->cut) : c->cut;
        clip_outcome outcome = keep_behind(c, cut, least_depth);
        outcome = outcome == CLIP_CUT ? keep_behind(c, cut, tolerance) : outcome;
        if (outcome == CLIP_NO_MEMORY) {
            return cn_refuse_out_of_memory();
        }
        if (outcome == CLIP_EMPTIED) {
            continue;
        }
        result->is_simplified |= c->half.vertices.count > MAX_POLYTOPE_VERTICES;
        cairn_status status = cn_build_hull(c->points, c->half.vertices.count, MAX_POLYTOPE_VERTICES,
                                            side ? &result->positive : &result->negative);
        if (status != CAIRN_OK || outcome == CLIP_MISSED) {
            return status;
        }
    }
    return CAIRN_OK;
}

cairn_status cn_split_convex(const cairn_geometry *geometry, cairn_plane cut, float tolerance,
                             cairn_convex_split *result) {
    convex_cutter c = {0};
    cairn_convex_split halves = {0};
    bool has_room = begin_cut(&c, geometry, cut);
    cairn_status status =
        has_room ? build_halves(&c, max_d((double)tolerance, c.least_tolerance), &halves) : cn_refuse_out_of_memory();
    end_cut(&c);
    if (status == CAIRN_OK) {
        *result = halves;
    } else {
        cn_release_asset((const asset *)halves.negative);
    }
    return status;
}

static bool lies_in_cut(const convex_cutter *c, polyhedron_face face, double tolerance) {
    bool is_flush = true;
    for (uint32_t i = face.first; i < face.first + face.count; i++) {
        is_flush &= fabs(dplane_distance(c->cut, c->half.vertices.data[c->half.corners.data[i]])) <= tolerance;
    }
    return is_flush;
}

/// The outline of the new face, or of one that lay in the plane already.
static cairn_cross_section *outline_cut(convex_cutter *c, double tolerance) {
    clip_outcome outcome = keep_behind(c, c->cut, tolerance);
    cairn_plane_side side = side_of(outcome != CLIP_EMPTIED, outcome != CLIP_MISSED);
    if (outcome == CLIP_NO_MEMORY ||
        (outcome == CLIP_EMPTIED && keep_behind(c, dplane_flip(c->cut), tolerance) == CLIP_NO_MEMORY)) {
        return NULL;
    }
    uint32_t vertices[MAX_HALF_VERTICES];
    rim_path path = {.is_closed = true};
    for (uint32_t f = c->half.faces.count; f-- > 0 && path.count == 0;) {
        polyhedron_face face = c->half.faces.data[f];
        path.count = face.tag == CUT_FACE || lies_in_cut(c, face, tolerance) ? face.count : 0;
        for (uint32_t i = 0; i < path.count; i++) {
            vertices[side == CAIRN_SIDE_POSITIVE ? path.count - 1 - i : i] = c->half.corners.data[face.first + i];
        }
    }
    return cn_section_from_rim(&(rim){c->points, c->cut.normal, vertices, &path, path.count, path.count > 0}, side);
}

cairn_cross_section *cn_section_convex(const cairn_geometry *geometry, cairn_plane cut, float tolerance) {
    convex_cutter c = {0};
    cairn_cross_section *section =
        begin_cut(&c, geometry, cut) ? outline_cut(&c, max_d((double)tolerance, c.least_tolerance)) : NULL;
    end_cut(&c);
    return section;
}
