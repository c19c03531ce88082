// The sections of bodies: the living, the keys of the destroyed, and those that are awake.
#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "persist/save_sections.h"
#include "state/registry.h"

/// The least mass (kg) and moment (kg m^2) that a body responds with, less a margin for rounding.
#define LEAST_MASS 0.9e-15f
#define LEAST_MOMENT 0.9e-22f

// A body can leave the limits that a call must keep to, as by falling for long enough, and its save must still load.
static const field body_fields[] = {
    SAVED(body, key, WIDE_BITS, ANY),
    SAVED(body.def, type, INTEGER, BODY_TYPE),
    SAVED(body.def, position, POSITION, VAST),
    SAVED(body.def, rotation, ROTATION, UNIT),
    SAVED(body.def, linear_velocity, VECTOR, VAST),
    SAVED(body.def, angular_velocity, VECTOR, VAST),
    SAVED(body.def, linear_damping, FLOAT, RATE),
    SAVED(body.def, angular_damping, FLOAT, RATE),
    SAVED(body.def, gravity_scale, FLOAT, SIGNED_RATE),
    SAVED(body.def, sleep_threshold, FLOAT, RATE),
    SAVED(body.def.motion_locks, linear_x, BOOL, ANY),
    SAVED(body.def.motion_locks, linear_y, BOOL, ANY),
    SAVED(body.def.motion_locks, linear_z, BOOL, ANY),
    SAVED(body.def.motion_locks, angular_x, BOOL, ANY),
    SAVED(body.def.motion_locks, angular_y, BOOL, ANY),
    SAVED(body.def.motion_locks, angular_z, BOOL, ANY),
    SAVED(body.def, enable_sleep, BOOL, ANY),
    SAVED(body.def, is_bullet, BOOL, ANY),
    SAVED(body.def, is_enabled, BOOL, ANY),
    SAVED(body.def, allow_fast_rotation, BOOL, ANY),
    SAVED(body.mass_data, mass, FLOAT, NOT_NEGATIVE),
    SAVED(body.mass_data, center, VECTOR, TRANSLATION),
    SAVED(body.mass_data, inertia, INERTIA, FINITE),
    SAVED(body, is_mass_set, BOOL, ANY),
    SAVED(body, is_center_set, BOOL, ANY),
    SAVED(body, is_inertia_set, BOOL, ANY),
    SAVED(body, inverse_mass, FLOAT, NOT_NEGATIVE),
    SAVED(body, principal_moments, VECTOR, NOT_NEGATIVE),
    SAVED(body, principal_rotation, ROTATION, UNIT),
    SAVED(body, burden, BITS, ANY),
    SAVED(body.def, name, NAME, ANY),
    SAVED(body.def, user_data, WIDE_BITS, ANY),
    {0},
};

static_assert(sizeof(body) == 288, "a new member needs a field above, or in the continuation, unless it is derived");

static void write_bodies(saver *s) {
    for (uint32_t index = 0; index < s->w->state.bodies.count; index++) {
        if (!pool_is_live(s->w->state.bodies, index)) {
            continue;
        }
        const body *b = body_at(s->w, index);
        saved_body saved = {
            .key = cairn_body_key(body_handle(s->w, index)),
            .def = cn_body_definition(s->w, b, cn_saved_name(s, b->name)),
            .mass_data = b->mass_data,
            .is_mass_set = b->flags & BODY_MASS_SET,
            .is_center_set = b->flags & BODY_CENTER_SET,
            .is_inertia_set = b->flags & BODY_INERTIA_SET,
            .inverse_mass = b->inverse_mass,
            .principal_moments = b->principal_moments,
            .principal_rotation = b->principal_rotation,
            .burden = b->burden,
        };
        cn_put_record(s, &(save_record){.body = saved});
    }
}

static cairn_status open_bodies(loader *l) {
    return open_pool(l, l->w->state.bodies, SECTION_BODIES, SECTION_FREE_BODIES);
}

static bool is_usable_moment(float moment) {
    return moment == 0.0f || moment >= LEAST_MOMENT;
}

/// What the user has set must be as the setters allow, since the mass may be worked out from it again.
static cairn_status check_mass(const saved_body *saved) {
    const struct {
        bool is_set;
        field limits[2];
    } parts[] = {
        {saved->is_mass_set, {SAVED(body.mass_data, mass, FLOAT, POSITIVE_MAGNITUDE)}},
        {saved->is_center_set, {SAVED(body.mass_data, center, VECTOR, OFFSET)}},
        {saved->is_inertia_set, {SAVED(body.mass_data, inertia, INERTIA, ANY)}},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].is_set && cn_validate_fields(parts[i].limits, &(save_record){.body = *saved}) != CAIRN_OK) {
            return CAIRN_ERROR_BAD_DATA;
        }
    }
    vec3 moments = saved->principal_moments;
    if (saved->inverse_mass > 1.0f / LEAST_MASS || !is_usable_moment(moments.x) || !is_usable_moment(moments.y) ||
        !is_usable_moment(moments.z)) {
        return REFUSE_RECORD("the body is lighter than any can be");
    }
    if (saved->def.type != CAIRN_BODY_DYNAMIC && (saved->inverse_mass != 0.0f || !vec3_is_zero(moments))) {
        return REFUSE_RECORD("only a dynamic body can respond to a push");
    }
    return CAIRN_OK;
}

