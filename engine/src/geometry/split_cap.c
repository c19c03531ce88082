// Each hole is bridged to the outline round it, the ring that results is cut into ears, and edges are then flipped
// towards the Delaunay triangulation, which rids it of slivers.
//
// Each of those steps keeps the border of the triangles equal to the rim, whatever the geometry decides. So a cap
// closes its mesh even where rounding or overlapping parts have made the rim cross itself.
#include "base/sort.h"
#include "geometry/split_rim.h"
#include "geometry/triangle.h"

/// An edge is flipped if the cotangents of the angles that face it add up to less than minus this. The margin keeps
/// rounding from flipping the chords of a circle.
#define FLIP_MARGIN 1e-2

/// Bounds the work on a rim that is made to need a flip for every pair of its points.
enum { FLIPS_PER_TRIANGLE = 256 };

typedef struct ring_node {
    flat_point point;
    uint32_t vertex;
    uint32_t previous, next;
    uint32_t left, right; ///< in the order of x, or NONE
    uint32_t behind;      ///< the side of a triangle that lies beyond the edge to the next node, or NONE
    uint32_t bridge;      ///< the hole whose bridge that edge is, or NONE
} ring_node;

typedef struct cap_loop {
    uint32_t rightmost; ///< a node
    flat_point lower, upper;
    double area;          ///< doubled; negative for a hole
    uint32_t parent;      ///< of a hole: the least outline that holds it, or NONE
    uint32_t bridge_side; ///< the first side that a triangle has on its bridge, or NONE
} cap_loop;

/// Side 3t + i of triangle t runs from its corner i to the next.
typedef struct capper {
    ring_node *nodes;
    cap_loop *loops;
    uint32_t *corners; ///< nodes, and in the end vertices
    uint32_t *twins;   ///< by side; NONE on the rim
    uint32_t *pending; ///< sides that may want flipping
    bool *is_pending;
    uint64_t *keys, *spare_keys;
    uint32_t node_count, loop_count, corner_count;
    double rounding; ///< m, by which a point may be out of place
} capper;

#define FOR_EACH_NODE(index, c, start)              \
    for (uint32_t index = (start); (index) != NONE; \
         (index) = (c)->nodes[index].next == (start) ? NONE : (c)->nodes[index].next)

static bool are_same(flat_point a, flat_point b) {
    return a.x == b.x && a.y == b.y;
}

static double dot_from(flat_point origin, flat_point a, flat_point b) {
    return (a.x - origin.x) * (b.x - origin.x) + (a.y - origin.y) * (b.y - origin.y);
}

/// Sorts by x, which is the value of a float, and then by index.
static uint64_t key_along_x(double x, uint32_t index) {
    return (uint64_t)ordered_bits((float)x + 0.0f) << 32 | index;
}

static bool opens_towards(const capper *c, uint32_t node, flat_point p) {
    const ring_node *n = &c->nodes[node];
    return is_within_corner(c->nodes[n->previous].point, n->point, c->nodes[n->next].point, p);
}

static double turn_at(const capper *c, uint32_t node) {
    const ring_node *n = &c->nodes[node];
    return flat_turn(c->nodes[n->previous].point, n->point, c->nodes[n->next].point);
}

static void link_nodes(capper *c, uint32_t from, uint32_t to) {
    c->nodes[from].next = to;
    c->nodes[to].previous = from;
}

static void add_loop(capper *c, const rim *r, rim_path path) {
    uint32_t first = c->node_count;
    for (uint32_t i = 0; i < path.count; i++) {
        uint32_t vertex = r->vertices[path.first + i];
        c->rounding =
            max_d(c->rounding, LEAST_TOLERANCE_SHARE * (double)vec3_max_component(vec3_abs(r->positions[vertex])));
        c->nodes[c->node_count++] = (ring_node){.point = flatten(r->positions[vertex], r->normal),
                                                .vertex = vertex,
                                                .previous = first + (i + path.count - 1) % path.count,
                                                .next = first + (i + 1) % path.count,
                                                .behind = NONE,
                                                .bridge = NONE};
    }
    c->loops[c->loop_count++].rightmost = first;
}

