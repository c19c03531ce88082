// The public functions of snapshot.h, but for those of rings.
#include "api/snapshot.h"

#include "api/access.h"
#include "base/memory.h"
#include "persist/recorder.h"
#include "state/tables.h"

cairn_snapshot *cairn_create_snapshot(void) {
    cn_begin_call(__func__);
    cairn_snapshot *snapshot = cn_allocate_zeroed(sizeof *snapshot);
    if (!snapshot) {
        cn_refuse_out_of_memory();
    }
    return snapshot;
}

void cairn_destroy_snapshot(cairn_snapshot *snapshot) {
    if (snapshot) {
        cn_free_snapshot(snapshot);
        cn_release(snapshot, sizeof *snapshot);
    }
}

cairn_status cn_submit_snapshot(world *w, cairn_snapshot *snapshot) {
    return w && cn_require_pointer(snapshot, "snapshot") ? cn_run_snapshot(w, snapshot) : refusal();
}

cairn_status cn_submit_restore(world *w, const cairn_snapshot *snapshot) {
    if (!w || !cn_require_pointer(snapshot, "snapshot")) {
        return refusal();
    }
    if (snapshot->world_id == 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "snapshot is empty; fill it first");
    }
    if (snapshot->world_id != w->id) {
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "snapshot is of another world");
    }
    return cn_run_restore(w, snapshot);
}

cairn_status cairn_world_snapshot(cairn_world_id world_id, cairn_snapshot *snapshot) {
    return cn_submit_snapshot(cn_change_world(__func__, world_id), snapshot);
}

cairn_status cairn_world_restore(cairn_world_id world_id, const cairn_snapshot *snapshot) {
    return cn_submit_restore(cn_change_world(__func__, world_id), snapshot);
}

size_t cairn_snapshot_get_byte_count(const cairn_snapshot *snapshot) {
    cn_begin_call(__func__);
    return cn_require_pointer(snapshot, "snapshot") ? sizeof *snapshot + cn_state_byte_count(&snapshot->state) : 0;
}

size_t cairn_world_get_copied_byte_count(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->copied_byte_count : 0;
}
