#include "collision/cluster.h"

#include "collision/four_lanes.h"

/// In tolerances: the gap at which a point counts for half as much as one that touches.
#define HALF_WEIGHT_GAP 2.0f

/// In tolerances: how far outside the points already picked another must lie to add anything.
#define LEAST_SPREAD 2.0f

/// In tolerances: about the gap that a few centimetres of rolling close, between slopes that agree.
#define ROLLING_GAP 4.0f

/// How much better a later point must be to displace an earlier one, so that rounding does not break ties.
#define TIE_ADVANTAGE 1.001f

enum { POINT_BLOCKS = POINT_SET_CAPACITY / LANE_WIDTH };

static_assert(POINT_SET_CAPACITY <= 32, "a word has a bit for each point");

/// A set's points as seen along the normal, four to a block, and those that have been picked. Spare lanes repeat the
/// last point.
typedef struct selection {
    wide x[POINT_BLOCKS], y[POINT_BLOCKS];
    wide distances[POINT_BLOCKS]; ///< from the picks; squared, as are the weights
    wide weights[POINT_BLOCKS];
    wide scores[POINT_BLOCKS];
    uint32_t block_count;
    uint32_t picks[MAX_MANIFOLD_POINTS];
    uint32_t count;
} selection;

static float weight_of_gap(float gap, float tolerance) {
    float half_weight_gap = HALF_WEIGHT_GAP * tolerance;
    return half_weight_gap / (half_weight_gap + max_f(gap - tolerance, 0.0f));
}

static float greatest_score(const selection *s) {
    wide greatest = s->scores[0];
    for (uint32_t block = 1; block < s->block_count; block++) {
        greatest = wide_max(greatest, s->scores[block]);
    }
    return greatest_lane(greatest);
}

static uint32_t first_to_score(const selection *s, float least) {
    uint32_t points = 0;
    for (uint32_t block = 0; block < s->block_count; block++) {
        points |= mask_bits(wide_less_equal(wide_splat(least), s->scores[block])) << LANE_WIDTH * block;
    }
    return points != 0 ? lowest_bit(points) : 0;
}

/// Picks the deepest point, with a lean of less than the tolerance that makes a corner win among equals.
static void start_selection(const point_set *set, selection *s) {
    vec3 tangent = vec3_perpendicular(set->normal);
    vec3 bitangent = vec3_cross(set->normal, tangent);
    vec3 lean = vec3_scale(OBLIQUE_DIRECTION, 0.5f * set->scale.tolerance / set->scale.diameter);
    wide half_weight_gap = wide_splat(HALF_WEIGHT_GAP * set->scale.tolerance);
    s->block_count = group_count(set->count, LANE_WIDTH);
    for (uint32_t block = 0; block < s->block_count; block++) {
        const manifold_point *first = &set->points[(size_t)block * LANE_WIDTH];
        uint32_t last = set->count - 1 - block * LANE_WIDTH;
        wide4 rows = gather_floats(first, first + min_u32(last, 1), first + min_u32(last, 2), first + min_u32(last, 3));
        wide gap = wide_max(wide_sub(rows.w, wide_splat(set->deepest + set->scale.tolerance)), wide_zero());
        wide weight = wide_div(half_weight_gap, wide_add(half_weight_gap, gap));
        s->x[block] = wide3_dot(wide4_xyz(rows), wide3_splat(tangent));
        s->y[block] = wide3_dot(wide4_xyz(rows), wide3_splat(bitangent));
        s->distances[block] = wide_splat(FLT_MAX);
        s->weights[block] = wide_mul(weight, weight);
        s->scores[block] = wide_sub(wide3_dot(wide4_xyz(rows), wide3_splat(lean)), rows.w);
    }
    s->picks[0] = first_to_score(s, greatest_score(s));
    s->count = 1;
}

/// From one of the picks to a block of points.
typedef struct offsets {
    wide x, y;
} offsets;

FORCE_INLINE offsets from_pick(const selection *s, uint32_t pick, uint32_t block) {
    return (offsets){wide_sub(s->x[block], wide_splat(lane_of(s->x, s->picks[pick]))),
                     wide_sub(s->y[block], wide_splat(lane_of(s->y, s->picks[pick])))};
}

