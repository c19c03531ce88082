#include "support/random_calls.h"

#include "base/hash.h"
#include "support/random_characters.h"
#include "support/random_fluids.h"
#include "support/random_fracture.h"
#include "support/random_geometry.h"
#include "support/random_joints.h"
#include "support/random_planar.h"
#include "support/random_soft_bodies.h"
#include "support/random_vehicles.h"

enum { MOST_BODIES = 48, MOST_SHAPES = 4, CALL_KIND_COUNT = 11 };

/// Drawn before the call is chosen, since the order in which C evaluates arguments varies.
typedef struct call_arguments {
    uint32_t choice;
    cairn_body_type type;
    cairn_position position;
    cairn_quat rotation;
    cairn_vec3 vector; ///< within 4 on each axis
    float fraction;    ///< 0.1 to 1
    bool often;
    bool seldom;
    const char *name;
    cairn_surface_material materials[RANDOM_MATERIAL_COUNT];
    test_random geometry; ///< from which to make any
} call_arguments;

static call_arguments draw_arguments(test_random *random) {
    static const char *const names[] = {NULL, "", "crate", "a name that is longer than any small buffer, by a margin"};
    static const cairn_body_type types[] = {CAIRN_BODY_STATIC,  CAIRN_BODY_KINEMATIC, CAIRN_BODY_DYNAMIC,
                                            CAIRN_BODY_DYNAMIC, CAIRN_BODY_DYNAMIC,   CAIRN_BODY_DYNAMIC};
    call_arguments a;
    a.choice = (uint32_t)random_bits(random);
    a.type = types[random_below(random, LENGTH_OF(types))];
    cairn_vec3 offset = random_xyz(random, 2);
    a.position = at(offset.x, 1.5 + offset.y / 2, offset.z);
    a.rotation = random_turn(random);
    a.vector = random_xyz(random, 4);
    a.fraction = random_between(random, 0.1f, 1);
    a.often = random_below(random, 5) != 0;
    a.seldom = random_below(random, 5) == 0;
    a.name = names[random_below(random, LENGTH_OF(names))];
    for (int i = 0; i < RANDOM_MATERIAL_COUNT; i++) {
        a.materials[i] = random_material(random);
    }
    a.geometry.state = random_bits(random);
    return a;
}

static void create_body(cairn_world_id world, const call_arguments *a) {
    cairn_body_def def = dynamic_at(a->position.x, a->position.y, a->position.z);
    def.type = a->type;
    def.rotation = a->rotation;
    def.angular_velocity = a->vector;
    def.is_awake = a->often;
    def.is_bullet = a->seldom;
    def.is_enabled = a->choice % 16 != 0;
    def.name = a->name;
    cairn_create_body(world, &def);
}

static void create_shape(cairn_body_id body, const call_arguments *a) {
    cairn_shape_def def = cairn_default_shape_def();
    def.enable_contact_events = def.enable_hit_events = def.enable_sensor_events = a->often;
    def.enable_persist_events = a->seldom;
    def.is_sensor = a->choice % 11 == 0;
    def.enable_pre_solve_events = a->choice % 3 == 0;
    def.enable_custom_filtering = a->choice % 5 == 0;
    def.base_material = a->materials[0];
    def.materials = a->materials;
    def.material_count = a->choice % 2 ? RANDOM_MATERIAL_COUNT : 0;
    def.name = a->name;

    cairn_geometry geometry;
    if (!create_random_geometry(a->geometry, cairn_body_get_type(body), &geometry)) {
        return;
    }
    if (geometry.type == CAIRN_SHAPE_HULL && a->vector.x > 0) {
        cairn_frame frame = {{0, a->vector.y / 8, 0}, a->rotation};
        cairn_create_transformed_hull_shape(body, &def, geometry.hull, frame, xyz(-1, 0.5f + a->fraction, 1));
    } else {
        cairn_create_shape(body, &def, geometry);
    }
    destroy_random_geometry(&geometry);
}

static cairn_status change_geometry(cairn_shape_id shape, const call_arguments *a) {
    cairn_geometry geometry;
    if (create_random_geometry(a->geometry, cairn_body_get_type(cairn_shape_get_body(shape)), &geometry)) {
        cairn_shape_set_geometry(shape, geometry);
        destroy_random_geometry(&geometry);
    }
    return cairn_last_error().code;
}

