// Pairs that are collided four at a time. Which pairs share a group depends on the number of workers, so it must
// change no bit.
#include "collision/pair_group.h"
#include "support/shape_pairs.h"

enum { GROUPED_TYPES = CAIRN_SHAPE_BOX + 1 };

static void set_lane(wide *values, uint32_t lane, float value) {
    memcpy((char *)values + lane * sizeof value, &value, sizeof value);
}

static void put_in_group(const shape_pair *pair, float margin, uint32_t lane, pair_group *group) {
    set_lane(&group->b_in_a.p.x, lane, pair->b_in_a.p.x);
    set_lane(&group->b_in_a.p.y, lane, pair->b_in_a.p.y);
    set_lane(&group->b_in_a.p.z, lane, pair->b_in_a.p.z);
    set_lane(&group->b_in_a.q.x, lane, pair->b_in_a.q.x);
    set_lane(&group->b_in_a.q.y, lane, pair->b_in_a.q.y);
    set_lane(&group->b_in_a.q.z, lane, pair->b_in_a.q.z);
    set_lane(&group->b_in_a.q.w, lane, pair->b_in_a.q.w);
    group->margins[lane] = margin;
    group->values[0][lane] = &pair->a.box;
    group->values[1][lane] = &pair->b.box;
    group->used_lanes |= 1u << lane;
}

static bool have_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void check_same_bits(const manifold *grouped, const manifold *alone) {
    if (!CHECK_EQUAL(grouped->point_count, alone->point_count)) {
        return;
    }
    if (alone->point_count == 0) {
        CHECK(have_same_bits(&grouped->distance, &alone->distance, sizeof alone->distance));
        return;
    }
    CHECK(have_same_bits(&grouped->normal, &alone->normal, sizeof alone->normal));
    CHECK(have_same_bits(&grouped->clearance, &alone->clearance, sizeof alone->clearance));
    CHECK(have_same_bits(grouped->points, alone->points, alone->point_count * sizeof *alone->points));
}

TEST("a pair has the same manifold, bit for bit, alone and beside any three others") {
    test_random random = {1};
    for (uint32_t i = 0; i < 2700 * ROUNDS && !test_has_failed(); i++) {
        pair_group group = {.types = {i % GROUPED_TYPES, i / GROUPED_TYPES % GROUPED_TYPES}};
        shape_pair pairs[GROUP_LANES];
        for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
            pairs[lane] = random_pair(&random, group.types[0], group.types[1]);
            if (random_below(&random, 3) > 0) {
                bring_pair_to(&pairs[lane], random_between(&random, -0.01f, 0.03f));
            }
            put_in_group(&pairs[lane], random_below(&random, 4) > 0 ? SPECULATIVE_DISTANCE : 0.5f, lane, &group);
        }
        manifold grouped[GROUP_LANES];
        cn_collide_group(&group, grouped);
        for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
            test_context("group %u, lane %u", i, lane);
            const shape_pair *pair = &pairs[lane];
            manifold alone;
            cn_collide(&pair->a, &pair->b, &pair->b_in_a, group.margins[lane], &(collision_cache){{0}}, &alone);
            check_same_bits(&grouped[lane], &alone);
        }
    }
}
