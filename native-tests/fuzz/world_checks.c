#include "fuzz/world_checks.h"

#include "fuzz/queries.h"
#include "support/getters.h"
#include "support/saves.h"

/// A world with more than this is not asked for every getter, whose lists have their own limit.
enum { MOST_OBJECTS = 64, MOST_PARTICLES = 32, MOST_SOFT_BODIES = 3 };

void check_world(cairn_world_id world) {
    CHECK_OK(cairn_world_validate(world));
    cairn_body_id bodies[MOST_OBJECTS];
    int count = cairn_world_get_bodies(world, bodies, MOST_OBJECTS);
    for (int i = 0; i < count && i < MOST_OBJECTS; i++) {
        cairn_transform pose = cairn_body_get_transform(bodies[i]);
        CHECK(isfinite(pose.p.x + pose.p.y + pose.p.z) && isfinite(pose.q.x + pose.q.y + pose.q.z + pose.q.w));
        CHECK(isfinite(length_of(cairn_body_get_linear_velocity(bodies[i]))));
    }
    cairn_soft_body_id soft_bodies[MOST_OBJECTS];
    count = cairn_world_get_soft_bodies(world, soft_bodies, MOST_OBJECTS);
    for (int i = 0; i < count && i < MOST_OBJECTS; i++) {
        cairn_aabb bounds = cairn_soft_body_get_info(soft_bodies[i]).bounds;
        CHECK(isfinite(distance_between(bounds.lower, bounds.upper)));
    }
}

void check_step(cairn_world_id world) {
    cairn_status status = cairn_world_step(world, TIME_STEP, 2);
    CHECK(status == CAIRN_OK || status == CAIRN_ERROR_LIMIT_EXCEEDED);
    check_world(world);
}

void check_save_round_trip(cairn_world_id world) {
    cairn_save *save = save_of(world);
    cairn_world_id twin = load_new(save);
    if (cairn_world_is_valid(twin)) {
        cairn_save *again = save_of(twin);
        CHECK(saves_are_equal(again, save));
        cairn_destroy_save(again);
        check_step(world);
        check_step(twin);
        CHECK_EQUAL(cairn_world_hash(twin), cairn_world_hash(world));
        CHECK_OK(cairn_destroy_world(twin));
    }
    cairn_destroy_save(save);
}

static bool is_small(cairn_world_id world) {
    cairn_counters counters = cairn_world_get_counters(world);
    cairn_soft_body_id soft_bodies[MOST_SOFT_BODIES];
    int count = cairn_world_get_soft_bodies(world, soft_bodies, MOST_SOFT_BODIES);
    bool fits =
        count <= MOST_SOFT_BODIES &&
        counters.body_count + counters.shape_count + counters.joint_count + counters.contact_count <= 8 * MOST_OBJECTS;
    for (int i = 0; i < count && fits; i++) {
        cairn_soft_body_info info = cairn_soft_body_get_info(soft_bodies[i]);
        fits = info.vertex_count <= MOST_PARTICLES && info.triangle_count <= MOST_PARTICLES;
    }
    return fits;
}

static void ignore_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)from, (void)to, (void)color, (void)context;
}

static void draw(cairn_world_id world) {
    if (cairn_world_get_dimension(world) == 2) {
        cairn_debug_draw_2d flat = cairn_default_debug_draw_2d();
        flat.draw_contacts = flat.draw_joints = true;
        CHECK_OK(cairn_world_draw_2d(world, &flat, UINT64_MAX));
        return;
    }
    cairn_debug_draw renderer = cairn_default_debug_draw();
    renderer.draw_segment = ignore_segment;
    renderer.draw_contacts = renderer.draw_islands = renderer.draw_joints = renderer.draw_soft_bodies = true;
    CHECK_OK(cairn_world_draw(world, &renderer, UINT64_MAX));
}

/// A figure is found by its names and user data, which a save or a game can forge.
static void read_ragdolls(cairn_world_id world) {
    cairn_human_id human;
    cairn_transform pose[CAIRN_MAX_BONE_COUNT];
    if (cairn_world_get_humans(world, &human, 1) > 0) {
        cairn_human_get_pose(human, pose, cairn_human_get_bone_count(human));
        cairn_human_get_joint_target(human, CAIRN_BONE_LEFT_CALF);
        cairn_human_get_joint_spring_hertz(human);
    }
}

void exercise_world(cairn_world_id world) {
    check_world(world);
    if (is_small(world)) {
        hash_getters(world);
    }
    draw(world);
    read_ragdolls(world);
    ask_every_query(world, &(input){0});
    check_step(world);
    check_save_round_trip(world);
    cairn_clear_error();
}
