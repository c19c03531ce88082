// From a soft body's settings to the numbers that its kernels use in one step.
#include "systems/soft_solver.h"

/// Keeps an unused lane, which has no mass, from dividing by zero.
#define LEAST_COMPLIANCE 1e-20f

/// Hz, for edges of a metre. A rope's tethers bear none of its weight while it sags, and a closed body has springs.
static const float sub_step_rates[] = {
    [CAIRN_SOFT_CLOTH] = 210.0f, [CAIRN_SOFT_ROPE] = 600.0f, [CAIRN_SOFT_CLOSED] = 150.0f};

enum { MOST_CHOSEN_SUB_STEPS = 32 };

/// Gravity stretches an edge by a length that goes as the square of the sub-step, so shorter edges need shorter ones.
static uint32_t own_sub_step_count(const soft_job *job) {
    if (job->def->sub_steps > 0) {
        return (uint32_t)job->def->sub_steps;
    }
    float rate = sub_step_rates[job->fabric->summary.type] / sqrtf(job->fabric->mean_edge);
    return (uint32_t)min_f(rate * job->world_sub_step, MOST_CHOSEN_SUB_STEPS - 1) + 1;
}

/// In the units of a mean particle's inverse mass.
static float compliance_of(const soft_job *job, float stiffness, float sub_step) {
    return max_f(job->mean_mass / max_f(stiffness * sub_step * sub_step, FLT_MIN), LEAST_COMPLIANCE);
}

void cn_tune_soft_job(soft_job *job, float time_step, uint32_t sub_step_count) {
    const cairn_soft_body_def *def = job->def;
    job->mean_mass = def->mass / (float)job->particle_count;
    job->share = 1.0f / (float)sub_step_count;
    job->world_sub_step = time_step / (float)sub_step_count;
    job->own_count = own_sub_step_count(job);
    job->sub_step = job->world_sub_step / (float)job->own_count;
    job->damping = 1.0f / (1.0f + def->linear_damping * job->sub_step);
    job->max_speed = job->w->state.core.maximum_linear_speed;
    job->tether_count = def->enable_tethers && job->pin_count > 0;
    job->tether_scale = 1.0f + def->tether_slack;
    job->has_slow_links = def->enable_self_collision;

    const float stiffnesses[LINK_KIND_COUNT] = {[SHEAR_LINKS] = def->shear_stiffness,
                                                [STRETCH_LINKS] = def->stretch_stiffness,
                                                [LINE_BENDS] = def->bend_stiffness,
                                                [HINGE_BENDS] = def->bend_stiffness,
                                                [SQUARES] = def->stretch_stiffness};
    for (int kind = 0; kind < LINK_KIND_COUNT; kind++) {
        float give = job->fabric->mean_gives[kind];
        bool is_used = stiffnesses[kind] > 0.0f && give > 0.0f;
        float compliance = max_f(compliance_of(job, stiffnesses[kind], job->sub_step), give * least_softness(job));
        job->compliances[kind] = is_used ? compliance : FLT_MAX;

        // A probe has none of the load that a link bears. Under a smooth load the links that are solved before it
        // undo half its give, so the other half must come off its compliance.
        float slow_compliance = compliance_of(job, stiffnesses[kind], job->world_sub_step) - 0.5f * give;
        if (is_used && job->own_count > 1 && kind != STRETCH_LINKS && kind != SQUARES &&
            slow_compliance > 0.5f * give) {
            job->is_slow[kind] = job->has_slow_links = true;
            job->compliances[kind] = slow_compliance;
        }
    }
}
