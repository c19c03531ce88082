// Rollback networking in miniature. A client hears each of a player's inputs some frames late. It guesses meanwhile,
// rolls back when it guessed wrong, and ends with the same bits as a server that knew every input in time.
#include <cairn/cairn.h>

#include <inttypes.h>
#include <stdio.h>

enum { FRAME_COUNT = 240, DELAY = 6, CRATE_COUNT = 8 };

/// N s
#define KICK 2000.0f

typedef struct game {
    cairn_world_id world;
    cairn_body_id ball;
} game;

static bool player_kicks(int frame) {
    return frame % 50 == 10;
}

static game create_game(void) {
    cairn_world_def world_def = cairn_default_world_def();
    cairn_world_id world = cairn_create_world(&world_def);
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_def body_def = cairn_default_body_def();
    body_def.position.y = -0.5;
    cairn_create_box_shape(cairn_create_body(world, &body_def), &shape_def, cairn_make_box(50, 0.5f, 50));

    body_def.type = CAIRN_BODY_DYNAMIC;
    for (int i = 0; i < CRATE_COUNT; i++) {
        body_def.position = (cairn_position){4, 0.25 + 0.5 * i, 0};
        cairn_create_box_shape(cairn_create_body(world, &body_def), &shape_def, cairn_make_box(0.25f, 0.25f, 0.25f));
    }
    body_def.position = (cairn_position){0, 0.5, 0.1};
    cairn_body_id ball = cairn_create_body(world, &body_def);
    cairn_create_sphere_shape(ball, &shape_def, (cairn_sphere){.radius = 0.5f});
    return (game){world, ball};
}

static void advance(game g, bool kicks) {
    if (kicks) {
        cairn_body_apply_linear_impulse_to_center(g.ball, (cairn_vec3){KICK, 0, 0}, true);
    }
    cairn_world_step(g.world, 1.0f / 60, 4);
}

/// Returns how many times it rolled back.
static int run_client(game client) {
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(client.world, DELAY);
    int rollback_count = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        // The client guesses that there is no kick, so hearing of one means going back to its frame.
        int heard_frame = frame - DELAY;
        int first_frame = frame;
        if (heard_frame >= 0 && player_kicks(heard_frame)) {
            cairn_snapshot_ring_restore(ring, heard_frame);
            first_frame = heard_frame;
            rollback_count++;
        }
        for (int replayed = first_frame; replayed <= frame; replayed++) {
            cairn_snapshot_ring_snapshot(ring, replayed);
            advance(client, replayed == heard_frame);
        }
    }
    cairn_destroy_snapshot_ring(ring);
    return rollback_count;
}

int main(void) {
    game server = create_game();
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        advance(server, player_kicks(frame));
    }

    game client = create_game();
    int rollback_count = run_client(client);

    uint64_t server_hash = cairn_world_hash(server.world);
    uint64_t client_hash = cairn_world_hash(client.world);
    printf("server %016" PRIx64 "\nclient %016" PRIx64 " after %d rollbacks\n", server_hash, client_hash,
           rollback_count);

    cairn_destroy_world(client.world);
    cairn_destroy_world(server.world);
    return server_hash == client_hash && cairn_last_error().code == CAIRN_OK ? 0 : 1;
}
