// Baked decompositions: whole, damaged and forged. The fixture is never made again.
#include "base/hash.h"
#include "support/allocator.h"
#include "support/concave.h"

#include <stdio.h>

enum { MOST_BYTES = 1 << 14, VERSION_OFFSET = 8 };

static uint8_t bytes[MOST_BYTES];
static uint8_t copy[MOST_BYTES + 1];
static soup mesh;

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    return size;
}

/// The L of add_ell_to_soup(), with the default settings.
static size_t read_fixture(void) {
    return read_file(TEST_SOURCE_DIR "/tests/fixtures/format-1.hulls");
}

static void seal(uint8_t *data, size_t size) {
    uint64_t checksum = hash_bytes(HASH_START, data, size - sizeof checksum);
    memcpy(data + size - sizeof checksum, &checksum, sizeof checksum);
}

TEST("the fixture of format 1 loads as the L that it was made from") {
    size_t size = read_fixture();
    cairn_decomposition *loaded = cairn_load_decomposition(bytes, size);
    CHECK_EQUAL(cairn_decomposition_get_hull_count(loaded), 2);
    CHECK_NEAR(cairn_decomposition_get_tolerance(loaded), 0.02, 1e-6);
    CHECK_NEAR(height_over_hulls(loaded, xyz(1.5f, 1.5f, 0.5f)), 0.5, 0.02);
    CHECK_AT_MOST(height_over_hulls(loaded, xyz(1.9f, 0.9f, 0.5f)), 0);
    cairn_mass_data data = cairn_decomposition_get_mass_data(loaded, 1);
    CHECK_NEAR(data.mass, 3, 1e-4);
    CHECK_XYZ(data.center, 5.0 / 6, 5.0 / 6, 0.5, 1e-4);
    CHECK_NEAR(data.inertia.y.x, 1.0 / 3, 1e-3);
    cairn_destroy_decomposition(loaded);
}

TEST("what is loaded has the same hulls and bakes to the same bytes, from any address") {
    static const float ring[][2] = {{1, 0}, {1.3f, 0.3f}, {1, 0.7f}, {0.7f, 0.3f}, {1, 0}};
    add_lathe_to_soup(&mesh, ring, LENGTH_OF(ring), 9);
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    cairn_decomposition *made = cairn_decompose(&def);
    int size = cairn_bake_decomposition(made, NULL, 0);
    CHECK_EQUAL(cairn_bake_decomposition(made, copy + 1, size - 1), size);
    CHECK_EQUAL(copy[1], 0);
    cairn_bake_decomposition(made, copy + 1, size);
    cairn_decomposition *loaded = cairn_load_decomposition(copy + 1, (size_t)size);
    CHECK_EQUAL(cairn_bake_decomposition(loaded, bytes, MOST_BYTES), size);
    CHECK(memcmp(bytes, copy + 1, (size_t)size) == 0);
    for (int i = 0; i < cairn_decomposition_get_hull_count(made); i++) {
        CHECK_EQUAL(cairn_hull_get_hash(cairn_decomposition_get_hull(loaded, i)),
                    cairn_hull_get_hash(cairn_decomposition_get_hull(made, i)));
    }
    cairn_destroy_decomposition(made);
    cairn_destroy_decomposition(loaded);
}

TEST("the case in tests/golden/decomposition.js gives the bytes that wasm does") {
    mesh.count = 0;
    add_ell_to_soup(&mesh);
    add_block_to_soup(&mesh, xyz(0.5f, 0.5f, -1), xyz(0.75f, 0.75f, 3));
    add_block_to_soup(&mesh, xyz(-1, 1.5f, 0.25f), xyz(3, 1.75f, 0.5f));
    for (cairn_vec3 *p = mesh.corners; p < mesh.corners + mesh.count; p++) {
        *p = xyz(p->x + p->y * p->z / 4, p->y + p->x * p->x / 8, p->z - 3 * p->x / 8);
    }
    cairn_decomposition_def def = decomposition_def_of(&mesh);
    def.max_hull_count = 4;
    def.max_vertex_count = 16;
    cairn_decomposition *made = cairn_decompose(&def);
    size_t size = read_file(TEST_SOURCE_DIR "/tests/golden/decomposition.hulls");
    CHECK_EQUAL(cairn_bake_decomposition(made, copy, MOST_BYTES), size);
    CHECK(memcmp(bytes, copy, size) == 0);
    cairn_destroy_decomposition(made);
}

TEST("bytes that are cut short, changed, added to or of a later format are refused") {
    size_t size = read_fixture();
    for (size_t i = 0; i < size; i++) {
        CHECK_REFUSED(cairn_load_decomposition(bytes, i), CAIRN_ERROR_BAD_DATA, "bytes");
        bytes[i] ^= 0x10;
        CHECK_REFUSED(cairn_load_decomposition(bytes, size), CAIRN_ERROR_BAD_DATA, "bytes");
        bytes[i] ^= 0x10;
    }
    seal(bytes, size + 4);
    CHECK_REFUSED(cairn_load_decomposition(bytes, size + 4), CAIRN_ERROR_BAD_DATA, "after the last hull");
    bytes[VERSION_OFFSET] = 2;
    CHECK_REFUSED(cairn_load_decomposition(bytes, size), CAIRN_ERROR_BAD_DATA, "format version 2");
}

TEST("a forgery with a true checksum is refused, or leaves a valid world") {
    static const uint32_t words[] = {0, 3, 129, 0x7fc00000, 0x7f800000, 0xbf800000, 0x49000000, 0xffffffff, 0x15555556};
    watch_allocations();
    size_t size = read_fixture();
    int accepted = 0;
    for (size_t i = 0; i < (size - 8) / 4 * COUNT_OF(words); i++) {
        memcpy(copy, bytes, size);
        memcpy(copy + i / COUNT_OF(words) * 4, &words[i % COUNT_OF(words)], 4);
        seal(copy, size);
        cairn_decomposition *loaded = cairn_load_decomposition(copy, size);
        CHECK(loaded || cairn_last_error().code == CAIRN_ERROR_BAD_DATA);
        cairn_world_id world = create_world();
        if (loaded) {
            cairn_body_def def = cairn_default_body_def();
            cairn_shape_def shape_def = cairn_default_shape_def();
            cairn_create_decomposed_body(world, &def, &shape_def, loaded);
            accepted += cairn_world_get_bodies(world, NULL, 0);
            run(world, 1);
        }
        cairn_clear_error();
        close_world(world);
        cairn_destroy_decomposition(loaded);
    }
    CHECK_AT_LEAST(accepted, 10);
    stop_watching_allocations();
}

TEST("a load that runs out of memory says so and leaks nothing") {
    watch_allocations();
    size_t size = read_fixture();
    cairn_decomposition *loaded = NULL;
    for (uint64_t count = 0; !loaded && !test_has_failed(); count++) {
        fail_allocations_after(count, 1);
        loaded = cairn_load_decomposition(bytes, size);
        CHECK(loaded || cairn_last_error().code == CAIRN_ERROR_OUT_OF_MEMORY);
    }
    stop_failing_allocations();
    cairn_destroy_decomposition(loaded);
    stop_watching_allocations();
}
