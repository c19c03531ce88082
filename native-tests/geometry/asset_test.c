// Assets as stored bytes, whole and damaged; building them without memory; and the hull generators.
#include "collision/shape_ray.h"
#include "support/allocator.h"
#include "support/composite_reference.h"

enum { SOURCE_CAPACITY = 1 << 17, ASSET_TYPE_COUNT = COMPOSITE_TYPE_COUNT + 1 };

static _Alignas(4) uint8_t storage[SOURCE_CAPACITY + 1];

/// Unaligned on purpose.
static uint8_t *const source = storage + 1;

static cairn_geometry random_asset(test_random *random, uint32_t kind) {
    kind %= ASSET_TYPE_COUNT;
    return kind < COMPOSITE_TYPE_COUNT ? random_composite(random, kind) : random_shape(random, CAIRN_SHAPE_HULL, 1);
}

static size_t write_source(const asset *a) {
    size_t size = cn_asset_source_size(a);
    REQUIRE(size <= SOURCE_CAPACITY);
    cn_write_asset_source(a, source);
    return size;
}

static part_hit cast_at(cairn_geometry geometry, const asset *a, vec3 origin) {
    part_hit found = {0};
    set_geometry_asset(&geometry, a);
    cn_cast_ray_at_geometry(&geometry, origin, vec3_scale(origin, -2), 1, &found);
    return found;
}

