#include "state/hull_table.h"

#include "geometry/hull.h"

bool cn_reserve_hull_use(world *w) {
    world_state *state = &w->state;
    return pool_reserve_more(state->hull_uses, 1) && array_reserve(state->hulls, state->hulls.count + 1) &&
           cn_key_set_reserve_more(&state->hull_index, INDEX_BITS, 1);
}

uint32_t cn_use_hull(world *w, const cairn_hull *hull) {
    world_state *state = &w->state;
    uint32_t entry = key_set_find_index(&state->hull_index, hull->hash);
    if (entry == NONE || !cn_hulls_equal(hull, state->hulls.data[entry])) {
        entry = pool_take(state->hull_uses);
        state->hulls.count = state->hull_uses.count;
        state->hulls.data[entry] = hull;
        cn_retain_hull(hull);
        cn_key_set_add(&state->hull_index, INDEX_BITS, indexed_hash(hull->hash, entry));
    }
    table_edit(state->hull_uses, entry)->shape_count++;
    return entry;
}

void cn_stop_using_hull(world *w, uint32_t entry) {
    world_state *state = &w->state;
    if (--table_edit(state->hull_uses, entry)->shape_count > 0) {
        return;
    }
    const cairn_hull *hull = state->hulls.data[entry];
    cn_key_set_remove(&state->hull_index, INDEX_BITS, indexed_hash(hull->hash, entry));
    cn_release_hull(hull);
    state->hulls.data[entry] = NULL;
    pool_give(state->hull_uses, entry);
}
