// The public functions of character.h.
#include "systems/character.h"
#include "api/access.h"
#include "api/defaults.h"

static world *read_character_world(const char *call, cairn_character_id id) {
    return cn_read_object_world(call, TARGET_CHARACTER, ANY_ID(id));
}

#define ON_CHARACTER(id, ...) SUBMIT(read_character_world, id, (id).index, __VA_ARGS__)

static const character no_character;

static const character *read_character(const char *call, cairn_character_id id) {
    const world *w = read_character_world(call, id);
    return w ? character_at(w, id.index) : &no_character;
}

static const character_ground *read_ground(const char *call, cairn_character_id id) {
    const world *w = read_character_world(call, id);
    bool has_ground = w && ground_shape_of(w, character_at(w, id.index)) != NONE;
    return &(has_ground ? character_at(w, id.index) : &no_character)->motion.ground;
}

static cairn_character_id character_handle(const world *w, uint32_t index) {
    cairn_character_id id;
    cn_write_handle(w, TARGET_CHARACTER, index, &id);
    return id;
}

cairn_character_id cairn_create_character(cairn_world_id world_id, const cairn_character_def *def) {
    world *w = cn_read_world(__func__, world_id);
    command c = {.number = WORLD_CREATE_CHARACTER};
    bool is_made = w && cn_accept_character_def(def, &c.arguments.character_def) && cn_submit(w, &c) == CAIRN_OK;
    return character_handle(w, is_made ? c.created : NONE);
}

cairn_status cairn_destroy_character(cairn_character_id character_id) {
    return ON_CHARACTER(character_id, CHARACTER_DESTROY, 0);
}

bool cairn_character_is_valid(cairn_character_id character_id) {
    return cn_is_valid_object(TARGET_CHARACTER, ANY_ID(character_id));
}

cairn_character_id cairn_world_get_character(cairn_world_id world_id, cairn_key key) {
    cairn_character_id id;
    cn_get_object(__func__, world_id, TARGET_CHARACTER, key, &id);
    return id;
}

int cairn_world_get_characters(cairn_world_id world_id, cairn_character_id *characters, int capacity) {
    return cn_get_objects(__func__, world_id, TARGET_CHARACTER, characters, capacity);
}

cairn_character_id cairn_body_get_character(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    bool is_owned = w && character_of_body(w, body_id.index);
    return character_handle(w, is_owned ? w->state.body_characters.data[body_id.index] : NONE);
}

cairn_body_id cairn_character_get_body(cairn_character_id character_id) {
    const world *w = read_character_world(__func__, character_id);
    return w ? body_handle(w, character_at(w, character_id.index)->body) : (cairn_body_id){0};
}

cairn_shape_id cairn_character_get_shape(cairn_character_id character_id) {
    const world *w = read_character_world(__func__, character_id);
    return w ? shape_handle(w, body_at(w, character_at(w, character_id.index)->body)->first_shape)
             : (cairn_shape_id){0};
}

cairn_status cairn_character_move(cairn_character_id character_id, cairn_vec3 velocity) {
    return ON_CHARACTER(character_id, CHARACTER_MOVE, .vector = velocity);
}

cairn_vec3 cairn_character_get_move_velocity(cairn_character_id character_id) {
    return read_character(__func__, character_id)->walk;
}

cairn_status cairn_character_jump(cairn_character_id character_id, float speed) {
    return ON_CHARACTER(character_id, CHARACTER_JUMP, .number = speed);
}

cairn_status cairn_character_set_velocity(cairn_character_id character_id, cairn_vec3 velocity) {
    return ON_CHARACTER(character_id, CHARACTER_SET_VELOCITY, .vector = velocity);
}

cairn_vec3 cairn_character_get_velocity(cairn_character_id character_id) {
    return read_character(__func__, character_id)->motion.velocity;
}

cairn_status cairn_character_set_position(cairn_character_id character_id, cairn_position position) {
    return ON_CHARACTER(character_id, CHARACTER_SET_POSITION, .transform.p = position);
}

