#include "api/planar_access.h"

#include "math/trig.h"

planar_call cn_begin_planar(world *w) {
    if (w && !is_planar(w)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "this is only for 2D worlds, and the world is 3D");
        w = NULL;
    }
    float_mode host_mode = cn_enter_float_mode();
    return (planar_call){w, w ? (double)w->state.core.units_per_meter : 1.0, host_mode};
}

cairn_status cn_end_planar(const planar_call *call) {
    cn_leave_float_mode(call->host_mode);
    return call->w ? CAIRN_OK : refusal();
}

static void check_point(planar_call *call, cairn_position point, field_range range, const char *name) {
    require(call, call->w && cn_validate_scaled_triple(point, range, name, call->units) == CAIRN_OK);
}

void cn_check_lengths(planar_call *call, const field *fields, const void *values) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        const void *value = (const char *)values + f->offset;
        if (f->kind == FIELD_POSITION) {
            check_point(call, *(const cairn_position *)value, RANGE_COORDINATE, f->name);
        } else if (f->kind == FIELD_VECTOR) {
            const vec3 *vector = value; // whose z is zero or axial, and no length
            check_point(call, (cairn_position){vector->x, vector->y, 0.0}, f->range, f->name);
        }
    }
}

cairn_status cn_submit_planar(planar_call *call, command *c) {
    if (call->w) {
        cn_check_lengths(call, cn_describe_command(c->number)->fields, &c->arguments);
    }
    require(call, call->w && cn_submit(call->w, c) == CAIRN_OK);
    return cn_end_planar(call);
}

static double scale_of(const planar_call *call, int power) {
    return power == 0 ? 1.0 : power == 1 ? call->units : call->units * call->units;
}

float cn_to_meters(const planar_call *call, float value, int power) {
    return (float)((double)value / scale_of(call, power));
}

float cn_to_units(const planar_call *call, float value, int power) {
    return (float)((double)value * scale_of(call, power));
}

vec3 cn_take_vector(const planar_call *call, vec2 v) {
    return (vec3){cn_to_meters(call, v.x, 1), cn_to_meters(call, v.y, 1), 0.0f};
}

cairn_position cn_take_position(const planar_call *call, cairn_position_2d p) {
    return (cairn_position){p.x / call->units, p.y / call->units, 0.0};
}

float cn_take_number(planar_call *call, float value, int power, field_range range, const char *name) {
    float taken = cn_to_meters(call, value, power);
    require(call, call->w && cn_validate_scaled_number(taken, range, name, scale_of(call, power)) == CAIRN_OK);
    return call->w ? taken : 0.0f;
}

cairn_position cn_take_point(planar_call *call, cairn_position_2d point, field_range range, const char *name) {
    cairn_position taken = cn_take_position(call, point);
    check_point(call, taken, range, name);
    return taken;
}

vec3 cn_take_axial(planar_call *call, float value, int power, field_range range, const char *name) {
    return (vec3){0.0f, 0.0f, cn_take_number(call, value, power, range, name)};
}

quat cn_take_angle(planar_call *call, float angle, const char *name) {
    float half = 0.5f * cn_take_axial(call, angle, 0, RANGE_SIGNED_RATE, name).z;
    return (quat){0.0f, 0.0f, cn_sin(half), cn_cos(half)};
}

cairn_transform cn_take_transform(planar_call *call, cairn_transform_2d transform) {
    return (cairn_transform){cn_take_position(call, transform.p), cn_take_angle(call, transform.angle, "angle")};
}

vec2 cn_give_vector(const planar_call *call, vec3 v) {
    return (vec2){cn_to_units(call, v.x, 1), cn_to_units(call, v.y, 1)};
}

cairn_position_2d cn_give_position(const planar_call *call, cairn_position p) {
    return (cairn_position_2d){p.x * call->units, p.y * call->units};
}

float cn_give_angle(quat q) {
    return 2.0f * cn_atan2(q.w < 0.0f ? -q.z : q.z, fabsf(q.w));
}

cairn_transform_2d cn_give_transform(const planar_call *call, const cairn_transform *transform) {
    return (cairn_transform_2d){cn_give_position(call, transform->p), cn_give_angle(transform->q)};
}

cairn_status cn_make_planar(world *w, float units_per_meter) {
    cairn_status status = cn_validate_number(units_per_meter, RANGE_UNITS, "units_per_meter");
    w->state.core.units_per_meter = status == CAIRN_OK ? units_per_meter : 0.0f;
    return status;
}
