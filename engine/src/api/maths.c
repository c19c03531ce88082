// The public calls of maths.h. Those that cannot refuse leave the name of the call in progress alone.
#include "base/error.h"
#include "base/float_mode.h"
#include "geometry/double_vector.h"
#include "math/trig.h"

// A compiler assumes one floating-point mode, and may move inline arithmetic across the calls that change it. It cannot
// move a volatile read or write, so arguments and results pass through those.

static bool require_direction(vec3 v, const char *name) {
    double length = dvec3_length(dvec3_from(v));
    if (!isfinite(length) || length == 0.0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be finite and not zero, got (%g, %g, %g)", name, (double)v.x,
                  (double)v.y, (double)v.z);
        return false;
    }
    return true;
}

static quat rotation_about(vec3 axis, float angle) {
    if (!require_direction(axis, "axis")) {
        return (quat){0};
    }
    double length = dvec3_length(dvec3_from(axis));
    if (!isfinite(angle)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "angle must be finite, got %g", (double)angle);
        return (quat){0};
    }
    vec3 vector = dvec3_narrow(dvec3_scale(dvec3_from(axis), (double)cn_sin(0.5f * angle) / length));
    return (quat){vector.x, vector.y, vector.z, cn_cos(0.5f * angle)};
}

cairn_quat cairn_quat_from_axis_angle(volatile cairn_vec3 axis, volatile float angle) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    volatile quat result = rotation_about(axis, angle);
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_quat cairn_quat_between(volatile cairn_vec3 from, volatile cairn_vec3 to) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    volatile quat result =
        require_direction(from, "from") && require_direction(to, "to") ? quat_between(from, to) : (quat){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_quat cairn_quat_multiply(volatile cairn_quat a, volatile cairn_quat b) {
    float_mode host_mode = cn_enter_float_mode();
    volatile quat result = quat_mul(a, b);
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_vec3 cairn_rotate_vector(volatile cairn_quat q, volatile cairn_vec3 v) {
    float_mode host_mode = cn_enter_float_mode();
    volatile vec3 result = quat_rotate(q, v);
    cn_leave_float_mode(host_mode);
    return result;
}

static float in_default_mode(float (*function)(float), volatile float argument) {
    float_mode host_mode = cn_enter_float_mode();
    volatile float result = function(argument);
    cn_leave_float_mode(host_mode);
    return result;
}

float cairn_sin(float angle) {
    return in_default_mode(cn_sin, angle);
}

float cairn_cos(float angle) {
    return in_default_mode(cn_cos, angle);
}

float cairn_acos(float cosine) {
    return in_default_mode(cn_acos, cosine);
}

float cairn_atan2(volatile float y, volatile float x) {
    float_mode host_mode = cn_enter_float_mode();
    volatile float result = cn_atan2(y, x);
    cn_leave_float_mode(host_mode);
    return result;
}
