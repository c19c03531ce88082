// Past each limit of docs/limits.md the refusal is clear, and costs next to nothing.
//
// Each oversized input is only a count, beside an array of one item. Reading it would be a fault.
#include "state/registry.h"
#include "support/allocator.h"
#include "support/garage.h"
#include "support/joint_rig.h"
#include "support/soft_rig.h"
#include "support/walkers.h"

#include <string.h>

static const cairn_vec3 ONE_POINT[1];
static const uint32_t ONE_INDEX[1];
static const uint8_t ONE_BYTE[1];

static const allocator_watch *watch;
static uint64_t allocation_count;

/// The call must be refused without asking for any memory.
#define CHECK_FREELY_REFUSED(call, code, words)                                    \
    (allocation_count = watch->allocation_count, CHECK_REFUSED(call, code, words), \
     CHECK_EQUAL(watch->allocation_count, allocation_count))
#define CHECK_TOO_MANY(call, words) CHECK_FREELY_REFUSED(call, CAIRN_ERROR_LIMIT_EXCEEDED, words)
#define CHECK_OUT_OF_RANGE(call, words) CHECK_FREELY_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

static cairn_world_id set_up(void) {
    watch = watch_allocations();
    return create_world();
}

static void tear_down(cairn_world_id world) {
    run(world, 1);
    close_world(world);
    stop_watching_allocations();
}

/// For each definition that holds a mesh.
#define SET_MESH(def, vertex_total, triangle_total)                                              \
    ((def).vertices = ONE_POINT, (def).vertex_count = (vertex_total), (def).indices = ONE_INDEX, \
     (def).index_count = 3 * (triangle_total))

TEST("too many points, triangles, samples or children") {
    cairn_world_id world = set_up();
    CHECK_TOO_MANY(cairn_create_hull(ONE_POINT, CAIRN_MAX_HULL_POINTS + 1, 32), "at most 4194304 points");

    cairn_mesh_def mesh = cairn_default_mesh_def();
    SET_MESH(mesh, 3, CAIRN_MAX_MESH_TRIANGLES + 1);
    CHECK_TOO_MANY(cairn_create_mesh(&mesh), "at most 16777216 triangles");
    SET_MESH(mesh, CAIRN_MAX_MESH_VERTICES + 1, 1);
    CHECK_TOO_MANY(cairn_create_mesh(&mesh), "vertex_count must be at most 50331648");
    CHECK_TOO_MANY(cairn_create_grid_mesh(4096, 2049, 1, 1), "cells_z must be at most 2048");

    cairn_split_def split = cairn_default_split_def();
    SET_MESH(split, 3, CAIRN_MAX_MESH_TRIANGLES + 1);
    CHECK_TOO_MANY(cairn_split_mesh(&split), "at most 16777216 triangles");
    CHECK_TOO_MANY(cairn_create_mesh_cross_section(&split), "at most 16777216 triangles");

    cairn_decomposition_def concave = cairn_default_decomposition_def();
    SET_MESH(concave, 1000000, CAIRN_MAX_DECOMPOSITION_TRIANGLES + 1);
    CHECK_TOO_MANY(cairn_decompose(&concave), "at most 524288 triangles");

    cairn_height_field_def field = cairn_default_height_field_def();
    field.heights = &ONE_POINT->x;
    field.count_x = CAIRN_MAX_HEIGHT_FIELD_SIDE + 1;
    field.count_z = 2;
    CHECK_TOO_MANY(cairn_create_height_field(&field), "count_x must be at most 65536");
    field.count_x = field.count_z = CAIRN_MAX_HEIGHT_FIELD_SIDE;
    CHECK_TOO_MANY(cairn_create_height_field(&field), "at most 134217728 samples");

    cairn_compound_child child = box_child(xyz(0, 0, 0), xyz(1, 1, 1));
    cairn_compound_def compound = cairn_default_compound_def();
    compound.children = &child;
    compound.child_count = CAIRN_MAX_COMPOUND_CHILDREN + 1;
    CHECK_TOO_MANY(cairn_create_compound(&compound), "at most 65536 children");

    cairn_geometry proxy = cairn_shape_proxy(ONE_POINT, CAIRN_MAX_PROXY_POINTS + 1, 0);
    cairn_transform origin = {.q = cairn_quat_identity()};
    CHECK_TOO_MANY(cairn_world_overlap_shape_all(world, proxy, origin, cairn_default_query_filter(), NULL, 0),
                   "at most 128");
    tear_down(world);
}

