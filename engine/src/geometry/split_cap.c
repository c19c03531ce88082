// Fills a rim with triangles, by cutting ears off its rings.
#include "geometry/split_cap.h"

static double turn_at(const capper *c, uint32_t node) {
    const ring_node *n = &c->nodes[node];
    return flat_turn(c->nodes[n->previous].point, n->point, c->nodes[n->next].point);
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

static void mirror_ring(capper *c, uint32_t ring) {
    FOR_EACH_NODE (node, c, ring) {
        c->nodes[node].point.x = -c->nodes[node].point.x;
    }
}

static void fill_loops(capper *c) {
    cn_bridge_holes(c);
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
    cn_flip_to_delaunay(c);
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
