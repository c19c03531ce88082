// Colliding one pair afresh, and putting the result in the solver's terms. Safe on any worker.
#pragma once

#include "collision/manifold.h"
#include "state/world.h"

/// m. The gap within which a pair has points in this step.
float cn_contact_margin(const world *w, const pair_watch *pair);

/// Sets `result->pair` to `pair` with its new cache and budget. If the shapes touch, fills in the rest of `result`,
/// carrying over the impulses and materials of `previous`, which may be null, and returns true.
bool cn_recollide(const world *w, const pair_watch *pair, const manifold_record *previous, manifold_record *result);

/// Makes the successor of `previous` from points that were found another way, in the frame of A's body.
void cn_record_manifold(const world *w, const manifold *found, const manifold_record *previous,
                        manifold_record *result);

/// Takes one piece, whose record names the old piece that it carries on from, or NONE.
typedef void piece_sink(void *context, const manifold_record *record, const part_id parts[2]);

/// The same for a pair with a composite shape. Returns `pair` with its new budget.
pair_watch cn_recollide_composite(const world *w, const pair_watch *pair, piece_sink *sink, void *context);
