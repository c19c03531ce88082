#include "input.h"

#include "persist/load.h"
#include "state/registry.h"

#include <errno.h>
#include <stdlib.h>

const char *engine_message(void) {
    const char *message = cairn_last_error().message;
    const char *colon = strstr(message, ": ");
    return colon ? colon + 2 : message;
}

exit_code refuse_input(const input *in) {
    bool has_met_limit = strstr(engine_message(), "memory limit") != NULL;
    return report_failure(EXIT_BAD_INPUT, "%s: %s%s", in->path, engine_message(),
                          has_met_limit ? ", with --memory-limit" : "");
}

static exit_code open_player(const options *o, const buffer *file, input *in) {
    in->player = cairn_create_player(file->data, file->size, o->worker_count);
    if (!in->player) {
        return refuse_input(in);
    }
    cairn_world_id id = cairn_player_world(in->player);
    in->world = cn_find_world(id.value);
    if (cairn_world_get_worker_count(id) != o->worker_count) {
        return report_failure(EXIT_UNSUPPORTED, "%d workers are not supported here", o->worker_count);
    }
    cairn_world_set_simd(id, o->simd);
    cairn_world_set_broad_phase(id, o->given & OPTION_GRID ? CAIRN_BROAD_PHASE_SPATIAL_HASH : CAIRN_BROAD_PHASE_TREE);
    cairn_player_set_keyframe_budget(in->player, 0);
    if (o->given & OPTION_MEMORY_LIMIT) {
        cairn_player_set_memory_limit(in->player, o->memory_limit);
    }
    return EXIT_OK;
}

exit_code open_input(const options *o, const char *path, input *in) {
    *in = (input){.path = path, .progress = start_progress(o, path)};
    buffer file = {0};
    exit_code code;
    if (!append_file(&file, path)) {
        code = report_failure(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    } else if (cn_is_save(file.data, file.size)) {
        in->save = file;
        return EXIT_OK;
    } else if (cn_is_recording(file.data, file.size)) {
        code = open_player(o, &file, in);
    } else {
        code = report_failure(EXIT_BAD_INPUT, "%s is neither a recording nor a save: %s", path,
                              file.size == 0 ? "it is empty" : "it does not start with CAIRNREC or CAIRNSAV");
    }
    free(file.data);
    return code;
}

exit_code open_recording(const options *o, const char *path, input *in) {
    exit_code code = open_input(o, path, in);
    if (code == EXIT_OK && !in->player) {
        return report_failure(EXIT_BAD_INPUT, "%s is a save, and not a recording; try cairn info or cairn diff", path);
    }
    return code;
}

void close_input(input *in) {
    cairn_destroy_player(in->player);
    free(in->save.data);
}

exit_code play_to(input *in, size_t cursor) {
    cairn_player *player = in->player;
    while (player->position.cursor < cursor && !cairn_player_has_diverged(player)) {
        if (cn_play_until(player, in->world, cursor, player->position.frame + 1) != CAIRN_OK) {
            // What fails once the replay has gone its own way is no fault of the file.
            return cairn_player_has_diverged(player) ? EXIT_OK : refuse_input(in);
        }
        show_progress(&in->progress, player->position.frame, player->index.info.frame_count);
    }
    return EXIT_OK;
}
