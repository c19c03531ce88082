#include "fuzz/queries.h"

#include "support/random_geometry.h"

enum { QUERY_KIND_COUNT = 10, CAPACITY = 4, MOST_POINTS_2D = 12 };

static void check_point(cairn_position point, cairn_vec3 normal) {
    CHECK(isfinite(point.x + point.y + point.z));
    double length = length_of(normal);
    CHECK_NEAR(length, length == 0 ? 0 : 1, 0.01);
}

static void check_hit(cairn_ray_result result) {
    check_point(result.point, result.normal);
    CHECK_BETWEEN(result.fraction, 0, 1);
    CHECK(result.hit == (cairn_shape_is_valid(result.shape_id) || cairn_soft_body_is_valid(result.soft_body_id)));
}

static void check_hits(const cairn_ray_result *hits, int count) {
    for (int i = 0; i < count && i < CAPACITY; i++) {
        check_hit(hits[i]);
        CHECK(i == 0 || hits[i].fraction >= hits[i - 1].fraction);
    }
}

static void ask_about_mover(cairn_world_id world, cairn_position origin, cairn_vec3 translation, input *in) {
    cairn_capsule mover = {.center1 = take_vector(in), .center2 = {0, 1, 0}};
    mover.radius = 0.25f + take_number(in);
    cairn_query_filter filter = cairn_default_query_filter();
    CHECK_BETWEEN(cairn_world_cast_mover(world, origin, mover, translation, filter), 0, 1);
    cairn_collision_plane planes[CAPACITY];
    int count = cairn_world_collide_mover(world, origin, mover, filter, planes, CAPACITY);
    count = count < CAPACITY ? count : CAPACITY;
    for (int i = 0; i < count; i++) {
        check_point(planes[i].point, planes[i].plane.normal);
    }
    CHECK(isfinite(length_of(cairn_solve_planes(translation, planes, count).translation)));
}

static void ask_in_space(cairn_world_id world, uint32_t kind, input *in) {
    cairn_query_filter filter = cairn_default_query_filter();
    cairn_transform from = take_transform(in);
    from.p.y += 2.5;
    cairn_vec3 translation = take_vector(in);
    translation.y -= 4;
    cairn_ray_result hits[CAPACITY];
    cairn_shape_id shapes[CAPACITY];
    cairn_geometry geometry = kind < 4 ? take_geometry(in) : (cairn_geometry){0};
    if (kind == 0) {
        check_hit(cairn_world_cast_shape_closest(world, geometry, from, translation, filter));
    } else if (kind == 1) {
        check_hits(hits, cairn_world_cast_shape_all(world, geometry, from, translation, filter, hits, CAPACITY));
    } else if (kind == 2) {
        cairn_world_overlap_shape_all(world, geometry, from, filter, shapes, CAPACITY);
    } else if (kind == 3) {
        cairn_body_id body = {0};
        cairn_world_get_bodies(world, &body, 1);
        check_hit(cairn_body_cast_shape(body, take_transform(in), geometry, from, translation, filter));
    } else if (kind == 4) {
        cairn_ray_result closest = cairn_world_cast_ray_closest(world, from.p, translation, filter);
        check_hit(closest);
        CHECK_EQUAL(cairn_world_cast_ray_any(world, from.p, translation, filter), closest.hit);
    } else if (kind == 5) {
        check_hits(hits, cairn_world_cast_ray_all(world, from.p, translation, filter, hits, CAPACITY));
    } else if (kind == 6) {
        cairn_world_overlap_point_all(world, from.p, filter, shapes, CAPACITY);
    } else if (kind == 7) {
        cairn_world_overlap_aabb_all(world, (cairn_aabb){take_position(in), from.p}, filter, shapes, CAPACITY);
    } else if (kind == 8) {
        cairn_point_result nearest = cairn_world_closest_point(world, from.p, 5 + take_number(in), filter);
        check_point(nearest.point, nearest.normal);
    } else {
        ask_about_mover(world, from.p, translation, in);
    }
    destroy_random_geometry(&geometry);
}

static cairn_vec2 take_vec2(input *in) {
    float x = take_number(in);
    return (cairn_vec2){30 * x, 30 * take_number(in)};
}

static cairn_transform_2d take_transform_2d(input *in) {
    cairn_vec3 v = take_vector(in);
    return (cairn_transform_2d){{100.0 * (double)v.x, 100.0 * (double)v.y + 50}, v.z};
}

cairn_geometry_2d take_geometry_2d(input *in) {
    static cairn_vec2 points[MOST_POINTS_2D];
    uint32_t kind = take_byte(in);
    cairn_geometry_2d geometry = {(cairn_shape_type_2d)(kind % 7), .points = points, .is_loop = kind & 8,
                                  .double_sided = kind & 16};
    geometry.position = take_vec2(in);
    geometry.angle = take_number(in);
    geometry.radius = 20 + take_vec2(in).x;
    geometry.half_extents = geometry.point1 = take_vec2(in);
    if (geometry.type == CAIRN_2D_POLYGON || geometry.type == CAIRN_2D_CHAIN) {
        geometry.count = (int)take_below(in, MOST_POINTS_2D + 1);
    }
    for (int i = 0; i < geometry.count; i++) {
        points[i] = take_vec2(in);
    }
    return geometry;
}

static void check_approach(cairn_approach_2d approach) {
    check_point(at(approach.point_a.x, approach.point_b.y, 0), xyz(approach.normal.x, approach.normal.y, 0));
    CHECK_BETWEEN(approach.fraction, 0, 1);
    CHECK_AT_LEAST(approach.distance, 0);
}

