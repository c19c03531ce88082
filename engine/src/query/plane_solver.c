#include "query/plane_solver.h"

/// Planes at right angles need two rounds. A crease needs more the narrower it is, and planes that conflict use all.
enum { MAX_ROUNDS = 64 };

/// m, or m/s. A round that changes less than this is the last.
#define SETTLED_CHANGE 1e-5f

// Projected Gauss-Seidel on the pushes. A plane may take back what it pushed earlier, which is what makes the result
// the nearest allowed translation, and not merely an allowed one.
cairn_plane_solution cn_solve_planes(vec3 target, cairn_collision_plane *planes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        planes[i].push = 0.0f;
    }
    cairn_plane_solution solution = {target, 0};
    float change = count > 0 ? FLT_MAX : 0.0f;
    for (; change > SETTLED_CHANGE && solution.iteration_count < MAX_ROUNDS; solution.iteration_count++) {
        change = 0.0f;
        for (uint32_t i = 0; i < count; i++) {
            cairn_collision_plane *limit = &planes[i];
            float depth = limit->plane.offset - vec3_dot(limit->plane.normal, solution.translation);
            float push = clamp_f(limit->push + depth, 0.0f, limit->push_limit);
            solution.translation = vec3_add_scaled(solution.translation, limit->plane.normal, push - limit->push);
            change += fabsf(push - limit->push);
            limit->push = push;
        }
    }
    return solution;
}

vec3 cn_clip_vector(vec3 vector, const cairn_collision_plane *planes, uint32_t count) {
    float change = FLT_MAX;
    for (int round = 0; change > SETTLED_CHANGE && round < MAX_ROUNDS; round++) {
        change = 0.0f;
        for (uint32_t i = 0; i < count; i++) {
            float inward = -vec3_dot(vector, planes[i].plane.normal);
            if (planes[i].clip_velocity && planes[i].push > 0.0f && inward > 0.0f) {
                vector = vec3_add_scaled(vector, planes[i].plane.normal, inward);
                change += inward;
            }
        }
    }
    return vector;
}
