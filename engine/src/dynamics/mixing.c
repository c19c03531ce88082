#include "dynamics/mixing.h"

#include "dynamics/callbacks.h"
#include "dynamics/contact.h"
#include "dynamics/locks.h"
#include "geometry/convex.h"
#include "state/materials.h"

cairn_surface_material cn_contact_material(const world *w, const contact *c, int side) {
    const shape *s = shape_at(w, c->shapes[side]);
    return is_piece(c) ? cn_part_material(w, s, contact_part_id(c, side)) : s->material;
}

static cairn_combine_rule winning_rule(cairn_combine_rule a, cairn_combine_rule b) {
    return a == CAIRN_COMBINE_DEFAULT || (b != CAIRN_COMBINE_DEFAULT && b < a) ? b : a;
}

static float combine(float a, float b, cairn_combine_rule rule_a, cairn_combine_rule rule_b, float by_default) {
    switch (winning_rule(rule_a, rule_b)) {
    case CAIRN_COMBINE_AVERAGE:
        return 0.5f * (a + b);
    case CAIRN_COMBINE_MINIMUM:
        return min_f(a, b);
    case CAIRN_COMBINE_MAXIMUM:
        return max_f(a, b);
    case CAIRN_COMBINE_MULTIPLY:
        return a * b;
    default:
        return by_default;
    }
}

float cn_mix_friction(const cairn_surface_material *a, const cairn_surface_material *b) {
    return combine(a->friction, b->friction, a->friction_combine, b->friction_combine,
                   sqrtf(a->friction * b->friction));
}

/// The larger radius on which either dynamic side can roll.
static float rolling_radius(const world *w, const contact *c) {
    float radius = 0.0f;
    for (int side = 0; side < 2; side++) {
        if (body_at(w, c->bodies[side])->type == CAIRN_BODY_DYNAMIC) {
            cairn_geometry whole = shape_geometry(w, shape_at(w, c->shapes[side]));
            part rolled = cn_get_part(&whole, contact_part_id(c, side));
            radius = max_f(radius, cn_convex_rolling_radius(&rolled.geometry));
        }
    }
    return radius;
}

void cn_turn_surface_velocity(const world *w, const contact *c, manifold_record *record) {
    vec3 velocities[2];
    for (int side = 0; side < 2; side++) {
        quat rotation = body_transform(w, body_at(w, c->bodies[side]))->q;
        velocities[side] = quat_rotate(rotation, cn_contact_material(w, c, side).tangent_velocity);
    }
    store_vec3(record->surface_velocity, vec3_sub(velocities[0], velocities[1]));
}

void cn_mix_materials(world *w, const contact *c, manifold_record *record) {
    const cairn_surface_material materials[2] = {cn_contact_material(w, c, 0), cn_contact_material(w, c, 1)};
    const cairn_surface_material *a = &materials[0];
    const cairn_surface_material *b = &materials[1];
    float friction = cn_mix_friction(a, b);
    float restitution = combine(a->restitution, b->restitution, a->restitution_combine, b->restitution_combine,
                                max_f(a->restitution, b->restitution));
    record->friction = cn_ask_mixer(w, CALLBACK_FRICTION, c->shapes, materials, friction);
    record->restitution = cn_ask_mixer(w, CALLBACK_RESTITUTION, c->shapes, materials, restitution);

    float resistance = max_f(a->rolling_resistance, b->rolling_resistance);
    record->rolling_limit = resistance > 0.0f ? resistance * rolling_radius(w, c) : 0.0f;

    bool is_conveyor = !vec3_is_zero(a->tangent_velocity) || !vec3_is_zero(b->tangent_velocity);
    store_vec3(record->surface_velocity, VEC3_ZERO);
    if (is_conveyor) {
        cn_turn_surface_velocity(w, c, record);
    }

    uint32_t type_a = body_at(w, c->bodies[0])->type;
    uint32_t shape_flags = shape_at(w, c->shapes[0])->flags | shape_at(w, c->shapes[1])->flags;
    record->flags = with_flag(0, MANIFOLD_STATIC_A, type_a == CAIRN_BODY_STATIC) |
                    with_flag(0, MANIFOLD_KINEMATIC_A, type_a == CAIRN_BODY_KINEMATIC) |
                    with_flag(0, MANIFOLD_ROLLING, record->rolling_limit > 0.0f) |
                    with_flag(0, MANIFOLD_CONVEYOR, is_conveyor) | with_flag(0, MANIFOLD_PIECE, is_piece(c)) |
                    with_flag(0, MANIFOLD_PRE_SOLVE, shape_flags & SHAPE_PRE_SOLVE) |
                    with_flag(0, MANIFOLD_LOCKED, cn_has_locked_body(w, c));
    if (record->flags & MANIFOLD_LOCKED) {
        cn_respect_locks(w, c, record);
    }
}
