// Each kind of bad input, given to the systems that are built on bodies: the refusal has a name, and changes nothing.
#include "support/figures.h"
#include "support/garage.h"
#include "support/joint_rig.h"
#include "support/saves.h"
#include "support/soft_rig.h"
#include "support/walkers.h"

#include <stdlib.h>

typedef struct cast {
    cairn_world_id world;
    cairn_body_id crate, other_crate;
    cairn_joint_id joint;
    cairn_character_id walker;
    cairn_vehicle_id car;
    cairn_human_id human;
    cairn_soft_body_id sheet;
} cast;

/// The one that is abused, and one that is left alone.
static cast c, twin;

#define CHECK_UNHARMED(call, code, words) \
    (CHECK_REFUSED(call, code, words), CHECK(worlds_are_equal(c.world, twin.world)))
#define CHECK_INVALID(call, words) CHECK_UNHARMED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

static cairn_joint_id weld(cairn_body_id a, cairn_body_id b) {
    cairn_weld_joint_def def = cairn_default_weld_joint_def();
    def.base.body_id_a = a;
    def.base.body_id_b = b;
    def.base.local_frame_a.p.x = 2;
    return cairn_create_joint((cairn_world_id){a.world}, &def.base);
}

static cast add_cast(cairn_world_id world) {
    cast made = {.world = world};
    made.crate = add_cube(world, dynamic_at(5, 0.5, 0));
    made.other_crate = add_cube(world, dynamic_at(7, 0.5, 0));
    made.joint = weld(made.crate, made.other_crate);
    made.walker = add_character(world, -5, 0, 0);
    design plan = design_of(CAIRN_PRESET_CAR);
    made.car = build(world, &plan);
    made.human = add_human(world, human_at(0, 0, 6));
    made.sheet = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 0, 1, -6), 3, 1);
    return made;
}

static void set_up(void) {
    cast *const both[] = {&c, &twin};
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_world();
        add_ground(world);
        *both[i] = add_cast(world);
        run(world, 2);
    }
}

static void tear_down(void) {
    run(c.world, 3);
    run(twin.world, 3);
    CHECK_EQUAL(cairn_world_hash(c.world), cairn_world_hash(twin.world));
    close_world(c.world);
    close_world(twin.world);
}

/// Makes each system's object at a place, turned some way.
static void check_bad_places(cairn_position position, cairn_quat rotation, const char *words) {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_human_def human = cairn_default_human_def();
    cairn_soft_body_def cloth = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    plan.def.position = human.position = cloth.origin = position;
    plan.def.rotation = human.rotation = cloth.rotation = rotation;
    figure_pose pose = pose_of(c.human);
    pose.bones[3] = (cairn_transform){position, rotation};
    CHECK_INVALID(build(c.world, &plan), words);
    CHECK_INVALID(cairn_create_human(c.world, &human), words);
    CHECK_INVALID(cairn_create_cloth(c.world, &cloth, 2, 2, 1), words);
    CHECK_INVALID(cairn_human_set_pose(c.human, pose.bones, CAIRN_BONE_COUNT), words);
}

static void check_bad_time_step(float bad) {
    figure_pose pose = pose_of(c.human);
    cairn_loop_def loop = cairn_default_loop_def();
    CHECK_INVALID(cairn_human_move_toward(c.human, pose.bones, CAIRN_BONE_COUNT, bad), "time_step");
    CHECK_INVALID(cairn_world_advance(c.world, bad, &loop), "elapsed");
    loop.time_step = bad;
    CHECK_INVALID(cairn_world_advance(c.world, 1, &loop), "time_step");
}

TEST("a position, an impulse or a time step that is not finite, and a negative time step") {
    set_up();
    const float not_finite[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < LENGTH_OF(not_finite); i++) {
        float bad = not_finite[i];
        cairn_position point = at(0, bad, 0);
        cairn_vec3 vector = xyz(0, 0, bad);
        cairn_fracture_def blow = cairn_default_fracture_def();
        cairn_water_def water = cairn_default_water_def();
        cairn_wind_def wind = cairn_default_wind_def();
        cairn_explosion_def blast = cairn_default_explosion_def();
        blow.point = water.position = blast.position = point;
        wind.velocity = vector;

        check_bad_places(point, cairn_quat_identity(), "finite");
        check_bad_time_step(bad);
        CHECK_INVALID(add_character(c.world, bad, 0, 0), "position");
        CHECK_INVALID(cairn_character_set_position(c.walker, point), "position");
        CHECK_INVALID(cairn_character_move(c.walker, vector), "velocity");
        CHECK_INVALID(cairn_character_jump(c.walker, bad), "speed");
        CHECK_INVALID(cairn_vehicle_set_input(c.car, (cairn_vehicle_input){.steer = bad}), "steer");
        CHECK_INVALID(cairn_soft_body_pin(c.sheet, 0, point), "point");
        CHECK_INVALID(cairn_soft_body_pin_to_body(c.sheet, 0, c.crate, vector), "point");
        CHECK_INVALID(cairn_soft_body_apply_impulse(c.sheet, 0, vector), "impulse");
        CHECK_INVALID(cairn_joint_set_local_frame_a(c.joint, (cairn_frame){vector, {0, 0, 0, 1}}), "local_frame_a");
        CHECK_INVALID(cairn_body_fracture(c.crate, &blow, NULL, 0), "point");
        CHECK_INVALID(cairn_world_set_water(c.world, &water), "position");
        CHECK_INVALID(cairn_world_set_wind(c.world, &wind, true), "velocity");
        CHECK_INVALID(cairn_world_explode(c.world, &blast), "position");
    }
    check_bad_time_step(-1);
    tear_down();
}

