// A step runs over a hundred loops of a few microseconds each, and a cache line can take a fifth of a microsecond to
// pass between cores. So helpers spin between loops, nothing takes a lock, and a loop that goes well moves only one
// line.
//
// That line is the board, which names the current loop and counts its unreported batches. Whoever reports the last of
// them posts the next loop of the sequence.
//
// Every worker has a seat, which holds the batches of its share that are still unclaimed. A share is the same part of
// every loop, so a worker tends to find its data in its own cache. The first to claim from a seat in a loop fills it.
// A worker claims from the front of its own, and from the back of the others only if the loop then drags on.
//
// A sequence is described before its first loop is posted, and cannot end while a claimed batch is unreported. So a
// claim that succeeds, however late, proves that the description is current, and a helper reads it only then.
#include "base/crew.h"

#include "base/clock.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/scheduler.h"
#include "base/stopwatch.h"
#include "base/thread.h"

/// A claim takes one part in this many of a seat's batches: few claims in all, and small ones near the end.
enum { CLAIM_DIVISOR = 4 };

enum { MAX_BATCH_COUNT = 1 << 15 };

/// ms. A helper that has waited this long for `enqueue` to return takes it that `enqueue` is waiting for the helper.
#define CALLING_PATIENCE 20.0

enum { PHASE_DISMISSED, PHASE_CALLING, PHASE_WORKING };

/// What the board says.
typedef struct notice {
    uint32_t loop_number; ///< from 1, since the helpers were called
    uint32_t batch_count;
    uint32_t unreported_count;
} notice;

/// Batches `front` to `back - 1` of a loop.
typedef struct batch_range {
    uint32_t loop_number;
    uint32_t front, back;
} batch_range;

typedef struct seat {
    _Alignas(CACHE_LINE) _Atomic uint64_t unclaimed; ///< a packed batch_range
    crew *owner;
    void *task_handle;
} seat;

// Fields are grouped into cache lines by who writes and who polls them.
struct crew {
    _Alignas(CACHE_LINE) _Atomic uint64_t board; ///< a packed notice
    const loop_range *loops;
    void *context;
    uint32_t first_number, last_number; ///< of those loops
    loop_range lone_loop;               ///< a sequence of one is kept here, to come with the board

    // Seldom written.
    _Alignas(CACHE_LINE) atomic_uint phase;
    uint32_t worker_count; ///< that take part in loops
    bool is_crowded;       ///< they are more than the machine's cores

    // The stepping thread's own.
    _Alignas(CACHE_LINE) crew_tally tally;
    uint32_t hired_count; ///< of workers, whether they take part or not
    bool finds_absentees;
    bool is_lent;
    cairn_scheduler scheduler;
    cairn_scheduler *own_scheduler;

    seat seats[CAIRN_MAX_WORKERS];
};

/// One worker, as it goes from loop to loop.
typedef struct hand {
    crew *crew;
    uint32_t worker;
    uint32_t batch_count; ///< that it has run
    bool finds_absentees; ///< in its last loop it filled another's seat, so waiting for them is unlikely to pay
} hand;

/// Tells a task that the host is running it inside `enqueue`, where waiting for work would stop a step for ever.
static _Thread_local bool is_enqueuing;

/// The last word is lowest, so that subtracting from a packed notice counts down its unreported batches.
static uint64_t pack(uint32_t loop_number, uint32_t first, uint32_t last) {
    return (uint64_t)loop_number << 32 | first << 16 | last;
}

static batch_range unpack_range(uint64_t packed) {
    return (batch_range){(uint32_t)(packed >> 32), (uint16_t)(packed >> 16), (uint16_t)packed};
}

static notice read_board(crew *c) {
    uint64_t packed = atomic_load_explicit(&c->board, memory_order_acquire);
    return (notice){(uint32_t)(packed >> 32), (uint16_t)(packed >> 16), (uint16_t)packed};
}

