// Merges pieces, the cheapest pair first.
//
// Merges come in rounds. The first allows the tolerance, and each later one, if the budget needs it, a little more.
// Within a round the pair that adds least waste goes first. Every pair waits in one queue, where its place starts as a
// guess and is made more exact only when it comes to the front, so most pairs are never wrapped.
#include "base/sort.h"
#include "systems/decomposition_job.h"

/// The error that a round allows, over that of the round before.
#define ROUND_GROWTH 1.15f

/// What a volume counts for beside the waste, in tolerances. It sees detail that is finer than the grid.
#define VOLUME_PRICE 0.25f

// A key is, from the top: the round, the price, the two pieces, and whether the pair has been wrapped.
enum { PIECE_BITS = 11, PRICE_SHIFT = 2 * PIECE_BITS + 1, ROUND_SHIFT = PRICE_SHIFT + 32 };
static_assert(2 * MOST_PIECES(CAIRN_MAX_DECOMPOSITION_HULLS) <= 1 << PIECE_BITS, "each merge adds a piece");

enum { GUESS_SAMPLES = 48 };

typedef struct offer {
    uint32_t round;
    float price; ///< the waste that it adds
    uint32_t first, second;
    bool is_wrapped;
} offer;

static float allowed_error(const decomposer *job, uint32_t round) {
    float error = job->target;
    for (uint32_t i = 0; i < round; i++) {
        error *= ROUND_GROWTH;
    }
    return error;
}

static uint32_t first_round_for(const decomposer *job, float error) {
    uint32_t round = 0;
    float allowed = job->target;
    for (; allowed < error; round++) {
        allowed *= ROUND_GROWTH;
    }
    return round;
}

static uint64_t key_of(offer o) {
    return (uint64_t)o.round << ROUND_SHIFT | (uint64_t)ordered_bits(o.price) << PRICE_SHIFT |
           (o.first << PIECE_BITS | o.second) << 1 | o.is_wrapped;
}

