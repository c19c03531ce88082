// What the public functions of 2d.h are made of: between the plane in a world's own units, and space in metres.
#pragma once

#include "api/access.h"
#include "base/float_mode.h"
#include "math/vector2.h"

/// Unlikely in memory that was never initialised.
enum { WORLD_DEF_2D = 0x0ca12f01, BODY_DEF_2D, SHAPE_DEF_2D, JOINT_DEF_2D, DRAW_DEF_2D, EXPLOSION_DEF_2D };

/// A call in progress, in the engine's floating-point mode.
typedef struct planar_call {
    world *w;     ///< null once anything has been refused
    double units; ///< to the metre
    float_mode host_mode;
} planar_call;

/// Takes a world from one of the functions of access.h, or null, and refuses one that is not planar.
planar_call cn_begin_planar(world *w);

/// Returns the refusal, if there was one.
cairn_status cn_end_planar(const planar_call *call);

/// Checks the lengths of a command and submits it, unless something was refused, and ends the call.
cairn_status cn_submit_planar(planar_call *call, command *c);

#define IN_WORLD(id) cn_begin_planar(cn_read_world(__func__, id))
#define IN_BODY(id) cn_begin_planar(cn_read_body_world(__func__, id))
#define IN_SHAPE(id) cn_begin_planar(cn_read_shape_world(__func__, id))
#define IN_JOINT(id) cn_begin_planar(cn_read_joint_world(__func__, id))

/// Notes that a check has made a refusal, unless it holds.
static inline void require(planar_call *call, bool holds) {
    call->w = holds ? call->w : NULL;
}

/// A value with lengths in it, of the power given, in metres.
float cn_to_meters(const planar_call *call, float value, int power);
float cn_to_units(const planar_call *call, float value, int power);

/// Refuses any of the vectors and points among some fields that is out of range, in the caller's units.
void cn_check_lengths(planar_call *call, const field *fields, const void *values);

// On the way in.
vec3 cn_take_vector(const planar_call *call, vec2 v);
cairn_position cn_take_position(const planar_call *call, cairn_position_2d p);

// These are refused by name if they are out of range. An axial number is a spin or a torque.
float cn_take_number(planar_call *call, float value, int power, field_range range, const char *name);
cairn_position cn_take_point(planar_call *call, cairn_position_2d point, field_range range, const char *name);
vec3 cn_take_axial(planar_call *call, float value, int power, field_range range, const char *name);
quat cn_take_angle(planar_call *call, float angle, const char *name);
cairn_transform cn_take_transform(planar_call *call, cairn_transform_2d transform);

/// The solid that stands for some geometry. Its asset, if it has one, is the caller's to release.
cairn_geometry cn_take_geometry(planar_call *call, const cairn_geometry_2d *geometry);
/// The same for a query, which refuses a chain.
cairn_geometry cn_take_convex(planar_call *call, const cairn_geometry_2d *geometry);

// On the way out.
vec2 cn_give_vector(const planar_call *call, vec3 v);
cairn_position_2d cn_give_position(const planar_call *call, cairn_position p);
float cn_give_angle(quat q);
cairn_transform_2d cn_give_transform(const planar_call *call, const cairn_transform *transform);

/// Makes a world that has had no body planar, or refuses the units.
cairn_status cn_make_planar(world *w, float units_per_meter);
