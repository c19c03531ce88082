#include "systems/soft_body.h"

#include "base/error.h"
#include "dynamics/broad_phase.h"
#include "dynamics/fluid_load.h"
#include "dynamics/shape.h"
#include "dynamics/sleep.h"
#include "geometry/validate.h"
#include "state/asset_table.h"
#include "state/registry.h"

/// Makes `added` elements of room at `place`, within the capacity, in place of `removed` that were there.
static void splice(raw_array *array, size_t size, uint32_t place, uint32_t removed, uint32_t added) {
    if (removed != added) {
        char *start = (char *)array->data + place * size;
        memmove(start + added * size, start + removed * size, (array->count - place - removed) * size);
        array->count += added - removed;
    }
}

#define SPLICE(array, place, removed, added) splice(&(array).raw, sizeof *(array).data, place, removed, added)

/// Moves the runs that lie after one soft body's. The shifts may wrap.
static void shift_later_runs(world *w, const soft_body *s, uint32_t block_shift, uint32_t pin_shift) {
    FOR_EACH_SOFT_BODY (other, w) {
        if (soft_body_at(w, other)->first_block > s->first_block) {
            edit_soft_body(w, other)->first_block += block_shift;
            edit_soft_body(w, other)->first_pin += pin_shift;
        }
    }
}

static void splice_pins(world *w, uint32_t index, uint32_t place, uint32_t removed, uint32_t added) {
    soft_body *s = edit_soft_body(w, index);
    SPLICE(w->state.soft_pins, s->first_pin + place, removed, added);
    shift_later_runs(w, s, 0, added - removed);
    s->pin_count += added - removed;
    s->flags |= SOFT_TETHERS_STALE;
}

void cn_shape_soft_body(world *w, uint32_t index, vec3 velocity) {
    const soft_body *s = soft_body_at(w, index);
    const fabric *f = fabric_of(w, s);
    particle *particles = particles_of(w, s);
    memset(particles, 0, fabric_block_count(f) * sizeof(particle[BLOCK_LANES]));
    memset(blocks_of(w, s), 0, fabric_block_count(f) * sizeof(particle_block));
    for (uint32_t i = 0; i < f->rest.count; i++) {
        particles[i] = (particle){quat_rotate(s->rotation, f->rest.data[i].position), f->rest.data[i].inverse_mass};
        set_particle_velocity(blocks_of(w, s), i, velocity);
    }
    edit_soft_body(w, index)->flags |= SOFT_TETHERS_STALE;
    cn_measure_soft_body(w, index);
}

static void store_def(world *w, uint32_t index, const cairn_soft_body_def *def) {
    soft_body *s = edit_soft_body(w, index);
    s->def = *def;
    memset(&s->def, 0, offsetof(cairn_soft_body_def, mass));
    cn_rouse_soft_body(w, index);
}

cairn_status cn_create_soft_body(world *w, const cairn_soft_body_def *def, const fabric *f, uint32_t *index) {
    world_state *state = &w->state;
    uint64_t block_count = (uint64_t)state->particle_blocks.count + fabric_block_count(f);
    if (block_count * BLOCK_LANES > CAIRN_MAX_OBJECTS) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a world holds at most %d particles", CAIRN_MAX_OBJECTS);
    }
    if (!pool_reserve_more(state->soft_bodies, 1) || !cn_reserve_assets(w, 1) ||
        !array_reserve(state->particle_blocks, block_count) ||
        !array_reserve(state->particles, block_count * BLOCK_LANES)) {
        return cn_refuse_out_of_memory();
    }
    *index = cn_take_object(w, TARGET_SOFT_BODY);
    soft_body *s = edit_soft_body(w, *index);
    s->origin = position_add(def->origin, quat_rotate(def->rotation, f->center));
    s->rotation = def->rotation;
    s->asset = cn_use_asset(state, &f->header);
    s->first_block = state->particle_blocks.count;
    s->first_pin = state->soft_pins.count;
    state->particle_blocks.count = (uint32_t)block_count;
    state->particles.count = (uint32_t)block_count * BLOCK_LANES;
    store_def(w, *index, def);
    cn_shape_soft_body(w, *index, def->linear_velocity);
    return CAIRN_OK;
}

