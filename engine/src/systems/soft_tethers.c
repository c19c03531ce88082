// Tethers: how far each particle is from its nearest pins, along the rest shape.
//
// This is Dijkstra's search with two labels to a particle, for two different pins. A path may also cross a triangle:
// the distances to two corners place the pin in the triangle's plane, and the third is measured straight from there. On
// a flat piece that is exact, where a path along edges is up to two fifths too long.
#include "geometry/double_vector.h"
#include "systems/soft_solver.h"

/// The place in the heap of a label that has left it. One that has not entered has NONE.
#define SETTLED (NONE - 1)

#define NEIGHBORING_PINS 1.5f // mean edges apart

/// A label is its particle times MAX_TETHERS, plus its tether.
typedef struct search {
    const soft_job *job;
    uint32_t *heap;
    uint32_t *places; ///< by label
    uint32_t count;
} search;

static float *length_of(const search *s, uint32_t label) {
    uint32_t index = label / MAX_TETHERS;
    return &s->job->blocks[index / BLOCK_LANES].tether_lengths[label % MAX_TETHERS][index % BLOCK_LANES];
}

static uint32_t *pin_of(const search *s, uint32_t label) {
    uint32_t index = label / MAX_TETHERS;
    return &s->job->blocks[index / BLOCK_LANES].tether_pins[label % MAX_TETHERS][index % BLOCK_LANES];
}

static void put(search *s, uint32_t place, uint32_t label) {
    s->heap[place] = label;
    s->places[label] = place;
}

static void raise_label(search *s, uint32_t place, uint32_t label) {
    for (; place > 0 && *length_of(s, label) < *length_of(s, s->heap[(place - 1) / 2]); place = (place - 1) / 2) {
        put(s, place, s->heap[(place - 1) / 2]);
    }
    put(s, place, label);
}

/// The hole sinks to the bottom, and the last label rises from there.
static uint32_t take_nearest(search *s) {
    uint32_t nearest = s->heap[0];
    uint32_t hole = 0;
    s->count--;
    for (uint32_t child = 1; child < s->count; child = 2 * hole + 1) {
        child += child + 1 < s->count && *length_of(s, s->heap[child + 1]) < *length_of(s, s->heap[child]);
        put(s, hole, s->heap[child]);
        hole = child;
    }
    raise_label(s, hole, s->heap[s->count]);
    s->places[nearest] = SETTLED;
    return nearest;
}

/// A particle's label for a pin, or NONE.
static uint32_t find_label(const search *s, uint32_t index, uint32_t pin) {
    for (uint32_t label = index * MAX_TETHERS; label < (index + 1) * MAX_TETHERS; label++) {
        if (s->places[label] != NONE && *pin_of(s, label) == pin) {
            return label;
        }
    }
    return NONE;
}

static void offer(search *s, uint32_t index, uint32_t pin, float length) {
    uint32_t label = find_label(s, index, pin);
    if (label == NONE) {
        label = index * MAX_TETHERS;
        label += *length_of(s, label + 1) > *length_of(s, label);
    }
    if (s->places[label] != SETTLED && length < *length_of(s, label)) {
        *length_of(s, label) = length;
        *pin_of(s, label) = pin;
        raise_label(s, s->places[label] == NONE ? s->count++ : s->places[label], label);
    }
}

/// The distance to `c` from a point that is `to_a` from `a` and `to_b` from `b`, on the other side of them. NO_TETHER
/// if the straight way does not pass between them.
static float cross_triangle(const fabric *f, uint32_t a, uint32_t b, uint32_t c, double to_a, double to_b) {
    dvec3 origin = dvec3_from(f->rest.data[a].position);
    dvec3 edge = dvec3_sub(dvec3_from(f->rest.data[b].position), origin);
    dvec3 arm = dvec3_sub(dvec3_from(f->rest.data[c].position), origin);
    double length = sqrt(dvec3_length_squared(edge));
    double along = dvec3_dot(arm, edge) / length;
    double above = sqrt(dvec3_length_squared(dvec3_cross(arm, edge))) / length;
    double pin_along = (to_a * to_a - to_b * to_b + length * length) / (2.0 * length);
    double pin_below = sqrt(max_d(to_a * to_a - pin_along * pin_along, 0.0));
    double crossing = pin_along + (along - pin_along) * pin_below / (pin_below + above);
    if (!(crossing >= 0.0 && crossing <= length)) {
        return NO_TETHER;
    }
    return (float)sqrt((along - pin_along) * (along - pin_along) + (above + pin_below) * (above + pin_below));
}

