// The sections of fracture: cut faces, breakable bodies, and debris.
#include "persist/save_sections.h"
#include "state/fracture_table.h"
#include "state/registry.h"

#define CUT_WORD(i) SAVED_AS("faces_" #i, cuts.words[i], WIDE_BITS, ANY)

static const field cut_fields[] = {
    SAVED(cuts, shape, WIDE_BITS, ANY), CUT_WORD(0), CUT_WORD(1), CUT_WORD(2), CUT_WORD(3), {0},
};

static_assert(sizeof((saved_cuts *)0)->words == sizeof(face_set), "a bit for each face");

static void write_cuts(saver *s) {
    for (uint32_t index = 0; index < s->w->state.shapes.count; index++) {
        const shape *own = shape_at(s->w, index);
        if (pool_is_live(s->w->state.shapes, index) && own->type == CAIRN_SHAPE_HULL &&
            memcmp(&own->cut_faces, &(face_set){0}, sizeof(face_set)) != 0) {
            save_record record = {.cuts.shape = cairn_shape_key(shape_handle(s->w, index))};
            memcpy(record.cuts.words, &own->cut_faces, sizeof(face_set));
            cn_put_record(s, &record);
        }
    }
}

static cairn_status read_cuts(loader *l, const save_record *record) {
    uint32_t index = cn_find_shape(l->w, record->cuts.shape);
    if (index == NONE || shape_at(l->w, index)->type != CAIRN_SHAPE_HULL) {
        return REFUSE_RECORD("shape must be one of the save's hulls");
    }
    memcpy(&edit_shape(l->w, index)->cut_faces, record->cuts.words, sizeof(face_set));
    return CAIRN_OK;
}

const save_section cn_cut_section = {
    .tag = "CUTS",
    .name = "save.cuts",
    .fields = cut_fields,
    .write = write_cuts,
    .read = read_cuts,
};

static const field breakable_fields[] = {
    SAVED(breakable, body, WIDE_BITS, ANY),
    BREAK_RULE_FIELDS(SAVED, breakable.rule),
    SAVED(breakable, blow, FLOAT, NOT_NEGATIVE),
    SAVED(breakable, blow_point, VECTOR, VAST),
    {0},
};

static void write_breakables(saver *s) {
    for (uint32_t index = 0; index < s->w->state.bodies.count; index++) {
        const fracture_record *own = cn_find_fracture(s->w, index);
        if (is_breakable(own)) {
            saved_breakable saved = {cairn_body_key(body_handle(s->w, index)), own->rule, own->blow, own->blow_point};
            cn_put_record(s, &(save_record){.breakable = saved});
        }
    }
}

static cairn_status read_breakable(loader *l, const save_record *record) {
    const saved_breakable *saved = &record->breakable;
    uint32_t index = cn_find_body(l->w, saved->body);
    if (index == NONE || is_breakable(cn_find_fracture(l->w, index))) {
        return REFUSE_RECORD("body must be one of the save's, and not listed before");
    }
    if (!cn_reserve_fractures(l->w, 1)) {
        return cn_refuse_out_of_memory();
    }
    cn_set_break_rule(l->w, index, &saved->rule);
    if (saved->blow > 0.0f) {
        cn_strike(l->w, index, saved->blow, saved->blow_point);
    }
    return CAIRN_OK;
}

const save_section cn_breakable_section = {
    .tag = "BRKB",
    .name = "save.breakables",
    .fields = breakable_fields,
    .write = write_breakables,
    .read = read_breakable,
};

// Times are doubles, which the fields carry as their bits.

static const field debris_fields[] = {
    SAVED(debris, body, WIDE_BITS, ANY),
    SAVED(debris, expiry, WIDE_BITS, ANY),
    {0},
};

static void write_debris(saver *s) {
    FOR_EACH_DEBRIS (index, s->w) {
        const fracture_record *own = &s->w->state.fractures.data[index];
        cn_put_record(s, &(save_record){.debris = {cairn_body_key(body_handle(s->w, own->body)), own->expiry}});
    }
}

static cairn_status read_debris(loader *l, const save_record *record) {
    uint32_t index = cn_find_body(l->w, record->debris.body);
    if (index == NONE || is_debris(cn_find_fracture(l->w, index))) {
        return REFUSE_RECORD("body must be one of the save's, and not listed before");
    }
    if (!(record->debris.expiry >= 0.0)) {
        return REFUSE_RECORD("expiry must be a time that is not negative");
    }
    if (!cn_reserve_fractures(l->w, 1)) {
        return cn_refuse_out_of_memory();
    }
    cn_add_debris(l->w, index, record->debris.expiry);
    return CAIRN_OK;
}

const save_section cn_debris_section = {
    .tag = "DEBR",
    .name = "save.debris",
    .fields = debris_fields,
    .write = write_debris,
    .read = read_debris,
};

static const field clearing_fields[] = {
    SAVED(clearing, debris_limit, INTEGER, OBJECT_COUNT),
    SAVED(clearing, clock, WIDE_BITS, ANY),
    {0},
};

static void write_clearing(saver *s) {
    const fracture_core *core = &s->w->state.core.fracture;
    if (core->debris_limit != CAIRN_MAX_OBJECTS || core->debris_count > 0) {
        cn_put_record(s, &(save_record){.clearing = {core->debris_limit, core->clock}});
    }
}

static cairn_status read_clearing(loader *l, const save_record *record) {
    fracture_core *core = &l->w->state.core.fracture;
    double clock = record->clearing.clock;
    if (l->ordinal > 0 || !(clock >= 0.0 && clock <= (core->debris_count > 0 ? (double)FLT_MAX : 0.0))) {
        return REFUSE_RECORD("there must be one clock, which is finite, and 0 if there is no debris");
    }
    core->debris_limit = record->clearing.debris_limit;
    core->clock = clock;
    return CAIRN_OK;
}

const save_section cn_clearing_section = {
    .tag = "DCLK",
    .name = "save.debris_clock",
    .fields = clearing_fields,
    .write = write_clearing,
    .read = read_clearing,
};
