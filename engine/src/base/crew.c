// A step runs over a hundred loops of a few microseconds each, so helpers spin between loops and nothing takes a lock.
//
// Every worker has a seat, which holds the batches of its share that are still unclaimed. A share is the same part of
// every loop, so a worker tends to find its data in its own cache. It claims from the front of its own seat, and then
// from the back of the others.
//
// The loop is described before any seat is filled, and cannot end while a claimed batch is unreported. So a claim that
// succeeds, however late, proves that the description is current, and a helper reads it only then.
#include "base/crew.h"

#include "base/clock.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/scheduler.h"
#include "base/stopwatch.h"
#include "base/thread.h"

/// A claim takes one part in this many of a seat's batches: few claims in all, and small ones near the end.
enum { CLAIM_DIVISOR = 4 };

/// ms. A helper that has waited this long for `enqueue` to return takes it that `enqueue` is waiting for the helper.
#define CALLING_PATIENCE 20.0

enum { PHASE_DISMISSED, PHASE_CALLING, PHASE_WORKING };

/// Batches `front` to `back - 1`.
typedef struct batch_range {
    uint32_t front, back;
} batch_range;

typedef struct seat {
    _Alignas(CACHE_LINE) _Atomic uint64_t unclaimed; ///< a packed batch_range
    crew *owner;
    void *task_handle;
} seat;

typedef struct shared_loop {
    loop_fn *run;
    void *context;
    uint32_t item_count;
    uint32_t grain;
    uint32_t batch_count;
} shared_loop;

// Fields are grouped into cache lines by who writes and who polls them.
struct crew {
    // Written by the stepping thread, and polled by helpers.
    _Alignas(CACHE_LINE) atomic_uint loop_number;
    atomic_uint phase;
    uint32_t worker_count;
    shared_loop loop;

    // Written by helpers, and polled by the stepping thread. It runs on from loop to loop, and wraps.
    _Alignas(CACHE_LINE) atomic_uint reported_batch_count;

    // The stepping thread's own.
    _Alignas(CACHE_LINE) uint32_t awaited_batch_count;
    uint32_t tallied_batch_count; ///< the awaited count at the last dismissal
    uint32_t shared_loop_count;   ///< since then
    float shared_time;            ///< ms in those loops
    bool is_lent;
    cairn_scheduler scheduler;
    cairn_scheduler *own_scheduler;

    seat seats[CAIRN_MAX_WORKERS];
};

/// Tells a task that the host is running it inside `enqueue`, where waiting for work would stop a step for ever.
static _Thread_local bool is_enqueuing;

static uint64_t pack_range(batch_range range) {
    return (uint64_t)range.back << 32 | range.front;
}

static batch_range unpack_range(uint64_t packed) {
    return (batch_range){(uint32_t)packed, (uint32_t)(packed >> 32)};
}

static bool claim_batches(seat *from, bool is_own, batch_range *claimed) {
    uint64_t packed = atomic_load_explicit(&from->unclaimed, memory_order_relaxed);
    batch_range rest;
    do {
        rest = unpack_range(packed);
        if (rest.front == rest.back) {
            return false;
        }
        uint32_t size = (rest.back - rest.front - 1) / CLAIM_DIVISOR + 1;
        if (is_own) {
            *claimed = (batch_range){rest.front, rest.front + size};
            rest.front += size;
        } else {
            *claimed = (batch_range){rest.back - size, rest.back};
            rest.back -= size;
        }
    } while (!atomic_compare_exchange_weak_explicit(&from->unclaimed, &packed, pack_range(rest), memory_order_acquire,
                                                    memory_order_relaxed));
    return true;
}

// The last batch also takes the items that are too few for one of their own.
static void run_batches(const shared_loop *loop, batch_range batches, uint32_t worker) {
    uint32_t end = batches.back == loop->batch_count ? loop->item_count : batches.back * loop->grain;
    loop->run(loop->context, batches.front * loop->grain, end, worker);
}

/// Runs what it can claim from the seat `distance` places after the worker's own, and returns how many batches.
static uint32_t empty_seat(crew *c, uint32_t worker, uint32_t distance) {
    uint32_t index = worker + distance;
    seat *from = &c->seats[index < c->worker_count ? index : index - c->worker_count];
    uint32_t batch_count = 0;
    for (batch_range claimed; claim_batches(from, distance == 0, &claimed);) {
        cn_catch_up_with_memory_size();
        run_batches(&c->loop, claimed, worker);
        batch_count += claimed.back - claimed.front;
    }
    return batch_count;
}

