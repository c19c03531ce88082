// Colliding one pair afresh, and putting the result in the solver's terms. Safe on any worker.
#pragma once

#include "state/world.h"

/// Sets `result->pair` to `pair` with its new cache and budget. If the shapes touch, fills in the rest of `result`,
/// carrying over the impulses and materials of `previous`, which may be null, and returns true.
bool cn_recollide(const world *w, const pair_watch *pair, const manifold_record *previous, manifold_record *result);

/// Takes one piece, whose record names the old piece that it carries on from, or NONE.
typedef void piece_sink(void *context, const manifold_record *record, const part_id parts[2]);

/// The same for a pair with a composite shape. Returns `pair` with its new budget.
pair_watch cn_recollide_composite(const world *w, const pair_watch *pair, piece_sink *sink, void *context);
