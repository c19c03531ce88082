// The public functions of 2d.h for worlds and their drawing.
#include "api/defaults.h"
#include "api/planar_access.h"
#include "api/running.h"
#include "world/draw.h"
#include "world/lifetime.h"

static const cairn_debug_draw_2d draw_defaults = {.header = {DRAW_DEF_2D, sizeof(cairn_debug_draw_2d)},
                                                  .draw_shapes = true};

static const cairn_explosion_def_2d explosion_defaults = {.header = {EXPLOSION_DEF_2D, sizeof(cairn_explosion_def_2d)},
                                                          .mask_bits = UINT64_MAX};

static cairn_world_def_2d world_defaults(float units_per_meter) {
    const planar_call call = {.units = (double)units_per_meter};
    cairn_world_def usual = cairn_default_world_def();
    return (cairn_world_def_2d){.header = {WORLD_DEF_2D, sizeof(cairn_world_def_2d)},
                                .units_per_meter = units_per_meter,
                                .gravity = cn_give_vector(&call, usual.gravity),
                                .contact_speed = cn_to_units(&call, usual.contact_speed, 1),
                                .restitution_threshold = cn_to_units(&call, usual.restitution_threshold, 1),
                                .hit_event_threshold = cn_to_units(&call, usual.hit_event_threshold, 1),
                                .maximum_linear_speed = cn_to_units(&call, usual.maximum_linear_speed, 1),
                                .cell_size = cn_to_units(&call, usual.cell_size, 1),
                                .worker_count = usual.worker_count};
}

void cairn_init_world_def_2d(cairn_world_def_2d *def, size_t size, float units_per_meter) {
    float_mode host_mode = cn_enter_float_mode();
    cairn_world_def_2d defaults = world_defaults(units_per_meter);
    cn_init_def(__func__, def, size, &defaults.header);
    cn_leave_float_mode(host_mode);
}

/// Gives a new world the settings of its definition.
static cairn_status configure(world *w, const cairn_world_def_2d *def, const cairn_world_def *running) {
    planar_call call = cn_begin_planar(w);
    command c = {.number = WORLD_CONFIGURE, .arguments.world_def = *running};
    cairn_world_def *whole = &c.arguments.world_def;
    whole->gravity = cn_take_vector(&call, def->gravity);
    whole->contact_speed = cn_take_number(&call, def->contact_speed, 1, RANGE_RATE, "contact_speed");
    whole->restitution_threshold =
        cn_take_number(&call, def->restitution_threshold, 1, RANGE_RATE, "restitution_threshold");
    whole->hit_event_threshold = cn_take_number(&call, def->hit_event_threshold, 1, RANGE_RATE, "hit_event_threshold");
    whole->maximum_linear_speed =
        cn_take_number(&call, def->maximum_linear_speed, 1, RANGE_POSITIVE_RATE, "maximum_linear_speed");
    return cn_submit_planar(&call, &c);
}

static world *create_world(const char *name, const cairn_world_def_2d *given) {
    const cairn_world_def_2d defaults = world_defaults(1.0f);
    cairn_world_def running = cairn_default_world_def();
    cairn_world_def_2d def;
    cn_begin_call(name);
    if (!cn_accept_def(given, &def, &defaults.header, "cairn_default_world_def_2d") ||
        cn_validate_number(def.units_per_meter, RANGE_UNITS, "units_per_meter") != CAIRN_OK) {
        return NULL;
    }
    const planar_call scale = {.units = (double)def.units_per_meter};
    running.cell_size = cn_to_meters(&scale, def.cell_size, 1);
    running.worker_count = def.worker_count;
    running.scheduler = def.scheduler;
    bool can_run =
        cn_validate_scaled_number(running.cell_size, RANGE_CELL_SIZE, "cell_size", scale.units) == CAIRN_OK &&
        cn_check_running(&running);
    world *w = can_run ? cn_create_world(&running) : NULL;
    if (w && (cn_make_planar(w, def.units_per_meter) != CAIRN_OK || configure(w, &def, &running) != CAIRN_OK)) {
        cn_destroy_world(w);
        return NULL;
    }
    return w;
}

cairn_world_id cairn_create_world_2d(const cairn_world_def_2d *def) {
    float_mode host_mode = cn_enter_float_mode();
    const world *w = create_world(__func__, def);
    cn_leave_float_mode(host_mode);
    return (cairn_world_id){w ? w->id : 0};
}

float cairn_world_get_units_per_meter(cairn_world_id world_id) {
    planar_call call = IN_WORLD(world_id);
    return cn_end_planar(&call) == CAIRN_OK ? call.w->state.core.units_per_meter : 0.0f;
}

cairn_status cairn_world_set_gravity_2d(cairn_world_id world_id, cairn_vec2 gravity) {
    planar_call call = IN_WORLD(world_id);
    command c = {.number = WORLD_SET_GRAVITY, .arguments.vector = cn_take_vector(&call, gravity)};
    return cn_submit_planar(&call, &c);
}

cairn_vec2 cairn_world_get_gravity_2d(cairn_world_id world_id) {
    planar_call call = IN_WORLD(world_id);
    vec2 gravity = cn_give_vector(&call, call.w ? call.w->state.core.gravity : VEC3_ZERO);
    cn_end_planar(&call);
    return gravity;
}

void cairn_init_explosion_def_2d(cairn_explosion_def_2d *def, size_t size) {
    cn_init_def(__func__, def, size, &explosion_defaults.header);
}

