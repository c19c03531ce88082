#include "query/ray.h"

#include "collision/ray.h"
#include "dynamics/broad_phase.h"
#include "dynamics/tree.h"

/// Covers the rounding of a fraction at a box, so that no box is skipped that holds an equally near hit.
#define FRACTION_TOLERANCE (1.0f + 8.0f * FLT_EPSILON)

/// m. A ray that moves less than this along an axis is taken to move this much, which keeps every fraction a number.
#define LEAST_TRANSLATION 1e-20f

typedef struct ray_cast {
    const world *w;
    const ray_query *query;
    ray_hit nearest;
    uint32_t shape_index; ///< NONE until something is hit

    // The ray as the trees see it. Its origin is a box, since a float cannot hold it exactly.
    wide origin_lower[3], origin_upper[3];
    wide inverse_translation[3];
} ray_cast;

typedef struct pending_child {
    uint32_t child;
    float fraction; ///< at which the ray enters its box
} pending_child;

static void cast_at_shape(ray_cast *cast, uint32_t index) {
    const shape *s = shape_at(cast->w, index);
    const ray_query *query = cast->query;
    if (!(s->category_bits & query->filter.mask_bits) || !(s->mask_bits & query->filter.category_bits)) {
        return;
    }
    const cairn_transform *transform = body_transform(cast->w, body_at(cast->w, s->body));
    cairn_geometry geometry = shape_geometry(cast->w, s);
    ray_hit hit;
    if (cn_cast_ray(&geometry, transform_unapply(transform, query->origin),
                    quat_unrotate(transform->q, query->translation), &hit) &&
        (hit.fraction < cast->nearest.fraction ||
         (hit.fraction == cast->nearest.fraction && index < cast->shape_index))) {
        cast->nearest = (ray_hit){hit.fraction, quat_rotate(transform->q, hit.normal)};
        cast->shape_index = index;
    }
}

/// The slab test on a node's four boxes. Returns the lanes that the ray enters before its nearest hit.
static uint32_t enter_children(const ray_cast *cast, const tree_node *node, float *fractions) {
    wide entry = wide_zero();
    wide exit = wide_splat(cast->nearest.fraction);
    for (int axis = 0; axis < 3; axis++) {
        wide at_lower =
            wide_mul(wide_sub(wide_load(node->lower[axis]), cast->origin_upper[axis]), cast->inverse_translation[axis]);
        wide at_upper =
            wide_mul(wide_sub(wide_load(node->upper[axis]), cast->origin_lower[axis]), cast->inverse_translation[axis]);
        entry = wide_max(entry, wide_min(at_lower, at_upper));
        exit = wide_min(exit, wide_max(at_lower, at_upper));
    }
    wide_store(fractions, entry);
    uint32_t used_lanes = (1u << node->child_count) - 1;
    return used_lanes & mask_bits(wide_less_equal(entry, wide_mul(exit, wide_splat(FRACTION_TOLERANCE))));
}

static void cast_at_tree(ray_cast *cast, uint32_t root) {
    pending_child stack[TREE_STACK_SIZE + TREE_WIDTH];
    stack[0] = (pending_child){root, 0.0f};
    for (uint32_t depth = root != NONE; depth > 0;) {
        pending_child next = stack[--depth];
        if (next.fraction > cast->nearest.fraction * FRACTION_TOLERANCE) {
            continue;
        }
        if (next.child & TREE_LEAF) {
            cast_at_shape(cast, next.child & ~TREE_LEAF);
            continue;
        }

        // The children go on the stack with the nearest on top.
        const tree_node *node = &cast->w->state.nodes.data[next.child];
        _Alignas(16) float fractions[TREE_WIDTH];
        uint32_t bottom = depth;
        for (uint32_t lanes = enter_children(cast, node, fractions); lanes != 0; lanes &= lanes - 1) {
            pending_child entered = {node->children[lowest_bit(lanes)], fractions[lowest_bit(lanes)]};
            uint32_t place = depth++;
            for (; place > bottom && stack[place - 1].fraction < entered.fraction; place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] = entered;
        }
    }
}

cairn_ray_result cn_cast_ray_closest(const world *w, const ray_query *query) {
    ray_cast cast = {.w = w, .query = query, .nearest.fraction = 1.0f, .shape_index = NONE};
    bounds origin = cn_enclose((cairn_aabb){query->origin, query->origin});
    for (uint32_t axis = 0; axis < 3; axis++) {
        float translation = vec3_component(query->translation, axis);
        cast.origin_lower[axis] = wide_splat(vec3_component(origin.lower, axis));
        cast.origin_upper[axis] = wide_splat(vec3_component(origin.upper, axis));
        cast.inverse_translation[axis] =
            wide_splat(1.0f / (fabsf(translation) > LEAST_TRANSLATION ? translation : LEAST_TRANSLATION));
    }
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        cast_at_tree(&cast, w->state.core.trees[kind].root);
    }
    if (cast.shape_index == NONE) {
        return (cairn_ray_result){0};
    }

    const shape *s = shape_at(w, cast.shape_index);
    return (cairn_ray_result){.shape_id = shape_handle(w, cast.shape_index),
                              .body_id = body_handle(w, s->body),
                              .point =
                                  position_add(query->origin, vec3_scale(query->translation, cast.nearest.fraction)),
                              .normal = cast.nearest.normal,
                              .fraction = cast.nearest.fraction,
                              .user_material_id = s->user_material_id,
                              .triangle_index = -1,
                              .child_index = -1,
                              .hit = true};
}
