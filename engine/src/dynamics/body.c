#include "dynamics/body.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/joint.h"
#include "dynamics/mass.h"
#include "dynamics/shape.h"
#include "dynamics/sleep.h"
#include "dynamics/vehicle.h"
#include "state/capacity.h"
#include "state/drawables.h"
#include "state/fracture_table.h"
#include "state/names.h"

uint32_t cn_lock_flags(cairn_motion_locks locks) {
    const bool is_locked[] = {locks.linear_x,  locks.linear_y,  locks.linear_z,
                              locks.angular_x, locks.angular_y, locks.angular_z};
    uint32_t flags = 0;
    for (uint32_t i = 0; i < COUNT_OF(is_locked); i++) {
        flags = with_flag(flags, (uint32_t)BODY_LOCK_LINEAR_X << i, is_locked[i]);
    }
    return flags;
}

cairn_motion_locks cn_motion_locks(uint32_t flags) {
    uint32_t linear = flags / BODY_LOCK_LINEAR_X;
    uint32_t angular = flags / BODY_LOCK_ANGULAR_X;
    return (cairn_motion_locks){linear & 1, linear & 2, linear & 4, angular & 1, angular & 2, angular & 4};
}

/// A huge impulse on a tiny body can overflow. The step's own speed caps are far lower than this one.
static vec3 keep_finite(vec3 v) {
    return vec3_limit(v, vec3_splat(CAIRN_MAX_RATE));
}

void cn_store_velocity(world *w, uint32_t index, vec3 linear, vec3 angular) {
    const body *b = body_at(w, index);
    if (b->type != CAIRN_BODY_STATIC) {
        twist *velocity = is_awake(b) ? &w->state.velocities.data[b->slot] : &edit_body(w, index)->velocity;
        velocity->linear = apply_locks(keep_finite(linear), b->flags, BODY_LOCK_LINEAR_X);
        velocity->angular = apply_locks(keep_finite(angular), b->flags, BODY_LOCK_ANGULAR_X);
    }
}

static void enter_simulation(world *w, uint32_t index, bool awake) {
    const body *b = body_at(w, index);
    if (!(b->flags & BODY_ENABLED)) {
        return;
    }
    if (b->type != CAIRN_BODY_STATIC) {
        cn_join_new_island(w, index);
    }
    if (awake) {
        cn_wake_body(w, index);
    }
    FOR_EACH_SHAPE (shape_index, w, b) {
        cn_insert_proxy(w, shape_index);
    }
    cn_start_joints(w, index);
}

static void leave_simulation(world *w, uint32_t index) {
    const body *b = body_at(w, index);
    if (!(b->flags & BODY_ENABLED)) {
        return;
    }
    cn_stop_joints(w, index);
    cn_lift_wheels(w, index, NONE);
    cn_set_burden(w, index, 0);
    while (b->first_edge != NONE) {
        cn_destroy_contact(w, b->first_edge / 2);
    }
    FOR_EACH_SHAPE (shape_index, w, b) {
        cn_wake_unpaired_neighbors(w, shape_index);
        cn_remove_proxy(w, shape_index);
    }
    if (is_awake(b)) {
        cn_release_slot(w, index);
    }
    if (b->island != NONE) {
        cn_leave_island(w, index);
    }
}

static uint32_t initial_flags(const cairn_body_def *def) {
    uint32_t flags = cn_lock_flags(def->motion_locks);
    flags = with_flag(flags, BODY_ENABLED, def->is_enabled);
    flags = with_flag(flags, BODY_MAY_SLEEP, def->enable_sleep);
    flags = with_flag(flags, BODY_BULLET, def->is_bullet);
    flags = with_flag(flags, BODY_FAST_ROTATION, def->allow_fast_rotation);
    return with_flag(flags, BODY_MASS_SET, def->mass > 0.0f);
}

cairn_body_def cn_body_definition(const world *w, const body *b, const char *name) {
    return (cairn_body_def){
        .type = (cairn_body_type)b->type,
        .position = body_transform(w, b)->p,
        .rotation = body_transform(w, b)->q,
        .linear_velocity = body_velocity(w, b)->linear,
        .angular_velocity = body_velocity(w, b)->angular,
        .linear_damping = b->linear_damping,
        .angular_damping = b->angular_damping,
        .gravity_scale = b->gravity_scale,
        .sleep_threshold = b->sleep_threshold,
        .motion_locks = cn_motion_locks(b->flags),
        .enable_sleep = b->flags & BODY_MAY_SLEEP,
        .is_bullet = b->flags & BODY_BULLET,
        .is_enabled = b->flags & BODY_ENABLED,
        .allow_fast_rotation = b->flags & BODY_FAST_ROTATION,
        .name = name,
        .user_data = b->user_data,
    };
}

bool cn_reserve_bodies(world *w, uint32_t count, uint32_t movable_count) {
    return pool_reserve_more(w->state.bodies, count) && cn_reserve_movable_bodies(w, movable_count);
}

