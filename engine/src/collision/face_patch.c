// The patch where one face lies over another, and the four points that stand for it.
//
// The work is in the frame of the reference face. The incident face looks the other way, so it runs clockwise there.
#include "collision/polytope_pair.h"

/// Each cut adds at most one corner.
enum { MAX_PATCH_CORNERS = 2 * MAX_POLYTOPE_VERTICES };

typedef struct patch_corner {
    vec3 point;
    float distance;   ///< from the plane in hand
    uint32_t feature; ///< of the corner
    uint32_t edge;    ///< the feature of the edge that leaves it
} patch_corner;

typedef struct patch {
    uint32_t count;
    patch_corner *corners;
    patch_corner *spare;
    float clearance; ///< the least distance of a corner or vertex that has been left out
} patch;

/// An edge of the reference face, as a wall that stands on it.
typedef struct wall {
    uint32_t edge_feature, tail_feature, head_feature;
} wall;

static void load_face(const polytope_pair *pair, uint32_t side, uint32_t face, patch *p) {
    const polytope *shape = pair->shapes[side];
    uint32_t count = 0;
    uint32_t edge = shape->face_edges[face];
    do {
        uint32_t vertex = shape->half_edges[edge].origin;
        vec3 point = map_apply(&pair->from_other[!side], polytope_vertex(shape, vertex));
        p->corners[count++] = (patch_corner){point, 0.0f, vertex_feature(side, vertex), edge_feature(side, edge)};
        edge = shape->half_edges[edge].next;
    } while (edge != shape->face_edges[face]);
    p->count = count;
}

FORCE_INLINE uint32_t next_index(uint32_t index, uint32_t count) {
    return index + 1 < count ? index + 1 : 0;
}

FORCE_INLINE vec3 crossing(const patch_corner *inside, const patch_corner *outside) {
    return vec3_lerp(inside->point, outside->point, inside->distance / (inside->distance - outside->distance));
}

/// Cuts off the run of corners around `farthest` that are outside a wall. Keeping just one run, whatever rounding says,
/// is what bounds the patch's size.
static void cut(patch *p, uint32_t side, const wall *w, uint32_t farthest) {
    const patch_corner *corners = p->corners;
    uint32_t outside = farthest;
    uint32_t index = next_index(outside, p->count);
    while (corners[index].distance > 0.0f) {
        if (index == farthest) {
            p->count = 0;
            return;
        }
        outside = index;
        index = next_index(index, p->count);
    }

    // Where the wall crosses an earlier wall, the corner is a vertex of the reference face.
    patch_corner *kept = p->spare;
    uint32_t edge = corners[outside].edge;
    uint32_t feature = is_feature_of(edge, side) ? w->tail_feature : edge | w->edge_feature;
    kept[0] = (patch_corner){crossing(&corners[index], &corners[outside]), 0.0f, feature, edge};
    uint32_t count = 1;
    do {
        kept[count++] = corners[index];
        index = next_index(index, p->count);
    } while (corners[index].distance <= 0.0f);
    edge = kept[count - 1].edge;
    feature = is_feature_of(edge, side) ? w->head_feature : edge | w->edge_feature;
    kept[count] = (patch_corner){crossing(&kept[count - 1], &corners[index]), 0.0f, feature, w->edge_feature};

    p->spare = p->corners;
    p->corners = kept;
    p->count = count + 1;
}

/// Cuts the patch to the walls of a face. An overhang within the tolerance stays, so that flush faces keep their own
/// corners rather than whichever crossings rounding gives them.
static void clip(const polytope_pair *pair, uint32_t side, uint32_t face, vec3 normal, patch *p) {
    const polytope *shape = pair->shapes[side];
    uint32_t edge = shape->face_edges[face];
    do {
        vec3 tail = polytope_tail(shape, edge);
        vec3 outward = vec3_cross(vec3_sub(polytope_head(shape, edge), tail), normal);
        uint32_t farthest = 0;
        float overhang = 0.0f;
        for (uint32_t i = 0; i < p->count; i++) {
            float distance = vec3_dot(outward, vec3_sub(p->corners[i].point, tail));
            p->corners[i].distance = distance;
            farthest = distance > overhang ? i : farthest;
            overhang = max_f(distance, overhang);
        }
        if (overhang * overhang > pair->tolerance * pair->tolerance * vec3_length_squared(outward)) {
            wall w = {edge_feature(side, edge), vertex_feature(side, shape->half_edges[edge].origin),
                      vertex_feature(side, shape->half_edges[twin_edge(edge)].origin)};
            cut(p, side, &w, farthest);
        }
        edge = shape->half_edges[edge].next;
    } while (edge != shape->face_edges[face] && p->count > 0);
}

