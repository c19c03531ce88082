#include "geometry/double_vector.h"
#include "support/allocator.h"
#include "support/geometry_checks.h"
#include "support/scene.h"

enum { ROOM = 60000 };

typedef struct sample {
    cairn_vec3 vertices[ROOM];
    uint32_t indices[ROOM];
    int vertex_count, index_count;
} sample;

static sample mesh;

static void clear(void) {
    mesh.vertex_count = mesh.index_count = 0;
}

static void add_quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    memcpy(mesh.indices + mesh.index_count, corners, sizeof corners);
    mesh.index_count += 6;
}

/// A negative size turns it inside out, which makes a cavity.
static void add_block(cairn_vec3 center, float half) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t n = (uint32_t)mesh.vertex_count;
    for (int i = 0; i < 8; i++) {
        mesh.vertices[mesh.vertex_count++] =
            vec3_add_scaled(center, xyz(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), half);
    }
    for (int i = 0; i < 6; i++) {
        add_quad(n + faces[i][0], n + faces[i][1], n + faces[i][2], n + faces[i][3]);
    }
}

/// About Y, with radii of 2 and 1.
static void add_torus(uint32_t around, uint32_t across) {
    for (uint32_t i = 0; i < around; i++) {
        for (uint32_t j = 0; j < across; j++) {
            float u = 2 * CAIRN_PI * (float)i / (float)around;
            float v = 2 * CAIRN_PI * (float)j / (float)across;
            float radius = 2 + cairn_cos(v);
            mesh.vertices[mesh.vertex_count++] = xyz(radius * cairn_cos(u), cairn_sin(v), radius * cairn_sin(u));
            uint32_t next = (i + 1) % around * across;
            add_quad(i * across + j, i * across + (j + 1) % across, next + (j + 1) % across, next + j);
        }
    }
}

enum { CELLS = 6 };

/// The skin of random cells of a grid, which has holes, islands, and edges and corners where it touches itself.
static void add_voxels(test_random *random) {
    const uint32_t size = CELLS + 2;
    const uint32_t strides[3] = {1, size, size * size};
    bool is_solid[(CELLS + 2) * (CELLS + 2) * (CELLS + 2)];
    uint32_t fullness = 4 + random_below(random, 6);
    for (uint32_t i = 0; i < size * size * size; i++) {
        uint32_t x = i % size, y = i / size % size, z = i / size / size;
        is_solid[i] = x - 1 < CELLS && y - 1 < CELLS && z - 1 < CELLS && random_below(random, 10) < fullness;
        mesh.vertices[mesh.vertex_count++] = xyz((float)x - 4, (float)y - 4, (float)z - 4);
    }
    for (uint32_t i = strides[2]; i < size * size * size; i++) {
        for (int axis = 0; axis < 3; axis++) {
            uint32_t u = strides[(axis + 1 + is_solid[i]) % 3];
            uint32_t v = strides[(axis + 2 - is_solid[i]) % 3];
            if (is_solid[i] != is_solid[i - strides[axis]]) {
                add_quad(i, i + u, i + u + v, i + v);
            }
        }
    }
}

static void unweld(void) {
    static sample loose;
    for (int i = 0; i < mesh.index_count; i++) {
        loose.vertices[i] = mesh.vertices[mesh.indices[i]];
        loose.indices[i] = (uint32_t)i;
    }
    loose.vertex_count = loose.index_count = mesh.index_count;
    mesh = loose;
}

static cairn_split_def cut_by(cairn_vec3 normal, float offset) {
    cairn_split_def def = cairn_default_split_def();
    def.vertices = mesh.vertices;
    def.vertex_count = mesh.vertex_count;
    def.indices = mesh.indices;
    def.index_count = mesh.index_count;
    def.plane = (cairn_plane){normal, offset};
    return def;
}

