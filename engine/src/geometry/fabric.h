// Fabrics: the rest shape of a soft body and the links between its particles. Each is an asset, so a snapshot shares
// it and a file stores only its vertices and triangles.
//
// Every link is one rule: the length of a weighted sum of its particles is what it was at rest. With the weights 1 and
// -1 that is a distance. With weights that cancel on a flat or straight piece, it is an angle of bending.
#pragma once

#include "base/array.h"
#include "geometry/asset_kind.h"
#include "geometry/triangle.h"

#include <cairn/soft_body.h>

enum { FABRIC_LANES = 8, MAX_LINK_PARTICLES = 4 };

/// A row that lanes can gather.
typedef struct particle {
    _Alignas(16) vec3 position;
    float inverse_mass; ///< in units of the mean particle's; zero in the padding of the last block
} particle;

/// The first two have distance blocks, and the others bend blocks. A square is the four edges round a cell of a grid,
/// with their lengths for its weights. Every other cell of every other row, and those diagonally between them, cover
/// each inner edge once, and gather each particle half as often as the edges would one by one.
typedef enum link_kind { SHEAR_LINKS, STRETCH_LINKS, LINE_BENDS, HINGE_BENDS, SQUARES, LINK_KIND_COUNT } link_kind;

// Particles are named by their offsets in bytes. An unused lane names the first particle of the padding.

typedef struct distance_block {
    _Alignas(32) float rest[FABRIC_LANES];
    uint32_t offsets[2][FABRIC_LANES];
} distance_block;

typedef struct bend_block {
    _Alignas(32) float rest[FABRIC_LANES];
    uint32_t offsets[MAX_LINK_PARTICLES][FABRIC_LANES];
    float weights[MAX_LINK_PARTICLES][FABRIC_LANES];
} bend_block;

/// Blocks of one kind, no two of whose links share a particle.
typedef struct link_color {
    uint32_t kind;
    uint32_t begin, end;
} link_color;

/// What a fabric's source starts with. Its vertices and indices follow.
typedef struct fabric_summary {
    uint32_t type; ///< a cairn_soft_body_type
    uint32_t vertex_count, triangle_count;
    uint32_t count_x;     ///< of a grid, or 0
    float weld_tolerance; ///< unused by a grid or a rope
} fabric_summary;

typedef struct fabric {
    asset header;
    fabric_summary summary;
    ARRAY(vec3) vertices;
    ARRAY(uint32_t) indices;

    ARRAY(uint32_t) particle_of; ///< by vertex, and never above it
    ARRAY(particle) rest;        ///< about the centre of mass
    ARRAY(uint32_t) corners;     ///< the triangles' particles
    ARRAY(uint32_t) fan_starts;  ///< by particle, and one more: where its corners start in `fans`
    ARRAY(uint32_t) fans;
    ARRAY(distance_block) distances;
    ARRAY(bend_block) bends;
    ARRAY(link_color) colors; ///< in the order of solving

    vec3 center;                       ///< of mass, among the vertices
    float mean_edge;                   ///< m
    float mean_gives[LINK_KIND_COUNT]; ///< the sum of a link's squared weights; zero if there is none of that kind
    float volume;                      ///< m^3, if it is closed
} fabric;

/// Builds a fabric with one reference, or refuses. The counts are within their limits. Null indices count up from 0.
cairn_status cn_build_fabric(fabric_summary summary, const vec3 *vertices, const uint32_t *indices,
                             const fabric **result);

/// Checks the sizes too.
cairn_status cn_build_grid_fabric(int count_x, int count_z, float spacing, const fabric **result);

/// Finds and colours the links of a fabric that has its particles and corners. Refuses a closed one that is not.
cairn_status cn_link_fabric(fabric *f);

/// Gives each particle the sum of its triangles' areas times their normals, times two. Returns six times the volume.
float cn_sum_area_vectors(const fabric *f, const particle *particles, vec3 *sums);

/// There is always some padding.
static inline uint32_t fabric_block_count(const fabric *f) {
    return f->rest.count / FABRIC_LANES + 1;
}

static inline float rest_distance(const fabric *f, uint32_t a, uint32_t b) {
    return vec3_length(vec3_sub(f->rest.data[a].position, f->rest.data[b].position));
}

/// From the particle before one of a rope's to the particle after it.
static inline vec3 rope_span(const fabric *f, const particle *particles, uint32_t index) {
    return vec3_sub(particles[min_u32(index + 1, f->rest.count - 1)].position,
                    particles[index > 0 ? index - 1 : 0].position);
}
