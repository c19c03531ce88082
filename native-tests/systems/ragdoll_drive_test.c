// What moves a ragdoll: friction, the pose drive, anchors and the upright spring. And its poses.
#include "support/figures.h"

#define PERIOD 2.0f // s, of the march

static cairn_quat about_x(float angle) {
    return cairn_quat_from_axis_angle(xyz(1, 0, 0), angle);
}

static void pin(cairn_human_id human, cairn_bone bone) {
    cairn_body_set_type(cairn_human_get_bone(human, bone), CAIRN_BODY_STATIC);
}

static double worst_joint_error(cairn_human_id human, const figure_pose *wanted) {
    figure_pose pose = pose_of(human);
    double worst = 0;
    for (int bone = 1; bone < cairn_human_get_bone_count(human); bone++) {
        worst = fmax(worst, angle_between_turns(local_turn(&pose, bone), local_turn(wanted, bone)));
    }
    return worst;
}

static double worst_distance(cairn_human_id human, const figure_pose *wanted) {
    figure_pose pose = pose_of(human);
    double worst = 0;
    for (int bone = 0; bone < cairn_human_get_bone_count(human); bone++) {
        worst = fmax(worst, distance_between(pose.bones[bone].p, wanted->bones[bone].p));
    }
    return worst;
}

typedef struct march {
    cairn_world_id world;
    cairn_human_id human;
    double speed; ///< m/s, along z
    int step;
} march;

/// Marches by the anchors if there are any, and otherwise by the pose drive. Returns the worst error on the way, in
/// metres or in radians.
static double march_for(march *m, int step_count) {
    bool is_anchored = cairn_human_get_anchor_type(m->human) != CAIRN_ANCHORS_NONE;
    double worst = 0;
    for (int i = 0; i < step_count; i++) {
        float time = (float)++m->step * TIME_STEP;
        figure_pose pose = marching_pose(m->human, at(0, 0.96, m->speed * time), time, PERIOD);
        CHECK_OK(is_anchored ? cairn_human_set_anchor_targets(m->human, pose.bones, CAIRN_BONE_COUNT, TIME_STEP)
                             : cairn_human_set_joint_targets(m->human, pose.bones, CAIRN_BONE_COUNT));
        run(m->world, 1);
        worst = fmax(worst, is_anchored ? worst_distance(m->human, &pose) : worst_joint_error(m->human, &pose));
    }
    return worst;
}

static void check_march(march m, double tolerance, double least_upset) {
    march_for(&m, 2 * SECOND);
    double following = march_for(&m, 2 * SECOND);
    cairn_body_id chest = cairn_human_get_bone(m.human, CAIRN_BONE_UPPER_SPINE);
    cairn_body_apply_linear_impulse_to_center(chest, xyz(60, 0, -150), true);
    double upset = march_for(&m, 2 * SECOND);
    double recovered = march_for(&m, 2 * SECOND);
    test_note("error %.3f following, %.3f pushed, %.3f from two seconds later", following, upset, recovered);
    CHECK_AT_MOST(following, tolerance);
    CHECK_AT_LEAST(upset, least_upset);
    CHECK_AT_MOST(recovered, tolerance);
    close_world(m.world);
}

TEST("the pose drive follows a march under gravity, and recovers from a push") {
    cairn_world_id world = create_world();
    cairn_human_def def = human_at(0, 0, 0);
    def.hertz = 15;
    def.damping_ratio = 1;
    cairn_human_id human = add_human(world, def);
    pin(human, CAIRN_BONE_PELVIS);
    check_march((march){world, human, 0, 0}, 5 * DEGREES, 10 * DEGREES);
}

TEST("motor anchors follow a march across the world, and recover from a push") {
    cairn_world_id world = create_world();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    cairn_anchor_def def = cairn_default_anchor_def();
    CHECK_OK(cairn_human_create_motor_anchors(human, &def));
    check_march((march){world, human, 1.5, 0}, 0.02, 0.04);
}

