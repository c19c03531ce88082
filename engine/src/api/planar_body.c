// The public functions of 2d.h for bodies.
#include "api/defaults.h"
#include "api/planar_access.h"

#include <cairn/loop.h>

static const cairn_body_def_2d body_defaults = {
    .header = {BODY_DEF_2D, sizeof(cairn_body_def_2d)},
    .gravity_scale = 1.0f,
    .enable_sleep = true,
    .is_awake = true,
    .is_enabled = true,
};

static cairn_motion_locks take_locks(cairn_motion_locks_2d locks) {
    return (cairn_motion_locks){.linear_x = locks.linear_x, .linear_y = locks.linear_y, .angular_z = locks.angular};
}

void cairn_init_body_def_2d(cairn_body_def_2d *def, size_t size) {
    cn_init_def(__func__, def, size, &body_defaults.header);
}

cairn_body_id cairn_create_body_2d(cairn_world_id world_id, const cairn_body_def_2d *def) {
    planar_call call = IN_WORLD(world_id);
    cairn_body_def_2d given = body_defaults;
    require(&call, call.w && cn_accept_def(def, &given, &body_defaults.header, "cairn_default_body_def_2d"));
    command c = {.number = WORLD_CREATE_BODY, .arguments.body_def = *cn_body_defaults()};
    cairn_body_def *whole = &c.arguments.body_def;
    whole->position = cn_take_position(&call, given.position);
    whole->rotation = cn_take_angle(&call, given.angle, "angle");
    whole->linear_velocity = cn_take_vector(&call, given.linear_velocity);
    whole->angular_velocity = cn_take_axial(&call, given.angular_velocity, 0, RANGE_SIGNED_RATE, "angular_velocity");
    whole->type = given.type;
    whole->linear_damping = given.linear_damping;
    whole->angular_damping = given.angular_damping;
    whole->gravity_scale = given.gravity_scale;
    whole->mass = given.mass;
    whole->motion_locks = take_locks(given.motion_locks);
    whole->enable_sleep = given.enable_sleep;
    whole->is_awake = given.is_awake;
    whole->is_bullet = given.is_bullet;
    whole->is_enabled = given.is_enabled;
    whole->allow_fast_rotation = given.allow_fast_rotation;
    whole->name = given.name;
    whole->user_data = given.user_data;
    return cn_submit_planar(&call, &c) == CAIRN_OK ? body_handle(call.w, c.created) : (cairn_body_id){0};
}

#define ON_PLANAR_BODY(command_number, ...) \
    cn_submit_planar(&call, &(command){.number = (command_number), .target = body_id.index, .arguments = {__VA_ARGS__}})

/// After a refusal, a body of zeros.
static const body *body_of(const planar_call *call, cairn_body_id id) {
    static const body nothing;
    return call->w ? body_at(call->w, id.index) : &nothing;
}

cairn_status cairn_body_set_transform_2d(cairn_body_id body_id, cairn_transform_2d transform) {
    planar_call call = IN_BODY(body_id);
    return ON_PLANAR_BODY(BODY_SET_TRANSFORM, .transform = cn_take_transform(&call, transform));
}

cairn_transform_2d cairn_body_get_transform_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    cairn_transform_2d transform = cn_give_transform(&call, body_transform(call.w, body_of(&call, body_id)));
    cn_end_planar(&call);
    return transform;
}

cairn_transform_2d cairn_body_get_interpolated_transform_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    cairn_transform whole = call.w ? cairn_body_get_interpolated_transform(body_id) : (cairn_transform){.q.w = 1.0f};
    cairn_transform_2d transform = cn_give_transform(&call, &whole);
    cn_end_planar(&call);
    return transform;
}

/// A point that is to be converted, in metres. It is checked here, so that a refusal names the 2D call.
static cairn_position take_point(planar_call *call, cairn_position_2d point, const char *name) {
    return cn_take_point(call, point, RANGE_SIGNED_MAGNITUDE, name);
}

static cairn_position_2d end_with_position(const planar_call *call, cairn_position position) {
    cairn_position_2d given = cn_give_position(call, position);
    cn_end_planar(call);
    return given;
}

static vec2 end_with_vector(const planar_call *call, vec3 vector) {
    vec2 given = cn_give_vector(call, vector);
    cn_end_planar(call);
    return given;
}

cairn_position_2d cairn_body_get_world_point_2d(cairn_body_id body_id, cairn_vec2 local_point) {
    planar_call call = IN_BODY(body_id);
    take_point(&call, (cairn_position_2d){local_point.x, local_point.y}, "local_point");
    vec3 point = cn_take_vector(&call, local_point);
    return end_with_position(&call, call.w ? cairn_body_get_world_point(body_id, point) : (cairn_position){0});
}

cairn_vec2 cairn_body_get_local_point_2d(cairn_body_id body_id, cairn_position_2d world_point) {
    planar_call call = IN_BODY(body_id);
    cairn_position point = take_point(&call, world_point, "world_point");
    return end_with_vector(&call, call.w ? cairn_body_get_local_point(body_id, point) : VEC3_ZERO);
}

cairn_position_2d cairn_body_get_world_center_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    return end_with_position(&call, call.w ? cairn_body_get_world_center(body_id) : (cairn_position){0});
}

