// Drops a crate on the ground, and steps until it has fallen asleep.
#include <cairn/cairn.h>

#include <stdio.h>

int main(void) {
    cairn_world_def world_def = cairn_default_world_def();
    cairn_world_id world = cairn_create_world(&world_def);
    cairn_shape_def shape_def = cairn_default_shape_def();

    cairn_body_def body_def = cairn_default_body_def();
    body_def.position.y = -0.5;
    cairn_body_id ground = cairn_create_body(world, &body_def);
    cairn_create_box_shape(ground, &shape_def, cairn_make_box(50, 0.5f, 50));

    body_def.type = CAIRN_BODY_DYNAMIC;
    body_def.position.y = 4;
    cairn_body_id crate = cairn_create_body(world, &body_def);
    cairn_create_box_shape(crate, &shape_def, cairn_make_box(0.5f, 0.5f, 0.5f));

    while (cairn_body_is_awake(crate)) {
        cairn_world_step(world, 1.0f / 60, 4);
    }
    printf("The crate rests at a height of %.2f m.\n", cairn_body_get_position(crate).y);

    cairn_destroy_world(world);
    return cairn_last_error().code == CAIRN_OK ? 0 : 1;
}
