// What the public functions of human.h and human_shape.h are made of.
//
// One such call is many commands. It checks all that could be refused before it submits the first.
#pragma once

#include "api/access.h"
#include "api/batch.h"
#include "systems/human_shape.h"
#include "systems/roster.h"

/// A call on a figure, which runs in the default floating-point mode from cn_open_figure() to cn_close_figure().
typedef struct figure {
    world *w;
    roster roster;
    cairn_status status; ///< after a refusal, nothing below does anything
    bool is_rehearsal;   ///< commands are validated and added to `needs`, and not run
    batch needs;
    float_mode host_mode;
} figure;

enum figure_needs { TO_READ = 0, TO_CHANGE = 1 << 0, WHOLE = 1 << 1 };

/// Whether the call may go on. It must be closed either way.
bool cn_open_figure(figure *f, const char *call, cairn_human_id id, unsigned needs);
cairn_status cn_close_figure(figure *f);

/// Takes the outcome of a check, and returns whether the call may go on.
static inline bool passes(figure *f, cairn_status status) {
    f->status = f->status == CAIRN_OK ? status : f->status;
    return f->status == CAIRN_OK;
}

/// Each of these returns whether the call may go on.
bool cn_check_bone(figure *f, cairn_bone bone);
bool cn_check_bone_array(figure *f, const void *array, const char *name, int count);
/// Copies a pose, with its rotations normalised.
bool cn_take_pose(figure *f, const cairn_transform *given, const char *name, int count, cairn_transform *pose);

/// Checks a shape and copies it, with its rotations normalised.
cairn_status cn_take_human_shape(const cairn_human_shape *given, cairn_human_shape *shape);

/// Returns the index of what the command made. That is NONE after a refusal and in a rehearsal.
uint32_t cn_figure_submit(figure *f, command *c);

/// Reserves what the commands of a rehearsal need, and lets later ones run.
void cn_end_rehearsal(figure *f);

/// Runs a command on a body or a joint. The rest initialises `command_arguments`.
#define ON_PART(f, index, command_number, ...) \
    cn_figure_submit(f, &(command){.number = (command_number), .target = (index), .arguments = {__VA_ARGS__}})

// Making and unmaking parts.

cairn_body_def cn_part_body_def(cairn_body_type type, cairn_transform transform);
any_joint_def cn_part_joint_def(cairn_joint_type type);
uint32_t cn_add_joint(figure *f, cairn_joint_type type, uint32_t body_a, uint32_t body_b, const any_joint_def *def);

/// Links a part whose body and joint are in the roster to the root.
void cn_enlist_part(figure *f, int role, frame note);

/// Destroys the bodies of `count` roles, even after a refusal.
void cn_destroy_parts(figure *f, const roster *r, int first_role, int count);

static inline cairn_human_id human_handle(const world *w, uint32_t root) {
    cairn_body_id id = root != NONE ? body_handle(w, root) : (cairn_body_id){0};
    return (cairn_human_id){id.index, id.generation, id.world, id.serial};
}

/// The public getters of a part's body and of its joint. `first_role` is that of the pelvis.
cairn_body_id cn_get_part_body(const char *call, cairn_human_id id, int first_role, cairn_bone bone);
cairn_joint_id cn_get_part_joint(const char *call, cairn_human_id id, int first_role, cairn_bone bone);
