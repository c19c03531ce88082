#include "solver/vehicle_solve.h"

#include "solver/tire.h"

/// Keeps a division sound where nothing can move, as along a lock.
#define LEAST_INVERSE_MASS 1e-12f

/// Radians of its swing that a spring may go through in a sub-step. A stiffer one would gain energy.
#define MOST_SPRING_PHASE (0.5f * CAIRN_PI)

/// The same for an anti-roll bar, as its share of the spring's stiffness times the square of that.
#define MOST_BAR_PHASE_SQUARED 1.0f

static uint32_t slot_in_job(const world *w, const solver_job *job, uint32_t body_index) {
    uint32_t slot = body_at(w, body_index)->slot;
    return job->refinement > 1 ? w->scratch.refinement.slots.data[slot] : slot;
}

static bool is_in_job(const world *w, const solver_job *job, const vehicle_work *v) {
    uint32_t island_index = body_at(w, v->record->chassis)->island;
    uint32_t level = w->state.core.burdened_count > 0 ? w->scratch.island_marks.data[island_index] : 0;
    return job->refinement == 1u << level;
}

void cn_order_vehicles(world *w, const solver_job *job, solver *s) {
    s->vehicles = w->scratch.vehicle_order.data;
    for (int moves_ground = 0; moves_ground < 2; moves_ground++) {
        s->lone_vehicle_count = s->vehicle_count;
        for (uint32_t i = 0; i < w->scratch.vehicle_works.count; i++) {
            vehicle_work *v = &w->scratch.vehicle_works.data[i];
            if (v->moves_ground != moves_ground || !is_in_job(w, job, v)) {
                continue;
            }
            s->vehicles[s->vehicle_count++].work = v;
            v->slot = slot_in_job(w, job, v->record->chassis);
            FOR_EACH_WHEEL_WORK (wheel, v) {
                wheel->ground_slot =
                    wheel->ground != NONE ? slot_in_job(w, job, shape_at(w, wheel->ground)->body) : STILL_SLOT;
            }
        }
    }
}

static inline mat3 inverse_inertia_of(const body_stance *b) {
    return (mat3){{b->xx, b->xy, b->xz}, {b->xy, b->yy, b->yz}, {b->xz, b->yz, b->zz}};
}

static inline vec3 at_arm(const twist *motion, vec3 arm) {
    return vec3_add(motion->linear, vec3_cross(motion->angular, arm));
}

/// A chassis's velocity, held aside while its wheels are solved.
typedef struct chassis_pass {
    const solver *s;
    vec3 inverse_mass;
    twist velocity;
} chassis_pass;

static void push_ground(const solver *s, const wheel_work *wheel, vec3 impulse) {
    twist *velocity = &s->velocities[wheel->ground_slot];
    velocity->linear = vec3_add(velocity->linear, vec3_mul(wheel->ground_inverse_mass, impulse));
    velocity->angular =
        vec3_add(velocity->angular, mat3_apply(wheel->ground_inverse_inertia, vec3_cross(wheel->ground_arm, impulse)));
}

FORCE_INLINE void push(chassis_pass *pass, const wheel_work *wheel, const push_row *row, float impulse) {
    vec3 linear = vec3_scale(row->direction, impulse);
    pass->velocity.linear = vec3_add(pass->velocity.linear, vec3_mul(pass->inverse_mass, linear));
    pass->velocity.angular = vec3_add_scaled(pass->velocity.angular, row->turn, impulse);
    if (wheel->moves_ground) {
        push_ground(pass->s, wheel, vec3_negate(linear));
    }
}

FORCE_INLINE void set_impulse(chassis_pass *pass, const wheel_work *wheel, push_row *row, float impulse) {
    push(pass, wheel, row, impulse - row->impulse);
    row->impulse = impulse;
}

/// Of the chassis over the ground's body, where the wheel touches it.
FORCE_INLINE vec3 patch_velocity(const chassis_pass *pass, const wheel_work *wheel) {
    vec3 velocity = at_arm(&pass->velocity, wheel->arm);
    return wheel->ground_slot == STILL_SLOT
               ? velocity
               : vec3_sub(velocity, at_arm(&pass->s->velocities[wheel->ground_slot], wheel->ground_arm));
}

