// The limit on a world's objects.
#pragma once

#include "base/error.h"
#include "state/world.h"

/// Refuses so many more, if the world would then hold too many.
static inline cairn_status check_capacity(const world *w, uint32_t body_count, uint32_t shape_count,
                                          uint32_t joint_count) {
    const char *excess = pool_live_count(w->state.bodies) + body_count > CAIRN_MAX_OBJECTS    ? "bodies"
                         : pool_live_count(w->state.shapes) + shape_count > CAIRN_MAX_OBJECTS ? "shapes"
                         : pool_live_count(w->state.joints) + joint_count > CAIRN_MAX_OBJECTS ? "joints"
                                                                                              : NULL;
    return excess ? cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a world holds at most %d %s", CAIRN_MAX_OBJECTS, excess)
                  : CAIRN_OK;
}
