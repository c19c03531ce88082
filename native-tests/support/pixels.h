// Short ways to build a 2D world at 100 units a metre, where a length that was not converted shows.
#pragma once

#include "support/scene.h"

#define PIXELS 100.0f ///< to the metre

#define CHECK_XY(actual, expected_x, expected_y, tolerance) \
    (CHECK_NEAR((actual).x, expected_x, tolerance), CHECK_NEAR((actual).y, expected_y, tolerance))

static inline cairn_vec2 xy(float x, float y) {
    return (cairn_vec2){x, y};
}

static inline cairn_position_2d pixel(double x, double y) {
    return (cairn_position_2d){x, y};
}

static inline cairn_geometry_2d rectangle(float half_x, float half_y) {
    return (cairn_geometry_2d){.type = CAIRN_2D_BOX, .half_extents = {half_x, half_y}};
}

static inline cairn_world_id create_pixel_world(void) {
    cairn_world_def_2d def = cairn_default_world_def_2d(PIXELS);
    return cairn_create_world_2d(&def);
}

/// Makes a body with one shape, whose material has the id given.
static inline cairn_body_id add_outline(cairn_world_id world, cairn_body_type type, cairn_position_2d position,
                                        cairn_geometry_2d geometry, uint64_t user_material_id) {
    cairn_body_def_2d body_def = cairn_default_body_def_2d();
    body_def.type = type;
    body_def.position = position;
    cairn_body_id body = cairn_create_body_2d(world, &body_def);
    cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
    shape_def.user_material_id = user_material_id;
    cairn_create_shape_2d(body, &shape_def, &geometry);
    return body;
}