static void start_row(const body_stance *chassis, const wheel_work *wheel, push_row *row) {
    vec3 squares = vec3_mul(row->direction, row->direction);
    vec3 lever = vec3_cross(wheel->arm, row->direction);
    row->turn = mat3_apply(inverse_inertia_of(chassis), lever);
    float inverse_mass = vec3_dot(squares, chassis->inverse_mass) + vec3_dot(lever, row->turn);
    if (wheel->moves_ground) {
        lever = vec3_cross(wheel->ground_arm, row->direction);
        inverse_mass += vec3_dot(squares, wheel->ground_inverse_mass) +
                        vec3_dot(lever, mat3_apply(wheel->ground_inverse_inertia, lever));
    }
    row->inverse_mass = max_f(inverse_mass, LEAST_INVERSE_MASS);
}

static inline float spring_phase(const cairn_wheel *def, float sub_step) {
    return 2.0f * CAIRN_PI * def->hertz * sub_step;
}

static inline float anti_roll_of(const cairn_wheel *def, float sub_step) {
    float phase = min_f(spring_phase(def, sub_step), MOST_SPRING_PHASE);
    float squared = phase * phase;
    return def->anti_roll * squared > MOST_BAR_PHASE_SQUARED ? MOST_BAR_PHASE_SQUARED / squared : def->anti_roll;
}

/// `warm_time` turns the last step's forces into the impulses to start from.
static void start_wheel(chassis_pass *pass, const vehicle_work *v, wheel_work *wheel, float warm_time) {
    const wheel_motion *last = &wheel->motion;
    const float forces[3] = {last->grip_forces[FORWARD], last->grip_forces[LEFTWARD], last->spring_force};
    float excess = spring_phase(wheel->def, pass->s->sub_step) / MOST_SPRING_PHASE;
    if (excess > 1.0f) {
        wheel->stiffness /= excess * excess;
        wheel->damping /= excess;
    }
    if (wheel->moves_ground) {
        wheel->ground_inverse_mass = pass->s->stances[wheel->ground_slot].inverse_mass;
        wheel->ground_inverse_inertia = inverse_inertia_of(&pass->s->stances[wheel->ground_slot]);
    }
    for (int i = 0; i < 3; i++) {
        start_row(&pass->s->stances[v->slot], wheel, &wheel->rows[i]);
        set_impulse(pass, wheel, &wheel->rows[i], forces[i] * warm_time);
    }
    wheel->stop_impulse = last->stop_force * warm_time;
    push(pass, wheel, &wheel->rows[UPWARD], wheel->stop_impulse);
    wheel->rotor->road_impulse -= wheel->rotor->radius * wheel->rows[FORWARD].impulse;
}

/// Finds how far each spring is compressed by now, and what the anti-roll bars make of that.
static void measure_springs(const solver *s, vehicle_work *v) {
    struct {
        float compression, count;
    } axles[CAIRN_MAX_AXLES];
    for (uint32_t i = 0; i < v->axle_count; i++) {
        axles[i].compression = axles[i].count = 0.0f;
    }
    FOR_EACH_WHEEL_WORK (wheel, v) {
        wheel->motion.compression = 0.0f;
        if (wheel->ground != NONE) {
            vec3 moved = at_arm(&s->motions[v->slot], wheel->arm);
            if (wheel->ground_slot != STILL_SLOT) {
                moved = vec3_sub(moved, at_arm(&s->motions[wheel->ground_slot], wheel->ground_arm));
            }
            wheel->depth = wheel->start_depth - vec3_dot(moved, wheel->rows[UPWARD].direction);
            wheel->motion.compression = clamp_f(wheel->depth / wheel->slope_cosine, 0.0f, wheel->def->travel);
        }
        axles[wheel->def->axle].compression += wheel->motion.compression;
        axles[wheel->def->axle].count += 1.0f;
    }
    FOR_EACH_WHEEL_WORK (wheel, v) {
        float mean = axles[wheel->def->axle].compression / axles[wheel->def->axle].count;
        wheel->bar_force =
            2.0f * anti_roll_of(wheel->def, s->sub_step) * wheel->stiffness * (wheel->motion.compression - mean);
    }
}

