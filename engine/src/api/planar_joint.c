// The public functions of 2d.h for joints. A table says where each field of the one 2D definition is in each kind's
// own.
#include "api/defaults.h"
#include "api/joint_access.h"
#include "api/planar_access.h"
#include "dynamics/contact.h"
#include "dynamics/joint.h"

/// The power of length in a number, or else that it is a flag.
enum { PLAIN, LENGTH, AREA, FLAG };

enum { EVERY_KIND = UINT8_MAX };

#define SAME(kind, flat, whole, unit) \
    { #flat, kind, unit, offsetof(cairn_joint_def_2d, flat), offsetof(any_joint_def, whole) }
#define BASE(flat, whole, unit) SAME(EVERY_KIND, flat, base.whole, unit)
#define DISTANCE(flat, whole, unit) SAME(CAIRN_JOINT_DISTANCE, flat, distance.whole, unit)
#define REVOLUTE(flat, whole, unit) SAME(CAIRN_JOINT_REVOLUTE, flat, revolute.whole, unit)
#define PRISMATIC(flat, whole, unit) SAME(CAIRN_JOINT_PRISMATIC, flat, prismatic.whole, unit)
#define WHEEL(flat, whole, unit) SAME(CAIRN_JOINT_WHEEL, flat, wheel.whole, unit)
#define WELD(flat, whole, unit) SAME(CAIRN_JOINT_WELD, flat, weld.whole, unit)
#define MOTOR(flat, whole, unit) SAME(CAIRN_JOINT_MOTOR, flat, motor.whole, unit)

#define ONE_FREEDOM(KIND, own_target, own_lower, own_upper, own_force, unit)                                        \
    KIND(enable_spring, enable_spring, FLAG), KIND(hertz, hertz, PLAIN), KIND(damping_ratio, damping_ratio, PLAIN), \
        KIND(target, own_target, unit), KIND(enable_limit, enable_limit, FLAG), KIND(lower, own_lower, unit),       \
        KIND(upper, own_upper, unit), KIND(enable_motor, enable_motor, FLAG), KIND(motor_speed, motor_speed, unit), \
        KIND(max_motor_force, own_force, (unit) == PLAIN ? AREA : LENGTH)

#define TWO_SPRINGS(KIND)                                                               \
    KIND(hertz, linear_hertz, PLAIN), KIND(damping_ratio, linear_damping_ratio, PLAIN), \
        KIND(angular_hertz, angular_hertz, PLAIN), KIND(angular_damping_ratio, angular_damping_ratio, PLAIN)

static const struct {
    const char *name;
    uint8_t kind, unit;
    uint16_t flat, whole; ///< offsets
} pairs[] = {
    BASE(local_anchor_a.x, local_frame_a.p.x, LENGTH),
    BASE(local_anchor_a.y, local_frame_a.p.y, LENGTH),
    BASE(local_anchor_b.x, local_frame_b.p.x, LENGTH),
    BASE(local_anchor_b.y, local_frame_b.p.y, LENGTH),
    BASE(force_threshold, force_threshold, LENGTH),
    BASE(torque_threshold, torque_threshold, AREA),
    BASE(is_breakable, is_breakable, FLAG),
    BASE(collide_connected, collide_connected, FLAG),
    ONE_FREEDOM(DISTANCE, length, min_length, max_length, max_motor_force, LENGTH),
    ONE_FREEDOM(REVOLUTE, target_angle, lower_angle, upper_angle, max_motor_torque, PLAIN),
    ONE_FREEDOM(PRISMATIC, target_translation, lower_translation, upper_translation, max_motor_force, LENGTH),
    WHEEL(enable_spring, enable_suspension_spring, FLAG),
    WHEEL(hertz, suspension_hertz, PLAIN),
    WHEEL(damping_ratio, suspension_damping_ratio, PLAIN),
    WHEEL(enable_limit, enable_suspension_limit, FLAG),
    WHEEL(lower, lower_suspension_limit, LENGTH),
    WHEEL(upper, upper_suspension_limit, LENGTH),
    WHEEL(enable_motor, enable_spin_motor, FLAG),
    WHEEL(motor_speed, spin_speed, PLAIN),
    WHEEL(max_motor_force, max_spin_torque, AREA),
    TWO_SPRINGS(WELD),
    TWO_SPRINGS(MOTOR),
    MOTOR(linear_velocity.x, linear_velocity.x, LENGTH),
    MOTOR(linear_velocity.y, linear_velocity.y, LENGTH),
    MOTOR(max_velocity_force, max_velocity_force, LENGTH),
    MOTOR(motor_speed, angular_velocity.z, PLAIN),
    MOTOR(max_motor_force, max_velocity_torque, AREA),
    MOTOR(max_spring_force, max_spring_force, LENGTH),
    MOTOR(max_spring_torque, max_spring_torque, AREA),
};

static const cairn_joint_def_2d joint_defaults = {
    .header = {JOINT_DEF_2D, sizeof(cairn_joint_def_2d)},
    .max_spring_force = INFINITY,
    .max_spring_torque = INFINITY,
    .force_threshold = INFINITY,
    .torque_threshold = INFINITY,
};

static bool is_pair_of(size_t index, uint32_t kind) {
    return pairs[index].kind == kind || pairs[index].kind == EVERY_KIND;
}

/// Copies a kind's fields from a 2D definition to its own, or back.
static void copy_fields(const planar_call *call, uint32_t kind, const void *source, void *target, bool is_inward) {
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!is_pair_of(i, kind)) {
            continue;
        }
        const void *from = (const char *)source + (is_inward ? pairs[i].flat : pairs[i].whole);
        void *to = (char *)target + (is_inward ? pairs[i].whole : pairs[i].flat);
        if (pairs[i].unit == FLAG) {
            *(bool *)to = *(const bool *)from;
        } else {
            *(float *)to = (is_inward ? cn_to_meters : cn_to_units)(call, *(const float *)from, pairs[i].unit);
        }
    }
}

