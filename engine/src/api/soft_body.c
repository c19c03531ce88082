// The public functions of soft_body.h.
#include "systems/soft_body.h"
#include "api/access.h"
#include "api/defaults.h"
#include "geometry/validate.h"
#include "systems/soft_reading.h"

static world *read_world(const char *call, cairn_soft_body_id id) {
    return cn_read_object_world(call, TARGET_SOFT_BODY, ANY_ID(id));
}

#define ON_SOFT_BODY(id, ...) SUBMIT(read_world, id, (id).index, __VA_ARGS__)

/// What a fabric is to be built from.
typedef struct fabric_source {
    cairn_soft_body_type type;
    const cairn_soft_mesh *mesh;
    bool is_grid;
    int count_x, count_z;
    float spacing;
} fabric_source;

static cairn_status build_rope(const cairn_soft_mesh *line, const fabric **result) {
    cairn_status status = cn_validate_input_size(line->vertex_count, 2, CAIRN_MAX_SOFT_VERTICES, "count");
    if (status != CAIRN_OK || !cn_require_pointer(line->vertices, "points")) {
        return refusal();
    }
    fabric_summary summary = {.type = CAIRN_SOFT_ROPE, .vertex_count = (uint32_t)line->vertex_count};
    return cn_build_fabric(summary, line->vertices, NULL, result);
}

static cairn_status build_surface(cairn_soft_body_type type, const cairn_soft_mesh *mesh, const fabric **result) {
    if (!cn_require_pointer(mesh, "mesh") ||
        cn_validate_input_size(mesh->vertex_count, 3, CAIRN_MAX_SOFT_VERTICES, "vertex_count") != CAIRN_OK ||
        !cn_require_pointer(mesh->vertices, "vertices")) {
        return refusal();
    }
    const char *name = mesh->indices ? "index_count" : "vertex_count";
    int count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (cn_validate_input_size(count, 3, 3 * CAIRN_MAX_SOFT_TRIANGLES, name) != CAIRN_OK) {
        return refusal();
    }
    if (count % 3 != 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be a multiple of 3, got %d", name, count);
    }
    fabric_summary summary = {type, (uint32_t)mesh->vertex_count, (uint32_t)count / 3, 0, mesh->weld_tolerance};
    return cn_build_fabric(summary, mesh->vertices, mesh->indices, result);
}

static cairn_soft_body_id create(const char *call, cairn_world_id world_id, const cairn_soft_body_def *def,
                                 fabric_source source) {
    world *w = cn_change_world(call, world_id);
    command c = {.number = WORLD_CREATE_SOFT_BODY};
    if (!w || !cn_accept_soft_body_def(def, &c.arguments.soft.def)) {
        return (cairn_soft_body_id){0};
    }
    const fabric **built = &c.arguments.soft.fabric;
    float_mode host_mode = cn_enter_float_mode();
    cairn_status status = source.is_grid ? cn_build_grid_fabric(source.count_x, source.count_z, source.spacing, built)
                          : source.type == CAIRN_SOFT_ROPE ? build_rope(source.mesh, built)
                                                           : build_surface(source.type, source.mesh, built);
    cn_leave_float_mode(host_mode);
    status = status == CAIRN_OK ? cn_submit(w, &c) : status;
    cn_release_asset((const asset *)*built);
    return status == CAIRN_OK ? soft_body_handle(w, c.created) : (cairn_soft_body_id){0};
}

cairn_soft_body_id cairn_create_cloth(cairn_world_id world_id, const cairn_soft_body_def *def, int count_x, int count_z,
                                      float spacing) {
    return create(__func__, world_id, def, (fabric_source){CAIRN_SOFT_CLOTH, NULL, true, count_x, count_z, spacing});
}

cairn_soft_body_id cairn_create_mesh_cloth(cairn_world_id world_id, const cairn_soft_body_def *def,
                                           const cairn_soft_mesh *mesh) {
    return create(__func__, world_id, def, (fabric_source){.type = CAIRN_SOFT_CLOTH, .mesh = mesh});
}

cairn_soft_body_id cairn_create_rope(cairn_world_id world_id, const cairn_soft_body_def *def, const cairn_vec3 *points,
                                     int count) {
    cairn_soft_mesh line = {.vertices = points, .vertex_count = count};
    return create(__func__, world_id, def, (fabric_source){.type = CAIRN_SOFT_ROPE, .mesh = &line});
}

