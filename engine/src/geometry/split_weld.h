// Closing the seams of a mesh that is to be cut, and finding which of its parts stay open.
#pragma once

#include "base/arena.h"

#include <cairn/split.h>

typedef struct sealed_mesh {
    uint32_t *indices; ///< of the definition's vertices. A triangle may have one twice.
    uint32_t index_count;
    bool *is_in_open_part; ///< by vertex
} sealed_mesh;

/// Welds only the vertices on open edges, so closed parts that touch stay apart. False when there is no memory.
bool cn_seal_mesh(const cairn_split_def *def, arena *memory, sealed_mesh *result);

/// Sets a number for each vertex that is zero unless it is on an open edge. Returns whether all are zero.
bool cn_find_open_edges(const uint32_t *indices, uint32_t index_count, uint64_t *imbalances, uint32_t vertex_count);
