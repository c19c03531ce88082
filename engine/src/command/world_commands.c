// The commands whose target is a world.
#include "command/describe.h"

#include "base/error.h"
#include "command/fluid_fields.h"
#include "dynamics/body.h"
#include "dynamics/explosion.h"
#include "dynamics/fluid.h"
#include "dynamics/sleep.h"
#include "state/materials.h"
#include "world/step.h"

static const struct {
    uint32_t flag;
    size_t offset; ///< in a definition
} switches[] = {
    {WORLD_SLEEP, offsetof(cairn_world_def, enable_sleep)},
    {WORLD_CONTINUOUS, offsetof(cairn_world_def, enable_continuous)},
    {WORLD_WARM_STARTING, offsetof(cairn_world_def, enable_warm_starting)},
    {WORLD_KINEMATIC_STATIC_SOFTNESS, offsetof(cairn_world_def, enable_kinematic_static_softness)},
    {WORLD_KINEMATIC_SPECULATION, offsetof(cairn_world_def, enable_kinematic_speculation)},
    {WORLD_TRAVEL_SPECULATION, offsetof(cairn_world_def, enable_travel_speculation)},
};

cairn_world_def cn_world_settings(const world *w) {
    const world_core *core = &w->state.core;
    cairn_world_def def = {.gravity = core->gravity,
                           .contact_hertz = core->contact_tuning.hertz,
                           .contact_damping_ratio = core->contact_tuning.damping_ratio,
                           .contact_speed = core->contact_tuning.speed,
                           .restitution_threshold = core->restitution_threshold,
                           .hit_event_threshold = core->hit_event_threshold,
                           .maximum_linear_speed = core->maximum_linear_speed,
                           .heavy_load_refinement = core->heavy_load_refinement,
                           .user_data = core->user_data};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        *(bool *)((char *)&def + switches[i].offset) = core->flags & switches[i].flag;
    }
    return def;
}

static cairn_status configure(world *w, command *c) {
    const cairn_world_def *def = &c->arguments.world_def;
    world_core *core = &w->state.core;
    cairn_status status = cn_rename(w, &core->name, def->name);
    if (status != CAIRN_OK) {
        return status;
    }
    core->gravity = def->gravity;
    core->contact_tuning = (cairn_contact_tuning){def->contact_hertz, def->contact_damping_ratio, def->contact_speed};
    core->restitution_threshold = def->restitution_threshold;
    core->hit_event_threshold = def->hit_event_threshold;
    core->maximum_linear_speed = def->maximum_linear_speed;
    core->heavy_load_refinement = def->heavy_load_refinement;
    core->user_data = def->user_data;
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        core->flags = with_flag(core->flags, switches[i].flag, *(const bool *)((const char *)def + switches[i].offset));
    }
    return CAIRN_OK;
}

static cairn_status step(world *w, command *c) {
    return cn_step(w, c->arguments.step.time_step, (uint32_t)c->arguments.step.sub_step_count);
}

static cairn_status create_body(world *w, command *c) {
    return cn_create_body(w, &c->arguments.body_def, creating(c, TARGET_BODY));
}

/// Copies the arguments over the setting at the offset `detail`.
static cairn_status store_setting(world *w, command *c) {
    for (const field *f = cn_describe_command(c->number)->fields; f->kind != FIELD_END; f++) {
        memcpy((char *)&w->state.core + c->detail + f->offset, (const char *)&c->arguments + f->offset,
               cn_field_size(f->kind));
    }
    return CAIRN_OK;
}

