// Tips the first of a row of dominoes, and prints the row twice a second until all are asleep.
#include <cairn/cairn.h>

#include <stdio.h>

enum { DOMINO_COUNT = 40, STEPS_PER_SECOND = 60, SUB_STEP_COUNT = 4 };

static void add_ground(cairn_world_id world) {
    cairn_body_def body = cairn_default_body_def();
    body.position.y = -0.5;
    cairn_shape_def shape = cairn_default_shape_def();
    cairn_create_box_shape(cairn_create_body(world, &body), &shape, cairn_make_box(50, 0.5f, 50));
}

static cairn_body_id add_domino(cairn_world_id world, double x) {
    cairn_body_def body = cairn_default_body_def();
    body.type = CAIRN_BODY_DYNAMIC;
    body.position = (cairn_position){x, 0.5, 0};
    cairn_body_id domino = cairn_create_body(world, &body);
    cairn_shape_def shape = cairn_default_shape_def();
    cairn_create_box_shape(domino, &shape, cairn_make_box(0.05f, 0.5f, 0.25f));
    return domino;
}

static char picture_of(cairn_body_id domino) {
    float uprightness = cairn_body_get_world_vector(domino, (cairn_vec3){0, 1, 0}).y;
    if (uprightness > 0.98f) {
        return '|';
    }
    return uprightness > 0.5f ? '/' : '_';
}

static void print_row(const cairn_body_id *dominoes, int step) {
    printf("%4.1f s  ", (double)step / STEPS_PER_SECOND);
    for (int i = 0; i < DOMINO_COUNT; i++) {
        putchar(picture_of(dominoes[i]));
    }
    putchar('\n');
}

int main(void) {
    cairn_world_def def = cairn_default_world_def();
    cairn_world_id world = cairn_create_world(&def);
    add_ground(world);

    cairn_body_id dominoes[DOMINO_COUNT];
    for (int i = 0; i < DOMINO_COUNT; i++) {
        dominoes[i] = add_domino(world, 0.6 * i);
    }
    cairn_body_set_angular_velocity(dominoes[0], (cairn_vec3){0, 0, -3});

    int step = 0;
    do {
        print_row(dominoes, step);
        for (int i = 0; i < STEPS_PER_SECOND / 2; i++, step++) {
            cairn_world_step(world, 1.0f / STEPS_PER_SECOND, SUB_STEP_COUNT);
        }
    } while (cairn_world_get_counters(world).awake_body_count > 0);

    cairn_destroy_world(world);
    return cairn_last_error().code == CAIRN_OK ? 0 : 1;
}
