// What `cairn diff` works on, and what it finds.
#pragma once

#include "save_view.h"
#include "timeline.h"

typedef struct comparison {
    input inputs[2];
    timeline timelines[2]; ///< of those that are recordings
    bool is_by_hash;

    // Where it has got to.
    uint64_t first_step, step; ///< a step's number is the world's step count after it
    uint64_t compared_step_count;
    const moment *moments[2];

    difference cause;
    state_differences state;
    const char *note;  ///< about a difference, or null
    const char *doubt; ///< why finding no difference proves little, or null
} comparison;

static inline bool has_difference(const comparison *c) {
    return c->cause.kind || c->state.count > 0;
}

/// Finds the first turn in which two recordings differ. Like the next, it says why it fails.
exit_code compare_recordings(comparison *c);

/// Compares saves as they are, and recordings as they are when played up to their cursors. Where this build cannot
/// repeat a recording so far, it compares nothing and says so in the note.
exit_code compare_worlds(comparison *c, const size_t cursors[2]);
