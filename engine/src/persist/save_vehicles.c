// The sections of vehicles: their settings and motion, the keys of the destroyed, and their wheels in order.
// They come after the islands, since a wheel on the ground joins two.
#include "command/vehicle_commands.h"
#include "dynamics/vehicle.h"
#include "persist/save_sections.h"

static_assert(offsetof(save_record, vehicle.settings) == offsetof(command_arguments, vehicle) &&
                  offsetof(save_record, wheel.def) == offsetof(command_arguments, wheel.def),
              "a command's fields serve a record");

static const field vehicle_fields[] = {
    SAVED(vehicle, key, WIDE_BITS, ANY),
    SAVED(vehicle, chassis, WIDE_BITS, ANY),
    SAVED(vehicle, input.throttle, FLOAT, SIGNED_FRACTION),
    SAVED(vehicle, input.brake, FLOAT, FRACTION),
    SAVED(vehicle, input.steer, FLOAT, SIGNED_FRACTION),
    SAVED(vehicle, input.handbrake, FLOAT, FRACTION),
    SAVED(vehicle.motion, engine_speed, FLOAT, VAST),
    SAVED(vehicle.motion, steer, FLOAT, SIGNED_FRACTION),
    SAVED(vehicle.motion, ground_speed, FLOAT, VAST),
    SAVED(vehicle.motion, lean, FLOAT, SIGNED_HALF_TURN),
    SAVED(vehicle.motion, roll_torque, FLOAT, VAST),
    SAVED(vehicle.motion, shift_time_left, FLOAT, RATE),
    SAVED(vehicle.motion, gear, INTEGER, FINITE),
    {0},
};

static const field *settings_fields(const save_record *record) {
    (void)record;
    return cn_vehicle_fields;
}

static void write_vehicles(saver *s) {
    FOR_EACH_VEHICLE (index, s->w) {
        const vehicle *v = vehicle_at(s->w, index);
        cn_put_record(s,
                      &(save_record){.vehicle = {v->settings, cn_object_key(s->w, TARGET_VEHICLE, index),
                                                 cn_object_key(s->w, TARGET_BODY, v->chassis), v->input, v->motion}});
    }
}

static cairn_status open_vehicles(loader *l) {
    return open_pool(l, l->w->state.vehicles, SECTION_VEHICLES, SECTION_FREE_VEHICLES);
}

static cairn_status read_vehicle(loader *l, const save_record *record) {
    const saved_vehicle *saved = &record->vehicle;
    uint32_t chassis = cn_find_body(l->w, saved->chassis);
    if (chassis == NONE) {
        return REFUSE_RECORD("chassis must be one of the save's bodies");
    }
    uint32_t index;
    cairn_status status = cn_check_vehicle_settings(&saved->settings);
    status = status == CAIRN_OK ? cn_check_gear(&saved->settings, saved->motion.gear) : status;
    status = status == CAIRN_OK ? cn_aim_at_key(l, TARGET_VEHICLE, saved->key) : status;
    status = status == CAIRN_OK ? cn_create_vehicle(l->w, chassis, &saved->settings, &index) : status;
    if (status == CAIRN_OK) {
        edit_vehicle(l->w, index)->input = saved->input;
        edit_vehicle(l->w, index)->motion = saved->motion;
    }
    return status;
}

const save_section cn_vehicle_section = {
    .tag = "VEHI",
    .name = "save.vehicles",
    .fields = vehicle_fields,
    .kind_fields = settings_fields,
    .write = write_vehicles,
    .begin = open_vehicles,
    .read = read_vehicle,
};

const save_section cn_free_vehicle_section = FREE_KEY_SECTION("XVEH", "save.free_vehicles", TARGET_VEHICLE);

static const field wheel_fields[] = {
    SAVED(wheel, vehicle, WIDE_BITS, ANY),
    SAVED(wheel, ground, WIDE_BITS, ANY),
    SAVED(wheel, user_material_id, WIDE_BITS, ANY),
    SAVED(wheel.motion, spin_speed, FLOAT, VAST),
    SAVED(wheel.motion, spin_angle, FLOAT, SIGNED_HALF_TURN),
    SAVED(wheel.motion, steer_angle, FLOAT, SIGNED_HALF_TURN),
    SAVED(wheel.motion, compression, FLOAT, LENGTH),
    SAVED(wheel.motion, spring_force, FLOAT, VAST),
    SAVED(wheel.motion, stop_force, FLOAT, VAST),
    SAVED(wheel.motion, grip_forces[0], FLOAT, VAST),
    SAVED(wheel.motion, grip_forces[1], FLOAT, VAST),
    SAVED(wheel.motion, braking, FLOAT, VAST),
    SAVED(wheel.motion, slips[0], FLOAT, VAST),
    SAVED(wheel.motion, slips[1], FLOAT, VAST),
    SAVED(wheel.motion, normal, VECTOR, VAST),
    SAVED(wheel.motion, point, VECTOR, VAST),
    {0},
};

static const field *wheel_def_fields(const save_record *record) {
    (void)record;
    return cn_describe_command(VEHICLE_ADD_WHEEL)->fields;
}

static void write_wheels(saver *s) {
    const world *w = s->w;
    FOR_EACH_VEHICLE (owner, w) {
        FOR_EACH_WHEEL (index, w, vehicle_at(w, owner)) {
            const wheel *held = wheel_at(w, index);
            cairn_key ground = held->ground != NONE ? cn_object_key(w, TARGET_SHAPE, held->ground) : 0;
            cn_put_record(s, &(save_record){.wheel = {held->def, held->motion, cn_object_key(w, TARGET_VEHICLE, owner),
                                                      ground, held->user_material_id}});
        }
    }
}

static bool can_stand_on(const world *w, uint32_t chassis_index, uint32_t shape_index) {
    if (shape_index == NONE || shape_at(w, shape_index)->body == chassis_index) {
        return false;
    }
    const body *chassis = body_at(w, chassis_index);
    const body *ground = body_at(w, shape_at(w, shape_index)->body);
    return can_drive(chassis) && (ground->flags & (BODY_ENABLED | BODY_OF_CHARACTER)) == BODY_ENABLED &&
           (ground->type == CAIRN_BODY_STATIC || is_awake(ground) == is_awake(chassis));
}

static cairn_status read_wheel(loader *l, const save_record *record) {
    world *w = l->w;
    const saved_wheel *saved = &record->wheel;
    uint32_t owner = cn_find_object(w, TARGET_VEHICLE, saved->vehicle);
    uint32_t ground = cn_find_shape(w, saved->ground);
    if (owner == NONE || (saved->ground != 0 && !can_stand_on(w, vehicle_at(w, owner)->chassis, ground))) {
        return REFUSE_RECORD("vehicle must be one of the save's, and ground 0 or a shape that it can stand on");
    }
    cairn_status status = cn_add_wheel(w, owner, &saved->def);
    if (status == CAIRN_OK) {
        const vehicle *v = vehicle_at(w, owner);
        edit_wheel(w, v->last_wheel)->motion = saved->motion;
        edit_wheel(w, v->last_wheel)->user_material_id = saved->user_material_id;
        cn_set_ground(w, v->chassis, v->last_wheel, ground);
    }
    return status;
}

const save_section cn_wheel_section = {
    .tag = "WHEE",
    .name = "save.wheels",
    .fields = wheel_fields,
    .kind_fields = wheel_def_fields,
    .write = write_wheels,
    .read = read_wheel,
};