static void help_with_loop(crew *c, uint32_t worker) {
    for (uint32_t distance = 0; distance < c->worker_count; distance++) {
        uint32_t batch_count = empty_seat(c, worker, distance);
        if (batch_count > 0) {
            atomic_fetch_add_explicit(&c->reported_batch_count, batch_count, memory_order_release);
        }
    }
}

static void wait_until_all_are_called(crew *c) {
    double deadline = cn_clock_milliseconds() + CALLING_PATIENCE;
    for (uint32_t turns = 0; atomic_load(&c->phase) == PHASE_CALLING && cn_clock_milliseconds() < deadline;) {
        cn_spin_for_work(&turns);
    }
}

static void help_until_dismissed(void *task_context) {
    if (is_enqueuing) {
        return;
    }
    seat *own = task_context;
    crew *c = own->owner;
    uint32_t worker = (uint32_t)(own - c->seats);
    float_mode host_mode = cn_enter_float_mode();

    help_with_loop(c, worker);
    wait_until_all_are_called(c);
    unsigned helped_loop = 0;
    for (uint32_t turns = 0; atomic_load_explicit(&c->phase, memory_order_relaxed) == PHASE_WORKING;) {
        unsigned loop_number = atomic_load_explicit(&c->loop_number, memory_order_acquire);
        if (loop_number == helped_loop) {
            cn_spin_for_work(&turns);
        } else {
            helped_loop = loop_number;
            help_with_loop(c, worker);
            turns = 0;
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

static void share_out(crew *c, shared_loop loop) {
    c->loop = loop;
    cn_publish_memory_size();

    // Shares round up, so that the stepping thread, which starts first, is never the one left without.
    uint32_t front = 0;
    for (uint32_t worker = 0; worker < c->worker_count; worker++) {
        uint32_t back = (uint32_t)(((uint64_t)loop.batch_count * (worker + 1) - 1) / c->worker_count) + 1;
        atomic_store_explicit(&c->seats[worker].unclaimed, pack_range((batch_range){front, back}),
                              memory_order_release);
        front = back;
    }
    unsigned previous = atomic_load_explicit(&c->loop_number, memory_order_relaxed);
    atomic_store_explicit(&c->loop_number, previous + 1, memory_order_release);
}

static bool are_all_reported(crew *c) {
    return atomic_load_explicit(&c->reported_batch_count, memory_order_acquire) == c->awaited_batch_count;
}

void cn_parallel_for(crew *c, uint32_t count, uint32_t grain, loop_fn *loop, void *context) {
    ASSERT(grain > 0);
    uint32_t batch_count = count / grain;
    if (c->worker_count == 1 || batch_count < 2) {
        if (count > 0) {
            loop(context, 0, count, 0);
        }
        return;
    }

    share_out(c, (shared_loop){loop, context, count, grain, batch_count});
    if (c->shared_loop_count++ == 0) {
        call_helpers(c);
    }

    stopwatch watch = start_stopwatch();
    c->awaited_batch_count += batch_count - empty_seat(c, 0, 0);
    for (uint32_t distance = 1; distance < c->worker_count && !are_all_reported(c); distance++) {
        c->awaited_batch_count -= empty_seat(c, 0, distance);
    }
    for (uint32_t turns = 0; !are_all_reported(c);) {
        cn_spin_for_result(&turns);
    }
    c->shared_time += lap(&watch);
}

crew_tally cn_crew_dismiss(crew *c) {
    crew_tally tally = {c->shared_loop_count, c->awaited_batch_count - c->tallied_batch_count, c->shared_time};
    if (tally.shared_loop_count == 0) {
        return tally;
    }
    atomic_store(&c->phase, PHASE_DISMISSED);
    for (uint32_t worker = 1; worker < c->worker_count; worker++) {
        if (c->seats[worker].task_handle) {
            c->scheduler.finish(c->seats[worker].task_handle, c->scheduler.context);
        }
    }
    c->shared_loop_count = 0;
    c->shared_time = 0.0f;
    c->tallied_batch_count = c->awaited_batch_count;
    return tally;
}

crew *cn_create_crew(const cairn_scheduler *lent) {
    crew *c = cn_allocate_zeroed(sizeof *c);
    if (!c) {
        return NULL;
    }
    c->worker_count = 1;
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

bool cn_crew_set_worker_count(crew *c, uint32_t count) {
    ASSERT(count >= 1 && count <= cn_crew_worker_limit(c) && c->shared_loop_count == 0);
    if (c->is_lent || count == c->worker_count) {
        c->worker_count = count;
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
    c->worker_count = (uint32_t)c->scheduler.worker_count;
    return true;
}

uint32_t cn_crew_worker_count(const crew *c) {
    return c->worker_count;
}
