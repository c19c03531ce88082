// The figure as data: its proportions, ranges and self-collision, and fitting it to a rig.
#include "support/figures.h"

static cairn_vec3 plus(cairn_vec3 a, cairn_vec3 b, float scale) {
    return xyz(a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z);
}

/// How far past its range a bone is when turned from rest, in degrees.
static double excess(const cairn_human_shape *shape, cairn_bone bone, cairn_vec3 axis, float degrees) {
    cairn_world_id world = create_space();
    cairn_human_def def = human_at(0, 0, 0);
    def.ankles = true;
    cairn_human_id human = cairn_create_human_shaped(world, &def, shape);
    cairn_body_id body = cairn_human_get_bone(human, bone);
    cairn_body_set_transform(body, cairn_body_get_position(body), cairn_quat_from_axis_angle(axis, degrees * DEGREES));
    double angle = cairn_joint_get_angular_separation(cairn_human_get_joint(human, bone)) / DEGREES;
    close_world(world);
    return angle;
}

TEST("the reference figure stands 1.75 m tall on its origin and weighs 75 kg, with ankles or without") {
    for (int ankles = 0; ankles < 2; ankles++) {
        cairn_world_id world = create_space();
        cairn_human_def def = human_at(0, 0, 0);
        def.ankles = ankles;
        cairn_human_id human = add_human(world, def);
        CHECK_EQUAL(cairn_human_get_bone_count(human), ankles ? 14 : 12);
        CHECK_NEAR(mass_of(human), 75, 1e-3);
        CHECK_NEAR(cairn_body_compute_aabb(cairn_human_get_bone(human, CAIRN_BONE_HEAD)).upper.y, 1.75, 1e-4);
        cairn_body_id lowest = cairn_human_get_bone(human, ankles ? CAIRN_BONE_LEFT_FOOT : CAIRN_BONE_LEFT_CALF);
        CHECK_NEAR(cairn_body_compute_aabb(lowest).lower.y, 0, 1e-4);

        // A standing person's centre of mass is at about 56% of their height.
        double moment = 0;
        for (int bone = 0; bone < cairn_human_get_bone_count(human); bone++) {
            cairn_body_id body = cairn_human_get_bone(human, bone);
            moment += cairn_body_get_mass(body) * cairn_body_get_world_center(body).y;
        }
        CHECK_NEAR(moment / 75 / 1.75, 0.56, 0.02);
        close_world(world);
    }
}

TEST("the joints have a person's ranges on both sides, and tight ones allow less") {
    // About +x a hanging limb swings back, and about +z the left one swings out.
    const struct {
        cairn_bone left;
        cairn_vec3 axis;
        float allowed, refused;
    } cases[] = {
        {CAIRN_BONE_LEFT_THIGH, {1, 0, 0}, -110, -130},   {CAIRN_BONE_LEFT_THIGH, {0, 0, 1}, 30, 55},
        {CAIRN_BONE_LEFT_CALF, {1, 0, 0}, 135, -5},       {CAIRN_BONE_LEFT_UPPER_ARM, {0, 0, 1}, 155, -45},
        {CAIRN_BONE_LEFT_UPPER_ARM, {1, 0, 0}, -160, 70}, {CAIRN_BONE_LEFT_LOWER_ARM, {-0.29f, -0.09f, 0}, 140, -5},
        {CAIRN_BONE_LEFT_FOOT, {1, 0, 0}, -30, -45},
    };
    const cairn_human_shape shape = cairn_human_reference_shape();
    cairn_human_shape tight = shape;
    CHECK_OK(cairn_human_tight_limits(&tight));
    for (int i = 0; i < 2 * LENGTH_OF(cases); i++) {
        cairn_bone bone = cases[i / 2].left;
        cairn_vec3 axis = cases[i / 2].axis;
        if (i % 2 == 1) {
            bone += bone == CAIRN_BONE_LEFT_FOOT ? 1 : 2;
            axis = xyz(axis.x, -axis.y, -axis.z);
        }
        test_context("case %d, %s", i / 2, cairn_bone_get_name(bone));
        CHECK_AT_MOST(excess(&shape, bone, axis, cases[i / 2].allowed), 0.01);
        CHECK_AT_LEAST(excess(&shape, bone, axis, cases[i / 2].refused), 3);
        CHECK_AT_LEAST(excess(&tight, bone, axis, cases[i / 2].allowed), 3);
        CHECK_AT_MOST(excess(&tight, bone, axis, 0), 0.01);
    }
}