static void move_in_plane(cairn_world_id world, cairn_position_2d origin, const cairn_geometry_2d *mover,
                          cairn_vec2 target) {
    cairn_query_filter filter = cairn_default_query_filter();
    cairn_collision_plane_2d planes[CAPACITY];
    int count = cairn_world_collide_mover_2d(world, origin, mover, filter, planes, CAPACITY);
    count = count < CAPACITY ? count : CAPACITY;
    for (int i = 0; i < count; i++) {
        check_point(at(planes[i].point.x, planes[i].point.y, 0), xyz(planes[i].normal.x, planes[i].normal.y, 0));
    }
    cairn_vec2 translation = cairn_world_solve_planes_2d(world, target, planes, count).translation;
    CHECK_BETWEEN(cairn_world_cast_mover_2d(world, origin, mover, translation, filter), 0, 1);
}

static void ask_in_plane(cairn_world_id world, uint32_t kind, input *in) {
    cairn_query_filter filter = cairn_default_query_filter();
    cairn_transform_2d from = take_transform_2d(in);
    cairn_transform_2d to = take_transform_2d(in);
    cairn_vec2 translation = take_vec2(in);
    translation.y -= 100;
    cairn_geometry_2d geometry = take_geometry_2d(in);
    cairn_geometry_2d box = {CAIRN_2D_BOX, .half_extents = {40, 20}};
    cairn_ray_result_2d hits[CAPACITY];
    cairn_shape_id shapes[CAPACITY];
    int count = 0;
    if (kind == 0) {
        count = cairn_world_cast_ray_all_2d(world, from.p, translation, filter, hits, CAPACITY);
    } else if (kind == 1) {
        hits[0] = cairn_world_cast_ray_closest_2d(world, from.p, translation, filter);
        count = hits[0].hit;
    } else if (kind == 2) {
        count = cairn_world_cast_shape_all_2d(world, &geometry, from, translation, filter, hits, CAPACITY);
    } else if (kind == 3) {
        hits[0] = cairn_world_cast_shape_closest_2d(world, &geometry, from, translation, filter);
        count = hits[0].hit;
        if (geometry.type == CAIRN_2D_CAPSULE) {
            move_in_plane(world, from.p, &geometry, translation);
        }
    } else if (kind == 4) {
        cairn_world_overlap_point_all_2d(world, from.p, filter, shapes, CAPACITY);
    } else if (kind == 5) {
        cairn_world_overlap_aabb_all_2d(world, (cairn_aabb_2d){from.p, to.p}, filter, shapes, CAPACITY);
    } else if (kind == 6) {
        cairn_world_overlap_shape_all_2d(world, &geometry, from, filter, shapes, CAPACITY);
    } else if (kind == 7) {
        check_approach(cairn_world_closest_points_2d(world, &geometry, from, &box, to));
    } else {
        check_approach(cairn_world_time_of_impact_2d(world, (cairn_sweep_2d){&geometry, from, to},
                                                     (cairn_sweep_2d){&box, to, from}));
    }
    for (int i = 0; i < count && i < CAPACITY; i++) {
        check_point(at(hits[i].point.x, hits[i].point.y, 0), xyz(hits[i].normal.x, hits[i].normal.y, 0));
        CHECK_BETWEEN(hits[i].fraction, 0, 1);
    }
}

static void ask(cairn_world_id world, uint32_t kind, input *in) {
    (cairn_world_get_dimension(world) == 2 ? ask_in_plane : ask_in_space)(world, kind, in);
}

void ask_query(cairn_world_id world, input *in) {
    ask(world, take_below(in, QUERY_KIND_COUNT), in);
}

void ask_every_query(cairn_world_id world, input *in) {
    for (uint32_t kind = 0; kind < QUERY_KIND_COUNT; kind++) {
        ask(world, kind, in);
    }
}

static void check_proximity(cairn_proximity proximity) {
    check_point(proximity.point_a, proximity.normal);
    check_point(proximity.point_b, proximity.normal);
    CHECK(isfinite(proximity.distance));
}

static void check_sweep(cairn_sweep_result result) {
    check_point(result.point, result.normal);
    CHECK_BETWEEN(result.fraction, 0, 1);
}

void ask_about_geometry(cairn_geometry a, input *in) {
    uint32_t kind = take_below(in, 7);
    cairn_transform pose_a = take_transform(in);
    cairn_transform pose_b = take_transform(in);
    cairn_vec3 vector = take_vector(in);
    cairn_geometry b = kind < 4 ? take_geometry(in) : (cairn_geometry){0};
    if (kind == 0) {
        check_proximity(cairn_closest_points(a, pose_a, b, pose_b, 5 + vector.x));
    } else if (kind == 1) {
        check_proximity(cairn_penetration(a, pose_a, b, pose_b));
    } else if (kind == 2) {
        check_sweep(cairn_cast_shape(a, pose_a, b, pose_b, vector));
    } else if (kind == 3) {
        cairn_sweep still = cairn_make_sweep(pose_a, pose_a, xyz(0, 0, 0));
        check_sweep(cairn_time_of_impact(a, still, b, cairn_make_sweep(pose_b, take_transform(in), vector), 1));
    } else if (kind == 4) {
        check_sweep(cairn_cast_ray(a, pose_a, pose_b.p, vector));
    } else if (kind == 5) {
        check_point(cairn_project_point(a, pose_a, pose_b.p).point, xyz(0, 0, 0));
    } else {
        cairn_mass_data mass = cairn_mass_properties(a, 1 + vector.x);
        CHECK_AT_LEAST(mass.mass, 0);
        CHECK(isfinite(length_of(mass.center) + length_of(mass.inertia.x) + length_of(mass.inertia.z)));
    }
    destroy_random_geometry(&b);
}
