#include "persist/link_order.h"

typedef struct link_sorter {
    const world *w;
    link_lists lists;
    index_list newest;  ///< by body: its first edge that is not yet in the order
    index_list waiting; ///< bodies, each of whose newest link is older than that of the next
    uint32_t *order;
    uint32_t remaining;
} link_sorter;

/// Takes a body's newest link, after every link that must be newer still.
static void take_newest(link_sorter *sorter, uint32_t first_body) {
    uint32_t *newest = sorter->newest.data;
    array_push(sorter->waiting, first_body);
    while (sorter->waiting.count > 0) {
        uint32_t own = sorter->waiting.data[sorter->waiting.count - 1];
        uint32_t edge = newest[own];
        uint32_t other = sorter->lists.body_of(sorter->w, edge ^ 1);
        if (newest[other] != (edge ^ 1)) {
            array_push(sorter->waiting, other);
            continue;
        }
        sorter->order[--sorter->remaining] = edge / 2;
        newest[own] = sorter->lists.next_edge(sorter->w, own, edge);
        newest[other] = sorter->lists.next_edge(sorter->w, other, edge ^ 1);
        sorter->waiting.count--;
    }
}

void cn_order_links(saver *s, link_lists lists, uint32_t count, index_list *order) {
    const world *w = s->w;
    uint32_t body_count = count > 0 ? w->state.bodies.count : 0;
    link_sorter sorter = {.w = w, .lists = lists, .remaining = count};
    if (cn_fill_index_list(s, &sorter.newest, body_count) && cn_fill_index_list(s, &sorter.waiting, body_count) &&
        cn_fill_index_list(s, order, count)) {
        sorter.order = order->data;
        sorter.waiting.count = 0;
        for (uint32_t index = 0; index < body_count; index++) {
            sorter.newest.data[index] = pool_is_live(w->state.bodies, index) ? lists.next_edge(w, index, NONE) : NONE;
        }
        for (uint32_t index = 0; index < body_count; index++) {
            while (sorter.newest.data[index] != NONE) {
                take_newest(&sorter, index);
            }
        }
        REQUIRE(sorter.remaining == 0);
    }
    array_free(sorter.newest);
    array_free(sorter.waiting);
}