static bool has_ended(crew *c, notice loop) {
    notice now = read_board(c);
    return now.loop_number != loop.loop_number || now.unreported_count == 0;
}

/// As many as the grain allows, in equal numbers for each worker.
static uint32_t count_batches(const crew *c, const loop_range *loop) {
    uint32_t count = min_u32((loop->end - loop->begin) / loop->grain, MAX_BATCH_COUNT);
    return count > c->worker_count ? count - count % c->worker_count : count;
}

/// The notice that posts a loop of the current sequence.
static uint64_t draft_notice(const crew *c, uint32_t loop_number) {
    uint32_t batch_count = count_batches(c, &c->loops[loop_number - c->first_number]);
    return pack(loop_number, batch_count, batch_count);
}

/// Shares round up, so that the stepping thread, which is surely there, is never the one left without.
static batch_range share_of(const crew *c, notice loop, uint32_t worker) {
    return (batch_range){loop.loop_number, group_count(loop.batch_count * worker, c->worker_count),
                         group_count(loop.batch_count * (worker + 1), c->worker_count)};
}

static bool claim_batches(hand *h, notice loop, uint32_t owner, batch_range *claimed) {
    _Atomic uint64_t *unclaimed = &h->crew->seats[owner].unclaimed;
    uint64_t packed = atomic_load_explicit(unclaimed, memory_order_relaxed);
    batch_range rest;
    bool is_first;
    do {
        rest = unpack_range(packed);
        is_first = rest.loop_number < loop.loop_number;
        rest = is_first ? share_of(h->crew, loop, owner) : rest;
        if (rest.loop_number > loop.loop_number || rest.front == rest.back) {
            return false;
        }
        uint32_t size = group_count(rest.back - rest.front, CLAIM_DIVISOR);
        *claimed = rest;
        if (owner == h->worker) {
            claimed->back = rest.front += size;
        } else {
            claimed->front = rest.back -= size;
        }
    } while (!atomic_compare_exchange_weak_explicit(unclaimed, &packed, pack(rest.loop_number, rest.front, rest.back),
                                                    memory_order_relaxed, memory_order_relaxed));
    h->finds_absentees |= is_first && owner != h->worker;
    return true;
}

static uint32_t first_item_of(const loop_range *range, notice loop, uint32_t batch) {
    return range->begin + (uint32_t)((uint64_t)(range->end - range->begin) * batch / loop.batch_count);
}

/// Runs what it can claim from one seat, and reports it.
static void empty_seat(hand *h, notice loop, uint32_t owner) {
    crew *c = h->crew;
    batch_range claimed;
    if (!claim_batches(h, loop, owner, &claimed)) {
        return;
    }
    // Copied, since others' reports take the line away.
    loop_range range = c->loops[loop.loop_number - c->first_number];
    void *context = c->context;
    uint64_t next_notice = loop.loop_number < c->last_number ? draft_notice(c, loop.loop_number + 1) : 0;
    cn_catch_up_with_memory_size();

    uint32_t count = 0;
    do {
        range.run(context, first_item_of(&range, loop, claimed.front), first_item_of(&range, loop, claimed.back),
                  h->worker);
        count += claimed.back - claimed.front;
    } while (claim_batches(h, loop, owner, &claimed));
    h->batch_count += count;

    bool was_last = (uint16_t)atomic_fetch_sub_explicit(&c->board, count, memory_order_acq_rel) == count;
    if (was_last && next_notice != 0) {
        atomic_store_explicit(&c->board, next_notice, memory_order_release);
    }
}

static void take_part(hand *h, notice loop) {
    crew *c = h->crew;
    empty_seat(h, loop, h->worker);

    // A stolen batch brings its data to this core and back, which costs more than a short wait.
    for (uint32_t turns = 0; !h->finds_absentees && !has_ended(c, loop) && cn_spin_briefly(&turns);) {
    }
    h->finds_absentees = false;
    for (uint32_t distance = 1; distance < c->worker_count && !has_ended(c, loop); distance++) {
        empty_seat(h, loop, (h->worker + distance) % c->worker_count);
    }
}

