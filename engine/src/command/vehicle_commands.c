// The command that makes a vehicle, and those whose target is one.
#include "command/vehicle_commands.h"

#include "base/error.h"
#include "command/describe.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "dynamics/vehicle.h"

static_assert(CAIRN_MAX_GEARS == 12 && CAIRN_MAX_TORQUE_POINTS == 12, "each entry is a field");

#define TWELVE(list, range)                                                                                            \
    TUNED(list[0], range), TUNED(list[1], range), TUNED(list[2], range), TUNED(list[3], range), TUNED(list[4], range), \
        TUNED(list[5], range), TUNED(list[6], range), TUNED(list[7], range), TUNED(list[8], range),                    \
        TUNED(list[9], range), TUNED(list[10], range), TUNED(list[11], range)
#define TUNED(member, range) SETTING(vehicle, member, FLOAT, range)

const field cn_vehicle_fields[] = {
    SETTING(vehicle.filter, category_bits, WIDE_BITS, ANY),
    SETTING(vehicle.filter, mask_bits, WIDE_BITS, ANY),
    SETTING(vehicle, type, INTEGER, ONE_OF_THREE),
    SETTING(vehicle, wheel_cast, INTEGER, ONE_OF_THREE),
    TUNED(max_torque, MAGNITUDE),
    TWELVE(torque_curve, FRACTION),
    SETTING(vehicle, torque_point_count, INTEGER, GEAR_COUNT),
    TUNED(idle_rpm, RATE),
    TUNED(max_rpm, RATE),
    TUNED(engine_inertia, FACTOR),
    TUNED(engine_braking, MAGNITUDE),
    SETTING(vehicle, transmission, INTEGER, FRACTION),
    TWELVE(gear_ratios, RATE),
    SETTING(vehicle, gear_count, INTEGER, GEAR_COUNT),
    TUNED(reverse_ratio, FACTOR),
    TUNED(final_drive, FACTOR),
    TUNED(shift_up_rpm, RATE),
    TUNED(shift_down_rpm, RATE),
    TUNED(shift_time, RATE),
    TUNED(clutch_torque, MAGNITUDE),
    TUNED(clutch_rpm, RATE),
    TUNED(axle_lock, CAP),
    TUNED(center_lock, CAP),
    TUNED(steer_speed, POSITIVE_RATE),
    TUNED(ackermann, FRACTION),
    TUNED(max_cornering, POSITIVE_RATE),
    TUNED(track_turn_rate, RATE),
    TUNED(track_torque, MAGNITUDE),
    TUNED(balance_hertz, RATE),
    TUNED(balance_torque, MAGNITUDE),
    TUNED(air_drag, RATE),
    TUNED(downforce, RATE),
    {0},
};

#define WHEEL(member, range) SETTING(wheel.def, member, FLOAT, range)

/// The first is left out where a wheel is added.
static const field numbered_wheel_fields[] = {
    SETTING(wheel, index, BITS, ANY),
    SETTING(wheel.def, position, VECTOR, OFFSET),
    WHEEL(radius, SIZE),
    WHEEL(width, SIZE),
    WHEEL(inertia, FACTOR),
    SETTING(wheel.def, axle, INTEGER, AXLE),
    WHEEL(travel, LENGTH),
    WHEEL(hertz, RATE),
    WHEEL(damping_ratio, RATE),
    WHEEL(anti_roll, RATE),
    WHEEL(max_steer_angle, STEER_ANGLE),
    WHEEL(drive_share, RATE),
    WHEEL(brake_torque, MAGNITUDE),
    WHEEL(handbrake_torque, MAGNITUDE),
    WHEEL(grip, RATE),
    WHEEL(peak_grip, MULTIPLE),
    WHEEL(peak_slip_ratio, FACTOR),
    WHEEL(peak_slip_angle, FACTOR),
    WHEEL(sliding_slip, MULTIPLE),
    WHEEL(rolling_resistance, RATE),
    {0},
};

static const field input_fields[] = {
    SETTING(driving, throttle, FLOAT, SIGNED_FRACTION),
    SETTING(driving, brake, FLOAT, FRACTION),
    SETTING(driving, steer, FLOAT, SIGNED_FRACTION),
    SETTING(driving, handbrake, FLOAT, FRACTION),
    {0},
};

/// By a whole revolution a minute, so that the difference can be divided by.
static cairn_status check_above_idle(float rpm, const char *name, float idle_rpm) {
    if (rpm < idle_rpm + 1.0f) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be at least 1 above idle_rpm, which is %g, got %g",
                         name, (double)idle_rpm, (double)rpm);
    }
    return CAIRN_OK;
}

