// Wraps a piece in a hull that has some thickness and few enough vertices, and leaves none of the piece out.
#include "base/hash.h"
#include "systems/decomposition_job.h"

enum {
    MOST_ROUGH_POINTS = 320, // beyond which a rough hull takes one point in each direction
    BINS_ALONG = 6,          // the side of a cube's face, which makes the directions
    DIRECTION_COUNT = 6 * BINS_ALONG * BINS_ALONG,
    BOX_CORNERS = 8,
};

/// The cosine of the most by which a face may tilt and be one side of a plate.
#define PLATE_COSINE 0.7f

static void build_hull(decomposer *job, const vec3 *points, uint32_t count, cairn_hull **hull) {
    *hull = NULL;
    if (is_going(job)) {
        job->status = cn_build_hull(points, count, CAIRN_MAX_HULL_VERTICES, hull);
    }
}

void cn_make_box_cell(decomposer *job, polyhedron *p, bounds box) {
    vec3 corners[BOX_CORNERS];
    for (uint32_t i = 0; i < BOX_CORNERS; i++) {
        corners[i] = (vec3){i & 1 ? box.upper.x : box.lower.x, i & 2 ? box.upper.y : box.lower.y,
                            i & 4 ? box.upper.z : box.lower.z};
    }
    cairn_hull *hull;
    build_hull(job, corners, BOX_CORNERS, &hull);
    got_memory(job, hull && cn_set_polyhedron(p, &hull->shape, FRAME_IDENTITY));
    release_hull(&hull);
}

static bounds cloud_bounds(const decomposer *job) {
    bounds box = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < job->cloud.count; i++) {
        box = bounds_add_point(box, job->cloud.data[i]);
    }
    return box;
}

/// Makes the cloud the distinct positions of two lists.
static void gather_cloud(decomposer *job, const point_list *const *lists) {
    uint32_t total = lists[0]->count + lists[1]->count;
    uint32_t slot_count = 16;
    while (slot_count < 2 * total) {
        slot_count *= 2;
    }
    job->cloud.count = 0;
    if (!make_room(job, job->cloud, total) || !make_room(job, job->slots, slot_count)) {
        return;
    }
    uint32_t *slots = memset(job->slots.data, 0xff, slot_count * sizeof *slots);
    for (uint32_t list = 0; list < 2; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            vec3 point = lists[list]->data[i].position;
            uint32_t slot = (uint32_t)hash_bytes(HASH_START, &point, sizeof point) & (slot_count - 1);
            while (slots[slot] != NONE && !vec3_is_zero(vec3_sub(job->cloud.data[slots[slot]], point))) {
                slot = (slot + 1) & (slot_count - 1);
            }
            if (slots[slot] == NONE) {
                slots[slot] = job->cloud.count;
                array_push(job->cloud, point);
            }
        }
    }
}

static uint32_t direction_bin(vec3 v) {
    vec3 size = vec3_abs(v);
    uint32_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float scale = 0.4999f * BINS_ALONG / max_f(vec3_component(size, axis), FLT_EPSILON);
    uint32_t bin = 2 * axis + (vec3_component(v, axis) > 0.0f);
    for (uint32_t i = 1; i < 3; i++) {
        bin = bin * BINS_ALONG + (uint32_t)(vec3_component(v, (axis + i) % 3) * scale + 0.5f * BINS_ALONG);
    }
    return bin;
}

/// Keeps the farthest point in each direction, with the cloud's bounds stretched to a cube.
static void thin_cloud(decomposer *job) {
    bounds box = cloud_bounds(job);
    vec3 center = vec3_lerp(box.lower, box.upper, 0.5f);
    vec3 size = vec3_max(vec3_sub(box.upper, box.lower), vec3_splat(job->thickness));
    vec3 stretch = {1.0f / size.x, 1.0f / size.y, 1.0f / size.z};
    vec3 farthest[DIRECTION_COUNT];
    float reaches[DIRECTION_COUNT] = {0.0f};
    for (uint32_t i = 0; i < job->cloud.count; i++) {
        vec3 offset = vec3_mul(vec3_sub(job->cloud.data[i], center), stretch);
        uint32_t bin = direction_bin(offset);
        float reach = 1.0f + vec3_length_squared(offset);
        if (reach > reaches[bin]) {
            reaches[bin] = reach;
            farthest[bin] = job->cloud.data[i];
        }
    }
    job->cloud.count = 0;
    for (uint32_t bin = 0; bin < DIRECTION_COUNT; bin++) {
        if (reaches[bin] > 0.0f) {
            array_push(job->cloud, farthest[bin]);
        }
    }
}

