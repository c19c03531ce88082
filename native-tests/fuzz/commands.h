// Any command, built from the table that describes it, so that a new one is fuzzed without being listed here.
#pragma once

#include "command/command.h"
#include "fuzz/input.h"

/// The number of some command.
command_number take_command_number(input *in);

/// Submits a command as its public function would. It starts from valid arguments, of which the input replaces up to
/// three. False, with nothing done, if the world has nothing for it to act on; otherwise a refusal leaves its error.
bool submit_command(cairn_world_id world, command_number number, input *in);
