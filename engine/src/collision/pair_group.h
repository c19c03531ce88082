// Four pairs of the same two types of shape, collided at once with one pair to a lane.
//
// Lanes never mix, so a pair's manifold does not depend on its neighbours, or on whether it has any.
#pragma once

#include "collision/four_lanes.h"
#include "collision/manifold.h"

enum { GROUP_LANES = POLYTOPE_LANES };

typedef struct wide_frame {
    wide3 p;
    wide4 q;
} wide_frame;

/// Its spare lanes repeat a pair that is in use.
typedef struct pair_group {
    wide_frame b_in_a;
    _Alignas(16) float margins[GROUP_LANES];
    const cairn_box *values[2][GROUP_LANES]; ///< the plain bytes of each geometry, of whichever type
    cairn_shape_type types[2];
    uint32_t used_lanes; ///< a bit for each
} pair_group;

static inline bool can_be_grouped(uint32_t type_a, uint32_t type_b) {
    return type_a <= CAIRN_SHAPE_BOX && type_b <= CAIRN_SHAPE_BOX;
}

/// As cn_collide() for each used lane. These types need no cache.
void cn_collide_group(const pair_group *group, manifold results[GROUP_LANES]);

/// The four floats that start `offset` bytes into one side's geometry.
FORCE_INLINE wide4 gather_values(const pair_group *group, uint32_t side, size_t offset) {
    const cairn_box *const *values = group->values[side];
    return gather_floats((const char *)values[0] + offset, (const char *)values[1] + offset,
                         (const char *)values[2] + offset, (const char *)values[3] + offset);
}

FORCE_INLINE frame frame_in_lane(const wide_frame *f, uint32_t lane) {
    return (frame){vector_in_lane(&f->p, lane),
                   {lane_of(&f->q.x, lane), lane_of(&f->q.y, lane), lane_of(&f->q.z, lane), lane_of(&f->q.w, lane)}};
}

FORCE_INLINE wide3 wide_frame_apply(const wide_frame *f, wide3 point) {
    return wide3_add(wide_quat_rotate(f->q, point), f->p);
}