static dvec3 area_of(const cairn_vec3 *vertices, const uint32_t *corners) {
    dvec3 a = dvec3_from(vertices[corners[0]]);
    return dvec3_scale(
        dvec3_cross(dvec3_sub(dvec3_from(vertices[corners[1]]), a), dvec3_sub(dvec3_from(vertices[corners[2]]), a)),
        0.5);
}

static double volume_of(const cairn_vec3 *vertices, const uint32_t *indices, int index_count) {
    double volume = 0;
    for (int i = 0; i < index_count; i += 3) {
        volume += dvec3_dot(area_of(vertices, indices + i), dvec3_from(vertices[indices[i]])) / 3;
    }
    return volume;
}

static double half_volume(cairn_mesh_half half) {
    return volume_of(half.vertices, half.indices, 3 * half.triangle_count);
}

/// Each triangle is on its side, and is either a cap that faces outward or where its weights say.
static void check_triangles(const cairn_split_def *def, cairn_mesh_half half, double sign) {
    dvec3 normal = dvec3_normalize(dvec3_from(def->plane.normal));
    double backward_area = 0, beyond = 0, misplacement = 0;
    for (int i = 0; i < 3 * half.triangle_count; i++) {
        cairn_vec3 point = half.vertices[half.indices[i]];
        int source = half.source_triangles[i / 3];
        beyond = max_d(beyond, sign * (dvec3_dot(normal, dvec3_from(point)) - (double)def->plane.offset));
        CHECK_EQUAL(source < 0, i / 3 >= half.triangle_count - half.cap_count);
        if (source >= 0) {
            const uint32_t *corners = def->indices + 3 * source;
            mat3 triangle = {def->vertices[corners[0]], def->vertices[corners[1]], def->vertices[corners[2]]};
            misplacement =
                max_d(misplacement, length_of(vec3_sub(mat3_apply(triangle, half.source_weights[i]), point)));
        } else if (i % 3 == 0) {
            backward_area -= min_d(sign * dvec3_dot(area_of(half.vertices, half.indices + i), normal), 0);
        }
    }
    CHECK_AT_MOST(beyond, 1e-5);
    CHECK_AT_MOST(misplacement, 1e-5);
    CHECK_AT_MOST(backward_area, 1e-4);
}

static double worst_error;

/// Returns the negative half's volume. If asked, the larger half then becomes the mesh.
static double check_split(cairn_split_def def, bool is_manifold, bool keeps_half) {
    cairn_mesh_split *split = cairn_split_mesh(&def);
    cairn_mesh_half halves[2];
    double volumes[2];
    for (int side = 0; side < 2; side++) {
        halves[side] = cairn_mesh_split_get_half(split, (cairn_plane_side)side);
        check_closed(halves[side], is_manifold);
        check_triangles(&def, halves[side], side ? -1 : 1);
        volumes[side] = half_volume(halves[side]);
        CHECK_AT_LEAST(volumes[side], -1e-5);
    }
    double whole = volume_of(def.vertices, def.indices, def.index_count);
    CHECK_NEAR(volumes[0] + volumes[1], whole, 1e-4 * whole);
    worst_error = max_d(worst_error, fabs((volumes[0] + volumes[1]) / whole - 1));
    if (keeps_half) {
        cairn_mesh_half kept = halves[volumes[1] > volumes[0]];
        mesh.vertex_count = kept.vertex_count;
        mesh.index_count = 3 * kept.triangle_count;
        memcpy(mesh.vertices, kept.vertices, (size_t)mesh.vertex_count * sizeof(cairn_vec3));
        memcpy(mesh.indices, kept.indices, (size_t)mesh.index_count * sizeof(uint32_t));
    }
    cairn_destroy_mesh_split(split);
    return volumes[0];
}

