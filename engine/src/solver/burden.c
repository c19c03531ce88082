#include "solver/burden.h"

#include "dynamics/awake.h"
#include "dynamics/contact.h"
#include "state/block_lanes.h"

/// The load that the first level starts at. At 60 Hz and four sub-steps it sinks a contact by about 5 mm.
#define FIRST_LOAD 16.0f

/// The load that the second starts at. Each one after it takes four times as much.
#define SECOND_LOAD 40.0f

/// A contact counts the heaviest body of its island only if that is this many times heavier. Otherwise it is the body
/// that it touches that must be heavy, or any pile of mixed sizes would be refined.
#define DISTANT_MASS_RATIO 160.0f

// m/s. A blow is worth foreseeing if its speed, and its speed times the ratio of the masses, are above these.
#define BLOW_SPEED 0.5f
#define BLOW_STRENGTH 64.0f

/// For which a foreseen burden is kept, unless its load turns out to last.
enum { BLOW_STEPS = 4 };

#define EARTH_GRAVITY 10.0f // m/s^2

/// A level is kept while this share of its load remains, since changing it changes how far things sink.
#define KEEPING_SHARE 0.5f

bool cn_reserve_burdens(world *w) {
    return array_reserve(w->scratch.island_inverse_masses, w->state.islands.count) &&
           array_reserve(w->scratch.new_burdens, w->state.poses.capacity);
}

/// Whether one awake body is enough heavier than another for any load to count.
static bool has_unequal_masses(const world *w) {
    wide least = wide_splat(FLT_MAX);
    wide most = wide_zero();
    for (uint32_t i = 0; i < w->state.body_blocks.count; i++) {
        FOR_EACH_PART (at) {
            wide inverse_mass = wide3_max_component(load_vector(w->state.body_blocks.data[i].inverse_mass, at));
            least = wide_min(least, wide_select(wide_is_positive(inverse_mass), inverse_mass, least));
            most = wide_max(most, inverse_mass);
        }
    }
    _Alignas(32) float lanes[LANE_WIDTH];
    wide_store(lanes, most);
    bool is_unequal = false;
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        is_unequal |= mask_bits(wide_less_equal(least, wide_splat(lanes[lane] / FIRST_LOAD))) != 0;
    }
    return is_unequal;
}

/// Zero for a body that nothing can push along.
static float inverse_mass_in(const world *w, uint32_t slot) {
    return vec3_max_component(read_vec3_lane(block_of_slot(w, slot)->inverse_mass, slot % BLOCK_LANES));
}

static void find_heaviest_bodies(world *w) {
    float *least = w->scratch.island_inverse_masses.data;
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        least[body_in_slot(w, slot)->island] = FLT_MAX;
    }
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        float inverse_mass = inverse_mass_in(w, slot);
        uint32_t index = body_in_slot(w, slot)->island;
        least[index] = inverse_mass > 0.0f ? min_f(least[index], inverse_mass) : least[index];
    }
}

/// Zero if the load is too light for the level `lowest`.
static uint32_t level_of(float load, uint32_t lowest, uint32_t highest) {
    uint32_t level = 0;
    while (level < MAX_BURDEN && load >= (level == 0 ? FIRST_LOAD : SECOND_LOAD * (float)(1u << 2 * (level - 1)))) {
        level++;
    }
    return level >= lowest ? min_u32(level, highest) : 0;
}

typedef struct scales {
    world *w;
    bool has_begun;
} scales;

/// Notes the level that a force calls for. No burden changes until all are weighed, so their order does not matter.
static void note_load(scales *weighing, const uint32_t slots[2], float force, bool is_contact) {
    world *w = weighing->w;
    int side = inverse_mass_in(w, slots[1]) >= inverse_mass_in(w, slots[0]);
    float inverse_mass = inverse_mass_in(w, slots[side]);
    float load = force * inverse_mass / EARTH_GRAVITY;
    if (!(load >= KEEPING_SHARE * FIRST_LOAD)) {
        return;
    }
    if (!weighing->has_begun) {
        find_heaviest_bodies(w);
        memset(w->scratch.new_burdens.data, 0, w->state.core.slot_count);
        weighing->has_begun = true;
    }

    float mass_ratio = inverse_mass / w->scratch.island_inverse_masses.data[body_in_slot(w, slots[side])->island];
    float partner = inverse_mass_in(w, slots[1 - side]);
    // Between like bodies a burden passes on, as down a stack of light boxes under a heavy one.
    bool is_passed_on = partner > 0.0f && body_in_slot(w, slots[0])->burden + body_in_slot(w, slots[1])->burden > 0 &&
                        partner * FIRST_LOAD > inverse_mass;
    if (is_contact && mass_ratio < DISTANT_MASS_RATIO && !is_passed_on) {
        mass_ratio = partner > 0.0f ? inverse_mass / partner : 0.0f;
    }
    uint32_t lowest = is_contact ? 2 : 1;
    uint32_t level = level_of(min_f(load, mass_ratio), lowest, highest_burden(w));
    uint32_t kept_level = level_of(min_f(load / KEEPING_SHARE, mass_ratio), lowest, highest_burden(w));

    for (int end = 0; end < 2; end++) {
        if (end == side || is_passed_on) {
            uint32_t burden = body_in_slot(w, slots[end])->burden;
            uint8_t *noted = &w->scratch.new_burdens.data[slots[end]];
            *noted = (uint8_t)max_u32(*noted, level > burden ? level : kept_level >= burden ? burden : 0);
        }
    }
}

