// Limits are drawn from a joint's rules, so every kind that has a limit shows it in the same way.
#include "world/draw_joint.h"

#include "dynamics/contact.h"
#include "dynamics/joint_reading.h"
#include "math/trig.h"
#include "world/outline.h"

enum {
    COLOR_X = 0xef4444,
    COLOR_Y = 0x22c55e,
    COLOR_Z = 0x3b82f6,
    COLOR_LINK = 0x94a3b8,
    COLOR_GAP = 0xf0abfc,
    COLOR_LIMIT = 0xfbbf24,
    COLOR_POSITION = 0xf8fafc,
};

enum { SEGMENTS_PER_TURN = 32, SEGMENTS_PER_SPOKE = 4 };

#define TURN (2.0f * CAIRN_PI)

// These are in units of the joint scale.
#define AXIS_LENGTH 0.5f
#define TICK_LENGTH 0.2f
#define SPIRAL_PITCH 0.15f // by which an arc rises in a turn, if its range would otherwise overlap itself
#define OPEN_END_LENGTH 4.0f

/// The most of an angle's range that is drawn on either side of the angle.
#define ARC_REACH (4.0f * TURN)

typedef struct pen {
    const cairn_debug_draw *draw;
    cairn_transform transform;
    float scale;
} pen;

static vec3 unit_axis(uint32_t axis) {
    return (vec3){axis % 3 == 0, axis % 3 == 1, axis % 3 == 2};
}

static bool has_limit(const joint_rules *rules, uint32_t index) {
    return (rules->features & FEATURE_LIMIT << index) != 0;
}

static bool is_end(float value) {
    return fabsf(value) < UNBOUNDED;
}

static void draw_line(const pen *p, vec3 from, vec3 to, uint32_t color) {
    draw_segment(p->draw, transform_apply(&p->transform, from), transform_apply(&p->transform, to), color);
}

/// The point at an angle about one of the pen's axes, from the axis after it.
static vec3 arc_point(uint32_t axis, float radius, float angle, float pitch) {
    vec3 around = vec3_add_scaled(vec3_scale(unit_axis(axis + 1), cn_cos(angle)), unit_axis(axis + 2), cn_sin(angle));
    return vec3_add_scaled(vec3_scale(around, radius), unit_axis(axis), pitch * angle / TURN);
}

static void draw_arc(const pen *p, uint32_t axis, float radius, float from, float to, float pitch) {
    int count = (int)ceilf((to - from) * (SEGMENTS_PER_TURN / TURN));
    vec3 previous = arc_point(axis, radius, from, pitch);
    for (int i = 1; i <= count; i++) {
        vec3 next = arc_point(axis, radius, from + (to - from) * (float)i / (float)count, pitch);
        draw_line(p, previous, next, COLOR_LIMIT);
        previous = next;
    }
}

/// An arc with a spoke at each end and one at the present angle. `zero` is the arc's angle where the row's is 0.
static void draw_angle_range(const pen *p, uint32_t axis, float zero, joint_limit range, float angle) {
    float nearest = clamp_f(angle, range.lower, range.upper);
    float from = max_f(range.lower - nearest, -ARC_REACH);
    float to = min_f(range.upper - nearest, ARC_REACH);
    float pitch = to - from > TURN ? SPIRAL_PITCH * p->scale : 0.0f;

    // Whole turns are dropped, so that a spiral passes through the joint at the present angle.
    float start = zero + nearest - TURN * floorf(nearest / TURN + 0.5f);
    draw_arc(p, axis, p->scale, start + from, start + to, pitch);
    const float ends[2] = {from, to};
    for (int i = 0; i < 2; i++) {
        if (fabsf(ends[i]) < ARC_REACH) {
            draw_line(p, VEC3_ZERO, arc_point(axis, p->scale, start + ends[i], pitch), COLOR_LIMIT);
        }
    }
    draw_line(p, VEC3_ZERO, arc_point(axis, p->scale, start + (angle - nearest), pitch), COLOR_POSITION);
}

