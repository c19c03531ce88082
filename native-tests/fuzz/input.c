#include "fuzz/input.h"

#include "math/vector.h"
#include "support/random_geometry.h"

enum {
    TAME_REACH = 112, // of a signed byte that is a number by itself
    MOST_CLOUD_POINTS = 16,
    MOST_SEED_BYTES = 1024,
};

uint8_t take_byte(input *in) {
    if (in->remaining == 0) {
        return 0;
    }
    in->remaining--;
    return *in->next++;
}

uint32_t take_below(input *in, uint32_t count) {
    return take_byte(in) % count;
}

test_random take_random(input *in) {
    uint64_t low = take_byte(in);
    return (test_random){low | (uint64_t)take_byte(in) << 8};
}

float take_extreme(input *in) {
    static const float extremes[] = {0,     FLT_TRUE_MIN, FLT_MIN, 1e-30f, 1e-20f,  1e-12f,   1e-9f, 1e-6f,
                                     1e-4f, 1e-3f,        0.01f,   1,      1.5f,    CAIRN_PI, 10,    100,
                                     1e3f,  1e4f,         1e5f,    5e5f,   1e6f,    1e8f,     1e9f,  2e9f,
                                     1e12f, 1e15f,        1e18f,   1e24f,  FLT_MAX, INFINITY, NAN};
    uint32_t byte = take_byte(in);
    if (byte % 32 == COUNT_OF(extremes)) {
        uint8_t bytes[sizeof(float)];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = take_byte(in);
        }
        float any;
        memcpy(&any, bytes, sizeof any);
        return any;
    }
    float value = extremes[byte % 32];
    uint32_t variant = byte / 32;
    value = variant == 4 ? nextafterf(value, 0) : variant == 5 ? nextafterf(value, INFINITY) : value;
    return variant >= 6 ? -value : value;
}

static int take_signed_byte(input *in) {
    int byte = take_byte(in);
    return byte < 128 ? byte : byte - 256;
}

float take_number(input *in) {
    int byte = take_signed_byte(in);
    return byte >= -TAME_REACH && byte <= TAME_REACH ? (float)byte / 32 : take_extreme(in);
}

int32_t take_integer(input *in) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, 127, 128, 129, 255, 256, 257, 65536, 1 << 24};
    int byte = take_signed_byte(in);
    return byte >= -8 && byte < 104 ? byte : extremes[(byte + 128) % LENGTH_OF(extremes)];
}

cairn_vec3 take_vector(input *in) {
    cairn_vec3 v;
    v.x = take_number(in);
    v.y = take_number(in);
    v.z = take_number(in);
    return v;
}

cairn_position take_position(input *in) {
    cairn_vec3 v = take_vector(in);
    return at(v.x, v.y, v.z);
}

cairn_quat take_rotation(input *in) {
    uint32_t kind = take_byte(in);
    if (kind < 64) {
        return QUAT_IDENTITY;
    }
    if (kind < 112) {
        return turn_about_z((float)(kind - 64) * CAIRN_PI / 24);
    }
    if (kind < 240) {
        return random_turn(&(test_random){kind});
    }
    cairn_vec3 v = take_vector(in);
    return (cairn_quat){v.x, v.y, v.z, take_number(in)};
}

cairn_transform take_transform(input *in) {
    cairn_position p = take_position(in);
    return (cairn_transform){p, take_rotation(in)};
}

static frame take_frame(input *in) {
    cairn_vec3 p = take_vector(in);
    return (frame){p, take_rotation(in)};
}

/// For a size or a scale, so that zeros are valid.
static float take_size(input *in) {
    float number = take_number(in);
    return number == 0 ? 1 : fabsf(number);
}

static cairn_vec3 take_sizes(input *in) {
    cairn_vec3 v;
    v.x = take_size(in);
    v.y = take_size(in);
    v.z = take_size(in);
    return v;
}

static void place_points(input *in, cairn_vec3 *points, int count) {
    float size = take_size(in);
    cairn_vec3 scale = vec3_scale(take_sizes(in), size);
    frame placement = take_frame(in);
    for (int i = 0; i < count; i++) {
        points[i] = frame_apply(placement, vec3_mul(points[i], scale));
    }
}

void take_points(input *in, cairn_vec3 *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i] = take_vector(in);
    }
    place_points(in, points, count);
}

/// One that the random calls make, placed anew.
static cairn_geometry take_heavy_geometry(input *in) {
    cairn_geometry geometry = {0};
    for (test_random random = take_random(in); geometry.type < CAIRN_SHAPE_MESH; random.state++) {
        destroy_random_geometry(&geometry);
        REQUIRE(create_random_geometry(random, random.state % 2 ? CAIRN_BODY_STATIC : CAIRN_BODY_DYNAMIC, &geometry));
    }
    geometry.mesh.frame = take_frame(in);
    if (geometry.type != CAIRN_SHAPE_COMPOUND) {
        geometry.mesh.scale = take_sizes(in);
        geometry.mesh.scale.x *= take_below(in, 2) ? -1.0f : 1.0f;
    }
    return geometry;
}

