// The checks that calls on bare geometry share. Each refuses under the name that it is given, and normalises in place.
#pragma once

#include "collision/pair_search.h"
#include "command/field.h"

bool cn_accept_fields(const field *fields, void *values, const char *name);
bool cn_accept_pose(cairn_transform *pose, const char *name);

/// Takes a lone triangle too.
bool cn_accept_geometry(cairn_geometry *geometry, const char *name);

/// As "geometry" and "pose".
bool cn_accept_shape(posed_geometry *shape);

/// As "a" and "b", leaving their poses alone. Refuses two planes.
bool cn_accept_geometries(posed_geometry shapes[2]);

/// The same, with "pose_a" and "pose_b".
bool cn_accept_pair(posed_geometry shapes[2]);

static inline bool accept_number(float value, field_range range, const char *name) {
    return cn_validate_number((double)value, range, name) == CAIRN_OK;
}
