// The lines with which cylinders, cones, planes, meshes, height fields and compounds are drawn.
#include "support/level.h"

typedef struct sketch {
    int segment_count, box_count;
    double length;
    cairn_aabb bounds; ///< of the lines and of the boxes' centres
} sketch;

static void include(sketch *s, cairn_position p) {
    s->bounds.lower = at(fmin(s->bounds.lower.x, p.x), fmin(s->bounds.lower.y, p.y), fmin(s->bounds.lower.z, p.z));
    s->bounds.upper = at(fmax(s->bounds.upper.x, p.x), fmax(s->bounds.upper.y, p.y), fmax(s->bounds.upper.z, p.z));
}

static void draw_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)color;
    sketch *s = context;
    s->segment_count++;
    s->length += distance_between(from, to);
    include(s, from);
    include(s, to);
}

static void draw_box(const cairn_transform *transform, cairn_vec3 half_extents, uint32_t color, void *context) {
    (void)half_extents, (void)color;
    ((sketch *)context)->box_count++;
    include(context, transform->p);
}

/// Draws a body's world, and closes it.
static sketch sketch_of(cairn_body_id body) {
    sketch s = {.bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    cairn_debug_draw draw = cairn_default_debug_draw();
    draw.draw_segment = draw_segment;
    draw.draw_box = draw_box;
    draw.context = &s;
    CHECK_OK(cairn_world_draw(cairn_body_get_world(body), &draw, UINT64_MAX));
    close_world(cairn_body_get_world(body));
    return s;
}

/// At (10, 0, 0), with its Y axis along the world's -X.
static cairn_body_def on_its_side(void) {
    cairn_body_def def = static_at(10, 0, 0);
    def.rotation = turn_about_z(90 * DEGREES);
    return def;
}

TEST("a cylinder is two rims and four sides, and a cone one rim and four slopes") {
    const double lengths[] = {2 * 2 * CAIRN_PI * 3 + 4 * 4, 2 * CAIRN_PI * 3 + 4 * 5};
    for (int i = 0; i < LENGTH_OF(lengths); i++) {
        cairn_geometry geometry = round_shape(i ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, 3, 2);
        sketch s = sketch_of(add_shaped_body(create_world(), on_its_side(), NULL, geometry));
        CHECK_NEAR(s.length, lengths[i], 0.005 * lengths[i]);
        CHECK_XYZ(s.bounds.lower, 8, -3, -3, 1e-4);
        CHECK_XYZ(s.bounds.upper, 12, 3, 3, 1e-4);
    }
}

TEST("a plane is a grid that lies in it") {
    sketch s = sketch_of(add_shaped_body(create_world(), on_its_side(), NULL, plane_shape(xyz(0, 1, 0), 2)));
    CHECK_AT_LEAST(s.segment_count, 4);
    CHECK_NEAR(s.bounds.lower.x, 8, 1e-4);
    CHECK_NEAR(s.bounds.upper.x, 8, 1e-4);
}

TEST("a mesh and a height field are their triangles") {
    for (tile_kind kind = TILE_MESH; kind <= TILE_HEIGHT_FIELD; kind++) {
        sketch s = sketch_of(add_tile(create_world(), on_its_side(), NULL, kind, 2));
        CHECK_NEAR(s.length, 8 * (2 + sqrt(2)), 1e-4);
        CHECK_XYZ(s.bounds.lower, 10, -1, -1, 1e-4);
        CHECK_XYZ(s.bounds.upper, 10, 1, 1, 1e-4);
    }
}

TEST("a compound is its children, each in its place") {
    cairn_mesh *mesh = create_square_mesh(1, false);
    cairn_compound_child children[] = {
        box_child(xyz(5, 0, 0), xyz(1, 1, 1)),
        cairn_make_compound_child((cairn_geometry){CAIRN_SHAPE_MESH, .mesh = {FRAME_IDENTITY, {1, 1, 2}, mesh}})};
    children[1].frame.p = xyz(0, 3, 0);
    sketch s = sketch_of(add_compound_body(create_world(), on_its_side(), NULL, children, LENGTH_OF(children)));
    cairn_destroy_mesh(mesh);
    CHECK(s.box_count == 1 && s.segment_count == 6);
    CHECK_XYZ(s.bounds.lower, 7, -1, -2, 1e-4);
    CHECK_XYZ(s.bounds.upper, 10, 5, 2, 1e-4);
}
