#include "dynamics/impact.h"

#include "collision/distance.h"
#include "collision/part_path.h"
#include "dynamics/broad_phase.h"
#include "geometry/convex.h"

#define STOP_GAP LINEAR_SLOP                      // m, at which a sweep stops
#define SENSE_GAP 1e-4f                           // m, at which a sensor counts as reached
#define GAP_TOLERANCE 1.25f                       // times either
#define CONTACT_GAP (0.5f * SPECULATIVE_DISTANCE) // m, within which a pair is sure to have had a contact this step
#define CORE_SHARE 0.25f                          // of the inner radius
#define SINK_SHARE 0.5f                           // of the inner radius: how much deeper a step may take a part
#define FLOOR_ALIGNMENT 0.9f                      // the cosine within which a triangle faces as a support does

/// m. What stays this far above a plane meets nothing that is flush with it.
#define CLEAR_GAP (FLUSH_TOLERANCE + 2.0f * SENSE_GAP)

enum { MAX_ADVANCES = 48 };

sweep cn_make_sweep(const cairn_transform *start, const cairn_transform *end, vec3 local_center) {
    sweep s = {.start = *start, .end_rotation = end->q, .local_center = local_center};
    s.translation = position_sub(transform_apply(end, local_center), transform_apply(start, local_center));
    if (quat_dot(start->q, end->q) < 0.0f) {
        s.end_rotation = (quat){-end->q.x, -end->q.y, -end->q.z, -end->q.w};
    }
    // Blending quaternions that are an angle a apart turns fastest halfway, at 4 tan(a / 4).
    quat turn = quat_mul(s.end_rotation, quat_conjugate(start->q));
    s.spin = start == end ? VEC3_ZERO : vec3_scale(quat_vector(turn), 4.0f / (1.0f + turn.w));
    return s;
}

cairn_transform cn_sweep_at(const sweep *s, float fraction) {
    cairn_transform now = {position_add(s->start.p, vec3_scale(s->translation, fraction)), s->start.q};
    if (!vec3_is_zero(s->spin)) {
        vec3 axis = vec3_lerp(quat_vector(s->start.q), quat_vector(s->end_rotation), fraction);
        now.q = quat_normalize(
            (quat){axis.x, axis.y, axis.z, s->start.q.w + (s->end_rotation.w - s->start.q.w) * fraction});
        now.p = position_add(now.p,
                             vec3_sub(quat_rotate(s->start.q, s->local_center), quat_rotate(now.q, s->local_center)));
    }
    return now;
}

bounds cn_swept_bounds(const world *w, const sweep *s, const shape *moving, float margin) {
    cairn_aabb tight = cn_shape_aabb(w, moving, &s->start);
    vec3 slack = vec3_splat(min_f(vec3_length(s->spin), 2.0f) * moving->core_reach + CONTACT_GAP + margin);
    return cn_enclose((cairn_aabb){position_add(tight.lower, vec3_sub(vec3_min(s->translation, VEC3_ZERO), slack)),
                                   position_add(tight.upper, vec3_add(vec3_max(s->translation, VEC3_ZERO), slack))});
}

void cn_start_impact_search(impact_search *search, const world *w, const sweep *swept) {
    search->w = w;
    search->sweeps[1] = *swept;
    search->is_sensing = false;
    search->supported = NULL;
    search->supports.count = 0;
    search->after = (impact){.fraction = -1.0f};
    search->first = (impact){.fraction = 1.0f};
}

static bool precedes(const impact *a, const impact *b) {
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    for (int side = 0; side < 2; side++) {
        if (a->shapes[side] != b->shapes[side]) {
            return a->shapes[side] < b->shapes[side];
        }
        if (a->parts[side].child != b->parts[side].child) {
            return a->parts[side].child < b->parts[side].child;
        }
        if (a->parts[side].triangle != b->parts[side].triangle) {
            return a->parts[side].triangle < b->parts[side].triangle;
        }
    }
    return false;
}

static cairn_transform place_part(const impact_search *search, int side, const part *p, float fraction) {
    cairn_transform body_now = cn_sweep_at(&search->sweeps[side], fraction);
    return (cairn_transform){transform_apply(&body_now, p->placement.p), quat_mul(body_now.q, p->placement.q)};
}

static float reach_of(const sweep *s, const part *p) {
    return vec3_is_zero(s->spin) ? 0.0f
                                 : cn_convex_core_reach(&p->geometry, frame_unapply(p->placement, s->local_center));
}

static void offer(impact_search *search, const part *const parts[2], float fraction, const cairn_transform *place,
                  const closest_points *closest) {
    impact found = {fraction,
                    {search->shapes[0], search->shapes[1]},
                    {parts[0]->id, parts[1]->id},
                    transform_apply(place, closest->point_a),
                    quat_rotate(place->q, closest->normal)};
    if (precedes(&search->after, &found) && precedes(&found, &search->first)) {
        search->first = found;
    }
}

