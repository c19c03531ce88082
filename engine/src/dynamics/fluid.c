#include "dynamics/fluid.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/fluid_load.h"
#include "dynamics/sleep.h"

enum { BLOCKS_PER_BATCH = 2 };

/// The least mass, as a multiple of the resistance times the step. Travel and turning may resist each other as much as
/// themselves, so 1 would be on the edge of stability.
#define BALLAST_MARGIN 1.5f

/// kg, or kg m^2. Its inverse is still a normal float.
#define MOST_BALLAST 1e30f

/// Bobbing and drifting are slow, so a wet body rests only below this share of its sleep threshold.
#define WET_REST_SHARE 0.1f

typedef struct fluid_job {
    world *w;
    float time_step;
} fluid_job;

static bool has_fluids(const world *w) {
    return water_of(w) || wind_of(w);
}

bool cn_reserve_fluids(world *w) {
    return !has_fluids(w) || array_reserve(w->scratch.ballasted_lanes, w->state.body_blocks.capacity);
}

/// Also turns NaN into a number.
static vec3 limit_magnitude(vec3 v) {
    return vec3_limit(v, vec3_splat(CAIRN_MAX_MAGNITUDE));
}

/// Returns the least share of its inverse that any axis keeps.
static float add_ballast(float inverses[3][BLOCK_LANES], uint32_t lane, vec3 resistance, float time_step) {
    float least_share = 1.0f;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float needed = min_f(BALLAST_MARGIN * time_step * vec3_component(resistance, axis), MOST_BALLAST);
        if (needed * inverses[axis][lane] > 1.0f) {
            least_share = min_f(least_share, 1.0f / (needed * inverses[axis][lane]));
            inverses[axis][lane] = 1.0f / needed;
        }
    }
    return least_share;
}

/// Returns whether it has ballast.
static bool load_body(world *w, uint32_t slot, float time_step) {
    const body *b = body_in_slot(w, slot);
    fluid_load load;
    if (b->type != CAIRN_BODY_DYNAMIC || !cn_find_fluid_load(w, b, time_step, &load)) {
        return false;
    }
    body_block *block = block_of_slot(w, slot);
    uint32_t lane = slot % BLOCK_LANES;
    float linear_share = add_ballast(block->inverse_mass, lane, load.linear_resistance, time_step);
    float angular_share = add_ballast(block->inverse_moments, lane, load.angular_resistance, time_step);
    if (linear_share < 1.0f) {
        load.force = vec3_add_scaled(load.force, w->state.core.gravity, b->gravity_scale / b->inverse_mass);
        block->gravity_scale[lane] = 0.0f;
        block->linear_damping[lane] *= linear_share;
    }
    if (angular_share < 1.0f) {
        write_vec3_lane(block->gyroscopic_moments, lane, VEC3_ZERO);
        // Ballast about one axis spills onto those near it, where it must not keep a spin alive.
        float of_ballast = load.is_wet ? water_of(w)->angular_damping : 0.0f;
        block->angular_damping[lane] = b->angular_damping * angular_share + of_ballast * (1.0f - angular_share);
    }
    add_to_vec3_lane(block->force, lane, limit_magnitude(load.force));
    add_to_vec3_lane(block->torque, lane, limit_magnitude(load.torque));

    const twist *velocity = &w->state.velocities.data[slot];
    float speed = vec3_length(velocity->linear) + vec3_length(velocity->angular) * b->reach;
    if (load.is_wet && speed > WET_REST_SHARE * b->sleep_threshold) {
        block->rest_time[lane] = 0.0f;
    }
    return linear_share < 1.0f || angular_share < 1.0f;
}

static void load_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_job *job = context;
    for (uint32_t index = begin; index < end; index++) {
        uint32_t end_slot = min_u32((index + 1) * BLOCK_LANES, job->w->state.core.slot_count);
        uint32_t lanes = 0;
        for (uint32_t slot = max_u32(index * BLOCK_LANES, 1); slot < end_slot; slot++) {
            lanes |= (uint32_t)load_body(job->w, slot, job->time_step) << slot % BLOCK_LANES;
        }
        job->w->scratch.ballasted_lanes.data[index] = (uint8_t)lanes;
    }
}

void cn_apply_fluids(world *w, float time_step) {
    if (has_fluids(w)) {
        cn_parallel_for(w->crew, w->state.body_blocks.count, BLOCKS_PER_BATCH, load_blocks, &(fluid_job){w, time_step});
    }
}

void cn_drop_ballast(world *w) {
    for (uint32_t index = 0; has_fluids(w) && index < w->state.body_blocks.count; index++) {
        float *slacks = w->state.body_blocks.data[index].slack;
        FOR_EACH_BIT (lane, w->scratch.ballasted_lanes.data[index]) {
            float slack = slacks[lane];
            cn_sync_slot(w, w->state.poses.data[index * BLOCK_LANES + lane].body);
            slacks[lane] = slack;
        }
    }
}

static void rouse_bodies(world *w, const cairn_water_def *water, const cairn_wind_def *wind) {
    for (uint32_t index = 0; (water || wind) && index < w->state.bodies.count; index++) {
        const body *b = body_at(w, index);
        if (!pool_is_live(w->state.bodies, index) || b->type != CAIRN_BODY_DYNAMIC || !can_be_awake(b)) {
            continue;
        }
        bool is_affected = water && cn_find_submersion(w, b, water).volume > 0.0f;
        FOR_EACH_SHAPE (shape_index, w, b) {
            is_affected |= wind && feels_fluid(shape_at(w, shape_index), wind->mask_bits);
        }
        if (is_affected) {
            cn_rouse_body(w, index);
        }
    }
}

void cn_rouse_if_wet(world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    if (water_of(w) && b->type == CAIRN_BODY_DYNAMIC && can_be_awake(b) && !is_awake(b) &&
        cn_find_submersion(w, b, water_of(w)).volume > 0.0f) {
        cn_rouse_body(w, body_index);
    }
}

/// A header is no part of the state, as neither a save nor a recording has it.
static bool have_same_settings(const void *a, const void *b, size_t size) {
    const size_t skipped = sizeof(cairn_def_header);
    return a && b && memcmp((const char *)a + skipped, (const char *)b + skipped, size - skipped) == 0;
}

cairn_status cn_set_water(world *w, const cairn_water_def *def) {
    if (def && vec3_is_zero(def->normal)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "normal must not be zero");
    }
    if (def && vec3_min_component(position_sub(def->bounds.upper, def->bounds.lower)) < 0.0f) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "bounds must have its lower corner at or below its upper");
    }
    if (def && !array_reserve(w->state.water, 1)) {
        return cn_refuse_out_of_memory();
    }
    if (!have_same_settings(water_of(w), def, sizeof *def)) {
        rouse_bodies(w, water_of(w), NULL);
        rouse_bodies(w, def, NULL);
    }
    w->state.water.count = 0;
    if (def) {
        array_push(w->state.water, *def);
        w->state.water.data->header = (cairn_def_header){0};
    }
    return CAIRN_OK;
}

cairn_status cn_set_wind(world *w, const cairn_wind_def *def, bool wake) {
    if (def && !array_reserve(w->state.wind, 1)) {
        return cn_refuse_out_of_memory();
    }
    if (wake && !have_same_settings(wind_of(w), def, sizeof *def)) {
        rouse_bodies(w, NULL, wind_of(w));
        rouse_bodies(w, NULL, def);
    }
    w->state.wind.count = 0;
    if (def) {
        array_push(w->state.wind, *def);
        w->state.wind.data->header = (cairn_def_header){0};
    }
    return CAIRN_OK;
}
