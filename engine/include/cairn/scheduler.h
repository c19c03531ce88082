// The job system that a step runs on.
#ifndef CAIRN_SCHEDULER_H
#define CAIRN_SCHEDULER_H

#include "base.h"

CAIRN_BEGIN_DECLS

typedef void cairn_task_fn(void *task_context);

/// A job system. A step that is large enough enqueues `worker_count - 1` tasks, each of which helps until the step
/// ends, and finishes them all before it returns. The stepping thread does whatever the tasks do not, so a task may
/// start late, never, or inside `enqueue`. Both functions are called on the stepping thread.
typedef struct cairn_scheduler {
    int worker_count; ///< 1 to CAIRN_MAX_WORKERS, the stepping thread included

    /// Arranges for `task(task_context)` to run. Returns a handle for `finish`, or null if there is nothing to wait
    /// for.
    void *(*enqueue)(cairn_task_fn *task, void *task_context, void *context);

    /// Returns once the task has ended or is certain never to start.
    void (*finish)(void *handle, void *context);

    void *context; ///< passed to each callback
} cairn_scheduler;

/// Starts `worker_count - 1` threads, which use no processor time while idle, for any number of worlds to share.
/// If some cannot start, the scheduler's `worker_count` says how many workers it has. Null if refused.
CAIRN_API cairn_scheduler *cairn_create_scheduler(int worker_count);

/// Stops a scheduler from cairn_create_scheduler(), once the worlds that use it are destroyed. Null is ignored.
CAIRN_API void cairn_destroy_scheduler(cairn_scheduler *scheduler);

/// How many threads this machine runs at once.
CAIRN_API int cairn_processor_count(void);

CAIRN_END_DECLS

#endif
