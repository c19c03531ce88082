// Along a fixed normal, each point of a shape keeps to its present velocity, give or take its centripetal acceleration.
// The farthest that any point gets at that velocity is one support query, along a direction that leans with time. The
// bound on the gap that this gives is concave, so it is clear throughout any time at whose end it is clear.
//
// Bounding the speed alone takes steps in proportion to the gap, and crawls past a near miss. These go as its root, and
// close on a touch quadratically.
#include "collision/advancement.h"

#include "math/trig.h"

enum { MAX_REFINEMENTS = 6 };

motion cn_make_motion(const cairn_sweep *sweep, const placed_convex *body) {
    dvec3 center = point_from_own(body, dvec3_from(sweep->local_center));
    return (motion){center, dvec3_from(sweep->translation), dvec3_from(sweep->turn)};
}

/// A unit quaternion.
typedef struct rotation {
    dvec3 vector;
    double scalar;
} rotation;

static rotation rotation_at(const motion *path, double time) {
    double rate = dvec3_length(path->turn);
    if (rate * time == 0.0) {
        return (rotation){.scalar = 1.0};
    }
    double half_angle = 0.5 * rate * time;
    return (rotation){dvec3_scale(path->turn, cn_shifted_sine(half_angle, 0) / rate), cn_shifted_sine(half_angle, 1)};
}

static dvec3 rotate(rotation r, dvec3 v) {
    dvec3 inner = dvec3_add_scaled(dvec3_cross(r.vector, v), v, r.scalar);
    return dvec3_add_scaled(v, dvec3_cross(r.vector, inner), 2.0);
}

void cn_move_convex(moving_convex *shape, double time) {
    const motion *path = shape->path;
    rotation r = rotation_at(path, time);
    shape->center = dvec3_add_scaled(path->center, path->translation, time);
    shape->placed = *shape->start;
    shape->placed.origin = dvec3_add(shape->center, rotate(r, dvec3_sub(shape->start->origin, path->center)));
    for (uint32_t i = 0; i < 3 && r.scalar != 1.0; i++) {
        shape->placed.axes[i] = rotate(r, shape->start->axes[i]);
    }
}

/// The gap between one point of each shape, if they kept their velocities.
typedef struct approach {
    double gap, speed;
} approach;

/// Of the points that would then be nearest.
static approach nearest_approach(const moving_convex pair[2], dvec3 normal, double time) {
    approach sum = {0};
    for (uint32_t side = 0; side < 2; side++) {
        const moving_convex *shape = &pair[side];
        dvec3 facing = side == 0 ? normal : dvec3_negate(normal);
        dvec3 lean = dvec3_cross(facing, shape->path->turn);
        dvec3 point = leading_point(&shape->placed, dvec3_add_scaled(facing, lean, time));
        sum.gap -= dvec3_dot(facing, point) + shape->placed.rounding;
        sum.speed += dvec3_dot(facing, shape->path->translation) + dvec3_dot(lean, dvec3_sub(point, shape->center));
    }
    return sum;
}

/// When room - speed t - curve t^2 falls to zero, given that it does.
static double time_to_close(double room, double speed, double curve) {
    double root = sqrt(speed * speed + 4.0 * curve * room);
    return speed > 0.0 ? 2.0 * room / (root + speed) : (root - speed) / (2.0 * curve);
}

/// However fast they spin, they are apart while the balls that they turn within are.
static double time_outside_reach(const moving_convex pair[2], dvec3 normal, double aim, double horizon) {
    double room = -aim;
    double speed = 0.0;
    for (uint32_t side = 0; side < 2; side++) {
        const moving_convex *shape = &pair[side];
        dvec3 facing = side == 0 ? normal : dvec3_negate(normal);
        dvec3 point = shape->reach > 0.0 ? shape->center : leading_point(&shape->placed, facing);
        room -= dvec3_dot(facing, point) + shape->reach + shape->placed.rounding;
        speed += dvec3_dot(facing, shape->path->translation);
    }
    if (room <= 0.0) {
        return 0.0;
    }
    return speed * horizon <= room ? horizon : room / speed;
}

double cn_safe_time(const moving_convex pair[2], dvec3 normal, double gap, double aim, double horizon) {
    double curve = 0.0;
    for (uint32_t side = 0; side < 2; side++) {
        dvec3 turn = pair[side].path->turn;
        curve += 0.5 * pair[side].reach * dvec3_length(turn) * dvec3_length(dvec3_cross(turn, normal));
    }
    double time = horizon;
    for (uint32_t i = 0;; i++) {
        approach nearest = nearest_approach(pair, normal, time);
        double room = max_d(nearest.gap, gap) - aim;
        double shortfall = (nearest.speed + curve * time) * time - room;
        if (shortfall <= 0.5 * aim) {
            break;
        }
        if (i == MAX_REFINEMENTS) {
            time *= (gap - aim) / (gap - aim + shortfall); // the chord of a concave function is beneath it
            break;
        }
        time = time_to_close(room, nearest.speed, curve);
    }
    return curve > 0.0 ? max_d(time, time_outside_reach(pair, normal, aim, horizon)) : time;
}

cairn_sweep cn_sweep_between(const cairn_transform *start, const cairn_transform *end, vec3 local_center) {
    placed_convex from = cn_place_body((dvec3){0}, start->q);
    placed_convex to = cn_place_body(offset_between(start->p, end->p), end->q);
    dvec3 center = dvec3_from(local_center);
    dvec3 translation = dvec3_sub(point_from_own(&to, center), point_from_own(&from, center));

    // In doubles, so that equal rotations give no turn at all.
    dvec3 first = dvec3_from(quat_vector(start->q));
    dvec3 last = dvec3_from(quat_vector(end->q));
    dvec3 axis = dvec3_sub(dvec3_scale(last, (double)start->q.w), dvec3_scale(first, (double)end->q.w));
    axis = dvec3_add(axis, dvec3_cross(first, last));
    float cosine = quat_dot(start->q, end->q);
    float angle = copysignf(2.0f * cn_atan2((float)dvec3_length(axis), fabsf(cosine)), cosine);
    dvec3 turn = dvec3_add_scaled((dvec3){0}, dvec3_normalize_or(axis, (dvec3){0}), (double)angle);
    return (cairn_sweep){*start, dvec3_narrow(translation), dvec3_narrow(turn), local_center};
}

cairn_transform cn_sweep_pose(const cairn_sweep *sweep, float fraction) {
    placed_convex body = cn_place_body((dvec3){0}, sweep->start.q);
    motion path = cn_make_motion(sweep, &body);
    moving_convex moving = {.path = &path, .start = &body};
    cn_move_convex(&moving, (double)fraction);
    rotation r = rotation_at(&path, (double)fraction);
    vec3 vector = dvec3_narrow(r.vector);
    quat turned = quat_mul((quat){vector.x, vector.y, vector.z, (float)r.scalar}, sweep->start.q);
    return (cairn_transform){position_at(sweep->start.p, moving.placed.origin), turned};
}