TEST("a figure hangs g over omega squared below its motor anchors, and sleeps there") {
    cairn_world_id world = create_world();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    cairn_anchor_def def = cairn_default_anchor_def();
    def.hertz = 2;
    cairn_human_create_motor_anchors(human, &def);
    CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
    CHECK_NEAR(pose_of(human).bones[0].p.y, 0.96 - GRAVITY / pow(2 * CAIRN_PI * 2, 2), 1e-3);

    CHECK_OK(cairn_human_destroy_anchors(human));
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(cairn_human_get_bone(human, CAIRN_BONE_PELVIS)).y, -GRAVITY, 0.05);
    close_world(world);
}

TEST("a wall stops a figure whose anchors go through it") {
    cairn_world_id world = create_space();
    add_box(world, static_at(0, 1, 1), 5, 5, 0.5f);
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    cairn_anchor_def def = cairn_default_anchor_def();
    def.max_force = 100;
    cairn_human_create_motor_anchors(human, &def);
    march m = {world, human, 1, 0};
    march_for(&m, 2 * SECOND);
    CHECK_NEAR(cairn_body_get_position(cairn_human_get_anchor(human, CAIRN_BONE_PELVIS)).z, 2, 1e-3);
    CHECK_BETWEEN(pose_of(human).bones[0].p.z, 0.1, 0.5);
    CHECK_NEAR(length_of(cairn_joint_get_constraint_force(cairn_human_get_anchor_joint(human, CAIRN_BONE_HEAD))), 100,
               1);
    close_world(world);
}

TEST("parallel anchors turn every bone to its target, about its length too, while the figure falls freely") {
    cairn_world_id world = create_world();
    cairn_human_def human_def = human_at(0, 0, 0);
    human_def.friction_torque = 0;
    cairn_human_id human = add_human(world, human_def);
    cairn_anchor_def def = cairn_default_anchor_def();
    def.hertz = 10;
    cairn_human_create_parallel_anchors(human, &def);
    figure_pose wanted = marching_pose(human, at(0, 1, 0), 0.3f, PERIOD);
    for (int bone = 0; bone < CAIRN_BONE_COUNT; bone++) {
        wanted.bones[bone].q = cairn_quat_multiply(cairn_quat_from_axis_angle(xyz(0, 1, 0), 1), wanted.bones[bone].q);
    }
    for (int i = 0; i < 2 * SECOND; i++) {
        cairn_human_set_anchor_targets(human, wanted.bones, CAIRN_BONE_COUNT, 0.2f);
        run(world, 1);
    }
    figure_pose pose = pose_of(human);
    for (int bone = 0; bone < CAIRN_BONE_COUNT; bone++) {
        CHECK_AT_MOST(angle_between_turns(pose.bones[bone].q, wanted.bones[bone].q), 1 * DEGREES);
        CHECK_XYZ(cairn_body_get_linear_velocity(cairn_human_get_bone(human, bone)), 0, -2 * GRAVITY, 0, 0.02);
    }
    close_world(world);
}

/// How far a head that is held level on a fixed chest sinks in a second.
static double head_sag(float friction_share) {
    cairn_world_id world = create_world();
    cairn_human_def def = human_at(0, 0, 0);
    def.rotation = about_x(90 * DEGREES);
    cairn_human_id human = add_human(world, def);
    pin(human, CAIRN_BONE_UPPER_SPINE);
    const float weight_torque = 5.5f * (float)GRAVITY * (1.62f - 1.48f);
    cairn_human_set_joint_friction_torque(human, friction_share * weight_torque);
    run(world, SECOND);
    double sag = angle_between_turns(pose_of(human).bones[CAIRN_BONE_HEAD].q, def.rotation);
    close_world(world);
    return sag;
}

TEST("joint friction holds a head level if it is more than the torque of its weight") {
    CHECK_AT_MOST(head_sag(1.1f), 0.5 * DEGREES);
    CHECK_AT_LEAST(head_sag(0.9f), 30 * DEGREES);
}

