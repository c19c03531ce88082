// How well a hull fits the solid: quickly from a grid of distances, or closely by a search of the hull's surface.
#include "systems/decomposition_job.h"

enum { MOST_GRID_CELLS = 40000, FEWEST_CELLS_ALONG = 16, DEEPEST_HALVING = 40 };

/// Rays can slip through a crack, or along the opening of a solid with a face missing. So a point that is `distance`
/// from the surface counts as outside only if this one does too, which is aslant toward `heart` and on the same side.
static vec3 witness_for(vec3 point, float distance, vec3 heart) {
    vec3 way = vec3_add(vec3_normalize_or(vec3_sub(heart, point), VEC3_ZERO), (vec3){0.031f, 0.047f, 0.023f});
    return vec3_add_scaled(point, way, 0.8f * distance);
}

/// For a point that is `distance` from its nearest triangle.
static bool is_clearly_outside(decomposer *job, vec3 point, uint32_t triangle, float distance, vec3 heart) {
    uint32_t side = cn_solid_side(job, triangle);
    float depth =
        vec3_dot(vec3_sub(triangle_corner(job, triangle, 0), point), vec3_direction(triangle_area(job, triangle)));
    if (depth > 0.9999f * distance && (side == SOLID_BEHIND || side == SOLID_AROUND)) {
        return false; // squarely behind a face, which spares the rays
    }
    return !cn_is_in_solid(job, point) && !cn_is_in_solid(job, witness_for(point, distance, heart));
}

static vec3 grid_center(const clearance_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
    return vec3_add_scaled(grid->origin, (vec3){(float)x, (float)y, (float)z}, grid->spacing);
}

/// Returns how many cells there are.
static uint32_t lay_out_grid(decomposer *job) {
    clearance_grid *grid = &job->grid;
    vec3 size = vec3_sub(job->box.upper, job->box.lower);
    grid->spacing = min_f(job->tolerance, vec3_max_component(size) / FEWEST_CELLS_ALONG);
    for (;;) {
        uint64_t total = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            grid->counts[axis] = (uint32_t)(vec3_component(size, axis) / grid->spacing) + 1;
            total *= grid->counts[axis];
        }
        if (total <= MOST_GRID_CELLS) {
            vec3 span = {(float)grid->counts[0] - 1.0f, (float)grid->counts[1] - 1.0f, (float)grid->counts[2] - 1.0f};
            grid->origin = vec3_scale(span, -0.5f * grid->spacing);
            return (uint32_t)total;
        }
        grid->spacing *= 1.05f;
    }
}

void cn_fill_clearance_grid(decomposer *job) {
    clearance_grid *grid = &job->grid;
    uint32_t total = lay_out_grid(job);
    if (!make_room(job, grid->values, total)) {
        return;
    }
    uint32_t triangle = NONE;
    for (uint32_t i = 0; i < total; i++) {
        if (i % 1024 == 0 && !report_progress(job, GRID_DONE * (float)i / (float)total)) {
            return;
        }
        uint32_t row = i / grid->counts[0];
        vec3 center = grid_center(grid, i % grid->counts[0], row % grid->counts[1], row / grid->counts[1]);
        float distance = cn_is_in_solid(job, center) ? 0.0f : cn_surface_distance(job, center, &triangle);
        bool is_outside = distance > 0.0f && !cn_is_in_solid(job, witness_for(center, distance, VEC3_ZERO));
        array_push(grid->values, is_outside ? distance : 0.0f);
    }
}

/// Narrows a span of x to where a line along that axis is in a hull.
static void clip_row(const polytope *shape, float y, float z, float *enter, float *leave) {
    wide lower = wide_splat(-*enter);
    wide upper = wide_splat(*leave);
    for (uint32_t i = 0; i < group_count(shape->face_count, POLYTOPE_LANES); i++) {
        const plane_block *planes = &shape->planes[i];
        wide slope = wide_load(planes->normal.x);
        wide room = wide_sub(wide_zero(), block_distances(planes, wide3_splat((vec3){0.0f, y, z})));
        wide reach = wide_div(room, wide_max(wide_abs(slope), wide_splat(1e-9f)));
        wide_mask is_lower = wide_less(slope, wide_zero());
        lower = wide_select(is_lower, wide_min(lower, reach), lower);
        upper = wide_select(is_lower, upper, wide_min(upper, reach));
    }
    *enter = greatest_lane(wide_sub(wide_zero(), lower));
    *leave = -greatest_lane(wide_sub(wide_zero(), upper));
}

/// The first centre on an axis that is past a coordinate, or the count of them.
static uint32_t center_after(const clearance_grid *grid, uint32_t axis, float coordinate) {
    float place = (coordinate - vec3_component(grid->origin, axis)) / grid->spacing + 1.0f;
    return (uint32_t)clamp_f(place, 0.0f, (float)grid->counts[axis]);
}

