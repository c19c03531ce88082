// Bridges the holes of a cap to their outlines.
#include "geometry/split_cap.h"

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

void cn_bridge_holes(capper *c) {
    for (uint32_t i = 0; i < c->loop_count; i++) {
        measure_loop(c, &c->loops[i]);
    }

    // From right to left, so that no hole that is still apart lies across a bridge.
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
