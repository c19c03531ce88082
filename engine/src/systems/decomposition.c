// Checks a decomposition's input, brings it to a standard size, runs the stages, and brings the hulls back.
#include "base/memory.h"
#include "geometry/mass_sum.h"
#include "geometry/validate.h"
#include "systems/decomposition_job.h"

enum { MIN_VERTEX_LIMIT = 16 };

// As shares of the mesh's longest side.
#define DEFAULT_TOLERANCE 0.01f
#define LEAST_TOLERANCE 0.001f
#define SHEET_THICKNESS 0.005f
#define WELD_TOLERANCE 1e-5f
#define LEAST_NOISE 4e-5f

/// Of the measured error, as a share of the tolerance.
#define PRECISION 0.125f

/// How much more than a closed mesh's parts the pieces may weigh and still be believed.
#define MOST_OVERWEIGHT 1.05

// In spacings of the floats where the mesh is.
#define NOISE_ROUNDINGS 2.0f
#define THICKNESS_ROUNDINGS 16.0f

static cairn_mesh_def mesh_def_of(const cairn_decomposition_def *def) {
    return (cairn_mesh_def){.vertices = def->vertices,
                            .vertex_count = def->vertex_count,
                            .indices = def->indices,
                            .index_count = def->index_count};
}

static uint32_t corner_count(const cairn_decomposition_def *def) {
    return (uint32_t)(def->indices ? def->index_count : def->vertex_count);
}

static vec3 given_corner(const cairn_decomposition_def *def, uint32_t corner) {
    return def->vertices[def->indices ? def->indices[corner] : corner];
}

static cairn_status validate_def(const cairn_decomposition_def *def) {
    int triangle_count = (def->indices ? def->index_count : def->vertex_count) / 3;
    if (triangle_count > CAIRN_MAX_DECOMPOSITION_TRIANGLES) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a decomposition takes at most %d triangles, got %d",
                         CAIRN_MAX_DECOMPOSITION_TRIANGLES, triangle_count);
    }
    cairn_mesh_def mesh_def = mesh_def_of(def);
    cairn_status status = cn_validate_mesh_def(&mesh_def);
    if (status != CAIRN_OK) {
        return status;
    }
    bool is_valid =
        cn_validate_range(def->tolerance, 0.0f, CAIRN_MAX_LENGTH, "tolerance") == CAIRN_OK &&
        cn_validate_count(def->max_hull_count, 1, CAIRN_MAX_DECOMPOSITION_HULLS, "max_hull_count") == CAIRN_OK &&
        cn_validate_count(def->max_vertex_count, MIN_VERTEX_LIMIT, CAIRN_MAX_HULL_VERTICES, "max_vertex_count") ==
            CAIRN_OK;
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}

static vec3 to_job_units(const decomposer *job, vec3 point) {
    return dvec3_narrow(dvec3_scale(dvec3_sub(dvec3_from(point), job->origin), 1.0 / job->unit));
}

static vec3 to_metres(const decomposer *job, vec3 point) {
    return dvec3_narrow(dvec3_add_scaled(job->origin, dvec3_from(point), job->unit));
}

static void choose_units(decomposer *job) {
    bounds box = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < corner_count(job->def); i++) {
        box = bounds_add_point(box, given_corner(job->def, i));
    }
    float length = vec3_max_component(vec3_sub(box.upper, box.lower));
    float rounding = FLT_EPSILON * vec3_max_component(vec3_max(vec3_abs(box.lower), vec3_abs(box.upper)));
    float least_thickness = max_f(THICKNESS_ROUNDINGS * rounding, 2.5f * CAIRN_MIN_LENGTH);
    if (length < least_thickness) {
        job->status = cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the mesh must be at least %g m long where it is, got %g",
                                (double)least_thickness, (double)length);
        return;
    }
    int exponent;
    (void)frexp((double)length, &exponent);
    job->unit = ldexp(1.0, exponent - 1);
    job->origin = dvec3_lerp(dvec3_from(box.lower), dvec3_from(box.upper), 0.5);
    job->box = (bounds){to_job_units(job, box.lower), to_job_units(job, box.upper)};

    float per_metre = (float)(1.0 / job->unit);
    float tolerance = job->def->tolerance > 0.0f ? job->def->tolerance : DEFAULT_TOLERANCE * length;
    tolerance = max_f(tolerance, max_f(LEAST_TOLERANCE * length, 2.5f * least_thickness));
    job->tolerance = tolerance * per_metre;
    job->precision =
        max_f(PRECISION * min_f(tolerance, 2.0f * DEFAULT_TOLERANCE * length), 0.5f * LEAST_TOLERANCE * length) *
        per_metre;
    job->target = job->tolerance - job->precision;
    job->thickness = max_f(min_f(0.4f * tolerance, SHEET_THICKNESS * length), least_thickness) * per_metre;
    job->noise = max_f(LEAST_NOISE * length, NOISE_ROUNDINGS * rounding) * per_metre;
    job->thinnest = max_f(least_thickness * per_metre, 4.0f * job->noise);
}

static void weld_mesh(decomposer *job) {
    if (!make_room(job, job->cloud, corner_count(job->def))) {
        return;
    }
    for (uint32_t i = 0; i < corner_count(job->def); i++) {
        array_push(job->cloud, to_job_units(job, given_corner(job->def, i)));
    }
    cairn_mesh_def def = {.vertices = job->cloud.data,
                          .vertex_count = (int)job->cloud.count,
                          .weld_tolerance = WELD_TOLERANCE,
                          .weld_vertices = true};
    job->status = cn_build_mesh(&def, &job->mesh);
}

