#include "systems/character_survey.h"

#include "collision/distance.h"
#include "collision/separation.h"
#include "collision/shape_ray.h"
#include "dynamics/broad_phase.h"
#include "dynamics/joint.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"
#include "systems/character_triangles.h"

/// Of the radius. Gathering this much more than one survey needs usually serves the next ones too.
#define GATHER_MARGIN 0.1f

static const obstacle no_obstacle = {.label.shape = NONE, .gap = FLT_MAX, .lift = -FLT_MAX, .rank = FLT_MAX};

void cn_start_surroundings(surroundings *s, const world *w, const character *c, cairn_position feet) {
    s->w = w;
    s->c = c;
    s->origin = (cairn_transform){feet, character_transform(w, c)->q};
    s->height = c->height;
    s->ignored_body = NONE;
    s->pace = VEC3_ZERO;
    s->pace_margin = 0.0f;
    s->ignores_riders = false;
    s->heeds_only_statics = false;
    s->excuses_overlaps = true;
    s->has_excused_heavy_body = false;
    forget_surroundings(s);
}

// Measuring.

typedef struct surveyor {
    surroundings *s;
    vec3 feet;
    float reach; ///< the greatest gap that counts
    survey found;
} surveyor;

static bool comes_before(part_label a, part_label b) {
    if (a.shape != b.shape) {
        return a.shape < b.shape;
    }
    return a.id.child != b.id.child ? a.id.child < b.id.child : a.id.triangle < b.id.triangle;
}

/// The gap, but for a deep overlap with something that moves. Getting out of that takes several strides, and the level
/// must be heard before one of them goes through it.
static float rank_of(const surroundings *s, const obstacle *o) {
    float deep = -0.25f * s->c->settings.radius;
    bool is_deferred = o->gap < deep && body_at(s->w, shape_at(s->w, o->label.shape)->body)->type != CAIRN_BODY_STATIC;
    return is_deferred ? deep + 1e-3f * (o->gap - deep) : o->gap;
}

static void consider(surveyor *v, obstacle *o) {
    o->rank = rank_of(v->s, o);
    bool is_floor = o->normal.y >= v->s->c->slope_cosine;
    if (o->normal.y >= LEAST_TILT) {
        o->lift = -o->gap / o->normal.y;
        obstacle *best = is_floor ? &v->found.floor : &v->found.slope;
        if (o->lift > best->lift || (o->lift == best->lift && comes_before(o->label, best->label))) {
            *best = *o;
        }
    }
    obstacle *wall = &v->found.wall;
    if (!is_floor && (o->rank < wall->rank || (o->rank == wall->rank && comes_before(o->label, wall->label)))) {
        *wall = *o;
    }
}

static void survey_triangles(surveyor *v, const near_triangles *t) {
    float radius = v->s->c->settings.radius;
    vec3 base = {v->feet.x, v->feet.y + radius, v->feet.z};
    axis_gaps measured = measure_triangles(t, base, wide_splat(v->s->height - 2.0f * radius));
    wide gap = wide_sub(measured.distance, wide_splat(radius + CHARACTER_SKIN));

    _Alignas(16) float gaps[BATCH_LANES];
    vector_block normals, points;
    wide_store(gaps, gap);
    block_store(&normals, measured.normal);
    block_store(&points, wide3_add(measured.point, wide3_splat(base)));
    FOR_EACH_BIT (lane, t->lanes & mask_bits(wide_less_equal(gap, wide_splat(v->reach)))) {
        consider(v, &(obstacle){t->labels[lane], gaps[lane], 0.0f, block_get(&normals, lane), block_get(&points, lane),
                                0.0f});
    }
}

/// A box's nearest point to the lower end of the axis is its nearest to all of it, if it is no higher.
static bool measure_box_beneath(const near_convex *part, vec3 base, closest_points *found) {
    const cairn_box *box = &part->geometry.box;
    frame placement = frame_mul(part->placement, (frame){box->center, box->rotation});
    vec3 local = frame_unapply(placement, base);
    vec3 inside = vec3_limit(local, box->half_extents);
    vec3 offset = quat_rotate(placement.q, vec3_sub(local, inside));
    *found = (closest_points){vec3_length(offset), vec3_normalize_or(offset, VEC3_ZERO), vec3_sub(base, offset), base};
    return offset.y >= 0.0f && !vec3_is_zero(found->normal);
}