/// An implicit step of the spring and the damper. Before the bodies move, it looks ahead to where they will be.
FORCE_INLINE void solve_spring(chassis_pass *pass, wheel_work *wheel, bool is_relaxing) {
    push_row *row = &wheel->rows[UPWARD];
    float sub_step = pass->s->sub_step;
    float rise = vec3_dot(patch_velocity(pass, wheel), row->direction);
    float lookahead = is_relaxing ? 0.0f : sub_step;
    float damping =
        sub_step * (wheel->damping + lookahead * wheel->stiffness * (1.0f + anti_roll_of(wheel->def, sub_step)));
    float unopposed_rise = rise - row->inverse_mass * row->impulse;
    float impulse = sub_step * (wheel->stiffness * wheel->depth + wheel->bar_force) - damping * unopposed_rise;
    impulse = max_f(impulse / (1.0f + damping * row->inverse_mass), 0.0f);
    impulse = wheel->depth > lookahead * min_f(rise, 0.0f) ? impulse : 0.0f;
    set_impulse(pass, wheel, row, impulse);
}

/// The top of the travel, which is a contact like any other.
static void solve_stop(chassis_pass *pass, wheel_work *wheel, float gap, bool is_relaxing) {
    const solver *s = pass->s;
    const push_row *row = &wheel->rows[UPWARD];
    softness spring = gap > 0.0f || is_relaxing ? (softness){0.0f, 1.0f} : s->soft[0];
    float bias =
        gap > 0.0f ? gap * s->inverse_sub_step : max_f(spring.bias_rate * gap, -spring.mass_scale * s->push_out_speed);
    float rise = vec3_dot(patch_velocity(pass, wheel), row->direction);
    float impulse =
        max_f(spring.mass_scale * (wheel->stop_impulse - rise / row->inverse_mass) - bias / row->inverse_mass, 0.0f);
    push(pass, wheel, row, impulse - wheel->stop_impulse);
    wheel->stop_impulse = impulse;
}

FORCE_INLINE void solve_wheel(chassis_pass *pass, wheel_work *wheel, bool is_relaxing) {
    float sub_step = pass->s->sub_step;
    push_row *rows = wheel->rows;
    if (wheel->ground == NONE) {
        solve_tire(wheel, (tread_pair){0.0f, 0.0f}, 0.0f, sub_step);
        return;
    }
    solve_spring(pass, wheel, is_relaxing);
    vec3 velocity = patch_velocity(pass, wheel);
    float gap = wheel->def->travel * wheel->slope_cosine - wheel->depth;
    float closing = sub_step * max_f(-vec3_dot(velocity, rows[UPWARD].direction), 0.0f);
    if (wheel->stop_impulse > 0.0f || (wheel->may_bottom && gap < closing)) {
        solve_stop(pass, wheel, gap, is_relaxing);
        velocity = patch_velocity(pass, wheel);
    }
    velocity = vec3_sub(velocity, wheel->belt_velocity);
    tread_pair over_ground = {vec3_dot(velocity, rows[FORWARD].direction),
                              vec3_dot(velocity, rows[LEFTWARD].direction)};
    tread_pair impulse = solve_tire(wheel, over_ground, rows[UPWARD].impulse + wheel->stop_impulse, sub_step);
    set_impulse(pass, wheel, &rows[FORWARD], impulse.along);
    set_impulse(pass, wheel, &rows[LEFTWARD], impulse.across);
}

static void set_roll_impulse(chassis_pass *pass, push_row *roll, float impulse) {
    pass->velocity.angular = vec3_add_scaled(pass->velocity.angular, roll->turn, impulse - roll->impulse);
    roll->impulse = impulse;
}

