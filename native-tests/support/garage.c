#include "support/garage.h"

#include <string.h>

design design_of(int preset) {
    static const char *const names[PRESET_COUNT] = {"car", "truck", "tank", "motorcycle"};
    test_context("%s", names[preset]);
    design plan = {.def = cairn_default_vehicle_def((cairn_vehicle_preset)preset)};
    memcpy(plan.wheels, plan.def.wheels, (size_t)plan.def.wheel_count * sizeof(cairn_wheel));
    const cairn_wheel *wheel = &plan.wheels[0];
    plan.def.position.y = wheel->radius + wheel->travel - wheel->position.y - sag_of(wheel);
    return plan;
}

cairn_vehicle_id build(cairn_world_id world, design *plan) {
    plan->def.wheels = plan->wheels;
    return cairn_create_vehicle(world, &plan->def);
}

cairn_shape_id add_road(cairn_world_id world, float friction) {
    cairn_body_def def = static_at(0, 0, 0);
    cairn_shape_def surface = cairn_default_shape_def();
    surface.base_material.friction = friction;
    cairn_geometry plane = {.type = CAIRN_SHAPE_PLANE, .plane = {{0, 1, 0}, 0}};
    return cairn_create_shape(cairn_create_body(world, &def), &surface, plane);
}

cairn_vehicle_id build_on_road(design *plan) {
    cairn_world_id world = create_world();
    add_road(world, 1);
    cairn_vehicle_id vehicle = build(world, plan);
    run(world, 2 * SECOND);
    return vehicle;
}

cairn_world_id world_of(cairn_vehicle_id vehicle) {
    return (cairn_world_id){vehicle.world};
}

void drive(cairn_vehicle_id vehicle, cairn_vehicle_input input, int step_count) {
    CHECK_OK(cairn_vehicle_set_input(vehicle, input));
    run(world_of(vehicle), step_count);
}

void cruise(cairn_vehicle_id vehicle, float speed, float steer, int step_count) {
    for (int i = 0; i < step_count; i++) {
        float lack = speed - cairn_vehicle_get_state(vehicle).speed;
        drive(vehicle, (cairn_vehicle_input){.throttle = lack < 0 ? 0 : lack > 2 ? 1 : lack / 2, .steer = steer}, 1);
    }
}

double sag_of(const cairn_wheel *wheel) {
    double omega = 2 * (double)CAIRN_PI * wheel->hertz;
    return GRAVITY / (omega * omega);
}

cairn_position place_of(cairn_vehicle_id vehicle) {
    return cairn_body_get_transform(cairn_vehicle_get_chassis(vehicle)).p;
}

cairn_vec3 axis_of(cairn_vehicle_id vehicle, cairn_vec3 local) {
    return cairn_body_get_world_vector(cairn_vehicle_get_chassis(vehicle), local);
}

double speed_of(cairn_vehicle_id vehicle) {
    return cairn_vehicle_get_state(vehicle).speed;
}

double yaw_rate_of(cairn_vehicle_id vehicle) {
    return cairn_body_get_angular_velocity(cairn_vehicle_get_chassis(vehicle)).y;
}
