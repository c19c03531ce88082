#include "systems/vehicle_presets.h"

#include "base/core.h"

#define TIRE(sliding_grip, slip_angle, resistance)                                                         \
    .grip = (sliding_grip), .peak_grip = 1.15f, .peak_slip_ratio = 0.12f, .peak_slip_angle = (slip_angle), \
    .sliding_slip = 4.0f, .rolling_resistance = (resistance)

/// A wheel on the left and its mirror image.
#define AXLE(number, x, y, z, ...)                              \
    {.position = {x, y, z}, .axle = (number), __VA_ARGS__}, {   \
        .position = {-(x), y, z}, .axle = (number), __VA_ARGS__ \
    }

#define CAR_WHEEL                                                                                            \
    .radius = 0.33f, .width = 0.22f, .inertia = 1.2f, .travel = 0.25f, .hertz = 1.5f, .damping_ratio = 0.5f, \
    TIRE(1.6f, 0.14f, 0.015f)

static const cairn_wheel car_wheels[] = {
    AXLE(0, 0.8f, -0.15f, 1.35f, CAR_WHEEL, .anti_roll = 0.8f, .max_steer_angle = 0.6f, .drive_share = 0.25f,
         .brake_torque = 3000.0f),
    AXLE(1, 0.8f, -0.15f, -1.35f, CAR_WHEEL, .anti_roll = 0.4f, .drive_share = 0.25f, .brake_torque = 1500.0f,
         .handbrake_torque = 3000.0f),
};

#define TRUCK_WHEEL                                                                                         \
    .radius = 0.5f, .width = 0.35f, .inertia = 12.0f, .travel = 0.3f, .hertz = 1.5f, .damping_ratio = 0.5f, \
    TIRE(1.1f, 0.14f, 0.012f)
#define TRUCK_REAR \
    TRUCK_WHEEL, .anti_roll = 0.5f, .drive_share = 0.25f, .brake_torque = 6000.0f, .handbrake_torque = 9000.0f

static const cairn_wheel truck_wheels[] = {
    AXLE(0, 1.05f, -0.45f, 2.4f, TRUCK_WHEEL, .anti_roll = 1.5f, .max_steer_angle = 0.65f, .brake_torque = 12000.0f),
    AXLE(1, 1.05f, -0.45f, -1.2f, TRUCK_REAR),
    AXLE(2, 1.05f, -0.45f, -2.3f, TRUCK_REAR),
};

#define ROAD_WHEELS(number, z)                                                                                      \
    AXLE(number, 1.5f, -0.35f, z, .radius = 0.4f, .width = 0.55f, .inertia = 40.0f, .travel = 0.35f, .hertz = 1.3f, \
         .damping_ratio = 0.6f, .drive_share = 1.0f, .brake_torque = 12000.0f, .handbrake_torque = 12000.0f,        \
         TIRE(1.2f, 0.14f, 0.04f))

static const cairn_wheel tank_wheels[] = {
    ROAD_WHEELS(0, 2.25f),  ROAD_WHEELS(1, 1.35f),  ROAD_WHEELS(2, 0.45f),
    ROAD_WHEELS(3, -0.45f), ROAD_WHEELS(4, -1.35f), ROAD_WHEELS(5, -2.25f),
};

#define MOTORCYCLE_WHEEL(slip_angle)                                                                        \
    .radius = 0.31f, .width = 0.14f, .inertia = 0.6f, .travel = 0.2f, .hertz = 1.8f, .damping_ratio = 0.6f, \
    TIRE(1.8f, slip_angle, 0.015f)

/// The rear tyre is the stiffer, or it would weave at speed.
static const cairn_wheel motorcycle_wheels[] = {
    {.position = {0.0f, -0.25f, 0.75f}, MOTORCYCLE_WHEEL(0.14f), .max_steer_angle = 0.55f, .brake_torque = 450.0f},
    {.position = {0.0f, -0.25f, -0.75f},
     MOTORCYCLE_WHEEL(0.1f),
     .axle = 1,
     .drive_share = 1.0f,
     .brake_torque = 130.0f,
     .handbrake_torque = 800.0f},
};

#define WHEELS(list) .wheels = (list), .wheel_count = COUNT_OF(list), .rotation.w = 1.0f

/// Every preset has a value for every setting, so that it still works as another type.
#define SHARED(torque, weight)                                                                                      \
    .filter = {1, UINT64_MAX}, .max_torque = (torque), .clutch_torque = 1.5f * (torque),                            \
    .engine_braking = 0.2f * (torque), .ackermann = 1.0f, .track_turn_rate = 1.2f, .track_torque = 2.0f * (weight), \
    .balance_hertz = 2.0f, .balance_torque = 20.0f * (weight)