/// Anywhere, or through one, two or three vertices, or in a face.
static cairn_split_def random_cut(test_random *random) {
    uint32_t kind = random_below(random, 6);
    uint32_t face = 3 * random_below(random, (uint32_t)mesh.index_count / 3);
    dvec3 points[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t corner = kind >= 4 ? face + i : random_below(random, (uint32_t)mesh.index_count);
        points[i] =
            dvec3_from(i < (kind == 5 ? 2 : kind) ? mesh.vertices[mesh.indices[corner]] : random_xyz(random, 2));
    }
    dvec3 normal = dvec3_normalize_or(dvec3_cross(dvec3_sub(points[1], points[0]), dvec3_sub(points[2], points[0])),
                                      (dvec3){0, 1, 0});
    return cut_by(dvec3_narrow(normal), (float)dvec3_dot(normal, points[0]));
}

static void turn_mesh(cairn_quat rotation) {
    for (int i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i] = cairn_rotate_vector(rotation, mesh.vertices[i]);
    }
}

/// Signed, as seen from the positive side.
static double enclosed_area(cairn_polyline line, cairn_vec3 normal) {
    double area = 0;
    for (int i = 0; i < line.point_count; i++) {
        dvec3 swept = dvec3_cross(dvec3_from(line.points[i]), dvec3_from(line.points[(i + 1) % line.point_count]));
        area += 0.5 * dvec3_dot(swept, dvec3_from(normal));
    }
    return area;
}

/// Checks how many loops there are and their net area, and frees the section.
static void check_loops(cairn_cross_section *section, cairn_vec3 normal, int count, double area, double tolerance) {
    CHECK_EQUAL(cairn_cross_section_get_polyline_count(section), count);
    for (int i = 0; i < cairn_cross_section_get_polyline_count(section); i++) {
        CHECK(cairn_cross_section_get_polyline(section, i).is_closed);
        area -= enclosed_area(cairn_cross_section_get_polyline(section, i), normal);
    }
    CHECK_NEAR(area, 0, tolerance);
    cairn_destroy_cross_section(section);
}

static void check_section(cairn_split_def def, int count, double area, double tolerance) {
    check_loops(cairn_create_mesh_cross_section(&def), def.plane.normal, count, area, tolerance);
}

TEST("a cube splits by volume, through its middle, its edges and its corners") {
    clear();
    add_block(xyz(0, 0, 0), 1);
    CHECK_NEAR(check_split(cut_by(xyz(0, 1, 0), 0.5f), true, false), 6, 1e-6);
    CHECK_NEAR(check_split(cut_by(xyz(1, 1, 0), 0), true, false), 4, 1e-6);
    CHECK_NEAR(check_split(cut_by(xyz(1, 1, 1), -1 / sqrtf(3)), true, false), 8.0 / 6, 1e-6);
}

TEST("a plane that lies in a face leaves one side empty, and the section is that face") {
    clear();
    add_block(xyz(0, 0, 0), 1);
    for (int side = 0; side < 2; side++) {
        cairn_split_def def = cut_by(xyz(0, 1, 0), side ? -1 : 1);
        cairn_mesh_split *split = cairn_split_mesh(&def);
        CHECK_EQUAL(cairn_mesh_split_get_half(split, (cairn_plane_side)side).triangle_count, 12);
        CHECK_EQUAL(cairn_mesh_split_get_half(split, (cairn_plane_side)(1 - side)).triangle_count, 0);
        cairn_destroy_mesh_split(split);
        check_section(def, 1, 4, 1e-6);
        cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(1, 1, 1)};
        cairn_cross_section *section = cairn_create_convex_cross_section(box, def.plane, 0);
        CHECK_EQUAL(cairn_cross_section_get_side(section), side);
        check_loops(section, def.plane.normal, 1, 4, 1e-6);
    }
    check_section(cut_by(xyz(0, 1, 0), 2), 0, 0, 0);
}

