// One story that uses every system, told once with all the memory that it wants, and again with each allocation of each
// call failing in turn.
#include "base/hash.h"
#include "support/allocator.h"
#include "support/concave.h"
#include "support/figures.h"
#include "support/garage.h"
#include "support/joint_rig.h"
#include "support/saves.h"
#include "support/soft_rig.h"
#include "support/walkers.h"

static struct {
    const allocator_watch *watch;
    uint64_t failure_count; ///< in a row, from the one whose turn it is; 0 when well fed
    cairn_world_id world;   ///< that a refused call must leave as it was
    uint64_t digest;        ///< of that world after every call
    int refusal_count;
    uint64_t stride; ///< between the allocations that fail
    bool is_stepping;

    uint64_t fingerprint;
    uint64_t spared_count;
    size_t byte_count; ///< the most that the engine has held between tries
} story;

/// All that a save describes, with the hash of the poses. A refused step may have brought contact points up to date, so
/// there it is left to the next call to show that the step came out the same.
static uint64_t fingerprint(void) {
    if (!cairn_world_is_valid(story.world)) {
        return 0;
    }
    if (story.is_stepping) {
        cairn_counters counters = cairn_world_get_counters(story.world);
        return hash_word(cairn_world_hash(story.world), counters.step_count + (uint64_t)counters.shape_count);
    }
    cairn_save *description = description_of(story.world);
    uint64_t hash =
        hash_bytes(cairn_world_hash(story.world), cairn_save_data(description), cairn_save_size(description));
    cairn_destroy_save(description);
    return hash;
}

static void begin_try(void) {
    cairn_clear_error();
    fail_allocations_after(story.spared_count, story.failure_count);
}

static void begin_call(const char *text) {
    test_context("%s", text);
    story.fingerprint = fingerprint();
    story.digest = hash_word(story.digest, story.fingerprint);
    story.spared_count = 0;
    story.byte_count = story.watch->byte_count;
    begin_try();
}

/// A refused call may keep room that it has reserved, and then asks for less next time. So the failure moves on only
/// when nothing was kept, and misses no allocation.
static bool must_try_again(void) {
    stop_failing_allocations();
    cairn_error error = cairn_last_error();
    if (error.code == CAIRN_OK || !CHECK_EQUAL(error.code, CAIRN_ERROR_OUT_OF_MEMORY)) {
        return false;
    }
    CHECK_CONTAINS(error.message, "memory");
    story.refusal_count++;
    bool has_kept_more = story.watch->byte_count > story.byte_count;
    story.spared_count = has_kept_more ? 0 : story.spared_count + story.stride;
    story.byte_count = has_kept_more ? story.watch->byte_count : story.byte_count;
    cairn_clear_error();
    CHECK_EQUAL(fingerprint(), story.fingerprint);
    CHECK(!cairn_world_is_valid(story.world) || cairn_world_validate(story.world) == CAIRN_OK);
    story.failure_count = test_has_failed() ? 0 : story.failure_count;
    begin_try();
    return true;
}

