#include "support/scene.h"

void check_refusal(test_site site, cairn_status code, const char *words) {
    if (test_check_equal(site, cairn_last_error().code, code)) {
        test_check_contains(site, cairn_last_error().message, words);
    }
    cairn_clear_error();
}

double length_of(cairn_vec3 v) {
    return distance_between(at(v.x, v.y, v.z), at(0, 0, 0));
}

double distance_between(cairn_position a, cairn_position b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

cairn_quat turn_about_z(float angle) {
    return cairn_quat_from_axis_angle(xyz(0, 0, 1), angle);
}

cairn_vec3 random_xyz(test_random *random, float reach) {
    cairn_vec3 v;
    v.x = random_between(random, -reach, reach);
    v.y = random_between(random, -reach, reach);
    v.z = random_between(random, -reach, reach);
    return v;
}

cairn_quat random_turn(test_random *random) {
    cairn_vec3 axis = random_xyz(random, 1);
    return cairn_quat_from_axis_angle(axis, random_between(random, 0, 2 * CAIRN_PI));
}

cairn_world_id create_world(void) {
    cairn_world_def def = cairn_default_world_def();
    return cairn_create_world(&def);
}

cairn_world_id create_space(void) {
    cairn_world_def def = cairn_default_world_def();
    def.gravity = xyz(0, 0, 0);
    return cairn_create_world(&def);
}

void close_world(cairn_world_id world) {
    CHECK_OK(cairn_world_validate(world));
    CHECK_OK(cairn_destroy_world(world));
    if (!CHECK_OK(cairn_last_error().code)) {
        test_note("%s", cairn_last_error().message);
        cairn_clear_error();
    }
}

void run(cairn_world_id world, int step_count) {
    for (int step = 0; step < step_count; step++) {
        CHECK_OK(cairn_world_step(world, TIME_STEP, SUB_STEP_COUNT));
    }
}

int run_until_asleep(cairn_world_id world, int step_limit) {
    int step_count = 0;
    for (; step_count <= step_limit && cairn_world_get_counters(world).awake_body_count > 0; step_count++) {
        run(world, 1);
    }
    return step_count;
}

static cairn_body_def body_at(cairn_body_type type, cairn_position position) {
    cairn_body_def def = cairn_default_body_def();
    def.type = type;
    def.position = position;
    return def;
}

cairn_body_def static_at(double x, double y, double z) {
    return body_at(CAIRN_BODY_STATIC, at(x, y, z));
}

cairn_body_def kinematic_at(double x, double y, double z) {
    return body_at(CAIRN_BODY_KINEMATIC, at(x, y, z));
}

cairn_body_def dynamic_at(double x, double y, double z) {
    return body_at(CAIRN_BODY_DYNAMIC, at(x, y, z));
}

static cairn_body_id add_body(cairn_world_id world, cairn_body_def def, cairn_geometry geometry) {
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    CHECK(cairn_shape_is_valid(cairn_create_shape(body, &shape_def, geometry)));
    return body;
}

cairn_body_id add_box(cairn_world_id world, cairn_body_def def, float half_x, float half_y, float half_z) {
    return add_body(world, def, (cairn_geometry){CAIRN_SHAPE_BOX, .box = cairn_make_box(half_x, half_y, half_z)});
}

cairn_body_id add_cube(cairn_world_id world, cairn_body_def def) {
    return add_box(world, def, 0.5f, 0.5f, 0.5f);
}

cairn_body_id add_sphere(cairn_world_id world, cairn_body_def def, float radius) {
    return add_body(world, def, (cairn_geometry){CAIRN_SHAPE_SPHERE, .sphere = {.radius = radius}});
}

cairn_body_id add_ground(cairn_world_id world) {
    return add_box(world, static_at(0, -0.5, 0), 100, 0.5f, 100);
}

void add_mixed_pile(cairn_world_id world, int count) {
    enum { SIDE = 8 };
    test_random random = {3};
    cairn_vec3 points[16];
    for (int i = 0; i < LENGTH_OF(points); i++) {
        points[i] = random_xyz(&random, 0.35f);
    }
    cairn_hull *hull = cairn_create_hull(points, LENGTH_OF(points), CAIRN_MAX_HULL_VERTICES);
    const cairn_geometry kinds[] = {
        {CAIRN_SHAPE_BOX, .box = cairn_make_box(0.35f, 0.25f, 0.3f)},
        {CAIRN_SHAPE_SPHERE, .sphere = {.radius = 0.45f}},
        {CAIRN_SHAPE_CAPSULE, .capsule = {{-0.25f, 0, 0}, {0.25f, 0, 0}, 0.25f}},
        {CAIRN_SHAPE_HULL, .hull = hull},
    };

    add_ground(world);
    for (int i = 0; i < count; i++) {
        int layer = i / (SIDE * SIDE);
        int row = i / SIDE % SIDE;
        cairn_body_def def = dynamic_at(i % SIDE + 0.1 * layer, 0.6 + layer, row);
        def.rotation = random_turn(&random);
        add_body(world, def, kinds[random_below(&random, LENGTH_OF(kinds))]);
    }
    cairn_destroy_hull(hull);
}

cairn_shape_id shape_of(cairn_body_id body) {
    cairn_shape_id shape = {0};
    cairn_body_get_shapes(body, &shape, 1);
    return shape;
}

double height_of(cairn_body_id body) {
    return cairn_body_get_position(body).y;
}

cairn_ray_result cast_ray(cairn_world_id world, cairn_position origin, cairn_vec3 translation) {
    return cairn_world_cast_ray_closest(world, origin, translation, cairn_default_query_filter());
}
