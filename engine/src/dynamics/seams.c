#include "dynamics/seams.h"

#include "dynamics/awake.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/flush_floor.h"
#include "dynamics/touch.h"
#include "geometry/convex.h"
#include "geometry/hull.h"

enum { SLOTS_PER_BATCH = 256 };

#define SEVERAL_FOOTINGS (NONE - 1)

/// The cosine below which a normal cannot be that of the same floor, seen at a slight tilt.
#define STEEP_ALIGNMENT 0.9f

float cn_extent_from(cairn_position origin, vec3 direction, const part *p, const cairn_transform *transform) {
    vec3 in_body = quat_unrotate(transform->q, direction);
    const cairn_plane *flat = &p->geometry.plane; // whose extent is finite along its own normal, rounding apart
    bool is_along_plane =
        p->geometry.type == CAIRN_SHAPE_PLANE && vec3_length_squared(vec3_sub(in_body, flat->normal)) <= SAME_NORMAL;
    float own = is_along_plane ? flat->offset : cn_convex_extent(&p->geometry, quat_unrotate(p->placement.q, in_body));
    return own + vec3_dot(in_body, p->placement.p) + vec3_dot(direction, position_sub(transform->p, origin));
}

part cn_contact_part(const world *w, const contact *c, int side) {
    cairn_geometry whole = shape_geometry(w, shape_at(w, c->shapes[side]));
    part_id id = contact_part_id(c, side);
    id.triangle = side == 0 ? cn_contact_triangle(w, c) : -1;
    return cn_get_part(&whole, id);
}

bool cn_is_on_immovable(const world *w, const contact *c) {
    uint32_t flags = c->home == HOME_SOLVER ? block_of(w, c)->flags[lane_in_block(c)] : 0;
    return (flags & MANIFOLD_IMMOVABLE_A) && !(flags & MANIFOLD_SWITCHED_OFF);
}

bool cn_is_by_immovable(const world *w, const contact *c) {
    uint32_t flags = c->home == HOME_SOLVER ? block_of(w, c)->flags[lane_in_block(c)] : 0;
    return (flags & MANIFOLD_IMMOVABLE_A) && !(flags & MANIFOLD_VETOED);
}

static support support_of(const world *w, uint32_t index, cairn_position origin) {
    const contact *c = contact_at(w, index);
    const manifold_block *block = block_of(w, c);
    part p = cn_contact_part(w, c, 0);
    const cairn_transform *transform = body_transform(w, body_at(w, c->bodies[0]));
    support plane = {.normal = cn_manifold_normal(w, c), .separation = FLT_MAX, .contact = index};
    plane.offset = cn_extent_from(origin, plane.normal, &p, transform);
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        plane.separation = min_f(plane.separation, block->separations[i][lane_in_block(c)]);
    }
    return plane;
}

/// The plane that a new one competes with: the same one, or else the farthest of a full set. Null if there is room.
static support *find_rival(support_set *set, const support *plane) {
    support *farthest = set->planes;
    for (support *old = set->planes; old < set->planes + set->count; old++) {
        if (vec3_length_squared(vec3_sub(old->normal, plane->normal)) <= SAME_NORMAL &&
            fabsf(old->offset - plane->offset) <= FLUSH_TOLERANCE) {
            return old;
        }
        farthest = old->separation > farthest->separation ? old : farthest;
    }
    return set->count == MAX_SUPPORTS ? farthest : NULL;
}

void cn_find_supports(const world *w, const body *b, support_set *set) {
    set->origin = body_transform(w, b)->p;
    set->count = 0;
    FOR_EACH_EDGE (edge, w, b) {
        if (!cn_is_on_immovable(w, contact_at(w, edge / 2))) {
            continue;
        }
        support plane = support_of(w, edge / 2, set->origin);
        support *rival = find_rival(set, &plane);
        if (!rival) {
            set->planes[set->count++] = plane;
        } else if (plane.separation < rival->separation) {
            *rival = plane;
        }
    }
}

