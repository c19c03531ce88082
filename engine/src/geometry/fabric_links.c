// Finding a fabric's links, and packing them in blocks by colour.
//
// A bend's weights are scaled so that half its stiffness times its squared length is the energy of the plate or the rod
// about it. So a stiffness means the same on a finer mesh.
#include "base/error.h"
#include "base/sort.h"
#include "geometry/fabric.h"

/// Two triangles make a rectangle if the cosines of their far corners are within this.
#define RIGHT_ANGLE_COSINE 0.2f

// A side's key is its lower particle, its higher one, and the corner that it leaves.
enum { PARTICLE_BITS = 20, CORNER_BITS = 23 };

static_assert(CAIRN_MAX_SOFT_VERTICES <= 1 << PARTICLE_BITS && 3 * CAIRN_MAX_SOFT_TRIANGLES <= 1 << CORNER_BITS,
              "a side fits in a key");

typedef struct loose_link {
    uint32_t particles[MAX_LINK_PARTICLES];
    float weights[MAX_LINK_PARTICLES];
} loose_link;

typedef struct linker {
    fabric *f;
    ARRAY(loose_link) links[LINK_KIND_COUNT];
    ARRAY(uint64_t) keys, spare_keys;
    ARRAY(uint64_t) used_colors; ///< by particle
    bool has_failed;             ///< for want of memory
} linker;

static const uint8_t particle_counts[LINK_KIND_COUNT] = {2, 2, 3, 4, 4};

static vec3 rest_of(const fabric *f, uint32_t index) {
    return f->rest.data[index].position;
}

static void add_link(linker *l, link_kind kind, loose_link added) {
    l->has_failed = l->has_failed || !array_reserve(l->links[kind], l->links[kind].count + 1);
    if (!l->has_failed) {
        array_push(l->links[kind], added);
    }
}

static void add_distance(linker *l, link_kind kind, uint32_t a, uint32_t b) {
    add_link(l, kind, (loose_link){{a, b}, {1.0f, -1.0f}});
}

/// m. An edge counts as at least this long where its length is divided by.
#define LEAST_EDGE 1e-6f

/// The bend at a particle of a rope, or of a line of a grid.
static void add_line_bend(linker *l, uint32_t middle, uint32_t stride) {
    float before = max_f(rest_distance(l->f, middle - stride, middle), LEAST_EDGE);
    float after = max_f(rest_distance(l->f, middle, middle + stride), LEAST_EDGE);
    float scale = l->f->summary.type == CAIRN_SOFT_ROPE ? sqrtf(2.0f / (before + after)) : 1.0f;
    float first = scale / before, last = scale / after;
    add_link(l, LINE_BENDS, (loose_link){{middle - stride, middle, middle + stride}, {first, -(first + last), last}});
}

/// Of its hinge's length. A thinner wing counts as this high, which bounds its weight.
#define LEAST_WING_HEIGHT 1e-3f

/// The bend about the edge from `p[0]` to `p[1]`, between the wings `p[2]` and `p[3]`.
static void add_hinge(linker *l, const uint32_t p[4]) {
    loose_link hinge = {{p[0], p[1], p[2], p[3]}, {0.0f}};
    vec3 edge = vec3_sub(rest_of(l->f, p[1]), rest_of(l->f, p[0]));
    float length = vec3_length(edge);
    vec3 direction = vec3_scale(edge, 1.0f / length);
    float span = 0.0f;
    for (int wing = 2; wing < 4; wing++) {
        vec3 arm = vec3_sub(rest_of(l->f, p[wing]), rest_of(l->f, p[0]));
        float along = vec3_dot(arm, direction) / length;
        float height = max_f(vec3_length(vec3_cross(arm, direction)), LEAST_WING_HEIGHT * length);
        hinge.weights[wing] = 1.0f / height;
        hinge.weights[0] -= (1.0f - along) / height;
        hinge.weights[1] -= along / height;
        span += height;
    }
    for (int i = 0; i < 4; i++) {
        hinge.weights[i] *= sqrtf(2.0f * length / span);
    }
    add_link(l, HINGE_BENDS, hinge);
}

/// Whether a particle is the first corner of a cell that is solved as a square. Any number may be asked about.
static bool starts_square(const fabric *f, uint32_t index) {
    uint32_t width = f->summary.count_x;
    return width > 1 && index < f->rest.count - width && index % width + 1 < width &&
           (index % width + index / width) % 2 == 0;
}

static bool is_in_square(const fabric *f, uint32_t a, uint32_t b) {
    uint32_t width = f->summary.count_x;
    uint32_t first = min_u32(a, b), stride = max_u32(a, b) - first;
    if (stride != 1 && stride != width) {
        return false;
    }
    return starts_square(f, first) || starts_square(f, first - (stride == 1 ? width : 1));
}

static void add_square(linker *l, uint32_t first) {
    uint32_t width = l->f->summary.count_x;
    loose_link square = {{first, first + 1, first + width + 1, first + width}, {0.0f}};
    for (int i = 0; i < 4; i++) {
        square.weights[i] = rest_distance(l->f, square.particles[i], square.particles[(i + 1) % 4]);
    }
    add_link(l, SQUARES, square);
}

