// Seams between separate immovable shapes.
//
// A body sliding over tiles meets each next tile's edge, which is only there because the floor was cut up. Such a
// contact is a ghost if the whole of that tile lies beneath a plane on which the body already rests, and the contact is
// no lower than that plane. A real step or wall rises above the plane, and is kept.
#pragma once

#include "collision/tolerances.h"
#include "geometry/parts.h"
#include "state/world.h"

/// m. Surfaces whose levels differ by less than this are flush.
#define FLUSH_TOLERANCE LINEAR_SLOP

/// The squared distance between unit normals that are the same but for rounding.
#define SAME_NORMAL 1e-6f

/// More than a body can usefully rest on. The farthest of any more only go unused as evidence, and still collide.
enum { MAX_SUPPORTS = 16 };

/// A plane that an immovable shape lies beneath and that holds a body above it.
typedef struct support {
    vec3 normal;
    float offset; ///< from the set's origin
    float separation;
    uint32_t contact;
} support;

typedef struct support_set {
    cairn_position origin;
    uint32_t count;
    support planes[MAX_SUPPORTS];
} support_set;

/// How far a part, on a body at `transform`, reaches along a unit direction from `origin`.
float cn_extent_from(cairn_position origin, vec3 direction, const part *p, const cairn_transform *transform);

part cn_contact_part(const world *w, const contact *c, int side);

/// Whether a contact is awake, with an immovable shape, and not switched off.
bool cn_is_on_immovable(const world *w, const contact *c);

/// The same, but it may be off for any reason other than a veto, so that its shape is still solid to the body.
bool cn_is_by_immovable(const world *w, const contact *c);

/// The planes of an awake body's contacts with immovable shapes, bar those that are switched off.
void cn_find_supports(const world *w, const body *b, support_set *set);

/// The first of them that a convex part, on a body at `transform`, lies beneath; or null.
const support *cn_support_above(const support_set *set, const part *p, const cairn_transform *transform);

/// Makes room for every body that could be awake. False when there is no memory.
bool cn_reserve_seams(world *w);

/// Switches off the ghosts among the awake manifolds, each until the next step.
void cn_switch_off_ghosts(world *w);