cairn_position cairn_character_get_position(cairn_character_id character_id) {
    const world *w = read_character_world(__func__, character_id);
    return w ? character_transform(w, character_at(w, character_id.index))->p : (cairn_position){0};
}

cairn_status cairn_character_set_height(cairn_character_id character_id, float height) {
    return ON_CHARACTER(character_id, CHARACTER_SET_HEIGHT, .number = height);
}

float cairn_character_get_height(cairn_character_id character_id) {
    return read_character(__func__, character_id)->height;
}

float cairn_character_get_target_height(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.target_height;
}

float cairn_character_get_radius(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.radius;
}

cairn_status cairn_character_set_up(cairn_character_id character_id, cairn_vec3 up) {
    return ON_CHARACTER(character_id, CHARACTER_SET_UP, .vector = up);
}

cairn_vec3 cairn_character_get_up(cairn_character_id character_id) {
    return read_character(__func__, character_id)->up;
}

cairn_status cairn_character_set_step_height(cairn_character_id character_id, float step_height) {
    return ON_CHARACTER(character_id, CHARACTER_SET_STEP_HEIGHT, .number = step_height);
}

float cairn_character_get_step_height(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.step_height;
}

cairn_status cairn_character_set_snap_distance(cairn_character_id character_id, float snap_distance) {
    return ON_CHARACTER(character_id, CHARACTER_SET_SNAP_DISTANCE, .number = snap_distance);
}

float cairn_character_get_snap_distance(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.snap_distance;
}

cairn_status cairn_character_set_max_slope(cairn_character_id character_id, float max_slope) {
    return ON_CHARACTER(character_id, CHARACTER_SET_MAX_SLOPE, .number = max_slope);
}

float cairn_character_get_max_slope(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.max_slope;
}

cairn_status cairn_character_set_mass(cairn_character_id character_id, float mass) {
    return ON_CHARACTER(character_id, CHARACTER_SET_MASS, .number = mass);
}

float cairn_character_get_mass(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.mass;
}

cairn_status cairn_character_set_push_force(cairn_character_id character_id, float push_force) {
    return ON_CHARACTER(character_id, CHARACTER_SET_PUSH_FORCE, .number = push_force);
}

float cairn_character_get_push_force(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.push_force;
}

cairn_status cairn_character_set_gravity_scale(cairn_character_id character_id, float gravity_scale) {
    return ON_CHARACTER(character_id, CHARACTER_SET_GRAVITY_SCALE, .number = gravity_scale);
}

float cairn_character_get_gravity_scale(cairn_character_id character_id) {
    return read_character(__func__, character_id)->settings.gravity_scale;
}

bool cairn_character_is_grounded(cairn_character_id character_id) {
    return read_ground(__func__, character_id)->shape != 0;
}

cairn_body_id cairn_character_get_ground_body(cairn_character_id character_id) {
    const world *w = read_character_world(__func__, character_id);
    cairn_body_id id;
    cn_write_handle(w, TARGET_BODY, w ? ground_body_of(w, character_at(w, character_id.index)) : NONE, &id);
    return id;
}

cairn_shape_id cairn_character_get_ground_shape(cairn_character_id character_id) {
    const world *w = read_character_world(__func__, character_id);
    cairn_shape_id id;
    cn_write_handle(w, TARGET_SHAPE, w ? ground_shape_of(w, character_at(w, character_id.index)) : NONE, &id);
    return id;
}

cairn_position cairn_character_get_ground_point(cairn_character_id character_id) {
    const character_ground *ground = read_ground(__func__, character_id);
    if (ground->shape == 0) {
        return (cairn_position){0};
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_position point = position_add(cairn_character_get_position(character_id), ground->offset);
    cn_leave_float_mode(host_mode);
    return point;
}

cairn_vec3 cairn_character_get_ground_normal(cairn_character_id character_id) {
    return read_ground(__func__, character_id)->normal;
}

cairn_vec3 cairn_character_get_ground_velocity(cairn_character_id character_id) {
    return read_ground(__func__, character_id)->velocity;
}

cairn_surface_material cairn_character_get_ground_material(cairn_character_id character_id) {
    return read_ground(__func__, character_id)->material;
}
