#include "dynamics/mass.h"

#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/contact.h"
#include "geometry/flat.h"
#include "geometry/inertia.h"
#include "geometry/measure.h"

static cairn_mass_data shape_mass(const world *w, const shape *s, bool ignore_density) {
    cairn_geometry geometry = shape_geometry(w, s);
    return (is_planar(w) ? cn_flat_mass : cn_geometry_mass)(&geometry, ignore_density ? 1.0f : s->density);
}

/// Adds the shapes up one at a time, each time about the new common centre, which keeps precision far from the origin.
static cairn_mass_data sum_shapes(const world *w, const body *b, bool ignore_density) {
    cairn_mass_data sum = {0};
    FOR_EACH_SHAPE (index, w, b) {
        cairn_mass_data part = shape_mass(w, shape_at(w, index), ignore_density);
        if (part.mass < SMALLEST_MASS) {
            continue;
        }
        float share = part.mass / (sum.mass + part.mass);
        mat3 between = cn_point_inertia(sum.mass * share, vec3_sub(part.center, sum.center));
        sum.inertia = mat3_add(mat3_add(sum.inertia, part.inertia), between);
        sum.center = vec3_lerp(sum.center, part.center, share);
        sum.mass += part.mass;
    }
    sum.inertia = is_planar(w) ? mat3_diagonal((vec3){0.0f, 0.0f, sum.inertia.z.z}) : sum.inertia;
    return sum;
}

cairn_mass_data cn_scale_mass(cairn_mass_data data, float mass) {
    // Two steps, as the ratio of the masses can overflow.
    data.inertia = data.mass > 0.0f ? mat3_scale(mat3_scale(data.inertia, 1.0f / data.mass), mass) : data.inertia;
    data.mass = mass;
    return data;
}

/// What the body moves as. One with no mass of its own moves as if its shapes weighed a kilogram.
static cairn_mass_data resolve_mass(const world *w, body *b) {
    cairn_mass_data data = sum_shapes(w, b, false);
    bool is_weightless = data.mass == 0.0f;
    if (is_weightless) {
        data = cn_scale_mass(sum_shapes(w, b, true), 1.0f);
    }
    if (b->flags & BODY_MASS_SET) {
        data = cn_scale_mass(data, b->mass_data.mass);
    }
    data.center = b->flags & BODY_CENTER_SET ? b->mass_data.center : data.center;
    data.inertia = b->flags & BODY_INERTIA_SET ? b->mass_data.inertia : data.inertia;

    b->mass_data = data;
    if (is_weightless && !(b->flags & BODY_MASS_SET)) {
        b->mass_data.mass = 0.0f;
        b->mass_data.inertia = b->flags & BODY_INERTIA_SET ? data.inertia : mat3_diagonal(VEC3_ZERO);
    }
    return data;
}

static void set_response(body *b, const cairn_mass_data *data) {
    principal_axes axes = cn_principal_axes(data->inertia);
    b->inverse_mass = data->mass > 0.0f ? 1.0f / max_f(data->mass, SMALLEST_MASS) : 0.0f;
    b->principal_moments = cn_usable_moments(axes.moments);
    b->principal_rotation = axes.rotation;
    b->local_center = data->center;
}

void cn_extend_body(world *w, uint32_t shape_index) {
    shape *s = edit_shape(w, shape_index);
    body *b = edit_body(w, s->body);
    cairn_geometry geometry = shape_geometry(w, s);
    s->core_reach = cn_geometry_core_reach(&geometry, b->local_center);
    b->inner_radius = min_f(b->inner_radius, s->inner_radius);
    b->core_reach = max_f(b->core_reach, s->core_reach);
    b->reach = max_f(b->reach, s->core_reach + cn_geometry_rounding(&geometry));
}

void cn_update_mass(world *w, uint32_t body_index) {
    body *b = edit_body(w, body_index);
    vec3 old_center = b->local_center;
    cairn_mass_data data = b->type == CAIRN_BODY_DYNAMIC ? resolve_mass(w, b) : (cairn_mass_data){0};
    set_response(b, &data);

    b->inner_radius = FLT_MAX;
    b->core_reach = b->reach = 0.0f;
    FOR_EACH_SHAPE (index, w, b) {
        cn_extend_body(w, index);
    }
    cn_sync_slot(w, body_index);

    vec3 shift = quat_rotate(body_transform(w, b)->q, vec3_sub(b->local_center, old_center));
    if (!vec3_is_zero(shift)) {
        twist velocity = *body_velocity(w, b);
        cn_store_velocity(w, body_index, vec3_add(velocity.linear, vec3_cross(velocity.angular, shift)),
                          velocity.angular);
        cn_expire_contacts(w, body_index);
    }
}

vec3 cn_inverse_moments(const body *b) {
    vec3 moments = b->principal_moments;
    return (vec3){inverse_or_zero(moments.x), inverse_or_zero(moments.y), inverse_or_zero(moments.z)};
}

vec3 cn_angular_response(const body *b, quat rotation, vec3 impulse) {
    mat3 axes = mat3_from_quat(quat_mul(rotation, b->principal_rotation));
    mat3 inverse = mat3_mul(mat3_mul(axes, mat3_diagonal(cn_inverse_moments(b))), mat3_transpose(axes));

    // A lock answers with whatever torque about its axis keeps that axis still.
    for (uint32_t axis = 0; axis < 3; axis++) {
        vec3 column = axis == 0 ? inverse.x : axis == 1 ? inverse.y : inverse.z;
        if (b->flags & BODY_LOCK_ANGULAR_X << axis) {
            vec3 share = vec3_scale(column, -inverse_or_zero(vec3_component(column, axis)));
            inverse = mat3_add(
                inverse, (mat3){vec3_scale(column, share.x), vec3_scale(column, share.y), vec3_scale(column, share.z)});
        }
    }
    return mat3_apply(inverse, impulse);
}
