// The contact kernels of planar worlds: the same passes as in space, on a third of the numbers.
//
// A manifold has at most two points, and its tangent lies in the plane, to the right of its normal. So it constrains a
// push, a slide, and one tilt, which is about its bitangent, -z.
#pragma once

#include "solver/contact_bounce.h"
#include "solver/contact_prepare.h"

enum { PLANAR_POINTS = 2 };

/// What a step derives from one part of a manifold block, in the place of its contact_terms.
typedef struct planar_terms {
    uint8_t writable_lanes[2];
    uint8_t bouncing_lanes, rolling_lanes, conveyor_lanes;
    _Alignas(sizeof(wide)) wide inverse_mass_x[2];
    wide inverse_mass_y[2];
    wide inverse_inertia[2];
    wide push_arms[2], slide_arms[2]; ///< each body's torque for a unit impulse at the manifold's centre
    wide bias_rate, mass_scale;
    wide slide_mass, slide_from_push, slide_from_tilt;
    wide coupling; ///< the speed at one point for a unit impulse at the other
    point_terms points[PLANAR_POINTS];
} planar_terms;

static_assert(sizeof(planar_terms) <= SINGLE_POINT_ROWS * sizeof(wide), "they fit either kind of block");
static_assert(offsetof(planar_terms, conveyor_lanes) == offsetof(contact_terms, conveyor_lanes), "they start alike");

/// Speeds, displacements or impulses of B against A at the manifold's centre.
typedef struct planar_motion {
    wide push, tilt, slide;
} planar_motion;

/// Each body's velocity or small displacement: along x, along y and about z.
typedef struct planar_pair {
    wide3 of[2];
} planar_pair;

FORCE_INLINE planar_terms *planar_terms_of(contact_part part) {
    return (planar_terms *)part.terms;
}

/// A twist's two rows are (x, y, 0, 0) and (0, 0, z, 0), so their sum holds both, and needs one transposition.
FORCE_INLINE wide3 gather_planar(const twist *twists, const uint32_t *slots) {
    lane_records records = RECORDS_AT(twists, slots);
    wide4 rows = wide4_add(load_record_rows(records, LINEAR_ROW), load_record_rows(records, ANGULAR_ROW));
    return wide4_xyz(wide_transpose(rows));
}

FORCE_INLINE planar_pair gather_planar_pair(contact_part part, const twist *twists) {
    return (planar_pair){{gather_planar(twists, slots_of(part, 0)), gather_planar(twists, slots_of(part, 1))}};
}

FORCE_INLINE void scatter_planar(solver *s, const uint32_t *slots, uint32_t lanes, wide3 velocity) {
    twist discarded;
    lane_records twists = RECORDS_AT(s->velocities, slots);
    if (lanes != PART_LANES) {
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            twists.of[lane] = lanes >> lane & 1 ? twists.of[lane] : (float *)&discarded;
        }
    }
    static const _Alignas(32) float LINEAR_PLACES[BLOCK_LANES] = {1, 1, 0, 0, 1, 1, 0, 0};
    const wide keep = wide_load(LINEAR_PLACES);
    wide4 rows = wide_transpose(wide4_from(velocity, wide_zero()));
    wide4 linear = {wide_mul(rows.x, keep), wide_mul(rows.y, keep), wide_mul(rows.z, keep), wide_mul(rows.w, keep)};
    store_record_rows(twists, LINEAR_ROW, linear);
    store_record_rows(twists, ANGULAR_ROW, wide4_sub(rows, linear));
}

