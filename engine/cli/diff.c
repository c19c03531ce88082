// `cairn diff`: names the first difference between two recordings, two saves, or one of each.
#include "comparison.h"
#include "persist/save.h"

#include <inttypes.h>
#include <stdlib.h>

static bool repeats(const input *in) {
    return !in->player || (in->player->index.info.can_compare && !cairn_player_has_diverged(in->player));
}

/// A recording's world is saved into `bytes` first.
static exit_code view_world(const input *in, writer *bytes, save_view *view) {
    cairn_status status;
    if (in->player) {
        status = cn_save_world(in->world, &(save_options){.omits_geometry = true}, bytes);
        status = status == CAIRN_OK ? open_save_view(bytes->bytes.data, bytes->bytes.count, view) : status;
    } else {
        status = open_save_view(in->save.data, in->save.size, view);
    }
    return status == CAIRN_OK ? EXIT_OK : refuse_input(in);
}

exit_code compare_worlds(comparison *c, const size_t cursors[2]) {
    static const char *const NOTES[2][2] = {
        {"this build repeats neither file, so it cannot show their worlds; compare saves made on each machine",
         "this build repeats the second file and not the first, so it cannot show the first one's world"},
        {"this build repeats the first file and not the second, so it cannot show the second one's world", NULL},
    };
    exit_code code = EXIT_OK;
    for (int side = 0; side < 2 && code == EXIT_OK; side++) {
        input *in = &c->inputs[side];
        code = in->player && repeats(in) ? play_to(in, cursors[side]) : EXIT_OK;
    }
    c->note = NOTES[repeats(&c->inputs[0])][repeats(&c->inputs[1])];
    if (code != EXIT_OK || c->note) {
        return code;
    }

    writer bytes[2] = {0};
    save_view views[2] = {0};
    code = view_world(&c->inputs[0], &bytes[0], &views[0]);
    code = code == EXIT_OK ? view_world(&c->inputs[1], &bytes[1], &views[1]) : code;
    if (code == EXIT_OK) {
        memset(&c->state, 0, sizeof c->state);
        compare_saves(views, c->inputs[0].player || c->inputs[1].player, &c->state);
    }
    for (int side = 0; side < 2; side++) {
        close_save_view(&views[side]);
        array_free(bytes[side].bytes);
    }
    return code;
}

/// Sets the step to a save's own.
static exit_code read_step_count(comparison *c, const input *in) {
    save_view view;
    cairn_status status = open_save_view(in->save.data, in->save.size, &view);
    c->step = view.world.step_count;
    close_save_view(&view);
    return status == CAIRN_OK ? EXIT_OK : refuse_input(in);
}

/// The save may have been made just after its step or just before the next, and either will do.
static exit_code compare_with_save(comparison *c, const timeline *recorded) {
    turn t = turn_from(recorded->data);
    while (t.last->step_count < c->step && !is_final(t)) {
        t = turn_from(t.last + 1);
    }
    if (t.last->step_count != c->step) {
        c->doubt = "the recording does not have the step at which the save was made";
        return EXIT_OK;
    }
    size_t first = t.first->tag == RECORD_SAVE ? t.first->end : t.first->start;
    size_t last = t.last->tag == RECORD_SAVE ? t.last->end : t.last->start;
    exit_code code = compare_worlds(c, (size_t[]){first, first});
    if (code == EXIT_OK && has_difference(c) && last != first) {
        code = compare_worlds(c, (size_t[]){last, last});
    }
    c->doubt = c->note;
    return code;
}

static exit_code compare(comparison *c) {
    bool is_recording[2] = {c->inputs[0].player != NULL, c->inputs[1].player != NULL};
    if (is_recording[0] && is_recording[1]) {
        return compare_recordings(c);
    }
    exit_code code = read_step_count(c, &c->inputs[is_recording[0]]);
    if (code != EXIT_OK) {
        return code;
    }
    if (is_recording[0] || is_recording[1]) {
        return compare_with_save(c, &c->timelines[is_recording[1]]);
    }
    return compare_worlds(c, (size_t[]){0, 0});
}

