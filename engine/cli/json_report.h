// What `cairn replay --json` prints.
#pragma once

#include <cairn/cairn.h>

/// Prints one line, given the profile of every step. False, with nothing printed, when there is no memory.
bool print_json_report(const cairn_player *player, const char *simd_name, const cairn_profile *profiles,
                       size_t step_count);
