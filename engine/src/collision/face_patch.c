// The patch where one face lies over another.
//
// The work is in the frame of the reference face. The incident face looks the other way, so it runs clockwise there.
// The patch's corners are the ends of the incident edges, once the reference face's walls have cut them, and the
// reference vertices that lie under the incident face. Edges are taken four at a time, so triangles and quadrilaterals
// need no loop whose length could be mispredicted.
#include "collision/patch_corners.h"
#include "collision/polytope_pair.h"

enum { MAX_RIM_BLOCKS = MAX_POLYTOPE_VERTICES / POLYTOPE_LANES };

/// In tolerances: how far outside the incident face a reference vertex still counts, so that rounding cannot lose both
/// it and the edge that passes over it.
#define VERTEX_SLACK 0.125f

/// The cosine below which the incident face is seen edge on, and nothing lies under it.
#define EDGE_ON_COSINE 1e-3f

/// Four edges of a face. The spare lanes of the last block go on round it.
typedef struct rim_block {
    wide3 tails, heads;
    uint32_t edges[POLYTOPE_LANES];
    uint32_t vertices[POLYTOPE_LANES]; ///< the tails
    uint32_t used_lanes;
} rim_block;

typedef struct rim {
    uint32_t block_count;
    rim_block blocks[MAX_RIM_BLOCKS];
} rim;

/// The planes that stand on four edges, square to the reference face.
typedef struct wall_block {
    wide3 outward; ///< of any length
    wide offset;
    wide slack;          ///< the tolerance, times that length
    wide cutting_offset; ///< out of reach for a wall that does not cut
} wall_block;

typedef struct clipping {
    const polytope_pair *pair;
    uint32_t side; ///< of the reference face
    plane surface;
    rim reference, incident;
    wall_block walls[MAX_RIM_BLOCKS];
    wide floor;     ///< the least height of the incident face, which bounds what a steep one gives
    wide deepest;   ///< the least height of any corner, in some lane
    wide clearance; ///< the same for the corners and vertices that have been left out
    uint32_t count;
    manifold_point corners[MAX_PATCH_CORNERS]; ///< on the incident face
} clipping;

static void load_rim(const polytope *shape, uint32_t face, rim *r) {
    uint32_t first = shape->face_edges[face];
    uint32_t edge = first;
    uint32_t is_open = 1;
    for (r->block_count = 0; is_open; r->block_count++) {
        rim_block *block = &r->blocks[r->block_count];
        vec3 points[POLYTOPE_LANES];
        uint32_t used_lanes = 0;
        UNROLLED
        for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
            half_edge current = shape->half_edges[edge];
            points[lane] = polytope_vertex(shape, current.origin);
            block->edges[lane] = edge;
            block->vertices[lane] = current.origin;
            used_lanes |= is_open << lane;
            edge = current.next;
            is_open &= edge != first;
        }
        block->used_lanes = used_lanes;
        block->tails = lanes_of_vectors(points[0], points[1], points[2], points[3]);
        block->heads = lanes_of_vectors(points[1], points[2], points[3], polytope_tail(shape, edge));
    }
}

FORCE_INLINE wide3 map_lanes(const rigid_map *map, wide3 points) {
    return wide3_add(rotate_lanes(&map->rotation, points), wide3_splat(map->translation));
}

/// `normal` is the side from which the edges run anticlockwise.
FORCE_INLINE wall_block raise_walls(const rim_block *edges, vec3 normal, float tolerance) {
    wide3 outward = wide3_cross(wide3_sub(edges->heads, edges->tails), wide3_splat(normal));
    wide offset = wide3_dot(outward, edges->tails);
    return (wall_block){outward, offset, wide_mul(wide_splat(tolerance), wide3_length(outward)), offset};
}

