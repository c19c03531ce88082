// Small worlds that between them use every system, and so fill every section of a save and take every command.
#pragma once

#include "fuzz/target.h"

typedef enum exhibit {
    EXHIBIT_SOLIDS,
    EXHIBIT_SURFACES,
    EXHIBIT_EVENTS,
    EXHIBIT_JOINTS,
    EXHIBIT_CHARACTER,
    EXHIBIT_VEHICLE,
    EXHIBIT_SOFT_BODIES,
    EXHIBIT_FRACTURE,
    EXHIBIT_FLUIDS,
    EXHIBIT_RAGDOLL,
    EXHIBIT_ALL, ///< all of those but the ragdoll, which has no section of its own, side by side
    EXHIBIT_PLANAR,
    EXHIBIT_COUNT
} exhibit;

const char *exhibit_name(exhibit which);

/// A world that has not been stepped.
cairn_world_id create_exhibit(exhibit which);

/// Runs a new exhibit until things touch and some sleep, and leaves changes for the next step to find.
void settle_exhibit(cairn_world_id world);

/// Records each command that an exhibit takes, among steps, queries, callbacks, a rollback and a load.
cairn_recording *record_exhibit(exhibit which);
