// Contacts that push along an axis that is locked.
//
// Such a contact has no way to end an overlap. Left alone it would try with ever larger impulses, whose rounding would
// throw the body sideways and whose friction would pin it.
#pragma once

#include "state/world.h"

/// Whether either of a contact's bodies is dynamic and has a lock.
bool cn_has_locked_body(const world *w, const contact *c);

/// Keeps a fresh manifold from asking for what the locks forbid. Safe on any worker.
void cn_respect_locks(const world *w, const contact *c, manifold_record *record);
