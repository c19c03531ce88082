// Particles against rigid shapes.
//
// Each convex part or triangle near a particle is stood in for by the plane at its nearest point. The part is wholly
// behind that, so a particle that keeps to its planes is inside nothing, however fast it goes. A block's planes are
// found again once one of its particles has moved a little, and in every sub-step of the world's while a body near it
// moves.
#include "collision/point_gap.h"
#include "geometry/polytope.h"
#include "state/block_lanes.h"
#include "state/materials.h"
#include "systems/soft_solver.h"

#define SEARCH_MARGIN 0.04f   // m beyond where a particle is heading, for what the links may do to it
#define TRAVEL_BUDGET 0.01f   // m
#define FLUSH_TOLERANCE 1e-3f // m by which a triangle may rise above a plane that hides it

typedef struct candidate {
    vec3 normal;
    float gap; ///< beyond the particle's thickness
    vec3 belt;
    float friction;
    uint32_t obstacle;
    bool is_triangle;
    vec3 corners[3]; ///< from the particle
} candidate;

/// The search for one block's planes.
typedef struct plane_search {
    const soft_job *job;
    uint32_t lanes; ///< that hold free particles
    _Alignas(32) block_row positions[3];
    block_row reaches; ///< -FLT_MAX in the other lanes, which so add nothing to a bound
    bounds box;        ///< of all that they reach
    candidate found[BLOCK_LANES][MAX_PARTICLE_PLANES];
    uint32_t counts[BLOCK_LANES];

    // For one obstacle, in its body's frame.
    uint32_t obstacle;
    mat3 axes;
    _Alignas(32) block_row points[3];
    float travel; ///< of its surface near the block
    vec3 center;
    float radius;
} plane_search;

/// A triangle that is all behind a nearer plane adds nothing but an edge to trip on.
static bool hides(const plane_search *s, const candidate *near, const candidate *far) {
    const soft_obstacle *obstacles = s->job->obstacles;
    bool move_together = near->obstacle == far->obstacle ||
                         (!obstacles[near->obstacle].is_moving && !obstacles[far->obstacle].is_moving);
    if (!far->is_triangle || !move_together || near->gap > far->gap) {
        return false;
    }
    vec3 heights = mat3_apply_transposed((mat3){far->corners[0], far->corners[1], far->corners[2]}, near->normal);
    return vec3_max_component(heights) + near->gap + s->job->def->thickness <= FLUSH_TOLERANCE;
}

/// Keeps the nearest candidates, in order.
static void consider(plane_search *s, uint32_t lane, const candidate *new_one) {
    candidate *found = s->found[lane];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->counts[lane]; i++) {
        if (hides(s, &found[i], new_one)) {
            return;
        }
    }
    for (uint32_t i = 0; i < s->counts[lane]; i++) {
        if (!hides(s, new_one, &found[i])) {
            found[count++] = found[i];
        }
    }
    s->counts[lane] = min_u32(count + 1, MAX_PARTICLE_PLANES);
    uint32_t place = count;
    for (; place > 0 && new_one->gap < found[place - 1].gap; place--) {
        if (place < MAX_PARTICLE_PLANES) {
            found[place] = found[place - 1];
        }
    }
    if (place < MAX_PARTICLE_PLANES) {
        found[place] = *new_one;
    }
}

/// What every particle's candidate from one part has.
static candidate start_candidate(const plane_search *s, const part *p) {
    const soft_job *job = s->job;
    cairn_surface_material material =
        cn_part_material(job->w, shape_at(job->w, job->obstacles[s->obstacle].shape), p->id);
    return (candidate){.belt = mat3_apply(s->axes, material.tangent_velocity),
                       .friction = sqrtf(material.friction * job->def->friction),
                       .obstacle = s->obstacle,
                       .is_triangle = p->geometry.type == CAIRN_SHAPE_TRIANGLE};
}

static void meet_triangle(plane_search *s, const part *p) {
    const vec3 *corners = p->geometry.triangle.vertices;
    vec3 face =
        vec3_normalize_or(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])), VEC3_ZERO);
    if (vec3_is_zero(face) || cn_triangle_point_gap(&p->geometry.triangle, face, s->center).distance > s->radius) {
        return;
    }
    float thickness = s->job->def->thickness;
    candidate c = start_candidate(s, p);
    FOR_EACH_BIT (lane, s->lanes) {
        vec3 point = read_vec3_lane(s->points, lane);
        float height = vec3_dot(face, vec3_sub(point, corners[0]));
        bool is_behind = height < 0.0f;
        bool is_double_sided = p->triangle_flags & TRIANGLE_DOUBLE_SIDED;
        float reach = s->reaches[lane] + s->travel;
        if (height > reach || height < (is_double_sided ? -reach : -thickness - FLUSH_TOLERANCE)) {
            continue;
        }
        point_gap gap = cn_triangle_point_gap(&p->geometry.triangle, face, point);
        if (gap.distance > reach || (is_behind && !is_double_sided && gap.distance > 0.0f)) {
            continue;
        }
        if (gap.distance < 0.0f && is_double_sided) {
            gap = (point_gap){vec3_negate(face), -gap.distance};
        }
        c.normal = mat3_apply(s->axes, gap.normal);
        c.gap = gap.distance - thickness;
        for (int i = 0; i < 3; i++) {
            c.corners[i] = mat3_apply(s->axes, vec3_sub(corners[i], point));
        }
        consider(s, lane, &c);
    }
}

