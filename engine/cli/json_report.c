#include "json_report.h"

#include <stdio.h>
#include <stdlib.h>

#define STAGE(name) \
    { #name, offsetof(cairn_profile, name) }

static const struct {
    const char *name;
    size_t offset;
} STAGES[] = {
    STAGE(step),  STAGE(pairs),   STAGE(collide),     STAGE(touches),    STAGE(prepare),    STAGE(integrate),
    STAGE(solve), STAGE(relax),   STAGE(restitution), STAGE(finalize),   STAGE(continuous), STAGE(tree),
    STAGE(sleep), STAGE(sensors), STAGE(serial),      STAGE(characters),
};

_Static_assert(sizeof STAGES / sizeof STAGES[0] == sizeof(cairn_profile) / sizeof(float), "a stage is not listed");

static const char *separator(size_t index) {
    return index > 0 ? "," : "";
}

static void print_mean_profile(const cairn_profile *profiles, size_t step_count) {
    for (size_t stage = 0; stage < sizeof STAGES / sizeof STAGES[0]; stage++) {
        double mean = 0;
        for (size_t step = 0; step < step_count; step++) {
            mean += *(const float *)((const char *)&profiles[step] + STAGES[stage].offset) / (double)step_count;
        }
        printf("%s\"%s\":%.6g", separator(stage), STAGES[stage].name, mean);
    }
}

// Seventeen digits read back as the same double.
static void print_transforms(const cairn_body_id *bodies, size_t body_count) {
    for (size_t i = 0; i < body_count; i++) {
        cairn_transform t = cairn_body_get_transform(bodies[i]);
        printf("%s%.17g,%.17g,%.17g,", separator(i), t.p.x, t.p.y, t.p.z);
        printf("%.17g,%.17g,%.17g,%.17g", t.q.x, t.q.y, t.q.z, t.q.w);
    }
}

bool print_json_report(const cairn_player *player, const char *simd_name, const cairn_profile *profiles,
                       size_t step_count) {
    cairn_world_id world = cairn_player_world(player);
    int body_count = cairn_world_get_counters(world).body_count;
    cairn_body_id *bodies = calloc((size_t)body_count + 1, sizeof *bodies);
    if (!bodies) {
        return false;
    }
    cairn_world_get_bodies(world, bodies, body_count);

    printf("{\"simd\":\"%s\",\"workers\":%d,", simd_name, cairn_world_get_worker_count(world));
    printf("\"diverged\":%s,\"stepTimes\":[", cairn_player_has_diverged(player) ? "true" : "false");
    for (size_t step = 0; step < step_count; step++) {
        printf("%s%.6g", separator(step), profiles[step].step);
    }
    printf("],\"profile\":{");
    print_mean_profile(profiles, step_count);
    printf("},\"transforms\":[");
    print_transforms(bodies, (size_t)body_count);
    printf("]}\n");
    free(bodies);
    return true;
}