/// Makes a call until it has had the memory that it needs.
#define INSIST(...)                 \
    do {                            \
        begin_call(#__VA_ARGS__);   \
        do {                        \
            (void)(__VA_ARGS__);    \
        } while (must_try_again()); \
    } while (0)

static void insist_on_steps(int count) {
    story.is_stepping = true;
    for (int i = 0; i < count; i++) {
        INSIST(cairn_world_step(story.world, TIME_STEP, SUB_STEP_COUNT));
    }
    story.is_stepping = false;
}

static cairn_body_id insist_on_body(cairn_body_def def, const cairn_shape_def *shape_def, cairn_geometry geometry) {
    cairn_shape_def plain = cairn_default_shape_def();
    cairn_body_id body;
    INSIST(body = cairn_create_body(story.world, &def));
    INSIST(cairn_create_shape(body, shape_def ? shape_def : &plain, geometry));
    return body;
}

static cairn_geometry box(float half_x, float half_y, float half_z) {
    return (cairn_geometry){CAIRN_SHAPE_BOX, .box = cairn_make_box(half_x, half_y, half_z)};
}

static const cairn_frame UNMOVED = {.q = {0, 0, 0, 1}};

static void add_level(void) {
    cairn_mesh *mesh;
    INSIST(mesh = cairn_create_grid_mesh(6, 6, 10, 2));
    cairn_surface_material surfaces[2] = {cairn_default_surface_material(), cairn_default_surface_material()};
    cairn_shape_def def = cairn_default_shape_def();
    def.name = "floor";
    def.materials = surfaces;
    def.material_count = LENGTH_OF(surfaces);
    insist_on_body(static_at(0, 0, 0), &def, (cairn_geometry){CAIRN_SHAPE_MESH, .mesh = {UNMOVED, {1, 1, 1}, mesh}});
    cairn_destroy_mesh(mesh);

    const float heights[9] = {0, 0, 0, 0, 0.3f, 0, 0, 0, 0};
    cairn_height_field_def hill = cairn_default_height_field_def();
    hill.heights = heights;
    hill.height_count = LENGTH_OF(heights);
    hill.count_x = hill.count_z = 3;
    cairn_height_field *field;
    INSIST(field = cairn_create_height_field(&hill));
    insist_on_body(static_at(-1, 0, -1), NULL,
                   (cairn_geometry){CAIRN_SHAPE_HEIGHT_FIELD, .height_field = {UNMOVED, {1, 1, 1}, field}});
    cairn_destroy_height_field(field);

    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = true;
    insist_on_body(static_at(0, 1, 0), &sensor, box(8, 1, 8));

    cairn_water_def water = cairn_default_water_def();
    water.position.y = 0.2;
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity.x = 3;
    INSIST(cairn_world_set_water(story.world, &water));
    INSIST(cairn_world_set_wind(story.world, &wind, true));
    INSIST(cairn_world_set_layer_name(story.world, 3, "props"));
    INSIST(cairn_world_register_material(story.world, "oak", (cairn_material){surfaces[0], 700, 0, 0}));
}

static void add_props(void) {
    cairn_hull *rock;
    INSIST(rock = cairn_create_rock(0.4f, 1));
    cairn_geometry hull = {CAIRN_SHAPE_HULL, .hull = rock};
    cairn_compound_child children[] = {cairn_make_compound_child(hull),
                                       box_child(xyz(0.6f, 0, 0), xyz(0.3f, 0.3f, 0.3f))};
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = LENGTH_OF(children);
    cairn_compound *compound;
    INSIST(compound = cairn_create_compound(&def));
    insist_on_body(dynamic_at(0, 0.7, 0), NULL,
                   (cairn_geometry){CAIRN_SHAPE_COMPOUND, .compound = {UNMOVED, compound}});
    cairn_destroy_compound(compound);

    cairn_convex_split halves;
    INSIST(cairn_split_convex(hull, (cairn_plane){{1, 0, 0}, 0}, 0, &halves));
    insist_on_body(dynamic_at(0, 0.4, 3), NULL, (cairn_geometry){CAIRN_SHAPE_HULL, .hull = halves.positive});
    cairn_destroy_hull(halves.negative);
    cairn_destroy_hull(halves.positive);
    cairn_destroy_hull(rock);

    cairn_body_id light = insist_on_body(dynamic_at(-3, 0.25, 3), NULL, box(0.25f, 0.25f, 0.25f));
    cairn_body_id heavy = insist_on_body(dynamic_at(-3, 0.75, 3), NULL, box(0.25f, 0.25f, 0.25f));
    INSIST(cairn_body_set_mass(heavy, 500 * cairn_body_get_mass(light)));
}

static void add_concave_props(void) {
    static soup ell;
    ell.count = 0;
    add_ell_to_soup(&ell);
    cairn_decomposition_def def = decomposition_def_of(&ell);
    def.max_hull_count = 2;
    def.tolerance = 0.3f;
    cairn_body_def body_def = dynamic_at(-8, 0.1, -8);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_decomposition *hulls;
    story.stride = 151; // it is slow, and its own tests fail each allocation
    INSIST(hulls = cairn_decompose(&def));
    story.stride = 1;
    static uint8_t baked[8192];
    size_t size = (size_t)cairn_bake_decomposition(hulls, baked, sizeof baked);
    cairn_destroy_decomposition(hulls);
    INSIST(hulls = cairn_load_decomposition(baked, size));
    INSIST(cairn_create_decomposed_body(story.world, &body_def, &shape_def, hulls));
    cairn_destroy_decomposition(hulls);

    cairn_soft_mesh cube = closed_mesh(1, 0.5f, false);
    cairn_split_def cut = cairn_default_split_def();
    cut.vertices = cube.vertices;
    cut.vertex_count = cube.vertex_count;
    cut.indices = cube.indices;
    cut.index_count = cube.index_count;
    cut.plane = (cairn_plane){{0, 1, 0}, 0.1f};
    cairn_mesh_split *split;
    cairn_cross_section *section;
    INSIST(split = cairn_split_mesh(&cut));
    INSIST(section = cairn_create_mesh_cross_section(&cut));
    story.digest =
        hash_word(story.digest, (uint64_t)cairn_mesh_split_get_half(split, CAIRN_SIDE_POSITIVE).triangle_count);
    story.digest = hash_word(story.digest, (uint64_t)cairn_cross_section_get_polyline(section, 0).point_count);
    cairn_destroy_mesh_split(split);
    cairn_destroy_cross_section(section);
}

/// A row of boxes with a joint of each kind, of which the weld breaks.
static cairn_body_id add_chain(void) {
    cairn_body_id previous = insist_on_body(dynamic_at(-6, 0.3, 6), NULL, box(0.2f, 0.2f, 0.2f));
    FOR_EACH_KIND (type) {
        cairn_body_id next = insist_on_body(dynamic_at(type - 5.0, 0.3, 6), NULL, box(0.2f, 0.2f, 0.2f));
        any_joint_def def = default_joint_def(type);
        def.base.name = JOINT_NAMES[type];
        def.base.is_breakable = type == CAIRN_JOINT_WELD;
        def.base.force_threshold = 1e-3f;
        INSIST(join_at(previous, next, at(type - 5.5, 0.3, 6), cairn_quat_identity(), def));
        previous = next;
    }
    return previous;
}

static void add_cast(void) {
    cairn_character_id walker;
    INSIST(walker = add_character(story.world, 3, 0, 0));
    INSIST(cairn_character_move(walker, xyz(-3, 0, 0)));
    INSIST(cairn_character_set_height(walker, 1.2f));

    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.position.x = 12;
    cairn_vehicle_id car;
    INSIST(car = build(story.world, &plan));
    for (int i = 0; i < 2; i++) {
        INSIST(cairn_vehicle_add_wheel(car, &plan.wheels[i]));
    }
    INSIST(cairn_vehicle_set_input(car, (cairn_vehicle_input){.throttle = 1}));

    cairn_human_def figure = human_at(-12, 0, 0);
    cairn_anchor_def anchors = cairn_default_anchor_def();
    cairn_human_id human;
    INSIST(human = cairn_create_human(story.world, &figure));
    INSIST(cairn_human_create_motor_anchors(human, &anchors));
    INSIST(cairn_human_align_spring(human, 2, 1, 100));
    INSIST(cairn_human_set_joint_spring_hertz(human, 3));
    figure.position.z = 5;
    INSIST(human = cairn_create_human(story.world, &figure));
    INSIST(cairn_destroy_human(human));
}

static void add_soft_bodies(cairn_body_id holder) {
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 1.3, 0);
    def.enable_self_collision = true;
    cairn_soft_body_id soft;
    INSIST(soft = cairn_create_cloth(story.world, &def, 4, 4, 0.2f));
    INSIST(cairn_soft_body_pin(soft, 0, at(0, 1.3, 0)));

    def = soft_at(CAIRN_SOFT_ROPE, 5, 0.6, 6);
    const cairn_vec3 points[] = {{0, 0, 0}, {0.3f, 0, 0}, {0.6f, 0, 0}, {0.9f, 0, 0}};
    INSIST(soft = cairn_create_rope(story.world, &def, points, LENGTH_OF(points)));
    INSIST(cairn_soft_body_pin_to_body(soft, 0, holder, xyz(0, 0.3f, 0)));

    def = soft_at(CAIRN_SOFT_CLOSED, 5, 0.45, -5);
    cairn_soft_mesh cube = closed_mesh(1, 0.4f, false);
    INSIST(cairn_create_soft_body(story.world, &def, &cube));
}

