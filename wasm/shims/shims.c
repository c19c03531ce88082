#include "shims.h"

#include "api/planar_access.h"
#include "geometry/hull.h"
#include "world/interpolation.h"

#include <assert.h>
#include <string.h>

typedef void transform_writer(cairn_transform transform, double *numbers);

static void write_pose(cairn_transform transform, double *numbers) {
    cairn_position p = transform.p;
    cairn_quat q = transform.q;
    const double pose[CAIRN_JS_POSE_LENGTH] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    memcpy(numbers, pose, sizeof pose);
}

static void write_matrix(cairn_transform transform, double *numbers) {
    double x = transform.q.x;
    double y = transform.q.y;
    double z = transform.q.z;
    double w = transform.q.w;
    const double columns[4][4] = {
        {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0},
        {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0},
        {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0},
        {transform.p.x, transform.p.y, transform.p.z, 1},
    };
    memcpy(numbers, columns, sizeof columns);
}

/// Reads the tables directly, so that the world is looked up once rather than for each body.
static inline int read_transforms(const world *w, const cairn_js_brief_handle *bodies, int count, bool interpolates,
                                  double *numbers, size_t length, transform_writer *write) {
    if (!w) {
        return 0;
    }
    for (int i = 0; i < count; i++) {
        uint32_t index = bodies[i].index;
        if (!pool_is_live(w->state.bodies, index) || body_at(w, index)->serial != bodies[i].serial) {
            return i;
        }
        cairn_transform pose =
            interpolates ? cn_interpolated_transform(w, index) : *body_transform(w, body_at(w, index));
        write(pose, numbers + (size_t)i * length);
    }
    return count;
}

int cairn_js_read_poses(cairn_world_id world_id, const cairn_js_brief_handle *bodies, int count, bool interpolates,
                        double *poses) {
    const world *w = cn_read_world(__func__, world_id);
    return read_transforms(w, bodies, count, interpolates, poses, CAIRN_JS_POSE_LENGTH, write_pose);
}

int cairn_js_read_matrices(cairn_world_id world_id, const cairn_js_brief_handle *bodies, int count, bool interpolates,
                           double *matrices) {
    const world *w = cn_read_world(__func__, world_id);
    return read_transforms(w, bodies, count, interpolates, matrices, CAIRN_JS_MATRIX_LENGTH, write_matrix);
}

cairn_hull *cairn_js_transform_hull(const cairn_hull *hull, cairn_frame placement, cairn_vec3 scale) {
    cn_begin_call(__func__);
    cairn_hull *placed;
    return cn_transform_hull(hull, placement, scale, &placed) == CAIRN_OK ? placed : NULL;
}

cairn_status cairn_js_make_planar(cairn_world_id world_id, float units_per_meter) {
    world *w = cn_change_world(__func__, world_id);
    return w ? cn_make_planar(w, units_per_meter) : refusal();
}

cairn_geometry cairn_js_take_geometry_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry) {
    planar_call call = IN_WORLD(world_id);
    cairn_geometry solid = cn_take_geometry(&call, geometry);
    cn_end_planar(&call);
    return solid;
}

static void abort_with_text(const char *condition, const char *file, int line) {
    __assert_fail(condition, file, line, "a broken invariant in cairn");
}

void cairn_js_abort_on_broken_invariant(void) {
    cairn_set_assert_fn(abort_with_text);
}
