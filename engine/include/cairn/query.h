// Questions about what is where. They see every change at once, with no step between.
#ifndef CAIRN_QUERY_H
#define CAIRN_QUERY_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

/// A query sees a shape when each one's category is in the other's mask.
typedef struct cairn_query_filter {
    uint64_t category_bits;
    uint64_t mask_bits;
} cairn_query_filter;

/// Has every bit set, so it sees every shape whose mask is not empty.
CAIRN_API cairn_query_filter cairn_default_query_filter(void);

typedef struct cairn_ray_result {
    cairn_shape_id shape_id;
    cairn_body_id body_id;
    cairn_position point;
    cairn_vec3 normal; ///< of the surface, outward
    float fraction;    ///< of the translation, 0 to 1
    uint64_t user_material_id;
    int32_t triangle_index; ///< -1 for a convex shape
    int32_t child_index;    ///< -1 for a shape with no children
    bool hit;               ///< when false, the other fields are zero
} cairn_ray_result;

/// The first surface that a ray enters between `origin` and `origin + translation`. A ray does not hit a shape that it
/// starts inside, and one of zero length hits nothing. Of equally near shapes, the one with the lowest index wins.
CAIRN_API cairn_ray_result cairn_world_cast_ray_closest(cairn_world_id world, cairn_position origin,
                                                        cairn_vec3 translation, cairn_query_filter filter);

CAIRN_END_DECLS

#endif
