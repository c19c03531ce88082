#include "api/posed.h"

#include "base/error.h"
#include "geometry/mesh.h"
#include "geometry/validate.h"

static const field pose_fields[] = {
    {"position", offsetof(cairn_transform, p), FIELD_POSITION, RANGE_ANY},
    {"rotation", offsetof(cairn_transform, q), FIELD_ROTATION, RANGE_ANY},
    {0},
};

bool cn_accept_fields(const field *fields, void *values, const char *name) {
    cn_name_item(name, NONE);
    cairn_status status = cn_validate_fields(fields, values);
    cn_name_item(NULL, 0);
    return status == CAIRN_OK;
}

bool cn_accept_pose(cairn_transform *pose, const char *name) {
    return cn_accept_fields(pose_fields, pose, name);
}

static cairn_status validate_triangle(const cairn_triangle *triangle) {
    cairn_status status = cn_validate_points(triangle->vertices, 3, "vertices");
    if (status == CAIRN_OK && cn_is_degenerate(triangle->vertices, triangle_box(triangle))) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "vertices must not lie on one line; use a proxy for a segment");
    }
    return status;
}

bool cn_accept_geometry(cairn_geometry *geometry, const char *name) {
    cn_name_item(name, NONE);
    cairn_status status = geometry->type == CAIRN_SHAPE_TRIANGLE ? validate_triangle(&geometry->triangle)
                                                                 : cn_validate_geometry(geometry);
    cn_name_item(NULL, 0);
    return status == CAIRN_OK;
}

bool cn_accept_shape(posed_geometry *shape) {
    return cn_accept_geometry(&shape->geometry, "geometry") && cn_accept_pose(&shape->pose, "pose");
}

bool cn_accept_geometries(posed_geometry shapes[2]) {
    if (shapes[0].geometry.type == CAIRN_SHAPE_PLANE && shapes[1].geometry.type == CAIRN_SHAPE_PLANE) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a and b must not both be planes");
        return false;
    }
    return cn_accept_geometry(&shapes[0].geometry, "a") && cn_accept_geometry(&shapes[1].geometry, "b");
}

bool cn_accept_pair(posed_geometry shapes[2]) {
    return cn_accept_geometries(shapes) && cn_accept_pose(&shapes[0].pose, "pose_a") &&
           cn_accept_pose(&shapes[1].pose, "pose_b");
}
