// Meshes and height fields alike, and the way from a body's frame into the space of a baked tree.
#pragma once

#include "geometry/height_field.h"
#include "geometry/mesh.h"

/// Triangles, scaled and then placed.
typedef struct surface {
    const cairn_mesh *mesh;          ///< or null...
    const cairn_height_field *field; ///< ...where this is not
    const baked_tree *tree;
    frame placement;
    vec3 scale;
} surface;

/// The geometry is a mesh or a height field.
static inline surface geometry_surface(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_MESH) {
        const cairn_mesh_instance *instance = &geometry->mesh;
        return (surface){instance->mesh, NULL, &instance->mesh->tree, instance->frame, instance->scale};
    }
    const cairn_height_field_instance *instance = &geometry->height_field;
    return (surface){NULL, instance->height_field, &instance->height_field->tree, instance->frame, instance->scale};
}

static inline bool is_double_sided(const surface *s) {
    return s->mesh && s->mesh->summary.is_double_sided;
}

static inline bool is_unturned(const surface *s) {
    return vec3_is_zero(quat_vector(s->placement.q));
}

static inline bool is_unscaled(const surface *s) {
    return s->scale.x == 1.0f && s->scale.y == 1.0f && s->scale.z == 1.0f;
}

static inline bool is_moved(const surface *s) {
    return !is_unturned(s) || !is_unscaled(s) || !vec3_is_zero(s->placement.p);
}

FORCE_INLINE stored_triangle surface_triangle(const surface *s, uint32_t triangle) {
    return s->mesh ? mesh_triangle(s->mesh, triangle) : field_triangle(s->field, triangle);
}

/// The matrix that scales and then turns.
static inline mat3 scaled_axes(quat rotation, vec3 scale) {
    mat3 axes = mat3_from_quat(rotation);
    return (mat3){vec3_scale(axes.x, scale.x), vec3_scale(axes.y, scale.y), vec3_scale(axes.z, scale.z)};
}

/// The share of the distances involved by which a search is widened. It covers the rounding of a change of space,
/// most of which comes from rotations that are only nearly of unit length.
#define SEARCH_SLACK 1e-5f

/// m. A search at the very origin is widened too.
#define LEAST_SEARCH_SLACK 1e-12f

/// A box that may move.
typedef struct search_region {
    vec3 center, half_extents, translation;
} search_region;

static inline float largest_size(vec3 v) {
    return vec3_max_component(vec3_abs(v));
}

/// A region that holds `region`, in the space of a tree that is scaled and then placed.
static inline search_region region_in_tree(const search_region *region, const baked_tree *t, frame placement,
                                           vec3 scale) {
    float start = largest_size(region->center) + largest_size(region->half_extents) + largest_size(placement.p);
    float travel = min_f(largest_size(region->translation), largest_size(vec3_mul(t->reach, scale)));
    vec3 slack = vec3_splat(SEARCH_SLACK * (start + travel) + LEAST_SEARCH_SLACK);
    if (vec3_is_zero(quat_vector(placement.q)) && vec3_is_zero(vec3_sub(scale, vec3_splat(1.0f)))) {
        return (search_region){vec3_sub(region->center, placement.p), vec3_add(region->half_extents, slack),
                               region->translation};
    }
    mat3 axes = mat3_from_quat(placement.q);
    vec3 shrink = {1.0f / scale.x, 1.0f / scale.y, 1.0f / scale.z};
    return (search_region){
        vec3_mul(mat3_apply_transposed(axes, vec3_sub(region->center, placement.p)), shrink),
        vec3_mul(vec3_add(mat3_apply_transposed(mat3_abs(axes), region->half_extents), slack), vec3_abs(shrink)),
        vec3_mul(mat3_apply_transposed(axes, region->translation), shrink),
    };
}
