// A capsule, box, hull, cylinder or cone against triangles.
//
// A first pass finds the axis of each triangle within the margin, and from those the shields. A second turns each touch
// that is not a ghost into points, and clusters them. It reads the touches that the first kept, or if there were too
// many finds them again.
#include "collision/support.h"
#include "collision/triangle_query.h"
#include "collision/triangle_shield.h"
#include "geometry/convex.h"
#include "geometry/hull.h"

typedef struct triangle_search {
    part_query *query;
    const triangle_routines *routines; ///< null until a triangle is met, as is all that follows
    convex_part shape;
    rigid_map to_a; ///< from the shape's frame
    vec3 center;    ///< in the shape's frame
    vec3 center_in_a;
    polytope box;
    box_blocks box_room;
    touch_survey survey;
    bool is_surveyed;
    touch passing; ///< one that is not kept
    manifold memos[KEPT_TOUCH_CAPACITY + 1];
    cluster_table clusters;
} triangle_search;

/// Returns the frame of the box's own axes.
static frame prepare_box(triangle_search *search) {
    const cairn_box *box = &search->query->b->box;
    search->routines = &cn_box_triangle_routines;
    search->box = centered_box_polytope(box->half_extents, &search->box_room);
    search->shape.faces = &search->box;
    search->center = VEC3_ZERO;
    return frame_mul(search->query->b_in_a, (frame){box->center, box->rotation});
}

static void prepare_shape(triangle_search *search) {
    const part_query *query = search->query;
    const cairn_geometry *geometry = query->b;
    frame placement = query->b_in_a;
    search->shape = (convex_part){.geometry = geometry, .margin = query->margin};
    search->shape.scale.tolerance = contact_tolerance(cn_convex_inner_radius(geometry));
    search->shape.scale.diameter = vec3_length(vec3_sub(query->box.upper, query->box.lower));
    search->center = cn_convex_centroid(geometry);
    search->clusters.rolling_axis = VEC3_ZERO;
    if (geometry->type == CAIRN_SHAPE_BOX) {
        placement = prepare_box(search);
    } else if (geometry->type == CAIRN_SHAPE_HULL) {
        search->routines = &cn_hull_triangle_routines;
        search->shape.faces = &geometry->hull->shape;
        search->shape.box = cn_convex_bounds(geometry, QUAT_IDENTITY);
    } else if (geometry->type == CAIRN_SHAPE_CAPSULE) {
        const cairn_capsule *capsule = &geometry->capsule;
        search->routines = &cn_capsule_triangle_routines;
        search->shape.capsule = (rounded){segment_between(capsule->center1, capsule->center2), capsule->radius};
        search->clusters.rolling_axis = vec3_normalize_or(search->shape.capsule.core.along, VEC3_ZERO);
    } else {
        search->routines = &cn_round_triangle_routines;
        search->shape.box = cn_convex_bounds(geometry, QUAT_IDENTITY);
        search->clusters.rolling_axis = quat_rotate(geometry->cylinder.rotation, (vec3){0.0f, 1.0f, 0.0f});
    }
    search->to_a = map_from_frame(&placement);
    search->center_in_a = map_apply(&search->to_a, search->center);
    search->survey.tolerance = search->shape.scale.tolerance;
}

/// Takes facets from A's axes about the shape's centre into the shape's frame.
static void turn_facets(const triangle_search *search, facet_lanes *facets) {
    mat3 to_shape = mat3_transpose(search->to_a.rotation);
    wide3 center = wide3_splat(search->center);
    for (uint32_t i = 0; i < 3; i++) {
        block_store(&facets->vertices[i], wide3_add(rotate_lanes(&to_shape, block_load(&facets->vertices[i])), center));
    }
    wide3 normal = rotate_lanes(&to_shape, block_load(&facets->surface.normal));
    block_store(&facets->surface.normal, normal);
    wide_store(facets->surface.offset, wide_add(wide_load(facets->surface.offset), wide3_dot(normal, center)));
}

