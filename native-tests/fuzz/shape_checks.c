#include "fuzz/shape_checks.h"

#include "fuzz/queries.h"
#include "fuzz/world_checks.h"
#include "support/geometry_checks.h"

#include <stdlib.h>

static void check_source(const asset *a) {
    size_t size = cn_asset_source_size(a);
    uint8_t *source = malloc(size);
    REQUIRE(source);
    cn_write_asset_source(a, source);
    const asset *again;
    if (CHECK_OK(cn_build_asset(a->type, source, size, &again))) {
        CHECK(cn_assets_equal(a, again));
        cn_release_asset(again);
    }
    free(source);
}

/// Puts a box and a ball in the middle of it, and lets them be pushed out.
static void collide_in_world(cairn_geometry geometry) {
    cairn_world_id world = create_world();
    cairn_body_def def = geometry.type == CAIRN_SHAPE_HULL ? dynamic_at(0, 0, 0) : static_at(0, 0, 0);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_shape_id shape = cairn_create_shape(cairn_create_body(world, &def), &shape_def, geometry);
    if (cairn_shape_is_valid(shape)) {
        cairn_aabb box = cairn_shape_get_aabb(shape);
        def = dynamic_at((box.lower.x + box.upper.x) / 2, (box.lower.y + box.upper.y) / 2,
                         (box.lower.z + box.upper.z) / 2);
        add_cube(world, def);
        def.position.y = box.upper.y;
        add_sphere(world, def, 0.5f);
        check_step(world);
    } else {
        check_clear_refusal();
    }
    CHECK_OK(cairn_destroy_world(world));
}

void check_asset(const asset *a, input *in) {
    check_source(a);
    if (a->type == FABRIC_ASSET) {
        return;
    }
    cairn_geometry geometry = {a->type, .mesh = {{{0, 0, 0}, QUAT_IDENTITY}, {1, 1, 1}, NULL}};
    set_geometry_asset(&geometry, a);
    if (a->type == CAIRN_SHAPE_HULL) {
        check_hull(geometry.hull);
    }
    ask_about_geometry(geometry, in);
    cairn_clear_error();
    collide_in_world(geometry);
}

/// For free().
static uint8_t *bake(const cairn_decomposition *decomposition, int *size) {
    *size = cairn_bake_decomposition(decomposition, NULL, 0);
    uint8_t *bytes = calloc((size_t)*size + 1, 1);
    REQUIRE(bytes);
    cairn_bake_decomposition(decomposition, bytes, *size);
    return bytes;
}

static void check_baking(const cairn_decomposition *decomposition) {
    int size;
    uint8_t *bytes = bake(decomposition, &size);
    cairn_decomposition *loaded = cairn_load_decomposition(bytes, (size_t)size);
    if (CHECK(loaded != NULL)) {
        int size_again;
        uint8_t *again = bake(loaded, &size_again);
        CHECK(size_again == size && memcmp(again, bytes, (size_t)size) == 0);
        free(again);
    } else {
        test_note("%s", cairn_last_error().message);
    }
    cairn_destroy_decomposition(loaded);
    free(bytes);
}

void check_decomposition(const cairn_decomposition *decomposition) {
    int count = cairn_decomposition_get_hull_count(decomposition);
    CHECK_BETWEEN(count, 1, CAIRN_MAX_DECOMPOSITION_HULLS);
    for (int i = 0; i < count; i++) {
        check_hull(cairn_decomposition_get_hull(decomposition, i));
    }
    cairn_mass_data mass = cairn_decomposition_get_mass_data(decomposition, 1);
    CHECK(isfinite(length_of(mass.center) + length_of(mass.inertia.y)) && mass.mass >= 0);
    check_baking(decomposition);

    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(0, 0, 0);
    cairn_shape_def shape_def = cairn_default_shape_def();
    if (!cairn_body_is_valid(cairn_create_decomposed_body(world, &def, &shape_def, decomposition))) {
        check_clear_refusal();
        CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), 0);
    }
    check_step(world);
    CHECK_OK(cairn_destroy_world(world));
}
