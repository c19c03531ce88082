// The built-in scheduler: a set of threads that any number of worlds may use at once.
#pragma once

#include "base/core.h"

#include <cairn/scheduler.h>

/// Starts `worker_count - 1` threads, or as many as will start. Null when there is no memory.
cairn_scheduler *cn_create_scheduler(uint32_t worker_count);

/// Stops the threads, which have no task left. Null is ignored.
void cn_destroy_scheduler(cairn_scheduler *scheduler);

/// Whether cn_create_scheduler() made this one, rather than the host or a copy.
bool cn_is_built_in_scheduler(const cairn_scheduler *scheduler);
