#include "support/composite_cases.h"

#include "geometry/asset.h"
#include "math/trig.h"

soup *start_soup(void) {
    static soup only;
    only.vertex_count = 0;
    return &only;
}

void add_soup_triangle(soup *s, vec3 a, vec3 b, vec3 c) {
    REQUIRE(s->vertex_count < 3 * MAX_SOUP_TRIANGLES);
    s->vertices[s->vertex_count++] = a;
    s->vertices[s->vertex_count++] = b;
    s->vertices[s->vertex_count++] = c;
}

void add_soup_quad(soup *s, vec3 a, vec3 b, vec3 c, vec3 d) {
    add_soup_triangle(s, a, b, c);
    add_soup_triangle(s, a, c, d);
}

void add_soup_sheet(soup *s, vec3 corner, vec3 cell_u, vec3 cell_v, int count_u, int count_v) {
    for (int u = 0; u < count_u; u++) {
        vec3 near = vec3_add_scaled(corner, cell_u, (float)u);
        vec3 far = vec3_add_scaled(corner, cell_u, (float)(u + 1));
        for (int v = 0; v < count_v; v++) {
            vec3 start = vec3_scale(cell_v, (float)v);
            vec3 end = vec3_scale(cell_v, (float)(v + 1));
            add_soup_quad(s, vec3_add(near, start), vec3_add(far, start), vec3_add(far, end), vec3_add(near, end));
        }
    }
}

static vec3 on_circle(int index, int count, float radius) {
    float angle = 2.0f * CAIRN_PI * (float)(index % count) / (float)count;
    return (vec3){radius * cn_sin(angle), 0.0f, radius * cn_cos(angle)};
}

void add_soup_pyramid(soup *s, int side_count, float radius, float height) {
    for (int i = 0; i < side_count; i++) {
        add_soup_triangle(s, on_circle(i, side_count, radius), on_circle(i + 1, side_count, radius), xyz(0, height, 0));
    }
}

cairn_mesh_def soup_def(const soup *s) {
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = s->vertices;
    def.vertex_count = s->vertex_count;
    return def;
}

cairn_geometry mesh_geometry(const cairn_mesh *mesh) {
    REQUIRE(mesh);
    return (cairn_geometry){.type = CAIRN_SHAPE_MESH, .mesh = {FRAME_IDENTITY, {1.0f, 1.0f, 1.0f}, mesh}};
}

cairn_geometry soup_geometry(const soup *s) {
    cairn_mesh_def def = soup_def(s);
    return mesh_geometry(cairn_create_mesh(&def));
}

cairn_geometry compound_geometry(const cairn_compound_child *children, int count) {
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = count;
    cairn_compound *compound = cairn_create_compound(&def);
    REQUIRE(compound);
    for (int i = 0; i < count; i++) {
        release_geometry(&children[i].geometry);
    }
    return (cairn_geometry){.type = CAIRN_SHAPE_COMPOUND, .compound = {FRAME_IDENTITY, compound}};
}

cairn_geometry unit_shape(int type) {
    switch (type) {
    case CAIRN_SHAPE_SPHERE:
        return sphere_shape(0.5f);
    case CAIRN_SHAPE_CAPSULE:
        return capsule_shape(xyz(0, 0, -0.3f), xyz(0, 0, 0.3f), 0.5f);
    case CAIRN_SHAPE_BOX:
    case CAIRN_SHAPE_HULL:
        return cuboid_shape((cairn_shape_type)type, vec3_splat(0.5f));
    default:
        return round_shape((cairn_shape_type)type, 0.5f, 0.5f);
    }
}

void release_geometry(const cairn_geometry *geometry) {
    cn_release_asset(geometry_asset(geometry));
}

static void take_manifold(void *context, part_manifold *found) {
    manifold_list *list = context;
    const manifold *contact = &found->contact;
    CHECK_NEAR(vec3_length(contact->normal), 1.0, 1e-4);
    CHECK_BETWEEN(contact->point_count, 1, MAX_MANIFOLD_POINTS);
    CHECK(contact->clearance > 0.0f);
    for (uint32_t i = 0; i < contact->point_count; i++) {
        CHECK_AT_MOST(contact->points[i].separation, SPECULATIVE_DISTANCE + 1e-6f);
        list->deepest = min_f(list->deepest, contact->points[i].separation);
        for (uint32_t j = 0; j < i; j++) {
            CHECK(contact->points[i].feature != contact->points[j].feature);
        }
    }
    REQUIRE(list->count < MAX_LISTED_MANIFOLDS);
    list->items[list->count++] = *found;
}

const manifold_list *list_manifolds(const cairn_geometry *a, const cairn_geometry *b, frame b_in_a) {
    static manifold_list list;
    list.count = 0;
    list.deepest = FLT_MAX;
    list.gap = cn_collide_composite(a, b, &b_in_a, SPECULATIVE_DISTANCE, take_manifold, &list);
    return &list;
}
