// A ragdoll under refusals, lack of memory, damage, restores, loads and replays.
#include "support/allocator.h"
#include "support/figures.h"
#include "support/saves.h"

static int body_count(cairn_world_id world) {
    return cairn_world_get_bodies(world, NULL, 0);
}

static void hold(cairn_human_id human) {
    cairn_anchor_def def = cairn_default_anchor_def();
    CHECK_OK(cairn_human_create_motor_anchors(human, &def));
    CHECK_OK(cairn_human_align_spring(human, 3, 1, 100));
}

/// Marches for a while, and gives the world's hash.
static uint64_t play(cairn_world_id world, cairn_human_id human) {
    for (int i = 0; i < 20; i++) {
        figure_pose pose = marching_pose(human, at(0, 1, 0), (float)i * TIME_STEP, 1);
        CHECK_OK(cairn_human_set_joint_targets(human, pose.bones, CAIRN_BONE_COUNT));
        CHECK_OK(cairn_human_set_anchor_targets(human, pose.bones, CAIRN_BONE_COUNT, TIME_STEP));
        run(world, 1);
    }
    return cairn_world_hash(world);
}

TEST("a refused creation leaves the world as it was, down to its next key") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_world();
    cairn_world_id twin = create_world();
    CHECK_REFUSED(cairn_create_human(world, NULL), code, "cairn_create_human: def must not be null");
    CHECK_REFUSED(add_human(world, (cairn_human_def){0}), code, "cairn_default_human_def");
    CHECK_REFUSED(add_human((cairn_world_id){0}, human_at(0, 0, 0)), CAIRN_ERROR_STALE_HANDLE, "null handle");
    CHECK_REFUSED(add_human(world, human_at(0, CAIRN_MAX_COORDINATE - 1, 0)), code, "position.y"); // of its chest

    cairn_human_def def = human_at(0, 0, 0);
    def.mass = CAIRN_MAX_MAGNITUDE;
    CHECK_REFUSED(add_human(world, def), code, "density");
    def.mass = 0;
    cairn_shape_def shape_def = cairn_default_shape_def();
    def.shape_def = &shape_def;
    shape_def.base_material.restitution = 2;
    CHECK_REFUSED(add_human(world, def), code, "restitution");
    def.group_index = shape_def.filter.group_index = 1;
    CHECK_REFUSED(add_human(world, def), code, "must not both be given");

    def = human_at(0, 0, 0);
    cairn_human_shape shape = cairn_human_reference_shape();
    shape.bones[13].capsule.radius = 0;
    CHECK_REFUSED(cairn_create_human_shaped(world, &def, &shape), code, "bones[13]: capsule.radius");
    shape.bones[3].cone_angle_y = 0;
    CHECK_REFUSED(cairn_create_human_shaped(world, &def, &shape), code, "bones[3]: cone_angle_x and cone_angle_y");
    CHECK(worlds_are_equal(world, twin));
    close_world(twin);
    close_world(world);
}

