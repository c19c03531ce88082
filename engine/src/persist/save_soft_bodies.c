// The sections of soft bodies. All that they remember is in the description, so they need no continuation.
#include "persist/save_sections.h"
#include "systems/soft_body.h"

static_assert(offsetof(save_record, soft.def) == offsetof(command_arguments, soft.def),
              "a command's fields serve a record");

static const field soft_body_fields[] = {
    SAVED(soft, key, WIDE_BITS, ANY),
    SAVED(soft, fabric, FABRIC, ANY),
    SAVED(soft.def, origin, POSITION, VAST),
    SAVED(soft.def, rotation, ROTATION, UNIT),
    SAVED(soft, is_awake, BOOL, ANY),
    SAVED(soft, is_newly_pinned, BOOL, ANY),
    SAVED(soft, rest_time, FLOAT, FRACTION),
    SAVED(soft, surroundings, WIDE_BITS, ANY),
    {0},
};

static const field *setting_fields(const save_record *record) {
    (void)record;
    return cn_describe_command(SOFT_BODY_SET_DEF)->fields;
}

static cairn_key key_of(const world *w, uint32_t index) {
    return cn_object_key(w, TARGET_SOFT_BODY, index);
}

static void write_soft_bodies(saver *s) {
    FOR_EACH_SOFT_BODY (index, s->w) {
        const soft_body *soft = soft_body_at(s->w, index);
        save_record record = {.soft = {soft->def, fabric_of(s->w, soft), key_of(s->w, index), soft->flags & SOFT_AWAKE,
                                       soft->flags & SOFT_NEWLY_PINNED, soft->rest_time, soft->surroundings}};
        record.soft.def.origin = soft->origin;
        record.soft.def.rotation = soft->rotation;
        cn_put_record(s, &record);
    }
}

static cairn_status open_soft_bodies(loader *l) {
    return open_pool(l, l->w->state.soft_bodies, SECTION_SOFT_BODIES, SECTION_FREE_SOFT_BODIES);
}

static cairn_status read_soft_body(loader *l, const save_record *record) {
    const saved_soft_body *saved = &record->soft;
    if (!saved->fabric || saved->fabric->rest.count > record_count(l, SECTION_PARTICLES) - l->particle_count) {
        return REFUSE_RECORD("a soft body needs a fabric, and a record for each of its particles");
    }
    l->particle_count += saved->fabric->rest.count;
    command c = {.number = WORLD_CREATE_SOFT_BODY, .arguments.soft = {saved->def, saved->fabric}};
    cairn_status status = cn_aim_at_key(l, TARGET_SOFT_BODY, saved->key);
    status = status == CAIRN_OK ? cn_apply_command(l->w, &c) : status;
    if (status == CAIRN_OK) {
        soft_body *soft = edit_soft_body(l->w, c.created);
        soft->origin = saved->def.origin;
        soft->flags = with_flag(soft->flags, SOFT_AWAKE, saved->is_awake);
        soft->flags = with_flag(soft->flags, SOFT_NEWLY_PINNED, saved->is_newly_pinned);
        soft->rest_time = saved->rest_time;
        soft->surroundings = saved->surroundings;
    }
    return status;
}

const save_section cn_soft_body_section = {
    .tag = "SOFT",
    .name = "save.soft_bodies",
    .fields = soft_body_fields,
    .kind_fields = setting_fields,
    .write = write_soft_bodies,
    .begin = open_soft_bodies,
    .read = read_soft_body,
};

const save_section cn_free_soft_body_section = FREE_KEY_SECTION("XSOF", "save.free_soft_bodies", TARGET_SOFT_BODY);

static const field particle_fields[] = {
    SAVED(particle, position, VECTOR, VAST),
    SAVED(particle, velocity, VECTOR, VAST),
    {0},
};

static void write_particles(saver *s) {
    FOR_EACH_SOFT_BODY (index, s->w) {
        const soft_body *soft = soft_body_at(s->w, index);
        for (uint32_t i = 0; i < fabric_of(s->w, soft)->rest.count; i++) {
            vec3 velocity = particle_velocity(blocks_of(s->w, soft), i);
            cn_put_record(s, &(save_record){.particle = {particles_of(s->w, soft)[i].position, velocity}});
        }
    }
}

static cairn_status open_particles(loader *l) {
    l->last_index = 0;
    return l->particle_count == record_count(l, SECTION_PARTICLES)
               ? CAIRN_OK
               : REFUSE_RECORD("the save has more particles than its soft bodies do");
}

/// The soft bodies were made in the order of their records, so the particles lie in that order too, between padding.
static cairn_status read_particle(loader *l, const save_record *record) {
    world_state *state = &l->w->state;
    while (state->particles.data[l->last_index].inverse_mass == 0.0f) {
        l->last_index++;
    }
    state->particles.data[l->last_index].position = record->particle.position;
    set_particle_velocity(state->particle_blocks.data, l->last_index++, record->particle.velocity);
    return CAIRN_OK;
}

static cairn_status measure_soft_bodies(loader *l) {
    FOR_EACH_SOFT_BODY (index, l->w) {
        cn_measure_soft_body(l->w, index);
    }
    return CAIRN_OK;
}

const save_section cn_particle_section = {
    .tag = "PART",
    .name = "save.particles",
    .fields = particle_fields,
    .write = write_particles,
    .begin = open_particles,
    .read = read_particle,
    .end = measure_soft_bodies,
};

static const field pin_fields[] = {
    SAVED(pin, soft_body, WIDE_BITS, ANY), SAVED(pin.pin, particle, BITS, ANY),   SAVED(pin.pin, body, WIDE_BITS, ANY),
    SAVED(pin.pin, point, POSITION, ANY),  SAVED(pin.pin, force, VECTOR, FINITE), {0},
};

static void write_pins(saver *s) {
    FOR_EACH_SOFT_BODY (index, s->w) {
        const soft_body *soft = soft_body_at(s->w, index);
        for (uint32_t place = 0; place < soft->pin_count; place++) {
            cn_put_record(s, &(save_record){.pin = {key_of(s->w, index), *pin_at(s->w, soft, place)}});
        }
    }
}

/// Its body may be gone, as a world's may be until its next step.
static cairn_status read_pin(loader *l, const save_record *record) {
    uint32_t index = cn_find_object(l->w, TARGET_SOFT_BODY, record->pin.soft_body);
    if (index == NONE || record->pin.pin.particle >= fabric_of(l->w, soft_body_at(l->w, index))->rest.count) {
        return REFUSE_RECORD("a pin must hold a particle of one of the save's soft bodies");
    }
    return unless_out_of_memory(cn_store_pin(l->w, index, record->pin.pin));
}

const save_section cn_pin_section = {
    .tag = "PINS",
    .name = "save.pins",
    .fields = pin_fields,
    .write = write_pins,
    .read = read_pin,
};
