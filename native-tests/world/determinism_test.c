// How a world is run changes no bit of what happens in it.
#include "support/host_float_mode.h"
#include "support/level.h"
#include "support/random_calls.h"
#include "support/schedulers.h"

enum { BODY_COUNT = 600, LEVEL_BODY_COUNT = 90, STEP_COUNT = 60 };

static cairn_world_id create_pile(cairn_world_def def) {
    cairn_world_id world = cairn_create_world(&def);
    cairn_world_set_forced_events(world,
                                  CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_PERSIST | CAIRN_EVENTS_SENSOR);
    add_mixed_pile(world, BODY_COUNT);
    add_busy_level(world, LEVEL_BODY_COUNT);

    // One body is swept, one bounces, and one slows through the denormals.
    cairn_body_def shot = dynamic_at(-30, 1, 3);
    shot.is_bullet = true;
    shot.linear_velocity = xyz(100, 0, 0);
    cairn_shape_set_restitution(shape_of(add_sphere(world, shot, 0.2f)), 0.7f);
    cairn_body_def drifter = dynamic_at(50, 50, 0);
    drifter.linear_velocity = xyz(1e-36f, 0, 0);
    drifter.linear_damping = 10;
    add_cube(world, drifter);
    return world;
}

/// Returns a hash of every step's state and events.
static uint64_t trace(cairn_world_id world, bool changes_workers) {
    uint64_t hash = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        if (changes_workers) {
            cairn_world_set_worker_count(world, 1 + step % 4);
        }
        run(world, 1);
        hash = hash_outcome(hash, world);
    }
    return hash;
}

static uint64_t reference_trace(void) {
    static uint64_t hash;
    if (hash == 0) {
        cairn_world_id world = create_pile(cairn_default_world_def());
        hash = trace(world, false);
        close_world(world);
    }
    return hash;
}

static void check_repeats(cairn_world_def def) {
    cairn_world_id world = create_pile(def);
    CHECK_EQUAL(trace(world, false), reference_trace());
    CHECK_EQUAL(cairn_world_get_counters(world).task_count > 0, cairn_world_get_worker_count(world) > 1);
    close_world(world);
}

TEST("1, 2 and 5 workers, and a count that changes every step, give the same bits") {
    cairn_world_def def = cairn_default_world_def();
    for (def.worker_count = 2; def.worker_count <= 5; def.worker_count += 3) {
        check_repeats(def);
    }
    cairn_world_id world = create_pile(cairn_default_world_def());
    CHECK_EQUAL(trace(world, true), reference_trace());
    close_world(world);
}

TEST("so does a host's scheduler, whenever it runs its tasks") {
    const task_timing timings[] = {TASKS_ON_NEW_THREADS, TASKS_INSIDE_ENQUEUE, TASKS_INSIDE_FINISH};
    for (int i = 0; i < LENGTH_OF(timings); i++) {
        host_jobs jobs;
        cairn_scheduler scheduler = lend_scheduler(&jobs, timings[i], 3);
        cairn_world_def def = cairn_default_world_def();
        def.scheduler = &scheduler;
        check_repeats(def);
        CHECK(jobs.enqueued_count > 0 && jobs.open_count == 0);
    }
}

TEST("so does every instruction set that this machine has") {
    cairn_world_def def = cairn_default_world_def();
    for (def.simd = CAIRN_SIMD_PLAIN; def.simd <= CAIRN_SIMD_WASM128; def.simd++) {
        test_context("instruction set %d", def.simd);
        if (cairn_is_simd_supported(def.simd)) {
            check_repeats(def);
        }
    }
}

TEST("so does a host that flushes denormals, and it keeps its mode") {
    reference_trace();
    if (!set_flush_to_zero(true)) {
        SKIP("this target has no such mode");
    }
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = 2;
    check_repeats(def);
    CHECK(is_flushing_to_zero());
    set_flush_to_zero(false);
}

typedef struct side_thread {
    thread runner;
    cairn_world_def def;
    cairn_world_id world;
    uint64_t result;
} side_thread;

static void trace_own_world(void *context) {
    side_thread *side = context;
    cairn_world_id world = create_pile(side->def);
    side->result = trace(world, false);
    cairn_destroy_world(world);
}

static void count_ray_hits(void *context) {
    side_thread *side = context;
    for (int i = 0; i < 1000; i++) {
        side->result += cast_ray(side->world, at(0.01 * i, 20, 3), xyz(0, -30, 0)).hit;
    }
}

static void check_two_threads(void (*work)(void *), side_thread model, uint64_t expected) {
    side_thread sides[2] = {model, model};
    for (int i = 0; i < LENGTH_OF(sides); i++) {
        sides[i].runner = (thread){.run = work, .context = &sides[i]};
        CHECK(cn_start_thread(&sides[i].runner));
    }
    for (int i = 0; i < LENGTH_OF(sides); i++) {
        cn_join_thread(&sides[i].runner);
        CHECK_EQUAL(sides[i].result, expected);
    }
}

TEST("so do two worlds that step at once on a shared scheduler") {
    cairn_scheduler *scheduler = cairn_create_scheduler(3);
    side_thread model = {.def = cairn_default_world_def()};
    model.def.scheduler = scheduler;
    check_two_threads(trace_own_world, model, reference_trace());
    cairn_destroy_scheduler(scheduler);
}

TEST("two threads may read one world at once") {
    side_thread model = {.world = create_pile(cairn_default_world_def())};
    check_two_threads(count_ray_hits, model, 1000);
    close_world(model.world);
}
