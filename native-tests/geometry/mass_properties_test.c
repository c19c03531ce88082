// Mass properties with no world, against sums over a grid of points and against the rules of mechanics.
#include "geometry/inertia.h"
#include "geometry/measure.h"
#include "support/allocator.h"
#include "support/composite_cases.h"
#include "support/convex_reference.h"

static double largest_entry(mat3 m) {
    return (double)vec3_max_component(vec3_max(vec3_max(vec3_abs(m.x), vec3_abs(m.y)), vec3_abs(m.z)));
}

static double difference_of(mat3 a, mat3 b) {
    return largest_entry(mat3_add(a, mat3_scale(b, -1)));
}

static void check_same_mass(cairn_mass_data actual, cairn_mass_data expected, double share) {
    CHECK_NEAR(actual.mass, expected.mass, share * (double)expected.mass);
    CHECK_VEC3_NEAR(actual.center, expected.center, share * (1 + length_of(expected.center)));
    CHECK_AT_MOST(difference_of(actual.inertia, expected.inertia), share * largest_entry(expected.inertia));
}

/// Sums a jittered grid of point masses, at a density of 1.
static cairn_mass_data sampled_mass(test_random *random, const cairn_geometry *shape) {
    enum { SIDE = 36 };
    bounds box = cn_geometry_bounds(shape, QUAT_IDENTITY);
    vec3 cell = vec3_scale(vec3_sub(box.upper, box.lower), 1.0f / SIDE);
    static vec3 inside[SIDE * SIDE * SIDE];
    uint32_t count = 0;
    dvec3 sum = {0};
    for (int i = 0; i < LENGTH_OF(inside); i++) {
        int row = i / SIDE, layer = row / SIDE;
        vec3 place =
            vec3_add(xyz((float)(i % SIDE), (float)(row % SIDE), (float)layer), vec3_abs(random_xyz(random, 1)));
        vec3 point = vec3_add(box.lower, vec3_mul(place, cell));
        if (cairn_contains_point(*shape, (cairn_transform){.q.w = 1}, at(point.x, point.y, point.z))) {
            inside[count++] = point;
            sum = dvec3_add(sum, dvec3_from(point));
        }
    }
    float volume = cell.x * cell.y * cell.z;
    cairn_mass_data data = {.mass = volume * (float)count, .center = dvec3_narrow(dvec3_scale(sum, 1.0 / count))};
    for (uint32_t i = 0; i < count; i++) {
        data.inertia = mat3_add(data.inertia, cn_point_inertia(volume, vec3_sub(inside[i], data.center)));
    }
    return data;
}

TEST("every convex shape has the mass of the points that it holds") {
    test_random random = {1};
    for (uint32_t i = 0; i < 2 * SOLID_TYPE_COUNT; i++) {
        test_context("shape %u", i);
        cairn_geometry shape = random_shape(&random, i % SOLID_TYPE_COUNT, 2);
        check_same_mass(cairn_mass_properties(shape, 1), sampled_mass(&random, &shape), 0.03);
        release_shape(&shape);
    }
}

static void add_hull_faces(soup *s, const cairn_hull *hull, bool is_inverted) {
    for (int face = 0; face < cairn_hull_get_face_count(hull); face++) {
        int corners[CAIRN_MAX_HULL_VERTICES];
        int count = cairn_hull_get_face(hull, face, corners, LENGTH_OF(corners));
        for (int i = 2; i < count; i++) {
            add_soup_triangle(s, cairn_hull_get_vertex(hull, corners[0]),
                              cairn_hull_get_vertex(hull, corners[i - !is_inverted]),
                              cairn_hull_get_vertex(hull, corners[i - is_inverted]));
        }
    }
}

TEST("a closed mesh has the mass of the hull with its faces, welded or not, and wherever it is placed") {
    test_random random = {2};
    for (uint32_t i = 0; i < 200 && !test_has_failed(); i++) {
        test_context("hull %u", i);
        cairn_geometry hull = random_shape(&random, CAIRN_SHAPE_HULL, 2);
        soup *s = start_soup();
        add_hull_faces(s, hull.hull, false);
        cairn_mesh_def def = soup_def(s);
        def.weld_vertices = i % 2;
        cairn_geometry mesh = mesh_geometry(cairn_create_mesh(&def));
        mesh.mesh.frame.p = random_xyz(&random, i % 3 == 0 ? 1e5f : 1);
        mesh.mesh.frame.q = random_turn(&random);
        check_same_mass(cairn_mass_properties(mesh, 7),
                        cairn_transform_mass(cairn_mass_properties(hull, 7), mesh.mesh.frame), 2e-5);
        release_geometry(&mesh);
        release_shape(&hull);
    }
}

