// Each kind of joint, as rules on the six rows that the solver knows.
#pragma once

#include "state/joint_records.h"

/// Takes a valid definition.
void cn_make_joint_rules(cairn_joint_type type, const any_joint_def *def, joint_rules *rules);

/// The row that stands for one of a definition's axes.
static inline uint32_t row_of_axis(const joint_rules *rules, uint32_t axis) {
    return axis / 3 * 3 + (axis + 3 - rules->first_axis) % 3;
}
