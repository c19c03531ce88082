#include "support/soft_rig.h"

enum { MOST_CELLS = 8, MOST_ROPE_POINTS = 200 };

cairn_soft_body_def soft_at(cairn_soft_body_type type, double x, double y, double z) {
    cairn_soft_body_def def = cairn_default_soft_body_def(type);
    def.origin = at(x, y, z);
    return def;
}

cairn_soft_body_id add_sheet(cairn_world_id world, cairn_soft_body_def def, int count, float width) {
    def.origin.x -= 0.5 * (double)width;
    def.origin.z -= 0.5 * (double)width;
    return cairn_create_cloth(world, &def, count, count, width / (float)(count - 1));
}

cairn_soft_body_id add_rope(cairn_world_id world, cairn_soft_body_def def, int count, cairn_vec3 span) {
    cairn_vec3 points[MOST_ROPE_POINTS];
    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)(count - 1);
        points[i] = xyz(span.x * share, span.y * share, span.z * share);
    }
    return cairn_create_rope(world, &def, points, count);
}

cairn_soft_mesh closed_mesh(int cells, float radius, bool is_round) {
    static cairn_vec3 vertices[6 * (MOST_CELLS + 1) * (MOST_CELLS + 1)];
    static uint32_t indices[36 * MOST_CELLS * MOST_CELLS];
    cairn_soft_mesh mesh = {vertices, 0, indices, 0, 1e-5f};
    if (cells < 1 || cells > MOST_CELLS) {
        return mesh; // which any creation refuses
    }
    uint32_t row = (uint32_t)cells + 1;
    for (uint32_t i = 0; i < 6 * row * row; i++) {
        uint32_t face = i / (row * row), u = i % row, v = i / row % row;
        float side = face < 3 ? 1.0f : -1.0f;
        float p[3];
        p[face % 3] = side;
        p[(face + 1) % 3] = side * (2.0f * (float)u / (float)cells - 1.0f);
        p[(face + 2) % 3] = 2.0f * (float)v / (float)cells - 1.0f;
        float scale = is_round ? radius / sqrtf(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]) : radius;
        vertices[mesh.vertex_count++] = xyz(p[0] * scale, p[1] * scale, p[2] * scale);
        const uint32_t square[6] = {i, i + 1, i + row, i + 1, i + row + 1, i + row};
        for (int k = 0; k < 6 && u + 1 < row && v + 1 < row; k++) {
            indices[mesh.index_count++] = square[k];
        }
    }
    return mesh;
}

const cairn_vec3 *positions_from(cairn_soft_body_id soft_body, cairn_position origin) {
    static cairn_vec3 positions[MOST_RIG_VERTICES];
    CHECK_OK(cairn_soft_body_get_positions(soft_body, origin, positions, MOST_RIG_VERTICES));
    return positions;
}

cairn_position vertex_at(cairn_soft_body_id soft_body, int vertex) {
    cairn_position origin = cairn_soft_body_get_info(soft_body).origin;
    cairn_vec3 offset = positions_from(soft_body, origin)[vertex];
    return at(origin.x + (double)offset.x, origin.y + (double)offset.y, origin.z + (double)offset.z);
}

void pin_in_place(cairn_soft_body_id soft_body, int vertex) {
    CHECK_OK(cairn_soft_body_pin(soft_body, vertex, vertex_at(soft_body, vertex)));
}

cairn_vec3 pin_force_of(cairn_soft_body_id soft_body) {
    cairn_vec3 sum = {0, 0, 0};
    int count = cairn_soft_body_get_info(soft_body).vertex_count;
    for (int i = 0; i < count; i++) {
        cairn_vec3 force = cairn_soft_body_get_pin(soft_body, i).force;
        sum = xyz(sum.x + force.x, sum.y + force.y, sum.z + force.z);
    }
    return sum;
}

int run_until_still(cairn_world_id world, cairn_soft_body_id soft_body, int step_limit) {
    int count = 0;
    for (; count <= step_limit && cairn_soft_body_is_awake(soft_body); count++) {
        run(world, 1);
    }
    return count;
}
