#include "world/soft_reports.h"

#include "dynamics/broad_phase.h"
#include "systems/soft_body.h"
#include "world/outline.h"

enum { COLOR_AWAKE = 0xd987c4, COLOR_ASLEEP = 0x7d8597, COLOR_PIN = 0xffffff };

#define PIN_SIZE 6.0f // pixels

uint64_t cn_hash_soft_bodies(const world *w, uint64_t hash) {
    FOR_EACH_SOFT_BODY (index, w) {
        const soft_body *s = soft_body_at(w, index);
        const fabric *f = fabric_of(w, s);
        hash = hash_word(hash, 2 * cairn_soft_body_key(soft_body_handle(w, index)) + (s->flags & SOFT_AWAKE));
        hash = hash_bytes(hash, &s->origin, sizeof s->origin);
        hash = hash_bytes(hash, particles_of(w, s), f->rest.count * sizeof(particle));
        for (uint32_t i = 0; i < f->rest.count; i++) {
            vec3 velocity = particle_velocity(blocks_of(w, s), i);
            hash = hash_bytes(hash, &velocity, sizeof velocity);
        }
    }
    return hash;
}

static void validate_particles(const world *w, const soft_body *s) {
    const fabric *f = fabric_of(w, s);
    for (uint32_t i = 0; i < fabric_block_count(f) * BLOCK_LANES; i++) {
        particle p = particles_of(w, s)[i];
        vec3 velocity = particle_velocity(blocks_of(w, s), i);
        if (i >= f->rest.count) {
            REQUIRE(p.inverse_mass == 0.0f && vec3_is_zero(p.position) && vec3_is_zero(velocity));
            continue;
        }
        REQUIRE(p.inverse_mass == f->rest.data[i].inverse_mass);
        REQUIRE(bounds_overlap(s->box, (bounds){p.position, p.position}) && vec3_length(velocity) <= s->top_speed);
    }
}

void cn_validate_soft_bodies(const world *w) {
    const world_state *state = &w->state;
    uint32_t block_count = 0, pin_count = 0;
    FOR_EACH_SOFT_BODY (index, w) {
        const soft_body *s = soft_body_at(w, index);
        REQUIRE(pool_is_live(state->asset_uses, s->asset) && state->assets.data[s->asset]->type == FABRIC_ASSET);
        const fabric *f = fabric_of(w, s);
        REQUIRE(s->first_block + fabric_block_count(f) <= state->particle_blocks.count);
        REQUIRE(s->first_pin + s->pin_count <= state->soft_pins.count);
        for (uint32_t place = 0; place < s->pin_count; place++) {
            uint32_t next = place + 1 < s->pin_count ? pin_at(w, s, place + 1)->particle : f->rest.count;
            REQUIRE(pin_at(w, s, place)->particle < next);
        }
        validate_particles(w, s);
        block_count += fabric_block_count(f);
        pin_count += s->pin_count;
    }
    REQUIRE(block_count == state->particle_blocks.count && block_count * BLOCK_LANES == state->particles.count);
    REQUIRE(pin_count == state->soft_pins.count);
}

static void draw_soft_body(const world *w, const cairn_debug_draw *draw, const soft_body *s) {
    const fabric *f = fabric_of(w, s);
    const particle *particles = particles_of(w, s);
    uint32_t color = s->flags & SOFT_AWAKE ? COLOR_AWAKE : COLOR_ASLEEP;
    bool is_rope = f->summary.type == CAIRN_SOFT_ROPE;
    for (uint32_t i = 0; i < (is_rope ? f->rest.count - 1 : f->corners.count); i++) {
        vec3 from = particles[is_rope ? i : f->corners.data[i]].position;
        vec3 to = particles[is_rope ? i + 1 : f->corners.data[following_corner(i)]].position;
        draw_segment(draw, position_add(s->origin, from), position_add(s->origin, to), color);
    }
    for (uint32_t place = 0; place < s->pin_count && draw->draw_point; place++) {
        const soft_pin *pin = pin_at(w, s, place);
        if (cn_pin_holds(w, pin)) {
            draw->draw_point(position_add(s->origin, particles[pin->particle].position), PIN_SIZE, COLOR_PIN,
                             draw->context);
        }
    }
}

void cn_draw_soft_bodies(const world *w, const cairn_debug_draw *draw, uint64_t mask_bits) {
    FOR_EACH_SOFT_BODY (index, w) {
        const soft_body *s = soft_body_at(w, index);
        if ((s->def.filter.category_bits & mask_bits) &&
            bounds_overlap(cn_enclose(soft_body_aabb(s, 0.0f)), cn_enclose(draw->drawing_bounds))) {
            draw_soft_body(w, draw, s);
        }
    }
}
