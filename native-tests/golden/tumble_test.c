// Holds the scene written in C to the lines of the trace that its JavaScript twin made.
#include "golden/tumble.h"
#include "support/test.h"

#include <math.h>

#define TRACE_PATH TEST_SOURCE_DIR "/tests/golden/trace.txt"

/// Reads this scene's next line, without its ending.
static bool read_golden_line(FILE *trace, char line[LINE_CAPACITY]) {
    while (fgets(line, LINE_CAPACITY, trace)) {
        if (strncmp(line, SCENE_NAME " ", strlen(SCENE_NAME " ")) == 0) {
            line[strcspn(line, "\r\n")] = '\0';
            return true;
        }
    }
    return false;
}

static int count_matching_steps(const cairn_world_def *world_def) {
    FILE *trace = fopen(TRACE_PATH, "r");
    if (!CHECK(trace != NULL)) {
        return 0;
    }
    scene s;
    build_scene(&s, world_def);

    int count = 0;
    char golden[LINE_CAPACITY];
    while (read_golden_line(trace, golden)) {
        CHECK_EQUAL(step_scene(&s, count), CAIRN_OK);
        char actual[LINE_CAPACITY];
        write_trace_line(&s, count + 1, actual);
        if (strcmp(actual, golden) != 0) {
            test_context("golden: %s; actual: %s", golden, actual);
            break;
        }
        count++;
    }

    destroy_scene(&s);
    (void)fclose(trace);
    return count;
}

TEST("the scene written in C matches the golden trace on every instruction set") {
    for (cairn_simd simd = CAIRN_SIMD_PLAIN; simd <= CAIRN_SIMD_WASM128; simd++) {
        if (cairn_is_simd_supported(simd)) {
            cairn_world_def def = cairn_default_world_def();
            def.simd = simd;
            CHECK_EQUAL(count_matching_steps(&def), STEP_COUNT);
        }
    }
}

TEST("gravity one ulp stronger leaves the golden trace at the first step") {
    cairn_world_def def = cairn_default_world_def();
    def.gravity.y = nextafterf(def.gravity.y, -INFINITY);
    CHECK_EQUAL(count_matching_steps(&def), 0);
}
