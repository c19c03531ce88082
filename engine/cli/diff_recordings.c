// Comparing two recordings turn by turn. Nothing is simulated until there is a difference to explain, or a save that
// only one of them has.
#include "comparison.h"
#include "names.h"
#include "state/names.h"
#include "state/registry.h"

#include <inttypes.h>

static record record_on(const comparison *c, int side) {
    return record_of(&c->inputs[side], c->moments[side]->start);
}

static exit_code read_commands(const comparison *c, const moment *const moments[2], field_store stores[2],
                               recorded_command commands[2]) {
    for (int side = 0; side < 2; side++) {
        const input *in = &c->inputs[side];
        stores[side].assets = &in->player->assets;
        if (cn_read_command(record_of(in, moments[side]->start), &stores[side], &commands[side]) != CAIRN_OK) {
            return refuse_input(in);
        }
    }
    return EXIT_OK;
}

static void set_hashes(difference *found, const char *name, uint64_t a, uint64_t b) {
    set_field(found, name);
    add_hash(&found->values[0], a);
    add_hash(&found->values[1], b);
}

static void set_numbers(difference *found, const char *name, uint64_t a, uint64_t b) {
    set_field(found, name);
    add_format(&found->values[0], "%" PRIu64, a);
    add_format(&found->values[1], "%" PRIu64, b);
}

static bool can_compare_hashes(const comparison *c) {
    return c->inputs[0].player->index.info.simulation_version == c->inputs[1].player->index.info.simulation_version;
}

// Calls.

static void compare_calls(const recorded_command commands[2], difference *found) {
    const recorded_command *a = &commands[0];
    const recorded_command *b = &commands[1];
    command_number number = a->call.number;
    if (number != b->call.number) {
        set_place(found, "call", "the calls");
        set_field(found, "the next");
        add_string(&found->values[0], command_name(number));
        add_string(&found->values[1], command_name(b->call.number));
        return;
    }
    if (a->target != b->target) {
        set_numbers(found, target_name(number), a->target, b->target);
    } else if (compare_fields(cn_describe_command(number)->fields, &a->call.arguments, &b->call.arguments, found)) {
        found->object = TARGET_OF(number) != TARGET_WORLD ? target_name(number) : NULL;
        found->id = a->target;
    } else if (number != WORLD_STEP && a->result.value != b->result.value) {
        set_numbers(found, "id", a->result.value, b->result.value);
    } else {
        return;
    }
    set_place(found, "call", command_name(number));
}

static bool do_hashes_differ(const comparison *c, const recorded_command steps[2]) {
    return can_compare_hashes(c) &&
           (steps[0].result.value != steps[1].result.value || steps[0].result.events != steps[1].result.events);
}

static void compare_answers(const recorded_answers answers[2], difference *found) {
    for (uint32_t i = 0; i < answers[0].count && i < answers[1].count; i++) {
        logged_answer pair[2];
        for (int side = 0; side < 2; side++) {
            memcpy(&pair[side], answers[side].entries + i * sizeof *pair, sizeof *pair);
        }
        bool is_number = pair[0].callback & (CAIRN_CALLBACK_FRICTION | CAIRN_CALLBACK_RESTITUTION);
        const field value[] = {
            {"answer", offsetof(logged_answer, value), is_number ? FIELD_FLOAT : FIELD_BITS, RANGE_ANY}, {0}};
        if (memcmp(&pair[0], &pair[1], offsetof(logged_answer, value)) != 0) {
            return;
        }
        if (compare_fields(value, &pair[0], &pair[1], found)) {
            set_place(found, "callback", callback_name(pair[0].callback));
            found->object = "shape";
            found->id = pair[0].shapes[0]; // indices, until name_cause() has a world to look them up in
            found->other_id = pair[0].shapes[1];
            return;
        }
    }
}

