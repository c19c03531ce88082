// Kernels that move a soft body's particles, by extended position-based dynamics with one pass in each short sub-step.
//
// Every multiplier starts its sub-step at zero, so none is kept. Each loop takes a soft_job as its context.
#pragma once

#include "solver/kernels.h"
#include "state/block_lanes.h"

/// m^2. Added under a root, it gives a vector of no length a direction of zero, and is lost in any other.
#define LEAST_SQUARE 1e-18f

FORCE_INLINE wide safe_length(wide3 v) {
    return wide_sqrt(wide_add(wide3_dot(v, v), wide_splat(LEAST_SQUARE)));
}

/// A root and a division take long, and the processor cannot see past the gathers of more than one part to overlap
/// them. So kernels take a batch of parts through each phase before the next.
enum { BATCH_BLOCKS = 4, BATCH_PARTS = BATCH_BLOCKS * BLOCK_LANES / LANE_WIDTH };

/// Where particles are heading over the world's whole sub-step.
FORCE_INLINE wide3 look_ahead(const soft_job *job, wide4 row, wide3 velocity) {
    return wide3_add_scaled(wide4_xyz(row), velocity, wide_splat(job->world_sub_step));
}

static void send_probes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job copy = *(const soft_job *)context, *job = &copy; // which no store can be taken to change
    for (uint32_t index = begin; index < end; index++) {
        FOR_EACH_PART (at) {
            wide4 row = gather_row(RECORDS_FROM(&job->particles[index * BLOCK_LANES + at]), 0);
            wide3 probe = look_ahead(job, row, load_vector(job->blocks[index].velocity, at));
            scatter_row(RECORDS_FROM(&job->probes[index * BLOCK_LANES + at]), 0, wide4_from(probe, row.w));
        }
    }
}

/// Turns what the slow links did to the probes into an acceleration.
FORCE_INLINE void read_probes(const soft_job *job, uint32_t index, uint32_t at, wide3 sent) {
    particle_work *work = &job->works[index];
    wide3 shift = wide3_sub(wide4_xyz(gather_row(RECORDS_FROM(&job->probes[index * BLOCK_LANES + at]), 0)), sent);
    wide scale = wide_splat(1.0f / (job->world_sub_step * job->world_sub_step));
    store_vector(work->acceleration, at, wide3_add_scaled(load_vector(work->outer_acceleration, at), shift, scale));
}

/// Returns the rows of the particles as they would end the sub-step with nothing to hold them.
FORCE_INLINE wide4 move_freely(const soft_job *job, uint32_t index, uint32_t at) {
    particle_block *block = &job->blocks[index];
    particle_work *work = &job->works[index];
    wide sub_step = wide_splat(job->sub_step);
    wide4 start = gather_row(RECORDS_FROM(&job->particles[index * BLOCK_LANES + at]), 0);
    wide3 velocity = load_vector(block->velocity, at);
    if (job->reads_probes) {
        read_probes(job, index, at, look_ahead(job, start, velocity));
    }
    velocity = wide3_scale(velocity, wide_splat(job->damping));
    velocity = wide3_add_scaled(velocity, load_vector(work->acceleration, at), sub_step);
    store_vector(work->start, at, wide4_xyz(start));
    store_vector(block->velocity, at, velocity);
    return wide4_from(wide3_add_scaled(wide4_xyz(start), velocity, sub_step), start.w);
}

