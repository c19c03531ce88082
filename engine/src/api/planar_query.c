// The public functions of 2d.h that ask what is where.
#include "api/planar_asking.h"

static query ray_query(planar_call *call, query_form form, cairn_position_2d origin, vec2 translation,
                       cairn_query_filter filter) {
    query q = make_query(QUERY_RAY, form, cn_take_position(call, origin), filter);
    q.translation = cn_take_vector(call, translation);
    return q;
}

static query overlap_query(planar_call *call, query_form form, const cairn_geometry_2d *geometry,
                           cairn_transform_2d transform, cairn_query_filter filter) {
    query q = make_query(QUERY_SHAPE_OVERLAP, form, (cairn_position){0}, filter);
    q.transform = cn_take_transform(call, transform);
    q.geometry = cn_take_convex(call, geometry);
    return q;
}

static query cast_query(planar_call *call, query_form form, const cairn_geometry_2d *geometry,
                        cairn_transform_2d transform, vec2 translation, cairn_query_filter filter) {
    query q = overlap_query(call, form, geometry, transform, filter);
    q.subject = QUERY_SHAPE_CAST;
    q.translation = cn_take_vector(call, translation);
    return q;
}

static query box_query(planar_call *call, query_form form, cairn_aabb_2d box, cairn_query_filter filter) {
    query q = make_query(QUERY_BOX_OVERLAP, form, cn_take_position(call, box.lower), filter);
    q.upper = cn_take_position(call, box.upper);
    return q;
}

static void write_hit(void *item, const world *w, const query_hit *hit) {
    const planar_call call = {.units = (double)w->state.core.units_per_meter};
    cairn_ray_result whole;
    cn_ray_result_list.write(&whole, w, hit);
    *(cairn_ray_result_2d *)item = (cairn_ray_result_2d){.shape_id = whole.shape_id,
                                                         .body_id = whole.body_id,
                                                         .point = cn_give_position(&call, whole.point),
                                                         .normal = flatten(whole.normal),
                                                         .fraction = whole.fraction,
                                                         .user_material_id = whole.user_material_id,
                                                         .link_index = whole.triangle_index,
                                                         .hit = true};
}

static hit_rank rank_hit(const void *item) {
    const cairn_ray_result_2d *hit = item;
    return (hit_rank){hit->fraction, hit->shape_id.index, -1, hit->link_index};
}

static const list_layout hit_list = {sizeof(cairn_ray_result_2d), write_hit, rank_hit};

/// Like the other forms below, it ends the call.
static cairn_ray_result_2d ask_for_first(planar_call *call, query *q) {
    query_answer answer = {0};
    cairn_ray_result_2d first = {0};
    cn_ask_planar(call, q, &answer);
    if (call->w && answer.count > 0) {
        write_hit(&first, call->w, &answer.first);
    }
    cn_end_planar(call);
    return first;
}

static int ask_for_list(planar_call *call, query *q, const list_layout *layout, void *items, int capacity) {
    int count = cn_ask_planar_for_list(call, q, layout, items, capacity);
    cn_end_planar(call);
    return count;
}

static cairn_status visit_shapes(planar_call *call, query *q, cairn_overlap_fn *visit, void *context) {
    cn_ask_planar(call, q, &(query_answer){.visit_shape = visit, .context = context});
    return cn_end_planar(call);
}

typedef struct planar_visitor {
    const planar_call *call;
    cairn_cast_2d_fn *visit;
    void *context;
} planar_visitor;

static float pass_hit(cairn_shape_id shape_id, cairn_position point, vec3 normal, float fraction,
                      uint64_t user_material_id, int triangle_index, int child_index, void *context) {
    (void)child_index;
    const planar_visitor *visitor = context;
    return visitor->visit(shape_id, cn_give_position(visitor->call, point), flatten(normal), fraction, user_material_id,
                          triangle_index, visitor->context);
}

static cairn_status visit_hits(planar_call *call, query *q, cairn_cast_2d_fn *visit, void *context) {
    planar_visitor visitor = {call, visit, context};
    cn_ask_planar(call, q, &(query_answer){.visit_hit = visit ? pass_hit : NULL, .context = &visitor});
    return cn_end_planar(call);
}

cairn_ray_result_2d cairn_world_cast_ray_closest_2d(cairn_world_id world_id, cairn_position_2d origin,
                                                    cairn_vec2 translation, cairn_query_filter filter) {
    planar_call call = IN_WORLD(world_id);
    query q = ray_query(&call, FORM_FIRST, origin, translation, filter);
    return ask_for_first(&call, &q);
}

int cairn_world_cast_ray_all_2d(cairn_world_id world_id, cairn_position_2d origin, cairn_vec2 translation,
                                cairn_query_filter filter, cairn_ray_result_2d *hits, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = ray_query(&call, FORM_LIST, origin, translation, filter);
    return ask_for_list(&call, &q, &hit_list, hits, capacity);
}

