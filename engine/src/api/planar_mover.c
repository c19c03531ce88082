// The public functions of 2d.h for movers.
#include "api/planar_asking.h"
#include "base/memory.h"
#include "geometry/validate.h"
#include "query/plane_solver.h"

static query mover_query(planar_call *call, query_subject subject, cairn_position_2d origin,
                         const cairn_geometry_2d *mover, cairn_query_filter filter) {
    require(call, call->w && cn_require_pointer(mover, "mover"));
    if (call->w && mover->type != CAIRN_2D_CAPSULE) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a mover must be a capsule");
        call->w = NULL;
    }
    query_form form = subject == QUERY_MOVER_CAST ? FORM_FIRST : FORM_LIST;
    query q = make_query(subject, form, cn_take_position(call, origin), filter);
    q.geometry = cn_take_geometry(call, mover);
    return q;
}

/// Leaves the offset in metres, since the list is sorted by comparing it with hits.
static void write_plane(void *item, const world *w, const query_hit *hit) {
    const planar_call call = {.units = (double)w->state.core.units_per_meter};
    cairn_collision_plane whole;
    cn_collision_plane_list.write(&whole, w, hit);
    *(cairn_collision_plane_2d *)item =
        (cairn_collision_plane_2d){.shape_id = whole.shape_id,
                                   .body_id = whole.body_id,
                                   .point = cn_give_position(&call, whole.point),
                                   .normal = flatten(whole.plane.normal),
                                   .offset = whole.plane.offset,
                                   .user_material_id = whole.user_material_id,
                                   .link_index = whole.triangle_index,
                                   .push_limit = cn_to_units(&call, whole.push_limit, 1),
                                   .clip_velocity = whole.clip_velocity};
}

static hit_rank rank_plane(const void *item) {
    const cairn_collision_plane_2d *found = item;
    return (hit_rank){-found->offset, found->shape_id.index, -1, found->link_index};
}

static int ask_for_planes(planar_call *call, query *q, cairn_collision_plane_2d *planes, int capacity) {
    static const list_layout layout = {sizeof *planes, write_plane, rank_plane};
    static_assert(sizeof *planes <= sizeof(cairn_collision_plane), "a list has room to move one");
    int count = cn_ask_planar_for_list(call, q, &layout, planes, capacity);
    for (int i = 0; i < count && i < capacity; i++) {
        planes[i].offset = cn_to_units(call, planes[i].offset, 1);
    }
    cn_end_planar(call);
    return count;
}

static float ask_for_fraction(planar_call *call, query *q, vec2 translation) {
    q->translation = cn_take_vector(call, translation);
    query_answer answer = {0};
    cn_ask_planar(call, q, &answer);
    float fraction = call->w ? cn_mover_fraction(q, &answer) : 0.0f;
    cn_end_planar(call);
    return fraction;
}

int cairn_world_collide_mover_2d(cairn_world_id world_id, cairn_position_2d origin, const cairn_geometry_2d *mover,
                                 cairn_query_filter filter, cairn_collision_plane_2d *planes, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = mover_query(&call, QUERY_MOVER_PLANES, origin, mover, filter);
    return ask_for_planes(&call, &q, planes, capacity);
}

float cairn_world_cast_mover_2d(cairn_world_id world_id, cairn_position_2d origin, const cairn_geometry_2d *mover,
                                cairn_vec2 translation, cairn_query_filter filter) {
    planar_call call = IN_WORLD(world_id);
    query q = mover_query(&call, QUERY_MOVER_CAST, origin, mover, filter);
    return ask_for_fraction(&call, &q, translation);
}

int cairn_body_collide_mover_2d(cairn_body_id body_id, cairn_transform_2d body_transform, cairn_position_2d origin,
                                const cairn_geometry_2d *mover, cairn_query_filter filter,
                                cairn_collision_plane_2d *planes, int capacity) {
    planar_call call = IN_BODY(body_id);
    cairn_transform place = cn_take_transform(&call, body_transform);
    query q = against_body(mover_query(&call, QUERY_MOVER_PLANES, origin, mover, filter), body_id, place);
    return ask_for_planes(&call, &q, planes, capacity);
}

