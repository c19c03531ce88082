#include "support/random_fluids.h"

#include "base/hash.h"

static cairn_status set_water(cairn_world_id world, test_random *random) {
    cairn_water_def def = cairn_default_water_def();
    def.position.y = (double)random_between(random, 0, 3);
    def.normal.x = random_between(random, -0.2f, 0.2f);
    def.bounds.upper.x = (double)random_between(random, 0, 8);
    def.current = random_xyz(random, 1);
    def.density = random_between(random, 500, 20000);
    def.drag = random_between(random, 0, 5);
    def.surface_damping = random_between(random, 0, 0.3f);
    return cairn_world_set_water(world, &def);
}

static cairn_status set_wind(cairn_world_id world, test_random *random) {
    cairn_wind_def def = cairn_default_wind_def();
    def.velocity = random_xyz(random, 20);
    def.lift = random_between(random, 0, 2);
    def.mask_bits = random_bits(random);
    return cairn_world_set_wind(world, &def, random_below(random, 2));
}

cairn_status make_random_fluid_call(cairn_world_id world, test_random random) {
    switch (random_below(&random, 4)) {
    case 0:
        return set_water(world, &random);
    case 1:
        return set_wind(world, &random);
    case 2:
        return cairn_world_remove_water(world);
    default:
        return cairn_world_remove_wind(world);
    }
}

uint64_t hash_fluids(cairn_world_id world) {
    cairn_water_def water = cairn_default_water_def();
    cairn_wind_def wind = cairn_default_wind_def();
    uint64_t hash = hash_word(HASH_START, cairn_world_get_water(world, &water));
    hash = hash_word(hash, cairn_world_get_wind(world, &wind));
    return hash_bytes(hash_bytes(hash, &water, sizeof water), &wind, sizeof wind);
}