/// The longest way to a point of the cloud from the point, line or plane through `origin` that `span` gives.
static vec3 farthest_way(const decomposer *job, vec3 origin, const vec3 *span, uint32_t dimension) {
    vec3 longest = VEC3_ZERO;
    for (uint32_t i = 0; i < job->cloud.count; i++) {
        vec3 way = vec3_sub(job->cloud.data[i], origin);
        for (uint32_t k = 0; k < dimension; k++) {
            way = vec3_across(way, span[k]);
        }
        longest = vec3_length_squared(way) > vec3_length_squared(longest) ? way : longest;
    }
    return longest;
}

/// The sum of the normals of the triangles that the points are of.
static vec3 front_of(const decomposer *job, const point_list *points) {
    vec3 front = VEC3_ZERO;
    for (uint32_t i = 0; i < points->count; i++) {
        if (points->data[i].triangle != NONE) {
            front = vec3_add(front, triangle_area(job, points->data[i].triangle));
        }
    }
    return front;
}

/// Whether the points are of a solid that has faces on both sides across `way`, and so a thickness of its own.
static bool is_plate(decomposer *job, const point_list *points, vec3 way) {
    bool has_face[2] = {false, false};
    for (const piece_point *p = points->data; p < points->data + points->count; p++) {
        float facing = p->triangle != NONE ? vec3_dot(vec3_direction(triangle_area(job, p->triangle)), way) : 0.0f;
        if (fabsf(facing) > PLATE_COSINE) {
            if (cn_solid_side(job, p->triangle) == SOLID_NOWHERE) {
                return false;
            }
            has_face[facing > 0.0f] = true;
        }
    }
    return has_face[0] && has_face[1];
}

/// Sweeps the cloud along each direction in which it is too thin, away from the front of the faces in `points`.
static void thicken_cloud(decomposer *job, const point_list *points) {
    vec3 span[3] = {0};
    vec3 end = vec3_add(job->cloud.data[0], farthest_way(job, job->cloud.data[0], span, 0));
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        vec3 way = farthest_way(job, end, span, dimension);
        float width = vec3_length(way);
        if (dimension == 2) {
            span[2] = vec3_direction(vec3_cross(span[0], span[1]));
        } else if (width > 0.1f * job->thickness) {
            span[dimension] = vec3_direction(way);
        } else {
            span[dimension] = dimension == 0 ? (vec3){1.0f, 0.0f, 0.0f} : vec3_perpendicular(span[0]);
        }
        uint32_t count = job->cloud.count;
        bool is_too_thin =
            width < 0.5f * job->thickness && (width < job->thinnest || !is_plate(job, points, span[dimension]));
        if (is_too_thin && make_room(job, job->cloud, 2 * count)) {
            float depth = vec3_dot(span[dimension], front_of(job, points)) > 0.0f ? -job->thickness : job->thickness;
            for (uint32_t i = 0; i < count; i++) {
                vec3 behind = vec3_add_scaled(job->cloud.data[i], span[dimension], depth);
                array_push(job->cloud, behind);
            }
        }
    }
}

static float face_area(const polytope *shape, uint32_t face) {
    uint8_t corners[MAX_POLYTOPE_VERTICES];
    uint32_t count = polytope_face_vertices(shape, face, corners);
    vec3 origin = polytope_vertex(shape, corners[0]);
    float area = 0.0f;
    for (uint32_t i = 2; i < count; i++) {
        area += vec3_length(vec3_cross(vec3_sub(polytope_vertex(shape, corners[i - 1]), origin),
                                       vec3_sub(polytope_vertex(shape, corners[i]), origin)));
    }
    return 0.5f * area;
}

/// A face of a hull, moved out until the whole cloud is behind it.
typedef struct fence {
    dplane plane;
    double weight;
} fence;

