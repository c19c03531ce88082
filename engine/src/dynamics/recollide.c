#include "dynamics/recollide.h"

#include "collision/composite.h"
#include "dynamics/contact.h"
#include "dynamics/manifold_update.h"

/// The cosine within which an old piece is surely the same as a new one.
#define SAME_PIECE_ALIGNMENT 0.995f

FORCE_INLINE void place_pair(const world *w, const pair_watch *pair, placed_pair *placed) {
    place_shapes(w, pair, placed);
    placed->b_in_a = transform_relative(placed->a.transform, placed->b.transform);
}

void cn_record_manifold(const world *w, const manifold *found, const manifold_record *previous,
                        manifold_record *result) {
    placed_pair placed;
    place_pair(w, &previous->pair, &placed);
    *result = *previous;
    cn_update_record(w, &placed, found, result);
}

typedef struct piece_search {
    const world *w;
    placed_pair placed;
    uint32_t first_piece;
    uint32_t likely_piece; ///< the one after the last match
    float budget;
    piece_sink *sink;
    void *context;
} piece_search;

/// The old piece, between the same children and materials, whose normal is most like the new one's; or NONE.
static uint32_t match_piece(piece_search *search, const part_manifold *found) {
    vec3 normal = quat_rotate(search->placed.a.transform->q, found->contact.normal);
    uint32_t best = NONE;
    float best_alignment = WARM_START_ALIGNMENT;
    for (uint32_t index = search->likely_piece; index != NONE && best_alignment < SAME_PIECE_ALIGNMENT;) {
        const contact *piece = contact_at(search->w, index);
        uint32_t next = piece->next_piece != NONE ? piece->next_piece : search->first_piece;
        if (piece->children[0] == found->parts[0].child && piece->children[1] == found->parts[1].child &&
            piece->material == found->parts[0].material) {
            float alignment = vec3_dot(normal, cn_manifold_normal(search->w, piece));
            best = alignment > best_alignment ? index : best;
            best_alignment = max_f(alignment, best_alignment);
        }
        index = next != search->likely_piece ? next : NONE;
    }
    if (best != NONE) {
        uint32_t next = contact_at(search->w, best)->next_piece;
        search->likely_piece = next != NONE ? next : search->first_piece;
    }
    return best;
}

static void take_piece(void *context, const part_manifold *found) {
    piece_search *search = context;
    uint32_t match = match_piece(search, found);
    manifold_record record =
        match != NONE ? cn_read_manifold(search->w, contact_at(search->w, match)) : (manifold_record){0};
    cn_update_record(search->w, &search->placed, &found->contact, &record);
    record.pair.contact = match;
    search->budget = min_f(search->budget, min_f(touch_budget(&search->placed, &found->contact), EDGE_BUDGET));
    search->sink(search->context, &record, found->parts);
}

pair_watch cn_recollide_composite(const world *w, const pair_watch *pair, piece_sink *sink, void *context) {
    uint32_t first_piece = contact_at(w, pair->contact)->next_piece;
    piece_search search = {.w = w,
                           .first_piece = first_piece,
                           .likely_piece = first_piece,
                           .budget = FLT_MAX,
                           .sink = sink,
                           .context = context};
    placed_pair *placed = &search.placed;
    place_pair(w, pair, placed);
    placed->updated.budget = FLT_MAX; // of the pieces, which last as long as their owner's does

    cairn_geometry a = shape_geometry(w, placed->a.shape);
    cairn_geometry b = shape_geometry(w, placed->b.shape);
    float gap = cn_collide_composite(&a, &b, &placed->b_in_a, contact_margin(w, pair), take_piece, &search);
    placed->updated.budget = search.budget < FLT_MAX ? max_f(search.budget, 0.0f) : gap_budget(pair, gap);
    return placed->updated;
}