static bool is_right_angle(const fabric *f, uint32_t corner, uint32_t a, uint32_t b) {
    float product = vec3_dot(vec3_sub(rest_of(f, a), rest_of(f, corner)), vec3_sub(rest_of(f, b), rest_of(f, corner)));
    return fabsf(product) < RIGHT_ANGLE_COSINE * rest_distance(f, corner, a) * rest_distance(f, corner, b);
}

static uint32_t corner_of_side(uint64_t key) {
    return (uint32_t)key % (1 << CORNER_BITS);
}

static uint32_t wing_of_side(const fabric *f, uint64_t key) {
    return f->corners.data[following_corner(following_corner(corner_of_side(key)))];
}

/// Links one edge, given the sides of the triangles that share it.
static cairn_status link_edge(linker *l, const uint64_t *sides, uint32_t count) {
    const fabric *f = l->f;
    uint32_t corner = corner_of_side(sides[0]);
    uint32_t p[4] = {f->corners.data[corner], f->corners.data[following_corner(corner)], wing_of_side(f, sides[0])};
    uint32_t reversed_count = 0;
    for (uint32_t i = 1; i < count; i++) {
        reversed_count += f->corners.data[corner_of_side(sides[i])] != p[0];
        p[3] = wing_of_side(f, sides[i]);
        if (f->summary.count_x == 0 && p[2] != p[3]) {
            add_hinge(l, p);
        }
    }
    if (f->summary.type == CAIRN_SOFT_CLOSED && 2 * reversed_count != count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "the mesh must be closed, but no triangle runs back along the edge from vertex %u to %u",
                         f->indices.data[corner], f->indices.data[following_corner(corner)]);
    }
    bool is_diagonal =
        count == 2 && p[2] != p[3] && is_right_angle(f, p[2], p[0], p[1]) && is_right_angle(f, p[3], p[0], p[1]);
    if (is_diagonal) {
        add_distance(l, SHEAR_LINKS, p[0], p[1]);
        add_distance(l, SHEAR_LINKS, p[2], p[3]);
    } else if (!is_in_square(f, p[0], p[1])) {
        add_distance(l, STRETCH_LINKS, p[0], p[1]);
    }
    return CAIRN_OK;
}

static bool reserve_keys(linker *l, uint32_t count) {
    l->has_failed = l->has_failed || !array_reserve(l->keys, count) || !array_reserve(l->spare_keys, count);
    return !l->has_failed;
}

static cairn_status link_edges(linker *l) {
    const fabric *f = l->f;
    uint32_t count = f->corners.count;
    if (count == 0 || !reserve_keys(l, count)) {
        return CAIRN_OK;
    }
    uint64_t *sides = l->keys.data;
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t a = f->corners.data[corner], b = f->corners.data[following_corner(corner)];
        sides[corner] = ((uint64_t)min_u32(a, b) << PARTICLE_BITS | max_u32(a, b)) << CORNER_BITS | corner;
    }
    cn_sort_keys(sides, l->spare_keys.data, count);
    cairn_status status = CAIRN_OK;
    for (uint32_t begin = 0, end = 0; begin < count && status == CAIRN_OK; begin = end) {
        while (end < count && sides[end] >> CORNER_BITS == sides[begin] >> CORNER_BITS) {
            end++;
        }
        status = link_edge(l, sides + begin, end - begin);
    }
    return status;
}

static void link_lines(linker *l) {
    uint32_t count = l->f->rest.count;
    bool is_rope = l->f->summary.type == CAIRN_SOFT_ROPE;
    uint32_t width = is_rope ? count : l->f->summary.count_x;
    for (uint32_t i = 1; is_rope && i < count; i++) {
        add_distance(l, STRETCH_LINKS, i - 1, i);
    }
    for (uint32_t i = 0; width > 0 && i < count; i++) {
        if (i % width > 0 && i % width < width - 1) {
            add_line_bend(l, i, 1);
        }
        if (starts_square(l->f, i)) {
            add_square(l, i);
        }
    }
    for (uint32_t i = width; width > 0 && i + width < count; i++) {
        add_line_bend(l, i, width);
    }
}

/// Leaves a key for each link, its colour and then its index, in order. Colours are chosen greedily, 64 at a time.
static void choose_colors(linker *l, link_kind kind) {
    uint32_t count = l->links[kind].count;
    uint64_t *waiting = l->spare_keys.data;
    uint64_t *used = l->used_colors.data;
    for (uint32_t i = 0; i < count; i++) {
        waiting[i] = i;
    }
    for (uint64_t first_color = 0, waiting_count = count; waiting_count > 0; first_color += 64) {
        memset(used, 0, l->f->rest.count * sizeof *used);
        uint32_t left_count = 0;
        for (uint32_t i = 0; i < waiting_count; i++) {
            uint32_t index = (uint32_t)waiting[i];
            const uint32_t *particles = l->links[kind].data[index].particles;
            uint64_t open = UINT64_MAX;
            for (uint32_t k = 0; k < particle_counts[kind]; k++) {
                open &= ~used[particles[k]];
            }
            if (open == 0) {
                waiting[left_count++] = index;
                continue;
            }
            for (uint32_t k = 0; k < particle_counts[kind]; k++) {
                used[particles[k]] |= UINT64_C(1) << lowest_bit(open);
            }
            l->keys.data[index] = (first_color + lowest_bit(open)) << 32 | index;
        }
        waiting_count = left_count;
    }
    cn_sort_keys(l->keys.data, l->spare_keys.data, count);
}

