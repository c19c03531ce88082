// The public functions of world.h that name the bits of a filter.
#include "state/layers.h"
#include "api/access.h"

cairn_status cairn_world_set_layer_name(cairn_world_id world_id, int layer, const char *name) {
    static const field name_field[] = {{"name", 0, FIELD_NAME, RANGE_ANY}, {0}};
    world *w = cn_change_world(__func__, world_id);
    if (!w || cn_validate_number(layer, RANGE_LAYER, "layer") != CAIRN_OK ||
        cn_validate_fields(name_field, (void *)&name) != CAIRN_OK) {
        return refusal();
    }
    return cn_name_layer(w, (uint32_t)layer, name);
}

int cairn_world_get_layer_name(cairn_world_id world_id, int layer, char *buffer, int capacity) {
    if (buffer && capacity > 0) {
        buffer[0] = '\0';
    }
    const world *w = cn_read_world(__func__, world_id);
    if (!w || cn_validate_number(layer, RANGE_LAYER, "layer") != CAIRN_OK || !cn_check_output(buffer, capacity)) {
        return 0;
    }
    const char *name = cn_layer_name(w, (uint32_t)layer);
    uint32_t length = (uint32_t)strlen(name);
    if (buffer && capacity > 0) {
        uint32_t kept = min_u32(length, (uint32_t)capacity - 1);
        memcpy(buffer, name, kept);
        buffer[kept] = '\0';
    }
    return (int)length;
}
