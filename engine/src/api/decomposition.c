// The public calls of decomposition.h.
#include "api/access.h"
#include "api/asset_access.h"
#include "api/batch.h"
#include "api/defaults.h"
#include "api/file_size.h"
#include "base/memory.h"
#include "command/planar.h"
#include "dynamics/shape.h"
#include "geometry/compound.h"
#include "persist/baked_decomposition.h"

/// The host's callback, which runs in the host's floating-point mode and may make calls of its own.
typedef struct progress_relay {
    const char *call;
    cairn_progress_fn *progress;
    void *context;
    float_mode host_mode;
} progress_relay;

static bool relay_progress(float fraction, void *context) {
    progress_relay *relay = context;
    cn_leave_float_mode(relay->host_mode);
    bool goes_on = relay->progress(fraction, relay->context);
    relay->host_mode = cn_enter_float_mode();
    cn_begin_call(relay->call);
    return goes_on;
}

static cairn_decomposition *decompose(const char *call, const cairn_decomposition_def *given) {
    cn_begin_call(call);
    cairn_decomposition_def def;
    cairn_decomposition *decomposition = NULL;
    if (cn_accept_decomposition_def(given, &def)) {
        progress_relay relay = {call, def.progress, def.progress_context, cn_enter_float_mode()};
        def.progress = def.progress ? relay_progress : NULL;
        def.progress_context = &relay;
        cn_decompose(&def, &decomposition);
        cn_leave_float_mode(relay.host_mode);
    }
    return decomposition;
}

cairn_decomposition *cairn_decompose(const cairn_decomposition_def *def) {
    return decompose(__func__, def);
}

void cairn_destroy_decomposition(cairn_decomposition *decomposition) {
    cn_free_decomposition(decomposition);
}

static bool begin_reading(const char *call, const cairn_decomposition *decomposition) {
    return begin_asset_call(call, decomposition, "decomposition");
}

int cairn_decomposition_get_hull_count(const cairn_decomposition *decomposition) {
    return begin_reading(__func__, decomposition) ? (int)decomposition->hull_count : 0;
}

const cairn_hull *cairn_decomposition_get_hull(const cairn_decomposition *decomposition, int index) {
    bool is_valid = begin_reading(__func__, decomposition) && require_index(index, decomposition->hull_count, "index");
    return is_valid ? decomposition->hulls[index] : NULL;
}

float cairn_decomposition_get_error(const cairn_decomposition *decomposition) {
    return begin_reading(__func__, decomposition) ? decomposition->error : 0.0f;
}

float cairn_decomposition_get_tolerance(const cairn_decomposition *decomposition) {
    return begin_reading(__func__, decomposition) ? decomposition->tolerance : 0.0f;
}

static cairn_mass_data with_mass(const cairn_decomposition *decomposition, float mass) {
    return (cairn_mass_data){mass, decomposition->centroid, mat3_scale(decomposition->unit_inertia, mass)};
}

cairn_mass_data cairn_decomposition_get_mass_data(const cairn_decomposition *decomposition, float density) {
    float_mode host_mode = cn_enter_float_mode();
    cairn_mass_data data = {0};
    if (begin_reading(__func__, decomposition) &&
        cn_validate_range(density, 0.0f, CAIRN_MAX_MAGNITUDE, "density") == CAIRN_OK &&
        cn_validate_range(density * decomposition->volume, 0.0f, CAIRN_MAX_MAGNITUDE, "the mass") == CAIRN_OK) {
        data = with_mass(decomposition, density * decomposition->volume);
    }
    cn_leave_float_mode(host_mode);
    return data;
}

int cairn_bake_decomposition(const cairn_decomposition *decomposition, uint8_t *bytes, int capacity) {
    if (!begin_reading(__func__, decomposition) || !require_room(bytes, capacity, "bytes")) {
        return 0;
    }
    int size = (int)cn_baked_decomposition_size(decomposition);
    if (capacity >= size) {
        cn_bake_decomposition(decomposition, bytes);
    }
    return size;
}

cairn_decomposition *cairn_load_decomposition(const uint8_t *bytes, size_t size) {
    cn_begin_call(__func__);
    cairn_decomposition *decomposition = NULL;
    if (size == 0 || (cn_require_pointer(bytes, "bytes") && require_file_size(size))) {
        float_mode host_mode = cn_enter_float_mode();
        cn_load_decomposition(bytes, size, &decomposition);
        cn_leave_float_mode(host_mode);
    }
    return decomposition;
}