TEST("a refused call on a figure changes nothing") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_world();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    hold(human);
    cairn_save *before = save_of(world);

    figure_pose pose = marching_pose(human, at(1, 1, 1), 0, 1);
    CHECK_REFUSED(cairn_human_get_pose(human, pose.bones, 11), code, "each of 12 bones, got 11");
    CHECK_REFUSED(cairn_human_get_pose(human, NULL, 12), code, "pose must not be null");
    CHECK_REFUSED(cairn_human_set_anchor_targets(human, pose.bones, 12, -1), code, "time_step");
    CHECK_REFUSED(cairn_human_blend_pose(human, pose.bones, NULL, pose.bones, 12), code, "weights");
    pose.bones[11].q = (cairn_quat){0};
    CHECK_REFUSED(cairn_human_set_pose(human, pose.bones, 12), code, "pose[11]");
    CHECK_REFUSED(cairn_human_set_joint_targets(human, pose.bones, 12), code, "pose[11]");
    CHECK_REFUSED(cairn_human_set_anchor_target(human, 99, pose.bones[0], 1), code, "bone must be");
    CHECK_REFUSED(cairn_human_set_joint_friction_torque(human, NAN), code, "torque");
    CHECK_REFUSED(cairn_human_create_parallel_anchors(human, NULL), code, "def");
    CHECK_REFUSED(cairn_human_align_spring(human, 1, -1, 1), code, "damping_ratio");

    cairn_body_id bone = cairn_human_get_bone(human, CAIRN_BONE_HEAD);
    cairn_human_id forged = {bone.index, bone.generation, bone.world, bone.serial};
    CHECK_REFUSED(cairn_destroy_human(forged), CAIRN_ERROR_STALE_HANDLE, "ragdoll");
    CHECK_REFUSED(cairn_destroy_human((cairn_human_id){0}), CAIRN_ERROR_STALE_HANDLE, "null handle");

    cairn_save *after = save_of(world);
    CHECK(saves_are_equal(before, after));
    cairn_destroy_save(before);
    cairn_destroy_save(after);
    close_world(world);
    CHECK_REFUSED(cairn_human_get_bone_count(human), CAIRN_ERROR_STALE_HANDLE, "world has been destroyed");
}

TEST("wherever memory runs out, no part of a figure or of its new anchors is left") {
    const allocator_watch *watch = watch_allocations();
    for (uint64_t allowed = 0, failure_count = 1; failure_count > 0; allowed++) {
        test_context("after %d allocations", (int)allowed);
        cairn_world_id world = create_world();
        failure_count = watch->failure_count;
        fail_allocations_after(allowed, UINT64_MAX);
        cairn_human_id human = add_human(world, human_at(0, 0, 0));
        int expected = cairn_human_is_valid(human) ? 1 + CAIRN_BONE_COUNT : 0;
        cairn_anchor_def def = cairn_default_anchor_def();
        if (expected > 0 && cairn_human_create_motor_anchors(human, &def) == CAIRN_OK) {
            expected += CAIRN_BONE_COUNT;
            bool is_replaced = cairn_human_create_parallel_anchors(human, &def) == CAIRN_OK;
            CHECK_EQUAL(cairn_human_get_anchor_type(human), is_replaced ? CAIRN_ANCHORS_PARALLEL : CAIRN_ANCHORS_MOTOR);
        }
        stop_failing_allocations();
        failure_count = watch->failure_count - failure_count;
        CHECK_EQUAL(cairn_last_error().code, failure_count > 0 ? CAIRN_ERROR_OUT_OF_MEMORY : CAIRN_OK);
        cairn_clear_error();
        CHECK_EQUAL(body_count(world), expected);
        run(world, 1);
        close_world(world);
    }
    CHECK_AT_LEAST(watch->failure_count, 10);
    stop_watching_allocations();
}