#define PETROL_CURVE .torque_curve = {0.6f, 0.8f, 0.95f, 1.0f, 1.0f, 0.85f}, .torque_point_count = 6
#define DIESEL_CURVE .torque_curve = {0.7f, 1.0f, 1.0f, 0.95f, 0.8f}, .torque_point_count = 5

const cairn_vehicle_def cn_vehicle_presets[VEHICLE_PRESET_COUNT] = {
    [CAIRN_PRESET_CAR] = {WHEELS(car_wheels), .half_extents = {0.85f, 0.3f, 2.1f},
                          .center_of_mass = {0.0f, -0.15f, 0.0f}, .mass = 1400.0f,
                          .settings = {SHARED(320.0f, 1400.0f), PETROL_CURVE, .idle_rpm = 900.0f, .max_rpm = 6500.0f,
                                       .engine_inertia = 0.15f, .gear_ratios = {3.0f, 1.95f, 1.4f, 1.05f, 0.85f},
                                       .gear_count = 5, .reverse_ratio = 3.0f, .final_drive = 3.6f,
                                       .shift_up_rpm = 5800.0f, .shift_down_rpm = 3000.0f, .shift_time = 0.2f,
                                       .clutch_rpm = 2400.0f, .axle_lock = 60.0f, .center_lock = 100.0f,
                                       .steer_speed = 4.0f, .max_cornering = 11.0f, .air_drag = 0.42f}},
    [CAIRN_PRESET_TRUCK] = {WHEELS(truck_wheels), .half_extents = {1.15f, 0.55f, 3.4f},
                            .center_of_mass = {0.0f, -0.3f, -0.3667f}, .mass = 8000.0f,
                            .settings = {SHARED(1100.0f, 8000.0f), DIESEL_CURVE, .idle_rpm = 600.0f, .max_rpm = 2800.0f,
                                         .engine_inertia = 1.2f, .gear_ratios = {4.2f, 2.8f, 1.9f, 1.35f, 1.0f, 0.78f},
                                         .gear_count = 6, .reverse_ratio = 4.2f, .final_drive = 4.0f,
                                         .shift_up_rpm = 2500.0f, .shift_down_rpm = 1400.0f, .shift_time = 0.35f,
                                         .clutch_rpm = 1200.0f, .axle_lock = 300.0f, .center_lock = 1000.0f,
                                         .steer_speed = 2.5f, .max_cornering = 6.0f, .air_drag = 3.0f}},
    [CAIRN_PRESET_TANK] = {WHEELS(tank_wheels), .half_extents = {1.3f, 0.45f, 2.9f},
                           .center_of_mass = {0.0f, -0.15f, 0.0f}, .mass = 24000.0f,
                           .settings = {SHARED(2800.0f, 24000.0f), DIESEL_CURVE, .type = CAIRN_VEHICLE_TRACKED,
                                        .idle_rpm = 600.0f, .max_rpm = 2800.0f, .engine_inertia = 3.0f,
                                        .gear_ratios = {4.2f, 2.6f, 1.6f, 1.0f}, .gear_count = 4, .reverse_ratio = 4.2f,
                                        .final_drive = 5.5f, .shift_up_rpm = 2500.0f, .shift_down_rpm = 1400.0f,
                                        .shift_time = 0.2f, .clutch_rpm = 1200.0f, .steer_speed = 3.0f,
                                        .max_cornering = 5.0f, .air_drag = 4.0f}},
    [CAIRN_PRESET_MOTORCYCLE] = {WHEELS(motorcycle_wheels), .half_extents = {0.16f, 0.25f, 0.85f},
                                 .center_of_mass = {0.0f, -0.12f, 0.0f}, .mass = 260.0f,
                                 .settings = {SHARED(55.0f, 260.0f), PETROL_CURVE, .type = CAIRN_VEHICLE_MOTORCYCLE,
                                              .idle_rpm = 1200.0f, .max_rpm = 9500.0f, .engine_inertia = 0.02f,
                                              .gear_ratios = {2.2f, 1.65f, 1.3f, 1.1f, 0.95f}, .gear_count = 5,
                                              .reverse_ratio = 2.2f, .final_drive = 4.6f, .shift_up_rpm = 8600.0f,
                                              .shift_down_rpm = 5000.0f, .shift_time = 0.12f, .clutch_rpm = 3500.0f,
                                              .steer_speed = 2.5f, .max_cornering = 7.0f, .air_drag = 0.3f}},
};
