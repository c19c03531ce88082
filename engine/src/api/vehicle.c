// The public functions of vehicle.h.
#include "dynamics/vehicle.h"
#include "api/access.h"
#include "api/batch.h"
#include "api/defaults.h"
#include "command/planar.h"
#include "command/vehicle_commands.h"
#include "dynamics/shape.h"
#include "geometry/measure.h"
#include "geometry/validate.h"
#include "systems/vehicle_reading.h"

static world *read_vehicle_world(const char *call, cairn_vehicle_id id) {
    return cn_read_object_world(call, TARGET_VEHICLE, ANY_ID(id));
}

#define ON_VEHICLE(id, ...) SUBMIT(read_vehicle_world, id, (id).index, __VA_ARGS__)

/// After a refusal, a record of zeros.
static const vehicle *read_vehicle(const char *call, cairn_vehicle_id id) {
    static const vehicle nothing;
    const world *w = read_vehicle_world(call, id);
    return w ? vehicle_at(w, id.index) : &nothing;
}

static cairn_vehicle_id vehicle_handle(const world *w, uint32_t index) {
    cairn_vehicle_id id;
    cn_write_handle(w, TARGET_VEHICLE, index, &id);
    return id;
}

static cairn_status check_parts(const cairn_vehicle_def *def, batch *needs) {
    command c = {.number = BODY_CREATE_VEHICLE, .arguments.vehicle = def->settings};
    cairn_status status = cn_add_to_batch(needs, &c);
    status = status == CAIRN_OK ? cn_check_vehicle_settings(&def->settings) : status;
    status = status == CAIRN_OK ? cn_validate_number(def->wheel_count, RANGE_RATE, "wheel_count") : status;
    if (status == CAIRN_OK && def->wheel_count > 0 && !cn_require_pointer(def->wheels, "wheels")) {
        return refusal();
    }
    for (int i = 0; i < def->wheel_count && status == CAIRN_OK; i++) {
        cn_name_item("wheels", (uint32_t)i);
        c = (command){.number = VEHICLE_ADD_WHEEL, .arguments.wheel.def = def->wheels[i]};
        status = cn_add_to_batch(needs, &c);
    }
    cn_name_item(NULL, 0);
    return status;
}

static cairn_status reserve(world *w, const cairn_vehicle_def *def, const batch *needs) {
    cairn_status status = cn_reserve_batch(w, needs);
    return status != CAIRN_OK || cn_reserve_vehicle(w, (uint32_t)def->wheel_count) ? status : cn_refuse_out_of_memory();
}

/// Nothing is made until all of it is known to be valid and to have room.
static cairn_status make_chassis(world *w, const cairn_vehicle_def *def, batch *needs, uint32_t *index) {
    command body = {.number = WORLD_CREATE_BODY, .arguments.body_def = *cn_body_defaults()};
    body.arguments.body_def.type = CAIRN_BODY_DYNAMIC;
    body.arguments.body_def.position = def->position;
    body.arguments.body_def.rotation = def->rotation;

    cairn_geometry geometry = {.type = CAIRN_SHAPE_BOX, .box = {def->half_extents, VEC3_ZERO, QUAT_IDENTITY}};
    vec3 center = def->center_of_mass;
    cairn_status status = cn_validate_geometry(&geometry);
    status = status == CAIRN_OK ? cn_validate_number(def->mass, RANGE_POSITIVE_MAGNITUDE, "mass") : status;
    status = status == CAIRN_OK ? cn_validate_offset(center, "center_of_mass") : status;
    if (status != CAIRN_OK) {
        return status;
    }
    command box = {.number = BODY_CREATE_SHAPE, .arguments.new_shape = {*cn_shape_defaults(), geometry}};
    cairn_shape_def *shape_def = &box.arguments.new_shape.def;
    shape_def->filter = (cairn_filter){def->settings.filter.category_bits, def->settings.filter.mask_bits, 0};
    shape_def->density = def->mass / cn_geometry_mass(&geometry, 1.0f).mass;
    mat3 inertia = cn_geometry_mass(&geometry, shape_def->density).inertia;
    command weight = {.number = BODY_SET_MASS_DATA, .arguments.mass_data = {def->mass, center, inertia}};

    status = cn_add_to_batch(needs, &body);
    status = status == CAIRN_OK ? cn_add_to_batch(needs, &box) : status;
    status = status == CAIRN_OK ? cn_check_shape_fits(CAIRN_BODY_DYNAMIC, &geometry, shape_def->density) : status;
    status = status == CAIRN_OK ? cn_add_to_batch(needs, &weight) : status;
    status = status == CAIRN_OK ? reserve(w, def, needs) : status;
    status = status == CAIRN_OK ? cn_submit(w, &body) : status;
    *index = box.target = weight.target = body.created;
    status = status == CAIRN_OK ? cn_submit(w, &box) : status;
    return status == CAIRN_OK ? cn_submit(w, &weight) : status;
}

