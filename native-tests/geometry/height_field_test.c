// Building height fields: their layout, their quantisation and bad input.
#include "support/composite_reference.h"

#define INVALID CAIRN_ERROR_INVALID_ARGUMENT

TEST("cells are numbered by rows from a corner, and face up") {
    const float heights[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    const uint8_t materials[] = {0, 1, CAIRN_HOLE_MATERIAL, 3, 4, 5};
    cairn_height_field_def def = field_def(heights, 4, 3);
    def.scale = xyz(2, 0.5f, 3);
    def.material_indices = materials;
    def.material_index_count = LENGTH_OF(materials);
    cairn_height_field *field = cairn_create_height_field(&def);
    CHECK(cairn_height_field_get_count_x(field) == 4 && cairn_height_field_get_count_z(field) == 3);
    CHECK_XYZ(cairn_height_field_get_scale(field), 2, 0.5, 3, 0);
    cairn_triangle triangle = cairn_height_field_get_triangle(field, 8);
    CHECK_XYZ(triangle.vertices[0], 2, 2.5, 3, 0);
    CHECK_XYZ(triangle.vertices[1], 2, 4.5, 6, 0);
    CHECK_XYZ(triangle.vertices[2], 4, 3, 3, 0);
    CHECK_XYZ(cairn_height_field_get_triangle(field, 9).vertices[0], 4, 5, 6, 0);
    CHECK_REFUSED(cairn_height_field_get_triangle(field, 5), INVALID, "in a hole");
    CHECK_REFUSED(cairn_height_field_get_triangle(field, 12), INVALID, "from 0 to 11");
    cairn_destroy_height_field(field);
}

static void read_back(const cairn_height_field_def *def, float *kept) {
    cairn_height_field *field = cairn_create_height_field(def);
    CHECK_EQUAL(cairn_height_field_get_heights(field, kept, def->height_count), def->height_count);
    cairn_destroy_height_field(field);
}

TEST("no height moves by more than 1/65,000 of the range, and tiles with one range meet exactly") {
    test_random random = {1};
    for (int i = 0; i < 300; i++) {
        test_context("range %d", i);
        float range = i % 3 ? powf(10, random_between(&random, -2, 4)) : 65534.0f / 1024;
        float lowest = range * random_between(&random, -20, 20);
        float heights[12], first[8] = {0}, second[8] = {0};
        for (int j = 0; j < LENGTH_OF(heights); j++) {
            heights[j] = lowest + range * (j < 2 ? (float)j : random_between(&random, 0, 1));
        }
        cairn_height_field_def def = field_def(heights, 4, 2);
        read_back(&def, first);
        for (int j = 0; j < LENGTH_OF(first); j++) {
            CHECK_NEAR(first[j], heights[j], range / 65000);
        }
        def.heights = heights + 4;
        def.min_height = heights[0];
        def.max_height = heights[1];
        read_back(&def, second);
        CHECK(memcmp(first + 4, second, 4 * sizeof(float)) == 0);
    }
}

TEST("a flat field keeps its height exactly, and so does zero among others") {
    const float flat[] = {1234.567f, 1234.567f, 1234.567f, 1234.567f};
    const float mixed[] = {-3.21f, 0, 77.7f, 5};
    float kept[4] = {0};
    cairn_height_field_def def = field_def(flat, 2, 2);
    read_back(&def, kept);
    CHECK(memcmp(kept, flat, sizeof flat) == 0);
    def.heights = mixed;
    read_back(&def, kept);
    CHECK(kept[1] == 0 && kept[3] == 5);
}

TEST("a bad height field is refused by name") {
    float heights[45] = {[7] = 3};
    cairn_height_field_def def = field_def(heights, 9, 5);
    def.height_count = 32;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "needs 45 heights, got 32");
    def.height_count = 45;
    def.max_height = 2;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "heights[7] must be from 0 to 2, got 3");
    def.min_height = 4;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "max_height");

    def = field_def(heights, 9, 5);
    def.scale.x = 2e5f;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "scale must keep the field within");
    heights[44] = NAN;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "heights[44]");
    def.material_index_count = 45;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "must be 32 material indices");
    def.scale.z = 0;
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "scale.z");
    def = field_def(heights, 1, 45);
    CHECK_REFUSED(cairn_create_height_field(&def), INVALID, "count_x");
    def.count_x = def.count_z = CAIRN_MAX_HEIGHT_FIELD_SIDE;
    CHECK_REFUSED(cairn_create_height_field(&def), CAIRN_ERROR_LIMIT_EXCEEDED, "samples");
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}
