#include "collision/part_path.h"

#include "geometry/convex.h"

path_heights cn_path_heights(const part_path *path, const plane *surface) {
    float lowest[2];
    for (int end = 0; end < 2; end++) {
        vec3 down = quat_unrotate(path->ends[end].q, vec3_negate(surface->normal));
        lowest[end] = plane_distance(*surface, path->ends[end].p) - cn_convex_extent(path->geometry, down);
    }
    float centroid = min_f(plane_distance(*surface, path->centroids[0]), plane_distance(*surface, path->centroids[1]));
    return (path_heights){lowest[0], min_f(lowest[0], lowest[1]) - path->stray, centroid - path->stray};
}

bounds cn_path_bounds(const part_path *path) {
    bounds all = EMPTY_BOUNDS;
    vec3 stray = vec3_splat(path->stray);
    for (int end = 0; end < 2; end++) {
        bounds box = cn_convex_bounds(path->geometry, path->ends[end].q);
        vec3 offset = vec3_add(path->ends[end].p, vec3_sub(path->centroids[0], path->centroids[end]));
        all = bounds_union(all, bounds_widen(bounds_shift(box, offset), stray));
    }
    return all;
}
