// What the JavaScript wrapper needs beyond the public interface: work in batches, and a hook that workers can call.
#pragma once

#include <cairn/cairn.h>

enum {
    CAIRN_JS_POSE_LENGTH = 7,    ///< a position and a rotation
    CAIRN_JS_MATRIX_LENGTH = 16, ///< 4x4, by columns
};

// Each of these writes its numbers for one body after another. It stops at a stale handle, leaving no error, and
// returns how many bodies it wrote.
int cairn_js_read_poses(const cairn_body_id *bodies, int count, double *poses);
int cairn_js_read_matrices(const cairn_body_id *bodies, int count, double *matrices);

/// Makes a broken invariant throw, with its text, on whichever thread meets it. The default would go through the log
/// hook, a JavaScript function that exists on the calling thread alone.
void cairn_js_abort_on_broken_invariant(void);
