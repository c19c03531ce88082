#include "dynamics/pre_solve.h"

#include "base/sort.h"
#include "dynamics/callbacks.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/touch.h"

void cn_run_pre_solve(world *w) {
    if (!any_shape_has(w, PRE_SOLVE_BIT)) {
        return;
    }
    step_scratch *scratch = &w->scratch;
    uint32_t count = 0;
    for (uint32_t index = 0; index < w->state.manifold_blocks.count; index++) {
        manifold_block *block = &w->state.manifold_blocks.data[index];
        for (uint32_t lanes = lanes_with_flag(block, MANIFOLD_PRE_SOLVE); lanes != 0; lanes &= lanes - 1) {
            block->flags[lowest_bit(lanes)] &= ~(uint32_t)MANIFOLD_VETOED;
            scratch->keys.data[count++] = block->contact[lowest_bit(lanes)];
        }
    }

    cn_sort_keys(scratch->keys.data, scratch->spare_keys.data, count);
    for (uint32_t i = 0; i < count; i++) {
        const contact *c = contact_at(w, (uint32_t)scratch->keys.data[i]);
        manifold_record record = cn_read_manifold(w, c);
        if (!cn_ask_pre_solve(w, c->shapes, cn_manifold_center(w, c, &record), vec3_from(record.normal))) {
            cn_switch_off(w, c, MANIFOLD_VETOED);
        }
    }
}
