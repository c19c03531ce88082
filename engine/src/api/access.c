#include "api/access.h"

#include "dynamics/touch.h"
#include "persist/recorder.h"
#include "state/names.h"
#include "state/registry.h"

bool cn_is_valid_object(target_kind kind, object_id id) {
    return cn_has_object(cn_find_world(id.world), kind, id);
}

bool cairn_world_is_valid(cairn_world_id world_id) {
    return cn_find_world(world_id.value) != NULL;
}

bool cairn_body_is_valid(cairn_body_id body_id) {
    return cn_is_valid_object(TARGET_BODY, ANY_ID(body_id));
}

bool cairn_shape_is_valid(cairn_shape_id shape_id) {
    return cn_is_valid_object(TARGET_SHAPE, ANY_ID(shape_id));
}

bool cairn_joint_is_valid(cairn_joint_id joint_id) {
    return cn_is_valid_object(TARGET_JOINT, ANY_ID(joint_id));
}

static world *refuse_handle(const char *kind, uint32_t world_id) {
    if (world_id == 0) {
        cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the %s is the null handle", kind);
    } else if (!cn_find_world(world_id)) {
        cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the world has been destroyed");
    } else {
        cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the %s has been destroyed, or discarded by a restore or a load", kind);
    }
    return NULL;
}

world *cn_read_world(const char *call, cairn_world_id id) {
    cn_begin_call(call);
    world *w = cn_find_world(id.value);
    return w ? w : refuse_handle("world", id.value);
}

world *cn_read_object_world(const char *call, target_kind kind, object_id id) {
    cn_begin_call(call);
    world *w = cn_find_world(id.world);
    return cn_has_object(w, kind, id) ? w : refuse_handle(cn_object_kinds[kind].name, id.world);
}

world *cn_read_body_world(const char *call, cairn_body_id id) {
    return cn_read_object_world(call, TARGET_BODY, ANY_ID(id));
}

world *cn_read_shape_world(const char *call, cairn_shape_id id) {
    return cn_read_object_world(call, TARGET_SHAPE, ANY_ID(id));
}

world *cn_read_joint_world(const char *call, cairn_joint_id id) {
    return cn_read_object_world(call, TARGET_JOINT, ANY_ID(id));
}

void cn_get_object(const char *call, cairn_world_id world_id, target_kind kind, cairn_key key, void *id) {
    const world *w = cn_read_world(call, world_id);
    cn_write_handle(w, kind, w ? cn_find_object(w, kind, key) : NONE, id);
}

int cn_get_objects(const char *call, cairn_world_id world_id, target_kind kind, void *ids, int capacity) {
    const world *w = cn_read_world(call, world_id);
    if (!w || !cn_check_output(ids, capacity)) {
        return 0;
    }
    const raw_table *pool = pool_of_kind(w, kind);
    int count = 0;
    for (uint32_t index = 0; index < pool->records.count && count < capacity; index++) {
        if (cn_is_live_index(w, kind, index)) {
            cn_write_handle(w, kind, index, (object_id *)ids + count++);
        }
    }
    return (int)pool->live_count;
}

static _Thread_local const world_visit *innermost_visit;

void cn_begin_visit(world_visit *visit, const world *w) {
    *visit = (world_visit){w, innermost_visit};
    innermost_visit = visit;
}

void cn_end_visit(const world_visit *visit) {
    innermost_visit = visit->outer;
}

bool cn_is_locked(const world *w) {
    const world_visit *visit = innermost_visit;
    while (visit && visit->w != w) {
        visit = visit->outer;
    }
    return visit || w->locked;
}

static world *unless_locked(world *w) {
    if (w && cn_is_locked(w)) {
        cn_refuse(CAIRN_ERROR_WORLD_LOCKED,
                  "a callback cannot change its world; make the change after the call that ran it");
        return NULL;
    }
    return w;
}

world *cn_change_world(const char *call, cairn_world_id id) {
    return unless_locked(cn_read_world(call, id));
}

const world_core *cn_read_core(const char *call, cairn_world_id id) {
    static const world_core nothing;
    const world *w = cn_read_world(call, id);
    return w ? &w->state.core : &nothing;
}

const body *cn_read_body(const char *call, cairn_body_id id) {
    static const body nothing;
    const world *w = cn_read_body_world(call, id);
    return w ? body_at(w, id.index) : &nothing;
}

const shape *cn_read_shape(const char *call, cairn_shape_id id) {
    static const shape nothing;
    const world *w = cn_read_shape_world(call, id);
    return w ? shape_at(w, id.index) : &nothing;
}

cairn_status cn_submit(world *w, command *c) {
    if (!unless_locked(w)) {
        return refusal();
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = cn_validate_command(c);
    if (status == CAIRN_OK) {
        status = cn_run_command(w, c);
    }
    cn_leave_float_mode(host_mode);
    return status;
}

bool cn_check_output(const void *array, int capacity) {
    if (capacity < 0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "capacity must not be negative, got %d", capacity);
        return false;
    }
    return capacity == 0 || cn_require_pointer(array, "the output");
}

int cn_get_name(const world *w, uint32_t name, char *buffer, int capacity) {
    if (buffer && capacity > 0) {
        buffer[0] = '\0';
    }
    return w && cn_check_output(buffer, capacity) ? (int)cn_read_name(w, name, buffer, (uint32_t)capacity) : 0;
}

int cn_get_contacts(const world *w, uint32_t body_index, uint32_t shape_index, cairn_contact_data *contacts,
                    int capacity) {
    float_mode host_mode = cn_enter_float_mode();
    int count =
        cn_check_output(contacts, capacity) ? cn_list_contacts(w, body_index, shape_index, contacts, capacity) : 0;
    cn_leave_float_mode(host_mode);
    return count;
}
