#include "world/joint_events.h"

#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/joint.h"

bool cn_reserve_joint_events(world *w) {
    uint32_t count = pool_live_count(w->state.joints);
    return array_reserve(w->joint_events, count) && reserve_sort_keys(w, count);
}

static bool has_passed_threshold(const world *w, const awake_joint *awake) {
    const cairn_joint_def *def = &joint_at(w, awake->joint)->def.base;
    return vec3_length(vec3_from(awake->memory.force)) > def->force_threshold ||
           vec3_length(vec3_from(awake->memory.torque)) > def->torque_threshold;
}

static void report(world *w, uint32_t index) {
    const joint *j = joint_at(w, index);
    array_push(w->joint_events, (cairn_joint_event){.joint_id = joint_handle(w, index),
                                                    .body_id_a = body_handle(w, j->bodies[0]),
                                                    .body_id_b = body_handle(w, j->bodies[1]),
                                                    .user_data = j->def.base.user_data,
                                                    .force = vec3_from(memory_of(w, j)->force),
                                                    .torque = vec3_from(memory_of(w, j)->torque),
                                                    .has_broken = j->def.base.is_breakable});
    w->event_digest = hash_word(w->event_digest, cairn_joint_key(joint_handle(w, index)));
    if (j->def.base.is_breakable) {
        cn_destroy_joint(w, index, true);
    }
}

void cn_review_joints(world *w) {
    if (!w->scratch.has_joints_to_review) {
        return;
    }
    uint64_t *strained = w->scratch.keys.data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < w->state.awake_joints.count; i++) {
        const awake_joint *awake = &w->state.awake_joints.data[i];
        if (!awake->needs_review) {
            continue;
        }
        if (awake->memory.is_driving > 0.0f) {
            cn_rouse_joint(w, awake->joint);
        }
        if (has_passed_threshold(w, awake)) {
            strained[count++] = awake->joint;
        }
    }
    cn_sort_keys(strained, w->scratch.spare_keys.data, count);
    for (uint32_t i = 0; i < count; i++) {
        report(w, (uint32_t)strained[i]);
    }
}
