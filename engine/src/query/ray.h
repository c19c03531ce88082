// Rays against a world.
#pragma once

#include "state/world.h"

#include <cairn/query.h>

typedef struct ray_query {
    cairn_position origin;
    vec3 translation;
    cairn_query_filter filter;
} ray_query;

cairn_ray_result cn_cast_ray_closest(const world *w, const ray_query *query);