FORCE_INLINE planar_motion planar_motion_of(contact_part part, planar_pair pair) {
    const planar_terms *terms = planar_terms_of(part);
    wide3 normal = normal_of(part);
    wide3 between = wide3_sub(pair.of[1], pair.of[0]);
    wide push = wide_add_product(wide_mul(between.x, normal.x), between.y, normal.y);
    wide slide = wide_sub_product(wide_mul(between.x, normal.y), between.y, normal.x);
    wide turning_push =
        wide_sub_product(wide_mul(pair.of[1].z, terms->push_arms[1]), pair.of[0].z, terms->push_arms[0]);
    wide turning_slide =
        wide_sub_product(wide_mul(pair.of[1].z, terms->slide_arms[1]), pair.of[0].z, terms->slide_arms[0]);
    return (planar_motion){wide_add(push, turning_push), wide_negate(between.z), wide_add(slide, turning_slide)};
}

FORCE_INLINE wide planar_arm(contact_part part, uint32_t point) {
    return load_row(part.block->arms[point][1], part.at);
}

FORCE_INLINE wide at_planar_point(contact_part part, planar_motion motion, uint32_t point) {
    return part.point_count == 1 ? motion.push : wide_add_product(motion.push, motion.tilt, planar_arm(part, point));
}

FORCE_INLINE planar_motion sum_planar_points(contact_part part, const wide impulses[PLANAR_POINTS]) {
    if (part.point_count == 1) {
        return (planar_motion){impulses[0], wide_zero(), wide_zero()};
    }
    wide tilt = wide_add_product(wide_mul(impulses[0], planar_arm(part, 0)), impulses[1], planar_arm(part, 1));
    return (planar_motion){wide_add(impulses[0], impulses[1]), tilt, wide_zero()};
}

/// Gives B the impulse and A its opposite, where they are dynamic. `slides` is false if it has no friction.
FORCE_INLINE void apply_planar(solver *s, contact_part part, planar_pair before, planar_motion impulse, bool slides) {
    const planar_terms *terms = planar_terms_of(part);
    wide3 normal = normal_of(part);
    wide x = wide_mul(normal.x, impulse.push);
    wide y = wide_mul(normal.y, impulse.push);
    if (slides) {
        x = wide_add_product(x, normal.y, impulse.slide);
        y = wide_sub_product(y, normal.x, impulse.slide);
    }
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide torque = wide_sub(wide_mul(terms->push_arms[side], impulse.push), impulse.tilt);
        torque = slides ? wide_add_product(torque, terms->slide_arms[side], impulse.slide) : torque;
        wide3 change = {wide_mul(terms->inverse_mass_x[side], x), wide_mul(terms->inverse_mass_y[side], y),
                        wide_mul(terms->inverse_inertia[side], torque)};
        wide3 after = side == 0 ? wide3_sub(before.of[0], change) : wide3_add(before.of[1], change);
        scatter_planar(s, slots_of(part, side), terms->writable_lanes[side] & part.lanes, after);
    }
}

FORCE_INLINE void gather_planar_responses(const solver *s, contact_part part) {
    planar_terms *terms = planar_terms_of(part);
    wide3 normal = normal_of(part);
    wide largest = wide_zero();
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide_response response = gather_responses(RECORDS_AT(s->stances, slots_of(part, side)));
        wide3 anchor = anchor_of(part, side);
        terms->inverse_mass_x[side] = response.inverse_mass.x;
        terms->inverse_mass_y[side] = response.inverse_mass.y;
        terms->inverse_inertia[side] = response.inverse_inertia.zz;
        terms->push_arms[side] = wide_sub_product(wide_mul(anchor.x, normal.y), anchor.y, normal.x);
        terms->slide_arms[side] = wide_negate(wide_add_product(wide_mul(anchor.x, normal.x), anchor.y, normal.y));
        largest = wide_max(largest, wide_max(response.inverse_mass.x, response.inverse_mass.y));
    }
    store_row(part.work->largest_inverse_mass, part.at, largest);
}

/// The sum over both bodies of one value times another.
FORCE_INLINE wide sum_sides(const wide *first, const wide *second) {
    return wide_add_product(wide_mul(first[0], second[0]), first[1], second[1]);
}

