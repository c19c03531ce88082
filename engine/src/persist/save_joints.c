// The sections of joints: their definitions, the keys of the destroyed, what each has come to hold, and in the
// continuation their colours. They are made idle, before any body has an island to wake, and are engaged last.
#include "dynamics/contact.h"
#include "dynamics/joint.h"
#include "dynamics/joint_rules.h"
#include "persist/link_order.h"
#include "state/registry.h"

static_assert(offsetof(save_record, joint.def) == offsetof(command_arguments, joint.def) &&
                  offsetof(save_record, joint.body_keys) == offsetof(command_arguments, joint.body_keys),
              "a command's fields serve a record");

static const field joint_fields[] = {
    SAVED(joint, key, WIDE_BITS, ANY),
    SAVED(joint, type, BITS, ANY),
    {0},
};

/// Those of the command that makes one, which recordings already keep for good.
static const field *definition_fields(const save_record *record) {
    uint32_t type = record->joint.type;
    return type < JOINT_TYPE_COUNT ? cn_describe_command(WORLD_CREATE_JOINT + type)->fields : NULL;
}

static uint32_t next_joint_edge(const world *w, uint32_t body_index, uint32_t edge) {
    return edge == NONE ? body_at(w, body_index)->first_joint_edge : joint_at(w, edge / 2)->next_edges[edge % 2];
}

static uint32_t body_of_joint_edge(const world *w, uint32_t edge) {
    return joint_at(w, edge / 2)->bodies[edge % 2];
}

static void write_joints(saver *s) {
    const world *w = s->w;
    index_list order = {0};
    cn_order_links(s, (link_lists){next_joint_edge, body_of_joint_edge}, pool_live_count(w->state.joints), &order);
    for (uint32_t i = 0; i < order.count; i++) {
        const joint *j = joint_at(w, order.data[i]);
        save_record record = {.joint = {.def = j->def,
                                        .body_keys = {cairn_body_key(body_handle(w, j->bodies[0])),
                                                      cairn_body_key(body_handle(w, j->bodies[1]))},
                                        .key = cairn_joint_key(joint_handle(w, order.data[i])),
                                        .type = j->type}};
        record.joint.def.base.name = cn_saved_name(s, j->name);
        cn_put_record(s, &record);
    }
    array_free(order);
}

static cairn_status open_joints(loader *l) {
    return open_pool(l, l->w->state.joints, SECTION_JOINTS, SECTION_FREE_JOINTS);
}

/// A joint is idle while one of its bodies is disabled, so the first is made to seem so.
static cairn_status create_idle_joint(world *w, uint32_t first_body, const saved_joint *saved) {
    command c = {.number = (command_number)(WORLD_CREATE_JOINT + saved->type),
                 .arguments.joint = {saved->def, {saved->body_keys[0], saved->body_keys[1]}}};
    uint32_t flags = body_at(w, first_body)->flags;
    edit_body(w, first_body)->flags &= ~(uint32_t)BODY_ENABLED;
    cairn_status status = cn_apply_command(w, &c);
    edit_body(w, first_body)->flags = flags;
    return status;
}

static cairn_status read_joint(loader *l, const save_record *record) {
    world *w = l->w;
    const saved_joint *saved = &record->joint;
    uint32_t first_body = cn_find_body(w, saved->body_keys[0]);
    if (saved->type >= JOINT_TYPE_COUNT || first_body == NONE) {
        return REFUSE_RECORD("a joint must be of a known type, between bodies of the save");
    }
    cairn_status status = cn_aim_at_key(l, TARGET_JOINT, saved->key);
    return status == CAIRN_OK ? create_idle_joint(w, first_body, saved) : status;
}

const save_section cn_joint_section = {
    .tag = "JOIN",
    .name = "save.joints",
    .fields = joint_fields,
    .kind_fields = definition_fields,
    .write = write_joints,
    .begin = open_joints,
    .read = read_joint,
};

const save_section cn_free_joint_section = FREE_KEY_SECTION("XJOI", "save.free_joints", TARGET_JOINT);

#define AXIS_FIELDS(i)                                             \
    SAVED(joint_state, axes[i].lock_impulse, FLOAT, FINITE),       \
        SAVED(joint_state, axes[i].spring_impulse, FLOAT, FINITE), \
        SAVED(joint_state, axes[i].motor_impulse, FLOAT, FINITE),  \
        SAVED(joint_state, axes[i].limit_impulse, FLOAT, FINITE)

static const field state_fields[] = {
    SAVED(joint_state, joint, WIDE_BITS, ANY),
    SAVED(joint_state, twist, FLOAT, SIGNED_RATE),
    SAVED(joint_state, turns, FLOAT, VAST),
    SAVED(joint_state, gear_slip, FLOAT, FINITE),
    SAVED(joint_state, force, VECTOR, FINITE),
    SAVED(joint_state, torque, VECTOR, FINITE),
    AXIS_FIELDS(0),
    AXIS_FIELDS(1),
    AXIS_FIELDS(2),
    AXIS_FIELDS(3),
    AXIS_FIELDS(4),
    AXIS_FIELDS(5),
    SAVED(joint_state, distance_limit_impulse, FLOAT, FINITE),
    SAVED(joint_state, cone_limit_impulse, FLOAT, FINITE),
    {0},
};

static_assert(sizeof(joint_memory) == 144, "a new member needs a field above, or in the continuation");

