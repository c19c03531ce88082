// The points at which a box or a hull touches one triangle.
//
// The triangle's normal is often used where it is not the best axis, and then no one face of the shape need hold the
// lowest points. So all the corners of the shape's piece over the triangle are found: its vertices, the places where
// its edges pass over the triangle's, and the places above the triangle's vertices.
#include "collision/polytope_pair.h"
#include "collision/triangle_touch.h"

/// A face that leans less than this from the triangle's normal counts as leaning this much.
#define LEAST_LEAN 1e-6f

/// Where each vertex of the shape is.
typedef struct vertex_survey {
    wide distances[MAX_POLYTOPE_VERTICES];  ///< beyond the wall on each edge, and then above the triangle
    uint8_t outside[MAX_POLYTOPE_VERTICES]; ///< a bit for each of those that is too great
} vertex_survey;

enum { HEIGHT_LANE = 3 };

/// Adds the contact under a point of the shape.
FORCE_INLINE void add_under(point_set *found, vec3 point, float height, uint32_t feature) {
    add_point(found, (manifold_point){vec3_add_scaled(point, found->normal, -0.5f * height), height, feature});
}

static void add_vertices(const convex_part *shape, const facet *f, vertex_survey *survey, point_set *found) {
    const polytope *p = shape->faces;
    plane_block planes;
    bound_facet(f, &planes);
    wide limits = lanes_of(vec3_splat(shape->scale.tolerance), shape->margin);
    uint8_t inside[MAX_POLYTOPE_VERTICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        survey->distances[i] = block_distances(&planes, wide3_splat(polytope_vertex(p, i)));
        survey->outside[i] = (uint8_t)mask_bits(wide_greater(survey->distances[i], limits));
        inside[count] = (uint8_t)i;
        count += survey->outside[i] == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_under(found, polytope_vertex(p, inside[i]), lane_of(&survey->distances[inside[i]], HEIGHT_LANE),
                  vertex_feature(SIDE_B, inside[i]));
    }
}

/// For up to four edges of the shape, which are the lanes. The list goes on for that many at least.
static void add_crossings_of(const convex_part *shape, const facet *f, const vertex_survey *survey,
                             const uint16_t *edges, uint32_t count, point_set *found) {
    const polytope *p = shape->faces;
    wide4 ends[2];
    UNROLLED
    for (uint32_t end = 0; end < 2; end++) {
        const half_edge *sides = p->half_edges + end;
        const wide *rows = survey->distances;
        ends[end] = wide_transpose((wide4){rows[sides[edges[0]].origin], rows[sides[edges[1]].origin],
                                           rows[sides[edges[2]].origin], rows[sides[edges[3]].origin]});
    }
    wide tolerance = wide_splat(shape->scale.tolerance);
    cut_lanes cuts[2];
    start_cuts(cuts);
    cut_to_wall(cuts, wide_zero(), ends[0].x, ends[1].x, tolerance);
    cut_to_wall(cuts, wide_splat(1.0f), ends[0].y, ends[1].y, tolerance);
    cut_to_wall(cuts, wide_splat(2.0f), ends[0].z, ends[1].z, tolerance);

    wide heights[2];
    uint32_t crossings = 0;
    UNROLLED
    for (uint32_t end = 0; end < 2; end++) {
        heights[end] = wide_add_product(ends[0].w, cuts[end].fractions, wide_sub(ends[1].w, ends[0].w));
        wide_mask is_cut = mask_and(wide_less_equal(cuts[0].fractions, cuts[1].fractions),
                                    wide_less_equal(wide_zero(), cuts[end].edges));
        uint32_t lanes = mask_bits(mask_and(is_cut, wide_less_equal(heights[end], wide_splat(shape->margin))));
        crossings |= (lanes & ((1u << count) - 1)) << POLYTOPE_LANES * end;
    }
    FOR_EACH_BIT (crossing, crossings) {
        uint32_t end = crossing / POLYTOPE_LANES;
        uint32_t lane = crossing % POLYTOPE_LANES;
        uint32_t edge = edges[lane];
        vec3 point = vec3_lerp(polytope_tail(p, edge), polytope_head(p, edge), lane_of(&cuts[end].fractions, lane));
        uint32_t name = edge_name(f, (uint32_t)(int32_t)lane_of(&cuts[end].edges, lane));
        add_under(found, point, lane_of(&heights[end], lane), edge_feature(SIDE_B, edge) ^ name);
    }
}

static void add_crossings(const convex_part *shape, const facet *f, const vertex_survey *survey, point_set *found) {
    const polytope *p = shape->faces;
    uint16_t edges[MAX_POLYTOPE_EDGES + POLYTOPE_LANES];
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < p->half_edge_count; edge += 2) {
        uint32_t tail = survey->outside[p->half_edges[edge].origin];
        uint32_t head = survey->outside[p->half_edges[edge + 1].origin];
        edges[count] = (uint16_t)edge;
        count += (uint32_t)((tail & head) == 0) & (uint32_t)(((tail | head) & ALL_THREE) != 0);
    }
    memset(&edges[count], 0, POLYTOPE_LANES * sizeof *edges);
    for (uint32_t first = 0; first < count; first += POLYTOPE_LANES) {
        add_crossings_of(shape, f, survey, &edges[first], min_u32(count - first, POLYTOPE_LANES), found);
    }
}

