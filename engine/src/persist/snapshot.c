#include "persist/snapshot.h"

#include "base/error.h"
#include "base/memory.h"
#include "state/tables.h"
#include "world/undo.h"

void cn_drop_ticket(snapshot_ticket *ticket) {
    if (ticket && atomic_fetch_sub(&ticket->holder_count, 1) == 1) {
        cn_release(ticket, sizeof *ticket);
    }
}

cairn_status cn_take_snapshot(world *w, cairn_snapshot *snapshot) {
    if (!cn_reserve_state(&snapshot->state, &w->state)) {
        return cn_refuse_out_of_memory();
    }
    if (snapshot->world_id != w->id) {
        cn_clear_state(&snapshot->state); // another world's stamps say nothing about this one's chunks
        snapshot->world_id = w->id;
        cn_drop_ticket(snapshot->ticket);
        snapshot->ticket = NULL;
    }
    w->copied_byte_count = cn_keep_state(w, &snapshot->state);
    return CAIRN_OK;
}

void cn_restore_snapshot(world *w, const cairn_snapshot *snapshot) {
    cn_rewind_state(w, &snapshot->state);
}

void cn_free_snapshot(cairn_snapshot *snapshot) {
    cn_free_state(&snapshot->state);
    cn_drop_ticket(snapshot->ticket);
}
