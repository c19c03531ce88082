// A capsule against one triangle.
//
// Every point is put straight under the core along the normal that it is given, so none can hinder rolling.
#include "collision/triangle_touch.h"

static bool core_pierces(const facet *f, segment core, const float heights[2]) {
    if ((heights[0] < 0.0f) == (heights[1] < 0.0f)) {
        return false;
    }
    return edges_outside(f, segment_point(core, heights[0] / (heights[0] - heights[1]))) == 0;
}

/// For a core that meets the triangle, and so may leave by the face or sideways past an edge.
static void try_leaving_past_edges(const rounded *capsule, touch *t) {
    for (uint32_t i = 0; i < 3; i++) {
        segment edge = facet_edge(&t->triangle, i);
        vec3 axis = vec3_normalize_or(vec3_cross(edge.along, capsule->core.along), VEC3_ZERO);
        float outward = vec3_dot(axis, facet_outward(&t->triangle, i));
        if (outward != 0.0f) {
            axis = outward > 0.0f ? axis : vec3_negate(axis);
            offer_axis(t, axis, vec3_dot(axis, vec3_sub(capsule->core.start, edge.start)) - capsule->radius);
        }
    }
}

/// A cheap lower bound on the distance from the core to a triangle that is off to one side of it, or else zero.
static float sideways_distance(const facet *f, segment core) {
    float greatest_squared = 0.0f;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        vec3 outward = facet_outward(f, i);
        float beyond = vec3_dot(outward, vec3_sub(core.start, f->vertices[i]));
        beyond = max_f(beyond + min_f(vec3_dot(outward, core.along), 0.0f), 0.0f);
        greatest_squared = max_f(greatest_squared, beyond * beyond / max_f(vec3_length_squared(outward), FLT_MIN));
    }
    return sqrtf(greatest_squared);
}

static void find_capsule_axis(const convex_part *shape, touch *t) {
    const facet *f = &t->triangle;
    const rounded *capsule = &shape->capsule;
    vec3 ends[2] = {capsule->core.start, segment_point(capsule->core, 1.0f)};
    float heights[2] = {plane_distance(f->surface, ends[0]), plane_distance(f->surface, ends[1])};
    uint32_t lower = heights[1] < heights[0];
    start_with_face(t, heights[lower] - capsule->radius);
    if (t->separation > shape->margin || (heights[lower] >= 0.0f && edges_outside(f, ends[lower]) == 0)) {
        return;
    }

    float sideways = sideways_distance(f, capsule->core);
    float height = max_f(heights[lower], 0.0f);
    float least_gap = sqrtf(sideways * sideways + height * height) - capsule->radius;
    if (least_gap > shape->margin) {
        t->separation = least_gap;
        return;
    }

    border_approach nearest = approach_border(f, capsule->core);
    float distance = vec3_length(nearest.offset);
    if (distance <= shape->scale.tolerance || core_pierces(f, capsule->core, heights)) {
        try_leaving_past_edges(capsule, t);
    } else {
        offer_axis(t, vec3_scale(nearest.offset, 1.0f / distance), distance - capsule->radius);
    }
}

/// Adds the nearest point to the border, or two if the capsule lies along an edge, with the set's normal.
static void touch_rim_with_capsule(const convex_part *shape, const touch *t, point_set *found) {
    const rounded *capsule = &shape->capsule;
    border_approach nearest = approach_border(&t->triangle, capsule->core);
    rounded ridge = {facet_edge(&t->triangle, nearest.edge), 0.0f};
    manifold contact;
    touch_once(capsule, nearest.at.b, t->axis, t->separation, shape->margin, &contact);
    cn_widen_parallel_contact(&ridge, capsule, shape->margin, &contact);

    uint32_t name = edge_name(&t->triangle, nearest.edge);
    for (uint32_t i = 0; i < contact.point_count; i++) {
        manifold_point p = contact.points[i];
        p.point = vec3_add_scaled(p.point, vec3_sub(t->axis, found->normal), capsule->radius + 0.5f * p.separation);
        p.feature ^= name;
        add_point(found, p);
    }
}

static void touch_face_with_capsule(const convex_part *shape, const touch *t, point_set *found) {
    const facet *f = &t->triangle;
    const rounded *capsule = &shape->capsule;
    span over = WHOLE_SPAN;
    for (uint32_t i = 0; i < 3; i++) {
        plane wall = facet_wall(f, i);
        float at_start = plane_distance(wall, capsule->core.start);
        cut_span(&over, i, at_start, at_start + vec3_dot(wall.normal, capsule->core.along), shape->scale.tolerance);
    }
    for (uint32_t end = 0; end < 2 && over.fractions[0] <= over.fractions[1]; end++) {
        float fraction = over.fractions[end];
        float separation = plane_distance(f->surface, segment_point(capsule->core, fraction)) - capsule->radius;
        if (separation <= shape->margin) {
            uint32_t feature = over.edges[end] == NONE ? end : FEATURE_CORE_MIDDLE ^ edge_name(f, over.edges[end]);
            add_point(found, point_under(capsule, fraction, f->surface.normal, separation, feature));
        }
    }
    // Above a slight ridge there is a wedge that is over neither face.
    if (t->kind == TOUCH_FACE && found->deepest > t->separation + shape->scale.tolerance) {
        touch_rim_with_capsule(shape, t, found);
    }
}

const triangle_routines cn_capsule_triangle_routines = {find_capsule_axis, touch_face_with_capsule,
                                                        touch_rim_with_capsule};
