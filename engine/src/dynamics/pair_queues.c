#include "dynamics/pair_queues.h"

#include "collision/flat_pair.h"

/// Fills a group from a queue, and each pair's own frame from the group.
FORCE_INLINE void form_group(const world *w, queued_pair *pairs, uint32_t count, pair_group *group) {
    vec3 offsets[GROUP_LANES];
    wide rotations[2][GROUP_LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        const placed_pair *placed = &pairs[min_u32(lane, count - 1)].placed;
        offsets[lane] = position_sub(placed->b.transform->p, placed->a.transform->p);
        rotations[0][lane] = load_floats(&placed->a.transform->q);
        rotations[1][lane] = load_floats(&placed->b.transform->q);
        group->values[0][lane] = &placed->a.shape->values;
        group->values[1][lane] = &placed->b.shape->values;
        group->margins[lane] = contact_margin(w, &placed->updated);
    }
    wide4 rotation_a = wide_transpose((wide4){rotations[0][0], rotations[0][1], rotations[0][2], rotations[0][3]});
    wide4 rotation_b = wide_transpose((wide4){rotations[1][0], rotations[1][1], rotations[1][2], rotations[1][3]});
    wide4 into_a = wide_quat_conjugate(rotation_a);
    group->b_in_a.p = wide_quat_rotate(into_a, lanes_of_vectors(offsets[0], offsets[1], offsets[2], offsets[3]));
    group->b_in_a.q = wide_quat_mul(into_a, rotation_b);
    group->types[0] = (cairn_shape_type)pairs->placed.a.shape->type;
    group->types[1] = (cairn_shape_type)pairs->placed.b.shape->type;
    group->used_lanes = (1u << count) - 1;
    UNROLLED
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        pairs[lane].placed.b_in_a = frame_in_lane(&group->b_in_a, lane);
    }
}

static void collide_alone(const world *w, placed_pair *placed, float margin, manifold *found) {
    cairn_geometry a = shape_geometry(w, placed->a.shape);
    cairn_geometry b = shape_geometry(w, placed->b.shape);
    collision_cache cache;
    memcpy(cache.words, placed->updated.cache, sizeof cache.words);
    cn_collide(&a, &b, &placed->b_in_a, margin, &cache, found);
    memcpy(placed->updated.cache, cache.words, sizeof cache.words);
}

static void collide_in_plane(const world *w, placed_pair *placed, manifold *found) {
    quat a = placed->a.transform->q, b = placed->b.transform->q;
    vec2 offset = vec2_unturn(heading_of(a), flatten(position_sub(placed->b.transform->p, placed->a.transform->p)));
    placed->b_in_a = (frame){lift(offset), {0.0f, 0.0f, a.w * b.z - a.z * b.w, a.w * b.w + a.z * b.z}};
    cairn_geometry geometry;
    flat_convex outlines[2];
    read_shape_geometry(w, placed->a.shape, &geometry);
    cn_flatten_convex(&geometry, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &outlines[0]);
    read_shape_geometry(w, placed->b.shape, &geometry);
    cn_flatten_convex(&geometry, heading_of(placed->b_in_a.q), offset, &outlines[1]);
    cn_collide_flat(&outlines[0], &outlines[1], contact_margin(w, &placed->updated), found);
}

FORCE_INLINE void collide_in_space(const world *w, queued_pair *pairs, uint32_t count, manifold *found) {
    pair_group group;
    form_group(w, pairs, count, &group);
    if (can_be_grouped(group.types[0], group.types[1])) {
        cn_collide_group(&group, found);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            collide_alone(w, &pairs[i].placed, group.margins[i], &found[i]);
        }
    }
}

void cn_empty_queue(pair_queues *queues, uint32_t queue) {
    queued_pair *pairs = queues->pairs[queue];
    uint32_t count = queues->counts[queue];
    queues->counts[queue] = 0;
    manifold found[GROUP_LANES];
    if (is_planar(queues->w)) {
        for (uint32_t i = 0; i < count; i++) {
            collide_in_plane(queues->w, &pairs[i].placed, &found[i]);
        }
    } else {
        collide_in_space(queues->w, pairs, count, found);
    }
    for (uint32_t i = 0; i < count; i++) {
        placed_pair *placed = &pairs[i].placed;
        placed->updated.budget = found[i].point_count > 0 ? touch_budget(placed, &found[i])
                                                          : gap_budget(&placed->updated, found[i].distance);
    }
    queues->sink(queues->context, pairs, found, count);
}

void cn_close_queues(pair_queues *queues) {
    for (uint32_t queue = 0; queue < QUEUE_COUNT; queue++) {
        if (queues->counts[queue] > 0) {
            cn_empty_queue(queues, queue);
        }
    }
}
