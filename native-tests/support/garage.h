// Short ways to make and drive a vehicle, and to work out from its definition what it should do.
#pragma once

#include "support/scene.h"

enum { PRESET_COUNT = 4, MOST_WHEELS = 24 };

#define RPM_PER_RADIAN (30 / (double)CAIRN_PI)

/// A preset whose wheels can be changed.
typedef struct design {
    cairn_vehicle_def def;
    cairn_wheel wheels[MOST_WHEELS];
} design;

/// Placed at the origin, where it will rest on a ground at y = 0. It also names the preset in any failure.
design design_of(int preset);
cairn_vehicle_id build(cairn_world_id world, design *plan);

#define SET_ALL_WHEELS(plan, member, value)        \
    for (int each = 0; each < MOST_WHEELS; each++) \
    (plan).wheels[each].member = (value)

/// A static plane at y = 0.
cairn_shape_id add_road(cairn_world_id world, float friction);

/// Builds a design on a road of friction 1, in a world of its own, and lets it settle.
cairn_vehicle_id build_on_road(design *plan);
cairn_world_id world_of(cairn_vehicle_id vehicle);

void drive(cairn_vehicle_id vehicle, cairn_vehicle_input input, int step_count);

/// Works the throttle to reach and hold a speed.
void cruise(cairn_vehicle_id vehicle, float speed, float steer, int step_count);

/// m, of the springs under equal shares of the weight.
double sag_of(const cairn_wheel *wheel);

cairn_position place_of(cairn_vehicle_id vehicle);
cairn_vec3 axis_of(cairn_vehicle_id vehicle, cairn_vec3 local);
double speed_of(cairn_vehicle_id vehicle);
/// radians/s, positive to the left.
double yaw_rate_of(cairn_vehicle_id vehicle);
