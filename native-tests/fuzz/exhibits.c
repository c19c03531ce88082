#include "fuzz/exhibits.h"

#include "fuzz/commands.h"
#include "fuzz/queries.h"
#include "support/random_calls.h"
#include "support/random_geometry.h"
#include "support/random_planar.h"
#include "support/saves.h"
#include "support/soft_rig.h"

#define SPACING 10.0 // m, between exhibits that share a world

static cairn_shape_id add_geometry(cairn_body_id body, cairn_geometry geometry) {
    const cairn_surface_material materials[RANDOM_MATERIAL_COUNT] = {{.friction = 0.2f}, {.friction = 0.4f}};
    cairn_shape_def def = cairn_default_shape_def();
    def.materials = materials;
    def.material_count = geometry.type >= CAIRN_SHAPE_MESH ? RANDOM_MATERIAL_COUNT : 0;
    cairn_shape_id shape = cairn_create_shape(body, &def, geometry);
    destroy_random_geometry(&geometry);
    return shape;
}

/// The first of a type that the random calls make for a body.
static void add_shape_of_type(cairn_world_id world, cairn_body_def def, cairn_shape_type type) {
    cairn_geometry geometry = {.type = CAIRN_SHAPE_PROXY};
    for (test_random random = {0}; geometry.type != type; random.state++) {
        destroy_random_geometry(&geometry);
        REQUIRE(create_random_geometry(random, def.type, &geometry));
    }
    add_geometry(cairn_create_body(world, &def), geometry);
}

static void add_solids(cairn_world_id world, double x) {
    for (cairn_shape_type type = CAIRN_SHAPE_CAPSULE; type <= CAIRN_SHAPE_CONE; type++) {
        add_shape_of_type(world, dynamic_at(x + type % 2, 0.8 + type / 4.0, type / 3.0), type);
    }
}

static void add_surfaces(cairn_world_id world, double x) {
    add_shape_of_type(world, static_at(x, -5, 0), CAIRN_SHAPE_PLANE);
    add_shape_of_type(world, static_at(x, 0.5, 0), CAIRN_SHAPE_HEIGHT_FIELD);
    add_shape_of_type(world, kinematic_at(x, 1, 0), CAIRN_SHAPE_MESH);
    add_shape_of_type(world, dynamic_at(x, 2, 0), CAIRN_SHAPE_COMPOUND);
}

static void add_events(cairn_world_id world, double x) {
    cairn_world_set_layer_name(world, 1, "crates");
    cairn_world_register_material(world, "cork", (cairn_material){cairn_default_surface_material(), 240, 0, 0});
    cairn_body_set_name(add_cube(world, dynamic_at(x, 0.5, 0)), "sleeper");
    cairn_body_def def = static_at(x, 0.5, 0);
    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = sensor.enable_sensor_events = true;
    cairn_create_box_shape(cairn_create_body(world, &def), &sensor, cairn_make_box(1, 1, 1));
    cairn_body_set_name(add_sphere(world, dynamic_at(x + 2, 0.5, 0), 0.5f), "doomed");
    cairn_body_set_name(add_sphere(world, dynamic_at(x + 4, 0.5, 0), 0.5f), "moved");
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_SENSOR);
}

static void add_joints(cairn_world_id world, double x) {
    for (uint32_t type = 0; type <= JOINT_TYPE_COUNT; type++) {
        if (type % 3 == 0) {
            add_sphere(world, dynamic_at(x, 0.3, 0.1 * type), 0.3f);
        }
        submit_command(world, WORLD_CREATE_JOINT + type % JOINT_TYPE_COUNT, &(input){0});
    }
    submit_command(world, JOINT_DESTROY, &(input){0});
}

static void add_character(cairn_world_id world, double x) {
    add_box(world, dynamic_at(x + 1, 0.2, 0), 0.2f, 0.2f, 0.2f);
    cairn_character_def def = cairn_default_character_def();
    def.position.x = x;
    cairn_character_move(cairn_create_character(world, &def), xyz(1, 0, 0));
    cairn_destroy_character(cairn_create_character(world, &def));
}

static void add_vehicle(cairn_world_id world, double x) {
    cairn_vehicle_def def = cairn_default_vehicle_def(CAIRN_PRESET_CAR);
    def.position = at(x, 0.7, 0);
    cairn_vehicle_set_input(cairn_create_vehicle(world, &def), (cairn_vehicle_input){.throttle = 1});
    cairn_destroy_vehicle(cairn_create_vehicle(world, &def), false);
}

