// The thread layer on Windows.
#include "base/thread.h"

#ifdef THREADS_WINDOWS

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

static unsigned __stdcall enter_thread(void *argument) {
    thread *self = argument;
    self->run(self->context);
    return 0;
}

bool cn_start_thread(thread *t) {
    t->unblocked = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (!t->unblocked) {
        return false;
    }
    t->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_SIZE, enter_thread, t, 0, NULL);
    if (!t->handle) {
        CloseHandle(t->unblocked);
    }
    return t->handle != NULL;
}

void cn_join_thread(thread *t) {
    WaitForSingleObject(t->handle, INFINITE);
    CloseHandle(t->handle);
    CloseHandle(t->unblocked);
}

void cn_block_thread(thread *self) {
    WaitForSingleObject(self->unblocked, INFINITE);
}

void cn_unblock_thread(thread *t) {
    SetEvent(t->unblocked);
}

void cn_yield_processor(bool may_block) {
    (void)may_block;
    SwitchToThread();
}

uint32_t cn_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return max_u32(system.dwNumberOfProcessors, 1);
}

#endif
