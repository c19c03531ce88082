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

bool cn_cast_placed(const placed_convex *a, const placed_convex *b, dvec3 translation, placed_hit *hit) {
    cast c = {.a = *a, .b = *b, .start = b->origin, .translation = translation};
    bool can_overlap = is_thick(a) || is_thick(b);
    move_to(&c, 0.0);
    if (c.found.distance <= (can_overlap ? -SKIN : 0.0)) {
        *hit = (placed_hit){.point = cn_separate_or_meet(&c.a, &c.b, DBL_MAX, PRECISION).point_a};
        return true;
    }
    if (dvec3_length_squared(translation) == 0.0 || !advance(&c, SKIN, 0.5 * SKIN, 1.0)) {
        return false;
    }

    *hit = (placed_hit){c.fraction, c.found.point_a, c.found.normal};
    double limit = 1.0 + FOLLOW_THROUGH / dvec3_length(c.translation);
    return can_overlap ? advance(&c, -SKIN, -2.0 * SKIN, limit)
                       : -dvec3_dot(c.found.normal, c.translation) * (limit - c.fraction) > SKIN;
}

bool cn_cast_convex(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, vec3 translation,
                    cast_hit *hit) {
    placed_convex placed_a = cn_place_convex(a, NULL);
    placed_convex placed_b = cn_place_convex(b, b_in_a);
    placed_hit found;
    if (!cn_cast_placed(&placed_a, &placed_b, dvec3_from(translation), &found)) {
        return false;
    }
    *hit = (cast_hit){narrow_fraction(found.fraction), dvec3_narrow(found.point), dvec3_narrow(found.normal)};
    return true;
}
