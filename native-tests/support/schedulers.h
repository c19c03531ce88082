// Job systems of the kinds that a host may lend, the awkward ones included.
#pragma once

#include "base/thread.h"

#include <cairn/scheduler.h>

typedef enum task_timing {
    TASKS_ON_NEW_THREADS,
    TASKS_INSIDE_ENQUEUE,
    TASKS_AWAITED_BY_ENQUEUE, ///< on another thread, which `enqueue` joins
    TASKS_INSIDE_FINISH,
    TASKS_NEVER,
    TASK_TIMING_COUNT,
} task_timing;

typedef struct host_jobs {
    task_timing timing;
    int enqueued_count;
    int open_count; ///< handles given out and not yet finished
    thread tasks[CAIRN_MAX_WORKERS];
} host_jobs;

/// A scheduler for one world, which keeps its state in `jobs`.
cairn_scheduler lend_scheduler(host_jobs *jobs, task_timing timing, int worker_count);
