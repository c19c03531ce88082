// Merges a hull's triangles into convex polygons.
//
// A face grows from its largest triangle, and is measured against that triangle's plane alone, so a gentle curve cannot
// creep into one face. Its normal is a weighted mean of planes that the whole hull lies behind, so the hull lies behind
// it too, however thin the triangles are.
#include "geometry/hull_mesh.h"

#include "base/sort.h"

typedef struct merger {
    const hull_mesh *mesh;
    bool is_taken[MAX_POLYTOPE_FACES];
    uint8_t degrees[MAX_POLYTOPE_VERTICES]; ///< how many edges still meet at each vertex

    // The face that is growing, as a ring of vertices.
    const grid_plane *seed;
    uint8_t next[MAX_POLYTOPE_VERTICES];
    uint8_t previous[MAX_POLYTOPE_VERTICES];
    bool is_corner[MAX_POLYTOPE_VERTICES];
} merger;

static void join(merger *m, uint8_t from, uint8_t to) {
    m->next[from] = to;
    m->previous[to] = from;
    m->is_corner[from] = true;
}

static bool turns_left(const merger *m, uint8_t a, uint8_t b, uint8_t c) {
    const grid_point *vertices = m->mesh->grid_vertices;
    return dvec3_dot(grid_plane_through(vertices[a], vertices[b], vertices[c]).normal, m->seed->normal) > 0.0;
}

/// Whether the face stays flat and convex if its edge from `from` to `to` goes by way of `apex`.
static bool can_absorb(const merger *m, uint8_t from, uint8_t apex, uint8_t to) {
    double depth = -grid_volume(m->seed, m->mesh->grid_vertices[apex]) / m->seed->normal_length;
    if (depth > m->mesh->tolerance || m->is_corner[apex] || m->degrees[from] <= 3 || m->degrees[to] <= 3) {
        return false;
    }
    return turns_left(m, m->previous[from], from, apex) && turns_left(m, from, apex, to) &&
           turns_left(m, apex, to, m->next[to]);
}

static uint8_t third_corner(const hull_triangle *triangle, uint8_t a, uint8_t b) {
    return triangle->corners[0] ^ triangle->corners[1] ^ triangle->corners[2] ^ a ^ b;
}

/// Grows the ring from one triangle, and returns the face's normal.
static dvec3 grow_face(merger *m, uint32_t seed) {
    const hull_triangle *triangles = m->mesh->triangles;
    const uint8_t *corners = triangles[seed].corners;
    m->seed = &triangles[seed].plane;
    m->is_taken[seed] = true;
    memset(m->is_corner, 0, sizeof m->is_corner);
    for (uint32_t side = 0; side < 3; side++) {
        join(m, corners[side], corners[(side + 1) % 3]);
    }

    dvec3 normal = m->seed->normal;
    uint8_t from = corners[0];
    for (;;) {
        uint8_t to = m->next[from];
        uint32_t neighbour = m->mesh->edge_triangles[to][from];
        uint8_t apex = third_corner(&triangles[neighbour], from, to);
        if (!m->is_taken[neighbour] && can_absorb(m, from, apex, to)) {
            m->is_taken[neighbour] = true;
            m->degrees[from]--;
            m->degrees[to]--;
            join(m, from, apex);
            join(m, apex, to);
            normal = dvec3_add(normal, triangles[neighbour].plane.normal);
        } else if (to == corners[0]) {
            return dvec3_normalize(normal);
        } else {
            from = to;
        }
    }
}

/// Lists the live triangles in the low bytes of `keys`, the smallest first, and returns how many there are.
static uint32_t sort_by_area(const hull_mesh *mesh, uint64_t keys[MAX_POLYTOPE_FACES]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (mesh->triangles[i].is_alive) {
            float area = (float)mesh->triangles[i].plane.normal_length;
            uint32_t area_bits;
            memcpy(&area_bits, &area, sizeof area);
            keys[count++] = (uint64_t)area_bits << 8 | i;
        }
    }
    uint64_t spare[MAX_POLYTOPE_FACES];
    cn_sort_keys(keys, spare, count);
    return count;
}

/// Copies the vertices that are not buried, and gives their new indices.
static void copy_vertices(const merger *m, hull_faces *faces, uint8_t new_indices[MAX_POLYTOPE_VERTICES]) {
    faces->vertex_count = 0;
    for (uint32_t i = 0; i < m->mesh->vertex_count; i++) {
        new_indices[i] = (uint8_t)faces->vertex_count;
        if (m->degrees[i] > 0) {
            faces->vertices[faces->vertex_count++] = m->mesh->vertices[i];
        }
    }
}

void cn_merge_hull_faces(const hull_mesh *mesh, hull_faces *faces) {
    merger m = {.mesh = mesh};
    uint64_t keys[MAX_POLYTOPE_FACES];
    uint32_t triangle_count = sort_by_area(mesh, keys);
    for (uint32_t i = 0; i < triangle_count; i++) {
        for (uint32_t side = 0; side < 3; side++) {
            m.degrees[mesh->triangles[(uint8_t)keys[i]].corners[side]]++;
        }
    }
    uint8_t new_indices[MAX_POLYTOPE_VERTICES];
    copy_vertices(&m, faces, new_indices);

    uint16_t corner_count = 0;
    faces->count = 0;
    faces->starts[0] = 0;
    for (uint32_t i = triangle_count; i-- > 0;) {
        uint8_t seed = (uint8_t)keys[i];
        if (m.is_taken[seed]) {
            continue;
        }
        faces->normals[faces->count] = grow_face(&m, seed);
        uint8_t first = mesh->triangles[seed].corners[0];
        uint8_t vertex = first;
        do {
            faces->corners[corner_count++] = new_indices[vertex];
            vertex = m.next[vertex];
        } while (vertex != first);
        faces->starts[++faces->count] = corner_count;
    }
}