TEST("a negative radius, a box of no size, a zero quaternion and a flat solid") {
    set_up();
    check_bad_places(at(0, 9, 0), (cairn_quat){0, 0, 0, 0}, "zero");
    cairn_character_def thin = character_at_feet(0, 9, 0);
    thin.radius = -1;
    CHECK_INVALID(cairn_create_character(c.world, &thin), "radius");

    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.half_extents.y = 0;
    CHECK_INVALID(build(c.world, &plan), "half_extents");
    plan.wheels[1].radius = -1;
    CHECK_INVALID(build(c.world, &plan), "wheels[1]: radius");
    CHECK_INVALID(cairn_vehicle_add_wheel(c.car, &plan.wheels[1]), "radius");

    cairn_human_def human = cairn_default_human_def();
    cairn_human_shape shape = cairn_human_reference_shape();
    shape.bones[2].capsule.radius = -1;
    CHECK_INVALID(cairn_create_human_shaped(c.world, &human, &shape), "radius");

    cairn_soft_body_def soft = cairn_default_soft_body_def(CAIRN_SOFT_CLOSED);
    const cairn_vec3 two_sides[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    CHECK_INVALID(cairn_create_cloth(c.world, &soft, 2, 2, 0), "spacing");
    CHECK_INVALID(cairn_create_soft_body(c.world, &soft, &(cairn_soft_mesh){two_sides, 6, NULL, 0, 0}), "volume");
    tear_down();
}

TEST("an index out of range, in everything that takes a mesh") {
    set_up();
    const cairn_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const uint32_t bad_indices[] = {3, UINT32_MAX};
    for (int i = 0; i < LENGTH_OF(bad_indices); i++) {
        const uint32_t indices[] = {0, 1, bad_indices[i]};
        cairn_mesh_def mesh = cairn_default_mesh_def();
        cairn_split_def split = cairn_default_split_def();
        cairn_decomposition_def concave = cairn_default_decomposition_def();
        cairn_soft_mesh fabric = {0};
        mesh.vertices = split.vertices = concave.vertices = fabric.vertices = vertices;
        mesh.indices = split.indices = concave.indices = fabric.indices = indices;
        mesh.vertex_count = split.vertex_count = concave.vertex_count = fabric.vertex_count = 3;
        mesh.index_count = split.index_count = concave.index_count = fabric.index_count = 3;
        cairn_soft_body_def soft = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
        cairn_body_def body = dynamic_at(0, 9, 0);
        cairn_shape_def shape = cairn_default_shape_def();

        CHECK_INVALID(cairn_create_mesh(&mesh), "indices[2]");
        CHECK_INVALID(cairn_split_mesh(&split), "indices[2]");
        CHECK_INVALID(cairn_create_mesh_cross_section(&split), "indices[2]");
        CHECK_INVALID(cairn_create_concave_body(c.world, &body, &shape, &concave), "indices[2]");
        CHECK_INVALID(cairn_create_mesh_cloth(c.world, &soft, &fabric), "indices[2]");
        CHECK_INVALID(cairn_create_soft_body(c.world, &soft, &fabric), "indices[2]");
    }
    CHECK_INVALID(cairn_soft_body_pin(c.sheet, 9, at(0, 0, 0)), "vertex");
    tear_down();
}

/// Tries to change or destroy one object of each kind.
static void check_all_refuse(const cast *of, cairn_status code) {
    cairn_fracture_def blow = cairn_default_fracture_def();
    CHECK_REFUSED(cairn_joint_set_breakable(of->joint, true), code, "cairn_joint_set_breakable");
    CHECK_REFUSED(cairn_destroy_joint(of->joint, true), code, "cairn_destroy_joint");
    CHECK_REFUSED(cairn_character_jump(of->walker, 5), code, "cairn_character_jump");
    CHECK_REFUSED(cairn_destroy_character(of->walker), code, "cairn_destroy_character");
    CHECK_REFUSED(cairn_vehicle_set_gear(of->car, 2), code, "cairn_vehicle_set_gear");
    CHECK_REFUSED(cairn_destroy_vehicle(of->car, false), code, "cairn_destroy_vehicle");
    CHECK_REFUSED(cairn_human_set_joint_spring_hertz(of->human, 5), code, "cairn_human_set_joint_spring_hertz");
    CHECK_REFUSED(cairn_destroy_human(of->human), code, "cairn_destroy_human");
    CHECK_REFUSED(cairn_soft_body_apply_impulse(of->sheet, 0, xyz(1, 0, 0)), code, "cairn_soft_body_apply_impulse");
    CHECK_REFUSED(cairn_destroy_soft_body(of->sheet), code, "cairn_destroy_soft_body");
    CHECK_REFUSED(cairn_body_fracture(of->crate, &blow, NULL, 0), code, "cairn_body_fracture");
}

static void check_creations_refused(cairn_world_id world, cairn_status code) {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_human_def human = cairn_default_human_def();
    cairn_soft_body_def cloth = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    cairn_water_def water = cairn_default_water_def();
    CHECK_REFUSED(add_character(world, 0, 9, 0), code, "cairn_create_character");
    CHECK_REFUSED(build(world, &plan), code, "cairn_create_vehicle");
    CHECK_REFUSED(cairn_create_human(world, &human), code, "cairn_create_human");
    CHECK_REFUSED(cairn_create_cloth(world, &cloth, 2, 2, 1), code, "cairn_create_cloth");
    CHECK_REFUSED(cairn_world_set_water(world, &water), code, "cairn_world_set_water");
}

static cast replace_cast(cast old) {
    CHECK_OK(cairn_destroy_body(old.crate));
    CHECK_OK(cairn_destroy_body(old.other_crate));
    CHECK_OK(cairn_destroy_character(old.walker));
    CHECK_OK(cairn_destroy_vehicle(old.car, false));
    CHECK_OK(cairn_destroy_human(old.human));
    CHECK_OK(cairn_destroy_soft_body(old.sheet));
    return add_cast(old.world);
}

TEST("a destroyed object whose place is taken, a second destroy, a destroyed world and another world's body") {
    set_up();
    cast gone = c;
    c = replace_cast(c);
    twin = replace_cast(twin);
    check_all_refuse(&gone, CAIRN_ERROR_STALE_HANDLE);

    cast lost = add_cast(create_world());
    close_world(lost.world);
    check_all_refuse(&lost, CAIRN_ERROR_STALE_HANDLE);
    check_creations_refused(lost.world, CAIRN_ERROR_STALE_HANDLE);

    const cairn_body_id strangers[] = {gone.crate, lost.crate, twin.other_crate};
    for (int i = 0; i < LENGTH_OF(strangers); i++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        plan.def.chassis = strangers[i];
        test_context("stranger %d", i);
        CHECK_UNHARMED(weld(c.crate, strangers[i]), CAIRN_ERROR_STALE_HANDLE, "body");
        CHECK_UNHARMED(build(c.world, &plan), CAIRN_ERROR_STALE_HANDLE, "");
        CHECK_UNHARMED(cairn_soft_body_pin_to_body(c.sheet, 0, strangers[i], xyz(0, 0, 0)), CAIRN_ERROR_STALE_HANDLE,
                       "");
    }
    tear_down();
}

TEST("a joint of any kind from a body to itself") {
    set_up();
    FOR_EACH_KIND (type) {
        CHECK_INVALID(join_at(c.crate, c.crate, at(0, 0, 0), cairn_quat_identity(), default_joint_def(type)), "itself");
    }
    tear_down();
}

static int meddling_count;

static bool meddle(void *context) {
    if (context) {
        meddling_count++;
        check_all_refuse(&c, CAIRN_ERROR_WORLD_LOCKED);
        check_creations_refused(c.world, CAIRN_ERROR_WORLD_LOCKED);
    }
    return true;
}

static bool meddle_in_filter(cairn_shape_id a, cairn_shape_id b, void *context) {
    (void)a, (void)b;
    return meddle(context);
}

static bool meddle_in_pre_solve(cairn_shape_id a, cairn_shape_id b, cairn_position point, cairn_vec3 normal,
                                void *context) {
    (void)a, (void)b, (void)point, (void)normal;
    return meddle(context);
}

static bool meddle_in_query(cairn_shape_id shape, void *context) {
    (void)shape;
    return meddle(context);
}

TEST("a change inside a filter, a pre-solve or a query callback") {
    set_up();
    cairn_shape_def nosy = cairn_default_shape_def();
    nosy.enable_custom_filtering = nosy.enable_pre_solve_events = true;
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = i == 0 ? c.world : twin.world;
        void *context = i == 0 ? &c : NULL;
        cairn_world_set_custom_filter_callback(world, meddle_in_filter, context);
        cairn_world_set_pre_solve_callback(world, meddle_in_pre_solve, context);
        add_shaped_body(world, dynamic_at(20, 0.5, 0), &nosy, solid_shape(CAIRN_SHAPE_BOX, 0.5f));
        run(world, 1);
        cairn_world_overlap_point(world, at(20, 0.5, 0), cairn_default_query_filter(), meddle_in_query, context);
    }
    CHECK_EQUAL(meddling_count, 3);
    CHECK(worlds_are_equal(c.world, twin.world));
    tear_down();
}