FORCE_INLINE wide offsets_cross(offsets a, offsets b) {
    return wide_sub_product(wide_mul(a.x, b.y), a.y, b.x);
}

/// Lowers each point's distance from the picks to that from the line between two of them.
static void measure_from_side(selection *s, uint32_t from, uint32_t to) {
    float along_x = lane_of(s->x, s->picks[to]) - lane_of(s->x, s->picks[from]);
    float along_y = lane_of(s->y, s->picks[to]) - lane_of(s->y, s->picks[from]);
    wide inverse_length_squared = wide_splat(1.0f / max_f(along_x * along_x + along_y * along_y, FLT_MIN));
    for (uint32_t block = 0; block < s->block_count; block++) {
        offsets offset = from_pick(s, from, block);
        wide along = wide_add_product(wide_mul(offset.x, wide_splat(along_x)), offset.y, wide_splat(along_y));
        wide fraction = wide_min(wide_max(wide_mul(along, inverse_length_squared), wide_zero()), wide_splat(1.0f));
        wide miss_x = wide_sub_product(offset.x, fraction, wide_splat(along_x));
        wide miss_y = wide_sub_product(offset.y, fraction, wide_splat(along_y));
        s->distances[block] = wide_min(s->distances[block], wide_add_product(wide_mul(miss_x, miss_x), miss_y, miss_y));
    }
}

/// The points within three picks are no distance from them.
static void measure_inside(selection *s) {
    for (uint32_t block = 0; block < s->block_count; block++) {
        offsets a = from_pick(s, 0, block);
        offsets b = from_pick(s, 1, block);
        offsets c = from_pick(s, 2, block);
        wide area = offsets_cross(a, b);
        wide_mask is_inside = mask_and(wide_is_positive(wide_mul(area, offsets_cross(b, c))),
                                       wide_is_positive(wide_mul(area, offsets_cross(c, a))));
        s->distances[block] = wide_select(is_inside, wide_zero(), s->distances[block]);
    }
}

static bool is_picked(const point_set *set, const selection *s, uint32_t feature) {
    bool is_found = false;
    for (uint32_t i = 0; i < s->count; i++) {
        is_found |= set->points[s->picks[i]].feature == feature;
    }
    return is_found;
}

/// The point that lies farthest outside the picks and has a feature of its own, or NONE.
static uint32_t find_farthest(const point_set *set, selection *s) {
    float least_spread = LEAST_SPREAD * set->scale.tolerance;
    for (uint32_t block = 0; block < s->block_count; block++) {
        wide_mask is_apart = wide_greater(s->distances[block], wide_splat(least_spread * least_spread));
        s->scores[block] = wide_select(is_apart, wide_mul(s->distances[block], s->weights[block]), wide_zero());
    }
    float greatest = greatest_score(s);
    while (greatest > 0.0f) {
        uint32_t farthest = first_to_score(s, greatest * (1.0f / TIE_ADVANTAGE));
        if (farthest < set->count && !is_picked(set, s, set->points[farthest].feature)) {
            return farthest;
        }
        memset((char *)s->scores + farthest * sizeof(float), 0, sizeof(float));
        greatest = greatest_score(s);
    }
    return NONE;
}

/// Picks the deepest point, and then each time the one that lies farthest outside those picked. Distance is discounted
/// by the gap: on uneven ground the widest points are in the air, and the ones that carry the load must not be lost.
static void pick_points(const point_set *set, selection *s) {
    for (start_selection(set, s); s->count < min_u32(set->count, MAX_MANIFOLD_POINTS); s->count++) {
        measure_from_side(s, 0, s->count - 1);
        if (s->count == 3) {
            measure_from_side(s, 1, 2);
            measure_inside(s);
        }
        s->picks[s->count] = find_farthest(set, s);
        if (s->picks[s->count] == NONE) {
            return;
        }
    }
}

void cn_thin_point_set(point_set *set) {
    static const float compass[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    selection s;
    pick_points(set, &s);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        kept |= 1u << s.picks[i];
    }
    for (uint32_t way = 0; way < COUNT_OF(compass); way++) {
        for (uint32_t block = 0; block < s.block_count; block++) {
            s.scores[block] = wide_add_product(wide_mul(s.x[block], wide_splat(compass[way][0])), s.y[block],
                                               wide_splat(compass[way][1]));
        }
        kept |= 1u << first_to_score(&s, greatest_score(&s));
    }
    for (set->count = 0; kept != 0; kept &= kept - 1) {
        set->points[set->count++] = set->points[lowest_bit(kept)];
    }
}

