// Each thread has a mailbox for one task, and there is no queue. A task lasts a whole step and is only ever an offer
// of help, so one that finds every thread taken is not run, and one that has not begun by the end is taken back.
//
//   FREE -> RESERVED -> POSTED -> RUNNING -> DONE -> FREE, or POSTED -> FREE
//
// The mailbox's thread makes the moves to RUNNING and DONE, and whoever reserved it makes the others.
#include "base/scheduler.h"

#include "base/memory.h"
#include "base/thread.h"

enum { MAILBOX_FREE, MAILBOX_RESERVED, MAILBOX_POSTED, MAILBOX_RUNNING, MAILBOX_DONE, MAILBOX_CLOSED };

typedef struct mailbox {
    _Alignas(CACHE_LINE) atomic_uint state;
    cairn_task_fn *task;
    void *task_context;
    thread reader;
} mailbox;

typedef struct thread_pool {
    cairn_scheduler scheduler;
    size_t byte_count;
    uint32_t thread_count;
    mailbox mailboxes[];
} thread_pool;

static bool change_state(mailbox *box, unsigned from, unsigned to) {
    return atomic_compare_exchange_strong(&box->state, &from, to);
}

static void serve_mailbox(void *context) {
    mailbox *box = context;
    while (atomic_load(&box->state) != MAILBOX_CLOSED) {
        if (change_state(box, MAILBOX_POSTED, MAILBOX_RUNNING)) {
            cn_catch_up_with_memory_size();
            box->task(box->task_context);
            atomic_store(&box->state, MAILBOX_DONE);
        }
        cn_park_thread(&box->reader);
    }
}

// Taking the first free mailbox gives each of a lone world's helpers the same thread, and so the same cache, each step.
static void *enqueue(cairn_task_fn *task, void *task_context, void *context) {
    thread_pool *pool = context;
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        mailbox *box = &pool->mailboxes[i];
        if (atomic_load(&box->state) == MAILBOX_FREE && change_state(box, MAILBOX_FREE, MAILBOX_RESERVED)) {
            box->task = task;
            box->task_context = task_context;
            cn_publish_memory_size();
            atomic_store(&box->state, MAILBOX_POSTED);
            cn_unpark_thread(&box->reader);
            return box;
        }
    }
    return NULL;
}

static void finish(void *handle, void *context) {
    (void)context;
    mailbox *box = handle;
    if (change_state(box, MAILBOX_POSTED, MAILBOX_FREE)) {
        return;
    }
    for (uint32_t turns = 0; atomic_load(&box->state) != MAILBOX_DONE;) {
        cn_spin_for_result(&turns);
    }
    atomic_store(&box->state, MAILBOX_FREE);
}

cairn_scheduler *cn_create_scheduler(uint32_t worker_count) {
    size_t byte_count = sizeof(thread_pool) + (worker_count - 1) * sizeof(mailbox);
    thread_pool *pool = cn_allocate_zeroed(byte_count);
    if (!pool) {
        return NULL;
    }
    pool->byte_count = byte_count;

    for (; pool->thread_count < worker_count - 1; pool->thread_count++) {
        mailbox *box = &pool->mailboxes[pool->thread_count];
        box->reader.run = serve_mailbox;
        box->reader.context = box;
        if (!cn_start_thread(&box->reader)) {
            break;
        }
    }
    pool->scheduler = (cairn_scheduler){(int)pool->thread_count + 1, enqueue, finish, pool};
    return &pool->scheduler;
}

void cn_destroy_scheduler(cairn_scheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    thread_pool *pool = scheduler->context;
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        atomic_store(&pool->mailboxes[i].state, MAILBOX_CLOSED);
        cn_unpark_thread(&pool->mailboxes[i].reader);
    }
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        cn_join_thread(&pool->mailboxes[i].reader);
    }
    cn_release(pool, pool->byte_count);
}

bool cn_is_built_in_scheduler(const cairn_scheduler *scheduler) {
    return scheduler->enqueue == enqueue && scheduler->context == scheduler;
}
