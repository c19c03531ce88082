// Short ways to build and step a world through the public interface. Unless a test says otherwise, everything has
// the default settings: gravity 10, density 1000, friction 0.6, 60 Hz and 4 sub-steps.
#pragma once

#include "support/test.h"

#include <cairn/cairn.h>

#include <math.h>

#define TIME_STEP (1.0f / 60)
#define GRAVITY 10.0
#define DEGREES (CAIRN_PI / 180)
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// kg and kg m^2, of a 1 m cube
#define CUBE_MASS 1000.0
#define CUBE_INERTIA (CUBE_MASS / 6)

enum { SUB_STEP_COUNT = 4, SECOND = 60 };

#define CHECK_OK(call) CHECK_EQUAL(call, CAIRN_OK)

/// For a vector or a position.
#define CHECK_XYZ(actual, expected_x, expected_y, expected_z, tolerance)                           \
    (CHECK_NEAR((actual).x, expected_x, tolerance), CHECK_NEAR((actual).y, expected_y, tolerance), \
     CHECK_NEAR((actual).z, expected_z, tolerance))

/// Makes a call, and checks that it leaves `code` and a message that contains `words`.
#define CHECK_REFUSED(call, code, words) \
    (cairn_clear_error(), (void)(call), check_refusal(TEST_SITE(#call), code, words))

/// Also clears the error.
void check_refusal(test_site site, cairn_status code, const char *words);

static inline cairn_vec3 xyz(float x, float y, float z) {
    return (cairn_vec3){x, y, z};
}

static inline cairn_position at(double x, double y, double z) {
    return (cairn_position){x, y, z};
}

double length_of(cairn_vec3 v);
double distance_between(cairn_position a, cairn_position b);
cairn_quat turn_about_z(float angle);

/// Each component is from `-reach` to `reach`.
cairn_vec3 random_xyz(test_random *random, float reach);
cairn_quat random_turn(test_random *random);

cairn_world_id create_world(void);
/// A world without gravity.
cairn_world_id create_space(void);
/// Validates and destroys a world, and checks that no call has been refused unexpectedly.
void close_world(cairn_world_id world);

void run(cairn_world_id world, int step_count);
/// Steps until no body is awake, but at most `step_limit + 1` times. Returns how many steps that took.
int run_until_asleep(cairn_world_id world, int step_limit);

cairn_body_def static_at(double x, double y, double z);
cairn_body_def kinematic_at(double x, double y, double z);
cairn_body_def dynamic_at(double x, double y, double z);

// Each of these makes a body with one shape.
cairn_body_id add_box(cairn_world_id world, cairn_body_def def, float half_x, float half_y, float half_z);
cairn_body_id add_cube(cairn_world_id world, cairn_body_def def);
cairn_body_id add_sphere(cairn_world_id world, cairn_body_def def, float radius);
/// A static slab, 200 m square, whose top is at y = 0.
cairn_body_id add_ground(cairn_world_id world);

/// Drops `count` boxes, spheres, capsules and hulls, all turned at random, on a ground that it also adds.
void add_mixed_pile(cairn_world_id world, int count);

cairn_shape_id shape_of(cairn_body_id body);
double height_of(cairn_body_id body);
cairn_ray_result cast_ray(cairn_world_id world, cairn_position origin, cairn_vec3 translation);
