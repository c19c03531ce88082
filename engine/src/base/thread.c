// The part of the thread layer that all platforms share: how long to spin, and parking that is free of system calls
// while a thread is in demand.
#include "base/thread.h"

#if defined(__x86_64__) || defined(__i386__)
#include <emmintrin.h>
#endif

// A pause instruction takes 10 to 50 ns. WebAssembly has none, so its turns are much shorter.
#ifdef THREADS_WASM
enum { TURNS_PER_MICROSECOND = 1000 };
#else
enum { TURNS_PER_MICROSECOND = 32 };
#endif

// Giving way is put off, because another process may keep a yielded processor for milliseconds, and a helper that dozes
// through the serial part of a step is late for the loops after it.
enum {
    TURNS_FOR_RESULT = 200 * TURNS_PER_MICROSECOND,
    TURNS_FOR_WORK = 500 * TURNS_PER_MICROSECOND,
    TURNS_FOR_WORK_IN_A_CROWD = 50 * TURNS_PER_MICROSECOND,
    TURNS_BEFORE_BLOCKING = 50 * TURNS_PER_MICROSECOND,
};

enum { PARKING_CLEAR, PARKING_UNPARKED, PARKING_BLOCKED };

static void pause_processor(void) {
#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64)
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb"); // `yield` takes no time on most cores
#endif
}

static void spin(uint32_t *turns, uint32_t patience, bool may_block) {
    if (*turns < patience) {
        ++*turns;
        pause_processor();
    } else {
        cn_yield_processor(may_block);
    }
}

void cn_spin_for_result(uint32_t *turns) {
    spin(turns, TURNS_FOR_RESULT, false);
}

void cn_spin_for_work(uint32_t *turns, bool is_crowded) {
    spin(turns, is_crowded ? TURNS_FOR_WORK_IN_A_CROWD : TURNS_FOR_WORK, true);
}

bool cn_spin_briefly(uint32_t *turns) {
    pause_processor();
    return ++*turns < TURNS_PER_MICROSECOND;
}

void cn_park_thread(thread *self) {
    // Steps often come back to back, as after a rollback.
    for (uint32_t turn = 0; turn < TURNS_BEFORE_BLOCKING; turn++) {
        if (atomic_load_explicit(&self->parking, memory_order_relaxed) == PARKING_UNPARKED) {
            break;
        }
        pause_processor();
    }

    unsigned clear = PARKING_CLEAR;
    if (atomic_compare_exchange_strong(&self->parking, &clear, PARKING_BLOCKED)) {
        cn_block_thread(self);
    }
    // An exchange, not a store: it must see what was written before every unparking that it swallows.
    atomic_exchange(&self->parking, PARKING_CLEAR);
}

void cn_unpark_thread(thread *t) {
    if (atomic_exchange(&t->parking, PARKING_UNPARKED) == PARKING_BLOCKED) {
        cn_unblock_thread(t);
    }
}
