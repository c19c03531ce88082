// The public functions of query.h.
#include "api/asking.h"
#include "base/text.h"
#include "persist/query_table.h"

static query ray_query(query_form form, cairn_position origin, vec3 translation, cairn_query_filter filter) {
    query q = make_query(QUERY_RAY, form, origin, filter);
    q.translation = translation;
    return q;
}

static query overlap_query(query_form form, cairn_geometry geometry, cairn_transform transform,
                           cairn_query_filter filter) {
    query q = make_query(QUERY_SHAPE_OVERLAP, form, transform.p, filter);
    q.transform = transform;
    q.geometry = geometry;
    return q;
}

static query cast_query(query_form form, cairn_geometry geometry, cairn_transform transform, vec3 translation,
                        cairn_query_filter filter) {
    query q = overlap_query(form, geometry, transform, filter);
    q.subject = QUERY_SHAPE_CAST;
    q.translation = translation;
    return q;
}

static query box_query(query_form form, cairn_aabb box, cairn_query_filter filter) {
    query q = make_query(QUERY_BOX_OVERLAP, form, box.lower, filter);
    q.upper = box.upper;
    return q;
}

static cairn_ray_result ask_for_first(const world *w, query *q) {
    query_answer answer = {0};
    cn_ask(w, q, &answer);
    return cn_ray_result(w, &answer);
}

static bool ask_for_any(const world *w, query *q) {
    query_answer answer = {0};
    cn_ask(w, q, &answer);
    return answer.count > 0;
}

static cairn_status visit_hits(const world *w, query *q, cairn_cast_fn *visit, void *context) {
    return cn_ask(w, q, &(query_answer){.visit_hit = visit, .context = context});
}

static cairn_status visit_shapes(const world *w, query *q, cairn_overlap_fn *visit, void *context) {
    return cn_ask(w, q, &(query_answer){.visit_shape = visit, .context = context});
}

/// False for NaN too.
static bool is_plainly_in_range(const cairn_position *origin, const vec3 *translation) {
    float travel = fabsf(translation->x) + fabsf(translation->y) + fabsf(translation->z);
    return fabs(origin->x) + fabs(origin->y) + fabs(origin->z) + (double)travel <= CAIRN_MAX_COORDINATE;
}

/// Games cast rays by the thousand, so this leaves alone the many fields that neither a ray nor its form reads, and has
/// the table of fields look only at a ray that may be out of range.
static void ask_of_ray(const world *w, query_form form, const cairn_position *origin, const vec3 *translation,
                       const cairn_query_filter *filter, query_answer *answer) {
    query q;
    q.subject = QUERY_RAY;
    q.form = form;
    q.filter = *filter;
    q.transform = (cairn_transform){*origin, QUAT_IDENTITY};
    q.translation = *translation;
    q.geometry.type = CAIRN_SHAPE_SPHERE; // which names no asset for a recording to keep
    q.body = NONE;
    q.sees_soft_bodies = true;
    answer->count = 0;
    float_mode host_mode = cn_enter_float_mode();
    if (w && (is_plainly_in_range(origin, translation) || cn_validate_query(&q) == CAIRN_OK)) {
        cn_answer_query(w, &q, answer);
    }
    cn_leave_float_mode(host_mode);
}

cairn_ray_result cairn_world_cast_ray_closest(cairn_world_id world_id, cairn_position origin, cairn_vec3 translation,
                                              cairn_query_filter filter) {
    const world *w = cn_read_world(__func__, world_id);
    query_answer answer;
    ask_of_ray(w, FORM_FIRST, &origin, &translation, &filter, &answer);
    return cn_ray_result(w, &answer);
}

bool cairn_world_cast_ray_any(cairn_world_id world_id, cairn_position origin, cairn_vec3 translation,
                              cairn_query_filter filter) {
    query_answer answer;
    ask_of_ray(cn_read_world(__func__, world_id), FORM_ANY, &origin, &translation, &filter, &answer);
    return answer.count > 0;
}

int cairn_world_cast_ray_all(cairn_world_id world_id, cairn_position origin, cairn_vec3 translation,
                             cairn_query_filter filter, cairn_ray_result *hits, int capacity) {
    query q = ray_query(FORM_LIST, origin, translation, filter);
    q.sees_soft_bodies = true;
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_ray_result_list, hits, capacity);
}

cairn_status cairn_world_cast_ray(cairn_world_id world_id, cairn_position origin, cairn_vec3 translation,
                                  cairn_query_filter filter, cairn_cast_fn *visit, void *context) {
    query q = ray_query(FORM_VISIT, origin, translation, filter);
    return visit_hits(cn_read_world(__func__, world_id), &q, visit, context);
}

static cairn_status validate_element(cairn_position value, field_range range, const char *array, int index) {
    char name[32];
    cn_format(name, sizeof name, "%s[%d]", array, index);
    return cn_validate_triple(value, range, name);
}

static cairn_status validate_rays(const cairn_position *origins, const vec3 *translations, int count) {
    cairn_status status = CAIRN_OK;
    for (int i = 0; i < count && status == CAIRN_OK; i++) {
        if (is_plainly_in_range(&origins[i], &translations[i])) {
            continue;
        }
        cairn_position translation = {translations[i].x, translations[i].y, translations[i].z};
        status = validate_element(origins[i], RANGE_COORDINATE, "origins", i);
        if (status == CAIRN_OK) {
            status = validate_element(translation, RANGE_TRANSLATION, "translations", i);
        }
    }
    return status;
}

