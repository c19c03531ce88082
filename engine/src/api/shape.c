// The public functions of shape.h.
#include "dynamics/shape.h"
#include "api/access.h"
#include "api/defaults.h"
#include "dynamics/broad_phase.h"
#include "dynamics/sensors.h"
#include "geometry/flat.h"
#include "geometry/hull.h"
#include "geometry/measure.h"

static cairn_shape_id create_shape(const char *call, cairn_body_id body_id, const cairn_shape_def *def,
                                   cairn_geometry geometry) {
    world *w = cn_read_body_world(call, body_id);
    command c = {.number = BODY_CREATE_SHAPE, .target = body_id.index, .arguments.new_shape.geometry = geometry};
    if (!w || !cn_accept_shape_def(def, &c.arguments.new_shape.def) || cn_submit(w, &c) != CAIRN_OK) {
        return (cairn_shape_id){0};
    }
    return shape_handle(w, c.created);
}

cairn_shape_id cairn_create_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_geometry geometry) {
    return create_shape(__func__, body_id, def, geometry);
}

cairn_shape_id cairn_create_sphere_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_sphere sphere) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_SPHERE, .sphere = sphere});
}

cairn_shape_id cairn_create_capsule_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_capsule capsule) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_CAPSULE, .capsule = capsule});
}

cairn_shape_id cairn_create_box_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_box box) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = box});
}

cairn_shape_id cairn_create_hull_shape(cairn_body_id body_id, const cairn_shape_def *def, const cairn_hull *hull) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = hull});
}

cairn_shape_id cairn_create_cylinder_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_cylinder cylinder) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_CYLINDER, .cylinder = cylinder});
}

cairn_shape_id cairn_create_cone_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_cone cone) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_CONE, .cone = cone});
}

cairn_shape_id cairn_create_plane_shape(cairn_body_id body_id, const cairn_shape_def *def, cairn_plane plane) {
    return create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_PLANE, .plane = plane});
}

#define AT_ORIGIN ((frame){VEC3_ZERO, QUAT_IDENTITY})

cairn_shape_id cairn_create_mesh_shape(cairn_body_id body_id, const cairn_shape_def *def, const cairn_mesh *mesh,
                                       cairn_vec3 scale) {
    return create_shape(__func__, body_id, def,
                        (cairn_geometry){.type = CAIRN_SHAPE_MESH, .mesh = {AT_ORIGIN, scale, mesh}});
}

cairn_shape_id cairn_create_height_field_shape(cairn_body_id body_id, const cairn_shape_def *def,
                                               const cairn_height_field *height_field) {
    return create_shape(__func__, body_id, def,
                        (cairn_geometry){.type = CAIRN_SHAPE_HEIGHT_FIELD,
                                         .height_field = {AT_ORIGIN, vec3_splat(1.0f), height_field}});
}

cairn_shape_id cairn_create_compound_shape(cairn_body_id body_id, const cairn_shape_def *def,
                                           const cairn_compound *compound) {
    return create_shape(__func__, body_id, def,
                        (cairn_geometry){.type = CAIRN_SHAPE_COMPOUND, .compound = {AT_ORIGIN, compound}});
}

cairn_shape_id cairn_create_transformed_hull_shape(cairn_body_id body_id, const cairn_shape_def *def,
                                                   const cairn_hull *hull, cairn_frame placement, cairn_vec3 scale) {
    if (!cn_read_body_world(__func__, body_id) || !cn_require_pointer(hull, "hull")) {
        return (cairn_shape_id){0};
    }
    cairn_hull *placed;
    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = cn_transform_hull(hull, placement, scale, &placed);
    cn_leave_float_mode(host_mode);
    if (status != CAIRN_OK) {
        return (cairn_shape_id){0};
    }
    cairn_shape_id id =
        create_shape(__func__, body_id, def, (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = placed});
    cn_release_asset(&placed->header);
    return id;
}

cairn_status cairn_destroy_shape(cairn_shape_id shape_id, bool update_body_mass) {
    return ON_SHAPE(shape_id, SHAPE_DESTROY, .flag = update_body_mass);
}

cairn_body_id cairn_shape_get_body(cairn_shape_id shape_id) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    return w ? body_handle(w, shape_at(w, shape_id.index)->body) : (cairn_body_id){0};
}

cairn_shape_type cairn_shape_get_type(cairn_shape_id shape_id) {
    return (cairn_shape_type)cn_read_shape(__func__, shape_id)->type;
}

cairn_geometry cairn_shape_get_geometry(cairn_shape_id shape_id) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    return w ? shape_geometry(w, shape_at(w, shape_id.index)) : (cairn_geometry){0};
}

cairn_status cairn_shape_set_geometry(cairn_shape_id shape_id, cairn_geometry geometry) {
    return ON_SHAPE(shape_id, SHAPE_SET_GEOMETRY, .geometry = geometry);
}

cairn_status cairn_shape_set_sphere(cairn_shape_id shape_id, cairn_sphere sphere) {
    return ON_SHAPE(shape_id, SHAPE_SET_GEOMETRY, .geometry = {.type = CAIRN_SHAPE_SPHERE, .sphere = sphere});
}