static void add_breakables(void) {
    cairn_breakable_def rule = cairn_default_breakable_def();
    rule.threshold = 10;
    rule.pieces = 3;
    rule.lifetime = 3 * TIME_STEP;
    cairn_body_id vase = insist_on_body(moving_at(dynamic_at(6, 0.5, 0), 0, -8, 0), NULL, box(0.3f, 0.3f, 0.3f));
    INSIST(cairn_body_set_breakable(vase, &rule));

    cairn_fracture_def blow = cairn_default_fracture_def();
    blow.pieces = 3;
    cairn_body_id brick = insist_on_body(dynamic_at(6, 0.3, 3), NULL, box(0.3f, 0.3f, 0.3f));
    INSIST(cairn_body_fracture(brick, &blow, NULL, 0));
}

static void roll_back(void) {
    cairn_snapshot *snapshot;
    cairn_snapshot_ring *ring;
    INSIST(snapshot = cairn_create_snapshot());
    INSIST(ring = cairn_create_snapshot_ring(story.world, 2));
    INSIST(cairn_world_snapshot(story.world, snapshot));
    for (int frame = 0; frame < 3; frame++) {
        INSIST(cairn_snapshot_ring_snapshot(ring, frame));
        insist_on_steps(2);
    }
    INSIST(cairn_snapshot_ring_restore(ring, 1));
    INSIST(cairn_world_restore(story.world, snapshot));
    cairn_destroy_snapshot_ring(ring);
    cairn_destroy_snapshot(snapshot);
}

