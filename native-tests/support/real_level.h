// The level meshes that lie beside the repository.
#pragma once

#include "support/convex_reference.h"

enum { MAX_LEVEL_VERTICES = 4096, MAX_LEVEL_INDICES = 3 * 8192 };

typedef struct level {
    int vertex_count, index_count;
    vec3 vertices[MAX_LEVEL_VERTICES];
    uint32_t indices[MAX_LEVEL_INDICES];
} level;

/// Reads an OBJ file. False if it is absent.
bool read_level(const char *path, level *l);

cairn_mesh *create_level_mesh(const level *l);