cairn_status cairn_shape_set_capsule(cairn_shape_id shape_id, cairn_capsule capsule) {
    return ON_SHAPE(shape_id, SHAPE_SET_GEOMETRY, .geometry = {.type = CAIRN_SHAPE_CAPSULE, .capsule = capsule});
}

cairn_status cairn_shape_set_hull(cairn_shape_id shape_id, const cairn_hull *hull) {
    return ON_SHAPE(shape_id, SHAPE_SET_GEOMETRY, .geometry = {.type = CAIRN_SHAPE_HULL, .hull = hull});
}

cairn_status cairn_shape_set_mesh(cairn_shape_id shape_id, const cairn_mesh *mesh, cairn_vec3 scale) {
    return ON_SHAPE(shape_id, SHAPE_SET_GEOMETRY,
                    .geometry = {.type = CAIRN_SHAPE_MESH, .mesh = {AT_ORIGIN, scale, mesh}});
}

cairn_aabb cairn_shape_get_aabb(cairn_shape_id shape_id) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    if (!w) {
        return (cairn_aabb){0};
    }
    const shape *s = shape_at(w, shape_id.index);
    float_mode host_mode = cn_enter_float_mode();
    cairn_aabb box = cn_shape_aabb(w, s, body_transform(w, body_at(w, s->body)));
    cn_leave_float_mode(host_mode);
    return box;
}

cairn_mass_data cairn_shape_compute_mass_data(cairn_shape_id shape_id) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    if (!w) {
        return (cairn_mass_data){0};
    }
    const shape *s = shape_at(w, shape_id.index);
    cairn_geometry geometry = shape_geometry(w, s);
    float_mode host_mode = cn_enter_float_mode();
    cairn_mass_data data = (is_planar(w) ? cn_flat_mass : cn_geometry_mass)(&geometry, s->density);
    cn_leave_float_mode(host_mode);
    return data;
}

cairn_status cairn_shape_set_density(cairn_shape_id shape_id, float density, bool update_body_mass) {
    return ON_SHAPE(shape_id, SHAPE_SET_DENSITY, .density = {density, update_body_mass});
}

float cairn_shape_get_density(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->density;
}

cairn_status cairn_shape_set_filter(cairn_shape_id shape_id, cairn_filter filter) {
    return ON_SHAPE(shape_id, SHAPE_SET_FILTER, .filter = filter);
}

cairn_filter cairn_shape_get_filter(cairn_shape_id shape_id) {
    const shape *s = cn_read_shape(__func__, shape_id);
    return (cairn_filter){s->category_bits, s->mask_bits, s->group_index};
}

cairn_status cairn_shape_enable_contact_events(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_CONTACT_EVENTS, .flag = flag);
}

bool cairn_shape_are_contact_events_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_CONTACT_EVENTS;
}

cairn_status cairn_shape_enable_hit_events(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_HIT_EVENTS, .flag = flag);
}

bool cairn_shape_are_hit_events_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_HIT_EVENTS;
}

cairn_status cairn_shape_enable_persist_events(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_PERSIST_EVENTS, .flag = flag);
}

bool cairn_shape_are_persist_events_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_PERSIST_EVENTS;
}

cairn_status cairn_shape_enable_sensor_events(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_SENSOR_EVENTS, .flag = flag);
}

bool cairn_shape_are_sensor_events_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_SENSOR_EVENTS;
}

cairn_status cairn_shape_enable_pre_solve_events(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_PRE_SOLVE_EVENTS, .flag = flag);
}

bool cairn_shape_are_pre_solve_events_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_PRE_SOLVE;
}

cairn_status cairn_shape_enable_custom_filtering(cairn_shape_id shape_id, bool flag) {
    return ON_SHAPE(shape_id, SHAPE_ENABLE_CUSTOM_FILTERING, .flag = flag);
}

bool cairn_shape_is_custom_filtering_enabled(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_CUSTOM_FILTER;
}

bool cairn_shape_is_sensor(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->flags & SHAPE_SENSOR;
}

int cairn_shape_get_sensor_overlaps(cairn_shape_id shape_id, cairn_shape_id *visitors, int capacity) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    return w && cn_check_output(visitors, capacity) ? cn_list_visitors(w, shape_id.index, visitors, capacity) : 0;
}

int cairn_shape_get_contact_data(cairn_shape_id shape_id, cairn_contact_data *contacts, int capacity) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    return w ? cn_get_contacts(w, shape_at(w, shape_id.index)->body, shape_id.index, contacts, capacity) : 0;
}

cairn_status cairn_shape_set_user_data(cairn_shape_id shape_id, uint64_t user_data) {
    return ON_SHAPE(shape_id, SHAPE_SET_USER_DATA, .bits = user_data);
}

uint64_t cairn_shape_get_user_data(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->user_data;
}

cairn_status cairn_shape_set_name(cairn_shape_id shape_id, const char *name) {
    return ON_SHAPE(shape_id, SHAPE_SET_NAME, .name = name);
}

int cairn_shape_get_name(cairn_shape_id shape_id, char *buffer, int capacity) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    return cn_get_name(w, w ? shape_at(w, shape_id.index)->name : NONE, buffer, capacity);
}
