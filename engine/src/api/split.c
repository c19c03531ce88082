// The public calls of split.h.
#include "api/asset_access.h"
#include "api/defaults.h"
#include "base/float_mode.h"
#include "command/field.h"
#include "geometry/mesh.h"
#include "geometry/split_convex.h"
#include "geometry/split_mesh.h"

static float_mode begin_split_call(const char *function) {
    cn_begin_call(function);
    return cn_enter_float_mode();
}

static cairn_status end_split_call(bool has_succeeded, float_mode host_mode) {
    cn_leave_float_mode(host_mode);
    return has_succeeded ? CAIRN_OK : cairn_last_error().code;
}

static bool accept_tolerance(float tolerance) {
    return cn_validate_range(tolerance, 0.0f, CAIRN_MAX_LENGTH, "tolerance") == CAIRN_OK;
}

static bool accept_plane(cairn_plane *cut, float tolerance) {
    cairn_geometry geometry = {.type = CAIRN_SHAPE_PLANE, .plane = *cut};
    bool is_valid = cn_validate_geometry(&geometry) == CAIRN_OK && accept_tolerance(tolerance);
    *cut = geometry.plane;
    return is_valid;
}

static bool accept_convex(cairn_geometry *geometry) {
    if (geometry->type != CAIRN_SHAPE_BOX && geometry->type != CAIRN_SHAPE_HULL) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "geometry must be a box or a hull, got type %d", geometry->type);
        return false;
    }
    return cn_validate_geometry(geometry) == CAIRN_OK;
}

static bool accept_mesh(const cairn_split_def *given, cairn_split_def *def) {
    return cn_accept_split_def(given, def) &&
           cn_validate_mesh_def(&(cairn_mesh_def){.vertices = def->vertices,
                                                  .vertex_count = def->vertex_count,
                                                  .indices = def->indices,
                                                  .index_count = def->index_count,
                                                  .weld_tolerance = def->weld_tolerance}) == CAIRN_OK &&
           accept_plane(&def->plane, def->tolerance) &&
           cn_validate_count((int)def->caps, CAIRN_CAP_CLOSED, CAIRN_CAP_NONE, "caps") == CAIRN_OK;
}

static void *require_memory(void *result) {
    if (!result) {
        cn_refuse_out_of_memory();
    }
    return result;
}

static cairn_segment_split split_segment(vec3 start, vec3 end, cairn_plane given, float tolerance) {
    dplane cut = {dvec3_from(given.normal), (double)given.offset};
    float largest = vec3_max_component(vec3_max(vec3_abs(start), vec3_abs(end)));
    double margin = max_d((double)tolerance, LEAST_TOLERANCE_SHARE * (double)largest);
    double from = dplane_distance(cut, dvec3_from(start));
    double to = dplane_distance(cut, dvec3_from(end));
    cairn_plane_side side = side_of(min_d(from, to) < -margin, max_d(from, to) > margin);
    if (side != CAIRN_SIDE_BOTH) {
        return (cairn_segment_split){side, side, 0.0f, start};
    }
    double fraction = from / (from - to);
    return (cairn_segment_split){side, from < 0.0 ? CAIRN_SIDE_NEGATIVE : CAIRN_SIDE_POSITIVE, (float)fraction,
                                 dvec3_narrow(dvec3_lerp(dvec3_from(start), dvec3_from(end), fraction))};
}

cairn_status cairn_split_segment(cairn_vec3 start, cairn_vec3 end, cairn_plane plane, float tolerance,
                                 cairn_segment_split *result) {
    float_mode host_mode = begin_split_call(__func__);
    bool is_valid = cn_validate_offset(start, "start") == CAIRN_OK && cn_validate_offset(end, "end") == CAIRN_OK &&
                    accept_plane(&plane, tolerance) && cn_require_pointer(result, "result");
    if (is_valid) {
        *result = split_segment(start, end, plane, tolerance);
    }
    return end_split_call(is_valid, host_mode);
}

static bool accept_aabb(cairn_aabb box) {
    if (cn_validate_triple(box.lower, RANGE_COORDINATE, "lower") != CAIRN_OK ||
        cn_validate_triple(box.upper, RANGE_COORDINATE, "upper") != CAIRN_OK) {
        return false;
    }
    if (box.lower.x > box.upper.x || box.lower.y > box.upper.y || box.lower.z > box.upper.z) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "box must have its lower corner at or below its upper");
        return false;
    }
    return true;
}

