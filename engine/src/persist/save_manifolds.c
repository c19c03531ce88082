// The continuation's manifolds: what the description leaves out of each, and the lanes of those that are awake.
// Without it, they are coloured afresh, and collided and mixed again before they are next solved.
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/mixing.h"
#include "persist/save_contacts.h"

/// These follow from the contact, and workers rely on them to keep out of each other's bodies.
enum { STRUCTURAL_FLAGS = MANIFOLD_IMMOVABLE_A | MANIFOLD_PIECE };

static const field manifold_fields[] = {
    SAVED(manifold, turn_a, VECTOR, VAST),
    SAVED(manifold, turn_b, VECTOR, VAST),
    SAVED(manifold, flags, BITS, ANY),
    SAVED(manifold, rolling_limit, FLOAT, MAGNITUDE),
    SAVED(manifold, surface_velocity, VECTOR, VAST),
    {0},
};

static_assert(sizeof(manifold_record) == 280, "a new member needs a field above, or in a place");

static void write_manifolds(saver *s) {
    for (uint32_t place = 0; place < s->places.count; place++) {
        manifold_record record = cn_read_manifold(s->w, contact_at(s->w, s->places.data[place]));
        saved_manifold saved = {vec3_from(record.turns[0]), vec3_from(record.turns[1]), record.flags,
                                record.rolling_limit, vec3_from(record.surface_velocity)};
        cn_put_record(s, &(save_record){.manifold = saved});
    }
}

/// A copy of a manifold, as mixing its materials now would leave it. No callback is asked.
static manifold_record mixed_afresh(world *w, const manifold_record *record) {
    manifold_record mixed = *record;
    cn_mix_materials(w, contact_at(w, record->pair.contact), &mixed);
    return mixed;
}

static cairn_status require_manifolds(loader *l) {
    bool has_each = record_count(l, SECTION_MANIFOLDS) == l->places.count;
    return has_each ? CAIRN_OK : REFUSE_RECORD("save.manifolds must have a record for each place");
}

static cairn_status read_manifold(loader *l, const save_record *record) {
    const saved_manifold *saved = &record->manifold;
    manifold_record *own = &l->places.data[l->ordinal].manifold;
    if ((saved->flags ^ mixed_afresh(l->w, own).flags) & STRUCTURAL_FLAGS) {
        return REFUSE_RECORD("flags do not suit the shapes");
    }
    store_vec3(own->turns[0], saved->turn_a);
    store_vec3(own->turns[1], saved->turn_b);
    own->flags = saved->flags;
    own->rolling_limit = saved->rolling_limit;
    store_vec3(own->surface_velocity, saved->surface_velocity);
    return CAIRN_OK;
}

/// One that is woken within a step is solved before it can be mixed again, so it needs all of this now.
static cairn_status rebuild_manifolds(loader *l) {
    for (uint32_t i = 0; i < l->places.count; i++) {
        manifold_record *own = &l->places.data[i].manifold;
        manifold_record mixed = mixed_afresh(l->w, own);
        own->flags = mixed.flags | MANIFOLD_REMIX;
        own->rolling_limit = mixed.rolling_limit;
        memcpy(own->surface_velocity, mixed.surface_velocity, sizeof own->surface_velocity);
    }
    return CAIRN_OK;
}

const save_section cn_manifold_section = {
    .tag = "mani",
    .name = "save.manifolds",
    .fields = manifold_fields,
    .is_continuation = true,
    .write = write_manifolds,
    .begin = require_manifolds,
    .read = read_manifold,
    .rebuild = rebuild_manifolds,
};

static const field block_fields[] = {
    SAVED(block, bucket, BITS, ANY),
    SAVED(block, lane_count, BITS, ANY),
    SAVED(block, places[0], BITS, ANY),
    SAVED(block, places[1], BITS, ANY),
    SAVED(block, places[2], BITS, ANY),
    SAVED(block, places[3], BITS, ANY),
    SAVED(block, places[4], BITS, ANY),
    SAVED(block, places[5], BITS, ANY),
    SAVED(block, places[6], BITS, ANY),
    SAVED(block, places[7], BITS, ANY),
    {0},
};

static void write_blocks(saver *s) {
    const world_state *state = &s->w->state;
    for (uint32_t index = 0; index < state->block_labels.count; index++) {
        block_label label = state->block_labels.data[index];
        saved_block saved = {.bucket = label.bucket, .lane_count = label.lane_count};
        for (uint32_t lane = 0; lane < label.lane_count; lane++) {
            saved.places[lane] = s->place_of.data[state->manifold_blocks.data[index].contact[lane]];
        }
        cn_put_record(s, &(save_record){.block = saved});
    }
}

static cairn_status fill_lane(loader *l, uint32_t place, uint32_t bucket) {
    const manifold_record *record = place < l->places.count ? &l->places.data[place].manifold : NULL;
    const contact *c = record ? contact_at(l->w, record->pair.contact) : NULL;
    if (!c || is_touching(c) || !is_awake(body_at(l->w, c->bodies[1])) || !cn_suits_bucket(l->w, record, bucket)) {
        return REFUSE_RECORD("each place must be awake, in no other lane, and suited to the bucket");
    }
    cn_restore_manifold(l->w, record, bucket);
    return CAIRN_OK;
}

static cairn_status read_block(loader *l, const save_record *record) {
    const saved_block *saved = &record->block;
    if (saved->bucket >= BUCKET_COUNT || saved->lane_count == 0 || saved->lane_count > BLOCK_LANES) {
        return REFUSE_RECORD("bucket or lane_count is out of range");
    }
    uint32_t *open_block = &l->w->state.core.open_blocks[saved->bucket];
    uint32_t earlier_open_block = *open_block;
    if (earlier_open_block != NONE && saved->lane_count < BLOCK_LANES) {
        return REFUSE_RECORD("a bucket can have only one block that is not full");
    }
    *open_block = NONE;
    cairn_status status = CAIRN_OK;
    for (uint32_t lane = 0; lane < saved->lane_count && status == CAIRN_OK; lane++) {
        status = fill_lane(l, saved->places[lane], saved->bucket);
    }
    *open_block = earlier_open_block != NONE ? earlier_open_block : *open_block;
    return status;
}

/// With a continuation, these are the ones that are asleep.
static cairn_status house_the_rest(loader *l) {
    for (uint32_t i = 0; i < l->places.count; i++) {
        const manifold_record *record = &l->places.data[i].manifold;
        if (!is_touching(contact_at(l->w, record->pair.contact))) {
            cn_restore_manifold(l->w, record, NONE);
        }
    }
    return CAIRN_OK;
}

const save_section cn_block_section = {
    .tag = "bloc",
    .name = "save.blocks",
    .fields = block_fields,
    .is_continuation = true,
    .write = write_blocks,
    .read = read_block,
    .end = house_the_rest,
    .rebuild = house_the_rest,
};