FORCE_INLINE void prepare_planar_masses(contact_part part) {
    planar_terms *terms = planar_terms_of(part);
    wide3 normal = normal_of(part);
    const wide *inertias = terms->inverse_inertia;
    const wide push_spins[2] = {wide_mul(inertias[0], terms->push_arms[0]), wide_mul(inertias[1], terms->push_arms[1])};
    const wide slide_spins[2] = {wide_mul(inertias[0], terms->slide_arms[0]),
                                 wide_mul(inertias[1], terms->slide_arms[1])};
    const wide masses[2] = {wide_add(terms->inverse_mass_x[0], terms->inverse_mass_x[1]),
                            wide_add(terms->inverse_mass_y[0], terms->inverse_mass_y[1])};
    wide xx = wide_mul(normal.x, normal.x), yy = wide_mul(normal.y, normal.y);
    wide push = wide_add(sum_sides(masses, (const wide[]){xx, yy}), sum_sides(push_spins, terms->push_arms));
    wide slide = wide_add(sum_sides(masses, (const wide[]){yy, xx}), sum_sides(slide_spins, terms->slide_arms));
    wide tilt = wide_add(inertias[0], inertias[1]);
    wide tilt_from_push = wide_negate(wide_add(push_spins[0], push_spins[1]));
    terms->slide_mass = wide_inverse_or_zero(slide);
    terms->slide_from_tilt = wide_negate(wide_add(slide_spins[0], slide_spins[1]));
    terms->slide_from_push = wide_add_product(sum_sides(push_spins, terms->slide_arms), wide_sub(masses[0], masses[1]),
                                              wide_mul(normal.x, normal.y));
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide arm = planar_arm(part, i);
        planar_motion caused = {wide_add_product(push, tilt_from_push, arm),
                                wide_add_product(tilt_from_push, tilt, arm), wide_zero()};
        terms->points[i] = start_point_terms(part, i, at_planar_point(part, caused, i));
        if (i == 1) {
            terms->coupling = at_planar_point(part, caused, 0);
        }
    }
}

FORCE_INLINE void prepare_planar_impacts(solver *s, contact_part part) {
    if (!may_have_impacts(s, part)) {
        return;
    }
    planar_motion speeds = planar_motion_of(part, gather_planar_pair(part, s->start_velocities));
    wide fastest = wide_zero();
    for (uint32_t i = 0; i < part.work->point_capacity; i++) {
        wide approach = wide_zero();
        if (i < part.point_count) {
            wide_mask can_push = wide_is_positive(planar_terms_of(part)->points[i].mass);
            approach = wide_select(can_push, wide_negate(at_planar_point(part, speeds, i)), approach);
        }
        store_row(part.work->approach_speeds[i], part.at, approach);
        fastest = wide_max(fastest, approach);
    }
    note_impacts(s, part, fastest);
}

FORCE_INLINE void prepare_planar(solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        if (part.at == 0) {
            start_work(part);
        }
        classify_lanes(part);
        choose_springs(s, part, &planar_terms_of(part)->bias_rate, &planar_terms_of(part)->mass_scale);
        gather_planar_responses(s, part);
        prepare_planar_masses(part);
        prepare_planar_impacts(s, part);
    }
}

/// Rolling resistance, as a phase of its own. It starts from the stored impulse, or else resists the relative spin.
static void roll_planar(solver *s, const contact_run *run, uint32_t index, bool is_starting) {
    contact_part part = part_of(run, index, PLANAR_POINTS);
    const planar_terms *terms = planar_terms_of(part);
    part.lanes &= terms->rolling_lanes;
    planar_pair pair = gather_planar_pair(part, s->velocities);
    wide stored = load_row(part.block->rolling_impulse[2], part.at);
    wide next = wide_mul(stored, wide_splat(s->warm_start_scale));
    if (!is_starting) {
        wide mass = wide_inverse_or_zero(wide_add(terms->inverse_inertia[0], terms->inverse_inertia[1]));
        wide limit = wide_mul(load_of(part), load_row(part.block->rolling_limit, part.at));
        next = wide_sub_product(stored, mass, wide_sub(pair.of[1].z, pair.of[0].z));
        next = wide_min(wide_max(next, wide_negate(limit)), limit);
    }
    store_row(part.block->rolling_impulse[2], part.at, wide_select(lacks_flags(part, MANIFOLD_ROLLING), stored, next));
    wide tilt = wide_sub(is_starting ? wide_zero() : stored, next);
    apply_planar(s, part, pair, (planar_motion){wide_zero(), tilt, wide_zero()}, false);
}

