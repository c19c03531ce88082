// The calls on ragdolls, which are made of other commands and have none of their own.
#pragma once

#include "fuzz/input.h"

/// Makes one, with any arguments. A refusal leaves its error.
void call_on_ragdoll(cairn_world_id world, input *in);
