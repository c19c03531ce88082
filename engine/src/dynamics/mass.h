// A body's mass properties: those of its shapes, except for the parts that the user has set.
#pragma once

#include "state/world.h"

/// Computes them again, with the body's extents. A moved centre keeps the velocity of every point of the body.
void cn_update_mass(world *w, uint32_t body_index);

/// Widens a body's extents to take in one shape.
void cn_extend_body(world *w, uint32_t shape_index);

/// Zero about an axis whose moment is.
vec3 cn_inverse_moments(const body *b);

/// The change of angular velocity from an angular impulse, with the body's locks holding.
vec3 cn_angular_response(const body *b, quat rotation, vec3 impulse);

/// The same distribution with another mass. Data that has no mass keeps its inertia.
cairn_mass_data cn_scale_mass(cairn_mass_data data, float mass);