FORCE_INLINE void warm_start_planar(solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        wide impulses[PLANAR_POINTS];
        UNROLLED
        for (uint32_t point = 0; point < point_count; point++) {
            impulses[point] = rescale(s, part, part.block->impulses[point]);
        }
        planar_motion impulse = sum_planar_points(part, impulses);
        impulse.slide = rescale(s, part, part.block->friction_impulse[0]);
        apply_planar(s, part, gather_planar_pair(part, s->velocities), impulse, true);
        if (planar_terms_of(part)->rolling_lanes) {
            roll_planar(s, run, i, true);
        }
    }
}

/// Solves the points in turn, through the contact spring or else rigidly. Returns the change of impulse.
FORCE_INLINE planar_motion press_planar(const solver *s, contact_part part, planar_motion speeds, bool is_soft) {
    const planar_terms *terms = planar_terms_of(part);
    wide changes[PLANAR_POINTS] = {0};
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        point_terms point = terms->points[i];
        wide impulse = load_row(part.block->impulses[i], part.at);
        wide least_bias = is_soft
                              ? wide_max(wide_mul(point.separation, terms->bias_rate), wide_splat(-s->push_out_speed))
                              : wide_zero();
        wide bias = wide_max(wide_mul(point.separation, wide_splat(s->inverse_sub_step)), least_bias);
        wide share = wide_select(wide_is_positive(point.separation), wide_splat(1.0f), terms->mass_scale);
        wide settled = wide_sub_product(is_soft ? wide_mul(share, impulse) : impulse, point.mass, bias);
        wide speed = at_planar_point(part, speeds, i);
        speed = i == 1 ? wide_add_product(speed, terms->coupling, changes[0]) : speed;
        wide next =
            wide_max(wide_sub_product(settled, is_soft ? wide_mul(point.mass, share) : point.mass, speed), wide_zero());
        changes[i] = wide_sub(next, impulse);
        store_row(part.block->impulses[i], part.at, next);
        if (!is_soft) {
            add_to_row(part, part.block->total_impulses[i], next);
        }
    }
    return sum_planar_points(part, changes);
}

FORCE_INLINE void solve_planar(solver *s, const contact_run *run, uint32_t point_count) {
    planar_pair pairs[RUN_LENGTH];
    planar_motion motions[RUN_LENGTH]; // speeds at first, and then changes of impulse
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        pairs[i] = gather_planar_pair(part, s->velocities);
        motions[i] = planar_motion_of(part, pairs[i]);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        apply_planar(s, part, pairs[i], press_planar(s, part, motions[i], true), false);
    }
}

/// Friction, given the speed from before this pass's change to the pressing impulse. Returns its own change.
FORCE_INLINE wide rub_planar(contact_part part, wide speed, planar_motion pressed) {
    const planar_terms *terms = planar_terms_of(part);
    if (terms->conveyor_lanes) {
        wide3 surface = load_vector(part.block->surface_velocity, part.at);
        wide slip = wide_sub(speed, wide3_dot(surface, tangent_of(part, 0)));
        speed = wide_select(lacks_flags(part, MANIFOLD_CONVEYOR), speed, slip);
    }
    speed = wide_add_product(speed, terms->slide_from_push, pressed.push);
    speed = part.point_count > 1 ? wide_add_product(speed, terms->slide_from_tilt, pressed.tilt) : speed;
    wide limit = wide_mul(load_of(part), load_row(part.block->friction, part.at));
    wide impulse = load_row(part.block->friction_impulse[0], part.at);
    wide next = wide_min(wide_max(wide_sub_product(impulse, terms->slide_mass, speed), wide_negate(limit)), limit);
    store_row(part.block->friction_impulse[0], part.at, next);
    return wide_sub(next, impulse);
}

