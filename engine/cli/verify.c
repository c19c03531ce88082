// `cairn verify`: replays a recording, and says where this build first differs from it.
#include "input.h"
#include "names.h"

static const struct {
    const char *kind;
    const char *phrase;
} DIVERGENCES[] = {
    [CAIRN_DIVERGENCE_STATE] = {"state", "the world's hash differs"},
    [CAIRN_DIVERGENCE_EVENTS] = {"events", "other touches begin or end, or other bodies fall asleep"},
    [CAIRN_DIVERGENCE_KEY] = {"id", "an object has another id, or is gone"},
    [CAIRN_DIVERGENCE_QUERY] = {"query", "a query gets another answer"},
    [CAIRN_DIVERGENCE_CALLBACKS] = {"callbacks", "the callbacks are asked about other pairs"},
};

static void put_divergence(const input *in, cairn_divergence found) {
    record r = record_of(in, (size_t)found.offset);
    begin_group("divergence");
    put_string("kind", DIVERGENCES[found.kind].kind);
    put_number("frame", (uint64_t)found.frame);
    if (in->player->position.frame == found.frame) {
        put_number("step", in->world->state.core.step_count);
    }
    put_number("offset", found.offset);
    put_string("call", r.tag == RECORD_QUERY ? query_name(read_u32(&r.payload)) : command_name(r.tag));
    if (found.kind == CAIRN_DIVERGENCE_KEY) {
        put_number("recorded", found.recorded);
        put_number("replayed", found.replayed);
    } else if (found.kind != CAIRN_DIVERGENCE_CALLBACKS) {
        put_hash("recorded", found.recorded);
        put_hash("replayed", found.replayed);
    }
    end_group();
}

static exit_code begin_verdict(const input *in) {
    const cairn_recording_info *info = &in->player->index.info;
    cairn_divergence found = cairn_player_get_divergence(in->player);
    if (found.kind != CAIRN_DIVERGENCE_NONE) {
        begin_report("diverged", "%s diverges in frame %d: %s", in->path, found.frame, DIVERGENCES[found.kind].phrase);
        put_divergence(in, found);
        return EXIT_DIFFERENT;
    }
    if (info->ending != CAIRN_RECORDING_COMPLETE) {
        cn_refuse_ending(&in->player->index);
        begin_report(ending_name(info->ending), "%s: %s; up to there it %s", in->path, engine_message(),
                     info->can_compare ? "matches" : "replays, but its hashes cannot be compared");
        return info->ending == CAIRN_RECORDING_DAMAGED ? EXIT_BAD_INPUT : EXIT_INCONCLUSIVE;
    }
    if (!info->can_compare && info->simulation_version == SIMULATION_VERSION) {
        begin_report("notCompared",
                     "%s replays, but its hashes cannot be compared: its saves hold another release's caches",
                     in->path);
        return EXIT_INCONCLUSIVE;
    }
    if (!info->can_compare) {
        begin_report("notCompared",
                     "%s replays, but its hashes cannot be compared: it is from simulation version %u, and this is %d",
                     in->path, info->simulation_version, SIMULATION_VERSION);
        return EXIT_INCONCLUSIVE;
    }
    begin_report("match", "%s: all %d frames match", in->path, info->frame_count);
    return EXIT_OK;
}

static exit_code report_verdict(const input *in) {
    cairn_world_id id = cairn_player_world(in->player);
    exit_code code = begin_verdict(in);
    put_number("frames", (uint64_t)in->player->index.info.frame_count);
    put_string("ending", ending_name(in->player->index.info.ending));
    put_flag("canCompare", in->player->index.info.can_compare);
    if (code != EXIT_DIFFERENT) {
        put_hash("hash", cairn_world_hash(id));
    }
    put_string("simd", simd_name(cairn_world_get_simd(id)));
    put_number("workers", (uint64_t)cairn_world_get_worker_count(id));
    return end_report(code);
}

exit_code run_verify(const options *o) {
    input in;
    exit_code code = open_recording(o, o->paths[0], &in);
    code = code == EXIT_OK ? play_to(&in, in.player->index.end) : code;
    code = code == EXIT_OK ? report_verdict(&in) : code;
    close_input(&in);
    return code;
}
