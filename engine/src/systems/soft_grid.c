// The slow links of a grid, solved row by row.
//
// A grid's probes all have the mean mass, and its links of one kind are all alike. So they need no records and no
// gathering, and a probe's row is worked on as it lies. The masses cancel in each difference of rows, and so are kept.
#include "state/block_lanes.h"
#include "systems/soft_solver.h"

static_assert(LANE_WIDTH * sizeof(float) == sizeof(particle), "a row is one wide");

enum { PROBES_PER_BATCH = 1024 };

/// m. A shorter diagonal has no direction to speak of.
#define LEAST_DIAGONAL 1e-9f

FORCE_INLINE wide load_probe(const particle *probe) {
    return wide_load(&probe->position.x);
}

FORCE_INLINE void move_probe(particle *probe, wide move) {
    wide_store(&probe->position.x, wide_add(load_probe(probe), move));
}

static uint32_t width_of(const soft_job *job) {
    return job->fabric->summary.count_x;
}

static uint32_t row_count_of(const soft_job *job) {
    return job->particle_count / width_of(job);
}

/// Links that span `height` rows take that many colours. Their first rows are numbered colour by colour, with the same
/// count of numbers for each, so the last of a colour may be past the grid.
static uint32_t rows_per_color(const soft_job *job, uint32_t height) {
    return row_count_of(job) / height;
}

/// The first probe of the links with that number, or null if they would leave the grid.
static particle *find_row(const soft_job *job, uint32_t height, uint32_t number) {
    uint32_t row = number % rows_per_color(job, height) * height + number / rows_per_color(job, height);
    return row + height <= row_count_of(job) ? job->probes + row * width_of(job) : NULL;
}

/// A line is straight at rest, so its bend is linear in the positions. Its weights are 1, -2 and 1 over an edge.
static wide bend_share(const soft_job *job) {
    float edge = job->fabric->mean_edge;
    return wide_splat(1.0f / (6.0f + job->compliances[LINE_BENDS] * edge * edge));
}

FORCE_INLINE void straighten(particle *first, particle *middle, particle *last, wide share) {
    wide a = load_probe(first), b = load_probe(middle), c = load_probe(last);
    wide move = wide_mul(wide_add(wide_sub(b, a), wide_sub(b, c)), share);
    wide_store(&first->position.x, wide_add(a, move));
    wide_store(&middle->position.x, wide_sub(b, wide_add(move, move)));
    wide_store(&last->position.x, wide_add(c, move));
}

static void bend_along_rows(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job *job = context;
    const uint32_t width = width_of(job);
    const wide share = bend_share(job);
    for (uint32_t number = begin; number < end; number++) {
        particle *row = job->probes + number * width;
        for (uint32_t color = 0; color < 3; color++) {
            for (particle *probe = row + color; probe + 2 < row + width; probe += 3) {
                straighten(probe, probe + 1, probe + 2, share);
            }
        }
    }
}

static void bend_across_rows(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job *job = context;
    const uint32_t width = width_of(job);
    const wide share = bend_share(job);
    for (uint32_t number = begin; number < end; number++) {
        particle *row = find_row(job, 3, number);
        for (uint32_t x = 0; row && x < width; x++) {
            straighten(row + x, row + width + x, row + 2 * width + x, share);
        }
    }
}

/// Up to four diagonals, from each of `tops` to the same one of `bottoms`.
FORCE_INLINE void solve_diagonals(particle *tops, particle *bottoms, uint32_t count, wide rest, wide share) {
    wide spans[LANE_WIDTH];
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        spans[lane] = lane < count ? wide_sub(load_probe(tops + lane), load_probe(bottoms + lane)) : wide_zero();
    }
    wide length = wide3_length(wide4_xyz(wide_transpose((wide4){spans[0], spans[1], spans[2], spans[3]})));
    _Alignas(16) float scales[LANE_WIDTH];
    wide_store(scales, wide_div(wide_mul(wide_sub(rest, length), share), wide_max(length, wide_splat(LEAST_DIAGONAL))));
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        if (lane < count) {
            wide move = wide_mul(spans[lane], wide_splat(scales[lane]));
            move_probe(tops + lane, move);
            move_probe(bottoms + lane, wide_negate(move));
        }
    }
}

static void shear_rows(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job *job = context;
    const uint32_t width = width_of(job), cell_count = width - 1;
    const wide rest = wide_splat(sqrtf(2.0f) * job->fabric->mean_edge);
    const wide share = wide_splat(1.0f / (2.0f + job->compliances[SHEAR_LINKS]));
    for (uint32_t number = begin; number < end; number++) {
        particle *row = find_row(job, 2, number);
        for (uint32_t lean = 0; row && lean < 2; lean++) {
            particle *tops = row + lean, *bottoms = row + width + 1 - lean;
            uint32_t x = 0;
            for (; x + LANE_WIDTH <= cell_count; x += LANE_WIDTH) {
                solve_diagonals(tops + x, bottoms + x, LANE_WIDTH, rest, share);
            }
            solve_diagonals(tops + x, bottoms + x, cell_count - x, rest, share);
        }
    }
}

void cn_solve_slow_grid_links(soft_job *job, crew *c) {
    static const struct {
        link_kind kind;
        loop_fn *loop;
        uint32_t height;
    } families[] = {{LINE_BENDS, bend_along_rows, 1}, {LINE_BENDS, bend_across_rows, 3}, {SHEAR_LINKS, shear_rows, 2}};

    loop_range loops[1 + 3 + 2];
    uint32_t count = 0, grain = PROBES_PER_BATCH / width_of(job) + 1;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        uint32_t size = rows_per_color(job, families[i].height);
        for (uint32_t color = 0; job->is_slow[families[i].kind] && color < families[i].height; color++) {
            loops[count++] = (loop_range){families[i].loop, color * size, (color + 1) * size, grain};
        }
    }
    cn_run_soft_loops(job, c, loops, count);
}
