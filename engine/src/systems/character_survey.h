// What is around a character, as it sees it: in a frame whose origin is where its feet began and whose Y axis is up.
//
// The nearby parts are gathered once, and then measured from each place that the character tries. Each is convex, so
// the plane through its closest point keeps the capsule out of it however far that moves. A survey keeps only the best
// of a few kinds, with ties broken by identity, so it depends neither on the order of the search nor on how many parts
// there are.
#pragma once

#include "geometry/triangle_batch.h"
#include "systems/character.h"

/// m, kept between a character and everything else.
#define CHARACTER_SKIN 0.002f

/// m, by which that may be out.
#define CHARACTER_TOLERANCE 0.0005f

/// A normal whose upward part is smaller than this is a plain wall's.
#define LEAST_TILT 0.02f

typedef struct part_label {
    uint32_t shape;
    part_id id;
} part_label;

typedef struct obstacle {
    part_label label; ///< whose shape is NONE if there is none
    float gap;        ///< m, beyond the skin
    float lift;       ///< m upward that would make the gap zero
    vec3 normal;      ///< towards the character
    vec3 point;
    float rank; ///< the lower, the sooner it is dealt with
} obstacle;

typedef struct survey {
    obstacle floor; ///< of those that are flat enough to stand on, the one with the greatest lift
    obstacle slope; ///< the same, of the others that face upward
    obstacle wall;  ///< of all but the floors, the one with the lowest rank
} survey;

typedef struct near_triangles {
    vector_block vertices[3];
    vector_block normal;
    uint32_t lanes; ///< a bit for each that matters
    bool is_double_sided;
    part_label labels[BATCH_LANES];
} near_triangles;

typedef struct near_convex {
    cairn_geometry geometry;
    frame placement;
    part_label label;
} near_convex;

enum { NEAR_BATCH_CAPACITY = 24, NEAR_CONVEX_CAPACITY = 16 };

typedef struct surroundings {
    const world *w;
    const character *c;
    cairn_transform origin;
    float height;

    uint32_t ignored_body;
    vec3 pace;         ///< m/s along the world's axes, at which the character is being carried
    float pace_margin; ///< m/s. A moving body within this of the pace is a companion, and is left out
    bool ignores_riders;
    bool heeds_only_statics;
    bool excuses_overlaps; ///< those that it began in, with bodies that it does not give way to
    bool has_excused_heavy_body;

    bounds covered; ///< by what is held below; empty if that is only the last of several loads
    uint32_t batch_count, convex_count;
    near_triangles batches[NEAR_BATCH_CAPACITY];
    near_convex convexes[NEAR_CONVEX_CAPACITY];
} surroundings;

static inline bool exists(const obstacle *o) {
    return o->label.shape != NONE;
}

void cn_start_surroundings(surroundings *s, const world *w, const character *c, cairn_position feet);

/// Must follow a change to what is heeded.
static inline void forget_surroundings(surroundings *s) {
    s->covered = EMPTY_BOUNDS;
}

/// Measures what lies within `reach` of the capsule with its feet at `feet`, or within `depth` beneath it.
survey cn_survey(surroundings *s, vec3 feet, float reach, float depth);

/// Casts a ray straight down, at all but characters. Gives the point and the normal of the first hit.
obstacle cn_sound(const surroundings *s, vec3 from, float depth);

/// Whether a companion is within `reach`, whose speed along up is at least `least_vertical_speed`.
bool cn_has_companion(const surroundings *s, float reach, float least_vertical_speed);

/// Whether an awake body that is no character is near enough to have touched a character.
bool cn_is_anything_stirring(const world *w, const character *c);
