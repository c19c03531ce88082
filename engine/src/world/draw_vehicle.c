#include "world/draw_vehicle.h"

#include "dynamics/vehicle.h"
#include "systems/vehicle_reading.h"
#include "world/outline.h"

enum { COLOR_TIRE = 0x9aa3b2, COLOR_TRAVEL = 0x4fd0c0, COLOR_TIRE_FORCE = 0xfacc15 };

/// From the Y axis to the X axis.
#define ONTO_AXLE ((quat){0.0f, 0.0f, -0.70710678f, 0.70710678f})

static void draw_wheel(const world *w, const cairn_debug_draw *draw, const vehicle *v, const wheel *record) {
    const cairn_wheel *def = &record->def;
    cairn_wheel_state state = {0};
    cn_read_wheel_state(w, v, record, &state);
    if (draw->draw_joints || (draw->draw_shapes && !draw->draw_shape)) {
        cairn_geometry tire = {.type = CAIRN_SHAPE_CYLINDER,
                               .cylinder = {VEC3_ZERO, ONTO_AXLE, def->radius, 0.5f * def->width}};
        cn_draw_geometry(draw, &tire, &state.transform, COLOR_TIRE);
    }
    if (draw->draw_joints) {
        cairn_position top = transform_apply(body_transform(w, body_at(w, v->chassis)), def->position);
        draw_segment(draw, top, state.transform.p, COLOR_TRAVEL);
    }
    if (draw->draw_contact_forces && state.is_touching) {
        vec3 axle = quat_rotate(state.transform.q, (vec3){1.0f, 0.0f, 0.0f});
        vec3 forward = vec3_normalize_or(vec3_cross(axle, state.normal), VEC3_ZERO);
        vec3 force = vec3_add_scaled(vec3_scale(state.normal, state.load), forward, state.longitudinal_force);
        force = vec3_add_scaled(force, vec3_cross(state.normal, forward), state.lateral_force);
        draw_segment(draw, state.point, position_add(state.point, vec3_scale(force, draw->force_scale)),
                     COLOR_TIRE_FORCE);
    }
}

void cn_draw_vehicle(const world *w, const cairn_debug_draw *draw, const vehicle *v) {
    FOR_EACH_WHEEL (index, w, v) {
        draw_wheel(w, draw, v, wheel_at(w, index));
    }
}
