// The public functions of 2d.h for shapes, and the way between their geometry and the solids that stand for it.
#include "api/defaults.h"
#include "api/planar_access.h"
#include "base/memory.h"
#include "geometry/flat.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "geometry/validate.h"

static_assert(CAIRN_MAX_POLYGON_CORNERS == MAX_FLAT_CORNERS, "a polygon is half of a hull");

static const cairn_shape_def_2d shape_defaults = {
    .header = {SHAPE_DEF_2D, sizeof(cairn_shape_def_2d)},
    .density = 1.0f,
    .friction = 0.6f,
    .filter = {.category_bits = 1, .mask_bits = UINT64_MAX},
};

/// Refuses in the caller's own units.
static float take_size(planar_call *call, float size, const char *name) {
    float taken = cn_to_meters(call, size, 1);
    if (call->w && !(taken > CAIRN_MIN_LENGTH && taken <= CAIRN_MAX_LENGTH)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be greater than %g and at most %g, got %g", name,
                  size > 0.0f ? (double)CAIRN_MIN_LENGTH * call->units : 0.0, (double)CAIRN_MAX_LENGTH * call->units,
                  (double)size);
        call->w = NULL;
    }
    return taken;
}

/// A point of some geometry, once that has been placed.
static vec3 take_point(planar_call *call, frame placement, vec2 point, const char *name) {
    vec3 placed =
        lift(vec2_add(vec2_turn(heading_of(placement.q), flatten(cn_take_vector(call, point))), flatten(placement.p)));
    if (call->w && !is_valid_offset(placed)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be finite and within %g on each axis, got (%g, %g)", name,
                  (double)CAIRN_MAX_LENGTH * call->units, (double)point.x, (double)point.y);
        call->w = NULL;
    }
    return placed;
}

static cairn_geometry take_outline(planar_call *call, frame placement, const cairn_geometry_2d *given) {
    cairn_geometry solid = {0};
    require(call,
            call->w &&
                cn_validate_input_size(given->count, 2, CAIRN_MAX_POINTS_2D, "the number of points") == CAIRN_OK &&
                cn_require_pointer(given->points, "points"));
    if (!call->w) {
        return solid;
    }
    uint32_t count = (uint32_t)given->count;
    vec2 *points = cn_allocate(count * sizeof *points);
    if (!points) {
        require(call, cn_refuse_out_of_memory() == CAIRN_OK);
        return solid;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = flatten(take_point(call, placement, given->points[i], "each of the points"));
    }
    cairn_hull *hull = NULL;
    cairn_mesh *mesh = NULL;
    if (call->w && given->type == CAIRN_2D_POLYGON && cn_build_polygon(points, count, &hull) == CAIRN_OK) {
        solid = (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = hull};
    } else if (call->w && given->type == CAIRN_2D_CHAIN &&
               cn_build_chain(points, count, given->is_loop, given->double_sided, call->units, &mesh) == CAIRN_OK) {
        solid =
            (cairn_geometry){.type = CAIRN_SHAPE_MESH, .mesh = {{VEC3_ZERO, QUAT_IDENTITY}, vec3_splat(1.0f), mesh}};
    }
    require(call, hull || mesh);
    cn_release(points, count * sizeof *points);
    return solid;
}

cairn_geometry cn_take_geometry(planar_call *call, const cairn_geometry_2d *geometry) {
    cairn_geometry solid = {0};
    require(call, call->w && cn_require_pointer(geometry, "geometry") &&
                      cn_validate_count((int)geometry->type, CAIRN_2D_CIRCLE, CAIRN_2D_CHAIN, "type") == CAIRN_OK);
    if (!call->w) {
        return solid;
    }
    frame placement = {take_point(call, (frame){VEC3_ZERO, QUAT_IDENTITY}, geometry->position, "position"),
                       QUAT_IDENTITY};
    placement.q = cn_take_angle(call, geometry->angle, "angle");
    if (geometry->type == CAIRN_2D_CIRCLE) {
        solid.sphere = (cairn_sphere){placement.p, take_size(call, geometry->radius, "radius")};
    } else if (geometry->type == CAIRN_2D_BOX) {
        float x = take_size(call, geometry->half_extents.x, "half_extents.x");
        float y = take_size(call, geometry->half_extents.y, "half_extents.y");
        solid = (cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = {{x, y, min_f(x, y)}, placement.p, placement.q}};
    } else if (geometry->type == CAIRN_2D_CAPSULE || geometry->type == CAIRN_2D_SEGMENT) {
        solid.type = CAIRN_SHAPE_CAPSULE;
        solid.capsule.center1 = take_point(call, placement, geometry->point1, "point1");
        solid.capsule.center2 = take_point(call, placement, geometry->point2, "point2");
        solid.capsule.radius =
            geometry->type == CAIRN_2D_SEGMENT ? SEGMENT_RADIUS : take_size(call, geometry->radius, "radius");
    } else {
        solid = take_outline(call, placement, geometry);
    }
    return solid;
}

cairn_geometry cn_take_convex(planar_call *call, const cairn_geometry_2d *geometry) {
    require(call, call->w && cn_require_pointer(geometry, "geometry"));
    if (call->w && geometry->type == CAIRN_2D_CHAIN) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the geometry of a query must be convex, which a chain is not");
        call->w = NULL;
    }
    return cn_take_geometry(call, geometry);
}

void cairn_init_shape_def_2d(cairn_shape_def_2d *def, size_t size) {
    cn_init_def(__func__, def, size, &shape_defaults.header);
}