cairn_vec2 cairn_body_get_world_point_velocity_2d(cairn_body_id body_id, cairn_position_2d world_point) {
    planar_call call = IN_BODY(body_id);
    cairn_position point = take_point(&call, world_point, "world_point");
    return end_with_vector(&call, call.w ? cairn_body_get_world_point_velocity(body_id, point) : VEC3_ZERO);
}

cairn_status cairn_body_set_motion_locks_2d(cairn_body_id body_id, cairn_motion_locks_2d locks) {
    planar_call call = IN_BODY(body_id);
    return ON_PLANAR_BODY(BODY_SET_MOTION_LOCKS, .locks = take_locks(locks));
}

cairn_motion_locks_2d cairn_body_get_motion_locks_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    cairn_motion_locks locks = call.w ? cairn_body_get_motion_locks(body_id) : (cairn_motion_locks){0};
    cn_end_planar(&call);
    return (cairn_motion_locks_2d){locks.linear_x, locks.linear_y, locks.angular_z};
}

cairn_status cairn_body_set_target_transform_2d(cairn_body_id body_id, cairn_transform_2d target, float time_step,
                                                bool wake) {
    planar_call call = IN_BODY(body_id);
    return ON_PLANAR_BODY(BODY_SET_TARGET_TRANSFORM, .target = {cn_take_transform(&call, target), time_step, wake});
}

cairn_status cairn_body_set_linear_velocity_2d(cairn_body_id body_id, cairn_vec2 velocity) {
    planar_call call = IN_BODY(body_id);
    return ON_PLANAR_BODY(BODY_SET_LINEAR_VELOCITY, .vector = cn_take_vector(&call, velocity));
}

cairn_vec2 cairn_body_get_linear_velocity_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    return end_with_vector(&call, body_velocity(call.w, body_of(&call, body_id))->linear);
}

cairn_status cairn_body_set_angular_velocity_2d(cairn_body_id body_id, float velocity) {
    planar_call call = IN_BODY(body_id);
    vec3 spin = cn_take_axial(&call, velocity, 0, RANGE_SIGNED_RATE, "velocity");
    return ON_PLANAR_BODY(BODY_SET_ANGULAR_VELOCITY, .vector = spin);
}

float cairn_body_get_angular_velocity_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    cn_end_planar(&call);
    return body_velocity(call.w, body_of(&call, body_id))->angular.z;
}

/// The command for a push at the centre comes next after that for a push at a point.
static cairn_status push(planar_call call, cairn_body_id body_id, command_number at_point, vec2 amount,
                         const cairn_position_2d *point, bool wake) {
    cairn_position place = point ? cn_take_position(&call, *point) : (cairn_position){0};
    return ON_PLANAR_BODY(at_point + !point, .push = {cn_take_vector(&call, amount), place, wake});
}

cairn_status cairn_body_apply_force_2d(cairn_body_id body_id, cairn_vec2 force, const cairn_position_2d *point,
                                       bool wake) {
    return push(IN_BODY(body_id), body_id, BODY_APPLY_FORCE, force, point, wake);
}

cairn_status cairn_body_apply_linear_impulse_2d(cairn_body_id body_id, cairn_vec2 impulse,
                                                const cairn_position_2d *point, bool wake) {
    return push(IN_BODY(body_id), body_id, BODY_APPLY_LINEAR_IMPULSE, impulse, point, wake);
}

cairn_status cairn_body_apply_torque_2d(cairn_body_id body_id, float torque, bool wake) {
    planar_call call = IN_BODY(body_id);
    vec3 amount = cn_take_axial(&call, torque, 2, RANGE_SIGNED_MAGNITUDE, "torque");
    return ON_PLANAR_BODY(BODY_APPLY_TORQUE, .push = {.amount = amount, .wake = wake});
}

cairn_status cairn_body_apply_angular_impulse_2d(cairn_body_id body_id, float impulse, bool wake) {
    planar_call call = IN_BODY(body_id);
    vec3 amount = cn_take_axial(&call, impulse, 2, RANGE_SIGNED_MAGNITUDE, "impulse");
    return ON_PLANAR_BODY(BODY_APPLY_ANGULAR_IMPULSE, .push = {.amount = amount, .wake = wake});
}

cairn_status cairn_body_set_mass_data_2d(cairn_body_id body_id, cairn_mass_data_2d mass_data) {
    planar_call call = IN_BODY(body_id);
    mat3 inertia = mat3_diagonal(cn_take_axial(&call, mass_data.inertia, 2, RANGE_MAGNITUDE, "inertia"));
    return ON_PLANAR_BODY(BODY_SET_MASS_DATA,
                          .mass_data = {mass_data.mass, cn_take_vector(&call, mass_data.center), inertia});
}

cairn_mass_data_2d cairn_body_get_mass_data_2d(cairn_body_id body_id) {
    planar_call call = IN_BODY(body_id);
    cairn_mass_data whole = call.w ? cairn_body_get_mass_data(body_id) : (cairn_mass_data){0};
    cairn_mass_data_2d data = {whole.mass, cn_give_vector(&call, whole.center),
                               cn_to_units(&call, whole.inertia.z.z, 2)};
    cn_end_planar(&call);
    return data;
}
