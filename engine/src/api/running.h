// How a world runs, as opposed to what is in it: workers, instruction sets and callbacks.
#pragma once

#include <cairn/world.h>

/// Checks those parts of a definition, and resolves CAIRN_SIMD_AUTO. Refuses with false.
bool cn_check_running(cairn_world_def *def);