cairn_status cairn_world_cast_ray_2d(cairn_world_id world_id, cairn_position_2d origin, cairn_vec2 translation,
                                     cairn_query_filter filter, cairn_cast_2d_fn *visit, void *context) {
    planar_call call = IN_WORLD(world_id);
    query q = ray_query(&call, FORM_VISIT, origin, translation, filter);
    return visit_hits(&call, &q, visit, context);
}

cairn_ray_result_2d cairn_world_cast_shape_closest_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                                      cairn_transform_2d transform, cairn_vec2 translation,
                                                      cairn_query_filter filter) {
    planar_call call = IN_WORLD(world_id);
    query q = cast_query(&call, FORM_FIRST, geometry, transform, translation, filter);
    return ask_for_first(&call, &q);
}

int cairn_world_cast_shape_all_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                  cairn_transform_2d transform, cairn_vec2 translation, cairn_query_filter filter,
                                  cairn_ray_result_2d *hits, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = cast_query(&call, FORM_LIST, geometry, transform, translation, filter);
    return ask_for_list(&call, &q, &hit_list, hits, capacity);
}

cairn_status cairn_world_cast_shape_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                       cairn_transform_2d transform, cairn_vec2 translation, cairn_query_filter filter,
                                       cairn_cast_2d_fn *visit, void *context) {
    planar_call call = IN_WORLD(world_id);
    query q = cast_query(&call, FORM_VISIT, geometry, transform, translation, filter);
    return visit_hits(&call, &q, visit, context);
}

cairn_status cairn_world_overlap_point_2d(cairn_world_id world_id, cairn_position_2d point, cairn_query_filter filter,
                                          cairn_overlap_fn *visit, void *context) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_POINT_OVERLAP, FORM_VISIT, cn_take_position(&call, point), filter);
    return visit_shapes(&call, &q, visit, context);
}

int cairn_world_overlap_point_all_2d(cairn_world_id world_id, cairn_position_2d point, cairn_query_filter filter,
                                     cairn_shape_id *shapes, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_POINT_OVERLAP, FORM_LIST, cn_take_position(&call, point), filter);
    return ask_for_list(&call, &q, &cn_shape_id_list, shapes, capacity);
}

cairn_status cairn_world_overlap_aabb_2d(cairn_world_id world_id, cairn_aabb_2d box, cairn_query_filter filter,
                                         cairn_overlap_fn *visit, void *context) {
    planar_call call = IN_WORLD(world_id);
    query q = box_query(&call, FORM_VISIT, box, filter);
    return visit_shapes(&call, &q, visit, context);
}

int cairn_world_overlap_aabb_all_2d(cairn_world_id world_id, cairn_aabb_2d box, cairn_query_filter filter,
                                    cairn_shape_id *shapes, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = box_query(&call, FORM_LIST, box, filter);
    return ask_for_list(&call, &q, &cn_shape_id_list, shapes, capacity);
}

cairn_status cairn_world_overlap_shape_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                          cairn_transform_2d transform, cairn_query_filter filter,
                                          cairn_overlap_fn *visit, void *context) {
    planar_call call = IN_WORLD(world_id);
    query q = overlap_query(&call, FORM_VISIT, geometry, transform, filter);
    return visit_shapes(&call, &q, visit, context);
}

int cairn_world_overlap_shape_all_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                     cairn_transform_2d transform, cairn_query_filter filter, cairn_shape_id *shapes,
                                     int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = overlap_query(&call, FORM_LIST, geometry, transform, filter);
    return ask_for_list(&call, &q, &cn_shape_id_list, shapes, capacity);
}

cairn_point_result_2d cairn_world_closest_point_2d(cairn_world_id world_id, cairn_position_2d point, float max_distance,
                                                   cairn_query_filter filter) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_CLOSEST_POINT, FORM_FIRST, cn_take_position(&call, point), filter);
    q.max_distance = cn_take_number(&call, max_distance, 1, RANGE_LENGTH, "max_distance");
    query_answer answer = {0};
    cn_ask_planar(&call, &q, &answer);
    cairn_point_result whole = cn_point_result(call.w, &answer);
    cairn_point_result_2d result = {.shape_id = whole.shape_id,
                                    .body_id = whole.body_id,
                                    .point = cn_give_position(&call, whole.point),
                                    .normal = flatten(whole.normal),
                                    .distance = cn_to_units(&call, whole.distance, 1),
                                    .user_material_id = whole.user_material_id,
                                    .link_index = whole.triangle_index,
                                    .hit = whole.hit};
    cn_end_planar(&call);
    return result;
}
