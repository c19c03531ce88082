// A soft body against itself. Its particles are balls as wide as its edges are long, so none fits through a mesh of
// the others. Each works out its own correction from where all were, so the order and the workers do not matter.
// Like the slow links, this moves the probes.
#include "systems/soft_solver.h"

enum { PARTICLES_PER_BATCH = 128, CELL_BITS = 10 };

/// At 1, a particle would fit through a square of the others as soon as it was pressed 30% into them.
#define DIAMETER_IN_EDGES 1.15f

/// Particles that are within this many diameters at rest are held apart by their links.
#define NEIGHBORHOOD 1.5f

/// A particle that lies in a hollow of another layer meets four at once, and they would push it twice too far. So more
/// pairs than this share their corrections.
#define MOST_WHOLE_PAIRS 2.0f

/// The share of a pair's slip that friction takes back at most.
#define MOST_GRIP 0.5f

static float diameter_of(const soft_job *job) {
    return max_f(DIAMETER_IN_EDGES * job->fabric->mean_edge, 2.0f * job->def->thickness);
}

/// A power of two, above the count of particles and at most twice that.
static uint32_t bucket_count_of(const soft_job *job) {
    uint32_t count = 2;
    while (count <= job->particle_count) {
        count *= 2;
    }
    return count;
}

/// Cells are two diameters wide, and their numbers wrap.
static uint32_t cell_along(float coordinate, float cells_per_length) {
    return (uint32_t)(int32_t)floorf(clamp_f(coordinate * cells_per_length, -1e9f, 1e9f)) % (1 << CELL_BITS);
}

static uint32_t cell_at(uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t size = 1 << CELL_BITS;
    return x % size + (y % size + z % size * size) * size;
}

static uint32_t bucket_of(uint32_t cell, uint32_t bucket_count) {
    return (uint32_t)((uint64_t)(cell * 0x9e3779b1u) * bucket_count >> 32);
}

/// Sorts the particles by bucket, by counting. `words` is left with where each bucket starts.
static void fill_grid(const soft_job *job) {
    uint32_t bucket_count = bucket_count_of(job);
    uint32_t *starts = job->words;
    uint32_t *cells = starts + bucket_count + 2;
    float scale = 0.5f / diameter_of(job);
    memset(starts, 0, (bucket_count + 2) * sizeof *starts);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        vec3 p = job->probes[i].position;
        cells[i] = cell_at(cell_along(p.x, scale), cell_along(p.y, scale), cell_along(p.z, scale));
        starts[bucket_of(cells[i], bucket_count) + 2]++;
    }
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        starts[bucket + 2] += starts[bucket + 1];
    }
    for (uint32_t i = 0; i < job->particle_count; i++) {
        job->entries[starts[bucket_of(cells[i], bucket_count) + 1]++] =
            (cell_member){job->probes[i].position, cells[i], i};
    }
}

/// The correction of one probe of a pair that overlaps. They part the way that their particles now lie, even if they
/// have passed each other.
static vec3 part_pair(const soft_job *job, uint32_t own, uint32_t other, vec3 offset, float diameter) {
    vec3 present = vec3_sub(job->particles[own].position, job->particles[other].position);
    vec3 normal = vec3_normalize_or(present, VEC3_ZERO);
    float depth = diameter - vec3_dot(offset, normal);
    vec3 slip = vec3_sub(present, offset);
    slip = vec3_across(slip, normal);
    float grip = min_f(job->def->friction * depth / max_f(vec3_length(slip), FLT_MIN), MOST_GRIP);

    float own_give = job->particles[own].inverse_mass;
    float share = is_pinned(job, other) ? 1.0f : own_give / (own_give + job->particles[other].inverse_mass);
    return vec3_scale(vec3_add_scaled(vec3_scale(normal, depth), slip, grip), share);
}

static void find_corrections(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job *job = context;
    uint32_t bucket_count = bucket_count_of(job);
    float diameter = diameter_of(job);
    float scale = 0.5f / diameter;
    for (uint32_t own = begin; own < end; own++) {
        vec3 position = job->probes[own].position;
        vec3 low = vec3_sub(position, vec3_splat(diameter));
        uint32_t x = cell_along(low.x, scale), y = cell_along(low.y, scale), z = cell_along(low.z, scale);
        vec3 correction = VEC3_ZERO;
        float pair_count = 0.0f;
        for (uint32_t corner = 0; corner < 8 && !is_pinned(job, own); corner++) {
            uint32_t cell = cell_at(x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2));
            const uint32_t *bucket = &job->words[bucket_of(cell, bucket_count)];
            for (const cell_member *e = job->entries + bucket[0]; e < job->entries + bucket[1]; e++) {
                vec3 offset = vec3_sub(position, e->position);
                if (vec3_length_squared(offset) < diameter * diameter && e->cell == cell &&
                    rest_distance(job->fabric, own, e->particle) > NEIGHBORHOOD * diameter) {
                    correction = vec3_add(correction, part_pair(job, own, e->particle, offset, diameter));
                    pair_count += 1.0f;
                }
            }
        }
        job->vectors[own] = vec3_scale(correction, MOST_WHOLE_PAIRS / max_f(pair_count, MOST_WHOLE_PAIRS));
    }
}

void cn_collide_with_self(soft_job *job, crew *c) {
    fill_grid(job);
    cn_run_soft_loops(job, c, &(loop_range){find_corrections, 0, job->particle_count, PARTICLES_PER_BATCH}, 1);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        job->probes[i].position = vec3_add(job->probes[i].position, job->vectors[i]);
    }
}
