// Moving joints' rules and memory into lanes as a step starts, and their memory back as it ends.
#pragma once

#include "solver/joint_free_rows.h"

/// Stands in for the joint of an unused lane.
static const joint NO_JOINT = {.rules = {.frames = {{.q.w = 1.0f}, {.q.w = 1.0f}},
                                         .rows = {.cone_angles = {1.0f, 1.0f}, .rest_rotation[3] = 1.0f}}};

FORCE_INLINE const joint *joint_in_place(const solver *s, uint32_t place) {
    return place != NONE ? &s->joints[s->awake_joints[place].joint] : &NO_JOINT;
}

/// These are of the whole block, so that every lane width takes the same path.
FORCE_INLINE void find_features(const solver *s, joint_work *work, const uint32_t part[LANE_WIDTH]) {
    const uint32_t *places = part - (part - s->joint_lanes[GENERAL_JOINTS].places) % BLOCK_LANES;
    uint32_t features = 0;
    work->is_pinned = true;
    for (uint32_t lane = 0; lane < BLOCK_LANES && places[lane] != NONE; lane++) {
        features |= joint_in_place(s, places[lane])->rules.features;
        work->is_pinned &= s->awake_joints[places[lane]].family != FAMILY_OTHER;
    }
    work->features = with_whole_triads(features);
}

/// Gathers a member of each lane's record into as many lanes as it has floats.
static void gather_member(void *target, const lane_records *records, size_t offset, size_t size) {
    wide *lanes = target;
    for (size_t done = 0; done < size; done += sizeof(float[4]), lanes += 4) {
        wide4 columns = gather_row(*records, offset + done);
        set_three(lanes, wide4_xyz(columns));
        lanes[3] = columns.w;
    }
}

/// A body in the still slot is taken to be unturned, so its own rotation goes into its frame's.
FORCE_INLINE void gather_frames(const solver *s, joint_work *work, const uint32_t places[LANE_WIDTH], int side) {
    _Alignas(16) quat rotations[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        const joint *j = joint_in_place(s, places[lane]);
        rotations[lane] = j->rules.frames[side].q;
        if (places[lane] != NONE && work->ends.slots[side][lane] == STILL_SLOT) {
            rotations[lane] = quat_mul(s->bodies[j->bodies[side]].transform.q, rotations[lane]);
        }
    }
    work->local_rotations[side] = gather_row(RECORDS_FROM(rotations), 0);
}

FORCE_INLINE void gather_rules(const solver *s, joint_work *work, const uint32_t places[LANE_WIDTH]) {
    lane_records rules;
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rules.of[lane] = (float *)&joint_in_place(s, places[lane])->rules;
    }
    for (int side = 0; side < 2; side++) {
        gather_frames(s, work, places, side);
    }
    gather_member(&work->rows, &rules, offsetof(joint_rules, rows), sizeof(joint_rows));
    FOR_EACH_BIT (index, limits_on(work, LINEAR_ROWS) | limits_on(work, ANGULAR_ROWS)) {
        gather_member(&work->limits[index], &rules, offsetof(joint_rules, limits) + index * sizeof(joint_limit),
                      sizeof(joint_limit));
    }
    FOR_EACH_BIT (index, drives_of(work)) {
        gather_member(&work->drives[index], &rules, offsetof(joint_rules, drives) + index * sizeof(joint_drive),
                      sizeof(joint_drive));
    }
}

FORCE_INLINE void scale_rows(wide *rows, uint32_t count, wide scale) {
    for (uint32_t i = 0; i < count; i++) {
        rows[i] = wide_mul(rows[i], scale);
    }
}

FORCE_INLINE void scale_impulses(joint_work *work, wide scale) {
    scale_rows(work->memory.lock_impulses, ROW_COUNT, scale);
    scale_rows(work->memory.limit_impulses, LIMIT_COUNT, scale);
    if (drives_of(work) != 0) {
        scale_rows(work->memory.drive_impulses, DRIVE_COUNT, scale);
    }
}

/// How much of a joint's memory a block uses. The drives' impulses come last, and are zero where there is no drive.
FORCE_INLINE size_t memory_in_use(const joint_work *work) {
    return drives_of(work) != 0 ? sizeof(joint_memory) : offsetof(joint_memory, drive_impulses);
}

FORCE_INLINE void recall(const solver *s, joint_work *work, const lane_records *awake) {
    const wide3 zero = wide3_splat(VEC3_ZERO);
    gather_member(&work->memory, awake, offsetof(awake_joint, memory), memory_in_use(work));
    scale_impulses(work, wide_splat(s->warm_start_scale));
    set_three(work->memory.force, zero);
    set_three(work->memory.torque, zero);
    work->memory.is_driving = wide_zero();
    work->owed = (shove){zero, {zero, zero}};
    if (any_lane_has(work, FEATURE_GEAR)) {
        work->gear_motions = (pair_twist){zero, {zero, zero}};
    }
}

FORCE_INLINE void remember(const solver *s, joint_work *work, const uint32_t places[LANE_WIDTH]) {
    scale_rows(work->memory.force, 3, wide_splat(s->inverse_time_step));
    scale_rows(work->memory.torque, 3, wide_splat(s->inverse_time_step));

    awake_joint spare;
    lane_records awake = find_awake_joints(s, places, &spare);
    const wide *lanes = (const wide *)&work->memory;
    for (size_t done = 0, size = memory_in_use(work); done < size; done += sizeof(float[4]), lanes += 4) {
        scatter_row(
            awake, offsetof(awake_joint, memory) + done,
            (wide4){fit_to_keep(lanes[0]), fit_to_keep(lanes[1]), fit_to_keep(lanes[2]), fit_to_keep(lanes[3])});
    }
}
