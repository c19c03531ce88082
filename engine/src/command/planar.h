// What a planar world accepts. Anything that is not known to keep it in its plane is refused, so a new command is for
// three dimensions alone until it is listed in planar.c.
#pragma once

#include "command/command.h"

/// Takes a valid command.
cairn_status cn_check_planar_command(const world *w, const command *c);

/// Refuses the first of some valid fields that leaves the plane.
cairn_status cn_check_planar_fields(const field *fields, const void *values);

/// Refuses the call that is running as one that a planar world does not have.
cairn_status cn_refuse_in_plane(void);