/// Of the corners that are about as deep as `deepest`, the farthest in a fixed direction.
static uint32_t pick_anchor(const patch *p, float deepest, float tolerance) {
    uint32_t anchor = 0;
    float best = -FLT_MAX;
    for (uint32_t i = 0; i < p->count; i++) {
        float reach = vec3_dot(p->corners[i].point, OBLIQUE_DIRECTION);
        if (p->corners[i].distance <= deepest + tolerance && reach > best) {
            anchor = i;
            best = reach;
        }
    }
    return anchor;
}

/// Of the corners strictly between two others, the one that adds most area to the side between them, if that is more
/// than `*area`. Otherwise NONE.
static uint32_t pick_widest(const patch *p, vec3 normal, uint32_t from, uint32_t to, float *area) {
    vec3 start = p->corners[from].point;
    vec3 outward = vec3_cross(normal, vec3_sub(p->corners[to].point, start));
    uint32_t widest = NONE;
    for (uint32_t i = next_index(from, p->count); i != to; i = next_index(i, p->count)) {
        float added = vec3_dot(outward, vec3_sub(p->corners[i].point, start));
        if (added > INCUMBENT_ADVANTAGE * *area) {
            widest = i;
            *area = added;
        }
    }
    return widest;
}

/// Picks up to four corners in order round the patch: a deepest, the farthest from it, and those that add most area.
static uint32_t pick_corners(const patch *p, vec3 normal, uint32_t anchor, uint32_t picks[MAX_MANIFOLD_POINTS]) {
    picks[0] = anchor;
    picks[1] = next_index(anchor, p->count);
    float longest = 0.0f;
    for (uint32_t i = picks[1]; i != anchor; i = next_index(i, p->count)) {
        float length_squared = vec3_length_squared(vec3_sub(p->corners[i].point, p->corners[anchor].point));
        if (length_squared > INCUMBENT_ADVANTAGE * longest) {
            picks[1] = i;
            longest = length_squared;
        }
    }
    uint32_t count = 2;
    for (; count < MAX_MANIFOLD_POINTS; count++) {
        float area = 0.0f;
        uint32_t corner = NONE;
        uint32_t place = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t widest = pick_widest(p, normal, picks[i], picks[next_index(i, count)], &area);
            place = widest != NONE ? i + 1 : place;
            corner = widest != NONE ? widest : corner;
        }
        if (corner == NONE) {
            break;
        }
        for (uint32_t i = count; i > place; i--) {
            picks[i] = picks[i - 1];
        }
        picks[place] = corner;
    }
    return count;
}

/// Measures the corners from a plane and keeps those within `limit`. Returns the least distance of all.
static float keep_near(patch *p, plane surface, float limit) {
    float deepest = FLT_MAX;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        float distance = plane_distance(surface, p->corners[i].point);
        deepest = min_f(distance, deepest);
        p->corners[kept] = p->corners[i];
        p->corners[kept].distance = distance;
        kept += distance <= limit;
        p->clearance = min_f(p->clearance, distance <= limit ? FLT_MAX : distance);
    }
    p->count = kept;
    return deepest;
}

static bool has_feature(const patch *p, uint32_t feature) {
    for (uint32_t i = 0; i < p->count; i++) {
        if (p->corners[i].feature == feature) {
            return true;
        }
    }
    return false;
}

static bool lies_over(const polytope_pair *pair, uint32_t side, uint32_t face, vec3 normal, patch_corner corner) {
    patch_corner spare;
    patch alone = {.count = 1, .corners = &corner, .spare = &spare};
    clip(pair, side, face, normal, &alone);
    return alone.count > 0;
}