static void measure_loop(const capper *c, cap_loop *loop) {
    uint32_t start = loop->rightmost;
    flat_point origin = c->nodes[start].point;
    *loop = (cap_loop){start, origin, origin, 0.0, NONE, NONE};
    FOR_EACH_NODE (node, c, start) {
        flat_point p = c->nodes[node].point;
        // Of two nodes at one place, a bridge needs the one that faces right.
        if (p.x > loop->upper.x || (p.x == loop->upper.x && opens_towards(c, node, (flat_point){p.x + 1.0, p.y}))) {
            loop->rightmost = node;
        }
        loop->lower = (flat_point){min_d(loop->lower.x, p.x), min_d(loop->lower.y, p.y)};
        loop->upper = (flat_point){max_d(loop->upper.x, p.x), max_d(loop->upper.y, p.y)};
        loop->area += flat_turn(origin, p, c->nodes[c->nodes[node].next].point);
    }
}

/// Just inside its rightmost corner, which itself may be on the outline.
static flat_point point_in_hole(const capper *c, const cap_loop *hole) {
    const ring_node *n = &c->nodes[hole->rightmost];
    flat_point p = n->point;
    for (int i = 0; i < 2; i++) {
        flat_point neighbor = c->nodes[i ? n->next : n->previous].point;
        double share = c->rounding / sqrt(dot_from(n->point, neighbor, neighbor) + DBL_MIN);
        p = (flat_point){p.x + (neighbor.x - n->point.x) * share, p.y + (neighbor.y - n->point.y) * share};
    }
    return p;
}

static bool holds_loop(const capper *c, const cap_loop *outline, const cap_loop *hole) {
    double overhang = max_d(max_d(outline->lower.x - hole->lower.x, outline->lower.y - hole->lower.y),
                            max_d(hole->upper.x - outline->upper.x, hole->upper.y - outline->upper.y));
    if (overhang > c->rounding) {
        return false;
    }
    flat_point p = point_in_hole(c, hole);
    bool is_inside = false;
    FOR_EACH_NODE (node, c, outline->rightmost) {
        flat_point a = c->nodes[node].point;
        flat_point b = c->nodes[c->nodes[node].next].point;
        is_inside ^= a.y <= p.y ? b.y > p.y && flat_turn(a, b, p) >= 0.0 : b.y <= p.y && flat_turn(a, b, p) < 0.0;
    }
    return is_inside;
}

static void find_parent(const capper *c, cap_loop *hole) {
    double least_area = DBL_MAX;
    for (uint32_t i = 0; i < c->loop_count; i++) {
        const cap_loop *outline = &c->loops[i];
        if (outline->area > -hole->area && outline->area < least_area && holds_loop(c, outline, hole)) {
            least_area = outline->area;
            hole->parent = i;
        }
    }
}

/// A node of the ring that can be seen from a point inside it. A ray to the right meets an edge, and the answer is that
/// edge's far end, or of the nodes that hide it the one nearest to the ray.
static uint32_t find_visible_node(const capper *c, uint32_t ring, flat_point from) {
    uint32_t best = ring;
    flat_point hit = {DBL_MAX, from.y};
    FOR_EACH_NODE (node, c, ring) {
        flat_point a = c->nodes[node].point;
        flat_point b = c->nodes[c->nodes[node].next].point;
        if (a.y <= from.y && from.y <= b.y && a.y < b.y && flat_turn(a, b, from) >= 0.0) {
            double x = a.x + (b.x - a.x) * ((from.y - a.y) / (b.y - a.y));
            if (x < hit.x) {
                hit.x = x;
                best = a.y == from.y || (b.y != from.y && a.x > b.x) ? node : c->nodes[node].next;
            }
        }
    }
    flat_point end = c->nodes[best].point;
    double side = end.y < from.y ? -1.0 : 1.0;
    FOR_EACH_NODE (node, c, ring) {
        flat_point p = c->nodes[node].point;
        flat_point held = c->nodes[best].point;
        double gain = side * flat_turn(from, p, held);
        bool is_between = p.x >= from.x && p.x <= end.x && side * (p.y - from.y) >= 0.0 &&
                          (are_same(p, end) || (end.y != from.y && side * flat_turn(hit, end, p) >= 0.0));
        bool is_nearer = gain > 0.0 || (gain == 0.0 && p.x <= held.x && fabs(p.y - from.y) <= fabs(held.y - from.y));
        if (is_between && is_nearer && opens_towards(c, node, from)) {
            best = node;
        }
    }
    return best;
}

