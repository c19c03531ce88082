#include "dynamics/locks.h"

#include "dynamics/awake.h"
#include "dynamics/contact.h"
#include "dynamics/mass.h"
#include "dynamics/touch.h"

/// A push that moves its point less than this share of what it would move the heavier body, unlocked, is blocked.
#define BLOCKED_SHARE 1e-3f

/// m. Left between surfaces that cannot be pushed apart, so that they bear no load until one tilts.
#define IDLE_GAP 1e-4f

bool cn_has_locked_body(const world *w, const contact *c) {
    const body *a = body_at(w, c->bodies[0]);
    return (body_at(w, c->bodies[1])->flags & BODY_LOCKS) || (a->type == CAIRN_BODY_DYNAMIC && (a->flags & BODY_LOCKS));
}

static bool is_blocked_at(const world *w, const contact *c, const manifold_record *record, vec3 offset) {
    vec3 normal = vec3_from(record->normal);
    float response = 0.0f;
    float least_inverse_mass = FLT_MAX;
    for (int side = 0; side < 2; side++) {
        const body *b = body_at(w, c->bodies[side]);
        if (b->type == CAIRN_BODY_DYNAMIC) {
            vec3 torque = vec3_cross(vec3_add(vec3_from(record->anchors[side]), offset), normal);
            response += b->inverse_mass * vec3_length_squared(apply_locks(normal, b->flags, BODY_LOCK_LINEAR_X)) +
                        vec3_dot(torque, cn_angular_response(b, body_transform(w, b)->q, torque));
            least_inverse_mass = min_f(least_inverse_mass, b->inverse_mass);
        }
    }
    return response < BLOCKED_SHARE * least_inverse_mass;
}

void cn_respect_locks(const world *w, const contact *c, manifold_record *record) {
    uint32_t point_count = (uint32_t)record->point_count;
    bool is_blocked[MAX_MANIFOLD_POINTS];
    uint32_t blocked_count = 0;
    for (uint32_t i = 0; i < point_count; i++) {
        is_blocked[i] = is_blocked_at(w, c, record, cn_point_offset(record, i));
        blocked_count += is_blocked[i];
    }
    if (blocked_count == point_count) {
        record->flags |= MANIFOLD_BLOCKED;
        cn_clear_impulses(record);
        return;
    }

    // Points that can only trade the overlap among themselves, by tilting the body, are told that there is none.
    float lift = is_blocked_at(w, c, record, VEC3_ZERO) ? max_f(IDLE_GAP - least_separation(record), 0.0f) : 0.0f;
    for (uint32_t i = 0; i < point_count; i++) {
        record->separations[i] = is_blocked[i] ? SPECULATIVE_DISTANCE : record->separations[i] + lift;
    }
}
