// The public functions of save.h.
#include "persist/save.h"
#include "api/access.h"
#include "api/defaults.h"
#include "api/file_size.h"
#include "base/memory.h"
#include "persist/load.h"
#include "persist/recorder.h"

cairn_save *cairn_create_save(void) {
    cn_begin_call(__func__);
    cairn_save *save = cn_allocate_zeroed(sizeof *save);
    if (!save) {
        cn_refuse_out_of_memory();
    }
    return save;
}

void cairn_destroy_save(cairn_save *save) {
    if (save) {
        array_free(save->out.bytes);
        cn_release(save, sizeof *save);
    }
}

const uint8_t *cairn_save_data(const cairn_save *save) {
    cn_begin_call(__func__);
    return cn_require_pointer(save, "save") ? save->out.bytes.data : NULL;
}

size_t cairn_save_size(const cairn_save *save) {
    cn_begin_call(__func__);
    return cn_require_pointer(save, "save") ? save->out.bytes.count : 0;
}

/// Enters the assets of a definition's `shared_geometry` in an empty ledger, which the caller frees in any case.
static cairn_status list_shared(const cairn_geometry *shared, int count, asset_ledger *ledger) {
    if (count < 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "shared_geometry_count must not be negative, got %d", count);
    }
    if (count > 0 && !cn_require_pointer(shared, "shared_geometry")) {
        return refusal();
    }
    for (int i = 0; i < count; i++) {
        if (!geometry_asset(&shared[i])) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                             "shared_geometry[%d] must have a hull, a mesh, a height field or a compound", i);
        }
        if (!cn_enter_in_ledger(ledger, geometry_asset(&shared[i]))) {
            return cn_refuse_out_of_memory();
        }
    }
    return CAIRN_OK;
}

cairn_status cairn_world_save(cairn_world_id world_id, const cairn_save_def *def, cairn_save *save) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(save, "save")) {
        return refusal();
    }
    save->out.bytes.count = 0;
    const world *w = cn_read_world(__func__, world_id);
    cairn_save_def accepted = {0};
    if (!w || (def && !cn_accept_save_def(def, &accepted))) {
        return refusal();
    }
    if (w->locked) {
        return cn_refuse(CAIRN_ERROR_WORLD_LOCKED, "a callback cannot save its world; save after the call that ran it");
    }
    asset_ledger shared = {0};
    cairn_status status = list_shared(accepted.shared_geometry, accepted.shared_geometry_count, &shared);
    if (status == CAIRN_OK) {
        save_options options = {accepted.omit_continuation, accepted.omit_geometry, &shared};
        status = cn_save_world(w, &options, &save->out);
    }
    if (status == CAIRN_OK && !require_file_size(save->out.bytes.count)) {
        array_free(save->out.bytes);
        status = refusal();
    }
    cn_free_ledger(&shared);
    return status;
}

cairn_status cairn_strip_save(const uint8_t *data, size_t size, cairn_save *save) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(data, "data") || !require_file_size(size) || !cn_require_pointer(save, "save")) {
        return refusal();
    }
    writer stripped = {0};
    cairn_status status = cn_strip_save(data, size, &stripped);
    array_free(save->out.bytes);
    save->out = stripped;
    return status;
}

static cairn_status load(world *w, const uint8_t *data, size_t size, const cairn_load_def *def,
                         cairn_load_report *report, size_t report_size) {
    cairn_load_def accepted = {0};
    if ((size > 0 && !cn_require_pointer(data, "data")) || !require_file_size(size) ||
        (def && !cn_accept_load_def(def, &accepted))) {
        return refusal();
    }
    asset_ledger shared = {0};
    cairn_load_report own_report;
    cairn_status status = list_shared(accepted.shared_geometry, accepted.shared_geometry_count, &shared);
    if (status == CAIRN_OK) {
        float_mode host_mode = cn_enter_float_mode();
        bool is_blank = !is_planar(w) && w->state.bodies.count == 0;
        status = cn_load_world(w, data, size, &shared.assets, is_blank, &own_report);
        cn_leave_float_mode(host_mode);
    }
    if (status == CAIRN_OK) {
        cn_record_new_state(w);
    }
    if (status == CAIRN_OK && report) {
        cn_copy_out(report, report_size, &own_report, sizeof own_report);
    }
    cn_free_ledger(&shared);
    return status;
}

cairn_status cairn_world_load(cairn_world_id world_id, const uint8_t *data, size_t size, const cairn_load_def *def,
                              cairn_load_report *report, size_t report_size) {
    world *w = cn_change_world(__func__, world_id);
    return w ? load(w, data, size, def, report, report_size) : refusal();
}

cairn_world_id cairn_load_world(const cairn_world_def *world_def, const uint8_t *data, size_t size,
                                const cairn_load_def *def, cairn_load_report *report, size_t report_size) {
    cairn_world_def defaults = cairn_default_world_def();
    cairn_world_id world_id = cairn_create_world(world_def ? world_def : &defaults);
    if (world_id.value != 0 &&
        load(cn_read_world(__func__, world_id), data, size, def, report, report_size) != CAIRN_OK) {
        cairn_destroy_world(world_id);
        return (cairn_world_id){0};
    }
    return world_id;
}
