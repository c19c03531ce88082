// A convex shape against a chain, with no ghost collisions.
//
// A link is collided as a segment. At an end where the chain goes on, the only normals that a real surface has are
// those between the two links' own, and only if the corner is convex. A touch with any other is a ghost: the link then
// pushes along its own normal, or leaves the shape to its neighbour.
#include "collision/flat_pair.h"
#include "geometry/mesh.h"

/// Normals within this sine of each other are the same.
#define SAME_LEAN 1e-3f

/// The cosine of 15 degrees. Beyond a sharper convex corner, a shape can reach far behind a link and not be in it.
#define GENTLE_CORNER 0.966f

typedef struct chain_pair {
    part_query *query;
    flat_convex shape;
    vec2 centroid;
} chain_pair;

typedef enum verdict { TOUCH_IS_REAL, USE_OWN_NORMAL, LEAVE_TO_NEIGHBOR } verdict;

/// The direction in which the chain goes on from one end of a link, away from it. False if it ends there.
static bool find_onward(const cairn_mesh *chain, uint32_t link, uint32_t end, vec2 *onward) {
    uint32_t count = chain->summary.triangle_count;
    uint32_t neighbor = (link + (end == 1 ? 1 : count - 1)) % count;
    vec2 along = vec2_sub(cn_chain_point(chain, neighbor, end), cn_chain_point(chain, neighbor, 1 - end));
    *onward = vec2_normalize_or(along, (vec2){0.0f, 0.0f});
    return cn_chain_continues(chain, end == 1 ? link : neighbor);
}

/// `front` is the link's normal on the shape's side, and `normal` that of the touch.
static verdict judge(const chain_pair *pair, uint32_t link, vec2 along, vec2 front, vec2 normal) {
    float lean = vec2_dot(normal, along);
    if (fabsf(lean) <= SAME_LEAN) {
        return vec2_dot(normal, front) > 0.0f ? TOUCH_IS_REAL : LEAVE_TO_NEIGHBOR;
    }
    uint32_t end = lean > 0.0f;
    vec2 onward;
    if (!find_onward(pair->query->a->mesh.mesh, link, end, &onward)) {
        return TOUCH_IS_REAL;
    }
    bool is_convex = vec2_dot(onward, front) < 0.0f;
    bool is_on_corner = is_convex && vec2_dot(normal, onward) <= SAME_LEAN;
    if (pair->shape.count == 1) {
        // One link answers for the corner: the one that ends there, unless the circle is behind it.
        vec2 onward_front = vec2_cross(along, front) * lean > 0.0f ? vec2_left(onward) : vec2_right(onward);
        bool is_mine = end == 1 || vec2_dot(normal, onward_front) < SAME_LEAN;
        return is_on_corner && is_mine ? TOUCH_IS_REAL : LEAVE_TO_NEIGHBOR;
    }
    if (is_on_corner) {
        return TOUCH_IS_REAL;
    }
    float straightness = end == 1 ? vec2_dot(along, onward) : -vec2_dot(along, onward);
    return is_convex && straightness < GENTLE_CORNER ? LEAVE_TO_NEIGHBOR : USE_OWN_NORMAL;
}

static bool collide_link(void *context, const part *upright) {
    const chain_pair *pair = context;
    part_query *query = pair->query;
    const vec3 *ends = upright->geometry.triangle.vertices;
    flat_convex link;
    set_flat_segment(&link, flatten(ends[0]), flatten(ends[1]), 0.0f);
    uint32_t side = vec2_dot(link.normals[0], vec2_sub(pair->centroid, link.corners[0])) < 0.0f;
    if (side == 1 && !(upright->triangle_flags & TRIANGLE_DOUBLE_SIDED)) {
        return true;
    }
    part_manifold found = {.parts = {upright->id}};
    manifold *contact = &found.contact;
    cn_collide_flat(&link, &pair->shape, query->margin, contact);
    float gap = contact->distance;
    if (contact->point_count > 0) {
        verdict outcome = judge(pair, (uint32_t)upright->id.triangle, vec2_left(link.normals[0]), link.normals[side],
                                flatten(contact->normal));
        if (outcome == USE_OWN_NORMAL) {
            cn_touch_flat_side(&link, side, &pair->shape, query->margin, contact);
        }
        contact->point_count = outcome == LEAVE_TO_NEIGHBOR ? 0 : contact->point_count;
    }
    if (contact->point_count > 0) {
        query->sink(query->context, &found);
    } else {
        query->gap = min_f(query->gap, max_f(gap, 0.0f));
    }
    return true;
}

void cn_collide_chain(part_query *query) {
    chain_pair pair;
    pair.query = query;
    pair.centroid = flatten(frame_apply(query->b_in_a, cn_convex_centroid(query->b)));
    cn_flatten_convex(query->b, heading_of(query->b_in_a.q), flatten(query->b_in_a.p), &pair.shape);
    cn_visit_parts(query->a, query->box, collide_link, &pair);
}
