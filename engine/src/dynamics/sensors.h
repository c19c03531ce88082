// Sensors: which shapes are in each, as of the end of the last step.
//
// Overlaps are tracked whether or not anyone listens. Each keeps its shapes' handles, so it can still be reported as
// ended after one of them has gone.
#pragma once

#include "state/world.h"

/// Adds a new shape to the list of sensors, in which room has been reserved.
void cn_add_sensor(world *w, uint32_t shape_index);
void cn_remove_sensor(world *w, uint32_t shape_index);

/// Makes room for the overlaps to double, and more, since their number is not known until the step can no longer be
/// refused. False when there is no memory.
bool cn_reserve_sensors(world *w);

/// Finds the overlaps, and reports those that have begun and ended. `has_moved` says whether bodies moved in this step.
/// False, leaving it all to the next step, when there is no memory.
bool cn_update_sensors(world *w, bool has_moved);

/// Writes up to `capacity` of a sensor's visitors. Returns how many it has.
int cn_list_visitors(const world *w, uint32_t sensor, cairn_shape_id *visitors, int capacity);
