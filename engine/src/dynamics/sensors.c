#include "dynamics/sensors.h"

#include "collision/distance.h"
#include "dynamics/awake.h"
#include "dynamics/impact.h"
#include "dynamics/key_search.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"
#include "geometry/measure.h"

enum { SPARE_OVERLAPS = 64 };

void cn_add_sensor(world *w, uint32_t shape_index) {
    uint32_t place = w->state.sensors.count;
    table_resize(w->state.sensors, place + 1);
    *table_edit(w->state.sensors, place) = shape_index;
    edit_shape(w, shape_index)->sensor_index = place;
}

void cn_remove_sensor(world *w, uint32_t shape_index) {
    uint32_t place = shape_at(w, shape_index)->sensor_index;
    uint32_t last = w->state.sensors.data[w->state.sensors.count - 1];
    *table_edit(w->state.sensors, place) = last;
    edit_shape(w, last)->sensor_index = place;
    table_resize(w->state.sensors, w->state.sensors.count - 1);
}

/// Orders overlaps. A search's keys are twice this, plus one for a visitor that only passed through.
static uint64_t overlap_key(uint32_t sensor, uint32_t visitor) {
    return (uint64_t)sensor << INDEX_BITS | visitor;
}

static uint64_t key_of(const sensor_overlap *overlap) {
    return overlap_key(overlap->event.sensor_shape_id.index, overlap->event.visitor_shape_id.index);
}

