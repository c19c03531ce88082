// Parallel loops over a scheduler's workers.
//
// A loop is cut into batches that workers claim. It ends when its batches are done, not when every worker has turned
// up, so a worker that is late or descheduled stalls nothing. Which worker runs which batch is arbitrary: no result may
// depend on it.
#pragma once

#include "base/core.h"

#include <cairn/scheduler.h>

typedef struct crew crew;

/// Handles items `begin` to `end - 1`. `worker` is below the crew's worker count, and 0 on the calling thread.
typedef void loop_fn(void *context, uint32_t begin, uint32_t end, uint32_t worker);

/// A crew of one. With a `lent` scheduler, which is copied, it never makes threads. Null when there is no memory.
crew *cn_create_crew(const cairn_scheduler *lent);
void cn_destroy_crew(crew *c);

/// The most workers that the crew can have: the lent scheduler's, or CAIRN_MAX_WORKERS.
uint32_t cn_crew_worker_limit(const crew *c);

/// Starts or stops the crew's own threads, of which a count of 1 has none. Threads that cannot start mean fewer
/// workers. False, with nothing changed, when there is no memory.
bool cn_crew_set_worker_count(crew *c, uint32_t count);
uint32_t cn_crew_worker_count(const crew *c);

/// Runs `loop` over `count` items, in batches of at least `grain`, and returns when all are done. A loop of under two
/// batches runs inline. The first larger one calls the helpers in, and they stay until cn_crew_dismiss().
void cn_parallel_for(crew *c, uint32_t count, uint32_t grain, loop_fn *loop, void *context);

/// A loop over items `begin` to `end - 1`.
typedef struct loop_range {
    loop_fn *run;
    uint32_t begin, end;
    uint32_t grain; ///< NONE for a loop that must run in order, on the calling thread
} loop_range;

/// Runs each loop to its end before the next begins. It costs less than a call for each.
void cn_parallel_sequence(crew *c, const loop_range *loops, uint32_t count, void *context);

/// Work that only the calling thread may do.
typedef struct errand {
    void (*run)(void *context); ///< null if there is none
    void *context;
} errand;

/// Runs a loop and an errand, neither of which touches what the other writes. The helpers make a start on the loop.
void cn_parallel_for_beside(crew *c, loop_range loop, void *context, errand chore);

typedef struct crew_tally {
    uint32_t shared_loop_count;
    uint32_t helped_batch_count; ///< run by workers other than the calling thread
    float shared_time;           ///< ms in those loops, less the errands beside them
} crew_tally;

/// Lets the helpers go back to sleep. Returns what was done since the last dismissal.
crew_tally cn_crew_dismiss(crew *c);
