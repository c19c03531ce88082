// Fresh manifolds for the pairs that go through no queue: composite ones, and those at seams. Safe on any worker.
#pragma once

#include "collision/manifold.h"
#include "state/world.h"

/// Makes the successor of `previous` from points that were found another way, in the frame of A's body.
void cn_record_manifold(const world *w, const manifold *found, const manifold_record *previous,
                        manifold_record *result);

/// Takes one piece, whose record names the old piece that it carries on from, or NONE.
typedef void piece_sink(void *context, const manifold_record *record, const part_id parts[2]);

/// Collides a pair with a composite shape, and gives it its new budget. If it has the same pieces as before, or again
/// none, updates them in their lanes and returns true. Otherwise leaves them alone, and tells `sink` of all the new.
bool cn_recollide_composite(const world *w, pair_watch *pair, piece_sink *sink, void *context);
