// What happened in the last step.
//
// Events come in a fixed order and stay readable until the next step or restore, whatever else is changed meanwhile.
// The handles in them may therefore be stale.
#ifndef CAIRN_EVENTS_H
#define CAIRN_EVENTS_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

/// Two shapes that touch. Where they do so in several places, the point, the normal and the materials are those of the
/// place that pushed hardest.
typedef struct cairn_contact_event {
    cairn_shape_id shape_id_a, shape_id_b;           ///< the two shapes
    cairn_body_id body_id_a, body_id_b;              ///< their bodies
    cairn_position point;                            ///< the centre of the contact, as the step began
    cairn_vec3 normal;                               ///< from A to B
    float normal_impulse;                            ///< N s, over the step and over all the places
    uint64_t user_material_id_a, user_material_id_b; ///< of the two surfaces there
    float approach_speed;                            ///< m/s, in a hit event; otherwise zero
} cairn_contact_event;

/// Two shapes began to touch. Sent if either has `enable_contact_events`.
typedef cairn_contact_event cairn_contact_begin_event;

/// Two shapes that began to touch in an earlier step still do, and are awake. Sent if either has
/// `enable_persist_events`.
typedef cairn_contact_event cairn_contact_persist_event;

/// Two shapes met faster than the world's hit threshold, at the point that closed fastest. Sent if either has
/// `enable_hit_events`.
typedef cairn_contact_event cairn_contact_hit_event;

/// Two shapes stopped touching. Every begin gets one end. Sleep ends nothing; an end caused between steps, as by
/// destroying or disabling a body, comes with the next step.
typedef struct cairn_contact_end_event {
    cairn_shape_id shape_id_a, shape_id_b; ///< the two shapes
    cairn_body_id body_id_a, body_id_b;    ///< their bodies
} cairn_contact_end_event;

/// A shape entered or left a sensor, judged at the end of the step. Sent if both have `enable_sensor_events`, and every
/// begin gets one end. A fast shape that passes right through begins in that step and ends in the next. Sensors do not
/// see each other, and one on a static body does not see static shapes.
typedef struct cairn_sensor_event {
    cairn_shape_id sensor_shape_id, visitor_shape_id; ///< the sensor, and what entered or left it
    cairn_body_id sensor_body_id, visitor_body_id;    ///< their bodies
} cairn_sensor_event;

/// One for every body that was awake in the step: the list that a renderer needs.
typedef struct cairn_body_event {
    cairn_transform transform; ///< of its origin, at the end of the step
    cairn_body_id body_id;     ///< that was awake
    uint64_t user_data;        ///< the body's
    bool fell_asleep;          ///< in this step
} cairn_body_event;

/// An awake joint's force or torque, as the mean over the step, was above its threshold.
typedef struct cairn_joint_event {
    cairn_joint_id joint_id;            ///< stale if it has broken
    cairn_body_id body_id_a, body_id_b; ///< its bodies
    uint64_t user_data;                 ///< the joint's
    cairn_vec3 force;                   ///< N, on B
    cairn_vec3 torque;                  ///< N m, on B
    bool has_broken;                    ///< it was breakable, and the step has destroyed it
} cairn_joint_event;

typedef enum cairn_runaway_cause {
    CAIRN_RUNAWAY_OVERFLOW = 0,     ///< its motion stopped being finite, or nearly so
    CAIRN_RUNAWAY_OUT_OF_RANGE = 1, ///< it would have passed CAIRN_MAX_COORDINATE
} cairn_runaway_cause;

/// The step left something where it was, with no velocity, as it could not go on. It is still in the world, and is
/// reported again if the cause remains. docs/limits.md says what becomes of its neighbours.
typedef struct cairn_runaway_event {
    cairn_body_id body_id;           ///< a character's own, or a vehicle's chassis; null for a soft body
    cairn_soft_body_id soft_body_id; ///< null for any other
    uint64_t user_data;              ///< of whichever it is
    cairn_runaway_cause cause;       ///< why it was halted
} cairn_runaway_event;

/// Events of one kind, owned by the world. Event `i` starts `i * stride` bytes after `data`; the stride lets later
/// releases add fields.
typedef struct cairn_event_array {
    const void *data; ///< the first event
    int count;        ///< of events
    int stride;       ///< bytes from each to the next
} cairn_event_array;

// The last step's events of each kind. A sensor's begins and ends are both cairn_sensor_event.
CAIRN_API cairn_event_array cairn_world_get_contact_begin_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_contact_end_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_contact_hit_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_contact_persist_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_sensor_begin_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_sensor_end_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_body_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_joint_events(cairn_world_id world);
CAIRN_API cairn_event_array cairn_world_get_runaway_events(cairn_world_id world);

// The same events, one at a time. An index out of range is refused with null.
CAIRN_API int cairn_world_contact_begin_event_count(cairn_world_id world);
CAIRN_API const cairn_contact_begin_event *cairn_world_contact_begin_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_contact_end_event_count(cairn_world_id world);
CAIRN_API const cairn_contact_end_event *cairn_world_contact_end_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_contact_hit_event_count(cairn_world_id world);
CAIRN_API const cairn_contact_hit_event *cairn_world_contact_hit_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_contact_persist_event_count(cairn_world_id world);
CAIRN_API const cairn_contact_persist_event *cairn_world_contact_persist_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_sensor_begin_event_count(cairn_world_id world);
CAIRN_API const cairn_sensor_event *cairn_world_sensor_begin_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_sensor_end_event_count(cairn_world_id world);
CAIRN_API const cairn_sensor_event *cairn_world_sensor_end_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_body_event_count(cairn_world_id world);
CAIRN_API const cairn_body_event *cairn_world_body_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_joint_event_count(cairn_world_id world);
CAIRN_API const cairn_joint_event *cairn_world_joint_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_runaway_event_count(cairn_world_id world);
CAIRN_API const cairn_runaway_event *cairn_world_runaway_event(cairn_world_id world, int index);

/// Kinds of event, to be combined with `|`.
enum {
    CAIRN_EVENTS_CONTACT = 1, ///< begin and end
    CAIRN_EVENTS_HIT = 2,
    CAIRN_EVENTS_PERSIST = 4,
    CAIRN_EVENTS_SENSOR = 8, ///< begin and end
};

/// Reports these kinds for every shape, whatever its flags. This is not part of the world's state: it changes no
/// result, and outlasts a restore.
CAIRN_API cairn_status cairn_world_set_forced_events(cairn_world_id world, uint32_t kinds);
/// The kinds last set; none at first.
CAIRN_API uint32_t cairn_world_get_forced_events(cairn_world_id world);

CAIRN_END_DECLS

#endif
