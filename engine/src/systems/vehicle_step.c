#include "systems/vehicle_step.h"

#include "dynamics/awake.h"
#include "dynamics/sleep.h"
#include "dynamics/vehicle.h"

enum { VEHICLES_PER_BATCH = 4 };

/// A vehicle whose numbers add up to this has run away.
#define RUNAWAY 1e20f

bool cn_reserve_vehicle_works(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t vehicle_count = pool_live_count(w->state.vehicles);
    uint32_t wheel_count =
        pool_live_count(w->state.wheels) + (vehicle_count > 0); // so that one with none has an address
    return array_reserve(scratch->vehicle_works, vehicle_count) &&
           array_reserve(scratch->vehicle_order, vehicle_count) && array_reserve(scratch->wheel_works, wheel_count) &&
           array_reserve(scratch->rotors, wheel_count);
}

static void load_wheels(const world *w, vehicle_work *v) {
    float sprung_mass = body_at(w, v->record->chassis)->mass_data.mass / (float)max_u32(v->wheel_count, 1);
    wheel_work *work = v->wheels;
    FOR_EACH_WHEEL (index, w, v->record) {
        const wheel *record = wheel_at(w, index);
        float omega = 2.0f * CAIRN_PI * record->def.hertz;
        work->def = &record->def;
        work->motion = record->motion;
        work->ground = NONE;
        work->moves_ground = false;
        work->rows[FORWARD].impulse = work->rows[LEFTWARD].impulse = work->rows[UPWARD].impulse = 0.0f;
        work->stop_impulse = 0.0f;
        work->stiffness = sprung_mass * omega * omega;
        work->damping = 2.0f * record->def.damping_ratio * sprung_mass * omega;
        v->axle_count = max_u32(v->axle_count, (uint32_t)record->def.axle + 1);
        work++;
    }
}

/// A track turns at the speed of its first wheel, and is the first rotor if it is on the left.
static void make_rotors(vehicle_work *v) {
    bool is_tracked = v->record->settings.type == CAIRN_VEHICLE_TRACKED;
    bool has_left = false;
    bool has_right = false;
    float total_share = 0.0f;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        *(wheel->def->position.x > 0.0f ? &has_left : &has_right) = true;
        total_share += wheel->def->drive_share;
    }
    v->rotor_count = is_tracked ? (uint32_t)has_left + has_right : v->wheel_count;
    memset(v->rotors, 0, v->rotor_count * sizeof *v->rotors);
    FOR_EACH_WHEEL_WORK (wheel, v) {
        const cairn_wheel *def = wheel->def;
        rotor *r = wheel->rotor = &v->rotors[is_tracked ? has_left && def->position.x <= 0.0f : wheel - v->wheels];
        if (r->radius == 0.0f) {
            r->radius = def->radius;
            r->speed = wheel->motion.spin_speed;
            r->axle = (uint32_t)def->axle;
        }
        float gearing = r->radius / def->radius;
        r->inertia += def->inertia * gearing * gearing;
        r->drive_share += total_share > 0.0f ? def->drive_share / total_share : 0.0f;
    }
}

/// The drag is never more than would stop the chassis within the step.
static void add_air_forces(const world *w, const vehicle_work *v, float time_step) {
    const body *chassis = body_at(w, v->record->chassis);
    vec3 velocity = body_velocity(w, chassis)->linear;
    float drag = min_f(v->record->settings.air_drag * vec3_length(velocity), chassis->mass_data.mass / time_step);
    mat3 axes = mat3_from_quat(body_transform(w, chassis)->q);
    float speed = vec3_dot(velocity, axes.z);
    vec3 force = vec3_add_scaled(vec3_scale(velocity, -drag), axes.y, -v->record->settings.downforce * speed * speed);
    body_block *block = block_of_slot(w, chassis->slot);
    uint32_t lane = chassis->slot % BLOCK_LANES;
    add_to_vec3_lane(block->force, lane, force);
}

typedef struct vehicle_round {
    const world *w;
    vehicle_work *works;
    float time_step;
} vehicle_round;

static void begin_some(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const vehicle_round *round = context;
    for (vehicle_work *v = round->works + begin; v < round->works + end; v++) {
        load_wheels(round->w, v);
        make_rotors(v);
        cn_steer_wheels(round->w, v, round->time_step);
        cn_find_ground(round->w, v, round->time_step);
        cn_work_pedals(round->w, v, round->time_step);
        if (v->record->settings.type == CAIRN_VEHICLE_MOTORCYCLE) {
            cn_choose_lean(round->w, v, round->time_step);
        }
        add_air_forces(round->w, v, round->time_step);
    }
}

/// Gives a work to each vehicle whose chassis has this slot or a later one.
static void list_vehicles(world *w, uint32_t first_slot) {
    step_scratch *scratch = &w->scratch;
    FOR_EACH_VEHICLE (index, w) {
        const vehicle *v = vehicle_at(w, index);
        if (body_at(w, v->chassis)->slot >= first_slot && can_drive(body_at(w, v->chassis))) {
            array_push(scratch->vehicle_works,
                       (vehicle_work){.record = v,
                                      .motion = v->motion,
                                      .wheels = scratch->wheel_works.data + scratch->wheel_works.count,
                                      .rotors = scratch->rotors.data + scratch->wheel_works.count,
                                      .wheel_count = v->wheel_count});
            scratch->wheel_works.count += v->wheel_count;
        }
    }
}