static cairn_status move_body(cairn_body_id body, const call_arguments *a) {
    float strength = a->seldom ? 5000 : 200;
    cairn_vec3 push = xyz(strength * a->vector.x, strength * a->vector.y, strength * a->vector.z);
    switch (a->choice % 12) {
    case 0:
        return cairn_body_set_linear_velocity(body, a->seldom ? xyz(a->vector.x, -60, a->vector.z) : a->vector);
    case 1:
        return cairn_body_set_angular_velocity(body, a->vector);
    case 2:
        return cairn_body_set_target_transform(body, (cairn_transform){a->position, a->rotation}, 1, a->often);
    case 3:
        return cairn_body_apply_force(body, push, a->position, a->often);
    case 4:
        return cairn_body_apply_force_to_center(body, push, a->often);
    case 5:
        return cairn_body_apply_torque(body, push, a->often);
    case 6:
        return cairn_body_apply_linear_impulse(body, a->vector, a->position, a->often);
    case 7:
        return cairn_body_apply_linear_impulse_to_center(body, push, a->often);
    case 8:
        return cairn_body_apply_angular_impulse(body, a->vector, a->often);
    case 9:
        return cairn_body_set_awake(body, a->seldom);
    default:
        return cairn_body_set_transform(body, a->position, a->rotation);
    }
}

static cairn_status tune_body(cairn_body_id body, const call_arguments *a) {
    cairn_mat3 inertia = {{20, 1, 0}, {1, 30, 0}, {0, 0, 40 * a->fraction}};
    switch (a->choice % 13) {
    case 0:
        return cairn_body_set_mass(body, 500 * a->fraction);
    case 1:
        return cairn_body_set_local_rotational_inertia(body, inertia);
    case 2:
        return cairn_body_set_mass_data(body, (cairn_mass_data){300, {0.1f, 0, a->fraction / 4}, inertia});
    case 3:
        return cairn_body_apply_mass_from_shapes(body);
    case 4:
        return cairn_body_set_linear_damping(body, a->fraction);
    case 5:
        return cairn_body_set_angular_damping(body, a->fraction);
    case 6:
        return cairn_body_set_gravity_scale(body, a->fraction);
    case 7:
        return cairn_body_set_motion_locks(body, (cairn_motion_locks){.linear_z = a->seldom, .angular_x = a->often});
    case 8:
        return cairn_body_set_bullet(body, a->seldom);
    case 9:
        return cairn_body_allow_fast_rotation(body, a->seldom);
    case 10:
        return cairn_body_set_sleep_threshold(body, a->fraction);
    case 11:
        return cairn_body_set_user_data(body, a->choice);
    default:
        return cairn_body_set_name(body, a->name);
    }
}

static cairn_status change_body(cairn_body_id body, const call_arguments *a) {
    switch (a->choice % 4) {
    case 0:
        return can_become(body, a->type) ? cairn_body_set_type(body, a->type) : CAIRN_OK;
    case 1:
        return a->seldom ? cairn_body_disable(body) : cairn_body_enable(body);
    case 2:
        return cairn_body_enable_sleep(body, a->often);
    default:
        return cairn_destroy_body(body);
    }
}

static cairn_status change_shape(cairn_shape_id shape, const call_arguments *a) {
    switch (a->choice % 19) {
    case 0:
        return cairn_shape_set_density(shape, a->seldom ? 0 : 2000 * a->fraction, a->often);
    case 1:
        return cairn_shape_set_friction(shape, a->fraction);
    case 2:
        return cairn_shape_set_restitution(shape, a->fraction);
    case 3:
        return cairn_shape_set_surface_material(shape, a->materials[0]);
    case 4:
        return cairn_shape_set_filter(shape, (cairn_filter){a->often ? 1 : 2, a->seldom ? 1 : 3, (int)a->type - 2});
    case 5:
        return cairn_shape_enable_contact_events(shape, a->often);
    case 6:
        return cairn_shape_enable_hit_events(shape, a->often);
    case 7:
        return cairn_shape_set_user_data(shape, a->choice);
    case 8:
        return cairn_shape_set_name(shape, a->name);
    case 9:
        return cairn_shape_enable_persist_events(shape, a->often);
    case 10:
        return cairn_shape_enable_sensor_events(shape, a->often);
    case 11:
        return cairn_shape_enable_pre_solve_events(shape, a->often);
    case 12:
        return cairn_shape_enable_custom_filtering(shape, a->often);
    case 13:
        return cairn_shape_get_material_count(shape) > 0 ? cairn_shape_set_mesh_material(shape, 1, a->materials[0])
                                                         : CAIRN_OK;
    case 14:
        return cairn_shape_apply_material(shape, a->often ? "wood" : "rubber");
    case 15:
    case 16:
        return change_geometry(shape, a);
    default:
        return cairn_destroy_shape(shape, a->often);
    }
}