/// Splices a hole into its parent's ring, by an edge that is walked both ways.
static void bridge_hole(capper *c, const cap_loop *hole) {
    uint32_t inner = hole->rightmost;
    uint32_t outer = find_visible_node(c, c->loops[hole->parent].rightmost, c->nodes[inner].point);
    uint32_t inner_again = c->node_count++;
    uint32_t outer_again = c->node_count++;
    c->nodes[inner_again] = c->nodes[inner];
    c->nodes[outer_again] = c->nodes[outer];
    link_nodes(c, c->nodes[inner].previous, inner_again);
    link_nodes(c, inner_again, outer_again);
    link_nodes(c, outer_again, c->nodes[outer].next);
    link_nodes(c, outer, inner);
    c->nodes[outer].bridge = c->nodes[inner_again].bridge = (uint32_t)(hole - c->loops);
}

/// From right to left, so that no hole that is still apart lies across a bridge.
static void bridge_holes(capper *c) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < c->loop_count; i++) {
        if (c->loops[i].area < 0.0) {
            find_parent(c, &c->loops[i]);
        }
        if (c->loops[i].parent != NONE) {
            c->keys[count++] = key_along_x(-c->loops[i].upper.x, i);
        }
    }
    cn_sort_keys(c->keys, c->spare_keys, count);
    for (uint32_t i = 0; i < count; i++) {
        bridge_hole(c, &c->loops[(uint32_t)c->keys[i]]);
    }
}

/// Returns how many nodes the ring has.
static uint32_t order_along_x(capper *c, uint32_t ring) {
    uint32_t count = 0;
    FOR_EACH_NODE (node, c, ring) {
        c->keys[count++] = key_along_x(c->nodes[node].point.x, node);
    }
    cn_sort_keys(c->keys, c->spare_keys, count);
    for (uint32_t i = 0; i < count; i++) {
        ring_node *n = &c->nodes[(uint32_t)c->keys[i]];
        n->left = i > 0 ? (uint32_t)c->keys[i - 1] : NONE;
        n->right = i + 1 < count ? (uint32_t)c->keys[i + 1] : NONE;
    }
    return count;
}

/// Whether the ring stands still or doubles back at a node. That encloses nothing, but hides which side is inside.
static bool is_spike(const capper *c, uint32_t node) {
    const ring_node *n = &c->nodes[node];
    flat_point before = c->nodes[n->previous].point;
    flat_point after = c->nodes[n->next].point;
    double lengths[2] = {dot_from(n->point, before, before), dot_from(n->point, after, after)};
    double least = c->rounding * c->rounding;
    double turn = turn_at(c, node);
    return min_d(lengths[0], lengths[1]) <= least ||
           (dot_from(n->point, before, after) > 0.0 && turn * turn <= least * max_d(lengths[0], lengths[1]));
}

typedef struct ear {
    flat_point before, tip, after;
    double slack; ///< of a turn: what rounding could hide
} ear;

static bool crosses_base(const ear *e, flat_point from, flat_point to) {
    return flat_turn(e->before, e->after, from) * flat_turn(e->before, e->after, to) < 0.0 &&
           flat_turn(from, to, e->before) * flat_turn(from, to, e->after) < 0.0;
}

/// Where the ring touches itself, a node on an ear's very edge may be harmless or not. Its own edges tell which.
static bool blocks_ear(const capper *c, const ear *e, const ring_node *n) {
    flat_point p = n->point;
    double depth = flat_turn(e->after, e->before, p);
    if (depth < -e->slack) {
        return false;
    }
    double side_depth = min_d(flat_turn(e->before, e->tip, p), flat_turn(e->tip, e->after, p));
    if (side_depth < -e->slack) {
        return false;
    }
    if (depth >= 0.0 && side_depth >= 0.0 && !are_same(p, e->before) && !are_same(p, e->tip) &&
        !are_same(p, e->after)) {
        return true;
    }
    return crosses_base(e, p, c->nodes[n->previous].point) || crosses_base(e, p, c->nodes[n->next].point);
}

