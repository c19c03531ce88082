#include "systems/soft_reading.h"

#include "systems/soft_body.h"

static void read_normals(const fabric *f, const particle *particles, vec3 *normals) {
    cn_sum_area_vectors(f, particles, normals);
    for (uint32_t i = 0; i < f->rest.count; i++) {
        vec3 sum = f->summary.type == CAIRN_SOFT_ROPE ? rope_span(f, particles, i) : normals[i];
        normals[i] = vec3_normalize_or(sum, (vec3){0.0f, 1.0f, 0.0f});
    }
}

void cn_read_soft_vertices(const world *w, const soft_body *s, soft_reading reading, cairn_position origin,
                           vec3 *values) {
    const fabric *f = fabric_of(w, s);
    const particle *particles = particles_of(w, s);
    if (reading == READ_NORMALS) {
        read_normals(f, particles, values);
    }
    for (uint32_t i = 0; i < f->rest.count && reading == READ_POSITIONS; i++) {
        values[i] = position_sub(position_add(s->origin, particles[i].position), origin);
    }
    for (uint32_t i = 0; i < f->rest.count && reading == READ_VELOCITIES; i++) {
        values[i] = particle_velocity(blocks_of(w, s), i);
    }
    // No vertex's particle has a higher number than it has, so going down overwrites nothing that is still needed.
    for (uint32_t i = f->vertices.count; f->rest.count < f->vertices.count && i-- > 0;) {
        values[i] = values[f->particle_of.data[i]];
    }
}