cairn_soft_body_id cairn_create_soft_body(cairn_world_id world_id, const cairn_soft_body_def *def,
                                          const cairn_soft_mesh *mesh) {
    return create(__func__, world_id, def, (fabric_source){.type = CAIRN_SOFT_CLOSED, .mesh = mesh});
}

cairn_status cairn_destroy_soft_body(cairn_soft_body_id id) {
    return ON_SOFT_BODY(id, SOFT_BODY_DESTROY, 0);
}

bool cairn_soft_body_is_valid(cairn_soft_body_id id) {
    return cn_is_valid_object(TARGET_SOFT_BODY, ANY_ID(id));
}

cairn_soft_body_id cairn_world_get_soft_body(cairn_world_id world_id, cairn_key key) {
    cairn_soft_body_id id;
    cn_get_object(__func__, world_id, TARGET_SOFT_BODY, key, &id);
    return id;
}

int cairn_world_get_soft_bodies(cairn_world_id world_id, cairn_soft_body_id *soft_bodies, int capacity) {
    return cn_get_objects(__func__, world_id, TARGET_SOFT_BODY, soft_bodies, capacity);
}

cairn_status cairn_soft_body_get_def(cairn_soft_body_id id, cairn_soft_body_def *def) {
    const world *w = read_world(__func__, id);
    cairn_soft_body_def given;
    if (!w || !cn_accept_soft_body_def(def, &given)) {
        return refusal();
    }
    const size_t start = offsetof(cairn_soft_body_def, mass);
    if (def->header.size > start) {
        cn_copy_out(&def->mass, def->header.size - start, &soft_body_at(w, id.index)->def.mass, sizeof given - start);
    }
    return CAIRN_OK;
}

cairn_status cairn_soft_body_set_def(cairn_soft_body_id id, const cairn_soft_body_def *def) {
    world *w = read_world(__func__, id);
    command c = {.number = SOFT_BODY_SET_DEF, .target = id.index};
    return w && cn_accept_soft_body_def(def, &c.arguments.soft.def) ? cn_submit(w, &c) : refusal();
}

cairn_soft_body_info cairn_soft_body_get_info(cairn_soft_body_id id) {
    const world *w = read_world(__func__, id);
    if (!w) {
        return (cairn_soft_body_info){0};
    }
    const soft_body *s = soft_body_at(w, id.index);
    const fabric *f = fabric_of(w, s);
    float_mode host_mode = cn_enter_float_mode();
    cairn_soft_body_info info = {.type = (cairn_soft_body_type)f->summary.type,
                                 .vertex_count = (int)f->vertices.count,
                                 .particle_count = (int)f->rest.count,
                                 .triangle_count = (int)f->summary.triangle_count,
                                 .count_x = (int)f->summary.count_x,
                                 .count_z = f->summary.count_x > 0 ? (int)(f->rest.count / f->summary.count_x) : 0,
                                 .rest_volume = f->volume,
                                 .origin = s->origin,
                                 .bounds = soft_body_aabb(s, 0.0f)};
    cn_leave_float_mode(host_mode);
    for (uint32_t place = 0; place < s->pin_count; place++) {
        info.pin_count += cn_pin_holds(w, pin_at(w, s, place));
    }
    return info;
}

float cairn_soft_body_get_volume(cairn_soft_body_id id) {
    const world *w = read_world(__func__, id);
    const soft_body *s = w ? soft_body_at(w, id.index) : NULL;
    if (!s || fabric_of(w, s)->summary.type != CAIRN_SOFT_CLOSED) {
        return 0.0f;
    }
    float_mode host_mode = cn_enter_float_mode();
    float volume = cn_sum_area_vectors(fabric_of(w, s), particles_of(w, s), NULL) / 6.0f;
    cn_leave_float_mode(host_mode);
    return volume;
}

static bool has_room(const void *array, int capacity, uint32_t needed) {
    if (capacity < (int)needed) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "capacity must be at least %u, got %d", needed, capacity);
        return false;
    }
    return cn_check_output(array, capacity);
}

