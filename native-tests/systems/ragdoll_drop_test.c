// Hundreds of ragdolls dropped on a mesh, at default settings.
#include "support/figures.h"
#include "support/level.h"
#include "support/rounds.h"

enum { FIGURE_COUNT = IS_SANITIZED ? 24 : 300 };

#define SPACING 2.5 // m, between heaps
#define LOWEST 2.5  // m, the height of the middle of a heap's first figure
#define LAYER 2.0   // m, from each figure of a heap to the next
#define WAVE_HEIGHT 0.3f

/// A joint counts as strained beyond either of these.
static const joint_strain slight = {0.01, 2 * DEGREES};

typedef struct drop_result {
    int step_count; ///< until all slept
    joint_strain in_flight, at_rest;
    double strained_share; ///< of the readings of awake figures
} drop_result;

/// Each is turned at random about its middle, and one in four has ankles.
static cairn_human_id add_tumbler(cairn_world_id world, test_random *random, int index, int layer_count) {
    int side = (int)ceil(sqrt((double)FIGURE_COUNT / layer_count));
    int column = index / layer_count % side;
    int row = index / layer_count / side;
    cairn_human_def def = cairn_default_human_def();
    def.rotation = random_turn(random);
    def.ankles = index % 4 == 0;
    cairn_vec3 middle = cairn_rotate_vector(def.rotation, xyz(0, 0.9f, 0));
    def.position = at(SPACING * (column - 0.5 * side) - middle.x, LOWEST + LAYER * (index % layer_count) - middle.y,
                      SPACING * (row - 0.5 * side) - middle.z);
    return add_human(world, def);
}

static drop_result drop(int layer_count) {
    cairn_world_id world = create_world();
    add_mesh_body(world, static_at(0, 0, 0), NULL, cairn_create_wave_mesh(120, 120, 0.5f, WAVE_HEIGHT, 0.15f, 0.2f));
    test_random random = {1};
    cairn_human_id humans[FIGURE_COUNT];
    for (int i = 0; i < FIGURE_COUNT; i++) {
        humans[i] = add_tumbler(world, &random, i, layer_count);
    }

    drop_result result = {0};
    int reading_count = 0;
    for (int awake_count = 1; awake_count > 0 && result.step_count < 20 * SECOND; result.step_count++) {
        run(world, 1);
        awake_count = 0;
        for (int i = 0; i < FIGURE_COUNT; i++) {
            if (cairn_body_is_awake(cairn_human_get_bone(humans[i], CAIRN_BONE_PELVIS))) {
                joint_strain strain = {0};
                measure_strain(humans[i], &strain);
                result.in_flight.gap = fmax(result.in_flight.gap, strain.gap);
                result.in_flight.angle = fmax(result.in_flight.angle, strain.angle);
                result.strained_share += strain.gap > slight.gap || strain.angle > slight.angle;
                awake_count++;
            }
        }
        reading_count += awake_count;
    }
    result.strained_share /= reading_count;

    for (int i = 0; i < FIGURE_COUNT; i++) {
        measure_strain(humans[i], &result.at_rest);
        for (int bone = 0; bone < cairn_human_get_bone_count(humans[i]); bone++) {
            CHECK(!cairn_body_is_awake(cairn_human_get_bone(humans[i], bone)));
            CHECK_BETWEEN(height_of(cairn_human_get_bone(humans[i], bone)), -WAVE_HEIGHT, 1.5);
        }
    }
    test_note("asleep after %.1f s; worst joint %.0f mm and %.1f degrees in flight, %.1f mm and %.1f degrees at rest; "
              "strained %.1f%% of the time",
              result.step_count / (double)SECOND, 1000 * result.in_flight.gap, result.in_flight.angle / DEGREES,
              1000 * result.at_rest.gap, result.at_rest.angle / DEGREES, 100 * result.strained_share);
    close_world(world);
    return result;
}

/// A bone that lands is stopped while its neighbours finish their step, so a joint may open by one step's travel.
static double step_of_travel(int layer_count) {
    double fall = LOWEST + LAYER * (layer_count - 1) + 1 + WAVE_HEIGHT; // of the highest bone
    return sqrt(2 * GRAVITY * fall) * TIME_STEP;
}

static void check_drop(int layer_count, double flight_angle) {
    drop_result result = drop(layer_count);
    CHECK_AT_MOST(result.step_count, 15 * SECOND);
    CHECK_AT_MOST(result.in_flight.gap, step_of_travel(layer_count));
    CHECK_AT_MOST(result.in_flight.angle, flight_angle);
    CHECK_AT_MOST(result.strained_share, 0.15);
    CHECK_AT_MOST(result.at_rest.gap, 0.02); // a joint is a stiff spring, and an arm may be wedged under a body
    CHECK_AT_MOST(result.at_rest.angle, 5 * DEGREES);
}

TEST("300 ragdolls dropped on a mesh keep their joints within limits, and all fall asleep") {
    check_drop(1, 40 * DEGREES);
}

TEST("so do 300 dropped on each other in threes") {
    check_drop(3, 60 * DEGREES);
}