static cairn_status store_flag(world *w, command *c) {
    w->state.core.flags = with_flag(w->state.core.flags, c->detail, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status enable_sleeping(world *w, command *c) {
    if (!c->arguments.flag) {
        cn_wake_all(w);
    }
    return store_flag(w, c);
}

static cairn_status set_debris_limit(world *w, command *c) {
    w->state.core.fracture.debris_limit = c->arguments.count;
    return CAIRN_OK;
}

static cairn_status set_name(world *w, command *c) {
    return cn_rename(w, &w->state.core.name, c->arguments.name);
}

static cairn_status explode(world *w, command *c) {
    return cn_explode(w, &c->arguments.explosion);
}

static cairn_status set_water(world *w, command *c) {
    return cn_set_water(w, c->number == WORLD_SET_WATER ? &c->arguments.water : NULL);
}

static cairn_status set_wind(world *w, command *c) {
    return c->number == WORLD_SET_WIND ? cn_set_wind(w, &c->arguments.wind.def, c->arguments.wind.wake)
                                       : cn_set_wind(w, NULL, true);
}

static cairn_status register_material(world *w, command *c) {
    const char *name = c->arguments.named.name;
    if (!name || name[0] == '\0') {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "name must not be empty");
    }
    return cn_register_material(w, name, &c->arguments.named.material) ? CAIRN_OK : cn_refuse_out_of_memory();
}

static const field explosion_fields[] = {
    SETTING(explosion, position, POSITION, ANY),   SETTING(explosion, radius, FLOAT, LENGTH),
    SETTING(explosion, falloff, FLOAT, LENGTH),    SETTING(explosion, impulse_per_area, FLOAT, SIGNED_MAGNITUDE),
    SETTING(explosion, mask_bits, WIDE_BITS, ANY), {0},
};

static const field named_material_fields[] = {
    SETTING(named, name, NAME, ANY),
    MATERIAL_SETTINGS(named.material.surface),
    SETTING(named.material, density, FLOAT, MAGNITUDE),
    SETTING(named.material, linear_damping, FLOAT, RATE),
    SETTING(named.material, angular_damping, FLOAT, RATE),
    {0},
};

static const field world_def_fields[] = {
    SETTING(world_def, gravity, VECTOR, SIGNED_RATE),
    SETTING(world_def, contact_hertz, FLOAT, RATE),
    SETTING(world_def, contact_damping_ratio, FLOAT, RATE),
    SETTING(world_def, contact_speed, FLOAT, RATE),
    SETTING(world_def, restitution_threshold, FLOAT, RATE),
    SETTING(world_def, hit_event_threshold, FLOAT, RATE),
    SETTING(world_def, maximum_linear_speed, FLOAT, POSITIVE_RATE),
    SETTING(world_def, enable_sleep, BOOL, ANY),
    SETTING(world_def, enable_continuous, BOOL, ANY),
    SETTING(world_def, enable_warm_starting, BOOL, ANY),
    SETTING(world_def, enable_kinematic_static_softness, BOOL, ANY),
    SETTING(world_def, enable_kinematic_speculation, BOOL, ANY),
    SETTING(world_def, enable_travel_speculation, BOOL, ANY),
    SETTING(world_def, heavy_load_refinement, INTEGER, REFINEMENT),
    SETTING(world_def, name, NAME, ANY),
    SETTING(world_def, user_data, WIDE_BITS, ANY),
    {0},
};

static const field body_def_fields[] = {
    SETTING(body_def, type, INTEGER, BODY_TYPE),
    SETTING(body_def, position, POSITION, ANY),
    SETTING(body_def, rotation, ROTATION, ANY),
    SETTING(body_def, linear_velocity, VECTOR, SIGNED_RATE),
    SETTING(body_def, angular_velocity, VECTOR, SIGNED_RATE),
    SETTING(body_def, linear_damping, FLOAT, RATE),
    SETTING(body_def, angular_damping, FLOAT, RATE),
    SETTING(body_def, gravity_scale, FLOAT, SIGNED_RATE),
    SETTING(body_def, sleep_threshold, FLOAT, RATE),
    SETTING(body_def, mass, FLOAT, MAGNITUDE),
    LOCK_SETTINGS(body_def.motion_locks),
    SETTING(body_def, enable_sleep, BOOL, ANY),
    SETTING(body_def, is_awake, BOOL, ANY),
    SETTING(body_def, is_bullet, BOOL, ANY),
    SETTING(body_def, is_enabled, BOOL, ANY),
    SETTING(body_def, allow_fast_rotation, BOOL, ANY),
    SETTING(body_def, name, NAME, ANY),
    SETTING(body_def, user_data, WIDE_BITS, ANY),
    {0},
};

static const field step_fields[] = {
    SETTING(step, time_step, FLOAT, TIME_STEP_OR_ZERO),
    SETTING(step, sub_step_count, INTEGER, SUB_STEPS),
    {0},
};

static const field tuning_fields[] = {
    SETTING(tuning, hertz, FLOAT, RATE),
    SETTING(tuning, damping_ratio, FLOAT, RATE),
    SETTING(tuning, speed, FLOAT, RATE),
    {0},
};

#define STORE(setting) store_setting, offsetof(world_core, setting)

const command_description cn_world_commands[] = {
    [ROW_OF(WORLD_CREATE_SOFT_BODY)] = {cn_new_soft_body_fields, cn_apply_create_soft_body, 0},
    [ROW_OF(WORLD_STEP)] = {step_fields, step, 0},
    [ROW_OF(WORLD_CONFIGURE)] = {world_def_fields, configure, 0},
    [ROW_OF(WORLD_CREATE_BODY)] = {body_def_fields, create_body, 0},
    [ROW_OF(WORLD_CREATE_CHARACTER)] = {cn_character_def_fields, cn_apply_create_character, 0},
    [ROW_OF(WORLD_SET_GRAVITY)] = {FIELDS(ARGUMENT("gravity", vector, VECTOR, SIGNED_RATE)), STORE(gravity)},
    [ROW_OF(WORLD_ENABLE_SLEEPING)] = {FLAG_FIELD, enable_sleeping, WORLD_SLEEP},
    [ROW_OF(WORLD_ENABLE_CONTINUOUS)] = {FLAG_FIELD, store_flag, WORLD_CONTINUOUS},
    [ROW_OF(WORLD_ENABLE_WARM_STARTING)] = {FLAG_FIELD, store_flag, WORLD_WARM_STARTING},
    [ROW_OF(WORLD_ENABLE_KINEMATIC_STATIC_SOFTNESS)] = {FLAG_FIELD, store_flag, WORLD_KINEMATIC_STATIC_SOFTNESS},
    [ROW_OF(WORLD_ENABLE_KINEMATIC_SPECULATION)] = {FLAG_FIELD, store_flag, WORLD_KINEMATIC_SPECULATION},
    [ROW_OF(WORLD_ENABLE_TRAVEL_SPECULATION)] = {FLAG_FIELD, store_flag, WORLD_TRAVEL_SPECULATION},
    [ROW_OF(WORLD_SET_CONTACT_TUNING)] = {tuning_fields, STORE(contact_tuning)},
    [ROW_OF(WORLD_SET_RESTITUTION_THRESHOLD)] = {NUMBER_FIELD("speed", RATE), STORE(restitution_threshold)},
    [ROW_OF(WORLD_SET_HIT_EVENT_THRESHOLD)] = {NUMBER_FIELD("speed", RATE), STORE(hit_event_threshold)},
    [ROW_OF(WORLD_SET_MAXIMUM_LINEAR_SPEED)] = {NUMBER_FIELD("speed", POSITIVE_RATE), STORE(maximum_linear_speed)},
    [ROW_OF(WORLD_SET_USER_DATA)] = {USER_DATA_FIELD, STORE(user_data)},
    [ROW_OF(WORLD_SET_NAME)] = {NAME_FIELD, set_name, 0},
    [ROW_OF(WORLD_SET_WATER)] = {FIELDS(WATER_FIELDS(SETTING, water)), set_water, 0},
    [ROW_OF(WORLD_REMOVE_WATER)] = {NO_FIELDS, set_water, 0},
    [ROW_OF(WORLD_SET_WIND)] = {FIELDS(WIND_FIELDS(SETTING, wind.def), SETTING(wind, wake, BOOL, ANY)), set_wind, 0},
    [ROW_OF(WORLD_REMOVE_WIND)] = {NO_FIELDS, set_wind, 0},
    [ROW_OF(WORLD_EXPLODE)] = {explosion_fields, explode, 0},
    [ROW_OF(WORLD_REGISTER_MATERIAL)] = {named_material_fields, register_material, 0},
    [ROW_OF(WORLD_SET_DEBRIS_LIMIT)] = {FIELDS(ARGUMENT("limit", count, INTEGER, OBJECT_COUNT)), set_debris_limit, 0},
    [ROW_OF(WORLD_SET_HEAVY_LOAD_REFINEMENT)] = {FIELDS(ARGUMENT("refinement", count, INTEGER, REFINEMENT)),
                                                 STORE(heavy_load_refinement)},
};