void cairn_init_joint_def_2d(cairn_joint_def_2d *def, size_t size, cairn_joint_type type) {
    cairn_joint_def_2d defaults = joint_defaults;
    defaults.type = type;
    if (type == CAIRN_JOINT_WHEEL) {
        copy_fields(&(planar_call){.units = 1.0}, type, cn_joint_defaults(type), &defaults, false);
    }
    cn_init_def(__func__, def, size, &defaults.header);
}

static cairn_joint_def_2d accept(planar_call *call, const cairn_joint_def_2d *def) {
    cairn_joint_def_2d given = joint_defaults;
    require(call, call->w && cn_accept_def(def, &given, &joint_defaults.header, "cairn_default_joint_def_2d"));
    if (call->w && (uint32_t)given.type >= JOINT_TYPE_COUNT) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "type must be a cairn_joint_type, got %d", (int)given.type);
        call->w = NULL;
    }
    return given;
}

/// The range of the number at an offset in a kind's own definition, which may be within a vector.
static field_range range_at(uint32_t kind, size_t offset) {
    size_t place = offsetof(command_arguments, joint.def) + offset;
    const field *f = cn_describe_command(JOINT_CONFIGURE + kind)->fields;
    while (f->kind != FIELD_END && (place < f->offset || place >= f->offset + cn_field_size(f->kind))) {
        f++;
    }
    return f->range;
}

/// Refuses in the names and the units of the 2D definition, before the command can do so in its own.
static void check_numbers(planar_call *call, const cairn_joint_def_2d *given) {
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!is_pair_of(i, given->type) || pairs[i].unit == FLAG) {
            continue;
        }
        float value = *(const float *)((const char *)given + pairs[i].flat);
        cn_take_number(call, value, pairs[i].unit, range_at(given->type, pairs[i].whole), pairs[i].name);
        if (call->w && pairs[i].flat == offsetof(cairn_joint_def_2d, upper) && given->upper < given->lower) {
            cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "upper must be at least lower, which is %g, got %g",
                      (double)given->lower, (double)given->upper);
            call->w = NULL;
        }
    }
}

