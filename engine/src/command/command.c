#include "command/describe.h"

#include "base/error.h"
#include "command/planar.h"
#include "state/names.h"

static const struct {
    const command_description *rows;
    uint32_t end;
} tables[TARGET_KIND_END] = {
    [TARGET_WORLD] = {cn_world_commands, WORLD_COMMANDS_END},
    [TARGET_BODY] = {cn_body_commands, BODY_COMMANDS_END},
    [TARGET_SHAPE] = {cn_shape_commands, SHAPE_COMMANDS_END},
    [TARGET_JOINT] = {cn_joint_commands, JOINT_COMMANDS_END},
    [TARGET_CHARACTER] = {cn_character_commands, CHARACTER_COMMANDS_END},
    [TARGET_VEHICLE] = {cn_vehicle_commands, VEHICLE_COMMANDS_END},
    [TARGET_SOFT_BODY] = {cn_soft_body_commands, SOFT_BODY_COMMANDS_END},
};

const command_description *cn_describe_command(uint32_t number) {
    if (number >> 8 < TARGET_KIND_END && number < tables[TARGET_OF(number)].end) {
        return &tables[TARGET_OF(number)].rows[ROW_OF(number)];
    }
    if (number >= JOINT_CONFIGURE && number < JOINT_CONFIGURE + JOINT_TYPE_COUNT) {
        return &cn_joint_kind_commands[number - JOINT_CONFIGURE].configure;
    }
    return creates_joint(number) ? &cn_joint_kind_commands[number - WORLD_CREATE_JOINT].create : NULL;
}

cairn_status cn_validate_command(command *c) {
    return cn_validate_fields(cn_describe_command(c->number)->fields, &c->arguments);
}

cairn_status cn_apply_command(world *w, command *c) {
    const command_description *description = cn_describe_command(c->number);
    c->detail = description->detail;
    c->created = NONE;
    if (pool_live_count(w->state.characters) > 0 && cn_guard_characters(w, c) != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    if (is_planar(w) && cn_check_planar_command(w, c) != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    w->last_command = c->number;
    if (c->number != WORLD_STEP) {
        w->state.core.is_step_begun = false; // what a refused step foresaw may no longer hold
    }
    return description->apply(w, c);
}

cairn_status cn_rename(world *w, uint32_t *name, const char *text) {
    if (!cn_reserve_name(w, text)) {
        return cn_refuse_out_of_memory();
    }
    *name = cn_replace_name(w, *name, text);
    return CAIRN_OK;
}
