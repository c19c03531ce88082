// Mass properties with no world: of any solid geometry, and their arithmetic.
//
// Any thread may call these. A refusal gives zeros. Mass data that is given must have a mass from 0 to
// CAIRN_MAX_MAGNITUDE, a centre within CAIRN_MAX_LENGTH, and an inertia that cairn_body_set_mass_data() would take.
#ifndef CAIRN_MASS_H
#define CAIRN_MASS_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

/// Mass data as a solver wants it. The inverse of zero is given as zero, which stands for something immovable.
typedef struct cairn_principal_mass {
    float inverse_mass;         ///< 1/kg
    cairn_vec3 moments;         ///< kg m^2, about the axes of `rotation`, in no particular order
    cairn_vec3 inverse_moments; ///< of each
    cairn_quat rotation;        ///< R, where inertia = R diag(moments) R^T; the identity if that is already diagonal
    cairn_mat3 inverse_inertia; ///< along the same axes as the inertia
} cairn_principal_mass;

/// Of geometry that is filled at `density` (kg/m^3). Where children of a compound overlap, each counts in full.
///
/// A mesh, alone or in a compound, must be closed and face outward, except around its cavities. It need not be welded,
/// and a vertex may lie along another triangle's edge. Refuses any other mesh, naming a vertex on the rim of a hole;
/// planes, height fields, proxies and triangles; and a result beyond CAIRN_MAX_MAGNITUDE.
CAIRN_API cairn_mass_data cairn_mass_properties(cairn_geometry geometry, float density);

/// Of two things joined together, both given in one frame.
CAIRN_API cairn_mass_data cairn_add_mass(cairn_mass_data a, cairn_mass_data b);

/// Of what is left when `part` is cut out of `whole`, which is all zeros if their masses are equal to rounding.
/// Refuses a part that cannot be within the whole, since it would leave a negative mass or moment.
CAIRN_API cairn_mass_data cairn_subtract_mass(cairn_mass_data whole, cairn_mass_data part);

/// Of the same thing turned and then moved by `placement`.
CAIRN_API cairn_mass_data cairn_transform_mass(cairn_mass_data data, cairn_frame placement);

/// The principal axes and the inverses. As on a body, a moment under 1e-7 of the largest is rounding, and counts as 0.
CAIRN_API cairn_principal_mass cairn_principal_axes(cairn_mass_data data);

CAIRN_END_DECLS

#endif