static void enqueue(decomposer *job, offer o) {
    if (!make_room(job, job->keys, job->keys.count + 1)) {
        return;
    }
    uint64_t *heap = job->keys.data;
    uint64_t key = key_of(o);
    uint32_t place = job->keys.count++;
    for (; place > 0 && heap[(place - 1) / 2] > key; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = key;
}

/// Takes the cheapest, less its price.
static offer dequeue(decomposer *job) {
    uint64_t *heap = job->keys.data;
    uint64_t front = heap[0];
    uint64_t last = heap[--job->keys.count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < job->keys.count; place = child, child = 2 * child + 1) {
        child += child + 1 < job->keys.count && heap[child + 1] < heap[child];
        if (last <= heap[child]) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    return (offer){.round = (uint32_t)(front >> ROUND_SHIFT),
                   .first = (uint32_t)(front >> (1 + PIECE_BITS)) % (1u << PIECE_BITS),
                   .second = (uint32_t)(front >> 1) % (1u << PIECE_BITS),
                   .is_wrapped = front & 1};
}

/// No more than the distance from the solid at a point.
static float least_clearance(const clearance_grid *grid, vec3 point) {
    uint32_t index = 0;
    float gap_squared = 0.0f;
    for (uint32_t axis = 3; axis-- > 0;) {
        float place = vec3_component(vec3_sub(point, grid->origin), axis) / grid->spacing;
        uint32_t cell = (uint32_t)clamp_f(place + 0.5f, 0.0f, (float)grid->counts[axis] - 1.0f);
        index = index * grid->counts[axis] + cell;
        gap_squared += (place - (float)cell) * (place - (float)cell);
    }
    return grid->values.data[index] - sqrtf(gap_squared) * grid->spacing;
}

/// Offers a piece to each earlier one. The guess is the error at points between the two hulls, as if any gap
/// between their bounds were empty.
static void offer_piece(decomposer *job, uint32_t second, uint32_t round) {
    const wrapping *b = &job->pieces.data[second].wrap;
    for (uint32_t first = 0; first < second; first++) {
        const wrapping *a = &job->pieces.data[first].wrap;
        if (!a->hull) {
            continue;
        }
        vec3 gaps = vec3_max(vec3_sub(a->box.lower, b->box.upper), vec3_sub(b->box.lower, a->box.upper));
        float error = max_f(max_f(a->error, b->error), 0.5f * vec3_max_component(gaps));
        for (uint32_t i = 0; i < GUESS_SAMPLES; i++) {
            vec3 from = polytope_vertex(&a->hull->shape, i % a->hull->shape.vertex_count);
            vec3 to = polytope_vertex(&b->hull->shape, (i + i / 7) % b->hull->shape.vertex_count);
            error = max_f(error, least_clearance(&job->grid, vec3_lerp(from, to, 0.25f * (float)(1 + i % 3))));
        }
        enqueue(job, (offer){max_u32(round, first_round_for(job, error)), -FLT_MAX, first, second, false});
    }
}

/// Replaces two pieces with one at the end, which takes over `merged`.
static void join(decomposer *job, piece *a, piece *b, wrapping merged) {
    array_push(job->pieces, (piece){.points = a->points, .wrap = merged});
    point_list *points = &job->pieces.data[job->pieces.count - 1].points;
    a->points = (point_list){0};
    if (make_room(job, *points, points->count + b->points.count)) {
        memcpy(points->data + points->count, b->points.data, b->points.count * sizeof(piece_point));
        points->count += b->points.count;
    }
    array_free(b->points);
    release_hull(&a->wrap.hull);
    release_hull(&b->wrap.hull);
}

/// Merges the pair if its round allows, or else queues it again in a truer place. Returns whether it merged.
static bool consider(decomposer *job, offer o) {
    piece *a = &job->pieces.data[o.first];
    piece *b = &job->pieces.data[o.second];
    wrapping merged = o.is_wrapped ? cn_wrap_points(job, &a->points, &b->points, false)
                                   : cn_wrap_hulls(job, a->wrap.hull, b->wrap.hull);
    if (!is_going(job)) {
        return false;
    }
    merged.error = max_f(merged.error, max_f(a->wrap.error, b->wrap.error));
    if (o.is_wrapped) {
        float allowed = allowed_error(job, o.round);
        cn_measure_error(job, &merged, (error_question){allowed, allowed, {a->wrap.hull, b->wrap.hull}});
        if (merged.error <= allowed) {
            join(job, a, b, merged);
            offer_piece(job, job->pieces.count - 1, o.round);
            return true;
        }
    }
    o.round = max_u32(o.round, first_round_for(job, merged.error));
    float added_volume = merged.hull->volume - a->wrap.hull->volume - b->wrap.hull->volume;
    o.price = merged.waste - a->wrap.waste - b->wrap.waste + VOLUME_PRICE * job->tolerance * added_volume;
    o.is_wrapped = true;
    release_hull(&merged.hull);
    enqueue(job, o);
    return false;
}

void cn_merge_pieces(decomposer *job) {
    uint32_t start_count = job->pieces.count;
    job->keys.count = 0;
    if (!make_room(job, job->pieces, 2 * start_count)) {
        return;
    }
    for (uint32_t i = 0; i < start_count; i++) {
        offer_piece(job, i, 0);
    }
    for (uint32_t count = start_count; job->keys.count > 0 && is_going(job);) {
        offer o = dequeue(job);
        if (o.round > 0 && count <= (uint32_t)job->def->max_hull_count) {
            return;
        }
        if (job->pieces.data[o.first].wrap.hull && job->pieces.data[o.second].wrap.hull && consider(job, o)) {
            count--;
            report_progress(job, MERGING_DONE - (MERGING_DONE - CUTTING_DONE) * (float)count / (float)start_count);
        }
    }
}
