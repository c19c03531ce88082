// Replacing a body with its pieces.
#pragma once

#include "state/fracture_table.h"

/// Why a body cannot break. It has not been refused yet, since a step only logs it and goes on.
typedef struct fracture_fault {
    cairn_status code;
    const char *reason;
} fracture_fault;

/// Whether a body's shapes and its owner, if any, let it break.
fracture_fault cn_check_fracture(const world *w, uint32_t body_index);

/// Breaks a body, or changes nothing. Of the rule, it reads neither the threshold nor the generations.
fracture_fault cn_fracture(world *w, uint32_t body_index, const break_rule *rule, cairn_position point, float impulse);

/// Refuses a fault, if it is one.
cairn_status cn_refuse_fracture(fracture_fault fault);

/// Gives the pieces that some events name, which have their shapes, the mass and the motion of the body.
void cn_share_motion(world *w, uint32_t body_index, const cairn_fracture_event *events, uint32_t count);

/// Writes a shape's triangles from `count` on, as far as they fit, and returns the new count.
int cn_list_fracture_triangles(const world *w, const shape *s, cairn_fracture_triangle *triangles, int capacity,
                               int count);
