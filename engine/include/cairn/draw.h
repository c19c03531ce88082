// Debug drawing: the world describes itself to a renderer's callbacks. Colours are 0xRRGGBB.
#ifndef CAIRN_DRAW_H
#define CAIRN_DRAW_H

#include "geometry.h"
#include "ids.h"

CAIRN_BEGIN_DECLS

/// Makes the renderer's own drawable for a shape, the first time that the shape is drawn. The geometry is in the
/// body's frame, and valid during the call. A null result draws the shape as lines and primitives instead.
typedef void *cairn_create_debug_shape_fn(cairn_shape_id shape, const cairn_geometry *geometry, void *context);

/// Releases a drawable, once, when its shape changes geometry, is destroyed or is discarded by a restore, or its world
/// is destroyed.
typedef void cairn_destroy_debug_shape_fn(void *drawable, void *context);

/// A renderer. Any callback may be null.
typedef struct cairn_debug_draw {
    cairn_def_header header; ///< filled in by the defaults

    /// Draws a drawable at its body's transform.
    void (*draw_shape)(void *drawable, const cairn_transform *transform, uint32_t color, void *context);
    /// Draws a line.
    void (*draw_segment)(cairn_position from, cairn_position to, uint32_t color, void *context);
    /// Draws three axes.
    void (*draw_transform)(const cairn_transform *transform, void *context);
    /// `size` is in pixels.
    void (*draw_point)(cairn_position point, float size, uint32_t color, void *context);
    /// Draws a sphere.
    void (*draw_sphere)(cairn_position center, float radius, uint32_t color, void *context);
    /// Draws all that is within `radius` of a segment.
    void (*draw_capsule)(cairn_position center1, cairn_position center2, float radius, uint32_t color, void *context);
    /// Draws a box about a transform.
    void (*draw_box)(const cairn_transform *transform, cairn_vec3 half_extents, uint32_t color, void *context);
    /// `text` may be a user's name for a body: show it as plain text.
    void (*draw_string)(cairn_position point, const char *text, uint32_t color, void *context);
    void *context; ///< passed to each callback

    cairn_aabb drawing_bounds; ///< only what reaches into this box is drawn; everywhere
    float force_scale;         ///< m of line for each N of contact force; 0.0001

    bool draw_shapes;          ///< true, and the other switches false
    bool draw_bounds;          ///< each shape's box in the broad phase
    bool draw_mass;            ///< each dynamic body's centre of mass, with its mass
    bool draw_body_names;      ///< each named body's name, at its centre of mass
    bool draw_contacts;        ///< each contact point
    bool draw_contact_normals; ///< a short line from each contact point
    bool draw_contact_forces;  ///< a line from each contact point, as long as its force
    bool draw_islands;         ///< the bounds of each awake island
    bool draw_joints; ///< each joint whose bodies are enabled: its frames, their links to the bodies, and its limits
    bool draw_soft_bodies; ///< the edges and the pins of each

    float joint_scale; ///< m, the radius of joints' arcs and cones; 0.25
} cairn_debug_draw;

/// Fills the first `size` bytes with the defaults. Call cairn_default_debug_draw() instead.
CAIRN_API void cairn_init_debug_draw(cairn_debug_draw *draw, size_t size);

/// A renderer with no callbacks, from which every other must start.
static inline cairn_debug_draw cairn_default_debug_draw(void) {
    cairn_debug_draw draw;
    cairn_init_debug_draw(&draw, sizeof draw);
    return draw;
}

/// Draws the enabled shapes whose category is in `mask_bits`. It may make drawables, so it needs the world to itself.
CAIRN_API cairn_status cairn_world_draw(cairn_world_id world, const cairn_debug_draw *draw, uint64_t mask_bits);

CAIRN_END_DECLS

#endif
