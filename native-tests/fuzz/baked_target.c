// Stored geometry: a baked decomposition past its checksum, or else a byte for an asset's type and then its source.
// What loads is sound, and is stored again as bytes that load as the same.
#include "fuzz/exhibits.h"
#include "fuzz/queries.h"
#include "fuzz/shape_checks.h"
#include "geometry/asset.h"
#include "state/registry.h"
#include "support/concave.h"
#include "support/forgery.h"
#include "support/geometry_checks.h"

#include <stdlib.h>

static void load_decomposition(uint8_t *data, size_t size) {
    uint64_t checksum = hash_bytes(HASH_START, data, size - sizeof checksum);
    memcpy(data + size - sizeof checksum, &checksum, sizeof checksum);
    cairn_decomposition *decomposition = cairn_load_decomposition(data, size);
    check_load_memory(size);
    if (decomposition) {
        check_decomposition(decomposition);
        cairn_destroy_decomposition(decomposition);
    } else {
        CHECK_EQUAL(cairn_last_error().code, CAIRN_ERROR_BAD_DATA);
    }
}

static void load_asset(const uint8_t *data, size_t size) {
    const asset *a;
    cairn_status status = cn_build_asset(data[0], data + 1, size - 1, &a);
    check_load_memory(size);
    if (status == CAIRN_OK) {
        check_asset(a, &(input){data, size});
        cn_release_asset(a);
    } else {
        CHECK_EQUAL(status, CAIRN_ERROR_BAD_DATA);
    }
}

static void run_baked(uint8_t *data, size_t size) {
    if (size >= sizeof(uint64_t) && data[0] == 'C') {
        load_decomposition(data, size);
    } else if (size > 0) {
        load_asset(data, size);
    }
}

static void take_assets(seed_fn *take, exhibit which) {
    cairn_world_id world = create_exhibit(which);
    const asset_list *assets = &cn_find_world(world.value)->state.assets;
    for (uint32_t i = 0; i < assets->count; i++) {
        size_t size = 1 + cn_asset_source_size(assets->data[i]);
        uint8_t *bytes = malloc(size);
        REQUIRE(bytes);
        bytes[0] = (uint8_t)assets->data[i]->type;
        cn_write_asset_source(assets->data[i], bytes + 1);
        take(exhibit_name(which), bytes, size);
        free(bytes);
    }
    close_world(world);
}

static void make_baked(seed_fn *take) {
    take_assets(take, EXHIBIT_ALL);
    take_assets(take, EXHIBIT_PLANAR);

    static soup ell;
    add_ell_to_soup(&ell);
    cairn_decomposition_def def = decomposition_def_of(&ell);
    cairn_decomposition *decomposition = cairn_decompose(&def);
    uint8_t bytes[1024];
    int size = cairn_bake_decomposition(decomposition, bytes, sizeof bytes);
    if (CHECK_BETWEEN(size, 1, sizeof bytes)) {
        take("decomposition", bytes, (size_t)size);
    }
    cairn_destroy_decomposition(decomposition);
}

/// Both formats are mostly words: from the start of a decomposition, and after the type of an asset.
static bool mutate_word(mutant *m) {
    uint32_t word;
    if (m->size <= sizeof word || random_below(&m->random, 2) == 0) {
        return false;
    }
    size_t first = m->data[0] != 'C';
    uint8_t *place =
        m->data + first + sizeof word * random_below(&m->random, (uint32_t)((m->size - first) / sizeof word));
    memcpy(&word, place, sizeof word);
    word = forge_word(word, &m->random);
    memcpy(place, &word, sizeof word);
    return true;
}

const fuzz_target baked_target = {"baked", run_baked, make_baked, mutate_word};
