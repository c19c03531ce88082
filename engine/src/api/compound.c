// The public calls of compound.h.
#include "geometry/compound.h"

#include "api/asset_access.h"
#include "api/defaults.h"
#include "base/float_mode.h"

cairn_compound *cairn_create_compound(const cairn_compound_def *def) {
    cn_begin_call(__func__);
    cairn_compound_def accepted;
    cairn_compound *compound = NULL;
    if (cn_accept_compound_def(def, &accepted)) {
        float_mode host_mode = cn_enter_float_mode();
        cn_build_compound(&accepted, &compound);
        cn_leave_float_mode(host_mode);
    }
    return compound;
}

void cairn_destroy_compound(cairn_compound *compound) {
    cn_release_asset((const asset *)compound);
}

cairn_compound *cairn_retain_compound(const cairn_compound *compound) {
    return retain_for_caller(__func__, compound, "compound");
}

static bool begin_compound_call(const char *function, const cairn_compound *compound) {
    return begin_asset_call(function, compound, "compound");
}

int cairn_compound_get_child_count(const cairn_compound *compound) {
    return begin_compound_call(__func__, compound) ? (int)compound->child_count : 0;
}

cairn_compound_child cairn_compound_get_child(const cairn_compound *compound, int index) {
    if (!begin_compound_call(__func__, compound) || !require_index(index, compound->child_count, "index")) {
        return (cairn_compound_child){0};
    }
    return compound->children[index];
}

bool cairn_compound_is_solid(const cairn_compound *compound) {
    return begin_compound_call(__func__, compound) && compound->used_material_count == 0;
}

uint64_t cairn_compound_get_hash(const cairn_compound *compound) {
    return begin_compound_call(__func__, compound) ? compound->header.hash : 0;
}
