// `cairn replay`: runs a recording to its end, for its trace or its profile, and says whether this build repeats it.
#include "input.h"
#include "json_report.h"
#include "names.h"

#include <inttypes.h>
#include <stdlib.h>

static exit_code play(input *in, const options *o, buffer *profiles) {
    cairn_world_id id = cairn_player_world(in->player);
    while (cairn_player_step_frame(in->player)) {
        int frame = cairn_player_get_frame(in->player);
        if (o->given & OPTION_TRACE) {
            printf("%d %016" PRIx64 " %016" PRIx64 "\n", frame, cairn_world_hash(id), cairn_player_digest(in->player));
        }
        cairn_profile profile = cairn_world_get_profile(id);
        if ((o->given & OPTION_JSON) && !append_to_buffer(profiles, &profile, sizeof profile)) {
            return report_failure(EXIT_BAD_INPUT, "out of memory");
        }
        show_progress(&in->progress, frame, in->player->index.info.frame_count);
    }
    return cairn_player_status(in->player) == CAIRN_OK ? EXIT_OK : refuse_input(in);
}

static exit_code report_result(const input *in, const options *o, const buffer *profiles) {
    cairn_world_id id = cairn_player_world(in->player);
    const char *simd = simd_name(cairn_world_get_simd(id));
    int frame_count = cairn_player_get_frame(in->player);
    if ((o->given & OPTION_JSON) && !print_json_report(in->player, simd, profiles->data, (size_t)frame_count)) {
        return report_failure(EXIT_BAD_INPUT, "out of memory");
    }
    report_as_json(false);
    if (cairn_player_has_diverged(in->player)) {
        return report_failure(EXIT_DIFFERENT, "%s: diverged after %d matching steps", in->path,
                              cairn_player_get_divergence(in->player).frame - 1);
    }
    if (!in->player->index.info.can_compare) {
        return report_failure(EXIT_INCONCLUSIVE, "%s: its hashes are from another release, and cannot be compared",
                              in->path);
    }
    if (o->given & (OPTION_JSON | OPTION_TRACE)) {
        return EXIT_OK;
    }
    begin_report("match", "%s: all %d steps match (simd %s, workers %d)", in->path, frame_count, simd,
                 cairn_world_get_worker_count(id));
    return end_report(EXIT_OK);
}

exit_code run_replay(const options *o) {
    input in;
    buffer profiles = {0};
    exit_code code = open_recording(o, o->paths[0], &in);
    code = code == EXIT_OK ? play(&in, o, &profiles) : code;
    code = code == EXIT_OK ? report_result(&in, o, &profiles) : code;
    free(profiles.data);
    close_input(&in);
    return code;
}
