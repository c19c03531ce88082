// Finer sub-steps for the islands that bear a heavy load.
//
// The springs of contacts and joints are tuned to the lighter body, so a much heavier one sinks into them, and can be
// no stiffer than the sub-step allows. Sub-steps that are r times shorter let them be r^2 times stiffer. An island with
// a burdened body (burden.h) is therefore copied aside and solved again that way, and the result replaces the usual
// one. Nothing else in the solver knows of this, and other islands pay nothing for it.
#pragma once

#include "solver/job.h"

/// False when there is no memory.
bool cn_reserve_refinement(world *w);

/// Copies the burdened islands into a job for each level of burden that there is. Returns how many that makes.
uint32_t cn_copy_burdened_islands(world *w, solver_job jobs[MAX_BURDEN]);

/// Puts a finished job's results in place of those that the world has.
void cn_adopt_refinement(world *w, const solver_job *job);

/// During the whole world's run, has an awake body's island keep that result, as its copy missed something that pushed
/// it.
void cn_forgo_refinement(world *w, uint32_t body_index);
