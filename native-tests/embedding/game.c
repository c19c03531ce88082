// A game's own program, in C or C++. It runs a golden scene on two workers, and prints the last line of its trace.
#include "../golden/tumble.h"

int main(void) {
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = 2;
    scene s;
    build_scene(&s, &def);
    for (int step = 0; step < STEP_COUNT; step++) {
        step_scene(&s, step);
    }
    char line[LINE_CAPACITY];
    write_trace_line(&s, STEP_COUNT, line);
    destroy_scene(&s);
    return puts(line) == EOF;
}
