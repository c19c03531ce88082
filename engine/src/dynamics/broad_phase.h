// Shapes' fat boxes, and the trees that hold them.
//
// A fat box always contains its shape widened by half the speculative distance, so shapes that may touch have boxes
// that meet. A shape whose box is new or has changed is listed as moved, and looks for new pairs in the next step.
#pragma once

#include "state/world.h"

/// Makes room for `extra` more shapes. False when there is no memory.
bool cn_reserve_proxies(world *w, uint32_t extra);

/// Gives a new shape its proxy, which is in no tree yet.
void cn_create_proxy(world *w, uint32_t shape_index);

void cn_insert_proxy(world *w, uint32_t shape_index);
void cn_remove_proxy(world *w, uint32_t shape_index);

/// Has the shape look for all its pairs again, if it is in a tree.
void cn_mark_moved(world *w, uint32_t shape_index);

/// Empties the list of moved shapes.
void cn_clear_moved(world *w);

/// Changes a fat box. cn_refit_trees() must follow before the trees' next use.
void cn_move_proxy(world *w, uint32_t shape_index, bounds fat);
void cn_refit_trees(world *w);

/// Rebuilds a tree that has grown too much to be searched well. False when there is no memory.
bool cn_rebuild_grown_trees(world *w);

/// Later in the same step: rebuilds a tree that has been changing for long enough. It changes no fat box.
void cn_rebuild_worn_trees(world *w);

/// The tight bounds of a shape on a body at `transform`.
cairn_aabb cn_shape_aabb(const world *w, const shape *s, const cairn_transform *transform);

/// A fat box for a shape with these tight bounds, which expects it to move on by `displacement`.
bounds cn_fatten(cairn_aabb tight, vec3 displacement);

/// How far a shape with these tight bounds can move before it needs a new fat box. Negative if it does already.
float cn_slack(bounds fat, cairn_aabb tight);

/// Leaves a fat box for each of an awake body's shapes in `scratch.new_boxes`, and sets its slack within them. True if
/// any is new. Safe on any worker.
bool cn_refresh_boxes(const world *w, uint32_t slot, vec3 displacement);

/// m. A body's slack is kept in single precision, so it can be out by this much.
static inline float slack_tolerance(const body *b) {
    return 0.005f + 1e-5f * (b->reach + vec3_length(b->local_center));
}

/// The smallest single-precision box that surely holds `box`.
bounds cn_enclose(cairn_aabb box);

static inline cairn_aabb bounds_to_aabb(bounds box) {
    cairn_position origin = {0.0, 0.0, 0.0};
    return (cairn_aabb){position_add(origin, box.lower), position_add(origin, box.upper)};
}

static inline cairn_aabb aabb_union(cairn_aabb a, cairn_aabb b) {
    return (cairn_aabb){{a.lower.x < b.lower.x ? a.lower.x : b.lower.x, a.lower.y < b.lower.y ? a.lower.y : b.lower.y,
                         a.lower.z < b.lower.z ? a.lower.z : b.lower.z},
                        {a.upper.x > b.upper.x ? a.upper.x : b.upper.x, a.upper.y > b.upper.y ? a.upper.y : b.upper.y,
                         a.upper.z > b.upper.z ? a.upper.z : b.upper.z}};
}