static void save_and_load(void) {
    cairn_save *save;
    cairn_save *stripped;
    INSIST(save = cairn_create_save());
    INSIST(stripped = cairn_create_save());
    INSIST(cairn_world_save(story.world, NULL, save));
    INSIST(cairn_strip_save(cairn_save_data(save), cairn_save_size(save), stripped));
    insist_on_steps(1);
    INSIST(cairn_world_load(story.world, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0));
    cairn_destroy_save(stripped);
    cairn_destroy_save(save);
}

/// A player that ran out of memory is asked to seek again.
static void replay(const cairn_recording *recording) {
    cairn_player *player;
    INSIST(player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1));
    int frame_count = cairn_player_get_info(player).frame_count;
    CHECK_AT_LEAST(frame_count, 3);
    INSIST(cairn_player_seek_frame(player, frame_count));
    CHECK(!cairn_player_has_diverged(player));
    CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), cairn_world_hash(story.world));
    cairn_destroy_player(player);
}

/// `scene` may be null.
static void record_and_replay(void (*scene)(void)) {
    cairn_recording *recording;
    INSIST(recording = cairn_create_recording());
    INSIST(cairn_start_recording(story.world, recording));
    if (scene) {
        scene();
    }
    insist_on_steps(3);
    INSIST(cairn_stop_recording(story.world));
    replay(recording);
    cairn_destroy_recording(recording);
}

static void tell_in_3d(void) {
    cairn_world_def def = cairn_default_world_def();
    def.name = "everything";
    INSIST(story.world = cairn_create_world(&def));
    INSIST(cairn_world_set_forced_events(story.world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_PERSIST |
                                                          CAIRN_EVENTS_SENSOR));
    add_level();
    add_props();
    insist_on_steps(2);
    add_concave_props();
    add_soft_bodies(add_chain());
    insist_on_steps(2);
    add_cast();
    add_breakables();
    INSIST(cairn_world_set_broad_phase(story.world, CAIRN_BROAD_PHASE_SPATIAL_HASH));
    roll_back();
    insist_on_steps(8);
    CHECK_EQUAL(cairn_world_get_debris_count(story.world), 3); // the vase has broken, and its pieces are gone
    save_and_load();
    cairn_loop_def loop = cairn_default_loop_def();
    story.is_stepping = true;
    INSIST(cairn_world_advance(story.world, 1.5 * (double)TIME_STEP, &loop));
    story.is_stepping = false;
    record_and_replay(NULL);
}

static void tell_on_record(void) {
    INSIST(story.world = create_space());
    record_and_replay(add_cast);
}

static cairn_body_id insist_on_body_2d(cairn_body_type type, double x, double y, cairn_geometry_2d geometry) {
    cairn_body_def_2d def = cairn_default_body_def_2d();
    def.type = type;
    def.position = (cairn_position_2d){x, y};
    cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
    cairn_body_id body;
    INSIST(body = cairn_create_body_2d(story.world, &def));
    INSIST(cairn_create_shape_2d(body, &shape_def, &geometry));
    return body;
}