/// Brings the separations up to date. Those that a step ends with are the next one's, and its motion is charged to the
/// manifold's budget.
FORCE_INLINE void follow_planar_motion(const solver *s, contact_part part) {
    planar_pair pair = gather_planar_pair(part, s->motions);
    planar_motion moved = planar_motion_of(part, pair);
    point_terms *points = planar_terms_of(part)->points;
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        points[i].separation = wide_add(load_row(part.block->separations[i], part.at), at_planar_point(part, moved, i));
    }
    if (s->is_last_sub_step) {
        UNROLLED
        for (uint32_t i = 0; i < part.point_count; i++) {
            store_row(part.block->separations[i], part.at, points[i].separation);
        }
        add_to_row(part, part.block->drift[0], wide_sub(pair.of[1].x, pair.of[0].x));
        add_to_row(part, part.block->drift[1], wide_sub(pair.of[1].y, pair.of[0].y));
        add_to_row(part, part.block->turns[0][2], pair.of[0].z);
        add_to_row(part, part.block->turns[1][2], pair.of[1].z);
    }
}

FORCE_INLINE void relax_planar(solver *s, const contact_run *run, uint32_t point_count) {
    planar_pair pairs[RUN_LENGTH];
    planar_motion motions[RUN_LENGTH];
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        follow_planar_motion(s, part);
        pairs[i] = gather_planar_pair(part, s->velocities);
        motions[i] = planar_motion_of(part, pairs[i]);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        planar_motion change = press_planar(s, part, motions[i], false);
        change.slide = rub_planar(part, motions[i].slide, change);
        motions[i] = change;
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        apply_planar(s, part, pairs[i], motions[i], true);
        if (planar_terms_of(part)->rolling_lanes) {
            roll_planar(s, run, i, false);
        }
    }
}

FORCE_INLINE void bounce_planar(solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t index = 0; index < run->count; index++) {
        contact_part part = part_of(run, index, point_count);
        const planar_terms *terms = planar_terms_of(part);
        part.lanes &= terms->bouncing_lanes;
        if (part.lanes == 0) {
            continue;
        }
        planar_pair pair = gather_planar_pair(part, s->velocities);
        planar_motion speeds = planar_motion_of(part, pair);
        wide restitution = load_row(part.block->restitution, part.at);
        wide masses[PLANAR_POINTS], excess_speeds[PLANAR_POINTS], impulses[PLANAR_POINTS];
        for (uint32_t i = 0; i < point_count; i++) {
            wide approach = load_row(part.work->approach_speeds[i], part.at);
            masses[i] = wide_select(was_struck(s, part, i), terms->points[i].mass, wide_zero());
            excess_speeds[i] = wide_sub_product(at_planar_point(part, speeds, i), restitution, approach);
            impulses[i] = wide_zero();
        }
        for (uint32_t turn = 0; turn < (point_count > 1 ? PLANAR_POINTS * BOUNCE_ITERATIONS : 1); turn++) {
            uint32_t i = turn % point_count;
            wide excess = point_count > 1 ? wide_add_product(excess_speeds[i], terms->coupling, impulses[1 - i])
                                          : excess_speeds[i];
            impulses[i] = wide_max(wide_negate(wide_mul(masses[i], excess)), wide_zero());
        }
        for (uint32_t i = 0; i < point_count; i++) {
            add_to_row(part, part.block->total_impulses[i], impulses[i]);
        }
        apply_planar(s, part, pair, sum_planar_points(part, impulses), false);
    }
}
