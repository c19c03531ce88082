#include "support/concave.h"

#include "geometry/hull.h"
#include "math/trig.h"

void add_quad_to_soup(soup *s, cairn_vec3 a, cairn_vec3 b, cairn_vec3 c, cairn_vec3 d) {
    const vec3 corners[] = {a, b, c, a, c, d};
    REQUIRE(s->count + LENGTH_OF(corners) <= MOST_SOUP_CORNERS);
    memcpy(s->corners + s->count, corners, sizeof corners);
    s->count += LENGTH_OF(corners);
}

void add_box_to_soup(soup *s, cairn_box box, int missing_faces) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        vec3 signs = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
        corners[i] = frame_apply((frame){box.center, box.rotation}, vec3_mul(signs, box.half_extents));
    }
    for (int i = 0; i < 6; i++) {
        if (!(missing_faces & 1 << i)) {
            add_quad_to_soup(s, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]], corners[faces[i][3]]);
        }
    }
}

void add_block_to_soup(soup *s, cairn_vec3 lower, cairn_vec3 upper) {
    cairn_box box = {vec3_scale(vec3_sub(upper, lower), 0.5f), vec3_lerp(lower, upper, 0.5f), QUAT_IDENTITY};
    add_box_to_soup(s, box, NO_FACES);
}

static vec3 spin(const float *point, int side, int sides) {
    float angle = 2.0f * CAIRN_PI * (float)(side % sides) / (float)sides;
    return (vec3){point[0] * cn_cos(angle), point[1], point[0] * cn_sin(angle)};
}

void add_lathe_to_soup(soup *s, const float (*profile)[2], int count, int sides) {
    for (int i = 0; i + 1 < count; i++) {
        for (int side = 0; side < sides; side++) {
            add_quad_to_soup(s, spin(profile[i], side, sides), spin(profile[i + 1], side, sides),
                             spin(profile[i + 1], side + 1, sides), spin(profile[i], side + 1, sides));
        }
    }
}

void add_ell_to_soup(soup *s) {
    add_block_to_soup(s, xyz(0, 0, 0), xyz(2, 1, 1));
    add_block_to_soup(s, xyz(0, 0, 0), xyz(1, 2, 1));
}

cairn_decomposition_def decomposition_def_of(const soup *s) {
    cairn_decomposition_def def = cairn_default_decomposition_def();
    def.vertices = s->corners;
    def.vertex_count = s->count;
    return def;
}

float height_over_hulls(const cairn_decomposition *decomposition, cairn_vec3 point) {
    float least = FLT_MAX;
    for (int i = 0; i < cairn_decomposition_get_hull_count(decomposition); i++) {
        const polytope *shape = &cairn_decomposition_get_hull(decomposition, i)->shape;
        float height = -FLT_MAX;
        for (uint32_t face = 0; face < shape->face_count; face++) {
            height = max_f(height, plane_distance(polytope_plane(shape, face), point));
        }
        least = min_f(least, height);
    }
    return least;
}

float uncovered_by(const cairn_decomposition *decomposition, const soup *s, test_random *random) {
    float greatest = -FLT_MAX;
    for (int i = 0; i < s->count; i++) {
        const vec3 *triangle = &s->corners[i - i % 3];
        vec3 on_edge = vec3_lerp(triangle[0], triangle[1], random_between(random, 0, 1));
        vec3 on_face = vec3_lerp(on_edge, triangle[2], random_between(random, 0, 1));
        greatest = max_f(greatest, height_over_hulls(decomposition, s->corners[i]));
        greatest = max_f(greatest, height_over_hulls(decomposition, on_face));
    }
    return greatest;
}
