#include "support/real_level.h"

#include <stdio.h>
#include <stdlib.h>

/// Adds a polygon of an OBJ file as a fan.
static void read_face(char *text, level *l) {
    uint32_t corners[3] = {0};
    for (int count = 0;; count++) {
        char *end;
        long index = strtol(text, &end, 10);
        if (end == text) {
            return;
        }
        text = end + strcspn(end, " ");
        corners[1] = corners[2];
        corners[count == 0 ? 0 : 2] = (uint32_t)index - 1;
        if (count >= 2) {
            REQUIRE(l->index_count < MAX_LEVEL_INDICES);
            memcpy(&l->indices[l->index_count], corners, sizeof corners);
            l->index_count += 3;
        }
    }
}

bool read_level(const char *path, level *l) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    l->vertex_count = 0;
    l->index_count = 0;
    char line[512];
    while (fgets(line, sizeof line, file)) {
        char *text = line + 2;
        if (strncmp(line, "v ", 2) == 0) {
            REQUIRE(l->vertex_count < MAX_LEVEL_VERTICES);
            vec3 *vertex = &l->vertices[l->vertex_count++];
            vertex->x = strtof(text, &text);
            vertex->y = strtof(text, &text);
            vertex->z = strtof(text, &text);
        } else if (strncmp(line, "f ", 2) == 0) {
            read_face(text, l);
        }
    }
    return fclose(file) == 0;
}

cairn_mesh *create_level_mesh(const level *l) {
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = l->vertices;
    def.vertex_count = l->vertex_count;
    def.indices = l->indices;
    def.index_count = l->index_count;
    return cairn_create_mesh(&def);
}
