// Particles against the planes of bodies that yield. Each push changes a body's velocity at once, so they are met one
// at a time, in the order of the particles.
#include "state/block_lanes.h"
#include "systems/soft_solver.h"

#define PASSES_PER_LOAD 2.0f

enum { MOST_PASSES = 32 };

/// Corrects `total`, the impulse that a plane has given a particle in this sub-step. Returns how much more readily the
/// body gives way there than the particle, or 0 if they do not press on each other.
static float meet_yielding_plane(soft_job *job, const plane_lanes *planes, uint32_t index, vec3 *total) {
    uint32_t lane = index % BLOCK_LANES;
    particle *p = &job->particles[index];
    soft_partner *partner = &job->obstacles[planes->obstacle[lane]].partner;
    vec3 normal = read_vec3_lane(planes->normal, lane);
    vec3 point = p->position;
    vec3 velocity = cn_partner_velocity(job, partner, point);
    float depth = planes->yielding_offset[lane] + vec3_dot(normal, velocity) * job->time - vec3_dot(normal, point);
    if (!(depth > 0.0f) && vec3_is_zero(*total)) {
        return 0.0f;
    }
    float own_give = p->inverse_mass * job->sub_step;
    float give = cn_partner_give(partner, point, normal) * job->time;
    float old_push = vec3_dot(*total, normal);
    float push = max_f(old_push + depth / (own_give + give), 0.0f);

    velocity = vec3_add(velocity, read_vec3_lane(planes->velocity, lane));
    vec3 slip = vec3_sub(vec3_add_scaled(particle_start(job, index), velocity, job->sub_step), point);
    slip = vec3_across(slip, normal);
    float slip_give = cn_partner_give(partner, point, vec3_normalize_or(slip, VEC3_ZERO)) * job->sub_step;
    vec3 grip = vec3_add_scaled(vec3_add_scaled(*total, normal, -old_push), slip, 1.0f / (own_give + slip_give));
    float share = min_f(planes->friction[lane] * push / max_f(vec3_length(grip), FLT_MIN), 1.0f);

    vec3 wanted = vec3_add_scaled(vec3_scale(normal, push), grip, share);
    vec3 impulse = vec3_sub(wanted, *total);
    *total = wanted;
    p->position = vec3_add_scaled(point, impulse, own_give);
    cn_push_partner(job, partner, point, vec3_negate(impulse));
    return give / own_give;
}

/// Returns the greatest load that any obstacle has.
static float pass_over_yielding_planes(soft_job *job, bool is_first) {
    float most = 0.0f;
    vec3 *total = job->plane_impulses;
    for (uint32_t i = 0; i < job->obstacle_count; i++) {
        job->obstacles[i].load = 0.0f;
    }
    for (uint32_t index = 0; index < job->block_count; index++) {
        FOR_EACH_BIT (bit, job->works[index].yielding_lanes) {
            const plane_lanes *planes = &job->planes[index].planes[bit / BLOCK_LANES];
            float *load = &job->obstacles[planes->obstacle[bit % BLOCK_LANES]].load;
            *total = is_first ? VEC3_ZERO : *total;
            *load += meet_yielding_plane(job, planes, index * BLOCK_LANES + bit % BLOCK_LANES, total++);
            most = max_f(*load, most);
        }
    }
    return most;
}

/// Particles that outweigh a body toss it from one to the next, and need more passes to share its push.
void cn_meet_yielding_planes(soft_job *job) {
    for (uint32_t count = 1; count <= MOST_PASSES; count++) {
        if (PASSES_PER_LOAD * pass_over_yielding_planes(job, count == 1) < (float)count) {
            break;
        }
    }
}
