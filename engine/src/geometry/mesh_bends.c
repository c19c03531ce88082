// Finds the triangles on each edge of a mesh, in linear time, and measures the bend between them.
//
// An edge is named by the place in the indices of the vertex that it leaves.
#include "base/memory.h"
#include "geometry/mesh.h"

#include <stdlib.h>

/// An edge is compared with at most this many earlier ones between the same vertices. Missing one leaves it sharper.
enum { MAX_NEIGHBOURS = 8 };

static uint32_t lower_vertex(const cairn_mesh *mesh, uint32_t edge) {
    return min_u32(mesh->indices[edge], mesh->indices[following_corner(edge)]);
}

static uint32_t higher_vertex(const cairn_mesh *mesh, uint32_t edge) {
    return max_u32(mesh->indices[edge], mesh->indices[following_corner(edge)]);
}

static edge_bend bend_towards(const cairn_mesh *mesh, uint32_t edge, uint32_t neighbour) {
    const vec3 *vertices = mesh->vertices;
    const uint32_t *indices = mesh->indices;
    return measure_bend(vertices[indices[edge]], vertices[indices[following_corner(edge)]],
                        vertices[indices[following_corner(following_corner(edge))]],
                        vertices[indices[following_corner(following_corner(neighbour))]]);
}

/// Of several neighbours, one that carries the face on hides the edge best, and then one that rises from it.
static void offer_bend(edge_bend *kept, edge_bend offered) {
    if (abs(offered) < abs(*kept) || (abs(offered) == abs(*kept) && offered < *kept)) {
        *kept = offered;
    }
}

static void compare_edges(cairn_mesh *mesh, uint32_t a, uint32_t b) {
    if (mesh->indices[a] != mesh->indices[b]) {
        edge_bend bend = bend_towards(mesh, a, b);
        offer_bend(&mesh->bends[a], bend);
        offer_bend(&mesh->bends[b], bend);
    } else if (mesh->summary.is_double_sided) {
        // They are wound against each other, so the back of each carries on the front of the other.
        offer_bend(&mesh->bends[a], bend_towards(mesh, a, b));
        offer_bend(&mesh->bends[b], bend_towards(mesh, b, a));
    }
}

/// Takes the list of the edges whose lower vertex is `vertex`, and relinks them by their higher one, in `latest`.
static void compare_around(cairn_mesh *mesh, uint32_t vertex, uint32_t first, uint32_t *links, uint32_t *latest) {
    for (uint32_t edge = first; edge != NONE;) {
        uint32_t next = links[edge];
        uint32_t *head = &latest[higher_vertex(mesh, edge)];
        links[edge] = *head != NONE && lower_vertex(mesh, *head) == vertex ? *head : NONE;
        *head = edge;

        uint32_t neighbour = links[edge];
        for (uint32_t i = 0; i < MAX_NEIGHBOURS && neighbour != NONE; i++) {
            compare_edges(mesh, edge, neighbour);
            neighbour = links[neighbour];
        }
        edge = next;
    }
}

bool cn_measure_mesh_bends(cairn_mesh *mesh) {
    uint32_t vertex_count = mesh->summary.vertex_count;
    uint32_t edge_count = 3 * mesh->summary.triangle_count;
    size_t size = (2 * (size_t)vertex_count + edge_count) * sizeof(uint32_t);
    uint32_t *firsts = cn_allocate(size);
    if (!firsts) {
        return false;
    }
    uint32_t *latest = firsts + vertex_count;
    uint32_t *links = latest + vertex_count;
    memset(firsts, UINT8_MAX, 2 * (size_t)vertex_count * sizeof *firsts);

    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (!is_dropped(mesh, edge / 3)) {
            uint32_t *first = &firsts[lower_vertex(mesh, edge)];
            links[edge] = *first;
            *first = edge;
        }
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        compare_around(mesh, vertex, firsts[vertex], links, latest);
    }
    cn_release(firsts, size);
    return true;
}
