#include "dynamics/coloring.h"

bool cn_reserve_manifold_blocks(world *w, uint32_t manifold_count) {
    uint32_t block_count = min_u32(manifold_count, manifold_count / BLOCK_LANES + BUCKET_COUNT);
    return array_reserve(w->state.manifold_blocks, block_count) && array_reserve(w->state.block_labels, block_count);
}

/// The first free colour, or COLOR_COUNT. Contacts with an immovable body count down from the last, so that they are
/// solved last and win.
static uint32_t choose_color(const body *a, const body *b) {
    if (a->type == CAIRN_BODY_DYNAMIC) {
        uint64_t free_colors = ~(a->colors | b->colors);
        return free_colors != 0 ? lowest_bit(free_colors) : COLOR_COUNT;
    }
    for (uint32_t color = COLOR_COUNT; color-- > 0;) {
        if (!(b->colors >> color & 1)) {
            return color;
        }
    }
    return COLOR_COUNT;
}

static void toggle_color(world *w, const contact *c, uint32_t bucket) {
    for (int side = 0; side < 2 && bucket != OVERFLOW_BUCKET; side++) {
        if (body_at(w, c->bodies[side])->type == CAIRN_BODY_DYNAMIC) {
            edit_body(w, c->bodies[side])->colors ^= UINT64_C(1) << (bucket / BUCKETS_PER_COLOR);
        }
    }
}

static bool has_sphere(const world *w, const contact *c) {
    return shape_at(w, c->shapes[0])->type == CAIRN_SHAPE_SPHERE ||
           shape_at(w, c->shapes[1])->type == CAIRN_SHAPE_SPHERE;
}

/// One that gains points is moved to another bucket, but there is no time for that when it is settled on a floor of
/// tiles.
static bool may_count_as_single(const world *w, const contact *c, const manifold_record *record) {
    bool is_on_dynamic = !(record->flags & MANIFOLD_IMMOVABLE_A);
    return record->point_count <= 1.0f && (is_on_dynamic || is_piece(c) || has_sphere(w, c));
}

static uint32_t choose_bucket(const world *w, const contact *c, const manifold_record *record) {
    uint32_t color = choose_color(body_at(w, c->bodies[0]), body_at(w, c->bodies[1]));
    return color == COLOR_COUNT ? OVERFLOW_BUCKET : color * BUCKETS_PER_COLOR + may_count_as_single(w, c, record);
}

bool cn_fits_lane(const world *w, const contact *c, uint32_t point_count) {
    return point_count == 1 || w->state.block_labels.data[c->place / BLOCK_LANES].bucket % BUCKETS_PER_COLOR == 0;
}

bool cn_suits_bucket(const world *w, const manifold_record *record, uint32_t bucket) {
    if (bucket == OVERFLOW_BUCKET) {
        return true;
    }
    const contact *c = contact_at(w, record->pair.contact);
    uint64_t taken = body_at(w, c->bodies[0])->colors | body_at(w, c->bodies[1])->colors;
    bool has_room = bucket % BUCKETS_PER_COLOR == 0 || may_count_as_single(w, c, record);
    return has_room && !(taken >> bucket / BUCKETS_PER_COLOR & 1);
}

void cn_add_to_solver(world *w, const manifold_record *record) {
    cn_add_to_bucket(w, record, choose_bucket(w, contact_at(w, record->pair.contact), record));
}

void cn_add_to_bucket(world *w, const manifold_record *record, uint32_t bucket) {
    world_state *state = &w->state;
    contact *c = edit_contact(w, record->pair.contact);
    toggle_color(w, c, bucket);

    uint32_t *open_block = &state->core.open_blocks[bucket];
    if (*open_block == NONE) {
        *open_block = state->manifold_blocks.count;
        array_push(state->manifold_blocks, (manifold_block){0});
        array_push(state->block_labels, (block_label){.bucket = (uint16_t)bucket});
    }
    block_label *label = &state->block_labels.data[*open_block];
    c->home = HOME_SOLVER;
    c->place = *open_block * BLOCK_LANES + label->lane_count++;
    if (label->lane_count == BLOCK_LANES) {
        *open_block = NONE;
    }

    manifold_block *block = block_of(w, c);
    write_lane(block, lane_in_block(c), record);
    for (int side = 0; side < 2; side++) {
        block->slots[side][lane_in_block(c)] = body_at(w, c->bodies[side])->slot;
    }
}

/// Fills an emptied block's place with the last block.
static void remove_block(world *w, uint32_t index) {
    world_state *state = &w->state;
    uint32_t last = --state->manifold_blocks.count;
    block_label label = state->block_labels.data[--state->block_labels.count];
    if (index == last) {
        return;
    }
    state->manifold_blocks.data[index] = state->manifold_blocks.data[last];
    state->block_labels.data[index] = label;
    for (uint32_t lane = 0; lane < label.lane_count; lane++) {
        edit_contact(w, state->manifold_blocks.data[index].contact[lane])->place = index * BLOCK_LANES + lane;
    }
    if (state->core.open_blocks[label.bucket] == last) {
        state->core.open_blocks[label.bucket] = index;
    }
}

void cn_remove_from_solver(world *w, uint32_t contact_index) {
    world_state *state = &w->state;
    const contact *c = contact_at(w, contact_index);
    uint32_t bucket = state->block_labels.data[c->place / BLOCK_LANES].bucket;
    toggle_color(w, c, bucket);

    // The open block's last lane fills the hole. If the bucket has no open block, the hole's own becomes it.
    uint32_t *open_block = &state->core.open_blocks[bucket];
    uint32_t donor = *open_block != NONE ? *open_block : c->place / BLOCK_LANES;
    uint32_t donor_lane = --state->block_labels.data[donor].lane_count;
    manifold_record moved;
    read_lane(&state->manifold_blocks.data[donor], donor_lane, &moved);
    write_lane(block_of(w, c), lane_in_block(c), &moved);
    edit_contact(w, moved.pair.contact)->place = c->place;
    write_lane(&state->manifold_blocks.data[donor], donor_lane, &(manifold_record){0});

    *open_block = donor_lane > 0 ? donor : NONE;
    if (donor_lane == 0) {
        remove_block(w, donor);
    }
}