cairn_status cairn_world_explode_2d(cairn_world_id world_id, const cairn_explosion_def_2d *def) {
    command c = {.number = WORLD_EXPLODE, .arguments.explosion = cairn_default_explosion_def()};
    planar_call call = IN_WORLD(world_id);
    cairn_explosion_def_2d given = explosion_defaults;
    require(&call,
            call.w && cn_accept_def(def, &given, &explosion_defaults.header, "cairn_default_explosion_def_2d") &&
                cn_validate_number(given.impulse_per_length, RANGE_SIGNED_MAGNITUDE, "impulse_per_length") == CAIRN_OK);
    cairn_explosion_def *whole = &c.arguments.explosion;
    whole->position = cn_take_position(&call, given.position);
    whole->radius = cn_take_number(&call, given.radius, 1, RANGE_LENGTH, "radius");
    whole->falloff = cn_take_number(&call, given.falloff, 1, RANGE_LENGTH, "falloff");
    whole->impulse_per_area = given.impulse_per_length;
    whole->mask_bits = given.mask_bits;
    return cn_submit_planar(&call, &c);
}

static bool ask_pre_solve(cairn_shape_id shape_a, cairn_shape_id shape_b, cairn_position point, vec3 normal,
                          void *context) {
    const world *w = context;
    const planar_call call = {.units = (double)w->state.core.units_per_meter};
    return w->pre_solve_2d(shape_a, shape_b, cn_give_position(&call, point), flatten(normal), w->pre_solve_2d_context);
}

cairn_status cairn_world_set_pre_solve_callback_2d(cairn_world_id world_id, cairn_pre_solve_2d_fn *callback,
                                                   void *context) {
    planar_call call = cn_begin_planar(cn_change_world(__func__, world_id));
    if (call.w) {
        call.w->pre_solve = callback ? ask_pre_solve : NULL;
        call.w->pre_solve_context = call.w;
        call.w->pre_solve_2d = callback;
        call.w->pre_solve_2d_context = context;
    }
    return cn_end_planar(&call);
}

cairn_pre_solve_2d_fn *cairn_world_get_pre_solve_callback_2d(cairn_world_id world_id) {
    planar_call call = IN_WORLD(world_id);
    return cn_end_planar(&call) == CAIRN_OK && call.w->pre_solve == ask_pre_solve ? call.w->pre_solve_2d : NULL;
}

void cairn_init_debug_draw_2d(cairn_debug_draw_2d *draw, size_t size) {
    cn_init_def(__func__, draw, size, &draw_defaults.header);
}

typedef struct canvas {
    planar_call call;
    cairn_debug_draw_2d draw;
} canvas;

/// Leaves out what is seen end on, such as a joint's axle.
static void pass_segment(cairn_position from, cairn_position to, uint32_t color, void *context) {
    const canvas *c = context;
    if (from.x != to.x || from.y != to.y) {
        c->draw.draw_segment(cn_give_position(&c->call, from), cn_give_position(&c->call, to), color, c->draw.context);
    }
}

static void pass_circle(cairn_position center, float radius, uint32_t color, void *context) {
    const canvas *c = context;
    c->draw.draw_circle(cn_give_position(&c->call, center), cn_to_units(&c->call, radius, 1), color, c->draw.context);
}

static void pass_capsule(cairn_position point1, cairn_position point2, float radius, uint32_t color, void *context) {
    const canvas *c = context;
    c->draw.draw_capsule(cn_give_position(&c->call, point1), cn_give_position(&c->call, point2),
                         cn_to_units(&c->call, radius, 1), color, c->draw.context);
}

static void pass_point(cairn_position point, float size, uint32_t color, void *context) {
    const canvas *c = context;
    c->draw.draw_point(cn_give_position(&c->call, point), size, color, c->draw.context);
}

static void pass_string(cairn_position point, const char *text, uint32_t color, void *context) {
    const canvas *c = context;
    c->draw.draw_string(cn_give_position(&c->call, point), text, color, c->draw.context);
}

cairn_status cairn_world_draw_2d(cairn_world_id world_id, const cairn_debug_draw_2d *draw, uint64_t mask_bits) {
    cairn_debug_draw whole = cairn_default_debug_draw();
    canvas c = {.call = cn_begin_planar(cn_change_world(__func__, world_id))};
    require(&c.call, c.call.w && cn_accept_def(draw, &c.draw, &draw_defaults.header, "cairn_default_debug_draw_2d"));
    whole.draw_segment = c.draw.draw_segment ? pass_segment : NULL;
    whole.draw_sphere = c.draw.draw_circle ? pass_circle : NULL;
    whole.draw_capsule = c.draw.draw_capsule ? pass_capsule : NULL;
    whole.draw_point = c.draw.draw_point ? pass_point : NULL;
    whole.draw_string = c.draw.draw_string ? pass_string : NULL;
    whole.context = &c;
    whole.draw_shapes = c.draw.draw_shapes;
    whole.draw_bounds = c.draw.draw_bounds;
    whole.draw_mass = c.draw.draw_mass;
    whole.draw_body_names = c.draw.draw_body_names;
    whole.draw_contacts = c.draw.draw_contacts;
    whole.draw_contact_normals = c.draw.draw_contact_normals;
    whole.draw_islands = c.draw.draw_islands;
    whole.draw_joints = c.draw.draw_joints;
    require(&c.call, c.call.w && cn_draw_world(c.call.w, &whole, mask_bits) == CAIRN_OK);
    return cn_end_planar(&c.call);
}
