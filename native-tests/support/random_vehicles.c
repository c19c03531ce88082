#include "support/random_vehicles.h"

enum { MOST_VEHICLES = 3, BODY_LIMIT = 48 };

static cairn_vehicle_def draw_def(test_random *random) {
    cairn_vehicle_def def = cairn_default_vehicle_def((cairn_vehicle_preset)random_below(random, 4));
    def.settings.wheel_cast = (cairn_wheel_cast)random_below(random, 3);
    def.settings.transmission = (cairn_transmission)random_below(random, 2);
    def.wheel_count = def.wheel_count > 6 ? 6 : def.wheel_count; // a tank's front half
    return def;
}

static void create_vehicle(cairn_world_id world, cairn_body_id body, cairn_vehicle_def def, test_random *random) {
    cairn_vec3 place = random_xyz(random, 2);
    def.position = at(place.x, 1, place.z);
    bool is_taken = cairn_vehicle_is_valid(cairn_body_get_vehicle(body)) ||
                    cairn_character_is_valid(cairn_body_get_character(body));
    if (random_below(random, 2) && !is_taken) {
        def.chassis = body;
    } else if (cairn_world_get_bodies(world, NULL, 0) >= BODY_LIMIT) {
        return;
    }
    def.wheel_count = random_below(random, 5) == 0 ? 0 : def.wheel_count;
    cairn_create_vehicle(world, &def);
}

void make_random_vehicle_call(cairn_world_id world, cairn_body_id body, test_random random) {
    cairn_vehicle_id vehicles[MOST_VEHICLES];
    int count = cairn_world_get_vehicles(world, vehicles, MOST_VEHICLES);
    cairn_vehicle_def def = draw_def(&random);
    uint32_t kind = random_below(&random, 12);
    if (count == 0 || (kind >= 9 && count < MOST_VEHICLES)) {
        create_vehicle(world, body, def, &random);
        return;
    }
    cairn_vehicle_id vehicle = vehicles[random_below(&random, (uint32_t)count)];
    int wheel_count = cairn_vehicle_get_wheel_count(vehicle);
    int wheel = (int)random_below(&random, 12);
    cairn_vec3 pedals = random_xyz(&random, 1);
    if (kind == 0) {
        cairn_destroy_vehicle(vehicle, pedals.x > 0);
    } else if (kind == 1) {
        cairn_vehicle_set_gear(vehicle, wheel % 5 - 1);
    } else if (kind == 2) {
        cairn_vehicle_set_settings(vehicle, &def.settings);
    } else if (kind == 3 || wheel_count == 0) {
        cairn_vehicle_add_wheel(vehicle, &def.wheels[wheel % def.wheel_count]);
    } else if (kind == 4) {
        cairn_vehicle_set_wheel(vehicle, wheel % wheel_count, &def.wheels[wheel % def.wheel_count]);
    } else if (kind == 5) {
        cairn_vehicle_remove_wheel(vehicle, wheel % wheel_count);
    } else {
        bool is_parked = kind == 6;
        cairn_vehicle_set_input(vehicle, (cairn_vehicle_input){is_parked ? 0 : pedals.x, pedals.y > 0.5f ? pedals.y : 0,
                                                               pedals.z, is_parked ? 1.0f : 0.0f});
    }
}
