// A cylinder or a cone against one triangle, by the general routine for convex pairs.
#include "collision/triangle_touch.h"
#include "geometry/convex.h"

static void collide_with(const convex_part *shape, const cairn_geometry *obstacle, manifold *result) {
    collision_cache cache = {{0}};
    cn_collide(obstacle, shape->geometry, &FRAME_IDENTITY, shape->margin, &cache, result);
}

static void find_round_axis(const convex_part *shape, touch *t) {
    const facet *f = &t->triangle;
    start_with_face(t, -cn_convex_extent(shape->geometry, vec3_negate(f->surface.normal)) - f->surface.offset);
    if (t->separation > shape->margin) {
        return;
    }
    cairn_geometry triangle = {.type = CAIRN_SHAPE_TRIANGLE,
                               .triangle = {{f->vertices[0], f->vertices[1], f->vertices[2]}}};
    collide_with(shape, &triangle, t->memo);
    if (t->memo->point_count == 0) {
        t->separation = max_f(t->separation, t->memo->distance);
        t->axis = VEC3_ZERO;
        return;
    }
    t->axis = t->memo->normal;
    t->separation = FLT_MAX;
    for (uint32_t i = 0; i < t->memo->point_count; i++) {
        t->separation = min_f(t->separation, t->memo->points[i].separation);
    }
}

/// Swings a point on the curved side round to where `normal` meets it, so that the point cannot hinder rolling.
static vec3 swing_to_normal(const cairn_cylinder *round, vec3 point, vec3 normal) {
    vec3 up = quat_rotate(round->rotation, (vec3){0.0f, 1.0f, 0.0f});
    float rise = vec3_dot(normal, up);
    if (fabsf(rise) >= NEARLY_ALIGNED) {
        return point;
    }
    vec3 hub = vec3_add_scaled(round->center, up, vec3_dot(vec3_sub(point, round->center), up));
    vec3 spoke = vec3_normalize_or(vec3_sub(vec3_scale(up, rise), normal), VEC3_ZERO);
    return vec3_add_scaled(hub, spoke, vec3_length(vec3_sub(point, hub)));
}

static void touch_rim_with_round(const convex_part *shape, const touch *t, point_set *found) {
    const facet *f = &t->triangle;
    uint32_t name = edge_name(f, 0) + vertex_name(f, 2);
    bool is_turned = !vec3_is_zero(vec3_sub(found->normal, t->memo->normal));
    found->clearance = t->memo->clearance;
    for (uint32_t i = 0; i < t->memo->point_count; i++) {
        manifold_point p = t->memo->points[i];
        if (is_turned) {
            p.point = swing_to_normal(&shape->geometry->cylinder, p.point, found->normal);
        }
        p.feature ^= name;
        add_point(found, p);
    }
}

static void touch_face_with_round(const convex_part *shape, const touch *t, point_set *found) {
    const facet *f = &t->triangle;
    if (normals_agree(t->memo->normal, f->surface.normal)) {
        touch_rim_with_round(shape, t, found);
        return;
    }
    cairn_geometry ground = {.type = CAIRN_SHAPE_PLANE, .plane = {f->surface.normal, f->surface.offset}};
    manifold contact;
    collide_with(shape, &ground, &contact);
    found->clearance = contact.clearance;
    plane_block walls;
    bound_facet(f, &walls);
    for (uint32_t i = 0; i < contact.point_count; i++) {
        // Under a valley there is a wedge that is beneath neither face, and it widens with depth.
        float overhang = shape->scale.tolerance - min_f(contact.points[i].separation, 0.0f);
        wide beyond = block_distances(&walls, wide3_splat(contact.points[i].point));
        if ((mask_bits(wide_greater(beyond, wide_splat(overhang))) & ALL_THREE) == 0) {
            add_point(found, contact.points[i]);
        }
    }
    // The lowest points may all be beyond the triangle, and yet some other be through it.
    if (found->count == 0 && t->separation < 0.0f) {
        touch_rim_with_round(shape, t, found);
    }
}

const triangle_routines cn_round_triangle_routines = {cn_bound_axes, find_round_axis, touch_face_with_round,
                                                      touch_rim_with_round};