/// Null if refused.
static cairn_compound *make_compound(const cairn_decomposition *decomposition) {
    size_t size = decomposition->hull_count * sizeof(cairn_compound_child);
    cairn_compound_child *children = cn_allocate_zeroed(size);
    if (!children) {
        cn_refuse_out_of_memory();
        return NULL;
    }
    for (uint32_t i = 0; i < decomposition->hull_count; i++) {
        children[i].geometry = (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = decomposition->hulls[i]};
        children[i].frame = (frame){VEC3_ZERO, QUAT_IDENTITY};
    }
    cairn_compound *compound;
    cn_build_compound(&(cairn_compound_def){.children = children, .child_count = (int)decomposition->hull_count},
                      &compound);
    cn_release(children, size);
    return compound;
}

/// Submits the commands that make a body, its shape and, if there is a third, its mass.
static cairn_body_id submit_body(world *w, command *commands, uint32_t count) {
    batch needs = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (cn_add_to_batch(&needs, &commands[i]) != CAIRN_OK) {
            return (cairn_body_id){0};
        }
    }
    if (cn_check_new_shape(CAIRN_BODY_DYNAMIC, &commands[1].arguments.new_shape.def,
                           &commands[1].arguments.new_shape.geometry) != CAIRN_OK ||
        cn_reserve_batch(w, &needs) != CAIRN_OK || cn_submit(w, &commands[0]) != CAIRN_OK) {
        return (cairn_body_id){0};
    }
    for (uint32_t i = 1; i < count; i++) {
        commands[i].target = commands[0].created;
        cn_submit(w, &commands[i]);
    }
    return body_handle(w, commands[0].created);
}

static cairn_body_id create_body(const char *call, cairn_world_id world_id, const cairn_body_def *body_def,
                                 const cairn_shape_def *shape_def, const cairn_decomposition *decomposition) {
    world *w = cn_change_world(call, world_id);
    command commands[] = {{.number = WORLD_CREATE_BODY}, {.number = BODY_CREATE_SHAPE}, {.number = BODY_SET_MASS_DATA}};
    cairn_body_def *accepted = &commands[0].arguments.body_def;
    if (w && is_planar(w)) {
        cn_refuse_in_plane();
        return (cairn_body_id){0};
    }
    if (!w || !cn_accept_body_def(body_def, accepted) ||
        !cn_accept_shape_def(shape_def, &commands[1].arguments.new_shape.def) ||
        !cn_require_pointer(decomposition, "decomposition")) {
        return (cairn_body_id){0};
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_body_id body_id = {0};
    cairn_compound *compound = make_compound(decomposition);
    if (compound) {
        float density = commands[1].arguments.new_shape.def.density;
        float mass = accepted->mass > 0.0f ? accepted->mass : density * decomposition->volume;
        accepted->type = CAIRN_BODY_DYNAMIC;
        commands[1].arguments.new_shape.geometry =
            (cairn_geometry){.type = CAIRN_SHAPE_COMPOUND, .compound = {{VEC3_ZERO, QUAT_IDENTITY}, compound}};
        commands[2].arguments.mass_data = with_mass(decomposition, mass);
        body_id = submit_body(w, commands, mass > 0.0f ? 3 : 2);
        cn_release_asset(&compound->header);
    }
    cn_leave_float_mode(host_mode);
    return body_id;
}

cairn_body_id cairn_create_decomposed_body(cairn_world_id world_id, const cairn_body_def *body_def,
                                           const cairn_shape_def *shape_def, const cairn_decomposition *decomposition) {
    return create_body(__func__, world_id, body_def, shape_def, decomposition);
}

cairn_body_id cairn_create_concave_body(cairn_world_id world_id, const cairn_body_def *body_def,
                                        const cairn_shape_def *shape_def, const cairn_decomposition_def *def) {
    cairn_decomposition *decomposition = cn_change_world(__func__, world_id) ? decompose(__func__, def) : NULL;
    cairn_body_id body_id =
        decomposition ? create_body(__func__, world_id, body_def, shape_def, decomposition) : (cairn_body_id){0};
    cn_free_decomposition(decomposition);
    return body_id;
}
