// The public functions of geometry_query.h. All their arithmetic is in other files, where no compiler can move it to
// outside the floating-point mode.
#include "api/posed.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "collision/advancement.h"
#include "collision/first_touch.h"
#include "collision/proximity.h"
#include "geometry/validate.h"

static const field sweep_fields[] = {
    {"start.position", offsetof(cairn_sweep, start.p), FIELD_POSITION, RANGE_ANY},
    {"start.rotation", offsetof(cairn_sweep, start.q), FIELD_ROTATION, RANGE_ANY},
    {"translation", offsetof(cairn_sweep, translation), FIELD_VECTOR, RANGE_TRANSLATION},
    {"turn", offsetof(cairn_sweep, turn), FIELD_VECTOR, RANGE_SIGNED_RATE},
    {"local_center", offsetof(cairn_sweep, local_center), FIELD_VECTOR, RANGE_OFFSET},
    {0},
};

static float_mode enter_call(const char *call) {
    cn_begin_call(call);
    return cn_enter_float_mode();
}

static bool accept_point(cairn_position point, const char *name) {
    return cn_validate_triple(point, RANGE_COORDINATE, name) == CAIRN_OK;
}

static bool accept_translation(vec3 *translation) {
    static const field fields[] = {{"translation", 0, FIELD_VECTOR, RANGE_TRANSLATION}, {0}};
    return cn_validate_fields(fields, translation) == CAIRN_OK;
}

typedef cairn_proximity proximity_fn(const posed_geometry shapes[2], float max_distance);

