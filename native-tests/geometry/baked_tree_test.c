// Searches of a baked tree, checked against every box in turn. The crowds make levels too wide to take whole.
#include "geometry/baked_tree.h"
#include "support/convex_reference.h"

enum { BOX_COUNT = 3000 };

typedef struct crowd {
    bounds boxes[BOX_COUNT];
    baked_tree tree;
    int visits[BOX_COUNT];
    box_sweep sweep;
    vec3 origin, translation;
} crowd;

static crowd the_crowd;

/// Half the boxes nearly repeat the one before, and so may share its leaf.
static crowd *make_crowd(test_random *random, float greatest_size) {
    static baked_item items[BOX_COUNT];
    crowd *c = &the_crowd;
    vec3 center = VEC3_ZERO;
    vec3 half = VEC3_ZERO;
    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        if (i == 0 || random_below(random, 2)) {
            center = random_xyz(random, 10);
            half = vec3_abs(random_xyz(random, greatest_size));
        }
        center = vec3_add(center, random_xyz(random, 0.02f));
        c->boxes[i] = (bounds){vec3_sub(center, half), vec3_add(center, half)};
        items[i] = make_baked_item(c->boxes[i], i);
    }
    uint32_t leaf_count = cn_pair_baked_items(items, BOX_COUNT);
    CHECK_BETWEEN(leaf_count, 0.5 * BOX_COUNT, 0.9 * BOX_COUNT);
    CHECK(cn_bake_tree(items, leaf_count, &c->tree));
    return c;
}

static bool count_visits(void *context, const uint32_t *items, uint32_t count) {
    crowd *c = context;
    CHECK_BETWEEN(count, 1, MAX_FOUND_ITEMS);
    for (uint32_t i = 0; i < count; i++) {
        c->visits[items[i]]++;
    }
    return true;
}

TEST("a search finds each box that it overlaps once, however many there are") {
    test_random random = {1};
    for (int round = 0; round < 4; round++) {
        crowd *c = make_crowd(&random, 0.5f + 3.0f * (float)round);
        for (int trial = 0; trial < 30 && !test_has_failed(); trial++) {
            vec3 center = random_xyz(&random, 10);
            vec3 half = vec3_splat(0.02f * (float)(trial * trial));
            bounds box = {vec3_sub(center, half), vec3_add(center, half)};
            memset(c->visits, 0, sizeof c->visits);
            CHECK(cn_search_baked_tree(&c->tree, &box, count_visits, c));
            for (int i = 0; i < BOX_COUNT; i++) {
                CHECK_BETWEEN(c->visits[i], bounds_overlap(box, c->boxes[i]), 1);
            }
        }
        cn_free_baked_tree(&c->tree);
    }
}

/// Where the crowd's ray enters a box, or 1.
static float entry_into(const crowd *c, uint32_t item) {
    float enter = 0;
    float leave = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float start = vec3_component(c->origin, axis);
        float at_lower = (vec3_component(c->boxes[item].lower, axis) - start) / vec3_component(c->translation, axis);
        float at_upper = (vec3_component(c->boxes[item].upper, axis) - start) / vec3_component(c->translation, axis);
        enter = max_f(enter, min_f(at_lower, at_upper));
        leave = min_f(leave, max_f(at_lower, at_upper));
    }
    return enter <= leave ? enter : 1;
}

static bool stop_at_box(void *context, uint32_t item) {
    crowd *c = context;
    c->sweep.limit = min_f(c->sweep.limit, entry_into(c, item));
    return true;
}

TEST("a sweep that stops at each box that it is told of ends at the nearest of all") {
    test_random random = {2};
    for (int round = 0; round < 4; round++) {
        crowd *c = make_crowd(&random, 0.5f + 3.0f * (float)round);
        for (int trial = 0; trial < 200 && !test_has_failed(); trial++) {
            c->origin = vec3_scale(random_direction(&random), 40);
            c->translation = vec3_scale(vec3_sub(random_xyz(&random, 10), c->origin), 2);
            start_sweep(&c->sweep, c->origin, vec3_splat(1e-3f), c->translation, 1);
            CHECK(cn_sweep_baked_tree(&c->tree, &c->sweep, stop_at_box, c));
            float nearest = 1;
            for (uint32_t i = 0; i < BOX_COUNT; i++) {
                nearest = min_f(nearest, entry_into(c, i));
            }
            CHECK_NEAR(c->sweep.limit, nearest, 0);
        }
        cn_free_baked_tree(&c->tree);
    }
}
