// Planes, and points against cylinders and cones, have closed forms. All else is the search of gjk.c, on support points
// rather than vertices: a curved surface has no last vertex, so it ends at a given precision.
#include "collision/separation.h"

#include "collision/difference.h"

/// m. Cores closer than this are measured as an overlap, since the way between them is mostly rounding.
#define TOUCHING_DISTANCE 1e-9

/// A distance needs no more than this relative precision.
#define CONVERGENCE 1e-9

/// Unit normals that differ by no more than this are those of parallel planes.
#define PARALLEL_DIFFERENCE 1e-6

/// A point in a plane through the axis of a cylinder or a cone.
typedef struct section_point {
    double radial, axial;
} section_point;

static separation reversed(separation found) {
    return (separation){found.distance, dvec3_negate(found.normal), found.point_b, found.point_a};
}

/// With a goal that ends at 0, an overlap is told by a point that is in both.
static separation from_point_of_b(dvec3 point, dvec3 normal, double distance, separation_goal goal) {
    distance = goal.least == 0.0 ? max_d(distance, 0.0) : distance;
    return (separation){distance, normal, dvec3_add_scaled(point, normal, -distance), point};
}

static separation separate_from_plane(const placed_convex *a, const placed_convex *b, separation_goal goal) {
    dvec3 normal = a->axes[1];
    dvec3 lowest = b->origin;
    if (b->geometry->type != CAIRN_SHAPE_PLANE) {
        lowest = cn_support_point(b, dvec3_negate(normal));
    } else if (dvec3_length(dvec3_add(normal, b->axes[1])) > PARALLEL_DIFFERENCE) {
        // Planes that do not face each other overlap. This way leads deeper into both.
        dvec3 inward = dvec3_negate(dvec3_add(normal, b->axes[1]));
        double height = max_d(dvec3_dot(dvec3_sub(lowest, a->origin), normal), 0.0);
        lowest = dvec3_add_scaled(lowest, inward, 2.0 * height / dvec3_length_squared(inward));
        return (separation){min_d(goal.least, 0.0), normal, lowest, lowest};
    }
    return from_point_of_b(lowest, normal, dvec3_dot(dvec3_sub(lowest, a->origin), normal), goal);
}

/// The signed distance of a point from a profile, and the outward normal where that is nearest.
static double profile_distance(const round_profile *profile, section_point point, section_point *normal) {
    double height = 2.0 * profile->half_height;
    double narrowing = profile->radii[0] - profile->radii[1];
    double slant = sqrt(height * height + narrowing * narrowing);
    section_point side = {height / slant, narrowing / slant};
    section_point from_rim = {point.radial - profile->radii[0], point.axial + profile->half_height};
    double over_side = from_rim.radial * side.radial + from_rim.axial * side.axial;
    double up_side = from_rim.axial * side.radial - from_rim.radial * side.axial;

    uint32_t end = point.axial > 0.0;
    double over_end = fabs(point.axial) - profile->half_height;
    bool is_inside = over_end <= 0.0 && over_side <= 0.0;
    // A cone has no top, and its side is always nearer than the plane of its apex.
    if (is_inside ? over_end > over_side : over_end > 0.0 && point.radial <= profile->radii[end]) {
        *normal = (section_point){0.0, end ? 1.0 : -1.0};
        return over_end;
    }
    *normal = side;
    if (is_inside || (up_side >= 0.0 && up_side <= slant)) {
        return over_side;
    }
    if (up_side > slant) {
        from_rim = (section_point){point.radial - profile->radii[1], point.axial - profile->half_height};
    }
    double distance = sqrt(from_rim.radial * from_rim.radial + from_rim.axial * from_rim.axial);
    if (distance > 0.0) {
        *normal = (section_point){from_rim.radial / distance, from_rim.axial / distance};
    }
    return distance;
}

