// Handing a body's mass and motion to its pieces. They move as the one rigid body that has its momentum and its angular
// momentum. That is the body's own motion, unless the user gave it an inertia that its shapes do not have, or a centre
// that no sharing of the mass can reach.
//
// All of this is along the body's axes, which the pieces share.
#include "systems/fracture.h"

#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/mass.h"
#include "dynamics/push.h"
#include "geometry/double_vector.h"
#include "geometry/inertia.h"
#include "geometry/measure.h"

/// Differences under this share are rounding, and are not made up for.
#define ROUNDING_SHARE 5e-5

/// The density of a weightless piece, as a share of the mean. A body with no mass at all would move as a kilogram.
#define WEIGHTLESS_SHARE 1e-6

/// The most by which a piece is made heavier or lighter to keep a centre that was set.
#define MOST_BIAS 10.0f

enum { BIAS_ROUNDS = 32 };

typedef struct piece_list {
    world *w;
    const cairn_fracture_event *events;
    uint32_t count;
} piece_list;

static const body *piece_at(piece_list pieces, uint32_t i) {
    return body_at(pieces.w, pieces.events[i].piece_id.index);
}

static vec3 center_of(piece_list pieces, uint32_t i) {
    return vec3_add(pieces.events[i].local_position, piece_at(pieces, i)->local_center);
}

static double volume_of(const world *w, const body *b) {
    double volume = 0.0;
    FOR_EACH_SHAPE (index, w, b) {
        cairn_geometry geometry = shape_geometry(w, shape_at(w, index));
        volume += (double)cn_geometry_mass(&geometry, 1.0f).mass;
    }
    return volume;
}

static void override_mass(piece_list pieces, uint32_t i, double mass) {
    uint32_t index = pieces.events[i].piece_id.index;
    body *piece = edit_body(pieces.w, index);
    piece->mass_data.mass = clamp_f((float)mass, FLT_MIN, CAIRN_MAX_MAGNITUDE);
    piece->flags |= BODY_MASS_SET;
    cn_update_mass(pieces.w, index);
}

/// Overrides the masses of the pieces only where their shapes' do not add up to the body's.
static void share_mass(piece_list pieces, const body *b) {
    double natural = 0.0;
    double volume = 0.0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        natural += (double)piece_at(pieces, i)->mass_data.mass;
        volume += volume_of(pieces.w, piece_at(pieces, i));
    }
    bool has_own_mass = b->type == CAIRN_BODY_DYNAMIC || (b->flags & BODY_MASS_SET);
    double wanted = has_own_mass ? (double)b->mass_data.mass : natural;
    wanted = wanted > 0.0 ? wanted : 1.0;
    bool is_scaled = (b->flags & BODY_MASS_SET) || fabs(wanted - natural) > ROUNDING_SHARE * wanted;

    for (uint32_t i = 0; i < pieces.count; i++) {
        const body *piece = piece_at(pieces, i);
        double own = (double)piece->mass_data.mass;
        if (is_scaled || own == 0.0) {
            double share = own > 0.0 ? own / natural
                                     : volume_of(pieces.w, piece) / volume * (natural > 0.0 ? WEIGHTLESS_SHARE : 1.0);
            override_mass(pieces, i, share * wanted);
        }
    }
}

/// Of the pieces as one body, with the inertia for each kilogram, which cannot overflow.
static cairn_mass_data combine(piece_list pieces) {
    double mass = 0.0;
    dvec3 moment = {0};
    for (uint32_t i = 0; i < pieces.count; i++) {
        double own = (double)piece_at(pieces, i)->mass_data.mass;
        mass += own;
        moment = dvec3_add_scaled(moment, dvec3_from(center_of(pieces, i)), own);
    }
    cairn_mass_data whole = {.mass = (float)mass, .center = dvec3_narrow(dvec3_scale(moment, 1.0 / mass))};
    for (uint32_t i = 0; i < pieces.count; i++) {
        const cairn_mass_data *own = &piece_at(pieces, i)->mass_data;
        mat3 offset = cn_point_inertia(own->mass / whole.mass, vec3_sub(center_of(pieces, i), whole.center));
        whole.inertia = mat3_add(whole.inertia, mat3_add(mat3_scale(own->inertia, 1.0f / whole.mass), offset));
    }
    return whole;
}

/// Solves `tensor * result = amount`: for an inertia, the turning that an angular momentum or a torque gives.
static vec3 divide_by(mat3 tensor, vec3 amount) {
    principal_axes axes = cn_principal_axes(tensor);
    float least = max_f(FLT_EPSILON * vec3_max_component(axes.moments), FLT_MIN);
    vec3 moments = vec3_max(axes.moments, vec3_splat(least));
    vec3 own = quat_unrotate(axes.rotation, amount);
    vec3 result = {own.x / moments.x, own.y / moments.y, own.z / moments.z};
    return quat_rotate(axes.rotation, vec3_limit(result, vec3_splat(CAIRN_MAX_RATE)));
}

static double biased_mass(piece_list pieces, uint32_t i, vec3 middle, vec3 slope) {
    float bias = 1.0f + vec3_dot(slope, vec3_sub(center_of(pieces, i), middle));
    return (double)piece_at(pieces, i)->mass_data.mass * (double)clamp_f(bias, 1.0f / MOST_BIAS, MOST_BIAS);
}