/// Keeps the corners from `first` on in order of distance, and no more in all than a manifold holds.
static void insert_by_distance(patch *p, uint32_t first, patch_corner corner) {
    uint32_t place = p->count;
    for (; place > first && p->corners[place - 1].distance > corner.distance; place--) {
        p->corners[place] = p->corners[place - 1];
    }
    p->corners[place] = corner;
    if (p->count < MAX_MANIFOLD_POINTS) {
        p->count++;
    } else {
        p->clearance = min_f(p->clearance, p->corners[MAX_MANIFOLD_POINTS].distance);
    }
}

/// Fills the patch's spare places with the nearest vertices beyond the incident face that are about to touch. Without
/// them, a hull that tips over a shallow ridge hits unseen, is pushed out, and rocks for ever.
static void add_near_vertices(const polytope_pair *pair, uint32_t side, uint32_t face, plane surface, patch *p) {
    const polytope *other = pair->shapes[!side];
    const rigid_map *map = &pair->from_other[side];
    vec3 down = mat3_apply_transposed(map->rotation, vec3_negate(surface.normal));
    wide origin_height = wide_splat(plane_distance(surface, map->translation));
    wide limit = wide_splat(min_f(pair->margin, SPECULATIVE_DISTANCE));
    wide clearance = wide_splat(FLT_MAX);
    uint32_t first_added = p->count;
    for (uint32_t block = 0; block < group_count(other->vertex_count, POLYTOPE_LANES); block++) {
        wide distances = wide_sub(origin_height, wide3_dot(block_load(&other->vertices[block]), wide3_splat(down)));
        wide_mask is_near = wide_less(distances, limit);
        clearance = wide_min(clearance, wide_select(is_near, clearance, distances));
        for (uint32_t lanes = mask_bits(is_near); lanes != 0; lanes &= lanes - 1) {
            uint32_t vertex = block * POLYTOPE_LANES + lowest_bit(lanes);
            uint32_t feature = vertex_feature(!side, vertex);
            if (vertex >= other->vertex_count || has_feature(p, feature) || !is_facing(other, vertex, down)) {
                continue;
            }
            vec3 point = map_apply(map, polytope_vertex(other, vertex));
            patch_corner corner = {point, plane_distance(surface, point), feature, 0};
            if (corner.distance <= pair->margin && lies_over(pair, side, face, surface.normal, corner)) {
                insert_by_distance(p, first_added, corner);
            }
        }
    }
    p->clearance = min_f(p->clearance, -greatest_lane(wide_negate(clearance)));
}

float cn_clip_faces(const polytope_pair *pair, uint32_t side, uint32_t face, uint32_t incident, float alignment,
                    manifold *result) {
    patch_corner room[2][MAX_PATCH_CORNERS];
    patch p = {.corners = room[0], .spare = room[1], .clearance = FLT_MAX};
    plane surface = polytope_plane(pair->shapes[side], face);
    load_face(pair, !side, incident, &p);
    clip(pair, side, face, surface.normal, &p);
    float deepest = keep_near(&p, surface, pair->margin);

    if (p.count > 0 && p.count <= MAX_MANIFOLD_POINTS && !pair->shapes[!side]->is_box) {
        add_near_vertices(pair, side, face, surface, &p);
    }

    uint32_t picks[MAX_MANIFOLD_POINTS] = {0, 1, 2, 3};
    result->clearance = max_f(p.clearance, pair->tolerance);
    result->point_count = p.count;
    if (p.count > MAX_MANIFOLD_POINTS) {
        result->point_count = pick_corners(&p, surface.normal, pick_anchor(&p, deepest, pair->tolerance), picks);
    }
    for (uint32_t i = 0; i < result->point_count; i++) {
        const patch_corner *corner = &p.corners[picks[i]];
        vec3 point = vec3_add_scaled(corner->point, surface.normal, -0.5f * corner->distance);
        point = side == SIDE_A ? point : map_apply(&pair->from_other[SIDE_A], point);
        result->points[i] = (manifold_point){point, corner->distance * alignment, corner->feature};
    }
    return deepest * alignment;
}
