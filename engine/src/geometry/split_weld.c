#include "geometry/split_weld.h"

#include "base/hash.h"
#include "geometry/weld.h"

// Round a vertex of a closed surface, the corners that follow it are the corners that come before it. Sums of their
// hashes compare the two without a table of edges.
bool cn_find_open_edges(const uint32_t *indices, uint32_t index_count, uint64_t *imbalances, uint32_t vertex_count) {
    memset(imbalances, 0, vertex_count * sizeof *imbalances);
    for (const uint32_t *corners = indices; corners < indices + index_count; corners += 3) {
        for (uint32_t i = 0; i < 3; i++) {
            uint64_t hash = hash_word(HASH_START, corners[i]);
            imbalances[corners[(i + 2) % 3]] += hash;
            imbalances[corners[(i + 1) % 3]] -= hash;
        }
    }
    uint64_t any = 0;
    for (uint32_t i = 0; i < vertex_count; i++) {
        any |= imbalances[i];
    }
    return any == 0;
}

/// `targets` has room for each vertex.
static bool weld_open_edges(const cairn_split_def *def, const uint64_t *imbalances, uint32_t *targets, arena *memory,
                            sealed_mesh *mesh) {
    uint32_t vertex_count = (uint32_t)def->vertex_count;
    vec3 *loose = arena_take(memory, vec3, vertex_count);
    uint32_t *places = arena_take(memory, uint32_t, vertex_count);
    uint32_t *keepers = arena_take(memory, uint32_t, vertex_count);
    if (memory->has_failed) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < vertex_count; i++) {
        loose[count] = def->vertices[i];
        count += imbalances[i] != 0;
    }
    vec3 *kept = arena_take(memory, vec3, count);
    if (!kept || cn_weld_vertices(loose, count, def->weld_tolerance, kept, places) == 0) {
        return false;
    }
    for (uint32_t i = 0, kept_count = 0; i < vertex_count; i++) {
        targets[i] = i;
        if (imbalances[i] != 0) {
            uint32_t place = *places++;
            keepers[place] = place == kept_count ? i : keepers[place];
            kept_count += place == kept_count;
            targets[i] = keepers[place];
        }
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        mesh->indices[i] = targets[mesh->indices[i]];
    }
    return true;
}

static uint32_t find_root(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

static void mark_open_parts(sealed_mesh *mesh, const uint64_t *imbalances, uint32_t *parents, uint32_t vertex_count) {
    for (uint32_t i = 0; i < vertex_count; i++) {
        parents[i] = i;
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t root = find_root(parents, mesh->indices[i - i % 3]);
        uint32_t other = find_root(parents, mesh->indices[i]);
        parents[max_u32(root, other)] = min_u32(root, other);
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        mesh->is_in_open_part[find_root(parents, i)] |= imbalances[i] != 0;
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        mesh->is_in_open_part[i] = mesh->is_in_open_part[find_root(parents, i)];
    }
}

bool cn_seal_mesh(const cairn_split_def *def, arena *memory, sealed_mesh *result) {
    uint32_t vertex_count = (uint32_t)def->vertex_count;
    result->index_count = def->indices ? (uint32_t)def->index_count : vertex_count;
    result->indices = arena_take(memory, uint32_t, result->index_count);
    result->is_in_open_part = arena_take(memory, bool, vertex_count);
    uint64_t *imbalances = arena_take(memory, uint64_t, vertex_count);
    uint32_t *links = arena_take(memory, uint32_t, vertex_count);
    if (memory->has_failed) {
        return false;
    }
    for (uint32_t i = 0; i < result->index_count; i++) {
        result->indices[i] = def->indices ? def->indices[i] : i;
    }
    if (cn_find_open_edges(result->indices, result->index_count, imbalances, vertex_count)) {
        return true;
    }
    if (!weld_open_edges(def, imbalances, links, memory, result)) {
        return false;
    }
    if (!cn_find_open_edges(result->indices, result->index_count, imbalances, vertex_count)) {
        mark_open_parts(result, imbalances, links, vertex_count);
    }
    return true;
}
