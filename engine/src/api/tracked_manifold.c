// The public functions of tracked_manifold.h.
#include "api/asking.h"
#include "api/posed.h"
#include "collision/tracking.h"
#include "geometry/validate.h"

static const field manifold_fields[] = {
    {"local_normal", offsetof(cairn_tracked_manifold, local_normal), FIELD_VECTOR, RANGE_UNIT},
    {"found_at.position", offsetof(cairn_tracked_manifold, found_at.p), FIELD_POSITION, RANGE_VAST},
    {"found_at.rotation", offsetof(cairn_tracked_manifold, found_at.q), FIELD_ROTATION, RANGE_UNIT},
    {0},
};

static bool accept_manifold(const cairn_tracked_manifold *m) {
    // These ranges normalise nothing, so the manifold is only read.
    bool is_valid = cn_validate_count(m->point_count, 1, CAIRN_MAX_TRACKED_POINTS, "point_count") == CAIRN_OK &&
                    cn_validate_fields(manifold_fields, (void *)m) == CAIRN_OK;
    for (int i = 0; i < m->point_count && is_valid; i++) {
        is_valid = cn_validate_triple(m->points[i].local_point_a, RANGE_VAST, "local_point_a") == CAIRN_OK &&
                   cn_validate_triple(m->points[i].local_point_b, RANGE_VAST, "local_point_b") == CAIRN_OK;
    }
    return is_valid;
}

static bool accept_manifolds(const cairn_tracked_manifold *manifolds, int count, const char *name) {
    bool is_valid = cn_check_array(manifolds, count, name);
    for (int i = 0; i < count && is_valid; i++) {
        cn_name_item(name, (uint32_t)i);
        is_valid = accept_manifold(&manifolds[i]);
    }
    cn_name_item(NULL, 0);
    return is_valid;
}

int cairn_contact_manifolds(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b,
                            float margin, cairn_tracked_manifold *manifolds, int capacity) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    bool is_valid =
        cn_accept_pair(shapes) && accept_number(margin, RANGE_LENGTH, "margin") && cn_check_output(manifolds, capacity);
    uint32_t count = is_valid ? cn_find_manifolds(shapes, margin, (manifold_span){manifolds, (uint32_t)capacity}) : 0;
    cn_leave_float_mode(host_mode);
    return (int)count;
}

static int match(cairn_tracked_manifold *manifolds, int count, const cairn_tracked_manifold *previous,
                 int previous_count, bool needs_same_feature, float max_distance) {
    float_mode host_mode = cn_enter_float_mode();
    bool is_valid = accept_manifolds(manifolds, count, "manifolds") &&
                    accept_manifolds(previous, previous_count, "previous") &&
                    accept_number(max_distance, RANGE_CAP, "max_distance");
    manifold_span current = {manifolds, (uint32_t)count};
    uint32_t match_count =
        is_valid ? cn_match_manifolds(current, previous, (uint32_t)previous_count, needs_same_feature, max_distance)
                 : 0;
    cn_leave_float_mode(host_mode);
    return (int)match_count;
}

int cairn_match_manifolds_by_feature(cairn_tracked_manifold *manifolds, int count,
                                     const cairn_tracked_manifold *previous, int previous_count) {
    cn_begin_call(__func__);
    return match(manifolds, count, previous, previous_count, true, INFINITY);
}

int cairn_match_manifolds_by_position(cairn_tracked_manifold *manifolds, int count,
                                      const cairn_tracked_manifold *previous, int previous_count, float max_distance) {
    cn_begin_call(__func__);
    return match(manifolds, count, previous, previous_count, false, max_distance);
}

bool cairn_update_manifolds(cairn_tracked_manifold *manifolds, int count, cairn_transform pose_a,
                            cairn_transform pose_b, float max_distance, float max_angle) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_transform poses[2] = {pose_a, pose_b};
    bool is_updated = accept_manifolds(manifolds, count, "manifolds") && cn_accept_pose(&poses[0], "pose_a") &&
                      cn_accept_pose(&poses[1], "pose_b") && accept_number(max_distance, RANGE_CAP, "max_distance") &&
                      accept_number(max_angle, RANGE_CAP, "max_angle") &&
                      cn_carry_manifolds((manifold_span){manifolds, (uint32_t)count}, poses, max_distance, max_angle);
    cn_leave_float_mode(host_mode);
    return is_updated;
}