/// Between a part's surface and the capsule's axis.
static closest_points measure_convex(const surroundings *s, const near_convex *part, vec3 feet) {
    float radius = s->c->settings.radius;
    closest_points found;
    if (part->geometry.type == CAIRN_SHAPE_BOX &&
        measure_box_beneath(part, (vec3){feet.x, feet.y + radius, feet.z}, &found)) {
        return found;
    }
    cairn_geometry axis = cn_character_capsule(radius, s->height);
    axis.capsule.radius = 0.0f;
    frame pose = frame_mul(frame_inverse(part->placement), (frame){feet, QUAT_IDENTITY});
    found = cn_closest_points(&part->geometry, &axis, &pose, &(collision_cache){0});
    if (vec3_is_zero(found.normal)) {
        placed_convex a = cn_place_convex(&part->geometry, NULL);
        placed_convex b = cn_place_convex(&axis, &pose);
        separation deep = cn_separate(&a, &b, (separation_goal){-DBL_MAX, DBL_MAX, 1e-5});
        found.distance = (float)deep.distance;
        found.normal = dvec3_narrow(deep.normal);
        found.point_a = dvec3_narrow(deep.point_a);
    }
    found.normal = quat_rotate(part->placement.q, found.normal);
    found.point_a = frame_apply(part->placement, found.point_a);
    return found;
}

/// Characters move at the same time, so each keeps to its own side of the plane midway between them. Both find that
/// plane from where their bodies are, which the solver has moved along with their ground.
static obstacle measure_character(const surroundings *s, const near_convex *part, vec3 feet) {
    const body *own = body_at(s->w, s->c->body);
    vec3 from = transform_unapply(&s->origin, body_transform(s->w, own)->p);
    closest_points found = measure_convex(s, part, from);
    float gap = found.distance - s->c->settings.radius - CHARACTER_SKIN;
    if (found.distance + part->geometry.capsule.radius < CHARACTER_TOLERANCE) { // their axes meet
        found.normal = (vec3){own->first_shape < part->label.shape ? -1.0f : 1.0f, 0.0f, 0.0f};
    }
    return (obstacle){part->label,   0.5f * gap + vec3_dot(found.normal, vec3_sub(feet, from)),
                      0.0f,          found.normal,
                      found.point_a, 0.0f};
}

static bool is_rider(const surroundings *s, uint32_t character_body) {
    const character *other = character_of_body(s->w, character_body);
    return !(other->motion.flags & CHARACTER_WEDGED) && ground_body_of(s->w, other) == s->c->body;
}

static void survey_convex(surveyor *v, const near_convex *part) {
    surroundings *s = v->s;
    const body *b = body_at(s->w, shape_at(s->w, part->label.shape)->body);
    float clearance = s->c->settings.radius + CHARACTER_SKIN;
    obstacle o;
    if (b->flags & BODY_OF_CHARACTER) {
        if (s->ignores_riders && is_rider(s, shape_at(s->w, part->label.shape)->body)) {
            return;
        }
        o = measure_character(s, part, v->feet);
    } else {
        closest_points found = measure_convex(s, part, v->feet);
        o = (obstacle){part->label, found.distance - clearance, 0.0f, found.normal, found.point_a, 0.0f};
    }
    if (o.gap < 0.0f && b->type == CAIRN_BODY_DYNAMIC && s->excuses_overlaps && !gives_way_to(s->c, b, o.normal.y)) {
        float at_start = measure_convex(s, part, VEC3_ZERO).distance - clearance;
        o.gap -= min_f(at_start, 0.0f);
        s->has_excused_heavy_body |= at_start < -CHARACTER_TOLERANCE && b->mass_data.mass > s->c->settings.mass;
    }
    if (o.gap <= v->reach) {
        consider(v, &o);
    }
}

static void survey_held_parts(surveyor *v) {
    for (uint32_t i = 0; i < v->s->batch_count; i++) {
        survey_triangles(v, &v->s->batches[i]);
    }
    for (uint32_t i = 0; i < v->s->convex_count; i++) {
        survey_convex(v, &v->s->convexes[i]);
    }
}

// Gathering.

/// A box about a frame's image of another.
static bounds enclose_in(bounds box, frame placement) {
    mat3 axes = mat3_from_quat(placement.q);
    vec3 center = vec3_add(mat3_apply(axes, vec3_lerp(box.lower, box.upper, 0.5f)), placement.p);
    vec3 half = mat3_apply(mat3_abs(axes), vec3_scale(vec3_sub(box.upper, box.lower), 0.5f));
    return (bounds){vec3_sub(center, half), vec3_add(center, half)};
}

static bounds in_world(const cairn_transform *origin, bounds box) {
    box = enclose_in(box, (frame){VEC3_ZERO, origin->q});
    return cn_enclose((cairn_aabb){position_add(origin->p, box.lower), position_add(origin->p, box.upper)});
}

static bounds capsule_bounds(float radius, float height, vec3 feet, float reach, float depth) {
    float side = radius + reach;
    return (bounds){vec3_sub(feet, (vec3){side, depth, side}), vec3_add(feet, (vec3){side, height + reach, side})};
}