static separation separate_round_and_sphere(const placed_convex *a, const placed_convex *b, separation_goal goal) {
    round_profile profile = profile_of(a->geometry);
    dvec3 center = point_from_own(b, dvec3_from(b->geometry->sphere.center));
    dvec3 own = point_to_own(a, center);
    dvec3 radial = radial_direction(own);
    section_point outward;
    double distance = profile_distance(&profile, (section_point){dvec3_dot(own, radial), own.y}, &outward);
    dvec3 normal = {outward.radial * radial.x, outward.axial, outward.radial * radial.z};
    return from_point_of_b(center, vector_from_own(a, normal), distance, goal);
}

static separation search(const placed_convex *a, const placed_convex *b, separation_goal goal) {
    difference d;
    d.a = a;
    d.b = b;
    d.best_gap = -DBL_MAX;
    d.best_normal = dvec3_normalize_or(dvec3_sub(b->origin, a->origin), (dvec3){0.0, 1.0, 0.0});
    d.count = 0;
    simplex s = {0};
    extend_simplex(&s, &d, probe_difference(&d, d.best_normal));

    dvec3 offset = reduce_simplex(&s);
    double upper = dvec3_length(offset);
    for (uint32_t step = 0; step < MAX_APPROACH_STEPS && upper > TOUCHING_DISTANCE; step++) {
        simplex next = s;
        dvec3 normal = dvec3_scale(offset, 1.0 / upper);
        extend_simplex(&next, &d, probe_difference(&d, normal));
        if (d.best_gap > goal.most && d.best_gap - goal.most >= upper - d.best_gap) {
            return separation_at(&d, &s, offset, d.best_gap);
        }
        double gap = dvec3_dot(next.points[s.count], normal);
        if (upper - gap <= goal.precision + CONVERGENCE * upper && gap > 0.0) {
            d.best_normal = normal;
            break;
        }
        dvec3 nearer = reduce_simplex(&next);
        double length = dvec3_length(nearer);
        if (length >= upper) {
            break;
        }
        s = next;
        offset = nearer;
        upper = length;
    }
    if (upper > TOUCHING_DISTANCE && (d.best_gap > 0.0 || goal.least >= 0.0)) {
        return separation_at(&d, &s, offset, upper);
    }
    return goal.least >= 0.0 ? separation_at(&d, &s, offset, 0.0) : cn_penetration(&d, &s, goal);
}

separation cn_separate_cores(const placed_convex *a, const placed_convex *b, separation_goal goal) {
    if (a->geometry->type == CAIRN_SHAPE_PLANE) {
        return separate_from_plane(a, b, goal);
    }
    if (b->geometry->type == CAIRN_SHAPE_PLANE) {
        return reversed(separate_from_plane(b, a, goal));
    }
    if (is_round(a->geometry) && b->geometry->type == CAIRN_SHAPE_SPHERE) {
        return separate_round_and_sphere(a, b, goal);
    }
    if (is_round(b->geometry) && a->geometry->type == CAIRN_SHAPE_SPHERE) {
        return reversed(separate_round_and_sphere(b, a, goal));
    }
    return search(a, b, goal);
}

separation cn_separate(const placed_convex *a, const placed_convex *b, separation_goal goal) {
    double rounding = a->rounding + b->rounding;
    separation_goal of_cores = {goal.least + rounding, goal.most + rounding, goal.precision};
    separation found = cn_separate_cores(a, b, of_cores);
    found.distance -= rounding;
    found.point_a = dvec3_add_scaled(found.point_a, found.normal, a->rounding);
    found.point_b = dvec3_add_scaled(found.point_b, found.normal, -b->rounding);
    return found;
}

separation cn_separate_or_meet(const placed_convex *a, const placed_convex *b, double most, double precision) {
    double rounding = a->rounding + b->rounding;
    separation cores = cn_separate_cores(a, b, (separation_goal){0.0, most + rounding, precision});
    dvec3 point_a = dvec3_add_scaled(cores.point_a, cores.normal, min_d(a->rounding, cores.distance));
    if (cores.distance <= rounding) {
        return (separation){.point_a = point_a, .point_b = point_a};
    }
    dvec3 point_b = dvec3_add_scaled(cores.point_b, cores.normal, -b->rounding);
    return (separation){cores.distance - rounding, cores.normal, point_a, point_b};
}