/// Steps by the time that the gap would take to close at the highest speed it could. Each pair of parts is swept over
/// the whole step, so that the order in which they come makes no difference. False if they start within `near`.
static bool advance(impact_search *search, const part *const parts[2], float near) {
    const sweep *sweeps = search->sweeps;
    const float reaches[2] = {reach_of(&sweeps[0], parts[0]), reach_of(&sweeps[1], parts[1])};
    float target = search->is_sensing ? SENSE_GAP : STOP_GAP;
    collision_cache cache = {0};
    float fraction = 0.0f;
    for (int i = 0;; i++) {
        cairn_transform obstacle = place_part(search, 0, parts[0], fraction);
        cairn_transform moving = place_part(search, 1, parts[1], fraction);
        frame relative = transform_relative(&obstacle, &moving);
        closest_points closest = cn_closest_points(&parts[0]->geometry, &parts[1]->geometry, &relative, &cache);
        if (i == 0) {
            if (closest.distance < near) {
                return false;
            }
            target = min_f(target, 0.5f * closest.distance);
        }
        // Out of steps, it is safe to stop a body here, but not to say that it has reached a sensor.
        if (closest.distance < GAP_TOLERANCE * target || (i == MAX_ADVANCES && !search->is_sensing)) {
            offer(search, parts, fraction, &obstacle, &closest);
            return true;
        }

        vec3 normal = quat_rotate(obstacle.q, closest.normal);
        float closing = vec3_dot(vec3_sub(sweeps[0].translation, sweeps[1].translation), normal) +
                        vec3_length(vec3_cross(sweeps[0].spin, normal)) * reaches[0] +
                        vec3_length(vec3_cross(sweeps[1].spin, normal)) * reaches[1];
        float gap = closest.distance - target;
        if (closing * (1.0f - fraction) <= gap || i == MAX_ADVANCES) {
            return true;
        }
        fraction += gap / closing;
    }
}

/// One shape of the swept body, and then each of its parts, against the obstacle's. All is in the frame that the
/// obstacle starts with.
typedef struct part_sweep {
    impact_search *search;
    cairn_geometry obstacle;
    frame body_ends[2];
    const part *moving;
    part_path path;
    float inner_radius;
} part_sweep;

/// A plane that a part of the obstacle lies beneath, and how the moving part passes over it.
typedef struct cover {
    plane surface;
    path_heights heights;
} cover;

/// A triangle matters only to what starts on a side that it has, and comes near its plane.
static bool may_meet_triangle(const part_sweep *swept, const part *obstacle, cover *top) {
    const vec3 *corners = obstacle->geometry.triangle.vertices;
    vec3 area = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    if (vec3_dot(area, vec3_sub(swept->path.centroids[0], corners[0])) < 0.0f) {
        if (!swept->search->is_sensing && !(obstacle->triangle_flags & TRIANGLE_DOUBLE_SIDED)) {
            return false;
        }
        area = vec3_negate(area);
    }
    top->surface.normal = vec3_normalize_or(area, VEC3_ZERO);
    top->surface.offset = vec3_dot(top->surface.normal, corners[0]);
    top->heights = cn_path_heights(&swept->path, &top->surface);
    return top->heights.least <= CLEAR_GAP;
}

static void cover_with_support(const part_sweep *swept, const support *above, cover *top) {
    const impact_search *search = swept->search;
    const cairn_transform *place = &search->sweeps[0].start;
    top->surface.normal = quat_unrotate(place->q, above->normal);
    top->surface.offset = above->offset + vec3_dot(above->normal, position_sub(search->supports.origin, place->p));
    top->heights = cn_path_heights(&swept->path, &top->surface);
}

/// Most sweeps come near nothing, so the supports are found only when one does.
static const support *support_above(impact_search *search, const part *obstacle) {
    if (search->supported) {
        cn_find_supports(search->w, search->supported, &search->supports);
        search->supported = NULL;
    }
    return cn_support_above(&search->supports, obstacle, &search->sweeps[0].start);
}

static bool faces_as_a_support(const support_set *supports, vec3 normal) {
    for (uint32_t i = 0; i < supports->count; i++) {
        if (vec3_dot(supports->planes[i].normal, normal) > FLOOR_ALIGNMENT) {
            return true;
        }
    }
    return false;
}

/// A body that lands on one end can swing the other far through the surface in one step, where its heart then jams it.
/// So it is swept against the obstacle set a little way beneath it.
static void limit_sinking(const part_sweep *swept, const part *obstacle, const cover *top) {
    float depth = max_f(-top->heights.start, 0.0f) + SINK_SHARE * swept->inner_radius;
    if (top->heights.least + depth <= CLEAR_GAP) {
        part lowered = *obstacle;
        lowered.placement.p = vec3_add_scaled(lowered.placement.p, top->surface.normal, -depth);
        advance(swept->search, (const part *const[]){&lowered, swept->moving}, SENSE_GAP);
    }
}