/// Makes the pieces heavier towards a centre that was set, until it is theirs too. If the centre jumped instead, the
/// angular momentum could only be kept by a spin that grows with the body's speed.
static void keep_center(piece_list pieces, const body *b) {
    cairn_mass_data whole = combine(pieces);
    if (vec3_length(vec3_sub(b->local_center, whole.center)) <= (float)ROUNDING_SHARE * b->reach) {
        return;
    }
    // The mean of r r^T, which is how a slope in density moves the centre. It counts the spread within each piece too,
    // so a round falls short rather than overshoots, and a row of pieces is no special case.
    float half_trace = 0.5f * (whole.inertia.x.x + whole.inertia.y.y + whole.inertia.z.z);
    mat3 spread = mat3_add(mat3_diagonal(vec3_splat(half_trace)), mat3_scale(whole.inertia, -1.0f));
    vec3 center = whole.center;
    vec3 slope = VEC3_ZERO;
    double mass = 0.0;
    for (uint32_t round = 0; round < BIAS_ROUNDS; round++) {
        slope = vec3_add(slope, divide_by(spread, vec3_sub(b->local_center, center)));
        dvec3 moment = {0};
        mass = 0.0;
        for (uint32_t i = 0; i < pieces.count; i++) {
            double own = biased_mass(pieces, i, whole.center, slope);
            mass += own;
            moment = dvec3_add_scaled(moment, dvec3_from(center_of(pieces, i)), own);
        }
        center = dvec3_narrow(dvec3_scale(moment, 1.0 / mass));
    }
    for (uint32_t i = 0; i < pieces.count; i++) {
        override_mass(pieces, i, biased_mass(pieces, i, whole.center, slope) * (double)whole.mass / mass);
    }
}

/// `shift` is from the pieces' centre to the body's.
static vec3 common_spin(const body *b, const cairn_mass_data *whole, vec3 shift, vec3 velocity, vec3 spin) {
    if (!(b->mass_data.mass > 0.0f)) {
        return spin;
    }
    vec3 wanted = mat3_apply(mat3_scale(b->mass_data.inertia, 1.0f / b->mass_data.mass), spin);
    if ((b->flags & BODY_CENTER_SET) || vec3_length(shift) > (float)ROUNDING_SHARE * b->reach) {
        wanted = vec3_add(wanted, vec3_cross(shift, velocity));
    }
    vec3 missing = vec3_sub(wanted, mat3_apply(whole->inertia, spin));
    bool is_missing = vec3_length(missing) > (float)ROUNDING_SHARE * vec3_length(wanted);
    return is_missing ? vec3_add(spin, divide_by(whole->inertia, missing)) : spin;
}

/// Passes on the force and the torque that were applied for the coming step, so that the pieces accelerate as one.
static void share_forces(piece_list pieces, const body *b, const cairn_mass_data *whole, vec3 shift, quat rotation) {
    const body_block *block = block_of_slot(pieces.w, b->slot);
    vec3 force = quat_unrotate(rotation, read_vec3_lane(block->force, b->slot % BLOCK_LANES));
    vec3 torque = quat_unrotate(rotation, read_vec3_lane(block->torque, b->slot % BLOCK_LANES));
    torque = vec3_add(torque, vec3_cross(shift, force));
    vec3 turning = divide_by(whole->inertia, vec3_scale(torque, 1.0f / whole->mass));
    for (uint32_t i = 0; i < pieces.count; i++) {
        const cairn_mass_data *own = &piece_at(pieces, i)->mass_data;
        vec3 swing = vec3_cross(turning, vec3_sub(center_of(pieces, i), whole->center));
        vec3 own_force = vec3_add_scaled(vec3_scale(force, own->mass / whole->mass), swing, own->mass);
        vec3 own_torque = mat3_apply(own->inertia, turning);
        if (isfinite(vec3_length(own_force) + vec3_length(own_torque))) {
            cn_apply_force(pieces.w, pieces.events[i].piece_id.index, quat_rotate(rotation, own_force),
                           quat_rotate(rotation, own_torque), false);
        }
    }
}

void cn_share_motion(world *w, uint32_t body_index, const cairn_fracture_event *events, uint32_t count) {
    const body *b = body_at(w, body_index);
    piece_list pieces = {w, events, count};
    share_mass(pieces, b);
    if (b->type == CAIRN_BODY_DYNAMIC && (b->flags & BODY_CENTER_SET)) {
        keep_center(pieces, b);
    }
    cairn_mass_data whole = combine(pieces);

    quat rotation = body_transform(w, b)->q;
    twist motion = *body_velocity(w, b);
    vec3 spin = quat_unrotate(rotation, motion.angular);
    vec3 pivot = VEC3_ZERO; // the point that has the linear velocity
    if (b->type == CAIRN_BODY_DYNAMIC) {
        vec3 shift = vec3_sub(b->local_center, whole.center);
        spin = common_spin(b, &whole, shift, quat_unrotate(rotation, motion.linear), spin);
        pivot = whole.center;
        if (is_awake(b)) {
            share_forces(pieces, b, &whole, shift, rotation);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        vec3 swing = quat_rotate(rotation, vec3_cross(spin, vec3_sub(center_of(pieces, i), pivot)));
        cn_store_velocity(w, events[i].piece_id.index, vec3_add(motion.linear, swing), quat_rotate(rotation, spin));
    }
}