/// The place of the first overlap whose key is not below `key`.
static uint32_t find_overlap(const world *w, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t end = w->state.overlaps.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (key_of(&w->state.overlaps.data[middle]) < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static bool still_exists(const world *w, cairn_shape_id id) {
    return pool_is_live(w->state.shapes, id.index) && shape_at(w, id.index)->serial == id.serial;
}

/// Whether an overlap is of shapes that are still there, and were in each other at the end of the last step.
static bool is_standing(const world *w, const sensor_overlap *overlap) {
    return !overlap->is_passing && still_exists(w, overlap->event.sensor_shape_id) &&
           still_exists(w, overlap->event.visitor_shape_id);
}

static bool was_inside(const world *w, uint64_t key) {
    uint32_t place = find_overlap(w, key);
    return place < w->state.overlaps.count && key_of(&w->state.overlaps.data[place]) == key &&
           is_standing(w, &w->state.overlaps.data[place]);
}

typedef struct overlap_test {
    cairn_geometry sensor;
    frame visitor_in_sensor;
    const part *visitor_part;
    frame part_in_sensor;
} overlap_test;

static bool misses_sensor_part(void *context, const part *sensor_part) {
    const overlap_test *test = context;
    frame relative = frame_mul(frame_inverse(sensor_part->placement), test->part_in_sensor);
    collision_cache cache = {0};
    return cn_closest_points(&sensor_part->geometry, &test->visitor_part->geometry, &relative, &cache).distance > 0.0f;
}

static bounds bounds_at(const cairn_geometry *geometry, frame placement) {
    bounds box = cn_geometry_bounds(geometry, placement.q);
    return bounds_shift(box, placement.p);
}

static bool misses_sensor(void *context, const part *visitor_part) {
    overlap_test *test = context;
    test->visitor_part = visitor_part;
    test->part_in_sensor = frame_mul(test->visitor_in_sensor, visitor_part->placement);
    return cn_visit_parts(&test->sensor, bounds_at(&visitor_part->geometry, test->part_in_sensor), misses_sensor_part,
                          test);
}

/// Given the poses of their bodies.
static bool overlap_at(const world *w, const shape *sensor, const cairn_transform *sensor_pose, const shape *visitor,
                       const cairn_transform *visitor_pose) {
    overlap_test test = {.sensor = shape_geometry(w, sensor)};
    test.visitor_in_sensor = transform_relative(sensor_pose, visitor_pose);
    cairn_geometry geometry = shape_geometry(w, visitor);
    return !cn_visit_parts(&geometry, bounds_at(&test.sensor, frame_inverse(test.visitor_in_sensor)), misses_sensor,
                           &test);
}

static bool shapes_overlap(const world *w, const shape *sensor, const shape *visitor) {
    return overlap_at(w, sensor, body_transform(w, body_at(w, sensor->body)), visitor,
                      body_transform(w, body_at(w, visitor->body)));
}

static bool can_sense(const shape *sensor, const shape *visitor) {
    return (sensor->flags & ~visitor->flags & SHAPE_SENSOR) && sensor->body != visitor->body &&
           cn_filters_agree(sensor, visitor);
}

static bool consider_visitor(void *context, uint32_t index) {
    key_finder *finder = context;
    const world *w = finder->w;
    const shape *sensor = shape_at(w, finder->subject);
    const shape *visitor = shape_at(w, index);
    if (!can_sense(sensor, visitor)) {
        return true;
    }
    uint64_t key = overlap_key(finder->subject, index);
    bool may_have_changed =
        w->state.core.sensors_are_stale || is_awake(body_at(w, sensor->body)) || is_awake(body_at(w, visitor->body));
    if (may_have_changed ? shapes_overlap(w, sensor, visitor) : was_inside(w, key)) {
        add_key(finder, 2 * key);
    }
    return true;
}

static void search_sensor(key_finder *finder, uint32_t item) {
    const world *w = finder->w;
    finder->subject = w->state.sensors.data[item];
    const proxy *p = &w->state.proxies.data[finder->subject];
    bool is_static = body_at(w, shape_at(w, finder->subject)->body)->type == CAIRN_BODY_STATIC;
    for (int kind = is_static ? TREE_MOVING : TREE_STATIC; kind < TREE_KIND_COUNT && p->node != NONE; kind++) {
        tree_query(&w->state, (tree_kind)kind, p->fat, consider_visitor, finder);
    }
}

static bool was_fast(const world *w, const body *b) {
    return is_awake(b) && (w->scratch.outcomes.data[b->slot] & OUTCOME_FAST);
}

/// How a body moved in this step. One that was not fast is taken to have been where it ended.
static sweep past_sweep(const world *w, const body *b) {
    const cairn_transform *end = body_transform(w, b);
    return cn_make_sweep(was_fast(w, b) ? &w->scratch.starts.data[b->slot] : end, end, b->local_center);
}

/// Whether a fast shape reached another during the step.
static bool has_reached(const world *w, uint32_t fast, uint32_t other) {
    const shape *shapes[2] = {shape_at(w, other), shape_at(w, fast)};
    const sweep sweeps[2] = {past_sweep(w, body_at(w, shapes[0]->body)), past_sweep(w, body_at(w, shapes[1]->body))};

    // One that was made or put inside begins there. Where a slow body began is not known.
    const body *other_body = body_at(w, shapes[0]->body);
    if ((!is_awake(other_body) || was_fast(w, other_body)) &&
        overlap_at(w, shapes[0], &sweeps[0].start, shapes[1], &sweeps[1].start)) {
        return true;
    }

    // A surface has no thickness, so whether it is fast depends on the other shape's.
    bool is_surface = shapes[1]->inner_radius >= CAIRN_MAX_LENGTH;
    float travel = vec3_length(sweeps[1].translation) + vec3_length(sweeps[1].spin) * shapes[1]->core_reach;
    if (is_surface && travel <= SWEEP_THRESHOLD_SHARE * shapes[0]->inner_radius) {
        return false;
    }

    // Every part of the swept shape is tried, but only the nearby ones of the obstacle.
    int swept = is_composite(shapes[1]->type) && shapes[0]->type <= CAIRN_SHAPE_CONE ? 0 : 1;
    impact_search search;
    cn_start_impact_search(&search, w, &sweeps[swept]);
    search.is_sensing = true;
    search.sweeps[0] = sweeps[1 - swept];
    search.shapes[0] = swept ? other : fast;
    search.shapes[1] = swept ? fast : other;
    cn_find_impact(&search);
    return search.first.fraction < 1.0f;
}

/// Either the fast shape or the one in its way may be the sensor.
static bool consider_passage(void *context, uint32_t index) {
    key_finder *finder = context;
    const world *w = finder->w;
    uint32_t fast = finder->subject;
    bool is_fast_sensor = can_sense(shape_at(w, fast), shape_at(w, index));
    uint64_t key = is_fast_sensor ? overlap_key(fast, index) : overlap_key(index, fast);
    if ((is_fast_sensor || can_sense(shape_at(w, index), shape_at(w, fast))) && !was_inside(w, key) &&
        has_reached(w, fast, index)) {
        add_key(finder, 2 * key + 1);
    }
    return true;
}

static void search_passages(key_finder *finder, uint32_t slot) {
    const world *w = finder->w;
    if (!(w->scratch.outcomes.data[slot] & OUTCOME_FAST)) {
        return;
    }
    const body *b = body_in_slot(w, slot);
    sweep swept = past_sweep(w, b);
    FOR_EACH_SHAPE (index, w, b) {
        finder->subject = index;
        for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
            // Of two fast bodies that met, the slower has ended within the faster one's travel of the place.
            float margin = kind == TREE_MOVING ? vec3_length(swept.translation) : 0.0f;
            bounds box = cn_swept_bounds(w, &swept, shape_at(w, index), margin);
            tree_query(&w->state, (tree_kind)kind, box, consider_passage, finder);
        }
    }
}

/// The items are the sensors, and then the awake bodies.
static void search_items(key_finder *finder, uint32_t begin, uint32_t end) {
    uint32_t sensor_count = finder->w->state.sensors.count;
    for (uint32_t item = begin; item < end; item++) {
        if (item < sensor_count) {
            search_sensor(finder, item);
        } else {
            search_passages(finder, item - sensor_count + 1);
        }
    }
}

static sensor_overlap describe_overlap(const world *w, uint64_t search_key) {
    uint32_t sensor = (uint32_t)(search_key / 2 >> INDEX_BITS);
    uint32_t visitor = (uint32_t)(search_key / 2 % CAIRN_MAX_OBJECTS);
    return (sensor_overlap){{shape_handle(w, sensor), shape_handle(w, visitor),
                             body_handle(w, shape_at(w, sensor)->body), body_handle(w, shape_at(w, visitor)->body)},
                            (shape_at(w, sensor)->flags & shape_at(w, visitor)->flags & SHAPE_SENSOR_EVENTS) != 0,
                            (uint16_t)(search_key % 2)};
}

static void report(world *w, const sensor_overlap *overlap, bool has_begun) {
    w->event_digest = hash_word(w->event_digest, 2 * key_of(overlap) + has_begun);
    if (!overlap->reported && !(w->forced_events & CAIRN_EVENTS_SENSOR)) {
        return;
    }
    if (has_begun) {
        array_push(w->sensor_begin_events, overlap->event);
    } else {
        array_push(w->sensor_end_events, overlap->event);
    }
}

static bool is_same_visit(const sensor_overlap *a, const sensor_overlap *b) {
    return cairn_shape_id_equals(a->event.sensor_shape_id, b->event.sensor_shape_id) &&
           cairn_shape_id_equals(a->event.visitor_shape_id, b->event.visitor_shape_id);
}

/// Walks the old overlaps and the new keys together, both being in order.
static void merge_overlaps(world *w, const uint64_t *keys, uint32_t key_count) {
    const sensor_overlap *old = w->state.overlaps.data;
    uint32_t old_index = 0;
    w->scratch.overlaps.count = 0;
    for (uint32_t i = 0; i < key_count; i++) {
        if (i > 0 && keys[i] / 2 == keys[i - 1] / 2) {
            continue;
        }
        sensor_overlap found = describe_overlap(w, keys[i]);
        bool is_new = true;
        for (; old_index < w->state.overlaps.count && key_of(&old[old_index]) <= key_of(&found); old_index++) {
            if (is_same_visit(&old[old_index], &found)) {
                found.reported = old[old_index].reported;
                is_new = false;
            } else {
                report(w, &old[old_index], false);
            }
        }
        if (is_new) {
            report(w, &found, true);
        }
        array_push(w->scratch.overlaps, found);
    }
    for (; old_index < w->state.overlaps.count; old_index++) {
        report(w, &old[old_index], false);
    }
    for (w->state.overlaps.count = 0; w->state.overlaps.count < w->scratch.overlaps.count; w->state.overlaps.count++) {
        w->state.overlaps.data[w->state.overlaps.count] = w->scratch.overlaps.data[w->state.overlaps.count];
    }
}

static bool has_sensor_work(const world *w) {
    return w->state.sensors.count > 0 || w->state.overlaps.count > 0;
}

static bool reserve_overlaps(world *w, uint64_t count) {
    return array_reserve(w->scratch.overlaps, count) && array_reserve(w->state.overlaps, count) &&
           array_reserve(w->sensor_begin_events, count) && array_reserve(w->sensor_end_events, w->state.overlaps.count);
}

bool cn_reserve_sensors(world *w) {
    uint64_t count = 2 * (uint64_t)w->state.overlaps.count + SPARE_OVERLAPS;
    return !has_sensor_work(w) || (reserve_overlaps(w, count) && reserve_sort_keys(w, count));
}

bool cn_update_sensors(world *w, bool has_moved) {
    world_state *state = &w->state;
    if (!has_sensor_work(w)) {
        state->core.sensors_are_stale = false;
        return true;
    }
    uint32_t item_count = state->sensors.count + (has_moved ? state->core.slot_count - 1 : 0);
    uint32_t count;
    bool has_room =
        cn_search_keys(w, item_count, search_items, INT32_MAX, &count) == CAIRN_OK && reserve_overlaps(w, count);
    if (has_room) {
        merge_overlaps(w, w->scratch.keys.data, count);
    }
    state->core.sensors_are_stale = !has_room;
    return has_room;
}

int cn_list_visitors(const world *w, uint32_t sensor, cairn_shape_id *visitors, int capacity) {
    int count = 0;
    uint32_t end = find_overlap(w, overlap_key(sensor + 1, 0));
    for (uint32_t i = find_overlap(w, overlap_key(sensor, 0)); i < end; i++) {
        const sensor_overlap *overlap = &w->state.overlaps.data[i];
        bool is_there = is_standing(w, overlap);
        if (is_there && count < capacity) {
            visitors[count] = overlap->event.visitor_shape_id;
        }
        count += is_there;
    }
    return count;
}
