// A manifold's four points are worked on as four lanes, so that their number, which no processor can predict, seldom
// decides a branch.
#include "dynamics/manifold_update.h"

#include "collision/four_lanes.h"
#include "dynamics/contact.h"
#include "dynamics/locks.h"
#include "dynamics/mixing.h"

static_assert((int)MAX_MANIFOLD_POINTS == LANE_WIDTH, "a lane for each point");

/// The words of one manifold: together in a record, or a row apart in a block.
typedef struct manifold_words {
    char *first;
    size_t stride;
} manifold_words;

FORCE_INLINE void read_words(manifold_words words, size_t offset, size_t size, void *target) {
    UNROLLED
    for (size_t at = 0; at < size; at += sizeof(float)) {
        memcpy((char *)target + at, words.first + (offset + at) * words.stride, sizeof(float));
    }
}

FORCE_INLINE void write_words(manifold_words words, size_t offset, size_t size, const void *source) {
    UNROLLED
    for (size_t at = 0; at < size; at += sizeof(float)) {
        memcpy(words.first + (offset + at) * words.stride, (const char *)source + at, sizeof(float));
    }
}

#define FIELD_EXTENT(field) offsetof(manifold_record, field), sizeof(((manifold_record *)NULL)->field)
#define READ_FIELD(words, field, target) read_words(words, FIELD_EXTENT(field), target)
#define WRITE_FIELD(words, field, source) write_words(words, FIELD_EXTENT(field), source)

static const float zeros[MAX_MANIFOLD_POINTS] = {0};

/// A manifold's points, one to a lane. The spare lanes have no share, no offset and no feature.
typedef struct point_lanes {
    vec3 center;
    wide3 offsets; ///< from the centre
    wide separations;
    wide shares; ///< of the load that each can be expected to carry, adding up to 1
    uint32_t features[MAX_MANIFOLD_POINTS];
} point_lanes;

FORCE_INLINE float sum_of_lanes(float start, wide values) {
    return start + lane_of(&values, 0) + lane_of(&values, 1) + lane_of(&values, 2) + lane_of(&values, 3);
}

/// The weight of a point that is far from touching, where one that touches has 1.
#define LEAST_LOAD_SHARE 0.01f

FORCE_INLINE wide share_load(wide separations, wide_mask is_used) {
    wide nearest = least_in_all(wide_max(separations, wide_zero()));
    wide shares = wide_sub_product(wide_splat(2.0f), wide_sub(separations, nearest), wide_splat(1.0f / LINEAR_SLOP));
    shares =
        wide_select(is_used, wide_min(wide_max(shares, wide_splat(LEAST_LOAD_SHARE)), wide_splat(1.0f)), wide_zero());
    return wide_div(shares, wide_splat(sum_of_lanes(0.0f, shares)));
}

static void spread_points(const manifold *found, point_lanes *points) {
    const manifold_point *used[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        used[i] = &found->points[min_u32(i, found->point_count - 1)];
        points->features[i] = used[i]->feature * (i < found->point_count);
    }
    wide4 rows = gather_floats(used[0], used[1], used[2], used[3]);
    wide_mask is_used = wide_less(lanes_of((vec3){0.0f, 1.0f, 2.0f}, 3.0f), wide_splat((float)(int)found->point_count));
    points->separations = wide_select(is_used, rows.w, wide_splat(UNUSED_SEPARATION));
    points->shares = share_load(points->separations, is_used);

    vec3 first = found->points[0].point;
    wide3 pulls = wide3_scale(wide3_sub(wide4_xyz(rows), wide3_splat(first)), points->shares);
    points->center =
        (vec3){sum_of_lanes(first.x, pulls.x), sum_of_lanes(first.y, pulls.y), sum_of_lanes(first.z, pulls.z)};
    wide3 offsets = wide3_sub(wide4_xyz(rows), wide3_splat(points->center));
    points->offsets = wide3_select(is_used, offsets, wide3_splat(VEC3_ZERO));
}