static void take_joint(planar_call *call, const cairn_joint_def_2d *given, any_joint_def *whole) {
    check_numbers(call, given);
    copy_fields(call, given->type, given, whole, true);
    whole->base.local_frame_a.q = cn_take_angle(call, given->local_angle_a, "local_angle_a");
    whole->base.local_frame_b.q = cn_take_angle(call, given->local_angle_b, "local_angle_b");
}

cairn_joint_id cairn_create_joint_2d(cairn_world_id world_id, const cairn_joint_def_2d *def) {
    planar_call call = IN_WORLD(world_id);
    cairn_joint_def_2d given = accept(&call, def);
    any_joint_def whole;
    if (call.w) {
        memcpy(&whole, cn_joint_defaults(given.type), cn_joint_defaults(given.type)->header.size);
        whole.base.body_id_a = given.body_id_a;
        whole.base.body_id_b = given.body_id_b;
        take_joint(&call, &given, &whole);
    }
    return cn_end_planar(&call) == CAIRN_OK ? cn_make_joint(__func__, world_id, &whole.base, given.type)
                                            : (cairn_joint_id){0};
}

cairn_status cairn_joint_set_def_2d(cairn_joint_id joint_id, const cairn_joint_def_2d *def) {
    planar_call call = IN_JOINT(joint_id);
    cairn_joint_def_2d given = accept(&call, def);
    require(&call, call.w && cn_check_joint_type(joint_at(call.w, joint_id.index), given.type) == CAIRN_OK);
    command c = {.number = JOINT_CONFIGURE + given.type, .target = joint_id.index};
    if (call.w) {
        c.arguments.joint.def = joint_at(call.w, joint_id.index)->def;
        take_joint(&call, &given, &c.arguments.joint.def);
    }
    return cn_submit_planar(&call, &c);
}

cairn_status cairn_joint_get_def_2d(cairn_joint_id joint_id, cairn_joint_def_2d *def) {
    planar_call call = IN_JOINT(joint_id);
    cairn_def_header header = accept(&call, def).header;
    if (call.w) {
        const joint *j = joint_at(call.w, joint_id.index);
        cairn_joint_def_2d own = joint_defaults;
        own.header = header;
        own.type = (cairn_joint_type)j->type;
        own.body_id_a = body_handle(call.w, j->bodies[0]);
        own.body_id_b = body_handle(call.w, j->bodies[1]);
        own.local_angle_a = cn_give_angle(j->def.base.local_frame_a.q);
        own.local_angle_b = cn_give_angle(j->def.base.local_frame_b.q);
        copy_fields(&call, j->type, &j->def, &own, false);
        memcpy(def, &own, header.size);
    }
    return cn_end_planar(&call);
}

cairn_joint_state_2d cairn_joint_get_state_2d(cairn_joint_id joint_id) {
    planar_call call = IN_JOINT(joint_id);
    cairn_joint_state_2d state = {0};
    if (call.w) {
        const joint *j = joint_at(call.w, joint_id.index);
        joint_reading reading = cn_read_joint(call.w, j);
        bool slides =
            j->type == CAIRN_JOINT_DISTANCE || j->type == CAIRN_JOINT_PRISMATIC || j->type == CAIRN_JOINT_WHEEL;
        uint32_t row = slides ? LINEAR_ROWS : TWIST_ROW;
        state = (cairn_joint_state_2d){cn_to_units(&call, reading.positions[row], slides),
                                       cn_to_units(&call, reading.speeds[row], slides),
                                       cn_give_vector(&call, vec3_from(memory_of(call.w, j)->force)),
                                       cn_to_units(&call, memory_of(call.w, j)->torque[2], 2)};
    }
    cn_end_planar(&call);
    return state;
}
