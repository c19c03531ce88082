// The public functions of fluid.h.
#include "api/access.h"
#include "api/defaults.h"
#include "dynamics/fluid_load.h"

/// Copies as much as the caller's definition has room for, and leaves its header.
static bool copy_settings(cairn_def_header *def, const void *settings) {
    if (settings) {
        memcpy(def + 1, (const cairn_def_header *)settings + 1, def->size - sizeof *def);
    }
    return settings != NULL;
}

cairn_status cairn_world_set_water(cairn_world_id world_id, const cairn_water_def *def) {
    world *w = cn_read_world(__func__, world_id);
    command c = {.number = WORLD_SET_WATER};
    return w && cn_accept_water_def(def, &c.arguments.water) ? cn_submit(w, &c) : refusal();
}

cairn_status cairn_world_remove_water(cairn_world_id world_id) {
    return ON_WORLD(world_id, WORLD_REMOVE_WATER, 0);
}

bool cairn_world_get_water(cairn_world_id world_id, cairn_water_def *def) {
    const world *w = cn_read_world(__func__, world_id);
    cairn_water_def accepted;
    return w && cn_accept_water_def(def, &accepted) && copy_settings((cairn_def_header *)def, water_of(w));
}

cairn_status cairn_world_set_wind(cairn_world_id world_id, const cairn_wind_def *def, bool wake) {
    world *w = cn_read_world(__func__, world_id);
    command c = {.number = WORLD_SET_WIND, .arguments.wind.wake = wake};
    return w && cn_accept_wind_def(def, &c.arguments.wind.def) ? cn_submit(w, &c) : refusal();
}

cairn_status cairn_world_remove_wind(cairn_world_id world_id) {
    return ON_WORLD(world_id, WORLD_REMOVE_WIND, 0);
}

bool cairn_world_get_wind(cairn_world_id world_id, cairn_wind_def *def) {
    const world *w = cn_read_world(__func__, world_id);
    cairn_wind_def accepted;
    return w && cn_accept_wind_def(def, &accepted) && copy_settings((cairn_def_header *)def, wind_of(w));
}

cairn_submersion cairn_body_get_submersion(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    if (!w) {
        return (cairn_submersion){0};
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_submersion submersion = cn_find_submersion(w, body_at(w, body_id.index), water_of(w));
    cn_leave_float_mode(host_mode);
    return submersion;
}
