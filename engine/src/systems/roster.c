#include "systems/roster.h"

#include "state/names.h"
#include "state/registry.h"

bool cn_is_root(const world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    char name[sizeof ROOT_NAME];
    return (b->user_data == CAIRN_BONE_COUNT || b->user_data == CAIRN_MAX_BONE_COUNT) &&
           cn_read_name(w, b->name, name, sizeof name) == sizeof name - 1 && strcmp(name, ROOT_NAME) == 0;
}

uint32_t cn_find_root(const world *w, uint32_t body_index) {
    if (cn_is_root(w, body_index)) {
        return body_index;
    }
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        const joint *j = joint_at(w, edge / 2);
        if (j->type == CAIRN_JOINT_FILTER && cn_is_root(w, j->bodies[0])) {
            return j->bodies[0];
        }
    }
    return NONE;
}

void cn_clear_roster(roster *r) {
    r->root = NONE;
    r->bone_count = 0;
    for (int role = 0; role < PART_ROLE_COUNT; role++) {
        r->parts[role] = (figure_part){NONE, NONE, NONE};
    }
}

static bool suits_role(const joint *j, uint64_t role) {
    if (role >= ANCHOR_PARTS) {
        return j->type == (role == UPRIGHT_PART ? CAIRN_JOINT_PARALLEL : CAIRN_JOINT_MOTOR);
    }
    return role != CAIRN_BONE_PELVIS && (j->type == CAIRN_JOINT_REVOLUTE || j->type == CAIRN_JOINT_SPHERICAL);
}

/// Roles that share a body would have it destroyed twice.
static bool is_listed(const roster *r, uint32_t body_index) {
    for (int role = 0; role < PART_ROLE_COUNT; role++) {
        if (r->parts[role].body == body_index) {
            return true;
        }
    }
    return false;
}

void cn_read_roster(const world *w, uint32_t root, roster *r) {
    cn_clear_roster(r);
    r->root = root;
    r->bone_count = (int)body_at(w, root)->user_data;
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, root)) {
        const joint *link = joint_at(w, edge / 2);
        uint64_t role = link->def.base.user_data >> ROLE_SHIFT;
        if (link->type != CAIRN_JOINT_FILTER || edge % 2 != 0 || role >= PART_ROLE_COUNT ||
            is_listed(r, link->bodies[1])) {
            continue;
        }
        uint32_t own = cn_find_joint(w, link->def.base.user_data - link_label((int)role, 0));
        own = own != NONE && suits_role(joint_at(w, own), role) ? own : NONE;
        r->parts[role] = (figure_part){.body = link->bodies[1], .joint = own, .link = edge / 2};
    }
}
