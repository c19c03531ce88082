// Where the sites of a fracture go.
//
// Points are drawn evenly from the volume and ranked by their distance from the impact. The sites are taken at ranks
// that lie close together at first and spread out later, so a cell's volume follows the gap between ranks whatever the
// shape of the body, and wherever the impact is. Of a few points at each rank, the one with most room is taken, which
// keeps cells plump.
#include "systems/shatter.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geometry/convex.h"
#include "geometry/double_vector.h"

enum { SAMPLES_PER_SITE = 128, CHOICES_PER_SITE = 4, FRACTION_BITS = 21 };

/// A plate has at least this many cubes of its thickness in it, and a mean piece of it at least the next.
#define PLATE_CUBES 9.0
#define PLATE_PIECE_CUBES 0.25

/// Between a solid's centroid and a triangle of one of its faces, in the body's frame.
typedef struct tetrahedron {
    vec3 corners[4];
    uint32_t solid;
    double volume_so_far; ///< of it and all before it
} tetrahedron;

typedef struct sampler {
    const solid_list *solids;
    ARRAY(tetrahedron) tetrahedra;
    double volume;
    uint64_t seed;
} sampler;

static bool add_tetrahedra(sampler *s, uint32_t solid_index) {
    const solid *own = &s->solids->data[solid_index];
    box_blocks blocks;
    polytope shape = solid_polytope(own, &blocks);
    if (!array_reserve(s->tetrahedra, s->tetrahedra.count + shape.half_edge_count)) {
        return false;
    }
    vec3 apex = frame_apply(own->source.placement, shape.centroid);
    for (uint32_t face = 0; face < shape.face_count; face++) {
        uint8_t vertices[MAX_POLYTOPE_VERTICES];
        uint32_t count = polytope_face_vertices(&shape, face, vertices);
        for (uint32_t i = 2; i < count; i++) {
            const uint8_t triangle[3] = {vertices[0], vertices[i - 1], vertices[i]};
            tetrahedron t = {.corners[3] = apex, .solid = solid_index};
            dvec3 arms[3];
            for (uint32_t k = 0; k < 3; k++) {
                t.corners[k] = frame_apply(own->source.placement, polytope_vertex(&shape, triangle[k]));
                arms[k] = dvec3_from(vec3_sub(t.corners[k], apex));
            }
            s->volume += fabs(dvec3_dot(arms[0], dvec3_cross(arms[1], arms[2]))) / 6.0;
            t.volume_so_far = s->volume;
            array_push(s->tetrahedra, t);
        }
    }
    return true;
}

static float fraction_at(uint64_t bits, uint32_t place) {
    return (float)(uint32_t)(bits >> place * FRACTION_BITS & ((1u << FRACTION_BITS) - 1)) / (1 << FRACTION_BITS);
}

/// The same point for the same number, so that none need be stored.
static site draw_sample(const sampler *s, uint32_t number) {
    uint64_t bits = hash_word(s->seed, number);
    double volume = s->volume * (double)(uint32_t)hash_word(bits, number) * 0x1p-32;
    uint32_t lower = 0;
    for (uint32_t upper = s->tetrahedra.count - 1; lower < upper;) {
        uint32_t middle = (lower + upper) / 2;
        if (s->tetrahedra.data[middle].volume_so_far > volume) {
            upper = middle;
        } else {
            lower = middle + 1;
        }
    }

    // The gaps between three sorted fractions are weights that are even over a tetrahedron.
    const tetrahedron *t = &s->tetrahedra.data[lower];
    float a = fraction_at(bits, 0);
    float b = fraction_at(bits, 1);
    float c = fraction_at(bits, 2);
    const float ends[4] = {0.0f, min_f(min_f(a, b), c), clamp_f(c, min_f(a, b), max_f(a, b)), max_f(max_f(a, b), c)};
    vec3 offset = VEC3_ZERO;
    for (uint32_t k = 0; k < 3; k++) {
        offset = vec3_add_scaled(offset, vec3_sub(t->corners[k], t->corners[3]), ends[k + 1] - ends[k]);
    }
    return (site){vec3_add(t->corners[3], offset), t->solid};
}

/// Moves a site in a plate to its middle plane. The cuts then go straight through, as in a pane or a wall, and the
/// pieces can be pushed out, where slanted ones would wedge each other.
static site flatten(const sampler *s, site given, uint32_t site_count) {
    const solid *own = &s->solids->data[given.solid];
    box_blocks blocks;
    polytope shape = solid_polytope(own, &blocks);
    double thickness = 2.0 * (double)shape.inner_radius;
    double cube = thickness * thickness * thickness;
    if ((double)cn_convex_mass(&own->source.geometry, 1.0f).mass < PLATE_CUBES * cube ||
        s->volume < PLATE_PIECE_CUBES * cube * site_count) {
        return given;
    }
    plane nearest = polytope_plane(&shape, 0);
    for (uint32_t face = 1; face < shape.face_count; face++) {
        plane other = polytope_plane(&shape, face);
        nearest = plane_distance(other, shape.centroid) > plane_distance(nearest, shape.centroid) ? other : nearest;
    }
    vec3 point = frame_unapply(own->source.placement, given.point);
    point = vec3_add_scaled(point, nearest.normal, vec3_dot(nearest.normal, vec3_sub(shape.centroid, point)));
    for (uint32_t face = 0; face < shape.face_count; face++) {
        if (plane_distance(polytope_plane(&shape, face), point) >= 0.0f) {
            return given;
        }
    }
    return (site){frame_apply(own->source.placement, point), given.solid};
}

static site roomiest(const sampler *s, const uint64_t *choices, const site *sites, uint32_t count, uint32_t total) {
    site best = {0};
    float most_room = -1.0f;
    for (uint32_t choice = 0; choice < CHOICES_PER_SITE; choice++) {
        site candidate = flatten(s, draw_sample(s, (uint32_t)choices[choice]), total);
        float room = FLT_MAX;
        for (uint32_t i = 0; i < count; i++) {
            room = min_f(room, vec3_length_squared(vec3_sub(sites[i].point, candidate.point)));
        }
        if (room > most_room) {
            most_room = room;
            best = candidate;
        }
    }
    return best;
}

bool cn_scatter_sites(const solid_list *solids, const shatter_pattern *pattern, site *sites) {
    sampler s = {.solids = solids, .seed = hash_word(HASH_START, pattern->seed)};
    uint32_t site_count = pattern->piece_count;
    uint32_t sample_count = SAMPLES_PER_SITE * site_count;
    ARRAY(uint64_t) ranks = {0};
    bool has_room = array_reserve(ranks, 2 * sample_count);
    for (uint32_t i = 0; i < solids->count && has_room; i++) {
        has_room = add_tetrahedra(&s, i);
    }
    if (has_room) {
        for (uint32_t i = 0; i < sample_count; i++) {
            ranks.data[i] = ranked(vec3_length_squared(vec3_sub(draw_sample(&s, i).point, pattern->impact)), i);
        }
        cn_sort_keys(ranks.data, ranks.data + sample_count, sample_count);

        float spare_count = (float)(sample_count - CHOICES_PER_SITE * site_count);
        for (uint32_t i = 0; i < site_count; i++) {
            float even = ((float)i + 0.5f) / (float)site_count;
            float share = even * (1.0f - pattern->focus + pattern->focus * even * even);
            uint32_t rank = CHOICES_PER_SITE * i + (uint32_t)(share * spare_count);
            sites[i] = roomiest(&s, ranks.data + rank, sites, i, site_count);
        }
    }
    array_free(ranks);
    array_free(s.tetrahedra);
    return has_room;
}