static cairn_status explode(cairn_world_id world, const call_arguments *a) {
    cairn_explosion_def def = cairn_default_explosion_def();
    def.position = a->position;
    def.radius = a->fraction;
    def.falloff = a->often ? 2 : 0;
    def.impulse_per_area = 200 * a->vector.y;
    return cairn_world_explode(world, &def);
}

static cairn_status change_world(cairn_world_id world, const call_arguments *a) {
    switch (a->choice % 19) {
    case 0:
        return cairn_world_set_gravity(world, xyz(0, -8 - a->fraction, 0));
    case 1:
        return cairn_world_enable_sleeping(world, a->often);
    case 2:
        return cairn_world_enable_continuous(world, a->often);
    case 3:
        return cairn_world_enable_warm_starting(world, a->often);
    case 4:
        return cairn_world_enable_kinematic_static_softness(world, a->seldom);
    case 5:
        return cairn_world_enable_kinematic_speculation(world, a->seldom);
    case 6:
        return cairn_world_enable_travel_speculation(world, a->seldom);
    case 7:
        return cairn_world_set_restitution_threshold(world, a->fraction);
    case 8:
        return cairn_world_set_hit_event_threshold(world, a->fraction);
    case 9:
        return cairn_world_set_maximum_linear_speed(world, 400 * a->fraction);
    case 10:
        return cairn_world_set_contact_tuning(world, 20 + 10 * a->fraction, 10, 3);
    case 11:
        return cairn_world_set_user_data(world, a->choice);
    case 12:
        return cairn_world_set_name(world, a->name);
    case 13:
        return cairn_world_register_material(world, "wood", (cairn_material){a->materials[0], 700, a->fraction, 0});
    case 14:
        return cairn_world_set_heavy_load_refinement(world, 1 << (a->choice / 32 % 4));
    case 15:
    case 16:
        return explode(world, a);
    default:
        cast_ray(world, a->position, a->vector);
        return cairn_last_error().code;
    }
}

static void call_on_body(cairn_body_id body, uint32_t kind, const call_arguments *a) {
    cairn_shape_id shapes[MOST_SHAPES];
    int shape_count = cairn_body_get_shapes(body, shapes, MOST_SHAPES);
    if (cairn_character_is_valid(cairn_body_get_character(body))) {
        change_character(cairn_body_get_character(body), a->position, a->geometry);
    } else if (shape_count == 0 || (kind == 0 && shape_count < MOST_SHAPES)) {
        create_shape(body, a);
    } else if (kind <= 1) {
        change_shape(shapes[a->choice / 16 % (uint32_t)shape_count], a);
    } else if (kind == 2) {
        change_body(body, a);
    } else if (kind == 3) {
        tune_body(body, a);
    } else {
        move_body(body, a);
    }
}

static bool allow_most_pairs(cairn_shape_id a, cairn_shape_id b, void *context) {
    (void)context;
    return (cairn_shape_key(a) + cairn_shape_key(b)) % 4 != 0;
}

static bool allow_most_normals(cairn_shape_id a, cairn_shape_id b, cairn_position point, cairn_vec3 normal,
                               void *context) {
    (void)a, (void)b, (void)point, (void)context;
    return normal.y > -0.3f;
}

void set_choosy_callbacks(cairn_world_id world) {
    CHECK_OK(cairn_world_set_custom_filter_callback(world, allow_most_pairs, NULL));
    CHECK_OK(cairn_world_set_pre_solve_callback(world, allow_most_normals, NULL));
}

