// Each shape is measured about the point of the surface that is over its centroid. Heights are then depths, so a
// shallow draught keeps its precision, and the cut itself adds no volume.
#include "geometry/immersion.h"

#include "geometry/box.h"
#include "geometry/convex.h"
#include "geometry/double_vector.h"
#include "geometry/hull.h"
#include "math/trig.h"

/// The sine of the least tilt that an axis is taken to have, since the chords of level discs are undefined.
#define LEAST_TILT 1e-6

static void add_tetrahedron(immersion *wet, vec3 a, vec3 b, vec3 c) {
    float volume = vec3_dot(a, vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 6.0f;
    wet->volume += volume;
    wet->moment = vec3_add_scaled(wet->moment, vec3_add(a, vec3_add(b, c)), 0.25f * volume);
}

/// Adds the triangle between the origin and an edge of the waterline, which runs anticlockwise from above.
static void add_waterline(waterplane *w, vec3 a, vec3 b) {
    float area = 0.5f * (a.z * b.x - a.x * b.z);
    w->area += area;
    w->x += area / 3.0f * (a.x + b.x);
    w->z += area / 3.0f * (a.z + b.z);
    w->xx += area / 6.0f * (a.x * a.x + a.x * b.x + b.x * b.x);
    w->zz += area / 6.0f * (a.z * a.z + a.z * b.z + b.z * b.z);
    w->xz += area / 12.0f * ((a.x + b.x) * (a.z + b.z) + a.x * a.z + b.x * b.z);
}

static vec3 surfacing_point(vec3 wet, vec3 dry) {
    vec3 point = vec3_lerp(wet, dry, wet.y / (wet.y - dry.y));
    return (vec3){point.x, 0.0f, point.z};
}

/// Fans the wet part of a face from one of its wet vertices.
static void immerse_face(immersion *wet, const polytope *shape, const vec3 *vertices, uint32_t first_edge) {
    const half_edge *edges = shape->half_edges;
    uint32_t start = first_edge;
    while (vertices[edges[start].origin].y >= 0.0f) {
        start = edges[start].next;
        if (start == first_edge) {
            return;
        }
    }
    vec3 hub = vertices[edges[start].origin];
    vec3 last = hub;
    uint32_t edge = start;
    do {
        vec3 from = vertices[edges[edge].origin];
        edge = edges[edge].next;
        vec3 to = vertices[edges[edge].origin];
        if ((from.y < 0.0f) != (to.y < 0.0f)) {
            vec3 crossing = from.y < 0.0f ? surfacing_point(from, to) : surfacing_point(to, from);
            add_tetrahedron(wet, hub, last, crossing);
            if (to.y < 0.0f) {
                add_waterline(&wet->waterplane, crossing, last);
            }
            last = crossing;
        }
        if (to.y < 0.0f && edge != start) {
            add_tetrahedron(wet, hub, last, to);
            last = to;
        }
    } while (edge != start);
}

static void immerse_polytope(immersion *wet, const polytope *shape, quat rotation, float depth) {
    vec3 vertices[MAX_POLYTOPE_VERTICES];
    mat3 axes = mat3_from_quat(rotation);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        vertices[i] = mat3_apply(axes, vec3_sub(polytope_vertex(shape, i), shape->centroid));
        vertices[i].y -= depth;
    }
    for (uint32_t face = 0; face < shape->face_count; face++) {
        immerse_face(wet, shape, vertices, shape->face_edges[face]);
    }
}

static void immerse_sphere(immersion *wet, float radius, float depth) {
    float draught = radius + depth;
    wet->volume = CAIRN_PI / 3.0f * draught * draught * (3.0f * radius - draught);
    wet->moment.y = -CAIRN_PI / 12.0f * draught * draught * draught * (4.0f * radius - draught);
    wet->waterplane.area = CAIRN_PI * draught * (radius - depth);
}

/// A solid of revolution, as a stack of discs. `t` runs along its axis from its centroid.
typedef struct disc_stack {
    double cosine, sine; ///< of the axis's tilt from the vertical
    double depth;

    // The piece in hand: a ball of this radius about t = `center`, or else a radius that grows by `slope` from there.
    double center, radius, slope;
    bool is_ball;

    // Sums. The volume's moments are along the axis and up the discs; the area's along the axis's shadow and across it.
    double volume, axial_moment, radial_moment;
    double area, area_moment, lengthwise_spread, crosswise_spread;
} disc_stack;