/// Puts the middle of one bone on that of another, and sees whether they touch.
static bool collide(cairn_world_id world, cairn_body_id a, cairn_body_id b) {
    cairn_position center = cairn_body_get_world_center(b);
    cairn_vec3 local = cairn_body_get_local_center(a);
    cairn_body_set_transform(a, at(center.x - local.x, center.y - local.y, center.z - local.z), cairn_quat_identity());
    run(world, 1);
    cairn_contact_data contacts[32];
    int count = cairn_body_get_contact_data(a, contacts, LENGTH_OF(contacts));
    bool touches = false;
    for (int i = 0; i < count; i++) {
        touches |= cairn_body_id_equals(cairn_shape_get_body(contacts[i].shape_id_a), b) ||
                   cairn_body_id_equals(cairn_shape_get_body(contacts[i].shape_id_b), b);
    }
    return touches;
}

TEST("bones collide unless they would clash, and so do two figures unless they share a group") {
    const struct {
        cairn_bone a, b;
        int group, other_group; ///< -1 for two bones of one figure
        bool collides;
    } cases[] = {
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_RIGHT_THIGH, 0, -1, false},
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_RIGHT_THIGH, 1, -1, false},
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_LOWER_SPINE, 0, -1, false},
        {CAIRN_BONE_RIGHT_UPPER_ARM, CAIRN_BONE_HEAD, 0, -1, false},
        {CAIRN_BONE_LEFT_CALF, CAIRN_BONE_RIGHT_CALF, 0, -1, true},
        {CAIRN_BONE_LEFT_LOWER_ARM, CAIRN_BONE_UPPER_SPINE, 1, -1, true},
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_LEFT_THIGH, 0, 0, true},
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_LEFT_THIGH, 1, 2, true},
        {CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_LEFT_THIGH, 1, 1, false},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        test_context("case %d", i);
        cairn_world_id world = create_space();
        cairn_human_def def = human_at(0, 0, 0);
        def.group_index = cases[i].group;
        cairn_human_id first = add_human(world, def);
        def.position.x = 3;
        def.group_index = cases[i].other_group;
        cairn_human_id second = cases[i].other_group < 0 ? first : add_human(world, def);
        CHECK_EQUAL(collide(world, cairn_human_get_bone(first, cases[i].a), cairn_human_get_bone(second, cases[i].b)),
                    cases[i].collides);
        close_world(world);
    }
}

/// A figure of this shape starts within its ranges, and nothing in it pushes.
static void check_at_ease(const cairn_human_shape *shape, bool ankles) {
    cairn_world_id world = create_space();
    cairn_human_def def = human_at(0, 0, 0);
    def.ankles = ankles;
    def.hertz = 5;
    def.friction_torque = 0;
    cairn_human_id human = cairn_create_human_shaped(world, &def, shape);
    run(world, 20);
    figure_pose pose = pose_of(human);
    for (int bone = 0; bone < cairn_human_get_bone_count(human); bone++) {
        cairn_vec3 pivot = shape->bones[bone].pivot;
        CHECK_XYZ(pose.bones[bone].p, pivot.x, pivot.y, pivot.z, 1e-3);
        CHECK_AT_MOST(angle_between_turns(pose.bones[bone].q, cairn_quat_identity()), 0.2 * DEGREES);
    }
    close_world(world);
}

enum { RIG_POINT_COUNT = sizeof(cairn_human_rig) / sizeof(cairn_vec3) };

typedef union rig_points {
    cairn_human_rig rig;
    cairn_vec3 points[RIG_POINT_COUNT];
} rig_points;

TEST("a rig that is the reference one turned and doubled gives the reference figure turned and doubled") {
    const cairn_human_shape reference = cairn_human_reference_shape();
    test_random random = {3};
    for (int trial = 0; trial < 20; trial++) {
        cairn_quat turn = random_turn(&random);
        rig_points moved = {cairn_human_reference_rig()};
        for (int i = 0; i < RIG_POINT_COUNT; i++) {
            moved.points[i] = plus(xyz(0, 0, 0), cairn_rotate_vector(turn, moved.points[i]), 2);
        }
        cairn_human_shape shape = reference;
        CHECK_OK(cairn_human_fit_shape(&shape, &moved.rig));
        for (int i = 0; i < CAIRN_MAX_BONE_COUNT; i++) {
            const cairn_human_bone *bone = &shape.bones[i], *old = &reference.bones[i];
            cairn_vec3 end = cairn_rotate_vector(turn, old->capsule.center2);
            CHECK_XYZ(bone->capsule.center2, 2 * end.x, 2 * end.y, 2 * end.z, 1e-4);
            CHECK_NEAR(bone->mass, 8 * old->mass, 1e-2);
            CHECK_AT_MOST(angle_between_turns(bone->parent_frame, cairn_quat_multiply(turn, old->parent_frame)), 1e-3);
            CHECK_NEAR(bone->cone_angle_x, old->cone_angle_x, 1e-4);
        }
    }
}

