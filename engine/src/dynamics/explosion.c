#include "dynamics/explosion.h"

#include "base/error.h"
#include "base/sort.h"
#include "collision/distance.h"
#include "dynamics/broad_phase.h"
#include "dynamics/push.h"
#include "dynamics/tree.h"
#include "geometry/convex.h"
#include "geometry/flat.h"
#include "geometry/parts.h"

typedef struct blast {
    world *w;
    const cairn_explosion_def *def;
    uint32_t shape_count;

    // For one shape, in its body's frame.
    vec3 origin;
    vec3 center_of_mass;
    vec3 impulse, angular_impulse;
    bool is_in_range;
} blast;

static bool list_shape(void *context, uint32_t index) {
    blast *b = context;
    const shape *s = shape_at(b->w, index);
    if ((s->category_bits & b->def->mask_bits) && !(s->flags & SHAPE_SENSOR) &&
        body_at(b->w, s->body)->type == CAIRN_BODY_DYNAMIC) {
        b->w->scratch.keys.data[b->shape_count++] = index;
    }
    return true;
}

/// The width that a flat shape shows along a direction, which in a planar world stands for its area.
static float flat_shadow(const cairn_geometry *geometry, vec3 direction) {
    flat_convex outline;
    cn_flatten_convex(geometry, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &outline);
    vec2 across = vec2_left(flatten(direction));
    float lower = FLT_MAX;
    float upper = -FLT_MAX;
    for (uint32_t i = 0; i < outline.count; i++) {
        float reach = vec2_dot(outline.corners[i], across);
        lower = min_f(lower, reach);
        upper = max_f(upper, reach);
    }
    return upper - lower + 2.0f * outline.radius;
}

static bool push_part(void *context, const part *p) {
    blast *b = context;
    const cairn_geometry point = {.type = CAIRN_SHAPE_SPHERE};
    frame origin = {frame_unapply(p->placement, b->origin), QUAT_IDENTITY};
    collision_cache cache = {0};
    closest_points closest = cn_closest_points(&p->geometry, &point, &origin, &cache);
    float beyond = closest.distance - b->def->radius;
    if (beyond > 0.0f && beyond >= b->def->falloff) {
        return true;
    }

    // A blast inside a part pushes on its middle.
    vec3 target = closest.distance > 0.0f ? closest.point_a : cn_convex_centroid(&p->geometry);
    target.z = is_planar(b->w) ? 0.0f : target.z;
    vec3 direction = vec3_normalize_or(vec3_sub(target, origin.p), (vec3){0.0f, 1.0f, 0.0f});
    float share = beyond > 0.0f ? 1.0f - beyond / b->def->falloff : 1.0f;
    float shadow = (is_planar(b->w) ? flat_shadow : cn_convex_projected_area)(&p->geometry, direction);
    float magnitude = share * b->def->impulse_per_area * shadow;
    vec3 impulse = vec3_scale(quat_rotate(p->placement.q, direction),
                              clamp_f(magnitude, -CAIRN_MAX_MAGNITUDE, CAIRN_MAX_MAGNITUDE));
    b->impulse = vec3_add(b->impulse, impulse);
    b->angular_impulse = vec3_add(b->angular_impulse,
                                  vec3_cross(vec3_sub(frame_apply(p->placement, target), b->center_of_mass), impulse));
    b->is_in_range = true;
    return true;
}

static void push_shape(world *w, const cairn_explosion_def *def, const shape *s) {
    const body *pushed = body_at(w, s->body);
    cairn_transform transform = *body_transform(w, pushed);
    blast b = {.w = w,
               .def = def,
               .origin = transform_unapply(&transform, def->position),
               .center_of_mass = pushed->local_center};
    vec3 range = vec3_splat(def->radius + def->falloff);
    cairn_geometry geometry = shape_geometry(w, s);
    cn_visit_parts(&geometry, (bounds){vec3_sub(b.origin, range), vec3_add(b.origin, range)}, push_part, &b);
    if (b.is_in_range) {
        cn_apply_impulse(w, s->body, quat_rotate(transform.q, b.impulse), quat_rotate(transform.q, b.angular_impulse),
                         true);
    }
}

cairn_status cn_explode(world *w, const cairn_explosion_def *def) {
    step_scratch *scratch = &w->scratch;
    uint32_t moving_count = w->state.core.trees[TREE_MOVING].leaf_count;
    if (!reserve_sort_keys(w, moving_count)) {
        return cn_refuse_out_of_memory();
    }
    vec3 range = vec3_splat(def->radius + def->falloff);
    bounds box =
        cn_enclose((cairn_aabb){position_add(def->position, vec3_negate(range)), position_add(def->position, range)});
    blast b = {.w = w, .def = def};
    tree_query(&w->state, TREE_MOVING, box, list_shape, &b);

    cn_sort_keys(scratch->keys.data, scratch->spare_keys.data, b.shape_count);
    for (uint32_t i = 0; i < b.shape_count; i++) {
        push_shape(w, def, shape_at(w, (uint32_t)scratch->keys.data[i]));
    }
    return CAIRN_OK;
}
