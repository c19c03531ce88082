#include "api/human_access.h"

#include "api/defaults.h"
#include "geometry/validate.h"
#include "persist/recorder.h"
#include "state/registry.h"

/// Bytes of a recording for the commands that no rehearsal counts, of which a call has at most four for each part.
#define SPARE_RECORD_SIZE (4 * (uint64_t)PART_ROLE_COUNT * sizeof(command))

bool cairn_human_is_valid(cairn_human_id human) {
    return cairn_body_is_valid((cairn_body_id){human.index, human.generation, human.world, human.serial}) &&
           cn_is_root(cn_find_world(human.world), human.index);
}

static cairn_status find_figure(figure *f, const char *call, cairn_human_id id, unsigned needs) {
    if (id.world == 0) {
        cn_begin_call(call);
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the ragdoll is the null handle");
    }
    f->w = (needs & TO_CHANGE ? cn_change_world : cn_read_world)(call, (cairn_world_id){id.world});
    if (!f->w) {
        return refusal();
    }
    if (!cairn_human_is_valid(id)) {
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE,
                         "the ragdoll has been destroyed, or discarded by a restore or a load");
    }
    cn_read_roster(f->w, id.index, &f->roster);
    for (int bone = 0; bone < f->roster.bone_count && (needs & WHOLE); bone++) {
        if (f->roster.parts[bone].body == NONE) {
            return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the ragdoll's %s has been destroyed", cn_bone_names[bone]);
        }
    }
    bool has_room = !(needs & TO_CHANGE) || cn_reserve_records(f->w, SPARE_RECORD_SIZE, NULL);
    return has_room ? CAIRN_OK : cn_refuse_out_of_memory();
}

bool cn_open_figure(figure *f, const char *call, cairn_human_id id, unsigned needs) {
    *f = (figure){.host_mode = cn_enter_float_mode()};
    return passes(f, find_figure(f, call, id, needs)) && f->w;
}

cairn_status cn_close_figure(figure *f) {
    cn_leave_float_mode(f->host_mode);
    return f->status;
}

bool cn_check_bone(figure *f, cairn_bone bone) {
    if (bone == CAIRN_BONE_LEFT_FOOT || bone == CAIRN_BONE_RIGHT_FOOT) {
        return (int)bone < f->roster.bone_count ||
               passes(f, cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a ragdoll has a %s only if it was made with ankles",
                                   cn_bone_names[bone]));
    }
    return passes(f, cn_validate_count((int)bone, 0, f->roster.bone_count - 1, "bone"));
}

bool cn_check_bone_array(figure *f, const void *array, const char *name, int count) {
    if (count != f->roster.bone_count) {
        return passes(f, cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must have an entry for each of %d bones, got %d",
                                   name, f->roster.bone_count, count));
    }
    return cn_require_pointer(array, name) || passes(f, refusal());
}

bool cn_take_pose(figure *f, const cairn_transform *given, const char *name, int count, cairn_transform *pose) {
    static const field fields[] = {{"p", offsetof(cairn_transform, p), FIELD_POSITION, RANGE_ANY},
                                   {"q", offsetof(cairn_transform, q), FIELD_ROTATION, RANGE_ANY},
                                   {0}};
    cn_check_bone_array(f, given, name, count);
    for (int bone = 0; bone < count && f->status == CAIRN_OK; bone++) {
        pose[bone] = given[bone];
        cn_name_item(name, (uint32_t)bone);
        f->status = cn_validate_fields(fields, &pose[bone]);
    }
    cn_name_item(NULL, 0);
    return f->status == CAIRN_OK;
}

uint32_t cn_figure_submit(figure *f, command *c) {
    if (f->status == CAIRN_OK) {
        f->status = f->is_rehearsal ? cn_add_to_batch(&f->needs, c) : cn_submit(f->w, c);
    }
    return f->status == CAIRN_OK && !f->is_rehearsal ? c->created : NONE;
}

void cn_end_rehearsal(figure *f) {
    f->is_rehearsal = false;
    f->needs.record_size += SPARE_RECORD_SIZE;
    f->status = f->status == CAIRN_OK ? cn_reserve_batch(f->w, &f->needs) : f->status;
}

cairn_body_def cn_part_body_def(cairn_body_type type, cairn_transform transform) {
    cairn_body_def def = *cn_body_defaults();
    def.type = type;
    def.position = transform.p;
    def.rotation = transform.q;
    return def;
}

any_joint_def cn_part_joint_def(cairn_joint_type type) {
    const cairn_joint_def *defaults = cn_joint_defaults(type);
    any_joint_def def;
    cn_copy_out(&def, sizeof def, defaults, defaults->header.size);
    return def;
}

uint32_t cn_add_joint(figure *f, cairn_joint_type type, uint32_t body_a, uint32_t body_b, const any_joint_def *def) {
    command c = {.number = WORLD_CREATE_JOINT + type};
    memcpy(&c.arguments.joint.def, def, sizeof *def);
    if (body_a != NONE && body_b != NONE) {
        c.arguments.joint.body_keys[0] = cairn_body_key(body_handle(f->w, body_a));
        c.arguments.joint.body_keys[1] = cairn_body_key(body_handle(f->w, body_b));
    }
    return cn_figure_submit(f, &c);
}

void cn_enlist_part(figure *f, int role, frame note) {
    figure_part *part = &f->roster.parts[role];
    any_joint_def def = cn_part_joint_def(CAIRN_JOINT_FILTER);
    def.base.local_frame_a = note;
    def.base.collide_connected = true;
    def.base.user_data = link_label(role, part->joint != NONE ? cairn_joint_key(joint_handle(f->w, part->joint)) : 0);
    part->link = cn_add_joint(f, CAIRN_JOINT_FILTER, f->roster.root, part->body, &def);
}

void cn_destroy_parts(figure *f, const roster *r, int first_role, int count) {
    for (int role = first_role + count - 1; role >= first_role; role--) {
        if (r->parts[role].body != NONE) {
            passes(f, cn_submit(f->w, &(command){.number = BODY_DESTROY, .target = r->parts[role].body}));
        }
    }
}

static figure_part find_part(figure *f, const char *call, cairn_human_id id, int first_role, cairn_bone bone) {
    bool is_found = cn_open_figure(f, call, id, TO_READ) && cn_check_bone(f, bone);
    cn_close_figure(f);
    return is_found ? f->roster.parts[first_role + (int)bone] : (figure_part){NONE, NONE, NONE};
}

cairn_body_id cn_get_part_body(const char *call, cairn_human_id id, int first_role, cairn_bone bone) {
    figure f;
    uint32_t index = find_part(&f, call, id, first_role, bone).body;
    return index != NONE ? body_handle(f.w, index) : (cairn_body_id){0};
}

cairn_joint_id cn_get_part_joint(const char *call, cairn_human_id id, int first_role, cairn_bone bone) {
    figure f;
    uint32_t index = find_part(&f, call, id, first_role, bone).joint;
    return index != NONE ? joint_handle(f.w, index) : (cairn_joint_id){0};
}
