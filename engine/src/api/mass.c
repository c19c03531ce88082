// The public functions of mass.h.
#include <cairn/mass.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "command/field.h"
#include "geometry/inertia.h"
#include "geometry/mass_sum.h"
#include "geometry/measure.h"
#include "geometry/validate.h"

/// Of a whole's mass or inertia: what the rounding of floats can leave behind when a part is taken from it.
#define ROUNDING_SHARE 1e-6f

#define MASS_FIELD(owner, member, kind, range) \
    { owner #member, offsetof(cairn_mass_data, member), FIELD_##kind, RANGE_##range }
#define MASS_FIELDS(owner)                                                                    \
    {                                                                                         \
        MASS_FIELD(owner, mass, FLOAT, MAGNITUDE), MASS_FIELD(owner, center, VECTOR, OFFSET), \
            MASS_FIELD(owner, inertia, INERTIA, ANY), {                                       \
            0                                                                                 \
        }                                                                                     \
    }

static const field lone_fields[] = MASS_FIELDS("");
static const field a_fields[] = MASS_FIELDS("a.");
static const field b_fields[] = MASS_FIELDS("b.");
static const field whole_fields[] = MASS_FIELDS("whole.");
static const field part_fields[] = MASS_FIELDS("part.");
static const field result_fields[] = MASS_FIELDS("the resulting ");

static bool accept(const field *fields, cairn_mass_data *data) {
    return cn_validate_fields(fields, data) == CAIRN_OK;
}

/// Ends a call. Whatever it gives can be given to another.
static cairn_mass_data deliver(bool is_valid, cairn_mass_data *result, float_mode host_mode) {
    is_valid = is_valid && accept(result_fields, result);
    cn_leave_float_mode(host_mode);
    return is_valid ? *result : (cairn_mass_data){0};
}

cairn_mass_data cairn_mass_properties(cairn_geometry geometry, float density) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_mass_data result = {0};
    bool is_valid = cn_validate_geometry(&geometry) == CAIRN_OK &&
                    cn_validate_range(density, 0.0f, CAIRN_MAX_MAGNITUDE, "density") == CAIRN_OK &&
                    cn_enclosed_mass(&geometry, density, &result) == CAIRN_OK;
    return deliver(is_valid, &result, host_mode);
}

static cairn_mass_data combine(const cairn_mass_data *a, const cairn_mass_data *b, double factor) {
    mass_sum sum = {.origin = dvec3_from(a->mass >= b->mass ? a->center : b->center)};
    cn_add_to_mass_sum(&sum, a, 1.0);
    cn_add_to_mass_sum(&sum, b, factor);
    return cn_finish_mass_sum(&sum);
}

cairn_mass_data cairn_add_mass(cairn_mass_data a, cairn_mass_data b) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    bool is_valid = accept(a_fields, &a) && accept(b_fields, &b);
    cairn_mass_data result = combine(&a, &b, 1.0);
    return deliver(is_valid, &result, host_mode);
}

static mat3 tensor_from(quat rotation, vec3 moments) {
    mat3 axes = mat3_from_quat(rotation);
    return mat3_mul(mat3_mul(axes, mat3_diagonal(moments)), mat3_transpose(axes));
}

/// About the whole's centre, since what a part of the same mass leaves has no centre of its own.
static mat3 unmatched_inertia(const cairn_mass_data *whole, const cairn_mass_data *part) {
    vec3 offset = vec3_sub(part->center, whole->center);
    bool is_displaced = vec3_length(offset) > ROUNDING_SHARE * vec3_length(whole->center);
    mat3 taken = mat3_add(part->inertia, cn_point_inertia(is_displaced ? part->mass : 0.0f, offset));
    return mat3_add(whole->inertia, mat3_scale(taken, -1.0f));
}

static bool subtract(const cairn_mass_data *whole, const cairn_mass_data *part, cairn_mass_data *rest) {
    bool takes_all = fabsf(whole->mass - part->mass) <= ROUNDING_SHARE * whole->mass;
    if (!takes_all && part->mass > whole->mass) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "part.mass must be at most whole.mass, which is %g, got %g",
                  (double)whole->mass, (double)part->mass);
        return false;
    }
    *rest = takes_all ? (cairn_mass_data){0} : combine(whole, part, -1.0);
    principal_axes axes = cn_principal_axes(takes_all ? unmatched_inertia(whole, part) : rest->inertia);
    float least = vec3_min_component(axes.moments);
    if (least < -ROUNDING_SHARE * (whole->inertia.x.x + whole->inertia.y.y + whole->inertia.z.z)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "part must lie within whole, but leaves a moment of inertia of %g",
                  (double)least);
        return false;
    }
    if (least < 0.0f && !takes_all) {
        rest->inertia = tensor_from(axes.rotation, cn_usable_moments(axes.moments));
    }
    return true;
}

cairn_mass_data cairn_subtract_mass(cairn_mass_data whole, cairn_mass_data part) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_mass_data result = {0};
    bool is_valid = accept(whole_fields, &whole) && accept(part_fields, &part) && subtract(&whole, &part, &result);
    return deliver(is_valid, &result, host_mode);
}

cairn_mass_data cairn_transform_mass(cairn_mass_data data, cairn_frame placement) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    bool is_valid = accept(lone_fields, &data) && cn_validate_offset(placement.p, "position") == CAIRN_OK &&
                    cn_validate_rotation(&placement.q, "rotation") == CAIRN_OK;
    cairn_mass_data result = cn_place_mass(data, placement);
    return deliver(is_valid, &result, host_mode);
}

static cairn_principal_mass diagonalize(const cairn_mass_data *data) {
    principal_axes axes = cn_principal_axes(data->inertia);
    vec3 moments = cn_usable_moments(axes.moments);
    vec3 inverses = {inverse_or_zero(moments.x), inverse_or_zero(moments.y), inverse_or_zero(moments.z)};
    float inverse_mass = data->mass > 0.0f ? 1.0f / max_f(data->mass, SMALLEST_MASS) : 0.0f;
    return (cairn_principal_mass){inverse_mass, moments, inverses, axes.rotation, tensor_from(axes.rotation, inverses)};
}

cairn_principal_mass cairn_principal_axes(cairn_mass_data data) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    // Volatile, so that the arithmetic cannot be moved to after the host's mode is back.
    volatile cairn_principal_mass result = accept(lone_fields, &data) ? diagonalize(&data) : (cairn_principal_mass){0};
    cn_leave_float_mode(host_mode);
    return result;
}
