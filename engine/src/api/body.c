// The public functions of body.h for a body's life, mass, behaviour and contents.
#include "dynamics/body.h"
#include "api/access.h"
#include "api/defaults.h"

cairn_body_id cairn_create_body(cairn_world_id world_id, const cairn_body_def *def) {
    world *w = cn_read_world(__func__, world_id);
    command c = {.number = WORLD_CREATE_BODY};
    if (!w || !cn_accept_body_def(def, &c.arguments.body_def) || cn_submit(w, &c) != CAIRN_OK) {
        return (cairn_body_id){0};
    }
    return body_handle(w, c.created);
}

cairn_status cairn_destroy_body(cairn_body_id body_id) {
    return ON_BODY(body_id, BODY_DESTROY, 0);
}

cairn_world_id cairn_body_get_world(cairn_body_id body_id) {
    return (cairn_world_id){cn_read_body_world(__func__, body_id) ? body_id.world : 0};
}

static cairn_mass_data mass_data_of(const body *b) {
    return b->type == CAIRN_BODY_DYNAMIC ? b->mass_data : (cairn_mass_data){0};
}

float cairn_body_get_mass(cairn_body_id body_id) {
    return mass_data_of(cn_read_body(__func__, body_id)).mass;
}

cairn_status cairn_body_set_mass(cairn_body_id body_id, float mass) {
    return ON_BODY(body_id, BODY_SET_MASS, .mass_data.mass = mass);
}

cairn_mat3 cairn_body_get_local_rotational_inertia(cairn_body_id body_id) {
    return mass_data_of(cn_read_body(__func__, body_id)).inertia;
}

cairn_status cairn_body_set_local_rotational_inertia(cairn_body_id body_id, cairn_mat3 inertia) {
    return ON_BODY(body_id, BODY_SET_INERTIA, .mass_data.inertia = inertia);
}

cairn_mass_data cairn_body_get_mass_data(cairn_body_id body_id) {
    return mass_data_of(cn_read_body(__func__, body_id));
}

cairn_status cairn_body_set_mass_data(cairn_body_id body_id, cairn_mass_data mass_data) {
    return ON_BODY(body_id, BODY_SET_MASS_DATA, .mass_data = mass_data);
}

cairn_status cairn_body_apply_mass_from_shapes(cairn_body_id body_id) {
    return ON_BODY(body_id, BODY_APPLY_MASS_FROM_SHAPES, 0);
}

cairn_status cairn_body_set_type(cairn_body_id body_id, cairn_body_type type) {
    return ON_BODY(body_id, BODY_SET_TYPE, .body_type = type);
}

cairn_body_type cairn_body_get_type(cairn_body_id body_id) {
    return (cairn_body_type)cn_read_body(__func__, body_id)->type;
}

cairn_status cairn_body_set_linear_damping(cairn_body_id body_id, float damping) {
    return ON_BODY(body_id, BODY_SET_LINEAR_DAMPING, .number = damping);
}

float cairn_body_get_linear_damping(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->linear_damping;
}

cairn_status cairn_body_set_angular_damping(cairn_body_id body_id, float damping) {
    return ON_BODY(body_id, BODY_SET_ANGULAR_DAMPING, .number = damping);
}

float cairn_body_get_angular_damping(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->angular_damping;
}

cairn_status cairn_body_set_gravity_scale(cairn_body_id body_id, float scale) {
    return ON_BODY(body_id, BODY_SET_GRAVITY_SCALE, .number = scale);
}

float cairn_body_get_gravity_scale(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->gravity_scale;
}

cairn_status cairn_body_set_sleep_threshold(cairn_body_id body_id, float speed) {
    return ON_BODY(body_id, BODY_SET_SLEEP_THRESHOLD, .number = speed);
}

float cairn_body_get_sleep_threshold(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->sleep_threshold;
}

cairn_status cairn_body_set_motion_locks(cairn_body_id body_id, cairn_motion_locks locks) {
    return ON_BODY(body_id, BODY_SET_MOTION_LOCKS, .locks = locks);
}

cairn_motion_locks cairn_body_get_motion_locks(cairn_body_id body_id) {
    return cn_motion_locks(cn_read_body(__func__, body_id)->flags);
}

cairn_status cairn_body_set_bullet(cairn_body_id body_id, bool flag) {
    return ON_BODY(body_id, BODY_SET_BULLET, .flag = flag);
}

bool cairn_body_is_bullet(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->flags & BODY_BULLET;
}

cairn_status cairn_body_allow_fast_rotation(cairn_body_id body_id, bool flag) {
    return ON_BODY(body_id, BODY_ALLOW_FAST_ROTATION, .flag = flag);
}

bool cairn_body_is_fast_rotation_allowed(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->flags & BODY_FAST_ROTATION;
}

cairn_status cairn_body_set_awake(cairn_body_id body_id, bool flag) {
    return ON_BODY(body_id, BODY_SET_AWAKE, .flag = flag);
}

bool cairn_body_is_awake(cairn_body_id body_id) {
    return is_awake(cn_read_body(__func__, body_id));
}

cairn_status cairn_body_enable_sleep(cairn_body_id body_id, bool flag) {
    return ON_BODY(body_id, BODY_ENABLE_SLEEP, .flag = flag);
}

bool cairn_body_is_sleep_enabled(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->flags & BODY_MAY_SLEEP;
}

cairn_status cairn_body_disable(cairn_body_id body_id) {
    return ON_BODY(body_id, BODY_SET_ENABLED, .flag = false);
}

cairn_status cairn_body_enable(cairn_body_id body_id) {
    return ON_BODY(body_id, BODY_SET_ENABLED, .flag = true);
}

bool cairn_body_is_enabled(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->flags & BODY_ENABLED;
}

int cairn_body_get_shapes(cairn_body_id body_id, cairn_shape_id *shapes, int capacity) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w || !cn_check_output(shapes, capacity)) {
        return 0;
    }
    int count = 0;
    FOR_EACH_SHAPE (index, w, body_at(w, body_id.index)) {
        if (count < capacity) {
            shapes[count] = shape_handle(w, index);
        }
        count++;
    }
    return count;
}

int cairn_body_get_contact_data(cairn_body_id body_id, cairn_contact_data *contacts, int capacity) {
    const world *w = cn_read_body_world(__func__, body_id);
    return w ? cn_get_contacts(w, body_id.index, NONE, contacts, capacity) : 0;
}

cairn_status cairn_body_set_user_data(cairn_body_id body_id, uint64_t user_data) {
    return ON_BODY(body_id, BODY_SET_USER_DATA, .bits = user_data);
}

uint64_t cairn_body_get_user_data(cairn_body_id body_id) {
    return cn_read_body(__func__, body_id)->user_data;
}

cairn_status cairn_body_set_name(cairn_body_id body_id, const char *name) {
    return ON_BODY(body_id, BODY_SET_NAME, .name = name);
}

int cairn_body_get_name(cairn_body_id body_id, char *buffer, int capacity) {
    const world *w = cn_read_body_world(__func__, body_id);
    return cn_get_name(w, w ? body_at(w, body_id.index)->name : NONE, buffer, capacity);
}