TEST("a torus gives two discs across its hole, and a ring round it") {
    clear();
    add_torus(64, 32);
    double whole = volume_of(mesh.vertices, mesh.indices, mesh.index_count);
    CHECK_NEAR(whole, 4 * CAIRN_PI * CAIRN_PI, 0.4);
    check_section(cut_by(xyz(1, 0, 0), 0), 2, 2 * 16 * sin(CAIRN_PI / 16.0), 1e-4);
    check_section(cut_by(xyz(0, 1, 0), 0), 2, (9 - 1) * 32 * sin(CAIRN_PI / 32.0), 1e-4);
    CHECK_NEAR(check_split(cut_by(xyz(1, 0, 0), 0), true, false), whole / 2, 1e-4);
    CHECK_NEAR(check_split(cut_by(xyz(0, 1, 0), 0), true, false), whole / 2, 1e-4);
    check_split(cut_by(xyz(1, 0, 0), 1), false, false); // a figure of eight
}

TEST("boxes within cavities within boxes are capped ring by ring") {
    clear();
    for (int i = 0; i < 5; i++) {
        add_block(xyz(0, 0, 0), (float)(i % 2 ? i - 5 : 5 - i));
    }
    check_section(cut_by(xyz(0, 0, 1), 0), 5, 4 * (25 - 16 + 9 - 4 + 1), 1e-6);
    CHECK_NEAR(check_split(cut_by(xyz(0, 0, 1), 0), true, false), 4 * (125 - 64 + 27 - 8 + 1), 1e-6);
}

TEST("a cap with rows of holes has no slivers") {
    test_random random = {5};
    for (int trial = 0; trial < 30; trial++) {
        clear();
        add_block(xyz(0, 0, 0), 3);
        for (int i = 0; i < 25; i++) {
            add_block(xyz((float)(i % 5 - 2), 0, floorf((float)i / 5) - 2), -0.25f);
        }
        cairn_quat turn = trial > 0 ? random_turn(&random) : cairn_quat_identity();
        turn_mesh(turn);
        cairn_split_def def = cut_by(cairn_rotate_vector(turn, xyz(0, 1, 0)), 0);
        check_split(def, true, false);
        cairn_mesh_split *split = cairn_split_mesh(&def);
        cairn_mesh_half half = cairn_mesh_split_get_half(split, CAIRN_SIDE_NEGATIVE);
        for (int i = half.triangle_count - half.cap_count; i < half.triangle_count; i++) {
            CHECK_AT_LEAST(dvec3_length(area_of(half.vertices, half.indices + 3 * i)), 0.01);
        }
        cairn_destroy_mesh_split(split);
    }
}

TEST("halves are closed and add up, cut after cut, through vertices, edges and faces") {
    test_random random = {1};
    for (int trial = 0; trial < 240 && !test_has_failed(); trial++) {
        clear();
        if (trial % 2) {
            add_torus(8 + 4 * random_below(&random, 4), 4 + 2 * random_below(&random, 4));
        } else {
            add_voxels(&random);
        }
        if (trial % 4 >= 2) {
            turn_mesh(random_turn(&random));
        }
        for (int i = 0; i < 10 && !test_has_failed(); i++) {
            test_context("trial %d, cut %d", trial, i);
            check_split(random_cut(&random), false, true);
        }
    }
    test_note("the greatest error in volume is %.2g", worst_error);
}

TEST("planes in general position leave each edge with two triangles") {
    test_random random = {2};
    for (int trial = 0; trial < 40 && !test_has_failed(); trial++) {
        clear();
        add_torus(24, 12);
        for (int i = 0; i < 10; i++) {
            test_context("trial %d, cut %d", trial, i);
            cairn_vec3 normal = vec3_direction(random_xyz(&random, 1));
            check_split(cut_by(normal, random_between(&random, -2, 2)), true, true);
        }
    }
}