float cairn_body_cast_mover_2d(cairn_body_id body_id, cairn_transform_2d body_transform, cairn_position_2d origin,
                               const cairn_geometry_2d *mover, cairn_vec2 translation, cairn_query_filter filter) {
    planar_call call = IN_BODY(body_id);
    cairn_transform place = cn_take_transform(&call, body_transform);
    query q = against_body(mover_query(&call, QUERY_MOVER_CAST, origin, mover, filter), body_id, place);
    return ask_for_fraction(&call, &q, translation);
}

enum { NEAR_PLANE_COUNT = 32 };

/// A vector and the planes that limit it, in metres.
typedef struct plane_problem {
    vec3 vector;
    cairn_collision_plane *planes; ///< `near_planes`, unless there are too many
    uint32_t count;
    cairn_collision_plane near_planes[NEAR_PLANE_COUNT];
} plane_problem;

static cairn_collision_plane take_plane(planar_call *call, const cairn_collision_plane_2d *given) {
    if (call->w && !is_plane_normal(lift(given->normal))) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "normal must be of unit length");
        call->w = NULL;
    }
    // The push stays in units, since only its sign is read.
    cairn_collision_plane taken = {
        .plane.normal = lift(given->normal), .push = given->push, .clip_velocity = given->clip_velocity};
    taken.plane.offset = cn_take_number(call, given->offset, 1, RANGE_TRANSLATION, "offset");
    taken.push_limit = cn_take_number(call, given->push_limit, 1, RANGE_MAGNITUDE, "push_limit");
    return taken;
}

static void take_problem(planar_call *call, vec2 vector, const char *name, const cairn_collision_plane_2d *planes,
                         int count, plane_problem *problem) {
    require(call, call->w && cn_check_array(planes, count, "planes") &&
                      cn_validate_input_size(count, 0, CAIRN_MAX_OBJECTS, "count") == CAIRN_OK);
    cn_take_point(call, (cairn_position_2d){vector.x, vector.y}, RANGE_TRANSLATION, name);
    problem->vector = cn_take_vector(call, vector);
    problem->count = call->w ? (uint32_t)count : 0;
    problem->planes = problem->count <= NEAR_PLANE_COUNT ? problem->near_planes
                                                         : cn_allocate(problem->count * sizeof *problem->planes);
    if (!problem->planes) {
        require(call, cn_refuse_out_of_memory() == CAIRN_OK);
        return;
    }
    for (uint32_t i = 0; i < problem->count; i++) {
        cn_name_item("planes", i);
        problem->planes[i] = take_plane(call, &planes[i]);
    }
    cn_name_item(NULL, 0);
}

static void release_problem(plane_problem *problem) {
    if (problem->planes && problem->planes != problem->near_planes) {
        cn_release(problem->planes, problem->count * sizeof *problem->planes);
    }
}

cairn_plane_solution_2d cairn_world_solve_planes_2d(cairn_world_id world_id, cairn_vec2 target,
                                                    cairn_collision_plane_2d *planes, int count) {
    planar_call call = IN_WORLD(world_id);
    plane_problem problem;
    take_problem(&call, target, "target", planes, count, &problem);
    cairn_plane_solution_2d solution = {0};
    if (call.w) {
        cairn_plane_solution whole = cn_solve_planes(problem.vector, problem.planes, problem.count);
        solution = (cairn_plane_solution_2d){cn_give_vector(&call, whole.translation), whole.iteration_count};
        for (uint32_t i = 0; i < problem.count; i++) {
            planes[i].push = cn_to_units(&call, problem.planes[i].push, 1);
        }
    }
    release_problem(&problem);
    cn_end_planar(&call);
    return solution;
}

cairn_vec2 cairn_world_clip_vector_2d(cairn_world_id world_id, cairn_vec2 vector,
                                      const cairn_collision_plane_2d *planes, int count) {
    planar_call call = IN_WORLD(world_id);
    plane_problem problem;
    take_problem(&call, vector, "vector", planes, count, &problem);
    vec2 clipped =
        cn_give_vector(&call, call.w ? cn_clip_vector(problem.vector, problem.planes, problem.count) : VEC3_ZERO);
    release_problem(&problem);
    cn_end_planar(&call);
    return clipped;
}