FORCE_INLINE void pull_tether(const soft_job *job, uint32_t tether, uint32_t index, uint32_t at, wide4 *row) {
    const particle_block *block = &job->blocks[index];
    wide4 anchor = gather_row(RECORDS_AT(job->anchors, block->tether_pins[tether] + at), 0);
    wide3 inward = wide3_sub(wide4_xyz(anchor), wide4_xyz(*row));
    wide length = safe_length(inward);
    wide excess = wide_sub_product(length, load_row(block->tether_lengths[tether], at), wide_splat(job->tether_scale));
    wide3 pull = wide3_scale(inward, wide_div(wide_mul(wide_max(excess, wide_zero()), anchor.w), length));
    *row = wide4_from(wide3_add(wide4_xyz(*row), pull), row->w);
    if (job->keeps_tether_pulls) {
        scatter_row(RECORDS_FROM(&job->tether_pulls[tether][index * BLOCK_LANES + at]), 0,
                    wide4_from(wide3_scale(pull, wide_inverse_or_zero(row->w)), wide_zero()));
    }
}

/// Moves the particles freely, as far as their tethers allow.
static void predict_particles(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job copy = *(const soft_job *)context, *job = &copy;
    wide4 rows[BATCH_PARTS];
    for (; begin < end; begin += BATCH_BLOCKS) {
        uint32_t first = begin * BLOCK_LANES;
        uint32_t part_count = min_u32(end - begin, BATCH_BLOCKS) * BLOCK_LANES / LANE_WIDTH;
        for (uint32_t part = 0, i = first; part < part_count; part++, i += LANE_WIDTH) {
            rows[part] = move_freely(job, i / BLOCK_LANES, i % BLOCK_LANES);
        }
        for (uint32_t tether = 0; tether < job->tether_count; tether++) {
            for (uint32_t part = 0, i = first; part < part_count; part++, i += LANE_WIDTH) {
                pull_tether(job, tether, i / BLOCK_LANES, i % BLOCK_LANES, &rows[part]);
            }
        }
        for (uint32_t part = 0, i = first; part < part_count; part++, i += LANE_WIDTH) {
            scatter_row(RECORDS_FROM(&job->particles[i]), 0, rows[part]);
        }
    }
}

/// One part's links between the phases: a batch is measured, then scaled, and then applied.
typedef struct link_part {
    wide3 sum;
    wide rest, give;
    wide shares[MAX_LINK_PARTICLES]; ///< weights times inverse masses
} link_part;

/// A distance block is the start of a bend block, and its weights are 1 and -1.
FORCE_INLINE void measure_links(const particle *particles, const bend_block *block, uint32_t at, uint32_t count,
                                link_part *part) {
    wide4 first = gather_row(find_records(particles, 1, block->offsets[0] + at), 0);
    if (count == 2) {
        wide4 second = gather_row(find_records(particles, 1, block->offsets[1] + at), 0);
        part->sum = wide3_sub(wide4_xyz(first), wide4_xyz(second));
        part->shares[0] = first.w;
        part->shares[1] = wide_negate(second.w);
        part->give = wide_add(first.w, second.w);
    } else {
        part->shares[0] = wide_mul(load_row(block->weights[0], at), first.w);
        wide give = wide_mul(load_row(block->weights[0], at), part->shares[0]);
        wide3 sum = wide3_splat(VEC3_ZERO);
        UNROLLED
        for (uint32_t k = 1; k < count; k++) {
            // The weights cancel, and differences keep the precision that products would lose.
            wide weight = load_row(block->weights[k], at);
            wide4 point = gather_row(find_records(particles, 1, block->offsets[k] + at), 0);
            sum = wide3_add_scaled(sum, wide3_sub(wide4_xyz(point), wide4_xyz(first)), weight);
            part->shares[k] = wide_mul(weight, point.w);
            give = wide_add_product(give, weight, part->shares[k]);
        }
        part->sum = sum;
        part->give = give;
    }
    part->rest = load_row(block->rest, at);
}

FORCE_INLINE void apply_links(const particle *particles, const bend_block *block, uint32_t at, uint32_t count,
                              const link_part *part) {
    UNROLLED
    for (uint32_t k = 0; k < count; k++) {
        lane_records rows = find_records(particles, 1, block->offsets[k] + at);
        wide4 moves = wide_transpose(wide4_from(wide3_scale(part->sum, part->shares[k]), wide_zero()));
        store_record_rows(rows, 0, wide4_add(load_record_rows(rows, 0), moves));
    }
}

