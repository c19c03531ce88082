#include "collision/pair_search.h"

#include "geometry/branch.h"

/// m. A bound that is this much too low costs less than finding a better one.
#define ROUGH_PRECISION 1e-3

pair_search cn_make_pair_search(const posed_geometry shapes[2], pair_bound *bound, pair_visitor *visit, double limit) {
    return (pair_search){shapes,
                         bound,
                         visit,
                         limit,
                         -DBL_MAX,
                         {cn_place_body((dvec3){0}, shapes[0].pose.q),
                          cn_place_body(offset_between(shapes[0].pose.p, shapes[1].pose.p), shapes[1].pose.q)}};
}

static void place_branch(const pair_search *search, uint32_t side, const branch *b, placed_part *result) {
    result->own = cn_branch_shape(&search->shapes[side].geometry, b);
    bool is_child = result->own.id.child >= 0 && result->own.id.triangle < 0;
    result->placed = cn_place_convex(&result->own.geometry, is_child ? &result->own.placement : NULL);
    carry_convex(&result->placed, &search->bodies[side]);
}

static float size_of(const branch *b, const placed_part *shape) {
    return b->kind == BRANCH_PART ? -1.0f : vec3_max_component(shape->own.geometry.box.half_extents);
}

typedef struct ranked_twig {
    double bound;
    uint32_t place;
} ranked_twig;

/// Splits the larger of two branches, and goes down its twigs from the most promising. The trees bound its depth.
// NOLINTNEXTLINE(misc-no-recursion)
static void search_branches(pair_search *search, const branch *const branches[2], const placed_part *const shapes[2]) {
    uint32_t side = size_of(branches[1], shapes[1]) > size_of(branches[0], shapes[0]);
    bool is_other_a_part = branches[!side]->kind == BRANCH_PART;
    branch twigs[MAX_TWIGS];
    uint32_t twig_count = cn_split_branch(&search->shapes[side].geometry, branches[side], twigs);

    placed_part twig_shape;
    const placed_part *pair[2] = {shapes[0], shapes[1]};
    pair[side] = &twig_shape;
    ranked_twig ranked[MAX_TWIGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < twig_count && search->limit > NOTHING_WANTED; i++) {
        place_branch(search, side, &twigs[i], &twig_shape);
        if (is_other_a_part && twigs[i].kind == BRANCH_PART) {
            search->visit(search, pair);
            continue;
        }
        ranked_twig twig = {search->bound(search, pair), i};
        uint32_t rank = count++;
        for (; rank > 0 && ranked[rank - 1].bound > twig.bound; rank--) {
            ranked[rank] = ranked[rank - 1];
        }
        ranked[rank] = twig;
    }

    const branch *next[2] = {branches[0], branches[1]};
    for (uint32_t rank = 0; rank < count && ranked[rank].bound <= search->limit; rank++) {
        next[side] = &twigs[ranked[rank].place];
        place_branch(search, side, next[side], &twig_shape);
        search->least = ranked[rank].bound;
        search_branches(search, next, pair);
    }
}

void cn_search_pairs(pair_search *search) {
    branch roots[2];
    placed_part shapes[2];
    for (uint32_t side = 0; side < 2; side++) {
        roots[side] = cn_root_branch(&search->shapes[side].geometry);
        place_branch(search, side, &roots[side], &shapes[side]);
    }
    const placed_part *const pair[2] = {&shapes[0], &shapes[1]};
    if (roots[0].kind == BRANCH_PART && roots[1].kind == BRANCH_PART) {
        search->visit(search, pair);
    } else if (search->bound(search, pair) <= search->limit) {
        search_branches(search, (const branch *const[]){&roots[0], &roots[1]}, pair);
    }
}

dvec3 cn_rough_normal(const placed_convex *a, const placed_convex *b, double most) {
    separation_goal goal = {0.0, most + a->rounding + b->rounding, ROUGH_PRECISION};
    return cn_separate_cores(a, b, goal).normal;
}

double cn_gap_bound(const pair_search *search, const placed_part *const pair[2]) {
    const placed_convex *a = &pair[0]->placed;
    const placed_convex *b = &pair[1]->placed;
    return gap_along(a, b, cn_rough_normal(a, b, search->limit));
}