static void weigh_contacts(scales *weighing, float time_step) {
    const world *w = weighing->w;
    const wide least_change = wide_splat(0.99f * KEEPING_SHARE * SECOND_LOAD * EARTH_GRAVITY * time_step);
    for (uint32_t i = 0; i < w->state.manifold_blocks.count; i++) {
        const contact_work *work = &w->scratch.contact_works.data[i];
        const manifold_block *block = &w->state.manifold_blocks.data[work->block];
        FOR_EACH_USED_PART (at, work->lane_count) {
            wide impulse = load_row(block->total_impulses[0], at);
            for (uint32_t point = 1; point < work->point_capacity; point++) {
                impulse = wide_add(impulse, load_row(block->total_impulses[point], at));
            }
            wide inverse_mass = load_row(work->largest_inverse_mass, at);
            _Alignas(32) float impulses[LANE_WIDTH];
            wide_store(impulses, impulse);
            FOR_EACH_BIT (lane, mask_bits(wide_greater(wide_mul(impulse, inverse_mass), least_change))) {
                const uint32_t slots[2] = {block->slots[0][at + lane], block->slots[1][at + lane]};
                note_load(weighing, slots, impulses[lane] / time_step, true);
            }
        }
    }
}

static void weigh_wheels(scales *weighing) {
    const world *w = weighing->w;
    for (uint32_t i = 0; i < w->scratch.vehicle_works.count; i++) {
        const vehicle_work *v = &w->scratch.vehicle_works.data[i];
        FOR_EACH_WHEEL_WORK (wheel, v) {
            if (wheel->moves_ground) {
                const uint32_t slots[2] = {body_at(w, v->record->chassis)->slot,
                                           body_at(w, shape_at(w, wheel->ground)->body)->slot};
                note_load(weighing, slots, wheel->motion.spring_force + wheel->motion.stop_force, true);
            }
        }
    }
}

static void lighten_burdens(world *w) {
    for (uint32_t slot = 1; slot < w->state.core.slot_count && w->state.core.burdened_count > 0; slot++) {
        uint32_t index = w->state.poses.data[slot].body;
        if (body_at(w, index)->burden > 0 && --edit_body(w, index)->burden_steps == 0) {
            cn_set_burden(w, index, 0); // a lighter load that remains is found again at once
        }
    }
}

void cn_weigh_burdens(world *w, float time_step) {
    lighten_burdens(w);
    if (highest_burden(w) == 0 || !has_unequal_masses(w)) {
        return;
    }
    scales weighing = {w, false};
    weigh_contacts(&weighing, time_step);
    weigh_wheels(&weighing);
    for (uint32_t i = 0; i < w->state.awake_joints.count; i++) {
        const awake_joint *awake = &w->state.awake_joints.data[i];
        note_load(&weighing, awake->slots, vec3_length(vec3_from(awake->memory.force)), false);
    }
    for (uint32_t slot = 1; slot < w->state.core.slot_count && weighing.has_begun; slot++) {
        if (w->scratch.new_burdens.data[slot] > 0) {
            cn_set_burden(w, w->state.poses.data[slot].body, w->scratch.new_burdens.data[slot]);
        }
    }
}

/// A contact backs a body if its normal is within 60 degrees of the way that the body is pushed.
#define BACKING_COSINE 0.5f

/// Whether a joint, or something that it touches, keeps a body from giving way in a direction.
static bool is_backed(const world *w, const body *b, vec3 direction) {
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        float along = is_touching(c) ? vec3_dot(cn_manifold_normal(w, c), direction) : 0.0f;
        if ((edge % 2 == 0 ? along : -along) > BACKING_COSINE) {
            return true;
        }
    }
    return b->joint_colors != 0;
}

static void foresee_blow(world *w, const contact *c, const manifold_record *record) {
    int light_side = body_at(w, c->bodies[1])->inverse_mass > body_at(w, c->bodies[0])->inverse_mass;
    const body *light = body_at(w, c->bodies[light_side]);
    const body *heavy = body_at(w, c->bodies[1 - light_side]);
    float mass_ratio = heavy->inverse_mass > 0.0f ? light->inverse_mass / heavy->inverse_mass : 0.0f;
    uint32_t level = level_of(mass_ratio, 1, highest_burden(w));
    if (level <= light->burden) {
        return;
    }
    vec3 direction = vec3_scale(vec3_from(record->normal), light_side == 1 ? 1.0f : -1.0f);
    const twist *velocity = body_velocity(w, heavy);
    vec3 at_touch =
        vec3_add(velocity->linear, vec3_cross(velocity->angular, vec3_from(record->anchors[1 - light_side])));
    float speed = vec3_dot(at_touch, direction) - max_f(vec3_dot(body_velocity(w, light)->linear, direction), 0.0f);
    if (speed > BLOW_SPEED && speed * mass_ratio > BLOW_STRENGTH && is_backed(w, light, direction)) {
        cn_set_burden(w, c->bodies[light_side], level);
        edit_body(w, c->bodies[light_side])->burden_steps = BLOW_STEPS;
    }
}

void cn_foresee_burdens(world *w) {
    for (uint32_t i = 0; i < w->scratch.touch_changes.count; i++) {
        const touch_change *change = &w->scratch.touch_changes.data[i];
        if (change->kind == TOUCH_BEGAN || (change->kind == PIECE_FOUND && change->manifold.pair.contact == NONE)) {
            foresee_blow(w, contact_at(w, change->contact), &change->manifold);
        }
    }
}