FORCE_INLINE void solve_links(const soft_job *job, link_kind kind, uint32_t count, uint32_t begin, uint32_t end) {
    const char *blocks = count == 2 ? (const char *)job->fabric->distances.data : (const char *)job->fabric->bends.data;
    const size_t size = count == 2 ? sizeof(distance_block) : sizeof(bend_block);
    const wide compliance = wide_splat(job->compliances[kind]);
    const particle *particles = job->is_slow[kind] ? job->probes : job->particles;
    link_part parts[BATCH_PARTS];
    for (; begin < end; begin += BATCH_BLOCKS) {
        const char *first = blocks + begin * size;
        const char *last = blocks + min_u32(begin + BATCH_BLOCKS, end) * size;
        link_part *parts_end = parts;
        for (const char *block = first; block < last; block += size) {
            FOR_EACH_PART (at) {
                measure_links(particles, (const bend_block *)block, at, count, parts_end++);
            }
        }
        for (link_part *part = parts; part < parts_end; part++) {
            wide length = safe_length(part->sum);
            wide scale = wide_div(wide_sub(part->rest, length), wide_mul(length, wide_add(part->give, compliance)));
            part->sum = wide3_scale(part->sum, scale);
        }
        const link_part *part = parts;
        for (const char *block = first; block < last; block += size) {
            FOR_EACH_PART (at) {
                apply_links(particles, (const bend_block *)block, at, count, part++);
            }
        }
    }
}

static void solve_distances(const soft_job *job, link_kind kind, uint32_t begin, uint32_t end) {
    solve_links(job, kind, 2, begin, end);
}

FORCE_INLINE void solve_edge(wide4 *a, wide4 *b, wide rest, wide compliance) {
    wide3 span = wide3_sub(wide4_xyz(*a), wide4_xyz(*b));
    wide length = safe_length(span);
    wide scale = wide_div(wide_sub(rest, length), wide_mul(length, wide_add(wide_add(a->w, b->w), compliance)));
    *a = wide4_from(wide3_add_scaled(wide4_xyz(*a), span, wide_mul(scale, a->w)), a->w);
    *b = wide4_from(wide3_sub(wide4_xyz(*b), wide3_scale(span, wide_mul(scale, b->w))), b->w);
}

/// In two phases, likewise: one pair of opposite edges, and then the other.
static void solve_squares(const soft_job *job, uint32_t begin, uint32_t end) {
    const bend_block *blocks = job->fabric->bends.data;
    const wide compliance = wide_splat(job->compliances[SQUARES]);
    const particle *particles = job->particles;
    wide4 parts[BATCH_PARTS][4];
    for (; begin < end; begin += BATCH_BLOCKS) {
        const bend_block *last = blocks + min_u32(begin + BATCH_BLOCKS, end);
        wide4(*part)[4] = parts;
        for (const bend_block *block = blocks + begin; block < last; block++) {
            FOR_EACH_PART (at) {
                UNROLLED
                for (uint32_t k = 0; k < 4; k += 2) {
                    wide4 a = gather_row(find_records(particles, 1, block->offsets[k] + at), 0);
                    wide4 b = gather_row(find_records(particles, 1, block->offsets[k + 1] + at), 0);
                    solve_edge(&a, &b, load_row(block->weights[k], at), compliance);
                    (*part)[k] = a;
                    (*part)[k + 1] = b;
                }
                part++;
            }
        }
        part = parts;
        for (const bend_block *block = blocks + begin; block < last; block++) {
            FOR_EACH_PART (at) {
                UNROLLED
                for (uint32_t k = 1; k < 4; k += 2) {
                    wide4 a = (*part)[k], b = (*part)[(k + 1) % 4];
                    solve_edge(&a, &b, load_row(block->weights[k], at), compliance);
                    scatter_row(find_records(particles, 1, block->offsets[k] + at), 0, a);
                    scatter_row(find_records(particles, 1, block->offsets[(k + 1) % 4] + at), 0, b);
                }
                part++;
            }
        }
    }
}

