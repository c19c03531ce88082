// The public functions of events.h, and those for the events of fracture.h.
#include "api/access.h"

static cairn_event_array events_at(const char *call, cairn_world_id id, size_t offset, size_t stride) {
    const world *w = cn_read_world(call, id);
    if (!w) {
        return (cairn_event_array){0};
    }
    const raw_array *events = (const raw_array *)((const char *)w + offset);
    return (cairn_event_array){events->data, (int)events->count, (int)stride};
}

#define EVENTS(id, member) events_at(__func__, id, offsetof(world, member), sizeof *((world *)0)->member.data)

static const void *event_at(cairn_event_array events, int index) {
    if (index >= 0 && index < events.count) {
        return (const char *)events.data + (size_t)index * (size_t)events.stride;
    }
    if (events.stride != 0) { // or else the world has been refused already
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "index must be below the count of %d, got %d", events.count, index);
    }
    return NULL;
}

cairn_event_array cairn_world_get_contact_begin_events(cairn_world_id world_id) {
    return EVENTS(world_id, begin_events);
}

int cairn_world_contact_begin_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, begin_events).count;
}

const cairn_contact_begin_event *cairn_world_contact_begin_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, begin_events), index);
}

cairn_event_array cairn_world_get_contact_end_events(cairn_world_id world_id) {
    return EVENTS(world_id, end_events);
}

int cairn_world_contact_end_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, end_events).count;
}

const cairn_contact_end_event *cairn_world_contact_end_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, end_events), index);
}

cairn_event_array cairn_world_get_contact_hit_events(cairn_world_id world_id) {
    return EVENTS(world_id, hit_events);
}

int cairn_world_contact_hit_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, hit_events).count;
}

const cairn_contact_hit_event *cairn_world_contact_hit_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, hit_events), index);
}

cairn_event_array cairn_world_get_contact_persist_events(cairn_world_id world_id) {
    return EVENTS(world_id, persist_events);
}

int cairn_world_contact_persist_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, persist_events).count;
}

const cairn_contact_persist_event *cairn_world_contact_persist_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, persist_events), index);
}

cairn_event_array cairn_world_get_sensor_begin_events(cairn_world_id world_id) {
    return EVENTS(world_id, sensor_begin_events);
}

int cairn_world_sensor_begin_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, sensor_begin_events).count;
}

const cairn_sensor_event *cairn_world_sensor_begin_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, sensor_begin_events), index);
}

cairn_event_array cairn_world_get_sensor_end_events(cairn_world_id world_id) {
    return EVENTS(world_id, sensor_end_events);
}

int cairn_world_sensor_end_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, sensor_end_events).count;
}

const cairn_sensor_event *cairn_world_sensor_end_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, sensor_end_events), index);
}

cairn_event_array cairn_world_get_body_events(cairn_world_id world_id) {
    return EVENTS(world_id, body_events);
}

int cairn_world_body_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, body_events).count;
}

const cairn_body_event *cairn_world_body_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, body_events), index);
}

cairn_event_array cairn_world_get_joint_events(cairn_world_id world_id) {
    return EVENTS(world_id, joint_events);
}

int cairn_world_joint_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, joint_events).count;
}

const cairn_joint_event *cairn_world_joint_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, joint_events), index);
}

cairn_event_array cairn_world_get_runaway_events(cairn_world_id world_id) {
    return EVENTS(world_id, runaway_events);
}

int cairn_world_runaway_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, runaway_events).count;
}

const cairn_runaway_event *cairn_world_runaway_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, runaway_events), index);
}

cairn_event_array cairn_world_get_fracture_events(cairn_world_id world_id) {
    return EVENTS(world_id, fracture_events);
}

int cairn_world_fracture_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, fracture_events).count;
}

const cairn_fracture_event *cairn_world_fracture_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, fracture_events), index);
}

cairn_event_array cairn_world_get_debris_events(cairn_world_id world_id) {
    return EVENTS(world_id, debris_events);
}

int cairn_world_debris_event_count(cairn_world_id world_id) {
    return EVENTS(world_id, debris_events).count;
}

const cairn_debris_event *cairn_world_debris_event(cairn_world_id world_id, int index) {
    return event_at(EVENTS(world_id, debris_events), index);
}

cairn_status cairn_world_set_forced_events(cairn_world_id world_id, uint32_t kinds) {
    world *w = cn_change_world(__func__, world_id);
    if (!w) {
        return refusal();
    }
    if (kinds & ~(uint32_t)(CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_PERSIST | CAIRN_EVENTS_SENSOR)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "kinds must be made of CAIRN_EVENTS_* values, got %u", kinds);
    }
    w->forced_events = kinds;
    return CAIRN_OK;
}

uint32_t cairn_world_get_forced_events(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->forced_events : 0;
}