static void sweep_heart(const part_sweep *swept, const part *obstacle) {
    part heart = *swept->moving;
    heart.geometry.type = CAIRN_SHAPE_SPHERE;
    heart.geometry.sphere = (cairn_sphere){cn_convex_centroid(swept->path.geometry), CORE_SHARE * swept->inner_radius};
    advance(swept->search, (const part *const[]){obstacle, &heart}, SENSE_GAP);
}

static bool sweep_at_part(void *context, const part *obstacle) {
    part_sweep *swept = context;
    impact_search *search = swept->search;
    bool is_triangle = obstacle->geometry.type == CAIRN_SHAPE_TRIANGLE;
    cover top = {.heights.centroid = -FLT_MAX};
    if (is_triangle && !may_meet_triangle(swept, obstacle, &top)) {
        return true;
    }
    if (search->is_sensing) {
        advance(search, (const part *const[]){obstacle, swept->moving}, SENSE_GAP);
        return search->first.fraction == 1.0f;
    }

    // Sliding along what it touches, or over what is flush with that, is the solver's business. Then only its heart
    // must not pass through.
    const support *above = support_above(search, obstacle);
    if (!above && advance(search, (const part *const[]){obstacle, swept->moving}, CONTACT_GAP)) {
        return true;
    }
    if (above && !is_triangle) {
        cover_with_support(swept, above, &top);
    }
    if (top.heights.centroid <= CORE_SHARE * swept->inner_radius + CLEAR_GAP) {
        sweep_heart(swept, obstacle);
    }

    // A triangle has its own surface, unless it is the flush side of a seam. Any other part has the support above it.
    vec3 normal = quat_rotate(search->sweeps[0].start.q, top.surface.normal);
    bool has_surface = is_triangle ? !above || faces_as_a_support(&search->supports, normal) : above != NULL;
    if (has_surface && !vec3_is_zero(search->sweeps[1].spin)) {
        limit_sinking(swept, obstacle, &top);
    }
    return true;
}

static bool sweep_part(void *context, const part *moving) {
    part_sweep *swept = context;
    part_path *path = &swept->path;
    swept->moving = moving;
    swept->inner_radius = cn_convex_inner_radius(&moving->geometry);
    path->geometry = &moving->geometry;
    vec3 centroid = cn_convex_centroid(&moving->geometry);
    for (int end = 0; end < 2; end++) {
        path->ends[end] = frame_mul(swept->body_ends[end], moving->placement);
        path->centroids[end] = frame_apply(path->ends[end], centroid);
    }

    bounds box = cn_path_bounds(path);
    box = bounds_widen(box, vec3_splat(CONTACT_GAP));
    vec3 travel = vec3_sub(path->centroids[1], path->centroids[0]);
    bounds whole = {vec3_add(box.lower, vec3_min(travel, VEC3_ZERO)), vec3_add(box.upper, vec3_max(travel, VEC3_ZERO))};
    if (!is_composite(swept->obstacle.type) &&
        !bounds_overlap(whole, cn_convex_bounds(&swept->obstacle, QUAT_IDENTITY))) {
        return true;
    }
    // Over a short way, a box that stays still is the cheaper search.
    bool is_short = vec3_max_component(vec3_abs(travel)) < vec3_min_component(vec3_sub(box.upper, box.lower));
    return cn_visit_parts_along(&swept->obstacle, is_short ? whole : box, is_short ? VEC3_ZERO : travel, sweep_at_part,
                                swept);
}

void cn_find_impact(impact_search *search) {
    const sweep *own = &search->sweeps[1];
    const sweep *other = &search->sweeps[0];
    const shape *shapes[2] = {shape_at(search->w, search->shapes[0]), shape_at(search->w, search->shapes[1])};
    part_sweep swept;
    swept.search = search;
    swept.obstacle = shape_geometry(search->w, shapes[0]);
    swept.path.stray =
        stray_of_turn(vec3_length(own->spin), shapes[1]->core_reach) + vec3_length(other->spin) * shapes[0]->core_reach;

    frame start = transform_relative(&other->start, &own->start);
    quat end_rotation = quat_mul(quat_conjugate(other->start.q), own->end_rotation);
    vec3 end_center = vec3_add(frame_apply(start, own->local_center),
                               quat_unrotate(other->start.q, vec3_sub(own->translation, other->translation)));
    swept.body_ends[0] = start;
    swept.body_ends[1] = (frame){vec3_sub(end_center, quat_rotate(end_rotation, own->local_center)), end_rotation};

    cairn_geometry moving = shape_geometry(search->w, shapes[1]);
    cn_visit_parts(&moving, (bounds){vec3_splat(-FLT_MAX), vec3_splat(FLT_MAX)}, sweep_part, &swept);
}