static bool is_heeded(const surroundings *s, const shape *other) {
    const world *w = s->w;
    const body *own = body_at(w, s->c->body);
    return other->body != s->c->body && other->body != s->ignored_body && !(other->flags & SHAPE_SENSOR) &&
           cn_filters_agree(shape_at(w, own->first_shape), other) &&
           (own->joint_count == 0 || !cn_joint_forbids_contact(w, s->c->body, other->body));
}

static bool is_companion(const surroundings *s, const body *b) {
    return s->pace_margin > 0.0f && is_awake(b) &&
           vec3_length(vec3_sub(body_velocity_at(s->w, b, s->origin.p), s->pace)) < s->pace_margin;
}

/// Reads a shape's geometry, and gives the frame of its body. A plane is restated about the character, since its body
/// may be any distance away.
static frame place_shape(const surroundings *s, const shape *record, cairn_geometry *geometry) {
    read_shape_geometry(s->w, record, geometry);
    const cairn_transform *transform = body_transform(s->w, body_at(s->w, record->body));
    frame placement = transform_relative(&s->origin, transform);
    if (geometry->type == CAIRN_SHAPE_PLANE) {
        vec3 normal = quat_rotate(transform->q, geometry->plane.normal);
        double height = (double)normal.x * (s->origin.p.x - transform->p.x) +
                        (double)normal.y * (s->origin.p.y - transform->p.y) +
                        (double)normal.z * (s->origin.p.z - transform->p.z);
        geometry->plane.offset = (float)((double)geometry->plane.offset - height);
        placement.p = VEC3_ZERO;
    }
    return placement;
}

typedef struct gatherer {
    surveyor *v;
    bounds box;
    uint32_t shape;
    frame placement; ///< of that shape's body
    mat3 axes;
} gatherer;

/// When there are more parts than it can hold, it measures them a load at a time.
static void make_room(surveyor *v, bool is_full) {
    surroundings *s = v->s;
    if (is_full) {
        survey_held_parts(v);
        s->batch_count = s->convex_count = 0;
        forget_surroundings(s);
    }
}

static bool gather_triangles(void *context, const triangle_batch *batch) {
    const gatherer *g = context;
    const wide3 axes[3] = {wide3_splat(g->axes.x), wide3_splat(g->axes.y), wide3_splat(g->axes.z)};
    wide3 corners[3];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        corners[i] = wide3_add(wide3_combine(axes, block_load(&batch->vertices[i])), wide3_splat(g->placement.p));
    }
    wide3 normal = wide3_cross(wide3_sub(corners[1], corners[0]), wide3_sub(corners[2], corners[0]));
    wide area = wide3_length(normal);

    make_room(g->v, g->v->s->batch_count == NEAR_BATCH_CAPACITY);
    near_triangles *t = &g->v->s->batches[g->v->s->batch_count++];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        block_store(&t->vertices[i], corners[i]);
    }
    block_store(&t->normal, wide3_scale(normal, wide_inverse_or_zero(area)));
    t->lanes = batch->lanes & mask_bits(wide_greater(area, wide_splat(FLT_MIN)));
    t->is_double_sided = batch->source->is_double_sided;
    for (uint32_t lane = 0; lane < BATCH_LANES; lane++) {
        t->labels[lane] = (part_label){g->shape, batch_part_id(batch, lane)};
    }
    return true;
}

static bool gather_convex(void *context, const part *p) {
    const gatherer *g = context;
    make_room(g->v, g->v->s->convex_count == NEAR_CONVEX_CAPACITY);
    g->v->s->convexes[g->v->s->convex_count++] =
        (near_convex){p->geometry, frame_mul(g->placement, p->placement), {g->shape, p->id}};
    return true;
}

static bool gather_shape(void *context, uint32_t index) {
    gatherer *g = context;
    const shape *record = shape_at(g->v->s->w, index);
    if (is_heeded(g->v->s, record) && !is_companion(g->v->s, body_at(g->v->s->w, record->body))) {
        cairn_geometry geometry;
        g->shape = index;
        g->placement = place_shape(g->v->s, record, &geometry);
        g->axes = mat3_from_quat(g->placement.q);
        bounds box = enclose_in(g->box, frame_inverse(g->placement));
        cn_visit_batches(&geometry, &box, VEC3_ZERO, gather_triangles, gather_convex, g);
    }
    return true;
}

static void visit_shapes(const surroundings *s, bounds box, float stride, tree_visitor *visit, void *context) {
    tree_query(&s->w->state, TREE_STATIC, in_world(&s->origin, box), visit, context);
    if (!s->heeds_only_statics) {
        box = bounds_widen(box, vec3_splat(stride));
        tree_query(&s->w->state, TREE_MOVING, in_world(&s->origin, box), visit, context);
    }
}

