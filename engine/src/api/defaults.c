#include "api/defaults.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "state/contact_records.h"
#include "systems/human_shape.h"
#include "systems/vehicle_presets.h"

// Unlikely in memory that was never initialised.
enum def_kind {
    WORLD_DEF = 0x0ca12d01,
    BODY_DEF,
    SHAPE_DEF,
    DRAW_DEF,
    EXPLOSION_DEF,
    LOOP_DEF,
    FRACTURE_DEF,
    BREAKABLE_DEF,
    MESH_DEF,
    HEIGHT_FIELD_DEF,
    COMPOUND_DEF,
    SAVE_DEF,
    LOAD_DEF,
    HUMAN_DEF,
    HUMAN_SHAPE,
    ANCHOR_DEF,
    SPLIT_DEF,
    WATER_DEF,
    WIND_DEF,
    CHARACTER_DEF,
    VEHICLE_DEF,
    DECOMPOSITION_DEF,
    SOFT_BODY_DEF,
};

#define EVERYWHERE 1e30 // m

static const cairn_world_def world_defaults = {
    .header = {WORLD_DEF, sizeof(cairn_world_def)},
    .gravity = {0.0f, -10.0f, 0.0f},
    .contact_hertz = DEFAULT_CONTACT_HERTZ,
    .contact_damping_ratio = 10.0f,
    .contact_speed = 3.0f,
    .restitution_threshold = 1.0f,
    .hit_event_threshold = 1.0f,
    .maximum_linear_speed = 400.0f,
    .enable_sleep = true,
    .enable_continuous = true,
    .enable_warm_starting = true,
    .heavy_load_refinement = 8,
    .worker_count = 1,
    .cell_size = 2.0f,
};

static const cairn_loop_def loop_defaults = {
    .header = {LOOP_DEF, sizeof(cairn_loop_def)},
    .time_step = 1.0f / 60.0f,
    .sub_step_count = 4,
    .max_step_count = 10,
};

static const cairn_body_def body_defaults = {
    .header = {BODY_DEF, sizeof(cairn_body_def)},
    .rotation.w = 1.0f,
    .gravity_scale = 1.0f,
    .sleep_threshold = 0.05f,
    .enable_sleep = true,
    .is_awake = true,
    .is_enabled = true,
};

static const cairn_shape_def shape_defaults = {
    .header = {SHAPE_DEF, sizeof(cairn_shape_def)},
    .base_material = {.friction = 0.6f},
    .filter = {.category_bits = 1, .mask_bits = UINT64_MAX},
    .density = 1000.0f,
    .update_body_mass = true,
};

static const cairn_soft_body_def cloth_defaults = {
    .header = {SOFT_BODY_DEF, sizeof(cairn_soft_body_def)},
    .rotation.w = 1.0f,
    .mass = 1.0f,
    .stretch_stiffness = INFINITY,
    .shear_stiffness = 2.0f,
    .bend_stiffness = 1e-4f,
    .volume_stiffness = INFINITY,
    .linear_damping = 0.5f,
    .gravity_scale = 1.0f,
    .air_density = 1.2f,
    .drag = 1.0f,
    .lift = 1.0f,
    .thickness = 0.01f,
    .friction = 0.6f,
    .sleep_threshold = 0.05f,
    .filter = {.category_bits = 1, .mask_bits = UINT64_MAX},
    .enable_tethers = true,
    .enable_sleep = true,
};

static const cairn_debug_draw draw_defaults = {
    .header = {DRAW_DEF, sizeof(cairn_debug_draw)},
    .drawing_bounds = {{-EVERYWHERE, -EVERYWHERE, -EVERYWHERE}, {EVERYWHERE, EVERYWHERE, EVERYWHERE}},
    .force_scale = 1e-4f,
    .draw_shapes = true,
    .joint_scale = 0.25f,
};

static const cairn_explosion_def explosion_defaults = {
    .header = {EXPLOSION_DEF, sizeof(cairn_explosion_def)},
    .mask_bits = UINT64_MAX,
};

#define BREAK_PATTERN .pieces = 16, .focus = 0.9f, .lifetime = INFINITY

static const cairn_fracture_def fracture_defaults = {
    .header = {FRACTURE_DEF, sizeof(cairn_fracture_def)},
    BREAK_PATTERN,
};

static const cairn_breakable_def breakable_defaults = {
    .header = {BREAKABLE_DEF, sizeof(cairn_breakable_def)},
    .threshold = 1000.0f,
    BREAK_PATTERN,
    .generations = 1,
};

static const cairn_mesh_def mesh_defaults = {
    .header = {MESH_DEF, sizeof(cairn_mesh_def)},
    .weld_tolerance = CAIRN_MIN_LENGTH,
    .weld_vertices = true,
};