static bool is_beneath(const support_set *set, const support *plane, const part *p, const cairn_transform *transform) {
    return cn_extent_from(set->origin, plane->normal, p, transform) <= plane->offset + FLUSH_TOLERANCE;
}

const support *cn_support_above(const support_set *set, const part *p, const cairn_transform *transform) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (is_beneath(set, &set->planes[i], p, transform)) {
            return &set->planes[i];
        }
    }
    return NULL;
}

/// How squarely the best placed face of a box or a hull meets a push along a normal in its own frame, as a cosine.
static float squareness(const cairn_geometry *geometry, vec3 normal) {
    if (geometry->type == CAIRN_SHAPE_BOX) {
        vec3 along = quat_unrotate(geometry->box.rotation, normal);
        return max_f(max_f(fabsf(along.x), fabsf(along.y)), fabsf(along.z));
    }
    const polytope *faces = &geometry->hull->shape;
    float best = 0.0f;
    for (uint32_t i = 0; i < faces->face_count; i++) {
        best = max_f(best, -vec3_dot(polytope_plane(faces, i).normal, normal));
    }
    return best;
}

/// Whether a normal leans away from a plane's because a flat side of the body does. A body that is tilted across a seam
/// needs both. One that lies level does not: that normal only points from the next tile's edge to a corner of its own.
static bool follows_tilt(const world *w, const support *plane, const contact *c, vec3 normal) {
    part p = cn_contact_part(w, c, 1);
    if (p.geometry.type != CAIRN_SHAPE_BOX && p.geometry.type != CAIRN_SHAPE_HULL) {
        return false;
    }
    quat rotation = quat_mul(body_transform(w, body_at(w, c->bodies[1]))->q, p.placement.q);
    return squareness(&p.geometry, quat_unrotate(rotation, normal)) >=
           squareness(&p.geometry, quat_unrotate(rotation, plane->normal));
}

/// Whether a plane's normal is the true one where a manifold's differs from it.
static bool outranks(const world *w, const support *plane, const contact *c, const manifold_record *record) {
    vec3 normal = vec3_from(record->normal);
    if (vec3_dot(normal, plane->normal) < STEEP_ALIGNMENT) {
        return true;
    }
    // A body is always nearer to the floor than to a seam in it.
    return plane->separation < least_separation(record) &&
           vec3_length_squared(vec3_sub(normal, plane->normal)) > SAME_NORMAL && !follows_tilt(w, plane, c, normal);
}

/// Whether a manifold is lower than the plane holds the body, as under the other leg of a table on a step. Its points
/// are only a hint, since they lie between shapes that may be apart, and are flattened onto one plane. So they count
/// only if the body's part does reach that low.
static bool dips_below(const world *w, const support_set *set, const support *plane, const contact *c,
                       const manifold_record *record) {
    float lowest = plane->offset + min_f(plane->separation, 0.0f) - FLUSH_TOLERANCE;
    part p = cn_contact_part(w, c, 1);
    const cairn_transform *transform = body_transform(w, body_at(w, c->bodies[1]));
    if (-cn_extent_from(set->origin, vec3_negate(plane->normal), &p, transform) >= lowest) {
        return false;
    }
    vec3 center = position_sub(cn_manifold_center(w, c, record), set->origin);
    for (uint32_t i = 0; i < (uint32_t)record->point_count; i++) {
        if (vec3_dot(plane->normal, vec3_add(center, cn_point_offset(record, i))) < lowest) {
            return true;
        }
    }
    return false;
}

/// Seams within one surface have been dealt with already, for each convex part that meets it.
static bool is_between_same_parts(const contact *a, const contact *b) {
    return a->shapes[0] == b->shapes[0] && a->children[0] == b->children[0] && a->shapes[1] == b->shapes[1] &&
           a->children[1] == b->children[1];
}

