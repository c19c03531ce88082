// Everything is worked out about the body's centre of mass, along axes in which the water's normal is Y.
//
// A force holds for a whole step, so a spring made of it would gain energy. Each such spring is therefore given the
// damping that makes it push as it will at the end of the step.
#include "dynamics/fluid_load.h"

#include "dynamics/awake.h"
#include "geometry/compound.h"
#include "geometry/convex.h"
#include "geometry/immersion.h"
#include "geometry/inertia.h"
#include "geometry/parts.h"

// A body that would bob faster than a step can follow must creep to its level, or it would hop out of the water for
// ever. So the surface looks ahead by up to this many steps, growing at this rate with (frequency * step)^2.
#define MOST_STEPS_AHEAD 5.0f
#define STEPS_AHEAD_GROWTH 20.0f

#define UP ((vec3){0.0f, 1.0f, 0.0f})

typedef struct fluid {
    vec3 velocity;
    float density, drag, lift;
    float linear_damping, angular_damping;
} fluid;

typedef struct bath {
    quat from_world;
    frame placement; ///< of the body
    float level;
    immersion wet;
    float volume; ///< of all that the water affects

    fluid water, air;
    vec3 velocity, spin;
    float time_step;

    vec3 force, torque;
    float resistance;     ///< N s/m, in any direction
    mat3 turn_resistance; ///< N m s
    float drag_factor;    ///< kg/m: the drag over the speed squared
} bath;

/// A convex part, with the box that has its inertia. Lift and the drag on spin are that box's.
typedef struct bluff_body {
    const cairn_geometry *geometry;
    quat rotation;
    float volume;
    mat3 axes;
    vec3 half_extents;
    vec3 paddles; ///< 0 for an axis about which it is round, and otherwise 1
} bluff_body;

