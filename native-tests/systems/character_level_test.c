// Random walks over real levels, checked against every triangle in doubles.
#include "support/walkers.h"

#include "support/real_level.h"

enum { WALKER_COUNT = 50, STEP_COUNT = 1000 };

typedef struct corners {
    dvec3 points[3];
} corners;

static dvec3 vector_of(cairn_position p, double rise) {
    return (dvec3){p.x, p.y + rise, p.z};
}

static double distance_to_segment(dvec3 point, dvec3 start, dvec3 end) {
    dvec3 along = dvec3_sub(end, start);
    double fraction = dvec3_dot(dvec3_sub(point, start), along) / fmax(dvec3_length_squared(along), 1e-30);
    return sqrt(dvec3_length_squared(dvec3_sub(point, dvec3_add_scaled(start, along, fmin(fmax(fraction, 0), 1)))));
}

static dvec3 normal_of(const corners *t) {
    dvec3 across = dvec3_cross(dvec3_sub(t->points[1], t->points[0]), dvec3_sub(t->points[2], t->points[0]));
    return dvec3_normalize_or(across, (dvec3){0, 0, 0});
}

static bool is_over(const corners *t, dvec3 point) {
    bool is_inside = true;
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec3_sub(t->points[(i + 1) % 3], t->points[i]);
        is_inside = is_inside && dvec3_dot(dvec3_cross(edge, dvec3_sub(point, t->points[i])), normal_of(t)) > 0;
    }
    return is_inside;
}

static double distance_to_triangle(const corners *t, dvec3 point) {
    double least = is_over(t, point) ? fabs(dvec3_dot(normal_of(t), dvec3_sub(point, t->points[0]))) : INFINITY;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, distance_to_segment(point, t->points[i], t->points[(i + 1) % 3]));
    }
    return least;
}

/// Distance is convex along the capsule's axis, so a ternary search finds the least.
static double distance_to_axis(const corners *t, cairn_position feet) {
    double low = RADIUS, high = 1.8 - RADIUS;
    while (high - low > 2e-4) {
        double third = (high - low) / 3;
        if (distance_to_triangle(t, vector_of(feet, low + third)) <
            distance_to_triangle(t, vector_of(feet, high - third))) {
            high -= third;
        } else {
            low += third;
        }
    }
    return distance_to_triangle(t, vector_of(feet, low));
}

static bool crosses(const corners *t, dvec3 from, dvec3 to) {
    double before = dvec3_dot(normal_of(t), dvec3_sub(from, t->points[0]));
    double after = dvec3_dot(normal_of(t), dvec3_sub(to, t->points[0]));
    return before * after < 0 && is_over(t, dvec3_add_scaled(from, dvec3_sub(to, from), before / (before - after)));
}

typedef struct survey_of_level {
    level mesh;
    bounds boxes[LENGTH_OF(((level *)0)->indices) / 3];
    bounds whole;
} survey_of_level;

static corners triangle_at(const level *l, int index) {
    const uint32_t *ids = &l->indices[(ptrdiff_t)3 * index];
    return (corners){
        {dvec3_from(l->vertices[ids[0]]), dvec3_from(l->vertices[ids[1]]), dvec3_from(l->vertices[ids[2]])}};
}

static void box_triangles(survey_of_level *s) {
    s->whole = EMPTY_BOUNDS;
    for (int i = 0; i < s->mesh.index_count; i++) {
        vec3 point = s->mesh.vertices[s->mesh.indices[i]];
        s->boxes[i / 3] = bounds_union(i % 3 ? s->boxes[i / 3] : EMPTY_BOUNDS, (bounds){point, point});
        s->whole = bounds_union(s->whole, s->boxes[i / 3]);
    }
}

