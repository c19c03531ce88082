// Water and wind, in a step.
//
// They act as plain forces, which a body that is light for its size would overshoot. For the one step, such a body is
// given *ballast*: the least mass and inertia with which it cannot, but no more weight. Contacts and joints feel the
// ballast too, so the step is stable whatever the body carries or is tied to, and where it comes to rest and how fast
// it ends up travelling are still exact. Other bodies are left as they are.
#pragma once

#include "state/world.h"

bool cn_reserve_fluids(world *w);

/// Adds to the awake bodies' forces, and puts on ballast.
void cn_apply_fluids(world *w, float time_step);

/// Once they have been solved.
void cn_drop_ballast(world *w);

/// Wakes a body that sleeps in water, for a change to its shapes. One that floats has no contact that would wake it.
void cn_rouse_if_wet(world *w, uint32_t body_index);

// Each takes a definition whose fields are in range, or null for none.
cairn_status cn_set_water(world *w, const cairn_water_def *def);
cairn_status cn_set_wind(world *w, const cairn_wind_def *def, bool wake);