/// A point keeps the impulse of the old point with its feature. The load of points that have gone passes to the new.
static void match_impulses(const uint32_t *old_features, uint32_t old_count, const point_lanes *points, uint32_t count,
                           float impulses[MAX_MANIFOLD_POINTS]) {
    enum { ORPHANED = MAX_MANIFOLD_POINTS };
    float carried[ORPHANED + 1] = {0};
    float unmatched_shares[ORPHANED + 1];
    memcpy(unmatched_shares, &points->shares, sizeof points->shares);
    for (uint32_t old = 0; old < MAX_MANIFOLD_POINTS; old++) {
        uint32_t matches = 0;
        for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
            matches |= (uint32_t)(points->features[i] == old_features[old]) << i;
        }
        uint32_t heir = lowest_bit((matches & ((1u << count) - 1)) * (old < old_count) | 1u << ORPHANED);
        carried[heir] += impulses[old];
        unmatched_shares[heir] = 0.0f;
    }
    // A new point that is still far off must not take the whole of it.
    float unmatched_share = unmatched_shares[0] + unmatched_shares[1] + unmatched_shares[2] + unmatched_shares[3];
    float scale = carried[ORPHANED] / max_f(unmatched_share, 1.0f / MAX_MANIFOLD_POINTS);
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        impulses[i] = carried[i] + unmatched_shares[i] * scale;
    }
}

FORCE_INLINE void carry_normal_impulses(manifold_words words, uint32_t old_count, const point_lanes *points,
                                        uint32_t count) {
    uint32_t old_features[MAX_MANIFOLD_POINTS];
    READ_FIELD(words, features, old_features);
    uint32_t differences = old_count ^ count;
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        differences |= old_features[i] ^ points->features[i];
    }
    if (differences != 0) {
        float impulses[MAX_MANIFOLD_POINTS];
        READ_FIELD(words, impulses, impulses);
        match_impulses(old_features, old_count, points, count, impulses);
        WRITE_FIELD(words, impulses, impulses);
    }
}

/// Turns the friction that the words hold to a new normal and tangent. If that is too far, drops every impulse.
FORCE_INLINE void turn_impulses(manifold_words words, vec3 normal, vec3 tangent) {
    vec3 old_normal, old_tangent;
    READ_FIELD(words, normal, &old_normal);
    READ_FIELD(words, tangent, &old_tangent);
    float slide[2] = {0.0f, 0.0f};
    if (vec3_dot(old_normal, normal) >= WARM_START_ALIGNMENT) {
        READ_FIELD(words, friction_impulse, slide);
        vec3 friction =
            vec3_add_scaled(vec3_scale(old_tangent, slide[0]), vec3_cross(old_normal, old_tangent), slide[1]);
        slide[0] = vec3_dot(friction, tangent);
        slide[1] = vec3_dot(friction, vec3_cross(normal, tangent));
    } else {
        WRITE_FIELD(words, impulses, zeros);
        WRITE_FIELD(words, twist_impulse, zeros);
        WRITE_FIELD(words, rolling_impulse, zeros);
    }
    WRITE_FIELD(words, friction_impulse, slide);
}

/// As vec3_perpendicular(), but picking by address, since a branch here could not be predicted.
FORCE_INLINE vec3 tangent_of(vec3 normal) {
    const vec3 choices[2] = {{0.0f, normal.z, -normal.y}, {normal.y, -normal.x, 0.0f}};
    vec3 across = choices[fabsf(normal.x) > 0.5f];
    return vec3_scale(across, 1.0f / vec3_length(across));
}