/// Returns how far the cloud sticks out of the hull.
static float raise_fences(const decomposer *job, const polytope *shape, fence *fences) {
    float excess = 0.0f;
    for (uint32_t face = 0; face < shape->face_count; face++) {
        plane side = polytope_plane(shape, face);
        float reach = side.offset;
        for (uint32_t i = 0; i < job->cloud.count; i++) {
            reach = max_f(reach, vec3_dot(side.normal, job->cloud.data[i]));
        }
        fences[face] = (fence){{dvec3_from(side.normal), (double)reach}, sqrt((double)face_area(shape, face))};
        excess = max_f(excess, reach - side.offset);
    }
    return excess;
}

/// The fence that cuts most from the job's scrap, counting broad ones for more; or null.
static fence *choose_fence(const decomposer *job, fence *fences, uint32_t count) {
    fence *best = NULL;
    double best_gain = 0.0;
    for (fence *f = fences; f < fences + count; f++) {
        double depth = 0.0;
        for (uint32_t i = 0; i < job->scrap.vertices.count; i++) {
            depth = max_d(depth, dplane_distance(f->plane, job->scrap.vertices.data[i]));
        }
        if (depth > (double)job->noise && depth * f->weight > best_gain) {
            best = f;
            best_gain = depth * f->weight;
        }
    }
    return best;
}

/// Leaving vertices out would uncover the mesh. So a hull with too many is replaced by the cloud's bounds, cut down by
/// as many of the hull's planes as the limit allows.
static void simplify_outward(decomposer *job, cairn_hull **hull) {
    uint32_t limit = (uint32_t)job->def->max_vertex_count;
    const polytope *shape = &(*hull)->shape;
    fence fences[MAX_POLYTOPE_FACES];
    bool is_whole = shape->vertex_count < CAIRN_MAX_HULL_VERTICES / 2;
    if (shape->vertex_count <= limit && is_whole) {
        return;
    }
    if (raise_fences(job, shape, fences) <= job->noise && shape->vertex_count <= limit) {
        return;
    }
    cn_make_box_cell(job, &job->scrap, cloud_bounds(job));
    vec3 corners[MAX_POLYTOPE_VERTICES];
    uint32_t count = 0;
    while (is_going(job) && job->scrap.vertices.count <= limit) {
        for (count = 0; count < job->scrap.vertices.count; count++) {
            corners[count] = dvec3_narrow(job->scrap.vertices.data[count]);
        }
        fence *next = choose_fence(job, fences, shape->face_count);
        if (!next) {
            break;
        }
        next->weight = 0.0;
        got_memory(job,
                   cn_clip_polyhedron(&job->scrap, next->plane, CLIP_TOLERANCE, 0, &job->clipper) != CLIP_NO_MEMORY);
    }
    release_hull(hull);
    build_hull(job, corners, count, hull);
}

static wrapping wrap_cloud(decomposer *job, bool is_rough) {
    wrapping wrap = {0};
    build_hull(job, job->cloud.data, job->cloud.count, &wrap.hull);
    if (wrap.hull && !is_rough) {
        float volume = wrap.hull->volume;
        wrap.matter = (cairn_mass_data){volume, wrap.hull->shape.centroid, mat3_scale(wrap.hull->unit_inertia, volume)};
        simplify_outward(job, &wrap.hull);
    }
    if (wrap.hull) {
        cn_estimate_fit(job, &wrap);
    }
    return wrap;
}

wrapping cn_wrap_points(decomposer *job, const point_list *first, const point_list *second, bool is_rough) {
    const point_list none = {0};
    gather_cloud(job, (const point_list *[]){first, second ? second : &none});
    if (!is_going(job)) {
        return (wrapping){0};
    }
    if (is_rough && job->cloud.count > MOST_ROUGH_POINTS) {
        thin_cloud(job);
    }
    thicken_cloud(job, first);
    return wrap_cloud(job, is_rough);
}

wrapping cn_wrap_hulls(decomposer *job, const cairn_hull *first, const cairn_hull *second) {
    const polytope *shapes[2] = {&first->shape, &second->shape};
    job->cloud.count = 0;
    if (make_room(job, job->cloud, 2 * MAX_POLYTOPE_VERTICES)) {
        for (uint32_t k = 0; k < 2; k++) {
            for (uint32_t i = 0; i < shapes[k]->vertex_count; i++) {
                array_push(job->cloud, polytope_vertex(shapes[k], i));
            }
        }
    }
    return wrap_cloud(job, true);
}
