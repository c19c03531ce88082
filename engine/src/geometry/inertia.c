#include "geometry/inertia.h"

/// Jacobi's method converges quadratically, and needs about five sweeps.
enum { MAX_SWEEPS = 16 };

/// A product of inertia this small beside the moments that it couples is rounding noise.
#define NEGLIGIBLE_COUPLING 1e-9

/// A moment under this share of the largest is rounding error, and counts as zero.
#define SMALLEST_MOMENT_SHARE 1e-7f

/// A symmetric tensor, and the rotation that it has been turned by so far. Doubles hold the square of any float.
typedef struct jacobi {
    double moments[3];
    double products[3]; ///< each between the other two axes
    double rotation[4]; ///< x, y, z, w
} jacobi;

/// Turns about one axis, to clear the product between the other two. False if it was already clear.
static bool turn_about(jacobi *j, uint32_t axis) {
    uint32_t u = (axis + 1) % 3;
    uint32_t v = (axis + 2) % 3;
    double product = j->products[axis];
    if (fabs(product) <= NEGLIGIBLE_COUPLING * sqrt(fabs(j->moments[u] * j->moments[v]))) {
        return false;
    }

    // tan(2 angle) = product / half_difference. The smaller root turns by at most 45 degrees.
    double half_difference = 0.5 * (j->moments[u] - j->moments[v]);
    double radius = sqrt(half_difference * half_difference + product * product);
    double tangent = product / (half_difference + (half_difference < 0.0 ? -radius : radius));
    double cosine = 1.0 / sqrt(1.0 + tangent * tangent);
    double sine = tangent * cosine;

    double axis_with_u = j->products[v];
    double axis_with_v = j->products[u];
    j->moments[u] += tangent * product;
    j->moments[v] -= tangent * product;
    j->products[axis] = 0.0;
    j->products[v] = cosine * axis_with_u + sine * axis_with_v;
    j->products[u] = cosine * axis_with_v - sine * axis_with_u;

    double half_cosine = sqrt(0.5 * (1.0 + cosine));
    double half_sine = 0.5 * sine / half_cosine;
    double old[4];
    memcpy(old, j->rotation, sizeof old);
    j->rotation[axis] = half_cosine * old[axis] + half_sine * old[3];
    j->rotation[u] = half_cosine * old[u] + half_sine * old[v];
    j->rotation[v] = half_cosine * old[v] - half_sine * old[u];
    j->rotation[3] = half_cosine * old[3] - half_sine * old[axis];
    return true;
}

principal_axes cn_principal_axes(mat3 inertia) {
    jacobi j = {
        .moments = {(double)inertia.x.x, (double)inertia.y.y, (double)inertia.z.z},
        .products = {(double)inertia.y.z, (double)inertia.x.z, (double)inertia.x.y},
        .rotation = {0.0, 0.0, 0.0, 1.0},
    };
    bool has_turned = true;
    for (uint32_t sweep = 0; sweep < MAX_SWEEPS && has_turned; sweep++) {
        has_turned = false;
        for (uint32_t axis = 0; axis < 3; axis++) {
            has_turned |= turn_about(&j, axis);
        }
    }
    return (principal_axes){
        {(float)j.moments[0], (float)j.moments[1], (float)j.moments[2]},
        {(float)j.rotation[0], (float)j.rotation[1], (float)j.rotation[2], (float)j.rotation[3]},
    };
}

mat3 cn_point_inertia(float mass, vec3 offset) {
    vec3 squares = vec3_scale(vec3_mul(offset, offset), mass);
    float xy = -mass * (offset.x * offset.y);
    float yz = -mass * (offset.y * offset.z);
    float zx = -mass * (offset.z * offset.x);
    return (mat3){{squares.y + squares.z, xy, zx}, {xy, squares.z + squares.x, yz}, {zx, yz, squares.x + squares.y}};
}

vec3 cn_usable_moments(vec3 moments) {
    float least = max_f(SMALLEST_MOMENT, SMALLEST_MOMENT_SHARE * vec3_max_component(moments));
    return (vec3){moments.x >= least ? moments.x : 0.0f, moments.y >= least ? moments.y : 0.0f,
                  moments.z >= least ? moments.z : 0.0f};
}
