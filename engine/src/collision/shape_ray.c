// A ray meets triangles in their own unscaled space, in doubles, projected along itself onto a plane.
//
// A vertex projects to the same point for every triangle that has it, and the side of an edge that the ray is on
// changes only in sign with the edge's direction. So no ray passes between neighbours. A ray that misses a triangle by
// no more than the rounding of a float hits its rim, which closes the seams between tiles and along outer borders too.
#include "collision/shape_ray.h"

#include "geometry/compound.h"

/// How near a rim counts as on it, as a share of the coordinates there.
#define RIM_TOLERANCE (4.0 * (double)FLT_EPSILON)

/// A ray that starts on a triangle may find it this fraction behind itself.
#define START_TOLERANCE 1e-13

/// A ray in the body's frame, and the best that it has hit. Until it has, that fraction is its limit.
typedef struct ray_search {
    const cairn_geometry *geometry;
    vec3 origin, translation;
    part_hit best;
    bool has_hit;
} ray_search;

static bool is_better(const ray_search *search, float fraction, int32_t child, int32_t triangle) {
    if (fraction != search->best.hit.fraction) {
        return fraction < search->best.hit.fraction;
    }
    part_id best = search->best.id;
    return !search->has_hit || child < best.child || (child == best.child && triangle < best.triangle);
}

/// A ray in a surface's own space.
typedef struct surface_ray {
    box_sweep sweep;
    const surface *target;
    dvec3 origin, translation;
    dvec3 across, up;   ///< the axes of the projection, in which a front is anticlockwise
    double offset_size; ///< of the surface's frame, whose rounding moves its rims
    double slack;       ///< of the sweep, and more than any rim's tolerance
    bool is_double_sided;
    uint32_t triangle; ///< the nearest so far, at the sweep's limit, or NONE
} surface_ray;

/// Shears the ray onto its longest axis, which is exact for one along an axis.
static void choose_projection(surface_ray *ray) {
    dvec3 d = ray->translation;
    if (fabs(d.y) >= fabs(d.x) && fabs(d.y) >= fabs(d.z)) {
        ray->across = (dvec3){0.0, -d.z / d.y, 1.0};
        ray->up = dvec3_scale((dvec3){1.0, -d.x / d.y, 0.0}, -copysign(1.0, d.y));
    } else if (fabs(d.x) >= fabs(d.z)) {
        ray->across = (dvec3){-d.y / d.x, 1.0, 0.0};
        ray->up = dvec3_scale((dvec3){-d.z / d.x, 0.0, 1.0}, -copysign(1.0, d.x));
    } else {
        ray->across = (dvec3){1.0, 0.0, -d.x / d.z};
        ray->up = dvec3_scale((dvec3){0.0, 1.0, -d.y / d.z}, -copysign(1.0, d.z));
    }
}

static dvec3 unscale(dvec3 v, vec3 scale) {
    return (dvec3){v.x / (double)scale.x, v.y / (double)scale.y, v.z / (double)scale.z};
}

static void start_surface_ray(surface_ray *ray, const ray_search *search, const surface *s) {
    ray->target = s;
    ray->is_double_sided = is_double_sided(s);
    ray->triangle = NONE;
    ray->origin = dvec3_sub(dvec3_from(search->origin), dvec3_from(s->placement.p));
    ray->translation = dvec3_from(search->translation);
    if (!is_unturned(s)) {
        mat3 axes = mat3_from_quat(s->placement.q);
        ray->origin = dvec3_unrotate(&axes, ray->origin);
        ray->translation = dvec3_unrotate(&axes, ray->translation);
    }
    float offset_size = largest_size(s->placement.p);
    if (!is_unscaled(s)) {
        ray->origin = unscale(ray->origin, s->scale);
        ray->translation = unscale(ray->translation, s->scale);
        offset_size /= largest_size(s->scale);
    }
    choose_projection(ray);

    vec3 origin = dvec3_narrow(ray->origin);
    vec3 translation = dvec3_narrow(ray->translation);
    float travel = min_f(largest_size(translation), vec3_max_component(s->tree->reach));
    float slack = SEARCH_SLACK * (largest_size(origin) + travel + offset_size) + LEAST_SEARCH_SLACK;
    ray->offset_size = (double)offset_size;
    ray->slack = (double)slack;
    start_sweep(&ray->sweep, origin, vec3_splat(slack), translation, search->best.hit.fraction);
}

/// A vertex as the ray sees it.
typedef struct projected_vertex {
    dvec3 offset; ///< from the ray's origin
    double x, y;
} projected_vertex;