/// The area of a unit disc on one side of a chord, given the angle that half the chord spans.
static double segment_area(double angle, double sine, double cosine) {
    double square = angle * angle;
    return angle < 0.25 ? angle * square * (2.0 / 3.0 - square * (2.0 / 15.0 - square * (4.0 / 315.0)))
                        : angle - sine * cosine;
}

static void add_disc(disc_stack *s, double t, double thickness) {
    double along = t - s->center;
    double radius = s->is_ball ? sqrt(max_d(s->radius * s->radius - along * along, 0.0)) : s->radius + s->slope * along;
    double rise = (s->depth - s->cosine * t) / s->sine; // from the disc's centre up to the chord
    if (rise <= -radius) {
        return;
    }
    double share = (double)CAIRN_PI;
    if (rise < radius) {
        double half_chord = sqrt((radius - rise) * (radius + rise));
        double cube = half_chord * half_chord * half_chord;
        share = segment_area((double)cn_atan2((float)half_chord, (float)-rise), half_chord / radius, -rise / radius);
        s->radial_moment -= 2.0 / 3.0 * cube * thickness;

        double width = thickness / s->sine;
        double place = s->sine * t - s->cosine * rise;
        s->area += 2.0 * half_chord * width;
        s->area_moment += 2.0 * half_chord * width * place;
        s->lengthwise_spread += 2.0 * half_chord * width * place * place;
        s->crosswise_spread += 2.0 / 3.0 * cube * width;
    }
    s->volume += share * radius * radius * thickness;
    s->axial_moment += share * radius * radius * thickness * t;
}

/// Gauss-Legendre quadrature of six points, through a smoothstep that tames the square roots at the ends. It is exact
/// for discs that are wholly under.
static void add_discs(disc_stack *s, double from, double to) {
    static const double points[3] = {0.2386191860831969, 0.6612093864662645, 0.9324695142031521};
    static const double weights[3] = {0.4679139345726910, 0.3607615730481386, 0.1713244923791704};
    double half = 0.5 * (to - from);
    for (uint32_t i = 0; i < 6 && half > 0.0; i++) {
        double u = i % 2 ? points[i / 2] : -points[i / 2];
        add_disc(s, from + half + half * u * (1.5 - 0.5 * u * u), half * weights[i / 2] * 1.5 * (1.0 - u * u));
    }
}

/// Parts the piece where its discs begin and cease to touch the surface, so that each stretch is smooth.
static void add_piece(disc_stack *s, double from, double to) {
    double depth = s->depth - s->cosine * s->center;
    double breaks[2];
    for (int i = 0; i < 2; i++) {
        double sine = i ? s->sine : -s->sine;
        double climb = s->cosine + sine * s->slope;
        double along = s->is_ball ? s->cosine * depth + sine * sqrt(max_d(s->radius * s->radius - depth * depth, 0.0))
                       : climb != 0.0 ? (depth - sine * s->radius) / climb
                                      : 0.0;
        breaks[i] = clamp_d(s->center + along, from, to);
    }
    const double ends[4] = {from, min_d(breaks[0], breaks[1]), max_d(breaks[0], breaks[1]), to};
    for (int i = 0; i < 3; i++) {
        add_discs(s, ends[i], ends[i + 1]);
    }
}

static void add_capsule(disc_stack *s, const cairn_capsule *capsule) {
    double half = 0.5 * (double)vec3_length(vec3_sub(capsule->center2, capsule->center1));
    s->radius = (double)capsule->radius;
    add_piece(s, -half, half);
    s->is_ball = true;
    s->center = -half;
    add_piece(s, -half - s->radius, -half);
    s->center = half;
    add_piece(s, half, half + s->radius);
}