/// The least gap at a point that is not in the manifold. One that touches already is no news.
static float find_clearance(const point_set *set, const manifold *contact) {
    float touching = max_f(set->deepest, 0.0f);
    float clearance = set->clearance;
    uint32_t features[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        features[i] = contact->points[min_u32(i, contact->point_count - 1)].feature;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        float gap = set->points[i].separation - touching;
        uint32_t feature = set->points[i].feature;
        bool is_in = (features[0] == feature) | (features[1] == feature) | (features[2] == feature) |
                     (features[3] == feature) | (gap <= set->scale.tolerance);
        const float choices[2] = {gap, FLT_MAX}; // by address, since a branch here could not be predicted
        clearance = min_f(clearance, choices[is_in]);
    }
    return clearance;
}

static void report_cluster(const cluster_table *table, const cluster *c) {
    part_manifold found;
    found.parts[0] = c->triangle;
    manifold *contact = &found.contact;
    contact->normal = vec3_normalize_or(c->normal_sum, c->set.normal);
    contact->clearance = c->set.clearance;
    contact->point_count = 1;
    contact->points[0] = c->set.points[0];
    if (c->set.count > 1) {
        selection s;
        pick_points(&c->set, &s);
        contact->point_count = s.count;
        for (uint32_t i = 0; i < s.count; i++) {
            contact->points[i] = c->set.points[s.picks[i]];
        }
        contact->clearance = find_clearance(&c->set, contact);
    }
    table->sink(table->context, &found);
}

/// Whether the shape could soon roll from a cluster onto a triangle of another slope, or back.
static bool rolls_between(const cluster_table *table, const cluster *c, const point_set *found) {
    float turn = vec3_dot(vec3_cross(c->normal_sum, found->normal), table->rolling_axis);
    return fabsf(turn) > SAME_SLOPE_SINE * vec3_dot(c->normal_sum, found->normal) &&
           max_f(c->set.deepest, found->deepest) < ROLLING_GAP * found->scale.tolerance;
}

/// The cluster that a triangle's points belong in, which is a new one if none fits.
static cluster *find_cluster(cluster_table *table, part_id triangle, const point_set *found) {
    cluster *best = NULL;
    float best_cosine = AGREEING_COSINE;
    for (uint32_t i = 0; i < table->count; i++) {
        cluster *c = &table->clusters[i];
        float cosine = vec3_dot(c->set.normal, found->normal);
        if (cosine > best_cosine && c->triangle.material == triangle.material && c->triangle.child == triangle.child &&
            !rolls_between(table, c, found)) {
            best = c;
            best_cosine = cosine;
        }
    }
    if (best) {
        return best;
    }

    if (table->count < CLUSTER_CAPACITY) {
        best = &table->clusters[table->count++];
    } else {
        // Triangles come in the order of a tree, so the oldest cluster is the least likely to grow.
        report_cluster(table, &table->clusters[0]);
        memmove(&table->clusters[0], &table->clusters[1], (CLUSTER_CAPACITY - 1) * sizeof(cluster));
        best = &table->clusters[CLUSTER_CAPACITY - 1];
    }
    start_point_set(&best->set, found->normal, found->scale);
    best->normal_sum = VEC3_ZERO;
    best->triangle = triangle;
    return best;
}

void cn_add_to_clusters(cluster_table *table, part_id triangle, const point_set *found) {
    cluster *c = find_cluster(table, triangle, found);
    if (found->deepest < c->set.deepest) {
        c->triangle = triangle;
    }
    c->set.clearance = min_f(c->set.clearance, found->clearance);
    float weight = weight_of_gap(found->deepest, found->scale.tolerance);
    c->normal_sum = vec3_add_scaled(c->normal_sum, found->normal, weight * weight);
    for (uint32_t i = 0; i < found->count; i++) {
        add_point(&c->set, found->points[i]);
    }
}

void cn_flush_clusters(cluster_table *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        report_cluster(table, &table->clusters[i]);
    }
    table->count = 0;
}
