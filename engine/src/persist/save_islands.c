// The continuation's islands: the index of each, and the order of its bodies. Without it each body starts alone.
// Either way, loading the touches and the joints then merges whatever they link.
#include "dynamics/awake.h"
#include "dynamics/island.h"
#include "persist/save_sections.h"

static const field island_fields[] = {
    SAVED(member, island, BITS, ANY),
    SAVED_AS("first_body", member.body, BITS, ANY),
    SAVED(member, has_lost_links, BOOL, ANY),
    SAVED(member, born_step, BITS, ANY),
    {0},
};

static_assert(sizeof(island) == 24, "a new member needs a field above");

static void write_islands(saver *s) {
    for (uint32_t index = 0; index < s->w->state.islands.count; index++) {
        if (pool_is_live(s->w->state.islands, index)) {
            const island *group = island_at(s->w, index);
            cn_put_record(s, &(save_record){.member = {group->first_body, index, group->lost_links, group->born_step}});
        }
    }
}

static bool needs_island(const world *w, uint32_t index) {
    return pool_is_live(w->state.bodies, index) && can_be_awake(body_at(w, index)) && body_at(w, index)->island == NONE;
}

static cairn_status open_islands(loader *l) {
    return open_pool(l, l->w->state.islands, SECTION_ISLANDS, SECTION_FREE_ISLANDS);
}

static cairn_status read_island(loader *l, const save_record *record) {
    const saved_member *saved = &record->member;
    if (!needs_island(l->w, saved->body)) {
        return REFUSE_RECORD("first_body must be one that can be awake, and is in no other island");
    }
    cairn_status status = aim_pool(l->w->state.islands, saved->island);
    if (status == CAIRN_OK) {
        cn_join_new_island(l->w, saved->body);
        island *group = table_edit(l->w->state.islands, saved->island);
        group->lost_links = saved->has_lost_links;
        group->born_step = saved->born_step;
    }
    return status;
}

const save_section cn_island_section = {
    .tag = "isle",
    .name = "save.islands",
    .fields = island_fields,
    .is_continuation = true,
    .write = write_islands,
    .begin = open_islands,
    .read = read_island,
};

static const field member_fields[] = {
    SAVED(member, island, BITS, ANY),
    SAVED(member, body, BITS, ANY),
    {0},
};

/// All but the first of each island.
static void write_members(saver *s) {
    for (uint32_t index = 0; index < s->w->state.islands.count; index++) {
        if (!pool_is_live(s->w->state.islands, index)) {
            continue;
        }
        FOR_EACH_ISLAND_BODY (member, s->w, index) {
            if (member != island_at(s->w, index)->first_body) {
                cn_put_record(s, &(save_record){.member = {.body = member, .island = index}});
            }
        }
    }
}

static cairn_status read_member(loader *l, const save_record *record) {
    world *w = l->w;
    const saved_member *saved = &record->member;
    if (!needs_island(w, saved->body) || !pool_is_live(w->state.islands, saved->island) ||
        is_awake(body_at(w, saved->body)) != is_awake(body_at(w, island_at(w, saved->island)->first_body))) {
        return REFUSE_RECORD("body must be in no other island, and awake only if this one is");
    }
    cn_join_island(w, saved->island, saved->body);
    return CAIRN_OK;
}

const save_section cn_island_member_section = {
    .tag = "memb",
    .name = "save.island_members",
    .fields = member_fields,
    .is_continuation = true,
    .write = write_members,
    .read = read_member,
};

static void write_free_islands(saver *s) {
    FOR_EACH_FREE (index, s->w->state.islands) {
        cn_put_record(s, &(save_record){.index = index});
    }
}

static cairn_status read_free_island(loader *l, const save_record *record) {
    return place_free_index(l, l->w->state.islands, record->index);
}

static cairn_status isolate_the_rest(loader *l) {
    for (uint32_t index = 0; index < l->w->state.bodies.count; index++) {
        if (needs_island(l->w, index)) {
            cn_join_new_island(l->w, index);
        }
    }
    return CAIRN_OK;
}

const save_section cn_free_island_section = {
    .tag = "xisl",
    .name = "save.free_islands",
    .fields = cn_saved_index_fields,
    .is_continuation = true,
    .write = write_free_islands,
    .read = read_free_island,
    .end = isolate_the_rest,
    .rebuild = isolate_the_rest,
};
