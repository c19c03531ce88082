// The command that makes a character, those whose target is one, and the guard on its body.
#include "command/describe.h"

#include "base/error.h"
#include "dynamics/body.h"
#include "systems/character.h"

cairn_status cn_apply_create_character(world *w, command *c) {
    return cn_create_character(w, &c->arguments.character_def, creating(c, TARGET_CHARACTER));
}

static cairn_status destroy(world *w, command *c) {
    cn_destroy_body(w, character_at(w, c->target)->body);
    return CAIRN_OK;
}

/// Copies the argument over the member at the offset `detail`. A game may give the same one in every step.
static cairn_status store(world *w, command *c) {
    size_t size = cn_field_size(cn_describe_command(c->number)->fields->kind);
    if (memcmp((const char *)character_at(w, c->target) + c->detail, &c->arguments, size) == 0) {
        return CAIRN_OK;
    }
    character *target = edit_character(w, c->target);
    memcpy((char *)target + c->detail, &c->arguments, size);
    target->motion.flags &= ~(uint32_t)CHARACTER_SETTLED;
    if (c->number == CHARACTER_SET_MAX_SLOPE) {
        cn_retune_character(target);
    }
    return CAIRN_OK;
}

static cairn_status set_velocity(world *w, command *c) {
    cn_throw_character(edit_character(w, c->target), c->arguments.vector);
    return CAIRN_OK;
}

static cairn_status set_position(world *w, command *c) {
    cn_teleport_character(w, c->target, c->arguments.transform.p);
    return CAIRN_OK;
}

static cairn_status set_height(world *w, command *c) {
    return cn_set_character_height(w, c->target, c->arguments.number);
}

static cairn_status set_up(world *w, command *c) {
    return cn_set_character_up(w, c->target, c->arguments.vector);
}

const field cn_character_def_fields[] = {
    SETTING(character_def, position, POSITION, ANY),
    SETTING(character_def, up, VECTOR, FINITE),
    SETTING(character_def, radius, FLOAT, CHARACTER_RADIUS),
    SETTING(character_def, height, FLOAT, CHARACTER_SIZE),
    SETTING(character_def, step_height, FLOAT, CHARACTER_SIZE),
    SETTING(character_def, snap_distance, FLOAT, CHARACTER_SIZE),
    SETTING(character_def, max_slope, FLOAT, CHARACTER_SLOPE),
    SETTING(character_def, mass, FLOAT, POSITIVE_RATE),
    SETTING(character_def, push_force, FLOAT, MAGNITUDE),
    SETTING(character_def, gravity_scale, FLOAT, RATE),
    FILTER_SETTINGS(character_def.filter),
    SETTING(character_def, name, NAME, ANY),
    SETTING(character_def, user_data, WIDE_BITS, ANY),
    {0},
};

#define VELOCITY_FIELD FIELDS(ARGUMENT("velocity", vector, VECTOR, SIGNED_RATE))
#define STORED(setting, range) \
    { NUMBER_FIELD(#setting, range), store, offsetof(character, settings.setting) }

const command_description cn_character_commands[] = {
    [ROW_OF(CHARACTER_DESTROY)] = {NO_FIELDS, destroy, 0},
    [ROW_OF(CHARACTER_MOVE)] = {VELOCITY_FIELD, store, offsetof(character, walk)},
    [ROW_OF(CHARACTER_JUMP)] = {NUMBER_FIELD("speed", RATE), store, offsetof(character, motion.jump_speed)},
    [ROW_OF(CHARACTER_SET_VELOCITY)] = {VELOCITY_FIELD, set_velocity, 0},
    [ROW_OF(CHARACTER_SET_POSITION)] = {FIELDS(ARGUMENT("position", transform.p, POSITION, ANY)), set_position, 0},
    [ROW_OF(CHARACTER_SET_HEIGHT)] = {NUMBER_FIELD("height", CHARACTER_SIZE), set_height, 0},
    [ROW_OF(CHARACTER_SET_UP)] = {FIELDS(ARGUMENT("up", vector, VECTOR, FINITE)), set_up, 0},
    [ROW_OF(CHARACTER_SET_STEP_HEIGHT)] = STORED(step_height, CHARACTER_SIZE),
    [ROW_OF(CHARACTER_SET_SNAP_DISTANCE)] = STORED(snap_distance, CHARACTER_SIZE),
    [ROW_OF(CHARACTER_SET_MAX_SLOPE)] = STORED(max_slope, CHARACTER_SLOPE),
    [ROW_OF(CHARACTER_SET_MASS)] = STORED(mass, POSITIVE_RATE),
    [ROW_OF(CHARACTER_SET_PUSH_FORCE)] = STORED(push_force, MAGNITUDE),
    [ROW_OF(CHARACTER_SET_GRAVITY_SCALE)] = STORED(gravity_scale, RATE),
};

static bool would_upset_character(const world *w, const command *c) {
    switch (c->number) {
    case BODY_CREATE_SHAPE:
        return character_of_body(w, c->target) && !c->arguments.new_shape.def.is_sensor;
    case BODY_SET_TRANSFORM:
    case BODY_SET_LINEAR_VELOCITY:
    case BODY_SET_ANGULAR_VELOCITY:
    case BODY_SET_TARGET_TRANSFORM:
    case BODY_SET_TYPE:
    case BODY_SET_MOTION_LOCKS:
        return character_of_body(w, c->target);
    case SHAPE_DESTROY:
    case SHAPE_SET_GEOMETRY:
        return character_of_body(w, shape_at(w, c->target)->body) && shape_at(w, c->target)->previous == NONE;
    default:
        return false;
    }
}

cairn_status cn_guard_characters(const world *w, const command *c) {
    if (would_upset_character(w, c)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "the body belongs to a character; move or resize that instead, and add only sensors to it");
    }
    return CAIRN_OK;
}
