// The life of a vehicle, and the ties between its wheels and what they stand on. Arguments have been validated.
//
// A wheel with a ground holds that body and the chassis in one island, as a touch would. Bodies keep no lists of
// wheels. Two flags say which are worth a search of the vehicles: BODY_CHASSIS and BODY_UNDER_WHEELS.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_reserve_vehicle(world *w, uint32_t wheel_count);

/// Refuses a body that is a chassis already. Wakes nothing, and nor does adding a wheel.
cairn_status cn_create_vehicle(world *w, uint32_t chassis, const cairn_vehicle_settings *settings, uint32_t *index);
void cn_destroy_vehicle(world *w, uint32_t index);

cairn_status cn_add_wheel(world *w, uint32_t vehicle_index, const cairn_wheel *def);
void cn_remove_wheel(world *w, uint32_t vehicle_index, uint32_t wheel_index);

/// The index in the pool of a vehicle's wheel. Refuses a number that it does not have, with NONE.
uint32_t cn_find_wheel(const world *w, const vehicle *v, int number);

/// The vehicle whose chassis a body is, or NONE.
uint32_t cn_vehicle_of(const world *w, uint32_t body_index);

/// Stands a wheel on a shape, or with NONE on nothing, and wakes that shape's body if the chassis is awake.
void cn_set_ground(world *w, uint32_t chassis, uint32_t wheel_index, uint32_t shape_index);

/// Wakes the vehicles that stand on a shape of a body, or with NONE on any, as it changes or moves.
void cn_disturb_wheels(world *w, uint32_t body_index, uint32_t shape_index);

/// The same before it goes, when their wheels also let go of it. With NONE, so do the body's own.
void cn_lift_wheels(world *w, uint32_t body_index, uint32_t shape_index);

typedef void tie_visitor(world *w, uint32_t other_body, void *context);

/// Visits the bodies that a body stands on by its wheels, and the chassis of those that stand on it.
void cn_visit_wheel_ties(world *w, uint32_t body_index, tie_visitor *visit, void *context);

static inline const vehicle *vehicle_at(const world *w, uint32_t index) {
    return &w->state.vehicles.data[index];
}

static inline vehicle *edit_vehicle(world *w, uint32_t index) {
    return table_edit(w->state.vehicles, index);
}

static inline const wheel *wheel_at(const world *w, uint32_t index) {
    return &w->state.wheels.data[index];
}

static inline wheel *edit_wheel(world *w, uint32_t index) {
    return table_edit(w->state.wheels, index);
}

static inline bool can_drive(const body *chassis) {
    return chassis->type == CAIRN_BODY_DYNAMIC && (chassis->flags & BODY_ENABLED);
}

/// m/s, over the ground.
static inline float forward_speed(const world *w, const body *chassis, const vehicle_motion *motion) {
    vec3 forward = quat_rotate(body_transform(w, chassis)->q, (vec3){0.0f, 0.0f, 1.0f});
    return vec3_dot(body_velocity(w, chassis)->linear, forward) - motion->ground_speed;
}

#define FOR_EACH_VEHICLE(index, w)                                           \
    for (uint32_t index = 0; (index) < (w)->state.vehicles.count; (index)++) \
        if (vehicle_at(w, index)->link == LINK_IN_USE)

#define FOR_EACH_WHEEL(index, w, v) \
    for (uint32_t index = (v)->first_wheel; (index) != NONE; (index) = wheel_at(w, index)->next)
