#include "world/step.h"

#include "base/error.h"
#include "base/stopwatch.h"
#include "dynamics/broad_phase.h"
#include "dynamics/callbacks.h"
#include "dynamics/continuous.h"
#include "dynamics/fluid.h"
#include "dynamics/narrow_phase.h"
#include "dynamics/pairs.h"
#include "dynamics/pre_solve.h"
#include "dynamics/runaway.h"
#include "dynamics/seams.h"
#include "dynamics/sensors.h"
#include "dynamics/sleep.h"
#include "dynamics/speculation.h"
#include "dynamics/touch_changes.h"
#include "solver/burden.h"
#include "solver/solver.h"
#include "systems/character_step.h"
#include "systems/destruction.h"
#include "systems/soft_step.h"
#include "systems/vehicle_step.h"
#include "world/events.h"
#include "world/finalize.h"
#include "world/joint_events.h"
#include "world/overflow.h"
#include "world/undo.h"

/// Serial work of one stage that is done beside a loop of another.
typedef struct side_job {
    world *w;
    void (*run)(world *w);
    float *own_time, *host_time; ///< in the profile
} side_job;

static void run_side_job(void *context) {
    const side_job *job = context;
    stopwatch watch = start_stopwatch();
    job->run(job->w);
    float time = lap(&watch);
    *job->own_time += time;
    *job->host_time -= time;
}

static errand errand_if(bool is_needed, side_job *job) {
    return (errand){is_needed ? run_side_job : NULL, job};
}

static cairn_status collide(world *w) {
    cairn_profile *profile = &w->profile;
    side_job creating = {w, cn_create_new_pairs, &profile->pairs, &profile->collide};
    side_job rebuilding = {w, cn_rebuild_worn_trees, &profile->tree, &profile->collide};
    if (any_shape_has(w, CUSTOM_FILTER_BIT)) {
        run_side_job(&creating); // the host's filter may read any contact, so no worker may be writing one
    }
    return cn_collide_pairs(w, errand_if(w->state.moved_shapes.count > 0, &creating),
                            (errand){run_side_job, &rebuilding});
}

/// A new touch may wake any island, so the room is for every body and contact that could be awake.
static bool reserve_rest_of_step(world *w, float time_step) {
    return cn_reserve_fluids(w) && cn_reserve_touch_changes(w) && cn_reserve_solver(w) &&
           cn_reserve_contact_events(w) && cn_reserve_joint_events(w) && cn_reserve_seams(w) && cn_reserve_blows(w) &&
           cn_reserve_finalize(w) && cn_reserve_character_turns(w) && cn_reserve_vehicle_works(w) &&
           cn_reserve_sensors(w) && cn_plan_soft_bodies(w, time_step);
}

static cairn_status update_contacts(world *w, float time_step) {
    stopwatch watch = start_stopwatch();
    if (!cn_look_ahead(w, time_step)) {
        return cn_refuse_out_of_memory();
    }
    if (!w->state.core.is_step_begun) {
        w->state.core.is_step_begun = true;
        w->collided_pair_count = 0;
    }
    if (!cn_rebuild_grown_trees(w)) {
        return cn_refuse_out_of_memory();
    }
    w->profile.tree += lap(&watch);

    cairn_status status = cn_find_pairs(w);
    w->profile.pairs = lap(&watch);
    if (status == CAIRN_OK) {
        status = collide(w);
        w->profile.collide += lap(&watch);
    }
    if (status != CAIRN_OK) {
        return status;
    }

    cn_foresee_burdens(w);

    // Up to here a step can be repeated to the same effect, so nothing may fail after it.
    if (!reserve_rest_of_step(w, time_step)) {
        return cn_refuse_out_of_memory();
    }
    w->state.core.is_step_begun = false;
    cn_apply_touch_changes(w);
    cn_deliver_end_events(w);
    w->profile.touches = lap(&watch);
    return CAIRN_OK;
}

/// All that can fail.
static cairn_status begin_step(world *w, float time_step) {
    if (!is_destruction_due(w)) {
        return update_contacts(w, time_step);
    }
    if (cn_keep_state(w, &w->undo) == 0) {
        return cn_refuse_out_of_memory();
    }
    cairn_status status = cn_break_and_clear(w);
    status = status == CAIRN_OK ? update_contacts(w, time_step) : status;
    if (status != CAIRN_OK) {
        cn_rewind_state(w, &w->undo);
    }
    return status;
}

