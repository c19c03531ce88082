#include "collision/cluster.h"

/// In tolerances: the gap at which a point counts for half as much as one that touches.
#define HALF_WEIGHT_GAP 2.0f

/// In tolerances: how far outside the points already picked another must lie to add anything.
#define LEAST_SPREAD 2.0f

/// In tolerances: about the gap that a few centimetres of rolling close, between slopes that agree.
#define ROLLING_GAP 4.0f

/// How much better a later point must be to displace an earlier one, so that rounding does not break ties.
#define TIE_ADVANTAGE 1.001f

/// A direction that the edges of regular shapes are not square to.
static const vec3 anchor_direction = {0.8136f, 0.4971f, 0.3015f};

/// A point as seen along the normal.
typedef struct spot {
    float x, y;
} spot;

typedef struct selection {
    spot spots[POINT_SET_CAPACITY];
    uint32_t picks[MAX_MANIFOLD_POINTS];
    uint32_t count;
} selection;

static spot spot_sub(spot a, spot b) {
    return (spot){a.x - b.x, a.y - b.y};
}

static float spot_dot(spot a, spot b) {
    return a.x * b.x + a.y * b.y;
}

static float spot_cross(spot a, spot b) {
    return a.x * b.y - a.y * b.x;
}

static float weight_of_gap(float gap, float tolerance) {
    float half_weight_gap = HALF_WEIGHT_GAP * tolerance;
    return half_weight_gap / (half_weight_gap + max_f(gap - tolerance, 0.0f));
}

/// The deepest point, with a lean of less than the tolerance that makes a corner win among equals.
static uint32_t pick_deepest(const point_set *set) {
    float lean = 0.5f * set->scale.tolerance / set->scale.diameter;
    uint32_t deepest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < set->count; i++) {
        float score = set->points[i].separation - lean * vec3_dot(set->points[i].point, anchor_direction);
        deepest = score < least ? i : deepest;
        least = min_f(score, least);
    }
    return deepest;
}

/// Lowers each point's squared distance from the picks to that from the line between two of them.
static void measure_from_side(const selection *s, uint32_t count, uint32_t from, uint32_t to, float *distances) {
    spot start = s->spots[s->picks[from]];
    spot along = spot_sub(s->spots[s->picks[to]], start);
    float inverse_length_squared = 1.0f / max_f(spot_dot(along, along), FLT_MIN);
    for (uint32_t i = 0; i < count; i++) {
        spot offset = spot_sub(s->spots[i], start);
        float fraction = clamp_f(spot_dot(offset, along) * inverse_length_squared, 0.0f, 1.0f);
        spot miss = {offset.x - fraction * along.x, offset.y - fraction * along.y};
        distances[i] = min_f(distances[i], spot_dot(miss, miss));
    }
}

static bool is_inside_picks(const selection *s, spot p) {
    spot a = spot_sub(s->spots[s->picks[0]], p);
    spot b = spot_sub(s->spots[s->picks[1]], p);
    spot c = spot_sub(s->spots[s->picks[2]], p);
    float area = spot_cross(a, b);
    return area * spot_cross(b, c) > 0.0f && area * spot_cross(c, a) > 0.0f;
}

static bool adds_to_picks(const point_set *set, const selection *s, uint32_t index) {
    for (uint32_t i = 0; i < s->count; i++) {
        if (set->points[s->picks[i]].feature == set->points[index].feature) {
            return false;
        }
    }
    return s->count < 3 || !is_inside_picks(s, s->spots[index]);
}

/// Picks the deepest point, and then each time the one that lies farthest outside those picked. Distance is discounted
/// by the gap: on uneven ground the widest points are in the air, and the ones that carry the load must not be lost.
static void pick_points(const point_set *set, selection *s) {
    vec3 tangent = vec3_perpendicular(set->normal);
    vec3 bitangent = vec3_cross(set->normal, tangent);
    float distances[POINT_SET_CAPACITY]; // squared, as are the weights
    float weights[POINT_SET_CAPACITY];
    for (uint32_t i = 0; i < set->count; i++) {
        const manifold_point *p = &set->points[i];
        float weight = weight_of_gap(p->separation - set->deepest, set->scale.tolerance);
        s->spots[i] = (spot){vec3_dot(p->point, tangent), vec3_dot(p->point, bitangent)};
        weights[i] = weight * weight;
        distances[i] = FLT_MAX;
    }

    float least_spread = LEAST_SPREAD * set->scale.tolerance;
    s->picks[0] = pick_deepest(set);
    for (s->count = 1; s->count < min_u32(set->count, MAX_MANIFOLD_POINTS); s->count++) {
        uint32_t newest = s->count - 1;
        for (uint32_t other = 0; other < max_u32(newest, 1); other++) {
            measure_from_side(s, set->count, other, newest, distances);
        }
        uint32_t farthest = NONE;
        float to_beat = 0.0f;
        for (uint32_t i = 0; i < set->count; i++) {
            float score = distances[i] * weights[i];
            if (score > to_beat && distances[i] > least_spread * least_spread && adds_to_picks(set, s, i)) {
                farthest = i;
                to_beat = TIE_ADVANTAGE * score;
            }
        }
        if (farthest == NONE) {
            return;
        }
        s->picks[s->count] = farthest;
    }
}

void cn_thin_point_set(point_set *set) {
    static const spot compass[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    static_assert(POINT_SET_CAPACITY <= 32, "a word has a bit for each point");
    selection s;
    pick_points(set, &s);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        kept |= 1u << s.picks[i];
    }
    for (uint32_t way = 0; way < COUNT_OF(compass); way++) {
        uint32_t farthest = 0;
        for (uint32_t i = 1; i < set->count; i++) {
            farthest = spot_dot(spot_sub(s.spots[i], s.spots[farthest]), compass[way]) > 0.0f ? i : farthest;
        }
        kept |= 1u << farthest;
    }
    for (set->count = 0; kept != 0; kept &= kept - 1) {
        set->points[set->count++] = set->points[lowest_bit(kept)];
    }
}

/// The least gap at a point that is not in the manifold. One that touches already is no news.
static float find_clearance(const point_set *set, const manifold *contact) {
    float touching = max_f(set->deepest, 0.0f);
    float clearance = set->clearance;
    for (uint32_t i = 0; i < set->count; i++) {
        float gap = set->points[i].separation - touching;
        bool is_left_out = gap > set->scale.tolerance;
        for (uint32_t j = 0; j < contact->point_count; j++) {
            is_left_out = is_left_out && contact->points[j].feature != set->points[i].feature;
        }
        clearance = is_left_out ? min_f(clearance, gap) : clearance;
    }
    return clearance;
}

static void report_cluster(const cluster_table *table, const cluster *c) {
    part_manifold found = {.parts = {c->triangle, WHOLE_SHAPE}};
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
