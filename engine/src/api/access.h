// What every public function does first: names itself, checks its handle, and for a change validates and records it.
#pragma once

#include "base/error.h"
#include "base/float_mode.h"
#include "command/command.h"

// Each of these refuses a handle that is not live, with null. `call` is the public function's name.
world *cn_read_world(const char *call, cairn_world_id id);
world *cn_read_object_world(const char *call, target_kind kind, object_id id);
world *cn_read_body_world(const char *call, cairn_body_id id);
world *cn_read_shape_world(const char *call, cairn_shape_id id);
world *cn_read_joint_world(const char *call, cairn_joint_id id);

// The bodies of cairn_KIND_is_valid(), cairn_world_get_KIND() and cairn_world_get_KINDs(), for any kind of object.
bool cn_is_valid_object(target_kind kind, object_id id);
void cn_get_object(const char *call, cairn_world_id world_id, target_kind kind, cairn_key key, void *id);
int cn_get_objects(const char *call, cairn_world_id world_id, target_kind kind, void *ids, int capacity);

/// A query that is running a visitor. Each thread keeps its own chain of these, since many may query one world.
typedef struct world_visit {
    const world *w;
    const struct world_visit *outer;
} world_visit;

void cn_begin_visit(world_visit *visit, const world *w);
void cn_end_visit(const world_visit *visit);

/// Whether the caller is within one of the world's callbacks or visitors.
bool cn_is_locked(const world *w);

/// Refuses a world that is running a callback, too.
world *cn_change_world(const char *call, cairn_world_id id);

// The record that a handle names, or after a refusal one of zeros: what a plain getter needs.
const world_core *cn_read_core(const char *call, cairn_world_id id);
const body *cn_read_body(const char *call, cairn_body_id id);
const shape *cn_read_shape(const char *call, cairn_shape_id id);

/// Validates, applies and records a command, given a world from one of the above. Null passes the refusal on.
cairn_status cn_submit(world *w, command *c);

/// Runs a command on a target from a public function. The rest initialises `command_arguments`.
#define SUBMIT(read_world, id, index, command_number, ...) \
    cn_submit(read_world(__func__, id),                    \
              &(command){.number = (command_number), .target = (index), .arguments = {__VA_ARGS__}})
#define ON_WORLD(id, ...) SUBMIT(cn_read_world, id, 0, __VA_ARGS__)
#define ON_BODY(id, ...) SUBMIT(cn_read_body_world, id, (id).index, __VA_ARGS__)
#define ON_SHAPE(id, ...) SUBMIT(cn_read_shape_world, id, (id).index, __VA_ARGS__)
#define ON_JOINT(id, ...) SUBMIT(cn_read_joint_world, id, (id).index, __VA_ARGS__)

/// The status of the refusal that has just been made.
static inline cairn_status refusal(void) {
    return cairn_last_error().code;
}

/// Refuses an output array that is null or negative in size, unless it is to hold nothing.
bool cn_check_output(const void *array, int capacity);

/// The body of the functions that get a name. `w` may be null, after a refusal.
int cn_get_name(const world *w, uint32_t name, char *buffer, int capacity);

/// The body of the two functions that get contact data. With a shape of NONE, it gives all of the body's.
int cn_get_contacts(const world *w, uint32_t body_index, uint32_t shape_index, cairn_contact_data *contacts,
                    int capacity);