static void meet_convex(plane_search *s, const part *p) {
    if (cn_convex_point_gap(&p->geometry, frame_unapply(p->placement, s->center)).distance > s->radius) {
        return;
    }
    bool is_placed = p->id.child >= 0;
    candidate c = start_candidate(s, p);
    FOR_EACH_BIT (lane, s->lanes) {
        vec3 point = read_vec3_lane(s->points, lane);
        point_gap gap = cn_convex_point_gap(&p->geometry, is_placed ? frame_unapply(p->placement, point) : point);
        if (gap.distance <= s->reaches[lane] + s->travel) {
            c.normal = mat3_apply(s->axes, is_placed ? quat_rotate(p->placement.q, gap.normal) : gap.normal);
            c.gap = gap.distance - s->job->def->thickness;
            consider(s, lane, &c);
        }
    }
}

static bool meet_part(void *context, const part *p) {
    (p->geometry.type == CAIRN_SHAPE_TRIANGLE ? meet_triangle : meet_convex)(context, p);
    return true;
}

/// The bounds of what a block's particles reach from those points, and `travel` beyond.
FORCE_INLINE bounds enclose_reaches(const plane_search *s, const block_row points[3], float travel) {
    _Alignas(16) particle ends[2];
    for (int side = 0; side < 2; side++) {
        wide3 most = wide3_splat(vec3_splat(-FLT_MAX));
        FOR_EACH_PART (at) {
            wide reach = wide_add(load_row(s->reaches, at), wide_splat(travel));
            wide3 end = wide3_add_scaled((wide3){reach, reach, reach}, load_vector(points, at),
                                         wide_splat(side == 0 ? -1.0f : 1.0f));
            most = (wide3){wide_max(end.x, most.x), wide_max(end.y, most.y), wide_max(end.z, most.z)};
        }
        wide_store(&ends[side].position.x, greatest_of_each(wide4_from(most, most.z)));
    }
    return (bounds){vec3_negate(ends[0].position), ends[1].position};
}

static void meet_obstacle(plane_search *s, uint32_t index) {
    const soft_job *job = s->job;
    const soft_partner *partner = &job->obstacles[index].partner;
    vec3 middle = vec3_lerp(s->box.lower, s->box.upper, 0.5f);
    float spin = vec3_length(job->w->state.velocities.data[partner->slot].angular);
    float speed =
        vec3_length(cn_partner_velocity(job, partner, middle)) + spin * vec3_length(vec3_sub(s->box.upper, middle));
    s->obstacle = index;
    s->axes = mat3_from_quat(partner->pose.q);
    s->travel = speed * job->world_sub_step;
    s->center = mat3_apply_transposed(s->axes, vec3_sub(middle, partner->pose.p));

    wide radii = wide_zero();
    FOR_EACH_PART (at) {
        wide3 arm = wide3_sub(load_vector(s->positions, at), wide3_splat(partner->pose.p));
        wide3 point = {wide3_dot(wide3_splat(s->axes.x), arm), wide3_dot(wide3_splat(s->axes.y), arm),
                       wide3_dot(wide3_splat(s->axes.z), arm)};
        store_vector(s->points, at, point);
        radii =
            wide_max(wide_add(wide3_length(wide3_sub(point, wide3_splat(s->center))), load_row(s->reaches, at)), radii);
    }
    s->radius = greatest_lane(radii) + s->travel;
    if (vec3_length(s->center) + s->radius < FLT_MAX) { // which it is not if either body has run away
        cairn_geometry geometry = shape_geometry(job->w, shape_at(job->w, job->obstacles[index].shape));
        cn_visit_parts(&geometry, enclose_reaches(s, s->points, s->travel), meet_part, s);
    }
}

/// An overlap that is there from the start is undone by moving the particle, which gives it no speed. What is left of
/// it waits for the next sub-step. Returns whether anything does.
static bool store_plane(const plane_search *s, uint32_t index, uint32_t lane, uint32_t place) {
    const soft_job *job = s->job;
    const candidate *c = &s->found[lane][place];
    const soft_partner *partner = &job->obstacles[c->obstacle].partner;
    vec3 *position = &job->particles[index * BLOCK_LANES + lane].position;
    vec3 found_at = read_vec3_lane(s->positions, lane);
    float offset = vec3_dot(c->normal, found_at) - c->gap;
    float overlap = offset - vec3_dot(c->normal, *position);
    float most = job->w->state.core.contact_tuning.speed * job->world_sub_step;
    if (overlap > 0.0f) {
        *position = vec3_add_scaled(*position, c->normal, min_f(overlap, most));
        offset -= max_f(overlap - most, 0.0f);
    }

    plane_lanes *planes = &job->planes[index].planes[place];
    vec3 velocity = vec3_across(c->belt, c->normal);
    velocity = partner->yields ? velocity : vec3_add(velocity, cn_partner_velocity(job, partner, found_at));
    write_vec3_lane(planes->normal, lane, c->normal);
    write_vec3_lane(planes->velocity, lane, velocity);
    (partner->yields ? planes->yielding_offset : planes->offset)[lane] = offset;
    planes->friction[lane] = c->friction;
    planes->obstacle[lane] = c->obstacle;
    job->works[index].yielding_lanes |= (uint32_t)partner->yields << (place * BLOCK_LANES + lane);
    return overlap > most;
}

