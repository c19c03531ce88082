#include "names.h"

#include "command/command.h"
#include "query/query.h"

#include <ctype.h>
#include <stdio.h>

#define NAMED(number) \
    { number, #number }

static const struct {
    command_number number;
    const char *name;
} COMMANDS[] = {
    NAMED(WORLD_STEP),
    NAMED(WORLD_CONFIGURE),
    NAMED(WORLD_CREATE_BODY),
    NAMED(WORLD_SET_GRAVITY),
    NAMED(WORLD_ENABLE_SLEEPING),
    NAMED(WORLD_ENABLE_CONTINUOUS),
    NAMED(WORLD_ENABLE_WARM_STARTING),
    NAMED(WORLD_ENABLE_KINEMATIC_STATIC_SOFTNESS),
    NAMED(WORLD_ENABLE_KINEMATIC_SPECULATION),
    NAMED(WORLD_ENABLE_TRAVEL_SPECULATION),
    NAMED(WORLD_SET_CONTACT_TUNING),
    NAMED(WORLD_SET_RESTITUTION_THRESHOLD),
    NAMED(WORLD_SET_HIT_EVENT_THRESHOLD),
    NAMED(WORLD_SET_MAXIMUM_LINEAR_SPEED),
    NAMED(WORLD_SET_USER_DATA),
    NAMED(WORLD_SET_NAME),
    NAMED(WORLD_SET_WATER),
    NAMED(WORLD_REMOVE_WATER),
    NAMED(WORLD_SET_WIND),
    NAMED(WORLD_REMOVE_WIND),
    NAMED(WORLD_EXPLODE),
    NAMED(WORLD_REGISTER_MATERIAL),
    NAMED(WORLD_SET_HEAVY_LOAD_REFINEMENT),
    NAMED(WORLD_SET_DEBRIS_LIMIT),
    NAMED(BODY_DESTROY),
    NAMED(BODY_CREATE_SHAPE),
    NAMED(BODY_SET_TRANSFORM),
    NAMED(BODY_SET_LINEAR_VELOCITY),
    NAMED(BODY_SET_ANGULAR_VELOCITY),
    NAMED(BODY_SET_TARGET_TRANSFORM),
    NAMED(BODY_APPLY_FORCE),
    NAMED(BODY_APPLY_FORCE_TO_CENTER),
    NAMED(BODY_APPLY_TORQUE),
    NAMED(BODY_APPLY_LINEAR_IMPULSE),
    NAMED(BODY_APPLY_LINEAR_IMPULSE_TO_CENTER),
    NAMED(BODY_APPLY_ANGULAR_IMPULSE),
    NAMED(BODY_SET_MASS),
    NAMED(BODY_SET_INERTIA),
    NAMED(BODY_SET_MASS_DATA),
    NAMED(BODY_APPLY_MASS_FROM_SHAPES),
    NAMED(BODY_SET_TYPE),
    NAMED(BODY_SET_LINEAR_DAMPING),
    NAMED(BODY_SET_ANGULAR_DAMPING),
    NAMED(BODY_SET_GRAVITY_SCALE),
    NAMED(BODY_SET_MOTION_LOCKS),
    NAMED(BODY_SET_BULLET),
    NAMED(BODY_ALLOW_FAST_ROTATION),
    NAMED(BODY_SET_ENABLED),
    NAMED(BODY_SET_AWAKE),
    NAMED(BODY_ENABLE_SLEEP),
    NAMED(BODY_SET_SLEEP_THRESHOLD),
    NAMED(BODY_SET_USER_DATA),
    NAMED(BODY_SET_NAME),
    NAMED(BODY_FRACTURE),
    NAMED(BODY_SET_BREAKABLE),
    NAMED(BODY_SET_UNBREAKABLE),
    NAMED(BODY_KEEP_DEBRIS),
    NAMED(BODY_CREATE_VEHICLE),
    NAMED(SHAPE_DESTROY),
    NAMED(SHAPE_SET_DENSITY),
    NAMED(SHAPE_SET_FRICTION),
    NAMED(SHAPE_SET_RESTITUTION),
    NAMED(SHAPE_SET_MATERIAL),
    NAMED(SHAPE_SET_FILTER),
    NAMED(SHAPE_ENABLE_CONTACT_EVENTS),
    NAMED(SHAPE_ENABLE_HIT_EVENTS),
    NAMED(SHAPE_SET_USER_DATA),
    NAMED(SHAPE_SET_NAME),
    NAMED(SHAPE_SET_GEOMETRY),
    NAMED(SHAPE_SET_MESH_MATERIAL),
    NAMED(SHAPE_APPLY_MATERIAL),
    NAMED(SHAPE_ENABLE_PERSIST_EVENTS),
    NAMED(SHAPE_ENABLE_SENSOR_EVENTS),
    NAMED(SHAPE_ENABLE_PRE_SOLVE_EVENTS),
    NAMED(SHAPE_ENABLE_CUSTOM_FILTERING),
    NAMED(JOINT_DESTROY),
    NAMED(JOINT_WAKE_BODIES),
    NAMED(JOINT_SET_USER_DATA),
    NAMED(JOINT_SET_NAME),
    NAMED(WORLD_CREATE_CHARACTER),
    NAMED(CHARACTER_DESTROY),
    NAMED(CHARACTER_MOVE),
    NAMED(CHARACTER_JUMP),
    NAMED(CHARACTER_SET_VELOCITY),
    NAMED(CHARACTER_SET_POSITION),
    NAMED(CHARACTER_SET_HEIGHT),
    NAMED(CHARACTER_SET_UP),
    NAMED(CHARACTER_SET_STEP_HEIGHT),
    NAMED(CHARACTER_SET_SNAP_DISTANCE),
    NAMED(CHARACTER_SET_MAX_SLOPE),
    NAMED(CHARACTER_SET_MASS),
    NAMED(CHARACTER_SET_PUSH_FORCE),
    NAMED(CHARACTER_SET_GRAVITY_SCALE),
    NAMED(VEHICLE_DESTROY),
    NAMED(VEHICLE_SET_INPUT),
    NAMED(VEHICLE_SET_GEAR),
    NAMED(VEHICLE_SET_SETTINGS),
    NAMED(VEHICLE_ADD_WHEEL),
    NAMED(VEHICLE_SET_WHEEL),
    NAMED(VEHICLE_REMOVE_WHEEL),
    NAMED(WORLD_CREATE_SOFT_BODY),
    NAMED(SOFT_BODY_DESTROY),
    NAMED(SOFT_BODY_SET_DEF),
    NAMED(SOFT_BODY_PIN),
    NAMED(SOFT_BODY_PIN_TO_BODY),
    NAMED(SOFT_BODY_UNPIN),
    NAMED(SOFT_BODY_APPLY_IMPULSE),
    NAMED(SOFT_BODY_SET_AWAKE),
};

#define LOOK_UP(names, index) ((size_t)(index) < COUNT_OF(names) && (names)[index] ? (names)[index] : "unknown")

static const char *joint_name(uint32_t type) {
    static const char *const names[JOINT_TYPE_COUNT] = {
        [CAIRN_JOINT_DISTANCE] = "distance",   [CAIRN_JOINT_MOTOR] = "motor",
        [CAIRN_JOINT_FILTER] = "filter",       [CAIRN_JOINT_PARALLEL] = "parallel",
        [CAIRN_JOINT_PRISMATIC] = "prismatic", [CAIRN_JOINT_REVOLUTE] = "revolute",
        [CAIRN_JOINT_SPHERICAL] = "spherical", [CAIRN_JOINT_WELD] = "weld",
        [CAIRN_JOINT_WHEEL] = "wheel",         [CAIRN_JOINT_SIX_DOF] = "six_dof",
        [CAIRN_JOINT_GEAR] = "gear",
    };
    return LOOK_UP(names, type);
}

static const char *listed_name(uint32_t number) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i].number == number) {
            return COMMANDS[i].name;
        }
    }
    return "unknown";
}