TEST("a mesh that is unwelded, overlapping or inside out gives closed halves") {
    clear();
    add_torus(16, 8);
    unweld();
    check_split(cut_by(xyz(0, 1, 0), 0.3f), true, false);

    clear();
    add_block(xyz(0, 0, 0), 1);
    add_block(xyz(0.5f, 0.5f, 0.5f), 1);
    add_block(xyz(-2, 0, 0), 1);
    CHECK_NEAR(check_split(cut_by(xyz(0, 1, 0), 0), true, false), 4 + 2 + 4, 1e-6);

    clear();
    add_block(xyz(0, 0, 0), -1);
    cairn_split_def def = cut_by(xyz(0, 1, 0), 0.5f);
    cairn_mesh_split *split = cairn_split_mesh(&def);
    check_closed(cairn_mesh_split_get_half(split, CAIRN_SIDE_NEGATIVE), true);
    CHECK_NEAR(half_volume(cairn_mesh_split_get_half(split, CAIRN_SIDE_NEGATIVE)), -6, 1e-6);
    cairn_destroy_mesh_split(split);
}

static int count_caps(cairn_split_def def, cairn_cap_rule caps) {
    def.caps = caps;
    cairn_mesh_split *split = cairn_split_mesh(&def);
    cairn_mesh_half half = cairn_mesh_split_get_half(split, CAIRN_SIDE_POSITIVE);
    CHECK(!half.is_closed);
    cairn_destroy_mesh_split(split);
    return half.cap_count;
}

TEST("an open part is capped only on request, and only where its outline closes") {
    clear();
    add_block(xyz(0, 0, 5), 1);
    add_block(xyz(0, 0, 0), 1);
    mesh.index_count -= 6; // its +Z face
    // An outline has a point on each of four edges and four diagonals, and so six triangles.
    CHECK_EQUAL(count_caps(cut_by(xyz(0, 0, 1), 0), CAIRN_CAP_CLOSED), 0);
    CHECK_EQUAL(count_caps(cut_by(xyz(0, 0, 1), 0), CAIRN_CAP_LOOPS), 6);
    CHECK_EQUAL(count_caps(cut_by(xyz(0, 1, 0), 0), CAIRN_CAP_CLOSED), 6);
    CHECK_EQUAL(count_caps(cut_by(xyz(0, 1, 0), 0), CAIRN_CAP_LOOPS), 6);
    CHECK_EQUAL(count_caps(cut_by(xyz(0, 1, 0), 0), CAIRN_CAP_NONE), 0);

    cairn_split_def def = cut_by(xyz(0, 1, 0), 0);
    cairn_cross_section *section = cairn_create_mesh_cross_section(&def);
    CHECK_EQUAL(cairn_cross_section_get_polyline_count(section), 2);
    cairn_polyline open = cairn_cross_section_get_polyline(section, 0);
    CHECK(!open.is_closed);
    CHECK_EQUAL(open.point_count, 7);
    CHECK_NEAR(enclosed_area(open, def.plane.normal), 4, 1e-6);
    cairn_destroy_cross_section(section);
}

TEST("any heap of triangles is cut without harm, and closed if it was") {
    test_random random = {3};
    for (int trial = 0; trial < 300 && !test_has_failed(); trial++) {
        clear();
        add_torus(8, 6);
        for (int i = 0; i < mesh.vertex_count; i++) {
            cairn_vec3 p = random_xyz(&random, 2);
            mesh.vertices[i] = trial % 2 ? p : xyz(floorf(p.x), floorf(p.y), floorf(p.z));
        }
        bool is_closed = trial % 3 > 0;
        for (int i = 0; i < 20 && !is_closed; i++) {
            mesh.indices[13 * i] = random_below(&random, 48);
        }
        cairn_split_def def = random_cut(&random);
        def.caps = CAIRN_CAP_LOOPS;
        cairn_mesh_split *split = cairn_split_mesh(&def);
        cairn_cross_section *section = cairn_create_mesh_cross_section(&def);
        CHECK(split && section);
        for (int side = 0; side < 2 && is_closed; side++) {
            check_closed(cairn_mesh_split_get_half(split, (cairn_plane_side)side), false);
        }
        cairn_destroy_mesh_split(split);
        cairn_destroy_cross_section(section);
    }
}

