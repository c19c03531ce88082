// The public functions of human.h that make, destroy and find a figure.
#include "api/defaults.h"
#include "api/human_access.h"
#include "command/planar.h"
#include "geometry/inertia.h"
#include "geometry/measure.h"
#include "geometry/validate.h"
#include "state/registry.h"
#include "systems/human_pose.h"

/// Of a bone's greatest moment of inertia.
#define LEAST_MOMENT_SHARE 0.3f

/// All that a figure is built from, checked.
typedef struct blueprint {
    cairn_human_def def;
    cairn_human_shape shape;
    cairn_shape_def shape_def;
    int bone_count;
    float mass_scale;
} blueprint;

#define DEF_FIELD(member, kind, range) \
    { #member, offsetof(cairn_human_def, member), FIELD_##kind, RANGE_##range }

static const field def_fields[] = {
    DEF_FIELD(position, POSITION, ANY),
    DEF_FIELD(rotation, ROTATION, ANY),
    DEF_FIELD(linear_velocity, VECTOR, SIGNED_RATE),
    DEF_FIELD(mass, FLOAT, MAGNITUDE),
    DEF_FIELD(friction_torque, FLOAT, CAP),
    DEF_FIELD(hertz, FLOAT, RATE),
    DEF_FIELD(damping_ratio, FLOAT, RATE),
    {0},
};

static cairn_status draw_up(blueprint *plan, const cairn_human_def *given, const cairn_human_shape *shape) {
    cairn_human_def *def = &plan->def;
    if (!cn_accept_human_def(given, def) || cn_validate_fields(def_fields, def) != CAIRN_OK ||
        cn_validate_count(def->group_index, 0, INT32_MAX, "group_index") != CAIRN_OK ||
        cn_take_human_shape(shape, &plan->shape) != CAIRN_OK ||
        !cn_accept_shape_def(def->shape_def ? def->shape_def : cn_shape_defaults(), &plan->shape_def)) {
        return refusal();
    }
    if (def->group_index != 0 && plan->shape_def.filter.group_index != 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "group_index and filter.group_index must not both be given");
    }
    float mass = 0.0f;
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        mass += plan->shape.bones[bone].mass;
    }
    plan->mass_scale = def->mass > 0.0f ? def->mass / mass : 1.0f;
    plan->bone_count = def->ankles ? CAIRN_MAX_BONE_COUNT : CAIRN_BONE_COUNT;
    return CAIRN_OK;
}

/// The bone whose body has this one's capsule.
static int bearer_of(const blueprint *plan, int bone) {
    return bone < plan->bone_count ? bone : cn_bone_parents[bone];
}

/// From the parent's pivot.
static vec3 offset_of(const blueprint *plan, int bone) {
    const cairn_human_bone *bones = plan->shape.bones;
    return bone == CAIRN_BONE_PELVIS ? VEC3_ZERO : vec3_sub(bones[bone].pivot, bones[cn_bone_parents[bone]].pivot);
}

static void add_bodies(figure *f, const blueprint *plan) {
    const cairn_transform placement = {plan->def.position, plan->def.rotation};
    cairn_body_def root = cn_part_body_def(CAIRN_BODY_STATIC, placement);
    root.is_enabled = false;
    root.name = ROOT_NAME;
    root.user_data = (uint64_t)plan->bone_count;
    f->roster.root = ON_PART(f, 0, WORLD_CREATE_BODY, .body_def = root);

    for (int bone = 0; bone < plan->bone_count; bone++) {
        cairn_transform transform = {transform_apply(&placement, plan->shape.bones[bone].pivot), placement.q};
        cairn_body_def def = cn_part_body_def(CAIRN_BODY_DYNAMIC, transform);
        def.linear_velocity = plan->def.linear_velocity;
        def.name = cn_bone_names[bone];
        def.user_data = plan->def.user_data;
        f->roster.parts[bone].body = ON_PART(f, 0, WORLD_CREATE_BODY, .body_def = def);
    }
}

