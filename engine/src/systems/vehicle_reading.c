#include "systems/vehicle_reading.h"

#include "base/hash.h"
#include "dynamics/vehicle.h"
#include "math/trig.h"
#include "state/objects.h"

static bool is_touching_ground(const wheel *record) {
    return record->ground != NONE && record->motion.spring_force + record->motion.stop_force > 0.0f;
}

void cn_read_vehicle_state(const world *w, const vehicle *v, cairn_vehicle_state *state) {
    state->speed = forward_speed(w, body_at(w, v->chassis), &v->motion);
    state->rpm = v->motion.engine_speed / RPM;
    state->steer = v->motion.steer;
    state->gear = v->motion.gear;
    state->is_shifting = v->motion.shift_time_left > 0.0f;
    FOR_EACH_WHEEL (index, w, v) {
        state->touching_wheel_count += is_touching_ground(wheel_at(w, index));
    }
}

void cn_read_wheel_state(const world *w, const vehicle *v, const wheel *record, cairn_wheel_state *state) {
    const cairn_transform *chassis = body_transform(w, body_at(w, v->chassis));
    const wheel_motion *motion = &record->motion;
    vec3 hub = record->def.position;
    hub.y -= record->def.travel - motion->compression;
    quat steering = {0.0f, -cn_sin(0.5f * motion->steer_angle), 0.0f, cn_cos(0.5f * motion->steer_angle)};
    quat spin = {cn_sin(0.5f * motion->spin_angle), 0.0f, 0.0f, cn_cos(0.5f * motion->spin_angle)};
    state->transform = (cairn_transform){transform_apply(chassis, hub), quat_mul(chassis->q, quat_mul(steering, spin))};
    state->steer_angle = motion->steer_angle;
    state->spin_angle = motion->spin_angle;
    state->spin_speed = motion->spin_speed;
    state->compression = motion->compression;
    state->is_touching = is_touching_ground(record);
    if (!state->is_touching) {
        return;
    }
    state->load = motion->spring_force + motion->stop_force;
    state->longitudinal_force = motion->grip_forces[FORWARD];
    state->lateral_force = motion->grip_forces[LEFTWARD];
    state->slip_ratio = motion->slips[FORWARD];
    state->slip_angle = cn_atan2(motion->slips[LEFTWARD], 1.0f);
    state->normal = motion->normal;
    state->point = transform_apply(chassis, motion->point);
    state->ground = shape_handle(w, record->ground);
    state->user_material_id = record->user_material_id;
}

uint64_t cn_hash_vehicles(const world *w, uint64_t hash) {
    FOR_EACH_VEHICLE (owner, w) {
        const vehicle *v = vehicle_at(w, owner);
        hash = hash_word(hash, cn_object_key(w, TARGET_VEHICLE, owner));
        hash = hash_bytes(hash_bytes(hash, &v->input, sizeof v->input), &v->motion, sizeof v->motion);
        FOR_EACH_WHEEL (index, w, v) {
            hash = hash_bytes(hash, &wheel_at(w, index)->motion, offsetof(wheel_motion, spring_force));
        }
    }
    return hash;
}