static void store_planes(const plane_search *s, uint32_t index) {
    particle_work *work = &s->job->works[index];
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        for (; work->plane_count < s->counts[lane]; work->plane_count++) {
            plane_lanes *planes = &s->job->planes[index].planes[work->plane_count];
            *planes = (plane_lanes){0};
            FOR_EACH_PART (at) {
                store_row(planes->offset, at, wide_splat(-FLT_MAX));
            }
        }
        // What cannot yield has the last word.
        for (uint32_t turn = 0; turn < 2; turn++) {
            for (uint32_t place = 0; place < s->counts[lane]; place++) {
                if (s->job->obstacles[s->found[lane][place].obstacle].partner.yields == (turn == 0)) {
                    work->must_look_again |= store_plane(s, index, lane, place);
                }
            }
        }
    }
}

/// Whether any free particle of a block is about to use up its travel.
static bool has_strayed(const soft_job *job, uint32_t index) {
    const particle_work *work = &job->works[index];
    uint32_t strayed = 0;
    FOR_EACH_PART (at) {
        wide3 position = wide4_xyz(gather_row(RECORDS_FROM(&job->particles[index * BLOCK_LANES + at]), 0));
        wide3 travel = wide3_add_scaled(wide3_sub(position, load_vector(job->planes[index].found_at, at)),
                                        load_vector(job->blocks[index].velocity, at), wide_splat(job->world_sub_step));
        strayed |=
            mask_bits(wide_greater(wide3_dot(travel, travel), wide_splat(work->travel_budget * work->travel_budget)))
            << at;
    }
    return (strayed & ~work->pinned_lanes) != 0;
}

/// Sets the search's particles and box.
static void begin_search(plane_search *s, uint32_t index) {
    const soft_job *job = s->job;
    uint32_t count = min_u32(job->particle_count - index * BLOCK_LANES, BLOCK_LANES);
    s->lanes = ((1u << count) - 1) & ~job->works[index].pinned_lanes;
    FOR_EACH_PART (at) {
        wide4 rows = gather_row(RECORDS_FROM(&job->particles[index * BLOCK_LANES + at]), 0);
        store_vector(s->positions, at, wide4_xyz(rows));
        wide travel =
            wide_mul(wide3_length(load_vector(job->blocks[index].velocity, at)), wide_splat(job->world_sub_step));
        store_row(s->reaches, at, wide_add(travel, wide_splat(job->def->thickness + SEARCH_MARGIN)));
    }
    FOR_EACH_BIT (lane, s->lanes ^ ((1u << BLOCK_LANES) - 1)) {
        s->reaches[lane] = -FLT_MAX;
    }
    s->box = enclose_reaches(s, s->positions, 0.0f);
}

static bool is_near_motion(const plane_search *s) {
    for (uint32_t i = 0; i < s->job->obstacle_count; i++) {
        if (s->job->obstacles[i].is_moving && bounds_overlap(s->box, s->job->obstacles[i].box)) {
            return true;
        }
    }
    return false;
}

void cn_find_particle_planes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const soft_job *job = context;
    plane_search s = {.job = job};
    for (uint32_t index = begin; index < end; index++) {
        particle_work *work = &job->works[index];
        bool is_due = job->is_first_look || work->must_look_again || has_strayed(job, index);
        if (!is_due && !job->is_stirred) {
            continue;
        }
        begin_search(&s, index);
        bool is_stirred = job->is_stirred && is_near_motion(&s);
        if (!is_due && !is_stirred) {
            continue;
        }
        work->plane_count = work->yielding_lanes = 0;
        work->must_look_again = is_stirred;
        memset(s.counts, 0, sizeof s.counts);
        FOR_EACH_PART (at) {
            store_vector(job->planes[index].found_at, at, load_vector(s.positions, at));
        }
        float clearance = CAIRN_MAX_LENGTH;
        for (uint32_t i = 0; i < job->obstacle_count; i++) {
            bounds box = job->obstacles[i].box;
            float gap =
                vec3_max_component(vec3_max(vec3_sub(box.lower, s.box.upper), vec3_sub(s.box.lower, box.upper)));
            clearance = min_f(gap, clearance);
            if (gap <= 0.0f) {
                meet_obstacle(&s, i);
            }
        }
        work->travel_budget = TRAVEL_BUDGET + max_f(clearance, 0.0f);
        if (clearance <= 0.0f) {
            store_planes(&s, index);
        }
    }
}
