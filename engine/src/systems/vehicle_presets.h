// The four vehicles that a definition can start from.
#pragma once

#include <cairn/vehicle.h>

enum { VEHICLE_PRESET_COUNT = CAIRN_PRESET_MOTORCYCLE + 1 };

/// Whole but for their headers.
extern const cairn_vehicle_def cn_vehicle_presets[VEHICLE_PRESET_COUNT];
