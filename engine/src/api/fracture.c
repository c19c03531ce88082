// The public functions of fracture.h, but for those of events.
#include "systems/fracture.h"

#include "api/access.h"
#include "api/defaults.h"
#include "geometry/double_vector.h"

int cairn_body_fracture(cairn_body_id body_id, const cairn_fracture_def *def, cairn_body_id *pieces, int capacity) {
    world *w = cn_read_body_world(__func__, body_id);
    cairn_fracture_def own;
    if (!w || !cn_accept_fracture_def(def, &own) || !cn_check_output(pieces, capacity)) {
        return 0;
    }
    break_rule rule = {.pieces = own.pieces, .seed = own.seed, .focus = own.focus, .lifetime = own.lifetime};
    command c = {.number = BODY_FRACTURE, .target = body_id.index, .arguments.fracture = {rule, own.point}};
    if (cn_submit(w, &c) != CAIRN_OK) {
        return 0;
    }
    const cairn_fracture_event *events = w->fracture_events.data + w->fracture_events.count - own.pieces;
    for (int i = 0; i < own.pieces && i < capacity; i++) {
        pieces[i] = events[i].piece_id;
    }
    return own.pieces;
}

cairn_status cairn_body_set_breakable(cairn_body_id body_id, const cairn_breakable_def *def) {
    if (!def) {
        return ON_BODY(body_id, BODY_SET_UNBREAKABLE, 0);
    }
    cairn_breakable_def own;
    if (!cn_read_body_world(__func__, body_id) || !cn_accept_breakable_def(def, &own)) {
        return refusal();
    }
    return ON_BODY(body_id, BODY_SET_BREAKABLE,
                   .fracture.rule = {own.threshold, own.pieces, own.seed, own.focus, own.lifetime, own.generations});
}

bool cairn_body_get_breakable(cairn_body_id body_id, cairn_breakable_def *def) {
    const world *w = cn_read_body_world(__func__, body_id);
    cairn_breakable_def own;
    if (!w || (def && !cn_accept_breakable_def(def, &own))) {
        return false;
    }
    const fracture_record *record = cn_find_fracture(w, body_id.index);
    if (def && is_breakable(record)) {
        const break_rule *rule = &record->rule;
        own = (cairn_breakable_def){def->header, rule->threshold, rule->pieces,     rule->seed,
                                    rule->focus, rule->lifetime,  rule->generations};
        cn_copy_out(def, own.header.size, &own, sizeof own);
    }
    return is_breakable(record);
}

bool cairn_body_is_debris(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    return w && is_debris(cn_find_fracture(w, body_id.index));
}

float cairn_body_get_debris_lifetime(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w) {
        return 0.0f;
    }
    const fracture_record *record = cn_find_fracture(w, body_id.index);
    return is_debris(record) ? (float)max_d(record->expiry - w->state.core.fracture.clock, 0.0) : INFINITY;
}

cairn_status cairn_body_keep_debris(cairn_body_id body_id) {
    return ON_BODY(body_id, BODY_KEEP_DEBRIS, 0);
}

cairn_status cairn_world_set_debris_limit(cairn_world_id world_id, int limit) {
    return ON_WORLD(world_id, WORLD_SET_DEBRIS_LIMIT, .count = limit);
}

int cairn_world_get_debris_limit(cairn_world_id world_id) {
    return cn_read_core(__func__, world_id)->fracture.debris_limit;
}

int cairn_world_get_debris_count(cairn_world_id world_id) {
    return (int)cn_read_core(__func__, world_id)->fracture.debris_count;
}

int cairn_body_get_fracture_mesh(cairn_body_id body_id, cairn_fracture_triangle *triangles, int capacity) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w || !cn_check_output(triangles, capacity)) {
        return 0;
    }
    int count = 0;
    FOR_EACH_SHAPE (index, w, body_at(w, body_id.index)) {
        count = cn_list_fracture_triangles(w, shape_at(w, index), triangles, capacity, count);
    }
    return count;
}

int cairn_shape_get_fracture_mesh(cairn_shape_id shape_id, cairn_fracture_triangle *triangles, int capacity) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    if (!w || !cn_check_output(triangles, capacity)) {
        return 0;
    }
    return cn_list_fracture_triangles(w, shape_at(w, shape_id.index), triangles, capacity, 0);
}
