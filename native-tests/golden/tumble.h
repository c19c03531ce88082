// The golden scene that is written in both languages. It makes the same calls as web/scenes/tumble.js, so the C
// interface and the JavaScript one must agree to the bit. It compiles as C++ too.
//
// JavaScript computes in doubles, and rounds to float as it calls the engine. So does this.
#pragma once

#include <cairn/cairn.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SCENE_NAME "tumble"
#define PI 3.141592653589793
#define POKE_SPEED 4.0 // m/s

enum {
    STEP_COUNT = 480,
    DROP_INTERVAL = 5,
    LAST_DROP = 200,
    BODY_LIMIT = 28,
    POKE_INTERVAL = 90,
    ROCK_POINT_COUNT = 20,
    SHAPE_COUNT = 5,
    LINE_CAPACITY = 128,
};

typedef struct scene {
    cairn_world_id world;
    cairn_recording *recording;
    uint32_t random_state;
    cairn_hull *rocks[2];
    cairn_geometry shapes[SHAPE_COUNT];
    cairn_body_id bodies[LAST_DROP / DROP_INTERVAL + 1];
} scene;

static double draw_between(scene *s, double low, double high) {
    s->random_state = s->random_state * 1664525u + 1013904223u;
    return low + (high - low) * (s->random_state / 4294967296.0);
}

static cairn_vec3 draw_vector(scene *s, double reach) {
    cairn_vec3 vector;
    vector.x = (float)draw_between(s, -reach, reach);
    vector.y = (float)draw_between(s, -reach, reach);
    vector.z = (float)draw_between(s, -reach, reach);
    return vector;
}

static cairn_hull *draw_rock(scene *s, double reach) {
    cairn_vec3 points[ROCK_POINT_COUNT];
    for (int i = 0; i < ROCK_POINT_COUNT; i++) {
        points[i] = draw_vector(s, reach);
    }
    return cairn_create_hull(points, ROCK_POINT_COUNT, CAIRN_MAX_HULL_VERTICES);
}

static cairn_body_id add_body(scene *s, const cairn_body_def *def, cairn_geometry geometry) {
    cairn_body_id body = cairn_create_body(s->world, def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_create_shape(body, &shape_def, geometry);
    return body;
}

static cairn_geometry box_of(float half_x, float half_y, float half_z) {
    cairn_geometry geometry;
    geometry.type = CAIRN_SHAPE_BOX;
    geometry.box = cairn_make_box(half_x, half_y, half_z);
    return geometry;
}

static void build_scene(scene *s, const cairn_world_def *world_def) {
    memset(s, 0, sizeof *s);
    s->world = cairn_create_world(world_def);
    s->recording = cairn_create_recording();
    s->random_state = 1;
    cairn_start_recording(s->world, s->recording);

    s->rocks[0] = draw_rock(s, 0.625);
    s->rocks[1] = draw_rock(s, 0.75);
    s->shapes[0].type = s->shapes[2].type = CAIRN_SHAPE_HULL;
    s->shapes[0].hull = s->rocks[0];
    s->shapes[2].hull = s->rocks[1];
    s->shapes[1] = box_of(0.5f, 0.25f, 0.375f);
    s->shapes[3].type = CAIRN_SHAPE_SPHERE;
    s->shapes[3].sphere.radius = 0.375f;
    cairn_capsule capsule = {{0, -0.5f, 0}, {0, 0.5f, 0}, 0.25f};
    s->shapes[4].type = CAIRN_SHAPE_CAPSULE;
    s->shapes[4].capsule = capsule;

    cairn_body_def floor_def = cairn_default_body_def();
    floor_def.position.y = -0.5;
    add_body(s, &floor_def, box_of(8, 0.5f, 8));
}

static void destroy_scene(scene *s) {
    cairn_destroy_world(s->world);
    cairn_destroy_recording(s->recording);
    cairn_destroy_hull(s->rocks[0]);
    cairn_destroy_hull(s->rocks[1]);
}

static void drop_body(scene *s, int index) {
    cairn_body_def def = cairn_default_body_def();
    def.type = CAIRN_BODY_DYNAMIC;
    def.position.x = draw_between(s, -2.5, 2.5);
    def.position.y = 5;
    def.position.z = draw_between(s, -2.5, 2.5);
    cairn_vec3 axis = draw_vector(s, 1);
    def.rotation = cairn_quat_from_axis_angle(axis, (float)draw_between(s, -PI, PI));
    def.angular_velocity = draw_vector(s, 6);
    def.angular_damping = 1;

    s->bodies[index] = add_body(s, &def, s->shapes[index % SHAPE_COUNT]);
    if (index >= BODY_LIMIT) {
        cairn_destroy_body(s->bodies[index - BODY_LIMIT]);
    }
}

static cairn_status step_scene(scene *s, int step) {
    if (step % DROP_INTERVAL == 0 && step <= LAST_DROP) {
        drop_body(s, step / DROP_INTERVAL);
    }

    cairn_position origin = {-6, 0.25, draw_between(s, -2, 2)};
    cairn_vec3 translation = {12, 0, 0};
    cairn_ray_result ray = cairn_world_cast_ray_closest(s->world, origin, translation, cairn_default_query_filter());
    if (ray.hit && step % POKE_INTERVAL == 0) {
        cairn_vec3 impulse = {0, (float)(POKE_SPEED * cairn_body_get_mass(ray.body_id)), 0};
        cairn_body_apply_linear_impulse(ray.body_id, impulse, ray.point, true);
    }

    return cairn_world_step(s->world, (float)(1.0 / 60.0), 4);
}

static void write_trace_line(const scene *s, int step_count, char line[LINE_CAPACITY]) {
    (void)snprintf(line, LINE_CAPACITY, SCENE_NAME " %d %016" PRIx64 " %016" PRIx64, step_count,
                   cairn_world_hash(s->world), cairn_recording_digest(s->recording));
}
