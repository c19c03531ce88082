// The public functions of shape.h.
#include "dynamics/shape.h"
#include "api/access.h"
#include "api/defaults.h"
#include "dynamics/broad_phase.h"
#include "geometry/convex.h"
#include "geometry/hull.h"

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
    cn_release_hull(placed);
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
    cairn_mass_data data = cn_convex_mass(&geometry, s->density);
    cn_leave_float_mode(host_mode);
    return data;
}

cairn_status cairn_shape_set_density(cairn_shape_id shape_id, float density, bool update_body_mass) {
    return ON_SHAPE(shape_id, SHAPE_SET_DENSITY, .density = {density, update_body_mass});
}

float cairn_shape_get_density(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->density;
}

cairn_status cairn_shape_set_friction(cairn_shape_id shape_id, float friction) {
    return ON_SHAPE(shape_id, SHAPE_SET_FRICTION, .number = friction);
}

float cairn_shape_get_friction(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->friction;
}

cairn_status cairn_shape_set_restitution(cairn_shape_id shape_id, float restitution) {
    return ON_SHAPE(shape_id, SHAPE_SET_RESTITUTION, .number = restitution);
}

float cairn_shape_get_restitution(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->restitution;
}

cairn_status cairn_shape_set_surface_material(cairn_shape_id shape_id, cairn_surface_material material) {
    return ON_SHAPE(shape_id, SHAPE_SET_MATERIAL, .material = material);
}

cairn_surface_material cairn_shape_get_surface_material(cairn_shape_id shape_id) {
    return shape_material(cn_read_shape(__func__, shape_id));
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
