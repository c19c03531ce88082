// The three forms of the 2D queries, and the units in which 2D calls refuse.
#include "support/pixels.h"

#define ALL cairn_default_query_filter()

enum { POST_COUNT = 4 };

/// Posts 20 wide, whose left sides are at x = 100, 200 and so on, and whose material ids count from 1.
static cairn_world_id create_posts(void) {
    cairn_world_id world = create_pixel_world();
    for (uint64_t id = POST_COUNT; id > 0; id--) {
        add_outline(world, CAIRN_BODY_STATIC, pixel(100.0 * (double)id + 10, 0), rectangle(10, 50), id);
    }
    return world;
}

typedef struct tally {
    float answer;     ///< or if it is above 1, each hit's fraction
    uint64_t ignored; ///< a material id
    int count;
    double nearest;
} tally;

static float note_hit(cairn_shape_id shape, cairn_position_2d point, cairn_vec2 normal, float fraction,
                      uint64_t user_material_id, int link_index, void *context) {
    tally *heard = context;
    CHECK_NEAR(point.x, 100.0 * (double)user_material_id, 0.02);
    CHECK_XY(normal, -1, 0, 1e-4);
    CHECK_EQUAL(link_index, -1);
    CHECK_REFUSED(cairn_destroy_shape(shape, true), CAIRN_ERROR_WORLD_LOCKED, "cannot change its world");
    if (user_material_id == heard->ignored) {
        return -1;
    }
    heard->nearest = heard->count++ == 0 ? point.x : fmin(heard->nearest, point.x);
    return heard->answer > 1 ? fraction : heard->answer;
}

static bool note_shape(cairn_shape_id shape, void *context) {
    tally *heard = context;
    heard->count += cairn_shape_is_valid(shape);
    return heard->answer > 0;
}

static tally visit_posts(cairn_world_id world, const cairn_geometry_2d *geometry, tally heard) {
    CHECK_OK(geometry ? cairn_world_cast_shape_2d(world, geometry, (cairn_transform_2d){0}, xy(1000, 0), ALL, note_hit,
                                                  &heard)
                      : cairn_world_cast_ray_2d(world, pixel(0, 0), xy(1000, 0), ALL, note_hit, &heard));
    return heard;
}

TEST("a 2D cast gives its first hit, or lists the nearest and counts them all") {
    cairn_world_id world = create_posts();
    cairn_ray_result_2d first = cairn_world_cast_ray_closest_2d(world, pixel(0, 20), xy(1000, 0), ALL);
    CHECK(first.hit && first.user_material_id == 1);
    CHECK_XY(first.point, 100, 20, 1e-3);
    CHECK(!cairn_world_cast_ray_closest_2d(world, pixel(0, 60), xy(1000, 0), ALL).hit);
    CHECK_EQUAL(cairn_world_cast_ray_all_2d(world, pixel(0, 20), xy(1000, 0), ALL, &first, 1), POST_COUNT);
    CHECK_NEAR(first.fraction, 0.1, 1e-6);

    cairn_geometry_2d probe = rectangle(30, 5);
    cairn_transform_2d start = {{0, 0}, 0};
    CHECK_NEAR(cairn_world_cast_shape_closest_2d(world, &probe, start, xy(1000, 0), ALL).fraction, 0.07, 1e-4);
    cairn_ray_result_2d hits[2];
    CHECK_EQUAL(cairn_world_cast_shape_all_2d(world, &probe, start, xy(1000, 0), ALL, hits, 2), POST_COUNT);
    CHECK_NEAR(hits[1].fraction, 0.17, 1e-4);
    CHECK_EQUAL(cairn_world_closest_point_2d(world, pixel(190, 0), 50, ALL).user_material_id, 2);
    close_world(world);
}

TEST("the visitor of a 2D cast can go on, stop, clip or ignore, and cannot change the world") {
    cairn_world_id world = create_posts();
    const cairn_vec2 corners[] = {{10, 0}, {-10, 10}, {-10, -10}};
    const cairn_geometry_2d arrow = {.type = CAIRN_2D_POLYGON, .points = corners, .count = 3};
    for (int is_shape = 0; is_shape < 2; is_shape++) {
        const cairn_geometry_2d *geometry = is_shape ? &arrow : NULL;
        CHECK_EQUAL(visit_posts(world, geometry, (tally){.answer = 1}).count, POST_COUNT);
        CHECK_EQUAL(visit_posts(world, geometry, (tally){.answer = 0}).count, 1);
        CHECK_NEAR(visit_posts(world, geometry, (tally){.answer = 2}).nearest, 100, 0.02);
        CHECK_NEAR(visit_posts(world, geometry, (tally){.answer = 2, .ignored = 1}).nearest, 200, 0.02);
    }
    CHECK_REFUSED(cairn_world_cast_ray_2d(world, pixel(0, 0), xy(1, 0), ALL, NULL, NULL), CAIRN_ERROR_INVALID_ARGUMENT,
                  "cairn_world_cast_ray_2d: visit must not be null");
    close_world(world);
}

