#include "world/outline.h"

#include "geometry/flat.h"
#include "geometry/hull.h"
#include "geometry/measure.h"
#include "geometry/mesh.h"
#include "geometry/parts.h"
#include "math/trig.h"

enum { RIM_SEGMENTS = 24, SEGMENTS_PER_SIDE_LINE = 6, PLANE_LINES = 10 };

#define PLANE_SPACING 2.0f // m

typedef struct pen {
    const cairn_debug_draw *draw;
    cairn_transform transform;
    uint32_t color;
} pen;

static void draw_line(const pen *p, vec3 from, vec3 to) {
    draw_segment(p->draw, transform_apply(&p->transform, from), transform_apply(&p->transform, to), p->color);
}

static pen moved_to(const pen *p, frame placement) {
    return (pen){
        p->draw, {transform_apply(&p->transform, placement.p), quat_mul(p->transform.q, placement.q)}, p->color};
}

static vec3 rim_point(float radius, float height, int segment) {
    float angle = 2.0f * CAIRN_PI * (float)segment / RIM_SEGMENTS;
    return (vec3){radius * cn_cos(angle), height, radius * cn_sin(angle)};
}

static void draw_round(const pen *outer, const cairn_cylinder *round, float top_radius) {
    pen p = moved_to(outer, (frame){round->center, round->rotation});
    for (int i = 0; i < RIM_SEGMENTS; i++) {
        vec3 bottom = rim_point(round->radius, -round->half_height, i);
        vec3 top = rim_point(top_radius, round->half_height, i);
        draw_line(&p, bottom, rim_point(round->radius, -round->half_height, i + 1));
        if (top_radius > 0.0f) {
            draw_line(&p, top, rim_point(top_radius, round->half_height, i + 1));
        }
        if (i % SEGMENTS_PER_SIDE_LINE == 0) {
            draw_line(&p, bottom, top);
        }
    }
}

static void draw_plane(const pen *p, cairn_plane surface) {
    vec3 center = vec3_scale(surface.normal, surface.offset);
    vec3 first = vec3_scale(vec3_perpendicular(surface.normal), PLANE_SPACING);
    const vec3 axes[2] = {first, vec3_cross(surface.normal, first)};
    for (int which = 0; which < 2; which++) {
        for (int i = -PLANE_LINES; i <= PLANE_LINES; i++) {
            vec3 middle = vec3_add_scaled(center, axes[which], (float)i);
            draw_line(p, vec3_add_scaled(middle, axes[1 - which], -PLANE_LINES),
                      vec3_add_scaled(middle, axes[1 - which], PLANE_LINES));
        }
    }
}

static void draw_primitive(const pen *p, const cairn_geometry *geometry) {
    const cairn_debug_draw *draw = p->draw;
    if (geometry->type == CAIRN_SHAPE_SPHERE && draw->draw_sphere) {
        draw->draw_sphere(transform_apply(&p->transform, geometry->sphere.center), geometry->sphere.radius, p->color,
                          draw->context);
    } else if (geometry->type == CAIRN_SHAPE_CAPSULE && draw->draw_capsule) {
        draw->draw_capsule(transform_apply(&p->transform, geometry->capsule.center1),
                           transform_apply(&p->transform, geometry->capsule.center2), geometry->capsule.radius,
                           p->color, draw->context);
    } else if (geometry->type == CAIRN_SHAPE_BOX && draw->draw_box) {
        pen placed = moved_to(p, (frame){geometry->box.center, geometry->box.rotation});
        draw->draw_box(&placed.transform, geometry->box.half_extents, p->color, draw->context);
    }
}

static bool draw_part(void *context, const part *drawn) {
    pen p = drawn->id.child >= 0 ? moved_to(context, drawn->placement) : *(const pen *)context;
    const cairn_geometry *geometry = &drawn->geometry;
    switch (geometry->type) {
    case CAIRN_SHAPE_HULL:
        for (uint32_t edge = 0; edge < geometry->hull->shape.half_edge_count; edge += 2) {
            draw_line(&p, polytope_tail(&geometry->hull->shape, edge), polytope_head(&geometry->hull->shape, edge));
        }
        break;
    case CAIRN_SHAPE_TRIANGLE:
        for (int i = 0; i < 3; i++) {
            draw_line(&p, geometry->triangle.vertices[i], geometry->triangle.vertices[(i + 1) % 3]);
        }
        break;
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        draw_round(&p, &geometry->cylinder, geometry->type == CAIRN_SHAPE_CONE ? 0.0f : geometry->cylinder.radius);
        break;
    case CAIRN_SHAPE_PLANE:
        draw_plane(&p, geometry->plane);
        break;
    default:
        draw_primitive(&p, geometry);
    }
    return true;
}

void cn_draw_geometry(const cairn_debug_draw *draw, const cairn_geometry *geometry, const cairn_transform *transform,
                      uint32_t color) {
    cn_visit_parts(geometry, cn_geometry_bounds(geometry, QUAT_IDENTITY), draw_part, &(pen){draw, *transform, color});
}

void cn_draw_flat_geometry(const cairn_debug_draw *draw, const cairn_geometry *geometry,
                           const cairn_transform *transform, uint32_t color) {
    pen p = {draw, *transform, color};
    if (geometry->type == CAIRN_SHAPE_MESH) {
        const cairn_mesh *chain = geometry->mesh.mesh;
        for (uint32_t link = 0; link < chain->summary.triangle_count; link++) {
            draw_line(&p, lift(cn_chain_point(chain, link, 0)), lift(cn_chain_point(chain, link, 1)));
        }
    } else if (is_segment(geometry)) {
        draw_line(&p, geometry->capsule.center1, geometry->capsule.center2);
    } else if (geometry->type == CAIRN_SHAPE_SPHERE) {
        draw_primitive(&p, geometry);
        draw_line(&p, geometry->sphere.center,
                  vec3_add_scaled(geometry->sphere.center, (vec3){1.0f, 0.0f, 0.0f}, geometry->sphere.radius));
    } else if (geometry->type == CAIRN_SHAPE_CAPSULE) {
        draw_primitive(&p, geometry);
    } else {
        flat_convex polygon;
        cn_flatten_convex(geometry, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &polygon);
        for (uint32_t i = 0; i < polygon.count; i++) {
            draw_line(&p, lift(polygon.corners[i]), lift(polygon.corners[corner_after(&polygon, i)]));
        }
    }
}
