// Short ways to build and measure soft bodies through the public interface.
#pragma once

#include "support/scene.h"

enum { MOST_RIG_VERTICES = 100 * 100 };

/// A type's defaults, with its origin at a point.
cairn_soft_body_def soft_at(cairn_soft_body_type type, double x, double y, double z);

/// A square cloth of `count` by `count` vertices, whose middle is at the definition's origin.
cairn_soft_body_id add_sheet(cairn_world_id world, cairn_soft_body_def def, int count, float width);

/// A straight rope from the definition's origin.
cairn_soft_body_id add_rope(cairn_world_id world, cairn_soft_body_def def, int count, cairn_vec3 span);

/// A cube, or the ball that it can be blown up into, with `cells` squares along each edge. Its faces are not welded.
/// The arrays are valid until the next call.
cairn_soft_mesh closed_mesh(int cells, float radius, bool is_round);

/// Every vertex's position from a point, valid until the next call.
const cairn_vec3 *positions_from(cairn_soft_body_id soft_body, cairn_position origin);
cairn_position vertex_at(cairn_soft_body_id soft_body, int vertex);
void pin_in_place(cairn_soft_body_id soft_body, int vertex);

/// The sum of the forces of all its pins.
cairn_vec3 pin_force_of(cairn_soft_body_id soft_body);

/// Returns how many steps it took, or `step_limit` + 1.
int run_until_still(cairn_world_id world, cairn_soft_body_id soft_body, int step_limit);
