// Parallel loops, on the built-in scheduler and on a host's.
#include "base/clock.h"
#include "base/crew.h"
#include "support/allocator.h"
#include "support/host_float_mode.h"
#include "support/schedulers.h"
#include "support/test.h"

#ifdef THREADS_POSIX
#include <poll.h>
#include <time.h>
#endif

enum { MOST_ITEMS = 2000, LOOPS_PER_STEP = 30 };

/// ms that a test waits for a helper to turn up.
#define MEETING_TIME_LIMIT 20000.0

/// The items are plain memory, so the thread sanitizer sees any loop that is not ordered after the one before.
typedef struct tally {
    uint32_t visits[MOST_ITEMS];
    uint32_t items_by_worker[CAIRN_MAX_WORKERS];
    uint32_t least_batch;
    atomic_uint short_batch_count;
} tally;

static void visit(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    tally *t = context;
    for (uint32_t i = begin; i < end; i++) {
        t->visits[i]++;
    }
    t->items_by_worker[worker] += end - begin;
    if (end - begin < t->least_batch) {
        t->short_batch_count++;
    }
}

static bool visits_each_item_once(crew *c, uint32_t count, uint32_t grain) {
    tally t = {.least_batch = min_u32(count, grain)};
    cn_parallel_for(c, count, grain, visit, &t);

    uint32_t total = 0;
    for (uint32_t worker = 0; worker < cn_crew_worker_count(c); worker++) {
        total += t.items_by_worker[worker];
    }
    bool is_right = total == count && t.short_batch_count == 0;
    for (uint32_t i = 0; i < count; i++) {
        is_right &= t.visits[i] == 1;
    }
    return is_right;
}

/// Each item takes from the one opposite, which an earlier loop wrote, most likely on another worker.
static void fold_over(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    uint32_t *values = context;
    for (uint32_t i = begin; i < end; i++) {
        values[i] = 3 * values[i] + values[MOST_ITEMS - 1 - i] + 1;
    }
}

static bool runs_a_sequence_in_order(crew *c, test_random *random) {
    enum { HALF = MOST_ITEMS / 2, MOST_LOOPS = 8 };
    uint32_t values[MOST_ITEMS] = {0};
    uint32_t expected[MOST_ITEMS] = {0};
    loop_range loops[MOST_LOOPS];
    uint32_t count = random_below(random, MOST_LOOPS + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t begin = i % 2 * HALF + random_below(random, HALF / 4);
        uint32_t grain = random_below(random, 8) == 0 ? NONE : 1 + random_below(random, 100);
        loops[i] = (loop_range){fold_over, begin, begin + random_below(random, 3 * HALF / 4), grain};
        fold_over(expected, loops[i].begin, loops[i].end, 0);
    }
    cn_parallel_sequence(c, loops, count, values);
    return memcmp(values, expected, sizeof values) == 0;
}

/// Returns how many loops went wrong.
static int run_steps(crew *c, int step_count) {
    test_random random = {cn_crew_worker_count(c)};
    int fault_count = 0;
    for (int step = 0; step < step_count; step++) {
        for (int loop = 0; loop < LOOPS_PER_STEP; loop++) {
            uint32_t count = random_below(&random, loop % 2 ? MOST_ITEMS : 20);
            fault_count += !visits_each_item_once(c, count, 1 + random_below(&random, 16));
            fault_count += !runs_a_sequence_in_order(c, &random);
        }
        cn_crew_dismiss(c);
    }
    return fault_count;
}

static crew *create_crew(const cairn_scheduler *lent, uint32_t worker_count) {
    crew *c = cn_create_crew(lent);
    CHECK(cn_crew_set_worker_count(c, worker_count));
    CHECK_EQUAL(cn_crew_worker_count(c), worker_count);
    return c;
}

TEST("every item is visited once, as the worker count changes") {
    const uint32_t counts[] = {1, 2, 5, 3, CAIRN_MAX_WORKERS, 1, 2};
    crew *c = cn_create_crew(NULL);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        test_context("%u workers", counts[i]);
        CHECK(cn_crew_set_worker_count(c, counts[i]));
        CHECK_EQUAL(cn_crew_worker_count(c), counts[i]);
        CHECK_EQUAL(run_steps(c, counts[i] > 5 ? 5 : 60), 0);
    }
    cn_destroy_crew(c);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a host may run tasks on threads, inside enqueue, late or never") {
    enum { WORKER_COUNT = 3, STEP_COUNT = 4 };
    for (task_timing timing = 0; timing < TASK_TIMING_COUNT; timing++) {
        test_context("timing %d", timing);
        host_jobs jobs;
        cairn_scheduler lent = lend_scheduler(&jobs, timing, WORKER_COUNT);
        crew *c = create_crew(&lent, WORKER_COUNT);
        CHECK_EQUAL(cn_crew_worker_limit(c), WORKER_COUNT);
        CHECK_EQUAL(run_steps(c, STEP_COUNT), 0);
        CHECK_EQUAL(jobs.enqueued_count, STEP_COUNT * (WORKER_COUNT - 1));
        CHECK_EQUAL(jobs.open_count, 0);
        cn_destroy_crew(c);
    }
}

