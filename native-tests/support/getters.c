#include "support/getters.h"

#include "api/joint_access.h"
#include "base/hash.h"
#include "geometry/asset.h"
#include "support/random_fluids.h"
#include "support/random_fracture.h"
#include "support/random_soft_bodies.h"

enum { MOST_ITEMS = 512 };

static uint64_t hash;

/// For a type with no padding.
#define NOTE(type, ...) (hash = hash_bytes(hash, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})))

#define NOTE_NAME(getter, ...)                                       \
    do {                                                             \
        char text[CAIRN_MAX_NAME_LENGTH + 1];                        \
        int length = getter(__VA_ARGS__, text, sizeof text);         \
        hash = hash_bytes(hash_word(hash, 1), text, (size_t)length); \
    } while (0)

/// The count of a list that was asked for with a capacity of MOST_ITEMS.
static int note_count(int count) {
    NOTE(int, count);
    return CHECK_AT_MOST(count, MOST_ITEMS) ? count : MOST_ITEMS;
}

static void note_material(cairn_surface_material material) {
    NOTE(float, material.friction, material.restitution, material.rolling_resistance);
    NOTE(uint64_t, material.user_material_id, material.custom_color, material.friction_combine,
         material.restitution_combine);
    NOTE(cairn_vec3, material.tangent_velocity);
}

static void note_contacts(const cairn_contact_data *contacts, int count) {
    for (const cairn_contact_data *c = contacts; c < contacts + count; c++) {
        NOTE(uint64_t, cairn_shape_key(c->shape_id_a), cairn_shape_key(c->shape_id_b), c->user_material_id_a,
             c->user_material_id_b);
        NOTE(int, c->child_index_a, c->child_index_b, c->triangle_index, c->point_count);
        NOTE(uint64_t, cairn_body_key(c->body_id_a), cairn_body_key(c->body_id_b));
        NOTE(cairn_vec3, c->normal);
        NOTE(float, c->friction, c->restitution);
        hash = hash_bytes(hash, c->points, (size_t)c->point_count * sizeof c->points[0]);
    }
}

static void note_submersion(cairn_submersion submersion) {
    NOTE(cairn_position, submersion.center);
    NOTE(float, submersion.volume, submersion.fraction);
}

static void note_shape(cairn_shape_id id) {
    cairn_geometry geometry = cairn_shape_get_geometry(id);
    cairn_filter filter = cairn_shape_get_filter(id);
    hash = hash_bytes(hash, &geometry.box, cn_geometry_value_size(geometry.type));
    NOTE(uint64_t, cairn_shape_key(id), cairn_body_key(cairn_shape_get_body(id)), cairn_shape_get_type(id),
         geometry_asset(&geometry) ? geometry_asset(&geometry)->hash : 0, cairn_shape_get_user_data(id),
         filter.category_bits, filter.mask_bits, (uint64_t)filter.group_index);
    NOTE(cairn_aabb, cairn_shape_get_aabb(id));
    NOTE(float, cairn_shape_get_density(id), cairn_shape_get_friction(id), cairn_shape_get_restitution(id));
    NOTE(bool, cairn_shape_are_contact_events_enabled(id), cairn_shape_are_hit_events_enabled(id),
         cairn_shape_are_persist_events_enabled(id), cairn_shape_are_sensor_events_enabled(id),
         cairn_shape_are_pre_solve_events_enabled(id), cairn_shape_is_custom_filtering_enabled(id),
         cairn_shape_is_sensor(id));
    NOTE_NAME(cairn_shape_get_name, id);
    note_material(cairn_shape_get_surface_material(id));
    for (int i = 0; i < cairn_shape_get_material_count(id); i++) {
        note_material(cairn_shape_get_mesh_material(id, i));
    }

    static cairn_contact_data contacts[MOST_ITEMS];
    note_contacts(contacts, note_count(cairn_shape_get_contact_data(id, contacts, MOST_ITEMS)));
    cairn_shape_id visitors[MOST_ITEMS];
    int count = cairn_shape_is_sensor(id) ? note_count(cairn_shape_get_sensor_overlaps(id, visitors, MOST_ITEMS)) : 0;
    for (int i = 0; i < count; i++) {
        NOTE(cairn_key, cairn_shape_key(visitors[i]), cairn_shape_is_valid(visitors[i]));
    }
}

