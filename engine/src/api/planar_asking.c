#include "api/planar_asking.h"

#include "persist/query_table.h"

void cn_ask_planar(planar_call *call, query *q, query_answer *answer) {
    cn_check_lengths(call, cn_query_descriptions[q->subject].fields, q);
    if (q->body != NONE) {
        cn_check_lengths(call, cn_body_query_fields, q);
    }
    require(call, call->w && cn_ask(call->w, q, answer) == CAIRN_OK);
    cn_release_asset(geometry_asset(&q->geometry));
}

int cn_ask_planar_for_list(planar_call *call, query *q, const list_layout *layout, void *items, int capacity) {
    require(call, call->w && cn_check_output(items, capacity));
    query_answer answer = {.layout = layout, .items = items, .capacity = (uint32_t)capacity};
    cn_ask_planar(call, q, &answer);
    return (int)answer.count;
}