static void set_mass(body *b, const saved_body *saved) {
    b->flags = with_flag(b->flags, BODY_MASS_SET, saved->is_mass_set);
    b->flags = with_flag(b->flags, BODY_CENTER_SET, saved->is_center_set);
    b->flags = with_flag(b->flags, BODY_INERTIA_SET, saved->is_inertia_set);
    b->mass_data = saved->mass_data;
    b->local_center = b->type == CAIRN_BODY_DYNAMIC ? saved->mass_data.center : VEC3_ZERO;
    b->inverse_mass = saved->inverse_mass;
    b->principal_moments = saved->principal_moments;
    b->principal_rotation = saved->principal_rotation;
}

static cairn_status read_body(loader *l, const save_record *record) {
    const saved_body *saved = &record->body;
    if (saved->burden > MAX_BURDEN) {
        return REFUSE_RECORD("burden must be at most %d, got %u", MAX_BURDEN, saved->burden);
    }
    if (saved->burden > 0 && (saved->def.type == CAIRN_BODY_STATIC || !saved->def.is_enabled)) {
        return REFUSE_RECORD("a body that is static or disabled can have no burden");
    }
    if (!isfinite(vec3_length(saved->def.linear_velocity) + vec3_length(saved->def.angular_velocity))) {
        return REFUSE_RECORD("the body is faster than any can be");
    }
    cairn_body_def def = saved->def;
    def.is_enabled = false; // so that it takes no slot and no island, which later sections give out
    uint32_t index;
    cairn_status status = cn_aim_at_key(l, TARGET_BODY, saved->key);
    status = status == CAIRN_OK ? check_mass(saved) : status;
    status = status == CAIRN_OK ? cn_create_body(l->w, &def, &index) : status;
    if (status != CAIRN_OK) {
        return status;
    }
    body *b = edit_body(l->w, index);
    b->flags = with_flag(b->flags, BODY_ENABLED, saved->def.is_enabled);
    if (b->type != CAIRN_BODY_STATIC) {
        b->velocity = (twist){.linear = def.linear_velocity, .angular = def.angular_velocity}; // to the sign of a zero
    }
    set_mass(b, saved);
    cn_set_burden(l->w, index, saved->burden);
    return CAIRN_OK;
}

const save_section cn_body_section = {
    .tag = "BODY",
    .name = "save.bodies",
    .fields = body_fields,
    .write = write_bodies,
    .begin = open_bodies,
    .read = read_body,
};

const save_section cn_free_body_section = FREE_KEY_SECTION("XBOD", "save.free_bodies", TARGET_BODY);

static const field awake_fields[] = {
    SAVED(awake, body, WIDE_BITS, ANY),
    SAVED(awake, force, VECTOR, FINITE),
    SAVED(awake, torque, VECTOR, FINITE),
    SAVED(awake, rest_time, FLOAT, RATE),
    {0},
};

static void write_awake_bodies(saver *s) {
    for (uint32_t slot = 1; slot < s->w->state.core.slot_count; slot++) {
        const body_block *block = block_of_slot(s->w, slot);
        uint32_t lane = slot % BLOCK_LANES;
        saved_awake_body saved = {
            .body = cairn_body_key(body_handle(s->w, s->w->state.poses.data[slot].body)),
            .force = read_vec3_lane(block->force, lane),
            .torque = read_vec3_lane(block->torque, lane),
            .rest_time = block->rest_time[lane],
        };
        cn_put_record(s, &(save_record){.awake = saved});
    }
}

static cairn_status read_awake_body(loader *l, const save_record *record) {
    uint32_t index = cn_find_body(l->w, record->awake.body);
    if (index == NONE || !can_be_awake(body_at(l->w, index)) || is_awake(body_at(l->w, index))) {
        return REFUSE_RECORD("body must be one that is enabled, not static, and not listed before");
    }
    cn_take_slot(l->w, index);
    uint32_t slot = body_at(l->w, index)->slot;
    body_block *block = block_of_slot(l->w, slot);
    write_vec3_lane(block->force, slot % BLOCK_LANES, record->awake.force);
    write_vec3_lane(block->torque, slot % BLOCK_LANES, record->awake.torque);
    block->rest_time[slot % BLOCK_LANES] = record->awake.rest_time;
    return CAIRN_OK;
}

const save_section cn_awake_body_section = {
    .tag = "WAKE",
    .name = "save.awake_bodies",
    .fields = awake_fields,
    .write = write_awake_bodies,
    .read = read_awake_body,
};