/// The least distance from the capsule's axis at the end of a move, or 0 if that went through a triangle.
static double clearance_of(const survey_of_level *s, cairn_position from, cairn_position to) {
    vec3 start = position_sub(from, at(0, 0, 0)), end = position_sub(to, at(0, 0, 0));
    bounds reach = {vec3_sub(vec3_min(start, end), xyz(0.31f, 0.01f, 0.31f)),
                    vec3_add(vec3_max(start, end), xyz(0.31f, 1.81f, 0.31f))};
    double least = INFINITY;
    for (int i = 0; i < s->mesh.index_count / 3; i++) {
        if (bounds_overlap(s->boxes[i], reach)) {
            corners t = triangle_at(&s->mesh, i);
            least = fmin(least, distance_to_axis(&t, to));
            for (int level = 0; level < 3; level++) {
                least =
                    crosses(&t, vector_of(from, RADIUS + 0.6 * level), vector_of(to, RADIUS + 0.6 * level)) ? 0 : least;
            }
        }
    }
    return least;
}

/// Just over the middle of some triangle that can be stood on, and clear of all.
static cairn_position random_spot(const survey_of_level *s, test_random *random) {
    for (;;) {
        corners t = triangle_at(&s->mesh, (int)random_below(random, (uint32_t)s->mesh.index_count / 3));
        dvec3 sum = dvec3_add(dvec3_add(t.points[0], t.points[1]), t.points[2]);
        cairn_position spot = at(sum.x / 3, sum.y / 3 + 0.15, sum.z / 3);
        if (normal_of(&t).y > 0.8 && clearance_of(s, spot, spot) > RADIUS + 0.01) {
            return spot;
        }
    }
}

static void walk_about(const survey_of_level *s, uint64_t seed) {
    test_random random = {seed};
    cairn_world_id world = create_world();
    add_mesh_body(world, static_at(0, 0, 0), NULL, create_level_mesh(&s->mesh));
    cairn_character_id walkers[WALKER_COUNT];
    for (int i = 0; i < WALKER_COUNT; i++) {
        cairn_character_def def = cairn_default_character_def();
        def.position = random_spot(s, &random);
        def.filter.group_index = -1; // they may start in one place
        walkers[i] = cairn_create_character(world, &def);
    }

    double asked = 0, covered = 0, least = INFINITY;
    int grounded_count = 0;
    for (int step = 0; step < STEP_COUNT && !test_has_failed(); step++) {
        cairn_position starts[WALKER_COUNT];
        for (int i = 0; i < WALKER_COUNT; i++) {
            if (feet_of(walkers[i]).y < s->whole.lower.y - 2) {
                cairn_character_set_position(walkers[i], random_spot(s, &random)); // it has walked off the edge
            }
            if (step == 0 || random_below(&random, 60) == 0) {
                vec3 heading = random_xyz(&random, 6);
                cairn_character_move(walkers[i], xyz(heading.x, 0, heading.z));
            }
            cairn_character_jump(walkers[i], random_below(&random, 200) == 0 ? 5 : 0);
            starts[i] = feet_of(walkers[i]);
        }
        run(world, 1);
        for (int i = 0; i < WALKER_COUNT; i++) {
            cairn_position end = feet_of(walkers[i]);
            test_context("step %d, walker %d, at %g %g %g", step, i, end.x, end.y, end.z);
            least = fmin(least, clearance_of(s, starts[i], end));
            CHECK_AT_LEAST(least, RADIUS);
            asked += length_of(cairn_character_get_move_velocity(walkers[i])) * TIME_STEP;
            covered += hypot(end.x - starts[i].x, end.z - starts[i].z);
            grounded_count += cairn_character_is_grounded(walkers[i]);
        }
    }
    test_note("covered %.1f%% of %.0f m, grounded in %d steps, least gap %.2f mm", 100 * covered / asked, asked,
              grounded_count, 1000 * (least - RADIUS));
    CHECK_BETWEEN(covered / asked, 0.5, 1);
    CHECK_AT_LEAST(grounded_count, WALKER_COUNT * STEP_COUNT / 2.0);
    close_world(world);
}

