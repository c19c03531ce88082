#include "dynamics/push.h"

#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/mass.h"
#include "dynamics/sleep.h"
#include "math/trig.h"

void cn_set_velocity(world *w, uint32_t index, const vec3 *linear, const vec3 *angular) {
    if ((linear && !vec3_is_zero(*linear)) || (angular && !vec3_is_zero(*angular))) {
        cn_wake_body(w, index);
    }
    twist current = *body_velocity(w, body_at(w, index));
    cn_store_velocity(w, index, linear ? *linear : current.linear, angular ? *angular : current.angular);
}

/// The shortest turn from one rotation to another, as its axis times its angle.
static vec3 turn_between(quat from, quat to) {
    quat turn = quat_mul(to, quat_conjugate(from));
    float sine = vec3_length(quat_vector(turn));
    float half_angle = cn_atan2(sine, fabsf(turn.w));
    float scale = sine > 0.0f ? 2.0f * half_angle / sine : 0.0f;
    return vec3_scale(quat_vector(turn), turn.w < 0.0f ? -scale : scale);
}

void cn_aim_at_transform(world *w, uint32_t index, cairn_transform target, float time_step, bool wake) {
    const body *b = body_at(w, index);
    if (!is_awake(b) && !wake) {
        return;
    }
    vec3 linear =
        vec3_scale(position_sub(transform_apply(&target, b->local_center), body_center(w, b)), 1.0f / time_step);
    vec3 angular = vec3_scale(turn_between(body_transform(w, b)->q, target.q), 1.0f / time_step);
    cn_set_velocity(w, index, &linear, &angular);
}

/// A push that wakes also starts the rest time again, or a gentle one could never add up to any speed.
static bool can_push(world *w, uint32_t index, vec3 linear, vec3 angular, bool wake) {
    const body *b = body_at(w, index);
    if (b->type == CAIRN_BODY_DYNAMIC && wake) {
        (vec3_is_zero(linear) && vec3_is_zero(angular) ? cn_wake_body : cn_rouse_body)(w, index);
    }
    return b->type == CAIRN_BODY_DYNAMIC && is_awake(b);
}

void cn_apply_force(world *w, uint32_t index, vec3 force, vec3 torque, bool wake) {
    if (can_push(w, index, force, torque, wake)) {
        uint32_t slot = body_at(w, index)->slot;
        body_block *block = block_of_slot(w, slot);
        uint32_t lane = slot % BLOCK_LANES;
        add_to_vec3_lane(block->force, lane, force);
        add_to_vec3_lane(block->torque, lane, torque);
    }
}

void cn_apply_impulse(world *w, uint32_t index, vec3 linear, vec3 angular, bool wake) {
    if (can_push(w, index, linear, angular, wake)) {
        const body *b = body_at(w, index);
        twist velocity = *body_velocity(w, b);
        cn_store_velocity(w, index, vec3_add_scaled(velocity.linear, linear, b->inverse_mass),
                          vec3_add(velocity.angular, cn_angular_response(b, body_transform(w, b)->q, angular)));
    }
}
