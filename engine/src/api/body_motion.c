// The public functions of body.h for where a body is and how it moves.
#include "api/access.h"
#include "dynamics/broad_phase.h"

static cairn_transform transform_of(const char *call, cairn_body_id id) {
    const world *w = cn_read_body_world(call, id);
    return w ? *body_transform(w, body_at(w, id.index)) : (cairn_transform){0};
}

static twist velocity_of(const char *call, cairn_body_id id) {
    const world *w = cn_read_body_world(call, id);
    return w ? *body_velocity(w, body_at(w, id.index)) : (twist){0};
}

cairn_position cairn_body_get_position(cairn_body_id body_id) {
    return transform_of(__func__, body_id).p;
}

cairn_quat cairn_body_get_rotation(cairn_body_id body_id) {
    return transform_of(__func__, body_id).q;
}

cairn_transform cairn_body_get_transform(cairn_body_id body_id) {
    return transform_of(__func__, body_id);
}

cairn_status cairn_body_set_transform(cairn_body_id body_id, cairn_position position, cairn_quat rotation) {
    return ON_BODY(body_id, BODY_SET_TRANSFORM, .transform = {position, rotation});
}

/// The ways to carry a point or a vector between a body's frame and the world's.
typedef enum conversion {
    TO_WORLD_POINT,
    TO_WORLD_VECTOR,
    TO_LOCAL_POINT,
    TO_LOCAL_VECTOR,
    TO_POINT_VELOCITY
} conversion;

static cairn_position widen(vec3 v) {
    return (cairn_position){v.x, v.y, v.z};
}

static vec3 narrow(cairn_position p) {
    return (vec3){(float)p.x, (float)p.y, (float)p.z};
}

static cairn_position apply_conversion(const world *w, const body *b, conversion how, cairn_position value) {
    const cairn_transform *transform = body_transform(w, b);
    const twist *velocity = body_velocity(w, b);
    switch (how) {
    case TO_WORLD_POINT:
        return transform_apply(transform, narrow(value));
    case TO_WORLD_VECTOR:
        return widen(quat_rotate(transform->q, narrow(value)));
    case TO_LOCAL_POINT:
        return widen(transform_unapply(transform, value));
    case TO_LOCAL_VECTOR:
        return widen(quat_unrotate(transform->q, narrow(value)));
    default:
        return widen(vec3_add(velocity->linear, vec3_cross(velocity->angular, position_sub(value, body_center(w, b)))));
    }
}

static cairn_position convert(const char *call, cairn_body_id id, conversion how, cairn_position value,
                              const char *name) {
    const world *w = cn_read_body_world(call, id);
    float_mode host_mode = cn_enter_float_mode();
    bool is_valid = w && cn_validate_triple(value, RANGE_SIGNED_MAGNITUDE, name) == CAIRN_OK;
    cairn_position result = is_valid ? apply_conversion(w, body_at(w, id.index), how, value) : widen(VEC3_ZERO);
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_position cairn_body_get_world_point(cairn_body_id body_id, cairn_vec3 local_point) {
    return convert(__func__, body_id, TO_WORLD_POINT, widen(local_point), "local_point");
}

cairn_vec3 cairn_body_get_local_point(cairn_body_id body_id, cairn_position world_point) {
    return narrow(convert(__func__, body_id, TO_LOCAL_POINT, world_point, "world_point"));
}

cairn_vec3 cairn_body_get_world_vector(cairn_body_id body_id, cairn_vec3 local_vector) {
    return narrow(convert(__func__, body_id, TO_WORLD_VECTOR, widen(local_vector), "local_vector"));
}

cairn_vec3 cairn_body_get_local_vector(cairn_body_id body_id, cairn_vec3 world_vector) {
    return narrow(convert(__func__, body_id, TO_LOCAL_VECTOR, widen(world_vector), "world_vector"));
}

cairn_vec3 cairn_body_get_world_point_velocity(cairn_body_id body_id, cairn_position world_point) {
    return narrow(convert(__func__, body_id, TO_POINT_VELOCITY, world_point, "world_point"));
}

cairn_position cairn_body_get_world_center(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w) {
        return widen(VEC3_ZERO);
    }
    return convert(__func__, body_id, TO_WORLD_POINT, widen(body_at(w, body_id.index)->local_center), "center");
}

cairn_vec3 cairn_body_get_local_center(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->local_center;
}

cairn_aabb cairn_body_compute_aabb(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w) {
        return (cairn_aabb){0};
    }
    const body *b = body_at(w, body_id.index);
    const cairn_transform *transform = body_transform(w, b);
    float_mode host_mode = cn_enter_float_mode();
    cairn_aabb all = {transform->p, transform->p};
    FOR_EACH_SHAPE (index, w, b) {
        cairn_aabb one = cn_shape_aabb(w, shape_at(w, index), transform);
        all = index == b->first_shape ? one : aabb_union(all, one);
    }
    cn_leave_float_mode(host_mode);
    return all;
}

cairn_vec3 cairn_body_get_linear_velocity(cairn_body_id body_id) {
    return velocity_of(__func__, body_id).linear;
}

cairn_status cairn_body_set_linear_velocity(cairn_body_id body_id, cairn_vec3 velocity) {
    return ON_BODY(body_id, BODY_SET_LINEAR_VELOCITY, .vector = velocity);
}

cairn_vec3 cairn_body_get_angular_velocity(cairn_body_id body_id) {
    return velocity_of(__func__, body_id).angular;
}

cairn_status cairn_body_set_angular_velocity(cairn_body_id body_id, cairn_vec3 velocity) {
    return ON_BODY(body_id, BODY_SET_ANGULAR_VELOCITY, .vector = velocity);
}

cairn_status cairn_body_set_target_transform(cairn_body_id body_id, cairn_transform target, float time_step,
                                             bool wake) {
    return ON_BODY(body_id, BODY_SET_TARGET_TRANSFORM, .target = {target, time_step, wake});
}

cairn_status cairn_body_apply_force(cairn_body_id body_id, cairn_vec3 force, cairn_position point, bool wake) {
    return ON_BODY(body_id, BODY_APPLY_FORCE, .push = {force, point, wake});
}

cairn_status cairn_body_apply_force_to_center(cairn_body_id body_id, cairn_vec3 force, bool wake) {
    return ON_BODY(body_id, BODY_APPLY_FORCE_TO_CENTER, .push = {.amount = force, .wake = wake});
}

cairn_status cairn_body_apply_torque(cairn_body_id body_id, cairn_vec3 torque, bool wake) {
    return ON_BODY(body_id, BODY_APPLY_TORQUE, .push = {.amount = torque, .wake = wake});
}

cairn_status cairn_body_apply_linear_impulse(cairn_body_id body_id, cairn_vec3 impulse, cairn_position point,
                                             bool wake) {
    return ON_BODY(body_id, BODY_APPLY_LINEAR_IMPULSE, .push = {impulse, point, wake});
}

cairn_status cairn_body_apply_linear_impulse_to_center(cairn_body_id body_id, cairn_vec3 impulse, bool wake) {
    return ON_BODY(body_id, BODY_APPLY_LINEAR_IMPULSE_TO_CENTER, .push = {.amount = impulse, .wake = wake});
}

cairn_status cairn_body_apply_angular_impulse(cairn_body_id body_id, cairn_vec3 impulse, bool wake) {
    return ON_BODY(body_id, BODY_APPLY_ANGULAR_IMPULSE, .push = {.amount = impulse, .wake = wake});
}
