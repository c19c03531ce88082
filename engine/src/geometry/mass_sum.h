// Sums of mass, kept in doubles so that neither a difference nor a distant origin cancels their precision.
#pragma once

#include "geometry/double_vector.h"

#include <cairn/geometry.h>

/// The integrals over some matter of 1, r and r r^T, where r is measured from `origin`.
typedef struct mass_sum {
    dvec3 origin; ///< any point near the matter
    double mass;
    dvec3 first;
    dvec3 squares;  ///< xx, yy, zz
    dvec3 products; ///< yz, zx, xy
} mass_sum;

/// Adds `data` times `factor`, which may be negative.
void cn_add_to_mass_sum(mass_sum *sum, const cairn_mass_data *data, double factor);

/// Adds the tetrahedron between the sum's origin and three corners that are measured from it.
void cn_add_tetrahedron(mass_sum *sum, const dvec3 corners[3], double mass);

/// Zeros unless the mass is positive.
cairn_mass_data cn_finish_mass_sum(const mass_sum *sum);

/// Whether matter could have these sums. Those of a closed surface need not be, as what is inside out counts against.
bool cn_is_real_matter(const mass_sum *sum);

/// The mass of any validated geometry that encloses a volume, closed meshes included. Refuses the rest.
cairn_status cn_enclosed_mass(const cairn_geometry *geometry, float density, cairn_mass_data *result);