TEST("too large a soft body or 2D chain, too many materials, or too long a name") {
    cairn_world_id world = set_up();
    cairn_soft_body_def cloth = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    CHECK_TOO_MANY(cairn_create_cloth(world, &cloth, 1000, 1001, 0.1f), "count_z must be at most 1000");
    CHECK_TOO_MANY(cairn_create_rope(world, &cloth, ONE_POINT, CAIRN_MAX_SOFT_VERTICES + 1), "at most 1000000");
    cairn_soft_mesh mesh = {0};
    SET_MESH(mesh, CAIRN_MAX_SOFT_VERTICES + 1, 1);
    CHECK_TOO_MANY(cairn_create_mesh_cloth(world, &cloth, &mesh), "vertex_count must be at most 1000000");
    SET_MESH(mesh, 3, CAIRN_MAX_SOFT_TRIANGLES + 1);
    CHECK_TOO_MANY(cairn_create_soft_body(world, &cloth, &mesh), "index_count must be at most 6000000");

    cairn_body_id body = add_ground(world);
    cairn_shape_def def = cairn_default_shape_def();
    def.materials = &def.base_material;
    def.material_count = CAIRN_MAX_MATERIALS + 1;
    CHECK_TOO_MANY(cairn_create_box_shape(body, &def, cairn_make_box(1, 1, 1)), "material_count must be at most 255");
    char endless[CAIRN_MAX_NAME_LENGTH + 1];
    memset(endless, 'x', sizeof endless);
    CHECK_TOO_MANY(cairn_body_set_name(body, endless), "at most 1024 bytes");

    cairn_world_def_2d flat_def = cairn_default_world_def_2d(1);
    cairn_world_id flat = cairn_create_world_2d(&flat_def);
    cairn_body_def_2d body_def = cairn_default_body_def_2d();
    body = cairn_create_body_2d(flat, &body_def);
    cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
    cairn_geometry_2d chain = {CAIRN_2D_CHAIN, .points = &(cairn_vec2){0, 0}, .count = CAIRN_MAX_POINTS_2D + 1};
    CHECK_TOO_MANY(cairn_create_shape_2d(body, &shape_def, &chain), "at most 4194304");
    close_world(flat);
    tear_down(world);
}

TEST("too large a file") {
    cairn_world_id world = set_up();
    const size_t size = (size_t)CAIRN_MAX_FILE_SIZE + 1;
    const char *words = "a file has at most 2147483647 bytes, got 2147483648";
    cairn_save *save = cairn_create_save();
    cairn_recording *joined = cairn_create_recording();
    cairn_recording_part part = {ONE_BYTE, size, CAIRN_ALL_FRAMES, false};
    CHECK_TOO_MANY(cairn_world_load(world, ONE_BYTE, size, NULL, NULL, 0), words);
    CHECK_TOO_MANY(cairn_strip_save(ONE_BYTE, size, save), words);
    CHECK_TOO_MANY(cairn_create_player_in_world(world, ONE_BYTE, size), words);
    CHECK_TOO_MANY(cairn_join_recordings(&part, 1, joined), words);
    CHECK_TOO_MANY(cairn_load_decomposition(ONE_BYTE, size), words);
    cairn_destroy_recording(joined);
    cairn_destroy_save(save);
    tear_down(world);
}

