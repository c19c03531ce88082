// Queries with any arguments, whose answers must be finite and in range.
#pragma once

#include "fuzz/input.h"

#include <cairn/2d.h>

/// Asks one query of a world, in 2D or in 3D as suits it. A refusal leaves its error.
void ask_query(cairn_world_id world, input *in);

/// Asks one of each kind.
void ask_every_query(cairn_world_id world, input *in);

/// Asks about two pieces of geometry with no world. A refusal leaves its error.
void ask_about_geometry(cairn_geometry a, input *in);

/// Of any type, valid or not. Its points last until the next call.
cairn_geometry_2d take_geometry_2d(input *in);
