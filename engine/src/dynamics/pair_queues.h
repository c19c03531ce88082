// Collides convex pairs four at a time. Each worker has its own queues, one for each two types of shape.
//
// Pairs come out in another order than they went in, which changes no result.
#pragma once

#include "collision/pair_group.h"
#include "dynamics/placed_pair.h"

/// Spheres, capsules, boxes, and all the rest.
enum { QUEUED_TYPES = CAIRN_SHAPE_HULL + 1, QUEUE_COUNT = QUEUED_TYPES * QUEUED_TYPES };

typedef struct queued_pair {
    placed_pair placed;
    uint32_t place; ///< in its home
} queued_pair;

/// Takes pairs that have been collided, and so have their new caches and budgets.
typedef void collided_sink(void *context, const queued_pair *pairs, const manifold *found, uint32_t count);

typedef struct pair_queues {
    const world *w;
    collided_sink *sink;
    void *context;
    uint8_t counts[QUEUE_COUNT];
    queued_pair pairs[QUEUE_COUNT][GROUP_LANES];
} pair_queues;

static inline void open_queues(pair_queues *queues, const world *w, collided_sink *sink, void *context) {
    queues->w = w;
    queues->sink = sink;
    queues->context = context;
    memset(queues->counts, 0, sizeof queues->counts);
}

/// Collides the pairs of one queue, which has some.
void cn_empty_queue(pair_queues *queues, uint32_t queue);

/// Collides the pairs that are still waiting.
void cn_close_queues(pair_queues *queues);

FORCE_INLINE void queue_pair(pair_queues *queues, const pair_watch *pair, uint32_t place) {
    uint32_t queue = min_u32(shape_at(queues->w, pair->shapes[0])->type, QUEUED_TYPES - 1) * QUEUED_TYPES +
                     min_u32(shape_at(queues->w, pair->shapes[1])->type, QUEUED_TYPES - 1);
    queued_pair *queued = &queues->pairs[queue][queues->counts[queue]++];
    place_shapes(queues->w, pair, &queued->placed);
    queued->place = place;
    if (queues->counts[queue] == GROUP_LANES) {
        cn_empty_queue(queues, queue);
    }
}
