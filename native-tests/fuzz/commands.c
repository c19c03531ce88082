#include "fuzz/commands.h"

#include "api/access.h"
#include "command/joint_fields.h"
#include "persist/format.h"
#include "state/registry.h"
#include "state/soft_access.h"
#include "support/random_geometry.h"
#include "support/saves.h"

/// They keep one call well within the cap on time, and are far below what the engine takes.
enum { MOST_SUB_STEPS = 8, MOST_PIECES = 12 };

command_number take_command_number(input *in) {
    static uint16_t numbers[UINT8_MAX];
    static uint32_t count;
    for (uint32_t number = count > 0 ? COMMAND_NUMBER_END : 0; number < COMMAND_NUMBER_END; number++) {
        if (cn_describe_command(number)) {
            REQUIRE(count < COUNT_OF(numbers));
            numbers[count++] = (uint16_t)number;
        }
    }
    return (command_number)numbers[take_below(in, count)];
}

static bool configures_joint(uint32_t number) {
    return number >= JOINT_CONFIGURE && number < JOINT_CONFIGURE + JOINT_TYPE_COUNT;
}

/// The first live object of a kind, counting back from the last by the input, or NONE.
static uint32_t take_object(const world *w, target_kind kind, command_number number, input *in) {
    uint32_t count = pool_of_kind(w, kind)->records.count;
    uint32_t skipped = take_byte(in);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = count - 1 - (skipped + i) % count;
        if (cn_is_live_index(w, kind, index) &&
            (!configures_joint(number) || number == (uint32_t)JOINT_CONFIGURE + joint_at(w, index)->type)) {
            return index;
        }
    }
    return NONE;
}

static cairn_key key_of_body(const world *w, uint32_t index) {
    return index < w->state.bodies.count ? cn_object_key(w, TARGET_BODY, index) : 0;
}

static void start_joint(const world *w, command *c, input *in) {
    any_joint_def *def = &c->arguments.joint.def;
    if (configures_joint(c->number)) {
        *def = joint_at(w, c->target)->def;
        return;
    }
    cairn_init_joint_def(&def->base, sizeof *def, (cairn_joint_type)(c->number - WORLD_CREATE_JOINT));
    uint32_t second = take_object(w, TARGET_BODY, c->number, in);
    c->arguments.joint.body_keys[1] = key_of_body(w, second);
    c->arguments.joint.body_keys[0] = key_of_body(w, second - 1 - take_below(in, 4));
}

/// False if the command has no definition with defaults.
static bool start_from_defaults(const world *w, command *c, input *in) {
    command_arguments *a = &c->arguments;
    switch (c->number) {
    case WORLD_CONFIGURE:
        a->world_def = cairn_default_world_def();
        return true;
    case WORLD_CREATE_BODY:
        a->body_def = dynamic_at(0, 2, 0);
        return true;
    case WORLD_SET_WATER:
        a->water = cairn_default_water_def();
        a->water.position.y = 2;
        return true;
    case WORLD_CREATE_CHARACTER:
        a->character_def = cairn_default_character_def();
        return true;
    case WORLD_CREATE_SOFT_BODY:
    case SOFT_BODY_SET_DEF:
        a->soft.def = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
        return true;
    case WORLD_STEP:
        a->step.time_step = TIME_STEP;
        a->step.sub_step_count = SUB_STEP_COUNT;
        return true;
    case BODY_CREATE_SHAPE:
        a->new_shape.def = cairn_default_shape_def();
        return true;
    case BODY_CREATE_VEHICLE:
    case VEHICLE_SET_SETTINGS:
        a->vehicle = cairn_default_vehicle_def((cairn_vehicle_preset)take_below(in, 4)).settings;
        return true;
    case VEHICLE_ADD_WHEEL:
    case VEHICLE_SET_WHEEL:
        a->wheel.def = cairn_default_vehicle_def((cairn_vehicle_preset)take_below(in, 4)).wheels[0];
        return true;
    default:
        if (creates_joint(c->number) || configures_joint(c->number)) {
            start_joint(w, c, in);
            return true;
        }
        return false;
    }
}

