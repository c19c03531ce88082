#include "api/joint_access.h"

#include "api/defaults.h"
#include "dynamics/joint.h"

static bool require_body_of(const world *w, cairn_body_id id, const char *name) {
    if (id.world == w->id && cairn_body_is_valid(id)) {
        return true;
    }
    cn_refuse(CAIRN_ERROR_STALE_HANDLE, "%s %s", name,
              id.world == 0             ? "is the null handle; to fix a body in place, join it to a static one"
              : cairn_body_is_valid(id) ? "belongs to another world"
                                        : "has been destroyed, or discarded by a restore");
    return false;
}

cairn_joint_id cn_make_joint(const char *call, cairn_world_id world_id, const cairn_joint_def *def,
                             cairn_joint_type type) {
    world *w = cn_read_world(call, world_id);
    command c = {.number = WORLD_CREATE_JOINT + type};
    const cairn_joint_def *base = &c.arguments.joint.def.base;
    if (!w || !cn_accept_joint_def(def, type, &c.arguments.joint.def) ||
        !require_body_of(w, base->body_id_a, "body_id_a") || !require_body_of(w, base->body_id_b, "body_id_b")) {
        return (cairn_joint_id){0};
    }
    c.arguments.joint.body_keys[0] = cairn_body_key(base->body_id_a);
    c.arguments.joint.body_keys[1] = cairn_body_key(base->body_id_b);
    return cn_submit(w, &c) == CAIRN_OK ? joint_handle(w, c.created) : (cairn_joint_id){0};
}

static world *read_world_of_kind(const char *call, cairn_joint_id id, cairn_joint_type type) {
    world *w = cn_read_joint_world(call, id);
    return w && (type == CAIRN_JOINT_ANY || cn_check_joint_type(joint_at(w, id.index), type) == CAIRN_OK) ? w : NULL;
}

const joint *cn_read_joint_record(const char *call, cairn_joint_id id, cairn_joint_type type) {
    static const joint nothing;
    const world *w = read_world_of_kind(call, id, type);
    return w ? joint_at(w, id.index) : &nothing;
}

joint_reading cn_take_reading(const char *call, cairn_joint_id id, cairn_joint_type type) {
    const world *w = read_world_of_kind(call, id, type);
    float_mode host_mode = cn_enter_float_mode();
    joint_reading reading = w ? cn_read_joint(w, joint_at(w, id.index)) : (joint_reading){0};
    cn_leave_float_mode(host_mode);
    return reading;
}

cairn_status cn_set_joint_bytes(const char *call, cairn_joint_id id, cairn_joint_type type, size_t offset,
                                const void *value, size_t size) {
    world *w = read_world_of_kind(call, id, type);
    if (!w) {
        return refusal();
    }
    const joint *j = joint_at(w, id.index);
    command c = {.number = JOINT_CONFIGURE + j->type, .target = id.index};
    memcpy(&c.arguments.joint.def, &j->def, sizeof j->def);
    memcpy((char *)&c.arguments.joint.def + offset, value, size);
    return cn_submit(w, &c);
}