static cairn_proximity ask_how_near(const char *call, proximity_fn *find, posed_geometry shapes[2],
                                    float max_distance) {
    float_mode host_mode = enter_call(call);
    bool is_valid = cn_accept_pair(shapes) && accept_number(max_distance, RANGE_CAP, "max_distance");
    cairn_proximity result = is_valid ? find(shapes, max_distance) : (cairn_proximity){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_proximity cairn_closest_points(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b,
                                     float max_distance) {
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    return ask_how_near(__func__, cn_find_closest_points, shapes, max_distance);
}

float cairn_distance(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b) {
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    return ask_how_near(__func__, cn_find_closest_points, shapes, INFINITY).distance;
}

bool cairn_intersects(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b) {
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    return ask_how_near(__func__, cn_find_closest_points, shapes, 0.0f).status == CAIRN_PROXIMITY_INTERSECTING;
}

cairn_proximity cairn_penetration(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b) {
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    return ask_how_near(__func__, cn_find_least_separation, shapes, 0.0f);
}

cairn_sweep_result cairn_cast_ray(cairn_geometry geometry, cairn_transform pose, cairn_position origin,
                                  cairn_vec3 translation) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shape = {geometry, pose};
    bool is_valid = cn_accept_shape(&shape) && accept_point(origin, "origin") && accept_translation(&translation);
    cairn_sweep_result result = is_valid ? cn_find_ray_hit(&shape, origin, translation) : (cairn_sweep_result){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_sweep_result cairn_cast_shape(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b,
                                    cairn_vec3 translation) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shapes[2] = {{a, pose_a}, {b, pose_b}};
    bool is_valid = cn_accept_pair(shapes) && accept_translation(&translation);
    cairn_sweep_result result = is_valid ? cn_find_cast_hit(shapes, translation) : (cairn_sweep_result){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_sweep cairn_make_sweep(cairn_transform start, cairn_transform end, cairn_vec3 local_center) {
    float_mode host_mode = enter_call(__func__);
    bool is_valid = cn_accept_pose(&start, "start") && cn_accept_pose(&end, "end") &&
                    cn_validate_offset(local_center, "local_center") == CAIRN_OK;
    cairn_sweep result = is_valid ? cn_sweep_between(&start, &end, local_center) : (cairn_sweep){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_transform cairn_sweep_get_pose(cairn_sweep sweep, float fraction) {
    float_mode host_mode = enter_call(__func__);
    bool is_valid =
        cn_accept_fields(sweep_fields, &sweep, "sweep") && accept_number(fraction, RANGE_FRACTION, "fraction");
    cairn_transform result = is_valid ? cn_sweep_pose(&sweep, fraction) : (cairn_transform){0};
    cn_leave_float_mode(host_mode);
    return result;
}

static bool accept_sweep(posed_geometry *shape, cairn_sweep *sweep, const char *name) {
    if (!cn_accept_fields(sweep_fields, sweep, name)) {
        return false;
    }
    if (shape->geometry.type == CAIRN_SHAPE_PLANE && !vec3_is_zero(sweep->turn)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must not turn a plane; use a large box", name);
        return false;
    }
    shape->pose = sweep->start;
    return true;
}

cairn_sweep_result cairn_time_of_impact(cairn_geometry a, cairn_sweep sweep_a, cairn_geometry b, cairn_sweep sweep_b,
                                        float max_fraction) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shapes[2] = {{.geometry = a}, {.geometry = b}};
    cairn_sweep sweeps[2] = {sweep_a, sweep_b};
    bool is_valid = cn_accept_geometries(shapes) && accept_sweep(&shapes[0], &sweeps[0], "sweep_a") &&
                    accept_sweep(&shapes[1], &sweeps[1], "sweep_b") &&
                    accept_number(max_fraction, RANGE_FRACTION, "max_fraction");
    cairn_sweep_result result =
        is_valid ? cn_find_time_of_impact(shapes, sweeps, max_fraction) : (cairn_sweep_result){0};
    cn_leave_float_mode(host_mode);
    return result;
}

bool cairn_contains_point(cairn_geometry geometry, cairn_transform pose, cairn_position point) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shape = {geometry, pose};
    bool result = cn_accept_shape(&shape) && accept_point(point, "point") && cn_contains_point(&shape, point);
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_projection cairn_project_point(cairn_geometry geometry, cairn_transform pose, cairn_position point) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shape = {geometry, pose};
    bool is_valid = cn_accept_shape(&shape) && accept_point(point, "point");
    cairn_projection result = is_valid ? cn_project_point(&shape, point) : (cairn_projection){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_simplex_projection cairn_project_onto_simplex(const cairn_position *vertices, int count, cairn_position point) {
    static const char *const names[] = {"vertices[0]", "vertices[1]", "vertices[2]", "vertices[3]"};
    float_mode host_mode = enter_call(__func__);
    bool is_valid = cn_validate_count(count, 1, (int)COUNT_OF(names), "the number of vertices") == CAIRN_OK &&
                    cn_require_pointer(vertices, "vertices") && accept_point(point, "point");
    for (int i = 0; i < count && is_valid; i++) {
        is_valid = accept_point(vertices[i], names[i]);
    }
    cairn_simplex_projection result =
        is_valid ? cn_project_onto_simplex(vertices, (uint32_t)count, point) : (cairn_simplex_projection){0};
    cn_leave_float_mode(host_mode);
    return result;
}

static bool accept_bounded(posed_geometry *shape) {
    if (shape->geometry.type == CAIRN_SHAPE_PLANE) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "geometry must not be a plane, which has no bounds");
        return false;
    }
    return cn_accept_shape(shape);
}

cairn_aabb cairn_bounding_box(cairn_geometry geometry, cairn_transform pose) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shape = {geometry, pose};
    cairn_aabb result = accept_bounded(&shape) ? cn_find_bounding_box(&shape) : (cairn_aabb){0};
    cn_leave_float_mode(host_mode);
    return result;
}

cairn_ball cairn_bounding_sphere(cairn_geometry geometry, cairn_transform pose) {
    float_mode host_mode = enter_call(__func__);
    posed_geometry shape = {geometry, pose};
    cairn_ball result = accept_bounded(&shape) ? cn_find_bounding_sphere(&shape) : (cairn_ball){0};
    cn_leave_float_mode(host_mode);
    return result;
}