/// Raises the reference face's walls, and returns whether any cuts. An overhang within the tolerance stays, so that
/// flush faces keep their own corners rather than whichever crossings rounding gives them.
FORCE_INLINE bool find_cutting_walls(clipping *c) {
    uint32_t cutting_lanes = 0;
    for (uint32_t i = 0; i < c->reference.block_count; i++) {
        wall_block walls = raise_walls(&c->reference.blocks[i], c->surface.normal, c->pair->tolerance);
        wide reach = wide_splat(-FLT_MAX);
        for (uint32_t j = 0; j < c->incident.block_count; j++) {
            UNROLLED
            for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
                wide3 vertex = wide3_splat(vector_in_lane(&c->incident.blocks[j].tails, lane));
                reach = wide_max(reach, wide3_dot(walls.outward, vertex));
            }
        }
        wide_mask does_cut = wide_greater(wide_sub(reach, walls.offset), walls.slack);
        walls.cutting_offset = wide_select(does_cut, walls.offset, wide_splat(FLT_MAX));
        c->walls[i] = walls;
        cutting_lanes |= mask_bits(does_cut);
    }
    return cutting_lanes != 0;
}

FORCE_INLINE wide heights_of(const clipping *c, wide3 points) {
    return wide_sub(wide3_dot(points, wide3_splat(c->surface.normal)), wide_splat(c->surface.offset));
}

/// Four possible corners, each as the row of a point and its height.
typedef struct candidates {
    wide rows[POLYTOPE_LANES];
    uint32_t kept_lanes;
} candidates;

/// Keeps those that exist and are within the margin. A spare lane repeats a corner, so only its keeping is masked.
FORCE_INLINE candidates sift(clipping *c, wide3 points, wide heights, wide_mask exists, uint32_t used_lanes) {
    wide nowhere = wide_splat(FLT_MAX);
    heights = wide_select(exists, heights, nowhere);
    wide_mask is_near = mask_and(exists, wide_less_equal(heights, wide_splat(c->pair->margin)));
    c->deepest = wide_min(c->deepest, heights);
    c->clearance = wide_min(c->clearance, wide_select(is_near, nowhere, heights));
    wide4 rows = wide_transpose(wide4_from(points, heights));
    return (candidates){{rows.x, rows.y, rows.z, rows.w}, mask_bits(is_near) & used_lanes};
}

/// Writes the corner in any case, and returns the new count, which includes it only if it is kept.
FORCE_INLINE uint32_t add_corner(clipping *c, uint32_t count, const candidates *from, uint32_t lane, uint32_t feature) {
    memcpy(&c->corners[count], &from->rows[lane], sizeof(wide));
    c->corners[count].feature = feature;
    return count + (from->kept_lanes >> lane & 1);
}

/// Adds the tails of four edges as they are.
static void add_vertices(clipping *c, const rim_block *block, const candidates *tails, uint32_t side) {
    uint32_t count = c->count;
    UNROLLED
    for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
        count = add_corner(c, count, tails, lane, vertex_feature(side, block->vertices[lane]));
    }
    c->count = count;
}

/// The part of each of four edges that is within the walls.
typedef struct cut_edges {
    wide fractions[2];
    wide walls[2]; ///< the half-edge under the wall that made each end, or -1 for the edge's own end
} cut_edges;

FORCE_INLINE cut_edges cut_by_walls(const clipping *c, const rim_block *edges) {
    wide none = wide_splat(-1.0f);
    cut_edges cut = {{none, wide_splat(2.0f)}, {none, none}};
    for (uint32_t i = 0; i < c->reference.block_count; i++) {
        for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
            wide3 outward = wide3_splat(vector_in_lane(&c->walls[i].outward, lane));
            wide offset = wide_splat(lane_of(&c->walls[i].cutting_offset, lane));
            wall_crossing crossing = cross_wall(wide_sub(wide3_dot(outward, edges->tails), offset),
                                                wide_sub(wide3_dot(outward, edges->heads), offset));
            wide wall = wide_splat((float)(int32_t)c->reference.blocks[i].edges[lane]);
            cut.walls[0] = wide_select(wide_greater(crossing.enter, cut.fractions[0]), wall, cut.walls[0]);
            cut.walls[1] = wide_select(wide_less(crossing.leave, cut.fractions[1]), wall, cut.walls[1]);
            cut.fractions[0] = wide_max(cut.fractions[0], crossing.enter);
            cut.fractions[1] = wide_min(cut.fractions[1], crossing.leave);
        }
    }
    cut.fractions[0] = wide_max(cut.fractions[0], wide_zero());
    cut.fractions[1] = wide_min(cut.fractions[1], wide_splat(1.0f));
    return cut;
}

