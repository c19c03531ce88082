// A spatial hash over the fat boxes, which pair finding can use in place of the trees.
//
// It is not state: it is derived from the proxies, follows the list of moved shapes, and is rebuilt after a restore.
#pragma once

#include "dynamics/tree.h"

/// Brings the grid up to date for a search, making it on first use. Every shape that was added, changed its box or
/// changed its tree since the last update is on the moved list; removed ones are not announced. False when there is no
/// memory.
bool cn_update_grid(world *w);

/// Has the next update start afresh in the memory that the grid has, as it must after a restore.
void cn_reset_grid(world *w);

/// Frees the grid, if there is one, so that the next update starts afresh.
void cn_discard_grid(world *w);

size_t cn_grid_byte_count(const world *w);

/// Visits, once each, exactly the shapes that tree_query() would. Safe on any worker.
void cn_grid_query(const world *w, tree_kind kind, bounds box, tree_visitor *visit, void *context);
