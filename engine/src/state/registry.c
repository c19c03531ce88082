#include "state/registry.h"

#include <stdatomic.h>

// Ids count up, and a world sits at its id modulo the table's size. A look-up compares the id in the table, so a stale
// one never touches a world that another thread may be destroying.
static _Atomic uint32_t ids[CAIRN_MAX_WORLDS];
static world *_Atomic worlds[CAIRN_MAX_WORLDS];
static _Atomic uint32_t last_id;

bool cn_register_world(world *w) {
    for (uint32_t attempt = 0; attempt <= 2 * CAIRN_MAX_WORLDS; attempt++) {
        uint32_t id = atomic_fetch_add(&last_id, 1) + 1;
        world *vacant = NULL;
        if (id != 0 && atomic_compare_exchange_strong(&worlds[id % CAIRN_MAX_WORLDS], &vacant, w)) {
            w->id = id;
            atomic_store(&ids[id % CAIRN_MAX_WORLDS], id);
            return true;
        }
    }
    return false;
}

void cn_unregister_world(const world *w) {
    atomic_store(&ids[w->id % CAIRN_MAX_WORLDS], 0);
    atomic_store(&worlds[w->id % CAIRN_MAX_WORLDS], NULL);
}

world *cn_find_world(uint32_t id) {
    bool is_live = id != 0 && atomic_load(&ids[id % CAIRN_MAX_WORLDS]) == id;
    return is_live ? atomic_load(&worlds[id % CAIRN_MAX_WORLDS]) : NULL;
}
