// The sections that keep begins and ends paired: ends that wait for a step to report them, and visits to sensors.
#include "persist/save_sections.h"
#include "state/registry.h"

/// The handles of a meeting. One of something destroyed has its key, and a serial that nothing has had.
typedef struct participants {
    cairn_shape_id shapes[2];
    cairn_body_id bodies[2];
} participants;

static saved_meeting describe_meeting(participants who, bool is_reported, bool is_passing) {
    return (saved_meeting){{cairn_shape_key(who.shapes[0]), cairn_shape_key(who.shapes[1])},
                           {cairn_body_key(who.bodies[0]), cairn_body_key(who.bodies[1])},
                           is_reported,
                           is_passing};
}

static cairn_status find_participants(const world *w, const saved_meeting *saved, participants *who) {
    for (int side = 0; side < 2; side++) {
        cairn_key shape_key = saved->shapes[side];
        cairn_key body_key = saved->bodies[side];
        if (cn_check_saved_key(shape_key) != CAIRN_OK || cn_check_saved_key(body_key) != CAIRN_OK) {
            return CAIRN_ERROR_BAD_DATA;
        }
        uint32_t shape_index = cn_find_shape(w, shape_key);
        uint32_t body_index = cn_find_body(w, body_key);
        who->shapes[side] = (cairn_shape_id){key_index(shape_key), key_generation(shape_key), w->id,
                                             shape_index != NONE ? shape_at(w, shape_index)->serial : 0};
        who->bodies[side] = (cairn_body_id){key_index(body_key), key_generation(body_key), w->id,
                                            body_index != NONE ? body_at(w, body_index)->serial : 0};
    }
    return CAIRN_OK;
}

static const field end_fields[] = {
    SAVED_AS("shape_a", meeting.shapes[0], WIDE_BITS, ANY),
    SAVED_AS("shape_b", meeting.shapes[1], WIDE_BITS, ANY),
    SAVED_AS("body_a", meeting.bodies[0], WIDE_BITS, ANY),
    SAVED_AS("body_b", meeting.bodies[1], WIDE_BITS, ANY),
    SAVED(meeting, is_reported, BOOL, ANY),
    {0},
};

static void write_ends(saver *s) {
    for (uint32_t i = 0; i < s->w->state.pending_ends.count; i++) {
        const pending_end *end = &s->w->state.pending_ends.data[i];
        participants who = {{end->event.shape_id_a, end->event.shape_id_b},
                            {end->event.body_id_a, end->event.body_id_b}};
        cn_put_record(s, &(save_record){.meeting = describe_meeting(who, end->reported, false)});
    }
}

static cairn_status read_end(loader *l, const save_record *record) {
    world_state *state = &l->w->state;
    participants who;
    cairn_status status = find_participants(l->w, &record->meeting, &who);
    if (status != CAIRN_OK) {
        return status;
    }
    // Every touch must still have room to end.
    if (!array_reserve(state->pending_ends, (uint64_t)state->pending_ends.count + 1 + state->core.touching_count)) {
        return cn_refuse_out_of_memory();
    }
    cairn_contact_end_event event = {who.shapes[0], who.shapes[1], who.bodies[0], who.bodies[1]};
    array_push(state->pending_ends, (pending_end){event, record->meeting.is_reported});
    return CAIRN_OK;
}

const save_section cn_end_section = {
    .tag = "ENDS",
    .name = "save.ends",
    .fields = end_fields,
    .write = write_ends,
    .read = read_end,
};

static const field visit_fields[] = {
    SAVED_AS("sensor", meeting.shapes[0], WIDE_BITS, ANY),
    SAVED_AS("visitor", meeting.shapes[1], WIDE_BITS, ANY),
    SAVED_AS("sensor_body", meeting.bodies[0], WIDE_BITS, ANY),
    SAVED_AS("visitor_body", meeting.bodies[1], WIDE_BITS, ANY),
    SAVED(meeting, is_reported, BOOL, ANY),
    SAVED(meeting, is_passing, BOOL, ANY),
    {0},
};

static void write_visits(saver *s) {
    for (uint32_t i = 0; i < s->w->state.overlaps.count; i++) {
        const sensor_overlap *overlap = &s->w->state.overlaps.data[i];
        const cairn_sensor_event *event = &overlap->event;
        participants who = {{event->sensor_shape_id, event->visitor_shape_id},
                            {event->sensor_body_id, event->visitor_body_id}};
        cn_put_record(s, &(save_record){.meeting = describe_meeting(who, overlap->reported, overlap->is_passing)});
    }
}

static uint64_t rank_of(const cairn_sensor_event *event) {
    return (uint64_t)event->sensor_shape_id.index << INDEX_BITS | event->visitor_shape_id.index;
}

static cairn_status read_visit(loader *l, const save_record *record) {
    world_state *state = &l->w->state;
    participants who;
    cairn_status status = find_participants(l->w, &record->meeting, &who);
    if (status != CAIRN_OK) {
        return status;
    }
    cairn_sensor_event event = {who.shapes[0], who.shapes[1], who.bodies[0], who.bodies[1]};
    if (l->ordinal > 0 && rank_of(&event) <= rank_of(&state->overlaps.data[l->ordinal - 1].event)) {
        return REFUSE_RECORD("visits must be in the order of the sensors' indices, and then of the visitors'");
    }
    if (!array_reserve(state->overlaps, state->overlaps.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    array_push(state->overlaps, (sensor_overlap){event, record->meeting.is_reported, record->meeting.is_passing});
    return CAIRN_OK;
}

const save_section cn_visit_section = {
    .tag = "VISI",
    .name = "save.visits",
    .fields = visit_fields,
    .write = write_visits,
    .read = read_visit,
};