FORCE_INLINE void write_points(manifold_words words, const manifold *found, vec3 tangent, const point_lanes *points) {
    wide along_tangent = wide3_dot(points->offsets, wide3_splat(vec3_cross(found->normal, tangent)));
    wide along_bitangent = wide_sub(wide_zero(), wide3_dot(points->offsets, wide3_splat(tangent)));
    float arms[MAX_MANIFOLD_POINTS][2];
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        arms[i][0] = lane_of(&along_tangent, i);
        arms[i][1] = lane_of(&along_bitangent, i);
    }
    float count = (float)(int)found->point_count;
    WRITE_FIELD(words, arms, arms);
    WRITE_FIELD(words, separations, &points->separations);
    WRITE_FIELD(words, features, points->features);
    WRITE_FIELD(words, point_count, &count);
    WRITE_FIELD(words, total_impulses, zeros);
    if (found->point_count == 1) {
        WRITE_FIELD(words, twist_impulse, zeros);
    }
}

/// Forgets what the solver has gathered since the pair was last collided.
FORCE_INLINE void start_afresh(manifold_words words) {
    uint32_t flags;
    READ_FIELD(words, flags, &flags);
    flags &= ~(uint32_t)MANIFOLD_SWITCHED_OFF;
    WRITE_FIELD(words, flags, &flags);
    WRITE_FIELD(words, drift, zeros);
    WRITE_FIELD(words, turns[0], zeros);
    WRITE_FIELD(words, turns[1], zeros);
}

FORCE_INLINE void update_words(manifold_words words, const placed_pair *placed, const manifold *found) {
    float old_count;
    READ_FIELD(words, point_count, &old_count);
    // A point that stays alone keeps its impulse and has no arm, so the rows of the others need not even be fetched.
    bool stays_alone = (found->point_count == 1) & (old_count == 1.0f);
    point_lanes points;
    if (stays_alone) {
        points.center = found->points[0].point;
    } else {
        spread_points(found, &points);
    }
    vec3 tangent = placed->is_planar ? (vec3){found->normal.y, -found->normal.x, 0.0f} : tangent_of(found->normal);
    vec3 from_a = vec3_sub(points.center, *placed->a.local_center);
    vec3 from_b = vec3_sub(points.center, frame_apply(placed->b_in_a, *placed->b.local_center));

    // Four vectors turn to the world's axes together.
    mat3 to_world = mat3_from_quat(placed->a.transform->q);
    wide3 turned = rotate_lanes(&to_world, lanes_of_vectors(found->normal, tangent, from_a, from_b));
    vec3 vectors[4];
    for (uint32_t i = 0; i < COUNT_OF(vectors); i++) {
        vectors[i] = vector_in_lane(&turned, i);
    }
    turn_impulses(words, vectors[0], vectors[1]);
    WRITE_FIELD(words, normal, &vectors[0]);
    WRITE_FIELD(words, tangent, &vectors[1]);
    WRITE_FIELD(words, anchors, &vectors[2]);
    start_afresh(words);
    if (stays_alone) {
        WRITE_FIELD(words, separations[0], &found->points[0].separation);
        WRITE_FIELD(words, features[0], &found->points[0].feature);
        WRITE_FIELD(words, total_impulses[0], zeros);
    } else {
        carry_normal_impulses(words, (uint32_t)(int)old_count, &points, found->point_count);
        write_points(words, found, tangent, &points);
    }
}

void cn_update_record(const world *w, const placed_pair *placed, const manifold *found, manifold_record *record) {
    update_words((manifold_words){(char *)record, 1}, placed, found);
    if (record->flags & MANIFOLD_CONVEYOR) {
        cn_turn_surface_velocity(w, contact_at(w, record->pair.contact), record);
    }
    if ((record->flags & (MANIFOLD_LOCKED | MANIFOLD_REMIX)) == MANIFOLD_LOCKED) {
        cn_respect_locks(w, contact_at(w, record->pair.contact), record);
    }
    record->pair = placed->updated;
}

void cn_update_lane(const placed_pair *placed, const manifold *found, manifold_block *block, uint32_t lane) {
    manifold_words words = {(char *)block + lane * sizeof(float), BLOCK_LANES};
    update_words(words, placed, found);
    WRITE_FIELD(words, pair.cache, placed->updated.cache);
    WRITE_FIELD(words, pair.budget, &placed->updated.budget);
    WRITE_FIELD(words, pair.reach, placed->updated.reach);
}