static void put_sides(const comparison *c) {
    for (int side = 0; side < 2; side++) {
        const timeline *recorded = &c->timelines[side];
        begin_group(side == 0 ? "a" : "b");
        put_string("path", c->inputs[side].path);
        if (recorded->count > 0) {
            put_number("lastStep", recorded->data[recorded->count - 1].step_count);
        }
        if (has_difference(c) && c->moments[side]) {
            put_number("frame", (uint64_t)c->moments[side]->frame);
            put_number("offset", c->moments[side]->start);
        }
        end_group();
    }
}

static exit_code report_difference(const comparison *c) {
    const char *phrase = describe_difference(c->cause.kind ? &c->cause : &c->state.found[0]);
    begin_report("different", "%s and %s %s step %" PRIu64 ": %s", c->inputs[0].path, c->inputs[1].path,
                 c->moments[0] ? "first differ in" : "differ after", c->step, phrase);
    put_number("step", c->step);
    if (c->cause.kind) {
        put_difference("cause", &c->cause);
    }
    if (c->note) {
        put_string("note", c->note);
    }
    if (c->state.count > 0) {
        begin_list("state");
        for (int i = 0; i < c->state.count; i++) {
            put_difference(NULL, &c->state.found[i]);
        }
        end_group();
    }
    put_sides(c);
    return end_report(EXIT_DIFFERENT);
}

/// The recording whose ending is the worse, or null if none is broken.
static const input *find_broken(const comparison *c) {
    const input *broken = NULL;
    for (const input *in = c->inputs; in < c->inputs + 2; in++) {
        cairn_recording_ending worst = broken ? broken->player->index.info.ending : CAIRN_RECORDING_COMPLETE;
        broken = in->player && in->player->index.info.ending > worst ? in : broken;
    }
    return broken;
}

static exit_code report_agreement(const comparison *c) {
    const char *a = c->inputs[0].path;
    const char *b = c->inputs[1].path;
    const input *broken = find_broken(c);
    exit_code code = broken || c->doubt ? EXIT_INCONCLUSIVE : EXIT_OK;
    if (broken) {
        bool is_damaged = broken->player->index.info.ending == CAIRN_RECORDING_DAMAGED;
        code = is_damaged ? EXIT_BAD_INPUT : code;
        cn_refuse_ending(&broken->player->index);
        begin_report(is_damaged ? "damaged" : "cutShort", "no difference was found, but in %s %s", broken->path,
                     engine_message());
    } else if (c->doubt) {
        begin_report("notCompared", "no difference was found between %s and %s, but %s", a, b, c->doubt);
    } else if (c->compared_step_count > 0) {
        begin_report("match", "%s and %s agree in the %" PRIu64 " steps that they share, from step %" PRIu64, a, b,
                     c->compared_step_count, c->first_step);
    } else {
        begin_report("match", "%s and %s hold the same world", a, b);
    }
    if (broken && c->doubt) {
        put_string("note", c->doubt);
    }
    put_number("comparedSteps", c->compared_step_count);
    put_sides(c);
    return end_report(code);
}

exit_code run_diff(const options *o) {
    comparison *c = calloc(1, sizeof *c);
    if (!c) {
        return report_failure(EXIT_BAD_INPUT, "out of memory");
    }
    c->is_by_hash = o->given & OPTION_BY_HASH;
    exit_code code = EXIT_OK;
    for (int side = 0; side < 2 && code == EXIT_OK; side++) {
        input *in = &c->inputs[side];
        code = open_input(o, o->paths[side], in);
        if (code == EXIT_OK && in->player && trace_timeline(in, &c->timelines[side]) != CAIRN_OK) {
            code = refuse_input(in);
        }
    }
    code = code == EXIT_OK ? compare(c) : code;
    if (code == EXIT_OK) {
        code = has_difference(c) ? report_difference(c) : report_agreement(c);
    }
    for (int side = 0; side < 2; side++) {
        array_free(c->timelines[side]);
        close_input(&c->inputs[side]);
    }
    free(c);
    return code;
}
