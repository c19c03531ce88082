// Where the rim touches itself, a path takes the sharpest turn to the left. So paths never cross, and two pieces of
// solid that meet at a point get a loop each.
#include "geometry/split_rim.h"

/// Edge `e` has the ends 2e, where it starts, and 2e + 1.
typedef struct tracer {
    rim *r;
    const clip_edge *edges;
    uint32_t *first_ends; ///< by vertex, plus one
    uint32_t *next_ends;  ///< at the same vertex, plus one
    bool *is_odd;         ///< by vertex: an open path has still to start or finish there
    bool *is_used;        ///< by edge
} tracer;

static uint32_t vertex_at(const tracer *t, uint32_t end) {
    return end % 2 ? t->edges[end / 2].to : t->edges[end / 2].from;
}

static flat_point point_at(const tracer *t, uint32_t end) {
    return flatten(t->r->positions[vertex_at(t, end)], t->r->normal);
}

/// The end by which to leave the far vertex of the edge that was entered at `entry`, or NONE. It may be `start`.
static uint32_t choose_exit(const tracer *t, uint32_t entry, uint32_t start) {
    uint32_t best = NONE;
    for (uint32_t end = t->first_ends[vertex_at(t, entry ^ 1)] - 1; end != NONE; end = t->next_ends[end] - 1) {
        if (t->is_used[end / 2] && end != start) {
            continue;
        }
        if (best == NONE || end % 2 < best % 2 ||
            (end % 2 == best % 2 &&
             is_within_corner(point_at(t, entry), point_at(t, end), point_at(t, best ^ 1), point_at(t, end ^ 1)))) {
            best = end;
        }
    }
    return best;
}

static void follow_path(tracer *t, uint32_t start) {
    rim *r = t->r;
    uint32_t first = r->vertex_count;
    bool is_closed = !t->is_odd[vertex_at(t, start)];
    t->is_odd[vertex_at(t, start)] = false;
    for (uint32_t end = start;;) {
        t->is_used[end / 2] = true;
        r->vertices[r->vertex_count++] = vertex_at(t, end);
        uint32_t reached = vertex_at(t, end ^ 1);
        if (t->is_odd[reached]) {
            t->is_odd[reached] = false;
            r->vertices[r->vertex_count++] = reached;
            break;
        }
        end = choose_exit(t, end, is_closed ? start : NONE);
        if (end == start) {
            break;
        }
    }
    r->paths[r->path_count++] = (rim_path){first, r->vertex_count - first, is_closed};
}

bool cn_trace_rim(rim *r, const clip_edge *edges, uint32_t edge_count, uint32_t position_count, arena *memory) {
    uint32_t end_count = 2 * edge_count;
    tracer t = {.r = r, .edges = edges};
    t.first_ends = arena_take(memory, uint32_t, position_count);
    t.next_ends = arena_take(memory, uint32_t, end_count);
    t.is_odd = arena_take(memory, bool, position_count);
    t.is_used = arena_take(memory, bool, edge_count);
    r->vertices = arena_take(memory, uint32_t, end_count);
    r->paths = arena_take(memory, rim_path, edge_count);
    if (memory->has_failed) {
        return false;
    }
    for (uint32_t end = 0; end < end_count; end++) {
        uint32_t vertex = vertex_at(&t, end);
        t.next_ends[end] = t.first_ends[vertex];
        t.first_ends[vertex] = end + 1;
        t.is_odd[vertex] = !t.is_odd[vertex];
    }

    // Open paths that can start forwards, then the other open ones, and then the loops.
    for (uint32_t pass = 0; pass < 3; pass++) {
        for (uint32_t end = pass % 2; end < end_count; end += 2) {
            if (!t.is_used[end / 2] && (pass == 2 || t.is_odd[vertex_at(&t, end)])) {
                follow_path(&t, end);
            }
        }
    }
    return true;
}
