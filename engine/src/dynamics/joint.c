#include "dynamics/joint.h"

#include "base/error.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/joint_reading.h"
#include "dynamics/joint_rules.h"
#include "dynamics/sleep.h"
#include "math/wide_angles.h"
#include "state/capacity.h"
#include "state/names.h"

static void link_edge(world *w, uint32_t edge) {
    joint *j = edit_joint(w, edge / 2);
    body *b = edit_body(w, j->bodies[edge % 2]);
    j->previous_edges[edge % 2] = NONE;
    j->next_edges[edge % 2] = b->first_joint_edge;
    if (b->first_joint_edge != NONE) {
        edit_joint(w, b->first_joint_edge / 2)->previous_edges[b->first_joint_edge % 2] = edge;
    }
    b->first_joint_edge = edge;
    b->joint_count++;
}

static void unlink_edge(world *w, uint32_t edge) {
    const joint *j = joint_at(w, edge / 2);
    body *b = edit_body(w, j->bodies[edge % 2]);
    uint32_t previous = j->previous_edges[edge % 2];
    uint32_t next = j->next_edges[edge % 2];
    *(previous != NONE ? &edit_joint(w, previous / 2)->next_edges[previous % 2] : &b->first_joint_edge) = next;
    if (next != NONE) {
        edit_joint(w, next / 2)->previous_edges[next % 2] = previous;
    }
    b->joint_count--;
}

/// Which of a joint's bodies has fewer joints, and so is quicker to search from.
static int lighter_side(const world *w, const uint32_t bodies[2]) {
    return body_at(w, bodies[1])->joint_count <= body_at(w, bodies[0])->joint_count;
}

bool cn_joint_forbids_contact(const world *w, uint32_t body_a, uint32_t body_b) {
    const uint32_t bodies[2] = {body_a, body_b};
    int side = lighter_side(w, bodies);
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, bodies[side])) {
        const joint *j = joint_at(w, edge / 2);
        if (j->bodies[1 - edge % 2] == bodies[1 - side] && !j->def.base.collide_connected) {
            return true;
        }
    }
    return false;
}

/// Ends the contacts between a joint's bodies, or has them looked for, as their joints now say.
static void review_contacts(world *w, const uint32_t bodies[2]) {
    if ((body_at(w, bodies[0])->flags | body_at(w, bodies[1])->flags) & BODY_OF_CHARACTER) {
        disturb_characters(w);
    }

    // A static body may have any number of shapes and contacts.
    int side = body_at(w, bodies[1])->type == CAIRN_BODY_DYNAMIC;
    const body *b = body_at(w, bodies[side]);
    if (!cn_joint_forbids_contact(w, bodies[0], bodies[1])) {
        FOR_EACH_SHAPE (index, w, b) {
            cn_mark_moved(w, index);
        }
        return;
    }
    // Pieces come before their owner, which keeps `next` alive.
    for (uint32_t edge = b->first_edge, next; edge != NONE; edge = next) {
        const contact *c = contact_at(w, edge / 2);
        next = next_edge(w, edge);
        if (c->bodies[1 - edge % 2] == bodies[1 - side] && !is_piece(c)) {
            cn_destroy_contact(w, edge / 2);
        }
    }
}

static uint32_t dynamic_ends(const world *w, const joint *j) {
    return (uint32_t)(body_at(w, j->bodies[0])->type == CAIRN_BODY_DYNAMIC) |
           (uint32_t)(body_at(w, j->bodies[1])->type == CAIRN_BODY_DYNAMIC) << 1;
}

static void rest(world *w, uint32_t index) {
    joint *j = edit_joint(w, index);
    awake_joint *awake = find_awake_joint(w, j);
    j->memory = awake->memory;
    *awake = w->state.awake_joints.data[--w->state.awake_joints.count];
    edit_joint(w, awake->joint)->place = j->place;
    j->place = NONE;
}

static void rehome(world *w, uint32_t index) {
    const joint *j = joint_at(w, index);
    const uint32_t slots[2] = {body_at(w, j->bodies[0])->slot, body_at(w, j->bodies[1])->slot};
    if (!is_acting(j) || (slots[0] == STILL_SLOT && slots[1] == STILL_SLOT)) {
        if (j->place != NONE) {
            rest(w, index);
        }
        return;
    }
    if (j->place == NONE) {
        edit_joint(w, index)->place = w->state.awake_joints.count;
        array_push(w->state.awake_joints, (awake_joint){.memory = j->memory, .joint = index});
    }
    awake_joint *awake = &w->state.awake_joints.data[j->place];
    memcpy(awake->slots, slots, sizeof slots);
    awake->color = (uint8_t)j->color;
    awake->family = (uint8_t)family_of(&j->rules);
    awake->pivots[0] = (joint_pivot){j->rules.frames[0].p, j->rules.hertz};
    awake->pivots[1] = (joint_pivot){j->rules.frames[1].p, j->rules.damping_ratio};
    awake->dynamic_ends = (uint8_t)dynamic_ends(w, j);
    bool has_motor = j->rules.features & ((1u << ROW_COUNT) - 1) * (FEATURE_DRIVE << MOTORS);
    awake->needs_review = has_motor || min_f(j->def.base.force_threshold, j->def.base.torque_threshold) < FLT_MAX;
}

