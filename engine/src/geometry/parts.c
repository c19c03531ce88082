#include "geometry/parts.h"

#include "geometry/compound.h"
#include "geometry/triangle_batch.h"

/// m. A search's box is cut to this, which is beyond all geometry, so that its centre and size are finite.
#define SEARCH_LIMIT (16.0f * CAIRN_MAX_LENGTH)

static part whole_part(const cairn_geometry *geometry) {
    return (part){.geometry = *geometry, .placement = FRAME_IDENTITY, .id = WHOLE_SHAPE};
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
    search_region region;       ///< in the body's frame
    batch_visitor *visit_batch; ///< or null, for `visit` to have triangles too
    part_visitor *visit;
    void *context;
} part_search;

/// Items that are found singly, on their way to a visitor of many.
typedef struct item_queue {
    items_visitor *visit;
    void *context;
    const cairn_height_field *field;
    uint32_t count;
    uint32_t items[BATCH_LANES];
} item_queue;

static bool flush_queue(item_queue *queue) {
    uint32_t count = queue->count;
    queue->count = 0;
    return count == 0 || queue->visit(queue->context, queue->items, count);
}

static bool queue_item(void *context, uint32_t item) {
    item_queue *queue = context;
    queue->items[queue->count++] = item;
    return queue->count < BATCH_LANES || flush_queue(queue);
}

static bool queue_cell(void *context, uint32_t x, uint32_t z) {
    item_queue *queue = context;
    uint32_t first = 2 * field_cell(queue->field, x, z);
    return queue_item(queue, first) && queue_item(queue, first + 1);
}

/// Visits the items of a tree, or if it is that of a field, the field's triangles.
static bool visit_items(const baked_tree *t, const cairn_height_field *field, const search_region *region,
                        items_visitor *visit, void *context) {
    item_queue queue = {.visit = visit, .context = context, .field = field};
    if (vec3_is_zero(region->translation)) {
        bounds box = {vec3_sub(region->center, region->half_extents), vec3_add(region->center, region->half_extents)};
        return field ? cn_search_cells(field, box, queue_cell, &queue) && flush_queue(&queue)
                     : cn_search_baked_tree(t, &box, visit, context);
    }
    box_sweep sweep;
    start_sweep(&sweep, region->center, region->half_extents, region->translation, 1.0f);
    bool goes_on =
        field ? cn_sweep_cells(field, &sweep, queue_cell, &queue) : cn_sweep_baked_tree(t, &sweep, queue_item, &queue);
    return goes_on && flush_queue(&queue);
}

static bool visit_singly(const part_search *search, const triangle_batch *batch) {
    FOR_EACH_BIT (lane, batch->lanes) {
        part p;
        cn_batch_part(batch, lane, &p);
        if (!search->visit(search->context, &p)) {
            return false;
        }
    }
    return true;
}

typedef struct surface_search {
    const part_search *outer;
    triangle_source source;
} surface_search;

static bool visit_triangles(void *context, const uint32_t *numbers, uint32_t count) {
    const surface_search *search = context;
    const part_search *outer = search->outer;

    // Filling them all first lets their cache misses overlap.
    triangle_batch batches[MAX_FOUND_ITEMS / BATCH_LANES];
    triangle_batch *end = batches;
    for (uint32_t first = 0; first < count; first += BATCH_LANES, end++) {
        end->source = &search->source;
        cn_fill_batch(end, numbers + first, count - first);
    }
    for (const triangle_batch *batch = batches; batch < end; batch++) {
        if (!(outer->visit_batch ? outer->visit_batch(outer->context, batch) : visit_singly(outer, batch))) {
            return false;
        }
    }
    return true;
}

static bool visit_surface(const part_search *outer, const surface *s, int32_t child) {
    surface_search search;
    search.outer = outer;
    cn_start_triangle_source(&search.source, s, child);
    search_region region = region_in_tree(&outer->region, s->tree, s->placement, s->scale);
    return visit_items(s->tree, s->field, &region, visit_triangles, &search);
}

static bool visit_child(const part_search *search, uint32_t child) {
    const cairn_compound_instance *instance = &search->geometry->compound;
    if (is_mesh_child(instance, child)) {
        surface s = child_surface(instance, child);
        return visit_surface(search, &s, (int32_t)child);
    }
    part p = convex_child(instance, child);
    return search->visit(search->context, &p);
}

static bool visit_children(void *context, const uint32_t *children, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!visit_child(context, children[i])) {
            return false;
        }
    }
    return true;
}

/// Cuts off what cannot reach any geometry, however far along `translation` it moves.
static search_region finite_region(bounds box, vec3 translation) {
    vec3 limit = vec3_add(vec3_splat(SEARCH_LIMIT), vec3_abs(translation));
    vec3 lower = vec3_limit(box.lower, limit);
    vec3 upper = vec3_limit(box.upper, limit);
    return (search_region){vec3_scale(vec3_add(lower, upper), 0.5f), vec3_scale(vec3_sub(upper, lower), 0.5f),
                           translation};
}

bool cn_visit_batches(const cairn_geometry *geometry, const bounds *box, vec3 translation, batch_visitor *visit_batch,
                      part_visitor *visit, void *context) {
    if (!is_composite(geometry->type)) {
        part p = whole_part(geometry);
        return visit(context, &p);
    }
    part_search search = {geometry, finite_region(*box, translation), visit_batch, visit, context};
    if (geometry->type != CAIRN_SHAPE_COMPOUND) {
        surface s = geometry_surface(geometry);
        return visit_surface(&search, &s, -1);
    }
    const baked_tree *t = &geometry->compound.compound->tree;
    search_region region = region_in_tree(&search.region, t, geometry->compound.frame, vec3_splat(1.0f));
    return visit_items(t, NULL, &region, visit_children, &search);
}

bool cn_visit_parts_along(const cairn_geometry *geometry, bounds box, vec3 translation, part_visitor *visit,
                          void *context) {
    return cn_visit_batches(geometry, &box, translation, NULL, visit, context);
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
    triangle_source source;
    cn_start_triangle_source(&source, &s, id.child);
    triangle_batch batch;
    batch.source = &source;
    cn_fill_batch(&batch, &(uint32_t){(uint32_t)id.triangle}, 1);
    part p;
    cn_batch_part(&batch, 0, &p);
    return p;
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