cairn_status cairn_world_cast_rays(cairn_world_id world_id, const cairn_position *origins,
                                   const cairn_vec3 *translations, int count, cairn_query_filter filter,
                                   cairn_ray_result *results) {
    const world *w = cn_read_world(__func__, world_id);
    if (!w || !cn_check_array(origins, count, "origins") || !cn_check_array(translations, count, "translations") ||
        !cn_check_array(results, count, "results")) {
        return refusal();
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = validate_rays(origins, translations, count);
    query q = make_query(QUERY_RAY, FORM_FIRST, (cairn_position){0.0, 0.0, 0.0}, filter);
    q.sees_soft_bodies = true;
    query_answer answer = {0};
    for (int i = 0; i < count && status == CAIRN_OK; i++) {
        answer.count = 0;
        q.transform.p = origins[i];
        q.translation = translations[i];
        status = cn_answer_query(w, &q, &answer);
        results[i] = cn_ray_result(w, &answer);
    }
    cn_leave_float_mode(host_mode);
    return status;
}

cairn_ray_result cairn_world_cast_shape_closest(cairn_world_id world_id, cairn_geometry geometry,
                                                cairn_transform transform, cairn_vec3 translation,
                                                cairn_query_filter filter) {
    query q = cast_query(FORM_FIRST, geometry, transform, translation, filter);
    return ask_for_first(cn_read_world(__func__, world_id), &q);
}

int cairn_world_cast_shape_all(cairn_world_id world_id, cairn_geometry geometry, cairn_transform transform,
                               cairn_vec3 translation, cairn_query_filter filter, cairn_ray_result *hits,
                               int capacity) {
    query q = cast_query(FORM_LIST, geometry, transform, translation, filter);
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_ray_result_list, hits, capacity);
}

cairn_status cairn_world_cast_shape(cairn_world_id world_id, cairn_geometry geometry, cairn_transform transform,
                                    cairn_vec3 translation, cairn_query_filter filter, cairn_cast_fn *visit,
                                    void *context) {
    query q = cast_query(FORM_VISIT, geometry, transform, translation, filter);
    return visit_hits(cn_read_world(__func__, world_id), &q, visit, context);
}

cairn_status cairn_world_overlap_point(cairn_world_id world_id, cairn_position point, cairn_query_filter filter,
                                       cairn_overlap_fn *visit, void *context) {
    query q = make_query(QUERY_POINT_OVERLAP, FORM_VISIT, point, filter);
    return visit_shapes(cn_read_world(__func__, world_id), &q, visit, context);
}

int cairn_world_overlap_point_all(cairn_world_id world_id, cairn_position point, cairn_query_filter filter,
                                  cairn_shape_id *shapes, int capacity) {
    query q = make_query(QUERY_POINT_OVERLAP, FORM_LIST, point, filter);
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_shape_id_list, shapes, capacity);
}

cairn_status cairn_world_overlap_aabb(cairn_world_id world_id, cairn_aabb box, cairn_query_filter filter,
                                      cairn_overlap_fn *visit, void *context) {
    query q = box_query(FORM_VISIT, box, filter);
    return visit_shapes(cn_read_world(__func__, world_id), &q, visit, context);
}

int cairn_world_overlap_aabb_all(cairn_world_id world_id, cairn_aabb box, cairn_query_filter filter,
                                 cairn_shape_id *shapes, int capacity) {
    query q = box_query(FORM_LIST, box, filter);
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_shape_id_list, shapes, capacity);
}

cairn_status cairn_world_overlap_shape(cairn_world_id world_id, cairn_geometry geometry, cairn_transform transform,
                                       cairn_query_filter filter, cairn_overlap_fn *visit, void *context) {
    query q = overlap_query(FORM_VISIT, geometry, transform, filter);
    return visit_shapes(cn_read_world(__func__, world_id), &q, visit, context);
}

int cairn_world_overlap_shape_all(cairn_world_id world_id, cairn_geometry geometry, cairn_transform transform,
                                  cairn_query_filter filter, cairn_shape_id *shapes, int capacity) {
    query q = overlap_query(FORM_LIST, geometry, transform, filter);
    return cn_ask_for_list(cn_read_world(__func__, world_id), &q, &cn_shape_id_list, shapes, capacity);
}

cairn_point_result cairn_world_closest_point(cairn_world_id world_id, cairn_position point, float max_distance,
                                             cairn_query_filter filter) {
    const world *w = cn_read_world(__func__, world_id);
    query q = make_query(QUERY_CLOSEST_POINT, FORM_FIRST, point, filter);
    q.max_distance = max_distance;
    query_answer answer = {0};
    cn_ask(w, &q, &answer);
    return cn_point_result(w, &answer);
}

cairn_ray_result cairn_body_cast_ray(cairn_body_id body_id, cairn_transform body_transform, cairn_position origin,
                                     cairn_vec3 translation, cairn_query_filter filter) {
    query q = against_body(ray_query(FORM_FIRST, origin, translation, filter), body_id, body_transform);
    return ask_for_first(cn_read_body_world(__func__, body_id), &q);
}

cairn_ray_result cairn_body_cast_shape(cairn_body_id body_id, cairn_transform body_transform, cairn_geometry geometry,
                                       cairn_transform transform, cairn_vec3 translation, cairn_query_filter filter) {
    query q = against_body(cast_query(FORM_FIRST, geometry, transform, translation, filter), body_id, body_transform);
    return ask_for_first(cn_read_body_world(__func__, body_id), &q);
}

bool cairn_body_overlap_shape(cairn_body_id body_id, cairn_transform body_transform, cairn_geometry geometry,
                              cairn_transform transform, cairn_query_filter filter) {
    query q = against_body(overlap_query(FORM_ANY, geometry, transform, filter), body_id, body_transform);
    return ask_for_any(cn_read_body_world(__func__, body_id), &q);
}