/// Each kind's own getters give either one of its settings or a part of its reading.
static void note_joint(cairn_joint_id id) {
    cairn_joint_type type = cairn_joint_get_type(id);
    NOTE(uint64_t, cairn_joint_key(id), type, cairn_body_key(cairn_joint_get_body_a(id)),
         cairn_body_key(cairn_joint_get_body_b(id)), cairn_joint_get_user_data(id));
    NOTE(cairn_vec3, cairn_joint_get_constraint_force(id), cairn_joint_get_constraint_torque(id));
    NOTE(float, cairn_joint_get_linear_separation(id), cairn_joint_get_angular_separation(id));
    NOTE_NAME(cairn_joint_get_name, id);
    const any_joint_def *settings = &SETTINGS_OF(id, ANY);
    for (const field *f = cn_describe_command(JOINT_CONFIGURE + type)->fields; f->kind != FIELD_END; f++) {
        hash = hash_bytes(hash, (const char *)settings + f->offset, cn_field_size(f->kind));
    }
    joint_reading reading = READING_OF(id, ANY);
    hash = hash_bytes(hash, &reading, offsetof(joint_reading, angular_separation));
}

static void note_vehicle(cairn_vehicle_id id) {
    cairn_vehicle_state state = cairn_vehicle_get_state(id);
    hash = hash_bytes(hash, &state, offsetof(cairn_vehicle_state, is_shifting));
    NOTE(uint64_t, cairn_vehicle_key(id), cairn_body_key(cairn_vehicle_get_chassis(id)), state.is_shifting);
    NOTE(cairn_vehicle_settings, cairn_vehicle_get_settings(id));
    NOTE(cairn_vehicle_input, cairn_vehicle_get_input(id));
    for (int i = 0; i < cairn_vehicle_get_wheel_count(id); i++) {
        cairn_wheel_state reading = cairn_vehicle_get_wheel_state(id, i);
        hash = hash_bytes(hash, &reading, offsetof(cairn_wheel_state, ground));
        NOTE(uint64_t, cairn_shape_key(reading.ground), reading.user_material_id, reading.is_touching);
        NOTE(cairn_wheel, cairn_vehicle_get_wheel(id, i));
    }
}

static void note_body(cairn_body_id id) {
    note_submersion(cairn_body_get_submersion(id));
    NOTE(uint64_t, cairn_body_key(id), cairn_body_get_type(id), cairn_body_get_user_data(id));
    NOTE(cairn_transform, cairn_body_get_transform(id));
    NOTE(cairn_position, cairn_body_get_world_center(id));
    NOTE(cairn_vec3, cairn_body_get_local_center(id), cairn_body_get_linear_velocity(id),
         cairn_body_get_angular_velocity(id), cairn_body_get_world_point_velocity(id, at(1, 2, 3)));
    NOTE(cairn_mass_data, cairn_body_get_mass_data(id));
    NOTE(cairn_mat3, cairn_body_get_local_rotational_inertia(id));
    NOTE(cairn_motion_locks, cairn_body_get_motion_locks(id));
    NOTE(float, cairn_body_get_mass(id), cairn_body_get_linear_damping(id), cairn_body_get_angular_damping(id),
         cairn_body_get_gravity_scale(id), cairn_body_get_sleep_threshold(id));
    NOTE(bool, cairn_body_is_bullet(id), cairn_body_is_fast_rotation_allowed(id), cairn_body_is_enabled(id),
         cairn_body_is_awake(id), cairn_body_is_sleep_enabled(id));
    NOTE_NAME(cairn_body_get_name, id);
    hash = hash_fracture_getters(hash, id);
    if (cairn_vehicle_is_valid(cairn_body_get_vehicle(id))) {
        note_vehicle(cairn_body_get_vehicle(id));
    }

    static cairn_contact_data contacts[MOST_ITEMS];
    note_contacts(contacts, note_count(cairn_body_get_contact_data(id, contacts, MOST_ITEMS)));
    cairn_shape_id shapes[MOST_ITEMS];
    int count = note_count(cairn_body_get_shapes(id, shapes, MOST_ITEMS));
    for (int i = 0; i < count; i++) {
        note_shape(shapes[i]);
    }
    cairn_joint_id joints[MOST_ITEMS];
    count = note_count(cairn_body_get_joints(id, joints, MOST_ITEMS));
    for (int i = 0; i < count; i++) {
        note_joint(joints[i]);
    }
}

