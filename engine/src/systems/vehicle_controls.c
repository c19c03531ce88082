// What a driver does once a step: steers, shifts, brakes and leans.
#include "dynamics/vehicle.h"
#include "math/trig.h"
#include "solver/tire.h"
#include "systems/vehicle_step.h"

/// m/s. Above this, an automatic brakes before it goes the other way.
#define REVERSING_SPEED 0.5f

/// Of the revs at which an automatic shifts, with the throttle closed.
#define COASTING_SHIFT_SHARE 0.6f

/// It shifts down only to revs that are under this share of those at which it would shift up again.
#define HUNTING_MARGIN 0.9f

/// A motorcycle follows a change of turn at this share of the rate of its spring, which would otherwise chase itself.
#define LEAN_RATE_SHARE 0.5f

/// m/s. Above this it follows more slowly: a small swerve then looks like a hard turn, and chasing it starts a weave.
#define WEAVING_SPEED 20.0f

/// Of the tangent of a lean: about 60 degrees.
#define MOST_LEAN 1.75f

/// Of its peak slip angle, that at which a tyre gives half its peak force.
#define CORNERING_SLIP_SHARE 0.3f

/// A rider steers into a slide once the rear tyre is at this share of its peak slip angle, by this many times the rest.
#define CALM_SLIP_SHARE 0.5f
#define COUNTERSTEER_GAIN 2.0f

/// radians/s^2, at which its bearings slow a wheel in the air. Without them an overturned car would never sleep.
#define BEARING_DRAG 3.0f

static float speed_of(const world *w, const vehicle_work *v) {
    return forward_speed(w, body_at(w, v->record->chassis), &v->motion);
}

/// Along the chassis, the place that it turns about: amid the wheels that do not steer, or else amid them all.
static float find_pivot(const vehicle_work *v) {
    float sums[2] = {0.0f, 0.0f};
    float counts[2] = {0.0f, 0.0f};
    FOR_EACH_WHEEL_WORK (wheel, v) {
        sums[wheel->def->max_steer_angle != 0.0f] += wheel->def->position.z;
        counts[wheel->def->max_steer_angle != 0.0f] += 1.0f;
    }
    return counts[0] > 0.0f ? sums[0] / counts[0] : sums[1] / max_f(counts[1], 1.0f);
}

/// Radians more that a wheel must be steered in a firm turn, since its tyre is softer than those that do not steer.
static float find_understeer(const vehicle_work *v, const cairn_wheel *def) {
    float most = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        if (wheel->def->max_steer_angle == 0.0f) {
            most = max_f(most, def->peak_slip_angle - wheel->def->peak_slip_angle);
        }
    }
    return CORNERING_SLIP_SHARE * most;
}

/// Radians to the right. A rear tyre that drives or brakes has less left to turn with than the front one, so without
/// this a motorcycle would spin.
static float find_countersteer(const vehicle_work *v) {
    float sum = 0.0f;
    float count = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        const wheel_motion *last = &wheel->motion;
        if (wheel->def->max_steer_angle == 0.0f && last->spring_force > 0.0f) {
            // A spinning tyre's slip is measured against its tread, which is faster than the ground.
            float angle = cn_atan2(last->slips[LEFTWARD], 1.0f - clamp_f(last->slips[FORWARD], 0.0f, 1.0f));
            float calm = CALM_SLIP_SHARE * wheel->def->peak_slip_angle;
            sum += clamp_f(angle, -calm, calm) - angle;
            count += 1.0f;
        }
    }
    return COUNTERSTEER_GAIN * sum / max_f(count, 1.0f);
}

/// The unit vector along which a wheel rolls, in the chassis's frame.
static vec3 find_heading(const vehicle_work *v, const cairn_wheel *def, float pivot, float speed) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float base = def->position.z - pivot;
    float lock = def->max_steer_angle;
    float allowed = fabsf(base) * settings->max_cornering;
    if (fabsf(lock) * speed * speed > allowed) {
        lock = copysignf(min_f(allowed / (speed * speed) + find_understeer(v, def), fabsf(lock)), lock);
    }
    float angle = v->motion.steer * lock;
    if (settings->type == CAIRN_VEHICLE_MOTORCYCLE) {
        if (speed > LEAST_ROLLING_SPEED && def->max_steer_angle > 0.0f) {
            angle = clamp_f(angle + find_countersteer(v), -def->max_steer_angle, def->max_steer_angle);
        }
        angle *= cn_cos(v->motion.lean); // a wheel that leans turns further on the ground than on its fork
    }
    // A wheel on the centre line would circle a point base / tan(angle) to the right. This one is further by its x.
    float sine = cn_sin(angle);
    float widening = fabsf(base) > CAIRN_MIN_LENGTH ? settings->ackermann * def->position.x * sine / base : 0.0f;
    return vec3_normalize_or((vec3){-sine, 0.0f, cn_cos(angle) + widening}, (vec3){0.0f, 0.0f, 1.0f});
}