static void tie_to_ground(world *w, const vehicle_work *v) {
    const wheel_work *work = v->wheels;
    FOR_EACH_WHEEL (index, w, v->record) {
        if (work->ground != wheel_at(w, index)->ground) {
            cn_set_ground(w, v->record->chassis, index, work->ground);
        }
        work++;
    }
}

void cn_begin_vehicles(world *w, float time_step) {
    step_scratch *scratch = &w->scratch;
    scratch->vehicle_works.count = scratch->wheel_works.count = 0;

    // What one vehicle wakes may hold others, which then have the newest slots.
    for (uint32_t first_slot = 1; first_slot < w->state.core.slot_count && pool_live_count(w->state.vehicles) > 0;) {
        uint32_t first = scratch->vehicle_works.count;
        list_vehicles(w, first_slot);
        first_slot = w->state.core.slot_count;
        vehicle_round round = {w, scratch->vehicle_works.data + first, time_step};
        cn_parallel_for(w->crew, scratch->vehicle_works.count - first, VEHICLES_PER_BATCH, begin_some, &round);
        for (uint32_t i = first; i < scratch->vehicle_works.count; i++) {
            tie_to_ground(w, &scratch->vehicle_works.data[i]);
        }
    }
}

static bool is_sound(const void *numbers, size_t size) {
    float sum = 0.0f;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        sum += fabsf(((const float *)numbers)[i]);
    }
    return sum < RUNAWAY;
}

static bool has_run_away(const vehicle_work *v) {
    FOR_EACH_WHEEL_WORK (wheel, v) {
        float gearing = wheel->rotor->radius / wheel->def->radius;
        const float spin[] = {wheel->rotor->speed * gearing, wheel->rotor->turned * gearing};
        if (!is_sound(&wheel->motion, sizeof wheel->motion) || !is_sound(spin, sizeof spin)) {
            return true;
        }
    }
    return !is_sound(&v->motion, offsetof(vehicle_motion, gear));
}

uint32_t cn_find_runaway_vehicle(const world *w) {
    for (uint32_t i = 0; i < w->scratch.vehicle_works.count; i++) {
        if (has_run_away(&w->scratch.vehicle_works.data[i])) {
            return w->scratch.vehicle_works.data[i].record->chassis;
        }
    }
    return NONE;
}

static vehicle *edit_record(world *w, const vehicle_work *work) {
    return edit_vehicle(w, (uint32_t)(work->record - w->state.vehicles.data));
}

static void bring_to_rest(world *w, vehicle *v) {
    FOR_EACH_WHEEL (index, w, v) {
        edit_wheel(w, index)->motion = (wheel_motion){0};
    }
    v->motion = (vehicle_motion){.engine_speed = v->settings.idle_rpm * RPM, .gear = v->motion.gear};
}

void cn_hold_vehicles(world *w, uint32_t island_index, uint32_t halted_body) {
    vehicle_work *works = w->scratch.vehicle_works.data;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < w->scratch.vehicle_works.count; i++) {
        uint32_t chassis = works[i].record->chassis;
        if (chassis == halted_body) {
            bring_to_rest(w, edit_record(w, &works[i]));
        } else if (body_at(w, chassis)->island != island_index) {
            works[kept_count++] = works[i];
        }
    }
    w->scratch.vehicle_works.count = kept_count;
}

/// Returns the speed of its tread.
static float store_wheel(wheel *record, wheel_work *work) {
    const float turn = 2.0f * CAIRN_PI;
    float gearing = work->rotor->radius / work->def->radius;
    float angle = work->motion.spin_angle + work->rotor->turned * gearing;
    work->motion.spin_angle = clamp_f(angle - turn * floorf(angle / turn + 0.5f), -CAIRN_PI, CAIRN_PI);
    work->motion.spin_speed = work->rotor->speed * gearing;
    record->motion = work->motion;
    record->user_material_id = work->ground != NONE ? work->user_material_id : 0;
    return fabsf(record->motion.spin_speed) * work->def->radius;
}

static void store_vehicle(world *w, vehicle_work *work) {
    vehicle *v = edit_record(w, work);
    float tread_speed = 0.0f;
    wheel_work *next = work->wheels;
    FOR_EACH_WHEEL (index, w, v) {
        tread_speed = max_f(tread_speed, store_wheel(edit_wheel(w, index), next++));
    }
    v->motion = work->motion;

    bool is_revving = v->input.throttle != 0.0f || v->motion.shift_time_left > 0.0f;
    if (is_revving || v->motion.steer != v->input.steer || tread_speed > body_at(w, v->chassis)->sleep_threshold) {
        cn_rouse_body(w, v->chassis);
    }
}

void cn_finish_vehicles(world *w) {
    for (uint32_t i = 0; i < w->scratch.vehicle_works.count; i++) {
        store_vehicle(w, &w->scratch.vehicle_works.data[i]);
    }
}
