// Debug drawing, and the life of a renderer's drawables.
#include "support/scene.h"

#include <stdio.h>

enum { MOST_DRAWABLES = 8 };

typedef struct drawable {
    cairn_shape_type type;
    int draw_count;
    int release_count;
    cairn_position position;
    uint32_t color;
} drawable;

typedef struct picture {
    int segment_count, transform_count, point_count, sphere_count, capsule_count, box_count, string_count;
    double segment_length; ///< in all
    cairn_position sphere_center;
    char text[64]; ///< the latest
} picture;

typedef struct renderer {
    drawable drawables[MOST_DRAWABLES];
    int drawable_count;
} renderer;

static void *create_drawable(cairn_shape_id shape, const cairn_geometry *geometry, void *context) {
    renderer *r = context;
    CHECK_EQUAL(cairn_shape_get_type(shape), geometry->type);
    if (geometry->type == CAIRN_SHAPE_SPHERE || !CHECK(r->drawable_count < MOST_DRAWABLES)) {
        return NULL;
    }
    r->drawables[r->drawable_count].type = geometry->type;
    return &r->drawables[r->drawable_count++];
}

static void release_drawable(void *handle, void *context) {
    (void)context;
    ((drawable *)handle)->release_count++;
}

static void draw_shape(void *handle, const cairn_transform *transform, uint32_t color, void *context) {
    (void)context;
    drawable *d = handle;
    CHECK_EQUAL(d->release_count, 0);
    d->draw_count++;
    d->position = transform->p;
    d->color = color;
}

static void draw_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)color;
    picture *p = context;
    p->segment_count++;
    p->segment_length += distance_between(from, to);
}

static void draw_transform(const cairn_transform *transform, void *context) {
    (void)transform;
    ((picture *)context)->transform_count++;
}

static void draw_point(cairn_position point, float size, uint32_t color, void *context) {
    (void)point, (void)size, (void)color;
    ((picture *)context)->point_count++;
}

static void draw_sphere(cairn_position center, float radius, uint32_t color, void *context) {
    (void)radius, (void)color;
    picture *p = context;
    p->sphere_count++;
    p->sphere_center = center;
}

static void draw_capsule(cairn_position center1, cairn_position center2, float radius, uint32_t color, void *context) {
    (void)center1, (void)center2, (void)radius, (void)color;
    ((picture *)context)->capsule_count++;
}

static void draw_box(const cairn_transform *transform, cairn_vec3 half_extents, uint32_t color, void *context) {
    (void)transform, (void)half_extents, (void)color;
    ((picture *)context)->box_count++;
}

static void draw_string(cairn_position point, const char *text, uint32_t color, void *context) {
    (void)point, (void)color;
    picture *p = context;
    p->string_count++;
    (void)snprintf(p->text, sizeof p->text, "%s", text);
}

static picture paint_with(cairn_world_id world, cairn_debug_draw draw, uint64_t mask_bits) {
    picture p = {0};
    draw.draw_shape = draw_shape;
    draw.draw_segment = draw_segment;
    draw.draw_transform = draw_transform;
    draw.draw_point = draw_point;
    draw.draw_sphere = draw_sphere;
    draw.draw_capsule = draw_capsule;
    draw.draw_box = draw_box;
    draw.draw_string = draw_string;
    draw.context = &p;
    CHECK_OK(cairn_world_draw(world, &draw, mask_bits));
    return p;
}

static picture paint(cairn_world_id world) {
    return paint_with(world, cairn_default_debug_draw(), UINT64_MAX);
}

/// Draws with only one of the switches in `draw`.
static picture paint_only(cairn_world_id world, cairn_debug_draw *draw, bool *option) {
    *draw = cairn_default_debug_draw();
    draw->draw_shapes = false;
    *option = true;
    return paint_with(world, *draw, UINT64_MAX);
}

static cairn_world_id create_rendered_world(renderer *r) {
    cairn_world_def def = cairn_default_world_def();
    def.create_debug_shape = create_drawable;
    def.destroy_debug_shape = release_drawable;
    def.debug_shape_context = r;
    return cairn_create_world(&def);
}

TEST("without drawables, shapes are drawn as primitives and hulls as their edges") {
    cairn_world_id world = create_world();
    cairn_body_id body = add_cube(world, dynamic_at(1, 2, 3));
    cairn_shape_def def = cairn_default_shape_def();
    cairn_hull *hull = cairn_make_box_hull(1, 2, 3);
    cairn_create_hull_shape(body, &def, hull);
    cairn_destroy_hull(hull);
    cairn_create_sphere_shape(body, &def, (cairn_sphere){{0, 1, 0}, 1});
    cairn_create_capsule_shape(body, &def, (cairn_capsule){{0, 0, 0}, {1, 0, 0}, 1});

    picture p = paint(world);
    CHECK(p.box_count == 1 && p.sphere_count == 1 && p.capsule_count == 1 && p.segment_count == 12);
    CHECK_NEAR(p.segment_length, 4 * (2 + 4 + 6), 1e-4);
    CHECK_XYZ(p.sphere_center, 1, 3, 3, 1e-6);
    close_world(world);
}

