// Sequences of calls on an exhibit, valid and not. After each the world is sound, and a refused one has changed
// nothing. A restore and a load give back what was kept, and a recording of it all replays without a difference.
#include "fuzz/commands.h"
#include "fuzz/exhibits.h"
#include "fuzz/handle_calls.h"
#include "fuzz/queries.h"
#include "fuzz/ragdoll_calls.h"
#include "fuzz/world_checks.h"
#include "support/random_calls.h"
#include "support/random_geometry.h"
#include "support/saves.h"

enum { MOST_CALLS = 64, MOST_BODIES = 96, IS_RECORDED = 0x80 };

typedef struct sequence {
    cairn_world_id world;
    input in;
    kept_handles handles;
    cairn_snapshot *snapshot;
    cairn_save *save;
    uint64_t snapshot_hash, save_hash;
} sequence;

static void make_command(sequence *s) {
    submit_command(s->world, take_command_number(&s->in), &s->in);
}

static void step(sequence *s) {
    for (uint32_t count = 1 + take_below(&s->in, 4); count > 0; count--) {
        check_step(s->world);
    }
}

/// It is valid in a tame world, and may be refused in this one.
static void make_tame_call(sequence *s) {
    test_random random = take_random(&s->in);
    make_random_call(s->world, &random);
}

static void query(sequence *s) {
    uint64_t hash = cairn_world_hash(s->world);
    ask_query(s->world, &s->in);
    cairn_geometry geometry = take_geometry(&s->in);
    ask_about_geometry(geometry, &s->in);
    destroy_random_geometry(&geometry);
    CHECK_EQUAL(cairn_world_hash(s->world), hash);
}

static void use_handles(sequence *s) {
    if (take_below(&s->in, 4) == 0) {
        keep_handles(s->world, &s->handles, &s->in);
    } else {
        call_through_handle(&s->handles, &s->in);
    }
}

static void use_ragdoll(sequence *s) {
    call_on_ragdoll(s->world, &s->in);
}

static void add_flat_shape(sequence *s) {
    cairn_body_id bodies[MOST_BODIES] = {0};
    int count = cairn_world_get_bodies(s->world, bodies, MOST_BODIES);
    cairn_body_id body = bodies[take_below(&s->in, count > 0 && count < MOST_BODIES ? (uint32_t)count : 1)];
    cairn_shape_def_2d def = cairn_default_shape_def_2d();
    def.density += take_number(&s->in);
    cairn_geometry_2d geometry = take_geometry_2d(&s->in);
    cairn_create_shape_2d(body, &def, &geometry);
}

/// What no command can be given as it stands: a soft body's mesh, or a 2D world's geometry.
static void add_built_object(sequence *s) {
    if (cairn_world_get_dimension(s->world) == 2) {
        add_flat_shape(s);
        return;
    }
    static triangles t;
    uint32_t kind = take_below(&s->in, 4);
    cairn_soft_body_def def = cairn_default_soft_body_def((cairn_soft_body_type)(kind % 3));
    def.enable_self_collision = take_below(&s->in, 2);
    float size = take_number(&s->in);
    if (kind == CAIRN_SOFT_CLOTH) {
        int count_x = (int)take_below(&s->in, 6);
        cairn_create_cloth(s->world, &def, count_x, (int)take_below(&s->in, 6), size);
        return;
    }
    take_triangles(&s->in, &t);
    cairn_soft_mesh mesh = {t.vertices, t.vertex_count, t.indices, t.index_count, size};
    if (kind == CAIRN_SOFT_ROPE) {
        cairn_create_rope(s->world, &def, t.vertices, t.vertex_count);
    } else {
        (kind == CAIRN_SOFT_CLOSED ? cairn_create_soft_body : cairn_create_mesh_cloth)(s->world, &def, &mesh);
    }
}