static void tell_in_2d(void) {
    cairn_world_def_2d def = cairn_default_world_def_2d(1);
    INSIST(story.world = cairn_create_world_2d(&def));
    const cairn_vec2 ground[] = {{9, 0}, {1, 0}, {-1, 0}, {-9, 0}};
    const cairn_vec2 corners[] = {{-0.5f, 0}, {0.5f, 0}, {0, 1}};
    const cairn_geometry_2d triangle = {CAIRN_2D_POLYGON, .points = corners, .count = LENGTH_OF(corners)};
    insist_on_body_2d(CAIRN_BODY_STATIC, 0, 0, (cairn_geometry_2d){CAIRN_2D_CHAIN, .points = ground, .count = 4});
    cairn_joint_def_2d joint = cairn_default_joint_def_2d(CAIRN_JOINT_DISTANCE);
    joint.body_id_a = insist_on_body_2d(CAIRN_BODY_DYNAMIC, 1, 0, triangle);
    joint.body_id_b = insist_on_body_2d(CAIRN_BODY_DYNAMIC, 2, 1, (cairn_geometry_2d){CAIRN_2D_CIRCLE, .radius = 0.3f});
    INSIST(cairn_create_joint_2d(story.world, &joint));
    INSIST(cairn_shape_set_geometry_2d(shape_of(joint.body_id_b), &triangle));
    insist_on_steps(3);

    int count;
    cairn_transform_2d place = {{1, 0.2}, 0};
    INSIST(count =
               cairn_world_overlap_shape_all_2d(story.world, &triangle, place, cairn_default_query_filter(), NULL, 0));
    CHECK_EQUAL(count, 1);
    roll_back();
    save_and_load();
    record_and_replay(NULL);
}

static void read_log(const char *message) {
    CHECK_CONTAINS(message, "memory");
}

static uint64_t tell(void (*plot)(void), uint64_t failure_count) {
    story.watch = watch_allocations();
    story.failure_count = failure_count;
    story.digest = HASH_START;
    story.refusal_count = 0;
    story.stride = 1;
    cairn_set_log_fn(read_log);
    plot();
    uint64_t digest = hash_word(story.digest, fingerprint());
    close_world(story.world);
    cairn_set_log_fn(NULL);
    stop_watching_allocations();
    return digest;
}

static void check_starving(void (*plot)(void), uint64_t failure_count) {
    uint64_t expected = tell(plot, 0);
    CHECK_EQUAL(tell(plot, failure_count), expected);
    test_note("%d calls were refused", story.refusal_count);
    CHECK_AT_LEAST(story.refusal_count, 100);
}

TEST("when memory runs out at any point of any system, the call says so, changes nothing and leaks nothing") {
    check_starving(tell_in_3d, UINT64_MAX);
}

TEST("so too in 2D, and where only the one allocation fails") {
    check_starving(tell_in_2d, UINT64_MAX);
    check_starving(tell_in_2d, 1);
}

TEST("a call that is many commands is all made and recorded, or not at all") {
    check_starving(tell_on_record, UINT64_MAX);
}

TEST("a crowd that enters a sensor when there is no memory is logged, and seen in the next step") {
    enum { CROWD = 400 };
    watch_allocations();
    cairn_set_log_fn(read_log);
    cairn_world_id world = create_space();
    cairn_world_set_forced_events(world, CAIRN_EVENTS_SENSOR);
    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = true;
    add_shaped_body(world, static_at(0, 0, 0), &sensor, box(2 * CROWD, 1, 1));
    for (int i = 0; i < CROWD; i++) {
        add_sphere(world, moving_at(dynamic_at(2 * i, 1.525, 0), 0, -1, 0), 0.5f);
    }
    run(world, 1);
    fail_allocations_after(0, UINT64_MAX);
    run(world, 1);
    stop_failing_allocations();
    CHECK_EQUAL(cairn_world_sensor_begin_event_count(world), 0);
    run(world, 1);
    CHECK_EQUAL(cairn_world_sensor_begin_event_count(world), CROWD);
    close_world(world);
    cairn_set_log_fn(NULL);
    stop_watching_allocations();
}
