// Any geometry as one tree, whose branches are boxes and whose leaves are its parts.
//
// It joins a compound's tree to those of its meshes, and carries a height field's on down to its triangles.
#pragma once

#include "geometry/parts.h"

enum { MAX_TWIGS = 8 };

typedef enum branch_kind { BRANCH_PART, BRANCH_NODE, BRANCH_BLOCK, BRANCH_QUARTER } branch_kind;

typedef struct branch {
    branch_kind kind;
    int32_t child;   ///< of a compound, which it is or is within; or -1
    uint32_t number; ///< its triangle or NONE, its node, or the first of a height field's cells that it covers
    bounds box;      ///< in the space of its baked tree; not for a part
} branch;

branch cn_root_branch(const cairn_geometry *geometry);

/// Splits a branch that is not a part, and returns into how many. Over holes there may be none.
uint32_t cn_split_branch(const cairn_geometry *geometry, const branch *parent, branch twigs[MAX_TWIGS]);

/// The part, or the box that holds the branch to within the rounding of its vertices. That box may be flat.
part cn_branch_shape(const cairn_geometry *geometry, const branch *b);
