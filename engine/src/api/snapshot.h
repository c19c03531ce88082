// What the public functions of snapshots share with those of their rings.
#pragma once

#include "persist/snapshot.h"

// These take a world from cn_change_world(). Null passes the refusal on.
cairn_status cn_submit_snapshot(world *w, cairn_snapshot *snapshot);
cairn_status cn_submit_restore(world *w, const cairn_snapshot *snapshot);