TEST("only loops of two batches or more call the helpers, and are counted") {
    host_jobs jobs;
    cairn_scheduler lent = lend_scheduler(&jobs, TASKS_NEVER, 2);
    crew *c = create_crew(&lent, 2);
    CHECK(visits_each_item_once(c, 19, 10));
    CHECK_EQUAL(jobs.enqueued_count, 0);
    CHECK(visits_each_item_once(c, 20, 10));
    CHECK(visits_each_item_once(c, 500, 10));
    CHECK_EQUAL(jobs.enqueued_count, 1);
    CHECK_EQUAL(cn_crew_dismiss(c).shared_loop_count, 2);
    CHECK_EQUAL(cn_crew_dismiss(c).shared_loop_count, 0);
    cn_destroy_crew(c);
}

typedef struct meeting {
    atomic_uint arrivals;
    bool has_met[2];
    bool was_flushing[2];
} meeting;

static void meet(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    meeting *m = context;
    m->was_flushing[worker] = is_flushing_to_zero();
    m->arrivals += end - begin;
    double deadline = cn_clock_milliseconds() + MEETING_TIME_LIMIT;
    for (uint32_t turns = 0; m->arrivals < 2 && cn_clock_milliseconds() < deadline;) {
        cn_spin_for_result(&turns);
    }
    m->has_met[worker] = m->arrivals == 2;
}

TEST("a helper works at the same time as the caller, in the default floating-point mode") {
    set_flush_to_zero(true); // new threads inherit it
    crew *c = create_crew(NULL, 2);
    set_flush_to_zero(false);
    for (int step = 0; step < 20 && !test_has_failed(); step++) {
        meeting m = {0};
        cn_parallel_for(c, 2, 1, meet, &m);
        cn_crew_dismiss(c);
        CHECK(m.has_met[0] && m.has_met[1]);
        CHECK(!m.was_flushing[1]);
    }
    cn_destroy_crew(c);
}

static void meet_as_caller(void *context) {
    meet(context, 0, 1, 0);
}

static void meet_once(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    if (begin == 0) {
        meet(context, begin, end, worker);
    }
}

TEST("a helper takes over the caller's share of a loop while the caller runs an errand") {
    crew *c = create_crew(NULL, 2);
    meeting m = {0};
    cn_parallel_for_beside(c, (loop_range){meet_once, 0, 2, 1}, &m, (errand){meet_as_caller, &m});
    CHECK(m.has_met[0] && m.has_met[1]);
    CHECK_EQUAL(cn_crew_dismiss(c).helped_batch_count, 2);
    cn_destroy_crew(c);
}

typedef struct stepper {
    thread runner;
    crew *helpers;
    int fault_count;
} stepper;

static void run_stepper(void *context) {
    stepper *s = context;
    s->fault_count = run_steps(s->helpers, 100);
}

TEST("crews on different threads share one scheduler") {
    cairn_scheduler *scheduler = cairn_create_scheduler(3);
    stepper steppers[3];
    for (size_t i = 0; i < COUNT_OF(steppers); i++) {
        steppers[i] = (stepper){{.run = run_stepper, .context = &steppers[i]}, create_crew(scheduler, 3), 0};
        CHECK(cn_start_thread(&steppers[i].runner));
    }
    for (size_t i = 0; i < COUNT_OF(steppers); i++) {
        cn_join_thread(&steppers[i].runner);
        CHECK_EQUAL(steppers[i].fault_count, 0);
        cn_destroy_crew(steppers[i].helpers);
    }
    cairn_destroy_scheduler(scheduler);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("dismissed helpers use no processor time") {
#ifdef THREADS_POSIX
    crew *c = create_crew(NULL, 4);
    CHECK_EQUAL(run_steps(c, 2), 0);

    clock_t start = clock();
    poll(NULL, 0, 300); // sleeps for as many ms
    CHECK_AT_MOST((double)(clock() - start) / CLOCKS_PER_SEC, 0.05);
    cn_destroy_crew(c);
#else
    SKIP("clock() does not measure processor time here");
#endif
}

TEST("loops allocate nothing, and a change of count without memory changes nothing") {
    const allocator_watch *watch = watch_allocations();
    crew *c = create_crew(NULL, 2);
    fail_allocations_after(0, UINT64_MAX);
    CHECK(!cn_crew_set_worker_count(c, 4));
    CHECK_EQUAL(cn_crew_worker_count(c), 2);
    CHECK_EQUAL(run_steps(c, 3), 0);
    CHECK_EQUAL(watch->failure_count, 1);

    CHECK(!cairn_create_scheduler(2));
    CHECK_EQUAL(cairn_last_error().code, CAIRN_ERROR_OUT_OF_MEMORY);
    cn_destroy_crew(c);
    stop_watching_allocations();
}

TEST("a bad worker count, and destroying a scheduler that the engine did not make, are refused") {
    CHECK(!cairn_create_scheduler(0));
    CHECK(!cairn_create_scheduler(CAIRN_MAX_WORKERS + 1));
    CHECK_CONTAINS(cairn_last_error().message, "cairn_create_scheduler: worker_count must be from 1 to 64, got 65");
    CHECK_AT_LEAST(cairn_processor_count(), 1);

    cairn_scheduler *scheduler = cairn_create_scheduler(2);
    cairn_scheduler copy = *scheduler;
    cairn_destroy_scheduler(&copy);
    CHECK_CONTAINS(cairn_last_error().message, "cairn_destroy_scheduler");
    cairn_destroy_scheduler(scheduler);
    cairn_destroy_scheduler(NULL);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}
