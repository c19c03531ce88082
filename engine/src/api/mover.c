// The public functions of mover.h.
#include "api/asking.h"
#include "query/plane_solver.h"

static query mover_query(query_subject subject, cairn_position origin, cairn_capsule mover, cairn_query_filter filter) {
    query q = make_query(subject, subject == QUERY_MOVER_CAST ? FORM_FIRST : FORM_LIST, origin, filter);
    q.geometry = (cairn_geometry){.type = CAIRN_SHAPE_CAPSULE, .capsule = mover};
    return q;
}

static float ask_for_fraction(const world *w, query *q, vec3 translation) {
    q->translation = translation;
    query_answer answer = {0};
    float_mode host_mode = cn_enter_float_mode();
    float fraction = cn_ask(w, q, &answer) == CAIRN_OK ? cn_mover_fraction(q, &answer) : 0.0f;
    cn_leave_float_mode(host_mode);
    return fraction;
}

int cairn_world_collide_mover(cairn_world_id world_id, cairn_position origin, cairn_capsule mover,
                              cairn_query_filter filter, cairn_collision_plane *planes, int capacity) {
    query q = mover_query(QUERY_MOVER_PLANES, origin, mover, filter);
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_collision_plane_list, planes, capacity);
}

float cairn_world_cast_mover(cairn_world_id world_id, cairn_position origin, cairn_capsule mover,
                             cairn_vec3 translation, cairn_query_filter filter) {
    query q = mover_query(QUERY_MOVER_CAST, origin, mover, filter);
    return ask_for_fraction(cn_read_world(__func__, world_id), &q, translation);
}

int cairn_body_collide_mover(cairn_body_id body_id, cairn_transform body_transform, cairn_position origin,
                             cairn_capsule mover, cairn_query_filter filter, cairn_collision_plane *planes,
                             int capacity) {
    query q = against_body(mover_query(QUERY_MOVER_PLANES, origin, mover, filter), body_id, body_transform);
    return cn_ask_for_list(cn_read_body_world(__func__, body_id), &q, &cn_collision_plane_list, planes, capacity);
}

float cairn_body_cast_mover(cairn_body_id body_id, cairn_transform body_transform, cairn_position origin,
                            cairn_capsule mover, cairn_vec3 translation, cairn_query_filter filter) {
    query q = against_body(mover_query(QUERY_MOVER_CAST, origin, mover, filter), body_id, body_transform);
    return ask_for_fraction(cn_read_body_world(__func__, body_id), &q, translation);
}

static bool check_plane(const cairn_collision_plane *limit, int index) {
    if (!is_plane_normal(limit->plane.normal)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "planes[%d].plane.normal must be of unit length", index);
        return false;
    }
    return cn_validate_number(limit->plane.offset, RANGE_TRANSLATION, "plane.offset") == CAIRN_OK &&
           cn_validate_number(limit->push_limit, RANGE_MAGNITUDE, "push_limit") == CAIRN_OK;
}

static bool check_planes(vec3 vector, const char *name, const cairn_collision_plane *planes, int count) {
    bool is_valid =
        cn_check_array(planes, count, "planes") &&
        cn_validate_triple((cairn_position){vector.x, vector.y, vector.z}, RANGE_TRANSLATION, name) == CAIRN_OK;
    for (int i = 0; i < count && is_valid; i++) {
        is_valid = check_plane(&planes[i], i);
    }
    return is_valid;
}

cairn_plane_solution cairn_solve_planes(cairn_vec3 target, cairn_collision_plane *planes, int count) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_plane_solution solution = {0};
    if (check_planes(target, "target", planes, count)) {
        solution = cn_solve_planes(target, planes, (uint32_t)count);
    }
    cn_leave_float_mode(host_mode);
    return solution;
}

cairn_vec3 cairn_clip_vector(cairn_vec3 vector, const cairn_collision_plane *planes, int count) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    vec3 clipped = VEC3_ZERO;
    if (check_planes(vector, "vector", planes, count)) {
        clipped = cn_clip_vector(vector, planes, (uint32_t)count);
    }
    cn_leave_float_mode(host_mode);
    return clipped;
}
