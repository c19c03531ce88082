// The shapes of planar worlds.
//
// Each is kept as a solid whose section at z = 0, and whose shadow on that plane, are the flat shape. So bounds, rays,
// distances and sweeps in the plane are right as they stand, and only contacts, mass and drawing read the outline.
//
//   circle    a sphere
//   capsule   a capsule
//   segment   the thinnest capsule that there can be
//   box       a box, as deep as its shorter side, so that its inner radius is the flat one's
//   polygon   a hull that is a prism, likewise
//   chain     a mesh with an upright triangle on each link: the link's two ends, and a point over the second
#pragma once

#include "geometry/convex.h"
#include "math/vector2.h"

enum { MAX_FLAT_CORNERS = CAIRN_MAX_HULL_VERTICES / 2 };

#define SEGMENT_RADIUS CAIRN_MIN_LENGTH

/// All that is within `radius` of a point, a segment or a convex polygon. Corners run anticlockwise.
typedef struct flat_convex {
    uint32_t count;
    float radius;
    vec2 corners[MAX_FLAT_CORNERS];
    vec2 normals[MAX_FLAT_CORNERS]; ///< outward, of the side from each corner to the next; a point has none
} flat_convex;

static inline uint32_t corner_after(const flat_convex *shape, uint32_t corner) {
    return corner + 1 < shape->count ? corner + 1 : 0;
}

static inline bool is_segment(const cairn_geometry *geometry) {
    return geometry->type == CAIRN_SHAPE_CAPSULE && geometry->capsule.radius <= SEGMENT_RADIUS;
}

/// Ends that coincide make a point.
static inline void set_flat_segment(flat_convex *shape, vec2 start, vec2 end, float radius) {
    vec2 along = vec2_normalize_or(vec2_sub(end, start), (vec2){0.0f, 0.0f});
    shape->count = vec2_dot(along, along) > 0.0f ? 2 : 1;
    shape->radius = radius;
    shape->corners[0] = start;
    shape->corners[1] = end;
    shape->normals[0] = vec2_right(along);
    shape->normals[1] = vec2_left(along);
}

/// The outline of any flat shape but a chain, turned to `heading` and then moved by `offset`.
void cn_flatten_convex(const cairn_geometry *geometry, vec2 heading, vec2 offset, flat_convex *shape);

/// From the area, at `density` kg/m^2. The inertia is all about z. Segments and chains have none.
cairn_mass_data cn_flat_mass(const cairn_geometry *geometry, float density);

/// Refuses valid geometry that is none of the flat shapes.
cairn_status cn_check_flat_geometry(const cairn_geometry *geometry);

/// Builds the convex hull of finite points, with one reference, or refuses.
cairn_status cn_build_polygon(const vec2 *points, uint32_t count, cairn_hull **result);

/// Builds a chain through finite points, with one reference, or refuses. Its front is to the right of each link.
/// The points are in metres, and only a refusal is in the units given.
cairn_status cn_build_chain(const vec2 *points, uint32_t count, bool is_loop, bool is_double_sided,
                            double units_per_meter, cairn_mesh **result);

/// The start (0) or the end (1) of a link.
vec2 cn_chain_point(const cairn_mesh *chain, uint32_t link, uint32_t end);

/// Whether a link ends where the next starts, the first being next after the last.
bool cn_chain_continues(const cairn_mesh *chain, uint32_t link);