static void solve_balance(chassis_pass *pass, vehicle_work *v, bool is_relaxing) {
    const cairn_vehicle_settings *settings = &v->record->settings;
    push_row *roll = &v->roll;
    float sub_step = pass->s->sub_step;
    float omega = 2.0f * CAIRN_PI * settings->balance_hertz;
    float stiffness = v->roll_moment * omega * omega;
    float damping = sub_step * (2.0f * v->roll_moment * omega + (is_relaxing ? 0.0f : sub_step * stiffness));
    float error = v->lean_error + vec3_dot(pass->s->motions[v->slot].angular, roll->direction);
    float unopposed_rate = vec3_dot(pass->velocity.angular, roll->direction) - roll->inverse_mass * roll->impulse;
    float impulse = -(sub_step * stiffness * error + damping * unopposed_rate) / (1.0f + damping * roll->inverse_mass);
    float limit = settings->balance_torque * sub_step;
    set_roll_impulse(pass, roll, clamp_f(impulse, -limit, limit));
}

static void start_vehicle(const solver *s, vehicle_work *v) {
    const body_stance *stance = &s->stances[v->slot];
    chassis_pass pass = {s, stance->inverse_mass, s->velocities[v->slot]};
    float warm_time = s->warm_start_scale > 0.0f ? s->sub_step : 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        wheel->rotor->brake_impulse = wheel->motion.braking * warm_time;
        if (wheel->ground != NONE) {
            start_wheel(&pass, v, wheel, warm_time);
        }
    }
    if (v->roll_moment > 0.0f) {
        v->roll.turn = mat3_apply(inverse_inertia_of(stance), v->roll.direction);
        v->roll.inverse_mass = vec3_dot(v->roll.turn, v->roll.direction);
        set_roll_impulse(&pass, &v->roll, v->motion.roll_torque * warm_time);
    }
    measure_springs(s, v);
    s->velocities[v->slot] = pass.velocity;
}

static void solve_vehicle(const solver *s, vehicle_work *v, bool is_relaxing) {
    chassis_pass pass = {s, s->stances[v->slot].inverse_mass, s->velocities[v->slot]};
    if (v->roll_moment > 0.0f) {
        solve_balance(&pass, v, is_relaxing);
    }
    // Whichever wheel goes first takes more than its share, so the two passes run opposite ways.
    for (uint32_t i = 0; i < v->wheel_count; i++) {
        solve_wheel(&pass, &v->wheels[is_relaxing ? v->wheel_count - 1 - i : i], is_relaxing);
    }
    s->velocities[v->slot] = pass.velocity;
}

static void finish_sub_step(const solver *s, vehicle_work *v) {
    for (rotor *r = v->rotors; r < v->rotors + v->rotor_count; r++) {
        r->turned += r->speed * s->sub_step;
    }
    if (v->is_clutch_locked) {
        v->motion.engine_speed = max_f(shaft_speed(v, v->ratio), v->record->settings.idle_rpm * RPM);
    }
    if (!s->is_last_sub_step) {
        return;
    }
    v->motion.roll_torque = v->roll.impulse * s->inverse_sub_step;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        wheel->motion.grip_forces[FORWARD] = wheel->rows[FORWARD].impulse * s->inverse_sub_step;
        wheel->motion.grip_forces[LEFTWARD] = wheel->rows[LEFTWARD].impulse * s->inverse_sub_step;
        wheel->motion.spring_force = wheel->rows[UPWARD].impulse * s->inverse_sub_step;
        wheel->motion.stop_force = wheel->stop_impulse * s->inverse_sub_step;
        wheel->motion.braking = wheel->rotor->brake_impulse * s->inverse_sub_step;
    }
}

void cn_start_vehicles(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *s = context;
    for (uint32_t i = begin; i < end; i++) {
        start_vehicle(s, s->vehicles[i].work);
    }
}

void cn_solve_vehicles(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *s = context;
    for (uint32_t i = begin; i < end; i++) {
        cn_drive_rotors(s->vehicles[i].work, s->sub_step);
        solve_vehicle(s, s->vehicles[i].work, false);
    }
}

void cn_relax_vehicles(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *s = context;
    for (uint32_t i = begin; i < end; i++) {
        measure_springs(s, s->vehicles[i].work);
        solve_vehicle(s, s->vehicles[i].work, true);
        finish_sub_step(s, s->vehicles[i].work);
    }
}