static cairn_status read_vertices(const world *w, cairn_soft_body_id id, soft_reading reading, cairn_position origin,
                                  vec3 *values, int capacity) {
    const soft_body *s = w ? soft_body_at(w, id.index) : NULL;
    if (!s || !has_room(values, capacity, fabric_of(w, s)->vertices.count) ||
        cn_validate_triple(origin, RANGE_VAST, "origin") != CAIRN_OK) {
        return refusal();
    }
    float_mode host_mode = cn_enter_float_mode();
    cn_read_soft_vertices(w, s, reading, origin, values);
    cn_leave_float_mode(host_mode);
    return CAIRN_OK;
}

cairn_status cairn_soft_body_get_positions(cairn_soft_body_id id, cairn_position origin, cairn_vec3 *positions,
                                           int capacity) {
    return read_vertices(read_world(__func__, id), id, READ_POSITIONS, origin, positions, capacity);
}

cairn_status cairn_soft_body_get_normals(cairn_soft_body_id id, cairn_vec3 *normals, int capacity) {
    return read_vertices(read_world(__func__, id), id, READ_NORMALS, (cairn_position){0}, normals, capacity);
}

cairn_status cairn_soft_body_get_velocities(cairn_soft_body_id id, cairn_vec3 *velocities, int capacity) {
    return read_vertices(read_world(__func__, id), id, READ_VELOCITIES, (cairn_position){0}, velocities, capacity);
}

cairn_status cairn_soft_body_get_indices(cairn_soft_body_id id, uint32_t *indices, int capacity) {
    const world *w = read_world(__func__, id);
    const fabric *f = w ? fabric_of(w, soft_body_at(w, id.index)) : NULL;
    if (!f || !has_room(indices, capacity, f->indices.count)) {
        return refusal();
    }
    for (uint32_t i = 0; i < f->indices.count; i++) {
        indices[i] = f->indices.data[i];
    }
    return CAIRN_OK;
}

cairn_status cairn_soft_body_pin(cairn_soft_body_id id, int vertex, cairn_position point) {
    return ON_SOFT_BODY(id, SOFT_BODY_PIN, .particle = {.vertex = vertex, .point = point});
}

cairn_status cairn_soft_body_pin_to_body(cairn_soft_body_id id, int vertex, cairn_body_id body_id,
                                         cairn_vec3 local_point) {
    const world *w = read_world(__func__, id);
    if (!w || !cn_read_body_world(__func__, body_id)) {
        return refusal();
    }
    if (body_id.world != id.world) {
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the body belongs to another world");
    }
    return ON_SOFT_BODY(id, SOFT_BODY_PIN_TO_BODY,
                        .particle = {.vertex = vertex, .body = cairn_body_key(body_id), .vector = local_point});
}

cairn_status cairn_soft_body_unpin(cairn_soft_body_id id, int vertex) {
    return ON_SOFT_BODY(id, SOFT_BODY_UNPIN, .particle.vertex = vertex);
}

cairn_soft_pin cairn_soft_body_get_pin(cairn_soft_body_id id, int vertex) {
    const world *w = read_world(__func__, id);
    const soft_body *s = w ? soft_body_at(w, id.index) : NULL;
    uint32_t index;
    const soft_pin *pin =
        s && cn_find_particle(fabric_of(w, s), vertex, false, &index) == CAIRN_OK ? cn_find_pin(w, s, index) : NULL;
    if (!pin) {
        return (cairn_soft_pin){0};
    }
    cairn_body_id holder = pin->body != 0 ? body_handle(w, cn_find_body(w, pin->body)) : (cairn_body_id){0};
    return (cairn_soft_pin){pin->point, holder, pin->force, true};
}

cairn_status cairn_soft_body_apply_impulse(cairn_soft_body_id id, int vertex, cairn_vec3 impulse) {
    return ON_SOFT_BODY(id, SOFT_BODY_APPLY_IMPULSE, .particle = {.vertex = vertex, .vector = impulse});
}

bool cairn_soft_body_is_awake(cairn_soft_body_id id) {
    const world *w = read_world(__func__, id);
    return w && (soft_body_at(w, id.index)->flags & SOFT_AWAKE);
}

cairn_status cairn_soft_body_set_awake(cairn_soft_body_id id, bool is_awake) {
    return ON_SOFT_BODY(id, SOFT_BODY_SET_AWAKE, .flag = is_awake);
}