FORCE_INLINE void add_cut_edges(clipping *c, const rim_block *edges) {
    cut_edges cut = cut_by_walls(c, edges);
    wide3 along = wide3_sub(edges->heads, edges->tails);
    wide3 start_points = wide3_add_scaled(edges->tails, along, wide_min(cut.fractions[0], wide_splat(1.0f)));
    wide3 end_points = wide3_add_scaled(edges->tails, along, wide_max(cut.fractions[1], wide_zero()));
    wide_mask survives = wide_less_equal(cut.fractions[0], cut.fractions[1]);
    wide_mask is_end_cut = mask_and(survives, wide_less_equal(wide_zero(), cut.walls[1]));
    candidates starts = sift(c, start_points, heights_of(c, start_points), survives, edges->used_lanes);
    candidates ends = sift(c, end_points, heights_of(c, end_points), is_end_cut, edges->used_lanes);

    uint32_t side = c->side;
    uint32_t whole_starts = mask_bits(wide_less(cut.walls[0], wide_zero()));
    uint32_t count = c->count;
    UNROLLED
    for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
        uint32_t edge = edge_feature(!side, edges->edges[lane]);
        uint32_t entry = edge | edge_feature(side, whole_number_in_lane(cut.walls[0], lane));
        uint32_t vertex = vertex_feature(!side, edges->vertices[lane]);
        count = add_corner(c, count, &starts, lane, entry + (vertex - entry) * (whole_starts >> lane & 1));
        count = add_corner(c, count, &ends, lane, edge | edge_feature(side, whole_number_in_lane(cut.walls[1], lane)));
    }
    c->count = count;
}

/// How far each of four points is beyond the incident face's rim, less the slack.
FORCE_INLINE wide beyond_incident_rim(const clipping *c, wide3 points) {
    wide beyond = wide_splat(-FLT_MAX);
    for (uint32_t i = 0; i < c->incident.block_count; i++) {
        wall_block walls =
            raise_walls(&c->incident.blocks[i], vec3_negate(c->surface.normal), VERTEX_SLACK * c->pair->tolerance);
        wide limits = wide_add(walls.offset, walls.slack);
        UNROLLED
        for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
            wide reach = wide3_dot(wide3_splat(vector_in_lane(&walls.outward, lane)), points);
            beyond = wide_max(beyond, wide_sub(reach, wide_splat(lane_of(&limits, lane))));
        }
    }
    return beyond;
}

/// Adds the points of the incident face over the reference vertices at which two walls that cut meet.
FORCE_INLINE void add_covered_vertices(clipping *c, uint32_t incident_face) {
    const rigid_map *map = &c->pair->from_other[c->side];
    plane own = polytope_plane(c->pair->shapes[!c->side], incident_face);
    vec3 normal = mat3_apply(map->rotation, own.normal);
    float facing = -vec3_dot(normal, c->surface.normal);
    wide offset = wide_splat(own.offset + vec3_dot(normal, map->translation));

    const rim_block *last = &c->reference.blocks[c->reference.block_count - 1];
    float previous = lane_of(&c->walls[c->reference.block_count - 1].cutting_offset, lowest_bit(~last->used_lanes) - 1);
    for (uint32_t i = 0; i < c->reference.block_count && facing > EDGE_ON_COSINE; i++) {
        const rim_block *block = &c->reference.blocks[i];
        const wide *offsets = &c->walls[i].cutting_offset;
        wide offsets_before = lanes_of((vec3){previous, lane_of(offsets, 0), lane_of(offsets, 1)}, lane_of(offsets, 2));
        previous = lane_of(offsets, 3);
        wide_mask exists = mask_and(wide_less(wide_max(*offsets, offsets_before), wide_splat(FLT_MAX)),
                                    wide_less_equal(beyond_incident_rim(c, block->tails), wide_zero()));
        if (mask_bits(exists) != 0) {
            wide rises = wide_div(wide_sub(wide3_dot(block->tails, wide3_splat(normal)), offset), wide_splat(facing));
            rises = wide_max(rises, c->floor);
            wide3 points = wide3_add_scaled(block->tails, wide3_splat(c->surface.normal), rises);
            candidates covered = sift(c, points, heights_of(c, points), exists, block->used_lanes);
            add_vertices(c, block, &covered, c->side);
        }
    }
}

