// Making one recording of several, with no simulation. Their bytes are not trusted.
#pragma once

#include <cairn/recording.h>

/// Takes valid arguments, and a recording that is not running. A refusal leaves that as it was.
cairn_status cn_join_recordings(const cairn_recording_part *parts, int count, cairn_recording *joined);
