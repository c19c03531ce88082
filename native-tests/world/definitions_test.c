// Definitions and reports pass through a size, so that a program runs on with a library of a later release. And the
// defaults are those that the headers give.
#include "support/scene.h"

#include <string.h>

enum { UNTOUCHED = 0xA5, OLDER_SIZE = sizeof(cairn_def_header) + 4 };

static bool is_untouched(const void *object, size_t from, size_t to) {
    const unsigned char *bytes = object;
    while (from < to && bytes[from] == UNTOUCHED) {
        from++;
    }
    return from == to;
}

/// `older` was filled for a caller whose definition ends soon after its header, and `whole` for one of today.
static void check_sizes(const void *older, const void *whole, size_t size) {
    const cairn_def_header *older_header = older;
    const cairn_def_header *header = whole;
    CHECK(older_header->kind == header->kind && older_header->size == OLDER_SIZE && header->size == size);
    CHECK(memcmp(older_header + 1, header + 1, OLDER_SIZE - sizeof *header) == 0);
    CHECK(is_untouched(older, OLDER_SIZE, size));
}

/// `init` is a call that fills `size` bytes at `def`.
#define CHECK_INIT(type, init)                                \
    do {                                                      \
        test_context(#type);                                  \
        type defs[2];                                         \
        memset(defs, UNTOUCHED, sizeof defs);                 \
        for (int i = 0; i < 2; i++) {                         \
            void *def = &defs[i];                             \
            size_t size = i == 0 ? OLDER_SIZE : sizeof(type); \
            init;                                             \
        }                                                     \
        check_sizes(&defs[0], &defs[1], sizeof(type));        \
    } while (0)

TEST("each definition is filled as far as its caller's size, which its header keeps, and no further") {
    CHECK_INIT(cairn_world_def, cairn_init_world_def(def, size));
    CHECK_INIT(cairn_body_def, cairn_init_body_def(def, size));
    CHECK_INIT(cairn_shape_def, cairn_init_shape_def(def, size));
    CHECK_INIT(cairn_wheel_joint_def, cairn_init_joint_def(def, size, CAIRN_JOINT_WHEEL));
    CHECK_INIT(cairn_debug_draw, cairn_init_debug_draw(def, size));
    CHECK_INIT(cairn_explosion_def, cairn_init_explosion_def(def, size));
    CHECK_INIT(cairn_loop_def, cairn_init_loop_def(def, size));
    CHECK_INIT(cairn_save_def, cairn_init_save_def(def, size));
    CHECK_INIT(cairn_load_def, cairn_init_load_def(def, size));
    CHECK_INIT(cairn_water_def, cairn_init_water_def(def, size));
    CHECK_INIT(cairn_wind_def, cairn_init_wind_def(def, size));
    CHECK_INIT(cairn_mesh_def, cairn_init_mesh_def(def, size));
    CHECK_INIT(cairn_height_field_def, cairn_init_height_field_def(def, size));
    CHECK_INIT(cairn_compound_def, cairn_init_compound_def(def, size));
    CHECK_INIT(cairn_decomposition_def, cairn_init_decomposition_def(def, size));
    CHECK_INIT(cairn_split_def, cairn_init_split_def(def, size));
    CHECK_INIT(cairn_character_def, cairn_init_character_def(def, size));
    CHECK_INIT(cairn_vehicle_def, cairn_init_vehicle_def(def, size, CAIRN_PRESET_TANK));
    CHECK_INIT(cairn_human_def, cairn_init_human_def(def, size));
    CHECK_INIT(cairn_human_shape, cairn_init_human_shape(def, size));
    CHECK_INIT(cairn_anchor_def, cairn_init_anchor_def(def, size));
    CHECK_INIT(cairn_soft_body_def, cairn_init_soft_body_def(def, size, CAIRN_SOFT_CLOSED));
    CHECK_INIT(cairn_fracture_def, cairn_init_fracture_def(def, size));
    CHECK_INIT(cairn_breakable_def, cairn_init_breakable_def(def, size));
}

TEST("so is each 2D one") {
    CHECK_INIT(cairn_world_def_2d, cairn_init_world_def_2d(def, size, 100));
    CHECK_INIT(cairn_body_def_2d, cairn_init_body_def_2d(def, size));
    CHECK_INIT(cairn_shape_def_2d, cairn_init_shape_def_2d(def, size));
    CHECK_INIT(cairn_joint_def_2d, cairn_init_joint_def_2d(def, size, CAIRN_JOINT_WHEEL));
    CHECK_INIT(cairn_debug_draw_2d, cairn_init_debug_draw_2d(def, size));
    CHECK_INIT(cairn_explosion_def_2d, cairn_init_explosion_def_2d(def, size));
}

TEST("the fields that an older caller lacks take their defaults") {
    cairn_world_def def;
    memset(&def, UNTOUCHED, sizeof def);
    cairn_init_world_def(&def, offsetof(cairn_world_def, contact_hertz));
    def.gravity.y = -3;
    cairn_world_id world = cairn_create_world(&def);
    CHECK_XYZ(cairn_world_get_gravity(world), 0, -3, 0, 0);
    CHECK(cairn_world_get_contact_tuning(world).hertz == 30 && cairn_world_get_heavy_load_refinement(world) == 8);
    close_world(world);
}

TEST("a report is filled as far as its caller's size, and no further") {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 8);
    cairn_recording *recording = cairn_create_recording();
    CHECK_OK(cairn_start_recording(world, recording));
    run(world, 3);
    CHECK_OK(cairn_stop_recording(world));
    cairn_player *player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1);

    struct {
        cairn_profile profile;
        cairn_memory_stats memory;
        cairn_recording_info info;
    } read;
    memset(&read, UNTOUCHED, sizeof read);
    size_t size = offsetof(cairn_profile, pairs);
    CHECK_OK(cairn_world_read_profile(world, &read.profile, size));
    CHECK(read.profile.step == cairn_world_get_profile(world).step);
    CHECK(is_untouched(&read.profile, size, sizeof read.profile));
    size = offsetof(cairn_memory_stats, bodies);
    CHECK_OK(cairn_world_read_memory_stats(world, &read.memory, size));
    CHECK_EQUAL(read.memory.total, cairn_world_get_counters(world).byte_count);
    CHECK(is_untouched(&read.memory, size, sizeof read.memory));
    size = offsetof(cairn_recording_info, command_count);
    CHECK_OK(cairn_player_read_info(player, &read.info, size));
    CHECK_EQUAL(read.info.frame_count, 3);
    CHECK(is_untouched(&read.info, size, sizeof read.info));

    cairn_destroy_player(player);
    cairn_destroy_recording(recording);
    close_world(world);
}