/// Adds a block of up to FABRIC_LANES links to the last colour.
static void pack_block(linker *l, link_kind kind, const uint64_t *keys, uint32_t count) {
    fabric *f = l->f;
    bend_block block = {0};
    for (uint32_t lane = 0; lane < FABRIC_LANES; lane++) {
        const loose_link *packed = lane < count ? &l->links[kind].data[(uint32_t)keys[lane]] : NULL;
        vec3 sum = VEC3_ZERO;
        for (uint32_t k = 0; k < particle_counts[kind]; k++) {
            block.offsets[k][lane] = (packed ? packed->particles[k] : f->rest.count) * (uint32_t)sizeof(particle);
            if (packed) {
                block.weights[k][lane] = packed->weights[k];
                vec3 arm = vec3_sub(rest_of(f, packed->particles[k]), rest_of(f, packed->particles[0]));
                sum = vec3_add_scaled(sum, arm, packed->weights[k]);
            }
        }
        block.rest[lane] = vec3_length(sum);
    }
    // A distance block is the start of a bend block.
    raw_array *blocks = kind >= LINE_BENDS ? &f->bends.raw : &f->distances.raw;
    size_t size = kind >= LINE_BENDS ? sizeof(bend_block) : sizeof(distance_block);
    l->has_failed = l->has_failed || !raw_array_reserve(blocks, size, blocks->count + 1);
    if (!l->has_failed) {
        memcpy((char *)blocks->data + blocks->count++ * size, &block, size);
        f->colors.data[f->colors.count - 1].end++;
    }
}

static void pack_links(linker *l, link_kind kind) {
    fabric *f = l->f;
    uint32_t count = l->links[kind].count;
    if (count == 0 || !reserve_keys(l, count)) {
        return;
    }
    double give = 0.0;
    for (uint32_t i = 0; i < count * MAX_LINK_PARTICLES; i++) {
        double weight = (double)l->links[kind].data[i / MAX_LINK_PARTICLES].weights[i % MAX_LINK_PARTICLES];
        give += weight * weight;
    }
    f->mean_gives[kind] = (float)(give / count);

    choose_colors(l, kind);
    const uint64_t *keys = l->keys.data;
    for (uint32_t begin = 0, end = 0; begin < count && !l->has_failed; begin = end) {
        while (end < count && keys[end] >> 32 == keys[begin] >> 32) {
            end++;
        }
        if (!array_reserve(f->colors, f->colors.count + 1)) {
            l->has_failed = true;
            return;
        }
        uint32_t first_block = kind >= LINE_BENDS ? f->bends.count : f->distances.count;
        array_push(f->colors, (link_color){kind, first_block, first_block});
        for (uint32_t i = begin; i < end; i += FABRIC_LANES) {
            pack_block(l, kind, keys + i, end - i);
        }
    }
}

static float mean_edge(const linker *l) {
    if (l->links[SQUARES].count > 0) {
        return max_f(l->links[SQUARES].data[0].weights[0], LEAST_EDGE);
    }
    link_kind kind = l->links[STRETCH_LINKS].count > 0 ? STRETCH_LINKS : SHEAR_LINKS;
    double total = 0.0;
    for (uint32_t i = 0; i < l->links[kind].count; i++) {
        const uint32_t *ends = l->links[kind].data[i].particles;
        total += (double)rest_distance(l->f, ends[0], ends[1]);
    }
    return (float)(total / max_u32(l->links[kind].count, 1));
}

cairn_status cn_link_fabric(fabric *f) {
    // What is solved last is met best.
    static const link_kind order[LINK_KIND_COUNT] = {HINGE_BENDS, LINE_BENDS, SHEAR_LINKS, STRETCH_LINKS, SQUARES};
    linker l = {.f = f};
    l.has_failed = !array_reserve(l.used_colors, f->rest.count);
    cairn_status status = link_edges(&l);
    link_lines(&l);
    f->mean_edge = mean_edge(&l);
    for (int i = 0; i < LINK_KIND_COUNT; i++) {
        if (status == CAIRN_OK) {
            pack_links(&l, order[i]);
        }
        array_free(l.links[order[i]]);
    }
    array_free(l.keys);
    array_free(l.spare_keys);
    array_free(l.used_colors);
    return status == CAIRN_OK && l.has_failed ? cn_refuse_out_of_memory() : status;
}