static void write_states(saver *s) {
    for (uint32_t index = 0; index < s->w->state.joints.count; index++) {
        if (!pool_is_live(s->w->state.joints, index)) {
            continue;
        }
        const joint *j = joint_at(s->w, index);
        const joint_memory *memory = memory_of(s->w, j);
        saved_joint_state saved = {.joint = cairn_joint_key(joint_handle(s->w, index)),
                                   .twist = memory->twist,
                                   .turns = memory->turns,
                                   .gear_slip = memory->gear_slip,
                                   .force = vec3_from(memory->force),
                                   .torque = vec3_from(memory->torque),
                                   .distance_limit_impulse = memory->limit_impulses[DISTANCE_LIMIT],
                                   .cone_limit_impulse = memory->limit_impulses[CONE_LIMIT]};
        for (uint32_t axis = 0; axis < ROW_COUNT; axis++) {
            uint32_t row = row_of_axis(&j->rules, axis);
            saved.axes[axis] = (saved_joint_axis){memory->lock_impulses[row], memory->drive_impulses[SPRINGS + row],
                                                  memory->drive_impulses[MOTORS + row], memory->limit_impulses[row]};
        }
        cn_put_record(s, &(save_record){.joint_state = saved});
    }
}

static cairn_status read_state(loader *l, const save_record *record) {
    const saved_joint_state *saved = &record->joint_state;
    uint32_t index = cn_find_joint(l->w, saved->joint);
    if (index == NONE) {
        return REFUSE_RECORD("joint must be one of the save's");
    }
    joint *j = edit_joint(l->w, index);
    joint_memory *memory = &j->memory;
    *memory = (joint_memory){.twist = saved->twist, .turns = saved->turns, .gear_slip = saved->gear_slip};
    store_vec3(memory->force, saved->force);
    store_vec3(memory->torque, saved->torque);
    for (uint32_t axis = 0; axis < ROW_COUNT; axis++) {
        uint32_t row = row_of_axis(&j->rules, axis);
        memory->lock_impulses[row] = saved->axes[axis].lock_impulse;
        memory->drive_impulses[SPRINGS + row] = saved->axes[axis].spring_impulse;
        memory->drive_impulses[MOTORS + row] = saved->axes[axis].motor_impulse;
        memory->limit_impulses[row] = saved->axes[axis].limit_impulse;
    }
    memory->limit_impulses[DISTANCE_LIMIT] = saved->distance_limit_impulse;
    memory->limit_impulses[CONE_LIMIT] = saved->cone_limit_impulse;
    return CAIRN_OK;
}

const save_section cn_joint_state_section = {
    .tag = "JSTA",
    .name = "save.joint_states",
    .fields = state_fields,
    .write = write_states,
    .read = read_state,
};

static const field color_fields[] = {
    SAVED(joint_color, joint, BITS, ANY),
    SAVED(joint_color, color, BITS, ANY),
    SAVED(joint_color, is_driving, BOOL, ANY),
    {0},
};

static void write_colors(saver *s) {
    for (uint32_t index = 0; index < s->w->state.joints.count; index++) {
        if (pool_is_live(s->w->state.joints, index) && is_acting(joint_at(s->w, index))) {
            const joint *j = joint_at(s->w, index);
            cn_put_record(s, &(save_record){.joint_color = {index, j->color, memory_of(s->w, j)->is_driving > 0.0f}});
        }
    }
}

static bool waits_to_act(const world *w, uint32_t index) {
    return pool_is_live(w->state.joints, index) && can_act(w, joint_at(w, index)) && !is_acting(joint_at(w, index));
}

static cairn_status engage(world *w, uint32_t index, uint32_t color) {
    const body *a = body_at(w, joint_at(w, index)->bodies[0]);
    const body *b = body_at(w, joint_at(w, index)->bodies[1]);
    if (can_be_awake(a) && can_be_awake(b) && is_awake(a) != is_awake(b)) {
        return REFUSE_RECORD("the save has a joint between a body that is awake and one that is asleep");
    }
    cn_engage_joint(w, index, color);
    return CAIRN_OK;
}

static cairn_status read_color(loader *l, const save_record *record) {
    const saved_joint_color *saved = &record->joint_color;
    if (!waits_to_act(l->w, saved->joint) || saved->color > UNCOLORED_JOINT ||
        (saved->color < JOINT_COLOR_COUNT &&
         !(free_joint_colors(l->w, joint_at(l->w, saved->joint)) >> saved->color & 1))) {
        return REFUSE_RECORD(
            "joint must be one that acts and was not listed before, and color one that its bodies have free");
    }
    edit_joint(l->w, saved->joint)->memory.is_driving = saved->is_driving ? 1.0f : 0.0f;
    return engage(l->w, saved->joint, saved->color);
}

static cairn_status engage_the_rest(loader *l) {
    cairn_status status = CAIRN_OK;
    for (uint32_t index = 0; index < l->w->state.joints.count && status == CAIRN_OK; index++) {
        status = waits_to_act(l->w, index) ? engage(l->w, index, NONE) : CAIRN_OK;
    }
    return status;
}

const save_section cn_joint_color_section = {
    .tag = "jcol",
    .name = "save.joint_colors",
    .fields = color_fields,
    .is_continuation = true,
    .write = write_colors,
    .read = read_color,
    .end = engage_the_rest,
    .rebuild = engage_the_rest,
};
