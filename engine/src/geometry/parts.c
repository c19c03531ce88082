#include "geometry/parts.h"

#include "geometry/compound.h"

/// m. A search's box is cut to this, which is beyond all geometry, so that its centre and size are finite.
#define SEARCH_LIMIT (16.0f * CAIRN_MAX_LENGTH)

#define IDENTITY_FRAME ((frame){VEC3_ZERO, QUAT_IDENTITY})

/// Turns one surface's triangles into parts. Only what differs between them is written for each.
typedef struct triangle_placer {
    mat3 axes;
    vec3 origin;
    bool is_mirrored;
    int32_t flat_bend; ///< the greatest that is sure to be flat once it is scaled
    uint32_t side_flag;
    part placed;
} triangle_placer;

FORCE_INLINE void start_placing(triangle_placer *placer, const surface *s, int32_t child) {
    // A scale widens no angle by more than the ratio of its greatest factor to its least.
    vec3 sizes = vec3_abs(s->scale);
    placer->flat_bend = (int32_t)(FLAT_BEND * (vec3_min_component(sizes) / vec3_max_component(sizes)));
    placer->axes = scaled_axes(s->placement.q, s->scale);
    placer->origin = s->placement.p;
    placer->is_mirrored = s->scale.x * s->scale.y * s->scale.z < 0.0f;
    placer->side_flag = is_double_sided(s) ? TRIANGLE_DOUBLE_SIDED : 0;
    placer->placed = (part){.geometry.type = CAIRN_SHAPE_TRIANGLE, .placement = IDENTITY_FRAME, .id.child = child};
}

FORCE_INLINE const part *place_triangle(triangle_placer *placer, const stored_triangle *t, uint32_t number) {
    // Mirroring turns a triangle's front clockwise, so it is read backwards from its first vertex.
    static const uint8_t corner_places[2][3] = {{0, 1, 2}, {0, 2, 1}};
    static const uint8_t edge_places[2][3] = {{0, 1, 2}, {2, 1, 0}};
    part *p = &placer->placed;
    uint32_t flags = placer->side_flag;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t corner = corner_places[placer->is_mirrored][i];
        p->geometry.triangle.vertices[corner] = vec3_add(mat3_apply(placer->axes, t->vertices[i]), placer->origin);
        p->vertex_ids[corner] = t->vertex_ids[i];

        uint32_t unless_concave = t->bends[i] <= placer->flat_bend ? TRIANGLE_FLAT_EDGE : 0;
        uint32_t flag = t->bends[i] < -placer->flat_bend ? TRIANGLE_CONCAVE_EDGE : unless_concave;
        flags |= flag << edge_places[placer->is_mirrored][i];
    }
    p->triangle_flags = flags;
    p->id.triangle = (int32_t)number;
    p->id.material = t->material;
    return p;
}

static part whole_part(const cairn_geometry *geometry) {
    return (part){.geometry = *geometry, .placement = IDENTITY_FRAME, .id = WHOLE_SHAPE};
}

static part convex_child(const cairn_compound_instance *instance, uint32_t child) {
    return (part){
        .geometry = instance->compound->children[child].geometry,
        .placement = child_placement(instance, child),
        .id = {(int32_t)child, -1, 0},
    };
}

static bool is_mesh_child(const cairn_compound_instance *instance, uint32_t child) {
    return instance->compound->children[child].geometry.type == CAIRN_SHAPE_MESH;
}

typedef struct part_search {
    const cairn_geometry *geometry;
    search_region region; ///< in the body's frame
    part_visitor *visit;
    void *context;
} part_search;

typedef struct surface_search {
    const part_search *outer;
    const surface *source;
    triangle_placer placer;
} surface_search;

static bounds region_bounds(const search_region *region) {
    return (bounds){vec3_sub(region->center, region->half_extents), vec3_add(region->center, region->half_extents)};
}

FORCE_INLINE bool visit_items(const baked_tree *t, const search_region *region, item_visitor *visit, void *context) {
    if (vec3_is_zero(region->translation)) {
        return search_baked_tree(t, region_bounds(region), visit, context);
    }
    box_sweep sweep;
    start_sweep(&sweep, region->center, region->half_extents, region->translation, 1.0f);
    return sweep_baked_tree(t, &sweep, visit, context);
}

static bool visit_cells(const cairn_height_field *field, const search_region *region, cell_visitor *visit,
                        void *context) {
    if (vec3_is_zero(region->translation)) {
        return cn_search_cells(field, region_bounds(region), visit, context);
    }
    box_sweep sweep;
    start_sweep(&sweep, region->center, region->half_extents, region->translation, 1.0f);
    return cn_sweep_cells(field, &sweep, visit, context);
}

static bool visit_mesh_triangle(void *context, uint32_t triangle) {
    surface_search *search = context;
    stored_triangle t = mesh_triangle(search->source->mesh, triangle);
    return search->outer->visit(search->outer->context, place_triangle(&search->placer, &t, triangle));
}

static bool visit_cell(void *context, uint32_t x, uint32_t z) {
    surface_search *search = context;
    const cairn_height_field *field = search->source->field;
    UNROLLED
    for (uint32_t half = 0; half < 2; half++) {
        stored_triangle t = cell_triangle(field, x, z, half);
        const part *p = place_triangle(&search->placer, &t, 2 * field_cell(field, x, z) + half);
        if (!search->outer->visit(search->outer->context, p)) {
            return false;
        }
    }
    return true;
}

