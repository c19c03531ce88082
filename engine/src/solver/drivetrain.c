#include "solver/drivetrain.h"

#define FOR_EACH_ROTOR(r, v) for (rotor *r = (v)->rotors; (r) < (v)->rotors + (v)->rotor_count; (r)++)

static float full_torque(const cairn_vehicle_settings *settings, float rev_share) {
    uint32_t last = (uint32_t)settings->torque_point_count - 1;
    float place = clamp_f(rev_share, 0.0f, 1.0f) * (float)last;
    uint32_t below = (uint32_t)place;
    float from = settings->torque_curve[below];
    float to = settings->torque_curve[min_u32(below + 1, last)];
    return settings->max_torque * (from + (to - from) * (place - (float)below));
}

/// What the engine gives its own flywheel in a sub-step. It neither drives past its limit nor brakes below idling.
static float engine_impulse(const vehicle_work *v, float sub_step) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float rpm = v->motion.engine_speed / RPM;
    float rev_share = (rpm - settings->idle_rpm) / (settings->max_rpm - settings->idle_rpm);
    float per_rpm = settings->engine_inertia * RPM;
    float driving = v->throttle * full_torque(settings, rev_share) * sub_step;
    float braking = (rev_share > 1.0f ? 1.0f : 1.0f - v->throttle) * settings->engine_braking * rev_share * sub_step;
    braking = max_f(min_f(braking, (rpm - settings->idle_rpm) * per_rpm), 0.0f);
    return min_f(driving - braking, max_f((settings->max_rpm - rpm) * per_rpm, -braking));
}

/// Returns the impulse that reaches the gearbox.
static float work_clutch(vehicle_work *v, float sub_step) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float idle_speed = settings->idle_rpm * RPM;
    float free_speed = v->motion.engine_speed + engine_impulse(v, sub_step) / settings->engine_inertia;

    // The wheels are expected to meet what they met in the last sub-step.
    float shaft = shaft_speed(v, v->ratio);
    float expected = shaft;
    float inverse_inertia = 1.0f / settings->engine_inertia;
    FOR_EACH_ROTOR (r, v) {
        float leverage = v->ratio * r->drive_share;
        expected += leverage * (r->road_impulse + r->brake_impulse) * r->inverse_inertia;
        inverse_inertia += leverage * leverage * r->inverse_inertia;
    }
    float needed = (free_speed - expected) / inverse_inertia;
    float closure = (max_f(v->motion.engine_speed, shaft) - idle_speed) / (settings->clutch_rpm * RPM - idle_speed);
    float capacity = v->ratio != 0.0f ? settings->clutch_torque * clamp_f(closure, 0.0f, 1.0f) * sub_step : 0.0f;

    v->is_clutch_locked = fabsf(needed) < capacity;
    if (v->is_clutch_locked) {
        return (free_speed - shaft) * settings->engine_inertia;
    }
    float passed = clamp_f(needed, -capacity, capacity);
    v->motion.engine_speed = max_f(free_speed - passed / settings->engine_inertia, idle_speed);
    return passed;
}

static void push_rotor(rotor *r, float impulse) {
    r->driven_speed += impulse * r->inverse_inertia;
    update_rotor(r);
}

/// Driven rotors that are taken together.
typedef struct rotor_group {
    float inertia, momentum;
    float excess; ///< the impulse that must pass from the faster to the slower, to make them equal
} rotor_group;

static float mean_speed(const rotor_group *group) {
    return group->momentum / group->inertia;
}

/// The part of the way to equal speeds that a limited impulse goes.
static float locking_share(const rotor_group *group, float limit) {
    return group->excess > limit ? limit / group->excess : 1.0f;
}

/// Draws each driven wheel towards its axle's speed, and each axle towards that of them all.
static void lock_differentials(vehicle_work *v, float sub_step) {
    rotor_group axles[CAIRN_MAX_AXLES];
    rotor_group whole = {0};
    for (uint32_t i = 0; i < v->axle_count; i++) {
        axles[i] = whole;
    }
    FOR_EACH_ROTOR (r, v) {
        float inertia = r->drive_share > 0.0f ? 1.0f / r->inverse_inertia : 0.0f;
        axles[r->axle].inertia += inertia;
        axles[r->axle].momentum += inertia * r->speed;
        whole.inertia += inertia;
        whole.momentum += inertia * r->speed;
    }
    FOR_EACH_ROTOR (r, v) {
        if (r->drive_share > 0.0f) {
            float axle_speed = mean_speed(&axles[r->axle]);
            axles[r->axle].excess += max_f(r->speed - axle_speed, 0.0f) / r->inverse_inertia;
            whole.excess += max_f(axle_speed - mean_speed(&whole), 0.0f) / r->inverse_inertia;
        }
    }
    const cairn_vehicle_settings *settings = &v->record->settings;
    float center_share = locking_share(&whole, settings->center_lock * sub_step);
    FOR_EACH_ROTOR (r, v) {
        if (r->drive_share > 0.0f) {
            float axle_speed = mean_speed(&axles[r->axle]);
            float axle_share = locking_share(&axles[r->axle], settings->axle_lock * sub_step);
            r->driven_speed += axle_share * (axle_speed - r->speed) + center_share * (mean_speed(&whole) - axle_speed);
            update_rotor(r);
        }
    }
}

/// A controlled differential, which sets the difference between the tracks and leaves their sum to the engine.
static void steer_tracks(vehicle_work *v, float sub_step) {
    rotor *left = &v->rotors[0];
    rotor *right = &v->rotors[1];
    float error = v->track_difference - (left->speed * left->radius - right->speed * right->radius);
    float response = left->inverse_inertia * left->radius + right->inverse_inertia * right->radius;
    float limit = v->record->settings.track_torque * sub_step;
    float impulse = clamp_f(error / response, -limit, limit);
    push_rotor(left, impulse);
    push_rotor(right, -impulse);
}

void cn_drive_rotors(vehicle_work *v, float sub_step) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    FOR_EACH_ROTOR (r, v) {
        r->inverse_inertia = 1.0f / r->inertia;
    }
    float impulse = work_clutch(v, sub_step) * v->ratio;
    float engine_inertia = v->is_clutch_locked ? settings->engine_inertia * v->ratio * v->ratio : 0.0f;
    FOR_EACH_ROTOR (r, v) {
        r->inverse_inertia = 1.0f / (r->inertia + r->drive_share * engine_inertia);
        r->driven_speed = r->speed;
        push_rotor(r, r->drive_share * impulse);
    }
    if (settings->type != CAIRN_VEHICLE_TRACKED) {
        if (settings->axle_lock + settings->center_lock > 0.0f) {
            lock_differentials(v, sub_step);
        }
    } else if (v->rotor_count == 2) {
        steer_tracks(v, sub_step);
    }
}