static cairn_status find_chassis(const char *call, world *w, const cairn_vehicle_def *def, batch *needs,
                                 uint32_t *index) {
    if (def->chassis.world == 0) {
        return make_chassis(w, def, needs, index);
    }
    *index = def->chassis.index;
    const world *home = cn_read_body_world(call, def->chassis);
    if (home && home != w) {
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "chassis belongs to another world");
    }
    return home ? reserve(w, def, needs) : refusal();
}

/// Returns its index, or NONE.
static uint32_t create(const char *call, world *w, const cairn_vehicle_def *def) {
    command c = {.number = BODY_CREATE_VEHICLE, .arguments.vehicle = def->settings};
    batch needs = {0};
    cairn_status status = is_planar(w) ? cn_refuse_in_plane() : check_parts(def, &needs);
    status = status == CAIRN_OK ? find_chassis(call, w, def, &needs, &c.target) : status;
    if (status != CAIRN_OK || cn_submit(w, &c) != CAIRN_OK) {
        return NONE;
    }
    for (int i = 0; i < def->wheel_count; i++) {
        cn_submit(w,
                  &(command){.number = VEHICLE_ADD_WHEEL, .target = c.created, .arguments.wheel.def = def->wheels[i]});
    }
    return c.created;
}

cairn_vehicle_id cairn_create_vehicle(cairn_world_id world_id, const cairn_vehicle_def *def) {
    world *w = cn_change_world(__func__, world_id);
    cairn_vehicle_def accepted;
    float_mode host_mode = cn_enter_float_mode();
    uint32_t index = w && cn_accept_vehicle_def(def, &accepted) ? create(__func__, w, &accepted) : NONE;
    cn_leave_float_mode(host_mode);
    return vehicle_handle(w, index);
}

cairn_status cairn_destroy_vehicle(cairn_vehicle_id vehicle_id, bool keep_chassis) {
    return ON_VEHICLE(vehicle_id, VEHICLE_DESTROY, .flag = keep_chassis);
}

bool cairn_vehicle_is_valid(cairn_vehicle_id vehicle_id) {
    return cn_is_valid_object(TARGET_VEHICLE, ANY_ID(vehicle_id));
}

cairn_vehicle_id cairn_world_get_vehicle(cairn_world_id world_id, cairn_key key) {
    cairn_vehicle_id id;
    cn_get_object(__func__, world_id, TARGET_VEHICLE, key, &id);
    return id;
}

cairn_vehicle_id cairn_body_get_vehicle(cairn_body_id chassis) {
    const world *w = cn_read_body_world(__func__, chassis);
    return vehicle_handle(w, w ? cn_vehicle_of(w, chassis.index) : NONE);
}

int cairn_world_get_vehicles(cairn_world_id world_id, cairn_vehicle_id *vehicles, int capacity) {
    return cn_get_objects(__func__, world_id, TARGET_VEHICLE, vehicles, capacity);
}

cairn_body_id cairn_vehicle_get_chassis(cairn_vehicle_id vehicle_id) {
    const world *w = read_vehicle_world(__func__, vehicle_id);
    return w ? body_handle(w, vehicle_at(w, vehicle_id.index)->chassis) : (cairn_body_id){0};
}