TEST("a figure works on after a broken joint, names a lost bone, and is destroyed whole even after a load") {
    cairn_world_id world = create_world();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    hold(human);
    cairn_destroy_joint(cairn_human_get_joint(human, CAIRN_BONE_LOWER_SPINE), true);
    CHECK_OK(cairn_human_set_joint_spring_hertz(human, 4));
    CHECK_NEAR(cairn_human_get_joint_spring_hertz(human), 4, 0);
    play(world, human);
    CHECK_REFUSED(cairn_human_get_joint_target(human, CAIRN_BONE_LOWER_SPINE), CAIRN_ERROR_STALE_HANDLE, "lower_spine");

    // The cube takes the pelvis's index, and must not be mistaken for it.
    cairn_destroy_body(cairn_human_get_bone(human, CAIRN_BONE_PELVIS));
    cairn_key cube = cairn_body_key(add_cube(world, dynamic_at(9, 0, 0)));
    CHECK(!cairn_body_is_valid(cairn_human_get_bone(human, CAIRN_BONE_PELVIS)));
    CHECK_REFUSED(cairn_human_set_joint_spring_hertz(human, 1), CAIRN_ERROR_STALE_HANDLE, "pelvis has been destroyed");
    CHECK_REFUSED(cairn_human_align_spring(human, 1, 1, 1), CAIRN_ERROR_STALE_HANDLE, "pelvis has been destroyed");

    cairn_save *save = save_of(world);
    CHECK_OK(load_into(world, save));
    cairn_destroy_save(save);
    CHECK_REFUSED(cairn_destroy_human(human), CAIRN_ERROR_STALE_HANDLE, "a load");
    CHECK_OK(cairn_destroy_human(cairn_world_get_human(world, cairn_human_key(human))));
    CHECK_EQUAL(body_count(world), 1);
    CHECK(cairn_body_is_valid(cairn_world_get_body(world, cube)));
    CHECK_EQUAL(cairn_world_get_joints(world, NULL, 0), 0);
    close_world(world);
}

TEST("a figure whose root's joints have been scrambled refuses or works, and does no damage") {
    test_random random = {5};
    for (int trial = 0; trial < 100; trial++) {
        cairn_world_id world = create_world();
        cairn_human_id human = add_human(world, human_at(0, 0, 0));
        hold(human);
        figure_pose pose = pose_of(human);
        cairn_joint_id joints[80];
        uint32_t count = (uint32_t)cairn_world_get_joints(world, joints, LENGTH_OF(joints));
        for (int i = 0; i < 3; i++) {
            uint64_t key = cairn_joint_key(joints[random_below(&random, count)]);
            uint64_t label = i == 0 ? random_bits(&random) : (uint64_t)random_below(&random, 70) << 56 | key;
            cairn_joint_set_user_data(joints[random_below(&random, count)], label);
        }
        cairn_human_set_joint_targets(human, pose.bones, CAIRN_BONE_COUNT);
        cairn_human_set_anchor_targets(human, pose.bones, CAIRN_BONE_COUNT, 1);
        cairn_human_align_spring(human, 1, 1, 1);
        cairn_clear_error();
        run(world, 1);
        CHECK_OK(cairn_destroy_human(human));
        close_world(world);
    }
}

TEST("a figure goes on bit for bit after a restore, in a loaded world, and in a replay") {
    cairn_world_id world = create_world();
    cairn_recording *recording = cairn_create_recording();
    cairn_start_recording(world, recording);
    add_ground(world);
    cairn_human_def def = human_at(0, 0, 0);
    def.hertz = 3;
    cairn_human_id human = add_human(world, def);
    hold(human);
    run(world, 10);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_world_snapshot(world, snapshot);
    cairn_save *save = save_of(world);
    const uint64_t expected = play(world, human);

    cairn_destroy_human(human);
    cairn_human_id later = add_human(world, def);
    CHECK_OK(cairn_world_restore(world, snapshot));
    CHECK(!cairn_human_is_valid(later));
    CHECK_EQUAL(play(world, human), expected);

    cairn_world_id loaded = load_new(save);
    cairn_human_id found;
    CHECK_EQUAL(cairn_world_get_humans(loaded, &found, 1), 1);
    cairn_body_id anchor = cairn_human_get_anchor(found, CAIRN_BONE_HEAD);
    CHECK_EQUAL(cairn_human_key(cairn_body_get_human(anchor)), cairn_human_key(human));
    CHECK_EQUAL(play(loaded, found), expected);

    cairn_stop_recording(world);
    cairn_player *player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1);
    while (cairn_player_step_frame(player)) {
        CHECK(!cairn_player_has_diverged(player));
    }
    CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), expected);

    cairn_destroy_player(player);
    cairn_destroy_recording(recording);
    cairn_destroy_save(save);
    cairn_destroy_snapshot(snapshot);
    close_world(loaded);
    close_world(world);
}