/// Casts a ray along the normal from each of the triangle's vertices, at four of the shape's faces at a time.
static void add_triangle_vertices(const convex_part *shape, const facet *f, point_set *found) {
    wide nowhere = wide_splat(-FLT_MAX);
    wide enter[3] = {nowhere, nowhere, nowhere};
    wide negated_leave[3] = {nowhere, nowhere, nowhere};
    for (uint32_t block = 0; block < group_count(shape->faces->face_count, POLYTOPE_LANES); block++) {
        const plane_block *planes = &shape->faces->planes[block];
        wide lean = wide_negate(wide3_dot(block_load(&planes->normal), wide3_splat(f->surface.normal)));
        wide_mask is_entered = wide_greater(lean, wide_splat(LEAST_LEAN));
        wide scale = wide_div(wide_splat(1.0f), wide_max(wide_abs(lean), wide_splat(LEAST_LEAN)));
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            wide heights = wide_mul(block_distances(planes, wide3_splat(f->vertices[i])), scale);
            enter[i] = wide_max(enter[i], wide_select(is_entered, heights, nowhere));
            negated_leave[i] = wide_max(negated_leave[i], wide_select(is_entered, nowhere, heights));
        }
    }
    wide heights = greatest_of_each((wide4){enter[0], enter[1], enter[2], enter[2]});
    wide leave = wide_negate(greatest_of_each((wide4){negated_leave[0], negated_leave[1], negated_leave[2], nowhere}));
    FOR_EACH_BIT (i, mask_bits(wide_less_equal(heights, wide_min(leave, wide_splat(shape->margin)))) & ALL_THREE) {
        float height = lane_of(&heights, i);
        add_under(found, vec3_add_scaled(f->vertices[i], f->surface.normal, height), height, vertex_name(f, i));
    }
}

void cn_touch_face_with_polytope(const convex_part *shape, const touch *t, point_set *found) {
    vertex_survey survey;
    add_vertices(shape, &t->triangle, &survey, found);
    add_crossings(shape, &t->triangle, &survey, found);
    add_triangle_vertices(shape, &t->triangle, found);
}

/// Gives a feature from cn_clip_faces() the name that the whole mesh has for the triangle's half of it.
static uint32_t rename_feature(const facet *f, uint32_t feature) {
    uint32_t own = feature & 0xffffu;
    for (uint32_t i = 0; i < 3; i++) {
        if (own == vertex_feature(SIDE_A, i)) {
            return (feature - own) ^ vertex_name(f, i);
        }
        if (own == edge_feature(SIDE_A, 2 * i)) {
            return (feature - own) ^ edge_name(f, i);
        }
    }
    return feature;
}

/// Adds the corners of the piece of the triangle that lies under one face of the shape.
static void clip_to_face(const convex_part *shape, const facet *f, uint32_t face, float alignment, point_set *found) {
    vector_block vertices;
    for (uint32_t i = 0; i < POLYTOPE_LANES; i++) {
        block_set(&vertices, i, f->vertices[i % 3]);
    }
    plane_block planes = {.offset = {f->surface.offset}};
    block_set(&planes.normal, 0, f->surface.normal);
    // Like a box, it has no vertices beside its face to look for.
    polytope triangle = {.vertices = &vertices,
                         .planes = &planes,
                         .half_edges = triangle_half_edges,
                         .face_edges = triangle_face_edges,
                         .is_box = true};
    polytope_pair pair = {
        {&triangle, shape->faces}, {identity_map, identity_map}, shape->scale.tolerance, shape->margin};
    manifold contact;
    cn_clip_faces(&pair, SIDE_B, face, 0, alignment, &contact);
    found->clearance = contact.clearance;
    for (uint32_t i = 0; i < contact.point_count; i++) {
        contact.points[i].feature = rename_feature(f, contact.points[i].feature);
        add_point(found, contact.points[i]);
    }
}

void cn_touch_rim_with_polytope(const convex_part *shape, const touch *t, point_set *found) {
    const polytope *p = shape->faces;
    vec3 down = vec3_negate(t->axis);
    uint32_t edge = flattest_spoke(p, polytope_support(p, down), down);
    uint32_t face = facing_side(p, edge, down);
    float alignment = vec3_dot(polytope_plane(p, face).normal, down);
    float allowance = DEPTH_ALLOWANCE * shape->scale.tolerance;
    if (alignment >= NEARLY_ALIGNED) {
        clip_to_face(shape, &t->triangle, face, alignment, found);
        if (found->deepest <= t->separation + allowance) {
            return;
        }
    }

    // Edges that do not cross may slide past each other, and are let alone unless the caller is looking far ahead.
    segment ridge = segment_between(polytope_tail(p, edge), polytope_head(p, edge));
    border_approach nearest = approach_border(&t->triangle, ridge);
    float miss = vec3_length(vec3_add_scaled(nearest.offset, t->axis, -t->separation));
    bool is_ahead = shape->margin > SPECULATIVE_DISTANCE && vec3_length(nearest.offset) <= shape->margin;
    if (miss <= allowance || is_ahead || (t->separation < 0.0f && found->count == 0)) {
        uint32_t feature = edge_feature(SIDE_B, edge) ^ edge_name(&t->triangle, nearest.edge);
        add_under(found, segment_point(ridge, nearest.at.b), t->separation, feature);
    }
}