#define DEFINE_LINK_LOOP(name, call)                                             \
    static void name(void *job, uint32_t begin, uint32_t end, uint32_t worker) { \
        (void)worker;                                                            \
        call;                                                                    \
    }

DEFINE_LINK_LOOP(shear_loop, solve_distances(job, SHEAR_LINKS, begin, end))
DEFINE_LINK_LOOP(stretch_loop, solve_distances(job, STRETCH_LINKS, begin, end))
DEFINE_LINK_LOOP(line_bend_loop, solve_links(job, LINE_BENDS, 3, begin, end))
DEFINE_LINK_LOOP(hinge_bend_loop, solve_links(job, HINGE_BENDS, 4, begin, end))
DEFINE_LINK_LOOP(square_loop, solve_squares(job, begin, end))

/// Keeps particles out of planes that do not yield. Friction takes back as much of their slip as the push allows.
FORCE_INLINE wide3 meet_planes(const soft_job *job, const plane_lanes *planes, uint32_t at, wide3 start,
                               wide3 position) {
    wide3 normal = load_vector(planes->normal, at);
    wide3 velocity = load_vector(planes->velocity, at);
    wide offset = wide_add_product(load_row(planes->offset, at), wide3_dot(normal, velocity), wide_splat(job->time));
    wide depth = wide_sub(offset, wide3_dot(normal, position));
    wide_mask touches = wide_is_positive(depth);
    if (!mask_bits(touches)) {
        return position;
    }
    wide3 slip = wide3_sub(wide3_add_scaled(start, velocity, wide_splat(job->sub_step)), position);
    slip = wide3_sub(slip, wide3_scale(normal, wide3_dot(normal, slip)));
    wide grip = wide_div(wide_mul(load_row(planes->friction, at), depth), safe_length(slip));
    wide3 met = wide3_add_scaled(wide3_add_scaled(position, normal, depth), slip, wide_min(grip, wide_splat(1.0f)));
    return wide3_select(touches, met, position);
}

/// Gives each particle the velocity of its corrections. That of its free motion is kept, and so is never rounded.
static void finish_particles(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job copy = *(const soft_job *)context, *job = &copy;
    const wide sub_step = wide_splat(job->sub_step);
    const wide rate = wide_splat(1.0f / job->sub_step);
    const wide cap = wide_splat(job->max_speed);
    for (uint32_t index = begin; index < end; index++) {
        particle_block *block = &job->blocks[index];
        const particle_work *work = &job->works[index];
        FOR_EACH_PART (at) {
            lane_records rows = RECORDS_FROM(&job->particles[index * BLOCK_LANES + at]);
            wide4 row = gather_row(rows, 0);
            wide3 position = wide4_xyz(row);
            wide3 start = load_vector(work->start, at);
            for (uint32_t plane = work->plane_count; plane-- > 0;) {
                position = meet_planes(job, &job->planes[index].planes[plane], at, start, position);
            }
            if (work->plane_count > 0) {
                scatter_row(rows, 0, wide4_from(position, row.w));
            }
            wide3 velocity = load_vector(block->velocity, at);
            velocity =
                wide3_add_scaled(velocity, wide3_sub(position, wide3_add_scaled(start, velocity, sub_step)), rate);
            wide speed_squared = wide3_dot(velocity, velocity);
            wide_mask is_over = wide_greater(speed_squared, wide_mul(cap, cap));
            if (mask_bits(is_over)) {
                velocity =
                    wide3_select(is_over, wide3_scale(velocity, wide_div(cap, wide_sqrt(speed_squared))), velocity);
            }
            store_vector(block->velocity, at, velocity);
        }
    }
}
