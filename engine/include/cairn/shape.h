// Shapes: geometry on a body, with a material and a filter.
#ifndef CAIRN_SHAPE_H
#define CAIRN_SHAPE_H

#include "body.h"
#include "geometry.h"
#include "ids.h"
#include "material.h"

CAIRN_BEGIN_DECLS

/// Two shapes collide when each one's category is in the other's mask. A shared group overrides the bits: a positive
/// one always collides, and a negative one never does.
typedef struct cairn_filter {
    uint64_t category_bits; ///< 1
    uint64_t mask_bits;     ///< all
    int32_t group_index;    ///< 0, no group
} cairn_filter;

/// A filter that collides with everything.
CAIRN_API cairn_filter cairn_default_filter(void);

typedef struct cairn_shape_def {
    cairn_def_header header;              ///< filled in by the defaults
    cairn_surface_material base_material; ///< the default surface
    cairn_filter filter;                  ///< collides with everything
    float density;                        ///< kg/m^3; 1000
    bool enable_contact_events;           ///< report when it begins and ends touching; false
    bool enable_hit_events;               ///< report its impacts; false
    bool update_body_mass; ///< false leaves the mass for a later cairn_body_apply_mass_from_shapes(); true

    /// Detects overlaps and does not collide. It has mass like any other shape, unless its density is zero; false.
    bool is_sensor;
    bool enable_sensor_events;    ///< a sensor reports a visitor only if both have this; false
    bool enable_persist_events;   ///< report its touches in every step; false
    bool enable_pre_solve_events; ///< ask the world's pre-solve callback about its contacts; false
    bool enable_custom_filtering; ///< ask the world's custom filter about its pairs; false

    /// For the material indices of a mesh or a height field. If there are none, or the shape is convex, every part has
    /// `base_material`. Otherwise there must be one for every index that the geometry uses.
    const cairn_surface_material *materials;
    int material_count; ///< at most CAIRN_MAX_MATERIALS

    const char *name;   ///< null
    uint64_t user_data; ///< 0
} cairn_shape_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_shape_def() instead.
CAIRN_API void cairn_init_shape_def(cairn_shape_def *def, size_t size);

/// The defaults, from which every such definition must start.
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
CAIRN_API cairn_shape_id cairn_create_cylinder_shape(cairn_body_id body, const cairn_shape_def *def,
                                                     cairn_cylinder cylinder);
CAIRN_API cairn_shape_id cairn_create_cone_shape(cairn_body_id body, const cairn_shape_def *def, cairn_cone cone);
CAIRN_API cairn_shape_id cairn_create_plane_shape(cairn_body_id body, const cairn_shape_def *def, cairn_plane plane);

// The world keeps heavy geometry alive, and shapes with equal geometry share one copy.
CAIRN_API cairn_shape_id cairn_create_mesh_shape(cairn_body_id body, const cairn_shape_def *def, const cairn_mesh *mesh,
                                                 cairn_vec3 scale);
CAIRN_API cairn_shape_id cairn_create_height_field_shape(cairn_body_id body, const cairn_shape_def *def,
                                                         const cairn_height_field *height_field);
CAIRN_API cairn_shape_id cairn_create_compound_shape(cairn_body_id body, const cairn_shape_def *def,
                                                     const cairn_compound *compound);
CAIRN_API cairn_shape_id cairn_create_hull_shape(cairn_body_id body, const cairn_shape_def *def,
                                                 const cairn_hull *hull);
/// Adds the hull scaled along its own axes, which may mirror it, and then placed at `frame`.
CAIRN_API cairn_shape_id cairn_create_transformed_hull_shape(cairn_body_id body, const cairn_shape_def *def,
                                                             const cairn_hull *hull, cairn_frame frame,
                                                             cairn_vec3 scale);

/// Removes a shape from its body, and wakes what it touched.
CAIRN_API cairn_status cairn_destroy_shape(cairn_shape_id shape, bool update_body_mass);

/// The body that it is on.
CAIRN_API cairn_body_id cairn_shape_get_body(cairn_shape_id shape);
/// The kind of its geometry.
CAIRN_API cairn_shape_type cairn_shape_get_type(cairn_shape_id shape);

/// Heavy geometry in the result is borrowed from the world, until the shape changes or goes.
CAIRN_API cairn_geometry cairn_shape_get_geometry(cairn_shape_id shape);