/// The rim that frame B's z axis traces on a cone whose half angles about x and y are given.
static void draw_cone(const pen *p, float about_x, float about_y) {
    vec3 previous = VEC3_ZERO;
    for (int i = 0; i <= SEGMENTS_PER_TURN; i++) {
        vec3 swing =
            vec3_mul(arc_point(2, 1.0f, TURN * (float)i / SEGMENTS_PER_TURN, 0.0f), (vec3){about_x, about_y, 0});
        float angle = vec3_length(swing);
        vec3 sideways = vec3_cross(vec3_normalize_or(swing, VEC3_ZERO), unit_axis(2));
        vec3 next =
            vec3_scale(vec3_add_scaled(vec3_scale(sideways, cn_sin(angle)), unit_axis(2), cn_cos(angle)), p->scale);
        if (i > 0) {
            draw_line(p, previous, next, COLOR_LIMIT);
        }
        if (i % SEGMENTS_PER_SPOKE == 1) {
            draw_line(p, VEC3_ZERO, next, COLOR_LIMIT);
        }
        previous = next;
    }
}

/// A line along a direction from the pen's origin, with a cross at each end that the range has.
static void draw_length_range(const pen *p, vec3 direction, joint_limit range, float position, float least) {
    float nearest = clamp_f(position, range.lower, range.upper);
    const float ends[2] = {range.lower, range.upper};
    const float open_ends[2] = {max_f(nearest - OPEN_END_LENGTH * p->scale, least),
                                nearest + OPEN_END_LENGTH * p->scale};
    vec3 across = vec3_scale(vec3_perpendicular(direction), TICK_LENGTH * p->scale);
    const vec3 ticks[2] = {across, vec3_cross(direction, across)};
    vec3 points[2];
    for (int i = 0; i < 2; i++) {
        points[i] = vec3_scale(direction, is_end(ends[i]) ? ends[i] : open_ends[i]);
        for (int k = 0; k < 2 && is_end(ends[i]); k++) {
            draw_line(p, vec3_sub(points[i], ticks[k]), vec3_add(points[i], ticks[k]), COLOR_LIMIT);
        }
    }
    draw_line(p, points[0], points[1], COLOR_LIMIT);
}

/// A circle in each plane that the distance is measured in, as near to frame B as the other axes allow.
static void draw_distance_limit(pen p, const joint_rules *rules, vec3 offset) {
    const joint_limit *range = &rules->limits[DISTANCE_LIMIT];
    vec3 counts = vec3_from(rules->rows.distance_axes);
    p.transform.p = transform_apply(&p.transform, vec3_sub(offset, vec3_mul(offset, counts)));
    const float radii[2] = {range->lower, range->upper};
    for (uint32_t i = 0; i < 6; i++) {
        uint32_t axis = i / 2;
        float radius = radii[i % 2];
        bool is_in_plane = vec3_dot(counts, vec3_add(unit_axis(axis + 1), unit_axis(axis + 2))) == 2.0f;
        if (is_end(radius) && is_in_plane) {
            draw_arc(&p, axis, radius, 0.0f, TURN, 0.0f);
        }
    }
}

static void draw_linear_limits(const pen *p, const joint_rules *rules, const joint_reading *reading) {
    vec3 offset = transform_unapply(&reading->frames[0], reading->frames[1].p);
    if (rules->rows.is_line > 0.0f) {
        if (has_limit(rules, 0)) {
            draw_length_range(p, vec3_normalize_or(offset, unit_axis(0)), rules->limits[0], vec3_length(offset), 0.0f);
        }
        return;
    }
    for (uint32_t row = 0; row < 3; row++) {
        if (has_limit(rules, row)) {
            draw_length_range(p, unit_axis(row), rules->limits[row], vec3_component(offset, row), -UNBOUNDED);
        }
    }
    if (has_limit(rules, DISTANCE_LIMIT)) {
        draw_distance_limit(*p, rules, offset);
    }
}

