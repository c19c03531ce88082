#include "support/shape_pairs.h"

#include "geometry/convex.h"

static cairn_geometry random_member(test_random *random, cairn_shape_type type, float size) {
    cairn_geometry shape = random_shape(random, type, size);
    uint32_t proportion = random_below(random, 6);
    if (is_round(&shape)) {
        shape.cylinder.radius *= proportion == 0 ? 0.02f : 1.0f;
        shape.cylinder.half_height *= proportion == 1 ? 0.02f : 1.0f;
    }
    return shape;
}

static quat random_square_turn(test_random *random) {
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const float tilts[] = {0.0f, 1e-6f, 1e-4f, 1e-2f, 0.1f};
    vec3 axis = axes[random_below(random, COUNT_OF(axes))];
    quat square = cairn_quat_from_axis_angle(axis, (float)random_below(random, 4) * 90 * DEGREES);
    float tilt = tilts[random_below(random, COUNT_OF(tilts))];
    return quat_mul(cairn_quat_from_axis_angle(random_direction(random), tilt), square);
}

shape_pair random_pair(test_random *random, cairn_shape_type type_a, cairn_shape_type type_b) {
    static const float sizes[] = {0.01f, 0.1f, 1.0f, 1.0f, 1.0f, 1.0f, 10.0f, 100.0f};
    float size_a = sizes[random_below(random, COUNT_OF(sizes))];
    float size_b = sizes[random_below(random, COUNT_OF(sizes))];
    shape_pair pair = {.size = max_f(size_a, size_b)};
    pair.noise = 3e-6 * (double)pair.size;
    pair.a = random_member(random, type_a, size_a);
    pair.b = random_member(random, type_b, size_b);
    pair.b_in_a.p = random_xyz(random, 0.6f * pair.size);
    pair.b_in_a.q = random_below(random, 2) ? random_turn(random) : random_square_turn(random);
    if (random_below(random, 8) == 0) {
        pair.b_in_a.p.x = pair.b_in_a.p.z = 0.0f;
    }
    return pair;
}

void release_pair(const shape_pair *pair) {
    release_shape(&pair->a);
    release_shape(&pair->b);
}

void bring_pair_to(shape_pair *pair, float distance) {
    reference_shape a = place_reference(&pair->a, FRAME_IDENTITY);
    reference_shape b = place_reference(&pair->b, pair->b_in_a);
    dvec3 direction;
    double shift = (double)distance - reference_distance(&a, &b, &direction);
    pair->b_in_a.p = vec3_add_scaled(pair->b_in_a.p, dvec3_narrow(direction), (float)shift);
}
