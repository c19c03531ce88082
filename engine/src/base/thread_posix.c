// The thread layer on pthreads.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // for the affinity mask
#endif

#include "base/thread.h"

#ifdef THREADS_POSIX

#include <sched.h>
#include <unistd.h>

static void *enter_thread(void *argument) {
    thread *self = argument;
    self->run(self->context);
    return NULL;
}

static bool create_thread(thread *t) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    size_t stack_size = 0;
    pthread_attr_getstacksize(&attributes, &stack_size);
    if (stack_size < THREAD_STACK_SIZE) {
        pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    }
    bool started = pthread_create(&t->handle, &attributes, enter_thread, t) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool cn_start_thread(thread *t) {
    if (pthread_mutex_init(&t->mutex, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&t->unblocked, NULL) == 0) {
        if (create_thread(t)) {
            return true;
        }
        pthread_cond_destroy(&t->unblocked);
    }
    pthread_mutex_destroy(&t->mutex);
    return false;
}

void cn_join_thread(thread *t) {
    pthread_join(t->handle, NULL);
    pthread_cond_destroy(&t->unblocked);
    pthread_mutex_destroy(&t->mutex);
}

void cn_block_thread(thread *self) {
    pthread_mutex_lock(&self->mutex);
    while (!self->is_unblocked) {
        pthread_cond_wait(&self->unblocked, &self->mutex);
    }
    self->is_unblocked = false;
    pthread_mutex_unlock(&self->mutex);
}

void cn_unblock_thread(thread *t) {
    pthread_mutex_lock(&t->mutex);
    t->is_unblocked = true;
    pthread_mutex_unlock(&t->mutex);
    pthread_cond_signal(&t->unblocked);
}

void cn_yield_processor(bool may_block) {
    (void)may_block;
    sched_yield();
}

uint32_t cn_processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

#endif
