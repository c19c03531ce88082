// What the commands of vehicles share with the table of bodies' commands, the public functions and saves.
#pragma once

#include "command/command.h"

extern const field cn_vehicle_fields[];

command_fn cn_apply_create_vehicle;

/// Refuses what no one field shows.
cairn_status cn_check_vehicle_settings(const cairn_vehicle_settings *settings);
cairn_status cn_check_gear(const cairn_vehicle_settings *settings, int gear);
