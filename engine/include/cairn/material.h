// What surfaces are made of.
#ifndef CAIRN_MATERIAL_H
#define CAIRN_MATERIAL_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_MATERIALS 255 ///< on one shape

/// How two surfaces' values become their contact's. The default gives way to any other rule, and of two others the
/// earlier in this list wins, as in glTF. A world's mixing callback overrides them all.
typedef enum cairn_combine_rule {
    CAIRN_COMBINE_DEFAULT = 0, ///< the geometric mean of frictions, and the maximum of restitutions
    CAIRN_COMBINE_AVERAGE = 1,
    CAIRN_COMBINE_MINIMUM = 2,
    CAIRN_COMBINE_MAXIMUM = 3,
    CAIRN_COMBINE_MULTIPLY = 4,
} cairn_combine_rule;

typedef struct cairn_surface_material {
    float friction;            ///< 0.6
    float restitution;         ///< 0 to 1; 0
    uint64_t user_material_id; ///< passed to mixing callbacks, and given back by events and queries; 0
    uint32_t custom_color;     ///< 0xRRGGBB for debug drawing; 0, which colours by the body's state

    /// Resists the rolling of a sphere, capsule, cylinder or cone with a torque of this, times its radius, times the
    /// normal force. A contact takes the larger of the two; 0.
    float rolling_resistance;

    cairn_vec3 tangent_velocity; ///< m/s, in the body's frame, at which the surface moves, as a conveyor's does; zero
    cairn_combine_rule friction_combine;    ///< CAIRN_COMBINE_DEFAULT
    cairn_combine_rule restitution_combine; ///< CAIRN_COMBINE_DEFAULT
    uint32_t reserved;                      ///< zero
} cairn_surface_material;

/// A surface with the defaults above.
CAIRN_API cairn_surface_material cairn_default_surface_material(void);

/// All that a named material sets.
typedef struct cairn_material {
    cairn_surface_material surface; ///< the default one
    float density;                  ///< kg/m^3; 1000
    float linear_damping;           ///< 1/s; 0
    float angular_damping;          ///< 1/s; 0
} cairn_material;

/// A material with the defaults above.
CAIRN_API cairn_material cairn_default_material(void);

/// Names a material in this world, in place of any of that name, a preset included. Shapes already made keep theirs.
CAIRN_API cairn_status cairn_world_register_material(cairn_world_id world, const char *name, cairn_material material);

/// A registered material, or else a preset. Refuses an unknown name.
CAIRN_API cairn_status cairn_world_get_material(cairn_world_id world, const char *name, cairn_material *material);

/// The name of a preset, counting from 0, or null past the last.
CAIRN_API const char *cairn_get_material_preset_name(int index);

CAIRN_END_DECLS

#endif
