// The records of a recording that led to its last state, without those that a restore or a load undid.
//
// Peers that roll back guess wrong in different ways, so their files differ. Their timelines must not.
#pragma once

#include "input.h"

typedef struct moment {
    size_t start, end; ///< of its record. Playing up to `start` gives the state before it, unless it is a save.
    uint32_t tag;
    int frame;           ///< the one that it leads to
    uint64_t step_count; ///< the world's, before a call and after a save
} moment;

/// Calls, queries, answers and saves, by rising step count. The last moment is a RECORD_END, even in a broken file.
typedef ARRAY(moment) timeline;

/// Reads the file without simulating, and builds its assets. The caller frees the timeline in any case.
cairn_status trace_timeline(const input *in, timeline *result);

/// The moments at one step count: the calls made there, and last the step that left it, or else the end.
typedef struct turn {
    const moment *first; ///< after `save`, which overrides all before it
    const moment *last;
    const moment *save; ///< or null
} turn;

turn turn_from(const moment *first);

static inline bool is_final(turn t) {
    return t.last->tag == RECORD_END;
}
