// Shorthand for the tables of command descriptions, and the tables themselves.
#pragma once

#include "command/command.h"

/// A field of `command_arguments`, under the name that the public function gives it.
#define ARGUMENT(name, member, kind, range) \
    { name, offsetof(command_arguments, member), FIELD_##kind, RANGE_##range }

/// A field of a definition among the arguments, under its own name.
#define SETTING(owner, member, kind, range) ARGUMENT(#member, owner.member, kind, range)

#define FIELDS(...) ((const field[]){__VA_ARGS__, {0}})
#define NO_FIELDS ((const field[]){{0}})
#define FLAG_FIELD FIELDS(ARGUMENT("flag", flag, BOOL, ANY))
#define NAME_FIELD FIELDS(ARGUMENT("name", name, NAME, ANY))
#define USER_DATA_FIELD FIELDS(ARGUMENT("user_data", bits, WIDE_BITS, ANY))
#define NUMBER_FIELD(name, range) FIELDS(ARGUMENT(name, number, FLOAT, range))

#define LOCK_SETTINGS(owner)                                                                                       \
    SETTING(owner, linear_x, BOOL, ANY), SETTING(owner, linear_y, BOOL, ANY), SETTING(owner, linear_z, BOOL, ANY), \
        SETTING(owner, angular_x, BOOL, ANY), SETTING(owner, angular_y, BOOL, ANY),                                \
        SETTING(owner, angular_z, BOOL, ANY)

#define MATERIAL_SETTINGS(owner) MATERIAL_FIELDS(SETTING, owner)

#define FILTER_SETTINGS(owner)                                                                \
    SETTING(owner, category_bits, WIDE_BITS, ANY), SETTING(owner, mask_bits, WIDE_BITS, ANY), \
        SETTING(owner, group_index, BITS, ANY)

extern const command_description cn_world_commands[ROW_OF(WORLD_COMMANDS_END)];
extern const command_description cn_body_commands[ROW_OF(BODY_COMMANDS_END)];
extern const command_description cn_shape_commands[ROW_OF(SHAPE_COMMANDS_END)];
extern const command_description cn_joint_commands[ROW_OF(JOINT_COMMANDS_END)];
extern const command_description cn_character_commands[ROW_OF(CHARACTER_COMMANDS_END)];
extern const command_description cn_vehicle_commands[ROW_OF(VEHICLE_COMMANDS_END)];

extern const field cn_character_def_fields[];
command_fn cn_apply_create_character;

/// Refuses a command that would move or reshape a character's body behind its back.
cairn_status cn_guard_characters(const world *w, const command *c);

extern const command_description cn_soft_body_commands[ROW_OF(SOFT_BODY_COMMANDS_END)];
extern const field cn_new_soft_body_fields[];
command_fn cn_apply_create_soft_body;

typedef struct joint_kind_commands {
    command_description create, configure;
} joint_kind_commands;

extern const joint_kind_commands cn_joint_kind_commands[JOINT_TYPE_COUNT];

/// Replaces the name at `*name` with `text`, or refuses for lack of memory.
cairn_status cn_rename(world *w, uint32_t *name, const char *text);
