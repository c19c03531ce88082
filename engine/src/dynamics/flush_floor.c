#include "dynamics/flush_floor.h"

#include "collision/flat_pair.h"
#include "collision/shape_ray.h"
#include "dynamics/awake.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/placed_pair.h"
#include "dynamics/recollide.h"
#include "dynamics/seams.h"
#include "geometry/box.h"
#include "geometry/convex.h"
#include "geometry/hull.h"
#include "state/block_lanes.h"

/// The cosine of 1 degree, within which a surface carries on the floor.
#define LEVEL_ALIGNMENT 0.99985f

/// A plane along the world's axes, as it lies from a body's centre of mass.
typedef struct floor_plane {
    cairn_position origin;
    vec3 normal;
    float depth; ///< m beneath the origin
} floor_plane;

static plane farthest_face(const polytope *faces, vec3 point) {
    plane best = polytope_plane(faces, 0);
    for (uint32_t i = 1; i < faces->face_count; i++) {
        plane face = polytope_plane(faces, i);
        best = plane_distance(face, point) > plane_distance(best, point) ? face : best;
    }
    return best;
}

/// The flat side of a convex geometry that a point is farthest in front of. False if it is round.
static bool find_facing_side(const cairn_geometry *geometry, vec3 point, plane *side) {
    if (geometry->type == CAIRN_SHAPE_BOX) {
        oriented_box box = orient_box(&geometry->box);
        box_blocks room;
        polytope faces = cn_box_polytope(&box, &room);
        *side = farthest_face(&faces, point);
    } else if (geometry->type == CAIRN_SHAPE_HULL) {
        *side = farthest_face(&geometry->hull->shape, point);
    } else if (geometry->type == CAIRN_SHAPE_TRIANGLE) {
        const vec3 *corners = geometry->triangle.vertices;
        vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        normal = vec3_dot(normal, vec3_sub(point, corners[0])) < 0.0f ? vec3_negate(normal) : normal;
        side->normal = vec3_normalize_or(normal, VEC3_ZERO);
        side->offset = vec3_dot(side->normal, corners[0]);
    } else {
        return false;
    }
    return true;
}

static const cairn_transform *transform_of_a(const world *w, const contact *c) {
    return body_transform(w, body_at(w, c->bodies[0]));
}

/// Of the sides that face a body, the nearest. A tile's buried side faces it only from farther off than its top does.
static bool find_floor(const world *w, const body *b, floor_plane *floor) {
    *floor = (floor_plane){body_center(w, b), VEC3_ZERO, FLT_MAX};
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        if (!cn_is_by_immovable(w, c)) {
            continue;
        }
        part tile = cn_contact_part(w, c, 0);
        vec3 center = frame_unapply(tile.placement, transform_unapply(transform_of_a(w, c), floor->origin));
        plane side;
        if (find_facing_side(&tile.geometry, center, &side)) {
            float depth = plane_distance(side, center);
            bool is_true_side = !is_planar(w) || fabsf(side.normal.z) < 0.5f;
            if (is_true_side && depth > 0.0f && depth < floor->depth) {
                floor->normal = quat_rotate(quat_mul(transform_of_a(w, c)->q, tile.placement.q), side.normal);
                floor->depth = depth;
            }
        }
    }
    return floor->depth < FLT_MAX;
}

/// Whether a contact's part reaches just to the floor, and yet pushes another way.
static bool is_with_tile_edge(const world *w, const floor_plane *floor, const contact *c) {
    if (vec3_length_squared(vec3_sub(cn_manifold_normal(w, c), floor->normal)) <= SAME_NORMAL) {
        return false;
    }
    part tile = cn_contact_part(w, c, 0);
    return fabsf(cn_extent_from(floor->origin, floor->normal, &tile, transform_of_a(w, c)) + floor->depth) <=
           FLUSH_TOLERANCE;
}

