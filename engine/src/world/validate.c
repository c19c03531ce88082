#include "world/validate.h"

#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/joint.h"
#include "dynamics/pairs.h"
#include "dynamics/tree_node.h"
#include "dynamics/vehicle.h"
#include "state/fracture_table.h"
#include "systems/character.h"
#include "world/soft_reports.h"

static void validate_shapes(const world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    uint32_t previous = NONE;
    FOR_EACH_SHAPE (index, w, b) {
        const shape *s = shape_at(w, index);
        const proxy *p = &w->state.proxies.data[index];
        REQUIRE(pool_is_live(w->state.shapes, index) && s->body == body_index && s->previous == previous);
        REQUIRE((p->node != NONE) == ((b->flags & BODY_ENABLED) != 0));
        REQUIRE(p->move_index == NONE || w->state.moved_shapes.data[p->move_index].shape == index);
        if (p->node != NONE) {
            REQUIRE(cn_slack(p->fat, cn_shape_aabb(w, s, body_transform(w, b))) > -slack_tolerance(b));
        }
        previous = index;
    }
    REQUIRE(b->last_shape == previous);
}

static void validate_edges(const world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    uint64_t colors = 0;
    uint32_t previous = NONE;
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        REQUIRE(pool_is_live(w->state.contacts, edge / 2));
        REQUIRE(c->bodies[edge % 2] == body_index && c->previous_edges[edge % 2] == previous);
        uint32_t bucket =
            c->home == HOME_SOLVER ? w->state.block_labels.data[c->place / BLOCK_LANES].bucket : OVERFLOW_BUCKET;
        if (bucket != OVERFLOW_BUCKET && b->type == CAIRN_BODY_DYNAMIC) {
            uint64_t color = UINT64_C(1) << bucket / BUCKETS_PER_COLOR;
            REQUIRE(!(colors & color));
            colors |= color;
        }
        previous = edge;
    }
    REQUIRE(b->colors == colors);
}

static void validate_bodies(const world *w) {
    uint32_t awake_count = 0;
    uint32_t movable_count = 0;
    for (uint32_t index = 0; index < w->state.bodies.count; index++) {
        if (!pool_is_live(w->state.bodies, index)) {
            continue;
        }
        const body *b = body_at(w, index);
        const cairn_transform *transform = body_transform(w, b);
        const twist *velocity = body_velocity(w, b);
        REQUIRE(isfinite(transform->p.x + transform->p.y + transform->p.z));
        REQUIRE(fabsf(quat_dot(transform->q, transform->q) - 1.0f) < 1e-4f);
        REQUIRE(isfinite(vec3_length(velocity->linear) + vec3_length(velocity->angular)));
        REQUIRE((b->island != NONE) == (b->type != CAIRN_BODY_STATIC && (b->flags & BODY_ENABLED)));
        REQUIRE(!is_awake(b) || (b->island != NONE && w->state.poses.data[b->slot].body == index));
        awake_count += is_awake(b);
        movable_count += b->type != CAIRN_BODY_STATIC;
        validate_shapes(w, index);
        validate_edges(w, index);
    }
    REQUIRE(awake_count + 1 == w->state.core.slot_count && movable_count == w->state.core.movable_count);
    REQUIRE(vec3_is_zero(w->state.velocities.data[STILL_SLOT].linear));
}

static void validate_islands(const world *w) {
    for (uint32_t index = 0; index < w->state.islands.count; index++) {
        if (!pool_is_live(w->state.islands, index)) {
            continue;
        }
        const island *group = island_at(w, index);
        uint32_t count = 0;
        FOR_EACH_ISLAND_BODY (member, w, index) {
            REQUIRE(body_at(w, member)->island == index);
            REQUIRE(is_awake(body_at(w, member)) == is_awake(body_at(w, group->first_body)));
            count++;
        }
        REQUIRE(count == group->body_count && count > 0);
    }
}