static void add_capsule(figure *f, const blueprint *plan, int bone) {
    const cairn_human_bone *given = &plan->shape.bones[bone];
    vec3 origin = plan->shape.bones[bearer_of(plan, bone)].pivot;
    cairn_geometry geometry = {.type = CAIRN_SHAPE_CAPSULE};
    geometry.capsule = (cairn_capsule){vec3_sub(given->capsule.center1, origin),
                                       vec3_sub(given->capsule.center2, origin), given->capsule.radius};
    cairn_shape_def def = plan->shape_def;
    def.density = plan->mass_scale * given->mass / cn_geometry_mass(&geometry, 1.0f).mass;
    def.update_body_mass = true;
    if (plan->def.group_index != 0 && is_hip_bone(bone)) {
        def.filter.group_index = -plan->def.group_index;
    }
    ON_PART(f, f->roster.parts[bearer_of(plan, bone)].body, BODY_CREATE_SHAPE, .new_shape = {def, geometry});
}

/// A joint gives in proportion to its bodies' inverse inertia, and a capsule has almost none about its length. A bent
/// elbow that is lain on would twist out of its hinge by several degrees.
static void steady_bone(figure *f, uint32_t body_index) {
    if (body_index == NONE || f->status != CAIRN_OK) {
        return;
    }
    principal_axes axes = cn_principal_axes(body_at(f->w, body_index)->mass_data.inertia);
    float least = LEAST_MOMENT_SHARE * vec3_max_component(axes.moments);
    if (vec3_min_component(axes.moments) < least) {
        mat3 turn = mat3_from_quat(axes.rotation);
        mat3 moments = mat3_diagonal(vec3_max(axes.moments, vec3_splat(least)));
        ON_PART(f, body_index, BODY_SET_INERTIA,
                .mass_data.inertia = mat3_mul(turn, mat3_mul(moments, mat3_transpose(turn))));
    }
}

static void describe_hinge(cairn_revolute_joint_def *hinge, const cairn_human_def *def, const cairn_human_bone *bone,
                           quat rest) {
    hinge->enable_spring = hinge->enable_limit = hinge->enable_motor = true;
    hinge->hertz = def->hertz;
    hinge->damping_ratio = def->damping_ratio;
    hinge->target_angle = cn_swing_and_twist(rest).z;
    hinge->lower_angle = bone->lower_angle;
    hinge->upper_angle = bone->upper_angle;
    hinge->max_motor_torque = def->friction_torque;
}

static void describe_ball(cairn_spherical_joint_def *ball, const cairn_human_def *def, const cairn_human_bone *bone,
                          quat rest) {
    ball->enable_spring = ball->enable_cone_limit = ball->enable_twist_limit = ball->enable_motor = true;
    ball->hertz = def->hertz;
    ball->damping_ratio = def->damping_ratio;
    ball->target_rotation = rest;
    ball->cone_angle = bone->cone_angle_x;
    ball->cone_angle_y = bone->cone_angle_y;
    ball->lower_twist_angle = bone->lower_angle;
    ball->upper_twist_angle = bone->upper_angle;
    ball->max_motor_torque = def->friction_torque;
}

static void add_joint(figure *f, const blueprint *plan, int index) {
    const cairn_human_bone *bone = &plan->shape.bones[index];
    cairn_joint_type type = bone->is_hinge ? CAIRN_JOINT_REVOLUTE : CAIRN_JOINT_SPHERICAL;
    any_joint_def def = cn_part_joint_def(type);
    def.base.local_frame_a = (frame){offset_of(plan, index), bone->parent_frame};
    def.base.local_frame_b.q = bone->frame;
    quat rest = quat_mul(quat_conjugate(bone->parent_frame), bone->frame);
    if (bone->is_hinge) {
        describe_hinge(&def.revolute, &plan->def, bone, rest);
    } else {
        describe_ball(&def.spherical, &plan->def, bone, rest);
    }
    figure_part *parts = f->roster.parts;
    parts[index].joint = cn_add_joint(f, type, parts[cn_bone_parents[index]].body, parts[index].body, &def);
}

static void add_filters(figure *f, const blueprint *plan) {
    if (plan->shape_def.filter.group_index < 0) {
        return; // no two bones collide
    }
    const any_joint_def def = cn_part_joint_def(CAIRN_JOINT_FILTER);
    bool is_apart[CAIRN_MAX_BONE_COUNT][CAIRN_MAX_BONE_COUNT] = {{false}};
    for (int second = 1; second < CAIRN_MAX_BONE_COUNT; second++) {
        for (int first = 0; first < second; first++) {
            int a = bearer_of(plan, first);
            int b = bearer_of(plan, second);
            bool is_joined = a == b || cn_bone_parents[a] == b || cn_bone_parents[b] == a;
            bool is_grouped = plan->def.group_index != 0 && is_hip_bone(a) && is_hip_bone(b);
            if (!is_joined && !is_grouped && !is_apart[a][b] && cn_bones_clash(&plan->shape, first, second)) {
                is_apart[a][b] = is_apart[b][a] = true;
                cn_add_joint(f, CAIRN_JOINT_FILTER, f->roster.parts[a].body, f->roster.parts[b].body, &def);
            }
        }
    }
}