cairn_status cn_check_vehicle_settings(const cairn_vehicle_settings *settings) {
    for (int gear = 0; gear < settings->gear_count; gear++) {
        if (settings->gear_ratios[gear] == 0.0f) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "gear_ratios[%d] must be greater than 0, got 0", gear);
        }
    }
    cairn_status status = check_above_idle(settings->max_rpm, "max_rpm", settings->idle_rpm);
    return status == CAIRN_OK ? check_above_idle(settings->clutch_rpm, "clutch_rpm", settings->idle_rpm) : status;
}

cairn_status cn_check_gear(const cairn_vehicle_settings *settings, int gear) {
    if (gear < -1 || gear > settings->gear_count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "gear must be from -1 to %d, got %d", settings->gear_count,
                         gear);
    }
    return CAIRN_OK;
}

cairn_status cn_apply_create_vehicle(world *w, command *c) {
    cairn_status status = cn_check_vehicle_settings(&c->arguments.vehicle);
    return status == CAIRN_OK ? cn_create_vehicle(w, c->target, &c->arguments.vehicle, creating(c, TARGET_VEHICLE))
                              : status;
}

static cairn_status rouse(world *w, const command *c) {
    cn_rouse_body(w, vehicle_at(w, c->target)->chassis);
    return CAIRN_OK;
}

static cairn_status destroy(world *w, command *c) {
    if (c->arguments.flag) {
        rouse(w, c);
        cn_destroy_vehicle(w, c->target);
    } else {
        cn_destroy_body(w, vehicle_at(w, c->target)->chassis);
    }
    return CAIRN_OK;
}

static cairn_status set_input(world *w, command *c) {
    const cairn_vehicle_input *given = &c->arguments.driving;
    const cairn_vehicle_input *held = &vehicle_at(w, c->target)->input;
    if (given->throttle == 0.0f && held->throttle == 0.0f && given->brake == held->brake &&
        given->steer == held->steer && given->handbrake == held->handbrake) {
        return CAIRN_OK;
    }
    edit_vehicle(w, c->target)->input = *given;
    return rouse(w, c);
}

static cairn_status set_gear(world *w, command *c) {
    vehicle *v = edit_vehicle(w, c->target);
    cairn_status status = cn_check_gear(&v->settings, c->arguments.count);
    if (status != CAIRN_OK || v->motion.gear == c->arguments.count) {
        return status;
    }
    v->motion.gear = c->arguments.count;
    v->motion.shift_time_left = v->settings.shift_time;
    return rouse(w, c);
}

static cairn_status set_settings(world *w, command *c) {
    cairn_status status = cn_check_vehicle_settings(&c->arguments.vehicle);
    if (status != CAIRN_OK) {
        return status;
    }
    vehicle *v = edit_vehicle(w, c->target);
    v->settings = c->arguments.vehicle;
    v->motion.gear = v->motion.gear > v->settings.gear_count ? v->settings.gear_count : v->motion.gear;
    return rouse(w, c);
}

static cairn_status add_wheel(world *w, command *c) {
    cairn_status status = cn_add_wheel(w, c->target, &c->arguments.wheel.def);
    return status == CAIRN_OK ? rouse(w, c) : status;
}

static cairn_status change_wheel(world *w, command *c) {
    uint32_t index = cn_find_wheel(w, vehicle_at(w, c->target), c->arguments.wheel.index);
    if (index == NONE) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    if (c->number == VEHICLE_REMOVE_WHEEL) {
        cn_remove_wheel(w, c->target, index);
    } else {
        edit_wheel(w, index)->def = c->arguments.wheel.def;
    }
    return rouse(w, c);
}

const command_description cn_vehicle_commands[] = {
    [ROW_OF(VEHICLE_DESTROY)] = {FIELDS(ARGUMENT("keep_chassis", flag, BOOL, ANY)), destroy, 0},
    [ROW_OF(VEHICLE_SET_INPUT)] = {input_fields, set_input, 0},
    [ROW_OF(VEHICLE_SET_GEAR)] = {FIELDS(ARGUMENT("gear", count, INTEGER, FINITE)), set_gear, 0},
    [ROW_OF(VEHICLE_SET_SETTINGS)] = {cn_vehicle_fields, set_settings, 0},
    [ROW_OF(VEHICLE_ADD_WHEEL)] = {numbered_wheel_fields + 1, add_wheel, 0},
    [ROW_OF(VEHICLE_SET_WHEEL)] = {numbered_wheel_fields, change_wheel, 0},
    [ROW_OF(VEHICLE_REMOVE_WHEEL)] = {FIELDS(SETTING(wheel, index, BITS, ANY)), change_wheel, 0},
};