cairn_status make_random_call(cairn_world_id world, test_random *random) {
    cairn_clear_error();
    if (cairn_world_get_dimension(world) == 2) {
        make_random_planar_call(world, (test_random){random_bits(random)});
        return cairn_last_error().code;
    }
    call_arguments a = draw_arguments(random);
    uint32_t kind = random_below(random, CALL_KIND_COUNT);

    // The first body is spared, so that a test can give the others a ground.
    cairn_body_id bodies[MOST_BODIES];
    uint32_t body_count = min_u32((uint32_t)cairn_world_get_bodies(world, bodies, MOST_BODIES), MOST_BODIES);
    if (body_count < 2 || (kind == 6 && body_count < MOST_BODIES)) {
        create_body(world, &a);
    } else if (kind == 9 && a.vector.y > 2) {
        make_random_fracture_call(bodies[1 + a.choice % (body_count - 1)], body_count < MOST_BODIES - 8, a.geometry);
    } else if (kind <= 5) {
        call_on_body(bodies[1 + random_below(random, body_count - 1)], kind, &a);
    } else if (kind == 9 && a.vector.y < -2) {
        make_random_character_call(world, a.position, a.name, a.geometry);
    } else if (kind == 10) {
        uint32_t first = random_below(random, body_count);
        uint32_t second = (first + 1 + random_below(random, body_count - 1)) % body_count;
        make_random_joint_call(bodies[first], bodies[second], a.name, a.geometry);
    } else if (kind == 7 && a.vector.x < -3) {
        make_random_fluid_call(world, a.geometry);
    } else if (kind == 9) {
        make_random_vehicle_call(world, bodies[1 + random_below(random, body_count - 1)], a.geometry);
    } else if (kind == 7 && a.vector.x < -1.5f) {
        make_random_soft_call(bodies[random_below(random, body_count)], a.geometry);
    } else if (kind == 7 && a.vector.x > 0) {
        change_world(world, &a);
    } else {
        float time_step = a.choice % 32 == 0 ? 0 : TIME_STEP;
        cairn_world_step(world, time_step, a.often ? SUB_STEP_COUNT : 1 + (int)(a.choice % 6));
    }
    return cairn_last_error().code;
}

static uint64_t hash_pair(uint64_t hash, cairn_shape_id a, cairn_shape_id b) {
    return hash_word(hash_word(hash, cairn_shape_key(a)), cairn_shape_key(b));
}

static uint64_t hash_sensor_events(uint64_t hash, cairn_event_array events) {
    for (int i = 0; i < events.count; i++) {
        const cairn_sensor_event *event = (const cairn_sensor_event *)events.data + i;
        hash = hash_pair(hash, event->sensor_shape_id, event->visitor_shape_id);
    }
    return hash_word(hash, (uint64_t)events.count);
}

uint64_t hash_outcome(uint64_t hash, cairn_world_id world) {
    cairn_counters counters = cairn_world_get_counters(world);
    hash = hash_word(hash, cairn_world_hash(world));
    hash = hash_word(hash_word(hash, (uint64_t)counters.shape_count), (uint64_t)counters.contact_count);
    for (int i = 0; i < cairn_world_contact_begin_event_count(world); i++) {
        const cairn_contact_begin_event *event = cairn_world_contact_begin_event(world, i);
        hash = hash_bytes(hash_pair(hash, event->shape_id_a, event->shape_id_b), &event->point, sizeof event->point);
    }
    for (int i = 0; i < cairn_world_contact_end_event_count(world); i++) {
        const cairn_contact_end_event *event = cairn_world_contact_end_event(world, i);
        hash = hash_pair(hash, event->shape_id_a, event->shape_id_b);
    }
    for (int i = 0; i < cairn_world_contact_hit_event_count(world); i++) {
        const cairn_contact_hit_event *event = cairn_world_contact_hit_event(world, i);
        hash = hash_bytes(hash_pair(hash, event->shape_id_a, event->shape_id_b), &event->approach_speed, sizeof(float));
    }
    for (int i = 0; i < cairn_world_contact_persist_event_count(world); i++) {
        const cairn_contact_persist_event *event = cairn_world_contact_persist_event(world, i);
        hash = hash_bytes(hash_pair(hash, event->shape_id_a, event->shape_id_b), &event->normal_impulse, sizeof(float));
    }
    hash = hash_sensor_events(hash, cairn_world_get_sensor_begin_events(world));
    hash = hash_sensor_events(hash, cairn_world_get_sensor_end_events(world));
    for (int i = 0; i < cairn_world_joint_event_count(world); i++) {
        const cairn_joint_event *event = cairn_world_joint_event(world, i);
        hash = hash_bytes(hash_word(hash, cairn_joint_key(event->joint_id)), &event->force, sizeof event->force);
    }
    for (int i = 0; i < cairn_world_body_event_count(world); i++) {
        hash = hash_word(hash, cairn_body_key(cairn_world_body_event(world, i)->body_id));
    }
    return hash;
}

uint64_t make_random_calls(cairn_world_id world, test_random *random, int count) {
    // Events are hashed only once a step has made them, since a restore clears those from before.
    uint64_t first_step = cairn_world_get_counters(world).step_count;
    uint64_t hash = HASH_START;
    for (int call = 0; call < count; call++) {
        if (!CHECK_OK(make_random_call(world, random))) {
            test_note("%s", cairn_last_error().message);
        }
        bool has_stepped = cairn_world_get_counters(world).step_count > first_step;
        hash = has_stepped ? hash_outcome(hash, world) : hash_word(hash, cairn_world_hash(world));
    }
    return hash;
}
