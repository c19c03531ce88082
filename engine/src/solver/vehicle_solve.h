// Vehicles in the solver: springs, bump stops, tyres and a motorcycle's balance.
//
// As with contacts, directions and inertia are fixed for a step, so each sub-step's impulses are given back to the
// bodies in the next (body_kernels.h) and only their changes are applied. A vehicle that pushes nothing but its own
// chassis is solved beside the others. Those on dynamic bodies follow, one by one in the order of their indices.
#pragma once

#include "solver/job.h"
#include "solver/kernels.h"

/// Lists the vehicles that a job is to solve, each of which is in only one job, and finds their slots in it.
void cn_order_vehicles(world *w, const solver_job *job, solver *s);

// Loops over that list, whose context is the solver.
loop_fn cn_start_vehicles, cn_solve_vehicles, cn_relax_vehicles;