void cn_estimate_fit(const decomposer *job, wrapping *wrap) {
    const clearance_grid *grid = &job->grid;
    const polytope *shape = &wrap->hull->shape;
    bounds box = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        box = bounds_add_point(box, polytope_vertex(shape, i));
    }
    wrap->box = box;
    uint32_t first_y = center_after(grid, 1, box.lower.y);
    uint32_t end_y = center_after(grid, 1, box.upper.y);
    uint32_t end_z = center_after(grid, 2, box.upper.z);
    float sum = 0.0f;
    wrap->error = 0.0f;
    wrap->worst = shape->centroid;
    for (uint32_t z = center_after(grid, 2, box.lower.z); z < end_z; z++) {
        for (uint32_t y = first_y; y < end_y; y++) {
            vec3 start = grid_center(grid, 0, y, z);
            float enter = box.lower.x;
            float leave = box.upper.x;
            clip_row(shape, start.y, start.z, &enter, &leave);
            const float *row = &grid->values.data[(z * grid->counts[1] + y) * grid->counts[0]];
            for (uint32_t x = center_after(grid, 0, enter), end = center_after(grid, 0, leave); x < end; x++) {
                sum += row[x];
                if (row[x] > wrap->error) {
                    wrap->error = row[x];
                    wrap->worst = grid_center(grid, x, y, z);
                }
            }
        }
    }
    float cell_volume = grid->spacing * grid->spacing * grid->spacing;
    wrap->waste = sum * cell_volume;
}

typedef struct error_search {
    decomposer *job;
    wrapping *wrap;
    error_question question;
    uint32_t triangle; ///< the last that was nearest
} error_search;

static bool holds_triangle(const decomposer *job, const cairn_hull *hull, const vec3 *corners) {
    return hull && depth_in_hull(hull, corners[0]) > -job->noise && depth_in_hull(hull, corners[1]) > -job->noise &&
           depth_in_hull(hull, corners[2]) > -job->noise;
}

/// The distance to one triangle of the mesh is greatest at a corner.
static bool is_near_last_triangle(const error_search *search, const vec3 *corners, float reach) {
    for (uint32_t i = 0; i < 3; i++) {
        if (search->triangle == NONE ||
            cn_distance_squared_to(search->job, search->triangle, corners[i]) > reach * reach) {
            return false;
        }
    }
    return true;
}

/// Whether no point of a triangle on the hull can raise the error by more than the precision.
static bool is_settled(error_search *search, const vec3 *corners) {
    decomposer *job = search->job;
    wrapping *wrap = search->wrap;
    const error_question *question = &search->question;
    float reach = max_f(wrap->error, question->floor) + job->precision;
    if (holds_triangle(job, question->known[0], corners) || holds_triangle(job, question->known[1], corners) ||
        is_near_last_triangle(search, corners, reach)) {
        return true;
    }
    vec3 center = vec3_scale(vec3_add(vec3_add(corners[0], corners[1]), corners[2]), 1.0f / 3.0f);
    float distance = cn_surface_distance(job, center, &search->triangle);
    if (distance > max_f(wrap->error, 0.5f * question->floor)) {
        if (is_clearly_outside(job, center, search->triangle, distance, wrap->hull->shape.centroid)) {
            wrap->error = distance;
            wrap->worst = center;
        } else {
            distance = -distance;
        }
    }
    float radius_squared = 0.0f;
    for (uint32_t i = 0; i < 3; i++) {
        radius_squared = max_f(radius_squared, vec3_length_squared(vec3_sub(corners[i], center)));
    }
    return distance + sqrtf(radius_squared) <= reach || is_near_last_triangle(search, corners, reach);
}

/// Halves a triangle across its longest side until every part is settled.
static void search_triangle(error_search *search, vec3 a, vec3 b, vec3 c) {
    vec3 stack[DEEPEST_HALVING][3] = {{a, b, c}};
    for (uint32_t depth = 1; depth > 0 && search->wrap->error <= search->question.ceiling;) {
        vec3 *corners = stack[depth - 1];
        if (depth == DEEPEST_HALVING || is_settled(search, corners)) {
            depth--;
            continue;
        }
        uint32_t longest = 0;
        float lengths[3];
        for (uint32_t i = 0; i < 3; i++) {
            lengths[i] = vec3_length_squared(vec3_sub(corners[(i + 1) % 3], corners[i]));
            longest = lengths[i] > lengths[longest] ? i : longest;
        }
        vec3 *half = memcpy(stack[depth++], corners, sizeof stack[0]);
        corners[longest] = vec3_lerp(corners[longest], corners[(longest + 1) % 3], 0.5f);
        half[(longest + 1) % 3] = corners[longest];
    }
}

void cn_measure_error(decomposer *job, wrapping *wrap, error_question question) {
    const polytope *shape = &wrap->hull->shape;
    error_search search = {job, wrap, question, NONE};
    for (uint32_t face = 0; face < shape->face_count; face++) {
        uint8_t corners[MAX_POLYTOPE_VERTICES];
        uint32_t count = polytope_face_vertices(shape, face, corners);
        for (uint32_t i = 2; i < count; i++) {
            search_triangle(&search, polytope_vertex(shape, corners[0]), polytope_vertex(shape, corners[i - 1]),
                            polytope_vertex(shape, corners[i]));
        }
    }
}