cairn_geometry take_geometry(input *in) {
    static cairn_vec3 points[MOST_CLOUD_POINTS];
    cairn_geometry geometry = {.type = (cairn_shape_type)take_below(in, CAIRN_SHAPE_TRIANGLE + 2)};
    if (geometry.type >= CAIRN_SHAPE_MESH && geometry.type <= CAIRN_SHAPE_COMPOUND) {
        return take_heavy_geometry(in);
    }
    if (geometry.type == CAIRN_SHAPE_HULL || geometry.type == CAIRN_SHAPE_PROXY) {
        int count = 1 + (int)take_below(in, MOST_CLOUD_POINTS);
        take_points(in, points, count);
        if (geometry.type == CAIRN_SHAPE_PROXY) {
            return cairn_shape_proxy(points, count, take_number(in));
        }
        geometry.hull = cairn_create_hull(points, count, CAIRN_MAX_HULL_VERTICES);
        cairn_clear_error();
        return geometry;
    }
    frame placement = take_frame(in);
    cairn_vec3 sizes = take_sizes(in);
    if (geometry.type == CAIRN_SHAPE_SPHERE) {
        geometry.sphere = (cairn_sphere){placement.p, sizes.x};
    } else if (geometry.type == CAIRN_SHAPE_CAPSULE) {
        geometry.capsule = (cairn_capsule){placement.p, take_vector(in), sizes.x};
    } else if (geometry.type == CAIRN_SHAPE_BOX) {
        geometry.box = (cairn_box){sizes, placement.p, placement.q};
    } else if (geometry.type == CAIRN_SHAPE_PLANE) {
        geometry.plane = (cairn_plane){sizes, placement.p.x};
    } else if (geometry.type == CAIRN_SHAPE_TRIANGLE) {
        geometry.triangle = (cairn_triangle){{placement.p, sizes, take_vector(in)}};
    } else {
        geometry.cylinder = (cairn_cylinder){placement.p, placement.q, sizes.x, sizes.y};
    }
    return geometry;
}

static void add_part(triangles *t, const cairn_vec3 *vertices, int vertex_count, const uint8_t *indices, int count) {
    if (t->index_count + count <= MOST_CORNERS && t->vertex_count + vertex_count <= MOST_CORNERS) {
        for (int i = 0; i < count; i++) {
            t->indices[t->index_count++] = (uint32_t)t->vertex_count + indices[i];
        }
        memcpy(t->vertices + t->vertex_count, vertices, (size_t)vertex_count * sizeof *vertices);
        t->vertex_count += vertex_count;
    }
}

static void add_box_part(input *in, triangles *t) {
    static const uint8_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                      2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    frame placement = take_frame(in);
    cairn_vec3 half = take_sizes(in);
    cairn_vec3 corners[8];
    for (int i = 0; i < LENGTH_OF(corners); i++) {
        corners[i] =
            frame_apply(placement, xyz(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z));
    }
    add_part(t, corners, LENGTH_OF(corners), indices, LENGTH_OF(indices));
}

/// A tetrahedron, or its first `face_count` faces.
static void add_simplex_part(input *in, triangles *t, int face_count) {
    static const uint8_t indices[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    cairn_vec3 corners[4];
    int corner_count = face_count == 1 ? 3 : 4;
    for (int i = 0; i < corner_count; i++) {
        corners[i] = take_vector(in);
    }
    add_part(t, corners, corner_count, indices, 3 * face_count);
}

static void damage(input *in, triangles *t, uint32_t kind) {
    uint32_t *corner = &t->indices[take_below(in, (uint32_t)t->index_count)];
    if (kind == 0) {
        *corner = take_below(in, (uint32_t)t->vertex_count + 1);
    } else if (kind == 1) {
        t->index_count -= 3;
    } else {
        cairn_vec3 *vertex = &t->vertices[*corner % (uint32_t)t->vertex_count];
        *vertex = vec3_add(*vertex, take_vector(in));
    }
}

void take_triangles(input *in, triangles *t) {
    t->vertex_count = t->index_count = 0;
    for (uint32_t count = 1 + take_below(in, 16); count > 0; count--) {
        uint32_t kind = take_below(in, 10);
        if (kind < 3 || (kind >= 7 && t->index_count <= 3)) {
            add_box_part(in, t);
        } else if (kind < 7) {
            add_simplex_part(in, t, (int)kind - 2);
        } else {
            damage(in, t, kind - 7);
        }
    }
    place_points(in, t->vertices, t->vertex_count);
}

void make_random_seeds(seed_fn *take, int count, size_t size) {
    REQUIRE(size <= MOST_SEED_BYTES);
    for (int seed = 0; seed < count; seed++) {
        test_random random = {(uint64_t)seed};
        uint8_t bytes[MOST_SEED_BYTES];
        for (size_t i = 0; i < size; i++) {
            bool is_extreme = random_below(&random, 64) == 0;
            bytes[i] = (uint8_t)(is_extreme ? 128 : random_below(&random, 2 * TAME_REACH) - TAME_REACH);
        }
        take("random", bytes, size);
    }
}