static void add_soft_bodies(cairn_world_id world, double x) {
    cairn_body_id weight = add_sphere(world, dynamic_at(x, 0.2, 0), 0.2f);
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOSED, x + 2, 0.5, 0);
    cairn_soft_mesh cube = closed_mesh(1, 0.4f, false);
    cairn_create_soft_body(world, &def, &cube);
    cairn_soft_body_id rope = add_rope(world, soft_at(CAIRN_SOFT_ROPE, x, 0.4, 0), 4, xyz(0, 0, 1));
    cairn_soft_body_pin_to_body(rope, 0, weight, xyz(0, 0.2f, 0));
    pin_in_place(add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, x, 0.6, 0), 3, 1), 0);
    cairn_destroy_soft_body(add_rope(world, soft_at(CAIRN_SOFT_ROPE, x, 5, 0), 2, xyz(0, 0, 1)));
}

static void add_fracture(cairn_world_id world, double x) {
    cairn_world_set_debris_limit(world, 20);
    cairn_fracture_def def = cairn_default_fracture_def();
    def.point = at(x, 1, 0);
    def.pieces = 2;
    def.lifetime = 5;
    cairn_body_fracture(add_cube(world, dynamic_at(x, 0.5, 0)), &def, NULL, 0);
    cairn_breakable_def rule = cairn_default_breakable_def();
    rule.threshold = 5000;
    rule.pieces = 3;
    cairn_body_set_breakable(add_cube(world, dynamic_at(x + 2, 0.5, 0)), &rule);
}

static void add_fluids(cairn_world_id world, double x) {
    cairn_water_def water = cairn_default_water_def();
    water.position.y = 2;
    water.bounds.lower.x = x - 2;
    water.density = 2000;
    cairn_world_set_water(world, &water);
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity.z = 1;
    cairn_world_set_wind(world, &wind, false);
    cairn_body_set_name(add_cube(world, dynamic_at(x, 2, 0)), "float");
}

static void add_ragdoll(cairn_world_id world, double x) {
    cairn_human_def def = cairn_default_human_def();
    def.position.x = x;
    cairn_create_human(world, &def);
}

static const struct {
    const char *name;
    void (*add)(cairn_world_id world, double x);
} exhibits[EXHIBIT_COUNT] = {
    [EXHIBIT_SOLIDS] = {"solids", add_solids},
    [EXHIBIT_SURFACES] = {"surfaces", add_surfaces},
    [EXHIBIT_EVENTS] = {"events", add_events},
    [EXHIBIT_JOINTS] = {"joints", add_joints},
    [EXHIBIT_CHARACTER] = {"character", add_character},
    [EXHIBIT_VEHICLE] = {"vehicle", add_vehicle},
    [EXHIBIT_SOFT_BODIES] = {"soft-bodies", add_soft_bodies},
    [EXHIBIT_FRACTURE] = {"fracture", add_fracture},
    [EXHIBIT_FLUIDS] = {"fluids", add_fluids},
    [EXHIBIT_RAGDOLL] = {"ragdoll", add_ragdoll},
    [EXHIBIT_ALL] = {"all", NULL},
    [EXHIBIT_PLANAR] = {"planar", NULL},
};

const char *exhibit_name(exhibit which) {
    return exhibits[which].name;
}

/// One of each shape, in a row along the ground, with a hinge between the last two.
static cairn_world_id create_planar_exhibit(void) {
    cairn_world_id world = create_planar_world(100);
    cairn_world_register_material(world, "cork", (cairn_material){cairn_default_surface_material(), 240, 0, 0});
    const cairn_vec2 points[] = {{-40, -30}, {40, -30}, {0, 30}};
    cairn_joint_def_2d hinge = cairn_default_joint_def_2d(CAIRN_JOINT_REVOLUTE);
    for (cairn_shape_type_2d type = CAIRN_2D_CIRCLE; type < CAIRN_2D_CHAIN; type++) {
        cairn_body_def_2d def = cairn_default_body_def_2d();
        def.type = CAIRN_BODY_DYNAMIC;
        def.position = (cairn_position_2d){90.0 * type, 30};
        hinge.body_id_a = hinge.body_id_b;
        hinge.body_id_b = cairn_create_body_2d(world, &def);
        cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
        cairn_geometry_2d geometry = {type,
                                      .radius = 30,
                                      .half_extents = {40, 30},
                                      .point2 = {20, 0},
                                      .points = points,
                                      .count = LENGTH_OF(points)};
        cairn_create_shape_2d(hinge.body_id_b, &shape_def, &geometry);
    }
    hinge.local_anchor_a.x = 90;
    cairn_create_joint_2d(world, &hinge);
    return world;
}