const char *command_name(uint32_t number) {
    static char name[64];
    if (creates_joint(number)) {
        (void)snprintf(name, sizeof name, "create_%s_joint", joint_name(number - WORLD_CREATE_JOINT));
        return name;
    }
    if (number >= JOINT_CONFIGURE && number < JOINT_CONFIGURE + JOINT_TYPE_COUNT) {
        (void)snprintf(name, sizeof name, "%s_joint_set", joint_name(number - JOINT_CONFIGURE));
        return name;
    }
    (void)snprintf(name, sizeof name, "%s", listed_name(number));
    for (char *letter = name; *letter; letter++) {
        *letter = (char)tolower(*letter);
    }
    return name;
}

const char *target_name(uint32_t number) {
    const char *name = number >> 8 < TARGET_KIND_END ? cn_object_kinds[TARGET_OF(number)].name : NULL;
    return name ? name : "unknown";
}

const char *query_name(uint32_t subject) {
    static const char *const names[QUERY_SUBJECT_COUNT] = {
        [QUERY_RAY] = "cast_ray",
        [QUERY_SHAPE_CAST] = "cast_shape",
        [QUERY_POINT_OVERLAP] = "overlap_point",
        [QUERY_BOX_OVERLAP] = "overlap_aabb",
        [QUERY_SHAPE_OVERLAP] = "overlap_shape",
        [QUERY_CLOSEST_POINT] = "closest_point",
        [QUERY_MOVER_CAST] = "cast_mover",
        [QUERY_MOVER_PLANES] = "collide_mover",
    };
    return LOOK_UP(names, subject);
}