static bool is_ghost(const world *w, const support_set *set, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    for (const support *plane = set->planes; plane < set->planes + set->count; plane++) {
        const contact *holder = contact_at(w, plane->contact);
        if (is_between_same_parts(holder, c) || !cn_is_on_immovable(w, holder) || !outranks(w, plane, c, &record) ||
            dips_below(w, set, plane, c, &record)) {
            continue;
        }
        part p = cn_contact_part(w, c, 0);
        if (is_beneath(set, plane, &p, body_transform(w, body_at(w, c->bodies[0])))) {
            return true;
        }
    }
    return false;
}

static bool holds_a_plane(const support_set *set, uint32_t contact_index) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->planes[i].contact == contact_index) {
            return true;
        }
    }
    return false;
}

/// Whether a body touches two immovable surfaces, at least one of them just collided: only then can much have changed.
static bool may_be_on_seam(const world *w, const body *b) {
    const contact *first = NULL;
    bool has_two = false;
    bool has_fresh = false;
    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        if (cn_is_on_immovable(w, c)) {
            const manifold_block *block = block_of(w, c);
            first = first ? first : c;
            has_two |= c->shapes[0] != first->shapes[0] || c->children[0] != first->children[0];
            has_fresh |= vec3_is_zero(read_vec3_lane(block->drift, lane_in_block(c)));
        }
    }
    return has_two && has_fresh;
}

// Each of these manifolds has one dynamic body, so no two workers write to the same one.
static void switch_off_ghosts(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    world *w = context;
    for (uint32_t slot = max_u32(begin, 1); slot < end; slot++) {
        const body *b = body_in_slot(w, slot);
        if (w->scratch.footings.data[slot] != SEVERAL_FOOTINGS || !may_be_on_seam(w, b)) {
            continue;
        }
        support_set set;
        cn_find_supports(w, b, &set);
        FOR_EACH_EDGE (edge, w, b) {
            const contact *c = contact_at(w, edge / 2);
            if (edge % 2 == 1 && cn_is_on_immovable(w, c) && is_ghost(w, &set, c)) {
                cn_switch_off(w, c, MANIFOLD_GHOST);
                cn_expire_contact(w, edge / 2);
                if (holds_a_plane(&set, edge / 2)) {
                    cn_find_supports(w, b, &set); // for another contact in that plane to take its place
                }
            }
        }
        cn_settle_on_floor(w, b);
    }
}

/// Notes the immovable shape that each body touches, or that it may touch several surfaces. Returns whether any may.
/// Such contacts take the last colours, and their blocks are far cheaper to read than every body's list.
static bool find_footings(const world *w) {
    uint32_t *footings = w->scratch.footings.data;
    memset(footings, UINT8_MAX, w->state.core.slot_count * sizeof *footings);
    bool has_several = false;
    for (uint32_t index = 0; index < w->state.manifold_blocks.count; index++) {
        const manifold_block *block = &w->state.manifold_blocks.data[index];
        block_label label = w->state.block_labels.data[index];
        for (uint32_t lane = 0; lane < label.lane_count && label.bucket >= OVERFLOW_BUCKET / 2; lane++) {
            uint32_t shape_index = block->shapes[0][lane];
            uint32_t *footing = &footings[block->slots[1][lane]];
            if (block->flags[lane] & MANIFOLD_IMMOVABLE_A) {
                bool is_one_surface = shape_at(w, shape_index)->type != CAIRN_SHAPE_COMPOUND;
                bool is_alone = (*footing == NONE) | ((*footing == shape_index) & is_one_surface);
                *footing = is_alone ? shape_index : SEVERAL_FOOTINGS;
                has_several |= !is_alone;
            }
        }
    }
    return has_several;
}

bool cn_reserve_seams(world *w) {
    return array_reserve(w->scratch.footings, w->state.poses.capacity);
}

void cn_switch_off_ghosts(world *w) {
    if (w->state.core.seams_are_stale && find_footings(w)) {
        cn_parallel_for(w->crew, w->state.core.slot_count, SLOTS_PER_BATCH, switch_off_ghosts, w);
    }
    w->state.core.seams_are_stale = false;
}
