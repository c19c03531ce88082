// The life of a soft body, and its pins. Arguments have been validated.
#pragma once

#include "dynamics/awake.h"
#include "state/soft_access.h"

static inline vec3 particle_velocity(const particle_block *blocks, uint32_t index) {
    return read_vec3_lane(blocks[index / BLOCK_LANES].velocity, index % BLOCK_LANES);
}

static inline void set_particle_velocity(particle_block *blocks, uint32_t index, vec3 velocity) {
    write_vec3_lane(blocks[index / BLOCK_LANES].velocity, index % BLOCK_LANES, velocity);
}

cairn_status cn_create_soft_body(world *w, const cairn_soft_body_def *def, const fabric *f, uint32_t *index);
void cn_destroy_soft_body(world *w, uint32_t index);
void cn_configure_soft_body(world *w, uint32_t index, const cairn_soft_body_def *def);

/// Wakes a shape's body if a soft body may be bearing it, before a change that could end that. They have no contact to
/// do so.
void cn_rouse_if_on_soft_body(world *w, uint32_t shape_index);

/// Wakes it, and starts its rest time again.
void cn_rouse_soft_body(world *w, uint32_t index);

/// With a particle of NONE, it goes to all of them.
void cn_push_soft_body(world *w, uint32_t index, uint32_t particle_index, vec3 impulse);

/// Brings its box and its top speed up to date. False if some particle is not finite.
bool cn_measure_soft_body(world *w, uint32_t index);

/// Puts its particles in their rest shape about its origin, all with one velocity.
void cn_shape_soft_body(world *w, uint32_t index, vec3 velocity);

/// The place among a soft body's pins that a particle's has, or would have.
uint32_t cn_pin_place(const world *w, const soft_body *s, uint32_t particle_index);

/// A particle's pin, or null if it has none or its body is gone.
const soft_pin *cn_find_pin(const world *w, const soft_body *s, uint32_t particle_index);

/// Whether a pin is to the world, or to a body that is still there.
bool cn_pin_holds(const world *w, const soft_pin *pin);

/// Where a pin that holds is, from the soft body's origin.
vec3 cn_pin_position(const world *w, const soft_body *s, const soft_pin *pin);

/// Stores a pin, in place of any that its particle had, and moves nothing. False when there is no memory.
bool cn_store_pin(world *w, uint32_t index, soft_pin pin);

cairn_status cn_pin_particle(world *w, uint32_t index, soft_pin pin);

/// With a particle of NONE, it releases all of them.
void cn_unpin_particle(world *w, uint32_t index, uint32_t particle_index);

/// Drops the pins whose bodies are gone.
void cn_drop_lost_pins(world *w, uint32_t index);

/// Gives a vertex's particle, or NONE for CAIRN_ALL_VERTICES where that is allowed. Refuses any other number.
cairn_status cn_find_particle(const fabric *f, int vertex, bool allows_all, uint32_t *index);

/// Its own, and the world's if that reaches it.
vec3 cn_wind_on(const world *w, const cairn_soft_body_def *def);
