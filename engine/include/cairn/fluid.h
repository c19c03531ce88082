// Water and wind. Each is part of a world's state, and acts in every step on the shapes of its awake dynamic bodies,
// sensors aside. What is under water feels the water, and the rest the wind.
#ifndef CAIRN_FLUID_H
#define CAIRN_FLUID_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

/// Water below a plane. A shape is lifted by the weight of the water that it displaces, at that water's centre, times
/// its body's gravity scale.
typedef struct cairn_water_def {
    cairn_def_header header; ///< filled in by the defaults
    cairn_position position; ///< any point of the surface; the origin
    cairn_aabb bounds;       ///< it holds the bodies whose centres of mass are in this box; everywhere
    uint64_t mask_bits;      ///< the categories that it affects; all
    cairn_vec3 normal;       ///< out of the water, of any length but zero; +Y
    cairn_vec3 current;      ///< m/s; zero
    float density;           ///< kg/m^3; 1000

    /// The force against the flow is drag * density * area * speed^2 / 2, where the area is that of the shape's shadow
    /// times the share of the shape that is under water; 1.
    float drag;
    float lift; ///< the same for the force across the flow on a slanted shape, as on a sail or a fin; 1

    // 1/s: rates at which the momentum of the displaced water is lost, which is what stops slow motion; 1.
    float linear_damping, angular_damping;

    /// s. It damps bobbing and rocking, as making waves would: the surface pushes as it will this much later; 0.1.
    float surface_damping;
} cairn_water_def;

typedef struct cairn_wind_def {
    cairn_def_header header; ///< filled in by the defaults
    uint64_t mask_bits;      ///< the categories that it affects; all
    cairn_vec3 velocity;     ///< m/s; zero, which is still air, and slows what moves through it
    float density;           ///< kg/m^3; 1.2. Air has no buoyancy.
    float drag, lift;        ///< as for water; 1
} cairn_wind_def;

// Each fills the first `size` bytes of a definition with the defaults. Call the next two instead.
CAIRN_API void cairn_init_water_def(cairn_water_def *def, size_t size);
CAIRN_API void cairn_init_wind_def(cairn_wind_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_water_def cairn_default_water_def(void) {
    cairn_water_def def;
    cairn_init_water_def(&def, sizeof def);
    return def;
}

/// The defaults, from which every such definition must start.
static inline cairn_wind_def cairn_default_wind_def(void) {
    cairn_wind_def def;
    cairn_init_wind_def(&def, sizeof def);
    return def;
}

/// Gives a world water, in place of any that it had. A change wakes the bodies that were or are now in it.
CAIRN_API cairn_status cairn_world_set_water(cairn_world_id world, const cairn_water_def *def);
/// Wakes the bodies that were in it.
CAIRN_API cairn_status cairn_world_remove_water(cairn_world_id world);
/// Returns whether the world has water, and if so fills `def`, which must have started from the defaults.
CAIRN_API bool cairn_world_get_water(cairn_world_id world, cairn_water_def *def);

/// Gives a world air, in place of any that it had. If `wake` is set, a change wakes every body that it affects.
CAIRN_API cairn_status cairn_world_set_wind(cairn_world_id world, const cairn_wind_def *def, bool wake);
/// Wakes the bodies that it affected.
CAIRN_API cairn_status cairn_world_remove_wind(cairn_world_id world);
/// Returns whether the world has air, and if so fills `def`, which must have started from the defaults.
CAIRN_API bool cairn_world_get_wind(cairn_world_id world, cairn_wind_def *def);

typedef struct cairn_submersion {
    cairn_position center; ///< of the displaced water, or with none the centre of mass
    float volume;          ///< m^3. Where shapes overlap it counts each, as mass does.
    float fraction;        ///< of the volume of the shapes that the water affects
} cairn_submersion;

/// How much of a body of any type is under its world's water.
CAIRN_API cairn_submersion cairn_body_get_submersion(cairn_body_id body);

CAIRN_END_DECLS

#endif