static void wake_holder(world *w, const soft_pin *pin) {
    uint32_t holder = cn_find_body(w, pin->body);
    if (holder != NONE && body_at(w, holder)->type == CAIRN_BODY_DYNAMIC) {
        cn_rouse_body(w, holder);
    }
}

void cn_unpin_particle(world *w, uint32_t index, uint32_t particle_index) {
    const soft_body *s = soft_body_at(w, index);
    uint32_t begin = particle_index == NONE ? 0 : cn_pin_place(w, s, particle_index);
    uint32_t end = particle_index == NONE ? s->pin_count : cn_pin_place(w, s, particle_index + 1);
    for (uint32_t place = begin; place < end; place++) {
        wake_holder(w, pin_at(w, s, place));
    }
    splice_pins(w, index, begin, end - begin, 0);
    cn_rouse_soft_body(w, index);
}

/// Meets the fat box of any shape that it could be bearing.
static bounds bearing_bounds(const soft_body *s) {
    return cn_enclose(soft_body_aabb(s, CAIRN_MIN_LENGTH));
}

static void rouse_if_within(world *w, uint32_t shape_index, bounds box) {
    uint32_t body_index = shape_at(w, shape_index)->body;
    if (bounds_overlap(box, w->state.proxies.data[shape_index].fat) &&
        body_at(w, body_index)->type == CAIRN_BODY_DYNAMIC) {
        cn_rouse_body(w, body_index);
    }
}

/// It goes through every shape, since the order of waking must not follow a tree's, and a sorted list could not be had
/// without memory.
static void rouse_neighbors(world *w, const soft_body *s) {
    bounds box = bearing_bounds(s);
    for (uint32_t index = 0; index < w->state.shapes.count; index++) {
        if (pool_is_live(w->state.shapes, index)) {
            rouse_if_within(w, index, box);
        }
    }
}

void cn_rouse_if_on_soft_body(world *w, uint32_t shape_index) {
    FOR_EACH_SOFT_BODY (index, w) {
        rouse_if_within(w, shape_index, bearing_bounds(soft_body_at(w, index)));
    }
}

void cn_configure_soft_body(world *w, uint32_t index, const cairn_soft_body_def *def) {
    const soft_body *s = soft_body_at(w, index);
    if (def->thickness < s->def.thickness || !filters_equal(def->filter, s->def.filter)) {
        rouse_neighbors(w, s);
    }
    store_def(w, index, def);
}

void cn_destroy_soft_body(world *w, uint32_t index) {
    const soft_body *s = soft_body_at(w, index);
    uint32_t block_count = fabric_block_count(fabric_of(w, s));
    rouse_neighbors(w, s);
    cn_unpin_particle(w, index, NONE);
    SPLICE(w->state.particle_blocks, s->first_block, block_count, 0);
    SPLICE(w->state.particles, s->first_block * BLOCK_LANES, block_count * BLOCK_LANES, 0);
    shift_later_runs(w, s, 0 - block_count, 0);
    cn_stop_using_asset(&w->state, s->asset);
    pool_give(w->state.soft_bodies, index);
}

void cn_rouse_soft_body(world *w, uint32_t index) {
    soft_body *s = edit_soft_body(w, index);
    s->flags |= SOFT_AWAKE;
    s->rest_time = 0.0f;
}

void cn_push_soft_body(world *w, uint32_t index, uint32_t particle_index, vec3 impulse) {
    const soft_body *s = soft_body_at(w, index);
    uint32_t count = fabric_of(w, s)->rest.count;
    bool is_spread = particle_index == NONE;
    float share = is_spread ? 1.0f : particles_of(w, s)[particle_index].inverse_mass * (float)count;
    vec3 cap = vec3_splat(CAIRN_MAX_RATE);
    for (uint32_t i = is_spread ? 0 : particle_index; i < (is_spread ? count : particle_index + 1); i++) {
        vec3 velocity = vec3_add_scaled(particle_velocity(blocks_of(w, s), i), impulse, share / s->def.mass);
        set_particle_velocity(blocks_of(w, s), i, vec3_limit(velocity, cap));
    }
    cn_rouse_soft_body(w, index);
    cn_measure_soft_body(w, index);
}