TEST("in 100,000 random steps over real levels, none ends in a triangle or passes through one") {
    static const char *const paths[] = {TEST_DATA_DIR "levels/nav_test.obj", TEST_DATA_DIR "levels/undulating.obj"};
    static survey_of_level s;
    for (int i = 0; i < LENGTH_OF(paths); i++) {
        if (!read_level(paths[i], &s.mesh)) {
            SKIP("the levels are not beside the repository");
        }
        box_triangles(&s);
        for (uint64_t round = 0; round < ROUNDS; round++) {
            walk_about(&s, round + 1);
        }
    }
}

static bool is_overlapping(cairn_world_id world, cairn_position feet, cairn_body_id own) {
    cairn_shape_id found[4];
    cairn_geometry capsule = capsule_shape(xyz(0, 0.3f, 0), xyz(0, 1.5f, 0), 0.3f);
    int count = cairn_world_overlap_shape_all(world, capsule, (cairn_transform){feet, QUAT_IDENTITY},
                                              cairn_default_query_filter(), found, LENGTH_OF(found));
    return count != 1 || !cairn_shape_id_equals(found[0], shape_of(own));
}

TEST("over rubble of every kind of shape it never overlaps any, gains no speed, and is never left hanging") {
    static const uint64_t awkward_seeds[] = {166, 216, 251, 279, 290, 291, 416, 468}; // with creases and overhangs
    for (int round = 0; round < LENGTH_OF(awkward_seeds) + 6 * ROUNDS && !test_has_failed(); round++) {
        uint64_t seed = round < 6 * ROUNDS ? (uint64_t)round : awkward_seeds[round - 6 * ROUNDS];
        test_random random = {seed};
        cairn_world_id world = create_world();
        add_ground(world);
        for (int i = 0; i < 90; i++) {
            vec3 place = random_xyz(&random, 5);
            cairn_body_def def = static_at(place.x, i % 5 ? 0 : 1 + place.y / 5, place.z);
            def.rotation = random_turn(&random);
            if (i % 7 == SOLID_TYPE_COUNT) {
                add_block(world, def, BLOCK_MESH, xyz(0.6f, 0.1f, 0.4f));
                continue;
            }
            cairn_geometry rock = random_shape(&random, (cairn_shape_type)(i % 7), 0.6f);
            add_shaped_body(world, def, NULL, rock);
            release_shape(&rock);
        }
        cairn_character_id walker = add_character(world, 0, 4, 0);
        int hanging_count = 0;
        for (int step = 0; step < 2000 && !test_has_failed(); step++) {
            cairn_position start = feet_of(walker);
            if (step % 40 == 0) {
                vec3 heading = random_xyz(&random, 4);
                cairn_character_move(walker,
                                     xyz(heading.x - 0.4f * (float)start.x, 0, heading.z - 0.4f * (float)start.z));
            }
            cairn_character_jump(walker, random_below(&random, 100) == 0 ? 5 : 0);
            bool was_grounded = cairn_character_is_grounded(walker);
            run(world, 1);
            cairn_position end = feet_of(walker);
            test_context("seed %d, step %d, from %g %g %g to %g %g %g", (int)seed, step, start.x, start.y, start.z,
                         end.x, end.y, end.z);
            CHECK(!is_overlapping(world, end, cairn_character_get_body(walker)));
            if (was_grounded && cairn_character_is_grounded(walker)) {
                CHECK_AT_MOST(hypot(end.x - start.x, end.z - start.z),
                              length_of(cairn_character_get_move_velocity(walker)) * TIME_STEP + 0.002);
            }
            hanging_count =
                !cairn_character_is_grounded(walker) && fabs(end.y - start.y) < 1e-3 ? hanging_count + 1 : 0;
            CHECK_AT_MOST(hanging_count, 10);
        }
        close_world(world);
    }
}