static bool is_ear(const capper *c, uint32_t node) {
    const ring_node *n = &c->nodes[node];
    ear e = {c->nodes[n->previous].point, n->point, c->nodes[n->next].point, 0.0};
    if (flat_turn(e.before, e.tip, e.after) <= 0.0) {
        return is_spike(c, node);
    }
    double lowest = min_d(e.tip.x, min_d(e.before.x, e.after.x)) - c->rounding;
    double highest = max_d(e.tip.x, max_d(e.before.x, e.after.x)) + c->rounding;
    e.slack = c->rounding * (highest - lowest + fabs(e.tip.y - e.before.y) + fabs(e.tip.y - e.after.y));
    for (uint32_t other = n->left; other != NONE && c->nodes[other].point.x >= lowest; other = c->nodes[other].left) {
        if (blocks_ear(c, &e, &c->nodes[other])) {
            return false;
        }
    }
    for (uint32_t other = n->right; other != NONE && c->nodes[other].point.x <= highest;
         other = c->nodes[other].right) {
        if (blocks_ear(c, &e, &c->nodes[other])) {
            return false;
        }
    }
    return true;
}

/// In a ring that crosses itself and has no ear, the corner that it does least harm to cut off.
static uint32_t find_slightest_corner(const capper *c, uint32_t ring) {
    uint32_t best = ring;
    FOR_EACH_NODE (node, c, ring) {
        best = fabs(turn_at(c, node)) < fabs(turn_at(c, best)) ? node : best;
    }
    return best;
}

static void pair_sides(capper *c, uint32_t side, uint32_t twin) {
    c->twins[side] = twin;
    if (twin != NONE) {
        c->twins[twin] = side;
    }
}

/// Gives the edge that leaves a node to a triangle's side. Returns the side beyond it, if there is one yet.
static uint32_t take_edge(capper *c, uint32_t node, uint32_t side) {
    ring_node *n = &c->nodes[node];
    if (n->bridge != NONE) {
        n->behind = c->loops[n->bridge].bridge_side;
        c->loops[n->bridge].bridge_side = side;
        n->bridge = NONE;
    }
    return n->behind;
}

static void cut_ear(capper *c, uint32_t node, bool is_last) {
    const ring_node *tip = &c->nodes[node];
    uint32_t side = c->corner_count;
    const uint32_t corners[3] = {tip->previous, node, tip->next};
    for (uint32_t i = 0; i < 3; i++) {
        c->corners[c->corner_count++] = corners[i];
        pair_sides(c, side + i, i < 2 || is_last ? take_edge(c, corners[i], side + i) : NONE);
    }
    c->nodes[tip->previous].behind = side + 2;
    link_nodes(c, tip->previous, tip->next);
    if (tip->left != NONE) {
        c->nodes[tip->left].right = tip->right;
    }
    if (tip->right != NONE) {
        c->nodes[tip->right].left = tip->left;
    }
}

/// It passes over a node after each ear, so that each lap halves the ring and most ears are small.
static void cut_ears(capper *c, uint32_t node) {
    uint32_t count = order_along_x(c, node);
    for (uint32_t unseen = count; unseen > 0 && count > 3;) {
        if (is_spike(c, node)) {
            cut_ear(c, node, false);
            node = c->nodes[node].previous;
            count--;
            unseen++;
        } else {
            node = c->nodes[node].next;
            unseen--;
        }
    }
    for (; count >= 3; count--) {
        uint32_t tries = 0;
        for (; tries < count && !is_ear(c, node); tries++) {
            node = c->nodes[node].next;
        }
        node = tries < count ? node : find_slightest_corner(c, node);
        cut_ear(c, node, count == 3);
        node = c->nodes[c->nodes[node].next].next;
    }
}

static flat_point start_of(const capper *c, uint32_t side) {
    return c->nodes[c->corners[side]].point;
}