survey cn_survey(surroundings *s, vec3 feet, float reach, float depth) {
    surveyor v = {s, feet, max_f(reach, depth), {no_obstacle, no_obstacle, no_obstacle}};
    float radius = s->c->settings.radius;
    bounds needed = capsule_bounds(radius, s->height, feet, reach + CHARACTER_SKIN, depth + CHARACTER_SKIN);
    if (!bounds_equal(bounds_union(needed, s->covered), s->covered)) {
        vec3 margin = vec3_splat(GATHER_MARGIN * radius);
        gatherer g = {.v = &v, .box = {vec3_sub(needed.lower, margin), vec3_add(needed.upper, margin)}};
        s->covered = g.box;
        s->batch_count = s->convex_count = 0;
        // Another character may be coming the other way as fast.
        float stride = min_f(vec3_length(feet), 2.0f * radius);
        visit_shapes(s, g.box, stride, gather_shape, &g);
    }
    survey_held_parts(&v);

    // The edges within a steep slope would pass for floors, but lie no further out than the slope.
    const obstacle *slope = &v.found.slope;
    if (slope->lift > v.found.floor.lift &&
        vec3_dot(slope->normal, vec3_sub(v.found.floor.point, slope->point)) <= CHARACTER_TOLERANCE) {
        v.found.floor = no_obstacle;
    }
    return v.found;
}

// Rays and neighbours.

typedef struct sounding {
    const surroundings *s;
    vec3 from;
    float depth;
    obstacle found;
} sounding;

static bool sound_shape(void *context, uint32_t index) {
    sounding *ray = context;
    const shape *record = shape_at(ray->s->w, index);
    if (!is_heeded(ray->s, record) || character_of_body(ray->s->w, record->body)) {
        return true;
    }
    cairn_geometry geometry;
    frame placement = place_shape(ray->s, record, &geometry);
    vec3 down = {0.0f, -ray->depth, 0.0f};
    part_hit hit;
    if (cn_cast_ray_at_geometry(&geometry, frame_unapply(placement, ray->from), quat_unrotate(placement.q, down), 1.0f,
                                &hit)) {
        float gap = hit.hit.fraction * ray->depth;
        if (gap < ray->found.gap || (gap == ray->found.gap && index < ray->found.label.shape)) {
            ray->found = (obstacle){{index, hit.id},
                                    gap,
                                    -gap,
                                    quat_rotate(placement.q, hit.hit.normal),
                                    vec3_add_scaled(ray->from, down, hit.hit.fraction),
                                    0.0f};
        }
    }
    return true;
}

obstacle cn_sound(const surroundings *s, vec3 from, float depth) {
    sounding ray = {s, from, depth, no_obstacle};
    visit_shapes(s, capsule_bounds(0.0f, 0.0f, from, CHARACTER_SKIN, depth), 0.0f, sound_shape, &ray);
    return ray.found;
}

typedef struct roll_call {
    const surroundings *s;
    float least_vertical_speed;
    bool has_companion;
} roll_call;

static bool is_stranger(void *context, uint32_t index) {
    roll_call *call = context;
    const surroundings *s = call->s;
    const shape *record = shape_at(s->w, index);
    const body *b = body_at(s->w, record->body);
    call->has_companion =
        is_companion(s, b) && is_heeded(s, record) &&
        fabsf(vec3_dot(body_velocity_at(s->w, b, s->origin.p), s->c->up)) >= call->least_vertical_speed;
    return !call->has_companion;
}

bool cn_has_companion(const surroundings *s, float reach, float least_vertical_speed) {
    roll_call call = {s, least_vertical_speed, false};
    bounds box = capsule_bounds(s->c->settings.radius, s->height, VEC3_ZERO, reach, reach);
    tree_query(&s->w->state, TREE_MOVING, in_world(&s->origin, box), is_stranger, &call);
    return call.has_companion;
}

typedef struct lookout {
    const world *w;
    bool has_seen;
} lookout;

static bool is_quiet(void *context, uint32_t index) {
    lookout *look = context;
    const shape *record = shape_at(look->w, index);
    const body *b = body_at(look->w, record->body);
    look->has_seen = is_awake(b) && !(b->flags & BODY_OF_CHARACTER) && !(record->flags & SHAPE_SENSOR);
    return !look->has_seen;
}

bool cn_is_anything_stirring(const world *w, const character *c) {
    lookout look = {w, false};
    if (w->state.core.slot_count > 1) {
        tree_query(&w->state, TREE_MOVING, w->state.proxies.data[body_at(w, c->body)->first_shape].fat, is_quiet,
                   &look);
    }
    return look.has_seen;
}