cairn_status cn_create_body(world *w, const cairn_body_def *def, uint32_t *index) {
    if (check_capacity(w, 1, 0, 0) != CAIRN_OK) {
        return CAIRN_ERROR_LIMIT_EXCEEDED;
    }
    bool is_movable = def->type != CAIRN_BODY_STATIC;
    if (!cn_reserve_bodies(w, 1, is_movable) || !cn_reserve_name(w, def->name)) {
        return cn_refuse_out_of_memory();
    }

    *index = pool_take(w->state.bodies);
    body *b = edit_body(w, *index);
    *b = (body){
        .link = LINK_IN_USE,
        .generation = next_generation(b->generation),
        .serial = next_serial(w),
        .flags = initial_flags(def),
        .user_data = def->user_data,
        .type = def->type,
        .island = NONE,
        .island_previous = NONE,
        .island_next = NONE,
        .first_edge = NONE,
        .first_joint_edge = NONE,
        .first_shape = NONE,
        .last_shape = NONE,
        .transform = {def->position, def->rotation},
        .name = cn_replace_name(w, NONE, def->name),
        .mass_data.mass = def->mass,
        .linear_damping = def->linear_damping,
        .angular_damping = def->angular_damping,
        .gravity_scale = def->gravity_scale,
        .sleep_threshold = def->sleep_threshold,
    };
    w->state.core.movable_count += is_movable;
    cn_update_mass(w, *index);
    cn_store_velocity(w, *index, def->linear_velocity, def->angular_velocity);
    enter_simulation(w, *index, def->is_awake || !def->enable_sleep || !(w->state.core.flags & WORLD_SLEEP));
    return CAIRN_OK;
}

void cn_destroy_body(world *w, uint32_t index) {
    const body *b = body_at(w, index);
    FOR_EACH_SHAPE (shape_index, w, b) {
        cn_release_drawable(w, shape_index); // first, while the host's callback can still read a whole world
    }
    leave_simulation(w, index);
    if (b->flags & BODY_CHASSIS) {
        cn_destroy_vehicle(w, cn_vehicle_of(w, index));
    }
    while (b->first_joint_edge != NONE) {
        cn_destroy_joint(w, b->first_joint_edge / 2, true);
    }
    while (b->first_shape != NONE) {
        cn_free_shape(w, b->first_shape);
    }
    if (b->flags & BODY_OF_CHARACTER) {
        pool_give(w->state.characters, w->state.body_characters.data[index]);
    }
    cn_replace_name(w, b->name, NULL);
    cn_forget_fracture(w, index);
    w->state.core.movable_count -= b->type != CAIRN_BODY_STATIC;
    pool_give(w->state.bodies, index);
}

cairn_status cn_set_body_type(world *w, uint32_t index, cairn_body_type type) {
    body *b = edit_body(w, index);
    if (b->type == (uint32_t)type) {
        return CAIRN_OK;
    }
    FOR_EACH_SHAPE (shape_index, w, b) {
        cairn_geometry geometry = shape_geometry(w, shape_at(w, shape_index));
        cairn_status status = cn_check_shape_fits(type, &geometry, shape_at(w, shape_index)->density);
        if (status != CAIRN_OK) {
            return status;
        }
    }
    if (!cn_reserve_movable_bodies(w, b->type == CAIRN_BODY_STATIC)) {
        return cn_refuse_out_of_memory();
    }
    leave_simulation(w, index);
    w->state.core.movable_count += b->type == CAIRN_BODY_STATIC;
    w->state.core.movable_count -= type == CAIRN_BODY_STATIC;
    b->type = type;
    if (type == CAIRN_BODY_STATIC) {
        b->velocity = (twist){0};
    }
    cn_update_mass(w, index);
    enter_simulation(w, index, true);
    return CAIRN_OK;
}

void cn_set_body_enabled(world *w, uint32_t index, bool is_enabled) {
    if (!is_enabled) {
        leave_simulation(w, index);
        edit_body(w, index)->flags &= ~(uint32_t)BODY_ENABLED;
    } else if (!(body_at(w, index)->flags & BODY_ENABLED)) {
        edit_body(w, index)->flags |= BODY_ENABLED;
        enter_simulation(w, index, true);
    }
}

void cn_teleport_body(world *w, uint32_t index, cairn_transform transform) {
    const body *b = body_at(w, index);
    cn_rouse_body(w, index);
    *(is_awake(b) ? &w->state.poses.data[b->slot].transform : &edit_body(w, index)->transform) = transform;
    if (!(b->flags & BODY_ENABLED)) {
        return;
    }

    FOR_EACH_EDGE (edge, w, b) {
        const contact *c = contact_at(w, edge / 2);
        if (is_touching(c)) {
            cn_rouse_body(w, c->bodies[1 - edge % 2]);
        }
    }
    FOR_EACH_JOINT_EDGE (edge, w, b) {
        if (is_acting(joint_at(w, edge / 2))) {
            cn_rouse_joint(w, edge / 2);
        }
    }
    FOR_EACH_SHAPE (shape_index, w, b) {
        cn_wake_unpaired_neighbors(w, shape_index);
    }
    cn_disturb_wheels(w, index, NONE);
    cn_expire_contacts(w, index);
    w->state.core.sensors_are_stale = true;
    FOR_EACH_SHAPE (shape_index, w, b) {
        cairn_aabb tight = cn_shape_aabb(w, shape_at(w, shape_index), &transform);
        if (cn_slack(w->state.proxies.data[shape_index].fat, tight) < 0.0f) {
            cn_move_proxy(w, shape_index, cn_fatten(tight, VEC3_ZERO));
        }
    }
    cn_refit_trees(w);
    cn_sync_slot(w, index);
}
