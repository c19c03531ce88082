// What the public functions of every kind of joint are made of.
#pragma once

#include "api/access.h"
#include "dynamics/joint_reading.h"

/// As the `type` below: what all kinds share.
#define CAIRN_JOINT_ANY ((cairn_joint_type)JOINT_TYPE_COUNT)

cairn_joint_id cn_make_joint(const char *call, cairn_world_id world_id, const cairn_joint_def *def,
                             cairn_joint_type type);

// Each of these refuses a stale handle and a joint of another kind, and then gives zeros.
const joint *cn_read_joint_record(const char *call, cairn_joint_id id, cairn_joint_type type);
joint_reading cn_take_reading(const char *call, cairn_joint_id id, cairn_joint_type type);

/// Submits a joint's settings again, with `size` bytes at `offset` replaced.
cairn_status cn_set_joint_bytes(const char *call, cairn_joint_id id, cairn_joint_type type, size_t offset,
                                const void *value, size_t size);

#define SETTINGS_OF(id, kind) (cn_read_joint_record(__func__, id, CAIRN_JOINT_##kind)->def)
#define READING_OF(id, kind) cn_take_reading(__func__, id, CAIRN_JOINT_##kind)

/// `value` is a variable of the member's type.
#define SET(id, kind, member, value) \
    cn_set_joint_bytes(__func__, id, CAIRN_JOINT_##kind, offsetof(any_joint_def, member), &(value), sizeof(value))

/// Sets a float member and the one after it.
#define SET_PAIR(id, kind, member, first, second)                                                                   \
    cn_set_joint_bytes(__func__, id, CAIRN_JOINT_##kind, offsetof(any_joint_def, member), (float[]){first, second}, \
                       2 * sizeof(float))