void cn_rehome_joints(world *w, uint32_t body_index) {
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        rehome(w, edge / 2);
    }
}

void cn_rouse_joint(world *w, uint32_t index) {
    cn_rouse_body(w, joint_at(w, index)->bodies[0]);
    cn_rouse_body(w, joint_at(w, index)->bodies[1]);
}

/// Takes a joint's colour from its bodies and counts it as acting, or with a change of -1 undoes that.
static void book(world *w, const joint *j, int change) {
    w->state.core.acting_joint_counts[class_of(&j->rules)] += (uint32_t)change;
    if (j->color == UNCOLORED_JOINT) {
        w->state.core.uncolored_joint_count += (uint32_t)change;
        return;
    }
    FOR_EACH_BIT (side, dynamic_ends(w, j)) {
        edit_body(w, j->bodies[side])->joint_colors ^= UINT64_C(1) << j->color;
    }
}

void cn_engage_joint(world *w, uint32_t index, uint32_t color) {
    joint *j = edit_joint(w, index);
    cn_link_bodies(w, j->bodies[0], j->bodies[1]);
    uint64_t free_colors = free_joint_colors(w, j);
    j->color = color != NONE ? color : free_colors != 0 ? lowest_bit(free_colors) : UNCOLORED_JOINT;
    book(w, j, 1);
    rehome(w, index);
}

static void start(world *w, uint32_t index) {
    if (can_act(w, joint_at(w, index))) {
        cn_rouse_joint(w, index);
        cn_engage_joint(w, index, NONE);
    }
}

static void stop(world *w, uint32_t index, bool wakes_bodies) {
    joint *j = edit_joint(w, index);
    if (!is_acting(j)) {
        return;
    }
    if (wakes_bodies) {
        cn_rouse_joint(w, index);
    }
    cn_unlink_bodies(w, j->bodies[0], j->bodies[1]);
    book(w, j, -1);
    j->color = IDLE_JOINT;
    rehome(w, index);
    j->memory = (joint_memory){.twist = j->memory.twist, .turns = j->memory.turns};
}

void cn_start_joints(world *w, uint32_t body_index) {
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        start(w, edge / 2);
    }
}

void cn_stop_joints(world *w, uint32_t body_index) {
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        stop(w, edge / 2, true);
    }
}

static joint_memory *edit_memory(world *w, uint32_t index) {
    const joint *j = joint_at(w, index);
    return j->place != NONE ? &find_awake_joint(w, j)->memory : &edit_joint(w, index)->memory;
}

/// A twist is known only up to whole turns. This picks the count that brings it into its range, or where the range is
/// new, that at least brings it nearest.
static void choose_turns(world *w, uint32_t index, bool is_new_range) {
    const joint *j = joint_at(w, index);
    joint_limit range = j->rules.limits[TWIST_ROW];
    float angle = cn_read_joint(w, j).twist;
    const float turn = 2.0f * CAIRN_PI;
    float fewest = ceilf((range.lower - RANGE_SLOP - angle) / turn);
    float most = floorf((range.upper + RANGE_SLOP - angle) / turn);
    float shift = clamp_f(0.0f, fewest, most);
    if (fewest > most) {
        shift = is_new_range ? floorf((0.5f * (range.lower + range.upper) - angle) / turn + 0.5f) : 0.0f;
    }
    joint_memory *memory = edit_memory(w, index);
    float turns = floorf(angle / turn + 0.5f);
    memory->twist = angle - turns * turn;
    memory->turns = turns + shift;
}

static void forget_impulses(float *impulses, uint32_t count, uint32_t kept_bits) {
    for (uint32_t i = 0; i < count; i++) {
        impulses[i] = kept_bits >> i & 1 ? impulses[i] : 0.0f;
    }
}

/// Replaces a joint's rules, and keeps as much of its memory as still applies.
static void change_rules(world *w, uint32_t index, const joint_rules *rules) {
    joint *j = edit_joint(w, index);
    joint_memory *memory = edit_memory(w, index);
    const joint_rules old = j->rules;
    j->rules = *rules;
    if (old.first_axis != rules->first_axis || old.rows.is_pinned != rules->rows.is_pinned ||
        old.rows.counts_turns != rules->rows.counts_turns || old.rows.is_rack != rules->rows.is_rack ||
        class_of(&old) != class_of(rules)) {
        *memory = (joint_memory){0};
    }
    forget_impulses(memory->lock_impulses, ROW_COUNT, rules->features / FEATURE_LOCK);
    forget_impulses(memory->drive_impulses, DRIVE_COUNT, rules->features / FEATURE_DRIVE);
    forget_impulses(memory->limit_impulses, LIMIT_COUNT, rules->features / FEATURE_LIMIT);

    const uint32_t twist_limit = FEATURE_LIMIT << TWIST_ROW;
    bool is_new_range = !(old.features & twist_limit);
    bool has_moved = old.limits[TWIST_ROW].lower != rules->limits[TWIST_ROW].lower ||
                     old.limits[TWIST_ROW].upper != rules->limits[TWIST_ROW].upper;
    if (rules->rows.counts_turns > 0.0f && (rules->features & twist_limit) && (is_new_range || has_moved)) {
        choose_turns(w, index, is_new_range);
    }
}

