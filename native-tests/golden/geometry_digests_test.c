// Asks the questions of tests/golden/geometry-digests.js in the same order, and is held to the same digests, so the
// answers have the same bits natively and in wasm.
//
// Every input is a short binary fraction, so this file rounds nothing, whatever the floating-point mode.
#include "support/composite_reference.h"
#include "support/host_float_mode.h"

#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define DIGESTS_PATH TEST_SOURCE_DIR "/tests/golden/geometry-digests.txt"

enum { ROUND_COUNT = 4, SHAPE_COUNT = CAIRN_SHAPE_TRIANGLE + 1, MANIFOLD_CAPACITY = 512, LINE_CAPACITY = 64 };

/// In the order of the file's lines.
enum { BOUNDS, RAY, CAST, CLOSEST, DISTANCE, MANIFOLDS, MASS, DEPTH, SIMPLEX, PROJECTION, IMPACT, TOPIC_COUNT };

static const char *const topic_names[TOPIC_COUNT] = {
    "bounds", "castRay",     "castShape",          "closestPoints", "distance",     "manifolds",
    "mass",   "penetration", "projectOntoSimplex", "projectPoint",  "timeOfImpact",
};

static struct { uint32_t count, hash; } digests[TOPIC_COUNT];

static uint32_t random_state;

static void note(int topic, const double *numbers, size_t count) {
    digests[topic].count += (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[sizeof *numbers];
        memcpy(bytes, &numbers[i], sizeof bytes);
        for (size_t k = 0; k < sizeof bytes; k++) {
            digests[topic].hash = (digests[topic].hash ^ bytes[k]) * 0x1000193u;
        }
    }
}

#define NOTE(topic, ...) note(topic, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define XYZ(v) (v).x, (v).y, (v).z
#define PART(p) (p).child_index, (p).triangle_index

static float next_number(float reach) {
    random_state = random_state * 1664525u + 1013904223u;
    return (float)((int32_t)(random_state >> 16) - 32768) / 32768 * reach;
}

static vec3 next_vector(float reach) {
    vec3 v;
    v.x = next_number(reach);
    v.y = next_number(reach);
    v.z = next_number(reach);
    return v;
}

static cairn_position next_point(double offset) {
    return position_add(at(offset, offset, offset), next_vector(2));
}

static cairn_transform next_pose(double offset) {
    cairn_position p = next_point(offset);
    vec3 axis = next_vector(1);
    return (cairn_transform){p, {axis.x, axis.y, axis.z, next_number(1)}};
}

static void create_shapes(cairn_geometry shapes[SHAPE_COUNT]) {
    float heights[36];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = next_number(0.5f);
    }
    static vec3 points[8];
    for (int i = 0; i < LENGTH_OF(points); i++) {
        points[i] = next_vector(i < 5 ? 1.0f : 2.0f);
    }
    cairn_height_field_def def = field_def(heights, 6, 6);
    cairn_geometry box = cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 0.5f, 0.75f));
    cairn_compound_child children[2] = {cairn_make_compound_child(box), cairn_make_compound_child(sphere_shape(0.5f))};
    children[1].geometry.sphere.center.y = 1;
    shapes[0] = sphere_shape(0.75f);
    shapes[1] = capsule_shape(xyz(0, -1, 0), xyz(0, 1, 0), 0.5f);
    shapes[2] = box;
    shapes[3] = (cairn_geometry){CAIRN_SHAPE_HULL, .hull = cairn_create_rock(1.5f, 3)};
    shapes[4] = round_shape(CAIRN_SHAPE_CYLINDER, 0.75f, 1);
    shapes[5] = round_shape(CAIRN_SHAPE_CONE, 1, 1);
    shapes[6] = plane_shape(xyz(0, 1, 0), -1);
    shapes[7] = placed_mesh(cairn_create_box_mesh(VEC3_ZERO, xyz(1, 1.5f, 0.5f)), FRAME_IDENTITY, xyz(1, -1, 2));
    shapes[8] = placed_field(cairn_create_height_field(&def), (frame){{-2, 0, -2}, QUAT_IDENTITY}, xyz(1, 1, 1));
    shapes[9] = baked_compound(children, 2);
    shapes[10] = cairn_shape_proxy(points, 5, 0.25f);
    shapes[11] = (cairn_geometry){CAIRN_SHAPE_TRIANGLE, .triangle = {{points[5], points[6], points[7]}}};
}

