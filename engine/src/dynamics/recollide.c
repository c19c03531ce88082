#include "dynamics/recollide.h"

#include "collision/composite.h"
#include "dynamics/coloring.h"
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

/// More pieces than this are left to the stepping thread.
enum { MAX_HELD_PIECES = 24 };

/// Findings are held back while each carries on from an old piece and fits its lane, in the hope that all will.
typedef struct piece_search {
    const world *w;
    placed_pair placed;
    uint32_t first_piece;
    uint32_t likely_piece; ///< the one after the last match
    float budget;
    piece_sink *sink;
    void *context;

    bool is_holding;
    uint32_t match_count;
    uint32_t matches[MAX_HELD_PIECES]; ///< the first that there were
    part_manifold held[MAX_HELD_PIECES];
} piece_search;

static bool is_matched(const piece_search *search, uint32_t index) {
    bool is_found = false;
    for (uint32_t i = 0; i < search->match_count; i++) {
        is_found |= search->matches[i] == index;
    }
    return is_found;
}

/// The old piece, between the same children and materials, whose normal is most like the new one's; or NONE.
static uint32_t match_piece(piece_search *search, const part_manifold *found) {
    vec3 normal = quat_rotate(search->placed.a.transform->q, found->contact.normal);
    uint32_t best = NONE;
    float best_alignment = WARM_START_ALIGNMENT;
    for (uint32_t index = search->likely_piece; index != NONE && best_alignment < SAME_PIECE_ALIGNMENT;) {
        const contact *piece = contact_at(search->w, index);
        uint32_t next = piece->next_piece != NONE ? piece->next_piece : search->first_piece;
        if (piece->children[0] == found->parts[0].child && piece->children[1] == found->parts[1].child &&
            piece->material == found->parts[0].material && !is_matched(search, index)) {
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

static void report_piece(piece_search *search, const part_manifold *found, uint32_t match) {
    manifold_record record =
        match != NONE ? cn_read_manifold(search->w, contact_at(search->w, match)) : (manifold_record){0};
    name_triangle(&search->placed.updated, found->parts[0].triangle);
    cn_update_record(search->w, &search->placed, &found->contact, &record);
    record.pair.contact = match;
    search->sink(search->context, &record, found->parts);
}

static void stop_holding(piece_search *search) {
    for (uint32_t i = 0; i < search->match_count && search->is_holding; i++) {
        report_piece(search, &search->held[i], search->matches[i]);
    }
    search->is_holding = false;
}

static bool can_update_in_place(const world *w, const contact *piece, const manifold *found) {
    return piece->home == HOME_SOLVER && cn_fits_lane(w, piece, found->point_count) &&
           !(block_of(w, piece)->flags[lane_in_block(piece)] & MANIFOLD_NEEDS_RECORD);
}

static void take_piece(void *context, part_manifold *found) {
    piece_search *search = context;
    search->budget = min_f(search->budget, min_f(touch_budget(&search->placed, &found->contact), EDGE_BUDGET));
    uint32_t match = match_piece(search, found);
    bool is_noted = match != NONE && search->match_count < MAX_HELD_PIECES;
    if (is_noted && search->is_holding &&
        can_update_in_place(search->w, contact_at(search->w, match), &found->contact)) {
        search->held[search->match_count] = *found;
    } else {
        stop_holding(search);
        report_piece(search, found, match);
    }
    if (is_noted) {
        search->matches[search->match_count++] = match;
    }
}

/// False, with nothing changed, unless the pair has just the pieces that it had. Its other changes may find no room,
/// and must then be found again from the same start.
static bool update_in_place(piece_search *search, const contact *owner) {
    uint32_t old_count = 0;
    FOR_EACH_PIECE (index, search->w, owner) {
        old_count++;
    }
    if (!search->is_holding || search->match_count != old_count) {
        return false;
    }
    for (uint32_t i = 0; i < old_count; i++) {
        const contact *piece = contact_at(search->w, search->matches[i]);
        name_triangle(&search->placed.updated, search->held[i].parts[0].triangle);
        cn_update_lane(&search->placed, &search->held[i].contact, block_of(search->w, piece), lane_in_block(piece));
    }
    return true;
}

bool cn_recollide_composite(const world *w, pair_watch *pair, piece_sink *sink, void *context) {
    const contact *owner = contact_at(w, pair->contact);
    piece_search search;
    search.w = w;
    search.first_piece = search.likely_piece = owner->next_piece;
    search.budget = FLT_MAX;
    search.sink = sink;
    search.context = context;
    search.is_holding = true;
    search.match_count = 0;
    placed_pair *placed = &search.placed;
    place_pair(w, pair, placed);
    *pair = placed->updated;
    placed->updated.budget = FLT_MAX; // of the pieces, which last as long as their owner's does

    cairn_geometry a = shape_geometry(w, placed->a.shape);
    cairn_geometry b = shape_geometry(w, placed->b.shape);
    float gap = (is_planar(w) ? cn_collide_with_chain : cn_collide_composite)(
        &a, &b, &placed->b_in_a, contact_margin(w, pair), take_piece, &search);
    pair->budget = search.budget < FLT_MAX ? max_f(search.budget, 0.0f) : gap_budget(pair, gap);
    if (update_in_place(&search, owner)) {
        return true;
    }
    stop_holding(&search);
    return false;
}
