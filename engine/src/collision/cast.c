// The signed distance between two convex shapes is a convex function of a slide along a line. So Newton's method never
// steps past the first touch, and once the distance has stopped falling it never falls again.
#include "collision/cast.h"

#include "collision/separation.h"

enum { MAX_STEPS = 48 };

/// m. The cast stops about this far short, and shapes that overlap by less only graze.
#define SKIN 1e-5

/// m. A touch at the very end is followed this much farther, to tell it from a graze.
#define FOLLOW_THROUGH (10.0 * SKIN)

#define PRECISION (1e-3 * SKIN)

typedef struct cast {
    placed_convex a, b;
    dvec3 start, translation; ///< of B's origin
    double fraction;
    separation found; ///< at that fraction
} cast;

static void move_to(cast *c, double fraction) {
    c->fraction = fraction;
    c->b.origin = dvec3_add_scaled(c->start, c->translation, fraction);
    c->found = cn_separate(&c->a, &c->b, (separation_goal){-SKIN, DBL_MAX, PRECISION});
}

/// Moves on until the distance is at most `enough`, aiming a little lower. False if it is not so by `limit`.
static bool advance(cast *c, double enough, double aim, double limit) {
    for (uint32_t step = 0; step < MAX_STEPS && c->found.distance > enough; step++) {
        double closing = -dvec3_dot(c->found.normal, c->translation);
        double gap = c->found.distance - aim;
        if (closing * (limit - c->fraction) < gap) {
            return false;
        }
        move_to(c, c->fraction + gap / closing);
    }
    return true;
}

/// Whether a shape is sure to have an inside. Two that have none can pass through each other and never overlap.
static bool is_thick(const placed_convex *shape) {
    cairn_shape_type type = shape->geometry->type;
    return (type != CAIRN_SHAPE_TRIANGLE && type != CAIRN_SHAPE_PROXY) || shape->rounding > 2.0 * SKIN;
}

/// Rounds down, so that a long cast does not end inside.
static float narrow_fraction(double fraction) {
    float nearest = (float)fraction;
    return (double)nearest > fraction ? nearest * (1.0f - 0.5f * FLT_EPSILON) : nearest;
}

bool cn_cast_convex(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, vec3 translation,
                    cast_hit *hit) {
    cast c = {.a = cn_place_convex(a, NULL), .b = cn_place_convex(b, b_in_a), .translation = dvec3_from(translation)};
    c.start = c.b.origin;
    bool can_overlap = is_thick(&c.a) || is_thick(&c.b);
    move_to(&c, 0.0);
    if (c.found.distance <= (can_overlap ? -SKIN : 0.0)) {
        separation cores = cn_separate_cores(&c.a, &c.b, (separation_goal){0.0, DBL_MAX, PRECISION});
        double depth = min_d(c.a.rounding, cores.distance);
        *hit = (cast_hit){0.0f, dvec3_narrow(dvec3_add_scaled(cores.point_a, cores.normal, depth)), VEC3_ZERO};
        return true;
    }
    if (vec3_is_zero(translation) || !advance(&c, SKIN, 0.5 * SKIN, 1.0)) {
        return false;
    }

    cast_hit touch = {narrow_fraction(c.fraction), dvec3_narrow(c.found.point_a), dvec3_narrow(c.found.normal)};
    double limit = 1.0 + FOLLOW_THROUGH / dvec3_length(c.translation);
    bool goes_in = can_overlap ? advance(&c, -SKIN, -2.0 * SKIN, limit)
                               : -dvec3_dot(c.found.normal, c.translation) * (limit - c.fraction) > SKIN;
    if (goes_in) {
        *hit = touch;
    }
    return goes_in;
}
