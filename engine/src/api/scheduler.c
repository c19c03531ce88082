// The entry points of scheduler.h.
#include "base/scheduler.h"

#include "base/error.h"
#include "base/thread.h"

cairn_scheduler *cairn_create_scheduler(int worker_count) {
    cn_begin_call(__func__);
    if (worker_count < 1 || worker_count > CAIRN_MAX_WORKERS) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "worker_count must be from 1 to %d, got %d", CAIRN_MAX_WORKERS,
                  worker_count);
        return NULL;
    }
    cairn_scheduler *scheduler = cn_create_scheduler((uint32_t)worker_count);
    if (!scheduler) {
        cn_refuse_out_of_memory();
    }
    return scheduler;
}

void cairn_destroy_scheduler(cairn_scheduler *scheduler) {
    cn_begin_call(__func__);
    if (scheduler && !cn_is_built_in_scheduler(scheduler)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "scheduler must be a pointer that cairn_create_scheduler returned");
        return;
    }
    cn_destroy_scheduler(scheduler);
}

int cairn_processor_count(void) {
    return (int)cn_processor_count();
}