TEST("a hollow mesh is the whole less its cavity, and a mirrored one has the mass of the points that it holds") {
    test_random random = {3};
    cairn_geometry outer = {CAIRN_SHAPE_HULL, .hull = cairn_make_box_hull(1, 2, 1.5f)};
    cairn_geometry cavity = {CAIRN_SHAPE_HULL,
                             .hull = cairn_make_offset_box_hull(0.5f, 1, 0.7f, xyz(0.3f, 0.8f, 0.5f))};
    soup *s = start_soup();
    add_hull_faces(s, outer.hull, false);
    add_hull_faces(s, cavity.hull, true);
    cairn_geometry mesh = soup_geometry(s);
    check_same_mass(cairn_mass_properties(mesh, 3),
                    cairn_subtract_mass(cairn_mass_properties(outer, 3), cairn_mass_properties(cavity, 3)), 1e-5);
    mesh.mesh.scale = xyz(-2, 1, 0.5f);
    check_same_mass(cairn_mass_properties(mesh, 1), sampled_mass(&random, &mesh), 0.01);
    release_geometry(&mesh);
    release_shape(&outer);
    release_shape(&cavity);
}

/// A unit cube whose faces are cut into different numbers of cells, so that their edges meet at T-junctions.
static soup *start_uneven_cube(int face_count) {
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    soup *s = start_soup();
    for (int face = 0; face < face_count; face++) {
        float step = 1.0f / (float)(face + 1);
        vec3 u = vec3_scale(axes[(face + 1) % 3], step), v = vec3_scale(axes[(face + 2) % 3], step);
        add_soup_sheet(s, face < 3 ? axes[face] : VEC3_ZERO, face < 3 ? u : v, face < 3 ? v : u, face + 1, face + 1);
    }
    return s;
}

TEST("T-junctions leave a mesh closed, but a missing face or one missing triangle does not") {
    cairn_geometry mesh = soup_geometry(start_uneven_cube(6));
    check_same_mass(cairn_mass_properties(mesh, 6),
                    (cairn_mass_data){6, {0.5f, 0.5f, 0.5f}, mat3_diagonal(vec3_splat(1))}, 1e-5);
    release_geometry(&mesh);
    for (int face_count = 5; face_count <= 6; face_count++) {
        soup *s = start_uneven_cube(face_count);
        s->vertex_count -= face_count == 6 ? 3 : 0;
        mesh = soup_geometry(s);
        CHECK_REFUSED(cairn_mass_properties(mesh, 1), CAIRN_ERROR_INVALID_ARGUMENT, "mesh must be closed");
        release_geometry(&mesh);
    }
}

TEST("a mesh with an inside-out part that is far from being a cavity is refused") {
    const vec3 vertices[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {9, 0, 0}, {10, 0, 0}, {9, 1, 0}, {9, 0, 1}};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 4, 5, 6, 4, 7, 5, 4, 6, 7, 5, 7, 6};
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = vertices;
    def.vertex_count = LENGTH_OF(vertices);
    def.indices = indices;
    def.index_count = LENGTH_OF(indices);
    cairn_geometry mesh = mesh_geometry(cairn_create_mesh(&def));
    CHECK_REFUSED(cairn_mass_properties(mesh, 1), CAIRN_ERROR_INVALID_ARGUMENT, "inside out and is not a cavity");
    release_geometry(&mesh);
}

TEST("a compound is the sum of its children, meshes among them, and less one child is the sum of the rest") {
    enum { COUNT = 5 };
    test_random random = {4};
    for (uint32_t i = 0; i < 100 && !test_has_failed(); i++) {
        cairn_compound_child children[COUNT];
        cairn_mass_data sum = {0}, rest = {0}, last = {0};
        for (uint32_t j = 0; j < COUNT; j++) {
            children[j] = cairn_make_compound_child(
                j == 0 && i % 2 ? mesh_geometry(cairn_create_box_mesh(xyz(1, 0, 0), xyz(0.2f, 0.5f, 1)))
                                : random_shape(&random, random_below(&random, SOLID_TYPE_COUNT), 1));
            children[j].frame.p = random_xyz(&random, 2);
            children[j].frame.q = random_turn(&random);
            last = cairn_transform_mass(cairn_mass_properties(children[j].geometry, 5), children[j].frame);
            rest = sum;
            sum = cairn_add_mass(sum, last);
        }
        cairn_geometry compound = compound_geometry(children, COUNT);
        check_same_mass(cairn_mass_properties(compound, 5), sum, 1e-5);
        check_same_mass(cairn_subtract_mass(sum, last), rest, 1e-4);
        release_geometry(&compound);
    }
}