static void validate_contact(const world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    const body *a = body_at(w, c->bodies[0]);
    const body *b = body_at(w, c->bodies[1]);
    REQUIRE(b->type == CAIRN_BODY_DYNAMIC && cn_may_collide(w, shape_at(w, c->shapes[0]), shape_at(w, c->shapes[1])));
    REQUIRE(key_set_find(&w->state.pair_keys, 0, pair_key(c->shapes[0], c->shapes[1])) != 0);
    REQUIRE(!is_piece(c) || (is_touching(c) && !is_touching(contact_at(w, c->owner)) && c->flags == 0));
    REQUIRE(c->next_piece == NONE || contact_at(w, c->next_piece)->owner == pair_of(w, index));
    REQUIRE(!is_touching(c) || a->island == NONE || a->island == b->island);
    if (c->home == HOME_NOWHERE || c->home == HOME_RESTING) {
        REQUIRE(!is_awake(a) && !is_awake(b));
        return;
    }
    pair_watch pair = c->home == HOME_WATCHED ? w->state.watched_pairs.data[c->place] : cn_read_manifold(w, c).pair;
    REQUIRE(pair.contact == index && pair.slots[0] == a->slot && pair.slots[1] == b->slot);
    REQUIRE(c->home == HOME_WATCHED || is_awake(b));
}

static void validate_contacts(const world *w) {
    const world_state *state = &w->state;
    uint32_t counts[HOME_RESTING + 1] = {0};
    uint32_t pair_count = 0;
    for (uint32_t index = 0; index < state->contacts.count; index++) {
        if (pool_is_live(state->contacts, index)) {
            validate_contact(w, index);
            counts[contact_at(w, index)->home]++;
            pair_count += !is_piece(contact_at(w, index));
        }
    }
    uint32_t lane_count = 0;
    for (uint32_t index = 0; index < state->block_labels.count; index++) {
        block_label label = state->block_labels.data[index];
        REQUIRE(label.lane_count > 0);
        REQUIRE((label.lane_count < BLOCK_LANES) == (state->core.open_blocks[label.bucket] == index));
        lane_count += label.lane_count;
    }
    REQUIRE(counts[HOME_SOLVER] == lane_count && counts[HOME_WATCHED] == state->watched_pairs.count);
    REQUIRE(counts[HOME_RESTING] == pool_live_count(state->resting_manifolds));
    REQUIRE(counts[HOME_SOLVER] + counts[HOME_RESTING] == state->core.touching_count);
    REQUIRE(pool_live_count(state->pair_keys) == pair_count);
}

static void validate_joint_edges(const world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    uint32_t previous = NONE;
    uint32_t count = 0;
    uint64_t colors = 0;
    FOR_EACH_JOINT_EDGE (edge, w, b) {
        const joint *j = joint_at(w, edge / 2);
        REQUIRE(pool_is_live(w->state.joints, edge / 2) && j->bodies[edge % 2] == body_index);
        REQUIRE(j->previous_edges[edge % 2] == previous);
        if (j->color < JOINT_COLOR_COUNT && b->type == CAIRN_BODY_DYNAMIC) {
            REQUIRE(!(colors >> j->color & 1));
            colors |= UINT64_C(1) << j->color;
        }
        previous = edge;
        count++;
    }
    REQUIRE(count == b->joint_count && colors == b->joint_colors);
}

static void validate_joint(const world *w, uint32_t index) {
    const joint *j = joint_at(w, index);
    const body *a = body_at(w, j->bodies[0]);
    const body *b = body_at(w, j->bodies[1]);
    REQUIRE(is_acting(j) == can_act(w, j));
    REQUIRE(!is_acting(j) || a->island == NONE || b->island == NONE || a->island == b->island);
    const awake_joint *awake = find_awake_joint(w, j);
    REQUIRE((awake != NULL) == (is_acting(j) && (is_awake(a) || is_awake(b))));
    REQUIRE(!awake || (awake->joint == index && awake->slots[0] == a->slot && awake->slots[1] == b->slot));
    REQUIRE(!awake || (awake->color == j->color && awake->family == family_of(&j->rules)));
}

static void validate_joints(const world *w) {
    const world_state *state = &w->state;
    world_core counted = {0};
    uint32_t awake_count = 0;
    for (uint32_t index = 0; index < state->joints.count; index++) {
        if (pool_is_live(state->joints, index)) {
            const joint *j = joint_at(w, index);
            validate_joint(w, index);
            counted.acting_joint_counts[class_of(&j->rules)] += is_acting(j);
            counted.uncolored_joint_count += j->color == UNCOLORED_JOINT;
            awake_count += j->place != NONE;
        }
    }
    for (uint32_t index = 0; index < state->bodies.count; index++) {
        if (pool_is_live(state->bodies, index)) {
            validate_joint_edges(w, index);
            counted.burdened_count += body_at(w, index)->burden > 0;
        }
    }
    REQUIRE(memcmp(counted.acting_joint_counts, state->core.acting_joint_counts, sizeof counted.acting_joint_counts) ==
            0);
    REQUIRE(counted.uncolored_joint_count == state->core.uncolored_joint_count);
    REQUIRE(counted.burdened_count == state->core.burdened_count && awake_count == state->awake_joints.count);
}

