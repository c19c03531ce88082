#include "geometry/measure.h"

#include "geometry/compound.h"
#include "geometry/convex.h"
#include "geometry/inertia.h"
#include "geometry/parts.h"

/// m
#define PLANE_REACH ((float)(4.0 * CAIRN_MAX_COORDINATE))

cairn_mass_data cn_place_mass(cairn_mass_data data, frame placement) {
    mat3 axes = mat3_from_quat(placement.q);
    mat3 inertia = mat3_mul(mat3_mul(axes, data.inertia), mat3_transpose(axes));
    return (cairn_mass_data){data.mass, frame_apply(placement, data.center), inertia};
}

cairn_mass_data cn_geometry_mass(const cairn_geometry *geometry, float density) {
    if (!cn_is_solid(geometry)) {
        return (cairn_mass_data){0};
    }
    if (geometry->type != CAIRN_SHAPE_COMPOUND) {
        return cn_convex_mass(geometry, density);
    }
    const cairn_compound *compound = geometry->compound.compound;
    float mass = density * compound->volume;
    cairn_mass_data own = {mass, compound->centroid, mat3_scale(compound->unit_inertia, mass)};
    return cn_place_mass(own, geometry->compound.frame);
}

/// The box around all of some composite geometry, and how that is scaled and placed.
typedef struct placed_box {
    bounds box;
    frame placement;
    vec3 scale;
} placed_box;

static placed_box composite_box(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_COMPOUND) {
        return (placed_box){geometry->compound.compound->tree.box, geometry->compound.frame, vec3_splat(1.0f)};
    }
    surface s = geometry_surface(geometry);
    return (placed_box){s.tree->box, s.placement, s.scale};
}

static bounds composite_bounds(const cairn_geometry *geometry, quat rotation) {
    placed_box placed = composite_box(geometry);
    mat3 axes = scaled_axes(quat_mul(rotation, placed.placement.q), placed.scale);
    const vec3 columns[3] = {axes.x, axes.y, axes.z};

    // This sums in the order that placing a vertex does, so an unturned floor's bounds are exactly its own.
    bounds sum = {VEC3_ZERO, VEC3_ZERO};
    for (uint32_t axis = 0; axis < 3; axis++) {
        vec3 from = vec3_scale(columns[axis], vec3_component(placed.box.lower, axis));
        vec3 to = vec3_scale(columns[axis], vec3_component(placed.box.upper, axis));
        sum = (bounds){vec3_add(sum.lower, vec3_min(from, to)), vec3_add(sum.upper, vec3_max(from, to))};
    }
    return bounds_shift(sum, quat_rotate(rotation, placed.placement.p));
}

/// How far a plane reaches along an axis, given its normal's components along that axis and the other two.
static float plane_reach(float offset, float along, float across, float other_across) {
    return along > 0.0f && across == 0.0f && other_across == 0.0f ? offset / along : PLANE_REACH;
}

static bounds plane_bounds(const cairn_plane *plane, quat rotation) {
    vec3 n = quat_rotate(rotation, plane->normal);
    float offset = plane->offset;
    return (bounds){
        {-plane_reach(offset, -n.x, n.y, n.z), -plane_reach(offset, -n.y, n.z, n.x),
         -plane_reach(offset, -n.z, n.x, n.y)},
        {plane_reach(offset, n.x, n.y, n.z), plane_reach(offset, n.y, n.z, n.x), plane_reach(offset, n.z, n.x, n.y)},
    };
}

bounds cn_geometry_bounds(const cairn_geometry *geometry, quat rotation) {
    if (is_composite(geometry->type)) {
        return composite_bounds(geometry, rotation);
    }
    return geometry->type == CAIRN_SHAPE_PLANE ? plane_bounds(&geometry->plane, rotation)
                                               : cn_convex_bounds(geometry, rotation);
}

float cn_geometry_inner_radius(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_COMPOUND) {
        return geometry->compound.compound->inner_radius;
    }
    return cn_is_solid(geometry) ? cn_convex_inner_radius(geometry) : CAIRN_MAX_LENGTH;
}

float cn_geometry_rounding(const cairn_geometry *geometry) {
    return is_composite(geometry->type) || geometry->type == CAIRN_SHAPE_PLANE ? 0.0f : cn_convex_rounding(geometry);
}

float cn_geometry_core_reach(const cairn_geometry *geometry, vec3 point) {
    if (!is_composite(geometry->type)) {
        return geometry->type == CAIRN_SHAPE_PLANE ? 0.0f : cn_convex_core_reach(geometry, point);
    }
    placed_box placed = composite_box(geometry);
    vec3 local = frame_unapply(placed.placement, point);
    vec3 to_lower = vec3_sub(vec3_mul(placed.box.lower, placed.scale), local);
    vec3 to_upper = vec3_sub(vec3_mul(placed.box.upper, placed.scale), local);
    return vec3_length(vec3_max(vec3_abs(to_lower), vec3_abs(to_upper)));
}

static cairn_mass_data child_mass(const cairn_compound_child *child) {
    return cn_place_mass(cn_convex_mass(&child->geometry, 1.0f), child->frame);
}

/// Sums in doubles, since floats would lose the last of many thousand children.
static void weigh_compound(cairn_compound *compound) {
    double volume = 0.0;
    dvec3 moment = {0};
    for (uint32_t i = 0; i < compound->child_count; i++) {
        cairn_mass_data data = child_mass(&compound->children[i]);
        volume += (double)data.mass;
        moment = dvec3_add_scaled(moment, dvec3_from(data.center), (double)data.mass);
    }
    compound->volume = (float)volume;
    compound->centroid = dvec3_narrow(dvec3_scale(moment, 1.0 / volume));

    dvec3 x = {0}, y = {0}, z = {0};
    for (uint32_t i = 0; i < compound->child_count; i++) {
        cairn_mass_data data = child_mass(&compound->children[i]);
        mat3 inertia = mat3_add(data.inertia, cn_point_inertia(data.mass, vec3_sub(data.center, compound->centroid)));
        x = dvec3_add_scaled(x, dvec3_from(inertia.x), 1.0 / volume);
        y = dvec3_add_scaled(y, dvec3_from(inertia.y), 1.0 / volume);
        z = dvec3_add_scaled(z, dvec3_from(inertia.z), 1.0 / volume);
    }
    compound->unit_inertia = (mat3){dvec3_narrow(x), dvec3_narrow(y), dvec3_narrow(z)};
}

void cn_measure_compound(cairn_compound *compound, baked_item *items) {
    compound->inner_radius = CAIRN_MAX_LENGTH;
    for (uint32_t i = 0; i < compound->child_count; i++) {
        const cairn_compound_child *child = &compound->children[i];
        items[i] =
            make_baked_item(bounds_shift(cn_geometry_bounds(&child->geometry, child->frame.q), child->frame.p), i);
        compound->inner_radius = min_f(compound->inner_radius, cn_geometry_inner_radius(&child->geometry));
        compound->used_material_count =
            max_u32(compound->used_material_count, cn_used_material_count(&child->geometry));
    }
    if (compound->used_material_count == 0) {
        weigh_compound(compound);
    }
}