static void wait_until_all_are_called(crew *c) {
    double deadline = cn_clock_milliseconds() + CALLING_PATIENCE;
    for (uint32_t turns = 0; atomic_load(&c->phase) == PHASE_CALLING && cn_clock_milliseconds() < deadline;) {
        cn_spin_for_work(&turns, true);
    }
}

static void help_until_dismissed(void *task_context) {
    if (is_enqueuing) {
        return;
    }
    seat *own = task_context;
    crew *c = own->owner;
    hand h = {.crew = c, .worker = (uint32_t)(own - c->seats)};
    float_mode host_mode = cn_enter_float_mode();

    notice loop = read_board(c);
    take_part(&h, loop);
    wait_until_all_are_called(c);
    for (uint32_t turns = 0; atomic_load_explicit(&c->phase, memory_order_relaxed) == PHASE_WORKING;) {
        notice now = read_board(c);
        if (now.loop_number != loop.loop_number) {
            loop = now;
            take_part(&h, loop);
            turns = 0;
        } else {
            cn_spin_for_work(&turns, c->is_crowded);
        }
    }
    cn_leave_float_mode(host_mode);
}

static void call_helpers(crew *c) {
    atomic_store(&c->phase, PHASE_CALLING);
    is_enqueuing = true;
    for (uint32_t worker = 1; worker < c->worker_count; worker++) {
        seat *helper = &c->seats[worker];
        helper->task_handle = c->scheduler.enqueue(help_until_dismissed, helper, c->scheduler.context);
    }
    is_enqueuing = false;
    atomic_store(&c->phase, PHASE_WORKING);
}

static void post_sequence(crew *c, const loop_range *loops, uint32_t count, void *context) {
    c->lone_loop = loops[0];
    c->loops = count == 1 ? &c->lone_loop : loops;
    c->context = context;
    c->first_number = c->tally.shared_loop_count + 1;
    c->last_number = c->tally.shared_loop_count += count;
    cn_publish_memory_size();
    atomic_store_explicit(&c->board, draft_notice(c, c->first_number), memory_order_release);
}

static void run_errand(errand chore) {
    if (chore.run) {
        chore.run(chore.context);
    }
}

/// Runs loops that are all large enough to share.
static void share_sequence(crew *c, const loop_range *loops, uint32_t count, void *context, errand chore) {
    bool is_first = c->tally.shared_loop_count == 0;
    post_sequence(c, loops, count, context);
    if (is_first) {
        call_helpers(c);
    }
    run_errand(chore);
    stopwatch watch = start_stopwatch(); // no number of workers would shorten the errand

    hand h = {.crew = c, .finds_absentees = c->finds_absentees};
    uint32_t joined_number = 0;
    for (uint32_t turns = 0;;) {
        notice now = read_board(c);
        if (now.loop_number == c->tally.shared_loop_count && now.unreported_count == 0) {
            break;
        }
        if (now.loop_number != joined_number) {
            joined_number = now.loop_number;
            take_part(&h, now);
            turns = 0;
        } else {
            cn_spin_for_result(&turns);
        }
    }
    c->finds_absentees = h.finds_absentees;
    for (uint32_t i = 0; i < count; i++) {
        c->tally.helped_batch_count += count_batches(c, &loops[i]);
    }
    c->tally.helped_batch_count -= h.batch_count;
    c->tally.shared_time += lap(&watch);
}

static bool is_worth_sharing(const crew *c, const loop_range *loop) {
    return c->worker_count > 1 && (loop->end - loop->begin) / 2 >= loop->grain;
}

static void run_alone(const loop_range *loop, void *context) {
    if (loop->end > loop->begin) {
        loop->run(context, loop->begin, loop->end, 0);
    }
}