static void set_plain_value(const world *w, const field *f, void *value) {
    bool is_key = f->kind == FIELD_WIDE_BITS && strcmp(f->name, "body") == 0;
    if (f->kind == FIELD_BOOL) {
        *(bool *)value = true;
    } else if (f->kind == FIELD_INTEGER) {
        *(int32_t *)value = 2;
    } else if (f->kind == FIELD_WIDE_BITS) {
        *(uint64_t *)value = is_key ? key_of_body(w, w->state.bodies.count - 1) : UINT64_MAX;
    } else if (f->kind == FIELD_FLOAT) {
        *(float *)value = 0.75f;
    } else if (f->kind == FIELD_VECTOR) {
        *(vec3 *)value = xyz(0.5f, 1, 0);
    } else if (f->kind == FIELD_POSITION) {
        *(cairn_position *)value = at(0, 1, 0);
    } else if (f->kind == FIELD_INERTIA) {
        *(mat3 *)value = (mat3){{1, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    } else if (f->kind == FIELD_ROTATION) {
        *(quat *)value = QUAT_IDENTITY;
    } else if (f->kind == FIELD_NAME) {
        *(const char **)value = "wood";
    }
}

/// A field other than geometry or a fabric.
static void take_value(const field *f, void *value, input *in) {
    static const char *const names[] = {NULL, "", "rubber", "cairn ragdoll", "%s%n\xff"};
    static cairn_surface_material materials[RANDOM_MATERIAL_COUNT];
    if (f->kind == FIELD_BOOL) {
        *(bool *)value = !*(bool *)value;
    } else if (f->kind == FIELD_INTEGER || f->kind == FIELD_BITS) {
        *(int32_t *)value = take_integer(in);
    } else if (f->kind == FIELD_WIDE_BITS) {
        uint32_t bit = take_below(in, 64);
        *(uint64_t *)value = *(uint64_t *)value ^ UINT64_C(1) << bit;
    } else if (f->kind == FIELD_FLOAT) {
        *(float *)value = take_extreme(in);
    } else if (f->kind == FIELD_VECTOR) {
        *(vec3 *)value = take_vector(in);
    } else if (f->kind == FIELD_POSITION) {
        *(cairn_position *)value = take_position(in);
    } else if (f->kind == FIELD_INERTIA) {
        vec3 moments = take_vector(in);
        float product = take_number(in);
        *(mat3 *)value = (mat3){{moments.x, product, 0}, {product, moments.y, 0}, {0, 0, moments.z}};
    } else if (f->kind == FIELD_ROTATION) {
        *(quat *)value = take_rotation(in);
    } else if (f->kind == FIELD_NAME) {
        *(const char **)value = names[take_below(in, COUNT_OF(names))];
    } else if (f->kind == FIELD_MATERIALS) {
        for (int i = 0; i < RANDOM_MATERIAL_COUNT; i++) {
            materials[i] = cairn_default_surface_material();
            materials[i].friction = take_number(in);
            materials[i].tangent_velocity = take_vector(in);
        }
        memcpy(value, &(material_span){materials, (int)take_below(in, RANDOM_MATERIAL_COUNT + 1)}, MATERIAL_SPAN_SIZE);
    }
}

static void keep_affordable(command *c) {
    int *count = c->number == WORLD_STEP ? &c->arguments.step.sub_step_count : NULL;
    if (c->number == WORLD_CREATE_SOFT_BODY || c->number == SOFT_BODY_SET_DEF) {
        count = &c->arguments.soft.def.sub_steps;
    }
    if (count && *count > MOST_SUB_STEPS && *count <= CAIRN_MAX_SUB_STEPS) {
        *count = MOST_SUB_STEPS;
    }
    break_rule *rule = &c->arguments.fracture.rule;
    bool breaks = c->number == BODY_FRACTURE || c->number == BODY_SET_BREAKABLE;
    if (breaks && rule->pieces > MOST_PIECES && rule->pieces <= CAIRN_MAX_FRACTURE_PIECES) {
        rule->pieces = MOST_PIECES;
    }
}

bool submit_command(cairn_world_id world_id, command_number number, input *in) {
    world *w = cn_read_world(__func__, world_id);
    bool needs_fabric = number == WORLD_CREATE_SOFT_BODY;
    target_kind kind = needs_fabric ? TARGET_SOFT_BODY : TARGET_OF(number);
    uint32_t object = kind == TARGET_WORLD ? 0 : take_object(w, kind, number, in);
    if (object == NONE) {
        return false;
    }
    command c;
    memset(&c, 0, sizeof c);
    c.number = number;
    c.target = needs_fabric ? 0 : object;
    bool has_defaults = start_from_defaults(w, &c, in);
    if (needs_fabric) {
        c.arguments.soft.fabric = fabric_of(w, soft_body_at(w, object));
    }

    const field *fields = cn_describe_command(number)->fields;
    uint32_t field_count = 0;
    cairn_geometry geometry = {0};
    for (const field *f = fields; f->kind != FIELD_END; f++, field_count++) {
        void *value = (char *)&c.arguments + f->offset;
        if (f->kind == FIELD_GEOMETRY) {
            *(cairn_geometry *)value = geometry = take_geometry(in);
        } else if (!has_defaults) {
            set_plain_value(w, f, value);
        }
    }
    for (uint32_t count = field_count > 0 ? take_below(in, 4) : 0; count > 0; count--) {
        const field *f = &fields[take_below(in, field_count)];
        take_value(f, (char *)&c.arguments + f->offset, in);
    }
    keep_affordable(&c);
    cn_begin_call(__func__);
    cn_submit(w, &c);
    destroy_random_geometry(&geometry);
    return true;
}