/// Of a closed mesh. Where its parts overlap, the space counts for each.
static mass_sum weigh_parts(const decomposer *job) {
    mass_sum sum = {0};
    for (uint32_t triangle = 0; triangle < job->facts.count; triangle++) {
        if (!is_dropped(job->mesh, triangle)) {
            dvec3 corners[3];
            for (uint32_t i = 0; i < 3; i++) {
                corners[i] = dvec3_from(triangle_corner(job, triangle, i));
            }
            cn_add_tetrahedron(&sum, corners, dvec3_dot(corners[0], dvec3_cross(corners[1], corners[2])) / 6.0);
        }
    }
    return sum;
}

/// Before merging, the pieces are in cells that do not overlap, and fit the mesh more closely than they will after.
/// They still fill the hollows of a curved wall, which for a thin one is many times its volume.
static void weigh_pieces(const decomposer *job, cairn_decomposition *result) {
    mass_sum sum = {0};
    for (const piece *p = job->pieces.data; p < job->pieces.data + job->pieces.count; p++) {
        cn_add_to_mass_sum(&sum, &p->wrap.matter, 1.0);
    }
    if (job->is_closed) {
        mass_sum parts = weigh_parts(job);
        sum = sum.mass > MOST_OVERWEIGHT * parts.mass && cn_is_real_matter(&parts) ? parts : sum;
    }
    cairn_mass_data whole = cn_finish_mass_sum(&sum);
    result->volume = (float)(sum.mass * job->unit * job->unit * job->unit);
    result->centroid = to_metres(job, whole.center);
    result->unit_inertia = mat3_scale(whole.inertia, (float)(job->unit * job->unit / sum.mass));
}

static piece *largest_piece(const decomposer *job) {
    piece *largest = NULL;
    for (piece *p = job->pieces.data; p < job->pieces.data + job->pieces.count; p++) {
        if (p->wrap.hull && (!largest || p->wrap.hull->volume > largest->wrap.hull->volume)) {
            largest = p;
        }
    }
    return largest;
}

static void deliver_hulls(decomposer *job, cairn_decomposition *result) {
    float error = 0.0f;
    for (const piece *p = job->pieces.data; p < job->pieces.data + job->pieces.count; p++) {
        error = p->wrap.hull ? max_f(error, p->wrap.error) : error;
    }
    for (piece *p; is_going(job) && (p = largest_piece(job));) {
        // So far, errors have been measured only well enough to compare them with a limit.
        cn_measure_error(job, &p->wrap,
                         (error_question){.floor = max_f(error, 0.5f * job->target), .ceiling = FLT_MAX});
        error = max_f(error, p->wrap.error);
        const polytope *shape = &p->wrap.hull->shape;
        vec3 vertices[MAX_POLYTOPE_VERTICES];
        for (uint32_t i = 0; i < shape->vertex_count; i++) {
            vertices[i] = to_metres(job, polytope_vertex(shape, i));
        }
        job->status =
            cn_build_hull(vertices, shape->vertex_count, CAIRN_MAX_HULL_VERTICES, &result->hulls[result->hull_count++]);
        release_hull(&p->wrap.hull);
    }
    result->error = error * (float)job->unit;
    result->tolerance = job->tolerance * (float)job->unit;
}

static void free_job(decomposer *job) {
    for (piece *p = job->pieces.data; p != NULL && p < job->pieces.data + job->pieces.count; p++) {
        array_free(p->points);
        cn_free_polyhedron(&p->cell);
        release_hull(&p->wrap.hull);
    }
    cn_release_asset((const asset *)job->mesh);
    array_free(job->facts);
    array_free(job->grid.values);
    array_free(job->pieces);
    array_free(job->halves[0]);
    array_free(job->halves[1]);
    array_free(job->cloud);
    array_free(job->slots);
    array_free(job->keys);
    cn_free_polyhedron(&job->scrap);
    cn_free_clipper(&job->clipper);
}

cairn_status cn_decompose(const cairn_decomposition_def *def, cairn_decomposition **result) {
    static void (*const stages[])(decomposer *) = {choose_units, weld_mesh, cn_repair_surface, cn_fill_clearance_grid,
                                                   cn_cut_pieces};
    decomposer job = {.def = def, .status = validate_def(def)};
    for (uint32_t i = 0; i < COUNT_OF(stages) && is_going(&job); i++) {
        stages[i](&job);
    }
    *result = is_going(&job) ? cn_allocate_zeroed(sizeof **result) : NULL;
    if (got_memory(&job, *result != NULL) && *result) {
        weigh_pieces(&job, *result);
        cn_merge_pieces(&job);
        deliver_hulls(&job, *result);
    }
    if (!report_progress(&job, 1.0f)) {
        cn_free_decomposition(*result);
        *result = NULL;
    }
    free_job(&job);
    return job.status;
}

void cn_free_decomposition(cairn_decomposition *decomposition) {
    for (uint32_t i = 0; decomposition && i < decomposition->hull_count; i++) {
        release_hull(&decomposition->hulls[i]);
    }
    cn_release(decomposition, sizeof *decomposition);
}
