#include "support/walkers.h"

cairn_body_id add_block(cairn_world_id world, cairn_body_def def, block_kind kind, cairn_vec3 half_extents) {
    if (kind == BLOCK_MESH) {
        return add_mesh_body(world, def, NULL, cairn_create_box_mesh(VEC3_ZERO, half_extents));
    }
    cairn_geometry geometry = cuboid_shape(kind == BLOCK_BOX ? CAIRN_SHAPE_BOX : CAIRN_SHAPE_HULL, half_extents);
    cairn_body_id body = add_shaped_body(world, def, NULL, geometry);
    release_shape(&geometry);
    return body;
}

cairn_body_id add_slab(cairn_world_id world, block_kind kind, cairn_position top, float angle) {
    cairn_body_def def = static_at(top.x + 0.5 * sin((double)angle), top.y - 0.5 * cos((double)angle), top.z);
    def.rotation = turn_about_z(angle);
    return add_block(world, def, kind, xyz(10, 0.5f, 10));
}

int walk_for(cairn_world_id world, cairn_character_id character, cairn_vec3 velocity, int step_count) {
    CHECK_OK(cairn_character_move(character, velocity));
    int airborne_count = 0;
    for (int step = 0; step < step_count; step++) {
        run(world, 1);
        airborne_count += !cairn_character_is_grounded(character);
    }
    return airborne_count;
}

double wander_of(cairn_world_id world, cairn_character_id character) {
    cairn_position start = feet_of(character);
    double farthest = 0;
    for (int step = 0; step < SECOND; step++) {
        run(world, 1);
        farthest = fmax(farthest, distance_between(feet_of(character), start));
    }
    return farthest;
}
