#include "world/undo.h"

#include "dynamics/grid.h"
#include "state/drawables.h"
#include "state/tables.h"
#include "world/events.h"

size_t cn_keep_state(world *w, world_state *copy) {
    if (!cn_reserve_state(copy, &w->state)) {
        return 0;
    }
    size_t byte_count = cn_copy_state(copy, &w->state);
    cn_start_epoch(&w->state);
    return byte_count;
}

void cn_rewind_state(world *w, const world_state *copy) {
    w->copied_byte_count = cn_copy_state(&w->state, copy);
    cn_reset_grid(w);
    cn_clear_events(w);
    cn_release_orphaned_drawables(w);
}