static bluff_body describe_part(const cairn_geometry *geometry, quat rotation, const cairn_mass_data *unit) {
    bluff_body part = {.geometry = geometry, .rotation = rotation, .volume = unit->mass, .paddles = vec3_splat(1.0f)};
    quat own = QUAT_IDENTITY;
    if (geometry->type == CAIRN_SHAPE_BOX) {
        own = geometry->box.rotation;
    } else if (geometry->type == CAIRN_SHAPE_HULL) {
        own = cn_principal_axes(unit->inertia).rotation;
    } else if (geometry->type == CAIRN_SHAPE_SPHERE) {
        part.paddles = VEC3_ZERO;
    } else {
        vec3 segment = vec3_sub(geometry->capsule.center2, geometry->capsule.center1);
        own = is_round(geometry) ? geometry->cylinder.rotation : quat_between(UP, vec3_normalize_or(segment, UP));
        part.paddles.y = 0.0f;
    }
    mat3 axes = mat3_from_quat(own);
    mat3 inertia = mat3_mul(mat3_transpose(axes), mat3_mul(unit->inertia, axes));
    vec3 moments = vec3_scale((vec3){inertia.x.x, inertia.y.y, inertia.z.z}, 3.0f / unit->mass);
    vec3 squares = vec3_max(vec3_sub(vec3_splat(0.5f * (moments.x + moments.y + moments.z)), moments), VEC3_ZERO);
    part.half_extents = (vec3){sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    part.axes = mat3_from_quat(quat_mul(rotation, own));
    return part;
}

static vec3 roll_components(vec3 v) {
    return (vec3){v.y, v.z, v.x};
}

/// Damps the turning that a spring of `stiffness` (N m) resists: all but that about `free_axis`.
static void steady_spring(bath *b, float stiffness, vec3 free_axis) {
    mat3 resistance = cn_point_inertia(stiffness * b->time_step, free_axis);
    b->torque = vec3_sub(b->torque, mat3_apply(resistance, b->spin));
    b->turn_resistance = mat3_add(b->turn_resistance, resistance);
}

static void resist_travel(bath *b, const bluff_body *part, const fluid *f, float share, vec3 point) {
    vec3 velocity = vec3_sub(vec3_add(b->velocity, vec3_cross(b->spin, point)), f->velocity);
    float speed = vec3_length(velocity);
    vec3 heading = vec3_normalize_or(velocity, UP);
    float pressure = 0.5f * f->density * share;
    float drag = pressure * f->drag * cn_convex_projected_area(part->geometry, quat_unrotate(part->rotation, heading));
    float damping = f->linear_damping * f->density * share * part->volume;

    // Each face is pushed along its normal. Lift is the part of that which is across the flow.
    vec3 others = roll_components(part->half_extents);
    vec3 faces = vec3_scale(vec3_mul(others, roll_components(others)), 4.0f * pressure * f->lift);
    faces = vec3_sub(faces, vec3_splat(vec3_min_component(faces)));
    vec3 push = mat3_apply(part->axes, vec3_mul(faces, mat3_apply_transposed(part->axes, velocity)));
    vec3 lift = vec3_scale(vec3_across(push, heading), -speed);
    vec3 force = vec3_add_scaled(lift, velocity, -(drag * speed + damping));
    b->force = vec3_add(b->force, force);
    b->torque = vec3_add(b->torque, vec3_cross(point, force));

    float growth = (drag + vec3_max_component(faces)) * speed;
    float resistance = growth + drag * speed + damping;
    b->drag_factor += drag;
    b->resistance += resistance;
    b->turn_resistance = mat3_add(b->turn_resistance, cn_point_inertia(resistance, point));
    steady_spring(b, (growth + damping) * speed * fabsf(vec3_dot(point, heading)), heading); // as of a weathervane
}

static void resist_spin(bath *b, const bluff_body *part, const fluid *f, float share) {
    vec3 squares = roll_components(vec3_mul(part->half_extents, part->half_extents));
    vec3 fourths = vec3_mul(squares, squares);
    vec3 damping = vec3_scale(vec3_add(squares, roll_components(squares)),
                              f->angular_damping * f->density * share * part->volume / 3.0f);

    // The pressure on the faces, summed with its levers: a (b^4 + c^4) about the axis whose half extent is a.
    vec3 spin = vec3_mul(part->paddles, mat3_apply_transposed(part->axes, b->spin));
    vec3 levers = vec3_mul(vec3_mul(part->paddles, part->half_extents), vec3_add(fourths, roll_components(fourths)));
    vec3 drag = vec3_scale(levers, 0.5f * f->density * share * f->drag * vec3_length(spin));

    mat3 to_part = mat3_transpose(part->axes);
    b->torque =
        vec3_sub(b->torque, mat3_apply(part->axes, vec3_mul(vec3_add(damping, drag), mat3_apply(to_part, b->spin))));
    mat3 resistance = mat3_diagonal(vec3_add_scaled(damping, drag, 2.0f));
    b->turn_resistance = mat3_add(b->turn_resistance, mat3_mul(part->axes, mat3_mul(resistance, to_part)));
}

static void bathe_part(bath *b, const cairn_geometry *geometry, frame placement, bool feels_water, bool feels_wind) {
    cairn_mass_data unit = cn_convex_mass(geometry, 1.0f);
    immersion wet = {0};
    cn_immerse(&wet, geometry, unit.mass, placement, b->level);
    if (feels_water) {
        b->volume += unit.mass;
        cn_add_immersion(&b->wet, &wet, VEC3_ZERO);
    }
    float share = min_f(wet.volume / unit.mass, 1.0f);
    const float shares[2] = {feels_water ? share : 0.0f, feels_wind ? 1.0f - share : 0.0f};
    if (b->time_step == 0.0f || !(shares[0] + shares[1] > 0.0f)) {
        return;
    }

    // The centre of a sliver that is dry is lost in rounding, so it is drawn towards the centroid.
    vec3 centroid = frame_apply(placement, unit.center);
    vec3 offset = vec3_add_scaled(wet.moment, centroid, -wet.volume);
    const float levers[2] = {inverse_or_zero(max_f(wet.volume, FLT_MIN)),
                             -1.0f / (unit.mass * max_f(1.0f - share, 1e-3f))};
    bluff_body part = describe_part(geometry, placement.q, &unit);
    for (int i = 0; i < 2; i++) {
        if (shares[i] > 0.0f) {
            resist_travel(b, &part, i ? &b->air : &b->water, shares[i], vec3_add_scaled(centroid, offset, levers[i]));
            resist_spin(b, &part, i ? &b->air : &b->water, shares[i]);
        }
    }
}

static void bathe_shapes(bath *b, const world *w, const body *owner, uint64_t water_mask, uint64_t wind_mask) {
    FOR_EACH_SHAPE (index, w, owner) {
        const shape *s = shape_at(w, index);
        bool feels_water = feels_fluid(s, water_mask);
        bool feels_wind = feels_fluid(s, wind_mask);
        cairn_geometry geometry = shape_geometry(w, s);
        if (!(feels_water || feels_wind) || !cn_is_solid(&geometry)) {
            continue;
        }
        if (geometry.type != CAIRN_SHAPE_COMPOUND) {
            bathe_part(b, &geometry, b->placement, feels_water, feels_wind);
            continue;
        }
        const cairn_compound *compound = geometry.compound.compound;
        for (uint32_t i = 0; i < compound->child_count; i++) {
            frame placement = frame_mul(b->placement, child_placement(&geometry.compound, i));
            bathe_part(b, &compound->children[i].geometry, placement, feels_water, feels_wind);
        }
    }
}

static bool holds_point(const cairn_aabb *box, cairn_position p) {
    return box->lower.x <= p.x && p.x <= box->upper.x && box->lower.y <= p.y && p.y <= box->upper.y &&
           box->lower.z <= p.z && p.z <= box->upper.z;
}

/// Returns whether the body may reach the water.
static bool place_in_bath(bath *b, const world *w, const body *owner, const cairn_water_def *water) {
    cairn_position center = body_center(w, owner);
    b->from_world = QUAT_IDENTITY;
    b->level = -FLT_MAX;
    if (water && holds_point(&water->bounds, center)) {
        dvec3 offset = {water->position.x - center.x, water->position.y - center.y, water->position.z - center.z};
        b->level = (float)dvec3_dot(offset, dvec3_normalize(dvec3_from(water->normal)));
        b->from_world = quat_between(water->normal, UP);
    }
    b->placement.q = quat_mul(b->from_world, body_transform(w, owner)->q);
    b->placement.p = vec3_negate(quat_rotate(b->placement.q, owner->local_center));
    return b->level > -owner->reach;
}

cairn_submersion cn_find_submersion(const world *w, const body *b, const cairn_water_def *water) {
    bath still = {0};
    if (place_in_bath(&still, w, b, water)) {
        bathe_shapes(&still, w, b, water->mask_bits, 0);
    }
    if (!(still.wet.volume >= FLT_MIN)) {
        return (cairn_submersion){.center = body_center(w, b)};
    }
    vec3 offset = quat_unrotate(still.from_world, vec3_scale(still.wet.moment, 1.0f / still.wet.volume));
    return (cairn_submersion){position_add(body_center(w, b), offset), still.wet.volume,
                              min_f(still.wet.volume / still.volume, 1.0f)};
}

/// Adds buoyancy, and the surface's damping. Returns the resistance that this gives along the normal.
static float buoy_up(bath *b, const body *owner, vec3 gravity, float surface_damping) {
    const waterplane *cut = &b->wet.waterplane;
    vec3 lift = vec3_scale(gravity, -b->water.density); // of each cubic metre
    float stiffness = vec3_length(lift);                // of each square metre
    b->force = vec3_add_scaled(b->force, lift, b->wet.volume);
    b->torque = vec3_add(b->torque, vec3_cross(b->wet.moment, lift));
    steady_spring(b, stiffness * vec3_length(b->wet.moment), vec3_normalize_or(lift, UP)); // as of a pendulum

    float quickness = stiffness * cut->area * owner->inverse_mass * b->time_step * b->time_step;
    float steps_ahead = min_f(1.0f + STEPS_AHEAD_GROWTH * quickness, MOST_STEPS_AHEAD);
    float damping = stiffness * max_f(surface_damping, steps_ahead * b->time_step);

    // The point (x, z) of the waterplane rises at velocity.y + spin.z * x - spin.x * z.
    vec3 levers = {-cut->z, 0.0f, cut->x};
    mat3 spread = {{cut->zz, 0.0f, -cut->xz}, VEC3_ZERO, {-cut->xz, 0.0f, cut->xx}};
    b->force.y -= damping * (cut->area * b->velocity.y + vec3_dot(levers, b->spin));
    b->torque =
        vec3_add_scaled(b->torque, vec3_add_scaled(mat3_apply(spread, b->spin), levers, b->velocity.y), -damping);
    b->turn_resistance = mat3_add(b->turn_resistance, mat3_scale(spread, damping));
    return damping * cut->area;
}

/// A diagonal that is no less than a symmetric tensor: Gershgorin's, after scaling the tensor's own diagonal to ones.
static vec3 diagonal_bound(mat3 m) {
    vec3 roots = {sqrtf(fabsf(m.x.x)), sqrtf(fabsf(m.y.y)), sqrtf(fabsf(m.z.z))};
    vec3 inverses = {inverse_or_zero(roots.x), inverse_or_zero(roots.y), inverse_or_zero(roots.z)};
    return vec3_mul(roots, vec3_min(mat3_apply(mat3_abs(m), inverses), vec3_scale(roots, 3.0f)));
}

static void express_load(const bath *b, const body *owner, vec3 other_force, float surface_resistance,
                         fluid_load *load) {
    load->force = quat_unrotate(b->from_world, b->force);
    load->torque = quat_unrotate(b->from_world, b->torque);
    load->is_wet = b->wet.volume > 0.0f;

    // Drag has no slope at rest, so the slope is taken at the speed that the forces are heading for.
    float start = sqrtf(b->drag_factor * vec3_length(vec3_add(load->force, other_force)));
    vec3 normal = vec3_abs(quat_unrotate(b->from_world, UP));
    load->linear_resistance = vec3_add_scaled(vec3_splat(b->resistance + start), normal,
                                              surface_resistance * (normal.x + normal.y + normal.z));
    mat3 axes = mat3_from_quat(quat_mul(b->placement.q, owner->principal_rotation));
    load->angular_resistance = diagonal_bound(mat3_mul(mat3_transpose(axes), mat3_mul(b->turn_resistance, axes)));
}

bool cn_find_fluid_load(const world *w, const body *owner, float time_step, fluid_load *load) {
    const cairn_water_def *water = water_of(w);
    const cairn_wind_def *wind = wind_of(w);
    bath b = {.time_step = time_step};
    water = place_in_bath(&b, w, owner, water) ? water : NULL;
    if (!water && !wind) {
        return false;
    }
    b.velocity = quat_rotate(b.from_world, body_velocity(w, owner)->linear);
    b.spin = quat_rotate(b.from_world, body_velocity(w, owner)->angular);
    if (water) {
        b.water = (fluid){quat_rotate(b.from_world, water->current),
                          water->density,
                          water->drag,
                          water->lift,
                          water->linear_damping,
                          water->angular_damping};
    }
    if (wind) {
        b.air = (fluid){quat_rotate(b.from_world, wind->velocity), wind->density, wind->drag, wind->lift, 0.0f, 0.0f};
    }
    bathe_shapes(&b, w, owner, water ? water->mask_bits : 0, wind ? wind->mask_bits : 0);

    vec3 gravity = vec3_scale(w->state.core.gravity, owner->gravity_scale);
    float surface_resistance =
        water ? buoy_up(&b, owner, quat_rotate(b.from_world, gravity), water->surface_damping) : 0.0f;
    vec3 applied = read_vec3_lane(block_of_slot(w, owner->slot)->force, owner->slot % BLOCK_LANES);
    express_load(&b, owner, vec3_add_scaled(applied, gravity, inverse_or_zero(owner->inverse_mass)), surface_resistance,
                 load);
    return true;
}