cairn_shape_id cairn_create_shape_2d(cairn_body_id body_id, const cairn_shape_def_2d *def,
                                     const cairn_geometry_2d *geometry) {
    planar_call call = IN_BODY(body_id);
    cairn_shape_def_2d given = shape_defaults;
    require(&call, call.w && cn_accept_def(def, &given, &shape_defaults.header, "cairn_default_shape_def_2d"));
    command c = {.number = BODY_CREATE_SHAPE, .target = body_id.index};
    c.arguments.new_shape.geometry = cn_take_geometry(&call, geometry);
    c.arguments.new_shape.def = (cairn_shape_def){
        .base_material = {.friction = given.friction,
                          .restitution = given.restitution,
                          .user_material_id = given.user_material_id,
                          .custom_color = given.custom_color,
                          .rolling_resistance = given.rolling_resistance,
                          .tangent_velocity = cn_take_vector(&call, given.tangent_velocity)},
        .filter = given.filter,
        .density = given.density,
        .update_body_mass = true,
        .is_sensor = given.is_sensor,
        .enable_contact_events = given.enable_contact_events,
        .enable_persist_events = given.enable_persist_events,
        .enable_hit_events = given.enable_hit_events,
        .enable_sensor_events = given.enable_sensor_events,
        .enable_pre_solve_events = given.enable_pre_solve_events,
        .enable_custom_filtering = given.enable_custom_filtering,
        .name = given.name,
        .user_data = given.user_data,
    };
    cairn_status status = cn_submit_planar(&call, &c);
    cn_release_asset(geometry_asset(&c.arguments.new_shape.geometry));
    return status == CAIRN_OK ? shape_handle(call.w, c.created) : (cairn_shape_id){0};
}

cairn_status cairn_shape_set_geometry_2d(cairn_shape_id shape_id, const cairn_geometry_2d *geometry) {
    planar_call call = IN_SHAPE(shape_id);
    command c = {.number = SHAPE_SET_GEOMETRY, .target = shape_id.index};
    c.arguments.geometry = cn_take_geometry(&call, geometry);
    cairn_status status = cn_submit_planar(&call, &c);
    cn_release_asset(geometry_asset(&c.arguments.geometry));
    return status;
}

static cairn_geometry_2d give_chain(const planar_call *call, const cairn_mesh *chain, vec2 *points, int capacity) {
    uint32_t link_count = chain->summary.triangle_count;
    cairn_geometry_2d given = {.type = CAIRN_2D_CHAIN,
                               .points = points,
                               .is_loop = cn_chain_continues(chain, link_count - 1),
                               .double_sided = chain->summary.is_double_sided};
    given.count = (int)link_count + !given.is_loop;
    for (uint32_t i = 0; (int)i < given.count && (int)i < capacity; i++) {
        points[i] = cn_give_vector(call, lift(cn_chain_point(chain, i - (i == link_count), i == link_count)));
    }
    return given;
}

static cairn_geometry_2d give_polygon(const planar_call *call, const cairn_geometry *prism, vec2 *points,
                                      int capacity) {
    flat_convex polygon;
    cn_flatten_convex(prism, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &polygon);
    for (int i = 0; i < (int)polygon.count && i < capacity; i++) {
        points[i] = cn_give_vector(call, lift(polygon.corners[i]));
    }
    return (cairn_geometry_2d){.type = CAIRN_2D_POLYGON, .points = points, .count = (int)polygon.count};
}

static cairn_geometry_2d give_geometry(const planar_call *call, const cairn_geometry *solid, vec2 *points,
                                       int capacity) {
    switch (solid->type) {
    case CAIRN_SHAPE_SPHERE:
        return (cairn_geometry_2d){.type = CAIRN_2D_CIRCLE,
                                   .position = cn_give_vector(call, solid->sphere.center),
                                   .radius = cn_to_units(call, solid->sphere.radius, 1)};
    case CAIRN_SHAPE_BOX:
        return (cairn_geometry_2d){.type = CAIRN_2D_BOX,
                                   .position = cn_give_vector(call, solid->box.center),
                                   .angle = cn_give_angle(solid->box.rotation),
                                   .half_extents = cn_give_vector(call, solid->box.half_extents)};
    case CAIRN_SHAPE_CAPSULE:
        return (cairn_geometry_2d){.type = is_segment(solid) ? CAIRN_2D_SEGMENT : CAIRN_2D_CAPSULE,
                                   .radius = is_segment(solid) ? 0.0f : cn_to_units(call, solid->capsule.radius, 1),
                                   .point1 = cn_give_vector(call, solid->capsule.center1),
                                   .point2 = cn_give_vector(call, solid->capsule.center2)};
    case CAIRN_SHAPE_HULL:
        return give_polygon(call, solid, points, capacity);
    default:
        return give_chain(call, solid->mesh.mesh, points, capacity);
    }
}

cairn_geometry_2d cairn_shape_get_geometry_2d(cairn_shape_id shape_id, cairn_vec2 *points, int capacity) {
    planar_call call = IN_SHAPE(shape_id);
    cairn_geometry_2d given = {0};
    if (call.w && cn_check_output(points, capacity)) {
        cairn_geometry solid = shape_geometry(call.w, shape_at(call.w, shape_id.index));
        given = give_geometry(&call, &solid, points, capacity);
    }
    cn_end_planar(&call);
    return given;
}

cairn_aabb_2d cairn_shape_get_aabb_2d(cairn_shape_id shape_id) {
    planar_call call = IN_SHAPE(shape_id);
    cairn_aabb whole = call.w ? cairn_shape_get_aabb(shape_id) : (cairn_aabb){0};
    cairn_aabb_2d box = {cn_give_position(&call, whole.lower), cn_give_position(&call, whole.upper)};
    cn_end_planar(&call);
    return box;
}
