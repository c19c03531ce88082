#include "support/random_characters.h"

enum { MOST_CHARACTERS = 3 };

void make_random_character_call(cairn_world_id world, cairn_position position, const char *name, test_random random) {
    cairn_character_id characters[MOST_CHARACTERS];
    if (cairn_world_get_characters(world, characters, MOST_CHARACTERS) >= MOST_CHARACTERS) {
        uint32_t chosen = random_below(&random, MOST_CHARACTERS);
        change_character(characters[chosen], position, random);
        return;
    }
    cairn_character_def def = cairn_default_character_def();
    def.position = at(position.x, position.y - 1, position.z);
    def.radius = random_between(&random, 0.1f, 0.4f);
    def.name = name;
    cairn_create_character(world, &def);
}

void change_character(cairn_character_id character, cairn_position position, test_random random) {
    cairn_vec3 vector = random_xyz(&random, 4);
    float fraction = random_between(&random, 0.1f, 1);
    switch (random_below(&random, 18)) {
    case 0:
        cairn_destroy_character(character);
        break;
    case 1:
        cairn_character_jump(character, 5 * fraction);
        break;
    case 2:
        cairn_character_set_velocity(character, vector);
        break;
    case 3:
        cairn_character_set_position(character, at(position.x, position.y - 1, position.z));
        break;
    case 4:
        cairn_character_set_height(character, 0.8f + fraction);
        break;
    case 5:
        cairn_character_set_up(character, xyz(vector.x, 8, vector.z));
        break;
    case 6:
        cairn_character_set_step_height(character, 0.6f * fraction);
        break;
    case 7:
        cairn_character_set_snap_distance(character, fraction);
        break;
    case 8:
        cairn_character_set_max_slope(character, 1.5f * fraction);
        break;
    case 9:
        cairn_character_set_mass(character, 500 * fraction);
        break;
    case 10:
        cairn_character_set_push_force(character, 5000 * fraction);
        break;
    case 11:
        cairn_character_set_gravity_scale(character, 2 * fraction);
        break;
    case 12:
        (fraction > 0.3f ? cairn_body_enable : cairn_body_disable)(cairn_character_get_body(character));
        break;
    case 13:
        cairn_body_set_awake(cairn_character_get_body(character), fraction > 0.7f);
        break;
    case 14:
        cairn_character_move(character, xyz(0, 0, 0));
        break;
    default:
        cairn_character_move(character, vector);
    }
}
