#include "command/describe.h"

#include "base/error.h"
#include "state/names.h"

const command_description *cn_describe_command(uint32_t number) {
    if (number >= WORLD_STEP && number < WORLD_COMMANDS_END) {
        return &cn_world_commands[ROW_OF(number)];
    }
    if (number >= BODY_DESTROY && number < BODY_COMMANDS_END) {
        return &cn_body_commands[ROW_OF(number)];
    }
    if (number >= SHAPE_DESTROY && number < SHAPE_COMMANDS_END) {
        return &cn_shape_commands[ROW_OF(number)];
    }
    if (number >= JOINT_DESTROY && number < JOINT_COMMANDS_END) {
        return &cn_joint_commands[ROW_OF(number)];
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