FORCE_INLINE projected_vertex project(const surface_ray *ray, vec3 vertex) {
    dvec3 offset = dvec3_sub(dvec3_from(vertex), ray->origin);
    return (projected_vertex){offset, dvec3_dot(offset, ray->across), dvec3_dot(offset, ray->up)};
}

/// Twice the area between the ray and an edge, positive if the ray is to its left.
FORCE_INLINE double edge_side(const projected_vertex *a, const projected_vertex *b) {
    return a->x * b->y - a->y * b->x;
}

/// Whether the ray, which is on the `side` of an edge, is too far outside it to be near any of the triangle.
FORCE_INLINE bool is_clear_of(const surface_ray *ray, const projected_vertex *a, const projected_vertex *b,
                              double side) {
    return side < -ray->slack * (fabs(b->x - a->x) + fabs(b->y - a->y));
}

/// Finds a point of a triangle's rim that the ray passes within the tolerance of, as an offset from its origin.
static bool touch_rim(const surface_ray *ray, const projected_vertex *corners, dvec3 *point) {
    for (uint32_t i = 0; i < 3; i++) {
        const projected_vertex *a = &corners[i];
        const projected_vertex *b = &corners[(i + 1) % 3];
        double along_x = b->x - a->x;
        double along_y = b->y - a->y;
        double share = -(a->x * along_x + a->y * along_y) / max_d(along_x * along_x + along_y * along_y, DBL_MIN);
        share = clamp_d(share, 0.0, 1.0);
        *point = dvec3_add_scaled(a->offset, dvec3_sub(b->offset, a->offset), share);

        double size = (double)largest_size(dvec3_narrow(dvec3_add(ray->origin, *point))) + ray->offset_size;
        if (max_d(fabs(a->x + share * along_x), fabs(a->y + share * along_y)) <= RIM_TOLERANCE * size) {
            return true;
        }
    }
    return false;
}

static void offer_point(surface_ray *ray, dvec3 point, uint32_t triangle) {
    double exact = dvec3_dot(point, ray->translation) / dvec3_length_squared(ray->translation);
    if (exact < -START_TOLERANCE || exact > 2.0) {
        return;
    }
    float fraction = (float)max_d(exact, 0.0);
    if (fraction < ray->sweep.limit || (fraction == ray->sweep.limit && triangle < ray->triangle)) {
        ray->sweep.limit = fraction;
        ray->triangle = triangle;
    }
}

FORCE_INLINE void cast_at_triangle(surface_ray *ray, projected_vertex a, projected_vertex b, projected_vertex c,
                                   uint32_t triangle) {
    // Each corner's weight is the side of the edge across from it.
    double weight_a = edge_side(&b, &c);
    double weight_b = edge_side(&c, &a);
    double weight_c = edge_side(&a, &b);
    if (ray->is_double_sided && weight_a + weight_b + weight_c < 0.0) {
        weight_a = -weight_a;
        weight_b = -weight_b;
        weight_c = -weight_c;
    }
    double total = weight_a + weight_b + weight_c;

    // One branch for all the ways to miss is mispredicted least.
    int misses = (total <= 0.0) + is_clear_of(ray, &b, &c, weight_a) + is_clear_of(ray, &c, &a, weight_b) +
                 is_clear_of(ray, &a, &b, weight_c);
    if (misses > 0) {
        return;
    }
    dvec3 point;
    if (min_d(min_d(weight_a, weight_b), weight_c) >= 0.0) {
        point = dvec3_add_scaled(dvec3_scale(a.offset, weight_a), b.offset, weight_b);
        point = dvec3_scale(dvec3_add_scaled(point, c.offset, weight_c), 1.0 / total);
    } else if (!touch_rim(ray, (const projected_vertex[]){a, b, c}, &point)) {
        return;
    }
    offer_point(ray, point, triangle);
}

static bool cast_at_mesh_triangle(void *context, uint32_t triangle) {
    surface_ray *ray = context;
    stored_triangle t = mesh_triangle(ray->target->mesh, triangle);
    cast_at_triangle(ray, project(ray, t.vertices[0]), project(ray, t.vertices[1]), project(ray, t.vertices[2]),
                     triangle);
    return true;
}

static bool cast_at_cell(void *context, uint32_t x, uint32_t z) {
    surface_ray *ray = context;
    const cairn_height_field *field = ray->target->field;
    uint32_t first = 2 * field_cell(field, x, z);
    projected_vertex next_x = project(ray, field_vertex(field, x + 1, z));
    projected_vertex next_z = project(ray, field_vertex(field, x, z + 1));
    cast_at_triangle(ray, project(ray, field_vertex(field, x, z)), next_z, next_x, first);
    cast_at_triangle(ray, project(ray, field_vertex(field, x + 1, z + 1)), next_x, next_z, first + 1);
    return true;
}