static const cairn_water_def water_defaults = {
    .header = {WATER_DEF, sizeof(cairn_water_def)},
    .bounds = {{-CAIRN_MAX_COORDINATE, -CAIRN_MAX_COORDINATE, -CAIRN_MAX_COORDINATE},
               {CAIRN_MAX_COORDINATE, CAIRN_MAX_COORDINATE, CAIRN_MAX_COORDINATE}},
    .mask_bits = UINT64_MAX,
    .normal.y = 1.0f,
    .density = 1000.0f,
    .drag = 1.0f,
    .lift = 1.0f,
    .linear_damping = 1.0f,
    .angular_damping = 1.0f,
    .surface_damping = 0.1f,
};

static const cairn_wind_def wind_defaults = {
    .header = {WIND_DEF, sizeof(cairn_wind_def)},
    .mask_bits = UINT64_MAX,
    .density = 1.2f,
    .drag = 1.0f,
    .lift = 1.0f,
};

static const cairn_split_def split_defaults = {
    .header = {SPLIT_DEF, sizeof(cairn_split_def)},
    .plane.normal.y = 1.0f,
    .weld_tolerance = CAIRN_MIN_LENGTH,
};

static const cairn_height_field_def height_field_defaults = {
    .header = {HEIGHT_FIELD_DEF, sizeof(cairn_height_field_def)},
    .scale = {1.0f, 1.0f, 1.0f},
};

static const cairn_compound_def compound_defaults = {
    .header = {COMPOUND_DEF, sizeof(cairn_compound_def)},
};

static const cairn_decomposition_def decomposition_defaults = {
    .header = {DECOMPOSITION_DEF, sizeof(cairn_decomposition_def)},
    .max_hull_count = 32,
    .max_vertex_count = CAIRN_MAX_HULL_VERTICES,
};

static const cairn_save_def save_defaults = {.header = {SAVE_DEF, sizeof(cairn_save_def)}};
static const cairn_load_def load_defaults = {.header = {LOAD_DEF, sizeof(cairn_load_def)}};

static const cairn_human_def human_defaults = {
    .header = {HUMAN_DEF, sizeof(cairn_human_def)},
    .rotation.w = 1.0f,
    .friction_torque = 2.0f,
    .damping_ratio = 0.7f,
};

static const cairn_anchor_def anchor_defaults = {
    .header = {ANCHOR_DEF, sizeof(cairn_anchor_def)},
    .hertz = 5.0f,
    .damping_ratio = 1.0f,
    .max_force = INFINITY,
    .max_torque = INFINITY,
};

static const cairn_character_def character_defaults = {
    .header = {CHARACTER_DEF, sizeof(cairn_character_def)},
    .radius = 0.3f,
    .height = 1.8f,
    .step_height = 0.3f,
    .snap_distance = 0.3f,
    .max_slope = 0.25f * CAIRN_PI,
    .mass = 80.0f,
    .push_force = 500.0f,
    .gravity_scale = 1.0f,
    .filter = {.category_bits = 1, .mask_bits = UINT64_MAX},
};

void cn_copy_out(void *target, size_t size, const void *source, size_t own_size) {
    memset(target, 0, size);
    memcpy(target, source, size < own_size ? size : own_size);
}

void cn_init_def(const char *call, void *def, size_t size, const cairn_def_header *defaults) {
    cn_begin_call(call);
    if (cn_require_pointer(def, "def")) {
        cn_copy_out(def, size, defaults, defaults->size);
        if (size >= sizeof(cairn_def_header)) {
            ((cairn_def_header *)def)->size = (uint32_t)size;
        }
    }
}

bool cn_accept_def(const void *given, void *def, const cairn_def_header *defaults, const char *maker) {
    if (!cn_require_pointer(given, "def")) {
        return false;
    }
    const cairn_def_header *header = given;
    if (header->kind != defaults->kind || header->size < sizeof *header) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "def must start from %s()", maker);
        return false;
    }
    if (header->size > defaults->size) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "def comes from the headers of a later release than this library");
        return false;
    }
    memcpy(def, defaults, defaults->size);
    memcpy(def, given, header->size);
    return true;
}

void cairn_init_world_def(cairn_world_def *def, size_t size) {
    cn_init_def(__func__, def, size, &world_defaults.header);
}

void cairn_init_body_def(cairn_body_def *def, size_t size) {
    cn_init_def(__func__, def, size, &body_defaults.header);
}

void cairn_init_shape_def(cairn_shape_def *def, size_t size) {
    cn_init_def(__func__, def, size, &shape_defaults.header);
}

void cairn_init_debug_draw(cairn_debug_draw *draw, size_t size) {
    cn_init_def(__func__, draw, size, &draw_defaults.header);
}

void cairn_init_explosion_def(cairn_explosion_def *def, size_t size) {
    cn_init_def(__func__, def, size, &explosion_defaults.header);
}