TEST("a source builds an equal asset, which rays cannot tell from the first") {
    test_random random = {1};
    const asset *previous[ASSET_TYPE_COUNT] = {0};
    for (uint32_t i = 0; i < 40 * ROUNDS && !test_has_failed(); i++) {
        test_context("asset %u", i);
        cairn_geometry geometry = random_asset(&random, i);
        const asset *first = geometry_asset(&geometry);
        const asset *again;
        if (!CHECK_OK(cn_build_asset(first->type, source, write_source(first), &again))) {
            return;
        }
        CHECK(again != first && again->hash == first->hash && cn_assets_equal(first, again));
        for (int ray = 0; ray < 50; ray++) {
            vec3 origin = random_xyz(&random, 9);
            part_hit hits[2] = {cast_at(geometry, first, origin), cast_at(geometry, again, origin)};
            CHECK(memcmp(&hits[0], &hits[1], sizeof(part_hit)) == 0);
        }
        const asset *other = previous[i % ASSET_TYPE_COUNT];
        CHECK(!other || other->byte_count == first->byte_count || !cn_assets_equal(other, first));
        cn_release_asset(other);
        cn_release_asset(first);
        previous[i % ASSET_TYPE_COUNT] = again;
    }
    for (int i = 0; i < ASSET_TYPE_COUNT; i++) {
        cn_release_asset(previous[i]);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a damaged source is refused as bad data, or builds something that is safe to use") {
    static const uint32_t words[] = {0, 1, 7, 9, 0x7f7fffff, 0x7fc00000, 0x80000000, UINT32_MAX};
    test_random random = {2};
    uint32_t refusal_count = 0;
    for (uint32_t i = 0; i < 16 * ROUNDS && !test_has_failed(); i++) {
        cairn_geometry geometry = random_asset(&random, i);
        const asset *whole = geometry_asset(&geometry);
        const asset *built;
        for (uint32_t trial = 0; trial < 60; trial++) {
            test_context("asset %u, damage %u", i, trial);
            uint32_t size = (uint32_t)write_source(whole);
            uint32_t place = 4 * random_below(&random, min_u32(size / 4, trial % 2 ? 10 : NONE));
            memcpy(source + place, &words[random_below(&random, COUNT_OF(words))], sizeof *words);
            cairn_status status = cn_build_asset(whole->type, source, size, &built);
            CHECK_EQUAL(status, built ? CAIRN_OK : CAIRN_ERROR_BAD_DATA);
            CHECK(!built || isfinite(cast_at(geometry, built, xyz(3, 4, 5)).hit.fraction));
            refusal_count += !built;
            cn_release_asset(built);
        }
        size_t size = write_source(whole);
        const size_t wrong_sizes[] = {0, 3, size / 8 * 4 + 1, size - 1, size + 1};
        for (uint32_t j = 0; j < COUNT_OF(wrong_sizes); j++) {
            CHECK_EQUAL(cn_build_asset(whole->type, source, wrong_sizes[j], &built), CAIRN_ERROR_BAD_DATA);
        }
        CHECK_EQUAL(cn_build_asset(CAIRN_SHAPE_BOX, source, size, &built), CAIRN_ERROR_BAD_DATA);
        cn_release_asset(whole);
    }
    CHECK_AT_LEAST(refusal_count, 200);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

static cairn_status build_welded_mesh(const asset **result) {
    cairn_mesh_def def = unindexed_def((const vec3[]){{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, 3);
    *result = (const asset *)cairn_create_mesh(&def);
    return *result ? CAIRN_OK : cairn_last_error().code;
}

TEST("running out of memory at any allocation refuses cleanly") {
    test_random random = {3};
    watch_allocations();
    for (uint32_t kind = 0; kind <= ASSET_TYPE_COUNT; kind++) {
        cairn_geometry geometry = random_asset(&random, kind);
        size_t size = write_source(geometry_asset(&geometry));
        release_composite(&geometry);
        const asset *built = NULL;
        for (uint64_t allowed = 0; !built && !test_has_failed(); allowed++) {
            test_context("kind %u, allocation %u", kind, (unsigned)allowed);
            fail_allocations_after(allowed, 1);
            cairn_status status = kind < ASSET_TYPE_COUNT ? cn_build_asset(geometry.type, source, size, &built)
                                                          : build_welded_mesh(&built);
            stop_failing_allocations();
            CHECK(built ? allowed > 0 : status == CAIRN_ERROR_OUT_OF_MEMORY && cairn_get_byte_count() == 0);
        }
        cn_release_asset(built);
    }
    stop_watching_allocations();
}

TEST("faceted cylinders and cones have the volumes of prisms and pyramids") {
    for (int sides = 3; sides <= 64; sides++) {
        test_context("%d sides", sides);
        double base = 0.5 * sides * 4 * sin(2.0 * CAIRN_PI / sides);
        cairn_hull *cylinder = cairn_create_cylinder(2, 0.5f, sides);
        cairn_hull *cone = cairn_create_cone(2, 0.5f, sides);
        CHECK_NEAR(cairn_hull_get_volume(cylinder), base, 1e-4);
        CHECK_NEAR(cairn_hull_get_volume(cone), base / 3, 1e-4);
        CHECK_EQUAL(cairn_hull_get_face_count(cylinder), sides + 2);
        CHECK_EQUAL(cairn_hull_get_face_count(cone), sides + 1);
        CHECK_NEAR(cairn_hull_get_centroid(cone).y, -0.25, 1e-5);
        cairn_destroy_hull(cylinder);
        cairn_destroy_hull(cone);
    }
    CHECK_REFUSED(cairn_create_cone(1, 1, 65), CAIRN_ERROR_INVALID_ARGUMENT, "sides must be from 3 to 64, got 65");
}

TEST("each rock is different, and fits its radius") {
    uint64_t last_hash = 0;
    for (uint32_t variant = 0; variant < 50; variant++) {
        cairn_hull *rock = cairn_create_rock(2, variant);
        for (int i = 0; i < cairn_hull_get_vertex_count(rock); i++) {
            CHECK_AT_MOST(length_of(cairn_hull_get_vertex(rock, i)), 2);
        }
        CHECK_AT_LEAST(cairn_hull_get_volume(rock), 4);
        CHECK(cairn_hull_get_hash(rock) != last_hash);
        last_hash = cairn_hull_get_hash(rock);
        cairn_destroy_hull(rock);
    }
}

static cairn_mesh *create_triangle(bool double_sided) {
    static const cairn_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = corners;
    def.vertex_count = 3;
    def.double_sided = double_sided;
    return cairn_create_mesh(&def);
}

static cairn_height_field *create_two_cells(uint8_t second_material) {
    cairn_height_field_def def = cairn_default_height_field_def();
    def.heights = (const float[6]){0};
    def.height_count = 6;
    def.count_x = 3;
    def.count_z = 2;
    def.material_indices = (const uint8_t[]){1, second_material};
    def.material_index_count = 2;
    return cairn_create_height_field(&def);
}

static cairn_compound *create_balls(int count) {
    cairn_compound_child ball = cairn_make_compound_child((cairn_geometry){.sphere.radius = 1});
    cairn_compound_def def = cairn_default_compound_def();
    def.children = (const cairn_compound_child[]){ball, ball, ball};
    def.child_count = count;
    return cairn_create_compound(&def);
}

TEST("a hash follows the content, and what is retained outlives its first owner") {
    watch_allocations();
    cairn_mesh *meshes[] = {create_triangle(true), create_triangle(true), create_triangle(false)};
    cairn_height_field *fields[] = {create_two_cells(7), create_two_cells(7), create_two_cells(0)};
    cairn_compound *compounds[] = {create_balls(3), create_balls(3), create_balls(2)};
    cairn_mesh *mesh = cairn_retain_mesh(meshes[0]);
    cairn_height_field *field = cairn_retain_height_field(fields[0]);
    cairn_compound *compound = cairn_retain_compound(compounds[0]);
    for (int i = 0; i < 3; i++) {
        CHECK_EQUAL(cairn_mesh_is_double_sided(meshes[i]), i < 2);
        CHECK_EQUAL(cairn_mesh_get_hash(meshes[i]) == cairn_mesh_get_hash(mesh), i < 2);
        CHECK_EQUAL(cairn_height_field_get_hash(fields[i]) == cairn_height_field_get_hash(field), i < 2);
        CHECK_EQUAL(cairn_compound_get_hash(compounds[i]) == cairn_compound_get_hash(compound), i < 2);
        cairn_destroy_mesh(meshes[i]);
        cairn_destroy_height_field(fields[i]);
        cairn_destroy_compound(compounds[i]);
    }
    uint8_t materials[2];
    CHECK(cairn_height_field_get_material_indices(field, materials, 2) == 2 && materials[0] == 1 && materials[1] == 7);
    CHECK(cairn_mesh_get_triangle_count(mesh) == 1 && cairn_compound_get_child_count(compound) == 3);
    cairn_destroy_mesh(mesh);
    cairn_destroy_height_field(field);
    cairn_destroy_compound(compound);
    stop_watching_allocations();
}