static void build(figure *f, const blueprint *plan) {
    add_bodies(f, plan);
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        add_capsule(f, plan, bone);
    }
    for (int bone = 1; bone < plan->bone_count; bone++) {
        steady_bone(f, f->roster.parts[bone].body);
        add_joint(f, plan, bone);
    }
    add_filters(f, plan);
    for (int bone = 0; bone < plan->bone_count; bone++) {
        cn_enlist_part(f, BONE_PARTS + bone, (frame){offset_of(plan, bone), plan->shape.bones[bone].frame});
    }
}

static void demolish(figure *f) {
    cn_destroy_parts(f, &f->roster, 0, PART_ROLE_COUNT);
    if (f->roster.root != NONE) {
        passes(f, cn_submit(f->w, &(command){.number = BODY_DESTROY, .target = f->roster.root}));
    }
}

static cairn_human_id create(const char *call, cairn_world_id world_id, const cairn_human_def *def,
                             const cairn_human_shape *shape) {
    figure f = {.w = cn_change_world(call, world_id), .host_mode = cn_enter_float_mode(), .is_rehearsal = true};
    cn_clear_roster(&f.roster);
    blueprint plan = {0};
    if (passes(&f, !f.w ? refusal() : is_planar(f.w) ? cn_refuse_in_plane() : draw_up(&plan, def, shape))) {
        build(&f, &plan);
        cn_end_rehearsal(&f);
        build(&f, &plan);
    }
    if (f.status != CAIRN_OK) {
        demolish(&f);
    }
    return cn_close_figure(&f) == CAIRN_OK ? human_handle(f.w, f.roster.root) : (cairn_human_id){0};
}

cairn_human_id cairn_create_human(cairn_world_id world_id, const cairn_human_def *def) {
    const cairn_human_shape shape = cairn_human_reference_shape();
    return create(__func__, world_id, def, &shape);
}

cairn_human_id cairn_create_human_shaped(cairn_world_id world_id, const cairn_human_def *def,
                                         const cairn_human_shape *shape) {
    return create(__func__, world_id, def, shape);
}

cairn_status cairn_destroy_human(cairn_human_id human) {
    figure f;
    if (cn_open_figure(&f, __func__, human, TO_CHANGE)) {
        demolish(&f);
    }
    return cn_close_figure(&f);
}

cairn_human_id cairn_world_get_human(cairn_world_id world_id, cairn_key key) {
    const world *w = cn_read_world(__func__, world_id);
    uint32_t index = w ? cn_find_body(w, key) : NONE;
    return human_handle(w, index != NONE && cn_is_root(w, index) ? index : NONE);
}

cairn_human_id cairn_body_get_human(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    return human_handle(w, w ? cn_find_root(w, body_id.index) : NONE);
}

int cairn_world_get_humans(cairn_world_id world_id, cairn_human_id *humans, int capacity) {
    const world *w = cn_read_world(__func__, world_id);
    if (!w || !cn_check_output(humans, capacity)) {
        return 0;
    }
    int count = 0;
    for (uint32_t index = 0; index < w->state.bodies.count; index++) {
        if (pool_is_live(w->state.bodies, index) && cn_is_root(w, index)) {
            if (count < capacity) {
                humans[count] = human_handle(w, index);
            }
            count++;
        }
    }
    return count;
}

int cairn_human_get_bone_count(cairn_human_id human) {
    figure f;
    cn_open_figure(&f, __func__, human, TO_READ);
    cn_close_figure(&f);
    return f.roster.bone_count;
}

cairn_body_id cairn_human_get_bone(cairn_human_id human, cairn_bone bone) {
    return cn_get_part_body(__func__, human, BONE_PARTS, bone);
}

cairn_joint_id cairn_human_get_joint(cairn_human_id human, cairn_bone bone) {
    return cn_get_part_joint(__func__, human, BONE_PARTS, bone);
}
