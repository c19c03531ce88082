// The builders of meshes, height fields and compounds, and the splitting of meshes.
#include "fuzz/shape_checks.h"
#include "support/geometry_checks.h"
#include "support/random_geometry.h"

enum { MOST_SIDE = 12, MOST_CHILDREN = 12 };

static triangles soup;

static const void *build_mesh(input *in) {
    uint32_t flags = take_byte(in);
    take_triangles(in, &soup);
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = soup.vertices;
    def.vertex_count = soup.vertex_count;
    def.indices = flags % 8 != 1 ? soup.indices : NULL;
    def.index_count = def.indices ? soup.index_count : 0;
    def.weld_vertices = !(flags & 8);
    def.double_sided = flags & 16;
    def.weld_tolerance = flags & 32 ? take_number(in) : def.weld_tolerance;
    uint8_t materials[MOST_CORNERS / 3] = {take_byte(in)};
    def.material_indices = flags & 64 ? materials : NULL;
    def.material_index_count = def.material_indices ? soup.index_count / 3 : 0;
    cairn_mesh *mesh = cairn_create_mesh(&def);
    if (mesh) {
        int given_count = (def.indices ? def.index_count : def.vertex_count) / 3;
        CHECK_EQUAL(cairn_mesh_get_triangle_count(mesh) + cairn_mesh_get_dropped_triangle_count(mesh), given_count);
        uint32_t indices[MOST_CORNERS];
        for (int i = cairn_mesh_get_indices(mesh, indices, MOST_CORNERS); i-- > 0;) {
            CHECK_AT_MOST(indices[i], cairn_mesh_get_vertex_count(mesh) - 1);
        }
    }
    return mesh;
}

static const void *build_wave(input *in) {
    int cells_x = (int)take_below(in, MOST_SIDE);
    int cells_z = (int)take_below(in, MOST_SIDE);
    float cell_size = take_number(in);
    cairn_vec3 wave = take_vector(in);
    return cairn_create_wave_mesh(cells_x, cells_z, cell_size, wave.x, wave.y, wave.z);
}

static const void *build_height_field(input *in) {
    float heights[MOST_SIDE * MOST_SIDE];
    uint8_t materials[MOST_SIDE * MOST_SIDE];
    cairn_height_field_def def = cairn_default_height_field_def();
    def.count_x = 1 + (int)take_below(in, MOST_SIDE);
    def.count_z = 1 + (int)take_below(in, MOST_SIDE);
    def.heights = heights;
    def.height_count = def.count_x * def.count_z;
    def.material_indices = materials;
    def.material_index_count = (def.count_x - 1) * (def.count_z - 1);
    def.scale = vec3_abs(take_vector(in));
    if (take_below(in, 4) == 0) {
        def.min_height = take_number(in);
        def.max_height = take_number(in);
    }
    float lowest = def.min_height;
    float highest = def.max_height;
    for (int i = 0; i < def.height_count; i++) {
        heights[i] = take_number(in);
        materials[i] = heights[i] < -3 ? CAIRN_HOLE_MATERIAL : 0;
        lowest = min_f(lowest, heights[i]);
        highest = max_f(highest, heights[i]);
    }
    cairn_height_field *field = cairn_create_height_field(&def);
    float kept[MOST_SIDE * MOST_SIDE];
    for (int i = field ? cairn_height_field_get_heights(field, kept, LENGTH_OF(kept)) : 0; i-- > 0;) {
        CHECK_NEAR(kept[i], heights[i], (double)(highest - lowest) / 65000 + 1e-9);
    }
    return field;
}

static const void *build_compound(input *in) {
    cairn_compound_child children[MOST_CHILDREN];
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = 1 + (int)take_below(in, MOST_CHILDREN);
    for (int i = 0; i < def.child_count; i++) {
        children[i] = cairn_make_compound_child(take_geometry(in));
        children[i].frame.p = take_vector(in);
        children[i].frame.q = take_rotation(in);
        children[i].has_material = take_below(in, 4) == 1;
        children[i].material.friction = children[i].has_material ? take_number(in) : 0;
    }
    cairn_compound *compound = cairn_create_compound(&def);
    for (int i = 0; i < def.child_count; i++) {
        destroy_random_geometry(&children[i].geometry);
    }
    return compound;
}

static void check_half(cairn_mesh_half half, int source_count) {
    for (int i = 0; i < half.vertex_count; i++) {
        CHECK(isfinite(length_of(half.vertices[i])));
    }
    for (int i = 0; i < 3 * half.triangle_count; i++) {
        CHECK_AT_MOST(half.indices[i], half.vertex_count - 1);
        CHECK(isfinite(length_of(half.source_weights[i])));
        bool is_cap = i / 3 >= half.triangle_count - half.cap_count;
        int32_t source = half.source_triangles[i / 3];
        CHECK(is_cap ? source == -1 : source >= 0 && source < source_count);
    }
}

/// Whether the triangles run along each edge as often one way as the other, by their indices alone.
static bool is_closed(const triangles *t) {
    for (int i = 0; i < t->index_count; i++) {
        uint32_t from = t->indices[i];
        uint32_t to = t->indices[i - i % 3 + (i + 1) % 3];
        int balance = 0;
        for (int k = 0; k < t->index_count; k++) {
            uint32_t next = t->indices[k - k % 3 + (k + 1) % 3];
            balance += (t->indices[k] == from && next == to) - (t->indices[k] == to && next == from);
        }
        if (balance != 0) {
            return false;
        }
    }
    return true;
}

static void split(input *in) {
    cairn_split_def def = cairn_default_split_def();
    uint32_t flags = take_byte(in);
    def.plane.normal = flags & 1 ? take_vector(in) : def.plane.normal;
    def.plane.offset = take_number(in);
    def.tolerance = flags & 2 ? take_number(in) : def.tolerance;
    def.weld_tolerance = flags & 4 ? take_number(in) : def.weld_tolerance;
    def.caps = (cairn_cap_rule)(flags / 8 % 4);
    take_triangles(in, &soup);
    def.vertices = soup.vertices;
    def.vertex_count = soup.vertex_count;
    def.indices = soup.indices;
    def.index_count = soup.index_count;
    cairn_mesh_split *halves = cairn_split_mesh(&def);
    if (!halves) {
        check_clear_refusal();
        return;
    }
    for (cairn_plane_side side = CAIRN_SIDE_NEGATIVE; side <= CAIRN_SIDE_POSITIVE; side++) {
        cairn_mesh_half half = cairn_mesh_split_get_half(halves, side);
        check_half(half, soup.index_count / 3);
        if (half.is_closed || (def.caps != CAIRN_CAP_NONE && is_closed(&soup))) {
            check_closed(half, false);
        }
    }
    cairn_destroy_mesh_split(halves);
    cairn_cross_section *section = cairn_create_mesh_cross_section(&def);
    CHECK(section != NULL);
    cairn_destroy_cross_section(section);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a target's signature
static void run_mesh(uint8_t *data, size_t size) {
    static const void *(*const builders[])(input *) = {build_mesh, build_mesh, build_wave, build_height_field,
                                                       build_compound};
    input in = {data, size};
    uint32_t kind = take_below(&in, 8);
    if (kind >= COUNT_OF(builders)) {
        split(&in);
        return;
    }
    const asset *built = builders[kind](&in);
    if (built) {
        check_asset(built, &in);
        cn_release_asset(built);
    } else {
        check_clear_refusal();
    }
}

static void make_meshes(seed_fn *take) {
    make_random_seeds(take, 48, 200);
}

const fuzz_target mesh_target = {"mesh", run_mesh, make_meshes, NULL};