TEST("an arm bound in a T, or with a bent elbow, keeps a person's range") {
    cairn_human_rig rig = cairn_human_reference_rig();
    rig.pivots[CAIRN_BONE_LEFT_LOWER_ARM] = xyz(0.5f, 1.42f, 0);
    rig.left_wrist = xyz(0.75f, 1.42f, 0);
    rig.pivots[CAIRN_BONE_RIGHT_LOWER_ARM] = xyz(-0.5f, 1.42f, 0);
    rig.right_wrist = xyz(-0.5f, 1.67f, 0);
    cairn_human_shape shape = cairn_human_reference_shape();
    CHECK_OK(cairn_human_fit_shape(&shape, &rig));
    check_at_ease(&shape, false);

    CHECK_AT_MOST(excess(&shape, CAIRN_BONE_LEFT_UPPER_ARM, xyz(0, 0, 1), -85), 0.01);
    CHECK_AT_MOST(excess(&shape, CAIRN_BONE_LEFT_UPPER_ARM, xyz(0, 0, 1), 85), 0.01);
    CHECK_AT_LEAST(excess(&shape, CAIRN_BONE_LEFT_UPPER_ARM, xyz(0, 1, 0), 80), 10); // straight back
    CHECK_AT_MOST(excess(&shape, CAIRN_BONE_LEFT_LOWER_ARM, xyz(0, 1, 0), -140), 0.01);
    CHECK_NEAR(excess(&shape, CAIRN_BONE_LEFT_LOWER_ARM, xyz(0, 1, 0), 10), 10, 0.01);
    // The raised forearm can come down until the arm is straight, and no further.
    CHECK_AT_MOST(excess(&shape, CAIRN_BONE_RIGHT_LOWER_ARM, xyz(0, 0, 1), 89), 0.01);
    CHECK_NEAR(excess(&shape, CAIRN_BONE_RIGHT_LOWER_ARM, xyz(0, 0, 1), 100), 10, 0.01);
}

TEST("a figure fitted to any crooked rig is at ease in its bind pose, with either set of ranges") {
    test_random random = {4};
    for (int trial = 0; trial < 40 && !test_has_failed(); trial++) {
        test_context("trial %d", trial);
        rig_points crooked = {cairn_human_reference_rig()};
        for (int i = 0; i < RIG_POINT_COUNT; i++) {
            crooked.points[i] = plus(crooked.points[i], random_xyz(&random, 0.06f), 1);
        }
        cairn_human_shape shape = cairn_human_reference_shape();
        CHECK_OK(cairn_human_fit_shape(&shape, &crooked.rig));
        if (trial % 2 == 1) {
            CHECK_OK(cairn_human_tight_limits(&shape));
        }
        check_at_ease(&shape, trial % 4 < 2);
    }
}

TEST("a bad rig or shape is refused, and the shape is left as it was") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_human_shape shape = cairn_human_reference_shape();
    cairn_human_rig rig = cairn_human_reference_rig();
    CHECK_REFUSED(cairn_human_fit_shape(NULL, &rig), code, "shape must not be null");
    CHECK_REFUSED(cairn_human_fit_shape(&shape, NULL), code, "rig must not be null");
    CHECK_REFUSED(cairn_human_tight_limits(&(cairn_human_shape){0}), code, "cairn_human_reference_shape");
    CHECK_REFUSED(cairn_bone_get_parent(14), code, "bone must be from 0 to 13");
    rig.left_toe.x = NAN;
    CHECK_REFUSED(cairn_human_fit_shape(&shape, &rig), code, "left_toe.x must be finite");
    rig.left_toe = rig.pivots[CAIRN_BONE_LEFT_FOOT];
    CHECK_REFUSED(cairn_human_fit_shape(&shape, &rig), code, "left_foot must be at least");
    rig = cairn_human_reference_rig();
    rig.pivots[CAIRN_BONE_LEFT_THIGH] = rig.pivots[CAIRN_BONE_RIGHT_THIGH];
    CHECK_REFUSED(cairn_human_fit_shape(&shape, &rig), code, "either side of its spine");

    rig = cairn_human_reference_rig();
    rig.pivots[CAIRN_BONE_HEAD].y += 0.05f;
    CHECK_OK(cairn_human_fit_shape(&shape, &rig));
    CHECK_REFUSED(cairn_human_fit_shape(&shape, &rig), code, "fit a shape only once");
}