static double hull_volume(const cairn_hull *hull) {
    return hull ? (double)cairn_hull_get_volume(hull) : 0;
}

TEST("the halves of boxes and hulls add up, cut after cut") {
    test_random random = {4};
    worst_error = 0;
    for (uint32_t trial = 0; trial < 200 && !test_has_failed(); trial++) {
        cairn_hull *hull = trial % 2 ? cairn_create_rock(2, trial) : cairn_make_box_hull(1, 2, 1.5f);
        for (int i = 0; i < 6; i++) {
            test_context("trial %u, cut %d", trial, i);
            clear();
            for (int v = 0; v < cairn_hull_get_vertex_count(hull); v++) {
                mesh.vertices[mesh.vertex_count++] = cairn_hull_get_vertex(hull, v);
                mesh.indices[mesh.index_count++] = (uint32_t)v;
            }
            cairn_geometry geometry = {.type = CAIRN_SHAPE_HULL, .hull = hull};
            if (trial % 2 == 0 && i == 0) {
                geometry = (cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(1, 2, 1.5f)};
            }
            cairn_convex_split split = {0};
            CHECK_OK(cairn_split_convex(geometry, random_cut(&random).plane, 0, &split));
            double volumes[2] = {hull_volume(split.negative), hull_volume(split.positive)};
            worst_error = max_d(worst_error, fabs((volumes[0] + volumes[1]) / hull_volume(hull) - 1));
            cairn_destroy_hull(hull);
            hull = volumes[0] > volumes[1] ? split.negative : split.positive;
            cairn_destroy_hull(volumes[0] > volumes[1] ? split.positive : split.negative);
        }
        cairn_destroy_hull(hull);
    }
    CHECK_AT_MOST(worst_error, 1e-4);
    test_note("the greatest error in volume is %.2g", worst_error);
}

TEST("the halves of a small or thin box add up when the plane just misses a corner") {
    test_random random = {6};
    for (uint32_t trial = 0; trial < 600 && !test_has_failed(); trial++) {
        test_context("trial %u", trial);
        float size = trial % 3 == 0 ? 0.002f : trial % 3 == 1 ? 0.02f : 1.0f;
        vec3 half = {size, trial % 2 ? size : 0.001f, size};
        cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(half.x, half.y, half.z)};
        vec3 normal = vec3_direction(random_xyz(&random, 1));
        cairn_plane plane = {normal, vec3_dot(normal, half) + random_between(&random, -3e-4f, 3e-4f)};
        cairn_convex_split split = {0};
        CHECK_OK(cairn_split_convex(box, plane, 0, &split));
        // A vertex may be out by the least tolerance, which in the widest plate is over 0.01% of the thickness.
        double rounding = 4 * FLT_EPSILON * vec3_length(half) / (2 * half.y);
        CHECK_NEAR((hull_volume(split.negative) + hull_volume(split.positive)) / (8 * half.x * half.y * half.z), 1,
                   max_d(1e-4, rounding));
        cairn_destroy_hull(split.negative);
        cairn_destroy_hull(split.positive);
    }
}

TEST("a placed box is split where it is") {
    cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = {{1, 2, 3}, {5, 0, 0}, turn_about_z(CAIRN_PI / 2)}};
    cairn_plane plane = {{1, 0, 0}, 6};
    cairn_convex_split split = {0};
    CHECK_OK(cairn_split_convex(box, plane, 0, &split));
    CHECK_NEAR(hull_volume(split.negative), 36, 1e-4);
    CHECK_XYZ(cairn_hull_get_centroid(split.positive), 6.5, 0, 0, 1e-5);
    cairn_destroy_hull(split.negative);
    cairn_destroy_hull(split.positive);
    check_loops(cairn_create_convex_cross_section(box, plane, 0), plane.normal, 1, 12, 1e-4);
}

