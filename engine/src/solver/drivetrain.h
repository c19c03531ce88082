// The engine, the clutch and the differentials, which drive a vehicle's rotors once in each sub-step.
//
// Through a low gear an engine is far heavier than its wheels, and they are far lighter than the chassis. Iterating
// along such a chain converges slowly, so a clutch that holds is no constraint: the engine's inertia is added to the
// wheels' by their shares. That is exact while they gain speed together. Only a slipping clutch passes an impulse.
#pragma once

#include "state/vehicle_records.h"

/// Leaves each rotor's driven speed, inverse inertia and speed for a sub-step, its last impulses included.
void cn_drive_rotors(vehicle_work *v, float sub_step);

/// radians/s of the engine, were the clutch to hold.
static inline float shaft_speed(const vehicle_work *v, float ratio) {
    float speed = 0.0f;
    for (const rotor *r = v->rotors; r < v->rotors + v->rotor_count; r++) {
        speed += r->drive_share * r->speed;
    }
    return speed * ratio;
}

static inline void update_rotor(rotor *r) {
    r->speed = r->driven_speed + (r->road_impulse + r->brake_impulse) * r->inverse_inertia;
}