TEST("the principal axes rebuild the inertia, and the inverses undo it") {
    test_random random = {5};
    for (uint32_t i = 0; i < 500 && !test_has_failed(); i++) {
        cairn_geometry shape = random_shape(&random, i % SOLID_TYPE_COUNT, i % 5 == 0 ? 0.01f : 3.0f);
        cairn_mass_data data = cairn_mass_properties(shape, 1000);
        cairn_principal_mass found = cairn_principal_axes(data);
        mat3 axes = mat3_from_quat(found.rotation);
        mat3 rebuilt = mat3_mul(mat3_mul(axes, mat3_diagonal(found.moments)), mat3_transpose(axes));
        CHECK_AT_MOST(difference_of(rebuilt, data.inertia), 1e-5 * largest_entry(data.inertia));
        CHECK_AT_MOST(difference_of(mat3_mul(found.inverse_inertia, data.inertia), mat3_diagonal(vec3_splat(1))), 1e-4);
        CHECK_VEC3_NEAR(vec3_mul(found.moments, found.inverse_moments), vec3_splat(1), 1e-6);
        CHECK_NEAR(found.inverse_mass * data.mass, 1, 1e-6);
        release_shape(&shape);
    }
}

TEST("two point masses cannot turn about the line between them, and less one leave the other") {
    cairn_mass_data light = {.mass = 1, .center = {3, 3, 3}}, heavy = {.mass = 2};
    cairn_mass_data both = cairn_add_mass(light, heavy);
    CHECK_XYZ(both.center, 1, 1, 1, 1e-6);
    cairn_principal_mass found = cairn_principal_axes(both);
    CHECK(vec3_min_component(found.inverse_moments) == 0);
    CHECK_NEAR(vec3_max_component(found.moments), 18, 1e-5);
    cairn_mass_data rest = cairn_subtract_mass(both, heavy);
    CHECK_XYZ(rest.center, 3, 3, 3, 1e-5);
    CHECK_AT_MOST(largest_entry(rest.inertia), 1e-5);
    CHECK_EQUAL(cairn_last_error().code, CAIRN_OK);
}

TEST("a part as heavy as the whole leaves nothing if it is the whole, and is otherwise refused") {
    cairn_mass_data cube = cairn_mass_properties(cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 1, 1)), 1);
    cairn_mass_data plank = cairn_mass_properties(cuboid_shape(CAIRN_SHAPE_BOX, xyz(8, 0.125f, 1)), 1);
    cairn_mass_data turned = cairn_transform_mass(cube, (frame){VEC3_ZERO, quat_between(xyz(1, 2, 3), xyz(0, 1, 0))});
    cairn_mass_data nothing = cairn_subtract_mass(cube, turned);
    CHECK(nothing.mass == 0 && largest_entry(nothing.inertia) == 0);
    CHECK_EQUAL(cairn_last_error().code, CAIRN_OK);
    CHECK_REFUSED(cairn_subtract_mass(cube, plank), CAIRN_ERROR_INVALID_ARGUMENT, "must lie within");
    turned.center.x = 50;
    CHECK_REFUSED(cairn_subtract_mass(cube, turned), CAIRN_ERROR_INVALID_ARGUMENT, "must lie within");
}

TEST("a mesh that is inside out is refused, and so is any mesh when there is no memory, with no leak") {
    watch_allocations();
    cairn_hull *cube = cairn_make_cube_hull(1);
    soup *s = start_soup();
    add_hull_faces(s, cube, true);
    cairn_geometry mesh = soup_geometry(s);
    CHECK_REFUSED(cairn_mass_properties(mesh, 1), CAIRN_ERROR_INVALID_ARGUMENT, "anticlockwise from outside, got -8");
    for (uint64_t count = 0; count < 2; count++) {
        fail_allocations_after(count, 1);
        CHECK_REFUSED(cairn_mass_properties(mesh, 1), CAIRN_ERROR_OUT_OF_MEMORY, "memory");
        stop_failing_allocations();
    }
    CHECK_REFUSED(cairn_mass_properties(sphere_shape(1e6f), 1e6f), CAIRN_ERROR_INVALID_ARGUMENT, "the resulting mass");
    release_geometry(&mesh);
    cairn_destroy_hull(cube);
    stop_watching_allocations();
}