static void steer_tracks(vehicle_work *v, float speed) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float left = 0.0f;
    float right = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        left = max_f(left, wheel->def->position.x);
        right = min_f(right, wheel->def->position.x);
    }
    float rate = settings->track_turn_rate;
    rate = rate * fabsf(speed) > settings->max_cornering ? settings->max_cornering / fabsf(speed) : rate;
    v->track_difference = v->motion.steer * rate * (left - right);
}

void cn_steer_wheels(const world *w, vehicle_work *v, float time_step) {
    const vehicle *record = v->record;
    float stride = record->settings.steer_speed * time_step;
    v->motion.steer = clamp_f(record->input.steer, v->motion.steer - stride, v->motion.steer + stride);

    float speed = speed_of(w, v);
    float pivot = find_pivot(v);
    quat rotation = body_transform(w, body_at(w, record->chassis))->q;
    vec3 left = quat_rotate(rotation, (vec3){1.0f, 0.0f, 0.0f});
    bool is_steered = v->motion.steer != 0.0f || record->settings.type == CAIRN_VEHICLE_MOTORCYCLE;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        wheel->motion.steer_angle = 0.0f;
        wheel->axle = left;
        if (is_steered && wheel->def->max_steer_angle != 0.0f) {
            vec3 heading = find_heading(v, wheel->def, pivot, speed);
            wheel->motion.steer_angle = cn_atan2(-heading.x, heading.z);
            wheel->axle = quat_rotate(rotation, (vec3){heading.z, 0.0f, -heading.x});
        }
    }
    if (record->settings.type == CAIRN_VEHICLE_TRACKED) {
        steer_tracks(v, speed);
    }
}

static float ratio_of(const cairn_vehicle_settings *settings, int32_t gear) {
    return settings->final_drive * (gear > 0 ? settings->gear_ratios[gear - 1] : (float)gear * settings->reverse_ratio);
}

/// N, with which a hill and the tyres hold it back.
static float find_climbing_force(const world *w, const vehicle_work *v) {
    const body *chassis = body_at(w, v->record->chassis);
    vec3 forward = quat_rotate(body_transform(w, chassis)->q, (vec3){0.0f, 0.0f, 1.0f});
    float force = -chassis->mass_data.mass * chassis->gravity_scale * vec3_dot(w->state.core.gravity, forward);
    FOR_EACH_WHEEL_WORK (wheel, v) {
        force += wheel->def->rolling_resistance * wheel->motion.spring_force;
    }
    return force;
}

/// Of the revs at which an automatic shifts, the share that the throttle leaves.
static float eagerness_of(const vehicle_work *v) {
    return COASTING_SHIFT_SHARE + (1.0f - COASTING_SHIFT_SHARE) * v->throttle;
}

static bool is_gear_too_high(const vehicle_work *v, int32_t gear, float rpm_per_ratio) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    return gear > 1 && rpm_per_ratio * ratio_of(settings, gear) < eagerness_of(v) * settings->shift_down_rpm &&
           rpm_per_ratio * ratio_of(settings, gear - 1) < HUNTING_MARGIN * eagerness_of(v) * settings->shift_up_rpm;
}

/// Goes by the speed over the ground, so that wheels that spin or lock cause no shift. It does not go up to a gear
/// that it would have to leave again, as too weak for the hill or for the speed that the shift costs.
static int32_t choose_forward_gear(const world *w, const vehicle_work *v, float speed) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float per_radius = 0.0f;
    for (const rotor *r = v->rotors; r < v->rotors + v->rotor_count; r++) {
        per_radius += r->drive_share / r->radius;
    }
    float rpm_per_ratio = per_radius * speed / RPM;
    float up = eagerness_of(v) * settings->shift_up_rpm;
    int32_t gear = v->motion.gear;
    for (; gear < settings->gear_count && rpm_per_ratio * ratio_of(settings, gear) > up; gear++) {
        float force = find_climbing_force(w, v);
        float mass = body_at(w, v->record->chassis)->mass_data.mass;
        float loss = force > 0.0f && mass > 0.0f ? settings->shift_time * force / mass : 0.0f;
        if (settings->max_torque * ratio_of(settings, gear + 1) * per_radius < force ||
            is_gear_too_high(v, gear + 1, per_radius * (speed - loss) / RPM)) {
            break;
        }
    }
    while (is_gear_too_high(v, gear, rpm_per_ratio)) {
        gear--;
    }
    return gear;
}

