// Finding pairs, against a search of every fat box by every other.
#include "dynamics/contact.h"
#include "dynamics/pairs.h"
#include "state/registry.h"
#include "support/random_calls.h"
#include "support/rounds.h"

/// Has the moved shapes look for their pairs, in a step of no time.
static int count_missed_pairs(cairn_world_id id) {
    CHECK_OK(cairn_world_step(id, 0, 1));
    const world *w = cn_find_world(id.value);
    const proxy *proxies = w->state.proxies.data;
    int count = 0;
    for (uint32_t a = 0; a < w->state.proxies.count; a++) {
        for (uint32_t b = 0; b < a && proxies[a].node != NONE; b++) {
            count += proxies[b].node != NONE && bounds_overlap(proxies[a].fat, proxies[b].fat) &&
                     cn_may_collide(w, shape_at(w, a), shape_at(w, b)) &&
                     key_set_find(&w->state.pair_keys, 0, pair_key(a, b)) == 0;
        }
    }
    return count;
}

TEST("no pair is missed as a pile falls") {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 300);
    for (int step = 0; step < SECOND; step++) {
        run(world, 1);
        CHECK_EQUAL(count_missed_pairs(world), 0);
    }
    close_world(world);
}

TEST("no pair is missed among random calls") {
    test_random random = {3};
    cairn_world_id world = create_world();
    add_ground(world);
    for (int round = 0; round < FEWER_IF_SANITIZED(1000) && !test_has_failed(); round++) {
        test_context("round %d", round);
        make_random_calls(world, &random, 6);
        CHECK_EQUAL(count_missed_pairs(world), 0);
    }
    close_world(world);
}

TEST("every pair of a crowd in one place is found") {
    enum { CROWD = 250 };
    test_random random = {4};
    cairn_world_id world = create_space();
    for (int i = 0; i < CROWD; i++) {
        cairn_body_def def = dynamic_at(0, 0, 0);
        def.position = position_add(def.position, random_xyz(&random, 0.1f));
        add_sphere(world, def, 0.5f);
    }
    CHECK_EQUAL(count_missed_pairs(world), 0);
    CHECK_EQUAL(pool_live_count(cn_find_world(world.value)->state.pair_keys), CROWD * (CROWD - 1) / 2);
    close_world(world);
}
