// Threads, parking and spinning, over pthreads, Emscripten's pthreads or Windows.
//
// Only a thread that the engine started ever blocks. The thread that steps a world spins instead, since it may be a
// browser's main thread, where waiting is forbidden. In WebAssembly without threads, none starts.
#pragma once

#include "base/core.h"

#include <stdatomic.h>

#if defined(__wasm__)
#define THREADS_WASM 1
#elif defined(_WIN32)
#define THREADS_WINDOWS 1
#else
#define THREADS_POSIX 1
#include <pthread.h>
#endif

#ifdef THREADS_WASM
enum { THREADS_CAN_YIELD = false };
#else
enum { THREADS_CAN_YIELD = true };
#endif

/// Bytes of stack that every thread has, at least.
enum { THREAD_STACK_SIZE = 512 * 1024 };

/// Starts as all zeros but for `run` and `context`, and stays at one address until it is joined.
typedef struct thread {
    void (*run)(void *context);
    void *context;
    atomic_uint parking;
#if defined(THREADS_WASM)
    struct launch *launch;
    atomic_int is_unblocked;
#elif defined(THREADS_WINDOWS)
    void *handle;
    void *unblocked;
#else
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t unblocked;
    bool is_unblocked;
#endif
} thread;

/// False if the thread cannot start. It does not wait for the thread to be running.
bool cn_start_thread(thread *t);

/// Returns once `run` has ended or is certain never to begin.
void cn_join_thread(thread *t);

/// Makes the calling thread, which is `self`, sleep until it is unparked. An earlier unparking is not lost.
void cn_park_thread(thread *self);
void cn_unpark_thread(thread *t);

/// How many threads this process can run at once.
uint32_t cn_processor_count(void);

// One turn of a spin loop; `turns` starts at zero. Once the wait has grown long they offer the processor to other
// threads, so that more workers than cores cost little.

/// For waiting on another thread that is at work. Never blocks.
void cn_spin_for_result(uint32_t *turns);
/// For a worker with nothing to do. It may doze for some microseconds, and gives way soon if others may want its core.
void cn_spin_for_work(uint32_t *turns, bool is_crowded);
/// False once about a microsecond has passed.
bool cn_spin_briefly(uint32_t *turns);

// When one thread grows a WebAssembly memory, V8 may go on checking another's bulk copies against the old size, and
// trap. So a thread publishes the size before it hands out work, and the one that takes the work catches up.
#if defined(THREADS_WASM) && defined(__EMSCRIPTEN_PTHREADS__)
void cn_publish_memory_size(void);
void cn_catch_up_with_memory_size(void);
#else
static inline void cn_publish_memory_size(void) {
}
static inline void cn_catch_up_with_memory_size(void) {
}
#endif

// What each platform supplies to thread.c. Blocking and unblocking come in pairs, in either order.
void cn_block_thread(thread *self);
void cn_unblock_thread(thread *t);
void cn_yield_processor(bool may_block);
