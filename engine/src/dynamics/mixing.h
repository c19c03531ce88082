// What a manifold takes from its two shapes: friction, restitution, rolling resistance and surface velocity.
#pragma once

#include "state/world.h"

/// Sets those, and the flags that go with them and with the bodies. It may run callbacks.
void cn_mix_materials(world *w, const contact *c, manifold_record *record);

/// Brings the surface velocity of a conveyor's manifold up to date with its bodies' rotations. Safe on any worker.
void cn_turn_surface_velocity(const world *w, const contact *c, manifold_record *record);

/// By the materials' rules alone, with no callback.
float cn_mix_friction(const cairn_surface_material *a, const cairn_surface_material *b);

cairn_surface_material cn_contact_material(const world *w, const contact *c, int side);
