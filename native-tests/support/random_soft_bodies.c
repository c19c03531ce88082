#include "support/random_soft_bodies.h"

#include "base/hash.h"
#include "support/soft_rig.h"

enum { MOST_SOFT_BODIES = 3, MOST_VERTICES = 32 };

static void draw_settings(cairn_soft_body_def *def, test_random *random) {
    def->mass = random_between(random, 0.5f, 20);
    def->sub_steps = (int)random_below(random, 3);
    def->wind = random_xyz(random, 3);
    def->shear_stiffness = random_between(random, 0, 1000);
    def->enable_tethers = random_below(random, 4) > 0;
    def->enable_self_collision = random_below(random, 3) == 0;
    def->sleep_threshold = random_between(random, 0, 3);
    def->user_data = random_bits(random);
}

static void create_soft_body(cairn_world_id world, cairn_position point, test_random *random) {
    uint32_t kind = random_below(random, 4);
    cairn_soft_body_def def = soft_at((cairn_soft_body_type)(kind % 3), point.x, point.y, point.z);
    draw_settings(&def, random);
    def.rotation = random_turn(random);
    def.linear_velocity = random_xyz(random, 2);
    cairn_soft_mesh cube = closed_mesh(1, 0.4f, false);
    if (kind == CAIRN_SOFT_CLOTH) {
        add_sheet(world, def, 3, 1);
    } else if (kind == CAIRN_SOFT_ROPE) {
        def.sub_steps = 2;
        add_rope(world, def, 8, xyz(2, 0, 0));
    } else if (kind == CAIRN_SOFT_CLOSED) {
        def.pressure = random_below(random, 2) == 0 ? 0.0f : 50.0f;
        cairn_create_soft_body(world, &def, &cube);
    } else {
        cube.index_count -= 6;
        cairn_create_mesh_cloth(world, &def, &cube);
    }
}

void make_random_soft_call(cairn_body_id body, test_random random) {
    cairn_world_id world = {body.world};
    cairn_soft_body_id all[MOST_SOFT_BODIES];
    uint32_t count = min_u32((uint32_t)cairn_world_get_soft_bodies(world, all, MOST_SOFT_BODIES), MOST_SOFT_BODIES);
    uint32_t kind = random_below(&random, 10);
    cairn_vec3 vector = random_xyz(&random, 1);
    if (count == 0 || (kind < 2 && count < MOST_SOFT_BODIES)) {
        create_soft_body(world, at(3 * vector.x, 2 + vector.y, 3 * vector.z), &random);
        return;
    }
    cairn_soft_body_id soft = all[random_below(&random, count)];
    int vertex = (int)random_below(&random, 8);
    cairn_position point = vertex_at(soft, vertex);
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    switch (kind) {
    case 2:
        cairn_destroy_soft_body(soft);
        break;
    case 3:
        cairn_soft_body_get_def(soft, &def);
        draw_settings(&def, &random);
        cairn_soft_body_set_def(soft, &def);
        break;
    case 4:
    case 5:
        cairn_soft_body_pin_to_body(soft, vertex, body, vector);
        break;
    case 6:
        cairn_soft_body_unpin(soft, vector.x > 0 ? vertex : CAIRN_ALL_VERTICES);
        break;
    case 7:
        cairn_soft_body_apply_impulse(soft, vector.x > 0 ? vertex : CAIRN_ALL_VERTICES, vector);
        break;
    case 8:
        cairn_soft_body_set_awake(soft, vector.x > 0.5f);
        break;
    default:
        cairn_soft_body_pin(soft, vertex, at(point.x + 0.1 * (double)vector.x, point.y, point.z));
        break;
    }
}

static uint64_t hash_soft_body(uint64_t hash, cairn_soft_body_id soft) {
    cairn_soft_body_info info = cairn_soft_body_get_info(soft);
    cairn_soft_body_def def = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    CHECK_OK(cairn_soft_body_get_def(soft, &def));
    float volume = cairn_soft_body_get_volume(soft);
    hash = hash_word(hash, 2 * cairn_soft_body_key(soft) + cairn_soft_body_is_awake(soft));
    hash = hash_bytes(hash_bytes(hash, &info, sizeof info), &volume, sizeof volume);
    hash = hash_bytes(hash, &def.mass, offsetof(cairn_soft_body_def, filter) - offsetof(cairn_soft_body_def, mass));
    hash = hash_word(hash_word(hash, def.filter.category_bits), def.filter.mask_bits);
    hash = hash_word(hash_word(hash, (uint64_t)def.filter.group_index), def.user_data);
    hash = hash_word(hash, 4u * def.enable_tethers + 2u * def.enable_self_collision + def.enable_sleep);

    cairn_vec3 vectors[3][MOST_VERTICES] = {0};
    uint32_t indices[3 * MOST_VERTICES] = {0};
    CHECK_OK(cairn_soft_body_get_positions(soft, info.origin, vectors[0], MOST_VERTICES));
    CHECK_OK(cairn_soft_body_get_normals(soft, vectors[1], MOST_VERTICES));
    CHECK_OK(cairn_soft_body_get_velocities(soft, vectors[2], MOST_VERTICES));
    CHECK_OK(cairn_soft_body_get_indices(soft, indices, LENGTH_OF(indices)));
    hash = hash_bytes(hash_bytes(hash, vectors, sizeof vectors), indices, sizeof indices);
    for (int i = 0; i < info.vertex_count; i++) {
        cairn_soft_pin pin = cairn_soft_body_get_pin(soft, i);
        hash = hash_word(hash, 2 * cairn_body_key(pin.body_id) + pin.is_pinned);
        hash = hash_bytes(hash_bytes(hash, &pin.point, sizeof pin.point), &pin.force, sizeof pin.force);
    }
    return hash;
}

uint64_t hash_soft_getters(uint64_t hash, cairn_world_id world) {
    cairn_soft_body_id all[MOST_SOFT_BODIES];
    int count = cairn_world_get_soft_bodies(world, all, MOST_SOFT_BODIES);
    for (int i = 0; i < count && CHECK_AT_MOST(count, MOST_SOFT_BODIES); i++) {
        hash = hash_soft_body(hash, all[i]);
    }
    return hash;
}