/// Returns how hard it must brake, to go the other way.
static float shift_automatically(const world *w, vehicle_work *v) {
    float speed = speed_of(w, v);
    float wish = v->record->input.throttle;
    int32_t direction = wish > 0.0f ? 1 : -1;
    if (wish != 0.0f && v->motion.gear * direction <= 0) {
        if (speed * (float)direction < -REVERSING_SPEED) {
            v->throttle = 0.0f;
            return fabsf(wish);
        }
        v->motion.gear = direction;
    }
    int32_t gear =
        v->motion.gear > 0 && v->motion.shift_time_left == 0.0f ? choose_forward_gear(w, v, speed) : v->motion.gear;
    if (gear != v->motion.gear) {
        v->motion.gear = gear;
        v->motion.shift_time_left = v->record->settings.shift_time;
    }
    return 0.0f;
}

/// The engine is brought to the new gear's speed while the clutch is open, so that closing it jolts nothing.
static void carry_on_shifting(vehicle_work *v, float time_step) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float wanted = clamp_f(shaft_speed(v, v->ratio), settings->idle_rpm * RPM, settings->max_rpm * RPM);
    v->motion.engine_speed += (wanted - v->motion.engine_speed) * min_f(time_step / v->motion.shift_time_left, 1.0f);
    v->motion.shift_time_left = max_f(v->motion.shift_time_left - time_step, 0.0f);
    v->throttle = v->ratio = 0.0f;
}

void cn_work_pedals(const world *w, vehicle_work *v, float time_step) {
    const vehicle *record = v->record;
    float brake = record->input.brake;
    v->throttle = fabsf(record->input.throttle);
    if (record->settings.transmission == CAIRN_TRANSMISSION_AUTOMATIC) {
        brake = max_f(brake, shift_automatically(w, v));
    }
    v->ratio = ratio_of(&record->settings, v->motion.gear);
    if (v->motion.shift_time_left > 0.0f) {
        carry_on_shifting(v, time_step);
    }

    bool is_driven = false;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        const cairn_wheel *def = wheel->def;
        float load = wheel->motion.spring_force;
        float resistance = load > 0.0f ? def->rolling_resistance * load * def->radius : BEARING_DRAG * def->inertia;
        float torque = brake * def->brake_torque + record->input.handbrake * def->handbrake_torque + resistance;
        wheel->rotor->brake_limit += torque * wheel->rotor->radius / def->radius;
        is_driven |= def->drive_share > 0.0f;
    }
    v->ratio = is_driven ? v->ratio : 0.0f;
}

/// kg m^2, of the chassis about the line on which its wheels stand.
static float find_roll_moment(const body *chassis, const vehicle_work *v) {
    float height = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        const cairn_wheel *def = wheel->def;
        height = max_f(height, chassis->local_center.y - def->position.y + def->travel + def->radius);
    }
    return chassis->mass_data.inertia.z.z + chassis->mass_data.mass * height * height;
}

/// The tangent of the lean in the hardest turn that its tyres can hold. One that spins on ice is turning no harder.
static float find_most_lean(const vehicle_work *v) {
    float friction = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        friction = wheel->ground != NONE ? max_f(friction, wheel->friction * wheel->def->peak_grip) : friction;
    }
    return min_f(friction, MOST_LEAN);
}

void cn_choose_lean(const world *w, vehicle_work *v, float time_step) {
    const body *chassis = body_at(w, v->record->chassis);
    vec3 gravity = vec3_scale(w->state.core.gravity, chassis->gravity_scale);
    vec3 up = vec3_normalize_or(vec3_negate(gravity), VEC3_ZERO);
    mat3 axes = mat3_from_quat(body_transform(w, chassis)->q);
    vec3 left = vec3_normalize_or(vec3_cross(up, axes.z), VEC3_ZERO);
    if (vec3_is_zero(left)) {
        return;
    }
    // In a steady turn, the acceleration towards its centre is the speed times the rate of turning.
    float speed = speed_of(w, v);
    float acceleration = -speed * vec3_dot(body_velocity(w, chassis)->angular, up);
    float most = find_most_lean(v);
    float tangent = clamp_f(acceleration / vec3_length(gravity), -most, most);
    float rate = LEAN_RATE_SHARE * 2.0f * CAIRN_PI * v->record->settings.balance_hertz;
    rate *= WEAVING_SPEED / max_f(fabsf(speed), WEAVING_SPEED);
    v->motion.lean += (cn_atan2(tangent, 1.0f) - v->motion.lean) * min_f(rate * time_step, 1.0f);

    v->roll.direction = vec3_cross(left, up);
    v->lean_error = cn_atan2(-vec3_dot(axes.y, left), vec3_dot(axes.x, left)) - v->motion.lean;
    v->roll_moment = find_roll_moment(chassis, v);
}
