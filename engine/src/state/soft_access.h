// Reaching a soft body's record and its runs of the tables.
#pragma once

#include "state/world.h"

static inline const soft_body *soft_body_at(const world *w, uint32_t index) {
    return &w->state.soft_bodies.data[index];
}

static inline soft_body *edit_soft_body(world *w, uint32_t index) {
    return table_edit(w->state.soft_bodies, index);
}

#define FOR_EACH_SOFT_BODY(index, w)                                            \
    for (uint32_t index = 0; (index) < (w)->state.soft_bodies.count; (index)++) \
        if ((w)->state.soft_bodies.data[index].link == LINK_IN_USE)

static inline const fabric *fabric_of(const world *w, const soft_body *s) {
    return (const fabric *)w->state.assets.data[s->asset];
}

static inline particle *particles_of(const world *w, const soft_body *s) {
    return &w->state.particles.data[s->first_block * BLOCK_LANES];
}

static inline particle_block *blocks_of(const world *w, const soft_body *s) {
    return &w->state.particle_blocks.data[s->first_block];
}

static inline soft_pin *pin_at(const world *w, const soft_body *s, uint32_t place) {
    return &w->state.soft_pins.data[s->first_pin + place];
}

static inline cairn_aabb soft_body_aabb(const soft_body *s, float margin) {
    vec3 reach = vec3_splat(s->def.thickness + margin);
    return (cairn_aabb){position_add(s->origin, vec3_sub(s->box.lower, reach)),
                        position_add(s->origin, vec3_add(s->box.upper, reach))};
}

static inline cairn_soft_body_id soft_body_handle(const world *w, uint32_t index) {
    const soft_body *s = soft_body_at(w, index);
    return (cairn_soft_body_id){index, s->generation, w->id, s->serial};
}
