// The sections of characters: the living, and the keys of the destroyed.
#include "persist/save_sections.h"
#include "systems/character.h"

/// How far from 1 the squared length of a direction may be.
#define UNIT_TOLERANCE 1e-4f

static const field character_fields[] = {
    SAVED(character, key, WIDE_BITS, ANY),
    SAVED(character, body, WIDE_BITS, ANY),
    SAVED(character.record.settings, radius, FLOAT, CHARACTER_RADIUS),
    SAVED(character.record.settings, target_height, FLOAT, CHARACTER_SIZE),
    SAVED(character.record.settings, step_height, FLOAT, CHARACTER_SIZE),
    SAVED(character.record.settings, snap_distance, FLOAT, CHARACTER_SIZE),
    SAVED(character.record.settings, max_slope, FLOAT, CHARACTER_SLOPE),
    SAVED(character.record.settings, mass, FLOAT, POSITIVE_RATE),
    SAVED(character.record.settings, push_force, FLOAT, MAGNITUDE),
    SAVED(character.record.settings, gravity_scale, FLOAT, RATE),
    SAVED(character.record, up, VECTOR, UNIT),
    SAVED(character.record, height, FLOAT, CHARACTER_SIZE),
    SAVED(character.record, walk, VECTOR, SIGNED_RATE),
    SAVED(character.record.motion, velocity, VECTOR, SIGNED_MAGNITUDE),
    SAVED(character.record.motion, flight, VECTOR, SIGNED_MAGNITUDE),
    SAVED(character.record.motion, jump_speed, FLOAT, RATE),
    SAVED(character.record.motion, flags, BITS, ANY),
    SAVED(character.record.motion, ground.shape, WIDE_BITS, ANY),
    SAVED(character.record.motion, ground.offset, VECTOR, TRANSLATION),
    SAVED(character.record.motion, ground.normal, VECTOR, UNIT),
    SAVED(character.record.motion, ground.velocity, VECTOR, SIGNED_MAGNITUDE),
    SAVED(character.record.motion, ground.bearing_speed, FLOAT, SIGNED_MAGNITUDE),
    MATERIAL_FIELDS(SAVED, character.record.motion.ground.material),
    {0},
};

static_assert(sizeof(character) == 208, "a new member needs a field above, unless it is derived");

static void write_characters(saver *s) {
    for (uint32_t index = 0; index < s->w->state.characters.count; index++) {
        if (pool_is_live(s->w->state.characters, index)) {
            const character *c = character_at(s->w, index);
            saved_character saved = {cn_object_key(s->w, TARGET_CHARACTER, index),
                                     cn_object_key(s->w, TARGET_BODY, c->body), *c};
            cn_put_record(s, &(save_record){.character = saved});
        }
    }
}

static cairn_status open_characters(loader *l) {
    return open_pool(l, l->w->state.characters, SECTION_CHARACTERS, SECTION_FREE_CHARACTERS);
}

static bool can_be_body_of(const world *w, uint32_t body_index, const character *c) {
    const body *b = body_at(w, body_index);
    if (b->type != CAIRN_BODY_KINEMATIC || (b->flags & (BODY_OF_CHARACTER | BODY_LOCKS)) || b->first_shape == NONE ||
        !vec3_is_zero(body_velocity(w, b)->angular)) {
        return false;
    }
    cairn_geometry own = shape_geometry(w, shape_at(w, b->first_shape));
    cairn_capsule wanted = cn_character_capsule(c->settings.radius, c->height).capsule;
    return own.type == CAIRN_SHAPE_CAPSULE && own.capsule.radius == wanted.radius &&
           vec3_is_zero(vec3_sub(own.capsule.center1, wanted.center1)) &&
           vec3_is_zero(vec3_sub(own.capsule.center2, wanted.center2));
}

static cairn_status read_character(loader *l, const save_record *record) {
    const character *saved = &record->character.record;
    if (saved->height < 2.0f * saved->settings.radius || saved->height > saved->settings.target_height ||
        fabsf(vec3_length_squared(saved->up) - 1.0f) > UNIT_TOLERANCE || saved->motion.flags > CHARACTER_FLAGS) {
        return REFUSE_RECORD("height, up or flags is not one that a character can have");
    }
    uint32_t body_index = cn_find_body(l->w, record->character.body);
    if (body_index == NONE || !can_be_body_of(l->w, body_index, saved)) {
        return REFUSE_RECORD(
            "body must be a kinematic one of the save's, with the character's capsule and no other owner");
    }
    uint32_t index;
    cairn_status status = cn_aim_at_key(l, TARGET_CHARACTER, record->character.key);
    status = status == CAIRN_OK ? cn_adopt_character_body(l->w, body_index, &index) : status;
    if (status == CAIRN_OK) {
        character *c = edit_character(l->w, index);
        c->settings = saved->settings;
        cn_retune_character(c);
        c->up = saved->up;
        c->height = saved->height;
        c->walk = saved->walk;
        c->motion = saved->motion;
    }
    return status;
}

const save_section cn_character_section = {
    .tag = "CHAR",
    .name = "save.characters",
    .fields = character_fields,
    .write = write_characters,
    .begin = open_characters,
    .read = read_character,
};

const save_section cn_free_character_section = FREE_KEY_SECTION("XCHA", "save.free_characters", TARGET_CHARACTER);
