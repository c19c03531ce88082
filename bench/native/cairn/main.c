// The benchmark's native measurements that a replay cannot give. Each prints one JSON object, with times in ms.
//
//   cairn_bench rays RECORDING RAYS   replays a scene, and then casts the rays of a file at it, one call for each
//   cairn_bench mesh SIDE             builds a mesh of hills, SIDE cells by SIDE
//   cairn_bench statics SIDE          steps a few bodies in the middle of SIDE by SIDE static ones
//   cairn_bench sleepers SIDE         the same, with dynamic ones that have fallen asleep
//   cairn_bench idle RECORDING COUNT  replays a scene on COUNT workers, and finds the share of a core that they then
//   use
#include "base/clock.h"
#include "buffer.h"

#include <cairn/cairn.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef _WIN32
#include <unistd.h>
#endif

enum {
    LARGEST_SIDE = 2000,
    MOVING_SIDE = 10,
    SETTLING_STEPS = 60,
    TIMED_STEPS = 2000,
    SUB_STEPS = 4,
};

#define TIME_STEP (1.0f / 60)    // s
#define CELL_SIZE 0.5f           // m
#define POST_SPACING 4.0         // m
#define FLOOR_HALF_WIDTH 4100.0f // m, enough for the most posts
#define BOUNCE_HEIGHT 2.0        // m

/// As bench/scenes/content.js lays one out.
typedef struct ray {
    cairn_vec3 origin;
    cairn_vec3 direction;
    float length;
} ray;

