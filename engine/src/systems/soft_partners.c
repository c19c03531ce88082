// Rigid bodies as a soft body sees and pushes them, in the middle of the solver's run.
#include "systems/soft_solver.h"

static void read_inertia(const soft_job *job, soft_partner *partner) {
    const body_stance *m = &job->w->scratch.stances.data[partner->slot];
    mat3 inverse_inertia = {{m->xx, m->xy, m->xz}, {m->xy, m->yy, m->yz}, {m->xz, m->yz, m->zz}};
    partner->inverse_mass = vec3_scale(m->inverse_mass, job->mean_mass);
    partner->inverse_inertia = mat3_scale(inverse_inertia, job->mean_mass);
}

void cn_place_partner(const soft_job *job, soft_partner *partner) {
    const world *w = job->w;
    const body *b = body_at(w, partner->body);
    const cairn_transform *transform = body_transform(w, b);
    partner->pose = (frame){position_sub(transform->p, soft_body_at(w, job->index)->origin), transform->q};
    partner->center = frame_apply(partner->pose, b->local_center);
    if (partner->slot != STILL_SLOT) {
        const body_work *work = &w->scratch.body_works.data[partner->slot / BLOCK_LANES];
        partner->center = vec3_add(partner->center, w->scratch.motions.data[partner->slot].linear);
        partner->pose.q = read_quat_lane(work->rotation, partner->slot % BLOCK_LANES);
        partner->pose.p = vec3_sub(partner->center, quat_rotate(partner->pose.q, b->local_center));
    }
    if (partner->yields) {
        read_inertia(job, partner);
    }
}

vec3 cn_partner_velocity(const soft_job *job, const soft_partner *partner, vec3 point) {
    if (partner->slot == STILL_SLOT) {
        return VEC3_ZERO;
    }
    const twist *velocity = &job->w->state.velocities.data[partner->slot];
    return vec3_add(velocity->linear, vec3_cross(velocity->angular, vec3_sub(point, partner->center)));
}

float cn_partner_give(const soft_partner *partner, vec3 point, vec3 direction) {
    vec3 lever = vec3_cross(vec3_sub(point, partner->center), direction);
    return vec3_dot(direction, vec3_mul(partner->inverse_mass, direction)) +
           vec3_dot(lever, mat3_apply(partner->inverse_inertia, lever));
}

void cn_push_partner(const soft_job *job, soft_partner *partner, vec3 point, vec3 impulse) {
    if (!partner->yields) {
        return;
    }
    vec3 linear = vec3_mul(partner->inverse_mass, impulse);
    vec3 angular = mat3_apply(partner->inverse_inertia, vec3_cross(vec3_sub(point, partner->center), impulse));
    twist *velocity = &job->w->state.velocities.data[partner->slot];
    velocity->linear = vec3_add(velocity->linear, linear);
    velocity->angular = vec3_add(velocity->angular, angular);

    // The free velocity changes too, or the solver would take this for its contacts' doing, and repeat it.
    body_work *work = &job->w->scratch.body_works.data[partner->slot / BLOCK_LANES];
    add_to_vec3_lane(work->free_velocity[0], partner->slot % BLOCK_LANES, linear);
    add_to_vec3_lane(work->free_velocity[1], partner->slot % BLOCK_LANES, angular);
    partner->was_pushed = true;
}
