// Calls that are several commands.
//
// Making a part and destroying it again would use up keys, and part the world from its peers. So such a call first
// adds up what its commands need and reserves it all, after which none of them can meet a limit or lack memory.
#pragma once

#include "command/command.h"

typedef struct batch {
    uint32_t body_count, shape_count, joint_count;
    uint32_t sensor_count, material_count, name_fragment_count;
    const asset *asset; ///< a batch brings at most one
    uint64_t record_size;
} batch;

/// Validates a command, and adds its needs to the batch.
cairn_status cn_add_to_batch(batch *b, command *c);

cairn_status cn_reserve_batch(world *w, const batch *b);