static bool lies_over_reference(const clipping *c, vec3 point) {
    uint32_t outside = 0;
    for (uint32_t i = 0; i < c->reference.block_count; i++) {
        const wall_block *walls = &c->walls[i];
        wide beyond = wide_sub(wide3_dot(walls->outward, wide3_splat(point)), walls->offset);
        outside |= mask_bits(wide_greater(beyond, walls->slack));
    }
    return outside == 0;
}

/// Keeps the corners from `first` on in order of height, and no more in all than a manifold holds.
static void insert_by_height(clipping *c, uint32_t first, manifold_point corner) {
    uint32_t place = c->count;
    for (; place > first && c->corners[place - 1].separation > corner.separation; place--) {
        c->corners[place] = c->corners[place - 1];
    }
    c->corners[place] = corner;
    if (c->count < MAX_MANIFOLD_POINTS) {
        c->count++;
    } else {
        c->clearance = wide_min(c->clearance, wide_splat(c->corners[MAX_MANIFOLD_POINTS].separation));
    }
}

enum { VERTICES_PER_WORD = 32 };

/// A bit for each of the other side's vertices, from `first` on, that is about to touch and is not of the incident
/// face.
FORCE_INLINE uint32_t find_near_vertices(clipping *c, uint32_t first, vec3 down) {
    const polytope *other = c->pair->shapes[!c->side];
    wide origin_height = wide_splat(plane_distance(c->surface, c->pair->from_other[c->side].translation));
    wide limit = wide_splat(min_f(c->pair->margin, SPECULATIVE_DISTANCE));
    wide clearance = c->clearance;
    uint32_t count = min_u32(other->vertex_count - first, VERTICES_PER_WORD);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i += POLYTOPE_LANES) {
        wide3 vertices = block_load(&other->vertices[(first + i) / POLYTOPE_LANES]);
        wide heights = wide_sub(origin_height, wide3_dot(vertices, wide3_splat(down)));
        wide_mask is_near = wide_less(heights, limit);
        clearance = wide_min(clearance, wide_select(is_near, clearance, heights));
        bits |= mask_bits(is_near) << i;
    }
    c->clearance = clearance;
    for (uint32_t i = 0; i < c->incident.block_count; i++) {
        for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
            uint32_t bit = c->incident.blocks[i].vertices[lane] - first;
            bits &= ~((uint32_t)(bit < VERTICES_PER_WORD) << bit % VERTICES_PER_WORD);
        }
    }
    return bits & UINT32_MAX >> (VERTICES_PER_WORD - count);
}