static void note_character(cairn_character_id id) {
    NOTE(uint64_t, cairn_character_key(id), cairn_body_key(cairn_character_get_body(id)),
         cairn_shape_key(cairn_character_get_shape(id)), cairn_body_key(cairn_character_get_ground_body(id)),
         cairn_shape_key(cairn_character_get_ground_shape(id)), cairn_character_is_grounded(id));
    NOTE(cairn_position, cairn_character_get_position(id), cairn_character_get_ground_point(id));
    NOTE(cairn_vec3, cairn_character_get_move_velocity(id), cairn_character_get_velocity(id),
         cairn_character_get_up(id), cairn_character_get_ground_normal(id), cairn_character_get_ground_velocity(id));
    NOTE(float, cairn_character_get_height(id), cairn_character_get_target_height(id), cairn_character_get_radius(id),
         cairn_character_get_step_height(id), cairn_character_get_snap_distance(id), cairn_character_get_max_slope(id),
         cairn_character_get_mass(id), cairn_character_get_push_force(id), cairn_character_get_gravity_scale(id));
    note_material(cairn_character_get_ground_material(id));
}

static void note_settings(cairn_world_id id) {
    NOTE(uint64_t, hash_fluids(id));
    NOTE(cairn_vec3, cairn_world_get_gravity(id));
    NOTE(cairn_contact_tuning, cairn_world_get_contact_tuning(id));
    NOTE(float, cairn_world_get_restitution_threshold(id), cairn_world_get_hit_event_threshold(id),
         cairn_world_get_maximum_linear_speed(id));
    NOTE(bool, cairn_world_is_sleeping_enabled(id), cairn_world_is_continuous_enabled(id),
         cairn_world_is_warm_starting_enabled(id), cairn_world_is_kinematic_static_softness_enabled(id),
         cairn_world_is_kinematic_speculation_enabled(id), cairn_world_is_travel_speculation_enabled(id));
    NOTE(uint64_t, cairn_world_get_user_data(id), cairn_world_hash(id));
    NOTE(int, cairn_world_get_heavy_load_refinement(id));
    NOTE_NAME(cairn_world_get_name, id);
    for (int layer = 0; layer < CAIRN_MAX_LAYERS; layer++) {
        NOTE_NAME(cairn_world_get_layer_name, id, layer);
    }
    for (int i = 0; cairn_get_material_preset_name(i); i++) {
        cairn_material material;
        CHECK_OK(cairn_world_get_material(id, cairn_get_material_preset_name(i), &material));
        note_material(material.surface);
        NOTE(float, material.density, material.linear_damping, material.angular_damping);
    }
}

uint64_t hash_getters(cairn_world_id world) {
    hash = HASH_START;
    note_settings(world);
    cairn_counters counters = cairn_world_get_counters(world);
    NOTE(int, counters.body_count, counters.awake_body_count, counters.shape_count, counters.contact_count,
         counters.awake_contact_count, counters.joint_count);
    NOTE(uint64_t, counters.step_count);

    cairn_body_id bodies[MOST_ITEMS];
    int count = note_count(cairn_world_get_bodies(world, bodies, MOST_ITEMS));
    for (int i = 0; i < count; i++) {
        note_body(bodies[i]);
    }
    cairn_character_id characters[MOST_ITEMS];
    count = note_count(cairn_world_get_characters(world, characters, MOST_ITEMS));
    for (int i = 0; i < count; i++) {
        note_character(characters[i]);
    }
    hash = hash_soft_getters(hash, world);
    return hash;
}
