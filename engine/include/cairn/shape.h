// Shapes: geometry on a body, with a material and a filter.
#ifndef CAIRN_SHAPE_H
#define CAIRN_SHAPE_H

#include "geometry.h"
#include "ids.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_surface_material {
    float friction;            ///< 0.6
    float restitution;         ///< 0 to 1; 0
    uint64_t user_material_id; ///< passed to mixing callbacks and given back by queries; 0
    uint32_t custom_color;     ///< 0xRRGGBB for debug drawing; 0, which colours by the body's state
    uint32_t reserved[7];      ///< zero: room to grow without moving the fields that follow a material
} cairn_surface_material;

/// Two shapes collide when each one's category is in the other's mask. A shared group overrides the bits: a positive
/// one always collides, and a negative one never does.
typedef struct cairn_filter {
    uint64_t category_bits; ///< 1
    uint64_t mask_bits;     ///< all
    int32_t group_index;    ///< 0, no group
} cairn_filter;

CAIRN_API cairn_surface_material cairn_default_surface_material(void);
CAIRN_API cairn_filter cairn_default_filter(void);

typedef struct cairn_shape_def {
    cairn_def_header header;
    cairn_surface_material base_material;
    cairn_filter filter;
    float density;              ///< kg/m^3; 1000
    bool enable_contact_events; ///< report when it begins and ends touching; false
    bool enable_hit_events;     ///< report its impacts; false
    bool update_body_mass;      ///< false leaves the mass for a later cairn_body_apply_mass_from_shapes(); true
    const char *name;           ///< null
    uint64_t user_data;         ///< 0
} cairn_shape_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_shape_def() instead.
CAIRN_API void cairn_init_shape_def(cairn_shape_def *def, size_t size);

static inline cairn_shape_def cairn_default_shape_def(void) {
    cairn_shape_def def;
    cairn_init_shape_def(&def, sizeof def);
    return def;
}

// Each of these adds a shape to a body. Queries see it at once, and it collides from the next step.
CAIRN_API cairn_shape_id cairn_create_shape(cairn_body_id body, const cairn_shape_def *def, cairn_geometry geometry);
CAIRN_API cairn_shape_id cairn_create_sphere_shape(cairn_body_id body, const cairn_shape_def *def, cairn_sphere sphere);
CAIRN_API cairn_shape_id cairn_create_capsule_shape(cairn_body_id body, const cairn_shape_def *def,
                                                    cairn_capsule capsule);
CAIRN_API cairn_shape_id cairn_create_box_shape(cairn_body_id body, const cairn_shape_def *def, cairn_box box);
/// The world keeps the hull alive, and equal hulls share one copy.
CAIRN_API cairn_shape_id cairn_create_hull_shape(cairn_body_id body, const cairn_shape_def *def,
                                                 const cairn_hull *hull);
/// Adds the hull scaled along its own axes, which may mirror it, and then placed at `frame`.
CAIRN_API cairn_shape_id cairn_create_transformed_hull_shape(cairn_body_id body, const cairn_shape_def *def,
                                                             const cairn_hull *hull, cairn_frame frame,
                                                             cairn_vec3 scale);

/// Removes a shape from its body, and wakes what it touched.
CAIRN_API cairn_status cairn_destroy_shape(cairn_shape_id shape, bool update_body_mass);

CAIRN_API cairn_body_id cairn_shape_get_body(cairn_shape_id shape);
CAIRN_API cairn_shape_type cairn_shape_get_type(cairn_shape_id shape);

/// A hull in the result is borrowed from the world, until the shape changes or goes.
CAIRN_API cairn_geometry cairn_shape_get_geometry(cairn_shape_id shape);

/// The tight bounds in the world.
CAIRN_API cairn_aabb cairn_shape_get_aabb(cairn_shape_id shape);

/// The shape's own share of its body's mass.
CAIRN_API cairn_mass_data cairn_shape_compute_mass_data(cairn_shape_id shape);

CAIRN_API cairn_status cairn_shape_set_density(cairn_shape_id shape, float density, bool update_body_mass);
CAIRN_API float cairn_shape_get_density(cairn_shape_id shape);

// A change of friction or restitution reaches the shape's contacts in the next step, and wakes what it touches.
CAIRN_API cairn_status cairn_shape_set_friction(cairn_shape_id shape, float friction);
CAIRN_API float cairn_shape_get_friction(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_set_restitution(cairn_shape_id shape, float restitution);
CAIRN_API float cairn_shape_get_restitution(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_set_surface_material(cairn_shape_id shape, cairn_surface_material material);
CAIRN_API cairn_surface_material cairn_shape_get_surface_material(cairn_shape_id shape);

/// Ends the contacts that the new filter forbids, waking their bodies, and keeps the others.
CAIRN_API cairn_status cairn_shape_set_filter(cairn_shape_id shape, cairn_filter filter);
CAIRN_API cairn_filter cairn_shape_get_filter(cairn_shape_id shape);

/// Applies to the touches that begin from now on, so that begins and ends stay in pairs.
CAIRN_API cairn_status cairn_shape_enable_contact_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_contact_events_enabled(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_enable_hit_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_hit_events_enabled(cairn_shape_id shape);

CAIRN_API cairn_status cairn_shape_set_user_data(cairn_shape_id shape, uint64_t user_data);
CAIRN_API uint64_t cairn_shape_get_user_data(cairn_shape_id shape);

/// Null clears the name.
CAIRN_API cairn_status cairn_shape_set_name(cairn_shape_id shape, const char *name);
/// Writes as much of the name as fits in `capacity` bytes, with a terminator. Returns its whole length.
CAIRN_API int cairn_shape_get_name(cairn_shape_id shape, char *buffer, int capacity);

CAIRN_END_DECLS

#endif