static exit_code compare_steps(comparison *c, const recorded_command steps[2]) {
    recorded_answers answers[2] = {{0}, {0}};
    for (int side = 0; side < 2; side++) {
        const moment *before = c->moments[side] - 1;
        const input *in = &c->inputs[side];
        if (before->tag == RECORD_ANSWERS &&
            cn_read_answers(record_of(in, before->start), &answers[side]) != CAIRN_OK) {
            return refuse_input(in);
        }
    }
    difference *found = &c->cause;
    compare_answers(answers, found);
    if (found->kind || !do_hashes_differ(c, steps)) {
        return EXIT_OK;
    }
    if (answers[0].callbacks != answers[1].callbacks) {
        set_place(found, "callback", "world_step");
        set_numbers(found, "callbacks", answers[0].callbacks, answers[1].callbacks);
    } else if (steps[0].result.value != steps[1].result.value) {
        set_place(found, "hash", "world_step");
        set_hashes(found, "hash", steps[0].result.value, steps[1].result.value);
    } else {
        set_place(found, "hash", "world_step");
        set_hashes(found, "events", steps[0].result.events, steps[1].result.events);
    }
    return EXIT_OK;
}

static exit_code compare_commands(comparison *c) {
    field_store stores[2];
    recorded_command commands[2];
    exit_code code = read_commands(c, c->moments, stores, commands);
    if (code == EXIT_OK) {
        compare_calls(commands, &c->cause);
    }
    return code == EXIT_OK && !c->cause.kind && c->moments[0]->tag == WORLD_STEP ? compare_steps(c, commands) : code;
}

// Queries. They change nothing, so peers may ask different ones. The same question must get the same answer.

static bool is_same_question(const recorded_query *a, const recorded_query *b) {
    static const field common[] = {
        {"category_bits", offsetof(query, filter.category_bits), FIELD_WIDE_BITS, RANGE_ANY},
        {"mask_bits", offsetof(query, filter.mask_bits), FIELD_WIDE_BITS, RANGE_ANY},
        {"geometry", offsetof(query, geometry), FIELD_GEOMETRY, RANGE_ANY},
        {0},
    };
    const query *p = &a->question;
    const query *q = &b->question;
    return p->subject == q->subject && p->form == q->form && a->body == b->body &&
           !compare_fields(common, p, q, NULL) && !compare_fields(cn_body_query_fields, p, q, NULL) &&
           !compare_fields(cn_query_descriptions[p->subject].fields, p, q, NULL);
}

static exit_code compare_queries(comparison *c) {
    field_store stores[2];
    recorded_query queries[2];
    for (int side = 0; side < 2; side++) {
        stores[side].assets = &c->inputs[side].player->assets;
        if (cn_read_query(record_on(c, side), &stores[side], &queries[side]) != CAIRN_OK) {
            return refuse_input(&c->inputs[side]);
        }
    }
    if (queries[0].answer_hash != queries[1].answer_hash && can_compare_hashes(c) &&
        is_same_question(&queries[0], &queries[1])) {
        set_place(&c->cause, "query", query_name(queries[0].question.subject));
        set_hashes(&c->cause, "answer", queries[0].answer_hash, queries[1].answer_hash);
    }
    return EXIT_OK;
}

// Turns.

static bool is_call(const moment *m) {
    return m->tag != RECORD_QUERY && m->tag != RECORD_ANSWERS;
}

/// Goes through both turns from the moments reached. It stops at a difference, or where either recording ends.
static exit_code walk_turns(comparison *c, const turn turns[2]) {
    const moment **at = c->moments;
    while (at[0] <= turns[0].last && at[1] <= turns[1].last && at[0]->tag != RECORD_END && at[1]->tag != RECORD_END) {
        bool are_queries = at[0]->tag == RECORD_QUERY && at[1]->tag == RECORD_QUERY;
        if (!are_queries && !(is_call(at[0]) && is_call(at[1]))) {
            at[is_call(at[0])]++;
            continue;
        }
        exit_code code = are_queries ? compare_queries(c) : compare_commands(c);
        if (code != EXIT_OK || c->cause.kind) {
            return code;
        }
        at[0]++;
        at[1]++;
    }
    return EXIT_OK;
}

/// Equal bytes, as when both recordings began at the same point.
static bool have_same_start(const comparison *c, const turn turns[2]) {
    if (!turns[0].save || !turns[1].save) {
        return turns[0].save == turns[1].save;
    }
    reader a = record_of(&c->inputs[0], turns[0].save->start).payload;
    reader b = record_of(&c->inputs[1], turns[1].save->start).payload;
    return a.remaining == b.remaining && memcmp(a.next, b.next, a.remaining) == 0;
}