void cairn_init_loop_def(cairn_loop_def *def, size_t size) {
    cn_init_def(__func__, def, size, &loop_defaults.header);
}

void cairn_init_character_def(cairn_character_def *def, size_t size) {
    cn_init_def(__func__, def, size, &character_defaults.header);
}

void cairn_init_fracture_def(cairn_fracture_def *def, size_t size) {
    cn_init_def(__func__, def, size, &fracture_defaults.header);
}

void cairn_init_breakable_def(cairn_breakable_def *def, size_t size) {
    cn_init_def(__func__, def, size, &breakable_defaults.header);
}

void cairn_init_mesh_def(cairn_mesh_def *def, size_t size) {
    cn_init_def(__func__, def, size, &mesh_defaults.header);
}

void cairn_init_water_def(cairn_water_def *def, size_t size) {
    cn_init_def(__func__, def, size, &water_defaults.header);
}

void cairn_init_wind_def(cairn_wind_def *def, size_t size) {
    cn_init_def(__func__, def, size, &wind_defaults.header);
}

void cairn_init_split_def(cairn_split_def *def, size_t size) {
    cn_init_def(__func__, def, size, &split_defaults.header);
}

void cairn_init_height_field_def(cairn_height_field_def *def, size_t size) {
    cn_init_def(__func__, def, size, &height_field_defaults.header);
}

void cairn_init_compound_def(cairn_compound_def *def, size_t size) {
    cn_init_def(__func__, def, size, &compound_defaults.header);
}

void cairn_init_decomposition_def(cairn_decomposition_def *def, size_t size) {
    cn_init_def(__func__, def, size, &decomposition_defaults.header);
}

void cairn_init_save_def(cairn_save_def *def, size_t size) {
    cn_init_def(__func__, def, size, &save_defaults.header);
}

static cairn_vehicle_def vehicle_defaults(cairn_vehicle_preset preset) {
    cairn_vehicle_def def = cn_vehicle_presets[preset];
    def.header = (cairn_def_header){VEHICLE_DEF, sizeof def};
    return def;
}

void cairn_init_vehicle_def(cairn_vehicle_def *def, size_t size, cairn_vehicle_preset preset) {
    bool is_known = (uint32_t)preset < VEHICLE_PRESET_COUNT;
    cairn_vehicle_def defaults = is_known ? vehicle_defaults(preset) : (cairn_vehicle_def){0};
    cn_init_def(__func__, def, size, &defaults.header);
    if (!is_known) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "preset must be from 0 to %d, got %d", VEHICLE_PRESET_COUNT - 1,
                  (int)preset);
    }
}

bool cn_accept_vehicle_def(const cairn_vehicle_def *given, cairn_vehicle_def *def) {
    cairn_vehicle_def defaults = vehicle_defaults(CAIRN_PRESET_CAR);
    return cn_accept_def(given, def, &defaults.header, "cairn_default_vehicle_def");
}

void cairn_init_load_def(cairn_load_def *def, size_t size) {
    cn_init_def(__func__, def, size, &load_defaults.header);
}

void cairn_init_human_def(cairn_human_def *def, size_t size) {
    cn_init_def(__func__, def, size, &human_defaults.header);
}

void cairn_init_anchor_def(cairn_anchor_def *def, size_t size) {
    cn_init_def(__func__, def, size, &anchor_defaults.header);
}

void cairn_init_soft_body_def(cairn_soft_body_def *def, size_t size, cairn_soft_body_type type) {
    cairn_soft_body_def defaults = cloth_defaults;
    if (type == CAIRN_SOFT_CLOSED) {
        defaults.stretch_stiffness = defaults.shear_stiffness = 100.0f;
        defaults.bend_stiffness = 0.01f;
        defaults.shape_hertz = 6.0f;
        defaults.internal_damping = 3.0f;
        defaults.linear_damping = defaults.air_density = 0.0f;
        defaults.enable_tethers = false;
    } else if (type != CAIRN_SOFT_CLOTH && type != CAIRN_SOFT_ROPE) {
        cn_begin_call(__func__);
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "type must be from 0 to %d, got %d", CAIRN_SOFT_CLOSED, (int)type);
        return;
    }
    cn_init_def(__func__, def, size, &defaults.header);
}

bool cn_accept_soft_body_def(const cairn_soft_body_def *given, cairn_soft_body_def *def) {
    return cn_accept_def(given, def, &cloth_defaults.header, "cairn_default_soft_body_def");
}

static void make_human_shape(cairn_human_shape *shape) {
    shape->header = (cairn_def_header){HUMAN_SHAPE, sizeof *shape};
    float_mode host_mode = cn_enter_float_mode();
    cn_make_reference_shape(shape);
    cn_leave_float_mode(host_mode);
}