TEST("the upright spring rights a figure against gravity, whichever way that points, until it is removed") {
    cairn_world_id world = create_world();
    cairn_world_set_gravity(world, xyz(0, 0, -1));
    cairn_human_def def = human_at(0, 0, 0);
    def.hertz = 10;
    cairn_human_id human = add_human(world, def);
    CHECK_OK(cairn_human_align_spring(human, 1, 1, 1));
    CHECK_OK(cairn_human_align_spring(human, 15, 8, INFINITY));
    run(world, 6 * SECOND);
    CHECK_XYZ(cairn_rotate_vector(pose_of(human).bones[0].q, xyz(0, 1, 0)), 0, 0, 1, 0.02);
    CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), CAIRN_BONE_COUNT + 2);

    CHECK_OK(cairn_human_align_spring(human, 0, 0, 0));
    CHECK(!cairn_joint_is_valid(cairn_human_get_align_joint(human)));
    CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), CAIRN_BONE_COUNT + 1);
    close_world(world);
}

TEST("a blend gives each bone its own share of the turn, and keeps the bones joined") {
    cairn_world_id world = create_space();
    cairn_human_def def = human_at(1e7, 0, 0);
    def.ankles = true;
    cairn_human_id human = add_human(world, def);
    const figure_pose rest = pose_of(human);
    const figure_pose animated = marching_pose(human, at(1e7, 1, 4), 0.5f, PERIOD);
    const figure_pose simulated = marching_pose(human, at(1e7 + 2, 1, 0), 1.5f, PERIOD);
    CHECK_OK(cairn_human_set_pose(human, simulated.bones, CAIRN_MAX_BONE_COUNT));

    test_random random = {2};
    for (int trial = 0; trial < 20; trial++) {
        float weights[CAIRN_MAX_BONE_COUNT];
        for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
            weights[bone] = trial < 2 ? (float)trial : random_between(&random, 0, 1);
        }
        figure_pose blend = animated;
        CHECK_OK(cairn_human_blend_pose(human, blend.bones, weights, blend.bones, CAIRN_MAX_BONE_COUNT));
        CHECK_XYZ(blend.bones[0].p, 1e7 + 2.0 * weights[0], 1, 4 - 4.0 * weights[0], 1e-6);
        for (int bone = 1; bone < CAIRN_MAX_BONE_COUNT; bone++) {
            cairn_quat from = local_turn(&animated, bone), to = local_turn(&simulated, bone);
            double whole = angle_between_turns(from, to);
            CHECK_NEAR(angle_between_turns(from, local_turn(&blend, bone)), weights[bone] * whole, 1e-4);
            CHECK_NEAR(angle_between_turns(to, local_turn(&blend, bone)), (1 - weights[bone]) * whole, 1e-4);
            int parent = cairn_bone_get_parent(bone);
            CHECK_NEAR(distance_between(blend.bones[bone].p, blend.bones[parent].p),
                       distance_between(rest.bones[bone].p, rest.bones[parent].p), 1e-5);
        }
    }
    close_world(world);
}

TEST("a figure that is set to one pose and moved toward the next arrives there, and takes its anchors along") {
    cairn_world_id world = create_space();
    cairn_human_def def = human_at(0, 0, 0);
    def.friction_torque = 0;
    cairn_human_id human = add_human(world, def);
    const figure_pose now = marching_pose(human, at(5, 1, 0), 0, PERIOD);
    const figure_pose next = marching_pose(human, at(5, 1, 0.05), TIME_STEP, PERIOD);
    cairn_anchor_def anchors = cairn_default_anchor_def();
    cairn_human_create_motor_anchors(human, &anchors);
    CHECK_OK(cairn_human_set_pose(human, now.bones, CAIRN_BONE_COUNT));
    CHECK_XYZ(cairn_body_get_position(cairn_human_get_anchor(human, CAIRN_BONE_PELVIS)), 5, 1, 0, 0);
    cairn_human_destroy_anchors(human);

    CHECK_OK(cairn_human_move_toward(human, next.bones, CAIRN_BONE_COUNT, TIME_STEP));
    run(world, 1);
    CHECK_AT_MOST(worst_distance(human, &next), 1e-3);
    close_world(world);
}

