// Arguments taken from a fuzzer's bytes. Past their end every byte is zero, and zeros give plain, valid values.
#pragma once

#include "fuzz/target.h"

typedef struct input {
    const uint8_t *next;
    size_t remaining;
} input;

uint8_t take_byte(input *in);

/// From 0 to `count - 1`, where that is below 256.
uint32_t take_below(input *in, uint32_t count);

/// A generator for the random calls, from two bytes.
test_random take_random(input *in);

/// Mostly a multiple of 1/32 within 3.5, so that points coincide and line up; otherwise an extreme one.
float take_number(input *in);

/// One at or beside a limit of the engine or of floats, of either sign, or any 32 bits.
float take_extreme(input *in);

/// Mostly from -8 to 103; otherwise one at a limit.
int32_t take_integer(input *in);

// Each is made of take_number().
cairn_vec3 take_vector(input *in);
cairn_position take_position(input *in);
cairn_quat take_rotation(input *in); ///< mostly a unit one
cairn_transform take_transform(input *in);

/// Takes `count` points, all scaled, turned and moved alike, so that rounding spoils what lined up.
void take_points(input *in, cairn_vec3 *points, int count);

/// Geometry of any type, valid or not. Give it back with destroy_random_geometry(), before taking a proxy again.
cairn_geometry take_geometry(input *in);

enum { MOST_CORNERS = 3 * 128 };

/// Triangles: closed solids that may overlap, some of them damaged, and loose ones.
typedef struct triangles {
    cairn_vec3 vertices[MOST_CORNERS];
    uint32_t indices[MOST_CORNERS];
    int vertex_count, index_count;
} triangles;

void take_triangles(input *in, triangles *t);

/// Seeds for a target that reads any bytes as arguments. One byte in 64 is an extreme's.
void make_random_seeds(seed_fn *take, int count, size_t size);