static void add_round(disc_stack *s, const cairn_cylinder *round, bool is_cone) {
    double height = 2.0 * (double)round->half_height;
    s->radius = (double)round->radius;
    s->center = (is_cone ? -0.25 : -0.5) * height;
    s->slope = is_cone ? -s->radius / height : 0.0;
    add_piece(s, s->center, s->center + height);
}

static void immerse_revolved(immersion *wet, const cairn_geometry *geometry, quat rotation, float depth) {
    const vec3 up = {0.0f, 1.0f, 0.0f};
    const cairn_capsule *capsule = &geometry->capsule;
    vec3 axis =
        quat_rotate(rotation, is_round(geometry) ? quat_rotate(geometry->cylinder.rotation, up)
                                                 : vec3_normalize_or(vec3_sub(capsule->center2, capsule->center1), up));
    vec3 shadow = {axis.x, 0.0f, axis.z};
    disc_stack s = {
        .cosine = (double)axis.y, .sine = max_d((double)vec3_length(shadow), LEAST_TILT), .depth = (double)depth};
    if (is_round(geometry)) {
        add_round(&s, &geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE);
    } else {
        add_capsule(&s, capsule);
    }

    vec3 along = vec3_normalize_or(shadow, (vec3){1.0f, 0.0f, 0.0f});
    float lengthwise = (float)s.lengthwise_spread;
    float crosswise = (float)(s.crosswise_spread * s.cosine * s.cosine);
    wet->volume = (float)s.volume;
    wet->moment = vec3_scale(along, (float)(s.sine * s.axial_moment - s.cosine * s.radial_moment));
    wet->moment.y = (float)(s.cosine * s.axial_moment + s.sine * s.radial_moment - s.depth * s.volume);
    wet->waterplane = (waterplane){(float)s.area,
                                   along.x * (float)s.area_moment,
                                   along.z * (float)s.area_moment,
                                   along.x * along.x * lengthwise + along.z * along.z * crosswise,
                                   along.x * along.z * (lengthwise - crosswise),
                                   along.z * along.z * lengthwise + along.x * along.x * crosswise};
}

void cn_add_immersion(immersion *sum, const immersion *wet, vec3 shift) {
    const waterplane *w = &wet->waterplane;
    float x = w->x + w->area * shift.x;
    float z = w->z + w->area * shift.z;
    sum->volume += wet->volume;
    sum->moment = vec3_add(sum->moment, vec3_add_scaled(wet->moment, shift, wet->volume));
    sum->waterplane.area += w->area;
    sum->waterplane.x += x;
    sum->waterplane.z += z;
    sum->waterplane.xx += w->xx + shift.x * (w->x + x);
    sum->waterplane.xz += w->xz + shift.x * w->z + shift.z * x;
    sum->waterplane.zz += w->zz + shift.z * (w->z + z);
}

void cn_immerse(immersion *sum, const cairn_geometry *geometry, float volume, frame placement, float level) {
    vec3 up = quat_unrotate(placement.q, (vec3){0.0f, 1.0f, 0.0f});
    float local_level = level - placement.p.y;
    if (local_level <= -cn_convex_extent(geometry, vec3_negate(up))) {
        return;
    }
    vec3 centroid = frame_apply(placement, cn_convex_centroid(geometry));
    if (local_level >= cn_convex_extent(geometry, up)) {
        cn_add_immersion(sum, &(immersion){.volume = volume}, centroid);
        return;
    }
    immersion wet = {0};
    float depth = level - centroid.y;
    if (geometry->type == CAIRN_SHAPE_SPHERE) {
        immerse_sphere(&wet, geometry->sphere.radius, depth);
    } else if (geometry->type == CAIRN_SHAPE_BOX) {
        box_blocks blocks;
        polytope box = centered_box_polytope(geometry->box.half_extents, &blocks);
        immerse_polytope(&wet, &box, quat_mul(placement.q, geometry->box.rotation), depth);
    } else if (geometry->type == CAIRN_SHAPE_HULL) {
        immerse_polytope(&wet, &geometry->hull->shape, placement.q, depth);
    } else {
        immerse_revolved(&wet, geometry, placement.q, depth);
    }
    if (wet.volume > 0.0f) {
        cn_add_immersion(sum, &wet, (vec3){centroid.x, level, centroid.z});
    }
}