static void note_witnesses(int topic, cairn_proximity p) {
    NOTE(topic, XYZ(p.point_a), XYZ(p.point_b), XYZ(p.normal), PART(p.part_a), PART(p.part_b));
}

static void note_hit(int topic, cairn_sweep_result hit) {
    if (hit.status != CAIRN_SWEEP_SEPARATED) {
        NOTE(topic, hit.status, hit.fraction, XYZ(hit.point), XYZ(hit.normal), PART(hit.part_a), PART(hit.part_b));
    }
}

static void note_manifolds(const cairn_tracked_manifold *list, int count) {
    for (const cairn_tracked_manifold *m = list; m < list + count; m++) {
        NOTE(MANIFOLDS, XYZ(m->normal), PART(m->part_a), PART(m->part_b));
        for (const cairn_tracked_point *p = m->points; p < m->points + m->point_count; p++) {
            NOTE(MANIFOLDS, XYZ(p->point), p->separation, p->feature_id);
        }
    }
}

static void ask_for_manifolds(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b) {
    static cairn_tracked_manifold previous[MANIFOLD_CAPACITY], manifolds[MANIFOLD_CAPACITY];
    int previous_count = cairn_contact_manifolds(a, pose_a, b, pose_b, 0.125f, previous, MANIFOLD_CAPACITY);
    pose_b.p.x += 1.0 / 1024;
    int count = cairn_contact_manifolds(a, pose_a, b, pose_b, 0.125f, manifolds, MANIFOLD_CAPACITY);
    REQUIRE(count <= MANIFOLD_CAPACITY && previous_count <= MANIFOLD_CAPACITY);
    int by_feature = cairn_match_manifolds_by_feature(manifolds, count, previous, previous_count);
    int by_position = cairn_match_manifolds_by_position(manifolds, count, previous, previous_count, 1.0f / 64);
    bool is_updated = cairn_update_manifolds(previous, previous_count, pose_a, pose_b, 1.0f / 64, 1.0f / 64);
    NOTE(MANIFOLDS, by_feature, by_position, is_updated);
    note_manifolds(previous, previous_count);
    note_manifolds(manifolds, count);
}

static void ask_of_pair(cairn_geometry a, cairn_geometry b, double offset) {
    cairn_transform pose_a = next_pose(offset);
    cairn_transform pose_b = next_pose(offset);
    cairn_proximity nearest = cairn_closest_points(a, pose_a, b, pose_b, 1);
    if (nearest.status != CAIRN_PROXIMITY_DISJOINT) {
        NOTE(CLOSEST, nearest.status, nearest.distance);
        note_witnesses(CLOSEST, nearest);
    }
    NOTE(DISTANCE, cairn_distance(a, pose_a, b, pose_b), cairn_intersects(a, pose_a, b, pose_b));
    cairn_proximity deepest = cairn_penetration(a, pose_a, b, pose_b);
    if (deepest.status != CAIRN_PROXIMITY_DISJOINT) {
        NOTE(DEPTH, fabsf(deepest.distance));
        note_witnesses(DEPTH, deepest);
    }
    note_hit(CAST, cairn_cast_shape(a, pose_a, b, pose_b, next_vector(8)));

    cairn_sweep sweep_a = {.start = pose_a, .translation = next_vector(2)}, sweep_b = {.start = pose_b};
    sweep_a.turn = next_vector(a.type == CAIRN_SHAPE_PLANE ? 0.0f : 4.0f);
    if (b.type != CAIRN_SHAPE_PLANE) {
        sweep_b = cairn_make_sweep(pose_b, next_pose(offset), xyz(0, 1, 0));
    }
    note_hit(IMPACT, cairn_time_of_impact(a, sweep_a, b, sweep_b, 1));
    cairn_transform partway = cairn_sweep_get_pose(sweep_b, 0.375f);
    NOTE(IMPACT, XYZ(partway.p), XYZ(partway.q), partway.q.w);
    ask_for_manifolds(a, pose_a, b, pose_b);
}

static void note_mass(cairn_mass_data data) {
    NOTE(MASS, data.mass, XYZ(data.center), XYZ(data.inertia.x), XYZ(data.inertia.y), XYZ(data.inertia.z));
}