/// Sixteen million objects would take gigabytes, so a pool is only told that it holds them. Returns the true count.
static uint32_t pretend_count(raw_table *pool, uint32_t count) {
    uint32_t true_count = pool->live_count;
    pool->live_count = count;
    return true_count;
}

TEST("one body, shape or joint too many, by any call that makes them") {
    cairn_world_id id = set_up();
    world_state *state = &cn_find_world(id.value)->state;
    cairn_body_id a = add_cube(id, dynamic_at(0, 0, 0));
    cairn_body_id b = add_cube(id, dynamic_at(2, 0, 0));
    cairn_body_def body = dynamic_at(0, 0, 0);
    cairn_shape_def shape = cairn_default_shape_def();
    cairn_human_def human = cairn_default_human_def();
    cairn_fracture_def blow = cairn_default_fracture_def();
    design plan = design_of(CAIRN_PRESET_CAR);

    raw_table *const pools[] = {&state->bodies.raw, &state->shapes.raw};
    for (int i = 0; i < LENGTH_OF(pools); i++) {
        const char *words = i == 0 ? "at most 16777216 bodies" : "at most 16777216 shapes";
        uint32_t true_count = pretend_count(pools[i], CAIRN_MAX_OBJECTS);
        if (i == 0) {
            CHECK_TOO_MANY(cairn_create_body(id, &body), words);
        } else {
            CHECK_TOO_MANY(cairn_create_box_shape(a, &shape, cairn_make_box(1, 1, 1)), words);
        }
        CHECK_TOO_MANY(add_character(id, 0, 0, 0), words);
        CHECK_TOO_MANY(build(id, &plan), words);
        CHECK_REFUSED(cairn_body_fracture(a, &blow, NULL, 0), CAIRN_ERROR_LIMIT_EXCEEDED, "cannot hold");
        pretend_count(pools[i], CAIRN_MAX_OBJECTS - 5);
        CHECK_TOO_MANY(cairn_create_human(id, &human), words);
        pretend_count(pools[i], true_count);
    }
    pretend_count(&state->joints.raw, CAIRN_MAX_OBJECTS);
    CHECK_TOO_MANY(join_at(a, b, at(1, 0, 0), cairn_quat_identity(), default_joint_def(CAIRN_JOINT_WELD)), "joints");
    CHECK_TOO_MANY(cairn_create_human(id, &human), "at most 16777216 joints");
    pretend_count(&state->joints.raw, 0);
    CHECK_EQUAL(cairn_world_get_counters(id).body_count, 2);
    CHECK_AT_MOST(watch->peak_byte_count, 4e6);
    tear_down(id);
}

static float above(float limit) {
    return nextafterf(limit, INFINITY);
}

