// The public functions of world.h that get and set a world's settings.
#include "api/access.h"

cairn_status cairn_world_set_gravity(cairn_world_id world_id, cairn_vec3 gravity) {
    return ON_WORLD(world_id, WORLD_SET_GRAVITY, .vector = gravity);
}

cairn_vec3 cairn_world_get_gravity(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->gravity;
}

cairn_status cairn_world_enable_sleeping(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_SLEEPING, .flag = flag);
}

bool cairn_world_is_sleeping_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_SLEEP;
}

cairn_status cairn_world_enable_continuous(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_CONTINUOUS, .flag = flag);
}

bool cairn_world_is_continuous_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_CONTINUOUS;
}

cairn_status cairn_world_enable_warm_starting(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_WARM_STARTING, .flag = flag);
}

bool cairn_world_is_warm_starting_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_WARM_STARTING;
}

cairn_status cairn_world_enable_kinematic_static_softness(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_KINEMATIC_STATIC_SOFTNESS, .flag = flag);
}

bool cairn_world_is_kinematic_static_softness_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_KINEMATIC_STATIC_SOFTNESS;
}

cairn_status cairn_world_enable_kinematic_speculation(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_KINEMATIC_SPECULATION, .flag = flag);
}

bool cairn_world_is_kinematic_speculation_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_KINEMATIC_SPECULATION;
}

cairn_status cairn_world_enable_travel_speculation(cairn_world_id world_id, bool flag) {
    return ON_WORLD(world_id, WORLD_ENABLE_TRAVEL_SPECULATION, .flag = flag);
}

bool cairn_world_is_travel_speculation_enabled(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->flags & WORLD_TRAVEL_SPECULATION;
}

cairn_status cairn_world_set_restitution_threshold(cairn_world_id world_id, float speed) {
    return ON_WORLD(world_id, WORLD_SET_RESTITUTION_THRESHOLD, .number = speed);
}

float cairn_world_get_restitution_threshold(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->restitution_threshold;
}

cairn_status cairn_world_set_hit_event_threshold(cairn_world_id world_id, float speed) {
    return ON_WORLD(world_id, WORLD_SET_HIT_EVENT_THRESHOLD, .number = speed);
}

float cairn_world_get_hit_event_threshold(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->hit_event_threshold;
}

cairn_status cairn_world_set_maximum_linear_speed(cairn_world_id world_id, float speed) {
    return ON_WORLD(world_id, WORLD_SET_MAXIMUM_LINEAR_SPEED, .number = speed);
}

float cairn_world_get_maximum_linear_speed(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->maximum_linear_speed;
}

cairn_status cairn_world_set_contact_tuning(cairn_world_id world_id, float hertz, float damping_ratio, float speed) {
    return ON_WORLD(world_id, WORLD_SET_CONTACT_TUNING, .tuning = {hertz, damping_ratio, speed});
}

cairn_contact_tuning cairn_world_get_contact_tuning(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->contact_tuning;
}

cairn_status cairn_world_set_heavy_load_refinement(cairn_world_id world_id, int refinement) {
    return ON_WORLD(world_id, WORLD_SET_HEAVY_LOAD_REFINEMENT, .count = refinement);
}

int cairn_world_get_heavy_load_refinement(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->heavy_load_refinement;
}

cairn_status cairn_world_set_user_data(cairn_world_id world_id, uint64_t user_data) {
    return ON_WORLD(world_id, WORLD_SET_USER_DATA, .bits = user_data);
}

uint64_t cairn_world_get_user_data(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->user_data;
}

cairn_status cairn_world_set_name(cairn_world_id world_id, const char *name) {
    return ON_WORLD(world_id, WORLD_SET_NAME, .name = name);
}

int cairn_world_get_name(cairn_world_id world_id, char *buffer, int capacity) {
    const world *w = cn_read_world(__func__, world_id);
    return cn_get_name(w, w ? w->state.core.name : NONE, buffer, capacity);
}