static void ask_for_mass(cairn_geometry shape, quat rotation) {
    cairn_mass_data own = cairn_mass_properties(shape, 3);
    cairn_mass_data both = cairn_add_mass(own, cairn_transform_mass(own, (frame){next_vector(2), rotation}));
    note_mass(own);
    note_mass(both);
    note_mass(cairn_subtract_mass(both, own));
    cairn_principal_mass p = cairn_principal_axes(both);
    NOTE(MASS, p.inverse_mass, XYZ(p.moments), XYZ(p.inverse_moments), XYZ(p.rotation), p.rotation.w);
    NOTE(MASS, XYZ(p.inverse_inertia.x), XYZ(p.inverse_inertia.y), XYZ(p.inverse_inertia.z));
}

static void ask_of_shape(cairn_geometry shape, double offset) {
    cairn_transform pose = next_pose(offset);
    cairn_position point = next_point(offset);
    cairn_sweep_result hit = cairn_cast_ray(shape, pose, point, next_vector(8));
    if (hit.status == CAIRN_SWEEP_HIT) {
        NOTE(RAY, hit.fraction, XYZ(hit.point), XYZ(hit.normal), PART(hit.part_a));
    }
    cairn_projection p = cairn_project_point(shape, pose, point);
    NOTE(PROJECTION, XYZ(p.point), XYZ(p.normal), p.distance, p.is_inside, PART(p.part),
         cairn_contains_point(shape, pose, point));
    if (shape.type != CAIRN_SHAPE_PLANE) {
        cairn_aabb box = cairn_bounding_box(shape, pose);
        cairn_ball ball = cairn_bounding_sphere(shape, pose);
        NOTE(BOUNDS, XYZ(box.lower), XYZ(box.upper), XYZ(ball.center), ball.radius);
    }
    if (shape.type <= CAIRN_SHAPE_CONE || shape.type == CAIRN_SHAPE_MESH || shape.type == CAIRN_SHAPE_COMPOUND) {
        ask_for_mass(shape, pose.q);
    }
}

static void ask_of_simplex(int count, double offset) {
    cairn_position vertices[4];
    for (int i = 0; i < count; i++) {
        vertices[i] = next_point(offset);
    }
    cairn_simplex_projection found = cairn_project_onto_simplex(vertices, count, next_point(offset));
    NOTE(SIMPLEX, XYZ(found.point), found.distance);
    note(SIMPLEX, found.weights, (size_t)count);
}

static void compute_digests(void) {
    random_state = 1;
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        digests[topic].count = 0;
        digests[topic].hash = 0x811c9dc5u;
    }
    cairn_geometry shapes[SHAPE_COUNT];
    create_shapes(shapes);
    for (int i = 0; i < ROUND_COUNT * SHAPE_COUNT * SHAPE_COUNT; i++) {
        double offset = i / (SHAPE_COUNT * SHAPE_COUNT) % 2 ? 0x1p29 : 0;
        cairn_geometry a = shapes[i / SHAPE_COUNT % SHAPE_COUNT], b = shapes[i % SHAPE_COUNT];
        if (a.type != CAIRN_SHAPE_PLANE || b.type != CAIRN_SHAPE_PLANE) {
            ask_of_pair(a, b, offset);
        }
        ask_of_shape(a, offset);
        ask_of_simplex(1 + i % 4, offset);
    }
    for (int i = 0; i < SHAPE_COUNT; i++) {
        (is_composite(shapes[i].type) ? release_composite : release_shape)(&shapes[i]);
    }
}

static void check_digests(void) {
    CHECK_EQUAL(cairn_last_error().code, CAIRN_OK);
    FILE *file = fopen(DIGESTS_PATH, "r");
    if (!CHECK(file != NULL)) {
        return;
    }
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        char golden[LINE_CAPACITY], actual[LINE_CAPACITY];
        (void)snprintf(actual, sizeof actual, "%s %" PRIu32 " %08" PRIx32, topic_names[topic], digests[topic].count,
                       digests[topic].hash);
        if (CHECK(fgets(golden, sizeof golden, file) != NULL)) {
            CHECK_CONTAINS(golden, actual);
        }
    }
    (void)fclose(file);
}

TEST("the answers about bare geometry match the digests that wasm gives") {
    compute_digests();
    check_digests();
}

TEST("they are the same for a host that flushes denormals and rounds upward, which keeps its mode") {
    if (!set_flush_to_zero(true)) {
        SKIP("this target has no such mode");
    }
#ifdef FE_UPWARD
    (void)fesetround(FE_UPWARD);
    compute_digests();
    CHECK(is_flushing_to_zero() && fegetround() == FE_UPWARD);
    (void)fesetround(FE_TONEAREST);
    check_digests();
#endif
    set_flush_to_zero(false);
}
