// The spatial hash, which must find exactly what the trees do.
#include "dynamics/grid.h"
#include "state/registry.h"
#include "support/allocator.h"
#include "support/random_calls.h"
#include "support/rounds.h"

static const float cell_sizes[] = {0.01f, 0.4f, 1, 2, 7, 1000};

static void use_hash(cairn_world_id world, float cell_size) {
    CHECK_OK(cairn_world_set_broad_phase(world, CAIRN_BROAD_PHASE_SPATIAL_HASH));
    CHECK_OK(cairn_world_set_cell_size(world, cell_size));
}

static cairn_world_id create_pile(void) {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 120);
    return world;
}

TEST("a pile has the same hash with either broad phase and any cell size") {
    cairn_world_id by_tree = create_pile();
    run(by_tree, SECOND);
    for (int i = 0; i < LENGTH_OF(cell_sizes); i++) {
        test_context("cells of %g m", cell_sizes[i]);
        cairn_world_id world = create_pile();
        use_hash(world, cell_sizes[i]);
        run(world, SECOND);
        CHECK_EQUAL(cairn_world_hash(world), cairn_world_hash(by_tree));
        close_world(world);
    }
    close_world(by_tree);
}

TEST("switching at run time, among random calls and restores, changes nothing") {
    cairn_world_id worlds[2];
    cairn_snapshot *snapshots[2];
    test_random randoms[2] = {{6}, {6}};
    test_random switches = {7};
    for (int i = 0; i < 2; i++) {
        worlds[i] = create_world();
        snapshots[i] = cairn_create_snapshot();
        add_ground(worlds[i]);
    }
    for (int call = 0; call < FEWER_IF_SANITIZED(6000) && !test_has_failed(); call++) {
        test_context("call %d", call);
        if (call % 150 == 0) {
            use_hash(worlds[1], cell_sizes[random_below(&switches, LENGTH_OF(cell_sizes))]);
        } else if (call % 450 == 100) {
            CHECK_OK(cairn_world_set_broad_phase(worlds[1], CAIRN_BROAD_PHASE_TREE));
        }
        for (int i = 0; i < 2; i++) {
            CHECK_OK(make_random_call(worlds[i], &randoms[i]));
            if (call % 500 == 310) {
                CHECK_OK(cairn_world_snapshot(worlds[i], snapshots[i]));
            } else if (call % 500 == 380) {
                CHECK_OK(cairn_world_restore(worlds[i], snapshots[i]));
            }
        }
        CHECK_EQUAL(cairn_world_hash(worlds[1]), cairn_world_hash(worlds[0]));
    }
    for (int i = 0; i < 2; i++) {
        cairn_destroy_snapshot(snapshots[i]);
        close_world(worlds[i]);
    }
}

static bool add_shape_hash(void *context, uint32_t shape_index) {
    *(uint64_t *)context += hash_word(HASH_START, shape_index);
    return true;
}

static void check_searches(cairn_world_id id, test_random *random) {
    world *w = cn_find_world(id.value);
    REQUIRE(cn_update_grid(w));
    for (uint32_t i = 0; i < w->state.proxies.count; i++) {
        bounds box = w->state.proxies.data[i].fat;
        box.upper = vec3_add(box.upper, vec3_abs(random_xyz(random, 3)));
        for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
            uint64_t by_grid = 0, by_tree = 0;
            cn_grid_query(w, (tree_kind)kind, box, add_shape_hash, &by_grid);
            tree_query(&w->state, (tree_kind)kind, box, add_shape_hash, &by_tree);
            CHECK_EQUAL(by_grid, by_tree);
        }
    }
}

TEST("searches find what the trees do, out to the limit of coordinates, as shapes come and go") {
    const double centres[] = {0, -1e4, 1e7, 100 - CAIRN_MAX_COORDINATE};
    test_random random = {8};
    for (int size = 0; size < LENGTH_OF(cell_sizes); size++) {
        test_context("cells of %g m", cell_sizes[size]);
        cairn_world_id world = create_space();
        use_hash(world, cell_sizes[size]);
        cairn_body_id bodies[60] = {0};
        for (int i = 0; i < 300; i++) {
            cairn_body_id *slot = &bodies[random_below(&random, LENGTH_OF(bodies))];
            if (cairn_body_is_valid(*slot)) {
                CHECK_OK(cairn_destroy_body(*slot));
            } else {
                double centre = centres[random_below(&random, LENGTH_OF(centres))];
                cairn_body_def def = i % 3 ? kinematic_at(0, 0, 0) : static_at(0, 0, 0);
                def.position = position_add(at(centre, -centre, centre), random_xyz(&random, 4));
                *slot = add_sphere(world, def, i % 20 ? random_between(&random, 0.05f, 1) : 30);
            }
            if (i % 10 == 9) {
                check_searches(world, &random);
                run(world, 1);
            }
        }
        close_world(world);
    }
}

TEST("bodies cross cells with no allocation, and a step with no memory for the hash is refused") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_space();
    for (int i = 0; i < 100; i++) {
        cairn_body_set_linear_velocity(add_sphere(world, dynamic_at(0, 3 * i, 0), 0.5f), xyz(10, 0, 0));
    }
    run(world, SECOND);
    use_hash(world, 1);
    fail_allocations_after(1, 1);
    CHECK_REFUSED(cairn_world_step(world, TIME_STEP, SUB_STEP_COUNT), CAIRN_ERROR_OUT_OF_MEMORY, "memory");
    stop_failing_allocations();
    run(world, 1);
    uint64_t allocation_count = watch->allocation_count;
    run(world, 2 * SECOND);
    CHECK_EQUAL(watch->allocation_count, allocation_count);
    close_world(world);
    stop_watching_allocations();
}

TEST("the memory statistics count the hash as part of the broad phase") {
    cairn_world_id world = create_space();
    for (int i = 0; i < 100; i++) {
        add_sphere(world, dynamic_at(0, 3 * i, 0), 0.5f);
    }
    run(world, 2);
    cairn_memory_stats before = cairn_world_get_memory_stats(world);
    uint64_t held_before = cairn_get_byte_count();
    use_hash(world, 1);
    run(world, 1);
    cairn_memory_stats after = cairn_world_get_memory_stats(world);
    uint64_t growth = cairn_get_byte_count() - held_before;
    CHECK_AT_LEAST(growth, 100 * sizeof(cairn_vec3));
    CHECK_EQUAL(after.broad_phase - before.broad_phase, growth);
    CHECK_EQUAL(after.total - before.total, growth);
    close_world(world);
}
