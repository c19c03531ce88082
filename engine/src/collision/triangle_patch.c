// The points at which a box or a hull touches one triangle.
//
// The triangle's normal is often used where it is not the best axis, and then no one face of the shape need hold the
// lowest points. So all the corners of the shape's piece over the triangle are found: its vertices, the places where
// its edges pass over the triangle's, and the places above the triangle's vertices.
#include "collision/polytope_pair.h"
#include "collision/triangle_touch.h"

/// In tolerances: how much shallower than their axis the points may be.
#define RIM_ALLOWANCE 2.0f

/// A face that leans less than this from the triangle's normal counts as leaning this much.
#define LEAST_LEAN 1e-6f

enum { TOO_HIGH = 1 << 3 };

/// Where each vertex of the shape is.
typedef struct vertex_survey {
    _Alignas(16) float heights[MAX_POLYTOPE_VERTICES];
    float beyond[3][MAX_POLYTOPE_VERTICES]; ///< the wall on each edge
    uint8_t outside[MAX_POLYTOPE_VERTICES]; ///< the set of those walls, and TOO_HIGH if it is past the margin
} vertex_survey;

FORCE_INLINE wide plane_distances(plane p, wide3 points) {
    return wide_sub(wide3_dot(points, wide3_splat(p.normal)), wide_splat(p.offset));
}

static void survey_vertices(const convex_part *shape, const facet *f, vertex_survey *survey) {
    plane walls[3] = {facet_wall(f, 0), facet_wall(f, 1), facet_wall(f, 2)};
    for (size_t first = 0; first < shape->faces->vertex_count; first += POLYTOPE_LANES) {
        wide3 vertices = block_load(&shape->faces->vertices[first / POLYTOPE_LANES]);
        wide heights = plane_distances(f->surface, vertices);
        wide_store(&survey->heights[first], heights);
        uint32_t outside = lane_bytes(wide_greater(heights, wide_splat(shape->margin))) * TOO_HIGH;
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            wide beyond = plane_distances(walls[i], vertices);
            wide_store(&survey->beyond[i][first], beyond);
            outside |= lane_bytes(wide_greater(beyond, wide_splat(shape->scale.tolerance))) << i;
        }
        memcpy(&survey->outside[first], &outside, sizeof outside);
    }
}

/// Adds the contact under a point of the shape.
FORCE_INLINE void add_under(point_set *found, vec3 point, float height, uint32_t feature) {
    add_point(found, (manifold_point){vec3_add_scaled(point, found->normal, -0.5f * height), height, feature});
}

static void add_crossings(const convex_part *shape, const facet *f, const vertex_survey *survey, uint32_t edge,
                          point_set *found) {
    const polytope *p = shape->faces;
    uint32_t tail = p->half_edges[edge].origin;
    uint32_t head = p->half_edges[twin_edge(edge)].origin;
    span over = WHOLE_SPAN;
    for (uint32_t walls = (survey->outside[tail] | survey->outside[head]) & ALL_THREE; walls != 0; walls &= walls - 1) {
        uint32_t i = lowest_bit(walls);
        cut_span(&over, i, survey->beyond[i][tail], survey->beyond[i][head], shape->scale.tolerance);
    }
    for (uint32_t end = 0; end < 2 && over.fractions[0] <= over.fractions[1]; end++) {
        float height = survey->heights[tail] + over.fractions[end] * (survey->heights[head] - survey->heights[tail]);
        if (over.edges[end] != NONE && height <= shape->margin) {
            vec3 point = vec3_lerp(polytope_vertex(p, tail), polytope_vertex(p, head), over.fractions[end]);
            add_under(found, point, height, edge_feature(SIDE_B, edge) ^ edge_name(f, over.edges[end]));
        }
    }
}

/// Casts a ray along the normal from each of the triangle's vertices, which are the lanes.
static void add_triangle_vertices(const convex_part *shape, const facet *f, point_set *found) {
    const vec3 *v = f->vertices;
    wide3 starts = {lanes_of((vec3){v[0].x, v[1].x, v[2].x}, v[0].x), lanes_of((vec3){v[0].y, v[1].y, v[2].y}, v[0].y),
                    lanes_of((vec3){v[0].z, v[1].z, v[2].z}, v[0].z)};
    wide enter = wide_splat(-FLT_MAX);
    wide leave = wide_splat(shape->margin);
    uint32_t hits = ALL_THREE;
    for (uint32_t face = 0; face < shape->faces->face_count && hits != 0; face++) {
        plane surface = polytope_plane(shape->faces, face);
        float lean = -vec3_dot(surface.normal, f->surface.normal);
        wide distances = plane_distances(surface, starts);
        if (lean > LEAST_LEAN) {
            enter = wide_max(enter, wide_div(distances, wide_splat(lean)));
        } else {
            leave = wide_min(leave, wide_div(distances, wide_splat(min_f(lean, -LEAST_LEAN))));
        }
        hits &= mask_bits(wide_less_equal(enter, leave));
    }
    _Alignas(16) float heights[POLYTOPE_LANES];
    wide_store(heights, enter);
    for (; hits != 0; hits &= hits - 1) {
        uint32_t i = lowest_bit(hits);
        add_under(found, vec3_add_scaled(v[i], f->surface.normal, heights[i]), heights[i], vertex_name(f, i));
    }
}

void cn_touch_face_with_polytope(const convex_part *shape, const touch *t, point_set *found) {
    const polytope *p = shape->faces;
    vertex_survey survey;
    survey_vertices(shape, &t->triangle, &survey);
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        if (survey.outside[i] == 0) {
            add_under(found, polytope_vertex(p, i), survey.heights[i], vertex_feature(SIDE_B, i));
        }
    }
    for (uint32_t edge = 0; edge < p->half_edge_count; edge += 2) {
        uint32_t tail = survey.outside[p->half_edges[edge].origin];
        uint32_t head = survey.outside[p->half_edges[edge + 1].origin];
        if ((tail & head) == 0 && ((tail | head) & ALL_THREE) != 0) {
            add_crossings(shape, &t->triangle, &survey, edge, found);
        }
    }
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
    static const half_edge half_edges[] = {{2, 0, 0}, {5, 1, 1}, {4, 1, 0}, {1, 2, 1}, {0, 2, 0}, {3, 0, 1}};
    static const uint16_t face_edges[] = {0, 1};
    static const rigid_map identity = {.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    vector_block vertices;
    for (uint32_t i = 0; i < POLYTOPE_LANES; i++) {
        block_set(&vertices, i, f->vertices[i % 3]);
    }
    // Like a box, it has no vertices beside its face to look for.
    polytope triangle = {.vertices = &vertices, .half_edges = half_edges, .face_edges = face_edges, .is_box = true};
    polytope_pair pair = {{&triangle, shape->faces}, {identity, identity}, shape->scale.tolerance, shape->margin};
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
    float allowance = RIM_ALLOWANCE * shape->scale.tolerance;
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
