// The decomposition builder: its hulls are sound, within their budgets, and cover the mesh.
#include "fuzz/shape_checks.h"
#include "support/concave.h"

/// The work grows with the count, and a few reach all the code.
enum { MOST_HULLS = 6 };

typedef struct progress {
    float fraction;
    int calls_left; ///< before it cancels, or 0 for never
} progress;

static bool follow(float fraction, void *context) {
    progress *seen = context;
    CHECK_BETWEEN(fraction, seen->fraction, 1);
    seen->fraction = fraction;
    return --seen->calls_left != 0;
}

static void check_cover(const cairn_decomposition *decomposition, const triangles *t) {
    for (int i = 0; i < t->index_count; i += 3) {
        const vec3 corners[] = {t->vertices[t->indices[i]], t->vertices[t->indices[i + 1]],
                                t->vertices[t->indices[i + 2]]};
        vec3 middle = vec3_scale(vec3_add(vec3_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
        double tolerance = cairn_decomposition_get_tolerance(decomposition);
        double area = length_of(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
        double girth = length_of(vec3_sub(corners[1], corners[0])) + length_of(vec3_sub(corners[2], corners[0]));
        if (area > tolerance * girth) { // since slivers may be dropped
            CHECK_AT_MOST(height_over_hulls(decomposition, middle), tolerance);
        }
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): a target's signature
static void run_decomposition(uint8_t *data, size_t size) {
    static triangles t;
    input in = {data, size};
    uint32_t flags = take_byte(&in);
    progress seen = {0, flags % 16 == 15 ? take_byte(&in) : 0};
    cairn_decomposition_def def = cairn_default_decomposition_def();
    def.progress = follow;
    def.progress_context = &seen;
    def.double_sided = flags & 16;
    def.tolerance = flags & 32 ? take_number(&in) : 0;
    def.max_vertex_count = flags & 64 ? take_integer(&in) : def.max_vertex_count;
    def.max_hull_count = 1 + (int)take_below(&in, MOST_HULLS);
    take_triangles(&in, &t);
    def.vertices = t.vertices;
    def.vertex_count = t.vertex_count;
    def.indices = t.indices;
    def.index_count = t.index_count;
    cairn_decomposition *decomposition = cairn_decompose(&def);
    if (!decomposition) {
        check_clear_refusal();
        return;
    }
    int count = cairn_decomposition_get_hull_count(decomposition);
    CHECK_AT_MOST(count, def.max_hull_count);
    for (int i = 0; i < count; i++) {
        CHECK_AT_MOST(cairn_hull_get_vertex_count(cairn_decomposition_get_hull(decomposition, i)),
                      def.max_vertex_count);
    }
    check_cover(decomposition, &t);
    check_decomposition(decomposition);
    cairn_destroy_decomposition(decomposition);
}

static void make_solids(seed_fn *take) {
    take("cube", (const uint8_t[]){0}, 1);
    take("two-boxes", (const uint8_t[]){0, 3, 1, 0, 32, 32, 0, 0}, 8);
    make_random_seeds(take, 3, 40);
}

const fuzz_target decomposition_target = {"decomposition", run_decomposition, make_solids, NULL};
