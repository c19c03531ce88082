#include "state/layers.h"

#include "base/error.h"

cairn_status cn_name_layer(world *w, uint32_t bit, const char *name) {
    name = name ? name : "";
    for (uint32_t other = 0; other < w->layer_names.count && name[0] != '\0'; other++) {
        if (other != bit && strcmp(name, cn_layer_name(w, other)) == 0) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "name is that of layer %u already", other);
        }
    }
    if (!array_reserve(w->layer_names, bit + 1)) {
        return cn_refuse_out_of_memory();
    }
    while (w->layer_names.count <= bit) {
        array_push(w->layer_names, (layer_name){0});
    }
    memmove(w->layer_names.data[bit].text, name, strlen(name) + 1);
    return CAIRN_OK;
}

const char *cn_layer_name(const world *w, uint32_t bit) {
    return bit < w->layer_names.count ? w->layer_names.data[bit].text : "";
}