static void validate_wheel(const world *w, const body *chassis, const wheel *record) {
    REQUIRE(record->link == LINK_IN_USE && isfinite(record->motion.spin_speed));
    if (record->ground != NONE) {
        REQUIRE(pool_is_live(w->state.shapes, record->ground) && can_drive(chassis));
        const body *ground = body_at(w, shape_at(w, record->ground)->body);
        REQUIRE(ground != chassis && (ground->flags & BODY_ENABLED) && (ground->flags & BODY_UNDER_WHEELS));
        REQUIRE(ground->island == NONE || ground->island == chassis->island);
    }
}

static void validate_vehicles(const world *w) {
    uint32_t total = 0;
    FOR_EACH_VEHICLE (owner, w) {
        const vehicle *v = vehicle_at(w, owner);
        REQUIRE(pool_is_live(w->state.bodies, v->chassis) && cn_vehicle_of(w, v->chassis) == owner);
        REQUIRE(v->motion.gear >= -1 && v->motion.gear <= v->settings.gear_count && isfinite(v->motion.engine_speed));
        uint32_t count = 0;
        uint32_t last = NONE;
        FOR_EACH_WHEEL (index, w, v) {
            validate_wheel(w, body_at(w, v->chassis), wheel_at(w, index));
            last = index;
            count++;
        }
        REQUIRE(count == v->wheel_count && last == v->last_wheel);
        total += count;
    }
    REQUIRE(total == pool_live_count(w->state.wheels));
}

/// Returns the number of leaves below a node.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree's bounded height
static uint32_t validate_node(const world_state *state, uint32_t index, uint32_t parent) {
    const tree_node *node = &state->nodes.data[index];
    REQUIRE(node->link == LINK_IN_USE && node->parent == parent && !(node->flags & NODE_LOOSE));
    REQUIRE(node->child_count >= (parent == NONE ? 1 : 2));
    uint32_t leaf_count = 0;
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        uint32_t child = node->children[lane];
        if (child & TREE_LEAF) {
            const proxy *p = &state->proxies.data[child & ~TREE_LEAF];
            REQUIRE(p->node == index && bounds_equal(p->fat, child_bounds(node, lane)));
            leaf_count++;
        } else {
            const tree_node *below = &state->nodes.data[child];
            REQUIRE(below->height < node->height && bounds_equal(node_bounds(below), child_bounds(node, lane)));
            leaf_count += validate_node(state, child, index);
        }
    }
    return leaf_count;
}

/// Every pair of fat boxes that meet has a contact, unless one of them is still to look for its pairs.
static void validate_broad_phase(const world *w) {
    const world_state *state = &w->state;
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        const tree *t = &state->core.trees[kind];
        REQUIRE(t->leaf_count == (t->root != NONE ? validate_node(state, t->root, NONE) : 0));
    }
    for (uint32_t index = 0; index < state->shapes.count; index++) {
        REQUIRE(!pool_is_live(state->shapes, index) || !cn_has_missed_pair(w, index));
    }
}

static void validate_plane(const world *w) {
    for (uint32_t index = 0; is_planar(w) && index < w->state.bodies.count; index++) {
        if (pool_is_live(w->state.bodies, index)) {
            const cairn_transform *at = body_transform(w, body_at(w, index));
            const twist *velocity = body_velocity(w, body_at(w, index));
            REQUIRE(at->p.z == 0.0 && at->q.x == 0.0f && at->q.y == 0.0f);
            REQUIRE(velocity->linear.z == 0.0f && velocity->angular.x == 0.0f && velocity->angular.y == 0.0f);
        }
    }
}

void cn_validate_world(const world *w) {
    validate_plane(w);
    validate_bodies(w);
    validate_islands(w);
    validate_contacts(w);
    validate_joints(w);
    cn_validate_characters(w);
    cn_validate_fractures(w);
    validate_vehicles(w);
    validate_broad_phase(w);
    cn_validate_soft_bodies(w);
}