static void draw_angular_limits(pen p, const joint_rules *rules, const joint_reading *reading) {
    p.transform.p = reading->frames[1].p;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t row = ANGULAR_ROWS + axis;
        if (has_limit(rules, row)) {
            float angle = reading->positions[ANGULAR_ROWS + (axis + rules->first_axis) % 3];
            joint_limit range = {.lower = max_f(rules->limits[row].lower, -CAIRN_PI),
                                 .upper = min_f(rules->limits[row].upper, CAIRN_PI)};
            draw_angle_range(&p, axis, axis == 0 ? 0.25f * TURN : 0.0f, range, angle);
        }
    }
    if (has_limit(rules, CONE_LIMIT)) {
        const float *angles = rules->rows.cone_angles;
        float least = angles[0] + rules->limits[CONE_LIMIT].lower;
        if (min_f(angles[0], angles[1]) < CAIRN_PI) {
            draw_cone(&p, angles[0], angles[1]);
        }
        if (least > 0.0f) {
            draw_cone(&p, least, least);
        }
        draw_segment(p.draw, p.transform.p, transform_apply(&reading->frames[1], (vec3){0.0f, 0.0f, p.scale}),
                     COLOR_POSITION);
    }
    if (has_limit(rules, TWIST_ROW)) {
        // The arc swings with B.
        float half = -0.5f * reading->twist;
        p.transform.q = quat_mul(reading->frames[1].q, (quat){0.0f, 0.0f, cn_sin(half), cn_cos(half)});
        draw_angle_range(&p, 2, 0.0f, rules->limits[TWIST_ROW], reading->twist);
    }
}

/// A static body's origin is often far from its joints, and a link to it would only be clutter.
static cairn_position link_start(const world *w, const body *b, cairn_position frame_origin) {
    return b->type == CAIRN_BODY_STATIC ? frame_origin : body_center(w, b);
}

static void draw_end(const world *w, const cairn_debug_draw *draw, const joint *j, int side, cairn_position origin) {
    static const uint32_t colors[3] = {COLOR_X, COLOR_Y, COLOR_Z};
    const body *b = body_at(w, j->bodies[side]);
    quat local = side == 0 ? j->def.base.local_frame_a.q : j->def.base.local_frame_b.q;
    pen p = {draw, {origin, quat_mul(body_transform(w, b)->q, local)}, draw->joint_scale};
    for (uint32_t axis = 0; axis < 3; axis++) {
        draw_line(&p, VEC3_ZERO, vec3_scale(unit_axis(axis), AXIS_LENGTH * p.scale), colors[axis]);
    }
    if (b->type != CAIRN_BODY_STATIC) {
        draw_segment(draw, body_center(w, b), origin, COLOR_LINK);
    }
}

/// Whether the box round a joint's frames and links, widened by the joint scale, meets the drawing bounds.
static bool is_in_view(const world *w, const cairn_debug_draw *draw, const joint *j, const joint_reading *reading) {
    vec3 above_lower = vec3_splat(-FLT_MAX);
    vec3 below_upper = vec3_splat(-FLT_MAX);
    for (int i = 0; i < 4; i++) {
        cairn_position point = reading->frames[i % 2].p;
        point = i < 2 ? point : link_start(w, body_at(w, j->bodies[i % 2]), point);
        above_lower = vec3_max(above_lower, position_sub(point, draw->drawing_bounds.lower));
        below_upper = vec3_max(below_upper, position_sub(draw->drawing_bounds.upper, point));
    }
    return vec3_min_component(vec3_min(above_lower, below_upper)) >= -draw->joint_scale;
}

void cn_draw_joint(const world *w, const cairn_debug_draw *draw, const joint *j) {
    joint_reading reading = cn_read_joint(w, j);
    if (!is_in_view(w, draw, j, &reading)) {
        return;
    }
    draw_end(w, draw, j, 0, reading.frames[0].p);
    draw_end(w, draw, j, 1, reading.frames[1].p);
    draw_segment(draw, reading.frames[0].p, reading.frames[1].p, COLOR_GAP);

    pen p = {draw, reading.frames[0], draw->joint_scale};
    draw_linear_limits(&p, &j->rules, &reading);
    draw_angular_limits(p, &j->rules, &reading);
}