/// Whether a contact's immovable shape, or its child, has a level surface at a spot on the floor.
static bool covers(const world *w, const floor_plane *floor, const contact *c, cairn_position spot) {
    const cairn_transform *transform = transform_of_a(w, c);
    vec3 up = quat_unrotate(transform->q, floor->normal);
    vec3 start = vec3_add_scaled(transform_unapply(transform, spot), up, FLUSH_TOLERANCE);
    cairn_geometry whole = shape_geometry(w, shape_at(w, c->shapes[0]));
    part_hit found;
    return cn_cast_ray_at_geometry(&whole, start, vec3_scale(up, -2.0f * FLUSH_TOLERANCE), 1.0f, &found) &&
           found.id.child == c->children[0] && vec3_dot(found.hit.normal, up) > LEVEL_ALIGNMENT;
}

static bool is_solid_at(const world *w, const body *b, const floor_plane *floor, cairn_position spot) {
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        if (cn_is_by_immovable(w, c) && covers(w, floor, c, spot)) {
            return true;
        }
    }
    return false;
}

/// Collides a contact's moving part with the floor, in the frame of its immovable body. False if the part is deeper
/// than it can have sunk, and so reaches round a tile or through a gap.
static bool collide_with_floor(const world *w, const floor_plane *floor, const contact *c, float margin,
                               manifold *found) {
    const cairn_transform *transform = transform_of_a(w, c);
    vec3 up = quat_unrotate(transform->q, floor->normal);
    float offset = vec3_dot(up, transform_unapply(transform, floor->origin)) - floor->depth;
    cairn_geometry ground = {.type = CAIRN_SHAPE_PLANE, .plane = {up, offset}};
    part moving = cn_contact_part(w, c, 1);
    frame place =
        frame_mul(transform_relative(transform, body_transform(w, body_at(w, c->bodies[1]))), moving.placement);
    if (is_planar(w)) {
        cn_collide_flat_with_floor(ground.plane, &moving.geometry, &place, margin, found);
    } else {
        cn_collide(&ground, &moving.geometry, &place, margin, &(collision_cache){0}, found);
    }
    float deepest = 0.0f;
    for (uint32_t i = 0; i < found->point_count; i++) {
        deepest = min_f(deepest, found->points[i].separation);
    }
    return -deepest < cn_convex_inner_radius(&moving.geometry);
}

/// Keeps the points that are over the contact's own tile. False if any is over no tile, as at the brink of the floor.
static bool keep_own_points(const world *w, const floor_plane *floor, const contact *c, manifold *found) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < found->point_count; i++) {
        manifold_point point = found->points[i];
        vec3 beneath = vec3_add_scaled(point.point, found->normal, -0.5f * point.separation);
        cairn_position spot = transform_apply(transform_of_a(w, c), beneath);
        if (covers(w, floor, c, spot)) {
            found->points[kept_count++] = point;
        } else if (!is_solid_at(w, body_at(w, c->bodies[1]), floor, spot)) {
            return false;
        }
    }
    found->point_count = kept_count;
    return true;
}

static void keep_deepest_point(manifold *found) {
    for (uint32_t i = 1; i < found->point_count; i++) {
        found->points[0] =
            found->points[i].separation < found->points[0].separation ? found->points[i] : found->points[0];
    }
    found->point_count = 1;
}

static void settle_contact(world *w, const floor_plane *floor, uint32_t index) {
    const contact *c = contact_at(w, index);
    manifold_record previous = cn_read_manifold(w, c);
    manifold found;
    if (!collide_with_floor(w, floor, c, contact_margin(w, &previous.pair), &found) ||
        !keep_own_points(w, floor, c, &found)) {
        return;
    }
    if (found.point_count == 0) {
        cn_switch_off(w, c, MANIFOLD_GHOST);
    } else {
        if (!cn_fits_lane(w, c, found.point_count)) {
            keep_deepest_point(&found);
        }
        manifold_record record;
        cn_record_manifold(w, &found, &previous, &record);
        write_lane(block_of(w, c), lane_in_block(c), &record);
    }
    cn_expire_contact(w, index);
}

void cn_settle_on_floor(world *w, const body *b) {
    floor_plane floor;
    if (!find_floor(w, b, &floor)) {
        return;
    }
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        if (edge % 2 == 1 && cn_is_on_immovable(w, c) && is_with_tile_edge(w, &floor, c)) {
            settle_contact(w, &floor, edge / 2);
        }
    }
}
