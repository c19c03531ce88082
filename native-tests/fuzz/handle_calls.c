#include "fuzz/handle_calls.h"

#include "api/access.h"

enum { MOST_LISTED = 16 };

/// Every kind of handle is laid out alike.
#define AS(type, id) ((type){(id).index, (id).generation, (id).world, (id).serial})

void keep_handles(cairn_world_id world, kept_handles *kept, input *in) {
    uint32_t pick = take_byte(in);
    for (target_kind kind = TARGET_BODY; kind < TARGET_KIND_END; kind++) {
        object_id ids[MOST_LISTED];
        uint32_t count = min_u32((uint32_t)cn_get_objects(__func__, world, kind, ids, MOST_LISTED), MOST_LISTED);
        if (count > 0) {
            kept->ids[kind] = ids[pick % count];
        }
    }
}

static void call(target_kind kind, object_id id, uint32_t way) {
    switch (kind) {
    case TARGET_BODY:
        way == 0   ? (void)cairn_destroy_body(id)
        : way == 1 ? (void)cairn_body_set_awake(id, true)
                   : (void)cairn_body_get_contact_data(id, NULL, 0);
        break;
    case TARGET_SHAPE:
        way == 0   ? (void)cairn_destroy_shape(AS(cairn_shape_id, id), true)
        : way == 1 ? (void)cairn_shape_set_friction(AS(cairn_shape_id, id), 1)
                   : (void)cairn_shape_get_aabb(AS(cairn_shape_id, id));
        break;
    case TARGET_JOINT:
        way == 0   ? (void)cairn_destroy_joint(AS(cairn_joint_id, id), true)
        : way == 1 ? (void)cairn_revolute_joint_enable_motor(AS(cairn_joint_id, id), true)
                   : (void)cairn_joint_get_constraint_force(AS(cairn_joint_id, id));
        break;
    case TARGET_CHARACTER:
        way == 0   ? (void)cairn_destroy_character(AS(cairn_character_id, id))
        : way == 1 ? (void)cairn_character_jump(AS(cairn_character_id, id), 3)
                   : (void)cairn_character_get_ground_body(AS(cairn_character_id, id));
        break;
    case TARGET_VEHICLE:
        way == 0   ? (void)cairn_destroy_vehicle(AS(cairn_vehicle_id, id), false)
        : way == 1 ? (void)cairn_vehicle_set_gear(AS(cairn_vehicle_id, id), 1)
                   : (void)cairn_vehicle_get_wheel_state(AS(cairn_vehicle_id, id), 0);
        break;
    default:
        way == 0   ? (void)cairn_destroy_soft_body(AS(cairn_soft_body_id, id))
        : way == 1 ? (void)cairn_soft_body_unpin(AS(cairn_soft_body_id, id), CAIRN_ALL_VERTICES)
                   : (void)cairn_soft_body_get_pin(AS(cairn_soft_body_id, id), 0);
    }
}

void call_through_handle(const kept_handles *kept, input *in) {
    const uint32_t kind_count = TARGET_KIND_END - TARGET_BODY;
    target_kind kind = TARGET_BODY + take_below(in, kind_count);
    object_id id = kept->ids[kind];
    uint32_t *words[] = {&id.index, &id.generation, &id.world, &id.serial};
    uint32_t damage = take_below(in, 16);
    if (damage > 11) {
        *words[damage % COUNT_OF(words)] += (uint32_t)take_integer(in);
    } else if (damage == 11) {
        id = kept->ids[TARGET_BODY + take_below(in, kind_count)];
    }
    bool is_valid = cn_is_valid_object(kind, id);
    call(kind, id, take_below(in, 3));
    CHECK_EQUAL(cairn_last_error().code == CAIRN_ERROR_STALE_HANDLE, !is_valid);
}