static exit_code compare_turns(comparison *c, const turn turns[2]) {
    bool have_steps = turns[0].last->tag == WORLD_STEP && turns[1].last->tag == WORLD_STEP;
    c->compared_step_count += have_steps;
    c->moments[0] = turns[0].last;
    c->moments[1] = turns[1].last;
    if (c->is_by_hash) {
        field_store stores[2];
        recorded_command steps[2];
        exit_code code = have_steps ? read_commands(c, c->moments, stores, steps) : EXIT_OK;
        if (code != EXIT_OK || !have_steps || !do_hashes_differ(c, steps)) {
            return code;
        }
    }
    if (have_same_start(c, turns)) {
        c->moments[0] = turns[0].first;
        c->moments[1] = turns[1].first;
        return walk_turns(c, turns);
    }

    // A save on one side may hold calls that the other has yet to make, so the worlds are compared once both are made.
    if (turns[0].last->tag != turns[1].last->tag || turns[0].last->tag == RECORD_SAVE) {
        return EXIT_OK;
    }
    exit_code code = compare_worlds(c, (size_t[]){turns[0].last->start, turns[1].last->start});
    c->doubt = c->note && !have_steps ? c->note : c->doubt;
    return code == EXIT_OK && !has_difference(c) ? walk_turns(c, turns) : code;
}

// Explaining.

static cairn_key shape_key_at(const world *w, cairn_key index) {
    return index < w->state.shapes.count ? cairn_shape_key(shape_handle(w, (uint32_t)index)) : 0;
}

/// Takes the first recording's world, as it was when the call was made.
static void name_cause(difference *cause, const world *w) {
    if (strcmp(cause->kind, "callback") == 0) {
        cause->id = shape_key_at(w, cause->id);
        cause->other_id = shape_key_at(w, cause->other_id);
    }
    uint32_t name = NONE;
    if (strcmp(cause->object, "body") == 0 && cn_find_body(w, cause->id) != NONE) {
        name = body_at(w, cn_find_body(w, cause->id))->name;
    } else if (strcmp(cause->object, "shape") == 0 && cn_find_shape(w, cause->id) != NONE) {
        name = shape_at(w, cn_find_shape(w, cause->id))->name;
    } else if (strcmp(cause->object, "joint") == 0 && cn_find_joint(w, cause->id) != NONE) {
        name = joint_at(w, cn_find_joint(w, cause->id))->name;
    }
    char text[CAIRN_MAX_NAME_LENGTH + 1];
    if (cn_read_name(w, name, text, sizeof text) > 0) {
        add_string(&cause->name, text);
    }
}

/// Plays both recordings through the step, to show what the cause did to their worlds.
static exit_code explain(comparison *c, const turn turns[2]) {
    exit_code code = play_to(&c->inputs[0], c->moments[0]->start);
    if (code == EXIT_OK && c->cause.object) {
        name_cause(&c->cause, c->inputs[0].world);
    }
    bool have_steps = turns[0].last->tag == WORLD_STEP && turns[1].last->tag == WORLD_STEP;
    const moment *a = have_steps ? turns[0].last : c->moments[0];
    const moment *b = have_steps ? turns[1].last : c->moments[1];
    return code == EXIT_OK ? compare_worlds(c, (size_t[]){a->end, b->end}) : code;
}

exit_code compare_recordings(comparison *c) {
    show_values_in_plane(is_planar(c->inputs[0].world) && is_planar(c->inputs[1].world));
    turn turns[2] = {turn_from(c->timelines[0].data), turn_from(c->timelines[1].data)};
    for (;;) {
        uint64_t step_counts[2] = {turns[0].last->step_count, turns[1].last->step_count};
        if (step_counts[0] == step_counts[1]) {
            c->step = step_counts[0] + 1;
            c->first_step = c->first_step == 0 ? c->step : c->first_step;
            exit_code code = compare_turns(c, turns);
            if (code != EXIT_OK || has_difference(c)) {
                return code == EXIT_OK && c->cause.kind ? explain(c, turns) : code;
            }
        }
        int behind = step_counts[1] < step_counts[0];
        if (is_final(turns[behind])) {
            break;
        }
        turns[behind] = turn_from(turns[behind].last + 1);
    }
    if (!can_compare_hashes(c)) {
        c->doubt = "they are from different simulation versions, so their hashes cannot be compared";
    } else if (c->compared_step_count == 0 && !(c->first_step > 0 && is_final(turns[0]) && is_final(turns[1]))) {
        c->doubt = "they have no step in common";
    }
    return EXIT_OK;
}
