#include "geometry/box.h"
#include "geometry/clip.h"
#include "geometry/hull.h"
#include "support/test.h"

static int count_edges(const polyhedron *p, uint32_t from, uint32_t to) {
    int count = 0;
    for (uint32_t f = 0; f < p->faces.count; f++) {
        polyhedron_face face = p->faces.data[f];
        const uint32_t *corners = p->corners.data + face.first;
        for (uint32_t i = 0; i < face.count; i++) {
            count += corners[i] == from && corners[(i + 1) % face.count] == to;
        }
    }
    return count;
}

static void check_closed(const polyhedron *p) {
    for (uint32_t f = 0; f < p->faces.count; f++) {
        polyhedron_face face = p->faces.data[f];
        const uint32_t *corners = p->corners.data + face.first;
        for (uint32_t i = 0; i < face.count; i++) {
            CHECK_EQUAL(count_edges(p, corners[(i + 1) % face.count], corners[i]), 1);
        }
    }
    CHECK_EQUAL(p->vertices.count + p->faces.count - p->corners.count / 2, p->faces.count > 0 ? 2 : 0);
}

static void set_cube(polyhedron *p) {
    box_blocks blocks;
    polytope cube = centered_box_polytope(vec3_splat(1.0f), &blocks);
    CHECK(cn_set_polyhedron(p, &cube, (frame){.q = QUAT_IDENTITY}));
}

TEST("a plane through three corners of a cube leaves a tetrahedron, with its faces' tags") {
    polyhedron p = {0};
    clipper work = {0};
    set_cube(&p);
    dplane cut = {dvec3_normalize((dvec3){1, 1, 1}), -1 / sqrt(3)};
    CHECK_EQUAL(cn_clip_polyhedron(&p, cut, 1e-9, -7, &work), CLIP_CUT);
    dvec3 centroid;
    CHECK_NEAR(cn_polyhedron_volume(&p, &centroid), 8.0 / 6, 1e-12);
    CHECK_NEAR(centroid.x, -0.5, 1e-12);
    CHECK_EQUAL(p.vertices.count, 4);
    const int tags[] = {0, 2, 4, -7};
    for (uint32_t i = 0; CHECK_EQUAL(p.faces.count, 4) && i < 4; i++) {
        CHECK_EQUAL(p.faces.data[i].tag, tags[i]);
    }
    CHECK_EQUAL(cn_clip_polyhedron(&p, cut, 1e-9, 0, &work), CLIP_MISSED);
    CHECK_EQUAL(cn_clip_polyhedron(&p, dplane_flip(cut), 1e-9, 0, &work), CLIP_EMPTIED);
    cn_free_polyhedron(&p);
    cn_free_clipper(&work);
}

// Through up to three of the vertices.
static dplane random_cut(test_random *random, const polyhedron *p) {
    dvec3 points[3];
    for (int i = 0; i < 3; i++) {
        dvec3 a = p->vertices.data[random_below(random, p->vertices.count)];
        dvec3 b = p->vertices.data[random_below(random, p->vertices.count)];
        points[i] = random_below(random, 2) ? a : dvec3_lerp(a, b, random_between(random, 0, 1));
    }
    dvec3 normal = dvec3_cross(dvec3_sub(points[1], points[0]), dvec3_sub(points[2], points[0]));
    normal = dvec3_normalize_or(normal, (dvec3){0, 1, 0});
    return (dplane){normal, dvec3_dot(normal, points[0])};
}

TEST("the halves of a polyhedron are closed and add up, cut after cut") {
    test_random random = {1};
    polyhedron halves[2] = {0};
    clipper work = {0};
    for (uint32_t trial = 0; trial < 300 && !test_has_failed(); trial++) {
        cairn_hull *rock = cairn_create_rock(1, trial);
        CHECK(cn_set_polyhedron(&halves[0], &rock->shape, (frame){.q = QUAT_IDENTITY}));
        cairn_destroy_hull(rock);
        if (trial % 2) {
            set_cube(&halves[0]);
        }
        for (int i = 0; i < 12; i++) {
            test_context("trial %u, cut %d", trial, i);
            dvec3 centroid;
            double whole = cn_polyhedron_volume(&halves[0], &centroid);
            dplane cut = random_cut(&random, &halves[0]);
            CHECK(cn_copy_polyhedron(&halves[1], &halves[0]));
            double volumes[2];
            for (int side = 0; side < 2; side++) {
                cn_clip_polyhedron(&halves[side], side ? dplane_flip(cut) : cut, 1e-7, -1, &work);
                check_closed(&halves[side]);
                volumes[side] = cn_polyhedron_volume(&halves[side], &centroid);
            }
            CHECK_NEAR(volumes[0] + volumes[1], whole, 1e-5 * whole);
            if (volumes[1] > volumes[0]) {
                CHECK(cn_copy_polyhedron(&halves[0], &halves[1]));
            }
        }
    }
    cn_free_polyhedron(&halves[0]);
    cn_free_polyhedron(&halves[1]);
    cn_free_clipper(&work);
}
