#include "support/random_fracture.h"

#include "state/registry.h"
#include "systems/fracture.h"

enum { MOST_TRIANGLES = 1024 };

static cairn_breakable_def draw_rule(test_random *random) {
    cairn_breakable_def def = cairn_default_breakable_def();
    def.threshold = random_between(random, 0, 50);
    def.pieces = 2 + (int)random_below(random, 2);
    def.seed = (uint32_t)random_bits(random);
    def.focus = random_between(random, 0, 1);
    def.lifetime = random_below(random, 3) == 0 ? INFINITY : random_between(random, 0, 1);
    def.generations = 1 + (int)random_below(random, 2);
    return def;
}

/// A caller repeats a random call that ran out of memory, so only the first of these three may be seen to. The others
/// are tried again here.
static void throw_breakable_box(cairn_world_id world, cairn_vec3 place, const cairn_breakable_def *rule) {
    cairn_body_def def = dynamic_at(place.x, 0.4, place.z);
    def.linear_velocity.y = -5;
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_id box = cairn_create_body(world, &def);
    if (!cairn_body_is_valid(box)) {
        return;
    }
    do {
        cairn_clear_error();
        cairn_create_box_shape(box, &shape_def, cairn_make_box(0.3f, 0.2f, 0.4f));
    } while (cairn_last_error().code == CAIRN_ERROR_OUT_OF_MEMORY);
    while (cairn_body_set_breakable(box, rule) == CAIRN_ERROR_OUT_OF_MEMORY) {
        cairn_clear_error();
    }
}

void make_random_fracture_call(cairn_body_id body, bool has_room, test_random random) {
    cairn_world_id world = {body.world};
    cairn_breakable_def rule = draw_rule(&random);
    cairn_vec3 place = random_xyz(&random, 1);
    uint32_t choice = random_below(&random, 6);
    bool can_break = cn_check_fracture(cn_find_world(body.world), body.index).code == CAIRN_OK;
    if (choice == 0 || !has_room) {
        cairn_world_set_debris_limit(world, 2 + (int)random_below(&random, 6));
    } else if (choice == 1) {
        cairn_body_keep_debris(body);
    } else if (choice == 2) {
        cairn_body_set_breakable(body, NULL);
    } else if (!can_break) {
        throw_breakable_box(world, place, &rule);
    } else if (choice == 3) {
        cairn_body_set_breakable(body, &rule);
    } else {
        cairn_fracture_def def = cairn_default_fracture_def();
        def.point = at(place.x, place.y, place.z);
        def.pieces = rule.pieces;
        def.seed = rule.seed;
        def.lifetime = rule.lifetime;
        cairn_body_fracture(body, &def, NULL, 0);
    }
}

uint64_t hash_fracture_getters(uint64_t hash, cairn_body_id body) {
    cairn_world_id world = {body.world};
    cairn_breakable_def rule = cairn_default_breakable_def();
    hash = hash_word(hash, cairn_body_get_breakable(body, &rule));
    hash = hash_word(hash_bytes(hash, &rule, sizeof rule), cairn_body_is_debris(body));
    float lifetime = cairn_body_get_debris_lifetime(body);
    hash = hash_bytes(hash, &lifetime, sizeof lifetime);
    hash = hash_word(hash, (uint64_t)cairn_world_get_debris_limit(world));
    hash = hash_word(hash, (uint64_t)cairn_world_get_debris_count(world));

    static cairn_fracture_triangle triangles[MOST_TRIANGLES];
    int count = cairn_body_get_fracture_mesh(body, triangles, MOST_TRIANGLES);
    for (int i = 0; i < count && i < MOST_TRIANGLES; i++) {
        hash = hash_word(hash_bytes(hash, triangles[i].corners, sizeof triangles[i].corners), triangles[i].is_cut);
    }
    return hash;
}
