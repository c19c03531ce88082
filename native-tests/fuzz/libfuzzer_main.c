// The hooks through which libFuzzer runs a target: fuzzer --target=NAME [libFuzzer's options] [CORPUS or FILE...]
#define _XOPEN_SOURCE 700

#include "fuzz/target.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/// Seconds of processor time for one input. libFuzzer's own limit goes by the clock, and misfires on a busy machine.
enum { TIME_CAP = 20 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const fuzz_target *target;

static void stop_slow_input(int signal_number) {
    (void)signal_number;
    static const char message[] = "the input has run past its cap on processor time\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    abort();
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature
int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    static const char option[] = "--target=";
    if (*argument_count > 1 && strncmp((*arguments)[1], option, strlen(option)) == 0) {
        target = find_target((*arguments)[1] + strlen(option));
    }
    if (!target) {
        (void)fprintf(stderr, "the first argument must be %sNAME, for a file NAME_target.c\n", option);
        exit(EXIT_FAILURE);
    }
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    (void)signal(SIGPROF, stop_slow_input);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = TIME_CAP}, NULL);
    if (!run_input(target, data, size)) {
        abort();
    }
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    mutant m = {data, size, capacity, {seed}, LLVMFuzzerMutate};
    bool is_done = target->mutate && random_below(&m.random, 16) != 0 && target->mutate(&m);
    return is_done ? m.size : LLVMFuzzerMutate(data, size, capacity);
}