/// The unit normal, in the body's frame, of the side of a triangle that the ray meets.
static vec3 facing_normal(const surface_ray *ray, const vec3 *vertices) {
    const surface *s = ray->target;
    dvec3 a = dvec3_from(vertices[0]);
    dvec3 normal = dvec3_cross(dvec3_sub(dvec3_from(vertices[1]), a), dvec3_sub(dvec3_from(vertices[2]), a));
    if (ray->is_double_sided && dvec3_dot(normal, ray->translation) > 0.0) {
        normal = dvec3_scale(normal, -1.0);
    }
    // Normals scale inversely to points.
    vec3 unit = dvec3_narrow(dvec3_normalize(is_unscaled(s) ? normal : unscale(normal, s->scale)));
    return is_unturned(s) ? unit : quat_rotate(s->placement.q, unit);
}

static void cast_at_surface(ray_search *search, const surface *s, int32_t child) {
    surface_ray ray;
    start_surface_ray(&ray, search, s);
    if (s->mesh) {
        cn_sweep_baked_tree(s->tree, &ray.sweep, cast_at_mesh_triangle, &ray);
    } else {
        cn_sweep_cells(s->field, &ray.sweep, cast_at_cell, &ray);
    }
    if (ray.triangle != NONE && is_better(search, ray.sweep.limit, child, (int32_t)ray.triangle)) {
        stored_triangle t = surface_triangle(s, ray.triangle);
        search->best =
            (part_hit){{ray.sweep.limit, facing_normal(&ray, t.vertices)}, {child, (int32_t)ray.triangle, t.material}};
        search->has_hit = true;
    }
}

static void cast_at_convex_child(ray_search *search, const cairn_geometry *geometry, frame placement, int32_t child) {
    vec3 origin = frame_unapply(placement, search->origin);
    ray_hit hit;
    if (cn_cast_ray(geometry, origin, quat_unrotate(placement.q, search->translation), &hit) &&
        is_better(search, hit.fraction, child, -1)) {
        search->best = (part_hit){{hit.fraction, quat_rotate(placement.q, hit.normal)}, {child, -1, 0}};
        search->has_hit = true;
    }
}

typedef struct compound_ray {
    box_sweep sweep;
    ray_search *search;
} compound_ray;

static bool cast_at_child(void *context, uint32_t child) {
    compound_ray *ray = context;
    const cairn_compound_instance *instance = &ray->search->geometry->compound;
    const cairn_geometry *geometry = &instance->compound->children[child].geometry;
    if (geometry->type == CAIRN_SHAPE_MESH) {
        surface s = child_surface(instance, child);
        cast_at_surface(ray->search, &s, (int32_t)child);
    } else {
        cast_at_convex_child(ray->search, geometry, child_placement(instance, child), (int32_t)child);
    }
    ray->sweep.limit = ray->search->best.hit.fraction;
    return true;
}

static void cast_at_compound(ray_search *search) {
    const cairn_compound_instance *instance = &search->geometry->compound;
    const baked_tree *t = &instance->compound->tree;
    search_region line = {search->origin, VEC3_ZERO, search->translation};
    search_region region = region_in_tree(&line, t, instance->frame, vec3_splat(1.0f));
    compound_ray ray;
    ray.search = search;
    start_sweep(&ray.sweep, region.center, region.half_extents, region.translation, search->best.hit.fraction);
    cn_sweep_baked_tree(t, &ray.sweep, cast_at_child, &ray);
}

bool cn_cast_ray_at_geometry(const cairn_geometry *geometry, vec3 origin, vec3 translation, float max_fraction,
                             part_hit *result) {
    if (!is_composite(geometry->type)) {
        result->id = WHOLE_SHAPE;
        return cn_cast_ray(geometry, origin, translation, &result->hit) && result->hit.fraction <= max_fraction;
    }
    if (vec3_is_zero(translation)) {
        return false;
    }
    ray_search search = {geometry, origin, translation, {{min_f(max_fraction, 1.0f), VEC3_ZERO}, WHOLE_SHAPE}, false};
    if (geometry->type == CAIRN_SHAPE_COMPOUND) {
        cast_at_compound(&search);
    } else {
        surface s = geometry_surface(geometry);
        cast_at_surface(&search, &s, -1);
    }
    if (search.has_hit) {
        *result = search.best;
    }
    return search.has_hit;
}
