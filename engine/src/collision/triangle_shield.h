// Tells true contacts with triangles from ghosts.
//
// A triangle taken alone offers edges and vertices that the mesh as a whole does not. But a contact keeps the whole of
// a convex shape in front of a plane, its *shield*, and nothing on or behind that plane can be what the shape runs
// into. So a touch is a ghost if its feature is behind the shield of a deeper touch that pushes another way, or belongs
// to the triangle of one. Shields ask nothing of how triangles are joined, so they also cover cracks, T-junctions and
// the seams between the meshes of a compound.
#pragma once

#include "collision/triangle_touch.h"

enum { SHIELD_CAPACITY = 16, KEPT_TOUCH_CAPACITY = 48 };

typedef struct shield {
    plane front;
    touch source;
} shield;

/// What a first pass over the triangles learns.
typedef struct touch_survey {
    float tolerance;
    uint32_t shield_count;
    uint32_t touch_count;            ///< which may be more than are kept
    shield shields[SHIELD_CAPACITY]; ///< the deepest for each direction
    touch touches[KEPT_TOUCH_CAPACITY];
} touch_survey;

/// Finds the kind and the witness of a touch that has its axis.
void cn_classify_touch(touch *t, float tolerance);

void cn_offer_shield(touch_survey *survey, const touch *t);

/// Takes down the shields of ghosts, once all have been offered.
void cn_settle_shields(touch_survey *survey);

bool cn_is_ghost(const touch_survey *survey, const touch *t);

/// The normal for a touch on an edge or a vertex that is no ghost: its axis, unless it is flush with a face that pushes
/// nearly the same way, and so only adds to that face's support.
vec3 cn_rim_normal(const touch_survey *survey, const touch *t);

/// A touch that cannot use its axis may use its face's normal, lest a shape fall through a flat edge or pass a concave
/// one. Returns the least separation that can be believed of that face, or FLT_MAX if the face is shielded too.
float cn_least_face_separation(const touch_survey *survey, const touch *t);
