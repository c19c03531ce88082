#include "timeline.h"

#include "base/error.h"

/// The timelines of a recording form a tree, which branches at each restore.
typedef struct node {
    moment at;
    uint64_t step_count_after;
    uint32_t parent;
    uint32_t depth;
} node;

typedef struct history {
    ARRAY(node) nodes;
    ARRAY(uint32_t) snapshots; ///< the node after which each was taken
    uint32_t tip;
    int frame;
} history;

static uint64_t step_count_at_tip(const history *h) {
    return h->tip != NONE ? h->nodes.data[h->tip].step_count_after : 0;
}

static cairn_status add_node(history *h, record r, uint64_t step_count, uint64_t step_count_after) {
    if (!array_reserve(h->nodes, h->nodes.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t depth = h->tip != NONE ? h->nodes.data[h->tip].depth + 1 : 0;
    array_push(h->nodes, (node){{r.start, r.end, r.tag, h->frame + 1, step_count}, step_count_after, h->tip, depth});
    h->tip = h->nodes.count - 1;
    return CAIRN_OK;
}

/// A save takes the place of the steps beyond its own.
static cairn_status add_save(history *h, record r) {
    uint64_t step_count = read_u64(&r.payload);
    while (step_count_at_tip(h) > step_count) {
        h->tip = h->nodes.data[h->tip].parent;
    }
    return add_node(h, r, step_count, step_count);
}

/// One that met the pair limit leaves the count as it was.
static cairn_status add_step(history *h, record r) {
    recorded_command step;
    cairn_status status = cn_read_command(r, NULL, &step);
    if (status != CAIRN_OK) {
        return status;
    }
    uint64_t before = step_count_at_tip(h);
    if (step.result.step_count < before || step.result.step_count - before > 1) {
        return cn_refuse_record(r.start, "is a step out of turn");
    }
    status = add_node(h, r, before, step.result.step_count);
    h->frame++;
    return status;
}

static cairn_status follow(history *h, const input *in, record r) {
    switch (r.tag) {
    case RECORD_END:
    case RECORD_RELEASE:
        return CAIRN_OK;
    case RECORD_ASSET:
        return cn_build_recorded_asset(in->player, r);
    case RECORD_SNAPSHOT:
        array_push(h->snapshots, h->tip);
        return CAIRN_OK;
    case RECORD_RESTORE:
        h->tip = h->snapshots.data[read_u32(&r.payload)];
        return CAIRN_OK;
    case RECORD_SAVE:
        return add_save(h, r);
    case WORLD_STEP:
        return add_step(h, r);
    default:
        return add_node(h, r, step_count_at_tip(h), step_count_at_tip(h));
    }
}

static cairn_status list_ancestors(const history *h, timeline *result) {
    uint32_t count = h->nodes.data[h->tip].depth + 1;
    if (!array_reserve(*result, count)) {
        return cn_refuse_out_of_memory();
    }
    result->count = count;
    for (uint32_t index = h->tip; index != NONE; index = h->nodes.data[index].parent) {
        result->data[--count] = h->nodes.data[index].at;
    }
    return CAIRN_OK;
}

cairn_status trace_timeline(const input *in, timeline *result) {
    const recording_index *index = &in->player->index;
    history h = {.tip = NONE};
    cairn_status status = array_reserve(h.snapshots, index->snapshots.count) ? CAIRN_OK : cn_refuse_out_of_memory();
    for (record r = {.end = FILE_HEADER_SIZE}; r.end < index->end && status == CAIRN_OK;) {
        r = record_of(in, r.end);
        status = follow(&h, in, r);
    }
    if (status == CAIRN_OK) {
        record end = {.tag = RECORD_END, .start = index->end, .end = index->end};
        status = add_node(&h, end, step_count_at_tip(&h), step_count_at_tip(&h));
    }
    status = status == CAIRN_OK ? list_ancestors(&h, result) : status;
    array_free(h.nodes);
    array_free(h.snapshots);
    return status;
}

turn turn_from(const moment *first) {
    turn t = {first, first, NULL};
    for (; t.last->tag != RECORD_END && t.last[1].step_count == first->step_count; t.last++) {
        if (t.last->tag == RECORD_SAVE) {
            t.save = t.last;
            t.first = t.last + 1;
        }
    }
    return t;
}