TEST("the drive's settings reach every joint, and a knee settles at the one target that is set") {
    cairn_world_id world = create_space();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    CHECK(cairn_human_get_joint_friction_torque(human) == 2 && cairn_human_get_joint_damping_ratio(human) == 0.7f);
    CHECK_OK(cairn_human_set_joint_friction_torque(human, 0));
    CHECK_OK(cairn_human_set_joint_spring_hertz(human, 20));
    CHECK_OK(cairn_human_set_joint_damping_ratio(human, 3));
    CHECK(cairn_human_get_joint_friction_torque(human) == 0 && cairn_human_get_joint_damping_ratio(human) == 3);
    CHECK(cairn_spherical_joint_get_spring_damping_ratio(cairn_human_get_joint(human, CAIRN_BONE_HEAD)) == 3);
    CHECK(cairn_revolute_joint_get_spring_damping_ratio(cairn_human_get_joint(human, CAIRN_BONE_RIGHT_CALF)) == 3);

    const cairn_quat bent = about_x(0.8f);
    CHECK_OK(cairn_human_set_joint_target(human, CAIRN_BONE_LEFT_CALF, bent));
    CHECK_AT_MOST(angle_between_turns(cairn_human_get_joint_target(human, CAIRN_BONE_LEFT_CALF), bent), 1e-3);
    run(world, SECOND);
    figure_pose pose;
    CHECK_OK(cairn_human_get_pose(human, pose.bones, CAIRN_BONE_COUNT));
    for (int bone = 1; bone < CAIRN_BONE_COUNT; bone++) {
        cairn_quat wanted = bone == CAIRN_BONE_LEFT_CALF ? bent : cairn_quat_identity();
        CHECK_AT_MOST(angle_between_turns(local_turn(&pose, bone), wanted), 0.02);
    }
    close_world(world);
}

TEST("a computed pose swings a limb about its joint, and one anchor goes to its own target") {
    cairn_world_id world = create_space();
    cairn_human_id human = add_human(world, human_at(0, 0, 0));
    CHECK(cairn_human_id_equals(cairn_body_get_human(cairn_human_get_bone(human, CAIRN_BONE_HEAD)), human));
    CHECK(!cairn_human_id_equals(add_human(world, human_at(5, 0, 0)), human));

    const figure_pose rest = pose_of(human);
    cairn_quat turns[CAIRN_BONE_COUNT];
    for (int bone = 0; bone < CAIRN_BONE_COUNT; bone++) {
        turns[bone] = about_x(bone == CAIRN_BONE_LEFT_THIGH ? -CAIRN_PI / 2 : 0);
    }
    figure_pose kick;
    CHECK_OK(cairn_human_compute_pose(human, rest.bones[0].p, turns, kick.bones, CAIRN_BONE_COUNT));
    cairn_position hip = rest.bones[CAIRN_BONE_LEFT_THIGH].p;
    cairn_position knee = rest.bones[CAIRN_BONE_LEFT_CALF].p;
    CHECK_XYZ(kick.bones[CAIRN_BONE_LEFT_CALF].p, knee.x, hip.y + (knee.z - hip.z), hip.z + (hip.y - knee.y), 1e-5);

    cairn_anchor_def def = cairn_default_anchor_def();
    CHECK_OK(cairn_human_create_motor_anchors(human, &def));
    CHECK_OK(cairn_human_set_anchor_target(human, CAIRN_BONE_LEFT_CALF, kick.bones[CAIRN_BONE_LEFT_CALF], 0.5f));
    run(world, SECOND / 2);
    for (int bone = 0; bone < CAIRN_BONE_COUNT; bone++) {
        cairn_position anchor = cairn_body_get_position(cairn_human_get_anchor(human, (cairn_bone)bone));
        CHECK_AT_MOST(distance_between(anchor, (bone == CAIRN_BONE_LEFT_CALF ? kick : rest).bones[bone].p), 1e-4);
    }
    close_world(world);
}