static void require(bool condition, const char *problem) {
    if (!condition) {
        (void)fprintf(stderr, "cairn_bench: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static void require_no_refusal(void) {
    require(cairn_last_error().code == CAIRN_OK, cairn_last_error().message);
}

static buffer read_file(const char *path) {
    buffer file = {0};
    require(append_file(&file, path), "a file could not be read");
    return file;
}

static int parse_count(const char *text, int least, int most) {
    char *end;
    long count = strtol(text, &end, 10);
    require(*end == '\0' && count >= least && count <= most, "a number is out of range");
    return (int)count;
}

static cairn_player *play_to_end(const char *recording_path, int worker_count) {
    buffer recording = read_file(recording_path);
    cairn_player *player = cairn_create_player(recording.data, recording.size, worker_count);
    require_no_refusal();
    free(recording.data);
    while (cairn_player_step_frame(player)) {
    }
    return player;
}

static void measure_idling(const char *recording_path, int worker_count) {
    cairn_player *player = play_to_end(recording_path, worker_count);
#ifdef _WIN32
    require(false, "clock() does not give processor time on Windows");
#else
    clock_t start = clock();
    sleep(1);
    printf("{\"idleShare\":%.6g}\n", (double)(clock() - start) / CLOCKS_PER_SEC);
#endif
    cairn_destroy_player(player);
}

static void measure_rays(const char *recording_path, const char *rays_path) {
    cairn_player *player = play_to_end(recording_path, 1);
    cairn_world_id world = cairn_player_world(player);
    cairn_query_filter filter = cairn_default_query_filter();
    buffer file = read_file(rays_path);
    const ray *rays = file.data;

    int missed = 0;
    double start = cn_clock_milliseconds();
    for (size_t i = 0; i < file.size / sizeof(ray); i++) {
        ray r = rays[i];
        cairn_position origin = {r.origin.x, r.origin.y, r.origin.z};
        cairn_vec3 translation = {r.length * r.direction.x, r.length * r.direction.y, r.length * r.direction.z};
        missed += !cairn_world_cast_ray_closest(world, origin, translation, filter).hit;
    }
    double time = cn_clock_milliseconds() - start;
    require_no_refusal();
    printf("{\"time\":%.6g,\"missed\":%d}\n", time, missed);

    cairn_destroy_player(player);
    free(file.data);
}

/// The hills of the mesh_terrain scene.
static cairn_vec3 hill_vertex(int column, int row, int side) {
    float x = CELL_SIZE * ((float)column - (float)side / 2);
    float z = CELL_SIZE * ((float)row - (float)side / 2);
    return (cairn_vec3){x, sinf(0.4f * x) * cosf(0.4f * z) + 0.1f * sinf(1.7f * x + 1.3f * z), z};
}

static void measure_mesh(int side) {
    int stride = side + 1;
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertex_count = stride * stride;
    def.index_count = 6 * side * side;
    cairn_vec3 *vertices = malloc((size_t)def.vertex_count * sizeof *vertices);
    uint32_t *indices = malloc((size_t)def.index_count * sizeof *indices);
    require(vertices && indices, "out of memory");
    for (int vertex = 0; vertex < def.vertex_count; vertex++) {
        vertices[vertex] = hill_vertex(vertex % stride, vertex / stride, side);
    }
    for (int cell = 0; cell < side * side; cell++) {
        uint32_t first = (uint32_t)(cell + cell / side);
        uint32_t across = first + (uint32_t)stride;
        const uint32_t corners[] = {first, across, first + 1, first + 1, across, across + 1};
        memcpy(&indices[6 * (size_t)cell], corners, sizeof corners);
    }
    def.vertices = vertices;
    def.indices = indices;

    double start = cn_clock_milliseconds();
    cairn_mesh *mesh = cairn_create_mesh(&def);
    double time = cn_clock_milliseconds() - start;
    require_no_refusal();
    printf("{\"time\":%.6g,\"count\":%d}\n", time, cairn_mesh_get_triangle_count(mesh));

    cairn_destroy_mesh(mesh);
    free(vertices);
    free(indices);
}

static cairn_position lattice_point(int index, int side, double spacing, double height) {
    int column = index % side - side / 2;
    int row = index / side - side / 2;
    return (cairn_position){spacing * column, height, spacing * row};
}

/// Balls that bounce for ever, each in the middle of four posts.
static void add_balls(cairn_world_id world) {
    cairn_shape_def shape_def = cairn_default_shape_def();
    shape_def.base_material.restitution = 1;
    cairn_body_def body_def = cairn_default_body_def();
    body_def.type = CAIRN_BODY_DYNAMIC;
    for (int i = 0; i < MOVING_SIDE * MOVING_SIDE; i++) {
        body_def.position = lattice_point(i, MOVING_SIDE, POST_SPACING, BOUNCE_HEIGHT + 0.01 * i);
        body_def.position.x += POST_SPACING / 2;
        body_def.position.z += POST_SPACING / 2;
        cairn_create_sphere_shape(cairn_create_body(world, &body_def), &shape_def, (cairn_sphere){.radius = 0.5f});
    }
}

static void add_floor_and_posts(cairn_world_id world, int side, cairn_body_type post_type) {
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_def body_def = cairn_default_body_def();
    body_def.position.y = -1;
    cairn_box floor = cairn_make_box(FLOOR_HALF_WIDTH, 1, FLOOR_HALF_WIDTH);
    cairn_create_box_shape(cairn_create_body(world, &body_def), &shape_def, floor);
    body_def.type = post_type;
    for (int i = 0; i < side * side; i++) {
        body_def.position = lattice_point(i, side, POST_SPACING, 1);
        cairn_create_box_shape(cairn_create_body(world, &body_def), &shape_def, cairn_make_box(0.5f, 1, 0.5f));
    }
}

static double time_steps(cairn_world_id world, int count) {
    double start = cn_clock_milliseconds();
    for (int i = 0; i < count; i++) {
        cairn_world_step(world, TIME_STEP, SUB_STEPS);
    }
    return (cn_clock_milliseconds() - start) / count;
}

static void measure_beside_posts(int side, cairn_body_type post_type) {
    cairn_world_def def = cairn_default_world_def();
    cairn_world_id world = cairn_create_world(&def);
    double start = cn_clock_milliseconds();
    add_floor_and_posts(world, side, post_type);
    add_balls(world);
    double creation = cn_clock_milliseconds() - start;

    double first_step = time_steps(world, 1);
    time_steps(world, SETTLING_STEPS);
    double step = time_steps(world, TIMED_STEPS);
    require_no_refusal();
    int awake_count = cairn_world_get_counters(world).awake_body_count;
    require(awake_count == MOVING_SIDE * MOVING_SIDE, "a ball fell asleep, or a post did not");
    printf("{\"creation\":%.6g,\"firstStep\":%.6g,\"step\":%.6g}\n", creation, first_step, step);
    cairn_destroy_world(world);
}

int main(int count, char **arguments) {
    if (count == 4 && strcmp(arguments[1], "rays") == 0) {
        measure_rays(arguments[2], arguments[3]);
    } else if (count == 3 && strcmp(arguments[1], "mesh") == 0) {
        measure_mesh(parse_count(arguments[2], 1, LARGEST_SIDE));
    } else if (count == 3 && strcmp(arguments[1], "statics") == 0) {
        measure_beside_posts(parse_count(arguments[2], 0, LARGEST_SIDE), CAIRN_BODY_STATIC);
    } else if (count == 3 && strcmp(arguments[1], "sleepers") == 0) {
        measure_beside_posts(parse_count(arguments[2], 0, LARGEST_SIDE), CAIRN_BODY_DYNAMIC);
    } else if (count == 4 && strcmp(arguments[1], "idle") == 0) {
        measure_idling(arguments[2], parse_count(arguments[3], 1, CAIRN_MAX_WORKERS));
    } else {
        require(false, "expected rays RECORDING RAYS, mesh SIDE, statics SIDE, sleepers SIDE or idle RECORDING COUNT");
    }
    return EXIT_SUCCESS;
}