static void solve(world *w, float time_step, uint32_t sub_step_count) {
    stopwatch watch = start_stopwatch();
    cn_begin_vehicles(w, time_step);
    cn_run_pre_solve(w);
    cn_switch_off_ghosts(w);
    w->profile.touches += lap(&watch);

    cn_apply_fluids(w, time_step);
    w->profile.integrate += lap(&watch);
    bool has_hits = cn_solve(w, time_step, sub_step_count, has_soft_jobs(w) ? cn_advance_soft_bodies : NULL);
    cn_contain_overflows(w);
    if (has_hits) {
        cn_collect_hit_events(w);
        cn_find_blows(w);
    }
    cn_drop_ballast(w);
    cn_collect_persist_events(w);
    cn_review_joints(w);
    cn_finish_vehicles(w);
}

/// Returns every body_outcome that some body has.
static uint32_t move_bodies(world *w, float time_step) {
    stopwatch watch = start_stopwatch();
    uint32_t unfinished = cn_plan_moves(w, time_step);
    w->profile.finalize = lap(&watch);
    if (unfinished != 0) {
        cn_finish_sweeps(w, unfinished);
        w->profile.continuous = lap(&watch);
    }
    side_job destroying = {w, cn_destroy_parted_pairs, &w->profile.pairs, &w->profile.finalize};
    uint32_t outcomes = cn_move_bodies(w, errand_if(w->scratch.parted_pairs.count > 0, &destroying));
    side_job refitting = {w, cn_store_new_boxes, &w->profile.tree, &w->profile.finalize};
    cn_age_watched_pairs(w, errand_if(outcomes & OUTCOME_BOXES_MOVED, &refitting));
    if ((outcomes & (OUTCOME_STOPPED_SHORT | OUTCOME_RUNAWAY)) || w->state.core.has_stopped_bodies) {
        cn_mend_held_bodies(w);
    }
    w->profile.finalize += lap(&watch);
    return outcomes;
}

static void advance(world *w, float time_step, uint32_t sub_step_count) {
    cn_begin_character_turns(w, time_step);
    if (has_soft_jobs(w)) {
        cn_begin_soft_bodies(w, time_step, sub_step_count);
    }
    bool is_moving = time_step > 0.0f && w->state.core.slot_count > 1;
    if (is_moving) {
        solve(w, time_step, sub_step_count);
    } else {
        cn_destroy_parted_pairs(w);
    }
    cn_collect_begin_events(w);
    uint32_t outcomes = is_moving ? move_bodies(w, time_step) : 0;
    stopwatch watch = start_stopwatch();
    if (time_step > 0.0f && pool_live_count(w->state.characters) > 0) {
        cn_move_characters(w, time_step);
        is_moving = w->state.core.slot_count > 1;
        w->profile.characters = lap(&watch);
    }
    if (!cn_update_sensors(w, is_moving)) {
        cn_log("cairn_world_step: out of memory for the sensors, which will catch up in a later step");
    }
    w->profile.sensors = lap(&watch);
    if ((outcomes & OUTCOME_SLEEPY) && (w->state.core.flags & WORLD_SLEEP)) {
        cn_sleep_resting_islands(w);
        w->profile.sleep = lap(&watch);
    }
    if (has_soft_jobs(w)) {
        cn_end_soft_bodies(w, time_step);
    }
    age_debris(w, time_step);
    w->state.core.step_count++;
    cn_log_runaways(w);
}

cairn_status cn_step(world *w, float time_step, uint32_t sub_step_count) {
    stopwatch watch = start_stopwatch();
    w->profile = (cairn_profile){0};
    w->refined_body_count = 0;
    w->locked = true;
    cn_clear_events(w);
    cn_begin_answers(w);

    cairn_status status = begin_step(w, time_step);
    if (status == CAIRN_OK) {
        advance(w, time_step, sub_step_count);
    }

    w->tally = cn_crew_dismiss(w->crew);
    w->locked = false;
    w->profile.step = lap(&watch);
    w->profile.serial = max_f(w->profile.step - w->tally.shared_time, 0.0f);
    return status;
}