static void travel(sequence *s) {
    uint32_t way = take_below(&s->in, 5);
    if (way == 0) {
        s->snapshot_hash = cairn_world_hash(s->world);
        CHECK_OK(cairn_world_snapshot(s->world, s->snapshot));
    } else if (way == 1 && cairn_world_restore(s->world, s->snapshot) == CAIRN_OK) {
        CHECK_EQUAL(cairn_world_hash(s->world), s->snapshot_hash);
    } else if (way == 2 || way == 3) {
        cairn_save_def def = cairn_default_save_def();
        def.omit_continuation = way == 3;
        s->save_hash = cairn_world_hash(s->world);
        CHECK_OK(cairn_world_save(s->world, &def, s->save));
    } else if (way == 4 && cairn_save_size(s->save) > 0 && CHECK_OK(load_into(s->world, s->save))) {
        CHECK_EQUAL(cairn_world_hash(s->world), s->save_hash);
    }
}

/// None of these may change any result.
static void change_how_it_runs(sequence *s) {
    uint32_t way = take_below(&s->in, 3);
    if (way == 0) {
        cairn_world_set_simd(s->world, (cairn_simd)take_below(&s->in, 8));
    } else if (way == 1) {
        cairn_world_set_broad_phase(s->world, (cairn_broad_phase)take_below(&s->in, 3));
    } else {
        cairn_world_set_cell_size(s->world, take_extreme(&s->in));
    }
}

static void make_call(sequence *s) {
    static void (*const calls[])(sequence *) = {
        step,           make_command,       make_command,
        make_command,   make_command,       make_command,
        make_command,   make_command,       step,
        make_tame_call, make_tame_call,     query,
        use_handles,    use_ragdoll,        add_built_object,
        travel,         change_how_it_runs,
    };
    void (*call)(sequence *) = calls[take_below(&s->in, LENGTH_OF(calls))];
    uint64_t hash = cairn_world_hash(s->world);
    cairn_clear_error();
    call(s);
    cairn_error error = cairn_last_error();
    if (error.code != CAIRN_OK) {
        // A step that meets the pair limit has updated contacts, and a tame call may be several.
        bool may_change = error.code == CAIRN_ERROR_LIMIT_EXCEEDED || call == make_tame_call;
        if (!may_change && !CHECK_EQUAL(cairn_world_hash(s->world), hash)) {
            test_note("%s", error.message);
        }
        check_clear_refusal();
    }
    check_world(s->world);
}

static void check_replay(const cairn_recording *recording, uint64_t final_hash) {
    cairn_player *player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1);
    while (CHECK(player != NULL) && cairn_player_step_frame(player)) {
    }
    if (!CHECK_OK(cairn_player_status(player))) {
        test_note("%s", cairn_last_error().message);
    }
    if (cairn_player_get_info(player).can_compare) {
        CHECK_EQUAL(cairn_player_get_divergence(player).kind, CAIRN_DIVERGENCE_NONE);
        CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), final_hash);
    }
    cairn_destroy_player(player);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a target's signature
static void run_calls(uint8_t *data, size_t size) {
    sequence s = {.in = {data, size}, .snapshot = cairn_create_snapshot(), .save = cairn_create_save()};
    uint32_t opening = take_byte(&s.in);
    exhibit which = (exhibit)(opening % IS_RECORDED % EXHIBIT_COUNT);
    s.world = create_exhibit(which == EXHIBIT_ALL ? EXHIBIT_PLANAR : which); // which would only be slower
    keep_handles(s.world, &s.handles, &(input){0});
    cairn_recording *recording = opening & IS_RECORDED ? cairn_create_recording() : NULL;
    if (recording) {
        CHECK_OK(cairn_start_recording(s.world, recording));
    }
    for (int i = 0; i < MOST_CALLS && s.in.remaining > 0 && !test_has_failed(); i++) {
        test_context("call %d", i);
        if (cairn_world_get_bodies(s.world, NULL, 0) < MOST_BODIES) {
            make_call(&s);
        }
    }
    test_context("after the calls");
    check_save_round_trip(s.world);
    if (recording && CHECK_OK(cairn_stop_recording(s.world))) {
        check_replay(recording, cairn_world_hash(s.world));
    }
    cairn_destroy_recording(recording);
    cairn_destroy_save(s.save);
    cairn_destroy_snapshot(s.snapshot);
    CHECK_OK(cairn_destroy_world(s.world));
}

static void make_sequences(seed_fn *take) {
    make_random_seeds(take, 40, 80);
}

const fuzz_target calls_target = {"calls", run_calls, make_sequences, NULL};
