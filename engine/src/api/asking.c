#include "api/asking.h"

#include "persist/query_table.h"
#include "persist/recorder.h"

FORCE_INLINE cairn_status run_and_record(const world *w, const query *q, query_answer *answer,
                                         void (*run)(const world *, const query *, query_answer *)) {
    // What a callback or a visitor asks is not recorded, since a replay runs neither.
    bool is_recorded = cn_records_queries(w) && !cn_is_locked(w);
    if (is_recorded && !cn_reserve_query(w, q)) {
        return cn_refuse_out_of_memory();
    }
    run(w, q, answer);
    if (is_recorded && w->recording) {
        cn_record_query(w, q, answer);
    }
    return CAIRN_OK;
}

static void run_visit(const world *w, const query *q, query_answer *answer) {
    world_visit this_visit;
    cn_begin_visit(&this_visit, w);
    cn_run_query(w, q, answer);
    cn_end_visit(&this_visit);
}

cairn_status cn_answer_query(const world *w, const query *q, query_answer *answer) {
    if (q->form != FORM_VISIT) {
        return run_and_record(w, q, answer, cn_run_query);
    }
    if (!answer->visit_hit && !answer->visit_shape) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "visit must not be null");
    }
    const asset *held = geometry_asset(&q->geometry); // which the visitor may release
    if (held) {
        cn_retain_asset(held);
    }
    cairn_status status = run_and_record(w, q, answer, run_visit);
    cn_release_asset(held);
    return status;
}

cairn_status cn_ask(const world *w, query *q, query_answer *answer) {
    if (!w) {
        return refusal();
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = cn_validate_query(q);
    if (status == CAIRN_OK) {
        status = cn_answer_query(w, q, answer);
    }
    cn_leave_float_mode(host_mode);
    return status;
}

int cn_ask_for_list(const world *w, query *q, const list_layout *layout, void *items, int capacity) {
    query_answer answer = {.layout = layout, .items = items, .capacity = (uint32_t)capacity};
    if (w && cn_check_output(items, capacity)) {
        cn_ask(w, q, &answer);
    }
    return (int)answer.count;
}

bool cn_check_array(const void *array, int count, const char *name) {
    if (count < 0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "count must not be negative, got %d", count);
        return false;
    }
    return count == 0 || cn_require_pointer(array, name);
}