TEST("geometry has its documented defaults") {
    cairn_mesh_def mesh = cairn_default_mesh_def();
    CHECK(mesh.weld_tolerance == 1e-4f && mesh.weld_vertices && !mesh.double_sided && !mesh.indices);
    CHECK_XYZ(cairn_default_height_field_def().scale, 1, 1, 1, 0);
    cairn_decomposition_def parts = cairn_default_decomposition_def();
    CHECK(parts.tolerance == 0 && parts.max_hull_count == 32 && parts.max_vertex_count == CAIRN_MAX_HULL_VERTICES);
    cairn_split_def split = cairn_default_split_def();
    CHECK(split.plane.normal.y == 1 && split.plane.offset == 0 && split.weld_tolerance == 1e-4f);
}

TEST("joints have their documented defaults") {
    cairn_joint_def base = cairn_default_filter_joint_def().base;
    CHECK(base.constraint_hertz == 60 && base.constraint_damping_ratio == 2 && !base.collide_connected);
    CHECK(base.force_threshold == INFINITY && base.torque_threshold == INFINITY && !base.is_breakable);
    cairn_distance_joint_def rod = cairn_default_distance_joint_def();
    CHECK(rod.length == 1 && rod.max_length == INFINITY && rod.lower_spring_force == -INFINITY && !rod.enable_spring);
    cairn_motor_joint_def motor = cairn_default_motor_joint_def();
    CHECK(motor.max_velocity_force == 0 && motor.max_spring_force == INFINITY && motor.max_spring_torque == INFINITY);
    cairn_parallel_joint_def parallel = cairn_default_parallel_joint_def();
    CHECK(parallel.hertz == 1 && parallel.damping_ratio == 1 && parallel.max_torque == INFINITY);
    cairn_wheel_joint_def wheel = cairn_default_wheel_joint_def();
    CHECK(wheel.enable_suspension_spring && wheel.suspension_hertz == 1 && wheel.suspension_damping_ratio == 0.7f);
    CHECK(!wheel.enable_steering && wheel.steering_hertz == 1 && wheel.max_steering_torque == INFINITY);
    cairn_joint_def_2d flat = cairn_default_joint_def_2d(CAIRN_JOINT_WHEEL);
    CHECK(flat.enable_spring && flat.hertz == 1 && flat.damping_ratio == 0.7f);
    CHECK(cairn_default_gear_joint_def().ratio == 1 && cairn_default_spherical_joint_def().cone_axis.z == 1);
}
