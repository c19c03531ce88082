#include "dynamics/vehicle.h"

#include "base/error.h"
#include "dynamics/island.h"
#include "dynamics/sleep.h"
#include "state/objects.h"

bool cn_reserve_vehicle(world *w, uint32_t wheel_count) {
    return pool_reserve_more(w->state.vehicles, 1) && pool_reserve_more(w->state.wheels, wheel_count);
}

cairn_status cn_create_vehicle(world *w, uint32_t chassis, const cairn_vehicle_settings *settings, uint32_t *index) {
    if (body_at(w, chassis)->flags & (BODY_CHASSIS | BODY_OF_CHARACTER)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "chassis must not be that of another vehicle, or a character's body");
    }
    if (!cn_reserve_vehicle(w, 0)) {
        return cn_refuse_out_of_memory();
    }
    *index = cn_take_object(w, TARGET_VEHICLE);
    vehicle *v = edit_vehicle(w, *index);
    v->chassis = chassis;
    v->settings = *settings;
    v->motion = (vehicle_motion){.engine_speed = settings->idle_rpm * RPM, .gear = 1};
    v->first_wheel = v->last_wheel = NONE;
    edit_body(w, chassis)->flags |= BODY_CHASSIS;
    return CAIRN_OK;
}

void cn_destroy_vehicle(world *w, uint32_t index) {
    const vehicle *v = vehicle_at(w, index);
    while (v->first_wheel != NONE) {
        cn_remove_wheel(w, index, v->first_wheel);
    }
    edit_body(w, v->chassis)->flags &= ~(uint32_t)BODY_CHASSIS;
    pool_give(w->state.vehicles, index);
}

cairn_status cn_add_wheel(world *w, uint32_t vehicle_index, const cairn_wheel *def) {
    if (!pool_reserve_more(w->state.wheels, 1)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t index = pool_take(w->state.wheels);
    *edit_wheel(w, index) = (wheel){.link = LINK_IN_USE, .next = NONE, .ground = NONE, .def = *def};
    vehicle *v = edit_vehicle(w, vehicle_index);
    *(v->last_wheel != NONE ? &edit_wheel(w, v->last_wheel)->next : &v->first_wheel) = index;
    v->last_wheel = index;
    v->wheel_count++;
    return CAIRN_OK;
}

/// Takes a wheel off its ground, and wakes both.
static void lift(world *w, uint32_t chassis, uint32_t wheel_index) {
    if (wheel_at(w, wheel_index)->ground != NONE) {
        cn_rouse_body(w, chassis);
        cn_rouse_body(w, shape_at(w, wheel_at(w, wheel_index)->ground)->body);
        cn_set_ground(w, chassis, wheel_index, NONE);
    }
}

void cn_remove_wheel(world *w, uint32_t vehicle_index, uint32_t wheel_index) {
    vehicle *v = edit_vehicle(w, vehicle_index);
    lift(w, v->chassis, wheel_index);
    uint32_t previous = NONE;
    for (uint32_t index = v->first_wheel; index != wheel_index; index = wheel_at(w, index)->next) {
        previous = index;
    }
    *(previous != NONE ? &edit_wheel(w, previous)->next : &v->first_wheel) = wheel_at(w, wheel_index)->next;
    v->last_wheel = v->last_wheel == wheel_index ? previous : v->last_wheel;
    v->wheel_count--;
    pool_give(w->state.wheels, wheel_index);
}

uint32_t cn_find_wheel(const world *w, const vehicle *v, int number) {
    if ((uint32_t)number >= v->wheel_count) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "index must be that of one of the vehicle's %u wheels, got %d",
                  v->wheel_count, number);
        return NONE;
    }
    uint32_t index = v->first_wheel;
    for (; number > 0; number--) {
        index = wheel_at(w, index)->next;
    }
    return index;
}

uint32_t cn_vehicle_of(const world *w, uint32_t body_index) {
    if (!(body_at(w, body_index)->flags & BODY_CHASSIS)) {
        return NONE;
    }
    uint32_t index = 0;
    while (vehicle_at(w, index)->link != LINK_IN_USE || vehicle_at(w, index)->chassis != body_index) {
        index++;
    }
    return index;
}

static uint32_t body_of_shape(const world *w, uint32_t shape_index) {
    return shape_index != NONE ? shape_at(w, shape_index)->body : NONE;
}

void cn_set_ground(world *w, uint32_t chassis, uint32_t wheel_index, uint32_t shape_index) {
    uint32_t left = body_of_shape(w, wheel_at(w, wheel_index)->ground);
    uint32_t met = body_of_shape(w, shape_index);
    edit_wheel(w, wheel_index)->ground = shape_index;
    if (left != met && left != NONE) {
        cn_unlink_bodies(w, chassis, left);
    }
    if (left != met && met != NONE) {
        edit_body(w, met)->flags |= BODY_UNDER_WHEELS;
        if (is_awake(body_at(w, chassis))) {
            cn_wake_body(w, met);
        }
        cn_link_bodies(w, chassis, met);
    }
}

static void wake_wheels(world *w, uint32_t body_index, uint32_t shape_index, bool lets_go) {
    if (!(body_at(w, body_index)->flags & BODY_UNDER_WHEELS)) {
        return;
    }
    bool bears_any = false;
    FOR_EACH_VEHICLE (vehicle_index, w) {
        const vehicle *v = vehicle_at(w, vehicle_index);
        FOR_EACH_WHEEL (index, w, v) {
            uint32_t ground = wheel_at(w, index)->ground;
            bool is_borne = body_of_shape(w, ground) == body_index;
            bears_any |= is_borne;
            if (is_borne && (shape_index == NONE || ground == shape_index)) {
                cn_rouse_body(w, v->chassis);
                cn_set_ground(w, v->chassis, index, lets_go ? NONE : ground);
            }
        }
    }
    if (!bears_any) {
        edit_body(w, body_index)->flags &= ~(uint32_t)BODY_UNDER_WHEELS;
    }
}

void cn_disturb_wheels(world *w, uint32_t body_index, uint32_t shape_index) {
    wake_wheels(w, body_index, shape_index, false);
}

void cn_lift_wheels(world *w, uint32_t body_index, uint32_t shape_index) {
    wake_wheels(w, body_index, shape_index, true);
    uint32_t own = shape_index == NONE ? cn_vehicle_of(w, body_index) : NONE;
    if (own != NONE) {
        FOR_EACH_WHEEL (index, w, vehicle_at(w, own)) {
            lift(w, body_index, index);
        }
    }
}

void cn_visit_wheel_ties(world *w, uint32_t body_index, tie_visitor *visit, void *context) {
    bool may_bear = body_at(w, body_index)->flags & BODY_UNDER_WHEELS;
    FOR_EACH_VEHICLE (vehicle_index, w) {
        const vehicle *v = vehicle_at(w, vehicle_index);
        if (!may_bear && v->chassis != body_index) {
            continue;
        }
        FOR_EACH_WHEEL (index, w, v) {
            uint32_t ground = body_of_shape(w, wheel_at(w, index)->ground);
            if (ground != NONE && (ground == body_index || v->chassis == body_index)) {
                visit(w, ground == body_index ? v->chassis : ground, context);
            }
        }
    }
}