// Each of these gives a live shape new geometry, of any kind. It updates the body's mass, and wakes the body and what
// the shape touched. Touches carry on if the geometry is convex and of the same kind as before.
CAIRN_API cairn_status cairn_shape_set_geometry(cairn_shape_id shape, cairn_geometry geometry);
CAIRN_API cairn_status cairn_shape_set_sphere(cairn_shape_id shape, cairn_sphere sphere);
CAIRN_API cairn_status cairn_shape_set_capsule(cairn_shape_id shape, cairn_capsule capsule);
CAIRN_API cairn_status cairn_shape_set_hull(cairn_shape_id shape, const cairn_hull *hull);
CAIRN_API cairn_status cairn_shape_set_mesh(cairn_shape_id shape, const cairn_mesh *mesh, cairn_vec3 scale);

/// The tight bounds in the world.
CAIRN_API cairn_aabb cairn_shape_get_aabb(cairn_shape_id shape);

/// The shape's own share of its body's mass.
CAIRN_API cairn_mass_data cairn_shape_compute_mass_data(cairn_shape_id shape);

// kg/m^3. Without `update_body_mass`, the mass waits for cairn_body_apply_mass_from_shapes().
CAIRN_API cairn_status cairn_shape_set_density(cairn_shape_id shape, float density, bool update_body_mass);
CAIRN_API float cairn_shape_get_density(cairn_shape_id shape);

// A change of friction or restitution reaches the shape's contacts in the next step, and wakes what it touches.
CAIRN_API cairn_status cairn_shape_set_friction(cairn_shape_id shape, float friction);
CAIRN_API float cairn_shape_get_friction(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_set_restitution(cairn_shape_id shape, float restitution);
CAIRN_API float cairn_shape_get_restitution(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_set_surface_material(cairn_shape_id shape, cairn_surface_material material);
CAIRN_API cairn_surface_material cairn_shape_get_surface_material(cairn_shape_id shape);

// The materials that the definition listed, by index.
CAIRN_API int cairn_shape_get_material_count(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_set_mesh_material(cairn_shape_id shape, int index, cairn_surface_material material);
CAIRN_API cairn_surface_material cairn_shape_get_mesh_material(cairn_shape_id shape, int index);

/// Gives the shape a named material's surface and density, and its body that material's damping.
CAIRN_API cairn_status cairn_shape_apply_material(cairn_shape_id shape, const char *name);

/// Ends the contacts that the new filter forbids, waking their bodies, and keeps the others.
CAIRN_API cairn_status cairn_shape_set_filter(cairn_shape_id shape, cairn_filter filter);
/// What it collides with.
CAIRN_API cairn_filter cairn_shape_get_filter(cairn_shape_id shape);

/// Applies to the touches that begin from now on, so that begins and ends stay in pairs.
CAIRN_API cairn_status cairn_shape_enable_contact_events(cairn_shape_id shape, bool flag);

// The flags, as cairn_shape_def describes them.
CAIRN_API bool cairn_shape_are_contact_events_enabled(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_enable_hit_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_hit_events_enabled(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_enable_persist_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_persist_events_enabled(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_enable_sensor_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_sensor_events_enabled(cairn_shape_id shape);
CAIRN_API cairn_status cairn_shape_enable_pre_solve_events(cairn_shape_id shape, bool flag);
CAIRN_API bool cairn_shape_are_pre_solve_events_enabled(cairn_shape_id shape);
/// Applies to the pairs that are found from now on.
CAIRN_API cairn_status cairn_shape_enable_custom_filtering(cairn_shape_id shape, bool flag);

/// Whether the world's custom filter is asked about its pairs.
CAIRN_API bool cairn_shape_is_custom_filtering_enabled(cairn_shape_id shape);

/// Whether it only detects overlaps, which is fixed when it is created.
CAIRN_API bool cairn_shape_is_sensor(cairn_shape_id shape);

/// Writes up to `capacity` of the shapes that overlapped a sensor at the end of the last step and still exist, in index
/// order, whatever their event flags. Returns how many there are.
CAIRN_API int cairn_shape_get_sensor_overlaps(cairn_shape_id shape, cairn_shape_id *visitors, int capacity);

/// As cairn_body_get_contact_data(), for one shape.
CAIRN_API int cairn_shape_get_contact_data(cairn_shape_id shape, cairn_contact_data *contacts, int capacity);

// The caller's own number, which is saved and rolled back.
CAIRN_API cairn_status cairn_shape_set_user_data(cairn_shape_id shape, uint64_t user_data);
CAIRN_API uint64_t cairn_shape_get_user_data(cairn_shape_id shape);

/// Null clears the name.
CAIRN_API cairn_status cairn_shape_set_name(cairn_shape_id shape, const char *name);
/// Writes as much of the name as fits in `capacity` bytes, with a terminator. Returns its whole length.
CAIRN_API int cairn_shape_get_name(cairn_shape_id shape, char *buffer, int capacity);

CAIRN_END_DECLS

#endif