uint32_t cn_pin_place(const world *w, const soft_body *s, uint32_t particle_index) {
    uint32_t low = 0;
    for (uint32_t high = s->pin_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (pin_at(w, s, middle)->particle < particle_index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool cn_pin_holds(const world *w, const soft_pin *pin) {
    return pin->body == 0 || cn_find_body(w, pin->body) != NONE;
}

const soft_pin *cn_find_pin(const world *w, const soft_body *s, uint32_t particle_index) {
    uint32_t place = cn_pin_place(w, s, particle_index);
    const soft_pin *pin = place < s->pin_count ? pin_at(w, s, place) : NULL;
    return pin && pin->particle == particle_index && cn_pin_holds(w, pin) ? pin : NULL;
}

vec3 cn_pin_position(const world *w, const soft_body *s, const soft_pin *pin) {
    cairn_position point = pin->point;
    if (pin->body != 0) {
        const cairn_transform *transform = body_transform(w, body_at(w, cn_find_body(w, pin->body)));
        point = transform_apply(transform, (vec3){(float)point.x, (float)point.y, (float)point.z});
    }
    return position_sub(point, s->origin);
}

bool cn_store_pin(world *w, uint32_t index, soft_pin pin) {
    const soft_body *s = soft_body_at(w, index);
    uint32_t place = cn_pin_place(w, s, pin.particle);
    if (place < s->pin_count && pin_at(w, s, place)->particle == pin.particle) {
        pin.tether_pin = pin_at(w, s, place)->tether_pin;
        pin.tether_length = pin_at(w, s, place)->tether_length;
    } else if (array_reserve(w->state.soft_pins, w->state.soft_pins.count + 1)) {
        splice_pins(w, index, place, 0, 1);
    } else {
        return false;
    }
    *pin_at(w, s, place) = pin;
    return true;
}

cairn_status cn_pin_particle(world *w, uint32_t index, soft_pin pin) {
    const soft_pin *found = cn_find_pin(w, soft_body_at(w, index), pin.particle);
    soft_pin old = found ? *found : (soft_pin){0};
    bool glides = found && pin.body == 0;
    pin.force = old.force;
    if (!cn_store_pin(w, index, pin)) {
        return cn_refuse_out_of_memory();
    }
    wake_holder(w, &old);
    cn_rouse_soft_body(w, index);
    if (!glides) {
        soft_body *s = edit_soft_body(w, index);
        particles_of(w, s)[pin.particle].position = cn_pin_position(w, s, &pin);
        s->flags |= SOFT_NEWLY_PINNED;
        cn_measure_soft_body(w, index);
    }
    return CAIRN_OK;
}

void cn_drop_lost_pins(world *w, uint32_t index) {
    const soft_body *s = soft_body_at(w, index);
    for (uint32_t place = s->pin_count; place-- > 0;) {
        if (!cn_pin_holds(w, pin_at(w, s, place))) {
            splice_pins(w, index, place, 1, 0);
            cn_rouse_soft_body(w, index);
        }
    }
}

cairn_status cn_find_particle(const fabric *f, int vertex, bool allows_all, uint32_t *index) {
    bool is_all = allows_all && vertex == CAIRN_ALL_VERTICES;
    cairn_status status = is_all ? CAIRN_OK : cn_validate_count(vertex, 0, (int)f->vertices.count - 1, "vertex");
    *index = status == CAIRN_OK && !is_all ? f->particle_of.data[vertex] : NONE;
    return status;
}

vec3 cn_wind_on(const world *w, const cairn_soft_body_def *def) {
    const cairn_wind_def *wind = wind_of(w);
    return wind && (wind->mask_bits & def->filter.category_bits) ? vec3_add(def->wind, wind->velocity) : def->wind;
}
