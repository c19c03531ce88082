#include "dynamics/island.h"

#include "dynamics/joint.h"
#include "dynamics/vehicle.h"

static uint32_t create_island(world *w) {
    uint32_t index = pool_take(w->state.islands);
    *table_edit(w->state.islands, index) = (island){
        .link = LINK_IN_USE, .first_body = NONE, .last_body = NONE, .born_step = (uint32_t)w->state.core.step_count};
    return index;
}

void cn_join_island(world *w, uint32_t island_index, uint32_t body_index) {
    island *group = table_edit(w->state.islands, island_index);
    body *b = edit_body(w, body_index);
    b->island = island_index;
    b->island_previous = group->last_body;
    b->island_next = NONE;
    if (group->last_body != NONE) {
        edit_body(w, group->last_body)->island_next = body_index;
    } else {
        group->first_body = body_index;
    }
    group->last_body = body_index;
    group->body_count++;
}

void cn_join_new_island(world *w, uint32_t body_index) {
    cn_join_island(w, create_island(w), body_index);
}

void cn_leave_island(world *w, uint32_t body_index) {
    body *b = edit_body(w, body_index);
    island *group = table_edit(w->state.islands, b->island);
    if (b->island_previous != NONE) {
        edit_body(w, b->island_previous)->island_next = b->island_next;
    } else {
        group->first_body = b->island_next;
    }
    if (b->island_next != NONE) {
        edit_body(w, b->island_next)->island_previous = b->island_previous;
    } else {
        group->last_body = b->island_previous;
    }
    if (--group->body_count == 0) {
        pool_give(w->state.islands, b->island);
    }
    b->island = b->island_previous = b->island_next = NONE;
}

static void move_body(world *w, uint32_t body_index, uint32_t island_index) {
    cn_leave_island(w, body_index);
    cn_join_island(w, island_index, body_index);
}

void cn_link_bodies(world *w, uint32_t body_a, uint32_t body_b) {
    uint32_t a = body_at(w, body_a)->island;
    uint32_t b = body_at(w, body_b)->island;
    if (a == NONE || b == NONE || a == b) {
        return;
    }
    bool a_is_larger = island_at(w, a)->body_count >= island_at(w, b)->body_count;
    uint32_t larger = a_is_larger ? a : b;
    const island *smaller = island_at(w, a_is_larger ? b : a);
    table_edit(w->state.islands, larger)->lost_links |= smaller->lost_links;
    while (smaller->body_count > 0) {
        move_body(w, smaller->first_body, larger);
    }
}

void cn_unlink_bodies(world *w, uint32_t body_a, uint32_t body_b) {
    uint32_t index = body_at(w, body_a)->island;
    if (index != NONE && body_at(w, body_b)->island != NONE && !island_at(w, index)->lost_links) {
        table_edit(w->state.islands, index)->lost_links = true;
    }
}

/// `islands` are the one that is being peeled, and the piece.
static void follow_wheel(world *w, uint32_t other, void *islands) {
    if (body_at(w, other)->island == ((const uint32_t *)islands)[0]) {
        move_body(w, other, ((const uint32_t *)islands)[1]);
    }
}

uint32_t cn_peel_island(world *w, uint32_t body_index) {
    uint32_t old_island = body_at(w, body_index)->island;
    uint32_t piece = create_island(w);
    move_body(w, body_index, piece);

    // A breadth-first search, whose queue is the new island's own list.
    for (uint32_t index = body_index; index != NONE; index = body_at(w, index)->island_next) {
        FOR_EACH_EDGE (edge, w, body_at(w, index)) {
            const contact *c = contact_at(w, edge / 2);
            uint32_t other = c->bodies[1 - edge % 2];
            if (is_touching(c) && body_at(w, other)->island == old_island) {
                move_body(w, other, piece);
            }
        }
        FOR_EACH_JOINT_EDGE (edge, w, body_at(w, index)) {
            const joint *j = joint_at(w, edge / 2);
            if (is_acting(j) && body_at(w, j->bodies[1 - edge % 2])->island == old_island) {
                move_body(w, j->bodies[1 - edge % 2], piece);
            }
        }
        if (body_at(w, index)->flags & (BODY_CHASSIS | BODY_UNDER_WHEELS)) {
            cn_visit_wheel_ties(w, index, follow_wheel, (uint32_t[]){old_island, piece});
        }
    }
    return piece;
}