TEST("only enabled shapes within the mask and the bounds are drawn") {
    cairn_world_id world = create_world();
    add_cube(world, static_at(0, 0, 0));
    cairn_body_disable(add_cube(world, dynamic_at(0, 0, 0)));
    cairn_shape_set_filter(shape_of(add_cube(world, dynamic_at(20, 0, 0))), (cairn_filter){2, 1, 0});
    cairn_debug_draw draw = cairn_default_debug_draw();
    CHECK_EQUAL(paint(world).box_count, 2);
    CHECK_EQUAL(paint_with(world, draw, 2).box_count, 1);
    draw.drawing_bounds = (cairn_aabb){{0.4, 0, 0}, {5, 5, 5}};
    CHECK_EQUAL(paint_with(world, draw, UINT64_MAX).box_count, 1);
    close_world(world);
}

TEST("each switch draws its own part, and null callbacks are skipped") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    add_ground(world);
    cairn_body_set_name(add_cube(world, dynamic_at(0, 0.5, 0)), "%s <crate>");
    run(world, SECOND);

    cairn_debug_draw draw;
    CHECK_EQUAL(paint_only(world, &draw, &draw.draw_contacts).point_count, 4);
    CHECK_EQUAL(paint_only(world, &draw, &draw.draw_contact_normals).segment_count, 4);
    CHECK_NEAR(paint_only(world, &draw, &draw.draw_contact_forces).segment_length, 1e-4 * CUBE_MASS * GRAVITY, 0.02);
    picture p = paint_only(world, &draw, &draw.draw_body_names);
    CHECK_CONTAINS(p.text, "%s <crate>");
    p = paint_only(world, &draw, &draw.draw_mass);
    CHECK(p.transform_count == 1 && p.string_count == 1);
    CHECK_CONTAINS(p.text, "1000");
    p = paint_only(world, &draw, &draw.draw_bounds);
    CHECK_EQUAL(12 * p.box_count + p.segment_count, 24);
    p = paint_only(world, &draw, &draw.draw_islands);
    CHECK_EQUAL(12 * p.box_count + p.segment_count, 12);

    draw.draw_shapes = draw.draw_bounds = draw.draw_mass = draw.draw_body_names = true;
    draw.draw_contacts = draw.draw_contact_normals = draw.draw_contact_forces = true;
    CHECK_OK(cairn_world_draw(world, &draw, UINT64_MAX));
    close_world(world);
}

TEST("a drawable is made at the first drawing, and released once with its shape or its world") {
    renderer r = {0};
    cairn_world_id world = create_rendered_world(&r);
    cairn_body_id first = add_cube(world, dynamic_at(1, 2, 3));
    cairn_shape_set_surface_material(shape_of(first), (cairn_surface_material){.custom_color = 0x123456});
    CHECK_EQUAL(r.drawable_count, 0);
    paint(world);
    CHECK_XYZ(r.drawables[0].position, 1, 2, 3, 0);
    CHECK_EQUAL(r.drawables[0].color, 0x123456);

    add_cube(world, static_at(0, 0, 0));
    add_sphere(world, static_at(0, 0, 0), 1);
    picture p = paint(world);
    CHECK(p.sphere_count == 1 && p.box_count == 0);
    CHECK(r.drawable_count == 2 && r.drawables[0].draw_count == 2);

    cairn_destroy_body(first);
    CHECK(r.drawables[0].release_count == 1 && r.drawables[1].release_count == 0);
    close_world(world);
    CHECK(r.drawables[0].release_count == 1 && r.drawables[1].release_count == 1);
}

TEST("a restore releases the drawables of the shapes that it discards, and keeps the others") {
    renderer r = {0};
    cairn_world_id world = create_rendered_world(&r);
    add_ground(world);
    paint(world);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_world_snapshot(world, snapshot);
    add_cube(world, dynamic_at(0, 5, 0));
    paint(world);

    cairn_world_restore(world, snapshot);
    CHECK(r.drawables[0].release_count == 0 && r.drawables[1].release_count == 1);
    add_cube(world, dynamic_at(0, 7, 0));
    paint(world);
    CHECK_EQUAL(r.drawable_count, 3);
    CHECK_NEAR(r.drawables[2].position.y, 7, 0);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
    CHECK(r.drawables[0].release_count == 1 && r.drawables[1].release_count == 1 && r.drawables[2].release_count == 1);
}
