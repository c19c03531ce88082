// The soft-step solver.
//
// Each sub-step integrates velocities, solves the joints and then the contacts as damped springs, integrates positions,
// and then relaxes: it solves again rigidly and without pushing apart, so that correcting an overlap adds no energy.
#pragma once

#include "state/world.h"

/// m/s or radians/s, from which a motion has overflowed: a million times what a call may give, and ten million times
/// less than a float can square.
#define OVERFLOW_SPEED 1e12f

/// Reserves what cn_solve() needs. False when there is no memory.
bool cn_reserve_solver(world *w);

/// Changes the awake bodies' velocities in each sub-step, before their constraints are solved.
typedef void sub_step_fn(world *w, uint32_t sub_step, uint32_t sub_step_count);

/// Updates the awake bodies' velocities, manifolds and joints, and leaves their motions and rotations in the scratch
/// arrays. Returns whether any contact is marked as a hit. `interlude` may be null.
bool cn_solve(world *w, float time_step, uint32_t sub_step_count, sub_step_fn *interlude);
