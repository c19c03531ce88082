#include "support/schedulers.h"

static void *enqueue(cairn_task_fn *task, void *task_context, void *context) {
    host_jobs *jobs = context;
    jobs->enqueued_count++;
    thread *job = &jobs->tasks[jobs->open_count];
    *job = (thread){.run = task, .context = task_context};

    switch (jobs->timing) {
    case TASKS_ON_NEW_THREADS:
        REQUIRE(cn_start_thread(job));
        break;
    case TASKS_INSIDE_ENQUEUE:
        task(task_context);
        return NULL;
    case TASKS_AWAITED_BY_ENQUEUE:
        REQUIRE(cn_start_thread(job));
        cn_join_thread(job);
        return NULL;
    default:
        break;
    }
    jobs->open_count++;
    return job;
}

static void finish(void *handle, void *context) {
    host_jobs *jobs = context;
    thread *job = handle;
    if (jobs->timing == TASKS_ON_NEW_THREADS) {
        cn_join_thread(job);
    } else if (jobs->timing == TASKS_INSIDE_FINISH) {
        job->run(job->context);
    }
    jobs->open_count--;
}

cairn_scheduler lend_scheduler(host_jobs *jobs, task_timing timing, int worker_count) {
    *jobs = (host_jobs){.timing = timing};
    return (cairn_scheduler){worker_count, enqueue, finish, jobs};
}
