// The search keeps a simplex of points of B - A, and moves it towards the origin.
//
// Support functions run in float lanes, and the simplex in doubles: that costs no more in scalar code, and keeps the
// normal true between shapes that nearly touch or differ greatly in size. A cached simplex may have any shape by now,
// so no step assumes which vertex is the newest, or that the simplex is not flat.
#include "collision/gjk.h"

#include "collision/cache.h"
#include "collision/simplex.h"

enum { MAX_ITERATIONS = 64, MAX_CACHED_VERTICES = 3 };

/// m^2. Cores closer than the root of this overlap.
#define TOUCHING_SQUARED 1e-20

/// The search ends when its bounds on the distance agree to this fraction.
#define CONVERGENCE 1e-7

/// Past the range, it ends once the lower bound has this share of what the upper bound has to spare.
#define GOOD_ENOUGH_SHARE 0.5

typedef struct core_pair {
    const convex_core *a, *b;
    const rigid_map *b_in_a;
} core_pair;

FORCE_INLINE vec3 core_vertex(const convex_core *core, uint32_t vertex) {
    return block_get(&core->vertices[vertex / POLYTOPE_LANES], vertex % POLYTOPE_LANES);
}

/// Fills the place after the simplex's last vertex, without counting it.
FORCE_INLINE void propose(const core_pair *pair, uint32_t vertex_a, uint32_t vertex_b, simplex *s) {
    vec3 point_b = map_apply(pair->b_in_a, core_vertex(pair->b, vertex_b));
    s->points[s->count] = dvec3_sub(dvec3_from(point_b), dvec3_from(core_vertex(pair->a, vertex_a)));
    s->vertices_a[s->count] = (uint8_t)vertex_a;
    s->vertices_b[s->count] = (uint8_t)vertex_b;
}

/// Proposes the vertices of each core that reach farthest towards the other, along a direction from A to B.
FORCE_INLINE void propose_support(const core_pair *pair, vec3 direction, simplex *s) {
    vec3 direction_in_b = mat3_apply_transposed(pair->b_in_a->rotation, vec3_negate(direction));
    uint32_t vertex_a = farthest_vertex(pair->a->vertices, pair->a->vertex_count, direction);
    uint32_t vertex_b = farthest_vertex(pair->b->vertices, pair->b->vertex_count, direction_in_b);
    propose(pair, vertex_a, vertex_b, s);
}

FORCE_INLINE void start(const core_pair *pair, const collision_cache *cache, simplex *s) {
    uint32_t bytes_a = cache->words[CACHE_SIMPLEX_A];
    uint32_t bytes_b = cache->words[CACHE_SIMPLEX_B];
    uint32_t cached_count = min_u32(bytes_a >> 24, MAX_CACHED_VERTICES);
    for (s->count = 0; s->count < cached_count; s->count++, bytes_a >>= 8, bytes_b >>= 8) {
        if ((uint8_t)bytes_a >= pair->a->vertex_count || (uint8_t)bytes_b >= pair->b->vertex_count) {
            break;
        }
        propose(pair, (uint8_t)bytes_a, (uint8_t)bytes_b, s);
    }
    if (s->count == 0) {
        propose_support(pair, vec3_sub(map_apply(pair->b_in_a, pair->b->center), pair->a->center), s);
        s->count = 1;
    }
}

FORCE_INLINE void remember(const simplex *s, collision_cache *cache) {
    uint32_t count = min_u32(s->count, MAX_CACHED_VERTICES);
    uint32_t bytes_a = count << 24;
    uint32_t bytes_b = 0;
    for (uint32_t i = 0; i < count; i++) {
        bytes_a |= (uint32_t)s->vertices_a[i] << 8 * i;
        bytes_b |= (uint32_t)s->vertices_b[i] << 8 * i;
    }
    cache->words[CACHE_SIMPLEX_A] = bytes_a;
    cache->words[CACHE_SIMPLEX_B] = bytes_b;
}

FORCE_INLINE core_gap describe(const core_pair *pair, const simplex *s, dvec3 offset) {
    dvec3 sum = {0};
    double total = 0.0;
    for (uint32_t i = 0; i < s->count; i++) {
        sum = dvec3_add_scaled(sum, dvec3_from(core_vertex(pair->a, s->vertices_a[i])), s->weights[i]);
        total += s->weights[i];
    }
    dvec3 point_a = dvec3_scale(sum, 1.0 / total);
    core_gap gap = {.point_a = dvec3_narrow(point_a), .point_b = dvec3_narrow(dvec3_add(point_a, offset))};
    if (dvec3_length_squared(offset) > TOUCHING_SQUARED) {
        gap.distance = (float)dvec3_length(offset);
        gap.normal = dvec3_narrow(dvec3_normalize(offset));
    }
    return gap;
}

core_gap cn_core_gap(const convex_core *a, const convex_core *b, const rigid_map *b_in_a, gap_range range,
                     collision_cache *cache) {
    core_pair pair = {a, b, b_in_a};
    simplex s;
    start(&pair, cache, &s);

    double least_squared = max_d((double)(range.least * range.least), TOUCHING_SQUARED);
    double most = (double)range.most;
    dvec3 offset;
    double previous_squared = DBL_MAX;
    for (uint32_t iteration = 0;; iteration++) {
        offset = reduce_simplex(&s);
        double upper_squared = dvec3_length_squared(offset);
        if (upper_squared <= least_squared || upper_squared >= previous_squared || iteration == MAX_ITERATIONS) {
            break;
        }
        previous_squared = upper_squared;

        propose_support(&pair, dvec3_narrow(offset), &s);
        double upper = sqrt(upper_squared);
        double lower = dvec3_dot(offset, s.points[s.count]) / upper;
        if ((float)lower > range.most && lower - most >= GOOD_ENOUGH_SHARE * (upper - most)) {
            remember(&s, cache);
            return (core_gap){.distance = (float)lower};
        }
        if (upper - lower <= CONVERGENCE * upper + sqrt(TOUCHING_SQUARED)) {
            break;
        }
        s.count++;
    }
    remember(&s, cache);
    return describe(&pair, &s, offset);
}
