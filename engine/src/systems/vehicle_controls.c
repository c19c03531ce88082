// What a driver does once a step: steers, shifts, brakes and leans.
#include "dynamics/vehicle.h"
#include "math/trig.h"
#include "solver/drivetrain.h"
#include "systems/vehicle_step.h"

/// m/s. Above this, an automatic brakes before it goes the other way.
#define REVERSING_SPEED 0.5f

/// Of the revs at which an automatic shifts, with the throttle closed.
#define COASTING_SHIFT_SHARE 0.6f

/// It shifts down only to revs that are under this share of those at which it would shift up again.
#define HUNTING_MARGIN 0.9f

/// A motorcycle follows a change of turn at this share of the rate of its spring, which would otherwise chase itself.
#define LEAN_RATE_SHARE 0.5f

/// Of the tangent of a lean: about 60 degrees.
#define MOST_LEAN 1.75f

static float speed_of(const world *w, const vehicle_work *v) {
    return forward_speed(w, body_at(w, v->record->chassis), &v->motion);
}

/// Along the chassis, the place that it turns about: amid the wheels that do not steer, or else amid them all.
static float find_pivot(const vehicle_work *v) {
    float sums[2] = {0.0f, 0.0f};
    float counts[2] = {0.0f, 0.0f};
    FOR_EACH_WHEEL_WORK(wheel, v) {
        sums[wheel->def->max_steer_angle != 0.0f] += wheel->def->position.z;
        counts[wheel->def->max_steer_angle != 0.0f] += 1.0f;
    }
    return counts[0] > 0.0f ? sums[0] / counts[0] : sums[1] / max_f(counts[1], 1.0f);
}

/// The unit vector along which a wheel rolls, in the chassis's frame.
static vec3 find_heading(const vehicle_work *v, const cairn_wheel *def, float pivot, float speed) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float base = def->position.z - pivot;
    float lock = def->max_steer_angle;
    float allowed = fabsf(base) * settings->max_cornering;
    if (fabsf(lock) * speed * speed > allowed) {
        lock = copysignf(allowed / (speed * speed), lock);
    }
    float angle = v->motion.steer * lock;
    if (settings->type == CAIRN_VEHICLE_MOTORCYCLE) {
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
    FOR_EACH_WHEEL_WORK(wheel, v) {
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
    FOR_EACH_WHEEL_WORK(wheel, v) {
        wheel->motion.steer_angle = 0.0f;
        wheel->axle = left;
        if (wheel->def->max_steer_angle * v->motion.steer != 0.0f) {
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

/// Goes by the speed over the ground, so that wheels that spin or lock cause no shift.
static int32_t choose_forward_gear(const vehicle_work *v, float speed) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    float rpm_per_ratio = 0.0f;
    for (const rotor *r = v->rotors; r < v->rotors + v->rotor_count; r++) {
        rpm_per_ratio += r->drive_share * speed / (r->radius * RPM);
    }
    float eagerness = COASTING_SHIFT_SHARE + (1.0f - COASTING_SHIFT_SHARE) * v->throttle;
    float up = eagerness * settings->shift_up_rpm;
    float down = eagerness * settings->shift_down_rpm;
    int32_t gear = v->motion.gear;
    while (gear < settings->gear_count && rpm_per_ratio * ratio_of(settings, gear) > up) {
        gear++;
    }
    while (gear > 1 && rpm_per_ratio * ratio_of(settings, gear) < down &&
           rpm_per_ratio * ratio_of(settings, gear - 1) < HUNTING_MARGIN * up) {
        gear--;
    }
    return gear;
}

/// Returns how hard it must brake, to go the other way.
static float shift_automatically(vehicle_work *v, float speed) {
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
        v->motion.gear > 0 && v->motion.shift_time_left == 0.0f ? choose_forward_gear(v, speed) : v->motion.gear;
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
        brake = max_f(brake, shift_automatically(v, speed_of(w, v)));
    }
    v->ratio = ratio_of(&record->settings, v->motion.gear);
    if (v->motion.shift_time_left > 0.0f) {
        carry_on_shifting(v, time_step);
    }

    bool is_driven = false;
    FOR_EACH_WHEEL_WORK(wheel, v) {
        const cairn_wheel *def = wheel->def;
        float resistance = def->rolling_resistance * wheel->motion.spring_force * def->radius;
        float torque = brake * def->brake_torque + record->input.handbrake * def->handbrake_torque + resistance;
        wheel->rotor->brake_limit += torque * wheel->rotor->radius / def->radius;
        is_driven |= def->drive_share > 0.0f;
    }
    v->ratio = is_driven ? v->ratio : 0.0f;
}

/// kg m^2, of the chassis about the line on which its wheels stand.
static float find_roll_moment(const body *chassis, const vehicle_work *v) {
    float height = 0.0f;
    FOR_EACH_WHEEL_WORK(wheel, v) {
        const cairn_wheel *def = wheel->def;
        height = max_f(height, chassis->local_center.y - def->position.y + def->travel + def->radius);
    }
    return chassis->mass_data.inertia.z.z + chassis->mass_data.mass * height * height;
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
    float acceleration = -speed_of(w, v) * vec3_dot(body_velocity(w, chassis)->angular, up);
    float tangent = v->grounded_count > 0 ? clamp_f(acceleration / vec3_length(gravity), -MOST_LEAN, MOST_LEAN) : 0.0f;
    float rate = LEAN_RATE_SHARE * 2.0f * CAIRN_PI * v->record->settings.balance_hertz;
    v->motion.lean += (cn_atan2(tangent, 1.0f) - v->motion.lean) * min_f(rate * time_step, 1.0f);

    v->roll.direction = vec3_cross(left, up);
    v->lean_error = cn_atan2(-vec3_dot(axes.y, left), vec3_dot(axes.x, left)) - v->motion.lean;
    v->roll_moment = find_roll_moment(chassis, v);
}
