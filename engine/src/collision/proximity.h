// How near two posed shapes are, or a shape and a point. cairn/geometry_query.h has the contracts.
#pragma once

#include "collision/pair_search.h"

cairn_proximity cn_find_closest_points(const posed_geometry shapes[2], float max_distance);

/// The pair of parts with the least signed distance, if that is at most `max_distance`.
cairn_proximity cn_find_least_separation(const posed_geometry shapes[2], float max_distance);

/// Not for a plane.
cairn_aabb cn_find_bounding_box(const posed_geometry *shape);
cairn_ball cn_find_bounding_sphere(const posed_geometry *shape);

// In projection.c.
bool cn_contains_point(const posed_geometry *shape, cairn_position point);
cairn_projection cn_project_point(const posed_geometry *shape, cairn_position point);
cairn_simplex_projection cn_project_onto_simplex(const cairn_position *vertices, uint32_t count, cairn_position point);