TEST("segments and bounding boxes are cut, or found to be on one side") {
    cairn_segment_split segment;
    CHECK_OK(cairn_split_segment(xyz(0, 4, 0), xyz(8, 0, 0), (cairn_plane){{0, 1, 0}, 1}, 0, &segment));
    CHECK(segment.side == CAIRN_SIDE_BOTH && segment.start_side == CAIRN_SIDE_POSITIVE);
    CHECK_XYZ(segment.point, 6, 1, 0, 0);
    CHECK_OK(cairn_split_segment(xyz(0, 4, 0), xyz(8, 0, 0), (cairn_plane){{0, 1, 0}, 0.01f}, 0.1f, &segment));
    CHECK_EQUAL(segment.side, CAIRN_SIDE_POSITIVE);

    cairn_aabb_split boxes;
    CHECK_OK(cairn_split_aabb((cairn_aabb){{0, 0, 0}, {9, 9, 9}}, 2, 4, 0, &boxes));
    CHECK_XYZ(boxes.negative.upper, 9, 9, 4, 0);
    CHECK_XYZ(boxes.positive.lower, 0, 0, 4, 0);
    CHECK_OK(cairn_split_aabb((cairn_aabb){{0, 0, 0}, {9, 9, 9}}, 0, 9, 0, &boxes));
    CHECK_EQUAL(boxes.side, CAIRN_SIDE_NEGATIVE);
}

TEST("bad input is refused by name") {
    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    clear();
    add_block(xyz(0, 0, 0), 1);
    cairn_split_def def = cut_by(xyz(0, 0, 0), 0);
    CHECK_REFUSED(cairn_split_mesh(&def), invalid, "normal");
    def = cut_by(xyz(0, 1, 0), NAN);
    CHECK_REFUSED(cairn_create_mesh_cross_section(&def), invalid, "offset");
    def = cut_by(xyz(0, 1, 0), 0);
    mesh.indices[4] = 8;
    CHECK_REFUSED(cairn_split_mesh(&def), invalid, "indices[4]");
    CHECK_REFUSED(cairn_split_mesh(&(cairn_split_def){0}), invalid, "cairn_default_split_def");
    cairn_geometry ball = {.type = CAIRN_SHAPE_SPHERE, .sphere.radius = 1};
    CHECK_REFUSED(cairn_split_convex(ball, def.plane, 0, &(cairn_convex_split){0}), invalid, "a box or a hull");
    CHECK_REFUSED(cairn_split_segment(xyz(0, 0, 0), xyz(0, 1, 0), def.plane, 0, NULL), invalid, "result");
}

TEST("a failed allocation leaks nothing") {
    clear();
    add_torus(8, 6);
    mesh.index_count -= 3;
    unweld();
    cairn_split_def def = cut_by(xyz(0, 1, 0), 0.1f);
    cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(1, 1, 1)};
    bool is_done = false;
    for (uint64_t allowed = 0; !is_done; allowed++) {
        const allocator_watch *watch = watch_allocations();
        fail_allocations_after(allowed, 1);
        cairn_convex_split halves = {0};
        cairn_mesh_split *split = cairn_split_mesh(&def);
        cairn_cross_section *section = cairn_create_mesh_cross_section(&def);
        cairn_cross_section *outline = cairn_create_convex_cross_section(box, def.plane, 0);
        is_done = cairn_split_convex(box, def.plane, 0, &halves) == CAIRN_OK && split && section && outline;
        CHECK_EQUAL(is_done, watch->failure_count == 0);
        CHECK(is_done || cairn_last_error().code == CAIRN_ERROR_OUT_OF_MEMORY);
        cairn_destroy_mesh_split(split);
        cairn_destroy_cross_section(section);
        cairn_destroy_cross_section(outline);
        cairn_destroy_hull(halves.negative);
        cairn_destroy_hull(halves.positive);
        stop_failing_allocations();
        stop_watching_allocations();
    }
}
