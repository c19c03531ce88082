// The order of a soft body's stages within one of the world's sub-steps.
//
// Only stiff links need short sub-steps. Soft ones, as shear and bending mostly are, are *slow*: they are solved once,
// on copies of the particles, and act as a steady acceleration through the short ones.
#include "dynamics/broad_phase.h"
#include "solver/simd.h"
#include "systems/soft_solver.h"

enum { BLOCKS_PER_BATCH = 64, SEARCHES_PER_BATCH = 16, QUEUE_SIZE = 32 };

void cn_run_soft_loops(soft_job *job, crew *c, const loop_range *loops, uint32_t count) {
    if (c) {
        cn_parallel_sequence(c, loops, count, job);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        loops[i].run(job, loops[i].begin, loops[i].end, 0);
    }
}

static void run_blocks(soft_job *job, crew *c, loop_fn *loop, uint32_t grain) {
    cn_run_soft_loops(job, c, &(loop_range){loop, 0, job->block_count, grain}, 1);
}

static void solve_links(soft_job *job, crew *c, const solver_kernels *kernels, bool is_slow) {
    loop_range queue[QUEUE_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->fabric->colors.count; i++) {
        link_color color = job->fabric->colors.data[i];
        if (job->compliances[color.kind] < FLT_MAX && job->is_slow[color.kind] == is_slow) {
            queue[count++] = (loop_range){kernels->links[color.kind], color.begin, color.end, BLOCKS_PER_BATCH};
        }
        if (count == QUEUE_SIZE || i + 1 == job->fabric->colors.count) {
            cn_run_soft_loops(job, c, queue, count);
            count = 0;
        }
    }
}

static void place_obstacle(const soft_job *job, soft_obstacle *obstacle) {
    const world *w = job->w;
    const soft_partner *partner = &obstacle->partner;
    cn_place_partner(job, &obstacle->partner);
    const twist *velocity = &w->state.velocities.data[partner->slot];
    float speed = vec3_length(velocity->linear) + vec3_length(velocity->angular) * body_at(w, partner->body)->reach;
    vec3 travel = vec3_splat(obstacle->is_moving ? speed * job->world_sub_step : 0.0f);
    cairn_transform pose = {position_add((cairn_position){0.0, 0.0, 0.0}, partner->pose.p), partner->pose.q};
    bounds box = cn_enclose(cn_shape_aabb(w, shape_at(w, obstacle->shape), &pose));
    obstacle->box = bounds_widen(box, travel);
}

static void find_planes(soft_job *job, crew *c) {
    for (uint32_t i = 0; i < job->obstacle_count; i++) {
        if (job->is_first_look || job->obstacles[i].is_moving) {
            place_obstacle(job, &job->obstacles[i]);
        }
    }
    run_blocks(job, c, cn_find_particle_planes, SEARCHES_PER_BATCH);
}

static void find_slow_forces(soft_job *job, crew *c) {
    const solver_kernels *kernels = cn_kernels_for(job->w->simd);
    run_blocks(job, c, kernels->send_probes, BLOCKS_PER_BATCH);
    if (job->fabric->summary.count_x > 0) {
        cn_solve_slow_grid_links(job, c);
    } else {
        solve_links(job, c, kernels, true);
    }
    if (job->def->enable_self_collision) {
        cn_collide_with_self(job, c);
    }
}

static void run_own_sub_step(soft_job *job, crew *c) {
    const solver_kernels *kernels = cn_kernels_for(job->w->simd);
    const cairn_soft_body_def *def = job->def;
    run_blocks(job, c, kernels->predict_particles, BLOCKS_PER_BATCH);
    if (def->shape_hertz > 0.0f) {
        cn_recover_shape(job);
    }
    cn_hold_pins(job);
    solve_links(job, c, kernels, false);
    if (job->fabric->summary.type == CAIRN_SOFT_CLOSED && (def->volume_stiffness > 0.0f || def->pressure > 0.0f)) {
        cn_keep_volume(job);
    }
    cn_bear_pins(job);
    if (job->is_coupled) {
        cn_meet_yielding_planes(job);
    }
    run_blocks(job, c, kernels->finish_particles, BLOCKS_PER_BATCH);
}

void cn_run_soft_job(soft_job *job, crew *c, uint32_t sub_step, uint32_t sub_step_count) {
    uint32_t own_count = job->own_count;
    job->is_first_look = sub_step == 0;
    cn_place_pins(job);
    if (job->obstacle_count > 0) {
        find_planes(job, c);
    }
    if (job->has_slow_links) {
        find_slow_forces(job, c);
    }
    for (uint32_t i = 1; i <= own_count; i++) {
        bool is_last = sub_step + 1 == sub_step_count && i == own_count;
        job->keeps_tether_pulls = job->tether_count > 0 && (job->yielding_pin_count > 0 || is_last);
        job->reads_probes = job->has_slow_links && i == 1;
        job->time = (float)i * job->sub_step;
        cn_aim_pins(job, (float)(sub_step * own_count + i) / (float)(sub_step_count * own_count));
        run_own_sub_step(job, c);
    }
}