/// Finds the points of a touch, if it has a right to any.
static void find_points(const triangle_search *search, const touch *t, point_set *found) {
    const convex_part *shape = &search->shape;
    bool can_use_axis = t->kind != TOUCH_SMOOTH && !cn_is_ghost(&search->survey, t);
    if (can_use_axis && t->kind != TOUCH_FACE) {
        start_point_set(found, cn_rim_normal(&search->survey, t), shape->scale);
        search->routines->touch_rim(shape, t, found);
        return;
    }
    start_point_set(found, t->triangle.surface.normal, shape->scale);
    if (can_use_axis) {
        search->routines->touch_face(shape, t, found);
    } else if (t->kind != TOUCH_FACE) {
        float least = cn_least_face_separation(&search->survey, t);
        if (least < FLT_MAX) {
            search->routines->touch_face(shape, t, found);
            found->count = found->deepest >= least ? found->count : 0;
        }
    }
}

static void resolve_touch(triangle_search *search, const touch *t) {
    point_set found;
    find_points(search, t, &found);
    if (found.count > 0) {
        cn_add_to_clusters(&search->clusters, t->triangle.id, &found);
    } else {
        search->query->gap = min_f(search->query->gap, t->separation);
    }
}

/// Where the next touch is to be found: in the survey, if that is being made and has room.
static touch *next_touch(triangle_search *search) {
    uint32_t place = min_u32(search->survey.touch_count, KEPT_TOUCH_CAPACITY);
    touch *t = place < KEPT_TOUCH_CAPACITY ? &search->survey.touches[place] : &search->passing;
    t->memo = &search->memos[place];
    return t;
}

static void take_touch(triangle_search *search, touch *t) {
    if (t->separation > search->shape.margin || vec3_is_zero(t->axis)) {
        search->query->gap = min_f(search->query->gap, t->separation);
        return;
    }
    cn_classify_touch(t, search->shape.scale.tolerance);
    if (search->is_surveyed) {
        resolve_touch(search, t);
    } else {
        search->survey.touch_count++;
        cn_offer_shield(&search->survey, t);
    }
}

static bool find_touches(void *context, const triangle_batch *batch) {
    triangle_search *search = context;
    if (!search->routines) {
        prepare_shape(search);
    }
    facet_lanes facets;
    axis_lanes found;
    cn_make_facets(batch, &search->center_in_a, &facets, &search->query->gap);
    turn_facets(search, &facets);
    uint32_t unfinished_lanes = search->routines->find_axes(&search->shape, &facets, &found);
    wide separations = wide_load(found.separations);
    wide_mask is_far = wide_greater(separations, wide_splat(search->shape.margin));
    lower_to_lanes(&search->query->gap, mask_and(facets.is_facing, is_far), separations);

    FOR_EACH_BIT (lane, facets.lanes & ~mask_bits(is_far)) {
        touch *t = next_touch(search);
        take_facet(batch, &facets, lane, &t->triangle);
        t->axis = block_get(&found.axes, lane);
        t->separation = found.separations[lane];
        t->face_separation = found.face_separations[lane];
        if (unfinished_lanes >> lane & 1) {
            search->routines->finish_axis(&search->shape, t);
        }
        take_touch(search, t);
    }
    return true;
}

static bool pass_on_convex(void *context, const part *p) {
    const triangle_search *search = context;
    return search->is_surveyed || search->query->visit_convex(search->query->context, p);
}

static void report_in_a(void *context, part_manifold *found) {
    const triangle_search *search = context;
    manifold *contact = &found->contact;
    contact->normal = mat3_apply(search->to_a.rotation, contact->normal);
    for (uint32_t i = 0; i < contact->point_count; i++) {
        contact->points[i].point = map_apply(&search->to_a, contact->points[i].point);
    }
    search->query->sink(search->query->context, found);
}

void cn_collide_triangles_and_convex(part_query *query) {
    triangle_search search;
    search.query = query;
    search.routines = NULL;
    search.survey.shield_count = 0;
    search.survey.touch_count = 0;
    search.is_surveyed = false;
    cn_visit_batches(query->a, &query->box, VEC3_ZERO, find_touches, pass_on_convex, &search);
    search.is_surveyed = true;
    cn_settle_shields(&search.survey);

    search.clusters.sink = report_in_a;
    search.clusters.context = &search;
    search.clusters.count = 0;
    if (search.survey.touch_count > KEPT_TOUCH_CAPACITY) {
        cn_visit_batches(query->a, &query->box, VEC3_ZERO, find_touches, pass_on_convex, &search);
    } else {
        for (uint32_t i = 0; i < search.survey.touch_count; i++) {
            resolve_touch(&search, &search.survey.touches[i]);
        }
    }
    cn_flush_clusters(&search.clusters);
}
