// What the JavaScript wrapper needs beyond the public interface: work in batches, a placed hull, and a hook that
// workers can call.
#pragma once

#include <cairn/cairn.h>

enum {
    CAIRN_JS_POSE_LENGTH = 7,    ///< a position and a rotation
    CAIRN_JS_MATRIX_LENGTH = 16, ///< 4x4, by columns
};

/// As much of a handle as tells an object from every other that its world has had.
typedef struct cairn_js_brief_handle {
    uint32_t index;
    uint32_t serial;
} cairn_js_brief_handle;

// Each of these writes its numbers for one body after another. It stops at a stale body, leaving no error, and
// returns how many bodies it wrote.
int cairn_js_read_poses(cairn_world_id world_id, const cairn_js_brief_handle *bodies, int count, bool interpolates,
                        double *poses);
int cairn_js_read_matrices(cairn_world_id world_id, const cairn_js_brief_handle *bodies, int count, bool interpolates,
                           double *matrices);

/// The hull that cairn_create_transformed_hull_shape() would add, for any call that takes geometry. Null if refused.
cairn_hull *cairn_js_transform_hull(const cairn_hull *hull, cairn_frame placement, cairn_vec3 scale);

/// Makes a new world a 2D one.
cairn_status cairn_js_make_planar(cairn_world_id world_id, float units_per_meter);

/// The solid that stands for 2D geometry, for any call that takes geometry. The caller releases its hull or its mesh.
cairn_geometry cairn_js_take_geometry_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry);

/// Makes a broken invariant throw, with its text, on whichever thread meets it. The default would go through the log
/// hook, a JavaScript function that exists on the calling thread alone.
void cairn_js_abort_on_broken_invariant(void);