void cn_parallel_sequence(crew *c, const loop_range *loops, uint32_t count, void *context) {
    for (uint32_t i = 0; i < count;) {
        uint32_t shared_count = 0;
        while (i + shared_count < count && is_worth_sharing(c, &loops[i + shared_count])) {
            shared_count++;
        }
        if (shared_count > 0) {
            share_sequence(c, loops + i, shared_count, context, (errand){0});
            i += shared_count;
        } else {
            run_alone(&loops[i++], context);
        }
    }
}

void cn_parallel_for(crew *c, uint32_t count, uint32_t grain, loop_fn *loop, void *context) {
    cn_parallel_sequence(c, &(loop_range){loop, 0, count, grain}, 1, context);
}

void cn_parallel_for_beside(crew *c, loop_range loop, void *context, errand chore) {
    if (is_worth_sharing(c, &loop)) {
        share_sequence(c, &loop, 1, context, chore);
    } else {
        run_errand(chore);
        run_alone(&loop, context);
    }
}

crew_tally cn_crew_dismiss(crew *c) {
    crew_tally tally = c->tally;
    if (tally.shared_loop_count == 0) {
        return tally;
    }
    atomic_store(&c->phase, PHASE_DISMISSED);
    for (uint32_t worker = 1; worker < c->worker_count; worker++) {
        if (c->seats[worker].task_handle) {
            c->scheduler.finish(c->seats[worker].task_handle, c->scheduler.context);
        }
    }
    for (uint32_t worker = 0; worker < c->worker_count; worker++) {
        atomic_store_explicit(&c->seats[worker].unclaimed, 0, memory_order_relaxed);
    }
    c->tally = (crew_tally){0};
    return tally;
}

crew *cn_create_crew(const cairn_scheduler *lent) {
    crew *c = cn_allocate_zeroed(sizeof *c);
    if (!c) {
        return NULL;
    }
    c->worker_count = c->hired_count = 1;
    c->is_lent = lent != NULL;
    if (lent) {
        c->scheduler = *lent;
    }
    for (uint32_t worker = 0; worker < CAIRN_MAX_WORKERS; worker++) {
        c->seats[worker].owner = c;
    }
    return c;
}

void cn_destroy_crew(crew *c) {
    if (c) {
        cn_crew_dismiss(c);
        cn_destroy_scheduler(c->own_scheduler);
        cn_release(c, sizeof *c);
    }
}

uint32_t cn_crew_worker_limit(const crew *c) {
    return c->is_lent ? (uint32_t)c->scheduler.worker_count : CAIRN_MAX_WORKERS;
}

/// A worker that cannot yield would keep a core from one that has work, so then only as many take part as there are
/// cores.
static void hire(crew *c, uint32_t count) {
    uint32_t core_count = count > 1 ? cn_processor_count() : 1;
    c->hired_count = count;
    c->worker_count = THREADS_CAN_YIELD ? count : min_u32(count, core_count);
    c->is_crowded = c->worker_count > core_count;
}

bool cn_crew_set_worker_count(crew *c, uint32_t count) {
    ASSERT(count >= 1 && count <= cn_crew_worker_limit(c) && c->tally.shared_loop_count == 0);
    if (c->is_lent || count == c->hired_count) {
        hire(c, count);
        return true;
    }

    cairn_scheduler *replacement = NULL;
    if (count > 1) {
        replacement = cn_create_scheduler(count);
        if (!replacement) {
            return false;
        }
    }
    cn_destroy_scheduler(c->own_scheduler);
    c->own_scheduler = replacement;
    c->scheduler = replacement ? *replacement : (cairn_scheduler){.worker_count = 1};
    hire(c, (uint32_t)c->scheduler.worker_count);
    return true;
}

uint32_t cn_crew_worker_count(const crew *c) {
    return c->hired_count;
}