cairn_world_id create_exhibit(exhibit which) {
    cairn_world_id world = which == EXHIBIT_PLANAR ? create_planar_exhibit() : create_world();
    if (which != EXHIBIT_PLANAR) {
        add_ground(world);
    }
    if (exhibits[which].add) {
        exhibits[which].add(world, 0);
    }
    for (exhibit part = 0; which == EXHIBIT_ALL && part < EXHIBIT_RAGDOLL; part++) {
        exhibits[part].add(world, SPACING * part);
    }
    if (!CHECK_OK(cairn_last_error().code)) {
        test_note("%s", cairn_last_error().message);
    }
    return world;
}

void settle_exhibit(cairn_world_id world) {
    run(world, 2 * SECOND / 3);
    cairn_body_id doomed = body_named(world, "doomed");
    if (cairn_body_is_valid(doomed)) {
        cairn_body_id moved = body_named(world, "moved");
        CHECK_OK(cairn_destroy_body(doomed));
        CHECK_OK(cairn_body_set_transform(moved, at(cairn_body_get_position(moved).x, 3, 0), QUAT_IDENTITY));
    }
}

static float mix_gently(float a, uint64_t material_a, float b, uint64_t material_b, void *context) {
    (void)material_a, (void)material_b, (void)context;
    return a * b;
}

/// The commands whose numbers lie in a range, from the last, since the first of each kind destroys its target.
static void record_commands(cairn_world_id world, uint32_t first, uint32_t end) {
    enum { MOST_TRIES = 24 };
    for (uint32_t number = end; number-- > first;) {
        bool is_done = !cn_describe_command(number);
        for (int skipped = 0; skipped < MOST_TRIES && !is_done; skipped++) {
            cairn_clear_error();
            bool is_aimed = TARGET_OF(number) != TARGET_WORLD || creates_joint(number);
            submit_command(world, (command_number)number, &(input){&(uint8_t){(uint8_t)skipped}, is_aimed});
            is_done = cairn_last_error().code == CAIRN_OK;
        }
    }
    cairn_clear_error();
    run(world, 1);
}

cairn_recording *record_exhibit(exhibit which) {
    static const target_kind subjects[EXHIBIT_COUNT] = {
        [EXHIBIT_SOLIDS] = TARGET_BODY,     [EXHIBIT_SURFACES] = TARGET_SHAPE,
        [EXHIBIT_JOINTS] = TARGET_JOINT,    [EXHIBIT_CHARACTER] = TARGET_CHARACTER,
        [EXHIBIT_VEHICLE] = TARGET_VEHICLE, [EXHIBIT_SOFT_BODIES] = TARGET_SOFT_BODY,
        [EXHIBIT_FLUIDS] = TARGET_WORLD,    [EXHIBIT_PLANAR] = TARGET_BODY,
    };
    cairn_world_id world = create_exhibit(which);
    cairn_recording *recording = cairn_create_recording();
    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_save *save = save_of(world);
    CHECK_OK(cairn_start_recording(world, recording));
    CHECK_OK(cairn_world_set_friction_callback(world, mix_gently, NULL));
    run(world, 1);
    for (target_kind kind = TARGET_KIND_END - 1; kind >= TARGET_WORLD; kind--) {
        if (which == EXHIBIT_ALL || kind == subjects[which]) {
            CHECK_OK(cairn_world_snapshot(world, snapshot));
            record_commands(world, (uint32_t)kind << 8, (uint32_t)(kind + 1) << 8);
            CHECK_OK(cairn_world_restore(world, snapshot));
        }
    }
    if (which == EXHIBIT_EVENTS) {
        CHECK_OK(load_into(world, save));
    }
    ask_every_query(world, &(input){0});
    cairn_clear_error();
    run(world, 2);
    CHECK_OK(cairn_stop_recording(world));
    cairn_destroy_save(save);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
    return recording;
}