void cairn_init_human_shape(cairn_human_shape *shape, size_t size) {
    cairn_human_shape reference;
    make_human_shape(&reference);
    cn_init_def(__func__, shape, size, &reference.header);
}

bool cn_accept_world_def(const cairn_world_def *given, cairn_world_def *def) {
    return cn_accept_def(given, def, &world_defaults.header, "cairn_default_world_def");
}

bool cn_accept_body_def(const cairn_body_def *given, cairn_body_def *def) {
    return cn_accept_def(given, def, &body_defaults.header, "cairn_default_body_def");
}

bool cn_accept_shape_def(const cairn_shape_def *given, cairn_shape_def *def) {
    return cn_accept_def(given, def, &shape_defaults.header, "cairn_default_shape_def");
}

bool cn_accept_debug_draw(const cairn_debug_draw *given, cairn_debug_draw *draw) {
    return cn_accept_def(given, draw, &draw_defaults.header, "cairn_default_debug_draw");
}

bool cn_accept_explosion_def(const cairn_explosion_def *given, cairn_explosion_def *def) {
    return cn_accept_def(given, def, &explosion_defaults.header, "cairn_default_explosion_def");
}

bool cn_accept_loop_def(const cairn_loop_def *given, cairn_loop_def *def) {
    return cn_accept_def(given, def, &loop_defaults.header, "cairn_default_loop_def");
}

bool cn_accept_character_def(const cairn_character_def *given, cairn_character_def *def) {
    return cn_accept_def(given, def, &character_defaults.header, "cairn_default_character_def");
}

bool cn_accept_fracture_def(const cairn_fracture_def *given, cairn_fracture_def *def) {
    return cn_accept_def(given, def, &fracture_defaults.header, "cairn_default_fracture_def");
}

bool cn_accept_breakable_def(const cairn_breakable_def *given, cairn_breakable_def *def) {
    return cn_accept_def(given, def, &breakable_defaults.header, "cairn_default_breakable_def");
}

bool cn_accept_mesh_def(const cairn_mesh_def *given, cairn_mesh_def *def) {
    return cn_accept_def(given, def, &mesh_defaults.header, "cairn_default_mesh_def");
}

bool cn_accept_water_def(const cairn_water_def *given, cairn_water_def *def) {
    return cn_accept_def(given, def, &water_defaults.header, "cairn_default_water_def");
}

bool cn_accept_wind_def(const cairn_wind_def *given, cairn_wind_def *def) {
    return cn_accept_def(given, def, &wind_defaults.header, "cairn_default_wind_def");
}

bool cn_accept_split_def(const cairn_split_def *given, cairn_split_def *def) {
    return cn_accept_def(given, def, &split_defaults.header, "cairn_default_split_def");
}

bool cn_accept_height_field_def(const cairn_height_field_def *given, cairn_height_field_def *def) {
    return cn_accept_def(given, def, &height_field_defaults.header, "cairn_default_height_field_def");
}

bool cn_accept_compound_def(const cairn_compound_def *given, cairn_compound_def *def) {
    return cn_accept_def(given, def, &compound_defaults.header, "cairn_default_compound_def");
}

bool cn_accept_decomposition_def(const cairn_decomposition_def *given, cairn_decomposition_def *def) {
    return cn_accept_def(given, def, &decomposition_defaults.header, "cairn_default_decomposition_def");
}

bool cn_accept_save_def(const cairn_save_def *given, cairn_save_def *def) {
    return cn_accept_def(given, def, &save_defaults.header, "cairn_default_save_def");
}

bool cn_accept_load_def(const cairn_load_def *given, cairn_load_def *def) {
    return cn_accept_def(given, def, &load_defaults.header, "cairn_default_load_def");
}

bool cn_accept_human_def(const cairn_human_def *given, cairn_human_def *def) {
    return cn_accept_def(given, def, &human_defaults.header, "cairn_default_human_def");
}

bool cn_accept_anchor_def(const cairn_anchor_def *given, cairn_anchor_def *def) {
    return cn_accept_def(given, def, &anchor_defaults.header, "cairn_default_anchor_def");
}

bool cn_accept_human_shape(const cairn_human_shape *given, cairn_human_shape *shape) {
    cairn_human_shape reference;
    make_human_shape(&reference);
    return cn_accept_def(given, shape, &reference.header, "cairn_human_reference_shape");
}

const cairn_body_def *cn_body_defaults(void) {
    return &body_defaults;
}

const cairn_shape_def *cn_shape_defaults(void) {
    return &shape_defaults;
}

cairn_surface_material cairn_default_surface_material(void) {
    return shape_defaults.base_material;
}

cairn_filter cairn_default_filter(void) {
    return shape_defaults.filter;
}

cairn_query_filter cairn_default_query_filter(void) {
    return (cairn_query_filter){UINT64_MAX, UINT64_MAX};
}
