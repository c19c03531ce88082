#include "geometry/branch.h"

#include "geometry/compound.h"

/// A block of cells splits into quarters, and each of those into its triangles.
enum { QUARTER_SIDE = BLOCK_SIDE / 2 };

static_assert(2 * BAKED_WIDTH <= MAX_TWIGS && 2 * QUARTER_SIDE * QUARTER_SIDE <= MAX_TWIGS, "every split fits");

/// The tree that a branch is of. A compound's own has neither mesh nor field.
static surface tree_of(const cairn_geometry *geometry, int32_t child) {
    if (geometry->type != CAIRN_SHAPE_COMPOUND) {
        return geometry_surface(geometry);
    }
    const cairn_compound_instance *instance = &geometry->compound;
    return child >= 0 ? child_surface(instance, (uint32_t)child)
                      : (surface){NULL, NULL, &instance->compound->tree, instance->frame, vec3_splat(1.0f)};
}

static branch root_of(const cairn_geometry *geometry, int32_t child) {
    return is_composite(geometry->type) ? (branch){BRANCH_NODE, child, 0, tree_of(geometry, -1).tree->box}
                                        : (branch){.kind = BRANCH_PART, .child = child, .number = NONE};
}

branch cn_root_branch(const cairn_geometry *geometry) {
    return root_of(geometry, -1);
}

static vec3 node_corner(const baked_node *node, uint32_t side, uint32_t lane) {
    float corner[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        corner[axis] = node->origin[axis] + (float)node->sides[side][axis][lane] * node->step[axis];
    }
    return (vec3){corner[0], corner[1], corner[2]};
}

static branch item_branch(const cairn_geometry *geometry, const surface *s, int32_t child, uint32_t item, bounds box) {
    if (s->mesh) {
        return (branch){BRANCH_PART, child, item, box};
    }
    if (s->field) {
        uint32_t blocks_x = s->field->blocks_x;
        return (branch){BRANCH_BLOCK, child, BLOCK_SIDE * field_cell(s->field, item % blocks_x, item / blocks_x), box};
    }
    return root_of(&geometry->compound.compound->children[item].geometry, (int32_t)item);
}

static uint32_t split_node(const cairn_geometry *geometry, const surface *s, const branch *parent, branch *twigs) {
    const baked_node *node = &s->tree->nodes[parent->number];
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < BAKED_WIDTH; lane++) {
        uint32_t entry = node->children[lane];
        bounds box = {node_corner(node, 0, lane), node_corner(node, 1, lane)};
        if (!(entry & LEAF_CHILD)) {
            twigs[count++] = (branch){BRANCH_NODE, parent->child, entry, box};
        } else if (entry != NONE) {
            twigs[count++] = item_branch(geometry, s, parent->child, entry % PAIRED_LEAF, box);
            if (entry & PAIRED_LEAF) {
                twigs[count++] = item_branch(geometry, s, parent->child, entry % PAIRED_LEAF + 1, box);
            }
        }
    }
    return count;
}

static bounds quarter_bounds(const cairn_height_field *field, uint32_t first_x, uint32_t first_z) {
    bounds box = EMPTY_BOUNDS;
    for (uint32_t z = first_z; z <= first_z + QUARTER_SIDE && z < field->summary.count_z; z++) {
        for (uint32_t x = first_x; x <= first_x + QUARTER_SIDE && x < field->summary.count_x; x++) {
            vec3 vertex = field_vertex(field, x, z);
            box = bounds_add_point(box, vertex);
        }
    }
    return box;
}

static uint32_t split_cells(const cairn_height_field *field, const branch *parent, branch *twigs) {
    uint32_t cells_x = field->summary.count_x - 1;
    uint32_t stride = parent->kind == BRANCH_BLOCK ? QUARTER_SIDE : 1;
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t x = parent->number % cells_x + corner % 2 * stride;
        uint32_t z = parent->number / cells_x + corner / 2 * stride;
        if (x >= cells_x || z >= field->summary.count_z - 1) {
            continue;
        }
        uint32_t cell = field_cell(field, x, z);
        if (parent->kind == BRANCH_BLOCK) {
            twigs[count++] = (branch){BRANCH_QUARTER, -1, cell, quarter_bounds(field, x, z)};
        } else if (!is_hole(field, x, z)) {
            twigs[count++] = (branch){.kind = BRANCH_PART, .child = -1, .number = 2 * cell};
            twigs[count++] = (branch){.kind = BRANCH_PART, .child = -1, .number = 2 * cell + 1};
        }
    }
    return count;
}

uint32_t cn_split_branch(const cairn_geometry *geometry, const branch *parent, branch twigs[MAX_TWIGS]) {
    if (parent->kind != BRANCH_NODE) {
        return split_cells(geometry->height_field.height_field, parent, twigs);
    }
    surface s = tree_of(geometry, parent->child);
    return split_node(geometry, &s, parent, twigs);
}

part cn_branch_shape(const cairn_geometry *geometry, const branch *b) {
    if (b->kind == BRANCH_PART) {
        return cn_get_part(geometry, (part_id){b->child, (int32_t)b->number, 0});
    }
    surface s = tree_of(geometry, b->child);
    vec3 half_extents = vec3_mul(vec3_scale(vec3_sub(b->box.upper, b->box.lower), 0.5f), s.scale);
    vec3 center = vec3_mul(vec3_lerp(b->box.lower, b->box.upper, 0.5f), s.scale);
    cairn_box box = {vec3_abs(half_extents), frame_apply(s.placement, center), s.placement.q};
    return (part){.geometry = {CAIRN_SHAPE_BOX, .box = box}, .placement.q = QUAT_IDENTITY, .id = WHOLE_SHAPE};
}