/// A triangle that is back to front is flipped whenever that makes it less so.
static bool wants_flipping(const capper *c, uint32_t side) {
    uint32_t twin = c->twins[side];
    flat_point from = start_of(c, side);
    flat_point to = start_of(c, twin);
    flat_point left = start_of(c, following_corner(following_corner(side)));
    flat_point right = start_of(c, following_corner(following_corner(twin)));
    if (are_same(left, right)) {
        return false;
    }
    double left_area = flat_turn(from, to, left);
    double right_area = flat_turn(to, from, right);
    double cotangents = dot_from(left, from, to) * right_area + dot_from(right, from, to) * left_area;
    double least_after = min_d(flat_turn(left, from, right), flat_turn(right, to, left));
    if (min_d(left_area, right_area) < 0.0) {
        return least_after > min_d(left_area, right_area);
    }
    return least_after > 0.0 && cotangents < -FLIP_MARGIN * left_area * right_area;
}

static void flip_to_delaunay(capper *c) {
    uint32_t count = 0;
    for (; count < c->corner_count; count++) {
        c->pending[count] = count;
        c->is_pending[count] = true;
    }
    for (uint64_t budget = (uint64_t)c->corner_count / 3 * FLIPS_PER_TRIANGLE; count > 0 && budget > 0;) {
        uint32_t side = c->pending[--count];
        uint32_t twin = c->twins[side];
        c->is_pending[side] = false;
        if (twin == NONE || !wants_flipping(c, side)) {
            continue;
        }
        budget--;
        uint32_t side_before = following_corner(following_corner(side));
        uint32_t twin_before = following_corner(following_corner(twin));
        c->corners[side] = c->corners[twin_before];
        c->corners[twin] = c->corners[side_before];
        pair_sides(c, side, c->twins[twin_before]);
        pair_sides(c, twin, c->twins[side_before]);
        pair_sides(c, side_before, twin_before);

        const uint32_t outer_sides[4] = {side, following_corner(side), twin, following_corner(twin)};
        for (uint32_t i = 0; i < 4; i++) {
            if (!c->is_pending[outer_sides[i]]) {
                c->is_pending[outer_sides[i]] = true;
                c->pending[count++] = outer_sides[i];
            }
        }
    }
}

static void mirror_ring(capper *c, uint32_t ring) {
    FOR_EACH_NODE (node, c, ring) {
        c->nodes[node].point.x = -c->nodes[node].point.x;
    }
}

static void fill_loops(capper *c) {
    for (uint32_t i = 0; i < c->loop_count; i++) {
        measure_loop(c, &c->loops[i]);
    }
    bridge_holes(c);
    for (uint32_t i = 0; i < c->loop_count; i++) {
        const cap_loop *loop = &c->loops[i];
        if (loop->parent != NONE) {
            continue;
        }
        if (loop->area < 0.0) {
            mirror_ring(c, loop->rightmost); // a hole in nothing is the outline of a part that is inside out
        }
        cut_ears(c, loop->rightmost);
    }
    flip_to_delaunay(c);
}

uint32_t *cn_fill_rim(const rim *r, arena *memory, uint32_t *triangle_count) {
    uint64_t most_nodes = r->vertex_count + 2 * (uint64_t)r->path_count;
    capper c = {0};
    c.nodes = arena_take(memory, ring_node, most_nodes);
    c.loops = arena_take(memory, cap_loop, r->path_count);
    c.keys = arena_take(memory, uint64_t, most_nodes);
    c.spare_keys = arena_take(memory, uint64_t, most_nodes);
    c.corners = arena_take(memory, uint32_t, 3 * most_nodes);
    c.twins = arena_take(memory, uint32_t, 3 * most_nodes);
    c.pending = arena_take(memory, uint32_t, 3 * most_nodes);
    c.is_pending = arena_take(memory, bool, 3 * most_nodes);
    if (memory->has_failed) {
        return NULL;
    }
    for (uint32_t i = 0; i < r->path_count; i++) {
        if (r->paths[i].is_closed) {
            add_loop(&c, r, r->paths[i]);
        }
    }
    fill_loops(&c);

    // A triangle that has a vertex twice borders nothing.
    uint32_t count = 0;
    for (uint32_t side = 0; side < c.corner_count; side += 3) {
        uint32_t *kept = &c.corners[3 * count];
        for (uint32_t i = 0; i < 3; i++) {
            kept[i] = c.nodes[c.corners[side + i]].vertex;
        }
        count += kept[0] != kept[1] && kept[1] != kept[2] && kept[2] != kept[0];
    }
    *triangle_count = count;
    return c.corners;
}
