// The hull builder, and the splitting of what it builds.
#include "fuzz/shape_checks.h"
#include "support/geometry_checks.h"

enum { MOST_POINTS = 255 };

static void split(const cairn_hull *hull, input *in) {
    cairn_plane plane = {take_vector(in), 0};
    plane.offset = take_number(in);
    if (take_below(in, 2) == 0) {
        cairn_vec3 vertex = cairn_hull_get_vertex(hull, (int)take_below(in, hull->shape.vertex_count));
        plane.offset = vec3_dot(plane.normal, vertex) / (float)length_of(plane.normal);
    }
    cairn_geometry geometry = {CAIRN_SHAPE_HULL, .hull = hull};
    float tolerance = take_below(in, 2) ? take_number(in) : 0;
    cairn_destroy_cross_section(cairn_create_convex_cross_section(geometry, plane, tolerance));
    cairn_convex_split halves;
    if (cairn_split_convex(geometry, plane, tolerance, &halves) != CAIRN_OK) {
        check_clear_refusal();
        return;
    }
    CHECK(halves.negative || halves.positive);
    cairn_hull *sides[] = {halves.negative, halves.positive};
    for (int i = 0; i < LENGTH_OF(sides); i++) {
        if (sides[i]) {
            check_hull(sides[i]);
            cairn_destroy_hull(sides[i]);
        }
    }
}

static cairn_hull *build(input *in) {
    uint32_t kind = take_below(in, 16);
    int budget = kind % 2 ? CAIRN_MAX_HULL_VERTICES : take_integer(in);
    if (kind >= 2) {
        cairn_vec3 points[MOST_POINTS];
        int count = take_byte(in);
        take_points(in, points, count);
        return cairn_create_hull(points, count, budget);
    }
    cairn_vec3 sizes = take_vector(in);
    int sides = take_integer(in);
    switch (take_below(in, 4)) {
    case 0:
        return cairn_create_cylinder(sizes.x, sizes.y, sides);
    case 1:
        return cairn_create_cone(sizes.x, sizes.y, sides);
    case 2:
        return cairn_create_rock(sizes.x, (uint32_t)sides);
    default:
        return cairn_make_offset_box_hull(sizes.x, sizes.y, sizes.z, take_vector(in));
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): a target's signature
static void run_hull(uint8_t *data, size_t size) {
    input in = {data, size};
    cairn_hull *hull = build(&in);
    if (!hull) {
        check_clear_refusal();
        return;
    }
    split(hull, &in);
    check_asset((const asset *)hull, &in);
    cairn_destroy_hull(hull);
}

static void make_clouds(seed_fn *take) {
    make_random_seeds(take, 12, 60);
    make_random_seeds(take, 4, 800);
}

const fuzz_target hull_target = {"hull", run_hull, make_clouds, NULL};