cairn_status cn_check_joint_type(const joint *j, cairn_joint_type type) {
    static const char *const names[JOINT_TYPE_COUNT] = {"distance",  "motor",    "filter",    "parallel",
                                                        "prismatic", "revolute", "spherical", "weld",
                                                        "wheel",     "six-DOF",  "gear"};
    if (j->type != (uint32_t)type) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the joint must be a %s joint, got a %s joint", names[type],
                         names[j->type]);
    }
    return CAIRN_OK;
}

static void store_def(joint *j, const any_joint_def *def) {
    uint64_t user_data = j->def.base.user_data;
    memcpy(&j->def, def, sizeof *def);
    j->def.base.header = (cairn_def_header){0};
    j->def.base.body_id_a = j->def.base.body_id_b = (cairn_body_id){0};
    j->def.base.name = NULL;
    j->def.base.user_data = user_data;
}

/// Whether two definitions agree on what a step does with a joint, besides solving it.
static bool is_treated_alike(const cairn_joint_def *a, const cairn_joint_def *b) {
    return a->collide_connected == b->collide_connected && a->is_breakable == b->is_breakable &&
           a->force_threshold == b->force_threshold && a->torque_threshold == b->torque_threshold;
}

void cn_configure_joint(world *w, uint32_t index, const any_joint_def *def) {
    joint *j = edit_joint(w, index);
    const cairn_joint_def old = j->def.base;
    store_def(j, def);
    if (old.collide_connected != def->base.collide_connected) {
        review_contacts(w, j->bodies);
    }

    joint_rules rules;
    cn_make_joint_rules((cairn_joint_type)j->type, def, &rules);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): they have no padding, and it is the bits that matter
    bool has_new_rules = memcmp(&rules, &j->rules, sizeof rules) != 0;
    if (has_new_rules || !is_treated_alike(&old, &def->base)) {
        cn_rouse_joint(w, index);
    }
    if (has_new_rules) {
        w->state.core.acting_joint_counts[class_of(&j->rules)] -= is_acting(j);
        w->state.core.acting_joint_counts[class_of(&rules)] += is_acting(j);
        change_rules(w, index, &rules);
    }
    rehome(w, index);
}

bool cn_reserve_joints(world *w, uint32_t extra) {
    world_state *state = &w->state;
    return pool_reserve_more(state->joints, extra) &&
           array_reserve(state->awake_joints, pool_live_count(state->joints) + extra);
}

cairn_status cn_create_joint(world *w, cairn_joint_type type, const uint32_t bodies[2], const any_joint_def *def,
                             uint32_t *index) {
    if (check_capacity(w, 0, 0, 1) != CAIRN_OK) {
        return CAIRN_ERROR_LIMIT_EXCEEDED;
    }
    if (!cn_reserve_joints(w, 1) || !cn_reserve_name(w, def->base.name)) {
        return cn_refuse_out_of_memory();
    }

    *index = pool_take(w->state.joints);
    joint *j = edit_joint(w, *index);
    *j = (joint){.link = LINK_IN_USE,
                 .generation = next_generation(j->generation),
                 .serial = next_serial(w),
                 .type = type,
                 .bodies = {bodies[0], bodies[1]},
                 .color = IDLE_JOINT,
                 .place = NONE,
                 .name = cn_replace_name(w, NONE, def->base.name),
                 .def.base.user_data = def->base.user_data};
    store_def(j, def);
    joint_rules rules;
    cn_make_joint_rules(type, def, &rules);
    change_rules(w, *index, &rules);

    link_edge(w, 2 * *index);
    link_edge(w, 2 * *index + 1);
    if (!def->base.collide_connected) {
        review_contacts(w, bodies);
    }
    cn_rouse_joint(w, *index);
    start(w, *index);
    return CAIRN_OK;
}

void cn_destroy_joint(world *w, uint32_t index, bool wakes_bodies) {
    const joint *j = joint_at(w, index);
    if (wakes_bodies) {
        cn_rouse_joint(w, index);
    }
    stop(w, index, false);
    unlink_edge(w, 2 * index);
    unlink_edge(w, 2 * index + 1);
    if (!j->def.base.collide_connected) {
        review_contacts(w, j->bodies);
    }
    cn_replace_name(w, j->name, NULL);
    pool_give(w->state.joints, index);
}
