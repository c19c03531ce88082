#include "dynamics/joint_reading.h"

#include "dynamics/contact.h"
#include "dynamics/joint.h"
#include "dynamics/joint_rules.h"
#include "math/wide_angles.h"

/// Positions by limit, and speeds by row.
typedef struct row_reading {
    float positions[LIMIT_COUNT];
    float speeds[ROW_COUNT];
} row_reading;

static float first_lane(wide value) {
    _Alignas(32) float lanes[LANE_WIDTH];
    wide_store(lanes, value);
    return lanes[0];
}

static vec3 first_vector(wide3 v) {
    return (vec3){first_lane(v.x), first_lane(v.y), first_lane(v.z)};
}

static void read_linear_rows(const world *w, const joint *j, const cairn_transform frames[2], row_reading *rows) {
    const joint_rows *rules = &j->rules.rows;
    vec3 offset = transform_unapply(&frames[0], frames[1].p);
    vec3 velocity = quat_unrotate(frames[0].q, vec3_sub(body_velocity_at(w, body_at(w, j->bodies[1]), frames[1].p),
                                                        body_velocity_at(w, body_at(w, j->bodies[0]), frames[1].p)));
    store_vec3(rows->positions, offset);
    store_vec3(rows->speeds, velocity);
    rows->positions[DISTANCE_LIMIT] = vec3_length(vec3_mul(offset, vec3_from(rules->distance_axes)));
    if (rules->is_line > 0.0f) {
        rows->positions[0] = vec3_length(offset);
        rows->speeds[0] = vec3_dot(velocity, vec3_normalize_or(offset, VEC3_ZERO));
    }
    if (rules->is_gear > 0.0f) {
        rows->positions[0] = 0.0f; // its slip is an angle, and is counted with those
    }
}

/// The whole turns that the solver will add to a twist.
static float turns_of(const world *w, const joint *j, wide angle) {
    if (j->rules.rows.counts_turns == 0.0f) {
        return first_lane(wide_count_turns(wide_zero(), wide_splat(j->rules.rows.twist_center), angle));
    }
    const joint_limit *range = &j->rules.limits[TWIST_ROW];
    wide before = wide_splat(memory_of(w, j)->twist);
    wide turns = wide_count_turns(wide_splat(memory_of(w, j)->turns), before, angle);
    return first_lane(wide_land_in_range(turns, before, angle, wide_splat(range->lower), wide_splat(range->upper)));
}

/// The angles come from the solver's own arithmetic, in one lane. Returns the swing.
static float read_angular_rows(const world *w, const joint *j, const cairn_transform frames[2], row_reading *rows) {
    const joint_rows *rules = &j->rules.rows;
    quat relative = quat_mul(quat_conjugate(frames[0].q), frames[1].q);
    swing_twist turn = wide_swing_twist(wide4_from(wide3_splat(quat_vector(relative)), wide_splat(relative.w)));
    store_vec3(rows->positions + ANGULAR_ROWS, first_vector(turn.angles));
    rows->positions[TWIST_ROW] += turns_of(w, j, turn.angles.z) * (2.0f * CAIRN_PI);

    wide3 normal;
    rows->positions[CONE_LIMIT] = first_lane(
        wide_cone_excess(&turn, wide_splat(rules->cone_angles[0]), wide_splat(rules->cone_angles[1]), &normal));
    vec3 spin = vec3_sub(body_velocity(w, body_at(w, j->bodies[1]))->angular,
                         body_velocity(w, body_at(w, j->bodies[0]))->angular);
    for (uint32_t i = 0; i < 3; i++) {
        rows->speeds[ANGULAR_ROWS + i] = vec3_dot(first_vector(turn.rates[i]), quat_unrotate(frames[0].q, spin));
    }
    return first_lane(turn.swing);
}

/// The length of what three rows' locks and limits, and the limit on them all, have given.
static float separation_of(const joint_rules *rules, const row_reading *rows, uint32_t first_row, uint32_t shared) {
    float sum = 0.0f;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t index = i < 3 ? first_row + i : shared;
        float position = rows->positions[index];
        float allowed = clamp_f(position, rules->limits[index].lower, rules->limits[index].upper);
        if (i < 3 && rules->rows.is_locked[index] > 0.0f) {
            allowed = index == 0 ? rules->rows.line_length : 0.0f;
        }
        sum += (position - allowed) * (position - allowed);
    }
    return sqrtf(sum);
}

joint_reading cn_read_joint(const world *w, const joint *j) {
    joint_reading reading;
    for (int side = 0; side < 2; side++) {
        const cairn_transform *transform = body_transform(w, body_at(w, j->bodies[side]));
        frame local = j->rules.frames[side];
        reading.frames[side] = (cairn_transform){transform_apply(transform, local.p), quat_mul(transform->q, local.q)};
    }
    row_reading rows;
    read_linear_rows(w, j, reading.frames, &rows);
    reading.swing = read_angular_rows(w, j, reading.frames, &rows);
    reading.twist = rows.positions[TWIST_ROW];

    const joint_memory *memory = memory_of(w, j);
    reading.linear_separation = separation_of(&j->rules, &rows, LINEAR_ROWS, DISTANCE_LIMIT);
    reading.angular_separation = separation_of(&j->rules, &rows, ANGULAR_ROWS, CONE_LIMIT) + fabsf(memory->gear_slip);

    float sub_step = w->state.core.last_sub_step;
    float rate = sub_step > 0.0f ? 1.0f / sub_step : 0.0f;
    for (uint32_t axis = 0; axis < ROW_COUNT; axis++) {
        uint32_t row = row_of_axis(&j->rules, axis);
        reading.positions[axis] = rows.positions[row];
        reading.speeds[axis] = rows.speeds[row];
        reading.spring_forces[axis] = memory->drive_impulses[SPRINGS + row] * rate;
        reading.motor_forces[axis] = memory->drive_impulses[MOTORS + row] * rate;
    }
    reading.motor_torque = quat_rotate(reading.frames[0].q, vec3_from(reading.motor_forces + ANGULAR_ROWS));
    return reading;
}
