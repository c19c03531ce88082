#include "world/undo.h"

#include "dynamics/grid.h"
#include "state/drawables.h"
#include "state/tables.h"
#include "world/events.h"

bool cn_keep_undo(world *w) {
    if (!cn_reserve_state(&w->undo, &w->state)) {
        return false;
    }
    cn_copy_state(&w->undo, &w->state);
    cn_start_epoch(&w->state);
    return true;
}

void cn_undo(world *w) {
    cn_rewind_state(w, &w->undo);
}

void cn_rewind_state(world *w, const world_state *copy) {
    w->copied_byte_count = cn_copy_state(&w->state, copy);
    cn_reset_grid(w);
    cn_clear_events(w);
    cn_release_orphaned_drawables(w);
}
