// Queries on bare geometry at the ends of every range that they accept.
#include "support/bare_reference.h"

static float extreme(test_random *random, float largest) {
    static const float shares[] = {0, 0, 1e-38f, 1e-20f, 1e-9f, 1e-6f, 1e-3f, 1};
    float share = shares[random_below(random, COUNT_OF(shares))];
    return (random_below(random, 2) ? largest : -largest) * share;
}

static vec3 extreme_xyz(test_random *random, float largest) {
    vec3 v;
    v.x = extreme(random, largest);
    v.y = extreme(random, largest);
    v.z = extreme(random, largest);
    return v;
}

static cairn_sweep extreme_sweep(test_random *random, const bare_shape *shape) {
    cairn_sweep sweep = {.start = {position_add(at(0, 0, 0), extreme_xyz(random, 1e9f)), shape->pose.q}};
    sweep.translation = extreme_xyz(random, 2e9f);
    sweep.local_center = extreme_xyz(random, 1e6f);
    sweep.turn = extreme_xyz(random, shape->geometry.type == CAIRN_SHAPE_PLANE ? 0 : 1e6f);
    return sweep;
}

static void resize(test_random *random, cairn_geometry *geometry) {
    float size = clamp_f(fabsf(extreme(random, 1e6f)), CAIRN_MIN_LENGTH, CAIRN_MAX_LENGTH);
    if (geometry->type == CAIRN_SHAPE_SPHERE) {
        geometry->sphere.radius = size;
    } else if (geometry->type == CAIRN_SHAPE_BOX) {
        geometry->box.half_extents.x = size;
    } else if (geometry->type == CAIRN_SHAPE_CYLINDER || geometry->type == CAIRN_SHAPE_CONE) {
        geometry->cylinder.radius = size;
    } else if (geometry->type == CAIRN_SHAPE_MESH) {
        geometry->mesh.scale.y = size / 10;
    }
}

static bool is_finite(double number, cairn_position point, vec3 normal) {
    return isfinite(number + point.x + point.y + point.z) && length_of(normal) < 1.001;
}

static bool is_sound(cairn_sweep_result hit) {
    return is_finite((double)hit.fraction, hit.point, hit.normal) && hit.fraction >= 0 && hit.fraction <= 1;
}

TEST("the largest and smallest sizes, places and motions give finite answers") {
    test_random random = {1};
    for (uint32_t i = 0; i < 2 * GEOMETRY_TYPE_COUNT * GEOMETRY_TYPE_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i);
        resize(&random, &t->a.geometry);
        resize(&random, &t->b.geometry);
        cairn_geometry a = t->a.geometry, b = t->b.geometry;
        cairn_sweep sweep_a = extreme_sweep(&random, &t->a);
        cairn_sweep sweep_b = extreme_sweep(&random, &t->b);
        cairn_transform pose_a = sweep_a.start, pose_b = sweep_b.start;
        pose_b.p = i % 5 < 2 ? pose_a.p : pose_b.p;

        cairn_proximity nearest = cairn_closest_points(a, pose_a, b, pose_b, INFINITY);
        CHECK(nearest.status != CAIRN_PROXIMITY_DISJOINT &&
              is_finite((double)nearest.distance, nearest.point_b, nearest.normal));
        cairn_proximity deepest = cairn_penetration(a, pose_a, b, pose_b);
        CHECK(is_finite((double)deepest.distance, deepest.point_a, deepest.normal));
        cairn_projection projected = cairn_project_point(a, pose_a, pose_b.p);
        CHECK(is_finite((double)projected.distance, projected.point, projected.normal));
        CHECK(is_sound(cairn_cast_ray(a, pose_a, pose_b.p, sweep_b.translation)));
        CHECK(is_sound(cairn_cast_shape(a, pose_a, b, pose_b, sweep_b.translation)));
        CHECK(is_sound(cairn_time_of_impact(a, sweep_a, b, sweep_b, 1)));
        cairn_tracked_manifold m;
        if (cairn_contact_manifolds(a, pose_a, b, pose_b, fabsf(extreme(&random, 1e3f)), &m, 1) > 0) {
            CHECK(is_finite((double)m.points[0].separation, m.points[0].point, m.normal));
        }
        finish_bare_trial(t);
    }
}