const char *callback_name(uint32_t bit) {
    static const char *const names[] = {
        [CAIRN_CALLBACK_FRICTION] = "friction",
        [CAIRN_CALLBACK_RESTITUTION] = "restitution",
        [CAIRN_CALLBACK_CUSTOM_FILTER] = "custom_filter",
        [CAIRN_CALLBACK_PRE_SOLVE] = "pre_solve",
    };
    return LOOK_UP(names, bit);
}

const char *geometry_name(uint32_t type) {
    static const char *const names[] = {
        [CAIRN_SHAPE_SPHERE] = "sphere",
        [CAIRN_SHAPE_CAPSULE] = "capsule",
        [CAIRN_SHAPE_BOX] = "box",
        [CAIRN_SHAPE_HULL] = "hull",
        [CAIRN_SHAPE_CYLINDER] = "cylinder",
        [CAIRN_SHAPE_CONE] = "cone",
        [CAIRN_SHAPE_PLANE] = "plane",
        [CAIRN_SHAPE_MESH] = "mesh",
        [CAIRN_SHAPE_HEIGHT_FIELD] = "heightField",
        [CAIRN_SHAPE_COMPOUND] = "compound",
        [CAIRN_SHAPE_PROXY] = "proxy",
        [CAIRN_SHAPE_TRIANGLE] = "triangle",
    };
    return LOOK_UP(names, type);
}

const char *simd_name(cairn_simd simd) {
    static const char *const names[] = {
        [CAIRN_SIMD_AUTO] = "auto", [CAIRN_SIMD_PLAIN] = "plain", [CAIRN_SIMD_SSE2] = "sse2",
        [CAIRN_SIMD_AVX2] = "avx2", [CAIRN_SIMD_NEON] = "neon",   [CAIRN_SIMD_WASM128] = "wasm128",
    };
    return LOOK_UP(names, simd);
}

const char *ending_name(cairn_recording_ending ending) {
    static const char *const names[] = {
        [CAIRN_RECORDING_COMPLETE] = "complete",
        [CAIRN_RECORDING_CUT_SHORT] = "cutShort",
        [CAIRN_RECORDING_DAMAGED] = "damaged",
    };
    return LOOK_UP(names, ending);
}

const char *continuation_name(cairn_continuation continuation) {
    static const char *const names[] = {
        [CAIRN_CONTINUATION_USED] = "present",
        [CAIRN_CONTINUATION_ABSENT] = "absent",
        [CAIRN_CONTINUATION_OUTDATED] = "outdated",
    };
    return LOOK_UP(names, continuation);
}