TEST("each number is accepted at its limit, and refused just past it") {
    cairn_world_id world = set_up();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_quat identity = cairn_quat_identity();
    cairn_shape_def def = cairn_default_shape_def();
    def.density = 0;

    CHECK_OK(cairn_body_set_transform(body, at(0, 0, -CAIRN_MAX_COORDINATE), identity));
    CHECK_OUT_OF_RANGE(cairn_body_set_transform(body, at(0, 0, -CAIRN_MAX_COORDINATE - 1), identity), "to 1e+09");
    CHECK_OK(cairn_body_set_transform(body, at(0, 0, 0), identity));
    CHECK_OK(cairn_body_set_linear_velocity(body, xyz(CAIRN_MAX_RATE, 0, 0)));
    CHECK_OUT_OF_RANGE(cairn_body_set_linear_velocity(body, xyz(above(CAIRN_MAX_RATE), 0, 0)), "to 1e+06");
    CHECK_OK(cairn_body_set_mass(body, CAIRN_MAX_MAGNITUDE));
    CHECK_OUT_OF_RANGE(cairn_body_set_mass(body, above(CAIRN_MAX_MAGNITUDE)), "to 1e+18");
    CHECK(cairn_shape_is_valid(cairn_create_sphere_shape(body, &def, (cairn_sphere){.radius = CAIRN_MAX_LENGTH})));
    CHECK_OUT_OF_RANGE(cairn_create_sphere_shape(body, &def, (cairn_sphere){.radius = above(CAIRN_MAX_LENGTH)}),
                       "1e+06");
    CHECK(cairn_shape_is_valid(cairn_create_sphere_shape(body, &def, (cairn_sphere){.radius = CAIRN_MIN_LENGTH})));
    CHECK_OUT_OF_RANGE(cairn_create_sphere_shape(body, &def, (cairn_sphere){.radius = 0.99f * CAIRN_MIN_LENGTH}),
                       "0.0001");

    CHECK_OK(cairn_world_step(world, CAIRN_MAX_TIME_STEP, CAIRN_MAX_SUB_STEPS));
    CHECK_OUT_OF_RANGE(cairn_world_step(world, above(CAIRN_MAX_TIME_STEP), 1), "to 10,");
    CHECK_OUT_OF_RANGE(cairn_world_step(world, 0.99f * CAIRN_MIN_TIME_STEP, 1), "from 1e-06");
    CHECK_OUT_OF_RANGE(cairn_world_step(world, TIME_STEP, CAIRN_MAX_SUB_STEPS + 1), "to 256");
    CHECK_OUT_OF_RANGE(cairn_world_set_worker_count(world, CAIRN_MAX_WORKERS + 1), "to 64");
    CHECK_OUT_OF_RANGE(cairn_world_set_layer_name(world, CAIRN_MAX_LAYERS, "one more"), "to 63");
    CHECK_OUT_OF_RANGE(cairn_create_snapshot_ring(world, CAIRN_MAX_RING_CAPACITY + 1), "to 65536");
    tear_down(world);
}

TEST("so are the counts of the other systems") {
    cairn_world_id world = set_up();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_breakable_def rule = cairn_default_breakable_def();
    rule.pieces = CAIRN_MAX_FRACTURE_PIECES;
    rule.generations = CAIRN_MAX_FRACTURE_GENERATIONS;
    CHECK_OK(cairn_body_set_breakable(body, &rule));
    rule.generations++;
    CHECK_OUT_OF_RANGE(cairn_body_set_breakable(body, &rule), "generations must be from 1 to 8");
    rule.pieces++;
    CHECK_OUT_OF_RANGE(cairn_body_set_breakable(body, &rule), "pieces must be from 1 to 1024");

    design plan = design_of(CAIRN_PRESET_CAR);
    plan.wheels[0].axle = CAIRN_MAX_AXLES;
    CHECK_OUT_OF_RANGE(build(world, &plan), "axle must be from 0 to 63");
    plan.def.settings.gear_count = CAIRN_MAX_GEARS + 1;
    CHECK_OUT_OF_RANGE(build(world, &plan), "gear_count must be from 1 to 12");

    cairn_character_def giant = character_at_feet(0, 0, 0);
    giant.height = above(CAIRN_MAX_CHARACTER_SIZE);
    CHECK_OUT_OF_RANGE(cairn_create_character(world, &giant), "to 1000");

    static cairn_compound_child bricks[CAIRN_MAX_FRACTURE_SOLIDS + 1];
    for (int i = 0; i < LENGTH_OF(bricks); i++) {
        bricks[i] = box_child(xyz((float)i, 0, 0), xyz(0.5f, 0.5f, 0.5f));
    }
    cairn_body_id wall = add_compound_body(world, static_at(0, 0, 9), NULL, bricks, LENGTH_OF(bricks));
    cairn_fracture_def blow = cairn_default_fracture_def();
    CHECK_TOO_MANY(cairn_body_fracture(wall, &blow, NULL, 0), "at most 1024 boxes and hulls");
    tear_down(world);
}
