// One short move of a character, over the ground or through the air.
//
// A stride goes straight to its goal, and is then moved out of what it finds there, the deepest first. Only what the
// capsule really overlaps has a say, so the seams of a floor or a wall cannot catch it. No stride is longer than half
// the radius, so the capsule's axis never reaches a surface and nothing can be passed through. One that finds no free
// place stays where it was.
#pragma once

#include "systems/character_fence.h"

/// Of the radius.
#define LONGEST_STRIDE 0.5f

/// A character in the course of its step, in the frame of its surroundings.
typedef struct walker {
    vec3 feet;
    uint32_t flags;
    obstacle ground; ///< with the normal and the label of a step's top, when it is on the edge of one
    vec3 flight;
    uint32_t push_count;
    character_push pushes[MAX_CHARACTER_PUSHES];
    surroundings around;
} walker;

/// Walks a grounded character by a level vector. False, with it unmoved, if there is no ground there.
bool cn_walk_stride(walker *k, vec3 stride);

typedef enum slide_kind {
    SLIDE_FREELY,
    SLIDE_ACROSS, // level, and not up any slope too steep to stand on
    SLIDE_DOWN,   // and land on the first ground
} slide_kind;

/// Moves a character, sliding along what is in its way. Its flight loses what goes into walls and ceilings.
void cn_slide_stride(walker *k, vec3 stride, slide_kind kind);
