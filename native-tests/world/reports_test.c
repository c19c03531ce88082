// What a world says about itself: counters, the profile, memory statistics and the log.
#include "support/allocator.h"
#include "support/scene.h"

#include <stdio.h>
#include <string.h>

static int logged_line_count;
static char last_logged_line[512];

static void log_line(const char *message) {
    logged_line_count++;
    (void)snprintf(last_logged_line, sizeof last_logged_line, "%s", message);
}

static void ignore_stop(const char *condition, const char *file, int line) {
    (void)condition, (void)file, (void)line;
}

TEST("the counters describe a column and a lone cube, awake and asleep") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_cube(world, dynamic_at(5, 0.5, 0));
    for (int level = 0; level < 3; level++) {
        add_cube(world, dynamic_at(0, 0.5 + level, 0));
    }
    run(world, 1);
    cairn_counters awake = cairn_world_get_counters(world);
    CHECK(awake.body_count == 5 && awake.shape_count == 5 && awake.awake_body_count == 4);
    CHECK(awake.pair_count == 4 && awake.contact_count == 4 && awake.awake_contact_count == 4);
    CHECK_EQUAL(awake.collided_pair_count, 4);
    CHECK_EQUAL(awake.overflow_contact_count, 0);
    CHECK(awake.island_count == 2 && awake.task_count == 0 && awake.step_count == 1);
    CHECK_BETWEEN(awake.color_count, 2, 4);
    CHECK_BETWEEN(awake.tree_height, 1, 4);

    run(world, 2 * SECOND);
    cairn_counters asleep = cairn_world_get_counters(world);
    CHECK(asleep.awake_body_count == 0 && asleep.awake_contact_count == 0 && asleep.collided_pair_count == 0);
    CHECK(asleep.contact_count == 4 && asleep.island_count == 2 && asleep.step_count == 2 * SECOND + 1);
    close_world(world);
}

TEST("a report fills exactly the size that its caller has") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_counters counters = {.awake_body_count = -1};
    CHECK_OK(cairn_world_read_counters(world, &counters, sizeof counters.body_count));
    CHECK(counters.body_count == 1 && counters.awake_body_count == -1);
    close_world(world);
}

TEST("the stages of the profile take time, and no more than the step") {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 200);
    run(world, SECOND / 2);
    cairn_profile p = cairn_world_get_profile(world);
    CHECK(p.collide > 0 && p.prepare > 0 && p.integrate > 0 && p.solve > 0 && p.relax > 0 && p.finalize > 0);
    float solver = p.prepare + p.integrate + p.solve + p.relax + p.restitution;
    float others = p.pairs + p.collide + p.touches + p.finalize + p.continuous + p.tree + p.sleep;
    CHECK_AT_MOST(solver + others, 1.001 * p.step);
    close_world(world);
}

TEST("all of a step is serial on one worker, and less of it on two") {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 600);
    for (int worker_count = 1; worker_count <= 2; worker_count++) {
        CHECK_OK(cairn_world_set_worker_count(world, worker_count));
        run(world, 1);
        cairn_profile p = cairn_world_get_profile(world);
        CHECK(cairn_world_get_counters(world).task_count == 0 ? p.serial == p.step : p.serial < p.step);
    }
    close_world(world);
}

TEST("the memory statistics add up to what the engine holds") {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 200);
    run(world, SECOND / 2);
    cairn_memory_stats m = cairn_world_get_memory_stats(world);
    CHECK(m.bodies > 0 && m.shapes > 0 && m.contacts > 0 && m.islands > 0 && m.broad_phase > 0 && m.geometry > 0);
    CHECK_EQUAL(m.bodies + m.shapes + m.contacts + m.islands + m.broad_phase + m.geometry + m.other + m.scratch,
                m.total);
    CHECK_EQUAL(cairn_world_get_counters(world).byte_count, m.total);
    CHECK_NEAR((double)m.total / (double)cairn_get_byte_count(), 1, 0.02);
    close_world(world);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("the log hook gets refusals and memory reports") {
    cairn_set_log_fn(log_line);
    CHECK(cairn_get_log_fn() == log_line);
    cairn_world_id world = create_world();
    cairn_world_step(world, -1, 4);
    CHECK(logged_line_count == 1 && strcmp(last_logged_line, cairn_last_error().message) == 0);
    run(world, 1);
    CHECK_CONTAINS(cairn_last_error().message, "cairn_world_step: ");
    cairn_clear_error();

    CHECK_OK(cairn_world_dump_memory_stats(world));
    CHECK_AT_LEAST(logged_line_count, 5);
    cairn_set_log_fn(NULL);
    close_world(world);
}

TEST("the assert hook can be set and read back") {
    cairn_set_assert_fn(ignore_stop);
    CHECK(cairn_get_assert_fn() == ignore_stop);
    cairn_set_assert_fn(NULL);
    CHECK(!cairn_get_assert_fn());
}

TEST("the allocator's hooks are read back, and are null for the defaults") {
    cairn_allocate_fn *allocate;
    cairn_release_fn *release;
    const allocator_watch *watch = watch_allocations();
    cairn_get_allocator(&allocate, &release);
    void *block = allocate(48, 16);
    CHECK_EQUAL(watch->byte_count, 48);
    release(block, 48);
    stop_watching_allocations();
    cairn_get_allocator(&allocate, &release);
    CHECK(!allocate && !release);
}