static bool visit_surface(const part_search *outer, const surface *s, int32_t child) {
    surface_search search;
    search.outer = outer;
    search.source = s;
    start_placing(&search.placer, s, child);
    search_region region = region_in_tree(&outer->region, s->tree, s->placement, s->scale);
    return s->mesh ? visit_items(s->tree, &region, visit_mesh_triangle, &search)
                   : visit_cells(s->field, &region, visit_cell, &search);
}

static bool visit_child(void *context, uint32_t child) {
    const part_search *search = context;
    const cairn_compound_instance *instance = &search->geometry->compound;
    if (is_mesh_child(instance, child)) {
        surface s = child_surface(instance, child);
        return visit_surface(search, &s, (int32_t)child);
    }
    part p = convex_child(instance, child);
    return search->visit(search->context, &p);
}

/// Cuts off what cannot reach any geometry, however far along `translation` it moves.
static search_region finite_region(bounds box, vec3 translation) {
    vec3 limit = vec3_add(vec3_splat(SEARCH_LIMIT), vec3_abs(translation));
    vec3 lower = vec3_min(vec3_max(box.lower, vec3_negate(limit)), limit);
    vec3 upper = vec3_min(vec3_max(box.upper, vec3_negate(limit)), limit);
    return (search_region){vec3_scale(vec3_add(lower, upper), 0.5f), vec3_scale(vec3_sub(upper, lower), 0.5f),
                           translation};
}

bool cn_visit_parts_along(const cairn_geometry *geometry, bounds box, vec3 translation, part_visitor *visit,
                          void *context) {
    if (!is_composite(geometry->type)) {
        part p = whole_part(geometry);
        return visit(context, &p);
    }
    part_search search = {geometry, finite_region(box, translation), visit, context};
    if (geometry->type != CAIRN_SHAPE_COMPOUND) {
        surface s = geometry_surface(geometry);
        return visit_surface(&search, &s, -1);
    }
    const baked_tree *t = &geometry->compound.compound->tree;
    search_region region = region_in_tree(&search.region, t, geometry->compound.frame, vec3_splat(1.0f));
    return visit_items(t, &region, visit_child, &search);
}

bool cn_visit_parts(const cairn_geometry *geometry, bounds box, part_visitor *visit, void *context) {
    return cn_visit_parts_along(geometry, box, VEC3_ZERO, visit, context);
}

static bool has_triangle(const surface *s, part_id id) {
    uint32_t number = (uint32_t)id.triangle;
    bool is_in_range = s->mesh ? number < s->mesh->summary.triangle_count && !is_dropped(s->mesh, number)
                               : s->field && number / 2 < field_cell_count(&s->field->summary);
    return is_in_range && surface_triangle(s, number).material == id.material;
}

bool cn_has_part(const cairn_geometry *geometry, part_id id) {
    bool is_compound = geometry->type == CAIRN_SHAPE_COMPOUND;
    if (is_compound ? (uint32_t)id.child >= geometry->compound.compound->child_count : id.child != -1) {
        return false;
    }
    if (is_compound ? !is_mesh_child(&geometry->compound, (uint32_t)id.child) : !is_composite(geometry->type)) {
        return id.triangle == -1 && id.material == 0;
    }
    surface s = is_compound ? child_surface(&geometry->compound, (uint32_t)id.child) : geometry_surface(geometry);
    return has_triangle(&s, id);
}

part cn_get_part(const cairn_geometry *geometry, part_id id) {
    if (!is_composite(geometry->type)) {
        return whole_part(geometry);
    }
    bool is_compound = geometry->type == CAIRN_SHAPE_COMPOUND;
    if (is_compound && !is_mesh_child(&geometry->compound, (uint32_t)id.child)) {
        return convex_child(&geometry->compound, (uint32_t)id.child);
    }
    surface s = is_compound ? child_surface(&geometry->compound, (uint32_t)id.child) : geometry_surface(geometry);
    ASSERT(s.mesh || s.field);
    stored_triangle t = surface_triangle(&s, (uint32_t)id.triangle);
    triangle_placer placer;
    start_placing(&placer, &s, id.child);
    return *place_triangle(&placer, &t, (uint32_t)id.triangle);
}

const cairn_surface_material *cn_child_material(const cairn_geometry *geometry, int32_t child) {
    if (geometry->type != CAIRN_SHAPE_COMPOUND || child < 0) {
        return NULL;
    }
    const cairn_compound_child *baked = &geometry->compound.compound->children[child];
    return baked->has_material ? &baked->material : NULL;
}

uint32_t cn_used_material_count(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_MESH:
        return geometry->mesh.mesh->used_material_count;
    case CAIRN_SHAPE_HEIGHT_FIELD:
        return geometry->height_field.height_field->used_material_count;
    case CAIRN_SHAPE_COMPOUND:
        return geometry->compound.compound->used_material_count;
    default:
        return 0;
    }
}

bool cn_is_solid(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_COMPOUND) {
        return geometry->compound.compound->used_material_count == 0;
    }
    return geometry->type <= CAIRN_SHAPE_CONE || geometry->type == CAIRN_SHAPE_PROXY;
}
