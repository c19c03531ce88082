// The thread layer in WebAssembly, with Emscripten's threads or with none.
#include "base/thread.h"

#if defined(THREADS_WASM) && defined(__EMSCRIPTEN_PTHREADS__)

#include <emscripten/threading.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#define DOZE_MILLISECONDS 0.02

enum { LAUNCH_PENDING, LAUNCH_RUNNING, LAUNCH_ENDED, LAUNCH_CANCELLED };

// A new thread may not start until the event loop turns, so joining it could wait for ever. It is cancelled instead,
// through a record that outlives the `thread`. The last to look frees it, which is why it is not the host's memory.
typedef struct launch {
    atomic_uint state;
    thread *owner;
} launch;

static atomic_size_t published_page_count;

void cn_publish_memory_size(void) {
    size_t page_count = __builtin_wasm_memory_size(0);
    size_t published = atomic_load(&published_page_count);
    while (published < page_count && !atomic_compare_exchange_weak(&published_page_count, &published, page_count)) {
    }
}

void cn_catch_up_with_memory_size(void) {
    if (__builtin_wasm_memory_size(0) < atomic_load(&published_page_count)) {
        (void)__builtin_wasm_memory_grow(0, 0);
    }
}

static void *enter_thread(void *argument) {
    cn_catch_up_with_memory_size();
    launch *record = argument;
    unsigned pending = LAUNCH_PENDING;
    if (atomic_compare_exchange_strong(&record->state, &pending, LAUNCH_RUNNING)) {
        record->owner->run(record->owner->context);
        atomic_store(&record->state, LAUNCH_ENDED);
    } else {
        free(record);
    }
    return NULL;
}

bool cn_start_thread(thread *t) {
    t->launch = malloc(sizeof *t->launch);
    if (!t->launch) {
        return false;
    }
    atomic_init(&t->launch->state, LAUNCH_PENDING);
    t->launch->owner = t;
    cn_publish_memory_size();

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t handle;
    bool started = pthread_create(&handle, &attributes, enter_thread, t->launch) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) {
        free(t->launch);
    }
    return started;
}

void cn_join_thread(thread *t) {
    unsigned pending = LAUNCH_PENDING;
    if (atomic_compare_exchange_strong(&t->launch->state, &pending, LAUNCH_CANCELLED)) {
        return;
    }
    for (uint32_t turns = 0; atomic_load(&t->launch->state) != LAUNCH_ENDED;) {
        cn_spin_for_result(&turns);
    }
    free(t->launch);
}

// Through Emscripten's functions: with the bare wait and notify instructions here, the baseline compiler of Node 20
// loses the wake-up.
void cn_block_thread(thread *self) {
    while (!atomic_exchange(&self->is_unblocked, false)) {
        emscripten_futex_wait(&self->is_unblocked, false, INFINITY);
    }
}

void cn_unblock_thread(thread *t) {
    atomic_store(&t->is_unblocked, true);
    emscripten_futex_wake(&t->is_unblocked, 1);
}

// There is no yield, so a thread that may block waits briefly on a word that never changes.
void cn_yield_processor(bool may_block) {
    static int unchanging;
    if (may_block) {
        emscripten_futex_wait(&unchanging, 0, DOZE_MILLISECONDS);
    }
}

uint32_t cn_processor_count(void) {
    int count = emscripten_num_logical_cores();
    return count > 0 ? (uint32_t)count : 1;
}

#elif defined(THREADS_WASM)

bool cn_start_thread(thread *t) {
    (void)t;
    return false;
}

void cn_join_thread(thread *t) {
    (void)t;
}

void cn_block_thread(thread *self) {
    (void)self;
}

void cn_unblock_thread(thread *t) {
    (void)t;
}

void cn_yield_processor(bool may_block) {
    (void)may_block;
}

uint32_t cn_processor_count(void) {
    return 1;
}

#endif
