// Running the contact kernels: over the blocks of a colour, or over one lane of a block that has none.
#pragma once

#include "solver/contact_bounce.h"
#include "solver/contact_planar.h"
#include "solver/contact_prepare.h"
#include "solver/contact_solve.h"

typedef void contact_kernel(solver *s, const contact_run *run);

/// Specialises a kernel for blocks of one point and of several, in space and in the plane.
#define DEFINE_CONTACT_KERNELS(kernel)                                       \
    static void kernel##_single(solver *s, const contact_run *run) {         \
        kernel(s, run, 1);                                                   \
    }                                                                        \
    static void kernel##_several(solver *s, const contact_run *run) {        \
        kernel(s, run, MAX_MANIFOLD_POINTS);                                 \
    }                                                                        \
    static void kernel##_planar_single(solver *s, const contact_run *run) {  \
        kernel##_planar(s, run, 1);                                          \
    }                                                                        \
    static void kernel##_planar_several(solver *s, const contact_run *run) { \
        kernel##_planar(s, run, PLANAR_POINTS);                              \
    }

DEFINE_CONTACT_KERNELS(prepare)
DEFINE_CONTACT_KERNELS(warm_start)
DEFINE_CONTACT_KERNELS(solve)
DEFINE_CONTACT_KERNELS(relax)
DEFINE_CONTACT_KERNELS(bounce)

static contact_kernel *const CONTACT_KERNELS[CONTACT_PASS_COUNT][2][2] = {
    [PREPARE_CONTACTS] = {{prepare_single, prepare_several}, {prepare_planar_single, prepare_planar_several}},
    [WARM_START_CONTACTS] = {{warm_start_single, warm_start_several},
                             {warm_start_planar_single, warm_start_planar_several}},
    [SOLVE_CONTACTS] = {{solve_single, solve_several}, {solve_planar_single, solve_planar_several}},
    [RELAX_CONTACTS] = {{relax_single, relax_several}, {relax_planar_single, relax_planar_several}},
    [BOUNCE_CONTACTS] = {{bounce_single, bounce_several}, {bounce_planar_single, bounce_planar_several}},
};

FORCE_INLINE void run_kernel(solver *s, contact_pass pass, const contact_run *run) {
    CONTACT_KERNELS[pass][s->is_planar][run->places[0].work->point_capacity > 1](s, run);
}

static void run_contact_blocks(solver *s, contact_pass pass, uint32_t begin, uint32_t end) {
    contact_work *work = s->contact_works + begin;
    const contact_work *last = s->contact_works + end;
    contact_run run;
    run.lanes = PART_LANES;
    while (work < last) {
        uint32_t capacity = work->point_capacity;
        uint32_t count = 0;
        for (; work < last && work->point_capacity == capacity && count + BLOCK_LANES / LANE_WIDTH <= RUN_LENGTH;
             work++) {
            FOR_EACH_USED_PART (at, work->lane_count) {
                run.places[count++] = find_part(s, work, at);
            }
        }
        run.count = count;
        if (pass == WARM_START_CONTACTS) {
            run_kernel(s, PREPARE_CONTACTS, &run);
        }
        run_kernel(s, pass, &run);
    }
}

enum { SOLVED_ROWS = (offsetof(manifold_block, restitution) - offsetof(manifold_block, impulses)) / sizeof(block_row) };

/// The kernels know only whole parts, so what they do to the other lanes is undone.
static void run_contact_lane(solver *s, contact_pass pass, contact_work *work, uint32_t lane) {
    contact_run run;
    part_place place = run.places[0] = find_part(s, work, lane / LANE_WIDTH * LANE_WIDTH);
    run.count = 1;
    run.lanes = 1u << lane % LANE_WIDTH;

    block_row *rows = (block_row *)((char *)place.block + offsetof(manifold_block, impulses));
    wide before[SOLVED_ROWS];
    for (uint32_t i = 0; i < SOLVED_ROWS; i++) {
        before[i] = load_row(rows[i], place.at);
    }
    wide3 rolling_before = load_vector(place.block->rolling_impulse, place.at);

    run_kernel(s, pass, &run);

    static const _Alignas(32) uint32_t LANE_BITS[BLOCK_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    wide_mask is_other = mask_lacking(LANE_BITS, run.lanes);
    for (uint32_t i = 0; i < SOLVED_ROWS; i++) {
        store_row(rows[i], place.at, wide_select(is_other, before[i], load_row(rows[i], place.at)));
    }
    store_vector(place.block->rolling_impulse, place.at,
                 wide3_select(is_other, rolling_before, load_vector(place.block->rolling_impulse, place.at)));
}