/// Fills the patch's spare places with the nearest vertices beyond the incident face that are about to touch. Without
/// them, a hull that tips over a shallow ridge hits unseen, is pushed out, and rocks for ever.
static void add_near_vertices(clipping *c) {
    const polytope *other = c->pair->shapes[!c->side];
    const rigid_map *map = &c->pair->from_other[c->side];
    vec3 down = mat3_apply_transposed(map->rotation, vec3_negate(c->surface.normal));
    uint32_t first_added = c->count;
    for (uint32_t first = 0; first < other->vertex_count; first += VERTICES_PER_WORD) {
        FOR_EACH_BIT (bit, find_near_vertices(c, first, down)) {
            vec3 point = map_apply(map, polytope_vertex(other, first + bit));
            float height = plane_distance(c->surface, point);
            if (height <= c->pair->margin && lies_over_reference(c, point) && is_facing(other, first + bit, down)) {
                insert_by_height(c, first_added,
                                 (manifold_point){point, height, vertex_feature(!c->side, first + bit)});
            }
        }
    }
}

FORCE_INLINE void find_corners(clipping *c, uint32_t face, uint32_t incident_face) {
    load_rim(c->pair->shapes[c->side], face, &c->reference);
    load_rim(c->pair->shapes[!c->side], incident_face, &c->incident);
    const rigid_map *map = &c->pair->from_other[c->side];
    wide lowest = wide_splat(FLT_MAX);
    for (uint32_t i = 0; i < c->incident.block_count; i++) {
        rim_block *block = &c->incident.blocks[i];
        block->tails = map_lanes(map, block->tails);
        block->heads = map_lanes(map, block->heads);
        lowest = wide_min(lowest, heights_of(c, block->tails));
    }
    c->floor = least_in_all(lowest);

    if (find_cutting_walls(c)) {
        for (uint32_t i = 0; i < c->incident.block_count; i++) {
            add_cut_edges(c, &c->incident.blocks[i]);
        }
        add_covered_vertices(c, incident_face);
        return;
    }
    for (uint32_t i = 0; i < c->incident.block_count; i++) {
        const rim_block *block = &c->incident.blocks[i];
        wide heights = heights_of(c, block->tails);
        candidates tails = sift(c, block->tails, heights, wide_less(heights, wide_splat(FLT_MAX)), block->used_lanes);
        add_vertices(c, block, &tails, !c->side);
    }
}

/// Puts the points midway between the two faces, in A's frame. There is at least one.
FORCE_INLINE void write_points(const clipping *c, float alignment, manifold *result) {
    const rigid_map *maps_to_a[2] = {&identity_map, &c->pair->from_other[SIDE_A]};
    const manifold_point *corners[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        corners[i] = &c->corners[min_u32(i, c->count - 1)];
    }
    wide4 lanes = gather_floats(corners[0], corners[1], corners[2], corners[3]);
    wide3 points =
        wide3_add_scaled(wide4_xyz(lanes), wide3_splat(c->surface.normal), wide_mul(wide_splat(-0.5f), lanes.w));
    wide4 turned =
        wide_transpose(wide4_from(map_lanes(maps_to_a[c->side], points), wide_mul(lanes.w, wide_splat(alignment))));
    wide rows[MAX_MANIFOLD_POINTS] = {turned.x, turned.y, turned.z, turned.w};
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        memcpy(&result->points[i], &rows[i], sizeof(wide));
        result->points[i].feature = corners[i]->feature;
    }
}

float cn_clip_faces(const polytope_pair *pair, uint32_t side, uint32_t face, uint32_t incident, float alignment,
                    manifold *result) {
    clipping c;
    c.pair = pair;
    c.side = side;
    c.surface = polytope_plane(pair->shapes[side], face);
    c.deepest = c.clearance = wide_splat(FLT_MAX);
    c.count = 0;
    find_corners(&c, face, incident);

    float deepest = -greatest_lane(wide_negate(c.deepest));
    if (c.count > MAX_MANIFOLD_POINTS) {
        c.count = cn_pick_corners(c.corners, c.count, c.surface.normal, deepest + pair->tolerance);
    } else if (c.count > 0 && !pair->shapes[!side]->is_box) {
        add_near_vertices(&c);
    }
    result->clearance = max_f(-greatest_lane(wide_negate(c.clearance)), pair->tolerance);
    result->point_count = c.count;
    if (c.count > 0) {
        write_points(&c, alignment, result);
    }
    return deepest * alignment;
}