TEST("the visitor of a 2D overlap hears of what the list has, until it stops") {
    cairn_world_id world = create_posts();
    add_outline(world, CAIRN_BODY_STATIC, pixel(110, 0), rectangle(5, 5), 0);
    cairn_aabb_2d box = {{115.5, 0}, {305, 1}};
    cairn_geometry_2d bar = rectangle(5, 55);
    cairn_transform_2d level = {{360, 0}, 90 * DEGREES};
    CHECK_EQUAL(cairn_world_overlap_point_all_2d(world, pixel(110, 0), ALL, NULL, 0), 2);
    CHECK_EQUAL(cairn_world_overlap_aabb_all_2d(world, box, ALL, NULL, 0), 3);
    CHECK_EQUAL(cairn_world_overlap_shape_all_2d(world, &bar, level, ALL, NULL, 0), 2);
    for (int goes_on = 0; goes_on < 2; goes_on++) {
        tally heard = {.answer = (float)goes_on};
        CHECK_OK(cairn_world_overlap_point_2d(world, pixel(110, 0), ALL, note_shape, &heard));
        CHECK_OK(cairn_world_overlap_aabb_2d(world, box, ALL, note_shape, &heard));
        CHECK_OK(cairn_world_overlap_shape_2d(world, &bar, level, ALL, note_shape, &heard));
        CHECK_EQUAL(heard.count, goes_on ? 2 + 3 + 2 : 3);
    }
    close_world(world);
}

#define CHECK_QUOTES(call, words) CHECK_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

TEST("a 2D call quotes a range in the world's units") {
    cairn_world_def_2d world_def = cairn_default_world_def_2d(PIXELS);
    world_def.cell_size = 0.5f;
    CHECK_QUOTES(cairn_create_world_2d(&world_def), "cell_size must be from 1 to 1e+08, got 0.5");
    world_def = cairn_default_world_def_2d(PIXELS);
    world_def.contact_speed = -300;
    CHECK_QUOTES(cairn_create_world_2d(&world_def),
                 "cairn_create_world_2d: contact_speed must be from 0 to 1e+08, got -300");

    cairn_world_id world = create_pixel_world();
    cairn_body_id body = add_outline(world, CAIRN_BODY_DYNAMIC, pixel(0, 0), rectangle(10, 10), 0);
    const char *too_fast = ".y must be from -1e+08 to 1e+08, got 2e+08";
    const char *too_far = ".x must be from -1e+11 to 1e+11, got 3e+11";
    cairn_transform_2d far_off = {{3e11, 0}, 0};
    cairn_geometry_2d probe = rectangle(1, 1);
    CHECK_QUOTES(cairn_world_set_gravity_2d(world, xy(0, 2e8f)), too_fast);
    CHECK_QUOTES(cairn_body_set_linear_velocity_2d(body, xy(0, 2e8f)), too_fast);
    CHECK_QUOTES(cairn_body_set_angular_velocity_2d(body, 2e8f), "from -1e+06 to 1e+06, got 2e+08");
    CHECK_QUOTES(cairn_body_set_mass_data_2d(body, (cairn_mass_data_2d){1, {0, 0}, -5}), "got -5");
    CHECK_QUOTES(cairn_body_set_transform_2d(body, far_off), too_far);
    CHECK_QUOTES(cairn_body_apply_force_2d(body, xy(0, 1), &far_off.p, true), too_far);
    CHECK_QUOTES(cairn_world_cast_ray_closest_2d(world, far_off.p, xy(0, 1), ALL), too_far);
    CHECK_QUOTES(cairn_world_closest_points_2d(world, &probe, far_off, &probe, far_off), too_far);
    CHECK_QUOTES(cairn_world_closest_point_2d(world, pixel(0, 0), -7, ALL),
                 "max_distance must be from 0 to 1e+08, got -7");
    cairn_geometry_2d chain = {.type = CAIRN_2D_CHAIN, .points = (cairn_vec2[]){{0, 0}, {0.05f, 0}}, .count = 2};
    CHECK_QUOTES(cairn_shape_set_geometry_2d(shape_of(body), &chain), "must be at least 0.1 apart");
    cairn_explosion_def_2d blast = cairn_default_explosion_def_2d();
    blast.falloff = -7;
    CHECK_QUOTES(cairn_world_explode_2d(world, &blast), "falloff must be from 0 to 1e+08, got -7");
    close_world(world);
}

TEST("a 2D joint is refused in the names and the units of its own definition") {
    cairn_world_id world = create_pixel_world();
    cairn_joint_def_2d slider = cairn_default_joint_def_2d(CAIRN_JOINT_PRISMATIC);
    slider.body_id_a = add_outline(world, CAIRN_BODY_STATIC, pixel(0, 0), rectangle(10, 10), 0);
    slider.body_id_b = add_outline(world, CAIRN_BODY_DYNAMIC, pixel(0, 0), rectangle(10, 10), 0);
    cairn_joint_def_2d def = slider;
    def.local_anchor_b.y = 2e8f;
    CHECK_QUOTES(cairn_create_joint_2d(world, &def), "local_anchor_b.y must be from -1e+08 to 1e+08, got 2e+08");
    def = slider;
    def.lower = 30;
    def.upper = 20;
    CHECK_QUOTES(cairn_create_joint_2d(world, &def), "upper must be at least lower, which is 30, got 20");
    def = slider;
    def.motor_speed = 2e6f;
    cairn_joint_id joint = cairn_create_joint_2d(world, &def);
    def.type = CAIRN_JOINT_REVOLUTE;
    CHECK_QUOTES(cairn_create_joint_2d(world, &def), "motor_speed must be from -1e+06 to 1e+06, got 2e+06");
    slider.max_motor_force = -40;
    CHECK_QUOTES(cairn_joint_set_def_2d(joint, &slider), "got -40");
    close_world(world);
}
