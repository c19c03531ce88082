// Rays against a world. The reference tries every body, with formulas of its own in double precision.
#include "support/scene.h"

enum { BODY_COUNT = 300, RAY_COUNT = 1000 };

#define MISS 2.0

typedef struct target {
    cairn_body_id body;
    bool is_sphere;
    float size; ///< the radius or the half extent
} target;

static double enter_sphere(const double start[3], const double way[3], double radius) {
    double a = 0;
    double b = 0;
    double c = -radius * radius;
    for (int axis = 0; axis < 3; axis++) {
        a += way[axis] * way[axis];
        b += way[axis] * start[axis];
        c += start[axis] * start[axis];
    }
    return b * b < a * c ? MISS : (-b - sqrt(b * b - a * c)) / a;
}

static double enter_cube(const double start[3], const double way[3], double half_extent) {
    double entry = -INFINITY;
    double departure = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double face = copysign(half_extent, way[axis]);
        entry = fmax(entry, (-face - start[axis]) / way[axis]);
        departure = fmin(departure, (face - start[axis]) / way[axis]);
    }
    return entry <= departure ? entry : MISS;
}

static double entry_fraction(const target *t, cairn_position origin, cairn_vec3 translation) {
    cairn_vec3 from = cairn_body_get_local_point(t->body, origin);
    cairn_vec3 along = cairn_body_get_local_vector(t->body, translation);
    const double start[3] = {from.x, from.y, from.z};
    const double way[3] = {along.x, along.y, along.z};
    double fraction = t->is_sphere ? enter_sphere(start, way, t->size) : enter_cube(start, way, t->size);
    return fraction >= 0 && fraction <= 1 ? fraction : MISS;
}

static void check_random_rays(cairn_world_id world, const target *targets, double x, test_random *random) {
    int hit_count = 0;
    for (int ray = 0; ray < RAY_COUNT; ray++) {
        cairn_vec3 offset = random_xyz(random, 12);
        cairn_position origin = at(x + offset.x, offset.y, offset.z);
        cairn_vec3 translation = random_xyz(random, 20);
        double nearest = MISS;
        cairn_body_id nearest_body = {0};
        for (int i = 0; i < BODY_COUNT; i++) {
            double fraction = entry_fraction(&targets[i], origin, translation);
            if (fraction < nearest) {
                nearest = fraction;
                nearest_body = targets[i].body;
            }
        }

        cairn_ray_result result = cast_ray(world, origin, translation);
        CHECK_NEAR(result.hit ? result.fraction : MISS, nearest, 1e-4);
        CHECK(cairn_body_id_equals(result.body_id, nearest_body));
        hit_count += result.hit;
    }
    CHECK_BETWEEN(hit_count, 0.1 * RAY_COUNT, 0.9 * RAY_COUNT);
}

static void check_crowd(double x) {
    test_random random = {6};
    cairn_world_id world = create_space();
    target targets[BODY_COUNT];
    for (int i = 0; i < BODY_COUNT; i++) {
        cairn_vec3 offset = random_xyz(&random, 10);
        cairn_body_def def = dynamic_at(x + offset.x, offset.y, offset.z);
        def.type = (cairn_body_type)(i % 3);
        def.rotation = random_turn(&random);
        def.linear_velocity = random_xyz(&random, 3);
        float size = random_between(&random, 0.2f, 1);
        cairn_body_id body = i % 2 ? add_sphere(world, def, size) : add_box(world, def, size, size, size);
        targets[i] = (target){body, i % 2, size};
    }
    check_random_rays(world, targets, x, &random);
    run(world, SECOND);
    check_random_rays(world, targets, x, &random);
    close_world(world);
}

TEST("rays find the nearest of 300 bodies, before and after they move") {
    check_crowd(0);
}

TEST("and do so 10,000 km from the origin") {
    check_crowd(1e7);
}

TEST("a hit gives the point, the normal, the fraction and the material") {
    cairn_world_id world = create_world();
    cairn_shape_id shape = shape_of(add_sphere(world, static_at(10, 0, 0), 5));
    cairn_shape_set_surface_material(shape, (cairn_surface_material){.user_material_id = 77});
    cairn_ray_result result = cast_ray(world, at(13, 10, 0), xyz(0, -20, 0));
    CHECK(result.hit && cairn_shape_id_equals(result.shape_id, shape));
    CHECK_XYZ(result.point, 13, 4, 0, 1e-5);
    CHECK_XYZ(result.normal, 0.6, 0.8, 0, 1e-5);
    CHECK_NEAR(result.fraction, 0.3, 1e-6);
    CHECK(result.user_material_id == 77 && result.triangle_index == -1 && result.child_index == -1);

    CHECK(!cast_ray(world, at(13, 10, 0), xyz(0, -5.9f, 0)).hit);
    CHECK(!cast_ray(world, at(10, 0, 0), xyz(0, 20, 0)).hit);
    CHECK(!cast_ray(world, at(10, 5, 0), xyz(0, 0, 0)).hit);
    close_world(world);
}

TEST("a ray obeys both filters, and a tie goes to the lowest index") {
    cairn_world_id world = create_world();
    cairn_shape_id first = shape_of(add_cube(world, dynamic_at(0, 0, 0)));
    cairn_shape_id second = shape_of(add_cube(world, static_at(0, 0, 0)));
    cairn_shape_set_filter(first, (cairn_filter){2, 4, 0});
    const cairn_query_filter filters[] = {{4, 3}, {4, 1}, {8, 3}};
    for (int i = 0; i < LENGTH_OF(filters); i++) {
        cairn_ray_result result = cairn_world_cast_ray_closest(world, at(0, 5, 0), xyz(0, -10, 0), filters[i]);
        CHECK(cairn_shape_id_equals(result.shape_id, i == 0 ? first : second));
    }
    close_world(world);
}

TEST("a ray sees a body at once after its creation, a teleport or a restore") {
    for (cairn_body_type type = CAIRN_BODY_STATIC; type <= CAIRN_BODY_DYNAMIC; type++) {
        cairn_world_id world = create_world();
        cairn_body_def def = static_at(0, 0, 0);
        def.type = type;
        cairn_body_id cube = add_cube(world, def);
        cairn_vec3 down = {0, -10, 0};
        CHECK(cast_ray(world, at(0, 5, 0), down).hit);

        cairn_snapshot *snapshot = cairn_create_snapshot();
        cairn_world_snapshot(world, snapshot);
        cairn_body_set_transform(cube, at(50, 0, 0), cairn_quat_identity());
        CHECK(!cast_ray(world, at(0, 5, 0), down).hit && cast_ray(world, at(50, 5, 0), down).hit);
        cairn_world_restore(world, snapshot);
        CHECK(cast_ray(world, at(0, 5, 0), down).hit && !cast_ray(world, at(50, 5, 0), down).hit);
        cairn_destroy_snapshot(snapshot);
        close_world(world);
    }
}
