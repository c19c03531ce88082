// What the command calls the engine's constants. The engine itself has no use for these names, and games should not
// have to download them. What has no name is "unknown".
#pragma once

#include <cairn/cairn.h>

/// In lower case, as "body_apply_force". Valid until the next call.
const char *command_name(uint32_t number);

/// "world", or the kind of object, as "body".
const char *target_name(uint32_t number);

const char *query_name(uint32_t subject);
const char *callback_name(uint32_t bit);
const char *geometry_name(uint32_t type);
const char *simd_name(cairn_simd simd);
const char *ending_name(cairn_recording_ending ending);
const char *continuation_name(cairn_continuation continuation);