cairn_status cairn_vehicle_set_input(cairn_vehicle_id vehicle_id, cairn_vehicle_input input) {
    return ON_VEHICLE(vehicle_id, VEHICLE_SET_INPUT, .driving = input);
}

cairn_vehicle_input cairn_vehicle_get_input(cairn_vehicle_id vehicle_id) {
    return read_vehicle(__func__, vehicle_id)->input;
}

cairn_status cairn_vehicle_set_gear(cairn_vehicle_id vehicle_id, int gear) {
    return ON_VEHICLE(vehicle_id, VEHICLE_SET_GEAR, .count = gear);
}

cairn_status cairn_vehicle_set_settings(cairn_vehicle_id vehicle_id, const cairn_vehicle_settings *settings) {
    cn_begin_call(__func__);
    return cn_require_pointer(settings, "settings") ? ON_VEHICLE(vehicle_id, VEHICLE_SET_SETTINGS, .vehicle = *settings)
                                                    : refusal();
}

cairn_vehicle_settings cairn_vehicle_get_settings(cairn_vehicle_id vehicle_id) {
    return read_vehicle(__func__, vehicle_id)->settings;
}

int cairn_vehicle_get_gear(cairn_vehicle_id vehicle_id) {
    return read_vehicle(__func__, vehicle_id)->motion.gear;
}

int cairn_vehicle_get_wheel_count(cairn_vehicle_id vehicle_id) {
    return (int)read_vehicle(__func__, vehicle_id)->wheel_count;
}

static cairn_status submit_wheel(const char *call, cairn_vehicle_id id, command_number number, int index,
                                 const cairn_wheel *def) {
    world *w = read_vehicle_world(call, id);
    if (!w || !cn_require_pointer(def, "wheel")) {
        return refusal();
    }
    return cn_submit(w, &(command){.number = number, .target = id.index, .arguments.wheel = {*def, index}});
}

cairn_status cairn_vehicle_add_wheel(cairn_vehicle_id vehicle_id, const cairn_wheel *def) {
    return submit_wheel(__func__, vehicle_id, VEHICLE_ADD_WHEEL, 0, def);
}

cairn_status cairn_vehicle_set_wheel(cairn_vehicle_id vehicle_id, int index, const cairn_wheel *def) {
    return submit_wheel(__func__, vehicle_id, VEHICLE_SET_WHEEL, index, def);
}

cairn_status cairn_vehicle_remove_wheel(cairn_vehicle_id vehicle_id, int index) {
    return ON_VEHICLE(vehicle_id, VEHICLE_REMOVE_WHEEL, .wheel.index = index);
}

cairn_wheel cairn_vehicle_get_wheel(cairn_vehicle_id vehicle_id, int index) {
    const world *w = read_vehicle_world(__func__, vehicle_id);
    uint32_t found = w ? cn_find_wheel(w, vehicle_at(w, vehicle_id.index), index) : NONE;
    return found != NONE ? wheel_at(w, found)->def : (cairn_wheel){0};
}

cairn_vehicle_state cairn_vehicle_get_state(cairn_vehicle_id vehicle_id) {
    const world *w = read_vehicle_world(__func__, vehicle_id);
    cairn_vehicle_state state = {0};
    float_mode host_mode = cn_enter_float_mode();
    if (w) {
        cn_read_vehicle_state(w, vehicle_at(w, vehicle_id.index), &state);
    }
    cn_leave_float_mode(host_mode);
    return state;
}

cairn_wheel_state cairn_vehicle_get_wheel_state(cairn_vehicle_id vehicle_id, int index) {
    const world *w = read_vehicle_world(__func__, vehicle_id);
    uint32_t found = w ? cn_find_wheel(w, vehicle_at(w, vehicle_id.index), index) : NONE;
    cairn_wheel_state state = {0};
    float_mode host_mode = cn_enter_float_mode();
    if (found != NONE) {
        cn_read_wheel_state(w, vehicle_at(w, vehicle_id.index), wheel_at(w, found), &state);
    }
    cn_leave_float_mode(host_mode);
    return state;
}
