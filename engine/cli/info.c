// `cairn info`: describes a recording or a save, without simulating.
#include "names.h"
#include "save_view.h"
#include "timeline.h"

#include <inttypes.h>

static void put_world(const save_view *view) {
    literal name = {0};
    add_string(&name, view->world.def.name ? view->world.def.name : "");
    put_literal("name", &name);
    put_number("step", view->world.step_count);

    literal callbacks = {"["};
    for (uint32_t bit = 1; bit <= CAIRN_CALLBACK_PRE_SOLVE; bit *= 2) {
        if (view->world.callbacks & bit) {
            add_format(&callbacks, "%s\"%s\"", callbacks.text[1] ? ", " : "", callback_name(bit));
        }
    }
    add_format(&callbacks, "]");
    put_literal("callbacks", &callbacks);

    begin_group("records");
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        uint32_t count = view->directory.sections[id].count;
        if (id == SECTION_BODIES || (count > 0 && id != SECTION_WORLD && !cn_save_section(id)->is_continuation)) {
            put_number(section_name(id), count);
        }
    }
    end_group();
}

static exit_code describe_save(const input *in, const save_view *view) {
    const cairn_load_report *report = &view->directory.report;
    begin_report("save", "%s is a save of %u bodies after step %" PRIu64, in->path,
                 view->directory.sections[SECTION_BODIES].count, view->world.step_count);
    put_number("bytes", in->save.size);
    put_number("formatVersion", report->format_version);
    put_number("simulationVersion", report->simulation_version);
    put_string("continuation", continuation_name(report->continuation));
    put_number("omittedGeometry", view->omitted_count);
    put_world(view);
    return end_report(EXIT_OK);
}

static exit_code describe_recording(const input *in, const save_view *opening, uint64_t last_step) {
    const cairn_recording_info *info = &in->player->index.info;
    if (info->ending == CAIRN_RECORDING_COMPLETE) {
        begin_report("recording", "%s is a recording of %d frames", in->path, info->frame_count);
    } else {
        cn_refuse_ending(&in->player->index);
        begin_report("recording", "%s: %s", in->path, engine_message());
    }
    put_number("bytes", in->player->size);
    put_number("formatVersion", info->format_version);
    put_number("simulationVersion", info->simulation_version);
    put_flag("canCompare", info->can_compare);
    put_string("ending", ending_name(info->ending));
    put_number("frames", (uint64_t)info->frame_count);
    put_number("lastStep", last_step);
    put_number("commands", (uint64_t)info->command_count);
    put_number("queries", (uint64_t)info->query_count);
    put_number("snapshots", (uint64_t)info->snapshot_count);
    put_number("restores", (uint64_t)info->restore_count);
    put_number("saves", (uint64_t)info->save_count);
    put_number("assets", (uint64_t)info->asset_count);
    begin_group("start");
    put_world(opening);
    end_group();
    if (info->ending == CAIRN_RECORDING_COMPLETE) {
        return end_report(EXIT_OK);
    }
    return end_report(info->ending == CAIRN_RECORDING_DAMAGED ? EXIT_BAD_INPUT : EXIT_INCONCLUSIVE);
}

/// The file itself, or the save that a recording opens with.
static reader first_save(const input *in) {
    if (!in->player) {
        return (reader){in->save.data, in->save.size, false};
    }
    record r = record_of(in, FILE_HEADER_SIZE);
    while (r.tag != RECORD_SAVE) {
        r = record_of(in, r.end);
    }
    read_u64(&r.payload);
    return r.payload;
}

static exit_code describe(const input *in) {
    reader save = first_save(in);
    save_view view;
    timeline recorded = {0};
    exit_code code;
    if (open_save_view(save.next, save.remaining, &view) != CAIRN_OK ||
        (in->player && trace_timeline(in, &recorded) != CAIRN_OK)) {
        code = refuse_input(in);
    } else if (in->player && recorded.count > 0) {
        code = describe_recording(in, &view, recorded.data[recorded.count - 1].step_count);
    } else {
        code = describe_save(in, &view);
    }
    array_free(recorded);
    close_save_view(&view);
    return code;
}

exit_code run_info(const options *o) {
    input in;
    exit_code code = open_input(o, o->paths[0], &in);
    code = code == EXIT_OK ? describe(&in) : code;
    close_input(&in);
    return code;
}
