// Pins during a step.
//
// While the links are solved a pinned particle is heavy, but not immovable. How far they move it is then the measure of
// their pull, which goes to its holder. It is never heavier than its share of a holder that yields, so that a light
// body is not thrown past the place that it was pulled to.
#include "systems/soft_solver.h"

/// How many times its own mass a pinned particle has. Much more, and its motion would be lost in rounding.
#define PINNED_MASS_RATIO 16.0f

static bool is_on_body(const pin_work *work) {
    return work->holder.body != NONE;
}

/// Where a pin will be `time` into the world's sub-step, by when `share` of the step has passed.
static vec3 pin_target(const soft_job *job, const pin_work *work, float time, float share) {
    if (is_on_body(work)) {
        return vec3_add_scaled(work->from, cn_partner_velocity(job, &work->holder, work->from), time);
    }
    return share < 1.0f ? vec3_lerp(work->from, work->to, share) : work->to;
}

/// The tether between two pins acts on their holders, so a light rope can bear a heavy body.
static void pull_holders(soft_job *job, uint32_t place) {
    const soft_pin *pin = &job->pins[place];
    pin_work *ends[2] = {&job->pin_works[place], &job->pin_works[pin->tether_pin]};
    if (!ends[0]->holder.yields || pin->tether_length == NO_TETHER || ends[0]->holder.body == ends[1]->holder.body) {
        return;
    }
    float time = job->world_sub_step;
    vec3 far_start = is_on_body(ends[1]) ? ends[1]->from : job->anchors[pin->tether_pin].position;
    vec3 far_end = is_on_body(ends[1]) ? pin_target(job, ends[1], time, 0.0f)
                                       : vec3_add_scaled(far_start, vec3_sub(ends[1]->to, ends[1]->from), job->share);
    vec3 span = vec3_sub(far_end, pin_target(job, ends[0], time, 0.0f));

    // What it was too long by at the start is taken up as gently as an overlap is.
    float start_length = vec3_length(vec3_sub(far_start, ends[0]->from));
    float limit = pin->tether_length * job->tether_scale;
    float excess = max_f(start_length - limit, 0.0f);
    limit += excess - min_f(0.25f * excess, job->w->state.core.contact_tuning.speed * time);

    vec3 direction = vec3_normalize_or(span, VEC3_ZERO);
    float give = cn_partner_give(&ends[0]->holder, ends[0]->from, direction) +
                 cn_partner_give(&ends[1]->holder, far_start, direction);
    if (vec3_length(span) > limit && give > 0.0f) {
        vec3 impulse = vec3_scale(direction, (vec3_length(span) - limit) / (give * time));
        cn_push_partner(job, &ends[0]->holder, ends[0]->from, impulse);
        cn_push_partner(job, &ends[1]->holder, far_start, vec3_negate(impulse));
        ends[0]->impulse = vec3_sub(ends[0]->impulse, impulse);
        ends[1]->impulse = vec3_add(ends[1]->impulse, impulse);
    }
}

static void place_holder(soft_job *job, const soft_pin *pin, pin_work *work) {
    soft_partner *holder = &work->holder;
    cn_place_partner(job, holder);
    work->from = frame_apply(holder->pose, (vec3){(float)pin->point.x, (float)pin->point.y, (float)pin->point.z});
    job->particles[pin->particle].position = work->from;

    const mat3 *inertia = &holder->inverse_inertia;
    float lever_squared = vec3_length_squared(vec3_sub(work->from, holder->center));
    work->give =
        vec3_max_component(holder->inverse_mass) + lever_squared * (inertia->x.x + inertia->y.y + inertia->z.z);
}

void cn_place_pins(soft_job *job) {
    for (uint32_t place = 0; place < job->pin_count; place++) {
        job->pin_works[place].impulse = VEC3_ZERO;
        if (is_on_body(&job->pin_works[place])) {
            place_holder(job, &job->pins[place], &job->pin_works[place]);
        }
    }
    for (uint32_t place = 0; place < job->pin_count && job->tether_count > 0; place++) {
        pull_holders(job, place);
    }
}

/// How far a pin's holder moves for an impulse that moves a mean particle by one.
static float holder_give(const soft_job *job, const pin_work *work) {
    return work->give * job->time / job->sub_step;
}

void cn_aim_pins(soft_job *job, float share) {
    for (uint32_t place = 0; place < job->pin_count; place++) {
        const pin_work *work = &job->pin_works[place];
        // Every particle may pull on one tether's end at once.
        float firmness = 1.0f / (1.0f + least_softness(job) + holder_give(job, work) * (float)job->particle_count);
        job->anchors[place] = (particle){pin_target(job, work, job->time, share), firmness};
    }
}

static void bear(soft_job *job, pin_work *work, vec3 impulse) {
    work->impulse = vec3_add(work->impulse, impulse);
    cn_push_partner(job, &work->holder, work->from, vec3_negate(impulse));
}

void cn_hold_pins(soft_job *job) {
    for (uint32_t place = 0; place < job->pin_count; place++) {
        pin_work *work = &job->pin_works[place];
        particle *held = &job->particles[job->pins[place].particle];
        float give = holder_give(job, work) * (float)job->yielding_pin_count;
        vec3 target = job->anchors[place].position;
        bear(job, work,
             vec3_scale(vec3_sub(target, held->position), 1.0f / ((held->inverse_mass + give) * job->sub_step)));
        *held = (particle){target, max_f(held->inverse_mass / PINNED_MASS_RATIO, give)};
    }
}

/// Adds up what each pin's tethers did, as an impulse times the sub-step.
static void sum_tether_pulls(const soft_job *job, vec3 *sums) {
    memset(sums, 0, job->pin_count * sizeof *sums);
    for (uint32_t tether = 0; tether < job->tether_count; tether++) {
        for (uint32_t i = 0; i < job->particle_count; i++) {
            vec3 *sum = &sums[job->blocks[i / BLOCK_LANES].tether_pins[tether][i % BLOCK_LANES]];
            *sum = vec3_add(*sum, job->tether_pulls[tether][i].position);
        }
    }
}

void cn_bear_pins(soft_job *job) {
    // Where nothing yields the sum is only reported, so that of the last sub-step stands for all.
    float sub_steps_summed = job->yielding_pin_count > 0 ? 1.0f : (float)job->own_count;
    if (job->keeps_tether_pulls) {
        sum_tether_pulls(job, job->vectors);
    }
    for (uint32_t place = 0; place < job->pin_count; place++) {
        uint32_t index = job->pins[place].particle;
        particle *held = &job->particles[index];
        vec3 target = job->anchors[place].position;
        vec3 pull = vec3_scale(vec3_sub(target, held->position), 1.0f / held->inverse_mass);
        pull = job->keeps_tether_pulls ? vec3_add_scaled(pull, job->vectors[place], sub_steps_summed) : pull;
        bear(job, &job->pin_works[place], vec3_scale(pull, 1.0f / job->sub_step));
        target = is_on_body(&job->pin_works[place]) ? pin_target(job, &job->pin_works[place], job->time, 0.0f) : target;
        *held = (particle){target, job->fabric->rest.data[index].inverse_mass};
    }
}
