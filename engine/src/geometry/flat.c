// Reading the outlines of flat shapes.
#include "geometry/flat.h"

#include "geometry/hull.h"
#include "geometry/mesh.h"

static void flatten_box(const cairn_box *box, vec2 heading, vec2 offset, flat_convex *shape) {
    vec2 center = vec2_add(vec2_turn(heading, flatten(box->center)), offset);
    vec2 along = vec2_turn(heading, heading_of(box->rotation));
    vec2 across = vec2_left(along);
    vec2 rising = vec2_add_scaled(vec2_scale(along, box->half_extents.x), across, box->half_extents.y);
    vec2 falling = vec2_add_scaled(vec2_scale(along, box->half_extents.x), across, -box->half_extents.y);
    shape->count = 4;
    shape->radius = 0.0f;
    shape->corners[0] = vec2_sub(center, rising);
    shape->corners[1] = vec2_add(center, falling);
    shape->corners[2] = vec2_add(center, rising);
    shape->corners[3] = vec2_sub(center, falling);
    shape->normals[0] = vec2_negate(across);
    shape->normals[1] = along;
    shape->normals[2] = across;
    shape->normals[3] = vec2_negate(along);
}

/// Walks round the face that looks along z.
static void flatten_prism(const polytope *prism, vec2 heading, vec2 offset, flat_convex *shape) {
    uint32_t top = 0;
    while (polytope_plane(prism, top).normal.z < 0.5f) {
        top++;
    }
    uint32_t count = 0;
    uint32_t edge = prism->face_edges[top];
    do {
        shape->corners[count] = vec2_add(vec2_turn(heading, flatten(polytope_tail(prism, edge))), offset);
        shape->normals[count++] = vec2_turn(heading, flatten(polytope_edge_normal(prism, twin_edge(edge))));
        edge = prism->half_edges[edge].next;
    } while (edge != prism->face_edges[top]);
    shape->count = count;
    shape->radius = 0.0f;
}

void cn_flatten_convex(const cairn_geometry *geometry, vec2 heading, vec2 offset, flat_convex *shape) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        shape->count = 1;
        shape->radius = geometry->sphere.radius;
        shape->corners[0] = vec2_add(vec2_turn(heading, flatten(geometry->sphere.center)), offset);
        break;
    case CAIRN_SHAPE_CAPSULE:
        set_flat_segment(shape, vec2_add(vec2_turn(heading, flatten(geometry->capsule.center1)), offset),
                         vec2_add(vec2_turn(heading, flatten(geometry->capsule.center2)), offset),
                         geometry->capsule.radius);
        break;
    case CAIRN_SHAPE_BOX:
        flatten_box(&geometry->box, heading, offset, shape);
        break;
    default:
        flatten_prism(&geometry->hull->shape, heading, offset, shape);
    }
}

vec2 cn_chain_point(const cairn_mesh *chain, uint32_t link, uint32_t end) {
    return flatten(chain->vertices[chain->indices[3 * link + end]]);
}

bool cn_chain_continues(const cairn_mesh *chain, uint32_t link) {
    vec2 end = cn_chain_point(chain, link, 1);
    vec2 start = cn_chain_point(chain, (link + 1) % chain->summary.triangle_count, 0);
    return end.x == start.x && end.y == start.y;
}
