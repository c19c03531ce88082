#include "support/geometry_checks.h"

#include "base/sort.h"
#include "support/convex_reference.h"

#include <stdlib.h>

/// A few cells of the builder's grid, as a share of tolerance_of().
#define GRID_SHARE 4e-5

double tolerance_of(const cairn_hull *hull) {
    bounds box = {hull->source_points[0], hull->source_points[0]};
    for (uint32_t i = 0; i < hull->source_count; i++) {
        box = bounds_union(box, (bounds){hull->source_points[i], hull->source_points[i]});
    }
    float magnitude = vec3_max_component(vec3_max(vec3_abs(box.lower), vec3_abs(box.upper)));
    return (double)(1e-4f * vec3_max_component(vec3_sub(box.upper, box.lower)) + 6.0f * FLT_EPSILON * magnitude);
}

static double height_above(const polytope *shape, uint32_t face, vec3 point) {
    plane surface = polytope_plane(shape, face);
    return dvec3_dot(dvec3_from(surface.normal), dvec3_from(point)) - (double)surface.offset;
}

double protrusion(const polytope *shape, vec3 point) {
    double height = -DBL_MAX;
    for (uint32_t face = 0; face < shape->face_count; face++) {
        height = max_d(height, height_above(shape, face, point));
    }
    return height;
}

/// Checks that a face is a flat convex ring of half-edges, and returns their number.
static uint32_t check_face(const polytope *shape, uint32_t face, double tolerance) {
    dvec3 normal = dvec3_from(polytope_plane(shape, face).normal);
    CHECK_NEAR(dvec3_length(normal), 1.0, 1e-6);
    uint32_t count = 0;
    uint32_t edge = shape->face_edges[face];
    do {
        uint32_t next = shape->half_edges[edge].next;
        CHECK_EQUAL(shape->half_edges[edge].face, face);
        CHECK_EQUAL(shape->half_edges[next].origin, shape->half_edges[twin_edge(edge)].origin);
        CHECK(shape->half_edges[twin_edge(edge)].face != face);
        CHECK_NEAR(height_above(shape, face, polytope_tail(shape, edge)), 0.0, tolerance);
        dvec3 corner = dvec3_from(polytope_tail(shape, next));
        dvec3 along = dvec3_sub(corner, dvec3_from(polytope_tail(shape, edge)));
        dvec3 onward = dvec3_sub(dvec3_from(polytope_head(shape, next)), corner);
        // The builder snaps points to a grid, which tilts a short edge, and that shows at the far end of a long one.
        double tilt = GRID_SHARE * tolerance / dvec3_length(along);
        CHECK_AT_LEAST(dvec3_dot(dvec3_cross(dvec3_normalize(along), onward), normal),
                       -0.01 * tolerance - tilt * dvec3_length(onward));
        edge = next;
    } while (++count <= shape->vertex_count && edge != shape->face_edges[face]);
    CHECK_BETWEEN(count, 3, shape->vertex_count - 1);
    return count;
}

bool check_hull(const cairn_hull *hull) {
    if (!CHECK(hull)) {
        test_note("%s", cairn_last_error().message);
        return false;
    }
    const polytope *shape = &hull->shape;
    double tolerance = tolerance_of(hull);
    CHECK_BETWEEN(shape->vertex_count, 4, hull->source_max_vertices);
    CHECK_EQUAL(shape->vertex_count + shape->face_count - shape->half_edge_count / 2, 2);
    uint32_t edge_count = 0;
    for (uint32_t face = 0; face < shape->face_count; face++) {
        edge_count += check_face(shape, face, tolerance);
    }
    CHECK_EQUAL(edge_count, shape->half_edge_count);
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        uint32_t spoke = shape->vertex_edges[vertex];
        CHECK_EQUAL(shape->half_edges[spoke].origin, vertex);
        CHECK(polytope_next_spoke(shape, polytope_next_spoke(shape, spoke)) != spoke);
        CHECK_AT_MOST(protrusion(shape, polytope_vertex(shape, vertex)), tolerance);
    }
    for (uint32_t i = 0; i < hull->source_count && shape->vertex_count < hull->source_max_vertices; i++) {
        CHECK_AT_MOST(protrusion(shape, hull->source_points[i]), tolerance);
    }
    CHECK(hull->volume > 0.0f && shape->inner_radius > 0.0f);
    CHECK_NEAR(protrusion(shape, shape->centroid), -shape->inner_radius, tolerance);
    return true;
}

void check_closed(cairn_mesh_half half, bool is_manifold) {
    uint32_t count = 3 * (uint32_t)half.triangle_count;
    uint64_t *forward = calloc(3 * (size_t)count + 1, sizeof *forward);
    REQUIRE(forward);
    uint64_t *backward = forward + count;
    uint64_t *spare = backward + count;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t from = half.indices[i];
        uint64_t to = half.indices[i - i % 3 + (i + 1) % 3];
        forward[i] = from << 32 | to;
        backward[i] = to << 32 | from;
    }
    cn_sort_keys(forward, spare, count);
    cn_sort_keys(backward, spare, count);
    CHECK(memcmp(forward, backward, count * sizeof *forward) == 0);
    CHECK(half.is_closed || count == 0);
    for (uint32_t i = 1; i < count && is_manifold; i++) {
        is_manifold = CHECK(forward[i] != forward[i - 1]);
    }
    free(forward);
}
