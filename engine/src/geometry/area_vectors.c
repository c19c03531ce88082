// The area vectors of a fabric's particles, which are its normals, what the wind meets, and the gradient of its volume.
#include "geometry/fabric.h"

float cn_sum_area_vectors(const fabric *f, const particle *particles, vec3 *sums) {
    if (sums) {
        memset(sums, 0, f->rest.count * sizeof *sums);
    }
    float volume = 0.0f;
    for (uint32_t i = 0; i < f->corners.count; i += 3) {
        uint32_t a = f->corners.data[i], b = f->corners.data[i + 1], c = f->corners.data[i + 2];
        vec3 first = particles[a].position;
        vec3 area = vec3_cross(vec3_sub(particles[b].position, first), vec3_sub(particles[c].position, first));
        volume += vec3_dot(area, vec3_sub(first, particles[0].position));
        if (sums) {
            sums[a] = vec3_add(sums[a], area);
            sums[b] = vec3_add(sums[b], area);
            sums[c] = vec3_add(sums[c], area);
        }
    }
    return volume;
}