TEST("a save of them all with a byte changed or missing") {
    set_up();
    cairn_save *save = save_of(c.world);
    size_t size = cairn_save_size(save);
    uint8_t *bytes = copy_of(save, 0);
    for (size_t i = 0; i < size; i += size / 40) {
        bytes[i] ^= 1;
        CHECK_UNHARMED(cairn_world_load(c.world, bytes, size, NULL, NULL, 0), CAIRN_ERROR_BAD_DATA, "save");
        bytes[i] ^= 1;
        CHECK_UNHARMED(cairn_world_load(c.world, bytes, i, NULL, NULL, 0), CAIRN_ERROR_BAD_DATA, "save");
    }
    free(bytes);
    cairn_destroy_save(save);
    tear_down();
}

static cairn_body_id add_square(cairn_world_id world, double x) {
    cairn_body_def_2d def = cairn_default_body_def_2d();
    def.type = CAIRN_BODY_DYNAMIC;
    def.position.x = x;
    cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
    cairn_body_id body = cairn_create_body_2d(world, &def);
    cairn_create_shape_2d(body, &shape_def, &(cairn_geometry_2d){CAIRN_2D_BOX, .half_extents = {25, 25}});
    return body;
}

TEST("the same kinds in 2D, and 2,000 squares at one point") {
    cairn_world_def_2d def = cairn_default_world_def_2d(50);
    c.world = cairn_create_world_2d(&def);
    twin.world = cairn_create_world_2d(&def);
    cairn_body_id body = add_square(c.world, 0);
    cairn_body_id stranger = add_square(twin.world, 0);
    CHECK_INVALID(cairn_body_set_transform_2d(body, (cairn_transform_2d){{NAN, 0}, 0}), "position");
    CHECK_INVALID(cairn_body_set_transform_2d(body, (cairn_transform_2d){{0, 0}, INFINITY}), "angle");
    CHECK_INVALID(cairn_body_apply_linear_impulse_2d(body, (cairn_vec2){0, INFINITY}, NULL, true), "impulse");

    cairn_shape_def_2d shape = cairn_default_shape_def_2d();
    const cairn_vec2 line[] = {{0, 0}, {10, 10}, {20, 20}};
    CHECK_INVALID(cairn_create_shape_2d(body, &shape, &(cairn_geometry_2d){CAIRN_2D_CIRCLE, .radius = -1}), "radius");
    CHECK_INVALID(cairn_create_shape_2d(body, &shape, &(cairn_geometry_2d){.type = CAIRN_2D_BOX}), "half_extents");
    CHECK_INVALID(
        cairn_create_shape_2d(body, &shape, &(cairn_geometry_2d){CAIRN_2D_POLYGON, .points = line, .count = 3}),
        "line");

    cairn_joint_def_2d joint = cairn_default_joint_def_2d(CAIRN_JOINT_REVOLUTE);
    joint.body_id_a = joint.body_id_b = body;
    CHECK_INVALID(cairn_create_joint_2d(c.world, &joint), "itself");
    joint.body_id_b = stranger;
    CHECK_UNHARMED(cairn_create_joint_2d(c.world, &joint), CAIRN_ERROR_STALE_HANDLE, "another world");

    static cairn_body_id crowd[2000];
    for (int i = 0; i < LENGTH_OF(crowd); i++) {
        crowd[i] = add_square(c.world, 500);
    }
    uint64_t hash = cairn_world_hash(c.world);
    CHECK_REFUSED(cairn_world_step(c.world, TIME_STEP, 4), CAIRN_ERROR_LIMIT_EXCEEDED, "pairs");
    CHECK_EQUAL(cairn_world_hash(c.world), hash);
    CHECK_AT_MOST(cairn_get_byte_count(), 1e8);
    for (int i = 0; i < LENGTH_OF(crowd); i++) {
        CHECK_OK(cairn_destroy_body(crowd[i]));
    }
    CHECK_REFUSED(cairn_body_set_angular_velocity_2d(crowd[0], 1), CAIRN_ERROR_STALE_HANDLE, "destroyed");
    tear_down();
}
