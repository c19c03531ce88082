// The algebra of a joint's rows: symmetric matrices that are kept as their lower triangles.
#pragma once

#include "solver/joint_work.h"

FORCE_INLINE wide component(wide3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// Three numbers that follow each other.
FORCE_INLINE wide3 three_from(const wide *first) {
    return (wide3){first[0], first[1], first[2]};
}

FORCE_INLINE void set_three(wide *first, wide3 values) {
    first[0] = values.x;
    first[1] = values.y;
    first[2] = values.z;
}

FORCE_INLINE uint32_t entry(uint32_t row, uint32_t column) {
    return row > column ? row * (row + 1) / 2 + column : column * (column + 1) / 2 + row;
}

/// The 3x3 block of a matrix that starts at these two rows, times a vector.
FORCE_INLINE wide3 apply_block(const wide *matrix, uint32_t row, uint32_t column, wide3 v) {
    wide sums[3];
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide3 entries = {matrix[entry(row + i, column)], matrix[entry(row + i, column + 1)],
                         matrix[entry(row + i, column + 2)]};
        sums[i] = wide3_dot(entries, v);
    }
    return three_from(sums);
}

/// The spin from a unit impulse along one of the world's axes, at the end of an arm.
FORCE_INLINE wide3 spin_from_axis(const wide_symmetric *inverse, wide3 arm, uint32_t axis) {
    const wide3 columns[3] = {{inverse->xx, inverse->xy, inverse->xz},
                              {inverse->xy, inverse->yy, inverse->yz},
                              {inverse->xz, inverse->yz, inverse->zz}};
    uint32_t second = (axis + 1) % 3;
    uint32_t third = (axis + 2) % 3;
    return wide3_sub(wide3_scale(columns[second], component(arm, third)),
                     wide3_scale(columns[third], component(arm, second)));
}

/// Fills in one of three linear rows that lie along the world's axes, up to the diagonal. Returns the relative spin
/// that a unit impulse on it causes.
FORCE_INLINE wide3 couple_pinned_row(const joint_ends *ends, uint32_t row, wide *matrix) {
    wide3 spin_a = spin_from_axis(&ends->responses[0].inverse_inertia, ends->arms[0], row);
    wide3 spin_b = spin_from_axis(&ends->responses[1].inverse_inertia, ends->arms[1], row);
    wide3 turned = wide3_add(wide3_cross(spin_a, ends->arms[0]), wide3_cross(spin_b, ends->arms[1]));
    UNROLLED
    for (uint32_t other = 0; other < row; other++) {
        matrix[entry(row, other)] = component(turned, other);
    }
    wide3 inverse_mass = wide3_add(ends->responses[0].inverse_mass, ends->responses[1].inverse_mass);
    matrix[entry(row, row)] = wide_add(component(inverse_mass, row), component(turned, row));
    return wide3_add(spin_a, spin_b);
}

/// Of a trace: a few roundings.
#define DIAGONAL_SHARE 5e-7f

/// Adds a little more than rounding error to the diagonal of three rows of one unit. Rows that repeat each other, as
/// they do on a body with motion locks, then have a finite mass, and no mass is ever too large.
FORCE_INLINE void regularize(wide *matrix, uint32_t first) {
    wide trace = wide_add(wide_add(matrix[entry(first, first)], matrix[entry(first + 1, first + 1)]),
                          matrix[entry(first + 2, first + 2)]);
    UNROLLED
    for (uint32_t row = first; row < first + 3; row++) {
        matrix[entry(row, row)] = wide_add_product(matrix[entry(row, row)], trace, wide_splat(DIAGONAL_SHARE));
    }
}

/// One step of Gauss-Jordan elimination in its symmetric form, in the chosen lanes. Once the locked rows L of a matrix
/// K have been swept, and the free rows F have not, it holds:
///
///   in LL, minus the inverse of K_LL: the impulses that cancel the locked rows' speeds;
///   in LF, that inverse times K_LF: how the locks answer an impulse on a free row;
///   in FF, the free rows' coupling with that answer included, so that a hinge feels the inertia about its own axis.
///
/// `swept` may be `matrix` itself.
FORCE_INLINE void sweep(wide *swept, const wide *matrix, uint32_t size, uint32_t pivot, wide_mask is_chosen) {
    wide inverse = wide_select(is_chosen, wide_inverse_or_zero(matrix[entry(pivot, pivot)]), wide_zero());
    wide scaled[ROW_COUNT];
    wide pivots[ROW_COUNT];
    UNROLLED
    for (uint32_t row = 0; row < size; row++) {
        pivots[row] = matrix[entry(row, pivot)];
        scaled[row] = row == pivot ? wide_negate(inverse) : wide_mul(pivots[row], inverse);
        swept[entry(row, pivot)] = wide_select(is_chosen, scaled[row], pivots[row]);
    }
    UNROLLED
    for (uint32_t row = 0; row < size; row++) {
        UNROLLED
        for (uint32_t column = 0; column < size; column++) {
            if (column <= row && row != pivot && column != pivot) {
                swept[entry(row, column)] = wide_sub_product(matrix[entry(row, column)], scaled[row], pivots[column]);
            }
        }
    }
}
