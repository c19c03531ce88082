// The bounds on a moving part, checked against the part itself at many points of its sweep.
#include "collision/part_path.h"
#include "dynamics/impact.h"
#include "geometry/convex.h"
#include "support/composite_cases.h"

#define ROUNDING 1e-5 // m

static frame pose_at(const sweep *s, float fraction) {
    cairn_transform now = cn_sweep_at(s, fraction);
    return (frame){position_sub(now.p, (cairn_position){0, 0, 0}), now.q};
}

/// Turns by up to half a revolution, about a centre that may be outside the shape.
static sweep random_sweep(test_random *random) {
    cairn_transform start = {{0, 0, 0}, random_turn(random)};
    cairn_transform end = {.p = position_add(start.p, random_xyz(random, 1))};
    vec3 axis = random_direction(random);
    float share = random_between(random, 0, 1);
    end.q = quat_mul(cairn_quat_from_axis_angle(axis, CAIRN_PI * share * share), start.q);
    return cn_make_sweep(&start, &end, random_xyz(random, 1));
}

TEST("a part that moves and turns stays above its least heights, and within its moving box") {
    test_random random = {1};
    for (int trial = 0; trial < 600 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        cairn_geometry geometry = random_shape(&random, (cairn_shape_type)(trial % SOLID_TYPE_COUNT), 0.8f);
        sweep s = random_sweep(&random);
        vec3 centroid = cn_convex_centroid(&geometry);
        part_path path = {.geometry = &geometry, .ends = {pose_at(&s, 0), pose_at(&s, 1)}};
        path.centroids[0] = frame_apply(path.ends[0], centroid);
        path.centroids[1] = frame_apply(path.ends[1], centroid);
        path.stray = stray_of_turn(vec3_length(s.spin), cn_convex_core_reach(&geometry, s.local_center));
        plane surface = {random_direction(&random), -1};
        path_heights heights = cn_path_heights(&path, &surface);
        bounds box = cn_path_bounds(&path);

        for (int i = 0; i <= 32; i++) {
            float fraction = (float)i / 32;
            frame now = pose_at(&s, fraction);
            float reach = cn_convex_extent(&geometry, quat_unrotate(now.q, vec3_negate(surface.normal)));
            CHECK_AT_LEAST(plane_distance(surface, now.p) - reach, heights.least - ROUNDING);
            CHECK_AT_LEAST(plane_distance(surface, frame_apply(now, centroid)), heights.centroid - ROUNDING);

            bounds tight = cn_convex_bounds(&geometry, now.q);
            vec3 offset = vec3_add_scaled(now.p, vec3_sub(path.centroids[0], path.centroids[1]), fraction);
            CHECK_AT_MOST(vec3_max_component(vec3_sub(vec3_add(tight.upper, offset), box.upper)), ROUNDING);
            CHECK_AT_MOST(vec3_max_component(vec3_sub(box.lower, vec3_add(tight.lower, offset))), ROUNDING);
        }
        release_shape(&geometry);
    }
}
