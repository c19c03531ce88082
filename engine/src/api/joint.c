// The public functions of joint.h.
#include "dynamics/joint.h"
#include "api/defaults.h"
#include "api/joint_access.h"
#include "dynamics/contact.h"
#include "geometry/validate.h"
#include "state/registry.h"

cairn_joint_id cairn_create_joint(cairn_world_id world_id, const cairn_joint_def *base) {
    return cn_make_joint(__func__, world_id, base, cn_type_of_joint_def(base));
}

cairn_status cairn_destroy_joint(cairn_joint_id joint_id, bool wake_attached) {
    return ON_JOINT(joint_id, JOINT_DESTROY, .flag = wake_attached);
}

cairn_joint_id cairn_world_get_joint(cairn_world_id world_id, cairn_key key) {
    cairn_joint_id id;
    cn_get_object(__func__, world_id, TARGET_JOINT, key, &id);
    return id;
}

int cairn_world_get_joints(cairn_world_id world_id, cairn_joint_id *joints, int capacity) {
    return cn_get_objects(__func__, world_id, TARGET_JOINT, joints, capacity);
}

int cairn_body_get_joints(cairn_body_id body_id, cairn_joint_id *joints, int capacity) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w || !cn_check_output(joints, capacity)) {
        return 0;
    }
    int count = 0;
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_id.index)) {
        if (count < capacity) {
            joints[count] = joint_handle(w, edge / 2);
        }
        count++;
    }
    return count;
}

static frame frame_within(const world *w, uint32_t body_index, cairn_transform given) {
    if (cn_validate_triple(given.p, RANGE_COORDINATE, "world_frame.p") != CAIRN_OK ||
        cn_validate_rotation(&given.q, "world_frame.q") != CAIRN_OK) {
        return (frame){0};
    }
    return transform_relative(body_transform(w, body_at(w, body_index)), &given);
}

cairn_frame cairn_body_get_local_frame(cairn_body_id body_id, volatile cairn_transform world_frame) {
    const world *w = cn_read_body_world(__func__, body_id);
    float_mode host_mode = cn_enter_float_mode();
    volatile frame local = w ? frame_within(w, body_id.index, world_frame) : (frame){0};
    cn_leave_float_mode(host_mode);
    return local;
}

cairn_joint_type cairn_joint_get_type(cairn_joint_id joint_id) {
    return (cairn_joint_type)cn_read_joint_record(__func__, joint_id, CAIRN_JOINT_ANY)->type;
}

cairn_world_id cairn_joint_get_world(cairn_joint_id joint_id) {
    return (cairn_world_id){cn_read_joint_world(__func__, joint_id) ? joint_id.world : 0};
}

static cairn_body_id get_body(const char *call, cairn_joint_id id, int side) {
    const world *w = cn_read_joint_world(call, id);
    return w ? body_handle(w, joint_at(w, id.index)->bodies[side]) : (cairn_body_id){0};
}

cairn_body_id cairn_joint_get_body_a(cairn_joint_id joint_id) {
    return get_body(__func__, joint_id, 0);
}

cairn_body_id cairn_joint_get_body_b(cairn_joint_id joint_id) {
    return get_body(__func__, joint_id, 1);
}

cairn_status cairn_joint_wake_bodies(cairn_joint_id joint_id) {
    return ON_JOINT(joint_id, JOINT_WAKE_BODIES, 0);
}

cairn_vec3 cairn_joint_get_constraint_force(cairn_joint_id joint_id) {
    const world *w = cn_read_joint_world(__func__, joint_id);
    return w ? vec3_from(memory_of(w, joint_at(w, joint_id.index))->force) : VEC3_ZERO;
}

cairn_vec3 cairn_joint_get_constraint_torque(cairn_joint_id joint_id) {
    const world *w = cn_read_joint_world(__func__, joint_id);
    return w ? vec3_from(memory_of(w, joint_at(w, joint_id.index))->torque) : VEC3_ZERO;
}

float cairn_joint_get_linear_separation(cairn_joint_id joint_id) {
    return READING_OF(joint_id, ANY).linear_separation;
}

float cairn_joint_get_angular_separation(cairn_joint_id joint_id) {
    return READING_OF(joint_id, ANY).angular_separation;
}

cairn_status cairn_joint_set_local_frame_a(cairn_joint_id joint_id, cairn_frame local_frame) {
    return SET(joint_id, ANY, base.local_frame_a, local_frame);
}

cairn_frame cairn_joint_get_local_frame_a(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.local_frame_a;
}

cairn_status cairn_joint_set_local_frame_b(cairn_joint_id joint_id, cairn_frame local_frame) {
    return SET(joint_id, ANY, base.local_frame_b, local_frame);
}

cairn_frame cairn_joint_get_local_frame_b(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.local_frame_b;
}

cairn_status cairn_joint_set_constraint_tuning(cairn_joint_id joint_id, float hertz, float damping_ratio) {
    return SET_PAIR(joint_id, ANY, base.constraint_hertz, hertz, damping_ratio);
}

cairn_constraint_tuning cairn_joint_get_constraint_tuning(cairn_joint_id joint_id) {
    const cairn_joint_def *def = &SETTINGS_OF(joint_id, ANY).base;
    return (cairn_constraint_tuning){def->constraint_hertz, def->constraint_damping_ratio};
}

cairn_status cairn_joint_set_force_threshold(cairn_joint_id joint_id, float force) {
    return SET(joint_id, ANY, base.force_threshold, force);
}

float cairn_joint_get_force_threshold(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.force_threshold;
}

cairn_status cairn_joint_set_torque_threshold(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, ANY, base.torque_threshold, torque);
}

float cairn_joint_get_torque_threshold(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.torque_threshold;
}

cairn_status cairn_joint_set_breakable(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, ANY, base.is_breakable, flag);
}

bool cairn_joint_is_breakable(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.is_breakable;
}

cairn_status cairn_joint_set_collide_connected(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, ANY, base.collide_connected, flag);
}

bool cairn_joint_get_collide_connected(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.collide_connected;
}

cairn_status cairn_joint_set_user_data(cairn_joint_id joint_id, uint64_t user_data) {
    return ON_JOINT(joint_id, JOINT_SET_USER_DATA, .bits = user_data);
}

uint64_t cairn_joint_get_user_data(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, ANY).base.user_data;
}

cairn_status cairn_joint_set_name(cairn_joint_id joint_id, const char *name) {
    return ON_JOINT(joint_id, JOINT_SET_NAME, .name = name);
}

int cairn_joint_get_name(cairn_joint_id joint_id, char *buffer, int capacity) {
    const world *w = cn_read_joint_world(__func__, joint_id);
    return cn_get_name(w, w ? joint_at(w, joint_id.index)->name : NONE, buffer, capacity);
}