static void spread(search *s, uint32_t label) {
    const fabric *f = s->job->fabric;
    uint32_t index = label / MAX_TETHERS;
    uint32_t pin = *pin_of(s, label);
    float length = *length_of(s, label);
    for (uint32_t other = index - 1; f->summary.type == CAIRN_SOFT_ROPE && other != index + 3; other += 2) {
        if (other < f->rest.count) {
            offer(s, other, pin, length + rest_distance(f, index, other));
        }
    }
    for (uint32_t k = f->fan_starts.data[index]; k < f->fan_starts.data[index + 1]; k++) {
        uint32_t second = following_corner(f->fans.data[k]);
        const uint32_t others[2] = {f->corners.data[second], f->corners.data[following_corner(second)]};
        for (int i = 0; i < 2; i++) {
            uint32_t known = find_label(s, others[i], pin);
            if (known == NONE || s->places[known] != SETTLED) {
                offer(s, others[i], pin, length + rest_distance(f, index, others[i]));
                continue;
            }
            // No way along the surface is shorter than the straight one, though rounding can make it seem so.
            float across = cross_triangle(f, index, others[i], others[1 - i], length, *length_of(s, known));
            offer(s, others[1 - i], pin, max_f(across, rest_distance(f, s->job->pins[pin].particle, others[1 - i])));
        }
    }
}

/// A pinned particle needs no tethers, and hands the one to another pin over to its own.
static void hand_over(const search *s, uint32_t place) {
    soft_pin *pin = &s->job->pins[place];
    pin->tether_pin = place;
    pin->tether_length = NO_TETHER;
    for (uint32_t label = pin->particle * MAX_TETHERS; label < (pin->particle + 1) * MAX_TETHERS; label++) {
        if (s->places[label] != NONE && *pin_of(s, label) != place) {
            pin->tether_pin = *pin_of(s, label);
            pin->tether_length = *length_of(s, label);
        }
        *length_of(s, label) = NO_TETHER;
    }
}

/// A second tether to the first one's neighbour, as along a hem, adds nothing. Returns whether it is kept.
static bool keep_second_tether(const search *s, uint32_t index) {
    const soft_job *job = s->job;
    uint32_t first = index * MAX_TETHERS, second = first + 1;
    if (*length_of(s, second) < *length_of(s, first)) {
        float length = *length_of(s, first);
        uint32_t pin = *pin_of(s, first);
        *length_of(s, first) = *length_of(s, second);
        *pin_of(s, first) = *pin_of(s, second);
        *length_of(s, second) = length;
        *pin_of(s, second) = pin;
    }
    float apart =
        rest_distance(job->fabric, job->pins[*pin_of(s, first)].particle, job->pins[*pin_of(s, second)].particle);
    if (apart < NEIGHBORING_PINS * job->fabric->mean_edge) {
        *length_of(s, second) = NO_TETHER;
    }
    return *length_of(s, second) < NO_TETHER;
}

bool cn_tie_tethers(const soft_job *job) {
    uint32_t label_count = job->block_count * BLOCK_LANES * MAX_TETHERS;
    search s = {job, job->words, job->words + label_count, 0};
    for (uint32_t label = 0; label < label_count; label++) {
        s.places[label] = NONE;
        *length_of(&s, label) = NO_TETHER;
        *pin_of(&s, label) = 0;
    }
    for (uint32_t place = 0; place < job->pin_count; place++) {
        offer(&s, job->pins[place].particle, place, 0.0f);
    }
    while (s.count > 0) {
        spread(&s, take_nearest(&s));
    }
    for (uint32_t place = 0; place < job->pin_count; place++) {
        hand_over(&s, place);
    }
    bool has_seconds = false;
    for (uint32_t i = 0; i < job->particle_count; i++) {
        has_seconds |= keep_second_tether(&s, i);
    }
    return has_seconds;
}