static double *coordinate_of(cairn_position *p, int axis) {
    return axis == 0 ? &p->x : axis == 1 ? &p->y : &p->z;
}

cairn_status cairn_split_aabb(cairn_aabb box, int axis, double offset, float tolerance, cairn_aabb_split *result) {
    float_mode host_mode = begin_split_call(__func__);
    bool is_valid = accept_aabb(box) && cn_validate_count(axis, 0, 2, "axis") == CAIRN_OK &&
                    cn_validate_number(offset, RANGE_COORDINATE, "offset") == CAIRN_OK && accept_tolerance(tolerance) &&
                    cn_require_pointer(result, "result");
    if (is_valid) {
        const cairn_aabb nothing = {0};
        cairn_plane_side side = side_of(offset - *coordinate_of(&box.lower, axis) > (double)tolerance,
                                        *coordinate_of(&box.upper, axis) - offset > (double)tolerance);
        *result = (cairn_aabb_split){side, side == CAIRN_SIDE_POSITIVE ? nothing : box,
                                     side == CAIRN_SIDE_NEGATIVE ? nothing : box};
        if (side == CAIRN_SIDE_BOTH) {
            *coordinate_of(&result->negative.upper, axis) = offset;
            *coordinate_of(&result->positive.lower, axis) = offset;
        }
    }
    return end_split_call(is_valid, host_mode);
}

cairn_status cairn_split_convex(cairn_geometry geometry, cairn_plane plane, float tolerance,
                                cairn_convex_split *result) {
    float_mode host_mode = begin_split_call(__func__);
    return end_split_call(accept_convex(&geometry) && accept_plane(&plane, tolerance) &&
                              cn_require_pointer(result, "result") &&
                              cn_split_convex(&geometry, plane, tolerance, result) == CAIRN_OK,
                          host_mode);
}

cairn_mesh_split *cairn_split_mesh(const cairn_split_def *def) {
    float_mode host_mode = begin_split_call(__func__);
    cairn_split_def accepted;
    cairn_mesh_split *split = accept_mesh(def, &accepted) ? require_memory(cn_split_mesh(&accepted)) : NULL;
    cn_leave_float_mode(host_mode);
    return split;
}

cairn_mesh_half cairn_mesh_split_get_half(const cairn_mesh_split *split, cairn_plane_side side) {
    bool is_valid = begin_asset_call(__func__, split, "split") && require_index((int)side, 2, "side");
    return is_valid ? split->halves[side] : (cairn_mesh_half){0};
}

void cairn_destroy_mesh_split(cairn_mesh_split *split) {
    arena memory = split ? split->memory : (arena){0};
    cn_free_arena(&memory);
}

cairn_cross_section *cairn_create_mesh_cross_section(const cairn_split_def *def) {
    float_mode host_mode = begin_split_call(__func__);
    cairn_split_def accepted;
    cairn_cross_section *section = accept_mesh(def, &accepted) ? require_memory(cn_section_mesh(&accepted)) : NULL;
    cn_leave_float_mode(host_mode);
    return section;
}

cairn_cross_section *cairn_create_convex_cross_section(cairn_geometry geometry, cairn_plane plane, float tolerance) {
    float_mode host_mode = begin_split_call(__func__);
    bool is_valid = accept_convex(&geometry) && accept_plane(&plane, tolerance);
    cairn_cross_section *section = is_valid ? require_memory(cn_section_convex(&geometry, plane, tolerance)) : NULL;
    cn_leave_float_mode(host_mode);
    return section;
}

cairn_plane_side cairn_cross_section_get_side(const cairn_cross_section *section) {
    return begin_asset_call(__func__, section, "section") ? section->side : CAIRN_SIDE_NEGATIVE;
}

int cairn_cross_section_get_polyline_count(const cairn_cross_section *section) {
    return begin_asset_call(__func__, section, "section") ? (int)section->polyline_count : 0;
}

cairn_polyline cairn_cross_section_get_polyline(const cairn_cross_section *section, int index) {
    if (!begin_asset_call(__func__, section, "section")) {
        return (cairn_polyline){0};
    }
    if ((uint32_t)index >= section->polyline_count) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "index must be that of one of the %u polylines, got %d",
                  section->polyline_count, index);
        return (cairn_polyline){0};
    }
    return section->polylines[index];
}

void cairn_destroy_cross_section(cairn_cross_section *section) {
    arena memory = section ? section->memory : (arena){0};
    cn_free_arena(&memory);
}
